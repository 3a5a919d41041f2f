//! The oddities that change a cave's rules: how warnings carry, how far the arrow flies, and how
//! the two pits lie.
//!
//! A *pit rule* says only which pairs of rooms the pits may be in. [`Oddities::other_pit`] is the
//! one place that knows them, and the dealer, the odds, a think and a proof all ask it.

#[cfg(test)]
pub mod tests;

use super::clues::SenseRange;
use super::rooms::ROOMS;
use super::{ARROW_RANGE, Map, PerRoom, Room, Rooms};
use serde::{Deserialize, Serialize};

/// `mirror` and `seam` take the rooms to be a grid this wide, numbered in reading order.
const COLUMNS: usize = 5;

/// One change to a cave's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Oddity {
    Echo,
    LowRoof,
    Stench,
    Mirror,
    Seam,
    Twins,
}

impl Oddity {
    pub const ALL: [Oddity; 6] = [
        Oddity::Echo,
        Oddity::LowRoof,
        Oddity::Stench,
        Oddity::Mirror,
        Oddity::Seam,
        Oddity::Twins,
    ];
    /// Those that say how the two pits lie. A cave has at most one of them, and then no `echo`.
    pub const PIT_RULES: [Oddity; 3] = [Oddity::Mirror, Oddity::Seam, Oddity::Twins];

    pub fn name(self) -> &'static str {
        match self {
            Oddity::Echo => "echo",
            Oddity::LowRoof => "low-roof",
            Oddity::Stench => "stench",
            Oddity::Mirror => "mirror",
            Oddity::Seam => "seam",
            Oddity::Twins => "twins",
        }
    }

    /// The whole rule, as the player is told it.
    pub fn rule(self) -> &'static str {
        match self {
            Oddity::Echo => "Pits and bats sound alike: one echo for each neighbour with either.",
            Oddity::LowRoof => "The arrow flies only one room.",
            Oddity::Stench => "You smell him from one tunnel away or two, and cannot tell which.",
            Oddity::Mirror => "The pits lie opposite each other: their rooms add up to 21.",
            Oddity::Seam => "The pits share a row or a column of the chart.",
            Oddity::Twins => "A tunnel joins the two pits.",
        }
    }
}

/// The oddities of one cave, which are stored as a list of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Oddity>", into = "Vec<Oddity>")]
pub struct Oddities([bool; Oddity::ALL.len()]);

impl Oddities {
    pub const NONE: Oddities = Oddities::of(&[]);

    pub const fn of(oddities: &[Oddity]) -> Self {
        let (mut set, mut at) = ([false; Oddity::ALL.len()], 0);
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

    /// The oddity that says how the two pits lie, if there is one.
    pub fn pit_rule(self) -> Option<Oddity> {
        Oddity::PIT_RULES.into_iter().find(|&rule| self.has(rule))
    }

    pub fn has_pit_rule(self) -> bool {
        self.pit_rule().is_some()
    }

    /// The same cave, for a player who is not told how the pits lie.
    pub fn without_pit_rule(mut self) -> Self {
        for rule in Oddity::PIT_RULES {
            self.0[rule as usize] = false;
        }
        self
    }

    /// Whether one cave can have all of these.
    pub fn is_sound(self) -> bool {
        let Some(rule) = self.pit_rule() else { return true };
        let clashes = |other| other == Oddity::Echo || Oddity::PIT_RULES.contains(&other);
        !self.iter().any(|other| other != rule && clashes(other))
    }

    /// Where the other pit may be, if one is in `pit`.
    pub fn other_pit(self, map: &Map, pit: Room) -> Rooms {
        let others = Rooms::ALL - pit;
        let row = |room: Room| room.index() / COLUMNS;
        let column = |room: Room| room.index() % COLUMNS;
        match self.pit_rule() {
            Some(Oddity::Mirror) => Room::of(ROOMS - pit.index()).into(),
            Some(Oddity::Seam) => {
                others.filter(|room| row(room) == row(pit) || column(room) == column(pit))
            }
            Some(Oddity::Twins) => others.filter(|room| {
                map.tunnels(pit).contains(&room) || map.tunnels(room).contains(&pit)
            }),
            _ => others,
        }
    }

    /// [`other_pit`](Self::other_pit) for every room.
    pub(super) fn pit_pairs(self, map: &Map) -> PitPairs {
        PitPairs(PerRoom::new(|pit| self.other_pit(map, pit)))
    }

    /// The most rooms that an arrow enters.
    pub fn arrow_range(self) -> usize {
        if self.has(Oddity::LowRoof) { 1 } else { ARROW_RANGE }
    }

    /// How far your senses carry from `room`.
    pub(super) fn sense_range(self, map: &Map, room: Room) -> SenseRange {
        let near = map.around(room);
        let smelt = if self.has(Oddity::Stench) { near | map.around_any(near) } else { near };
        SenseRange { near, smelt, echoes: self.has(Oddity::Echo) }
    }
}

/// The pairs of rooms that a cave's pits may lie in.
#[derive(Clone, Copy, Debug)]
pub struct PitPairs(pub PerRoom<Rooms>);

impl PitPairs {
    /// Where the other pit may be, if one is in any of `rooms`.
    pub fn other_pit(&self, rooms: Rooms) -> Rooms {
        rooms.iter().fold(Rooms::NONE, |others, room| others | self.0[room])
    }

    /// Whether the pits may be in these two rooms.
    pub fn allow(&self, pits: Rooms) -> bool {
        self.other_pit(pits).intersects(pits)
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
