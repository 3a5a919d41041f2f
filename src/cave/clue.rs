//! The things that a player can notice in a cave.

use super::{Hazard, Room, Warnings};
use serde::{Deserialize, Serialize};

/// One thing that the player noticed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clue {
    /// You stand unharmed in a room.
    Sensed(Room, Warnings),
    /// You or the arrow entered a room.
    Wumpus { room: Room, is_there: bool },
    /// You heard the arrow land.
    Pit { room: Room, is_there: bool },
    /// He woke. `moved` is there if you could hear whether he left his room.
    Woke { moved: Option<bool> },
    /// Bats carried you off, and then moved.
    Snatched { from: Room, to: Room },
}

impl Clue {
    /// Whether it makes what you had sensed of `hazard` out of date.
    pub fn may_move(self, hazard: Hazard) -> bool {
        match self {
            Clue::Woke { moved } => hazard == Hazard::Wumpus && moved != Some(false),
            Clue::Snatched { .. } => hazard == Hazard::Bats,
            _ => false,
        }
    }
}
