//! Everything that the player knows about a cave, and nothing else.

use super::belief::Belief;
use super::{Clue, Hazard, Map, Oddities, Odds, PerRoom, PossibleRooms, Room, Rooms, Warnings};
use serde::{Deserialize, Serialize};

/// The cave's tunnels and oddities, and every clue that the player has met in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Record", into = "Record")]
pub struct Notes {
    record: Record,
    sensed: PerRoom<Option<Warnings>>,
    entered: Rooms,
    /// The rooms whose warnings you have sensed since the Wumpus last may have moved.
    fresh_smells: Rooms,
    /// The rooms whose warnings you have sensed since the bats last moved.
    fresh_flapping: Rooms,
    /// The drowned rooms that you have stood in since either last may have moved.
    fresh_drowned: Rooms,
    belief: Belief,
}

/// What a save keeps. The rest follows from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Record {
    map: Map,
    here: Room,
    clues: Vec<Clue>,
    #[serde(default)]
    oddities: Oddities,
}

impl Notes {
    pub fn new(map: Map, oddities: Oddities, here: Room) -> Self {
        Self {
            belief: Belief::new(oddities.pit_pairs(&map)),
            record: Record { map, here, clues: Vec::new(), oddities },
            sensed: PerRoom::default(),
            entered: Rooms::NONE,
            fresh_smells: Rooms::NONE,
            fresh_flapping: Rooms::NONE,
            fresh_drowned: Rooms::NONE,
        }
    }

    pub fn map(&self) -> &Map {
        &self.record.map
    }

    pub fn oddities(&self) -> Oddities {
        self.record.oddities
    }

    /// The most rooms that an arrow enters in this cave.
    pub fn arrow_range(&self) -> usize {
        self.oddities().arrow_range()
    }

    /// Every flight from `archer` that this cave's roof allows, shortest first.
    pub fn flights(&self, archer: Room) -> Vec<Vec<Room>> {
        self.map().flights(archer, self.arrow_range())
    }

    /// The shortest of those flights that enters all of `lairs`.
    pub fn flight_through(&self, lairs: Rooms, archer: Room) -> Option<Vec<Room>> {
        if lairs.len() > self.arrow_range() {
            return None;
        }
        self.flights(archer).into_iter().find(|flight| lairs.lie_on(flight))
    }

