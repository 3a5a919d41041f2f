//! Distance maps, computed only as far as somebody asks and repaired after a dig.
//!
//! A step costs the weight of the cell that the flood leaves, and weights are small. So the flood
//! keeps a clock and a ring of buckets in place of a heap: a cell reached at time `t` is due at
//! `t + weight`, when it hands that time to each neighbour that has none yet.

use super::{Grid, Level, OPEN, Pos};
use std::collections::VecDeque;

pub const MAX_WEIGHT: u8 = 7;
const BUCKETS: usize = MAX_WEIGHT as usize + 1;

/// Cells are numbered down each column, so that a column of flags is one `u128`.
const COLUMN: usize = 128;
type Cell = usize;

fn cell(pos: Pos) -> Cell {
    pos.x as usize * COLUMN + pos.y as usize
}

fn flag(columns: &[u128], cell: Cell) -> bool {
    columns[cell / COLUMN] >> (cell % COLUMN) & 1 == 1
}

fn set_flag(columns: &mut [u128], cell: Cell, on: bool) {
    let (column, row) = (&mut columns[cell / COLUMN], cell % COLUMN);
    *column = *column & !(1 << row) | u128::from(on) << row;
}

fn neighbours(cell: Cell) -> [Cell; 8] {
    let (west, east) = (cell - COLUMN, cell + COLUMN);
    [west - 1, west, west + 1, cell - 1, cell + 1, east - 1, east, east + 1]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Walking,
    Tunnelling,
}

impl Gait {
    pub fn weight(self, level: &Level, hardness: u8) -> u8 {
        match self {
            Gait::Walking => u8::from(hardness == OPEN),
            Gait::Tunnelling => level.weighting().weight(hardness),
        }
    }
}

/// What it costs to leave each cell. A flood never enters a cell of weight 0, or the outer ring.
#[derive(Clone, Debug)]
pub struct Weights {
    weights: Vec<u8>,
    passable: Vec<u128>,
}

impl Weights {
    pub fn new(hardness: &Grid<u8>, weigh: impl Fn(u8) -> u8) -> Self {
        let width = hardness.width() as usize;
        let mut made = Self { weights: vec![0; width * COLUMN], passable: vec![0; width] };
        let table: [u8; 256] = std::array::from_fn(|it| weigh(it as u8));
        for x in 1..hardness.width() - 1 {
            let mut column = 0;
            for y in (1..hardness.height() - 1).rev() {
                let weight = table[usize::from(hardness[Pos::new(x, y)])];
                made.weights[cell(Pos::new(x, y))] = weight;
                column = (column | u128::from(weight > 0)) << 1;
            }
            made.passable[x as usize] = column;
        }
        made
    }

    pub fn of(level: &Level, gait: Gait) -> Self {
        Self::new(level.hardness(), |hardness| gait.weight(level, hardness))
    }

    pub fn get(&self, pos: Pos) -> u8 {
        self.weights[cell(pos)]
    }

    pub fn set(&mut self, pos: Pos, weight: u8) {
        debug_assert!(weight <= MAX_WEIGHT);
        self.weights[cell(pos)] = weight;
        set_flag(&mut self.passable, cell(pos), weight > 0);
    }
}

/// Distances from one cell. Every call must pass the weights that the flood started with, and
/// [`Flood::repair`] must hear of each change to them.
#[derive(Clone, Debug)]
pub struct Flood {
    source: Pos,
    /// Meaningful only for reached cells, so starting again need not clear it.
    distances: Vec<u16>,
    unreached: Vec<u128>,
    due: [Vec<u16>; BUCKETS],
    now: usize,
}

impl Flood {
    pub fn new(weights: &Weights, source: Pos) -> Self {
        let distances = vec![0; weights.weights.len()];
        let mut flood =
            Self { source, distances, unreached: Vec::new(), due: Default::default(), now: 0 };
        flood.restart(weights, source);
        flood
    }

    /// Starts again from another cell of the interior, reusing the memory.
    pub fn restart(&mut self, weights: &Weights, source: Pos) {
        self.source = source;
        self.now = 0;
        self.unreached.clone_from(&weights.passable);
        self.due.iter_mut().for_each(Vec::clear);
        if weights.get(source) > 0 {
            set_flag(&mut self.unreached, cell(source), false);
            self.distances[cell(source)] = 0;
            self.due[usize::from(weights.get(source))].push(cell(source) as u16);
        }
    }

    pub fn source(&self) -> Pos {
        self.source
    }

    /// Floods until `pos` is reached; `None` if it never is.
    pub fn distance(&mut self, weights: &Weights, pos: Pos) -> Option<u16> {
        while flag(&self.unreached, cell(pos)) && self.advance(weights) {}
        self.reached(weights, cell(pos))
    }

    /// Floods everything that can be reached.
    pub fn finish(&mut self, weights: &Weights) {
        while self.advance(weights) {}
    }

    /// The straightest first step of a cheapest way from `pos` to the source.
    pub fn step_from(&mut self, weights: &Weights, pos: Pos) -> Option<Pos> {
        let distance = usize::from(self.distance(weights, pos)?);
        let leads_here = |next: &Pos| self.due_time(weights, cell(*next)) == Some(distance);
        pos.neighbours()
            .into_iter()
            .filter(leads_here)
            .min_by_key(|next| next.squared_distance(self.source))
    }

