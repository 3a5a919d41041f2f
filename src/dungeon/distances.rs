//! The course's two distance maps, whole, for showing and for comparing.

use super::Level;
use super::paths::{DistanceMap, Gait};
use crate::grid::{Grid, Pos};

/// How far each cell is from `from`, a cell of the interior; `None` where the gait cannot get.
pub fn distances(level: &Level, from: Pos, gait: Gait) -> Grid<Option<u16>> {
    let mut search = DistanceMap::new(gait.weights(level), from);
    let mut map = level.tiles().map(|_| None);
    for pos in map.interior().cells() {
        map[pos] = search.distance(pos);
    }
    map
}

/// A whole distance map as the course draws it, but for the PC's `@`.
pub fn glyphs(level: &Level, map: &Grid<Option<u16>>) -> Grid<char> {
    let mut glyphs = map.map(|_| ' ');
    for pos in map.area().cells() {
        glyphs[pos] = glyph(map[pos], level.is_open(pos));
    }
    glyphs
}

/// How the course draws a cell of a distance map, other than the PC's.
pub fn glyph(distance: Option<u16>, is_open: bool) -> char {
    match distance {
        Some(distance) => char::from(b'0' + (distance % 10) as u8),
        None if is_open => 'X',
        None => ' ',
    }
}
