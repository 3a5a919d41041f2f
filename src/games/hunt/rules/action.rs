//! What the player can do in a hunt, what may come of it, and when the rules refuse it.

use super::{PencilMark, View};
use crate::cave::{Hazard, HazardEvent, Notes, Room};
use crate::game::{self, Move};
use crate::games::hunt::beasts::{self};
use crate::games::hunt::classic::monsters::MonsterEvent;
use crate::games::hunt::gear::Gear;
use crate::grid::{Dir, Pos};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One thing that the player does. Only moves, leaps and shots take a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Action {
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
    /// Takes something from the cache at hand.
    Claim(Claim),
    /// Goes on to the cave on offer with this index.
    Pick(usize),
    /// Writes a mark on the chart, or rubs one out.
    Pencil {
        room: Room,
        hazard: Hazard,
        #[serde(rename = "hunch")]
        mark: Option<PencilMark>,
    },
}

impl Action {
    pub fn step(dir: Dir) -> Self {
        Action::Move(Move::Step(dir))
    }

    pub fn takes_a_turn(&self) -> bool {
        matches!(self, Action::Move(_) | Action::Leap(_)) || self.is_shot()
    }

    pub fn is_shot(&self) -> bool {
        matches!(self, Action::ShootRooms(_) | Action::ShootMonster(_))
    }

    /// This action as a move in a fight with beasts, if it can be one.
    pub(super) fn fight_move(&self) -> Option<beasts::Action> {
        match *self {
            Action::Move(Move::Rest) => Some(beasts::Action::Wait),
            Action::Move(Move::Step(dir)) => Some(beasts::Action::Step(dir)),
            Action::Leap(dir) => Some(beasts::Action::Leap(dir)),
            Action::ShootMonster(at) => Some(beasts::Action::Shoot(at)),
            _ => None,
        }
    }
}

impl From<beasts::Action> for Action {
    fn from(fight_move: beasts::Action) -> Self {
        match fight_move {
            beasts::Action::Wait => Action::Move(Move::Rest),
            beasts::Action::Step(dir) => Action::Move(Move::Step(dir)),
            beasts::Action::Leap(dir) => Action::Leap(dir),
            beasts::Action::Shoot(at) => Action::ShootMonster(at),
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

impl From<Move> for Action {
    fn from(step: Move) -> Self {
        Action::Move(step)
    }
}

/// The action that ended the game, and what you knew when you chose it. The recap explains it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LastChoice {
    #[serde(rename = "deed", with = "Action")]
    pub action: Action,
    pub notes: Notes,
    /// Whether some move other than a shot was safe from monsters and beasts.
    pub had_way_out: bool,
}

/// How saves and replays hold an action.
///
/// `remote = "Self"` on [`Action`] turns its derived code into plain functions, which `with` calls.
#[derive(Serialize, Deserialize)]
struct StoredAction {
    #[serde(rename = "deed", with = "Action")]
    action: Action,
    /// Part of the file format, and always written as true. No rule reads it.
    insist: bool,
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredAction { action: self.clone(), insist: true }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(StoredAction::deserialize(deserializer)?.action)
    }
}

/// Something that the player noticed.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Entered(Room),
    TookStairs {
        down: bool,
    },
    Hazard(HazardEvent),
    ArrowLanded {
        room: Room,
        in_pit: bool,
    },
    /// The rooms that the arrow flew through.
    ArrowFlew(Vec<Room>),
    PickedUpArrow,
    /// You have shot a Wumpus, but not the last one.
    Whomped,
    BurntOil,
    /// You have stepped into a room with beasts.
    BeastsRoused,
    Fight(beasts::Event),
    /// The den is yours for good, and you sense its neighbours.
    WonRoom(Room),
    /// Your arrow has only wounded the last Wumpus. The doorways have caved in, and pillars fallen.
    Roared,
    /// On his way to you, he has come to this room.
    HeComes(Room),
    /// He is in your room, and you have the arrow again.
    HeBurstIn,
    PillarsFell,
    /// The cord has pulled it back.
    ArrowCameBack,
    PebbleLanded {
        room: Room,
        in_pit: bool,
    },
    /// You have reached a cache with this in it, and have taken nothing yet.
    FoundCache(Gear),
    TookGear(Gear),
    WonBackHeart,
    /// Only in the classic hunt.
    Monster(MonsterEvent),
}

/// Why an action took no turn.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// Rock, no stairs, or a game that is over.
    Walk(game::Refusal),
    NoArrow,
    BadAim,
    /// Beasts guard your room, so a shot down a tunnel must be from its doorway.
    NotInDoorway,
    /// Beasts still hold your room's brazier, so you cannot shoot down its tunnels.
    RoomNotWon,
    /// The last Wumpus has your arrow in him, or is in your room.
    HeIsNear,
    /// He cannot be stabbed or shoved.
    TooBig,
    /// You lack it, or have used it up, or it cannot be used there.
    CannotUse(Gear),
    BadLeap,
    /// The next cave has to be picked first.
    MustPick,
    NotOnOffer,
}

impl View<'_> {
    /// Why the rules do not allow `action`, if they do not. A risky action is allowed: see
    /// [`risk`](Self::risk).
    pub fn refusal(&self, action: &Action) -> Option<Refusal> {
        if self.is_over() {
            return Some(Refusal::Walk(game::Refusal::GameOver));
        }
        let offers = self.offers().len();
        match *action {
            Action::Pick(index) if index < offers => None,
            Action::Pick(_) => Some(Refusal::NotOnOffer),
            _ if offers > 0 => Some(Refusal::MustPick),
            Action::Move(Move::Step(dir)) if self.has_the_wumpus_at(self.cells.you + dir) => {
                Some(Refusal::TooBig)
            }
            Action::Move(step) => self.check_move(step).err().map(Refusal::Walk),
            Action::Claim(claim) if !self.claims().contains(&claim) => Some(Refusal::NotOnOffer),
            Action::Leap(_) if !self.can_use(Gear::Boots) => Some(Refusal::CannotUse(Gear::Boots)),
            Action::Leap(_) if self.fight_action(action).is_none() => Some(Refusal::BadLeap),
            Action::Pebble(room) if !self.pebble_targets().contains(room) => {
                Some(Refusal::CannotUse(Gear::Pebble))
            }
            _ if action.is_shot() && self.dropped_arrow.is_some() => Some(Refusal::NoArrow),
            Action::ShootRooms(_) if self.is_the_last_fight() => Some(Refusal::HeIsNear),
            Action::ShootRooms(_) if self.is_drowned() => Some(Refusal::RoomNotWon),
            Action::ShootRooms(ref aim) if !self.can_fly(aim) => Some(Refusal::BadAim),
            Action::ShootRooms(ref aim) if !self.has_clear_shot(aim[0]) => {
                Some(Refusal::NotInDoorway)
            }
            Action::ShootMonster(at) if !self.targets().iter().any(|target| target.pos == at) => {
                Some(Refusal::BadAim)
            }
            _ => None,
        }
    }

    fn has_the_wumpus_at(&self, pos: Pos) -> bool {
        self.fight().is_some_and(|(_, fight)| fight.has_the_wumpus_at(pos))
    }

    /// Whether an arrow can fly through these rooms, in this order.
    fn can_fly(&self, aim: &[Room]) -> bool {
        !aim.is_empty()
            && (0..aim.len()).all(|index| self.onward(&aim[..index]).contains(aim[index]))
    }
}
