//! Hunt the Wumpus, as its assignment describes it.

pub mod bot;
pub mod rules;
pub mod screen;
