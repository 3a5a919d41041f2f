//! The player's own marks on the chart. No rule reads them.

use crate::cave::{Hazard, PerRoom, Room, Rooms};
use serde::{Deserialize, Serialize};

/// What the player thinks of one hazard in one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hunch {
    Here,
    Maybe,
    NotHere,
}

/// The hunches pencilled on one cave's chart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pencil(PerRoom<[Option<Hunch>; 3]>);

impl Pencil {
    pub fn hunch(&self, room: Room, hazard: Hazard) -> Option<Hunch> {
        self.0[room][hazard as usize]
    }

    /// Every mark, by room and then by hazard.
    pub fn marks(&self) -> impl Iterator<Item = (Room, Hazard, Hunch)> {
        let slots = Rooms::ALL.iter().flat_map(|room| Hazard::ALL.map(|hazard| (room, hazard)));
        slots.filter_map(|(room, hazard)| Some((room, hazard, self.hunch(room, hazard)?)))
    }

    pub(super) fn write(&mut self, room: Room, hazard: Hazard, hunch: Option<Hunch>) {
        self.0[room][hazard as usize] = hunch;
    }
}
