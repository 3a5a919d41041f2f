//! Watching the event queue at work, in any game and in its replay.
//!
//! While debug lines are on, the [`Debugger`] is told of each turn. It puts the line that matters
//! most on the top row, and answers the keys that step through the turn, follow a monster and show
//! the queue. It sees all that is hidden, and changes nothing.

mod map;
mod queue;

pub use map::HIGHLIGHT;

use super::board::{Board, Known};
use super::commands::{Command, Group};
use super::panels::Panel;
use super::screen::{Context, Outcome};
use super::status::{self, KeyRow};
use super::walk::{Camera, Cursor};
use crate::events::trace::{Figure, Intent, Line, Moment, Name, Pace};
use crate::events::{self, Actor};
use crate::game::{Game, Turn};
use crate::grid::Pos;
use crate::io::frame::{Frame, Style};
use crate::io::key::Input;

/// For the key row, while debug lines are on.
const KEYS: &str = "{step-back}/{step-on} last turn  {follow} follow  {queue} queue";
/// The same where there is no level to follow anyone across.
const KEYS_IN_THE_CAVE: &str = "{step-back}/{step-on} last turn  {queue} queue";

/// What the debugger shows in place of the game.
enum State {
    /// Nothing: the game is shown, and has the keys.
    Watching,
    /// One line of the last turn, by its index, and how things stood after it.
    Stepping { index: usize, then: Moment },
    /// A cursor picks whom to follow. It jumps among `places`, and `intent` is that of whoever is
    /// under it.
    Picking { cursor: Cursor, places: Vec<Pos>, intent: Option<Intent> },
}

/// All that debug lines add to a game's screen. It exists only while they are on.
pub struct Debugger<G: Game> {
    now: Moment,
    level: i32,
    turn: Option<Turn<G>>,
    followed: Option<(Name, Intent)>,
    /// Whose line was last put on the top row.
    subject: Name,
    state: State,
    /// The debugger's own view of the level, so that the game's stays where it was.
    camera: Option<Camera>,
}

/// Gives the input to the debugger, if it is meant for it. There is none while debug lines are off.
pub fn answer<G: Game>(
    debugger: Option<(&mut Debugger<G>, &G)>,
    input: &Input,
    camera: Option<Camera>,
    cx: &mut Context,
) -> Option<Outcome> {
    let is_its_command = cx.command(input).map(Command::group) == Some(Group::Tracing);
    match debugger {
        Some((debugger, game)) if is_its_command || debugger.is_open() => {
            Some(debugger.handle(input, game, camera, cx))
        }
        None if is_its_command => {
            let advice = "That key needs debug lines, which {debug} switches on.";
            cx.messages.flash(cx.settings.keymap.fill(advice));
            Some(Outcome::STAY)
        }
        _ => None,
    }
}

/// A game's `panels`, after that of the queue if there is a debugger.
pub fn with_queue<'a, G: Game>(
    debugger: Option<&'a Debugger<G>>,
    panels: Vec<Panel<'a>>,
) -> Vec<Panel<'a>> {
    debugger.map(Debugger::panel).into_iter().chain(panels).collect()
}

impl<G: Game> Debugger<G> {
    /// `turn` is the one that led to `game`, if there was one.
    pub fn new(game: &G, turn: Option<Turn<G>>, camera: Option<Camera>) -> Self {
        let (mut now, level) = (game.moment(), game.progress().level);
        now.is_last_turn = game.progress().ending.is_some();
        let (subject, state) = (Name::You, State::Watching);
        let mut debugger = Self { now, level, turn, followed: None, subject, state, camera };
        debugger.choose_subject();
        debugger
    }

    /// Catches up with a change to the game. An undo has no `turn`. `camera` is the game's own.
    pub fn catch_up(
        &mut self,
        game: &G,
        turn: Option<Turn<G>>,
        camera: Option<Camera>,
        cx: &mut Context,
    ) {
        // On a new level the same name is someone else's.
        let is_same_level = self.level == game.progress().level;
        let followed = self.followed_name().filter(|_| is_same_level);
        *self = Self::new(game, turn, camera);
        self.follow(followed, game);
        if let Some(name) = followed.filter(|_| self.followed.is_none()) {
            cx.messages.flash(format!("{name} is gone, so you follow nobody."));
        }
        self.choose_subject();
        if let Some(line) = self.top_line() {
            // Your own line says little that the game's messages do not.
            cx.messages.show_debug_line(line, self.subject != Name::You);
        }
    }

