//! What a dungeon file stores, and how each term lays that out in bytes.

use crate::course::term::Term;
use crate::dungeon::{
    BEDROCK, HEIGHT, Level, OPEN, SMALL_HEIGHT, SMALL_WIDTH, Tile, WIDTH, Weighting, outer_ring,
};
use crate::grid::{Grid, Pos, Rect};
use std::collections::HashSet;
use std::fmt;

/// The most bytes that a file may have. The largest level, with a room for each cell, takes 80 KiB.
pub const SIZE_LIMIT: usize = 128 * 1024;

/// How a file's bytes are arranged, named for the first term that used it: S is spring and F fall.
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
        for (at, value) in self.room_order().into_iter().zip(values) {
            bytes[at] = value as u8;
        }
        bytes
    }

    pub(super) fn weighting(self) -> Weighting {
        Term::of_layout(self).rules().weighting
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

/// The hardness, rooms, stairs and PC of a level. From a faulty file, any of them may be misplaced.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredLevel {
    pub hardness: Grid<u8>,
    pub rooms: Vec<Rect>,
    pub you: Option<Pos>,
    pub up: Vec<Pos>,
    pub down: Vec<Pos>,
}

impl StoredLevel {
    pub(super) fn of_level(level: &Level, you: Option<Pos>) -> Self {
        let all = |stairs| level.tiles().find_all(move |tile| tile == stairs).collect();
        let (hardness, rooms) = (level.hardness().clone(), level.rooms().to_vec());
        Self { hardness, rooms, you, up: all(Tile::Up), down: all(Tile::Down) }
    }

    /// Whether `pos` is open and inside the border.
    pub(super) fn is_floor(&self, pos: Pos) -> bool {
        self.hardness.interior().contains(pos) && self.hardness[pos] == OPEN
    }

    /// A copy that is safe to play: it has a border, its rooms are cut off at the border, and a
    /// misplaced PC or staircase is left out.
    pub(super) fn repaired(mut self) -> Self {
        for pos in outer_ring(self.hardness.area()) {
            self.hardness[pos] = BEDROCK;
        }
        let is_open = |pos: &Pos| self.hardness.get(*pos) == Some(OPEN);
        let down: HashSet<Pos> = self.down.iter().copied().collect();
        self.you = self.you.filter(is_open);
        self.up.retain(|pos| is_open(pos) && !down.contains(pos));
        self.down.retain(is_open);
        let interior = self.hardness.interior();
        self.rooms = self.rooms.iter().filter_map(|&room| clip(room, interior)).collect();
        self
    }

    /// The level to play. Call [`Self::repaired`] first.
    pub(super) fn level(&self, weighting: Weighting) -> Level {
        let mut level = Level::new(self.hardness.clone(), self.rooms.clone(), weighting);
        for &pos in &self.up {
            level.carve(pos, Tile::Up);
        }
        for &pos in &self.down {
            level.carve(pos, Tile::Down);
        }
        level
    }
}

/// The part of `room` that lies within `area`, if any does.
fn clip(room: Rect, area: Rect) -> Option<Rect> {
    let (x, y) = (room.x.max(area.x), room.y.max(area.y));
    let width = (room.x + room.width).min(area.x + area.width) - x;
    let height = (room.y + room.height).min(area.y + area.height) - y;
    (width > 0 && height > 0).then_some(Rect { x, y, width, height })
}
