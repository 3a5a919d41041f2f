//! The quest: RLG327 at the end of its course, with hit points, objects and a boss.

pub mod bot;
pub mod items;
pub mod rules;
pub mod screen;
