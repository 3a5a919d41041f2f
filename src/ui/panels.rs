//! Panels: what a big terminal shows beside and below a game's board, and how the window is
//! shared between them.

use super::board::{Board, Known};
use super::card::Line;
use super::screen::Context;
use crate::grid::{Pos, Rect};
use crate::io::frame::{COLUMNS, Colour, Frame, ROWS, Style};
use crate::text;
use std::ops::RangeInclusive;

/// The 80x24 in which every game can be played.
pub const BOARD: Rect = Rect { x: 0, y: 0, width: COLUMNS, height: ROWS };
/// Between the board and the side dock: a blank column, the rule, and another blank.
const GUTTER: i16 = 3;
const NARROWEST_LIST: i16 = 30;
const RULE: Style = Style::of(Colour::Blue).bold();

/// Something to show in a big terminal, and the space that it needs.
pub struct Panel<'a> {
    pub heading: &'static str,
    pub least_width: i16,
    /// The fewest rows that it is worth showing in, and the most that it can use.
    pub rows: RangeInclusive<i16>,
    /// Draws onto a frame of the size that it was given.
    pub draw: Box<dyn Fn(&mut Frame) + 'a>,
}

impl<'a> Panel<'a> {
    /// A list that says how many entries it has no room for. `entries` is given the panel's width,
    /// and returns the lines of each entry.
    pub fn list(
        heading: &'static str,
        rows: RangeInclusive<i16>,
        entries: impl Fn(usize) -> Vec<Vec<Line>> + 'a,
    ) -> Self {
        let draw = move |frame: &mut Frame| {
            let (width, height) = frame.size();
            for (y, line) in (0..).zip(shortened(entries(width as usize), height as usize)) {
                line.draw(Pos::new(0, y), frame);
            }
        };
        Self { heading, least_width: NARROWEST_LIST, rows, draw: Box::new(draw) }
    }

    fn messages(cx: &'a Context) -> Self {
        let draw = |frame: &mut Frame| {
            let (width, height) = frame.size();
            let wrapped = |line: String| text::wrap(&line, width as usize).into_iter().rev();
            let mut newest: Vec<String> = Vec::new();
            for lines in cx.messages.all().rev().map(wrapped) {
                // The end of a message makes no sense alone, so only whole ones are shown.
                if newest.len() + lines.len() > height as usize && !newest.is_empty() {
                    break;
                }
                newest.extend(lines);
            }
            for (y, line) in (0..).zip(newest.iter().rev()) {
                frame.write(Pos::new(0, y), line, Style::PLAIN);
            }
        };
        Self {
            heading: "Messages",
            least_width: NARROWEST_LIST,
            rows: 3..=24,
            draw: Box::new(draw),
        }
    }
}

/// The lines of as many whole entries as fit in `rows`, and then a count of the others.
fn shortened(entries: Vec<Vec<Line>>, rows: usize) -> Vec<Line> {
    if entries.iter().map(Vec::len).sum::<usize>() <= rows {
        return entries.concat();
    }
    let (mut lines, mut left_out) = (Vec::new(), entries.len());
    for entry in entries {
        if lines.len() + entry.len() >= rows {
            break;
        }
        lines.extend(entry);
        left_out -= 1;
    }
    lines.push(Line::of(format!("and {left_out} more"), Style::BOLD));
    lines
}

/// A click on a panel.
pub struct PanelClick {
    pub heading: &'static str,
    /// The columns and rows of the frame that the panel is drawn on.
    pub size: (i16, i16),
    /// The place on that frame.
    pub at: Pos,
    pub is_left: bool,
}

/// A column of panels.
struct Dock<'a> {
    area: Rect,
    panels: Vec<Panel<'a>>,
}

impl Dock<'_> {
    fn new(area: Rect) -> Self {
        Self { area, panels: Vec::new() }
    }

    /// The rows that are left once each panel has its heading and the least that it needs.
    fn spare_rows(&self) -> i16 {
        self.area.height - self.panels.iter().map(|panel| 1 + panel.rows.start()).sum::<i16>()
    }

    fn has_room_for(&self, panel: &Panel) -> bool {
        self.area.width >= panel.least_width && self.spare_rows() > *panel.rows.start()
    }

    /// Each panel with its area, which lies under a row for its heading.
    fn places(&self) -> Vec<(&Panel<'_>, Rect)> {
        let (mut area, mut spare) = (self.area, self.spare_rows());
        let mut places = Vec::new();
        for panel in &self.panels {
            area.y += 1;
            area.height = *panel.rows.end().min(&(panel.rows.start() + spare));
            spare -= area.height - panel.rows.start();
            places.push((panel, area));
            area.y += area.height;
        }
        places
    }

    fn draw(&self, frame: &mut Frame) {
        for (panel, area) in self.places() {
            let after = frame.write(Pos::new(area.x, area.y - 1), panel.heading, Style::BOLD);
            for x in after.x + 1..area.x + area.width - 1 {
                frame.put(Pos::new(x, after.y), '-', RULE);
            }
            frame.within(area, &panel.draw);
        }
    }
}

