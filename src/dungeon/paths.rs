//! Distance maps, computed only as far as somebody asks and repaired after a dig.

mod buckets;
mod flood;

pub use flood::Flood;

use super::{Level, OPEN, WIDTH};
use crate::grid::{Grid, Pos};

/// Cells are numbered as on a level of full width, so that a neighbour is a constant away.
const ROW: usize = WIDTH as usize;
type CellNumber = usize;

fn cell(pos: Pos) -> CellNumber {
    pos.y as usize * ROW + pos.x as usize
}

/// How a monster gets about, which decides what a cell costs it.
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
pub struct Weights(Vec<u8>);

impl Weights {
    pub fn new(hardness: &Grid<u8>, weigh: impl Fn(u8) -> u8) -> Self {
        let table: [u8; 256] = std::array::from_fn(|it| weigh(it as u8));
        let mut weights = vec![0; hardness.height() as usize * ROW];
        let inside = weights[cell(Pos::new(1, 1))..].chunks_mut(ROW);
        for (weights, row) in inside.zip(hardness.rows(hardness.interior())) {
            for (weight, &hardness) in weights.iter_mut().zip(row) {
                *weight = table[usize::from(hardness)];
            }
        }
        Self(weights)
    }

    pub fn of(level: &Level, gait: Gait) -> Self {
        Self::new(level.hardness(), |hardness| gait.weight(level, hardness))
    }

    pub fn get(&self, pos: Pos) -> u8 {
        self.0[cell(pos)]
    }

    pub fn set(&mut self, pos: Pos, weight: u8) {
        self.0[cell(pos)] = weight;
    }
}

/// Each has a flood of its own, so that a short search never displaces the map that all share.
#[derive(Clone, Copy, Debug)]
pub enum Quarry {
    You(Pos),
    Memory(Pos),
}

/// The floods that the monsters of one gait share.
#[derive(Clone, Debug)]
pub struct Maps {
    weights: Weights,
    to_you: Option<Flood>,
    to_a_memory: Option<Flood>,
}

impl Maps {
    pub fn new(weights: Weights) -> Self {
        Self { weights, to_you: None, to_a_memory: None }
    }

    pub fn step_towards(&mut self, from: Pos, goal: Quarry) -> Option<Pos> {
        let (flood, source) = match goal {
            Quarry::You(pos) => (&mut self.to_you, pos),
            Quarry::Memory(pos) => (&mut self.to_a_memory, pos),
        };
        let flood = flood.get_or_insert_with(|| Flood::new(&self.weights, source));
        if flood.source() != source {
            flood.restart(&self.weights, source);
        }
        flood.way_from(&self.weights, from).next()
    }

    /// Takes note of a dig, which can only make a cell cheaper.
    pub fn lighten(&mut self, pos: Pos, weight: u8) {
        let before = self.weights.get(pos);
        if weight != before {
            self.weights.set(pos, weight);
            for flood in [&mut self.to_you, &mut self.to_a_memory].into_iter().flatten() {
                flood.repair(&self.weights, pos, before == 0);
            }
        }
    }
}
