//! The quest: RLG327 at the end of its course, with hit points, objects and a boss.
//!
//! Monsters and objects are data, in description files. To give monsters a new ability, follow the
//! steps at [`Ability`](crate::course::descriptions::Ability) in `course/descriptions/keywords.rs`.

pub mod bot;
pub mod items;
pub mod rules;
pub mod screen;
