//! The four games. Each folder holds one game whole: its rules, its screen and its built-in player.

pub mod cave;
pub mod dungeon;
pub mod hunt;
pub mod quest;
#[cfg(test)]
pub mod scene;
pub mod sim;
