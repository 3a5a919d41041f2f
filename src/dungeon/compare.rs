//! Checks the distance maps that a student's program printed, and guesses why they are wrong.
//!
//! The maps are found among other output by their shape alone (`sheet`), as their digits may be
//! wrong. Each is held against the right map (`printout`). If it differs, the level is flooded again
//! with each set of known mistakes (`blunders`), fewest first, until one gives the student's digits.

mod blunders;
mod printout;
mod report;
mod sheet;

pub use blunders::Blunder;
pub use report::{Comparison, Difference};
pub use sheet::Sheet;

use super::Level;
use super::distances::distances;
use super::paths::Gait;
use crate::grid::Pos;

/// The most bytes of output that are searched.
pub const SIZE_LIMIT: usize = 1 << 20;
/// How many of the places that look like a map are tried against the known mistakes.
const MOST_EXPLAINED: usize = 12;

/// Compares one of the maps on `sheet` with the right one from `you`, which must be an open cell.
pub fn compare(level: &Level, you: Pos, gait: Gait, sheet: &Sheet) -> Comparison {
    let right = distances(level, you, gait);
    let mut found = sheet.maps(level, gait, &Vec::from_iter(right.find_all(|it| it.is_some())));
    if let Some(map) = found.iter().find(|it| !it.is_transposed && it.shows(level, &right, you)) {
        return Comparison::Right { line: map.line_of(you) };
    }
    if found.is_empty() {
        return Comparison::NotFound;
    }
    // Where rock is printed as a digit too, only the PC shows which placement is meant.
    found.sort_by_key(|it| it.cells[you] != '@');
    found.truncate(MOST_EXPLAINED);
    let (likeliest, causes) = blunders::explain(level, you, gait, &found).unwrap_or_default();
    Comparison::Wrong(Difference::new(level, you, right, found.swap_remove(likeliest), causes))
}

/// Where the output has its PC: as the course's first line states it, or else at a map's `@`.
pub fn start_on(sheet: &Sheet, level: &Level) -> Option<Pos> {
    let drawn = |gait: Gait| {
        let cells = level.hardness().find_all(|it| gait.weight(level, it) > 0);
        sheet.maps(level, gait, &Vec::from_iter(cells)).first()?.drawn_start()
    };
    let starts = [sheet.stated_start(), drawn(Gait::Walking), drawn(Gait::Tunnelling)];
    starts.into_iter().flatten().find(|&pos| level.is_open(pos))
}
