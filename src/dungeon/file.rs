//! RLG327 dungeon files, in every layout that the course has used.
//!
//! Most of them come from half-finished programs. Whatever can be read without guessing loads,
//! with a [`Fault`] for each thing that is wrong; anything else gets a [`Rejection`].

mod contents;
mod detect;
mod fault;
mod header;
mod inspect;
mod layout;
mod lists;
mod picture;
mod rejection;
mod replace;

pub use fault::Fault;
pub use layout::Layout;
pub use rejection::{ReadError, Rejection};

use super::{HEIGHT, Level, Tile, WIDTH};
use crate::grid::{Pos, Rect};
use crate::text;
use contents::Contents;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// In bytes. The largest level with a room for every one of its cells takes 80 KiB.
pub const SIZE_LIMIT: usize = 128 * 1024;

/// `~/.rlg327/dungeon`, where the course keeps its level.
pub fn default_path() -> Option<PathBuf> {
    Some(directories::BaseDirs::new()?.home_dir().join(".rlg327").join("dungeon"))
}

#[derive(Clone, Debug)]
pub struct DungeonFile {
    /// Kept for writing, so that no repair made for play can find its way into a file.
    bytes: Vec<u8>,
    contents: Contents,
    /// Another layout that the bytes suit just as well.
    rival: Option<Layout>,
}

impl DungeonFile {
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        let bytes = text::read_bytes(path, SIZE_LIMIT).map_err(ReadError::Unreadable)?;
        Ok(Self::parse(&bytes)?)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, Rejection> {
        let (contents, rival) = detect::best_reading(bytes)?;
        Ok(Self { bytes: bytes.to_vec(), contents, rival })
    }

    /// The level as an S2017 file, which has no place for its stairs.
    ///
    /// # Panics
    /// Unless the level has the size of a generated one.
    pub fn from_level(level: &Level) -> Self {
        let hardness = level.hardness();
        assert_eq!((hardness.width(), hardness.height()), (WIDTH, HEIGHT));
        let room_bytes = |room: &Rect| [room.x, room.y, room.width, room.height].map(|it| it as u8);
        let mut body = hardness.cells().to_vec();
        body.extend(level.rooms().iter().flat_map(room_bytes));
        Self::parse(&header::put_before(&body)).expect("a level makes a readable file")
    }

    /// Writes the very bytes that were read. If that fails, an existing file is left as it was.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        // Any other missing folder is more likely a slip of the hand than a wish.
        if let Some(folder) = path.parent().filter(|_| default_path().as_deref() == Some(path)) {
            fs::create_dir_all(folder)?;
        }
        replace::atomically(path, &self.bytes)
    }

    pub fn layout(&self) -> Layout {
        self.contents.layout
    }

    /// In the order of their offsets. A sound file has none.
    pub fn faults(&self) -> &[Fault] {
        &self.contents.faults
    }

    /// Your position, if the file has one that you can stand on.
    pub fn you(&self) -> Option<Pos> {
        self.contents.you.map(|you| you.value).filter(|&pos| self.contents.is_floor(pos))
    }

    /// The level, repaired for play: it has a border, its rooms end there, and no stairs are in
    /// rock. A faulty file may still have no open cell to start on.
    pub fn level(&self) -> Level {
        let Contents { hardness, lists, layout, .. } = &self.contents;
        let rooms = lists.rooms.iter().filter_map(|room| clip(room.value, hardness.interior()));
        let mut level = Level::new(hardness.clone(), rooms.collect(), layout.weighting());
        for (list, tile) in [(&lists.up, Tile::Up), (&lists.down, Tile::Down)] {
            for stairs in list.iter().filter(|stairs| self.contents.is_floor(stairs.value)) {
                level.carve(stairs.value, tile);
            }
        }
        level
    }

    /// What is worth knowing about the file without being wrong.
    pub fn remarks(&self) -> Vec<String> {
        let level = self.level();
        let mut remarks = Vec::new();
        if let Some(rival) = self.rival {
            remarks.push(format!("nothing in the file tells {} from {rival}", self.layout()));
        }
        let parts = level.parts().len();
        if parts > 1 {
            remarks.push(format!("the level is disconnected: it has {parts} parts"));
        }
        let has = |tile| level.tiles().cells().contains(&tile);
        let missing = match (has(Tile::Up), has(Tile::Down)) {
            (true, true) => None,
            (true, false) => Some("down stairs"),
            (false, true) => Some("up stairs"),
            (false, false) => Some("stairs"),
        };
        remarks.extend(missing.map(|stairs| format!("there are no {stairs}; the game adds them")));
        remarks
    }

    /// How many rooms the file lists, faulty ones included.
    pub fn room_count(&self) -> usize {
        self.contents.lists.rooms.len()
    }

    /// The level as stored, a line to a row, with an `@` for `you`.
    pub fn picture(&self, you: Option<Pos>) -> String {
        picture::level(&self.level(), &self.contents.hardness, you)
    }

    /// Your position, the level and both distance maps, as the course publishes them. `None`
    /// unless `you` is an open cell.
    pub fn distance_report(&self, you: Pos) -> Option<String> {
        self.contents.is_floor(you).then(|| {
            let level = self.level();
            let picture = picture::level(&level, &self.contents.hardness, Some(you));
            let maps = picture::distance_maps(&level, you);
            format!("PC is at (y, x): {}, {}\n{picture}{maps}", you.y, you.x)
        })
    }
}

/// The part of `room` that lies within `area`, if any does.
fn clip(room: Rect, area: Rect) -> Option<Rect> {
    let (x, y) = (room.x.max(area.x), room.y.max(area.y));
    let width = (room.x + room.width).min(area.x + area.width) - x;
    let height = (room.y + room.height).min(area.y + area.height) - y;
    (width > 0 && height > 0).then_some(Rect { x, y, width, height })
}
