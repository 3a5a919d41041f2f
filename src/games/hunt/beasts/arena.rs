//! The ground of one fight: a room's floor and its doorways.

use super::FightRules;
use crate::game::marks;
use crate::grid::{Dir, Grid, Pos, Rect, breadth_first};
use std::sync::OnceLock;

/// The distance between two cells that no path joins.
const NO_WALK: u8 = u8::MAX;

/// What a cell is to a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// Rock, a pillar, or a tunnel beyond its doorway.
    Outside,
    Floor,
    /// A tunnel's first cell. Marks reach it, but no beast walks there.
    Doorway,
}

/// The floor and doorways of one room, in the level's coordinates, and the rules of its fights.
#[derive(Clone, Debug)]
pub struct Arena {
    rules: FightRules,
    area: Rect,
    terrain: Grid<Terrain>,
    /// Whoever steps on it has won the room.
    pub brazier: Option<Pos>,
    pillars: Vec<Pos>,
    /// For each cell, its neighbours that are in the arena. Cells are numbered by `offset`.
    beside: Vec<Vec<usize>>,
    /// For each cell, the number of steps to it from every other. Filled in when first needed.
    walks: Vec<OnceLock<Vec<u8>>>,
}

impl Arena {
    /// `area` is a box that holds the room and its doorways.
    pub fn new(area: Rect, rules: FightRules, terrain: impl Fn(Pos) -> Terrain) -> Self {
        let cells: Vec<Terrain> = area.cells().map(terrain).collect();
        let walks = vec![OnceLock::new(); cells.len()];
        let terrain = Grid::from_cells(area.width, area.height, cells).expect("one for each cell");
        let mut arena = Self {
            rules,
            area,
            terrain,
            brazier: None,
            pillars: Vec::new(),
            beside: Vec::new(),
            walks,
        };
        let beside = |pos: Pos| {
            let cells = pos.neighbours().into_iter().filter(|&next| arena.contains(next));
            cells.map(|next| arena.offset(next)).collect()
        };
        arena.beside = area.cells().map(beside).collect();
        arena.pillars = area.cells().filter(|&pos| arena.is_pillar(pos)).collect();
        arena
    }

    pub fn rules(&self) -> &FightRules {
        &self.rules
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn terrain(&self, pos: Pos) -> Terrain {
        self.terrain.get(pos.shifted(-self.area.x, -self.area.y)).unwrap_or(Terrain::Outside)
    }

    /// Whether `pos` is floor or a doorway.
    pub fn contains(&self, pos: Pos) -> bool {
        self.terrain(pos) != Terrain::Outside
    }

    /// Whether `pos` is rock with floor on all four sides.
    pub fn is_pillar(&self, pos: Pos) -> bool {
        !self.contains(pos) && Dir::STRAIGHT.iter().all(|&dir| self.contains(pos + dir))
    }

    pub fn pillars(&self) -> impl Iterator<Item = Pos> {
        self.pillars.iter().copied()
    }

    /// This arena with floor in place of a pillar.
    pub fn without(&self, pillar: Pos) -> Self {
        let terrain = |pos| if pos == pillar { Terrain::Floor } else { self.terrain(pos) };
        Self::new(self.area, self.rules.clone(), terrain)
    }

    pub fn cells(&self, terrain: Terrain) -> impl Iterator<Item = Pos> {
        self.area.cells().filter(move |&pos| self.terrain(pos) == terrain)
    }

    pub fn nearest_doorway(&self, from: Pos) -> Option<Pos> {
        self.cells(Terrain::Doorway).min_by_key(|&doorway| self.walk(doorway, from))
    }

    /// The cells after `from` in one direction, up to rock.
    pub fn line(&self, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        marks::line(from, dir, |pos| self.contains(pos))
    }

    /// The steps between two cells of the arena, round pillars but through beasts.
    pub fn walk(&self, from: Pos, to: Pos) -> u8 {
        self.walks_to(to)(from)
    }

    /// Like [`walk`](Self::walk), but quicker when many distances to one cell are needed.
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
