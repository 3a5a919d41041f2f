//! The cheapest ways through a level, worked out only as far as somebody asks.
//!
//! A [`Flood`] is the assignment's distance map. When few monsters ask the way, each gets a quicker
//! search of its own, a wave, which chooses the step that the map would.

mod buckets;
mod cells;
mod flood;
#[cfg(test)]
mod tests;
mod wave;
mod weights;

pub use flood::Flood;
pub use weights::{Gait, Weights};

use crate::grid::Pos;
use wave::Waves;

/// Where a monster is going.
#[derive(Clone, Copy, Debug)]
pub enum Quarry {
    You(Pos),
    /// Where it last saw you, which is seldom where another did.
    Memory(Pos),
}

/// So many steps towards you take a wave each. For a crowd, one flood that all share is quicker.
const MOST_WAVES: usize = 12;

/// Finds the ways for the monsters of one gait.
#[derive(Clone, Debug)]
pub struct Pathfinder {
    weights: Weights,
    waves: Waves,
    /// Where you were when last asked for.
    you: Pos,
    /// How many have asked the way to that cell.
    askers: usize,
    /// Whether a crowd asked for your cell before that one. It will ask again, so no wave is tried.
    had_a_crowd: bool,
    flood: Option<Flood>,
}

impl Pathfinder {
    pub fn new(weights: Weights) -> Self {
        let (you, askers, had_a_crowd, flood) = Default::default();
        Self { waves: Waves::new(&weights), weights, you, askers, had_a_crowd, flood }
    }

    pub fn step_towards(&mut self, from: Pos, quarry: Quarry) -> Option<Pos> {
        let you = match quarry {
            Quarry::You(you) => you,
            Quarry::Memory(goal) => return self.waves.step_towards(from, goal),
        };
        if self.you != you {
            self.had_a_crowd = self.askers > MOST_WAVES;
            (self.you, self.askers, self.flood) = (you, 0, None);
        }
        self.askers += 1;
        if self.askers <= MOST_WAVES && !self.had_a_crowd {
            return self.waves.step_towards(from, you);
        }
        let flood = self.flood.get_or_insert_with(|| Flood::new(&self.weights, you));
        flood.way_from(&self.weights, from).next()
    }

    /// Takes note of a dig, which can only make a cell cheaper.
    pub fn lighten(&mut self, pos: Pos, weight: u8) {
        let before = self.weights.get(pos);
        if weight != before {
            self.weights.set(pos, weight);
            self.waves.set(pos, weight);
            self.flood.iter_mut().for_each(|it| it.repair(&self.weights, pos, before == 0));
        }
    }
}
