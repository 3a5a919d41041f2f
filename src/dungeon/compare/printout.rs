//! One map as a program printed it, and the cells in which it differs from a given map.

use crate::dungeon::Level;
use crate::dungeon::distances::glyph;
use crate::grid::{Grid, Pos, Rect};

/// A distance, or none, for each cell.
pub type Distances = Grid<Option<u16>>;

/// The last digits of 255, 65535 and the largest `int`, which programs use for "no way".
pub const INFINITIES: [char; 2] = ['5', '7'];

/// A map cut out of a program's output, with a character for each cell of the level.
#[derive(Debug)]
pub struct Printout {
    pub cells: Grid<char>,
    /// The rows that were taken from the output. The others are blank.
    pub rows: Rect,
    /// The line of the output, from 1, that would hold the level's top left corner.
    pub first_line: isize,
    /// Whether each line of the output held a column of the level.
    pub is_transposed: bool,
}

impl Printout {
    pub fn line_of(&self, pos: Pos) -> isize {
        self.first_line + isize::from(if self.is_transposed { pos.x } else { pos.y })
    }

    pub fn drawn_start(&self) -> Option<Pos> {
        self.cells.find_all(|it| it == '@').next()
    }

    pub fn shows(&self, level: &Level, map: &Distances, you: Pos) -> bool {
        self.wrong_cells(level, map, you).next().is_none()
    }

    /// Row by row. The PC may be `@` or its distance. A cell without a distance may be anything but
    /// a digit, unless all such cells of its kind, open or rock, show the same infinity.
    pub fn wrong_cells(
        &self,
        level: &Level,
        map: &Distances,
        you: Pos,
    ) -> impl Iterator<Item = Pos> {
        let infinity = [false, true].map(|is_open| {
            let is_alike = |&pos: &Pos| {
                self.rows.contains(pos) && map[pos].is_none() && level.is_open(pos) == is_open
            };
            let shown = || map.interior().cells().filter(is_alike).map(|pos| self.cells[pos]);
            INFINITIES.into_iter().find(|&digit| shown().all(|it| it == digit))
        });
        map.area().cells().filter(move |&pos| match (map[pos], self.cells[pos]) {
            (distance, '@') => pos != you && distance != Some(0),
            (Some(_), shown) => shown != glyph(map[pos], true),
            (None, shown) if !map.interior().contains(pos) => {
                shown.is_ascii_digit() && !INFINITIES.contains(&shown)
            }
            (None, shown) => {
                shown.is_ascii_digit() && Some(shown) != infinity[usize::from(level.is_open(pos))]
            }
        })
    }
}
