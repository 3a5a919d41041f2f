//! Randomness that a seed fixes on every platform.

use rand::rngs::SysRng;
use rand::{RngExt, SeedableRng, TryRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A game's source of random numbers. We name the generator, PCG, because the one that `rand`
/// would choose differs between platforms and versions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// A number in `0..count`. Drawn as a `u32`, so that the word size makes no difference.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    pub fn between(&mut self, range: RangeInclusive<i16>) -> i16 {
        self.0.random_range(range)
    }

    /// True one time in `count`.
    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// A random item, unless there are none.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        if choices.is_empty() {
            return None;
        }
        Some(choices[self.below(choices.len())])
    }

    /// Removes a random item and returns it, like drawing a card.
    pub fn draw<T>(&mut self, pile: &mut Vec<T>) -> Option<T> {
        if pile.is_empty() {
            return None;
        }
        Some(pile.swap_remove(self.below(pile.len())))
    }

    /// A seed for another set of dice.
    pub fn seed(&mut self) -> u64 {
        self.0.random()
    }
}

/// A seed for a player who gave none, short enough to read off the screen and type again.
pub fn fresh_seed() -> u64 {
    let entropy = SysRng.try_next_u64().unwrap_or_else(|_| std::process::id().into());
    entropy % 1_000_000_000
}