    /// Whether it is shown in place of the game, and takes every key.
    pub fn is_open(&self) -> bool {
        !matches!(self.state, State::Watching)
    }

    fn lines(&self) -> &[Line] {
        self.turn.as_ref().map_or(&[], Turn::lines)
    }

    fn followed_name(&self) -> Option<Name> {
        self.followed.as_ref().map(|(name, _)| *name)
    }

    fn follow(&mut self, name: Option<Name>, game: &G) {
        let figure = name.and_then(|name| self.now.named(name));
        self.followed =
            figure.map(|figure| (figure.name, game.intent(figure.actor).unwrap_or_default()));
    }

    /// Everyone else who is on the level, the nearest to you first.
    fn nearest_first(&self) -> Vec<(Pos, &Figure)> {
        let Some(you) = self.now.cell_of(Name::You) else { return Vec::new() };
        let mut others = Vec::new();
        for figure in self.now.figures.iter().filter(|figure| figure.actor != Actor::You) {
            others.extend(figure.place.cell().map(|pos| (pos, figure)));
        }
        others.sort_by_key(|(pos, _)| (pos.steps_to(you), pos.squared_distance(you)));
        others
    }

    fn is_on_screen(&self, pos: Pos) -> bool {
        self.camera.is_some_and(|camera| camera.area().contains(pos))
    }

    /// Whose line matters most: the one that you follow, or else the Wumpus, or else the nearest
    /// actor in view that had a turn, or else you.
    fn choose_subject(&mut self) {
        let has_acted = |name: Name| self.lines().iter().any(|line| line.who.name == name);
        let nearest = self.nearest_first().into_iter().find(|(pos, figure)| {
            figure.is_seen && self.is_on_screen(*pos) && has_acted(figure.name)
        });
        self.subject = match (self.followed_name(), nearest) {
            (Some(name), _) => name,
            _ if has_acted(Name::Wumpus) => Name::Wumpus,
            (_, Some((_, figure))) => figure.name,
            _ => Name::You,
        };
    }

    /// The subject's latest line, or why it has none.
    fn top_line(&self) -> Option<String> {
        self.turn.as_ref()?;
        let mut own = self.lines().iter().filter(|line| line.who.name == self.subject);
        let line = if self.subject == Name::You { own.next() } else { own.next_back() };
        if let Some(line) = line {
            return Some(line.to_string());
        }
        let figure = self.now.named(self.subject)?;
        let why = match (figure.pace, self.now.due(figure.actor)) {
            (Pace::Speed(speed), Some(due)) => format!("at speed {speed} it waits for tick {due}"),
            (Pace::Asleep, _) => "it is asleep".into(),
            _ => "it was given no appointment".into(),
        };
        Some(format!("tick {}: {} had no turn: {why}", self.now.tick, figure.name))
    }

    fn handle(
        &mut self,
        input: &Input,
        game: &G,
        camera: Option<Camera>,
        cx: &mut Context,
    ) -> Outcome {
        if !self.is_open() {
            self.camera = camera;
        }
        let last = self.lines().len().saturating_sub(1);
        match (&self.state, cx.command(input)) {
            (_, Some(Command::Queue)) => {
                return Outcome::open(queue::page(self.shown(), self.followed_name()));
            }
            (_, Some(Command::Cancel)) => self.state = State::Watching,
            (State::Picking { .. }, _) => self.pick(input, game, cx),
            (State::Watching, Some(Command::StepOn)) => self.step_to(0, cx),
            (State::Watching, Some(Command::StepBack)) => self.step_to(last, cx),
            (State::Watching, Some(Command::Follow)) => self.start_picking(game, cx),
            (&State::Stepping { index, .. }, Some(command)) => match command {
                Command::StepOn => self.step_to(last.min(index + 1), cx),
                Command::StepBack => self.step_to(index.saturating_sub(1), cx),
                Command::Confirm => self.step_to(self.next_of_subject(index).unwrap_or(index), cx),
                Command::Follow => self.follow_while_stepping(index, game),
                _ => {}
            },
            _ => {}
        }
        Outcome::STAY
    }

