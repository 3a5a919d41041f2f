//! A level as the plain lists that a file stores, whatever its layout.

use crate::dungeon::{BEDROCK, Level, OPEN, Tile, Weighting, outer_ring};
use crate::grid::{Grid, Pos, Rect};
use std::collections::HashSet;

/// The hardness, rooms, stairs and PC of a level. From a faulty file, any of them may be misplaced.
#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    pub hardness: Grid<u8>,
    pub rooms: Vec<Rect>,
    pub you: Option<Pos>,
    pub up: Vec<Pos>,
    pub down: Vec<Pos>,
}

impl Survey {
    pub(super) fn of_level(level: &Level, you: Option<Pos>) -> Self {
        let all = |stairs| level.tiles().find_all(move |tile| tile == stairs).collect();
        let (hardness, rooms) = (level.hardness().clone(), level.rooms().to_vec());
        Self { hardness, rooms, you, up: all(Tile::Up), down: all(Tile::Down) }
    }

    /// Whether `pos` is open and inside the border.
    pub(super) fn is_floor(&self, pos: Pos) -> bool {
        self.hardness.interior().contains(pos) && self.hardness[pos] == OPEN
    }

    /// With a border, with rooms that end there, and without a misplaced PC or staircase.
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

    /// The level of a survey that has been repaired.
    pub(super) fn level(&self, weighting: Weighting) -> Level {
        let mut level = Level::new(self.hardness.clone(), self.rooms.clone(), weighting);
        self.up.iter().for_each(|&pos| level.carve(pos, Tile::Up));
        self.down.iter().for_each(|&pos| level.carve(pos, Tile::Down));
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
