//! What you can do in a quest, what comes of it, and why it may be refused.

use crate::game::{Move, Refusal};
use crate::games::quest::items::{Item, Pocket, Slot};
use crate::grid::Pos;
use serde::{Deserialize, Serialize};

/// One choice of the player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum QuestAction {
    /// A step onto a monster attacks it.
    Walk(Move),
    /// Swaps with whatever is in the way.
    Wear(Pocket, Slot),
    TakeOff(Slot),
    Drop(Pocket),
    Destroy(Pocket),
    PickUp,
    /// A flask, scroll, book or food.
    Use(Pocket),
    /// Ammunition, from the ranged weapon that you wear, or a wand.
    Fire(Pocket, Pos),
    ToggleFog,
    /// To that cell, even in rock, or else to any open one.
    Teleport(Option<Pos>),
}

impl QuestAction {
    pub fn takes_a_turn(self) -> bool {
        !matches!(self, QuestAction::Drop(_) | QuestAction::Destroy(_) | QuestAction::ToggleFog)
    }

    /// Whether it is one of the course's debugging aids, which mark the score.
    pub fn is_cheat(self) -> bool {
        matches!(self, QuestAction::ToggleFog | QuestAction::Teleport(_))
    }
}

/// Something that the player noticed. A `damage` of `None` is a miss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QuestEvent {
    /// `with` is the ammunition, wand or scroll, if it was not your own hands.
    Struck {
        species: u16,
        at: Pos,
        with: Option<Item>,
        damage: Option<i64>,
    },
    Killed {
        species: u16,
        at: Pos,
    },
    Attacked {
        species: u16,
        from: Pos,
        damage: Option<i64>,
    },
    /// Your own wand's ball caught you.
    Scorched {
        damage: i64,
    },
    /// Your health has just become low.
    Weakened,
    Healed(i64),
    /// Gold and containers take no pocket.
    PickedUp(Item, Option<Pocket>),
    NoRoomFor(Item),
    Wore(Item, Slot),
    TookOff(Item, Pocket),
    Dropped(Item),
    Destroyed(Item),
    Used(Item),
    Fired {
        item: Item,
        at: Pos,
    },
    /// That was the last arrow or charge.
    RanOut(Item),
    DraughtWoreOff,
    Snatched {
        species: u16,
        item: Item,
    },
    Ruined {
        species: u16,
        item: Item,
    },
    /// A monster that you killed had taken this.
    LetFall {
        species: u16,
        item: Item,
    },
    /// `is_new` if the level has objects: you have not been so deep, or the stairs are endless.
    Arrived {
        down: bool,
        is_new: bool,
    },
    Teleported,
    Fog {
        is_lifted: bool,
    },
}

/// What came of an action, or why it was refused.
pub type Tidings = Result<Vec<QuestEvent>, QuestRefusal>;

/// Why an action did nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum QuestRefusal {
    /// Rock, no stairs, or a game that is over.
    Walk(Refusal),
    EmptyPocket,
    EmptySlot,
    /// It is not worn there, or not worn at all.
    DoesNotFit(Item),
    PackFull,
    NothingHere,
    /// The course's rules have no using or firing.
    NotInTheCourse,
    NoUse(Item),
    NoTimeToEat,
    /// It would only heal, and you are at full health.
    NotHurt,
    NotAMissile(Item),
    NoRangedWeapon,
    OutOfSight,
    NoTarget,
    /// A teleport to the level's edge, or onto a monster.
    Blocked,
}

/// What killed you, and how.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Downfall {
    Blow { species: u16, damage: i64 },
    OwnWand { wand: Item, damage: i64 },
}
