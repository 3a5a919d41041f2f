//! Whatever chooses moves for the player: travel, the autopilot, and the built-in players.
//! All of it reads a view, never a game's state, so none of it can cheat.

pub mod autopilot;
pub mod caver;
mod hunt_route;
pub mod hunter;
pub mod lookout;
mod quest_route;
pub mod quester;
pub mod route;
pub mod sim;
pub mod travel;
