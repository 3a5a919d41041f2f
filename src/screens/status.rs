//! The two rows under the view. Row 22 has all that play needs, since row 23 may be cut off.

use crate::grid::Pos;
use crate::io::frame::{COLUMNS, Colour, Frame, Style};
use crate::io::keymap::Keymap;

pub const STATE_ROW: i16 = 22;
pub const KEYS_ROW: i16 = 23;
pub const ALARM: Style = Style::of(Colour::Red).reverse();

/// Parts with a gap between them, and the help key at the right if there is space.
pub fn draw_state(frame: &mut Frame, keymap: &Keymap, parts: &[(String, Style)]) {
    let mut at = Pos::new(0, STATE_ROW);
    for (text, style) in parts.iter().filter(|(text, _)| !text.is_empty()) {
        at = frame.write(at, text, *style).shifted(2, 0);
    }
    let help = keymap.fill("{help} help");
    let x = COLUMNS - 1 - help.chars().count() as i16;
    if x >= at.x - 1 {
        frame.write(Pos::new(x, STATE_ROW), &help, Style::PLAIN);
    }
}

/// Entries such as "{look} look", two spaces apart. The key that opens each is set in bold.
/// Those that do not fit are left out whole.
pub fn draw_keys(frame: &mut Frame, keymap: &Keymap, row: i16, template: &str) {
    draw_keys_from(frame, keymap, Pos::new(0, row), template);
}

pub fn draw_keys_from(frame: &mut Frame, keymap: &Keymap, mut at: Pos, template: &str) {
    for entry in entries(&keymap.fill(template)) {
        if at.x + entry.chars().count() as i16 > COLUMNS {
            continue;
        }
        let (key, meaning) = entry.split_once(' ').unwrap_or((entry, ""));
        at = frame.write(at, key, Style::BOLD);
        at = frame.write(at.shifted(1, 0), meaning, Style::PLAIN).shifted(2, 0);
    }
}

/// As `split("  ")`, whose search takes longer to set up than a row takes to draw.
fn entries(row: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let text = rest?;
        let gap = text.as_bytes().windows(2).position(|it| it == b"  ");
        rest = gap.map(|at| &text[at + 2..]);
        Some(&text[..gap.unwrap_or(text.len())])
    })
}

/// A question or an instruction on row 0, in place of the messages.
pub fn draw_prompt(frame: &mut Frame, text: &str) -> Pos {
    frame.clear_row(0);
    frame.write(Pos::new(0, 0), &fitted(text, COLUMNS), Style::BOLD)
}

/// The text, cut to `width` and ended with dots if it is longer.
pub fn fitted(text: &str, width: i16) -> String {
    let width = width.max(3) as usize;
    if text.chars().nth(width).is_none() {
        text.into()
    } else {
        text.chars().take(width - 3).chain("...".chars()).collect()
    }
}
