//! One monster's next step, found with no map: the step that a [`Flood`](super::Flood) would give.
//!
//! A wave spreads from the goal as a flood does, but each column of the level is a set of bits, so
//! a few operations move it on through a whole column. It has a time by which to reach the asker,
//! and leaves out the cells that are too far from him to make it.

use super::weights::{ROW, Weights, straightest};
use crate::dungeon::HEIGHT;
use crate::grid::Pos;

/// Some cells of a column, a bit for each row.
type Rows = u128;
const _: () = assert!(HEIGHT as u32 <= Rows::BITS);
/// The most that a cell can cost a monster.
const HEAVIEST: usize = 3;
/// Each of you has moved since the last answer, so the way may have grown by this much.
const DRIFT: i32 = 2;
/// An answer given this near was probably given to the same monster.
const SAME_ASKER: i16 = 2;
/// Enough to tell a few pursuers apart.
const ANSWERS_KEPT: usize = 8;

/// A level's weights as a wave needs them, and how far its latest askers were from their goals.
#[derive(Clone, Debug)]
pub struct Waves {
    /// For each column, its cells of weight 1, 2 and 3.
    columns: Box<[[Rows; HEAVIEST]; ROW]>,
    /// Without these, a wave has a third of the work.
    has_heavy_cells: bool,
    answers: Vec<(Pos, i32)>,
}

/// A column in a wave, on a level whose weights go up to `N`.
#[derive(Clone, Copy)]
struct Column<const N: usize> {
    /// By weight.
    unreached: [Rows; N],
    /// The cells that pass the wave on now, and at each of the next times.
    due: [Rows; N],
}

impl<const N: usize> Column<N> {
    /// Lets a moment pass, in which the wave comes to `rows`.
    fn take_in(&mut self, rows: Rows) {
        for nth in 0..N {
            let reached = self.unreached[nth] & rows;
            self.unreached[nth] ^= reached;
            self.due[nth] = reached | self.due.get(nth + 1).unwrap_or(&0);
        }
    }
}

impl Waves {
    pub fn new(weights: &Weights) -> Self {
        let columns = Box::new([[0; HEAVIEST]; ROW]);
        let mut waves = Self { columns, has_heavy_cells: false, answers: Vec::new() };
        for (y, row) in (0..).zip(weights.0.chunks(ROW)) {
            (0..).zip(row).for_each(|(x, &weight)| waves.set(Pos::new(x, y), weight));
        }
        waves
    }

    pub fn set(&mut self, pos: Pos, weight: u8) {
        for (kind, rows) in (1..).zip(&mut self.columns[pos.x as usize]) {
            *rows = *rows & !(1 << pos.y) | Rows::from(kind == weight) << pos.y;
        }
        self.has_heavy_cells |= weight > 1;
    }

    /// The time that is allowed is a guess, which decides only how long this takes.
    pub fn step_towards(&mut self, from: Pos, goal: Pos) -> Option<Pos> {
        let last = self.answers.iter().rposition(|it| it.0.steps_to(from) <= SAME_ASKER);
        let last = last.map(|at| self.answers.remove(at).1 + DRIFT);
        let guess = last.unwrap_or(2 * i32::from(from.steps_to(goal)));
        let spread =
            if self.has_heavy_cells { Self::spread::<HEAVIEST> } else { Self::spread::<1> };
        let (step, time) =
            [guess, 2 * guess, i32::MAX].into_iter().find_map(|it| spread(self, from, goal, it))?;
        self.answers.insert(0, (from, time));
        self.answers.truncate(ANSWERS_KEPT);
        Some(step)
    }

    /// The first step from `asker`, and the cost of the way, if that is at most `allowed`.
    fn spread<const N: usize>(&self, asker: Pos, goal: Pos, allowed: i32) -> Option<(Pos, i32)> {
        let mut columns: [Column<N>; ROW] = std::array::from_fn(|x| Column {
            unreached: std::array::from_fn(|nth| self.columns[x][nth]),
            due: [0; N],
        });
        let (x, y) = (asker.x as usize, asker.y as usize);
        if asker == goal || self.columns[x].iter().all(|rows| rows >> y & 1 == 0) {
            return None;
        }
        let his_three_rows = 0b111 << (y - 1);
        // The columns that the wave is in.
        let (mut first, mut last) = (goal.x as usize, goal.x as usize);
        columns[first].take_in(1 << goal.y);
        for time in 1..=allowed {
            let is_due = |it: &Pos| columns[it.x as usize].due[0] >> it.y & 1 == 1;
            let due_near_him = columns[x - 1].due[0] | columns[x].due[0] | columns[x + 1].due[0];
            if due_near_him & his_three_rows != 0 {
                return Some((straightest(asker, goal, is_due)?, time));
            }
            let reach = ((allowed - time) as usize).min(ROW);
            let in_reach = Rows::MAX << y.saturating_sub(reach)
                & Rows::MAX >> 127_usize.saturating_sub(y + reach);
            first = (first - 1).max(x.saturating_sub(reach)).max(1);
            last = (last + 1).min(x + reach).min(ROW - 2);
            let (mut left, mut here) = (columns[first - 1].due[0], columns[first].due[0]);
            for x in first..last + 1 {
                let right = columns[x + 1].due[0];
                let beside = left | here | right;
                columns[x].take_in((beside << 1 | beside | beside >> 1) & in_reach);
                (left, here) = (here, right);
            }
            let has_cells_due =
                |&x: &usize| columns[x].due.iter().fold(0, |all, rows| all | rows) != 0;
            first = (first..last + 1).find(has_cells_due)?;
            last = (first..last + 1).rfind(has_cells_due)?;
        }
        None
    }
}
