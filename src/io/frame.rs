//! One screenful as plain data. Screens draw on a frame, and the terminal shows it.

pub use crate::colour::Colour;
use crate::grid::{Grid, Pos, Rect};
use crate::text;
use std::fmt;

/// The size that every screen is complete in. A bigger terminal adds panels.
pub const COLUMNS: i16 = 80;
pub const ROWS: i16 = 24;

/// How many combining marks a cell keeps. Vietnamese and Thai need two.
const MOST_MARKS: usize = 3;
/// These join emoji or choose their form, and terminals disagree on how wide the result is.
const EMOJI_MARKS: [char; 3] = ['\u{200d}', '\u{fe0e}', '\u{fe0f}'];

/// How a glyph looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub colour: Colour,
    pub bold: bool,
    pub reverse: bool,
    /// The terminal's cursor is not shown on an underlined cell, which is marked out already.
    pub underline: bool,
    /// Whether it is drawn on black if its colour would be too pale for a white background.
    pub backed: bool,
}

impl Style {
    pub const PLAIN: Style = Style::of(Colour::Plain);
    pub const BOLD: Style = Style::PLAIN.bold();
    pub const REVERSE: Style = Style::PLAIN.reverse();

    /// White and black become the terminal's own colour, as either could match the background.
    pub const fn of(colour: Colour) -> Self {
        let colour = match colour {
            Colour::White | Colour::Black => Colour::Plain,
            other => other,
        };
        Self { colour, bold: false, reverse: false, underline: false, backed: false }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub const fn reverse(self) -> Self {
        Self { reverse: true, ..self }
    }

    /// If its colour is pale, it is drawn on black.
    pub const fn backed(self) -> Self {
        Self { backed: true, ..self }
    }

    pub const fn underline(self) -> Self {
        Self { underline: true, ..self }
    }
}

/// One column of one row. A wide glyph, such as a Japanese letter, takes two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    glyph: char,
    /// Combining marks, such as accents, that are drawn on the glyph.
    marks: [Option<char>; MOST_MARKS],
    style: Style,
    /// The wide glyph in the cell to the left covers this one.
    is_right_half: bool,
}

impl Cell {
    pub const BLANK: Cell = Cell::new(' ', Style::PLAIN);

    /// A cell with one of the game's own glyphs, which are ASCII. Any other becomes `?`.
    pub const fn new(glyph: char, style: Style) -> Self {
        let glyph = if glyph.is_ascii_graphic() || glyph == ' ' { glyph } else { '?' };
        Self { glyph, marks: [None; MOST_MARKS], style, is_right_half: false }
    }

    /// A cell with a character that a user may have written. It cannot act as a terminal control.
    fn of_text(character: char, style: Style) -> Self {
        Self { glyph: text::printable_char(character), style, ..Self::BLANK }
    }

    pub fn glyph(self) -> char {
        self.glyph
    }

    pub fn marks(self) -> impl Iterator<Item = char> {
        self.marks.into_iter().flatten()
    }

    pub fn style(self) -> Style {
        self.style
    }
}

/// The glyph with its marks, or nothing for the right half of a wide glyph.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.is_right_half {
            write!(f, "{}", self.glyph)?;
        }
        self.marks().try_for_each(|mark| write!(f, "{mark}"))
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

    /// Columns, then rows.
    pub fn size(&self) -> (i16, i16) {
        (self.cells.width(), self.cells.height())
    }

    pub fn with_cursor(self, cursor: Option<Pos>) -> Self {
        Self { cursor, ..self }
    }

    /// A block cursor swaps a cell's colours, which would undo a highlight. So on an underlined
    /// cell the cursor is placed, for screen readers, but not shown.
    pub fn shows_cursor(&self) -> bool {
        self.cursor.is_some_and(|at| self.cells.get(at).is_none_or(|cell| !cell.style.underline))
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
        for y in 0..part.size().1 {
            for (x, &cell) in (0..).zip(part.row(y)) {
                if !cell.is_right_half {
                    self.place(corner.shifted(x, y), cell);
                }
            }
        }
        if let Some(cursor) = part.cursor {
            self.cursor = Some(cursor.shifted(corner.x, corner.y));
        }
    }

    /// Fills exactly one cell, as a map needs. A glyph of any other width becomes `?`.
    pub fn put(&mut self, pos: Pos, glyph: char, style: Style) {
        let glyph = if text::char_width(glyph) == 1 { glyph } else { '?' };
        self.set(pos, Cell::of_text(glyph, style));
    }

    /// Writes from `pos` rightwards, and returns the position after the text.
    pub fn write(&mut self, mut pos: Pos, text: &str, style: Style) -> Pos {
        let mut last_glyph = None;
        for character in text.chars() {
            let width = text::char_width(character) as i16;
            if width > 0 {
                self.place(pos, Cell::of_text(character, style));
                last_glyph = Some(pos);
                pos.x += width;
            } else if let Some(last_glyph) = last_glyph {
                self.add_mark(last_glyph, character);
            }
            // The rest of a very long text could not be seen, and would overflow `pos`.
            if pos.x >= 2 * self.size().0 {
                break;
            }
        }
        pos
    }

    pub fn write_centred(&mut self, y: i16, text: &str, style: Style) -> Pos {
        let columns = self.size().0;
        let width = text::width(text).min(columns as usize) as i16;
        self.write(Pos::new((columns - width) / 2, y), text, style)
    }

    pub fn clear_row(&mut self, y: i16) {
        if (0..self.size().1).contains(&y) {
            self.row_mut(y).fill(Cell::BLANK);
        }
    }

    /// Changes the style of a cell. A wide glyph takes the style of its left cell.
    pub fn restyle(&mut self, pos: Pos, change: impl Fn(Style) -> Style) {
        if let Some(cell) = self.cells.get(pos) {
            self.cells[pos].style = change(cell.style);
        }
    }

    pub fn row(&self, y: i16) -> &[Cell] {
        self.cells.row(y)
    }

    /// For painting a map on a row that holds no text yet.
    pub fn row_mut(&mut self, y: i16) -> &mut [Cell] {
        self.cells.row_mut(y)
    }

    /// The cells that differ from those of `before`, a frame of the same size, row by row.
    /// A wide glyph comes once, at its left cell.
    pub fn changes_since(&self, before: &Frame) -> Vec<(Pos, Cell)> {
        let mut changes = Vec::new();
        for y in 0..self.size().1 {
            for (x, (cell, old)) in self.row(y).iter().zip(before.row(y)).enumerate() {
                if cell != old && !cell.is_right_half {
                    changes.push((Pos::new(x as i16, y), *cell));
                }
            }
        }
        changes
    }

    /// Places a glyph of either width. Where the edge would cut a wide one, a blank is left.
    fn place(&mut self, pos: Pos, cell: Cell) {
        if text::char_width(cell.glyph) == 1 {
            return self.set(pos, cell);
        }
        let (right, blank) = (pos.shifted(1, 0), Cell::new(' ', cell.style));
        self.set(pos, blank);
        self.set(right, blank);
        if self.cells.get(pos).is_some() && self.cells.get(right).is_some() {
            self.cells[pos] = cell;
            self.cells[right].is_right_half = true;
        }
    }

    /// Replaces one cell. If that was half of a wide glyph, the other half becomes a blank.
    fn set(&mut self, pos: Pos, cell: Cell) {
        let Some(old) = self.cells.get(pos) else { return };
        let (left, right) = (pos.shifted(-1, 0), pos.shifted(1, 0));
        if old.is_right_half {
            self.cells[left] = Cell::new(' ', old.style);
        } else if self.cells.get(right).is_some_and(|next| next.is_right_half) {
            self.cells[right] = Cell::new(' ', old.style);
        }
        self.cells[pos] = cell;
    }

    fn add_mark(&mut self, pos: Pos, mark: char) {
        if self.cells.get(pos).is_none() || EMOJI_MARKS.contains(&mark) {
            return;
        }
        if let Some(free) = self.cells[pos].marks.iter_mut().find(|slot| slot.is_none()) {
            *free = Some(mark);
        }
    }
}

