//! The bytes of a save: a heading line, then records that are only ever added at the end.
//!
//! A record is a kind byte, three little-endian `u32`s (the body's length, the body's CRC-32, and
//! the CRC-32 of those nine bytes) and the body. So a record that was cut short can be told from
//! one that is damaged: the first is dropped, and the second refuses the whole file.

use crate::game::Title;
use crate::text;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::Path;
use thiserror::Error;

pub const VERSION: u32 = 1;
const MAGIC: &str = "whomp-save";
pub const MAX_FILE: usize = 64 << 20;
pub const MAX_STATE: usize = 64 << 20;

const SNAPSHOT: u8 = b'S';
const ENTRY: u8 = b'J';
const HEAD: usize = 13;

#[derive(Debug, Error)]
pub enum SaveError {
    #[error("{}", text::cause(.0))]
    Unreadable(#[from] std::io::Error),
    #[error("it is not a whomp save")]
    NotASave,
    #[error("it is from a newer whomp (format {0}; this one reads up to {VERSION})")]
    Newer(u32),
    #[error("it is damaged at byte {0}")]
    Damaged(usize),
    #[error("it is damaged: it ends before its first snapshot does")]
    CutShort,
    #[error("it is damaged: it holds a game that cannot be")]
    Impossible,
    #[error("it is being played in another window")]
    InUse,
}

/// The last snapshot, and the journal since.
pub struct Contents {
    pub title: Title,
    pub snapshot: Vec<u8>,
    pub journal: Vec<Vec<u8>>,
    /// Where the last whole record ends.
    pub length: u64,
}

/// MessagePack with field names, so that a later version can add fields and still read this one.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("games hold only plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SaveError> {
    rmp_serde::from_slice(bytes).map_err(|_| SaveError::Impossible)
}

/// A whole file, with an empty journal.
pub fn file(title: Title, state: &[u8]) -> Vec<u8> {
    [format!("{MAGIC} {VERSION} {}\n", title.name()).into_bytes(), snapshot(state)].concat()
}

pub fn snapshot(state: &[u8]) -> Vec<u8> {
    record(SNAPSHOT, &lz4_flex::block::compress_prepend_size(state))
}

pub fn entry(entry: &[u8]) -> Vec<u8> {
    record(ENTRY, entry)
}

fn record(kind: u8, body: &[u8]) -> Vec<u8> {
    let mut record = Vec::with_capacity(HEAD + body.len());
    record.push(kind);
    record.extend((body.len() as u32).to_le_bytes());
    record.extend(crc32fast::hash(body).to_le_bytes());
    record.extend(crc32fast::hash(&record).to_le_bytes());
    record.extend(body);
    record
}

pub fn read(path: &Path) -> Result<Contents, SaveError> {
    parse(&text::read_bytes(path, MAX_FILE)?)
}

pub fn parse(bytes: &[u8]) -> Result<Contents, SaveError> {
    let (title, mut at) = heading(bytes)?;
    let (mut snapshot, mut journal) = (None, Vec::new());
    while let Some((kind, body)) = next_record(bytes, at)? {
        match kind {
            SNAPSHOT => (snapshot, journal) = (Some(body), Vec::new()),
            ENTRY => journal.push(body.to_vec()),
            _ => return Err(SaveError::Damaged(at)),
        }
        at += HEAD + body.len();
    }
    let snapshot = unpack(snapshot.ok_or(SaveError::CutShort)?).ok_or(SaveError::Impossible)?;
    Ok(Contents { title, snapshot, journal, length: at as u64 })
}

fn heading(bytes: &[u8]) -> Result<(Title, usize), SaveError> {
    let end = bytes.iter().take(80).position(|&byte| byte == b'\n').ok_or(SaveError::NotASave)?;
    let line = String::from_utf8_lossy(&bytes[..end]);
    let mut words = line.split(' ');
    let (Some(MAGIC), Some(Ok(version @ 1..))) = (words.next(), words.next().map(str::parse))
    else {
        return Err(SaveError::NotASave);
    };
    if version > VERSION {
        return Err(SaveError::Newer(version));
    }
    let name = words.next();
    let title = Title::ALL.into_iter().find(|title| Some(title.name()) == name);
    Ok((title.ok_or(SaveError::NotASave)?, end + 1))
}

/// `None` at the end, whether that is clean or in the middle of a record.
fn next_record(bytes: &[u8], at: usize) -> Result<Option<(u8, &[u8])>, SaveError> {
    let Some((head, rest)) = bytes[at..].split_first_chunk::<HEAD>() else { return Ok(None) };
    let number = |from: usize| {
        u32::from_le_bytes([head[from], head[from + 1], head[from + 2], head[from + 3]])
    };
    if number(9) != crc32fast::hash(&head[..9]) {
        // After a power cut, a file can be longer than what reached the disk.
        let is_unwritten = bytes[at..].iter().all(|&byte| byte == 0);
        return if is_unwritten { Ok(None) } else { Err(SaveError::Damaged(at)) };
    }
    match rest.get(..number(1) as usize) {
        Some(body) if number(5) != crc32fast::hash(body) => Err(SaveError::Damaged(at)),
        body => Ok(body.map(|body| (head[0], body))),
    }
}

fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let (size, rest) = packed.split_first_chunk()?;
    let size = Some(u32::from_le_bytes(*size) as usize).filter(|&size| size <= MAX_STATE)?;
    lz4_flex::block::decompress(rest, size).ok()
}
