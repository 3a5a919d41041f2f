//! A level of the dungeon: rock of some hardness, and the rooms and corridors cut into it.

pub mod distances;
pub mod generate;
pub mod paths;
pub mod sight;

use crate::dice::Dice;
use crate::grid::{Grid, Pos, Rect, breadth_first};
use serde::{Deserialize, Serialize};

/// The width of the assignment's level, which is the largest.
pub const WIDTH: i16 = 160;
pub const HEIGHT: i16 = 105;
/// The width of a level that fits one screen, as in every term but Spring 2017.
pub const SMALL_WIDTH: i16 = 80;
pub const SMALL_HEIGHT: i16 = 21;
/// The hardness of a cell that can be walked on.
pub const OPEN: u8 = 0;
/// The hardness that cannot be dug.
pub const BEDROCK: u8 = 255;
/// The hardness that one dig takes off.
pub const DIG: u8 = 85;

/// What a cell looks like. Saves store these numbers, so new tiles go at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Tile {
    /// Only on the player's own map: a cell never seen.
    #[default]
    Unknown,
    Rock,
    Floor,
    Corridor,
    Up,
    Down,
    /// Rock that the next dig will break.
    Cracked,
    /// A hole in the floor. Light and missiles cross it, but it cannot be walked on.
    Pit,
}

impl Tile {
    pub const ALL: [Tile; 8] = {
        use Tile::*;
        [Unknown, Rock, Floor, Corridor, Up, Down, Cracked, Pit]
    };

    pub fn is_open(self) -> bool {
        matches!(self, Tile::Floor | Tile::Corridor | Tile::Up | Tile::Down)
    }

    pub fn is_stairs(self) -> bool {
        matches!(self, Tile::Up | Tile::Down)
    }

    pub const fn glyph(self) -> char {
        match self {
            Tile::Unknown | Tile::Rock => ' ',
            Tile::Floor => '.',
            Tile::Corridor => '#',
            Tile::Up => '<',
            Tile::Down => '>',
            Tile::Cracked => '*',
            Tile::Pit => '^',
        }
    }
}

impl From<Tile> for u8 {
    fn from(tile: Tile) -> u8 {
        tile as u8
    }
}

impl TryFrom<u8> for Tile {
    type Error = ();

    fn try_from(byte: u8) -> Result<Tile, ()> {
        Tile::ALL.get(usize::from(byte)).copied().ok_or(())
    }
}

/// How hardness becomes a weight on the tunnelling map. The course moved one boundary by one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weighting {
    #[default]
    UntilSpring2017,
    FromFall2017,
}

impl Weighting {
    /// From 1 for open or soft cells to 3 for the hardest, or 0 for what cannot be dug.
    pub fn weight(self, hardness: u8) -> u8 {
        match hardness {
            0..=84 => 1,
            85..=169 => 2,
            170 if self == Weighting::UntilSpring2017 => 2,
            170..=254 => 3,
            BEDROCK => 0,
        }
    }
}

/// One floor of the dungeon: its rock, its rooms and its stairs.
///
/// The outer ring is always bedrock, so whoever stands on a level has eight neighbours on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    hardness: Grid<u8>,
    tiles: Grid<Tile>,
    rooms: Vec<Rect>,
    weighting: Weighting,
}

impl Level {
    /// An open cell inside a room's rectangle is floor, and any other is corridor. The rooms must
    /// lie on the grid.
    pub fn new(mut hardness: Grid<u8>, rooms: Vec<Rect>, weighting: Weighting) -> Self {
        for pos in outer_ring(hardness.area()) {
            hardness[pos] = BEDROCK;
        }
        let mut tiles = hardness.map(|_| Tile::Corridor);
        for &room in &rooms {
            tiles.fill(room, Tile::Floor);
        }
        for (tile, &hardness) in tiles.cells_mut().iter_mut().zip(hardness.cells()) {
            if hardness != OPEN {
                *tile = Tile::Rock;
            }
        }
        Self { hardness, tiles, rooms, weighting }
    }

    pub fn with_weighting(self, weighting: Weighting) -> Self {
        Self { weighting, ..self }
    }

    pub fn hardness(&self) -> &Grid<u8> {
        &self.hardness
    }

    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    pub fn rooms(&self) -> &[Rect] {
        &self.rooms
    }

    pub fn weighting(&self) -> Weighting {
        self.weighting
    }

