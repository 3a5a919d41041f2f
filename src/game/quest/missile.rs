//! What a shot or a wand does, and where.

use crate::descriptions::Roll;
use crate::grid::{Pos, Rect};

/// What firing something does. It reaches any cell in your sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missile {
    /// The dice of the ranged weapon and of its ammunition, at one monster. It can miss.
    Shot([Roll; 2]),
    /// A wand's dice, for everyone on a cell and next to it, yourself included. It never misses.
    Ball(Roll),
}

impl Missile {
    /// The cells that it hurts when it is aimed `at` one.
    pub fn area(self, at: Pos) -> Rect {
        Rect::around(at, matches!(self, Missile::Ball(_)).into())
    }

    /// The least and the most that it does to each victim.
    pub fn damage(self) -> (i64, i64) {
        let [one, other] = match self {
            Missile::Shot(rolls) => rolls,
            Missile::Ball(roll) => [roll, Roll::default()],
        };
        ((one.min() + other.min()).max(0), (one.max() + other.max()).max(0))
    }
}
