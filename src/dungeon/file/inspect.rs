//! Finds what is wrong with the level that a file describes.

use super::contents::FileContents;
use super::fault::{Fault, Flaw, Misplaced};
use super::layout::List;
use super::lists::{POSITION_LENGTH, Span};
use super::survey::Survey;
use crate::dungeon::{BEDROCK, OPEN, WIDTH, outer_ring};
use crate::grid::{Pos, Rect};
use std::collections::HashSet;

/// One bug tends to spoil a whole list, and a few examples are enough to find it.
const FAULTS_SHOWN_PER_LIST: usize = 5;

pub fn faults(contents: &FileContents) -> Vec<Fault> {
    let FileContents { layout, ref survey, grid_offset, .. } = *contents;
    let offset_of = |pos: Pos| grid_offset + layout.grid_index(pos);
    let mut faults = Vec::new();
    if let Some(flaw) = survey.you.and_then(|pos| Some(Flaw::You(pos, misplaced(survey, pos)?))) {
        faults.push(flaw.at(grid_offset - POSITION_LENGTH));
    }
    let soft = || outer_ring(survey.hardness.area()).filter(|&it| survey.hardness[it] != BEDROCK);
    if let Some(first) = soft().min_by_key(|&pos| offset_of(pos)) {
        faults.push(Flaw::SoftBorder { cells: soft().count(), first }.at(offset_of(first)));
    }
    if !survey.hardness.interior().cells().any(|pos| survey.is_floor(pos)) {
        faults.push(Flaw::NoOpenCell.at(grid_offset));
    }
    for span @ &Span { list, .. } in &contents.spans {
        faults.extend(match list {
            List::Rooms => first_few(span, room_flaws(survey)),
            List::Up => first_few(span, stairs_flaws(survey, list, &survey.up, &[])),
            List::Down => first_few(span, stairs_flaws(survey, list, &survey.down, &survey.up)),
        });
    }
    faults
}

/// Takes the flaw of each entry of a list, where it has one.
fn first_few(span: &Span, flaws: impl Iterator<Item = Option<Flaw>>) -> Vec<Fault> {
    let mut faults = flaws.enumerate().filter_map(|(nth, it)| Some(it?.at(span.offset_of(nth))));
    let mut shown: Vec<Fault> = faults.by_ref().take(FAULTS_SHOWN_PER_LIST).collect();
    if let Some(next) = faults.next() {
        shown.push(Flaw::More { list: span.list, more: 1 + faults.count() }.at(next.offset));
    }
    shown
}

pub fn room_flaws(survey: &Survey) -> impl Iterator<Item = Option<Flaw>> {
    survey.rooms.iter().zip(1..).map(|(&room, number)| {
        if room.width == 0 || room.height == 0 {
            Some(Flaw::EmptyRoom { number, room })
        } else if !room.lies_within(survey.hardness.interior()) {
            Some(Flaw::RoomOutside { number, room })
        } else {
            Some(Flaw::RoomOverRock { number, room, rock: first_rock(survey, room)? })
        }
    })
}

/// Compares whole rows, as a file may pile up thousands of huge rooms.
fn first_rock(survey: &Survey, room: Rect) -> Option<Pos> {
    let all_open = &[OPEN; WIDTH as usize][..room.width as usize];
    let (y, row) = (room.y..).zip(survey.hardness.rows(room)).find(|&(_, row)| row != all_open)?;
    Some(Pos::new(room.x + row.iter().position(|&hardness| hardness != OPEN)? as i16, y))
}

/// The flaws of `stairs`, none of which may share a cell with the `opposite` ones.
fn stairs_flaws(
    survey: &Survey,
    list: List,
    stairs: &[Pos],
    opposite: &[Pos],
) -> impl Iterator<Item = Option<Flaw>> {
    let taken: HashSet<&Pos> = opposite.iter().collect();
    stairs.iter().zip(1..).map(move |(&pos, number)| {
        let clash = taken.contains(&pos).then_some(Misplaced::OnOppositeStairs);
        Some(Flaw::Stairs { list, number, pos, misplaced: misplaced(survey, pos).or(clash)? })
    })
}

fn misplaced(survey: &Survey, pos: Pos) -> Option<Misplaced> {
    match survey.hardness.get(pos) {
        None => Some(Misplaced::OffTheMap),
        Some(_) if !survey.hardness.interior().contains(pos) => Some(Misplaced::OnTheBorder),
        Some(OPEN) => None,
        Some(hardness) => Some(Misplaced::InRock(hardness)),
    }
}
