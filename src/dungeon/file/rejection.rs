//! Why a file does not load at all.

use super::fault::byte;
use super::layout::{List, SIZE_LIMIT};
use crate::text::count;

/// Bytes that make no level without guessing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", byte(*offset))]
pub struct Rejection {
    offset: usize,
    cause: Cause,
}

/// The reason for a rejection.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {} KiB", SIZE_LIMIT / 1024)]
    TooLarge,
    #[error("not a dungeon file: it does not start with the marker RLG327")]
    NoMarker,
    #[error("not a dungeon file: it starts as a monster or object description file does")]
    Text,
    #[error("no known layout has the marker RLG327{0}")]
    UnknownTerm(String),
    #[error("unknown version {0}: the four bytes after the marker must be 0")]
    UnknownVersion(u32),
    #[error("the file ends early, {} short of the end of the {part}", count(*missing, "byte"))]
    EndsEarly { part: &'static str, missing: usize },
    #[error(
        "the file ends {} early for its count of {}{}",
        count(*missing, "byte"),
        count(*stated, &list.to_string()),
        suggest(*fitting_rooms)
    )]
    CountTooLarge { list: List, stated: usize, missing: usize, fitting_rooms: Option<usize> },
}

impl Cause {
    pub fn at(self, offset: usize) -> Rejection {
        Rejection { offset, cause: self }
    }
}

/// A wrong room count shifts the counts after it, so the one that overruns may be innocent.
fn suggest(rooms: Option<usize>) -> String {
    rooms
        .map(|rooms| format!("; everything would fit if the room count were {rooms}"))
        .unwrap_or_default()
}
