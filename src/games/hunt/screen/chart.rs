//! The chart: every room and tunnel on one screen, with what you have sensed and pencilled. While
//! it is open, you pick a room to travel to or to mark.

use super::draw::{ARROW, BRAZIER, CACHE};
use super::narrator;
use crate::cave::{Hazard, Hazards, Oddity, PossibleRooms, Room, Rooms};
use crate::dungeon::Tile;
use crate::games::cave::screen::drawing::{letter, letters};
use crate::games::hunt::rules::{Action, Chart, ChartHelp, Hunt, PencilMark, View};
use crate::grid::{Pos, Rect};
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::io::key::{Input, Key};
use crate::travel::route::Goal;
use crate::ui::commands::Command;
use crate::ui::keymap::Keymap;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::page::write_lines;
use crate::ui::panels::{Panel, PanelClick};
use crate::ui::screen::Context;
use crate::ui::status::{ALARM, KeyRow};
use crate::ui::walk::{self, Camera};
use crate::ui::words;

/// The rows that the chart takes when it has the view to itself. Four more hold its legend.
const HEIGHT: i16 = 17;
/// The fewest columns from one room to the next, which leave space for all of a room's marks.
const LEAST_ACROSS: i16 = 10;
/// The columns for the names and marks of the outermost rooms.
const MARGINS: i16 = 12;
const HEADING: &str = "Chart";
const PENCIL: Style = Style::of(Colour::Cyan).bold().backed();

/// Where the chart is when it has the view to itself: in the middle of `pane`, above its legend.
fn area_in(pane: Rect) -> Rect {
    let (x, y) = ((pane.width - COLUMNS) / 2, pane.y + (pane.height - HEIGHT - 4) / 2);
    Rect { x, y, width: COLUMNS, height: HEIGHT }
}

/// Where the legend starts.
fn below(frame: &Frame) -> Pos {
    let area = area_in(walk::pane(frame));
    Pos::new(area.x, area.y + area.height)
}

/// Where a chart's rooms fall on the screen.
#[derive(Clone, Copy)]
pub struct Plot<'a> {
    chart: &'a Chart,
    first: Pos,
    across: i16,
    down: i16,
}

impl<'a> Plot<'a> {
    pub fn full(chart: &'a Chart, pane: Rect) -> Self {
        Self::within(chart, area_in(pane))
    }

    fn docked(chart: &'a Chart, (width, height): (i16, i16)) -> Self {
        Self::within(chart, Rect { x: 0, y: 0, width, height })
    }

    /// Fits the chart into `area`, leaving a row under each room for its pencil marks.
    fn within(chart: &'a Chart, area: Rect) -> Self {
        let (columns, rows) = chart.size();
        let (gaps, spans) = ((columns - 1).max(1), (rows - 1).max(1));
        let across = ((area.width - MARGINS) / gaps).min(15);
        let down = ((area.height - 2) / spans).min(4);
        let x = area.x + (area.width - gaps * across) / 2 - 2;
        let y = area.y + (area.height - 2 - spans * down) / 2;
        Self { chart, first: Pos::new(x, y), across, down }
    }

    fn place_of_slot(self, slot: Pos) -> Pos {
        self.first.shifted(slot.x * self.across, slot.y * self.down)
    }

    pub fn place(self, room: Room) -> Pos {
        self.place_of_slot(self.chart.slot(room))
    }

    /// The room whose name or marks are at this place on the screen.
    pub fn room_at(self, at: Pos) -> Option<Room> {
        Rooms::ALL.iter().find(|&room| {
            let Pos { x, y } = self.place(room);
            // The second row has its pencil marks.
            Rect { x: x - 3, y, width: LEAST_ACROSS - 1, height: 2 }.contains(at)
        })
    }

    /// The places on the screen where a way through these rooms starts, turns and ends.
    pub fn course(self, rooms: &[Room]) -> Vec<Pos> {
        let slots = rooms.windows(2).flat_map(|pair| self.chart.course(pair[0], pair[1]));
        slots.map(|slot| self.place_of_slot(slot)).collect()
    }

