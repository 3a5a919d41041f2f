//! Earlier states of a game, as bytes. Only the latest is whole; each of the others is compressed
//! against the one after it, so a step back costs little more than what changed.

use super::format;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::VecDeque;

/// Every snapshot holds the stack, so it may not grow for ever.
const DEEPEST: usize = 1000;

/// The states that undo can go back to.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct UndoStack {
    latest: Option<ByteBuf>,
    earlier: VecDeque<Vec<ByteBuf>>,
    /// The save format of each state, the latest last. Format 1 listed none.
    #[serde(default)]
    formats: VecDeque<u32>,
}

impl UndoStack {
    pub fn is_empty(&self) -> bool {
        self.latest.is_none()
    }

    pub fn push(&mut self, state: Vec<u8>) {
        if let Some(before) = &self.latest {
            self.earlier.push_back(format::pack_against(before, &state));
        }
        self.latest = Some(state.into());
        self.formats.push_back(format::SAVE.version);
        if self.earlier.len() >= DEEPEST {
            self.earlier.pop_front();
        }
        if self.formats.len() > self.earlier.len() + 1 {
            self.formats.pop_front();
        }
    }

    /// The latest state, after the save format that it is in.
    pub fn peek(&self) -> Option<(u32, &[u8])> {
        Some((self.formats.back().copied().unwrap_or(1), self.latest.as_ref()?))
    }

    pub fn pop(&mut self) -> Option<Vec<u8>> {
        let state = self.latest.take()?.into_vec();
        let before = self.earlier.pop_back().and_then(|it| format::unpack_against(&it, &state));
        self.latest = before.map(ByteBuf::from);
        self.formats.pop_back();
        Some(state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_state_keeps_the_format_that_it_was_written_in() {
        let mut stack = UndoStack { latest: Some(vec![1].into()), ..UndoStack::default() };
        stack.push(vec![2]);
        assert_eq!(stack.peek(), Some((format::SAVE.version, &[2][..])));
        stack.pop();
        assert_eq!(stack.peek(), Some((1, &[1][..])));
    }
}
