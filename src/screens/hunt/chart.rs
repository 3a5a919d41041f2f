//! The chart: every room and tunnel on one screen, with what you have sensed.

use crate::cave::{Hazard, Hazards, Room, Rooms};
use crate::dungeon::Tile;
use crate::game::hunt::{Chart, HuntView};
use crate::grid::Pos;
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::screens::cave::drawing::letter;

const TOP: i16 = 2;
/// The first row under the tallest chart.
pub const BELOW: i16 = 18;

const LEGEND: [&str; 2] = [
    "[n] you   (n) visited   s smell   d draft   f flapping   < > stairs   ) arrow",
    "W? the Wumpus could be here   W! he is here   S F sensed before he or bats moved",
];

/// Where the middle of a slot is on the screen.
fn place_of_slot(chart: &Chart, slot: Pos) -> Pos {
    let (columns, rows) = chart.size();
    let (across, down) = if columns > 5 { (11, 3) } else { (15, 4) };
    let left = (COLUMNS - (columns - 1) * across) / 2 - 2;
    Pos::new(left + slot.x * across, TOP + (15 - (rows - 1) * down) / 2 + slot.y * down)
}

pub fn place(chart: &Chart, room: Room) -> Pos {
    place_of_slot(chart, chart.slot(room))
}

pub fn room_at(chart: &Chart, at: Pos) -> Option<Room> {
    Rooms::ALL
        .iter()
        .find(|&room| place(chart, room).y == at.y && (place(chart, room).x - at.x).abs() <= 3)
}

/// The places on the screen where a way through these rooms starts, turns and ends.
pub fn course(chart: &Chart, rooms: &[Room]) -> Vec<Pos> {
    let slots = rooms.windows(2).flat_map(|pair| chart.course(pair[0], pair[1]));
    slots.map(|slot| place_of_slot(chart, slot)).collect()
}

/// `aim` is a flight to trace from your room. With `truth`, hazards are marked in place of clues.
pub fn draw(view: &HuntView, aim: &[Room], truth: Option<&Hazards>, frame: &mut Frame) {
    for ends in view.chart.tunnels() {
        draw_course(&course(view.chart, ends), ['-', '|'], Style::PLAIN, frame);
    }
    let flight = [&[view.here()], aim].concat();
    draw_course(&course(view.chart, &flight), ['=', '"'], Style::of(Colour::Red).bold(), frame);

    let odds = view.notes.odds();
    for room in Rooms::ALL.iter() {
        let (name, style) = match view.notes.sensed(room) {
            _ if room == view.here() => (format!("[{room}{}]", sensed(view, room)), Style::REVERSE),
            Some(warnings) if warnings.is_quiet() => (format!("({room})"), Style::BOLD),
            Some(_) => {
                (format!("({room}{})", sensed(view, room)), Style::of(Colour::Magenta).bold())
            }
            None => (format!(" {room} "), Style::PLAIN),
        };
        let style = if aim.contains(&room) { Style::of(Colour::Red).reverse() } else { style };
        let after = frame.write(
            place(view.chart, room).shifted(-2 + i16::from(room.index() < 9), 0),
            &name,
            style,
        );
        let after = frame.write(after, &things(view, room), Style::of(Colour::Green).reverse());
        match truth {
            Some(hazards) => {
                let letters: String = Hazard::ALL
                    .into_iter()
                    .filter(|&it| hazards.of(it).contains(room))
                    .map(letter)
                    .collect();
                frame.write(after, &letters, Style::of(Colour::Red).reverse())
            }
            None if odds.is_certain(Hazard::Wumpus, room) => {
                frame.write(after, "W!", Style::of(Colour::Red).reverse())
            }
            None if odds.possible(Hazard::Wumpus).contains(room) => {
                frame.write(after, "W?", Style::of(Colour::Red))
            }
            None => after,
        };
    }
}

pub fn draw_legend(frame: &mut Frame) {
    for (y, line) in (BELOW + 2..).zip(LEGEND) {
        frame.write(Pos::new(0, y), line, Style::PLAIN);
    }
}

fn draw_course(stops: &[Pos], [across, down]: [char; 2], style: Style, frame: &mut Frame) {
    for leg in stops.windows(2) {
        let Some(dir) = leg[0].dir_to(leg[1]) else { continue };
        let cells = std::iter::successors(Some(leg[0] + dir), |&pos| Some(pos + dir))
            .take(leg[0].steps_to(leg[1]) as usize);
        cells
            .for_each(|pos| frame.put(pos, if dir.offset().0 == 0 { down } else { across }, style));
    }
    // The ends are covered by the rooms' names, which leaves the corners.
    stops.iter().for_each(|&stop| frame.put(stop, '+', style));
}

fn sensed(view: &HuntView, room: Room) -> String {
    let initial = |hazard: Hazard| match &hazard.sign()[..1] {
        initial if view.notes.current(hazard).contains(room) => initial.to_owned(),
        initial => initial.to_uppercase(),
    };
    view.notes.sensed(room).unwrap_or_default().iter().map(initial).collect()
}

fn things(view: &HuntView, room: Room) -> String {
    let stairs = [Tile::Up, Tile::Down]
        .into_iter()
        .filter(|&tile| view.stairs(tile) == Some(room))
        .map(Tile::glyph);
    stairs.chain((view.arrow_room() == Some(room)).then_some(super::scenery::ARROW)).collect()
}
