//! Checks the level that a file describes: first for faults, such as a room over rock, and then
//! against the rules of its term's first assignment. A level that fails either still loads.

use super::fault::{Fault, FaultKind, Misplaced, cell, shape};
use super::layout::{Layout, List, StoredLevel};
use super::read::{FileContents, POSITION_LENGTH, Span};
use crate::course::term::Term;
use crate::dungeon::{BEDROCK, Level, OPEN, Tile, WIDTH, outer_ring};
use crate::grid::{Pos, Rect};
use crate::text::count;
use std::collections::HashSet;

/// One bug tends to spoil a whole list, and a few examples are enough to find it.
const FAULTS_SHOWN_PER_LIST: usize = 5;

/// The faults of the PC, the border, the rooms and the stairs.
pub fn faults(contents: &FileContents) -> Vec<Fault> {
    let FileContents { layout, ref stored, grid_offset, .. } = *contents;
    let offset_of = |pos: Pos| grid_offset + layout.grid_index(pos);
    let mut faults = Vec::new();
    if let Some(pos) = stored.you {
        if let Some(place) = misplaced(stored, pos) {
            faults.push(FaultKind::You(pos, place).at(grid_offset - POSITION_LENGTH));
        }
    }
    let soft = || outer_ring(stored.hardness.area()).filter(|&pos| stored.hardness[pos] != BEDROCK);
    if let Some(first) = soft().min_by_key(|&pos| offset_of(pos)) {
        faults.push(FaultKind::SoftBorder { cells: soft().count(), first }.at(offset_of(first)));
    }
    if !stored.hardness.interior().cells().any(|pos| stored.is_floor(pos)) {
        faults.push(FaultKind::NoOpenCell.at(grid_offset));
    }
    for span in &contents.spans {
        let list = span.list;
        faults.extend(match list {
            List::Rooms => first_few(span, room_flaws(stored)),
            List::Up => first_few(span, stairs_flaws(stored, list, &stored.up, &[])),
            List::Down => first_few(span, stairs_flaws(stored, list, &stored.down, &stored.up)),
        });
    }
    faults
}

/// A sentence for each part of the file that is faulty as it stands, and sound with x and y
/// swapped.
pub fn swaps(stored: &StoredLevel) -> Vec<String> {
    let swap = |pos: &Pos| Pos::new(pos.y, pos.x);
    let is_swapped = |places: &[Pos]| {
        places.iter().any(|&pos| !stored.is_floor(pos))
            && places.iter().all(|pos| stored.is_floor(swap(pos)))
    };
    let mut swaps = Vec::new();
    if is_swapped(stored.you.as_slice()) {
        swaps.push("x and y are swapped: read the other way, the PC is on an open cell");
    }
    if room_flaws(stored).any(|flaw| flaw.is_some()) {
        let all_fit = |turn: fn(Rect) -> Rect| {
            let rooms = stored.rooms.iter().copied().map(turn).collect();
            room_flaws(&StoredLevel { rooms, ..stored.clone() }).all(|flaw| flaw.is_none())
        };
        if all_fit(|room| Rect { x: room.y, y: room.x, width: room.height, height: room.width }) {
            swaps.push(
                "x and y are swapped, and so are width and height: read the other way, \
                 every room is on open cells",
            );
        } else if all_fit(|room| Rect { x: room.y, y: room.x, ..room }) {
            swaps.push("x and y are swapped: read the other way, every room is on open cells");
        } else if all_fit(|room| Rect { width: room.height, height: room.width, ..room }) {
            swaps.push(
                "width and height are swapped: read the other way, every room is on open cells",
            );
        }
    }
    if is_swapped(&[&stored.up[..], &stored.down].concat()) {
        swaps.push("x and y are swapped: read the other way, every staircase is on an open cell");
    }
    swaps.into_iter().map(String::from).collect()
}

/// The first few faults of a list, and a count of the rest. `flaws` has an item for each entry.
fn first_few(span: &Span, flaws: impl Iterator<Item = Option<FaultKind>>) -> Vec<Fault> {
    let mut faults =
        flaws.enumerate().filter_map(|(nth, flaw)| Some(flaw?.at(span.offset_of(nth))));
    let mut shown: Vec<Fault> = faults.by_ref().take(FAULTS_SHOWN_PER_LIST).collect();
    if let Some(next) = faults.next() {
        shown.push(FaultKind::More { list: span.list, more: 1 + faults.count() }.at(next.offset));
    }
    shown
}

/// What is wrong with each room, if anything is.
pub fn room_flaws(stored: &StoredLevel) -> impl Iterator<Item = Option<FaultKind>> {
    stored.rooms.iter().zip(1..).map(|(&room, number)| {
        if room.width == 0 || room.height == 0 {
            Some(FaultKind::EmptyRoom { number, room })
        } else if !room.lies_within(stored.hardness.interior()) {
            Some(FaultKind::RoomOutside { number, room })
        } else {
            Some(FaultKind::RoomOverRock { number, room, rock: first_rock(stored, room)? })
        }
    })
}

