//! Lines of text in several styles, and the card that lays them over the view.

use super::status::state_row;
use super::walk::{PANE, REMEMBERED, pane};
use crate::grid::{Pos, Rect};
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::text;

/// The columns that a card has for text. The course's descriptions take up to 77.
const WIDTH: usize = COLUMNS as usize - 2;
/// Where the later lines of a folded line start.
const INDENT: usize = 28;
/// The widths that a tip is tried at, so that it can fit beside the map as well as under it.
const TIP_WIDTHS: [usize; 4] = [WIDTH, 50, 36, 24];
/// For the bar down the left of a card.
pub const EDGE: Style = Style::of(Colour::Green).reverse();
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

    /// This line as a label, with `text` wrapped to the right of it within `width` columns.
    pub fn beside(self, text: &str, width: usize) -> Vec<Line> {
        let column = self.width() + 1;
        let (mut label, mut lines) = (self, Vec::new());
        for part in text::wrap(text, width - column) {
            lines.push(label.padded(column).and(Line::plain(part)));
            label = Line::default();
        }
        lines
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
    draw_from(PANE.y, &within(pane(frame).height as usize, lines), frame);
}

/// Covers at most half of the view: its foot, or its head if the cursor is in the lower half.
pub fn draw_clear_of_cursor(lines: &[Line], frame: &mut Frame) {
    let lines = &within(pane(frame).height as usize / 2 - 1, lines);
    match frame.cursor {
        Some(cursor) if cursor.y > pane(frame).centre().y => draw_from(PANE.y, lines, frame),
        _ => draw_from(state_row(frame) - lines.len() as i16, lines, frame),
    }
}

/// At most `rows` lines, of which the last counts any that are left out. Long ones are folded if
/// there are rows to spare.
fn within(rows: usize, lines: &[Line]) -> Vec<Line> {
    if lines.len() > rows {
        let more = format!("and {}", text::count(lines.len() - (rows - 1), "more line"));
        return [&lines[..rows - 1], &[Line::of(more, Style::BOLD)]].concat();
    }
    let folded: Vec<Line> = lines.iter().flat_map(Line::folded).collect();
    if folded.len() <= rows { folded } else { lines.to_vec() }
}

pub fn draw_from(first_row: i16, lines: &[Line], frame: &mut Frame) {
    for (y, line) in (first_row..state_row(frame)).zip(lines) {
        frame.clear_row(y);
        frame.put(Pos::new(0, y), ' ', EDGE);
        line.draw(Pos::new(2, y), frame);
    }
}

/// Draws a tip in a corner of the view where the map is blank. If the map reaches into every
/// corner, it takes the one where the least is hidden.
pub fn draw_tip(tip: &str, frame: &mut Frame) {
    let pane = pane(frame);
    let mut places = Vec::new();
    for text_width in TIP_WIDTHS {
        let lines = text::wrap(tip, text_width);
        let (width, height) = (text_width as i16 + 2, lines.len() as i16);
        for y in [pane.y + pane.height - height, pane.y] {
            for x in [0, pane.width - width] {
                places.push((Rect { x, y, width, height }, lines.clone()));
            }
        }
    }
    // Of equally good places, this gives the first.
    let best = places.into_iter().min_by_key(|&(area, _)| cost_of_covering(area, frame));
    let Some((area, lines)) = best else { return };
    for (y, line) in (area.y..).zip(lines) {
        frame.put(Pos::new(area.x, y), ' ', EDGE);
        let padded = text::pad(&format!(" {line}"), area.width as usize - 1);
        frame.write(Pos::new(area.x + 1, y), &padded, Style::PLAIN);
    }
}

/// How much the player would miss what is drawn in `area`.
fn cost_of_covering(area: Rect, frame: &Frame) -> u32 {
    let pane = pane(frame);
    let mut cost = 0;
    for at in area.cells().filter(|&at| pane.contains(at)) {
        let cell = frame.row(at.y)[at.x as usize];
        cost += match cell.glyph() {
            _ if frame.cursor == Some(at) => 100_000,
            ' ' => 0,
            _ if cell.style() == REMEMBERED => 1,
            '.' | '#' => 10,
            _ => 100,
        };
    }
    cost
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tip_goes_wherever_the_map_is_not() {
        let tip =
            "A tip that is long enough to take more than one row, whatever width it is given.";
        for (x, y, width, height) in
            [(0, 1, 80, 18), (0, 5, 80, 17), (0, 1, 50, 21), (40, 1, 40, 21)]
        {
            let (map, mut frame) = (Rect { x, y, width, height }, Frame::default());
            for at in map.cells() {
                frame.put(at, '#', Style::PLAIN);
            }
            draw_tip(tip, &mut frame);
            let screen = frame.to_string();
            assert_eq!(screen.matches('#').count(), map.cells().count(), "{screen}");
            assert_eq!(text::joined(screen.replace('#', " ").split_whitespace(), " "), tip);
        }
    }

    #[test]
    fn a_card_that_is_cut_short_says_so() {
        let mut frame = Frame::default();
        draw_clear_of_cursor(&vec![Line::plain("a line"); 12], &mut frame);
        let screen = frame.to_string();
        assert_eq!(screen.matches("a line").count(), 8);
        assert!(screen.contains("and 4 more lines"), "{screen}");
    }
}
