//! Everything that the player knows about a cave, and nothing else.

use super::belief::{Belief, Odds};
use super::{Hazard, Map, PerRoom, Room, Rooms, Warnings};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Clue {
    /// You stand unharmed in a room.
    Sensed(Room, Warnings),
    Wumpus {
        room: Room,
        is_there: bool,
    },
    Pit {
        room: Room,
        is_there: bool,
    },
    /// He woke. `moved` is there if you could hear whether he left his room.
    Woke {
        moved: Option<bool>,
    },
    Snatched {
        from: Room,
        to: Room,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Record", into = "Record")]
pub struct Notes {
    record: Record,
    sensed: PerRoom<Option<Warnings>>,
    /// The rooms sensed since he last may have moved, and since the bats did.
    smelt: Rooms,
    listened: Rooms,
    belief: Belief,
}

/// What a save keeps. The rest follows from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Record {
    map: Map,
    here: Room,
    clues: Vec<Clue>,
}

impl Notes {
    pub fn new(map: Map, here: Room) -> Self {
        let record = Record { map, here, clues: Vec::new() };
        Self {
            record,
            sensed: PerRoom::default(),
            smelt: Rooms::NONE,
            listened: Rooms::NONE,
            belief: Belief::new(),
        }
    }

    pub fn map(&self) -> &Map {
        &self.record.map
    }

    pub fn here(&self) -> Room {
        self.record.here
    }

    pub(super) fn arrive(&mut self, room: Room) {
        self.record.here = room;
    }

    pub fn add(&mut self, clue: Clue) {
        match clue {
            // Pacing between known rooms teaches nothing, and should not make a save grow.
            Clue::Sensed(room, _) if self.up_to_date().contains(room) => return,
            Clue::Wumpus { room, is_there: false } if self.smelt.contains(room) => return,
            Clue::Sensed(room, warnings) => {
                self.sensed[room] = Some(warnings);
                self.smelt.insert(room);
                self.listened.insert(room);
            }
            Clue::Woke { moved: None | Some(true) } => self.smelt = Rooms::NONE,
            Clue::Snatched { .. } => self.listened = Rooms::NONE,
            _ => {}
        }
        self.belief.learn(&self.record.map, clue);
        self.record.clues.push(clue);
    }

    /// What you sensed when you last stood in `room`.
    pub fn sensed(&self, room: Room) -> Option<Warnings> {
        self.sensed[room]
    }

    pub fn warnings_here(&self) -> Warnings {
        self.sensed(self.here()).unwrap_or_default()
    }

    pub fn visited(&self) -> Rooms {
        Rooms::ALL.those(|room| self.sensed[room].is_some())
    }

    /// The rooms where what you sensed of `hazard` still holds.
    pub fn current(&self, hazard: Hazard) -> Rooms {
        match hazard {
            Hazard::Wumpus => self.smelt,
            Hazard::Pit => self.visited(),
            Hazard::Bats => self.listened,
        }
    }

    pub fn up_to_date(&self) -> Rooms {
        self.smelt & self.listened
    }

    /// Grows whenever something is learnt.
    pub fn clue_count(&self) -> usize {
        self.record.clues.len()
    }

    pub fn odds(&self) -> Odds {
        self.belief.odds()
    }
}

impl TryFrom<Record> for Notes {
    type Error = &'static str;

    fn try_from(record: Record) -> Result<Self, Self::Error> {
        if !record.map.is_sound() {
            return Err("the cave's tunnels are impossible");
        }
        let mut notes = Notes::new(record.map, record.here);
        record.clues.into_iter().for_each(|clue| notes.add(clue));
        Ok(notes)
    }
}

impl From<Notes> for Record {
    fn from(notes: Notes) -> Self {
        notes.record
    }
}
