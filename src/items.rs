//! Objects as they exist in a game: their rolled numbers, and what you wear and carry.

mod item;
mod kit;

pub use item::{Bonus, Item, Power};
pub use kit::{Kit, MOST_POCKETS, Pocket, Slot, pocket_key};
