//! Big solid lettering, for the logo and the headlines.

use super::stage::{Stage, glide};
use crate::grid::Pos;
use crate::io::frame::{COLUMNS, Style};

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
    let letters: Vec<_> = words.chars().map(rows_of).collect();
    let full_width = letters.iter().map(|rows| width(rows) + LETTER_GAP).sum::<i16>() - LETTER_GAP;
    let shown = glide(age, 0..=HEADLINE_TICKS, 0, letters.len() as i16);
    let mut at = Pos::new((COLUMNS - full_width) / 2, HEADLINE_TOP);
    for rows in &letters[..shown as usize] {
        draw_solid(stage, at, rows.iter().copied(), style);
        at.x += width(rows) + LETTER_GAP;
    }
}

/// Fills the cells marked `#`. Reverse video makes solid strokes with no need for block characters.
pub fn draw_solid<'a>(
    stage: &mut Stage,
    at: Pos,
    rows: impl Iterator<Item = &'a str>,
    style: Style,
) {
    for (dy, row) in (0..).zip(rows) {
        for (dx, _) in row.match_indices('#') {
            stage.put(at.shifted(dx as i16, dy), ' ', style.reverse());
        }
    }
}

/// A space has no rows.
fn rows_of(letter: char) -> Vec<&'static str> {
    let from_name = FONT.lines().skip_while(|line| !line.chars().eq([letter]));
    let rows: Vec<_> = from_name.skip(1).take(LETTER_HEIGHT).collect();
    debug_assert!(letter == ' ' || rows.len() == LETTER_HEIGHT, "the font has no {letter}");
    rows
}

fn width(rows: &[&str]) -> i16 {
    rows.iter().map(|row| row.len() as i16).max().unwrap_or(SPACE_WIDTH)
}
