//! What a player can do in a hunt.

use super::pencil::Hunch;
use crate::cave::{Hazard, Notes, Room};
use crate::game::Move;
use crate::games::hunt::beasts::{Gear, Tactic};
use crate::grid::{Dir, Pos};
use serde::{Deserialize, Serialize};

/// One thing that the player does. Only moves, leaps and shots take a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    /// A step onto a monster or a beast stabs or shoves it.
    Move(Move),
    /// Down the tunnels, through these rooms.
    ShootRooms(Vec<Room>),
    /// At the monster or beast on this cell.
    ShootMonster(Pos),
    /// Two cells, with the boots.
    Leap(Dir),
    /// Throws the pebble into a neighbouring room.
    Pebble(Room),
    /// Takes something from the cache that you stand on.
    Claim(Claim),
    /// Goes on to the cave on offer with this index.
    Pick(usize),
    /// Writes a hunch on the chart, or rubs one out.
    Pencil { room: Room, hazard: Hazard, hunch: Option<Hunch> },
}

impl Deed {
    pub fn step(dir: Dir) -> Self {
        Deed::Move(Move::Step(dir))
    }

    pub fn takes_a_turn(&self) -> bool {
        matches!(self, Deed::Move(_) | Deed::Leap(_)) || self.is_shot()
    }

    pub fn is_shot(&self) -> bool {
        matches!(self, Deed::ShootRooms(_) | Deed::ShootMonster(_))
    }

    /// What this would be in a fight with beasts.
    pub(super) fn tactic(&self) -> Option<Tactic> {
        match *self {
            Deed::Move(Move::Rest) => Some(Tactic::Wait),
            Deed::Move(Move::Step(dir)) => Some(Tactic::Step(dir)),
            Deed::Leap(dir) => Some(Tactic::Leap(dir)),
            Deed::ShootMonster(at) => Some(Tactic::Shoot(at)),
            _ => None,
        }
    }
}

impl From<Tactic> for Deed {
    fn from(tactic: Tactic) -> Self {
        match tactic {
            Tactic::Wait => Deed::Move(Move::Rest),
            Tactic::Step(dir) => Deed::Move(Move::Step(dir)),
            Tactic::Leap(dir) => Deed::Leap(dir),
            Tactic::Shoot(at) => Deed::ShootMonster(at),
        }
    }
}

/// What to take from a cache. Whatever you leave is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Claim {
    /// With both hands full, it takes the place of other gear.
    Gear { prize: Gear, in_place_of: Option<Gear> },
    /// A lost heart.
    Heart,
}

/// A deed, and whether the player has been warned of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HuntAction {
    pub deed: Deed,
    /// Whether the player has said yes to its [`Risk`](super::Risk). The rules ignore this.
    pub insist: bool,
}

impl From<Deed> for HuntAction {
    fn from(deed: Deed) -> Self {
        Self { deed, insist: false }
    }
}

impl From<Move> for HuntAction {
    fn from(action: Move) -> Self {
        Deed::Move(action).into()
    }
}

/// The fatal choice, with what you knew as you made it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LastChoice {
    pub deed: Deed,
    pub notes: Notes,
    /// Whether some move other than a shot was safe from monsters and beasts.
    pub had_way_out: bool,
}