    /// Draws the chart. `aim` is a flight to trace from your room. With `truth`, it shows where the
    /// hazards really are.
    pub fn draw(self, view: &View, aim: &[Room], truth: Option<&Hazards>, frame: &mut Frame) {
        for ends in self.chart.tunnels() {
            draw_course(&self.course(ends), ['-', '|'], Style::PLAIN, frame);
        }
        let flight = [&[view.here()], aim].concat();
        draw_course(&self.course(&flight), ['=', '"'], Style::of(Colour::Red).bold(), frame);

        let (charted, safe, all_glyphs) = (view.charted(), view.marked_safe(), room_glyphs(view));
        for room in Rooms::ALL.iter() {
            let (name, style) = name(view, room);
            let start = self.place(room).shifted(-2 + i16::from(room.index() < 9), 0);
            let at = frame.write(start, &name, if aim.contains(&room) { ALARM } else { style });
            let glyphs = String::from_iter(
                all_glyphs.iter().filter(|&&(place, _)| place == room).map(|&(_, glyph)| glyph),
            );
            let at = frame.write(at, &glyphs, Style::of(Colour::Green).reverse());
            let (marks, style) = match truth {
                Some(hazards) => (letters(|hazard| hazards.of(hazard).contains(room)), ALARM),
                None => hazard_marks(view, &charted, safe, room),
            };
            frame.write(at, &marks, style);
            frame.write(self.place(room).shifted(1, 1), &pencilled(view, room), PENCIL);
        }
    }
}

/// Draws the chart in place of the cave.
pub fn draw_with_legend(view: &View, aim: &[Room], focus: Room, frame: &mut Frame) {
    walk::clear_level(frame);
    let plot = Plot::full(view.chart, walk::pane(frame));
    plot.draw(view, aim, None, frame);
    let senses = if view.notes.oddities().has(Oddity::Echo) {
        "s smell   e2 two echoes      "
    } else {
        "s smell   d draft   f flapping"
    };
    let help = match view.rules.chart_help {
        ChartHelp::Lairs => {
            "W? the Wumpus could be here   W! he is here   S F sensed before he or bats moved"
        }
        ChartHelp::Elimination => {
            "+ safe   WPB? Wumpus, pit, bats not ruled out   S F sensed before a move"
        }
        ChartHelp::Senses => "+ next to a quiet room   S F sensed before he or bats moved",
    };
    let mut legend =
        vec![format!("[n] you   (n) visited   {senses}   < > stairs   ) arrow"), help.to_owned()];
    if view.rules.has_braziers {
        legend.push("& a den   (n*) its brazier is still to be reached   $ a prize".into());
    } else if view.rules.features().has_beasts {
        legend.push("& beasts   $ a cache".into());
    }
    write_lines(frame, below(frame), legend);
    frame.cursor = Some(plot.place(focus));
}

/// Adds an entry to the key row for each tunnel that leads `from` a room to any of `these`.
pub fn add_exits(row: &mut KeyRow, view: &View, from: Room, these: Rooms) {
    for (dir, room) in view.chart.exits(from) {
        row.add_if(
            these.contains(room),
            format!("{} room {room}", Command::Move(dir).placeholder()),
        );
    }
}

/// Reads room numbers that are typed a digit at a time: `1` is room 1, and a `4` straight after
/// it makes that room 14.
#[derive(Default)]
pub struct RoomNumber {
    tens: Option<usize>,
}

impl RoomNumber {
    /// The room that the digits name so far, and whether it replaces the one that the last digit
    /// named. Any other input ends the number.
    pub fn read(&mut self, input: &Input) -> Option<(Room, bool)> {
        let tens = self.tens.take();
        let Input::Key(Key::Char(typed)) = *input else { return None };
        let digit = typed.to_digit(10)? as usize;
        if let Some(room) = tens.and_then(|tens| Room::new(10 * tens + digit)) {
            return Some((room, true));
        }
        let room = Room::new(digit)?;
        self.tens = Some(digit);
        Some((room, false))
    }
}

