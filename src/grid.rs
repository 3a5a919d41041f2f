//! Positions, directions, rectangles, a value for every cell, and breadth-first search.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;
use std::collections::VecDeque;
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

    /// The steps to `other` if nothing is in the way. A diagonal step counts as one.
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

    /// The direction that goes towards `other` on both axes. `None` from a cell to itself.
    pub fn dir_to(self, other: Pos) -> Option<Dir> {
        let signs = ((other.x - self.x).signum(), (other.y - self.y).signum());
        Dir::ALL.into_iter().find(|dir| dir.offset() == signs)
    }
}

impl Numbered for Pos {
    fn number(self) -> usize {
        // No level is as wide or as high as 256 cells.
        usize::from(self.y as u8) * 256 + usize::from(self.x as u8)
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

    /// With `by` more cells on every side, or fewer if `by` is negative.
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

    /// Whether it has any cells, and `other` has them all.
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

    /// `None` if `pos` is off the grid.
    pub fn get(&self, pos: Pos) -> Option<T> {
        let is_inside = 0 <= pos.x && pos.x < self.width && 0 <= pos.y && pos.y < self.height;
        if is_inside { Some(self[pos]) } else { None }
    }

    /// All the values, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub fn row(&self, y: i16) -> &[T] {
        &self.cells[self.index_of(Pos::new(0, y))..][..self.width as usize]
    }

    pub fn row_mut(&mut self, y: i16) -> &mut [T] {
        let start = self.index_of(Pos::new(0, y));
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
        found.map(|(index, _)| self.pos_of(index))
    }
}

impl<T: Copy + PartialEq> Grid<T> {
    /// Whether any cell has this value.
    pub fn holds(&self, value: T) -> bool {
        self.cells.contains(&value)
    }

    /// Where `area`, which must lie on the grid, has this value, row by row.
    pub fn find_in(&self, area: Rect, value: T) -> impl Iterator<Item = Pos> {
        area.cells().filter(move |&pos| self[pos] == value)
    }
}

impl<T> Grid<T> {
    fn pos_of(&self, index: usize) -> Pos {
        let width = self.width as usize;
        Pos::new((index % width) as i16, (index / width) as i16)
    }

    /// Where the value for `pos` is among the [`cells`](Self::cells).
    pub fn index_of(&self, pos: Pos) -> usize {
        debug_assert!((0..self.width).contains(&pos.x), "{pos} is off the grid");
        pos.y as usize * self.width as usize + pos.x as usize
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.index_of(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let index = self.index_of(pos);
        &mut self.cells[index]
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

/// A place that a search can visit: a cell of a level, or a room of a cave.
pub trait Numbered: Copy {
    /// A small number that no other place of its level or cave has.
    fn number(self) -> usize;
}

impl Numbered for usize {
    fn number(self) -> usize {
        self
    }
}

/// A place that a search came to, by a shortest way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reached<P> {
    pub place: P,
    pub steps: usize,
    /// `None` for the start itself.
    pub first_step: Option<P>,
}

/// Breadth-first search: the start, and then every place that it leads to, nearest first.
/// `allowed` says whether the step from one place to a neighbour may be taken.
///
/// Ties keep the order of `neighbours`. The search goes only as far as the caller reads.
pub fn breadth_first<P: Numbered, N: IntoIterator<Item = P>>(
    start: P,
    neighbours: impl Fn(P) -> N,
    allowed: impl Fn(Reached<P>, P) -> bool,
) -> impl Iterator<Item = Reached<P>> {
    let mut is_visited = vec![false; start.number() + 1];
    is_visited[start.number()] = true;
    let mut waiting = VecDeque::from([Reached { place: start, steps: 0, first_step: None }]);
    std::iter::from_fn(move || {
        let from = waiting.pop_front()?;
        for place in neighbours(from.place) {
            let number = place.number();
            if number >= is_visited.len() {
                is_visited.resize(number + 1, false);
            }
            if !is_visited[number] && allowed(from, place) {
                is_visited[number] = true;
                let first_step = from.first_step.or(Some(place));
                waiting.push_back(Reached { place, steps: from.steps + 1, first_step });
            }
        }
        Some(from)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_goes_round_a_wall_and_comes_to_each_cell_once() {
        let (area, goal) = (Rect { x: 0, y: 0, width: 3, height: 3 }, Pos::new(2, 0));
        let is_open = |pos: Pos| area.contains(pos) && (pos.x != 1 || pos.y == 2);
        let all =
            Vec::from_iter(breadth_first(Pos::new(0, 0), Pos::neighbours, |_, to| is_open(to)));
        assert_eq!(all.len(), 7);
        assert_eq!(all[6], Reached { place: goal, steps: 4, first_step: Some(Pos::new(0, 1)) });
    }
}
