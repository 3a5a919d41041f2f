//! Who sees whom, by symmetric shadowcasting: if you can see a monster, it can see you.
//!
//! The view is cut into four wedges, one for each straight direction. A wedge is scanned a row at a
//! time, going outwards. Rock in a row splits the wedge into narrower ones, which go on by themselves.

use super::Level;
use crate::grid::{Dir, Grid, Pos};

/// How far a monster sees, on each axis. Nobody sees further.
pub const RANGE: i16 = 20;

/// The cells in sight of one cell: open ones whose centre is in the clear, and the rock around them.
#[derive(Clone, Debug)]
pub struct Sight {
    origin: Pos,
    cells: Vec<Pos>,
    /// The same cells as a square with the origin in its middle, for looking one up.
    is_lit: Grid<bool>,
}

/// One side of a wedge, as a fraction: so many cells sideways for so many ahead.
#[derive(Clone, Copy)]
struct Slope {
    side: i16,
    ahead: i16,
}

impl Sight {
    pub fn from(level: &Level, origin: Pos, range: i16) -> Self {
        let mut sight = Self::of_cells(origin, [origin]);
        for facing in Dir::STRAIGHT {
            let wedge = (Slope { side: -1, ahead: 1 }, Slope { side: 1, ahead: 1 });
            sight.scan(level, facing, 1..=range.min(RANGE), wedge);
        }
        sight
    }

    /// For light that follows other rules. Cells out of range are left out.
    pub fn of_cells(origin: Pos, cells: impl IntoIterator<Item = Pos>) -> Self {
        let is_lit = Grid::filled(2 * RANGE + 1, 2 * RANGE + 1, false);
        let mut sight = Self { origin, cells: Vec::new(), is_lit };
        for pos in cells {
            sight.light(pos);
        }
        sight
    }

    /// Adds the rock that lies next to any of its cells.
    pub fn with_walls(mut self, level: &Level) -> Self {
        for pos in self.cells.clone() {
            for neighbour in pos.neighbours() {
                if !level.is_open(neighbour) {
                    self.light(neighbour);
                }
            }
        }
        self
    }

    /// Each cell once, in no particular order.
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        self.cells.iter().copied()
    }

    pub fn origin(&self) -> Pos {
        self.origin
    }

    pub fn includes(&self, pos: Pos) -> bool {
        self.is_lit.get(self.in_square(pos)) == Some(true)
    }

    fn in_square(&self, pos: Pos) -> Pos {
        pos.shifted(RANGE - self.origin.x, RANGE - self.origin.y)
    }

    fn light(&mut self, pos: Pos) {
        let in_square = self.in_square(pos);
        if self.is_lit.get(in_square) == Some(false) {
            self.is_lit[in_square] = true;
            self.cells.push(pos);
        }
    }

    /// Lights the first of `depths` between two slopes, then each wedge that gets past its rock.
    fn scan(
        &mut self,
        level: &Level,
        facing: Dir,
        depths: std::ops::RangeInclusive<i16>,
        wedge: (Slope, Slope),
    ) {
        if depths.is_empty() {
            return;
        }
        let (depth, beyond) = (*depths.start(), depths.start() + 1..=*depths.end());
        let (mut left, right) = wedge;
        let (dx, dy) = facing.offset();
        // Rounded to the nearest cell, with halves going towards the inside of the wedge.
        let first = (2 * depth * left.side + left.ahead).div_euclid(2 * left.ahead);
        let last = -(right.ahead - 2 * depth * right.side).div_euclid(2 * right.ahead);
        let mut was_open = None;
        for side in first..=last {
            let pos = self.origin.shifted(dx * depth + dy * side, dy * depth + dx * side);
            let is_open = level.is_open(pos);
            let centre_is_clear =
                side * left.ahead >= depth * left.side && side * right.ahead <= depth * right.side;
            if !is_open || centre_is_clear {
                self.light(pos);
            }
            let edge = Slope { side: 2 * side - 1, ahead: 2 * depth };
            match (was_open, is_open) {
                (Some(false), true) => left = edge,
                (Some(true), false) => self.scan(level, facing, beyond.clone(), (left, edge)),
                _ => {}
            }
            was_open = Some(is_open);
        }
        if was_open == Some(true) {
            self.scan(level, facing, beyond, (left, right));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::dungeon::{Tile, Weighting};
    use crate::grid::Rect;

    #[test]
    fn light_shows_the_rock_beside_it_and_no_more_floor() {
        let mut hardness = Grid::filled(9, 9, 1);
        hardness.fill(Rect { x: 4, y: 4, width: 3, height: 1 }, 0);
        let (level, you) = (Level::new(hardness, Vec::new(), Weighting::default()), Pos::new(4, 4));
        let light = Sight::of_cells(you, [you]).with_walls(&level);
        assert_eq!(light.cells().count(), 8);
        for pos in Rect::around(you, 1).cells() {
            assert_eq!(light.includes(pos), pos != Pos::new(5, 4));
        }
    }

    #[test]
    fn sight_is_never_one_way_and_always_takes_in_the_neighbours() {
        for seed in 0..10 {
            let mut dice = Dice::new(seed);
            let cells = (0..26 * 18).map(|_| u8::from(dice.one_in(5))).collect();
            let level = Level::new(
                Grid::from_cells(26, 18, cells).unwrap(),
                Vec::new(),
                Weighting::default(),
            );
            let sights: Vec<_> = level
                .tiles()
                .find_all(Tile::is_open)
                .map(|pos| Sight::from(&level, pos, RANGE))
                .collect();
            for a in &sights {
                assert!(a.origin.neighbours().iter().all(|&next| a.includes(next)));
                for b in &sights {
                    assert_eq!(
                        a.includes(b.origin),
                        b.includes(a.origin),
                        "{} and {}",
                        a.origin,
                        b.origin
                    );
                }
            }
        }
    }
}
