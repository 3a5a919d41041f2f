//! What a scene is drawn with: a band of the frame, colours, ways to move, and big letters.

use crate::grid::Pos;
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use std::ops::RangeInclusive;

// These read on both white and black, so they draw the outlines. Bold green does not.
pub const PLAIN: Style = Style::PLAIN;
pub const BOLD: Style = Style::BOLD;
pub const RED: Style = Style::of(Colour::Red);
pub const GREEN: Style = Style::of(Colour::Green);
pub const MAGENTA: Style = Style::of(Colour::Magenta);
// These are faint on white, so they are kept for accents.
pub const YELLOW: Style = Style::of(Colour::Yellow);
pub const CYAN: Style = Style::of(Colour::Cyan);

/// The rows of a frame that a scene plays on. It clips to them, so that things can enter and leave
/// without marking the text below.
pub struct Stage<'a> {
    pub frame: &'a mut Frame,
    pub rows: RangeInclusive<i16>,
}

impl Stage<'_> {
    pub fn put(&mut self, pos: Pos, glyph: char, style: Style) {
        if self.rows.contains(&pos.y) {
            self.frame.put(pos, glyph, style);
        }
    }

    /// Draws ASCII art from its top left corner. What is behind shows through the spaces, so a
    /// picture in several colours is pieces laid over each other.
    pub fn draw(&mut self, at: Pos, art: &str, style: Style) {
        for (offset, glyph) in glyphs(art) {
            self.put(at.shifted(offset.x, offset.y), glyph, style);
        }
    }
}

/// Every glyph but the spaces, with its offset from the top left corner. A line break at the very
/// start is ignored, so that a raw string can begin at the margin.
pub fn glyphs(art: &str) -> impl Iterator<Item = (Pos, char)> {
    let lines = (0..).zip(art.strip_prefix('\n').unwrap_or(art).lines());
    let cells = lines.flat_map(|(y, line)| {
        (0..).zip(line.chars()).map(move |(x, glyph)| (Pos::new(x, y), glyph))
    });
    cells.filter(|&(_, glyph)| glyph != ' ')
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

/// Each letter is a line that names it, and then its rows.
const FONT: &str = include_str!("art/font.txt");
const LETTER_HEIGHT: usize = 5;
const LETTER_GAP: i16 = 2;
const SPACE_WIDTH: i16 = 2;
const HEADLINE_TOP: i16 = 1;

/// How many ticks a headline takes to appear in full.
pub const HEADLINE_TICKS: i16 = 8;

/// Stamps `words` across rows 1-5 a letter at a time, starting when `age` passes zero.
pub fn headline(stage: &mut Stage, words: &str, style: Style, age: i16) {
    let letters = Vec::from_iter(words.chars().map(art_of));
    let full_width = letters.iter().map(|art| width(art) + LETTER_GAP).sum::<i16>() - LETTER_GAP;
    let shown = glide(age, 0..=HEADLINE_TICKS, 0, letters.len() as i16);
    let mut at = Pos::new((COLUMNS - full_width) / 2, HEADLINE_TOP);
    for art in &letters[..shown as usize] {
        draw_solid(stage, at, art, style);
        at.x += width(art) + LETTER_GAP;
    }
}

/// Fills the cells marked `#`. Reverse video makes solid strokes with no need for block characters.
pub fn draw_solid(stage: &mut Stage, at: Pos, art: &str, style: Style) {
    for (offset, _) in glyphs(art).filter(|&(_, glyph)| glyph == '#') {
        stage.put(at.shifted(offset.x, offset.y), ' ', style.reverse());
    }
}

/// A space has no rows.
fn art_of(letter: char) -> String {
    let from_name = FONT.lines().skip_while(|line| !line.chars().eq([letter]));
    let rows: Vec<_> = from_name.skip(1).take(LETTER_HEIGHT).collect();
    debug_assert!(letter == ' ' || rows.len() == LETTER_HEIGHT, "the font has no {letter}");
    rows.join("\n")
}

fn width(art: &str) -> i16 {
    art.lines().map(|row| row.len() as i16).max().unwrap_or(SPACE_WIDTH)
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
