//! The whole level, shrunk to fit a part of the screen.

use super::guide::Guide;
use super::paint;
use crate::dungeon::Tile;
use crate::game::View;
use crate::grid::{Grid, Pos, Rect};
use crate::io::frame::{Cell, Frame};

/// Which block of cells stands behind each place of `area`.
#[derive(Clone, Copy)]
pub struct Overview {
    area: Rect,
    across: i16,
    down: i16,
}

impl Overview {
    pub fn of(map: &Grid<Tile>, area: Rect) -> Self {
        let shrink = |size: i16, room: i16| (size + room - 1) / room;
        Self {
            area,
            across: shrink(map.width(), area.width),
            down: shrink(map.height(), area.height),
        }
    }

    pub fn on_screen(self, cell: Pos) -> Pos {
        Pos::new(self.area.x + cell.x / self.across, self.area.y + cell.y / self.down)
    }

    /// The cell that stands for a place: stairs if its block has any, then floor, then corridor.
    pub fn best_cell(self, view: &View, screen: Pos) -> Pos {
        let (x, y) = ((screen.x - self.area.x) * self.across, (screen.y - self.area.y) * self.down);
        let block = Rect { x, y, width: self.across, height: self.down };
        let rank = |&cell: &Pos| {
            let (tile, distance) = (view.tile(cell), cell.squared_distance(block.centre()));
            (tile.is_stairs(), tile == Tile::Floor, tile.is_open(), -distance)
        };
        block.cells().max_by_key(rank).unwrap_or(block.centre())
    }

    /// A panel draws this at every step, so each row of blocks is summed up in whole rows of cells.
    pub fn draw(self, guide: &dyn Guide, frame: &mut Frame) {
        let map = guide.cells().map;
        let looks =
            Tile::ALL.map(|it| Cell::new(it.glyph(), paint::tile_style(it, it != Tile::Corridor)));
        let width = map.width() as usize;
        let (mut floor, mut present) = (vec![0_u8; width], vec![0_u8; width]);
        for (y, rows) in (self.area.y..).zip(map.cells().chunks(width * self.down as usize)) {
            floor.fill(0);
            present.fill(0);
            for row in rows.chunks(width) {
                for ((floor, present), &tile) in floor.iter_mut().zip(&mut present).zip(row) {
                    *floor += u8::from(tile == Tile::Floor);
                    *present |= u8::from(tile == Tile::Corridor)
                        | u8::from(tile == Tile::Up) << 1
                        | u8::from(tile == Tile::Down) << 2;
                }
            }
            let blocks =
                floor.chunks(self.across as usize).zip(present.chunks(self.across as usize));
            for (cell, (floor, present)) in
                frame.row_mut(y)[self.area.x as usize..].iter_mut().zip(blocks)
            {
                let floor: i16 = floor.iter().map(|&it| i16::from(it)).sum();
                *cell = looks[match present.iter().fold(0, |all, it| all | it) {
                    4.. => Tile::Down,
                    2.. => Tile::Up,
                    // A sliver of floor would fatten every room until they all ran together.
                    _ if floor * 3 > self.across * self.down => Tile::Floor,
                    1 => Tile::Corridor,
                    0 => Tile::Rock,
                } as usize];
            }
        }
        paint::creatures(guide, |cell| Some(self.on_screen(cell)), frame);
    }
}
