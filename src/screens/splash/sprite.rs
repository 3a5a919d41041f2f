//! A piece of ASCII art in one style. Pictures in several colours are sprites laid over each other.

use super::stage::Stage;
use crate::grid::Pos;
use crate::io::frame::{Colour, Style};

// These read on both white and black, so they draw the outlines. Bold green does not.
pub const PLAIN: Style = Style::PLAIN;
pub const BOLD: Style = Style::BOLD;
pub const RED: Style = Style::of(Colour::Red);
pub const GREEN: Style = Style::of(Colour::Green);
pub const MAGENTA: Style = Style::of(Colour::Magenta);
// These are faint on white, so they are kept for accents.
pub const YELLOW: Style = Style::of(Colour::Yellow);
pub const CYAN: Style = Style::of(Colour::Cyan);

/// A piece of ASCII art in one style.
#[derive(Clone, Copy)]
pub struct Sprite {
    style: Style,
    art: &'static str,
}

impl Sprite {
    /// A line break at the very start is ignored, so that a raw string can begin at the margin.
    pub const fn new(style: Style, art: &'static str) -> Self {
        Self { style, art }
    }

    /// Draws with the top left corner at `at`. What is behind shows through the spaces.
    pub fn draw(self, stage: &mut Stage, at: Pos) {
        for (offset, glyph) in self.glyphs() {
            stage.put(at.shifted(offset.x, offset.y), glyph, self.style);
        }
    }

    /// Every glyph but the spaces, with its offset from the top left corner.
    pub fn glyphs(self) -> impl Iterator<Item = (Pos, char)> {
        let lines = self.art.strip_prefix('\n').unwrap_or(self.art).lines();
        let cells = (0..).zip(lines).flat_map(|(y, line)| {
            (0..).zip(line.chars()).map(move |(x, glyph)| (Pos::new(x, y), glyph))
        });
        cells.filter(|&(_, glyph)| glyph != ' ')
    }
}
