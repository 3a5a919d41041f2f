//! The hunt, which joins the two assignments: you deduce between rooms and fight inside them.

pub mod beasts;
pub mod bot;
pub mod route;
pub mod rules;
pub mod screen;
#[cfg(test)]
pub mod tests;
