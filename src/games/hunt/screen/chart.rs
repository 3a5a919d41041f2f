//! The chart: every room and tunnel on one screen, with what you have sensed and pencilled.

use super::scenery::{ARROW, CACHE};
use crate::cave::{Hazard, Hazards, Oddity, PossibleRooms, Room, Rooms};
use crate::dungeon::Tile;
use crate::games::cave::screen::drawing::{letter, letters};
use crate::games::hunt::rules::{Chart, ChartHelp, Hunch, HuntView};
use crate::grid::{Pos, Rect};
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::io::key::{Input, Key};
use crate::ui::commands::Command;
use crate::ui::page::write_lines;
use crate::ui::panels::Panel;
use crate::ui::status::{ALARM, KeyRow};
use crate::ui::walk;

/// Where the chart is when it has the screen to itself.
const AREA: Rect = Rect { x: 0, y: 2, width: COLUMNS, height: 17 };
/// The first row under it.
pub const BELOW: i16 = AREA.y + AREA.height;
const PENCIL: Style = Style::of(Colour::Cyan).bold();

/// Where a chart's rooms fall on the screen.
#[derive(Clone, Copy)]
pub struct Plot<'a> {
    chart: &'a Chart,
    first: Pos,
    across: i16,
    down: i16,
}

impl<'a> Plot<'a> {
    pub fn full(chart: &'a Chart) -> Self {
        Self::within(chart, AREA)
    }

    /// The row under each room is for its pencil marks.
    fn within(chart: &'a Chart, area: Rect) -> Self {
        let (columns, rows) = chart.size();
        let (gaps, spans) = ((columns - 1).max(1), (rows - 1).max(1));
        let across = ((area.width - 12) / gaps).min(15);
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

    pub fn room_at(self, at: Pos) -> Option<Room> {
        Rooms::ALL
            .iter()
            .find(|&room| self.place(room).y == at.y && (self.place(room).x - at.x).abs() <= 3)
    }

    /// The places on the screen where a way through these rooms starts, turns and ends.
    pub fn course(self, rooms: &[Room]) -> Vec<Pos> {
        let slots = rooms.windows(2).flat_map(|pair| self.chart.course(pair[0], pair[1]));
        slots.map(|slot| self.place_of_slot(slot)).collect()
    }

    /// `aim` is a flight to trace from your room. With `truth`, hazards are marked in place of doubts.
    pub fn draw(self, view: &HuntView, aim: &[Room], truth: Option<&Hazards>, frame: &mut Frame) {
        for ends in self.chart.tunnels() {
            draw_course(&self.course(ends), ['-', '|'], Style::PLAIN, frame);
        }
        let flight = [&[view.here()], aim].concat();
        draw_course(&self.course(&flight), ['=', '"'], Style::of(Colour::Red).bold(), frame);

        let (charted, things) = (view.charted(), things(view));
        for room in Rooms::ALL.iter() {
            let (name, style) = name(view, room);
            let start = self.place(room).shifted(-2 + i16::from(room.index() < 9), 0);
            let at = frame.write(start, &name, if aim.contains(&room) { ALARM } else { style });
            let glyphs = String::from_iter(things.iter().filter(|it| it.0 == room).map(|it| it.1));
            let at = frame.write(at, &glyphs, Style::of(Colour::Green).reverse());
            let (marks, style) = match truth {
                Some(hazards) => (letters(|it| hazards.of(it).contains(room)), ALARM),
                None => doubts(view, &charted, room),
            };
            frame.write(at, &marks, style);
            frame.write(self.place(room).shifted(1, 1), &pencilled(view, room), PENCIL);
        }
    }
}

/// Draws the chart in place of the cave.
pub fn draw_with_legend(view: &HuntView, aim: &[Room], focus: Room, frame: &mut Frame) {
    walk::clear_level(frame);
    let plot = Plot::full(view.chart);
    plot.draw(view, aim, None, frame);
    let senses = match view.notes.oddities().has(Oddity::Echo) {
        true => "s smell   e2 two echoes      ",
        false => "s smell   d draft   f flapping",
    };
    let help = match view.rules.chart_help {
        ChartHelp::Lairs => {
            "W? the Wumpus could be here   W! he is here   S F sensed before he or bats moved"
        }
        ChartHelp::Elimination => {
            "+ safe   WPB? Wumpus, pit, bats not ruled out   & beasts   S F sensed long ago"
        }
        ChartHelp::Senses => "& beasts   $ cache   S F sensed before he or the bats moved",
    };
    let legend = [&format!("[n] you   (n) visited   {senses}   < > stairs   ) arrow"), help];
    write_lines(frame, Pos::new(0, BELOW), legend);
    frame.cursor = Some(plot.place(focus));
}

/// Adds an entry to the key row for each tunnel that leads `from` a room to any of `these`.
pub fn add_exits(row: &mut KeyRow, view: &HuntView, from: Room, these: Rooms) {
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

pub fn panel<'a>(view: &'a HuntView) -> Panel<'a> {
    let draw = |frame: &mut Frame| {
        let (width, height) = frame.size();
        Plot::within(view.chart, Rect { x: 0, y: 0, width, height }).draw(view, &[], None, frame);
    };
    Panel { heading: "Chart", least_width: 72, rows: 12..=AREA.height, draw: Box::new(draw) }
}