/// The part of the window that a board has now.
pub fn board_area(board: &impl Board) -> Rect {
    let Some((width, height)) = board.camera().map(|camera| camera.board()) else { return BOARD };
    Rect { width, height, ..BOARD }
}

/// Gives a board as much of the window as its level can fill and its panels can spare. `known` is
/// asked for only in a big window, so that this costs nothing at 80x24.
pub fn fit<'a, B: Board>(board: &mut B, known: impl FnOnce() -> Known<'a, B>, cx: &Context) {
    let (mut size, mut extent) = ((COLUMNS, ROWS), None);
    if cx.window != size {
        let known = known();
        extent = B::extent(&known);
        if let Some(Rect { width, height, .. }) = extent {
            let (columns, rows) = if cx.settings.panels {
                left_by(&board.panels(&known), cx.window)
            } else {
                cx.window
            };
            // Three of a board's rows do not show the level.
            size = (columns.min(width).max(COLUMNS), rows.min(height + 3).max(ROWS));
        }
    }
    if let Some(walk) = board.walk_mut() {
        walk.camera.fit(size, extent);
    }
}

/// The columns and rows of a window that are left once the docks have theirs.
fn left_by(panels: &[Panel], (columns, rows): (i16, i16)) -> (i16, i16) {
    let most = columns - COLUMNS - GUTTER;
    let mut side = 0;
    if most >= NARROWEST_LIST {
        let widths = panels.iter().map(|panel| panel.least_width).filter(|&width| width <= most);
        side = widths.fold(most.min(columns * 3 / 8), i16::max) + GUTTER;
    }
    // The most useful panel goes under the board, if it cannot go beside it.
    let first = panels.first().filter(|panel| panel.least_width > most);
    let foot = first.map(|panel| 1 + panel.rows.start()).filter(|&foot| rows - foot >= ROWS);
    (columns - side, rows - foot.unwrap_or(0))
}

/// Shares out those of a game's `panels` that fit, and the recent messages, between the dock
/// beside the `board` and the one under it.
fn docks<'a>(panels: Vec<Panel<'a>>, board: Rect, cx: &'a Context) -> [Dock<'a>; 2] {
    let ((columns, rows), x) = (cx.window, board.width + GUTTER);
    let mut side = Dock::new(Rect { x, y: 0, width: columns - x, height: rows });
    let mut foot = Dock::new(Rect { y: board.height, height: rows - board.height, ..board });
    for panel in panels {
        add_to_first_with_room([&mut side, &mut foot], panel);
    }
    let emptier_first =
        if foot.panels.is_empty() { [&mut foot, &mut side] } else { [&mut side, &mut foot] };
    add_to_first_with_room(emptier_first, Panel::messages(cx));
    [side, foot]
}

/// Draws the docks round a `board`.
pub fn draw<'a>(
    panels: impl FnOnce() -> Vec<Panel<'a>>,
    board: Rect,
    cx: &'a Context,
    frame: &mut Frame,
) {
    if !cx.settings.panels || cx.window == (COLUMNS, ROWS) {
        return;
    }
    let [side, foot] = docks(panels(), board, cx);
    let cursor = frame.cursor;
    if !side.panels.is_empty() {
        for y in 0..side.area.height {
            frame.put(Pos::new(side.area.x - 2, y), '|', RULE);
        }
    }
    side.draw(frame);
    foot.draw(frame);
    frame.cursor = cursor;
}

/// Finds the panel that a click `at` a place in the window was on, if it was on one.
pub fn click<'a>(
    panels: Vec<Panel<'a>>,
    board: Rect,
    at: Pos,
    is_left: bool,
    cx: &'a Context,
) -> Option<PanelClick> {
    if !cx.settings.panels {
        return None;
    }
    let docks = docks(panels, board, cx);
    let (panel, area) = docks.iter().flat_map(Dock::places).find(|(_, area)| area.contains(at))?;
    let (size, at) = ((area.width, area.height), at.shifted(-area.x, -area.y));
    Some(PanelClick { heading: panel.heading, size, at, is_left })
}

fn add_to_first_with_room<'a>(docks: [&mut Dock<'a>; 2], panel: Panel<'a>) {
    if let Some(dock) = docks.into_iter().find(|dock| dock.has_room_for(&panel)) {
        dock.panels.push(panel);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_shows_whole_entries_and_counts_the_rest() {
        let drawn = |entries: usize, rows: i16| {
            let entry = vec![Line::plain("name"), Line::plain("more of it")];
            let panel = Panel::list("List", 1..=9, |_| vec![entry.clone(); entries]);
            let mut frame = Frame::new((30, rows));
            (panel.draw)(&mut frame);
            frame.to_string()
        };
        assert_eq!(drawn(2, 4), "name\nmore of it\nname\nmore of it\n");
        assert_eq!(drawn(22, 4), "name\nmore of it\nand 21 more\n\n");
    }
}
