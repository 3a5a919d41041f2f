//! The hunt: deduce between rooms, fight inside them, and one arrow links the two.
//!
//! One [`Hunt`] plays every [`Rank`], by the [`Rules`] that it holds. A novice's caves have the
//! dungeon's monsters in them. The other ranks' caves are graded, and have dens of
//! [beasts](crate::games::hunt::beasts), a cache, and a choice of the next cave at their end.

mod action;
mod carve;
mod chart;
mod deal;
mod dealt;
mod deeds;
mod den;
mod graded;
mod guards;
mod logbook;
mod offer;
mod pencil;
mod play;
mod rank;
mod risk;
mod sightings;
mod site;
mod state;
#[cfg(test)]
mod tests;
mod turns;
mod view;

pub use action::{Claim, Deed, HuntAction, LastChoice};
pub use carve::Place;
pub use chart::Chart;
pub use deal::TRAITS_BY_ARRIVAL;
pub use dealt::Dealt;
pub use logbook::{CaveLog, Par};
pub use offer::{Offer, Shape};
pub use pencil::{Hunch, Pencil};
pub use rank::{ChartHelp, DAZE, Demands, HANDS, OIL, Rank, Rules, WUMPUSES};
pub use risk::{Doorway, Risk};
pub use sightings::Sighting;
pub use state::Hunt;
pub use view::{HuntView, Sign};
