//! The player's actions, the events that they cause, and the reasons for refusing one.

use crate::game::{self, Move};
use crate::games::quest::items::{Item, Pocket, Slot};
use crate::grid::Pos;
use serde::{Deserialize, Serialize};

/// One choice of the player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// A step onto a monster attacks it.
    Walk(Move),
    /// Wears what is in the pocket. Whatever has to come off goes into the pack.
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
    /// Teleports to the given cell, even in rock, or with `None` to a random open one.
    Teleport(Option<Pos>),
}

impl Action {
    pub fn takes_a_turn(self) -> bool {
        !matches!(self, Action::Drop(_) | Action::Destroy(_) | Action::ToggleFog)
    }

    /// Whether it is one of the course's debugging aids, which mark the score.
    pub fn is_cheat(self) -> bool {
        matches!(self, Action::ToggleFog | Action::Teleport(_))
    }
}

/// Something that the player noticed. A `damage` of `None` is a miss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// You attacked a monster. `with` is the ammunition, wand or scroll, and `None` in melee.
    YouAttacked {
        species: u16,
        at: Pos,
        with: Option<Item>,
        damage: Option<i64>,
    },
    Killed {
        species: u16,
        at: Pos,
    },
    MonsterAttacked {
        species: u16,
        from: Pos,
        damage: Option<i64>,
    },
    /// You were inside the ball of your own wand.
    HurtByOwnWand {
        damage: i64,
    },
    /// Your health has just become low.
    HealthLow,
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
    FlaskWoreOff,
    MonsterTook {
        species: u16,
        item: Item,
    },
    MonsterDestroyed {
        species: u16,
        item: Item,
    },
    /// A monster that you killed had taken this.
    MonsterDropped {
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
pub type ActionResult = Result<Vec<Event>, Refusal>;

/// Why an action did nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// Rock, no stairs, or a game that is over.
    Walk(game::Refusal),
    EmptyPocket,
    EmptySlot,
    /// The item does not go in that slot.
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
pub enum CauseOfDeath {
    Blow { species: u16, damage: i64 },
    OwnWand { wand: Item, damage: i64 },
}
