//! The rows around the level: the prompt above it, and the status row and the key row below.
//! The status row has all that play needs, since a short terminal cuts off the key row.

use super::keymap::{Keymap, NO_KEY};
use crate::grid::Pos;
use crate::io::frame::{Colour, Frame, Style};
use crate::text;

/// The status row of a screen that is always 80x24. A game's board may be taller: see [`state_row`].
pub const STATE_ROW: i16 = 22;
pub const KEYS_ROW: i16 = 23;
/// The most rows that a long message or question may take.
const MOST_TOP_ROWS: usize = 3;
pub const ALARM: Style = Style::of(Colour::Red).reverse();

/// What separates the entries of a key row.
const GAP: &str = "  ";

/// The status row of the board that `frame` holds.
pub fn state_row(frame: &Frame) -> i16 {
    frame.size().1 - 2
}

pub fn keys_row(frame: &Frame) -> i16 {
    frame.size().1 - 1
}

/// Builds a key row from entries such as "{look} look". Add the most useful first, since those
/// that do not fit are left out.
#[derive(Default)]
pub struct KeyRow(Vec<String>);

impl KeyRow {
    pub fn add(&mut self, entry: impl Into<String>) {
        self.0.push(entry.into());
    }

    pub fn add_if(&mut self, applies: bool, entry: impl Into<String>) {
        if applies {
            self.add(entry);
        }
    }

    /// The row, ready for [`draw_keys`].
    pub fn finish(self) -> String {
        self.0.join(GAP)
    }
}

/// Draws the status row: the parts with a gap between them, and the help key if there is space.
pub fn draw_state(frame: &mut Frame, keymap: &Keymap, parts: &[(String, Style)]) {
    let mut at = Pos::new(0, state_row(frame));
    for (text, style) in parts {
        if !text.is_empty() {
            at = frame.write(at, text, *style).shifted(2, 0);
        }
    }
    if let Some(help) = fill_entry(keymap, "{help} help") {
        let x = frame.size().0 - 1 - text::width(&help) as i16;
        if x >= at.x - 1 {
            frame.write(Pos::new(x, at.y), &help, Style::PLAIN);
        }
    }
}

/// Draws entries such as "{look} look", which are two spaces apart, with each key in bold.
pub fn draw_keys(frame: &mut Frame, keymap: &Keymap, row: i16, template: &str) {
    draw_keys_from(frame, keymap, Pos::new(0, row), template);
}

/// The same on the bottom row of a game's board.
pub fn draw_key_row(frame: &mut Frame, keymap: &Keymap, template: &str) {
    draw_keys(frame, keymap, keys_row(frame), template);
}

pub fn draw_keys_from(frame: &mut Frame, keymap: &Keymap, at: Pos, template: &str) {
    draw_entries(frame, at, template.split(GAP).filter_map(|entry| fill_entry(keymap, entry)));
}

/// Adds entries to a key row that is already drawn. They go after its first entry, which is the
/// game's most urgent advice and must not be pushed off the row.
pub fn insert_keys(frame: &mut Frame, keymap: &Keymap, template: &str) {
    let y = keys_row(frame);
    let drawn = text::joined(frame.row(y), "");
    let mut old = drawn.trim_end().split(GAP).filter(|entry| !entry.is_empty()).map(str::to_owned);
    let first = old.next();
    let new = template.split(GAP).filter_map(|entry| fill_entry(keymap, entry));
    frame.clear_row(y);
    draw_entries(frame, Pos::new(0, y), first.into_iter().chain(new).chain(old));
}

fn draw_entries(frame: &mut Frame, mut at: Pos, entries: impl Iterator<Item = String>) {
    for entry in entries {
        if at.x + text::width(&entry) as i16 > frame.size().0 {
            continue;
        }
        let (key, meaning) = entry.split_once(' ').unwrap_or((&entry, ""));
        at = frame.write(at, key, Style::BOLD);
        at = frame.write(at.shifted(1, 0), meaning, Style::PLAIN).shifted(2, 0);
    }
}

/// The entry with its keys filled in, or `None` if its command has no key to offer.
fn fill_entry(keymap: &Keymap, entry: &str) -> Option<String> {
    let entry = keymap.fill(entry);
    if entry.starts_with(&format!("{NO_KEY} ")) { None } else { Some(entry) }
}

/// Draws a question or an instruction on the top row, in place of the messages. Returns its end.
pub fn draw_prompt(frame: &mut Frame, prompt: &str) -> Pos {
    frame.clear_row(0);
    frame.write(Pos::new(0, 0), &text::fit(prompt, frame.size().0 as usize), Style::BOLD)
}

/// Draws a line on the top row. What does not fit goes on below, over the level.
pub fn draw_top(frame: &mut Frame, line: &str, style: Style) {
    let columns = frame.size().0 as usize;
    let line = text::fit(line, MOST_TOP_ROWS * columns);
    for (y, part) in (0..).zip(text::wrap(&line, columns)) {
        frame.clear_row(y);
        frame.write(Pos::new(0, y), &part, style);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inserted_keys_never_push_the_first_entry_off_the_row() {
        let advice = "Tab fight: you need 2 blows to kill the pack rat, and it needs 30";
        let (mut frame, keymap) = (Frame::default(), Keymap::default());
        draw_keys(&mut frame, &keymap, KEYS_ROW, &format!("{advice}  {{foes}} monsters"));
        insert_keys(&mut frame, &keymap, "{follow} follow  {queue} queue");
        let row = text::joined(frame.row(KEYS_ROW), "");
        assert_eq!(row.trim_end(), format!("{advice}  F follow"));
    }
}
