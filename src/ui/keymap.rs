//! Which key gives which command, and how prompts name them.

use super::commands::{Command, TABLE};
use crate::grid::Dir;
use crate::io::key::Key::*;
use crate::io::key::Key::{self};

/// Always quits, so that no settings file can trap its author.
pub const LAST_RESORT: Key = Ctrl('c');

/// What a prompt says in place of a key, for a command that has none.
pub const NO_KEY: &str = "(no key)";

/// Which key gives which command.
#[derive(Clone, Debug, PartialEq)]
pub struct Keymap {
    bindings: Vec<(Key, Command)>,
}

impl Default for Keymap {
    fn default() -> Self {
        let bindings = TABLE.iter().flat_map(|row| row.keys.iter().map(|&key| (key, row.command)));
        Self { bindings: bindings.collect() }
    }
}

impl Keymap {
    pub fn command(&self, key: Key) -> Option<Command> {
        if key == LAST_RESORT {
            return Some(Command::Quit);
        }
        self.bindings.iter().find(|(bound, _)| *bound == key).map(|&(_, command)| command)
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.bindings.iter().filter(move |(_, bound)| *bound == command).map(|&(key, _)| key)
    }

    /// The key to name in a prompt.
    pub fn name(&self, command: Command) -> String {
        self.keys(command).next().map_or_else(|| NO_KEY.into(), |key| key.to_string())
    }

    /// Makes `key` the command's first key, and takes it from any other.
    pub fn bind(&mut self, key: Key, command: Command) {
        self.bindings.retain(|&(bound, _)| bound != key);
        self.bindings.insert(0, (key, command));
    }

    /// Leaves the command with no key.
    pub fn unbind(&mut self, command: Command) {
        self.bindings.retain(|&(_, bound)| bound != command);
    }

    /// A copy in which the keys that `is_left_out` accepts give no command.
    pub fn without(&self, is_left_out: impl Fn(Key) -> bool) -> Self {
        let mut bindings = self.bindings.clone();
        bindings.retain(|&(key, _)| !is_left_out(key));
        Self { bindings }
    }

    /// Puts keys in place of command names in braces, as in "{confirm} goes on". `{moves}` is the
    /// four straight keys. Only for the program's own text.
    pub fn fill(&self, template: &str) -> String {
        let mut pieces = template.split(['{', '}']);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        while let (Some(name), Some(after)) = (pieces.next(), pieces.next()) {
            match TABLE.iter().find(|row| row.name == name) {
                Some(row) => text += &self.name(row.command),
                None => {
                    debug_assert_eq!(name, "moves");
                    text += &self.name_moves();
                }
            }
            text += after;
        }
        text
    }

    /// "hjkl", or "Left/Down/Up/Right" where the names are longer.
    fn name_moves(&self) -> String {
        let directions = [Dir::West, Dir::South, Dir::North, Dir::East];
        let names = directions.map(|dir| self.name(Command::Move(dir)));
        let are_letters = names.iter().all(|name| name.chars().count() == 1);
        names.join(if are_letters { "" } else { "/" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::commands::Group;

    #[test]
    fn no_key_has_two_commands_and_reserved_keys_stay_free() {
        let keymap = Keymap::default();
        for entry in TABLE {
            assert!(entry.keys.iter().all(|&key| keymap.command(key) == Some(entry.command)));
        }
        for reserved in "acdefgimopqrstvwxzO[ABCD".chars() {
            let group = keymap.command(Char(reserved)).map(Command::group);
            let is_the_quests = reserved.is_lowercase() && group == Some(Group::Questing);
            assert!(group.is_none() || is_the_quests, "{reserved}");
        }
    }

    #[test]
    fn prompts_name_the_keys_in_force() {
        let mut keymap = Keymap::default();
        let template = "{moves} move, {confirm} goes";
        assert_eq!(keymap.fill(template), "hjkl move, Tab goes");
        keymap.bind(Enter, Command::Confirm);
        assert_eq!(keymap.fill(template), "hjkl move, Enter goes");
        keymap.unbind(Command::Confirm);
        assert_eq!(keymap.fill(template), "hjkl move, (no key) goes");
    }
}