    fn step_to(&mut self, index: usize, cx: &mut Context) {
        let Some(mut then) = self.turn.as_ref().and_then(|turn| turn.moment_after(index)) else {
            return cx.messages.flash("There is no turn to step through. Make a move first.");
        };
        then.is_last_turn = self.now.is_last_turn;
        let who = self.lines()[index].who;
        let cell = then.cell_of(who.name).or(who.place.cell());
        if let (Some(camera), Some(cell), Some(tiles)) = (self.camera, cell, &then.tiles) {
            self.camera = Some(camera.following(cell, tiles.area()));
        }
        self.state = State::Stepping { index, then };
    }

    /// The subject's next line after `index`, going round to its first.
    fn next_of_subject(&self, index: usize) -> Option<usize> {
        let mut later_first = (index + 1..self.lines().len()).chain(0..=index);
        later_first.find(|&other| self.lines()[other].who.name == self.subject)
    }

    fn follow_while_stepping(&mut self, index: usize, game: &G) {
        let name = self.lines()[index].who.name;
        if self.can_follow(name) {
            let is_new = self.followed_name() != Some(name);
            self.follow(Some(name).filter(|_| is_new), game);
            self.choose_subject();
        }
    }

    fn can_follow(&self, name: Name) -> bool {
        name != Name::You && self.now.cell_of(name).is_some()
    }

    fn start_picking(&mut self, game: &G, cx: &mut Context) {
        let mut places = Vec::from_iter(self.nearest_first().iter().map(|(pos, _)| *pos));
        places.sort_by_key(|&pos| !self.is_on_screen(pos));
        let nearest = places.first().copied();
        let start = self.now.cell_of(self.subject).filter(|_| self.can_follow(self.subject));
        let (Some(start), Some(camera), Some(tiles)) =
            (start.or(nearest), &mut self.camera, &self.now.tiles)
        else {
            return cx.messages.flash("There is no monster to follow.");
        };
        *camera = camera.following(start, tiles.area());
        let cursor = Cursor::new(start, tiles.area());
        self.state = State::Picking { cursor, places, intent: self.intent_at(start, game) };
    }

    fn monster_at(&self, cell: Pos) -> Option<&Figure> {
        self.nearest_first().into_iter().find(|(pos, _)| *pos == cell).map(|(_, figure)| figure)
    }

    fn intent_at(&self, cell: Pos, game: &G) -> Option<Intent> {
        game.intent(self.monster_at(cell)?.actor)
    }

    fn pick(&mut self, input: &Input, game: &G, cx: &mut Context) {
        let state = std::mem::replace(&mut self.state, State::Watching);
        let (State::Picking { mut cursor, places, .. }, Some(camera)) = (state, &mut self.camera)
        else {
            return;
        };
        match cx.command(input) {
            Some(Command::Follow) => return self.finish_picking(cursor.at, game, cx),
            Some(Command::Confirm) => cursor.jump_among(&places, camera),
            _ => cursor.steer(input, camera, cx),
        }
        self.state = State::Picking { intent: self.intent_at(cursor.at, game), cursor, places };
    }

    /// Picking nobody, or the one that you already follow, stops following.
    fn finish_picking(&mut self, cell: Pos, game: &G, cx: &mut Context) {
        let picked = self.monster_at(cell).map(|figure| figure.name);
        self.follow(picked.filter(|_| picked != self.followed_name()), game);
        self.choose_subject();
        cx.messages.flash(match self.followed_name() {
            Some(name) => {
                format!("You follow {name}. Its way is marked, and its line comes here each turn.")
            }
            None => "You follow nobody: the top row has the nearest actor in view.".into(),
        });
    }

    /// The moment that is on screen.
    fn shown(&self) -> &Moment {
        match &self.state {
            State::Stepping { then, .. } => then,
            State::Watching | State::Picking { .. } => &self.now,
        }
    }

