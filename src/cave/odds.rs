//! How likely each hazard is in each room.

use super::{Hazard, PerRoom, Room, Rooms};

/// The chance of each hazard in each room. A zero is a proof that it is not there.
#[derive(Clone, Debug, Default)]
pub struct Odds([PerRoom<f64>; 3]);

impl Odds {
    /// In the order of [`Hazard::ALL`].
    pub(super) fn new(chances: [PerRoom<f64>; 3]) -> Self {
        Self(chances)
    }

    pub fn of(&self, hazard: Hazard) -> &PerRoom<f64> {
        &self.0[hazard as usize]
    }

    pub fn possible(&self, hazard: Hazard) -> Rooms {
        self.of(hazard).above_zero()
    }

    pub fn is_certain(&self, hazard: Hazard, room: Room) -> bool {
        self.of(hazard)[room] > 1.0 - 1e-9
    }

    pub fn safe(&self) -> Rooms {
        Hazard::ALL.iter().fold(Rooms::ALL, |safe, &hazard| safe - self.possible(hazard))
    }
}