    pub fn is_open(&self, pos: Pos) -> bool {
        self.hardness.get(pos) == Some(OPEN)
    }

    /// Opens a cell of the interior as floor, corridor or stairs.
    pub fn carve(&mut self, pos: Pos, tile: Tile) {
        debug_assert!(tile.is_open() && self.tiles.interior().contains(pos));
        self.hardness[pos] = OPEN;
        self.tiles[pos] = tile;
    }

    /// Makes a pit of an open cell. It holds no rock, so the level still calls it open, though its
    /// tile is not.
    pub fn add_pit(&mut self, pos: Pos) {
        debug_assert!(self.is_open(pos));
        self.tiles[pos] = Tile::Pit;
    }

    /// Fills a cell with rock that cannot be dug.
    pub fn add_pillar(&mut self, pos: Pos) {
        self.hardness[pos] = BEDROCK;
        self.tiles[pos] = Tile::Rock;
    }

    /// Digs once at rock, and says whether it gave way.
    pub fn dig(&mut self, pos: Pos) -> bool {
        match self.hardness[pos] {
            OPEN | BEDROCK => {}
            1..=DIG => self.carve(pos, Tile::Corridor),
            _ => self.hardness[pos] -= DIG,
        }
        self.is_open(pos)
    }

    /// A random cell to start on, in the part of the level with the most room to walk.
    pub fn pick_start(&self, dice: &mut Dice) -> Option<Pos> {
        let largest = self.parts().into_iter().max_by_key(Vec::len)?;
        dice.pick(&self.best_spots(largest))
    }

    /// Adds whichever staircases cannot be reached from `you`, as far as there are cells for them.
    pub fn add_missing_stairs(&mut self, you: Pos, dice: &mut Dice) {
        let part = self.part_around(you);
        for stairs in [Tile::Down, Tile::Up] {
            if part.iter().any(|&pos| self.tiles[pos] == stairs) {
                continue;
            }
            let mut free: Vec<Pos> =
                part.iter().copied().filter(|&pos| !self.tiles[pos].is_stairs()).collect();
            if free.len() > 1 {
                free.retain(|&pos| pos != you);
            }
            if let Some(pos) = dice.pick(&self.best_spots(free)) {
                self.carve(pos, stairs);
            }
        }
    }

    /// The open cells, grouped by what can be walked between.
    pub fn parts(&self) -> Vec<Vec<Pos>> {
        let mut taken = self.tiles.map(|_| false);
        let mut parts = Vec::new();
        for pos in self.tiles.find_all(Tile::is_open) {
            if !taken[pos] {
                let part = self.part_around(pos);
                for &pos in &part {
                    taken[pos] = true;
                }
                parts.push(part);
            }
        }
        parts
    }

    /// Every cell that can be walked to from `start`.
    fn part_around(&self, start: Pos) -> Vec<Pos> {
        breadth_first(start, Pos::neighbours, |_, to| self.is_open(to))
            .map(|reached| reached.place)
            .collect()
    }

    /// The room floor among `cells`, or all of them if there is none.
    fn best_spots(&self, mut cells: Vec<Pos>) -> Vec<Pos> {
        if cells.iter().any(|&pos| self.tiles[pos] == Tile::Floor) {
            cells.retain(|&pos| self.tiles[pos] == Tile::Floor);
        }
        cells
    }

    /// Whether a level from a save has a legal size, a ring of bedrock, and tiles that agree with
    /// its hardness. The rules rely on all three.
    pub fn is_sound(&self) -> bool {
        let area = self.hardness.area();
        let agrees = |pos| {
            let tile: Tile = self.tiles[pos];
            self.is_open(pos) == (tile.is_open() || tile == Tile::Pit) && tile != Tile::Unknown
        };
        (3..=WIDTH).contains(&area.width)
            && (3..=HEIGHT).contains(&area.height)
            && self.tiles.area() == area
            && outer_ring(area).all(|pos| self.hardness[pos] == BEDROCK)
            && area.cells().all(agrees)
    }
}

/// The cells along the edge of a grid's area.
pub fn outer_ring(area: Rect) -> impl Iterator<Item = Pos> {
    let (right, bottom) = (area.width - 1, area.height - 1);
    let rows = (0..=right).flat_map(move |x| [Pos::new(x, 0), Pos::new(x, bottom)]);
    rows.chain((1..bottom).flat_map(move |y| [Pos::new(0, y), Pos::new(right, y)]))
}
