//! What each term's first assignment asks of a level. A file that breaks these rules still loads.

use super::fault::{cell, shape};
use super::layout::Layout;
use crate::dungeon::{Level, Tile};
use crate::grid::{Pos, Rect};
use crate::text::count;

/// One mistake in a generator tends to spoil many rooms, and a few examples are enough to find it.
const EXAMPLES: usize = 3;

/// The fewest rooms that a term allows, and the least width and height of each.
fn minimums(layout: Layout) -> (usize, i16, i16) {
    match layout {
        Layout::S2016 | Layout::F2017 | Layout::S2018 | Layout::F2018 => (5, 3, 2),
        Layout::F2016 | Layout::S2019Draft | Layout::S2019 => (6, 4, 3),
        Layout::S2017 => (10, 7, 5),
    }
}

/// A sentence for each breach. `rooms` are as the file lists them, and are numbered from 1.
pub fn broken(layout: Layout, rooms: &[Rect], level: &Level) -> Vec<String> {
    let (least, width, height) = minimums(layout);
    let numbered = || (1..).zip(rooms.iter().copied());
    let mut broken = Vec::new();
    if rooms.len() < least {
        let rooms = count(rooms.len(), "room");
        broken.push(format!("it has {rooms}; {layout} needs at least {least}"));
    }

    let small = numbered().filter(|(_, it)| it.width < width || it.height < height);
    broken.extend(first_few(small, "too small", |(number, room)| {
        let shape = shape(&room);
        format!("room {number} is too small: it is {shape}; {layout} needs {width}x{height}")
    }));

    let touching = numbered().filter_map(|(number, room)| {
        let other = rooms[..number - 1].iter().position(|it| it.grown(1).overlaps(room))?;
        Some((other + 1, number, rooms[other].overlaps(room), Pos::new(room.x, room.y)))
    });
    broken.extend(first_few(touching, "touching another", |(first, second, overlap, corner)| {
        let (verb, corner) = (if overlap { "overlaps" } else { "touches" }, cell(&corner));
        format!("room {second} at {corner} {verb} room {first}; leave a cell between rooms")
    }));

    broken.extend(first_few(cut_off(rooms, level).into_iter(), "cut off", |(number, pos)| {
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
        cells.iter().for_each(|&pos| part_of[pos] = Some(part));
    }
    // A room whose corner is not open has a fault already.
    let corners = (1..).zip(rooms.iter().map(|room| Pos::new(room.x, room.y)));
    let placed: Vec<_> = corners.filter_map(|it| Some((it, part_of.get(it.1)??))).collect();
    let mut rooms_in = vec![0; parts.len()];
    placed.iter().for_each(|&(_, part)| rooms_in[part] += 1);
    let main = (0..parts.len()).rev().max_by_key(|&part| rooms_in[part]);
    placed.into_iter().filter(|it| Some(it.1) != main).map(|it| it.0).collect()
}

fn first_few<T>(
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
