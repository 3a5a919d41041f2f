//! A cheap checksum of a game's state, stored with each move.
//!
//! When a save or a replay plays a move again, the checksum shows whether it led to the same state.

use crate::cave::{Cave, Room};
use crate::dice::Dice;
use crate::grid::Pos;

/// A running sum of plain numbers, the same on every platform and however a state is stored.
#[derive(Clone, Debug, Default)]
pub struct Digest(u64);

impl Digest {
    /// An odd number with well-mixed bits: 2^64 divided by the golden ratio.
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

    pub fn number(&mut self, number: impl Into<i128>) -> &mut Self {
        let mixed = self.0.rotate_left(23) ^ number.into() as u64;
        self.0 = mixed.wrapping_add(1).wrapping_mul(Self::MIXER);
        self
    }

    pub fn pos(&mut self, pos: Pos) -> &mut Self {
        self.number(pos.x).number(pos.y)
    }

    pub fn room(&mut self, room: Option<Room>) -> &mut Self {
        self.number(room.map_or(0, |room| room.index() as u64 + 1))
    }

    /// Adds what the dice would roll next, which differs after any difference in rolling.
    pub fn dice(&mut self, dice: &Dice) -> &mut Self {
        self.number(dice.clone().seed())
    }

    /// Adds where you and the hazards are.
    pub fn cave(&mut self, cave: &Cave) -> &mut Self {
        let hazards = cave.hazards();
        self.room(Some(cave.here())).room(Some(hazards.wumpus));
        for room in hazards.pits.iter().chain(hazards.bats.iter()) {
            self.room(Some(room));
        }
        self
    }

    pub fn finish(&self) -> u32 {
        (self.0 >> 32) as u32
    }
}
