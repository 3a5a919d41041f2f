//! Positions, directions, a value for every cell, and the search that finds ways between them.

mod scan;
mod search;

pub use search::{Numbered, Reached, breadth_first};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;
use std::fmt;
use std::ops::{Add, Index, IndexMut};

/// A cell of a level or of the screen, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pos {
    pub x: i16,
    pub y: i16,
}

impl Pos {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    pub const fn shifted(self, dx: i16, dy: i16) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// King's moves to `other`, whatever is in the way.
    pub fn steps_to(self, other: Pos) -> i16 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The square of the true distance, for choosing the straightest of equal steps.
    pub fn squared_distance(self, other: Pos) -> i32 {
        i32::from(self.x - other.x).pow(2) + i32::from(self.y - other.y).pow(2)
    }

    pub fn neighbours(self) -> [Pos; 8] {
        Dir::OFFSETS.map(|(dx, dy)| self.shifted(dx, dy))
    }

    /// The sign of each offset; `None` from a cell to itself.
    pub fn dir_to(self, other: Pos) -> Option<Dir> {
        let signs = ((other.x - self.x).signum(), (other.y - self.y).signum());
        Dir::ALL.into_iter().find(|dir| dir.offset() == signs)
    }
}

impl Numbered for Pos {
    fn number(self) -> usize {
        usize::from(u16::from_be_bytes([self.y as u8, self.x as u8]))
    }
}

/// Row first, as the course writes positions.
impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.y, self.x)
    }
}

impl Add<Dir> for Pos {
    type Output = Pos;

    fn add(self, dir: Dir) -> Pos {
        let (dx, dy) = dir.offset();
        self.shifted(dx, dy)
    }
}

/// One of the eight ways to a neighbouring cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dir {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Dir {
    /// Straight steps come first, so that ties go to them.
    pub const ALL: [Dir; 8] = {
        use Dir::*;
        [North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest]
    };
    pub const STRAIGHT: [Dir; 4] = [Dir::North, Dir::East, Dir::South, Dir::West];

    /// In the order of [`ALL`](Self::ALL).
    const OFFSETS: &[(i16, i16); 8] =
        &[(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

    pub const fn offset(self) -> (i16, i16) {
        Self::OFFSETS[self as usize]
    }

    pub fn is_straight(self) -> bool {
        Self::STRAIGHT.contains(&self)
    }
}

/// A block of cells, by its top left corner and its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub x: i16,
    pub y: i16,
    pub width: i16,
    pub height: i16,
}

impl Rect {
    /// The square that reaches `radius` cells from `centre`.
    pub fn around(centre: Pos, radius: i16) -> Self {
        Rect { x: centre.x, y: centre.y, width: 1, height: 1 }.grown(radius)
    }

    pub fn grown(self, by: i16) -> Self {
        Rect {
            x: self.x - by,
            y: self.y - by,
            width: self.width + 2 * by,
            height: self.height + 2 * by,
        }
    }

    pub fn contains(self, pos: Pos) -> bool {
        let within = |at: i16, from: i16, size: i16| {
            (0..size.into()).contains(&(i32::from(at) - i32::from(from)))
        };
        within(pos.x, self.x, self.width) && within(pos.y, self.y, self.height)
    }

    pub fn lies_within(self, other: Rect) -> bool {
        let last = |from: i16, size: i16| from.saturating_add(size.saturating_sub(1));
        self.width > 0
            && self.height > 0
            && other.contains(Pos::new(self.x, self.y))
            && other.contains(Pos::new(last(self.x, self.width), last(self.y, self.height)))
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.x < other.x + other.width
            && other.x < self.x + self.width
            && self.y < other.y + other.height
            && other.y < self.y + self.height
    }

    pub fn centre(self) -> Pos {
        Pos::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        let row = move |y| (self.x..self.x + self.width).map(move |x| Pos::new(x, y));
        (self.y..self.y + self.height).flat_map(row)
    }
}

/// A value for every cell of a level or of the screen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid<T> {
    width: i16,
    height: i16,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(width: i16, height: i16, value: T) -> Self {
        Self { width, height, cells: vec![value; width as usize * height as usize] }
    }

    /// Takes the cells row by row; `None` if they do not make that size.
    pub fn from_cells(width: i16, height: i16, cells: Vec<T>) -> Option<Self> {
        let fits = width >= 0 && height >= 0 && cells.len() == width as usize * height as usize;
        fits.then_some(Self { width, height, cells })
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        let cells = self.cells.iter().map(|&cell| convert(cell)).collect();
        Grid { width: self.width, height: self.height, cells }
    }

    pub fn width(&self) -> i16 {
        self.width
    }

    pub fn height(&self) -> i16 {
        self.height
    }

    pub fn area(&self) -> Rect {
        Rect { x: 0, y: 0, width: self.width, height: self.height }
    }

    /// Everything but the outer ring.
    pub fn interior(&self) -> Rect {
        self.area().grown(-1)
    }

    pub fn get(&self, pos: Pos) -> Option<T> {
        // A negative number becomes a huge one, which saves two comparisons.
        let is_inside = (pos.x as u16) < self.width as u16 && (pos.y as u16) < self.height as u16;
        is_inside.then(|| self[pos])
    }

    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub fn row(&self, y: i16) -> &[T] {
        &self.cells[self.offset(Pos::new(0, y))..][..self.width as usize]
    }

    pub fn row_mut(&mut self, y: i16) -> &mut [T] {
        let start = self.offset(Pos::new(0, y));
        &mut self.cells[start..][..self.width as usize]
    }

    /// The rows of `area`, which must lie on the grid.
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = &[T]> {
        let row = move |y| &self.row(y)[area.x as usize..][..area.width as usize];
        (area.y..area.y + area.height).map(row)
    }

    /// Sets the cells of `area`, which must lie on the grid.
    pub fn fill(&mut self, area: Rect, value: T) {
        for y in area.y..area.y + area.height {
            self.row_mut(y)[area.x as usize..][..area.width as usize].fill(value);
        }
    }

    /// Where the cells that pass `test` are, row by row.
    pub fn find_all(&self, test: impl Fn(T) -> bool) -> impl Iterator<Item = Pos> {
        let found = self.cells.iter().enumerate().filter(move |&(_, &cell)| test(cell));
        found.map(|(at, _)| self.pos_of(at))
    }
}

impl<T> Grid<T> {
    fn pos_of(&self, offset: usize) -> Pos {
        let width = self.width as usize;
        Pos::new((offset % width) as i16, (offset / width) as i16)
    }

    fn offset(&self, pos: Pos) -> usize {
        debug_assert!((0..self.width).contains(&pos.x), "{pos} is off the grid");
        pos.y as usize * self.width as usize + pos.x as usize
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.offset(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos);
        &mut self.cells[offset]
    }
}

/// Saved as one byte to a cell: a list of 16,800 named values would be slow and large.
impl<T: Copy + Into<u8>> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.width, self.height, ByteBuf::from(self.map(T::into).cells)).serialize(serializer)
    }
}

impl<'de, T: Copy + TryFrom<u8>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (width, height, bytes) = <(i16, i16, ByteBuf)>::deserialize(deserializer)?;
        let cells: Option<Vec<T>> = bytes.iter().map(|&byte| T::try_from(byte).ok()).collect();
        cells
            .and_then(|cells| Self::from_cells(width, height, cells))
            .ok_or_else(|| D::Error::custom("a map does not match its size"))
    }
}
