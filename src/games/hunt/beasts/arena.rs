//! The ground of one fight: a room's floor and its doorways.

use super::breeds::FightRules;
use crate::grid::{Dir, Grid, Pos, Rect, breadth_first};
use std::sync::OnceLock;

/// The length of a walk that cannot be made.
const NO_WALK: u8 = u8::MAX;

/// What a cell is to a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// Rock, a pillar, or a tunnel beyond its doorway.
    Outside,
    Floor,
    /// A tunnel's first cell. Marks reach it, but no beast walks there.
    Doorway,
}

/// A room's floor and doorways, by their places on the level, and the rules that hold there.
#[derive(Clone, Debug)]
pub struct Arena {
    rules: FightRules,
    area: Rect,
    footing: Grid<Footing>,
    /// For each cell, the cells beside it that are in the arena. All are counted as in `walks`.
    beside: Vec<Vec<usize>>,
    /// For each cell, the length of the walk to it from every other. Filled in when first needed.
    walks: Vec<OnceLock<Vec<u8>>>,
}

impl Arena {
    /// `area` takes in the room and its doorways.
    pub fn new(area: Rect, rules: FightRules, footing: impl Fn(Pos) -> Footing) -> Self {
        let cells: Vec<Footing> = area.cells().map(footing).collect();
        let walks = vec![OnceLock::new(); cells.len()];
        let footing = Grid::from_cells(area.width, area.height, cells).expect("one for each cell");
        let mut arena = Self { rules, area, footing, beside: Vec::new(), walks };
        let beside = |pos: Pos| {
            let cells = pos.neighbours().into_iter().filter(|&it| arena.contains(it));
            cells.map(|it| arena.offset(it)).collect()
        };
        arena.beside = area.cells().map(beside).collect();
        arena
    }

    pub fn rules(&self) -> &FightRules {
        &self.rules
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn footing(&self, pos: Pos) -> Footing {
        self.footing.get(pos.shifted(-self.area.x, -self.area.y)).unwrap_or(Footing::Outside)
    }

    /// Whether `pos` is floor or a doorway.
    pub fn contains(&self, pos: Pos) -> bool {
        self.footing(pos) != Footing::Outside
    }

    pub fn cells(&self, footing: Footing) -> impl Iterator<Item = Pos> {
        self.area.cells().filter(move |&pos| self.footing(pos) == footing)
    }

    pub fn nearest_doorway(&self, from: Pos) -> Option<Pos> {
        self.cells(Footing::Doorway).min_by_key(|&doorway| self.walk(doorway, from))
    }

    /// The cells after `from` in one direction, up to rock.
    pub fn line(&self, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        std::iter::successors(Some(from + dir), move |&pos| Some(pos + dir))
            .take_while(|&pos| self.contains(pos))
    }

    /// The steps between two cells of the arena, round pillars but through beasts.
    pub fn walk(&self, from: Pos, to: Pos) -> u8 {
        self.walks_to(to)(from)
    }

    /// The same, for many walks to one cell.
    pub fn walks_to(&self, to: Pos) -> impl Fn(Pos) -> u8 {
        let walks = self.walks[self.offset(to)].get_or_init(|| {
            let mut walks = vec![NO_WALK; self.walks.len()];
            let beside = |cell: usize| self.beside[cell].iter().copied();
            for cell in breadth_first(self.offset(to), beside, |_, _| true) {
                walks[cell.place] = cell.steps as u8;
            }
            walks
        });
        move |from| walks[self.offset(from)]
    }

    fn offset(&self, pos: Pos) -> usize {
        (pos.y - self.area.y) as usize * self.area.width as usize + (pos.x - self.area.x) as usize
    }
}
