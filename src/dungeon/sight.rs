//! Who sees whom: symmetric shadowcasting, so that no line of sight is one-way.

use super::Level;
use crate::grid::{Dir, Pos, Rect};

/// How far a monster sees, on each axis.
pub const RANGE: i16 = 20;
const SIDE: usize = 2 * RANGE as usize + 1;

/// The cells in sight of one cell: open ones whose centre is in the clear, and the rock around them.
#[derive(Clone, Debug)]
pub struct Sight {
    origin: Pos,
    rows: [u64; SIDE],
}

/// A fraction: cells sideways for each cell ahead.
#[derive(Clone, Copy)]
struct Slope {
    side: i16,
    ahead: i16,
}

impl Sight {
    pub fn from(level: &Level, origin: Pos, range: i16) -> Self {
        let mut sight = Self { origin, rows: [0; SIDE] };
        sight.light(origin);
        for facing in Dir::STRAIGHT {
            let wedge = (Slope { side: -1, ahead: 1 }, Slope { side: 1, ahead: 1 });
            sight.scan(level, facing, 1..=range.min(RANGE), wedge);
        }
        sight
    }

    /// For light that follows other rules. Cells out of range are left out.
    pub fn of_cells(origin: Pos, cells: impl IntoIterator<Item = Pos>) -> Self {
        let mut sight = Self { origin, rows: [0; SIDE] };
        cells
            .into_iter()
            .filter(|&pos| origin.steps_to(pos) <= RANGE)
            .for_each(|pos| sight.light(pos));
        sight
    }

    /// Adds the rock that lies next to any of its cells.
    pub fn with_walls(mut self, level: &Level) -> Self {
        let mut rim = self.clone();
        for (y, row) in rim.rows.iter_mut().enumerate() {
            let near = self.rows[y.saturating_sub(1)..SIDE.min(y + 2)].iter().fold(0, |a, b| a | b);
            *row = (near << 1 | near | near >> 1) & !*row & ((1 << SIDE) - 1);
        }
        rim.cells().filter(|&pos| !level.is_open(pos)).for_each(|pos| self.light(pos));
        self
    }

    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        (-RANGE..).zip(self.rows).flat_map(move |(dy, mut row)| {
            std::iter::from_fn(move || {
                let dx = (row != 0).then(|| row.trailing_zeros() as i16 - RANGE)?;
                row &= row - 1;
                Some(self.origin.shifted(dx, dy))
            })
        })
    }

    pub fn origin(&self) -> Pos {
        self.origin
    }

    pub fn includes(&self, pos: Pos) -> bool {
        let (row, column) = (pos.y - self.origin.y + RANGE, pos.x - self.origin.x + RANGE);
        Rect::around(self.origin, RANGE).contains(pos) && self.rows[row as usize] >> column & 1 == 1
    }

    fn light(&mut self, pos: Pos) {
        self.rows[(pos.y - self.origin.y + RANGE) as usize] |= 1 << (pos.x - self.origin.x + RANGE);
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
    use crate::grid::Grid;

    #[test]
    fn light_shows_the_rock_beside_it_and_no_more_floor() {
        let mut hardness = Grid::filled(9, 9, 1);
        hardness.fill(Rect { x: 4, y: 4, width: 3, height: 1 }, 0);
        let (level, you) = (Level::new(hardness, Vec::new(), Weighting::default()), Pos::new(4, 4));
        let light = Sight::of_cells(you, [you]).with_walls(&level);
        assert!(light.cells().eq(Rect::around(you, 1).cells().filter(|&it| it != Pos::new(5, 4))));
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
                .map(|it| Sight::from(&level, it, RANGE))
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
