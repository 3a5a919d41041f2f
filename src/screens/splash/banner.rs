//! Big solid lettering, for the logo and the headlines.

use super::stage::{Stage, glide, glyphs};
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
    for (offset, _) in glyphs(art).filter(|it| it.1 == '#') {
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
