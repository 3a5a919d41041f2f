//! The bytes of saves and replays: a heading line, then records that are only added at the end.
//!
//! A record is a kind byte, three little-endian `u32`s (the body's length, the body's CRC-32, and
//! the CRC-32 of those nine bytes) and the body. So a record that was cut short can be told from
//! one that is damaged: the first is dropped, and the second refuses the whole file. A last record
//! that ends in zeros counts as cut short, since that is what a power cut leaves.
//!
//! Bodies are MessagePack, and the large ones are compressed with LZ4. `save.rs` and `replay.rs`
//! say which records each kind of file holds.

use crate::game::Title;
use crate::text;
use lz4_flex::block;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_bytes::ByteBuf;
use thiserror::Error;

pub const SAVE: Heading = Heading { noun: "save", version: 2 };
pub const REPLAY: Heading = Heading { noun: "replay", version: 1 };

// The kinds of record.
pub const SNAPSHOT: u8 = b'S';
pub const STEP: u8 = b'J';
pub const CHAPTER: u8 = b'R';
pub const RESULT: u8 = b'E';

/// The most that anything may unpack to.
pub const MAX_STATE: usize = 64 << 20;
/// The length of a record without its body.
const HEAD: usize = 13;
const MAX_HEADING: usize = 80;
/// LZ4 looks back 64 KiB at most, so two states are compared piece by piece.
const PIECE: usize = 32 * 1024;

/// Why a save or a replay does not open.
#[derive(Debug, Error)]
pub enum SaveError {
    #[error("{}", text::cause(.0))]
    Unreadable(#[from] std::io::Error),
    #[error("the saves folder cannot be read: {}", text::cause(.0))]
    UnreadableFolder(std::io::Error),
    #[error("it is not a whomp {0}")]
    NotA(&'static str),
    #[error("it is from a newer whomp (format {found}; this one reads up to {known})")]
    Newer { found: u32, known: u32 },
    #[error("it is damaged at byte {0}")]
    Damaged(usize),
    #[error("it is damaged: it ends before {0} does")]
    CutShort(&'static str),
    #[error("it is damaged: it holds a game that cannot be")]
    Impossible,
    #[error("it is being played in another window")]
    InUse,
}

/// The first line of a file, such as `whomp-save 2 hunt`.
pub struct Heading {
    noun: &'static str,
    pub version: u32,
}

impl Heading {
    pub fn line(&self, title: Title) -> Vec<u8> {
        format!("whomp-{} {} {}\n", self.noun, self.version, title.name()).into_bytes()
    }

    /// A file's version, its game and its records.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u32, Title, Records<'a>), SaveError> {
        let foreign = || SaveError::NotA(self.noun);
        let newline = bytes.iter().take(MAX_HEADING).position(|&byte| byte == b'\n');
        let end = newline.ok_or_else(foreign)?;
        let line = String::from_utf8_lossy(&bytes[..end]);
        let rest = line.strip_prefix(&format!("whomp-{} ", self.noun)).ok_or_else(foreign)?;
        let mut words = rest.split(' ');
        let Some(Ok(version @ 1..)) = words.next().map(str::parse) else { return Err(foreign()) };
        if version > self.version {
            return Err(SaveError::Newer { found: version, known: self.version });
        }
        let name = words.next();
        let title = Title::ALL.into_iter().find(|title| Some(title.name()) == name);
        Ok((version, title.ok_or_else(foreign)?, Records { bytes, at: end + 1 }))
    }
}

/// Reads a file's records in order.
pub struct Records<'a> {
    bytes: &'a [u8],
    /// Where the next record begins.
    pub at: usize,
}

impl<'a> Records<'a> {
    /// The next kind and body. `None` at the end, whether that is clean or inside a record.
    pub fn read(&mut self) -> Result<Option<(u8, &'a [u8])>, SaveError> {
        let Some((head, rest)) = self.bytes[self.at..].split_first_chunk::<HEAD>() else {
            return Ok(None);
        };
        let number = |at| u32::from_le_bytes([head[at], head[at + 1], head[at + 2], head[at + 3]]);
        let (length, body_sum, head_sum) = (number(1) as usize, number(5), number(9));
        if head_sum != crc32fast::hash(&head[..9]) {
            return self.end_or_damage(HEAD);
        }
        let Some(body) = rest.get(..length) else { return Ok(None) };
        if body_sum != crc32fast::hash(body) {
            return self.end_or_damage(HEAD + length);
        }
        self.at += HEAD + length;
        Ok(Some((head[0], body)))
    }

