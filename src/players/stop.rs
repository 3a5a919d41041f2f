//! Why automatic movement stops.

use crate::cave::Room;
use crate::game::Seen;

/// Why automatic movement stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Arrived,
    NewDanger(Seen),
    InReach(Seen),
    NewWarning,
    NewMark,
    NothingHappens,
    NoWay,
    NoWayTo(Room),
    AllSeen,
    AllVisited,
    OnlyPastWarnings,
    Rock,
    Fork,
    Room,
    Stairs,
    FullCircle,
}

impl Stop {
    /// Whether the trip could have gone on, had nothing happened.
    pub fn is_interruption(self) -> bool {
        matches!(self, Stop::NewDanger(_) | Stop::InReach(_) | Stop::NewWarning | Stop::NewMark)
    }
}
