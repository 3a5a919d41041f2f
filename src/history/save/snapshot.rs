//! The record of a save that holds a whole session.

use crate::game::Progress;
use crate::history::day::Daily;
use crate::history::format::{self, SaveError};
use crate::history::past::Past;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// A session at one moment. The game and its past stay encoded until someone plays.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub label: Label,
    /// The rules that the moves after it were played by.
    pub rules: String,
    /// Format 1 did not say.
    pub progress: Option<Progress>,
    game: ByteBuf,
    past: ByteBuf,
}

/// What is settled when a game starts.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Label {
    pub daily: Option<Daily>,
    /// False for a game that was begun before there were replays.
    pub is_recorded_whole: bool,
}

impl Snapshot {
    pub fn new(
        label: Label,
        rules: String,
        progress: Option<Progress>,
        game: &[u8],
        past: &[u8],
    ) -> Self {
        Self { label, rules, progress, game: format::pack(game), past: format::pack(past) }
    }

    pub fn record(&self) -> Vec<u8> {
        format::record(format::SNAPSHOT, &format::encode(self))
    }

    pub fn game(&self) -> Result<Vec<u8>, SaveError> {
        format::unpack(&self.game, format::MAX_STATE)
    }

    pub fn past(&self) -> Result<Past, SaveError> {
        format::decode(&format::unpack(&self.past, format::MAX_STATE)?)
    }
}
