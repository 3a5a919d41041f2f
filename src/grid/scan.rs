//! Searches of a grid that every frame makes, and that find few cells.
//!
//! Each first tests a whole stretch with no early exit, so the compiler compares many cells at once.

use super::{Grid, Pos, Rect};

const STRETCH: usize = 16;

impl<T: Copy + PartialEq> Grid<T> {
    pub fn holds(&self, value: T) -> bool {
        holds(&self.cells, value)
    }

    /// Where `area`, which must lie on the grid, has this value, row by row.
    pub fn find_in(&self, area: Rect, value: T) -> impl Iterator<Item = Pos> {
        let rows = (area.y..).zip(self.rows(area)).filter(move |(_, row)| holds(row, value));
        rows.flat_map(move |(y, row)| {
            (area.x..).zip(row).filter(move |it| *it.1 == value).map(move |it| Pos::new(it.0, y))
        })
    }

    /// The cells that differ from those of `other`, a grid of the same size, row by row.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = (Pos, T)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let at = next + first_difference(&self.cells[next..], &other.cells[next..])?;
            next = at + 1;
            Some((self.pos_of(at), self.cells[at]))
        })
    }
}

fn holds<T: Copy + PartialEq>(cells: &[T], value: T) -> bool {
    cells.iter().fold(false, |found, &cell| found | (cell == value))
}

fn first_difference<T: PartialEq>(one: &[T], other: &[T]) -> Option<usize> {
    let is_alike =
        |(a, b): &(&[T], &[T])| a.iter().zip(*b).fold(true, |is_alike, (a, b)| is_alike & (a == b));
    let stretches = one.chunks_exact(STRETCH).zip(other.chunks_exact(STRETCH));
    let alike = STRETCH * stretches.take_while(is_alike).count();
    Some(alike + one[alike..].iter().zip(&other[alike..]).position(|(a, b)| a != b)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn quick_searches_find_what_a_plain_one_does() {
        for seed in 0..200 {
            let mut dice = Dice::new(seed);
            let blank = Grid::filled(dice.between(3..=40), dice.between(3..=9), false);
            let (mut grid, rarity) = (blank.clone(), 1 + dice.below(60));
            grid.cells_mut().iter_mut().for_each(|cell| *cell = dice.one_in(rarity));
            let (set, inside) = (Vec::from_iter(grid.find_all(|it| it)), grid.interior());
            assert_eq!(grid.holds(true), !set.is_empty());
            assert!(grid.differences(&blank).eq(set.iter().map(|&pos| (pos, true))));
            assert!(
                grid.find_in(inside, true).eq(set.into_iter().filter(|&it| inside.contains(it)))
            );
        }
    }
}