/// The text alone, a line to a row.
impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for y in 0..self.size().1 {
            let mut line = String::new();
            for cell in self.row(y) {
                fmt::write(&mut line, format_args!("{cell}"))?;
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A row of eight columns, after each text has been written at its column.
    fn row_after(writes: &[(i16, &str)]) -> String {
        let mut frame = Frame::new((8, 1));
        for &(x, text) in writes {
            frame.write(Pos::new(x, 0), text, Style::PLAIN);
        }
        frame.to_string().trim_end().to_owned()
    }

    #[test]
    fn a_new_glyph_a_new_style_and_a_wide_glyph_are_one_change_each() {
        let mut frame = Frame::default();
        let places = [Pos::new(79, 0), Pos::new(5, 5), Pos::new(0, 23)];
        frame.put(places[0], '@', Style::PLAIN);
        frame.write(places[1], "木", Style::PLAIN);
        frame.restyle(places[2], Style::reverse);
        let changes = frame.changes_since(&Frame::default());
        assert_eq!(Vec::from_iter(changes.iter().map(|(pos, _)| *pos)), places);
    }

    #[test]
    fn text_is_cleaned_and_clipped() {
        assert_eq!(row_after(&[(0, "%n\0\n\u{1b}\u{9b}\u{202e}éabc")]), "%n?????é");
        assert_eq!(row_after(&[(0, &"long".repeat(20_000))]), "longlong");
    }

    #[test]
    fn a_wide_glyph_takes_two_columns_and_a_mark_takes_none() {
        assert_eq!(row_after(&[(0, "木靴"), (5, "|")]), "木靴 |");
        assert_eq!(row_after(&[(0, "Vie\u{323}\u{302}t"), (5, "|")]), "Vie\u{323}\u{302}t |");
        assert_eq!(row_after(&[(0, "@"), (1, "\u{301}a")]), "@a");
        assert_eq!(row_after(&[(0, "\u{2764}\u{fe0f}|")]), "\u{2764}|");
    }

    #[test]
    fn half_of_a_wide_glyph_is_never_left() {
        assert_eq!(row_after(&[(0, "abcdefgh"), (5, "木靴")]), "abcde木");
        assert_eq!(row_after(&[(0, "abcdefgh"), (-1, "木靴")]), " 靴defgh");
        assert_eq!(row_after(&[(0, "木靴|"), (1, "a")]), " a靴|");
        assert_eq!(row_after(&[(0, "木靴|"), (2, "a")]), "木a |");
        assert_eq!(row_after(&[(0, "木靴|"), (1, "古")]), " 古 |");
    }

    #[test]
    fn a_pasted_part_cuts_no_glyph_in_half_and_a_map_cell_stays_one_cell() {
        let (mut frame, mut part) = (Frame::new((6, 1)), Frame::new((4, 1)));
        frame.write(Pos::new(0, 0), "古い木", Style::PLAIN);
        part.write(Pos::new(0, 0), "靴下", Style::PLAIN);
        frame.paste(&part, Pos::new(3, 0));
        assert_eq!(frame.to_string(), "古 靴\n");
        frame.put(Pos::new(2, 0), '木', Style::PLAIN);
        assert_eq!(frame.to_string(), "古?靴\n");
    }
}
