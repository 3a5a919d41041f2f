//! Lines of text in several styles, and the card that lays them over the view.

use super::status::STATE_ROW;
use super::walk::PANE;
use crate::grid::Pos;
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::text;

/// The columns that a card has for text. The course's descriptions take up to 77.
const WIDTH: usize = COLUMNS as usize - 2;
/// Where the later lines of a folded line start.
const INDENT: usize = 28;
const COMMA: &str = ", ";

/// One row of text, in pieces that each have a style.
#[derive(Clone, Debug, Default)]
pub struct Line(Vec<(String, Style)>);

impl Line {
    pub fn of(text: impl Into<String>, style: Style) -> Self {
        Self(vec![(text.into(), style)])
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::of(text, Style::PLAIN)
    }

    pub fn and(mut self, more: Line) -> Self {
        self.0.extend(more.0);
        self
    }

    /// The parts, with a comma between each and the next.
    pub fn listing(parts: impl IntoIterator<Item = Line>) -> Self {
        let mut line = Line::default();
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                line = line.and(Line::plain(COMMA));
            }
            line = line.and(part);
        }
        line
    }

    /// Followed by spaces up to `column`, and always by one.
    pub fn padded(self, column: usize) -> Self {
        let spaces = column.saturating_sub(self.width()).max(1);
        self.and(Line::plain(" ".repeat(spaces)))
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(piece, _)| text::width(piece)).sum()
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(piece, _)| piece.as_str()).collect()
    }

    /// Breaks the line between its pieces so that it fits a card, and indents the later lines.
    fn folded(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut line = Line::default();
        for (piece, style) in &self.0 {
            let overflows = line.width() + text::width(piece) >= WIDTH;
            if overflows && line.width() > INDENT && piece != COMMA {
                lines.push(line);
                line = Line::default().padded(INDENT);
            }
            line.0.push((piece.clone(), *style));
        }
        lines.push(line);
        lines
    }

    /// Ends the line with dots if the frame is too narrow for it.
    pub fn draw(&self, start: Pos, frame: &mut Frame) {
        let mut at = start;
        for (piece, style) in &self.0 {
            at = frame.write(at, piece, *style);
        }
        let columns = frame.size().0;
        if start.x as usize + text::width(self.text().trim_end()) > columns as usize {
            frame.write(Pos::new(columns - 3, start.y), "...", Style::PLAIN);
        }
    }
}

/// Text of any length, as lines that fit a card.
pub fn paragraph(text: &str) -> impl Iterator<Item = Line> {
    // Wrapping takes long on a huge line, of which no screen could show more than this.
    let lines = text.lines().map(|line| text::fit(line, (COLUMNS * PANE.height) as usize));
    lines.flat_map(|line| text::wrap(&line, WIDTH)).map(Line::plain)
}

/// Covers the head of the view with as many of the lines as it has rows for.
pub fn draw_at_head(lines: &[Line], frame: &mut Frame) {
    draw_from(PANE.y, &within(PANE.height as usize, lines), frame);
}

/// Covers at most half of the view: its foot, or its head if the cursor is in the lower half.
pub fn draw_clear_of_cursor(lines: &[Line], frame: &mut Frame) {
    let lines = &within(PANE.height as usize / 2 - 1, lines);
    match frame.cursor {
        Some(cursor) if cursor.y > PANE.centre().y => draw_from(PANE.y, lines, frame),
        _ => draw_from(STATE_ROW - lines.len() as i16, lines, frame),
    }
}

/// At most `rows` lines. Long ones are folded if there are rows to spare.
fn within(rows: usize, lines: &[Line]) -> Vec<Line> {
    let lines = &lines[..lines.len().min(rows)];
    let folded: Vec<Line> = lines.iter().flat_map(Line::folded).collect();
    if folded.len() <= rows { folded } else { lines.to_vec() }
}

pub fn draw_from(first_row: i16, lines: &[Line], frame: &mut Frame) {
    for (y, line) in (first_row..STATE_ROW).zip(lines) {
        frame.clear_row(y);
        frame.put(Pos::new(0, y), ' ', Style::of(Colour::Green).reverse());
        line.draw(Pos::new(2, y), frame);
    }
}
