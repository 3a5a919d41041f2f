//! The RLG327 roguelike, as its assignment describes it.

pub mod bot;
pub mod rules;
pub mod screen;
