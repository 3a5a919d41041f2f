//! A cave of twenty rooms: what its hazards do, and what can be deduced of them.
//!
//! The classic game and the hunt both play in a [`Cave`]. The player's [`Notes`] can be read at
//! two depths: [`Notes::plain`] only crosses rooms off, and [`Notes::odds`] uses every clue at
//! once. The [`solver`] grades a deal by how often the first is not enough, and a
//! [`proof`] says why a move is safe.

pub mod advice;
mod belief;
mod clues;
mod elimination;
mod hazards;
mod in_play;
mod map;
pub mod map_file;
mod notes;
pub mod proof;
mod rooms;
pub mod solver;
#[cfg(test)]
pub mod tests;

pub use belief::Odds;
pub use clues::{Clue, Oddities, Oddity, Warnings};
pub use elimination::Suspects;
pub use hazards::{Deal, Hazard, Hazards};
pub use in_play::{Cave, Fate, HazardEvent, Temper, Turn};
pub use map::{ARROW_RANGE, Map};
pub use notes::Notes;
pub use rooms::{PerRoom, Room, Rooms, list};
