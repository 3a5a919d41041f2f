//! Finds what is wrong with the level that a file describes.

use super::contents::FileContents;
use super::fault::{Fault, Flaw, Misplaced};
use super::layout::List;
use super::lists::{Lists, Stored};
use crate::dungeon::{BEDROCK, OPEN, WIDTH, outer_ring};
use crate::grid::{Pos, Rect};
use std::collections::HashSet;

/// One bug tends to spoil a whole list, and a few examples are enough to find it.
const FAULTS_SHOWN_PER_LIST: usize = 5;

pub fn faults(contents: &FileContents) -> Vec<Fault> {
    let mut faults: Vec<Fault> =
        [you(contents), border(contents), solid_rock(contents)].into_iter().flatten().collect();
    let Lists { up, down, .. } = &contents.lists;
    faults.extend(first_few(List::Rooms, room_faults(contents)));
    faults.extend(first_few(List::Up, stairs_faults(contents, List::Up, up, &[])));
    faults.extend(first_few(List::Down, stairs_faults(contents, List::Down, down, up)));
    faults
}

fn first_few(list: List, mut faults: impl Iterator<Item = Fault>) -> Vec<Fault> {
    let mut shown: Vec<Fault> = faults.by_ref().take(FAULTS_SHOWN_PER_LIST).collect();
    if let Some(next) = faults.next() {
        shown.push(Flaw::More { list, more: 1 + faults.count() }.at(next.offset));
    }
    shown
}

fn you(contents: &FileContents) -> Option<Fault> {
    let Stored { value: pos, offset } = contents.you?;
    Some(Flaw::You(pos, misplaced(contents, pos)?).at(offset))
}

fn border(contents: &FileContents) -> Option<Fault> {
    let soft =
        || outer_ring(contents.hardness.area()).filter(|&it| contents.hardness[it] != BEDROCK);
    let first = soft().min_by_key(|&pos| contents.offset_of(pos))?;
    Some(Flaw::SoftBorder { cells: soft().count(), first }.at(contents.offset_of(first)))
}

fn solid_rock(contents: &FileContents) -> Option<Fault> {
    let is_solid = !contents.hardness.interior().cells().any(|pos| contents.is_floor(pos));
    is_solid.then(|| Flaw::NoOpenCell.at(contents.grid_offset))
}

pub fn room_faults(contents: &FileContents) -> impl Iterator<Item = Fault> {
    let rooms = contents.lists.rooms.iter().zip(1..);
    rooms
        .filter_map(|(room, number)| Some(room_flaw(contents, number, room.value)?.at(room.offset)))
}

fn room_flaw(contents: &FileContents, number: usize, room: Rect) -> Option<Flaw> {
    let interior = contents.hardness.interior();
    let first = Pos::new(room.x, room.y);
    let last = first.shifted(room.width - 1, room.height - 1);
    if room.width == 0 || room.height == 0 {
        Some(Flaw::EmptyRoom { number, room })
    } else if !interior.contains(first) || !interior.contains(last) {
        Some(Flaw::RoomOutside { number, room })
    } else {
        Some(Flaw::RoomOverRock { number, room, rock: first_rock(contents, room)? })
    }
}

/// Compares whole rows, as a file may pile up thousands of huge rooms.
fn first_rock(contents: &FileContents, room: Rect) -> Option<Pos> {
    let all_open = &[OPEN; WIDTH as usize][..room.width as usize];
    let (y, row) =
        (room.y..).zip(contents.hardness.rows(room)).find(|&(_, row)| row != all_open)?;
    Some(Pos::new(room.x + row.iter().position(|&hardness| hardness != OPEN)? as i16, y))
}

/// The faults of `stairs`, none of which may share a cell with the `opposite` ones.
fn stairs_faults(
    contents: &FileContents,
    list: List,
    stairs: &[Stored<Pos>],
    opposite: &[Stored<Pos>],
) -> impl Iterator<Item = Fault> {
    let taken: HashSet<Pos> = opposite.iter().map(|it| it.value).collect();
    stairs.iter().zip(1..).filter_map(move |(&Stored { value: pos, offset }, number)| {
        let clash = taken.contains(&pos).then_some(Misplaced::OnOppositeStairs);
        let misplaced = misplaced(contents, pos).or(clash)?;
        Some(Flaw::Stairs { list, number, pos, misplaced }.at(offset))
    })
}

fn misplaced(contents: &FileContents, pos: Pos) -> Option<Misplaced> {
    match contents.hardness.get(pos) {
        None => Some(Misplaced::OffTheMap),
        Some(_) if !contents.hardness.interior().contains(pos) => Some(Misplaced::OnTheBorder),
        Some(OPEN) => None,
        Some(hardness) => Some(Misplaced::InRock(hardness)),
    }
}
