//! The sixteen kinds of monster, and the ones alive on a level.

pub mod mind;
mod senses;

pub use senses::Senses;

use crate::dungeon::Level;
use crate::events::{self, Tick};
use crate::grid::{Grid, Pos};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};

pub const SPEEDS: RangeInclusive<i16> = 5..=20;
/// From this speed up, a monster is called swift.
pub const SWIFT: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Smart = 1,
    Telepathic = 2,
    Tunnelling = 4,
    Erratic = 8,
}

impl Trait {
    pub const ALL: [Trait; 4] =
        [Trait::Smart, Trait::Telepathic, Trait::Tunnelling, Trait::Erratic];

    pub fn name(self) -> &'static str {
        match self {
            Trait::Smart => "smart",
            Trait::Telepathic => "telepathic",
            Trait::Tunnelling => "tunnelling",
            Trait::Erratic => "erratic",
        }
    }
}

/// The sum of a monster's traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kind(u8);

impl Kind {
    pub fn with(traits: impl IntoIterator<Item = Trait>) -> Self {
        Self(traits.into_iter().fold(0, |sum, it| sum | it as u8))
    }

    pub fn from_glyph(glyph: char) -> Option<Self> {
        glyph.to_digit(16).map(|digit| Self(digit as u8))
    }

    pub fn is(self, wanted: Trait) -> bool {
        self.0 & wanted as u8 != 0
    }

    pub fn glyph(self) -> char {
        char::from(b"0123456789abcdef"[usize::from(self.0 % 16)])
    }
}

/// In words, then the glyph: "smart, telepathic monster (3)".
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> =
            Trait::ALL.into_iter().filter(|&it| self.is(it)).map(Trait::name).collect();
        let traits = if names.is_empty() { "simple".to_owned() } else { names.join(", ") };
        write!(f, "{traits} monster ({})", self.glyph())
    }
}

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

    /// How often it will act before `tick`: at most twice in one of your turns.
    pub fn moves_before(&self, tick: Tick) -> u8 {
        let next_two = self.due.into_iter().flat_map(|due| [due, due.saturating_add(self.delay())]);
        next_two.filter(|due| (self.dazed_until..tick).contains(due)).count() as u8
    }
}

/// Stays the same for a monster's life, and is not used again on its level.
pub type Id = u16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Monsters {
    all: Vec<Option<Monster>>,
    /// So that a move costs the same however many monsters there are.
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

    /// Rebuilds what a save leaves out. False if the monsters could not be on this level.
    pub fn restore(&mut self, level: &Level) -> bool {
        self.occupants = level.tiles().map(|_| NOBODY);
        self.all.len() < usize::from(NOBODY)
            && (0..).zip(&self.all).all(|(id, slot)| {
                slot.as_ref().is_none_or(|monster| {
                    SPEEDS.contains(&monster.speed.into())
                        && level.is_open(monster.pos)
                        && monster.last_seen.is_none_or(|pos| level.is_open(pos))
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
