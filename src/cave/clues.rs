//! What a player can notice in a cave: the clues, and the warnings that give hazards away.

use super::{Hazard, Hazards, Map, Oddities, Room, Rooms};
use serde::{Deserialize, Serialize};

/// One thing that the player noticed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clue {
    /// You stand unharmed in a room.
    Sensed(Room, Warnings),
    /// You or the arrow entered a room.
    Wumpus { room: Room, is_there: bool },
    /// You heard the arrow land.
    Pit { room: Room, is_there: bool },
    /// The Wumpus woke. `moved` is `None` unless you could hear whether he left his room.
    Woke { moved: Option<bool> },
    /// Bats carried you off, and then moved.
    Snatched { from: Room, to: Room },
    /// You stand unharmed in a room, but its beasts drown its warnings.
    Drowned(Room),
}

impl Clue {
    /// Whether it makes what you had sensed of `hazard` out of date.
    pub fn may_move(self, hazard: Hazard) -> bool {
        match self {
            Clue::Woke { moved } => hazard == Hazard::Wumpus && moved != Some(false),
            Clue::Snatched { .. } => hazard == Hazard::Bats,
            _ => false,
        }
    }
}

/// What you sense in a room: a smell, a draft, flapping, and a number of echoes.
///
/// Where pits and bats echo, they give no draft or flapping, so nothing here tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warnings(bool, bool, bool, #[serde(default)] u8);

impl Warnings {
    /// Whether `hazard` may be the cause of any of this. An echo may be a pit's or the bats'.
    pub fn of(self, hazard: Hazard) -> bool {
        self.has_own_warning(hazard) || (hazard != Hazard::Wumpus && self.echoes().is_some())
    }

    fn has_own_warning(self, hazard: Hazard) -> bool {
        let Warnings(smell, draft, flapping, _) = self;
        match hazard {
            Hazard::Wumpus => smell,
            Hazard::Pit => draft,
            Hazard::Bats => flapping,
        }
    }

    /// How many neighbours hold a pit or bats, if you hear any echo.
    pub fn echoes(self) -> Option<u8> {
        let Warnings(.., echoes) = self;
        if echoes > 0 { Some(echoes) } else { None }
    }

    pub fn is_quiet(self) -> bool {
        self == Self::default()
    }

    /// The hazards that may be near. To tell the player, use [`words`](Self::words) and the like.
    pub fn iter(self) -> impl Iterator<Item = Hazard> {
        Hazard::ALL.into_iter().filter(move |&hazard| self.of(hazard))
    }

    /// For a sentence: "a smell", "a draft", "two echoes".
    pub fn words(self) -> Vec<&'static str> {
        self.named(Hazard::warning, ["one echo", "two echoes", "three echoes", "four echoes"])
    }

    /// For a status line: "smell", "draft", "2 echoes".
    pub fn signs(self) -> Vec<&'static str> {
        self.named(Hazard::sign, ["1 echo", "2 echoes", "3 echoes", "4 echoes"])
    }

    /// For a chart, in at most three characters: "sdf", or "se2" for a smell and two echoes.
    /// It never starts with a digit, so it can follow a room's number.
    pub fn mark(self) -> String {
        self.named(|hazard| &hazard.sign()[..1], ["e1", "e2", "e3", "e4"]).concat()
    }

    fn named(
        self,
        name: fn(Hazard) -> &'static str,
        echoes: [&'static str; 4],
    ) -> Vec<&'static str> {
        let mut names = Vec::new();
        for hazard in Hazard::ALL {
            if self.has_own_warning(hazard) {
                names.push(name(hazard));
            }
        }
        if let Some(count) = self.echoes() {
            names.extend(echoes.get(usize::from(count) - 1));
        }
        names
    }
}

/// How far your senses carry from one room.
#[derive(Clone, Copy, Debug)]
pub struct SenseRange {
    /// The rooms next door.
    pub near: Rooms,
    /// The rooms in which you would smell him.
    pub smelt: Rooms,
    /// Whether pits and bats sound alike.
    pub echoes: bool,
}

impl SenseRange {
    /// The rooms in which you would sense `hazard`.
    pub fn reach(self, hazard: Hazard) -> Rooms {
        if hazard == Hazard::Wumpus { self.smelt } else { self.near }
    }

    pub fn warnings(self, hazards: &Hazards) -> Warnings {
        let smell = self.smelt.contains(hazards.wumpus);
        let (pits, bats) = (hazards.pits & self.near, hazards.bats & self.near);
        if self.echoes {
            Warnings(smell, false, false, (pits | bats).len() as u8)
        } else {
            Warnings(smell, !pits.is_empty(), !bats.is_empty(), 0)
        }
    }
}

impl Hazards {
    /// What you would sense in `room`, in a cave with no oddities.
    pub fn warnings(&self, map: &Map, room: Room) -> Warnings {
        Oddities::NONE.sense_range(map, room).warnings(self)
    }
}
