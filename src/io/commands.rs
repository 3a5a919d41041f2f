//! The one table of commands. Key dispatch, the help screen, the man page and rebinding all read it.

use super::key::Key::{self, *};
use crate::game::{Move, Title};
use crate::grid::Dir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Dir),
    Rest,
    Descend,
    Ascend,
    Look,
    Cancel,
    Confirm,
    Run,
    Explore,
    Travel,
    Describe,
    Monsters,
    Map,
    Autopilot,
    Aim,
    Undo,
    Hint,
    Help,
    Debug,
    Messages,
    Redraw,
    Suspend,
    Resign,
    Quit,
}

pub struct CommandRow {
    pub command: Command,
    /// As the settings file spells it.
    pub name: &'static str,
    /// The first is the one that prompts name.
    pub keys: &'static [Key],
    pub games: &'static [Title],
    pub help: &'static str,
}

const EVERYWHERE: &[Title] = &Title::ALL;
const ON_FOOT: &[Title] = &[Title::Hunt, Title::Dungeon];
const DUNGEON: &[Title] = &[Title::Dungeon];
const HUNT: &[Title] = &[Title::Hunt];

const fn entry(
    command: Command,
    name: &'static str,
    keys: &'static [Key],
    games: &'static [Title],
    help: &'static str,
) -> CommandRow {
    CommandRow { command, name, keys, games, help }
}

/// Lowercase letters beyond the assignment's are reserved by the course. `O`, `[` and `A` to `D`
/// stay free too, as a slow link can split them off an escape sequence.
#[rustfmt::skip]
pub const TABLE: [CommandRow; 31] = [
    entry(Command::Move(Dir::NorthWest), "up-left",    &[Char('y'), Char('7'), Home],     ON_FOOT, "move up and left"),
    entry(Command::Move(Dir::North),     "up",         &[Char('k'), Char('8'), Up],       ON_FOOT, "move up"),
    entry(Command::Move(Dir::NorthEast), "up-right",   &[Char('u'), Char('9'), PageUp],   ON_FOOT, "move up and right"),
    entry(Command::Move(Dir::West),      "left",       &[Char('h'), Char('4'), Left],     ON_FOOT, "move left"),
    entry(Command::Rest,                 "rest",       &[Char(' '), Char('5'), Centre],   ON_FOOT, "rest for a turn"),
    entry(Command::Move(Dir::East),      "right",      &[Char('l'), Char('6'), Right],    ON_FOOT, "move right"),
    entry(Command::Move(Dir::SouthWest), "down-left",  &[Char('b'), Char('1'), End],      ON_FOOT, "move down and left"),
    entry(Command::Move(Dir::South),     "down",       &[Char('j'), Char('2'), Down],     ON_FOOT, "move down"),
    entry(Command::Move(Dir::SouthEast), "down-right", &[Char('n'), Char('3'), PageDown], ON_FOOT, "move down and right"),
    entry(Command::Descend,   "descend",   &[Char('>')], ON_FOOT,    "go down stairs"),
    entry(Command::Ascend,    "ascend",    &[Char('<')], ON_FOOT,    "go up stairs"),
    entry(Command::Run,       "run",       &[Char('G')], ON_FOOT,    "run, given a direction"),
    entry(Command::Explore,   "explore",   &[Char('X')], ON_FOOT,    "explore"),
    entry(Command::Travel,    "travel",    &[Char('_')], ON_FOOT,    "travel to a place"),
    entry(Command::Map,       "map",       &[Char('M')], ON_FOOT,    "map of the whole level"),
    entry(Command::Look,      "look",      &[Char('L')], ON_FOOT,    "look mode: move the view"),
    entry(Command::Describe,  "describe",  &[Char(';')], ON_FOOT,    "cursor: what is this?"),
    entry(Command::Monsters,  "monsters",  &[Char('V')], ON_FOOT,    "list the monsters"),
    entry(Command::Autopilot, "autopilot", &[Char('@')], DUNGEON,    "autopilot, until any key"),
    entry(Command::Aim,       "aim",       &[Char('S')], HUNT,       "aim, then shoot"),
    entry(Command::Undo,      "undo",      &[Char('U')], HUNT,       "undo the last room or shot"),
    entry(Command::Hint,      "hint",      &[Char('H')], HUNT,       "hint: what is proved?"),
    entry(Command::Confirm,   "confirm",   &[Tab],       EVERYWHERE, "yes, to any question"),
    entry(Command::Cancel,    "cancel",    &[Escape],    EVERYWHERE, "back to control mode"),
    entry(Command::Help,      "help",      &[Char('?')], EVERYWHERE, "this help"),
    entry(Command::Debug,     "debug",     &[Char('#')], EVERYWHERE, "debug lines on and off"),
    entry(Command::Messages,  "messages",  &[Ctrl('p')], EVERYWHERE, "earlier messages"),
    entry(Command::Redraw,    "redraw",    &[Ctrl('l')], EVERYWHERE, "redraw the screen"),
    entry(Command::Suspend,   "suspend",   &[Ctrl('z')], EVERYWHERE, "suspend; fg comes back"),
    entry(Command::Resign,    "resign",    &[Char('R')], EVERYWHERE, "resign this game for good"),
    entry(Command::Quit,      "quit",      &[Char('Q')], EVERYWHERE, "save and quit; Ctrl-C too"),
];