pub fn panel<'a>(view: &'a View) -> Panel<'a> {
    let draw =
        |frame: &mut Frame| Plot::docked(view.chart, frame.size()).draw(view, &[], None, frame);
    let least_width = MARGINS + LEAST_ACROSS * (view.chart.size().0 - 1);
    Panel { heading: HEADING, least_width, rows: 12..=HEIGHT, draw: Box::new(draw) }
}

/// The room that a click was on, if it was on the docked chart of the cave that you are in.
pub fn clicked_room(click: &PanelClick, view: &View) -> Option<Room> {
    if click.heading != HEADING || !view.offers().is_empty() {
        return None;
    }
    Plot::docked(view.chart, click.size).room_at(click.at)
}

fn draw_course(stops: &[Pos], [across, down]: [char; 2], style: Style, frame: &mut Frame) {
    for leg in stops.windows(2) {
        let Some(dir) = leg[0].dir_to(leg[1]) else { continue };
        let cells = std::iter::successors(Some(leg[0] + dir), |&pos| Some(pos + dir));
        for pos in cells.take(leg[0].steps_to(leg[1]) as usize) {
            frame.put(pos, if dir.offset().0 == 0 { down } else { across }, style);
        }
    }
    // Room names are drawn over the two ends, so only the corners keep their `+`.
    for &stop in stops {
        frame.put(stop, '+', style);
    }
}

/// The room's number, with what you sensed there. Capitals may be out of date.
fn name(view: &View, room: Room) -> (String, Style) {
    let Some(warnings) = view.notes.sensed(room) else {
        return match view.notes.drowned().contains(room) {
            true if room == view.here() => (format!("[{room}{BRAZIER}]"), Style::REVERSE),
            true => (format!("({room}{BRAZIER})"), Style::PLAIN),
            false => (format!(" {room} "), Style::PLAIN),
        };
    };
    let aged = |mark: char| {
        let source = [Hazard::Wumpus, Hazard::Pit, Hazard::Bats]["sd".find(mark).unwrap_or(2)];
        if view.notes.current(source).contains(room) { mark } else { mark.to_ascii_uppercase() }
    };
    let sensed: String = warnings.mark().chars().map(aged).collect();
    if room == view.here() {
        (format!("[{room}{sensed}]"), Style::REVERSE)
    } else if warnings.is_quiet() {
        (format!("({room})"), Style::BOLD)
    } else {
        (format!("({room}{sensed})"), Style::of(Colour::Magenta).bold())
    }
}

/// The hazards that this rank's chart marks as possible in a room.
pub fn suspects(view: &View, charted: &PossibleRooms, room: Room) -> Vec<Hazard> {
    let is_shown = |&hazard: &Hazard| match view.rules.chart_help {
        ChartHelp::Senses => false,
        ChartHelp::Lairs => hazard == Hazard::Wumpus,
        ChartHelp::Elimination => true,
    };
    let is_possible = |&hazard: &Hazard| charted.possible(hazard).contains(room);
    Hazard::ALL.into_iter().filter(is_shown).filter(is_possible).collect()
}

/// The letters after a room's name, which show the hazards that it may hold.
fn hazard_marks(view: &View, charted: &PossibleRooms, safe: Rooms, room: Room) -> (String, Style) {
    let suspects = suspects(view, charted, room);
    if view.is_the_last_fight() {
        let is_his = view.he_is_in().unwrap_or(view.here()) == room;
        (if is_his { "W!" } else { "" }.into(), ALARM)
    } else if suspects.contains(&Hazard::Wumpus) && charted.possible(Hazard::Wumpus).len() == 1 {
        ("W!".into(), ALARM)
    } else if !suspects.is_empty() {
        (suspects.into_iter().map(letter).chain(['?']).collect(), Style::of(Colour::Red))
    } else if safe.contains(room) && !view.notes.entered().contains(room) {
        ("+ ".into(), Style::of(Colour::Green))
    } else {
        Default::default()
    }
}

