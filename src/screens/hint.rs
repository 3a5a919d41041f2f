//! Hints in words: the odds, what is proved and why, and what to do next.

mod chain;
mod outlook;
mod steps;
#[cfg(test)]
mod tests;
mod verdict;

pub use chain::Tense;
pub use outlook::{for_the_cave, odds_table, reason};
pub use steps::{HintSteps, steps, steps_to};
pub use verdict::{sensed_near, verdict};