    fn panel(&self) -> Panel<'_> {
        let marked = match self.state {
            State::Stepping { index, .. } => Some(self.lines()[index].who.name),
            State::Watching | State::Picking { .. } => self.followed_name(),
        };
        queue::panel(self.shown(), marked)
    }

    /// Its entries for the game's key row.
    pub fn keys(&self) -> &'static str {
        if self.now.tiles.is_some() { KEYS } else { KEYS_IN_THE_CAVE }
    }

    /// Marks the one that you follow, and its way, on the level that the game has drawn.
    pub fn draw_followed(&self, camera: Option<Camera>, frame: &mut Frame) {
        let (Some((name, intent)), Some(camera)) = (&self.followed, &camera) else { return };
        map::draw_way(&intent.way, &self.now, camera, frame);
        if let Some(figure) = self.now.named(*name) {
            map::highlight(figure, camera, frame);
        }
    }

    /// Draws the whole board, while it [is open](Self::is_open).
    pub fn draw<B: Board<Game = G>>(&self, known: &Known<B>, cx: &Context, frame: &mut Frame) {
        let (label, words, keys) = match &self.state {
            State::Watching => return,
            State::Stepping { index, then } => {
                let line = &self.lines()[*index];
                match &self.camera {
                    Some(camera) => map::draw_step(then, &line.who, camera, frame),
                    None => B::draw_moment(known, then, line.who.name, frame),
                }
                status::draw_top(frame, &line.to_string(), Style::BOLD);
                let label = format!(" STEP {}/{} ", index + 1, self.lines().len());
                (label, self.about_step(*index, then), self.keys_for_step(line.who.name))
            }
            State::Picking { cursor, intent, .. } => {
                let picked = self.monster_at(cursor.at);
                if let Some(camera) = &self.camera {
                    map::draw(&self.now, camera, frame);
                    if let (Some(figure), Some(intent)) = (picked, intent) {
                        map::draw_way(&intent.way, &self.now, camera, frame);
                        map::highlight(figure, camera, frame);
                    }
                    frame.cursor = camera.on_screen(cursor.at);
                }
                let prompt = match (picked, intent) {
                    (Some(figure), Some(intent)) => format!("{} {}.", figure.name, intent.reason),
                    _ => "Follow which monster?".into(),
                };
                status::draw_top(frame, &prompt, Style::BOLD);
                let words = picked.map(|figure| about_pace(figure, "", &self.now));
                (" FOLLOW ".into(), words.unwrap_or_default(), self.keys_for_pick(picked))
            }
        };
        let after = frame.write(Pos::new(0, status::state_row(frame)), &label, Style::REVERSE);
        frame.write(after.shifted(1, 0), &words, Style::PLAIN);
        status::draw_key_row(frame, cx.keymap(), &keys);
    }

    /// For the status row: why the actor has this appointment, and which of its own it is.
    fn about_step(&self, index: usize, then: &Moment) -> String {
        let who = self.lines()[index].who;
        let count = |lines: &[Line]| lines.iter().filter(|line| line.who.name == who.name).count();
        let (nth, all) = (count(&self.lines()[..=index]), count(self.lines()));
        let is_worth_saying = all > 1 && who.actor != Actor::You;
        let which = if is_worth_saying { format!(" Move {nth} of {all}.") } else { String::new() };
        about_pace(&who, &which, then)
    }

    fn keys_for_step(&self, name: Name) -> String {
        let mut row = KeyRow::default();
        row.add("{step-on} next  {step-back} previous");
        // A name may hold a user's glyph, which must not be read as part of a template.
        let subject = self.subject.to_string().replace(['{', '}'], "?");
        row.add_if(self.next_of_subject(0).is_some(), format!("{{confirm}} go to {subject}"));
        row.add_if(self.can_follow(name), self.follow_key(Some(name)));
        row.add("{queue} queue  {cancel} back");
        row.finish()
    }

    fn keys_for_pick(&self, picked: Option<&Figure>) -> String {
        let follow = self.follow_key(picked.map(|figure| figure.name));
        format!("{follow}  {{confirm}} next monster  {{moves}} move the cursor  {{cancel}} back")
    }

    fn follow_key(&self, name: Option<Name>) -> &'static str {
        if name.is_some() && name != self.followed_name() {
            "{follow} follow it"
        } else {
            "{follow} follow nobody"
        }
    }
}

/// When an actor gets its turns, and when the next one is. `middle` goes between the two.
fn about_pace(figure: &Figure, middle: &str, moment: &Moment) -> String {
    match figure.pace {
        Pace::Speed(speed) => {
            let delay = events::delay(speed);
            let due = match moment.due(figure.actor) {
                due if figure.actor != Actor::You => due,
                _ if moment.is_last_turn => None,
                // That appointment is only to finish this turn, after the Wumpus or the beasts.
                Some(due) if due == moment.tick => Some(due + delay),
                due => due,
            };
            let next = due.map(|due| format!(" Next at tick {due}."));
            format!("Speed {speed}: every {delay} ticks.{middle}{}", next.unwrap_or_default())
        }
        Pace::AfterYou => "Beasts get an appointment from each move of yours.".into(),
        Pace::Asleep => "A sleeper gets an appointment only by being woken.".into(),
    }
}