    /// The rooms in which `hazard` would be sensed from `room`.
    pub fn within_sense(&self, hazard: Hazard, room: Room) -> Rooms {
        self.oddities().sense_range(self.map(), room).reach(hazard)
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
            Clue::Drowned(room) if self.fresh_drowned.contains(room) => return,
            Clue::Wumpus { room, is_there: false }
                if (self.fresh_smells | self.fresh_drowned).contains(room) =>
            {
                return;
            }
            Clue::Drowned(room) => {
                self.entered.insert(room);
                self.fresh_drowned.insert(room);
            }
            Clue::Sensed(room, warnings) => {
                self.sensed[room] = Some(warnings);
                self.entered.insert(room);
                self.fresh_smells.insert(room);
                self.fresh_flapping.insert(room);
            }
            _ if clue.may_move(Hazard::Wumpus) => {
                (self.fresh_smells, self.fresh_drowned) = (Rooms::NONE, Rooms::NONE)
            }
            _ if clue.may_move(Hazard::Bats) => {
                (self.fresh_flapping, self.fresh_drowned) = (Rooms::NONE, Rooms::NONE)
            }
            _ => {}
        }
        self.belief.learn(&self.record.map, self.record.oddities, clue);
        self.record.clues.push(clue);
    }

    /// What you sensed when you last stood in `room`.
    pub fn sensed(&self, room: Room) -> Option<Warnings> {
        self.sensed[room]
    }

    /// In a room that is [drowned](Self::drowned) there are none, which does not make it quiet.
    pub fn warnings_here(&self) -> Warnings {
        self.sensed(self.here()).unwrap_or_default()
    }

    /// The rooms whose warnings you have sensed.
    pub fn visited(&self) -> Rooms {
        Rooms::ALL.filter(|room| self.sensed[room].is_some())
    }

    /// The rooms that you have stood in, whether or not you could sense their warnings.
    pub fn entered(&self) -> Rooms {
        self.entered
    }

    /// The rooms that you have stood in, but whose warnings you have yet to sense.
    pub fn drowned(&self) -> Rooms {
        self.entered - self.visited()
    }

    /// The drowned rooms that you have stood in since any hazard last may have moved.
    pub fn drowned_and_safe(&self) -> Rooms {
        self.fresh_drowned
    }

    /// The rooms where what you sensed of `hazard` still holds.
    pub fn current(&self, hazard: Hazard) -> Rooms {
        match hazard {
            Hazard::Wumpus => self.fresh_smells,
            Hazard::Pit => self.visited(),
            Hazard::Bats => self.fresh_flapping,
        }
    }

    /// The rooms where all that you sensed still holds.
    pub fn up_to_date(&self) -> Rooms {
        self.fresh_smells & self.fresh_flapping
    }

    /// The hazards that may have moved since the deal.
    pub fn movers(&self) -> Vec<Hazard> {
        let has_moved = |&hazard: &Hazard| self.clues().iter().any(|clue| clue.may_move(hazard));
        Hazard::ALL.into_iter().filter(has_moved).collect()
    }

    /// Whether you have heard him leave a room, as you do in the hunt whenever he does.
    pub fn heard_him_move(&self) -> bool {
        self.clues().contains(&Clue::Woke { moved: Some(true) })
    }

    /// Every clue so far, oldest first. The list grows only when something is learnt.
    pub fn clues(&self) -> &[Clue] {
        &self.record.clues
    }

    /// The exact odds, from all the clues together.
    pub fn odds(&self) -> Odds {
        self.belief.odds()
    }

    /// What plain elimination leaves, which takes each clue by itself.
    pub fn by_elimination(&self) -> PossibleRooms {
        let mut suspects = PossibleRooms::ANYWHERE;
        for &clue in self.clues() {
            suspects.learn(self.map(), self.oddities(), clue);
        }
        suspects
    }

    /// The odds as a player would guess them who knows only plain elimination. A room that it has
    /// not ruled out never gets a chance of zero.
    pub fn rough_odds(&self) -> Odds {
        let plain = self.by_elimination();
        Odds(Hazard::ALL.map(|hazard| {
            PerRoom::new(|room| self.rough_chance(hazard, room, plain.possible(hazard)))
        }))
    }

    /// Each warning is shared out evenly among the `possible` rooms that could cause it, and the
    /// shares from different warnings are combined as if they were independent.
    fn rough_chance(&self, hazard: Hazard, room: Room, possible: Rooms) -> f64 {
        if !possible.contains(room) {
            return 0.0;
        }
        if hazard == Hazard::Wumpus {
            return 1.0 / possible.len() as f64;
        }
        if hazard == Hazard::Pit && self.clues().contains(&Clue::Pit { room, is_there: true }) {
            return 1.0;
        }
        let mut chance = 0.0;
        for from in self.current(hazard).iter() {
            let warnings = self.sensed[from].unwrap_or_default();
            let causes = self.within_sense(hazard, from) & possible;
            if warnings.of(hazard) && causes.contains(room) {
                // Half of all echoes come from pits, and half from bats.
                let expected = warnings.echoes().map_or(1.0, |count| f64::from(count) / 2.0);
                let share = (expected / causes.len() as f64).min(1.0);
                chance = chance + share - chance * share;
            }
        }
        // Where no warning points, the two pits or colonies are as likely in one room as another.
        if chance > 0.0 { chance } else { 2.0 / possible.len() as f64 }
    }
}

impl TryFrom<Record> for Notes {
    type Error = &'static str;

    fn try_from(record: Record) -> Result<Self, Self::Error> {
        if !record.map.is_sound() {
            return Err("the cave's tunnels are impossible");
        }
        if !record.oddities.is_sound() {
            return Err("the cave's oddities cannot go together");
        }
        let mut notes = Notes::new(record.map, record.oddities, record.here);
        for clue in record.clues {
            notes.add(clue);
        }
        Ok(notes)
    }
}

impl From<Notes> for Record {
    fn from(notes: Notes) -> Self {
        notes.record
    }
}
