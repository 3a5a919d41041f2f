//! Distances from one cell, by a search that stops as soon as it can answer and goes on later.
//!
//! A step costs the weight of the cell that the flood leaves: a cell reached at time `t` is due at
//! `t + weight`, when it hands that time to each neighbour that has none as early. Times are small,
//! so cells wait in numbered buckets and not in a heap. To dig a corridor, a flood is aimed at its
//! far end, which makes it A*: a cell also waits for as long as it is far from there, and so most
//! cells never have their turn.

use super::buckets::Buckets;
use super::weights::{CellNumber, ROW, Weights, cell, straightest};
use crate::grid::Pos;

const UNREACHED: u16 = u16::MAX;
/// Nothing is earlier, so the flood stays out of such cells with no test of its own.
const BLOCKED: u16 = 0;

/// Every call must pass the weights that the flood started with, and [`Flood::repair`] must hear
/// of each change to them.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    source: Pos,
    /// The best found so far, which a waiting cell may yet improve.
    distances: Vec<u16>,
    buckets: Buckets,
    aim: Option<CellNumber>,
}

impl Flood {
    pub fn new(weights: &Weights, source: Pos) -> Self {
        let mut flood = Self::default();
        flood.restart(weights, source, None);
        flood
    }

    /// Starts again from another cell of the interior. If it has an `aim`, only that cell may ask.
    pub fn restart(&mut self, weights: &Weights, source: Pos, aim: Option<Pos>) {
        (self.source, self.aim) = (source, aim.map(cell));
        self.distances.clear();
        self.distances
            .extend(weights.0.iter().map(|&it| if it == 0 { BLOCKED } else { UNREACHED }));
        self.buckets.clear();
        self.distances[cell(source)] = 0;
        self.enqueue_if_reached(weights, cell(source));
    }

    /// `None` if `pos` cannot be reached.
    pub fn distance(&mut self, weights: &Weights, pos: Pos) -> Option<u16> {
        self.settle(weights, cell(pos));
        self.reached(weights, cell(pos))
    }

    /// The steps of a cheapest way from `pos` to the source, each the straightest that will do.
    pub fn way_from(&mut self, weights: &Weights, pos: Pos) -> impl Iterator<Item = Pos> {
        self.settle(weights, cell(pos));
        let step = move |pos: Pos| {
            let distance = self.reached(weights, cell(pos))?;
            straightest(pos, self.source, |&it| self.due_time(weights, cell(it)) == Some(distance))
        };
        std::iter::successors(Some(pos), move |&pos| step(pos)).skip(1)
    }

    /// Takes note that `pos` became cheaper, or passable where it `was_blocked`. What follows from
    /// that is worked out only if somebody asks.
    pub fn repair(&mut self, weights: &Weights, pos: Pos, was_blocked: bool) {
        if was_blocked && pos != self.source {
            self.distances[cell(pos)] = UNREACHED;
            pos.neighbours().into_iter().for_each(|it| self.enqueue_if_reached(weights, cell(it)));
        }
        self.enqueue_if_reached(weights, cell(pos));
    }

    /// Floods everything that can be reached.
    pub fn finish(&mut self, weights: &Weights) {
        while self.advance(weights) {}
    }

    /// Floods until the distances are final along every cheapest way to `asker`. A cell on such a
    /// way is due in time to arrive, its first step being paid for: hence the one bucket more.
    fn settle(&mut self, weights: &Weights, asker: CellNumber) {
        while self.buckets.first() <= usize::from(self.distances[asker]) + 1
            && self.advance(weights)
        {}
    }

    /// Gives the cells in the first bucket their turn. False once there are no more buckets.
    fn advance(&mut self, weights: &Weights) -> bool {
        let Some(mut due) = self.buckets.take_first() else { return false };
        while let Some(from) = self.buckets.next(&mut due) {
            let time = self.distances[from] + u16::from(weights.0[from]);
            // A loop over these eight is a third slower.
            self.offer(weights, from - ROW - 1, time);
            self.offer(weights, from - ROW, time);
            self.offer(weights, from - ROW + 1, time);
            self.offer(weights, from - 1, time);
            self.offer(weights, from + 1, time);
            self.offer(weights, from + ROW - 1, time);
            self.offer(weights, from + ROW, time);
            self.offer(weights, from + ROW + 1, time);
        }
        true
    }

    #[inline(always)]
    fn offer(&mut self, weights: &Weights, cell: CellNumber, time: u16) {
        if time < self.distances[cell] {
            self.distances[cell] = time;
            self.enqueue(cell, time + u16::from(weights.0[cell]));
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, cell: CellNumber, due: u16) {
        let steps_left = self.aim.map_or(0, |aim| steps_between(cell as u16, aim as u16));
        self.buckets.put(usize::from(due) + usize::from(steps_left), cell);
    }

    fn enqueue_if_reached(&mut self, weights: &Weights, cell: CellNumber) {
        if let Some(due) = self.due_time(weights, cell) {
            self.enqueue(cell, due);
        }
    }

    fn reached(&self, weights: &Weights, cell: CellNumber) -> Option<u16> {
        Some(self.distances[cell]).filter(|&distance| weights.0[cell] > 0 && distance != UNREACHED)
    }

    fn due_time(&self, weights: &Weights, cell: CellNumber) -> Option<u16> {
        Some(self.reached(weights, cell)? + u16::from(weights.0[cell]))
    }
}

fn steps_between(a: u16, b: u16) -> u16 {
    let row = ROW as u16;
    (a / row).abs_diff(b / row).max((a % row).abs_diff(b % row))
}
