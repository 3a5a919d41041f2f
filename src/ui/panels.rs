//! Panels: what a big terminal shows beside and below a game's 80x24.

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
    fn messages(cx: &'a Context) -> Self {
        let draw = |frame: &mut Frame| {
            let (width, height) = frame.size();
            let wrapped = |line: String| text::wrap(&line, width as usize).into_iter().rev();
            let newest = cx.messages.all().rev().flat_map(wrapped).take(height as usize);
            for (y, line) in (0..).zip(newest.collect::<Vec<_>>().iter().rev()) {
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

    fn draw(&self, frame: &mut Frame) {
        let (mut area, mut spare) = (self.area, self.spare_rows());
        for panel in &self.panels {
            area.height = *panel.rows.end().min(&(panel.rows.start() + spare));
            spare -= area.height - panel.rows.start();
            let after = frame.write(Pos::new(area.x, area.y), panel.heading, Style::BOLD);
            for x in after.x + 1..area.x + area.width - 1 {
                frame.put(Pos::new(x, area.y), '-', RULE);
            }
            area.y += 1;
            frame.within(area, &panel.draw);
            area.y += area.height;
        }
    }
}

/// Docks those of a game's `panels` that fit, and the recent messages.
pub fn draw<'a>(panels: impl FnOnce() -> Vec<Panel<'a>>, cx: &'a Context, frame: &mut Frame) {
    let (columns, rows) = frame.size();
    if !cx.settings.panels || (columns, rows) == (COLUMNS, ROWS) {
        return;
    }
    let x = COLUMNS + GUTTER;
    let mut side = Dock::new(Rect { x, y: 0, width: columns - x, height: rows });
    let mut foot = Dock::new(Rect { y: ROWS, height: rows - ROWS, ..BOARD });
    for panel in panels() {
        add_to_first_with_room([&mut side, &mut foot], panel);
    }
    let emptier_first =
        if foot.panels.is_empty() { [&mut foot, &mut side] } else { [&mut side, &mut foot] };
    add_to_first_with_room(emptier_first, Panel::messages(cx));

    let cursor = frame.cursor;
    if !side.panels.is_empty() {
        for y in 0..rows {
            frame.put(Pos::new(x - 2, y), '|', RULE);
        }
    }
    side.draw(frame);
    foot.draw(frame);
    frame.cursor = cursor;
}

fn add_to_first_with_room<'a>(docks: [&mut Dock<'a>; 2], panel: Panel<'a>) {
    if let Some(dock) = docks.into_iter().find(|dock| dock.has_room_for(&panel)) {
        dock.panels.push(panel);
    }
}
