//! What is wrong with a file, in words for whoever must fix its writer.

use super::layout::{List, SIZE_LIMIT};
use crate::grid::{Pos, Rect};
use crate::text::count;

/// Something wrong, and the offset of the byte that has it: in hexadecimal too, for reading a dump.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("byte {offset} ({offset:#x}): {what}")]
pub struct Located<T> {
    pub offset: usize,
    what: T,
}

/// A flaw of a file that still loads.
pub type Fault = Located<FaultKind>;
/// Why a file makes no level without guessing.
pub type Rejection = Located<RejectionKind>;

/// Something wrong that does not stop a file from loading. Rooms and stairs are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FaultKind {
    #[error("the size field is little-endian; convert it with htobe32")]
    LittleEndianSize,
    #[error("the size field says {stated}, but the file has {length} bytes")]
    WrongSize { stated: usize, length: usize },
    #[error("the file ends {} early: its size field says {stated}", count(stated - length, "byte"))]
    CutShort { stated: usize, length: usize },

    #[error("the counts of rooms and stairs are little-endian; convert them with htobe16")]
    LittleEndianCounts,
    #[error("the room count wrapped around to {stated}: its one byte cannot hold {rooms}")]
    WrappedCount { stated: usize, rooms: usize },
    #[error("the file ends without the count of {0}s; write one even if it is 0")]
    NoCount(List),
    #[error("the last room has only {0} of its 4 bytes")]
    PartOfRoom(usize),
    #[error("the file goes on for {} after the stairs; check the counts", count(*.0, "byte"))]
    LeftOver(usize),

    #[error("the border is not 255 in {}, starting at {}", count(*cells, "cell"), cell(first))]
    SoftBorder { cells: usize, first: Pos },
    #[error("the level has no open cell; rooms and corridors need hardness 0")]
    NoOpenCell,
    #[error("the PC at {pos} is {1}", pos = cell(.0))]
    You(Pos, Misplaced),
    #[error("room {number} is empty: it is {}", shape(room))]
    EmptyRoom { number: usize, room: Rect },
    #[error("room {number} does not fit inside the border: it is {}", shape(room))]
    RoomOutside { number: usize, room: Rect },
    #[error("room {number} lies over rock at {}: it is {}", cell(rock), shape(room))]
    RoomOverRock { number: usize, room: Rect, rock: Pos },
    #[error("{list} {number} at {} is {misplaced}", cell(pos))]
    Stairs { list: List, number: usize, pos: Pos, misplaced: Misplaced },
    #[error("and {} from here on", count(*more, &format!("more faulty {list}")))]
    More { list: List, more: usize },
}

impl FaultKind {
    pub fn at(self, offset: usize) -> Fault {
        Fault { offset, what: self }
    }
}

/// Why a cell is no place for you or for stairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misplaced {
    #[error("off the map")]
    OffTheMap,
    #[error("on the border")]
    OnTheBorder,
    #[error("inside rock of hardness {0}")]
    InRock(u8),
    #[error("on the same cell as an up staircase")]
    OnOppositeStairs,
}

/// The reason for a rejection.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RejectionKind {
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

impl RejectionKind {
    pub fn at(self, offset: usize) -> Rejection {
        Rejection { offset, what: self }
    }
}

/// A wrong room count shifts the counts after it, so the count that runs past the end may not be
/// the wrong one.
fn suggest(rooms: Option<usize>) -> String {
    let advice = |rooms| format!("; everything would fit if the room count were {rooms}");
    rooms.map(advice).unwrap_or_default()
}

/// A position with labels, as mixing up x and y is a common cause of faults.
pub fn cell(pos: &Pos) -> String {
    format!("x={} y={}", pos.x, pos.y)
}

pub fn shape(room: &Rect) -> String {
    format!("{} wide and {} high at {}", room.width, room.height, cell(&Pos::new(room.x, room.y)))
}
