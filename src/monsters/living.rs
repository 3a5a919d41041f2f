//! The monsters that are alive on a level.

use super::kind::{Kind, Trait};
use crate::dungeon::{BEDROCK, Level};
use crate::events::{self, Tick};
use crate::grid::{Grid, Pos};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut, RangeInclusive};

/// The speeds of the dungeon's sixteen kinds. A monster of a species may have any from 1 up.
pub const SPEEDS: RangeInclusive<i16> = 5..=20;
/// From this speed up, a monster is called swift.
pub const SWIFT: u8 = 16;

/// One living monster: where it is, when it acts, and what it remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Monster {
    pub kind: Kind,
    pub speed: u8,
    pos: Pos,
    /// Where it last saw you. Only smart ones remember.
    pub last_seen: Option<Pos>,
    /// When its next event is due. A sleeper has none.
    pub due: Option<Tick>,
    /// Its events do nothing before this tick.
    pub dazed_until: Tick,
    /// It follows your scent, so once awake it always finds the way to you.
    pub is_tracker: bool,
    /// Its row in its game's table of species. The dungeon's sixteen kinds need none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub species: Option<u16>,
}

impl Monster {
    pub fn asleep(kind: Kind, speed: u8, pos: Pos) -> Self {
        Self {
            kind,
            speed,
            pos,
            last_seen: None,
            due: None,
            dazed_until: 0,
            is_tracker: false,
            species: None,
        }
    }

    pub fn pos(&self) -> Pos {
        self.pos
    }

    pub fn delay(&self) -> Tick {
        events::delay(self.speed)
    }

    /// How often it will act before `tick`.
    pub fn moves_before(&self, tick: Tick) -> u8 {
        let Some(due) = self.due else { return 0 };
        let delay = self.delay();
        let events_before = |tick: Tick| if tick > due { (tick - due).div_ceil(delay) } else { 0 };
        let moves = events_before(tick).saturating_sub(events_before(self.dazed_until));
        moves.try_into().unwrap_or(u8::MAX)
    }

    /// Whether it can be on `pos` without digging.
    pub fn fits(&self, level: &Level, pos: Pos) -> bool {
        let is_passable = || level.hardness().get(pos).is_some_and(|it| it != BEDROCK);
        level.is_open(pos) || self.kind.is(Trait::Passing) && is_passable()
    }

    fn is_sound(&self, level: &Level) -> bool {
        let is_of_the_sixteen =
            SPEEDS.contains(&self.speed.into()) && !self.kind.is(Trait::Passing);
        (is_of_the_sixteen || self.species.is_some() && self.speed > 0)
            && self.fits(level, self.pos)
            && self.last_seen.is_none_or(|pos| level.is_open(pos))
    }
}

/// A monster's number. It stays the same for the monster's life, and is not used again on its level.
pub type Id = u16;

/// The monsters alive on one level.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Monsters {
    all: Vec<Option<Monster>>,
    /// Who is on each cell, so that a move costs the same however many monsters there are.
    #[serde(skip)]
    occupants: Grid<Id>,
}

const NOBODY: Id = Id::MAX;

impl Monsters {
    pub fn none(level: &Level) -> Self {
        Self { all: Vec::new(), occupants: level.tiles().map(|_| NOBODY) }
    }

    pub fn add(&mut self, monster: Monster) -> Id {
        let id = self.all.len() as Id;
        self.occupants[monster.pos] = id;
        self.all.push(Some(monster));
        id
    }

    pub fn get(&self, id: Id) -> Option<&Monster> {
        self.all.get(usize::from(id))?.as_ref()
    }

    pub fn at(&self, pos: Pos) -> Option<Id> {
        self.occupants.get(pos).filter(|&id| id != NOBODY)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Monster)> {
        (0..).zip(&self.all).filter_map(|(id, slot)| Some((id, slot.as_ref()?)))
    }

    pub fn count(&self) -> usize {
        self.iter().count()
    }

    pub fn kill_at(&mut self, pos: Pos) -> Option<Monster> {
        let id = self.at(pos)?;
        self.occupants[pos] = NOBODY;
        self.all[usize::from(id)].take()
    }

    /// The cell must be free: whoever is in the way is attacked first.
    pub fn move_to(&mut self, id: Id, to: Pos) {
        debug_assert!(self.at(to).is_none(), "{to} is taken");
        let from = std::mem::replace(&mut self[id].pos, to);
        self.occupants[from] = NOBODY;
        self.occupants[to] = id;
    }

    pub fn swap(&mut self, one: Id, other: Id) {
        let (here, there) = (self[one].pos, self[other].pos);
        (self[one].pos, self[other].pos) = (there, here);
        (self.occupants[there], self.occupants[here]) = (one, other);
    }

    /// Rebuilds what a save leaves out. False if the monsters could not be on this level.
    pub fn restore(&mut self, level: &Level) -> bool {
        self.occupants = level.tiles().map(|_| NOBODY);
        self.all.len() < usize::from(NOBODY)
            && (0..).zip(&self.all).all(|(id, slot)| {
                slot.as_ref().is_none_or(|monster| {
                    monster.is_sound(level)
                        && std::mem::replace(&mut self.occupants[monster.pos], id) == NOBODY
                })
            })
    }
}

impl Index<Id> for Monsters {
    type Output = Monster;

    fn index(&self, id: Id) -> &Monster {
        self.get(id).expect("the monster is alive")
    }
}

impl IndexMut<Id> for Monsters {
    fn index_mut(&mut self, id: Id) -> &mut Monster {
        self.all[usize::from(id)].as_mut().expect("the monster is alive")
    }
}
