//! A cave as it was dealt, for checking the dealer from outside.

use super::state::Hunt;
use crate::cave::{Oddities, Room, Rooms};
use serde::Serialize;
use std::collections::BTreeMap;

/// One line of `sim hunt --deals`. Scripts read these names.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Dealt {
    pub cave: u32,
    pub tunnels: BTreeMap<Room, Vec<Room>>,
    pub start: Room,
    pub wumpus: Room,
    pub pits: Vec<Room>,
    pub bats: Vec<Room>,
    pub oddities: Oddities,
    pub thinks: Option<u32>,
}

impl Hunt {
    /// The cave that you are in, hidden things and all, if you have not had a turn in it.
    pub fn as_dealt(&self) -> Option<Dealt> {
        let (cave, log) = (&self.site.cave, &self.logbook.current);
        (log.turns == 0).then(|| Dealt {
            cave: self.cave_number,
            tunnels: Rooms::ALL.iter().map(|it| (it, cave.map().tunnels(it).to_vec())).collect(),
            start: self.site.home,
            wumpus: cave.hazards().wumpus,
            pits: cave.hazards().pits.to_vec(),
            bats: cave.hazards().bats.to_vec(),
            oddities: cave.notes().oddities(),
            thinks: log.par.map(|it| it.thinks),
        })
    }
}