    /// For when the next `length` bytes fail their checksum. After a power cut, the part of a file
    /// that never reached the disk reads as zeros. So the record was only cut short if zeros run
    /// from its last byte to the end of the file.
    fn end_or_damage(&self, length: usize) -> Result<Option<(u8, &'a [u8])>, SaveError> {
        let is_unwritten = self.bytes[self.at + length - 1..].iter().all(|&byte| byte == 0);
        if is_unwritten { Ok(None) } else { Err(SaveError::Damaged(self.at)) }
    }
}

pub fn record(kind: u8, body: &[u8]) -> Vec<u8> {
    let mut record = Vec::with_capacity(HEAD + body.len());
    record.push(kind);
    record.extend((body.len() as u32).to_le_bytes());
    record.extend(crc32fast::hash(body).to_le_bytes());
    record.extend(crc32fast::hash(&record).to_le_bytes());
    record.extend(body);
    record
}

/// MessagePack with field names, so that a later version can add fields and still read this one.
///
/// Everything stored goes through this and [`decode`]. The compiler makes a copy of a type's serde
/// code for each kind of reader and writer, so using only one of each keeps the build short.
pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("games hold only plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SaveError> {
    rmp_serde::from_slice(bytes).map_err(|_| SaveError::Impossible)
}

/// Splits encoded values into the first and the rest.
pub fn split_first_value(bytes: &[u8]) -> Result<(&[u8], &[u8]), SaveError> {
    let mut rest = bytes;
    rmp_serde::from_read::<_, IgnoredAny>(&mut rest).map_err(|_| SaveError::Impossible)?;
    Ok(bytes.split_at(bytes.len() - rest.len()))
}

/// Compresses with LZ4.
pub fn pack(bytes: &[u8]) -> ByteBuf {
    block::compress_prepend_size(bytes).into()
}

pub fn unpack(packed: &[u8], limit: usize) -> Result<Vec<u8>, SaveError> {
    let (size, rest) = packed.split_first_chunk().ok_or(SaveError::Impossible)?;
    let size = u32::from_le_bytes(*size) as usize;
    if size > limit {
        return Err(SaveError::Impossible);
    }
    block::decompress(rest, size).map_err(|_| SaveError::Impossible)
}

/// Packs a state into little more than how it differs from a `similar` one, which may be empty.
pub fn pack_against(state: &[u8], similar: &[u8]) -> Vec<ByteBuf> {
    let pieces = state.chunks(PIECE).zip(pieces_of(similar));
    pieces.map(|(piece, similar)| block::compress_with_dict(piece, similar).into()).collect()
}

pub fn unpack_against(packed: &[ByteBuf], similar: &[u8]) -> Result<Vec<u8>, SaveError> {
    let mut state = Vec::new();
    for (piece, similar) in packed.iter().take(MAX_STATE / PIECE).zip(pieces_of(similar)) {
        let unpacked = block::decompress_with_dict(piece, PIECE, similar);
        state.extend(unpacked.map_err(|_| SaveError::Impossible)?);
    }
    Ok(state)
}

/// A state's pieces, and then empty ones for ever.
fn pieces_of(state: &[u8]) -> impl Iterator<Item = &[u8]> {
    state.chunks(PIECE).chain(std::iter::repeat(&[][..]))
}
