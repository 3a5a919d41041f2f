//! What differs from one term's files to another's.

use crate::dungeon::{HEIGHT, WIDTH, Weighting};
use crate::grid::{Pos, Rect};
use std::fmt;

/// Named for the term that brought it in: S is spring and F is fall.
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
    /// The width and height of the level, border included.
    pub fn size(self) -> (i16, i16) {
        if self == Self::S2017 { (WIDTH, HEIGHT) } else { (80, 21) }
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

    /// The bytes in the count before each list. Without counts, rooms run to the end of the file.
    pub(super) fn count_length(self) -> Option<usize> {
        match self {
            Self::S2019Draft => Some(1),
            Self::S2019 => Some(2),
            _ => None,
        }
    }

    pub(super) fn room(self, bytes: &[u8]) -> Rect {
        let order = match self {
            Self::F2016 => [0, 2, 1, 3],
            Self::F2017 | Self::S2018 => [1, 0, 3, 2],
            _ => [0, 1, 2, 3],
        };
        let [x, y, width, height] = order.map(|at| i16::from(bytes[at]));
        Rect { x, y, width, height }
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
