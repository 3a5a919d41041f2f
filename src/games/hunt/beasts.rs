//! The fights of the ranked hunts: beasts that mark where they will strike, in a room with pillars.
//!
//! A [`Fight`] is a small value with no dice in it, so anyone can try a move on a copy. The rules,
//! their warnings, the dealer's checks and the built-in players all do just that.

mod arena;
mod breeds;
mod crossing;
mod fight;
mod gear;
#[cfg(test)]
mod tests;

pub use arena::{Arena, Footing};
pub use breeds::{Attack, Beast, Breed, FightRules, Stats};
pub use crossing::{Ambush, Crossing};
pub use fight::{Denizen, Fight, Incident, MOST_BEASTS, Pack, Round, Tactic};
pub use gear::{Gear, GearSet};
