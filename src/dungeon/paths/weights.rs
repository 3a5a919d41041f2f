//! What a step costs, and which of several equally cheap steps is taken.

use crate::dungeon::{BEDROCK, Level, OPEN, WIDTH};
use crate::grid::{Grid, Pos};

/// Cells are numbered as on a level of full width, so that a neighbour is a constant away.
pub const ROW: usize = WIDTH as usize;
/// A cell, counted row by row.
pub type CellNumber = usize;

pub fn cell(pos: Pos) -> CellNumber {
    pos.y as usize * ROW + pos.x as usize
}

/// Of the steps from `pos` that are on a cheapest way, the one that ends nearest to the goal.
pub fn straightest(pos: Pos, goal: Pos, is_on_the_way: impl Fn(&Pos) -> bool) -> Option<Pos> {
    pos.neighbours().into_iter().filter(is_on_the_way).min_by_key(|it| it.squared_distance(goal))
}

/// How a monster gets about, which decides what a cell costs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Walking,
    Tunnelling,
}

impl Gait {
    /// Whether the [`weight`](Self::weight) is above 0.
    pub fn admits(self, hardness: u8) -> bool {
        hardness <= if self == Gait::Walking { OPEN } else { BEDROCK - 1 }
    }

    pub fn weight(self, level: &Level, hardness: u8) -> u8 {
        match self {
            Gait::Walking => u8::from(hardness == OPEN),
            Gait::Tunnelling => level.weighting().weight(hardness),
        }
    }
}

/// What it costs to leave each cell. A flood never enters a cell of weight 0, or the outer ring.
#[derive(Clone, Debug)]
pub struct Weights(pub(super) Vec<u8>);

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
