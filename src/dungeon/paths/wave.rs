//! One monster's next step, found with no map: the step that a [`Flood`](super::Flood) would give.
//!
//! A wave spreads from the goal as a flood does, but through whole columns at once. A cell of weight
//! `w` passes it on `w` moments after it was reached. The wave has a time by which to reach the
//! asker, and leaves out the columns that are too far from him to make it.

use super::cells::{Cells, HEAVIEST};
use super::weights::{ROW, Weights, straightest};
use crate::grid::Pos;

/// Enough to tell a few pursuers apart.
const BEARINGS_KEPT: usize = 8;
/// A bearing that has drifted further was probably given to another monster.
const MOST_DRIFT: i32 = 16;
/// A wave is measured this often, and given up if it has not grown.
const PATIENCE: i32 = 128;

/// A level's weights as a wave needs them, and its latest bearings.
#[derive(Clone, Debug)]
pub struct Waves {
    /// The cells of weight 1, 2 and 3.
    by_weight: Box<[Cells; HEAVIEST]>,
    /// Without these, a wave has half the work.
    has_heavy_cells: bool,
    bearings: Vec<Bearing>,
}

/// What a wave found.
#[derive(Clone, Copy, Debug)]
struct Bearing {
    step: Pos,
    goal: Pos,
    /// What the way cost.
    time: i32,
}

impl Bearing {
    /// About how much longer the way may be, now that both of its ends have moved.
    fn drift(&self, from: Pos, goal: Pos) -> i32 {
        (2 * self.step.steps_to(from) + self.goal.steps_to(goal)).into()
    }
}

impl Waves {
    pub fn new(weights: &Weights) -> Self {
        let mut by_weight = Box::new([Cells::NONE; HEAVIEST]);
        for (y, row) in (0..).zip(weights.0.chunks(ROW)) {
            for (x, &weight) in (0..).zip(row).filter(|it| *it.1 > 0) {
                by_weight[usize::from(weight) - 1].set(Pos::new(x, y), true);
            }
        }
        Self {
            by_weight,
            has_heavy_cells: weights.0.iter().any(|&it| it > 1),
            bearings: Vec::new(),
        }
    }

    pub fn set(&mut self, pos: Pos, weight: u8) {
        (1..).zip(&mut *self.by_weight).for_each(|(kind, cells)| cells.set(pos, kind == weight));
        self.has_heavy_cells |= weight > 1;
    }

    /// `None` for a cell that cannot be entered.
    fn weight(&self, pos: Pos) -> Option<i32> {
        (1..).zip(&*self.by_weight).find(|it| it.1.contains(pos)).map(|it| it.0)
    }

    pub fn step_towards(&mut self, from: Pos, goal: Pos) -> Option<Pos> {
        self.weight(from).filter(|_| from != goal)?;
        let guess = self.guess(from, goal);
        let spread =
            if self.has_heavy_cells { Self::spread::<{ HEAVIEST - 1 }> } else { Self::spread::<0> };
        let bearing =
            [guess, 2 * guess, i32::MAX].into_iter().find_map(|it| spread(self, from, goal, it))?;
        self.bearings.insert(0, bearing);
        self.bearings.truncate(BEARINGS_KEPT);
        Some(bearing.step)
    }

    /// The most that the way is likely to cost. It decides only how long the search takes.
    fn guess(&mut self, from: Pos, goal: Pos) -> i32 {
        let drifts = self.bearings.iter().map(|it| it.drift(from, goal));
        match drifts.zip(0..).min().filter(|it| it.0 <= MOST_DRIFT) {
            Some((drift, at)) => self.bearings.remove(at).time + drift,
            None => 2 * i32::from(from.steps_to(goal)),
        }
    }

    /// On a level whose weights go up to `WAITS + 1`. `None` if the way costs more than `allowed`.
    fn spread<const WAITS: usize>(&self, asker: Pos, goal: Pos, allowed: i32) -> Option<Bearing> {
        let (mut passing, mut next) = (&mut { Cells::NONE }, &mut { Cells::NONE });
        let (mut waiting, mut size) = ([Cells::NONE; WAITS], None);
        // A cell touches itself, so once it passes the wave on it always does.
        passing.set(goal, true);
        waiting.iter_mut().for_each(|it| it.set(goal, true));
        // The columns that the wave is in.
        let (mut first, mut last) = (goal.x as usize, goal.x as usize);
        for time in self.weight(goal)?..=allowed {
            if time >= asker.steps_to(goal).into() && passing.touches(asker) {
                let step = straightest(asker, goal, |&it| passing.contains(it))?;
                return Some(Bearing { step, goal, time });
            }
            if time % PATIENCE == 0 && size.replace(passing.count()) == size {
                return None;
            }
            let (x, reach) = (asker.x as usize, (allowed - time) as usize);
            first = (first - usize::from(passing.has_any_in(first))).max(x.saturating_sub(reach));
            last = (last + usize::from(passing.has_any_in(last))).min(x + reach);
            passing.pass_on(&self.by_weight, next, &mut waiting, first..last + 1);
            std::mem::swap(&mut passing, &mut next);
        }
        None
    }
}
