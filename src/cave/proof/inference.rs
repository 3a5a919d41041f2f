//! The steps that a proof is made of.

use crate::cave::suspects::Culprit;
use crate::cave::{Room, Rooms};

/// Where a piece of evidence comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Witness {
    /// The warnings in this room, or their absence.
    Sensed(Room),
    /// You have been in this room, and it did you no harm of that kind.
    Stood(Room),
    /// The arrow flew through this room or landed in it.
    Arrow(Room),
    /// He was in one of these rooms when he last woke, and went no further than next door.
    Woke(Rooms),
}

/// At least `count` of these rooms hold the culprit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub rooms: Rooms,
    pub count: usize,
}

/// One step of a proof. It says that the culprit is in none of `rooms`, unless its reason says
/// how many of them hold it.
#[derive(Clone, Debug, PartialEq)]
pub struct Inference {
    pub culprit: Culprit,
    pub rooms: Rooms,
    pub reason: Reason,
}

/// Why an [`Inference`] holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The witness would have noticed the culprit there.
    Unnoticed(Witness),
    /// The witness puts him elsewhere.
    OutOfReach(Witness),
    /// `count` of the rooms hold it: of those that all these witnesses point to, no others are
    /// left. With no witnesses, no others are left in the cave. Too few rooms is a contradiction.
    Traced { witnesses: Vec<Witness>, count: usize },
    /// `count` of the rooms hold it: `loud` hears that many more echoes than `soft`, and these
    /// are the only rooms left that it hears and `soft` does not.
    Surplus { loud: Room, soft: Room, count: usize },
    /// The `shares` do not overlap, and make up all the `total` that a room hears, or with no such
    /// room all that the cave has. More than the total is a contradiction.
    Counted { heard_in: Option<Room>, total: usize, shares: Vec<Share> },
    /// These other culprits fill the rooms `full`, and a room holds one hazard at most.
    Taken { by: Vec<Culprit>, full: Rooms },
    /// If the culprit were in the one room, these steps would end in a contradiction.
    Supposed(Vec<Inference>),
    /// No layout that fits the clues puts it there, though no short argument was found.
    EveryLayout,
    /// It follows only together with clues from before he or the bats moved.
    EveryHistory,
}

impl Inference {
    /// The step itself, and any steps within it.
    pub fn parts(&self) -> impl Iterator<Item = &Inference> {
        let inner = if let Reason::Supposed(steps) = &self.reason { &steps[..] } else { &[] };
        std::iter::once(self).chain(inner)
    }

    /// How many of the rooms it says hold the culprit. `None` if it clears them.
    pub fn count(&self) -> Option<usize> {
        match self.reason {
            Reason::Traced { count, .. } | Reason::Surplus { count, .. } => Some(count),
            _ => None,
        }
    }
}

impl Reason {
    /// Whether it needs anything from before he or the bats moved.
    pub fn looks_back(&self) -> bool {
        let is_old = |witness: &Witness| matches!(witness, Witness::Woke(_));
        match self {
            Reason::OutOfReach(witness) => is_old(witness),
            Reason::Traced { witnesses, .. } => witnesses.iter().any(is_old),
            reason => *reason == Reason::EveryHistory,
        }
    }
}
