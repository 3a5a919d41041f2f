//! Records an app that runs by itself as asciicast v2: a line of JSON for each frame that differs.

use super::app::App;
use crate::grid::Pos;
use crate::io::frame::{Colour, Frame, Style};
use crate::io::key::Input;
use serde_json::json;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::time::Duration;

/// Clears the screen, and hides the cursor.
const OPENING: &str = "\x1b[2J\x1b[?25l";
/// How long the last frame stays, before the player's prompt comes back.
const LAST_LOOK: Duration = Duration::from_secs(3);

/// Takes no time itself: each frame's time is the sum of the paces before it.
pub fn record(mut app: App, title: &str, out: &mut dyn Write) -> io::Result<()> {
    let (mut shown, mut time) = (Frame::default(), Duration::ZERO);
    let (width, height) = shown.size();
    writeln!(out, "{}", json!({"version": 2, "width": width, "height": height, "title": title}))?;
    let mut emit = |time: Duration, text: &str| {
        writeln!(out, "{}", json!([time.as_millis() as f64 / 1000.0, "o", text]))
    };
    emit(time, OPENING)?;
    loop {
        let frame = app.draw();
        if frame != shown {
            emit(time, &escapes(&frame, &shown))?;
        }
        shown = frame;
        let Some(pace) = app.pace() else { break };
        time += pace;
        app.handle(&Input::Tick);
    }
    // The cursor comes back at the start of a fresh line, where the shell's prompt belongs.
    emit(time + LAST_LOOK, &format!("\x1b[{height};1H\r\n\x1b[?25h"))
}

/// What a terminal that shows `before` needs to show `frame`.
fn escapes(frame: &Frame, before: &Frame) -> String {
    let (mut text, mut cursor, mut pen) = (String::new(), None, Style::PLAIN);
    for (pos, cell) in frame.changes_since(before) {
        if cursor != Some(pos) {
            let _ = write!(text, "\x1b[{};{}H", pos.y + 1, pos.x + 1);
        }
        if cell.style() != pen {
            pen = cell.style();
            text += &attributes(pen);
        }
        text += &cell.to_string();
        cursor = Some(Pos::new(pos.x + 1, pos.y));
    }
    text + &attributes(Style::PLAIN)
}

fn attributes(Style { colour, bold, reverse, underline, .. }: Style) -> String {
    let colour = (colour != Colour::Plain).then(|| format!(";{}", 30 + colour as u8));
    let flag = |is_set, code| if is_set { code } else { "" };
    let flags = [flag(bold, ";1"), flag(underline, ";4"), flag(reverse, ";7")].concat();
    format!("\x1b[0{flags}{}m", colour.unwrap_or_default())
}
