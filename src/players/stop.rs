//! Why automatic movement stops.

use crate::cave::Room;
use crate::game::{Seen, View};

/// Why automatic movement stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Arrived,
    NewDanger(Seen),
    InReach(Seen),
    NewWarning,
    NewMark,
    NothingHappens,
    /// The chart shows a shot from here that cannot miss.
    CertainShot,
    NoWay,
    NoWayTo(Room),
    AllSeen,
    AllVisited,
    OnlyPastWarnings,
    OnlyPastBeasts,
    Rock,
    Fork,
    Room,
    Stairs,
    FullCircle,
}

impl Stop {
    /// For a monster that has come close. One that could strike at once matters more, and is named.
    pub fn for_newcomer(newcomer: Seen, view: &View) -> Self {
        let at_hand = view.nearest_first().into_iter().find(|it| view.can_reach(it, view.you));
        at_hand.filter(|it| it.id != newcomer.id).map_or(Stop::NewDanger(newcomer), Stop::InReach)
    }

    /// Whether the trip could have gone on, had nothing happened.
    pub fn is_interruption(self) -> bool {
        matches!(self, Stop::NewDanger(_) | Stop::InReach(_) | Stop::NewWarning | Stop::NewMark)
    }
}
