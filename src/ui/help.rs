//! The help screens, made from the table of commands and the keys in force.

use super::commands::{Command, CommandRow, Group, TABLE};
use super::keymap::Keymap;
use super::page::{LINES, Page};
use super::screen::{Context, Outcome};
use crate::game::Title;
use crate::io::key::Key;
use crate::io::logging;
use crate::text::{self, joined};
use std::ops::Range;

const DUNGEON: &str = "\
Be the last one alive on a level. Whoever steps onto a cell kills its occupant,
so let them come next to you, then strike. Stairs make a new level.
@ you   . room   # corridor   < > stairs   0-f monsters. A monster's digit adds
up its traits: 1 smart, 2 telepathic, 4 tunnelling, 8 erratic.";

const HUNT: &str = "\
Shoot five Wumpuses before your oil runs out; each cave and each miss burns one.
A smell, a draft or flapping: the Wumpus, a pit or bats are one tunnel away.
A room is safe if, for each of the three, some room next to it had no warning.
Step onto a monster to stab it. A shot kills any, even a swift one, but wakes
the Wumpus. Above the novice rank, never end a move on a cell marked with a !.";

const CAVE: &str = "\
The Wumpus sleeps in one of 20 rooms, two have pits, and two have bats that carry you off. \
A smell, a draft or a flapping sound says that he, a pit or bats are one tunnel away. \
Hit him with your one arrow. A miss or your entry wakes him, and three times in four he moves. \
If he is then in your room, he eats you.

Type a command and press Enter:
  m 13       move to room 13; the arrow keys pick a tunnel too
  s 13 14 4  shoot through up to three rooms; walk to the arrow to get it back
  u          undo a move         h  hint, with the odds
  n          notes on and off    c  cheat: where everything is
On an empty line:";

const QUEST: &str = "\
Kill the boss. Walk into a monster to attack it, or let {confirm} fight the nearest.
Resting heals nothing: flasks, food and each new depth do (not under --course).";

/// The quest's help has no room for these. It has its own list of monsters, and its screen names
/// the others wherever they apply.
const NAMED_ELSEWHERE: [Command; 4] =
    [Command::Monsters, Command::Anywhere, Command::Cancel, Command::Help];

/// The moves are set out as a keypad if their keys fit this, and are listed with the rest if not.
const PAD_COLUMN: usize = 18;
/// The widths of keys that leave room for two commands on a line.
const KEY_COLUMN: Range<usize> = 7..10;

/// The groups of commands that a game obeys.
pub fn groups(title: Title) -> &'static [Group] {
    match title {
        Title::Hunt => &[Group::Always, Group::OnFoot, Group::Aiming, Group::Hunting],
        Title::Dungeon => &[Group::Always, Group::OnFoot, Group::Piloted, Group::Debugging],
        Title::Cave => &[Group::Always],
        Title::Quest => {
            &[Group::Always, Group::OnFoot, Group::Piloted, Group::Aiming, Group::Questing]
        }
    }
}

pub fn page(title: Title, keymap: &Keymap) -> Page {
    let is_on_the_pad =
        |entry: &&CommandRow| matches!(entry.command, Command::Move(_) | Command::Rest);
    let entries = TABLE.iter().filter(|entry| groups(title).contains(&entry.group));
    let (mut pad, mut others): (Vec<_>, Vec<_>) = entries.partition(is_on_the_pad);
    let keys = |entry: &CommandRow| {
        let is_worth_space = |&(nth, key): &(usize, Key)| nth == 0 || key.without_alt().is_none();
        let keys = keymap.keys(entry.command).enumerate().filter(is_worth_space).take(3);
        joined(keys.map(|(_, key)| key), " ")
    };

    let widest = |rows: &[&CommandRow]| rows.iter().map(|row| text::width(&keys(row))).max();
    if widest(&pad) >= Some(PAD_COLUMN) {
        others.splice(..0, pad.drain(..));
    }

    let about = [HUNT, DUNGEON, CAVE, QUEST][title as usize];
    let mut lines: Vec<String> = keymap.fill(about).lines().map(str::to_owned).collect();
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
    others.retain(|entry| title != Title::Quest || !NAMED_ELSEWHERE.contains(&entry.command));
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
    Page::new(format!("Help: the {}", title.name()), lines)
}

/// Answers the commands that mean the same in any game and on the title screen.
pub(super) fn obey(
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
                "Debug lines are on. {messages} shows earlier ones."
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
    cx.messages.flash(cx.keymap().fill(news));
    Some(Outcome::STAY)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_help_page_fits_one_screen() {
        assert!(Title::ALL.into_iter().all(|title| page(title, &Keymap::default()).fits()));
    }
}
