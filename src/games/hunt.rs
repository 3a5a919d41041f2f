//! The hunt, which joins the two assignments: you deduce between rooms and fight inside them.
//!
//! A key becomes a command, the [`screen`] turns that into a [`rules::Action`], and the [`rules`]
//! play it and give back [`rules::Event`]s. The [`beasts`] and the [`gear`] are tables of data.
//! The variant with the dungeon's monsters is all in [`classic`].

pub mod beasts;
pub mod bot;
pub mod classic;
pub mod gear;
pub mod route;
pub mod rules;
pub mod screen;