fn draw_course(stops: &[Pos], [across, down]: [char; 2], style: Style, frame: &mut Frame) {
    for leg in stops.windows(2) {
        let Some(dir) = leg[0].dir_to(leg[1]) else { continue };
        let cells = std::iter::successors(Some(leg[0] + dir), |&pos| Some(pos + dir));
        for pos in cells.take(leg[0].steps_to(leg[1]) as usize) {
            frame.put(pos, if dir.offset().0 == 0 { down } else { across }, style);
        }
    }
    // The ends are covered by the rooms' names, which leaves the corners.
    stops.iter().for_each(|&stop| frame.put(stop, '+', style));
}

/// The room's number, with what you sensed there. Capitals may be out of date.
fn name(view: &HuntView, room: Room) -> (String, Style) {
    let Some(warnings) = view.notes.sensed(room) else {
        return (format!(" {room} "), Style::PLAIN);
    };
    let aged = |mark: char| {
        let source = [Hazard::Wumpus, Hazard::Pit, Hazard::Bats]["sd".find(mark).unwrap_or(2)];
        if view.notes.current(source).contains(room) { mark } else { mark.to_ascii_uppercase() }
    };
    let sensed: String = warnings.mark().chars().map(aged).collect();
    match warnings.is_quiet() {
        _ if room == view.here() => (format!("[{room}{sensed}]"), Style::REVERSE),
        true => (format!("({room})"), Style::BOLD),
        false => (format!("({room}{sensed})"), Style::of(Colour::Magenta).bold()),
    }
}

/// The hazards that this rank's chart marks as possible in a room.
pub fn suspects(view: &HuntView, charted: &PossibleRooms, room: Room) -> Vec<Hazard> {
    let is_shown = |&hazard: &Hazard| match view.rules.chart_help {
        ChartHelp::Senses => false,
        ChartHelp::Lairs => hazard == Hazard::Wumpus,
        ChartHelp::Elimination => true,
    };
    let is_possible = |&hazard: &Hazard| charted.possible(hazard).contains(room);
    Hazard::ALL.into_iter().filter(is_shown).filter(is_possible).collect()
}

fn doubts(view: &HuntView, charted: &PossibleRooms, room: Room) -> (String, Style) {
    let suspects = suspects(view, charted, room);
    let is_news =
        view.rules.chart_help == ChartHelp::Elimination && view.notes.sensed(room).is_none();
    if suspects.contains(&Hazard::Wumpus) && charted.possible(Hazard::Wumpus).len() == 1 {
        ("W!".into(), ALARM)
    } else if !suspects.is_empty() {
        (suspects.into_iter().map(letter).chain(['?']).collect(), Style::of(Colour::Red))
    } else if is_news && charted.safe().contains(room) {
        ("+ ".into(), Style::of(Colour::Green))
    } else {
        Default::default()
    }
}

fn pencilled(view: &HuntView, room: Room) -> String {
    let marks = Hazard::ALL.into_iter().filter_map(|hazard| {
        let sign = match view.pencil.hunch(room, hazard)? {
            Hunch::Here => '!',
            Hunch::Maybe => '?',
            Hunch::NotHere => '-',
        };
        Some([letter(hazard).to_ascii_lowercase(), sign])
    });
    marks.flatten().collect()
}

fn things(view: &HuntView) -> Vec<(Room, char)> {
    let stairs = [Tile::Up, Tile::Down].map(|tile| (view.stairs(tile), tile.glyph()));
    let items = [(view.arrow_room(), ARROW), (view.cache().and_then(|it| view.room_at(it)), CACHE)];
    let placed = stairs.into_iter().chain(items).filter_map(|(room, glyph)| Some((room?, glyph)));
    placed.chain(view.guarded_rooms().iter().map(|room| (room, '&'))).collect()
}
