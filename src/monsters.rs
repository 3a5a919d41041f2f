//! Monsters: their kinds, the ones alive on a level, and how they choose a step.

mod kind;
mod living;
pub mod mind;
mod senses;

pub use kind::{Kind, Trait};
pub use living::{Id, Monster, Monsters, SPEEDS, SWIFT};
pub use senses::Senses;
