//! The player's actions, the events that they cause, and the reasons for refusing one.

use super::view::Smell;
use crate::game::marks::Attack;
use crate::game::{self, Move};
use crate::games::quest::items::{Item, Pocket, Slot};
use crate::grid::Pos;
use serde::{Deserialize, Serialize};

/// One choice of the player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// A step onto a monster attacks it, and so does a step towards one that your spear reaches.
    Walk(Move),
    /// Wears what is in the pocket. Whatever has to come off goes into the pack.
    Wear(Pocket, Slot),
    TakeOff(Slot),
    Drop(Pocket),
    Destroy(Pocket),
    /// Picks up all that is here and not for sale.
    PickUp,
    /// Picks up one object of those here, counted from 0 at the bottom, and pays any price.
    Take(usize),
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
    /// Your ball caught a monster that you cannot see.
    HitSomethingUnseen,
    /// Your maul pushed it back a cell.
    Shoved {
        species: u16,
    },
    ShovedIntoPit {
        species: u16,
    },
    /// A monster has marked cells, which it strikes after your next move.
    Marked {
        species: u16,
        attack: Attack,
    },
    /// You stepped off the Wumpus's ring into line with him, and he has marked a wide charge.
    FollowedThrough {
        species: u16,
    },
    /// A monster that is making for another room has brushed by you.
    RanPast {
        species: u16,
    },
    /// The Wumpus has woken, and with him the other sleepers of his level.
    LevelWoke,
    /// It struck its marks. A `damage` of `None` means that you were clear of them.
    StruckMarks {
        species: u16,
        from: Pos,
        attack: Attack,
        damage: Option<i64>,
    },
    /// A monster stood on the marks of another.
    CaughtOnMarks {
        species: u16,
        damage: i64,
        is_killed: bool,
    },
    Woke {
        species: u16,
    },
    /// The Wumpus, just woken or deeply wounded, has rolled for whether he `leaves` his room.
    Roused {
        species: u16,
        leaves: bool,
    },
    /// A [`Teleported`](Event::Teleported) follows.
    CarriedOff {
        species: u16,
    },
    StoleGold {
        species: u16,
        amount: u32,
    },
    Stole {
        species: u16,
        item: Item,
    },
    /// You took this from a monster that has died.
    GotGold(u32),
    /// You have first come into a room with a pit that you have not found.
    FeltDraft,
    /// The smell of the Wumpus has grown to this.
    Smelled(Smell),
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
    /// You have better, so this stays on the floor.
    LeftLying(Item),
    /// You stand on an object of a shrine, or with a `price` of 0 on one of the rack.
    Offered {
        item: Item,
        price: u32,
    },
    /// You took it, and the others that were on offer beside it are gone.
    Bought {
        item: Item,
        price: u32,
    },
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
    /// The flask that you drank has ended the bonus of the one before it.
    FlaskReplaced,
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
    TooDear {
        price: u32,
    },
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
    /// A teleport to the level's edge, into a pillar or a pit, or onto a monster.
    Blocked,
}

/// What killed you, and how.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CauseOfDeath {
    Blow {
        species: u16,
        damage: i64,
    },
    /// You ended a move on a marked cell.
    MarkedBlow {
        species: u16,
        damage: i64,
    },
    OwnWand {
        wand: Item,
        damage: i64,
    },
    Pit,
}
