//! Debug lines: one for each appointment, which says who acted, what they did and why.
//!
//! The loop in [`events`](super) starts a line with `tick N: NAME` whenever it hands out a turn.
//! The rules add the rest with `note!`, a few words at a time.
//!
//! The lines gather in the queue's [`Trace`], which is off in the game that you play. They are got
//! by playing your move a second time, on a copy of the game that has its trace on (see
//! [`Turn`](crate::game::Turn)). So nothing that a line asks can change the real game.

use super::{Actor, EventQueue, Tick};
use crate::dungeon::Tile;
use crate::grid::{Grid, Pos};
use std::fmt;

/// Adds words to the line of whoever is acting: `note!(self.queue, "rolls {roll}")`. While the
/// queue's trace is off, the arguments are not even worked out.
///
/// A semicolon is put between two notes, unless the second starts with a comma or a colon.
macro_rules! note {
    ($queue:expr, $($words:tt)+) => {
        if $queue.trace.is_on() {
            let words = format!($($words)+);
            $queue.trace.add(&words);
        }
    };
}
pub(crate) use note;

/// What debug lines call an actor. It lasts as long as the actor, and nobody else alive has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    You,
    Wumpus,
    /// A glyph and a number, such as `b#7`.
    Numbered(char, u16),
}

impl Name {
    pub fn glyph(self) -> char {
        match self {
            Name::You => '@',
            Name::Wumpus => 'W',
            Name::Numbered(glyph, _) => glyph,
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Name::You => write!(f, "you"),
            Name::Wumpus => write!(f, "wumpus"),
            Name::Numbered(glyph, number) => write!(f, "{glyph}#{number}"),
        }
    }
}

/// Where someone or something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Cell(Pos),
    /// In the classic cave, which has no cells: the room's index.
    Room(usize),
}

impl Place {
    pub fn cell(self) -> Option<Pos> {
        match self {
            Place::Cell(pos) => Some(pos),
            Place::Room(_) => None,
        }
    }
}

/// How an actor comes by its appointments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Each turn makes the next, sooner for a higher speed.
    Speed(u8),
    /// Each of your moves gives it one.
    AfterYou,
    /// It has none until it is woken.
    Asleep,
}

/// An actor as it stands at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub actor: Actor,
    pub name: Name,
    pub place: Place,
    pub pace: Pace,
    /// Whether the player's own map shows it.
    pub is_seen: bool,
}

/// A whole game at one moment, with nothing hidden.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub tick: Tick,
    /// The appointments to come, in the order in which they will be kept.
    pub queue: Vec<(Tick, Actor)>,
    pub figures: Vec<Figure>,
    /// The level, in a game that has one.
    pub tiles: Option<Grid<Tile>>,
    /// Whatever else is on the map, such as bats or a marked cell, each with its glyph.
    pub things: Vec<(Place, char)>,
    /// Whether the game ends in this turn, so that you get no other.
    pub is_last_turn: bool,
}

impl Moment {
    /// With no level and no things.
    pub fn new(queue: &EventQueue, figures: Vec<Figure>) -> Self {
        let (tick, queue) = (queue.now(), queue.upcoming());
        Self { tick, queue, figures, tiles: None, things: Vec::new(), is_last_turn: false }
    }

    pub fn named(&self, name: Name) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.name == name)
    }

    pub fn cell_of(&self, name: Name) -> Option<Pos> {
        self.named(name)?.place.cell()
    }

    /// When an actor's next appointment is, if it has one.
    pub fn due(&self, actor: Actor) -> Option<Tick> {
        self.queue.iter().find(|(_, whose)| *whose == actor).map(|(due, _)| *due)
    }
}

/// What an actor means to do, if you stay where you are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Intent {
    /// To follow its name: "sees you, so charges".
    pub reason: String,
    /// The cells that it would go through, in order.
    pub way: Vec<Pos>,
}

/// What debug lines need to know of a game, beyond the notes that its rules make.
pub trait Traceable {
    fn queue(&mut self) -> &mut EventQueue;

    /// `None` if that actor is dead or is not in this game.
    fn figure(&self, actor: Actor) -> Option<Figure>;

    fn moment(&self) -> Moment;

    fn intent(&self, _: Actor) -> Option<Intent> {
        None
    }
}

/// The debug line of one appointment.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub tick: Tick,
    /// The actor, as it stood before it acted.
    pub who: Figure,
    pub words: String,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tick {}: {} {}", self.tick, self.who.name, self.words)
    }
}

/// Where a queue's debug lines gather. It starts off.
#[derive(Debug, Default)]
pub struct Trace(Option<Box<Recording>>);

/// A copy is off, so rules that look ahead on a copy of the game add no lines.
impl Clone for Trace {
    fn clone(&self) -> Self {
        Self(None)
    }
}

/// What a trace has gathered.
#[derive(Debug, Default)]
pub struct Recording {
    pub lines: Vec<Line>,
    /// How things stood after the line that was asked for.
    pub moment: Option<Moment>,
    wanted: Option<usize>,
    /// The line that notes go to.
    open: Option<Line>,
}

impl Trace {
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// Use `note!`, which formats nothing while the trace is off.
    pub fn add(&mut self, words: &str) {
        let Some(Recording { open: Some(line), .. }) = self.0.as_deref_mut() else { return };
        if !line.words.is_empty() && !words.is_empty() && !words.starts_with([',', ':']) {
            line.words += "; ";
        }
        line.words += words;
    }

    /// Switches it off and returns it as it was, for the queue of the next level.
    pub fn take(&mut self) -> Self {
        std::mem::take(self)
    }
}

/// Runs `play`, which makes one move of yours, with the game's trace on. If a line is `wanted`, by
/// its index, the moment after it is kept too.
pub fn record<G: Traceable>(
    game: &mut G,
    wanted: Option<usize>,
    play: impl FnOnce(&mut G),
) -> Recording {
    game.queue().trace = Trace(Some(Box::new(Recording { wanted, ..Recording::default() })));
    start_line(game, Actor::You);
    play(game);
    end_line(game);
    game.queue().trace.0.take().map(|recording| *recording).unwrap_or_default()
}

/// Makes the notes that follow go to a new line about `actor`.
pub(super) fn start_line(game: &mut impl Traceable, actor: Actor) {
    if !game.queue().trace.is_on() {
        return;
    }
    let tick = game.queue().now();
    let line = game.figure(actor).map(|who| Line { tick, who, words: String::new() });
    if let Some(recording) = &mut game.queue().trace.0 {
        recording.open = line;
    }
}

/// Keeps the line that is open, unless nothing was noted on it.
pub(super) fn end_line(game: &mut impl Traceable) {
    let Some(recording) = &mut game.queue().trace.0 else { return };
    let Some(line) = recording.open.take().filter(|line| !line.words.is_empty()) else { return };
    let is_wanted = recording.wanted == Some(recording.lines.len());
    recording.lines.push(line);
    if is_wanted {
        let moment = game.moment();
        if let Some(recording) = &mut game.queue().trace.0 {
            recording.moment = Some(moment);
        }
    }
}

/// The way from one cell towards another, in the letters of a compass: "NW".
pub fn compass(from: Pos, to: Pos) -> String {
    let north_or_south = ["N", "", "S"][((to.y - from.y).signum() + 1) as usize];
    let west_or_east = ["W", "", "E"][((to.x - from.x).signum() + 1) as usize];
    format!("{north_or_south}{west_or_east}")
}
