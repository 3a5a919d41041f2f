//! A set of a level's cells, as bits, for a wave to spread through.

use super::weights::ROW;
use crate::dungeon::HEIGHT;
use crate::grid::Pos;
use std::mem::replace;
use std::ops::Range;

/// The most that a cell can cost a monster.
pub const HEAVIEST: usize = 3;
const _: () = assert!(HEIGHT as u32 <= 2 * u64::BITS);

/// Two numbers for each column: the bits of its even rows and of its odd ones. Every column then
/// takes the same few operations, and the compiler does several columns at once.
#[derive(Clone, Copy, Debug)]
pub struct Cells([[u64; ROW]; 2]);

impl Cells {
    pub const NONE: Cells = Cells([[0; ROW]; 2]);

    pub fn contains(&self, pos: Pos) -> bool {
        self.0[pos.y as usize % 2][pos.x as usize] >> (pos.y / 2) & 1 == 1
    }

    /// Whether it has this cell of the interior, or a neighbour.
    pub fn touches(&self, pos: Pos) -> bool {
        self.touched_in(pos.x as usize)[pos.y as usize % 2] >> (pos.y / 2) & 1 == 1
    }

    pub fn count(&self) -> u32 {
        self.0.as_flattened().iter().map(|bits| bits.count_ones()).sum()
    }

    pub fn has_any_in(&self, column: usize) -> bool {
        self.0[0][column] | self.0[1][column] != 0
    }

    pub fn set(&mut self, pos: Pos, is_in: bool) {
        let (bits, nth) = (&mut self.0[pos.y as usize % 2][pos.x as usize], pos.y / 2);
        *bits = *bits & !(1 << nth) | u64::from(is_in) << nth;
    }

    /// Lets a moment pass for a wave that these cells pass on. Of the cells that they touch, those
    /// of weight 1 pass it on `next`, and heavier ones first go through `waiting`, from its end.
    // On its own, the compiler can tell that the sets do not overlap.
    #[inline(never)]
    pub fn pass_on<const WAITS: usize>(
        &self,
        by_weight: &[Cells; HEAVIEST],
        next: &mut Cells,
        waiting: &mut [Cells; WAITS],
        columns: Range<usize>,
    ) {
        for x in columns.start.max(1)..columns.end.min(ROW - 1) {
            for (half, touched) in self.touched_in(x).into_iter().enumerate() {
                let touched_of = |nth: usize| touched & by_weight[nth].0[half][x];
                let mut moved_up = 0;
                for nth in (0..WAITS).rev() {
                    moved_up =
                        replace(&mut waiting[nth].0[half][x], touched_of(nth + 1) | moved_up);
                }
                next.0[half][x] = touched_of(0) | moved_up;
            }
        }
    }

    #[inline(always)]
    fn touched_in(&self, x: usize) -> [u64; 2] {
        let beside = |rows: &[u64; ROW]| rows[x - 1] | rows[x] | rows[x + 1];
        let (even, odd) = (beside(&self.0[0]), beside(&self.0[1]));
        [even | odd | odd << 1, even | odd | even >> 1]
    }
}
