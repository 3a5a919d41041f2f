//! Earlier states of a game, as bytes. Only the latest is whole; each of the others is compressed
//! against the one after it, so a step back costs little more than what changed.

use super::format::MAX_STATE;
use lz4_flex::block;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// LZ4 looks back 64 KiB at most, so a state is compared piece by piece.
const PIECE: usize = 32 * 1024;

#[derive(Default, Serialize, Deserialize)]
pub struct UndoStack {
    latest: Option<ByteBuf>,
    earlier: Vec<Vec<ByteBuf>>,
}

impl UndoStack {
    pub fn is_empty(&self) -> bool {
        self.latest.is_none()
    }

    pub fn push(&mut self, state: Vec<u8>) {
        if let Some(before) = &self.latest {
            let pieces = before.chunks(PIECE).zip(pieces_of(&state));
            self.earlier.push(
                pieces.map(|(piece, like)| block::compress_with_dict(piece, like).into()).collect(),
            );
        }
        self.latest = Some(state.into());
    }

    pub fn pop(&mut self) -> Option<Vec<u8>> {
        let state = self.latest.take()?.into_vec();
        self.latest = self.earlier.pop().and_then(|packed| {
            let pieces = packed.iter().take(MAX_STATE / PIECE).zip(pieces_of(&state));
            let unpacked =
                pieces.map(|(piece, like)| block::decompress_with_dict(piece, PIECE, like).ok());
            Some(unpacked.collect::<Option<Vec<_>>>()?.concat().into())
        });
        Some(state)
    }
}

fn pieces_of(state: &[u8]) -> impl Iterator<Item = &[u8]> {
    state.chunks(PIECE).chain(std::iter::repeat(&[][..]))
}
