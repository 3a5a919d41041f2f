//! A cave of twenty rooms: what its hazards do, and what can be deduced of them.
//!
//! The classic game and the hunt both play in a [`Cave`]. The player's [`Notes`] can be read at
//! two depths: [`Notes::plain`] only crosses rooms off, and [`Notes::odds`] uses every clue at
//! once. The [`solver`] grades a deal by how often the first is not enough, and a
//! [`proof`] says why a move is safe.

pub mod advice;
mod atlas;
mod belief;
mod clue;
mod hazards;
mod in_play;
mod map;
pub mod map_file;
mod notes;
mod oddities;
pub mod proof;
mod rooms;
pub mod solver;
mod suspects;
#[cfg(test)]
pub mod tests;

pub use belief::Odds;
pub use clue::{Clue, Warnings};
pub use hazards::{Deal, Hazard, Hazards};
pub use in_play::{Cave, Fate, HazardEvent, Temper, Turn};
pub use map::{ARROW_RANGE, Map};
pub use notes::Notes;
pub use oddities::{Oddities, Oddity};
pub use rooms::{PerRoom, Room, Rooms, list};
pub use suspects::Suspects;