/// The name in braces that [`Keymap::fill`] turns into the key for this move.
pub fn placeholder(action: Move) -> String {
    let command = match action {
        Move::Step(dir) => Command::Move(dir),
        Move::Rest => Command::Rest,
        Move::Ascend => Command::Ascend,
        Move::Descend => Command::Descend,
    };
    TABLE
        .iter()
        .filter(|entry| entry.command == command)
        .map(|entry| format!("{{{}}}", entry.name))
        .collect()
}

/// Always quits, so that no settings file can trap its author.
pub const LAST_RESORT: Key = Ctrl('c');

/// Which key gives which command.
#[derive(Clone, Debug, PartialEq)]
pub struct Keymap(Vec<(Key, Command)>);

impl Default for Keymap {
    fn default() -> Self {
        Self(
            TABLE
                .iter()
                .flat_map(|entry| entry.keys.iter().map(|&key| (key, entry.command)))
                .collect(),
        )
    }
}

impl Keymap {
    pub fn command(&self, key: Key) -> Option<Command> {
        let bound = self.0.iter().find(|(bound, _)| *bound == key).map(|&(_, command)| command);
        if key == LAST_RESORT { Some(Command::Quit) } else { bound }
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |(_, bound)| *bound == command).map(|&(key, _)| key)
    }

    /// The key to name in a prompt.
    pub fn name(&self, command: Command) -> String {
        self.keys(command).next().map_or_else(|| "(no key)".into(), |key| key.to_string())
    }

    /// Makes `key` the command's first key, and takes it from any other.
    pub fn bind(&mut self, key: Key, command: Command) {
        self.0.retain(|&(bound, _)| bound != key);
        self.0.insert(0, (key, command));
    }

    /// Puts keys in place of command names in braces, as in "{confirm} goes on". `{moves}` is the
    /// four straight keys. Only for the program's own text.
    pub fn fill(&self, template: &str) -> String {
        let mut pieces = template.split(['{', '}']);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        while let (Some(name), Some(after)) = (pieces.next(), pieces.next()) {
            match TABLE.iter().find(|entry| entry.name == name) {
                Some(entry) => text += &self.name(entry.command),
                None => {
                    debug_assert_eq!(name, "moves");
                    let names = [Dir::West, Dir::South, Dir::North, Dir::East]
                        .map(|dir| self.name(Command::Move(dir)));
                    text += &names.join(if names.iter().all(|name| name.chars().count() == 1) {
                        ""
                    } else {
                        "/"
                    });
                }
            }
            text += after;
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_commands_and_reserved_keys_stay_free() {
        let keymap = Keymap::default();
        for entry in &TABLE {
            assert!(entry.keys.iter().all(|&key| keymap.command(key) == Some(entry.command)));
        }
        for reserved in "acdefgimopqrstvwxzO[ABCD".chars() {
            assert_eq!(keymap.command(Char(reserved)), None, "{reserved}");
        }
    }

    #[test]
    fn prompts_name_the_keys_in_force() {
        let mut keymap = Keymap::default();
        keymap.bind(Enter, Command::Confirm);
        assert_eq!(keymap.fill("{moves} move, {confirm} goes"), "hjkl move, Enter goes");
    }
}
