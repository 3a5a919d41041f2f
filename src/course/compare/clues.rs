//! Works backwards from a printed map to the steps that its program takes, and what it pays for them.

use super::printed::{Distances, PrintedMap};
use crate::dungeon::Level;
use crate::dungeon::paths::Gait;
use crate::grid::{Dir, Pos};
use crate::text::joined;
use std::collections::BTreeMap;
use std::fmt;

/// Weights that change more often than this are chance, and no rule that anybody wrote.
const MOST_BANDS: usize = 6;

/// A set of directions, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dirs(u8);

impl Dirs {
    pub fn of(dirs: impl IntoIterator<Item = Dir>) -> Self {
        Self(dirs.into_iter().map(|dir| 1 << dir as u8).sum())
    }

    pub fn contains(self, dir: Dir) -> bool {
        self.0 & (1 << dir as u8) != 0
    }
}

impl fmt::Display for Dirs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let offsets = Dir::ALL.into_iter().filter(|&dir| self.contains(dir)).map(Dir::offset);
        f.write_str(&joined(offsets.map(|(dx, dy)| format!("dy={dy} dx={dx}")), " or "))
    }
}

/// What a program pays: a weight for each band of hardness, as far as its map shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(Vec<(u8, u8, i32)>);

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let band = |&(softest, hardest, weight): &(u8, u8, i32)| match softest == hardest {
            true => format!("{weight} for hardness {softest}"),
            false => format!("{weight} for hardness {softest} to {hardest}"),
        };
        f.write_str(&joined(self.0.iter().map(band), ", "))
    }
}

/// A printed map beside the right one.
pub struct Clues<'a> {
    pub level: &'a Level,
    pub gait: Gait,
    pub printed: &'a PrintedMap,
    pub right: &'a Distances,
}

impl Clues<'_> {
    /// The distance that a cell shows, if it should have one. The PC's is 0, however it is drawn.
    fn value(&self, pos: Pos) -> Option<u16> {
        if self.right[pos]? == 0 { Some(0) } else { self.printed.value(pos) }
    }

    /// What the step between two cells seems to have cost.
    fn rise(&self, from: Pos, to: Pos) -> Option<i32> {
        self.saving(from, to, 0)
    }

    /// How much a step of this `weight` would take off the distance that `to` shows.
    pub fn saving(&self, from: Pos, to: Pos, weight: u8) -> Option<i32> {
        Some(self.printed.notation.change(self.value(from)? + u16::from(weight), self.value(to)?))
    }

    pub fn weight(&self, pos: Pos) -> u8 {
        self.gait.weight(self.level, self.level.hardness()[pos])
    }

    /// The directions in which a step would have reached a cell, or have reached it sooner.
    pub fn missed_dirs(&self) -> Dirs {
        let is_missed = |from: Pos, to: Pos| match self.rise(from, to) {
            Some(rise) => rise > self.weight(from).max(self.weight(to)).into(),
            // Stairs may hide a distance, and letters run out.
            None => {
                let is_due = |value| self.printed.notation.can_write(value + 3);
                self.value(from).is_some_and(is_due)
                    && self.right[to].is_some()
                    && !self.level.tiles()[to].is_stairs()
            }
        };
        let cells = || self.right.find_all(|distance| distance.is_some());
        Dirs::of(Dir::ALL.into_iter().filter(|&dir| cells().any(|pos| is_missed(pos, pos + dir))))
    }

    /// The wrong weights from which the whole map follows, if there are any.
    ///
    /// No step in a map of shortest ways rises by more than its weight, and the step by which a
    /// cell was reached rises by just that. So the weight of a hardness is its greatest rise.
    pub fn weights(&self, pays_on_entry: bool) -> Option<Weights> {
        let mut steps_into_cells = Vec::new();
        let mut greatest = [i32::MIN; 256];
        for to in self.right.find_all(|distance| distance > Some(0)) {
            let sources = to.neighbours().into_iter().filter(|&from| self.right[from].is_some());
            let step = |from| {
                let paid = self.level.hardness()[if pays_on_entry { to } else { from }];
                Some((paid, self.rise(from, to)?))
            };
            // A cell tells nothing if it, or a neighbour, shows no distance.
            let Some(steps) = sources.map(step).collect::<Option<Vec<_>>>() else { continue };
            for &(hardness, rise) in &steps {
                greatest[usize::from(hardness)] = greatest[usize::from(hardness)].max(rise);
            }
            steps_into_cells.push(steps);
        }

        // A weight is certain where no other hardness could have given a cell its distance.
        let mut certain = BTreeMap::new();
        for mut steps in steps_into_cells {
            steps.retain(|&(hardness, rise)| rise == greatest[usize::from(hardness)]);
            let &(hardness, weight) = steps.first()?;
            if steps.iter().all(|step| step.0 == hardness) {
                certain.insert(hardness, weight);
            }
        }
        let certain = Vec::from_iter(certain);
        let is_wrong = |&(hardness, weight): &(u8, i32)| {
            weight != i32::from(self.gait.weight(self.level, hardness))
        };
        let runs = certain.chunk_by(|a, b| a.1 == b.1);
        let bands = Vec::from_iter(runs.map(|run| (run[0].0, run[run.len() - 1].0, run[0].1)));
        let is_a_rule = bands.len() <= MOST_BANDS && bands.iter().all(|band| band.2 >= 0);
        (is_a_rule && certain.iter().any(is_wrong)).then_some(Weights(bands))
    }
}
