//! How each cave of a hunt was played, for the page at its end.

use crate::cave::solver::Grader;
use crate::cave::{Cave, Deal, Hazard, Notes, Room, Rooms};
use serde::{Deserialize, Serialize};

/// What the solver needs for a cave. It never guesses, and shoots once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Par {
    pub rooms: usize,
    /// The cave's grade.
    pub thinks: u32,
}

/// How one cave was played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaveLog {
    pub number: u32,
    pub rooms: usize,
    /// The steps and shots that the clues proved right, beyond plain elimination and earlier thinks.
    pub thinks: u32,
    /// The steps into a new room, and the shots at him, that the clues did not prove right.
    pub guesses: u32,
    pub shots: u32,
    pub turns: u32,
    pub blows: u32,
    pub whomped: bool,
    /// `None` for a cave begun by a version that kept no log, whose counts start where it stopped.
    pub par: Option<Par>,
}

/// The log of every cave so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Logbook {
    pub caves_left: Vec<CaveLog>,
    pub current: CaveLog,
    /// What the player's thinks have proved in this cave: rooms with no hazard, and without him.
    proved_safe: Rooms,
    proved_not_lairs: Rooms,
}

impl Logbook {
    /// Starts on a cave in which nothing has happened yet.
    pub fn open(&mut self, cave: &Cave) {
        let deal = Deal { you: cave.here(), hazards: *cave.hazards() };
        let solution = Grader::new(cave.map(), cave.notes().oddities()).grade(deal);
        let par = solution.map(|it| Par { rooms: it.rooms.len(), thinks: it.thinks });
        self.current = CaveLog { par, ..CaveLog::default() };
        self.forget_proofs();
    }

    /// Call this before the step, with what the player knew.
    pub fn judge_step(&mut self, notes: &Notes, room: Room) {
        if !(notes.visited() | notes.by_elimination().safe() | self.proved_safe).contains(room) {
            self.judge(notes, notes.odds().safe().contains(room));
        }
    }

    /// Call this before the shot.
    pub fn judge_shot(&mut self, notes: &Notes, flight: &[Room]) {
        if !(notes.by_elimination().possible(Hazard::Wumpus) - self.proved_not_lairs).lie_on(flight)
        {
            self.judge(notes, notes.odds().possible(Hazard::Wumpus).lie_on(flight));
        }
    }

    /// For when he or the bats have moved.
    pub fn forget_proofs(&mut self) {
        (self.proved_safe, self.proved_not_lairs) = (Rooms::NONE, Rooms::NONE);
    }

    fn judge(&mut self, notes: &Notes, was_proved: bool) {
        if was_proved {
            let odds = notes.odds();
            (self.proved_safe, self.proved_not_lairs) =
                (odds.safe(), !odds.possible(Hazard::Wumpus));
            self.current.thinks += 1;
        } else {
            self.current.guesses += 1;
        }
    }

    /// The counts that play will add to.
    pub fn counts(&self) -> [u32; 5] {
        let CaveLog { thinks, guesses, shots, turns, blows, .. } = self.current;
        [thinks, guesses, shots, turns, blows]
    }
}
