//! What the chart shows by itself. Travel and the doorway's stop go by this alone, so that the game
//! never does a think for you.

use super::rank::ChartHelp;
use crate::cave::{Hazard, Notes, Room, Rooms};

/// The rooms in which the chart has not ruled each hazard out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Charted([Rooms; 3]);

impl Charted {
    pub(super) fn new(notes: &Notes, help: ChartHelp) -> Self {
        let plain = notes.plain();
        let is_quiet = |room: Room| notes.sensed(room).is_some_and(|it| it.is_quiet());
        Self(Hazard::ALL.map(|hazard| match (help, hazard) {
            (ChartHelp::Lairs, Hazard::Wumpus) => notes.odds().possible(hazard),
            (ChartHelp::Lairs | ChartHelp::Elimination, _) => plain.possible(hazard),
            // That a quiet room has safe neighbours is what its silence says.
            (ChartHelp::Senses, _) => {
                let sensed = notes.current(hazard);
                !(sensed | notes.map().around_any(sensed.those(is_quiet)))
            }
        }))
    }

    pub fn possible(&self, hazard: Hazard) -> Rooms {
        self.0[hazard as usize]
    }

    /// The rooms that are free of every hazard.
    pub fn safe(&self) -> Rooms {
        !(self.0[0] | self.0[1] | self.0[2])
    }
}