/// Compares whole rows, as a file may pile up thousands of huge rooms.
fn first_rock(stored: &StoredLevel, room: Rect) -> Option<Pos> {
    let all_open = &[OPEN; WIDTH as usize][..room.width as usize];
    let (y, row) = (room.y..).zip(stored.hardness.rows(room)).find(|&(_, row)| row != all_open)?;
    Some(Pos::new(room.x + row.iter().position(|&hardness| hardness != OPEN)? as i16, y))
}

/// The flaws of `stairs`, none of which may share a cell with the `opposite` ones.
fn stairs_flaws(
    stored: &StoredLevel,
    list: List,
    stairs: &[Pos],
    opposite: &[Pos],
) -> impl Iterator<Item = Option<FaultKind>> {
    let taken: HashSet<&Pos> = opposite.iter().collect();
    stairs.iter().zip(1..).map(move |(&pos, number)| {
        let clash = taken.contains(&pos).then_some(Misplaced::OnOppositeStairs);
        Some(FaultKind::Stairs { list, number, pos, misplaced: misplaced(stored, pos).or(clash)? })
    })
}

fn misplaced(stored: &StoredLevel, pos: Pos) -> Option<Misplaced> {
    match stored.hardness.get(pos) {
        None => Some(Misplaced::OffTheMap),
        Some(_) if !stored.hardness.interior().contains(pos) => Some(Misplaced::OnTheBorder),
        Some(OPEN) => None,
        Some(hardness) => Some(Misplaced::InRock(hardness)),
    }
}

/// One mistake in a generator tends to spoil many rooms, and a few examples are enough to find it.
const EXAMPLES: usize = 3;

/// A sentence for each rule of its term that a level breaks. `rooms` are as the file lists them,
/// and are numbered from 1.
pub fn broken_rules(layout: Layout, rooms: &[Rect], level: &Level) -> Vec<String> {
    let rules = Term::of_layout(layout).rules();
    let (least, (width, height)) = (rules.fewest_rooms, rules.smallest_room);
    let numbered = || (1..).zip(rooms.iter().copied());
    let mut broken = Vec::new();
    if rooms.len() < least {
        let rooms = count(rooms.len(), "room");
        broken.push(format!("it has {rooms}; {layout} needs at least {least}"));
    }

    let small = numbered().filter(|(_, room)| room.width < width || room.height < height);
    broken.extend(examples(small, "too small", |(number, room)| {
        let shape = shape(&room);
        format!("room {number} is too small: it is {shape}; {layout} needs {width}x{height}")
    }));

    let touching = numbered().filter_map(|(number, room)| {
        let other = rooms[..number - 1].iter().position(|other| other.grown(1).overlaps(room))?;
        Some((other + 1, number, rooms[other].overlaps(room), Pos::new(room.x, room.y)))
    });
    broken.extend(examples(touching, "touching another", |(first, second, overlap, corner)| {
        let (verb, corner) = (if overlap { "overlaps" } else { "touches" }, cell(&corner));
        format!("room {second} at {corner} {verb} room {first}; leave a cell between rooms")
    }));

    broken.extend(examples(cut_off(rooms, level).into_iter(), "cut off", |(number, pos)| {
        format!("room {number} at {} is not connected to the main part of the level", cell(&pos))
    }));

    for (stairs, name) in [(Tile::Up, "up"), (Tile::Down, "down")] {
        if layout.stores_stairs() && !level.tiles().holds(stairs) {
            broken.push(format!("it has no {name} staircase; {layout} needs at least one"));
        }
    }
    broken
}

/// The number and the corner of each room that lies outside the part with the most rooms.
fn cut_off(rooms: &[Rect], level: &Level) -> Vec<(usize, Pos)> {
    let parts = level.parts();
    let mut part_of = level.tiles().map(|_| None);
    for (part, cells) in parts.iter().enumerate() {
        for &pos in cells {
            part_of[pos] = Some(part);
        }
    }
    let mut placed = Vec::new();
    let mut rooms_in = vec![0; parts.len()];
    for (number, room) in (1..).zip(rooms) {
        let corner = Pos::new(room.x, room.y);
        // A room whose corner is not open has a fault already.
        if let Some(Some(part)) = part_of.get(corner) {
            placed.push((number, corner, part));
            rooms_in[part] += 1;
        }
    }
    let main = (0..parts.len()).rev().max_by_key(|&part| rooms_in[part]);
    placed.retain(|&(_, _, part)| Some(part) != main);
    placed.into_iter().map(|(number, corner, _)| (number, corner)).collect()
}

/// Describes the first few of the rooms that break one rule, and counts the rest.
fn examples<T>(
    mut rooms: impl Iterator<Item = T>,
    state: &str,
    say: impl Fn(T) -> String,
) -> Vec<String> {
    let mut said: Vec<String> = rooms.by_ref().take(EXAMPLES).map(say).collect();
    match rooms.count() {
        0 => {}
        more => said.push(format!("and {} {state}", count(more, "more room"))),
    }
    said
}
