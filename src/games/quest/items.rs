//! Objects as they exist in a game: their rolled numbers, and what you wear and carry.

mod belongings;
mod item;

pub use belongings::{Belongings, Pocket, Slot, pocket_key};
pub use item::{Bonus, Item, Power};
