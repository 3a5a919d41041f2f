//! What a scene is, and the band of the frame that it plays on.

use crate::grid::Pos;
use crate::io::frame::{Frame, Style};
use std::ops::RangeInclusive;

pub const TITLE_ROWS: RangeInclusive<i16> = 1..=12;
pub const ENDING_ROWS: RangeInclusive<i16> = 1..=18;

/// One animation: its rows, its length, and how to draw each tick.
pub struct Reel {
    pub rows: RangeInclusive<i16>,
    pub length: i16,
    /// Draws a tick in `0..=length`. Ticks are signed so that a scene can subtract a cue from one,
    /// and get a negative age for whatever has not yet begun.
    pub draw: fn(i16, &mut Stage),
}

/// The rows of a frame that a scene plays on. It clips to them, so that things can enter and leave
/// without marking the text below.
pub struct Stage<'a> {
    frame: &'a mut Frame,
    rows: RangeInclusive<i16>,
}

impl<'a> Stage<'a> {
    pub fn new(frame: &'a mut Frame, rows: RangeInclusive<i16>) -> Self {
        Self { frame, rows }
    }

    pub fn put(&mut self, pos: Pos, glyph: char, style: Style) {
        if self.rows.contains(&pos.y) {
            self.frame.put(pos, glyph, style);
        }
    }
}

/// Moves evenly from `from` to `to` during `ticks`, and rests there before and after.
pub fn glide(tick: i16, ticks: RangeInclusive<i16>, from: i16, to: i16) -> i16 {
    let (start, end) = ticks.into_inner();
    from + (to - from) * (tick.clamp(start, end) - start) / (end - start)
}

/// Goes round `poses`, holding each for `hold` ticks.
pub fn cycle<T: Copy>(tick: i16, hold: i16, poses: &[T]) -> T {
    poses[tick.div_euclid(hold).rem_euclid(poses.len() as i16) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glide_rests_at_both_ends() {
        assert_eq!([0, 2, 4, 6, 9].map(|tick| glide(tick, 2..=6, 10, 2)), [10, 10, 6, 2, 2]);
    }

    #[test]
    fn a_cycle_runs_on_through_zero() {
        assert_eq!([-1, 0, 1, 2, 4].map(|tick| cycle(tick, 2, &[7, 8])), [8, 7, 7, 8, 7]);
    }
}