fn pencilled(view: &View, room: Room) -> String {
    let marks = Hazard::ALL.into_iter().filter_map(|hazard| {
        let sign = match view.pencil.mark(room, hazard)? {
            PencilMark::Here => '!',
            PencilMark::Maybe => '?',
            PencilMark::NotHere => '-',
        };
        Some([letter(hazard).to_ascii_lowercase(), sign])
    });
    marks.flatten().collect()
}

/// The stairs, arrow, cache and beasts that the chart shows, each with its room.
fn room_glyphs(view: &View) -> Vec<(Room, char)> {
    let stairs = [Tile::Up, Tile::Down].map(|tile| (view.stairs(tile), tile.glyph()));
    let items = [(view.arrow_room(), ARROW), (view.cache_room(), CACHE)];
    let placed = stairs.into_iter().chain(items).filter_map(|(room, glyph)| Some((room?, glyph)));
    placed.chain(view.guarded_rooms().iter().map(|room| (room, '&'))).collect()
}

/// The keys that pencil the Wumpus, a pit and bats, and the one that rules out all three.
const PENCIL_LETTERS: [char; 4] = ['w', 'p', 'b', 'x'];

/// The open chart, and the room that is picked on it.
pub struct Picker {
    room: Room,
    number: RoomNumber,
    /// [`PENCIL_LETTERS`], each as a capital if the player steers with the small one.
    pencil_keys: [char; 4],
}

impl Picker {
    pub fn at(room: Room, keymap: &Keymap) -> Self {
        let pencil_keys = PENCIL_LETTERS.map(|letter| match keymap.command(Key::Char(letter)) {
            Some(Command::Move(dir)) if dir.is_straight() => letter.to_ascii_uppercase(),
            _ => letter,
        });
        Self { room, number: RoomNumber::default(), pencil_keys }
    }

    /// The actions for a pencil key. A hazard's letter cycles through its marks. `x` rules out all
    /// three hazards, or erases the marks if they are ruled out already.
    fn pencil(&self, typed: char, view: &View) -> Vec<Action> {
        let (room, typed) = (self.room, typed.to_ascii_lowercase());
        let marked = |hazard| view.pencil.mark(room, hazard);
        let is_ruled_out =
            Hazard::ALL.into_iter().all(|hazard| marked(hazard) == Some(PencilMark::NotHere));
        let mut marks = Vec::new();
        for (hazard, letter) in
            [Hazard::Wumpus, Hazard::Pit, Hazard::Bats].into_iter().zip(PENCIL_LETTERS)
        {
            let mark = match marked(hazard) {
                _ if typed == 'x' && is_ruled_out => None,
                _ if typed == 'x' => Some(PencilMark::NotHere),
                _ if typed != letter => continue,
                None => Some(PencilMark::Maybe),
                Some(PencilMark::Maybe) => Some(PencilMark::Here),
                Some(PencilMark::Here) => Some(PencilMark::NotHere),
                Some(PencilMark::NotHere) => None,
            };
            marks.push(Action::Pencil { room, hazard, mark });
        }
        marks
    }
}

impl Mode<Hunt> for Picker {
    fn takes_key(&self, key: Key) -> bool {
        let Key::Char(typed) = key else { return false };
        typed.is_ascii_digit()
            || typed == ARROW
            || typed == CACHE
            || self.pencil_keys.contains(&typed)
    }

