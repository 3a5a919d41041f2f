//! What differs from one term's files to another's.

use crate::dungeon::{HEIGHT, SMALL_HEIGHT, SMALL_WIDTH, WIDTH, Weighting};
use crate::grid::{Pos, Rect};
use std::fmt;

/// The most bytes that a file may have. The largest level, with a room for each cell, takes 80 KiB.
pub const SIZE_LIMIT: usize = 128 * 1024;

/// How a file's bytes are arranged, named for the term that brought it in: S is spring and F fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    S2016,
    F2016,
    S2017,
    F2017,
    S2018,
    F2018,
    S2019Draft,
    /// Every later term has kept this one, under a marker of its own.
    S2019,
}

impl Layout {
    pub const ALL: [Layout; 8] = {
        use Layout::*;
        [S2016, F2016, S2017, F2017, S2018, F2018, S2019Draft, S2019]
    };

    /// The width and height of the level, border included.
    pub fn size(self) -> (i16, i16) {
        if self == Self::S2017 { (WIDTH, HEIGHT) } else { (SMALL_WIDTH, SMALL_HEIGHT) }
    }

    /// The cells whose hardness is in the file.
    pub(super) fn stored_area(self) -> Rect {
        let (width, height) = self.size();
        let area = Rect { x: 0, y: 0, width, height };
        if self == Self::S2016 { area.grown(-1) } else { area }
    }

    pub(super) fn grid_length(self) -> usize {
        let area = self.stored_area();
        area.width as usize * area.height as usize
    }

    /// How far into the grid the byte of a stored cell is.
    pub(super) fn grid_index(self, pos: Pos) -> usize {
        let area = self.stored_area();
        (pos.y - area.y) as usize * area.width as usize + (pos.x - area.x) as usize
    }

    pub(super) fn stores_you(self) -> bool {
        matches!(self, Self::F2018 | Self::S2019Draft | Self::S2019)
    }

    pub(super) fn stores_stairs(self) -> bool {
        self.count_length().is_some()
    }

    /// The bytes in the count before each list. Without counts, rooms run to the end of the file.
    pub(super) fn count_length(self) -> Option<usize> {
        match self {
            Self::S2019Draft => Some(1),
            Self::S2019 => Some(2),
            _ => None,
        }
    }

    /// Which of a room's four bytes are its x, its y, its width and its height.
    fn room_order(self) -> [usize; 4] {
        match self {
            Self::F2016 => [0, 2, 1, 3],
            Self::F2017 | Self::S2018 => [1, 0, 3, 2],
            _ => [0, 1, 2, 3],
        }
    }

    pub(super) fn room(self, bytes: &[u8]) -> Rect {
        let [x, y, width, height] = self.room_order().map(|at| i16::from(bytes[at]));
        Rect { x, y, width, height }
    }

    pub(super) fn room_bytes(self, room: Rect) -> [u8; 4] {
        let mut bytes = [0; 4];
        let values = [room.x, room.y, room.width, room.height];
        self.room_order().into_iter().zip(values).for_each(|(at, value)| bytes[at] = value as u8);
        bytes
    }

    pub(super) fn weighting(self) -> Weighting {
        match self {
            Self::S2016 | Self::F2016 | Self::S2017 => Weighting::UntilSpring2017,
            _ => Weighting::FromFall2017,
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::S2019Draft => f.write_str("S2019 draft"),
            term => write!(f, "{term:?}"),
        }
    }
}

/// One of the lists that follow the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Rooms,
    Up,
    Down,
}

/// The name of one entry.
impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            List::Rooms => "room",
            List::Up => "up staircase",
            List::Down => "down staircase",
        })
    }
}
