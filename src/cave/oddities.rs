//! The ways in which a cave's rules can differ from the classic ones.

use super::clue::Earshot;
use super::{ARROW_RANGE, Hazards, Map, Room, Warnings};
use serde::{Deserialize, Serialize};

/// One change to a cave's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Oddity {
    Echo,
    LowRoof,
    Stench,
}

impl Oddity {
    pub const ALL: [Oddity; 3] = [Oddity::Echo, Oddity::LowRoof, Oddity::Stench];

    pub fn name(self) -> &'static str {
        ["echo", "low-roof", "stench"][self as usize]
    }

    /// The whole rule, as the player is told it.
    pub fn rule(self) -> &'static str {
        match self {
            Oddity::Echo => "Pits and bats sound alike: one echo for each neighbour with either.",
            Oddity::LowRoof => "The arrow flies only one room.",
            Oddity::Stench => "You smell him from one tunnel away or two, and cannot tell which.",
        }
    }
}

/// The oddities of one cave, which are stored as a list of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Oddity>", into = "Vec<Oddity>")]
pub struct Oddities([bool; 3]);

impl Oddities {
    pub const NONE: Oddities = Oddities::of(&[]);

    pub const fn of(oddities: &[Oddity]) -> Self {
        let (mut set, mut at) = ([false; 3], 0);
        while at < oddities.len() {
            set[oddities[at] as usize] = true;
            at += 1;
        }
        Self(set)
    }

    pub fn has(self, oddity: Oddity) -> bool {
        self.0[oddity as usize]
    }

    pub fn iter(self) -> impl Iterator<Item = Oddity> {
        Oddity::ALL.into_iter().filter(move |&oddity| self.has(oddity))
    }

    /// The most rooms that an arrow enters.
    pub fn arrow_range(self) -> usize {
        if self.has(Oddity::LowRoof) { 1 } else { ARROW_RANGE }
    }

    pub(super) fn earshot(self, map: &Map, room: Room) -> Earshot {
        let near = map.around(room);
        let smelt = if self.has(Oddity::Stench) { near | map.around_any(near) } else { near };
        Earshot { near, smelt, echoes: self.has(Oddity::Echo) }
    }
}

impl Hazards {
    /// What you would sense in `room`, in a cave with no oddities.
    pub fn warnings(&self, map: &Map, room: Room) -> Warnings {
        Oddities::NONE.earshot(map, room).warnings(self)
    }
}

impl From<Vec<Oddity>> for Oddities {
    fn from(oddities: Vec<Oddity>) -> Self {
        Self::of(&oddities)
    }
}

impl From<Oddities> for Vec<Oddity> {
    fn from(oddities: Oddities) -> Self {
        oddities.iter().collect()
    }
}