    fn handle(
        &mut self,
        input: &Input,
        view: &View,
        camera: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        if let Some((room, _)) = self.number.read(input) {
            self.room = room;
            return Reply::Stay;
        }
        let travel = |goal: Option<Goal>| goal.map_or(Reply::Stay, Reply::Travel);
        let key = match *input {
            Input::Key(key) => key,
            Input::Click { at, is_left } => {
                let room = Plot::full(view.chart, camera.pane()).room_at(at);
                self.room = room.unwrap_or(self.room);
                return travel(room.filter(|_| is_left).map(Goal::Room));
            }
            _ => return Reply::Stay,
        };
        match (key, cx.command(input)) {
            (Key::Char(ARROW), _) if narrator::is_arrow_lost(view) => {
                Reply::Say(cx.settings.keymap.fill(narrator::ARROW_IS_LOST))
            }
            (Key::Char(ARROW), _) if view.dropped_arrow.is_none() => {
                Reply::Say("You have your arrow.".into())
            }
            (Key::Char(CACHE), _) if view.cache_room().is_none() => {
                Reply::Say("You know of no cache in this cave.".into())
            }
            (Key::Char(ARROW), _) => travel(view.way_to_arrow()),
            (Key::Char(CACHE), _) => {
                travel(view.cache().map(Goal::Cell).or(view.cache_room().map(Goal::Room)))
            }
            (_, Some(Command::Move(dir))) if dir.is_straight() => {
                self.room = view.chart.exit(self.room, dir).unwrap_or(self.room);
                Reply::Stay
            }
            (_, Some(Command::Descend)) => Reply::Travel(Goal::Stairs(Tile::Down)),
            (_, Some(Command::Ascend)) => Reply::Travel(Goal::Stairs(Tile::Up)),
            (_, Some(Command::Aim | Command::Explore)) => Reply::Pass,
            (_, Some(Command::Cancel | Command::Map)) => Reply::Close,
            (Key::Enter, _) | (_, Some(Command::Confirm | Command::Travel)) => {
                Reply::Travel(Goal::Room(self.room))
            }
            (Key::Char(typed), _) if self.pencil_keys.contains(&typed) => {
                Reply::ActAndStay(self.pencil(typed, view))
            }
            _ => Reply::Stay,
        }
    }

    /// All that the chart shows of the room, in words.
    fn caption(&self, view: &View, _: &Camera, _: &Context) -> Caption {
        let sensed = match view.notes.sensed(self.room) {
            None if view.notes.drowned().contains(self.room) => "beasts drown its warnings".into(),
            None if view.guarded_rooms().contains(self.room) => "a den, not visited".into(),
            None => "not visited".into(),
            Some(warnings) if warnings.is_quiet() => "no warning".into(),
            Some(warnings) => words::series(warnings.signs(), "and"),
        };
        let suspects = suspects(view, &view.charted(), self.room);
        let doubt = match view.rules.chart_help {
            _ if suspects.is_empty() => String::new(),
            ChartHelp::Lairs => "; he could be here".into(),
            _ => format!(
                "; maybe {}",
                words::series(suspects.iter().map(|hazard| hazard.name()), "or")
            ),
        };
        let tunnels = words::series(view.notes.map().tunnels(self.room), "and");
        let to = if suspects.len() > 1 { "To" } else { "Tunnels to" };
        let prompt = format!("Room {}: {sensed}{doubt}. {to} {tunnels}.", self.room);
        let mut row = KeyRow::default();
        row.add("1-20/{moves} pick  {confirm} go  {ascend}{descend} stairs");
        row.add_if(!narrator::is_arrow_lost(view), ") arrow");
        let [wumpus, pit, bats, all] = self.pencil_keys;
        row.add(format!("{wumpus}/{pit}/{bats}/{all} pencil"));
        row.add("{hint} hint  {cancel} back");
        Caption::new(prompt, row.finish()).labelled(" CHART ")
    }

    fn draw(&self, view: &View, _: &Camera, _: &Context, frame: &mut Frame) {
        draw_with_legend(view, &[], self.room, frame);
        let [wumpus, pit, bats, all] = self.pencil_keys;
        let legend = format!(
            "Pencil: {wumpus} {pit} {bats} go through ? maybe, ! here and - not here.  \
                 {all} rules out all three."
        );
        frame.write(
            below(frame).shifted(0, 2 + i16::from(view.rules.features().has_beasts)),
            &legend,
            Style::PLAIN,
        );
    }
}
