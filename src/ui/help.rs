//! The help screens, made from the table of commands and the keys in force.

use super::commands::{Command, CommandRow, Group, TABLE};
use super::keymap::Keymap;
use super::page::{LINES, Page};
use super::screen::{Context, Outcome};
use crate::game::Title;
use crate::io::logging;
use crate::text::{self, joined};
use std::ops::Range;

/// The moves are set out as a keypad if their keys fit this, and are listed with the rest if not.
const PAD_COLUMN: usize = 18;
/// The widths of keys that leave room for two commands on a line.
const KEY_COLUMN: Range<usize> = 7..10;

const ABOUT_DEBUG: &str = "\
Debug lines are on: each appointment in the event queue gets one. The top row
has that of the nearest actor in view, and {messages} has them all. Green marks
the cell that an actor has just left, or the way that it means to go.";

/// What a game's help page is made from.
pub struct Help {
    /// The rules in a few lines, with commands named in braces.
    pub about: &'static str,
    /// The groups of commands that the game obeys.
    pub groups: &'static [Group],
    /// Commands that the page has no room for.
    pub left_out: &'static [Command],
}

pub fn page(title: Title, help: &Help, keymap: &Keymap) -> Page {
    let is_on_the_pad =
        |entry: &&CommandRow| matches!(entry.command, Command::Move(_) | Command::Rest);
    let entries = TABLE.iter().filter(|entry| help.groups.contains(&entry.group));
    let (mut pad, mut others): (Vec<_>, Vec<_>) = entries.partition(is_on_the_pad);
    let keys = |entry: &CommandRow| joined(keymap.keys(entry.command).take(3), " ");

    let widest = |rows: &[&CommandRow]| rows.iter().map(|row| text::width(&keys(row))).max();
    if widest(&pad) >= Some(PAD_COLUMN) {
        others.splice(..0, pad.drain(..));
    }

    let mut lines: Vec<String> = keymap.fill(help.about).lines().map(str::to_owned).collect();
    if !pad.is_empty() {
        lines.push(String::new());
        for (row, caption) in pad.chunks(3).zip(["Move:", "(centre rests)", ""]) {
            let mut line = text::pad(caption, 16);
            for entry in row {
                line += &text::pad(&keys(entry), PAD_COLUMN);
            }
            lines.push(line.trim_end().to_owned());
        }
    }
    others.retain(|entry| entry.group != Group::Tracing && !help.left_out.contains(&entry.command));
    others.sort_by_key(|entry| entry.group != Group::Questing);
    let width = widest(&others).unwrap_or(0).max(KEY_COLUMN.start);
    let cell = |entry: &&CommandRow| {
        let keys = keys(entry);
        let indent = " ".repeat(width - text::width(&keys));
        format!("{indent}{keys}  {:30}", entry.help)
    };
    let columns = if KEY_COLUMN.contains(&width) { 2 } else { 1 };
    let (left, right) = others.split_at(others.len().div_ceil(columns));
    for (nth, entry) in left.iter().enumerate() {
        let line = cell(entry) + &right.get(nth).map(cell).unwrap_or_default();
        lines.push(line.trim_end().to_owned());
    }
    if lines.len() > LINES {
        lines.retain(|line| !line.is_empty());
    }
    Page::new(format!("Help: the {}", title.name()), [debug_help(keymap), lines].concat())
}

/// While debug lines are on, a help page begins with them and their keys.
pub(super) fn debug_help(keymap: &Keymap) -> Vec<String> {
    if !logging::is_shown() {
        return Vec::new();
    }
    let mut lines = Vec::from_iter(keymap.fill(ABOUT_DEBUG).lines().map(str::to_owned));
    for entry in TABLE.iter().filter(|entry| entry.group == Group::Tracing) {
        let help = entry.help.trim_start_matches("debug: ");
        lines.push(format!("{:>7}  {help}", keymap.name(entry.command)));
    }
    lines.push(String::new());
    lines
}

/// Answers the commands that mean the same in any game and on the title screen.
pub(super) fn answer_shared(
    command: Option<Command>,
    help: impl FnOnce(&Keymap) -> Page,
    cx: &mut Context,
) -> Option<Outcome> {
    let news = match command? {
        Command::Help => return Some(Outcome::open(help(&cx.settings.keymap))),
        Command::Messages => {
            let page = Page::new("Earlier messages", cx.messages.all());
            return Some(Outcome::open(page.at_the_end()));
        }
        Command::Debug => {
            logging::show(!logging::is_shown());
            if logging::is_shown() {
                "Debug lines are on. {help} explains them, and their keys."
            } else {
                "Debug lines are off."
            }
        }
        Command::Panels => {
            cx.settings.panels = !cx.settings.panels;
            if cx.settings.panels {
                "Panels are on. They need a window of 113 columns, or of 28 rows."
            } else {
                "Panels are off."
            }
        }
        _ => return None,
    };
    cx.messages.flash(cx.settings.keymap.fill(news));
    Some(Outcome::STAY)
}
