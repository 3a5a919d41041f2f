//! A page of plain text over the game: help, lists, earlier messages.

use super::commands::Command;
use super::screen::{Context, Effect, Outcome, Screen};
use crate::grid::{Dir, Pos};
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::key::{Input, Key};
use crate::text;

/// The rows between the heading and the footer, which must also fit a terminal of 23.
pub const LINES: usize = 21;

/// Text that scrolls if it must, and that any other key closes.
pub struct Page {
    heading: String,
    lines: Vec<String>,
    top: usize,
}

impl Page {
    pub fn new(heading: impl Into<String>, lines: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let lines = lines.into_iter().flat_map(|line| text::wrap(line.as_ref(), COLUMNS as usize));
        Self { heading: heading.into(), lines: lines.collect(), top: 0 }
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
}

/// The new place in a long list after a scrolling key, or `None` for any other key. The place may
/// be past the end, which only the caller knows.
pub fn scrolled(place: usize, key: Key, command: Option<Command>) -> Option<usize> {
    Some(match (key, command) {
        (Key::PageUp, _) | (_, Some(Command::Messages)) => place.saturating_sub(LINES),
        (Key::PageDown | Key::Char(' '), _) => place + LINES,
        (Key::Home, _) => 0,
        (Key::End, _) => usize::MAX,
        (_, Some(Command::Move(Dir::North))) => place.saturating_sub(1),
        (_, Some(Command::Move(Dir::South))) => place + 1,
        _ => return None,
    })
}

/// Writes plain lines, one under another.
pub fn write_lines(frame: &mut Frame, corner: Pos, lines: impl IntoIterator<Item: AsRef<str>>) {
    for (y, line) in (0..).zip(lines) {
        frame.write(corner.shifted(0, y), line.as_ref(), Style::PLAIN);
    }
}

/// The same for lines that are first broken to `width`.
pub fn write_wrapped(frame: &mut Frame, corner: Pos, width: i16, lines: &[String]) {
    write_lines(frame, corner, lines.iter().flat_map(|line| text::wrap(line, width as usize)));
}

impl Screen for Page {
    fn handle(&mut self, input: &Input, cx: &mut Context) -> Outcome {
        let Input::Key(key) = *input else { return Outcome::STAY };
        match scrolled(self.top, key, cx.command(input)) {
            Some(top) if !self.fits() => {
                self.top = top.min(self.last_top());
                Outcome::STAY
            }
            _ => Effect::Close.into(),
        }
    }

    fn takes_key(&self, key: Key) -> bool {
        !self.fits() && scrolled(self.top, key, None).is_some()
    }

    fn draw(&self, cx: &Context, frame: &mut Frame) {
        frame.write(Pos::new(0, 0), &self.heading, Style::BOLD);
        write_lines(frame, Pos::new(0, 1), self.lines.iter().skip(self.top).take(LINES));
        let footer = if self.fits() {
            " Any key goes back ".to_owned()
        } else {
            let keys = cx.keymap().fill("{up} {down} PgUp PgDn scroll, {cancel} goes back");
            format!(" Lines {}-{} of {}: {keys} ", self.top + 1, self.top + LINES, self.lines.len())
        };
        frame.write(Pos::new(0, LINES as i16 + 1), &footer, Style::REVERSE);
        // A screen reader reads on from the cursor.
        frame.cursor = Some(Pos::new(0, 0));
    }
}