    /// Catches up after the cell at `pos` became cheaper, or passable where it `was_blocked`.
    pub fn repair(&mut self, weights: &Weights, pos: Pos, was_blocked: bool) {
        if pos == self.source {
            return self.restart(weights, pos);
        }
        let mut improved = VecDeque::from([cell(pos)]);
        if was_blocked {
            set_flag(&mut self.unreached, cell(pos), true);
            improved.extend(neighbours(cell(pos)));
        }
        while let Some(from) = improved.pop_front() {
            let Some(time) = self.due_time(weights, from) else { continue };
            if time > self.now {
                self.due[time % BUCKETS].push(from as u16);
                continue;
            }
            for next in neighbours(from) {
                let is_farther = |distance| usize::from(distance) > time;
                if weights.weights[next] > 0 && self.reached(weights, next).is_none_or(is_farther) {
                    set_flag(&mut self.unreached, next, false);
                    self.distances[next] = time as u16;
                    improved.push_back(next);
                }
            }
        }
    }

    fn reached(&self, weights: &Weights, cell: Cell) -> Option<u16> {
        (weights.weights[cell] > 0 && !flag(&self.unreached, cell)).then(|| self.distances[cell])
    }

    fn due_time(&self, weights: &Weights, cell: Cell) -> Option<usize> {
        Some(usize::from(self.reached(weights, cell)?) + usize::from(weights.weights[cell]))
    }

    /// Moves the clock on by one. False once nothing more is due.
    fn advance(&mut self, weights: &Weights) -> bool {
        if self.due.iter().all(Vec::is_empty) {
            return false;
        }
        self.now += 1;
        let now = self.now;
        let mut leaving = std::mem::take(&mut self.due[now % BUCKETS]);
        for from in leaving.drain(..) {
            let corner = usize::from(from) - COLUMN - 1;
            let mut fresh = take_block(&mut self.unreached, corner);
            while fresh != 0 {
                let bit = fresh.trailing_zeros() as usize;
                fresh &= fresh - 1;
                let next = corner + bit / 8 * COLUMN + bit % 8;
                self.distances[next] = now as u16;
                self.due[(now + usize::from(weights.weights[next])) % BUCKETS].push(next as u16);
            }
        }
        self.due[now % BUCKETS] = leaving;
        true
    }
}

/// Clears the 3x3 flags below and right of `corner` and returns them, a byte to a column. Testing
/// eight neighbours one by one is slower, as the processor cannot predict those branches.
fn take_block(columns: &mut [u128], corner: Cell) -> u32 {
    let row = corner % COLUMN;
    let mut taken = 0;
    for (nth, column) in columns[corner / COLUMN..][..3].iter_mut().enumerate() {
        taken |= ((*column >> row) as u32 & 0b111) << (8 * nth);
        *column &= !(0b111 << row);
    }
    taken
}

/// The floods that the monsters of one gait share: towards you, and towards where they saw you.
#[derive(Clone, Debug)]
pub struct Maps {
    weights: Weights,
    /// The most recently used comes first.
    floods: Vec<Flood>,
}

impl Maps {
    const FLOODS_KEPT: usize = 4;

    pub fn new(weights: Weights) -> Self {
        Self { weights, floods: Vec::new() }
    }

    pub fn step_towards(&mut self, from: Pos, goal: Pos) -> Option<Pos> {
        let found =
            self.floods.iter().position(|flood| flood.source() == goal).unwrap_or_else(|| {
                if self.floods.len() < Self::FLOODS_KEPT {
                    self.floods.push(Flood::new(&self.weights, goal));
                } else {
                    self.floods[Self::FLOODS_KEPT - 1].restart(&self.weights, goal);
                }
                self.floods.len() - 1
            });
        self.floods[..=found].rotate_right(1);
        self.floods[0].step_from(&self.weights, from)
    }

    /// Takes note of a dig, which can only make a cell cheaper.
    pub fn lighten(&mut self, pos: Pos, weight: u8) {
        let before = self.weights.get(pos);
        if weight != before {
            self.weights.set(pos, weight);
            for flood in &mut self.floods {
                flood.repair(&self.weights, pos, before == 0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::dungeon::Weighting;

    #[test]
    fn a_half_done_flood_repaired_after_digs_equals_a_fresh_one() {
        for (seed, gait) in (0..200).zip([Gait::Walking, Gait::Tunnelling].into_iter().cycle()) {
            let mut dice = Dice::new(seed);
            let cells =
                (0..24 * 16).map(|_| if dice.one_in(3) { 0 } else { dice.below(256) as u8 });
            let hardness = Grid::from_cells(24, 16, cells.collect()).unwrap();
            let mut level = Level::new(hardness, Vec::new(), Weighting::default());
            let interior: Vec<Pos> = level.tiles().interior().cells().collect();
            let source = dice.pick(&interior).unwrap();
            let mut weights = Weights::of(&level, gait);
            let mut flood = Flood::new(&weights, source);
            for _ in 0..150 {
                let [dug, asked] = [(); 2].map(|()| dice.pick(&interior).unwrap());
                level.dig(dug);
                let (before, after) =
                    (weights.get(dug), gait.weight(&level, level.hardness()[dug]));
                if before != after {
                    weights.set(dug, after);
                    flood.repair(&weights, dug, before == 0);
                }
                let mut fresh = Flood::new(&weights, source);
                assert_eq!(flood.distance(&weights, asked), fresh.distance(&weights, asked));
                assert_eq!(flood.step_from(&weights, asked), fresh.step_from(&weights, asked));
            }
        }
    }
}
