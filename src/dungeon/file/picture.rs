//! Levels and distance maps as text, in the form of the course's published answers.

use crate::dungeon::distances::{self, distances};
use crate::dungeon::paths::Gait;
use crate::dungeon::{Level, OPEN, Tile};
use crate::grid::{Grid, Pos, Rect};

/// Draws `level`, with the holes in the border that its `stored` hardness had before repair.
pub fn level(level: &Level, stored: &Grid<u8>, you: Option<Pos>) -> String {
    draw(stored.area(), you, |pos| match level.tiles()[pos] {
        Tile::Rock if stored[pos] == OPEN => Tile::Corridor.glyph(),
        tile => tile.glyph(),
    })
}

/// The walking map and then the tunnelling map. `you` must be on an open cell.
pub fn distance_maps(level: &Level, you: Pos) -> String {
    [Gait::Walking, Gait::Tunnelling].map(|gait| distance_map(level, gait, you)).concat()
}

fn distance_map(level: &Level, gait: Gait, you: Pos) -> String {
    let map = distances(level, you, gait);
    draw(map.area(), Some(you), |pos| distances::glyph(map[pos], level.is_open(pos)))
}

fn draw(area: Rect, you: Option<Pos>, mut glyph: impl FnMut(Pos) -> char) -> String {
    let mut text = String::new();
    for pos in area.cells() {
        text.push(if you == Some(pos) { '@' } else { glyph(pos) });
        if pos.x == area.width - 1 {
            text.push('\n');
        }
    }
    text
}
