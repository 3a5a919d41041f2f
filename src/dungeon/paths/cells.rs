//! A set of a level's cells, as bits, which is quick to grow by a step in every direction.

use super::weights::ROW;
use crate::dungeon::HEIGHT;
use crate::grid::Pos;
use std::ops::Range;

const _: () = assert!(HEIGHT as u32 <= 2 * u64::BITS);

/// Two numbers for each column: the bits of its even rows and of its odd ones. Every column then
/// takes the same few operations, and the compiler does several columns at once.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    even: [u64; ROW],
    odd: [u64; ROW],
}

impl Cells {
    pub const NONE: Cells = Cells { even: [0; ROW], odd: [0; ROW] };

    pub fn contains(&self, pos: Pos) -> bool {
        has_row((self.even[pos.x as usize], self.odd[pos.x as usize]), pos.y)
    }

    /// Whether it has this cell of the interior, or a neighbour.
    pub fn touches(&self, pos: Pos) -> bool {
        has_row(self.touched_in(pos.x as usize), pos.y)
    }

    pub fn count(&self) -> u32 {
        self.even.iter().chain(&self.odd).map(|bits| bits.count_ones()).sum()
    }

    pub fn has_any_in(&self, column: usize) -> bool {
        self.even[column] | self.odd[column] != 0
    }

    pub fn set(&mut self, pos: Pos, is_in: bool) {
        let rows = if pos.y % 2 == 0 { &mut self.even } else { &mut self.odd };
        let (bits, nth) = (&mut rows[pos.x as usize], pos.y / 2);
        *bits = *bits & !(1 << nth) | u64::from(is_in) << nth;
    }

    /// In these columns, becomes the cells that are in both sets of any pair.
    pub fn gather<const N: usize>(&mut self, pairs: [(&Cells, &Cells); N], columns: Range<usize>) {
        for x in columns.start..columns.end.min(ROW) {
            self.even[x] = pairs.iter().fold(0, |all, (a, b)| all | a.even[x] & b.even[x]);
            self.odd[x] = pairs.iter().fold(0, |all, (a, b)| all | a.odd[x] & b.odd[x]);
        }
    }

    /// In these columns of the interior, becomes `cells` and their neighbours.
    pub fn surround(&mut self, cells: &Cells, columns: Range<usize>) {
        for x in columns.start.max(1)..columns.end.min(ROW - 1) {
            (self.even[x], self.odd[x]) = cells.touched_in(x);
        }
    }

    #[inline(always)]
    fn touched_in(&self, x: usize) -> (u64, u64) {
        let even = self.even[x - 1] | self.even[x] | self.even[x + 1];
        let odd = self.odd[x - 1] | self.odd[x] | self.odd[x + 1];
        (even | odd | odd << 1, even | odd | even >> 1)
    }
}

fn has_row((even, odd): (u64, u64), y: i16) -> bool {
    (if y % 2 == 0 { even } else { odd }) >> (y / 2) & 1 == 1
}
