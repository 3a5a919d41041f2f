//! A page of plain text over the game: help, lists, earlier messages.

use crate::grid::{Dir, Pos};
use crate::io::commands::Command;
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::key::Key;
use crate::io::keymap::Keymap;
use crate::text;

/// The rows between the heading and the footer, which must also fit a terminal of 23.
pub const LINES: usize = 21;

pub struct Page {
    heading: String,
    lines: Vec<String>,
    top: usize,
}

impl Page {
    pub fn new(heading: impl Into<String>, lines: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let lines = lines
            .into_iter()
            .flat_map(|line| text::wrap(line.as_ref(), COLUMNS as usize))
            .collect();
        Self { heading: heading.into(), lines, top: 0 }
    }

    pub fn at_the_end(self) -> Self {
        Self { top: self.last_top(), ..self }
    }

    pub fn fits(&self) -> bool {
        self.last_top() == 0
    }

    fn last_top(&self) -> usize {
        self.lines.len().saturating_sub(LINES)
    }

    /// Scrolls, or says that the key closes the page.
    pub fn is_closed_by(&mut self, key: Key, keymap: &Keymap) -> bool {
        let top = match (key, keymap.command(key)) {
            _ if self.fits() => return true,
            (Key::PageUp, _) | (_, Some(Command::Messages)) => self.top.saturating_sub(LINES),
            (Key::PageDown | Key::Char(' '), _) => self.top + LINES,
            (Key::Home, _) => 0,
            (Key::End, _) => self.last_top(),
            (_, Some(Command::Move(Dir::North))) => self.top.saturating_sub(1),
            (_, Some(Command::Move(Dir::South))) => self.top + 1,
            _ => return true,
        };
        self.top = top.min(self.last_top());
        false
    }

    pub fn draw(&self, keymap: &Keymap, frame: &mut Frame) {
        frame.write(Pos::new(0, 0), &self.heading, Style::BOLD);
        for (y, line) in (1..).zip(self.lines.iter().skip(self.top).take(LINES)) {
            frame.write(Pos::new(0, y), line, Style::PLAIN);
        }
        let footer = if self.fits() {
            " Any key goes back ".to_owned()
        } else {
            let keys = keymap.fill("{up} {down} PgUp PgDn scroll, {cancel} goes back");
            format!(" Lines {}-{} of {}: {keys} ", self.top + 1, self.top + LINES, self.lines.len())
        };
        frame.write(Pos::new(0, LINES as i16 + 1), &footer, Style::REVERSE);
        // A screen reader reads on from the cursor.
        frame.cursor = Some(Pos::new(0, 0));
    }
}
