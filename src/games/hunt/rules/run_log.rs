//! Counts how each cave was played, for the recap and the score.
//!
//! A step or shot is a think if the clues prove it right but crossing rooms off does not, and a
//! guess if nothing proves it. One think often proves several rooms safe, so the log remembers what
//! it proved and does not count the same think twice.

use super::deal::fewest_dens;
use crate::cave::solver::Grader;
use crate::cave::{Cave, Deal, Hazard, Notes, Room, Rooms};
use crate::game::Scorecard;
use serde::{Deserialize, Serialize};

/// What the solver needs for a cave. It never guesses, and shoots once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Par {
    pub rooms: usize,
    /// The cave's grade.
    pub thinks: u32,
    /// The fewest dens that it must enter. `None` where dens have no braziers.
    #[serde(default)]
    pub fights: Option<u32>,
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
    /// The dens with a brazier that you fought in. A look from the door does not count.
    #[serde(default)]
    pub fights: u32,
    pub shots: u32,
    pub turns: u32,
    pub blows: u32,
    pub whomped: bool,
    /// `None` if the cave was begun in a save that had no log. The counts then start from that
    /// save.
    pub par: Option<Par>,
}

// What each slip adds to a score. A guess costs more than the fights that a lucky one would spare.
const POINTS_FOR_A_FIGHT: u32 = 1;
const POINTS_FOR_A_BLOW: u32 = 2;
const POINTS_FOR_A_GUESS: u32 = 5;
/// The points, as the player is told them.
pub const SCORING: &str =
    "A fight over par counts 1, a blow 2 and a guess 5. The fewer, the better.";

impl CaveLog {
    /// How this cave went against its par, if it has a par in fights.
    pub fn scorecard(&self) -> Option<Scorecard> {
        let Self { fights, blows, guesses, .. } = *self;
        let par = self.par?.fights?;
        let over_par = (fights.saturating_sub(par) * POINTS_FOR_A_FIGHT)
            .saturating_add(blows.saturating_mul(POINTS_FOR_A_BLOW))
            .saturating_add(guesses.saturating_mul(POINTS_FOR_A_GUESS));
        Some(Scorecard { fights, par, blows, guesses, over_par })
    }
}

/// The log of every cave so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunLog {
    pub caves_left: Vec<CaveLog>,
    pub current: CaveLog,
    /// What the player's thinks have proved in this cave: rooms with no hazard, and without him.
    proved_safe: Rooms,
    proved_not_lairs: Rooms,
}

impl RunLog {
    /// Starts the log of a new cave.
    pub fn open(&mut self, cave: &Cave) {
        let deal = Deal { you: cave.here(), hazards: *cave.hazards() };
        let grader = Grader::new(cave.map(), cave.notes().oddities());
        let mut fights = None;
        if !cave.drowned().is_empty() {
            fights = fewest_dens(&grader, deal, cave.drowned()).map(|(fights, _)| fights);
        }
        let solution = grader.grade(deal);
        let par = solution.map(|solution| Par {
            rooms: solution.rooms.len(),
            thinks: solution.thinks,
            fights,
        });
        self.current = CaveLog { par, ..CaveLog::default() };
        self.forget_proofs();
    }

    /// Counts a step into `room` as a think, a guess or neither. `notes` are from before the step.
    pub fn judge_step(&mut self, notes: &Notes, room: Room) {
        if !(notes.visited() | notes.by_elimination().safe() | self.proved_safe).contains(room) {
            self.judge(notes, notes.odds().safe().contains(room));
        }
    }

    /// The same for a shot.
    pub fn judge_shot(&mut self, notes: &Notes, flight: &[Room]) {
        if !(notes.by_elimination().possible(Hazard::Wumpus) - self.proved_not_lairs).lie_on(flight)
        {
            self.judge(notes, notes.odds().possible(Hazard::Wumpus).lie_on(flight));
        }
    }

    /// Call this when the Wumpus or the bats have moved, as old proofs may no longer hold.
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

    /// The counters that play increases, so that a save can be checked for overflow.
    pub fn counts(&self) -> [u32; 6] {
        let CaveLog { thinks, guesses, fights, shots, turns, blows, .. } = self.current;
        [thinks, guesses, fights, shots, turns, blows]
    }
}
