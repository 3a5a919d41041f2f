//! One screenful as plain data. Screens draw here, and only the terminal module shows it.

use crate::grid::{Grid, Pos, Rect};
use std::fmt;

/// The size that every screen is complete in. A bigger terminal adds panels.
pub const COLUMNS: i16 = 80;
pub const ROWS: i16 = 24;

/// Colours that can be read on both white and black. None is ever the only signal.
///
/// They are in the order of their numbers on an ANSI terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colour {
    #[default]
    Plain,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

/// How a glyph is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub colour: Colour,
    pub bold: bool,
    pub reverse: bool,
}

impl Style {
    pub const PLAIN: Style = Style::of(Colour::Plain);
    pub const BOLD: Style = Style::PLAIN.bold();
    pub const REVERSE: Style = Style::PLAIN.reverse();

    pub const fn of(colour: Colour) -> Self {
        Self { colour, bold: false, reverse: false }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn reverse(self) -> Self {
        Self { reverse: true, ..self }
    }
}

/// A glyph and its style in 16 bits, so that whole frames are quick to fill and to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u16);

impl Cell {
    pub const BLANK: Cell = Cell::new(' ', Style::PLAIN);

    /// All text passes through here, so nothing that a user wrote can act as a terminal control or
    /// take up more or less than its one cell.
    pub const fn new(glyph: char, Style { colour, bold, reverse }: Style) -> Self {
        let is_narrow = matches!(glyph, ' '..='~' | '\u{c0}'..='\u{24f}' | '\u{391}'..='\u{45f}');
        let glyph = if is_narrow { glyph } else { '?' };
        Self((glyph as u16) << 5 | (colour as u16) << 2 | (bold as u16) << 1 | reverse as u16)
    }

    pub fn glyph(self) -> char {
        char::from_u32(u32::from(self.0 >> 5)).unwrap_or('?')
    }

    pub fn style(self) -> Style {
        use Colour::*;
        let colour = [Plain, Red, Green, Yellow, Blue, Magenta, Cyan][usize::from(self.0 >> 2 & 7)];
        Style { colour, bold: self.0 & 2 != 0, reverse: self.0 & 1 != 0 }
    }
}

/// A grid of cells to draw on. Whatever is drawn outside it is clipped.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    cells: Grid<Cell>,
    /// Where the terminal's own cursor rests, which is what a screen reader follows.
    pub cursor: Option<Pos>,
}

impl Default for Frame {
    fn default() -> Self {
        Self::new((COLUMNS, ROWS))
    }
}

impl Frame {
    /// A blank frame of so many columns and rows.
    pub fn new((columns, rows): (i16, i16)) -> Self {
        Self { cells: Grid::filled(columns, rows, Cell::BLANK), cursor: None }
    }

    /// The same, in this frame's memory if it has that size.
    pub fn blanked(mut self, size: (i16, i16)) -> Self {
        if self.size() != size {
            return Self::new(size);
        }
        self.cells.cells_mut().fill(Cell::BLANK);
        self.with_cursor(None)
    }

    /// Columns, then rows.
    pub fn size(&self) -> (i16, i16) {
        (self.cells.width(), self.cells.height())
    }

    /// Lets `draw` treat `area`, which must be blank and lie on the frame, as a frame of its own.
    pub fn within(&mut self, area: Rect, draw: impl FnOnce(&mut Frame)) {
        if area == self.cells.area() {
            return draw(self);
        }
        let mut part = Frame::new((area.width, area.height));
        draw(&mut part);
        self.paste(&part, Pos::new(area.x, area.y));
    }

    /// Copies as much of `part` as fits, and its cursor if it has one.
    pub fn paste(&mut self, part: &Frame, corner: Pos) {
        let width = part.size().0.min(self.size().0 - corner.x).max(0) as usize;
        for y in 0..part.size().1.min(self.size().1 - corner.y) {
            self.row_mut(corner.y + y)[corner.x as usize..][..width]
                .copy_from_slice(&part.row(y)[..width]);
        }
        self.cursor = part.cursor.map(|at| at.shifted(corner.x, corner.y)).or(self.cursor);
    }

    pub fn with_cursor(self, cursor: Option<Pos>) -> Self {
        Self { cursor, ..self }
    }

    pub fn put(&mut self, pos: Pos, glyph: char, style: Style) {
        if self.cells.area().contains(pos) {
            self.cells[pos] = Cell::new(glyph, style);
        }
    }

    /// Writes from `pos` rightwards, and returns the position after the text.
    pub fn write(&mut self, mut pos: Pos, text: &str, style: Style) -> Pos {
        let (columns, rows) = self.size();
        let row = if (0..rows).contains(&pos.y) { self.row_mut(pos.y) } else { &mut [] };
        for glyph in text.chars().take(2 * columns as usize) {
            if let Some(cell) = row.get_mut(pos.x as usize) {
                *cell = Cell::new(glyph, style);
            }
            pos.x += 1;
        }
        pos
    }

    pub fn write_centred(&mut self, y: i16, text: &str, style: Style) -> Pos {
        let columns = self.size().0;
        let width = text.chars().count().min(columns as usize) as i16;
        self.write(Pos::new((columns - width) / 2, y), text, style)
    }

    pub fn clear_row(&mut self, y: i16) {
        (0..self.size().0).for_each(|x| self.put(Pos::new(x, y), ' ', Style::PLAIN));
    }

    pub fn restyle(&mut self, pos: Pos, change: impl Fn(Style) -> Style) {
        if let Some(cell) = self.cells.get(pos) {
            self.cells[pos] = Cell::new(cell.glyph(), change(cell.style()));
        }
    }

    pub fn row(&self, y: i16) -> &[Cell] {
        self.cells.row(y)
    }

    pub fn row_mut(&mut self, y: i16) -> &mut [Cell] {
        self.cells.row_mut(y)
    }

    /// The cells that differ from those of `before`, a frame of the same size, row by row.
    pub fn changes_since(&self, before: &Frame) -> impl Iterator<Item = (Pos, Cell)> {
        self.cells.differences(&before.cells)
    }
}

/// The glyphs alone, a line to a row.
impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..self.size().1).try_for_each(|y| {
            let row: String = self.row(y).iter().map(|cell| cell.glyph()).collect();
            writeln!(f, "{}", row.trim_end())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_gives_back_what_it_was_made_of() {
        use Colour::*;
        for plain in [Plain, Red, Green, Yellow, Blue, Magenta, Cyan].map(Style::of) {
            for style in [plain, plain.bold(), plain.reverse(), plain.bold().reverse()] {
                let cell = Cell::new('\u{45f}', style);
                assert_eq!((cell.glyph(), cell.style()), ('\u{45f}', style));
            }
        }
    }

    #[test]
    fn a_new_glyph_and_a_new_style_are_both_changes() {
        let (mut frame, places) = (Frame::default(), [Pos::new(79, 0), Pos::new(0, 23)]);
        frame.put(places[0], '@', Style::PLAIN);
        frame.restyle(places[1], Style::reverse);
        assert!(frame.changes_since(&Frame::default()).map(|(pos, _)| pos).eq(places));
    }

    #[test]
    fn text_is_cleaned_and_clipped() {
        let mut frame = Frame::default();
        frame.write(Pos::new(68, 0), "%n\0\n\t\u{1b}\u{9b}\u{e9}\u{6f22}abcdef", Style::PLAIN);
        assert_eq!(frame.to_string().trim(), "%n?????\u{e9}?abc");
    }
}
