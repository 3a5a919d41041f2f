//! What a session knows of its game's past: undo states, help used and messages.

use super::step::Mark;
use super::undo::UndoStack;
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, VecDeque};

const MESSAGES_KEPT: usize = 300;

/// All that steps change, beside the game itself.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Past {
    pub undo: UndoStack,
    pub undos: u32,
    pub marks: BTreeSet<Mark>,
    #[serde(default)]
    pub messages: VecDeque<String>,
    /// Acts and undos since recording began.
    #[serde(default)]
    pub moves: u32,
    #[serde(default)]
    pub has_resigned: bool,
}

impl Past {
    pub fn remember(&mut self, line: &str) {
        if self.messages.len() >= MESSAGES_KEPT {
            self.messages.pop_front();
        }
        self.messages.push_back(text::printable(line));
    }
}
