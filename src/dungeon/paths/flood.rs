//! Distances from one cell, by a search that stops as soon as it can answer and goes on later.
//!
//! A step costs the weight of the cell that the flood leaves: a cell reached at time `t` is due at
//! `t + weight`, when it hands that time to each neighbour that has none as early. Times are small,
//! so cells wait in numbered buckets and not in a heap. A flood that is aimed at an asker is A*: a
//! cell also waits for as long as it is far from him, and so most cells never have their turn.

use super::buckets::Buckets;
use super::{CellNumber, Pos, ROW, Weights, cell};

const UNREACHED: u16 = u16::MAX;
/// Nothing is earlier, so the flood stays out of such cells with no test of its own.
const BLOCKED: u16 = 0;
/// Aiming sorts the waiting cells again. For a crowd it is cheaper to flood evenly.
const MOST_AIMS: u8 = 8;

/// Every call must pass the weights that the flood started with, and [`Flood::repair`] must hear
/// of each change to them.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    source: Pos,
    /// The best found so far, which a waiting cell may yet improve.
    distances: Vec<u16>,
    buckets: Buckets,
    aim: Option<CellNumber>,
    aims_taken: u8,
}

impl Flood {
    pub fn new(weights: &Weights, source: Pos) -> Self {
        let mut flood = Self::default();
        flood.restart(weights, source);
        flood
    }

    /// Starts again from another cell of the interior.
    pub fn restart(&mut self, weights: &Weights, source: Pos) {
        (self.source, self.aim, self.aims_taken) = (source, None, 0);
        self.distances.clear();
        self.distances
            .extend(weights.0.iter().map(|&it| if it == 0 { BLOCKED } else { UNREACHED }));
        self.buckets.clear();
        self.distances[cell(source)] = 0;
        self.enqueue_if_reached(weights, cell(source));
    }

    pub fn source(&self) -> Pos {
        self.source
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
            let leads_here = |next: &Pos| self.due_time(weights, cell(*next)) == Some(distance);
            let ways = pos.neighbours().into_iter().filter(leads_here);
            ways.min_by_key(|next| next.squared_distance(self.source))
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
        let aim = (self.aims_taken < MOST_AIMS).then_some(asker);
        if aim != self.aim {
            self.take_aim(weights, aim);
        }
        while self.buckets.first() <= usize::from(self.distances[asker]) + 1
            && self.advance(weights)
        {}
    }

    fn take_aim(&mut self, weights: &Weights, aim: Option<CellNumber>) {
        self.aim = aim;
        self.aims_taken += 1;
        self.buckets.take_all().into_iter().for_each(|cell| self.enqueue_if_reached(weights, cell));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::dungeon::paths::Gait;
    use crate::dungeon::{Level, Weighting};
    use crate::grid::Grid;

    #[test]
    fn a_flood_that_is_aimed_about_and_repaired_answers_as_a_whole_fresh_one_does() {
        for (seed, gait) in (0..200).zip([Gait::Walking, Gait::Tunnelling].into_iter().cycle()) {
            let mut dice = Dice::new(seed);
            let cells =
                (0..24 * 16).map(|_| if dice.one_in(3) { 0 } else { dice.below(256) as u8 });
            let hardness = Grid::from_cells(24, 16, cells.collect()).unwrap();
            let mut level = Level::new(hardness, Vec::new(), Weighting::default());
            let interior: Vec<Pos> = level.tiles().interior().cells().collect();
            let mut weights = Weights::of(&level, gait);
            let mut flood = Flood::new(&weights, interior[0]);
            for _ in 0..150 {
                let [dug, asked, source] = [(); 3].map(|()| dice.pick(&interior).unwrap());
                if dice.one_in(15) {
                    flood.restart(&weights, source);
                }
                level.dig(dug);
                let (before, after) =
                    (weights.get(dug), gait.weight(&level, level.hardness()[dug]));
                if before != after {
                    weights.set(dug, after);
                    flood.repair(&weights, dug, before == 0);
                }
                let mut whole = Flood::new(&weights, flood.source());
                whole.finish(&weights);
                assert!(flood.way_from(&weights, asked).eq(whole.way_from(&weights, asked)));
                assert_eq!(flood.distance(&weights, asked), whole.distance(&weights, asked));
            }
        }
    }
}
