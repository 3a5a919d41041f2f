//! Which key gives which command, and how prompts name them.

use super::commands::{Command, TABLE};
use super::key::Key::{self, *};
use crate::grid::Dir;
use std::cell::RefCell;

/// Always quits, so that no settings file can trap its author.
pub const LAST_RESORT: Key = Ctrl('c');
const TEXTS_KEPT: usize = 8;

/// Which key gives which command.
#[derive(Clone, Debug)]
pub struct Keymap {
    bindings: Vec<(Key, Command)>,
    /// The latest templates with their texts, as every frame asks for the same few.
    filled: RefCell<Vec<(String, String)>>,
}

impl Default for Keymap {
    fn default() -> Self {
        let bindings = TABLE.iter().flat_map(|row| row.keys.iter().map(|&key| (key, row.command)));
        Self { bindings: bindings.collect(), filled: RefCell::default() }
    }
}

impl PartialEq for Keymap {
    fn eq(&self, other: &Self) -> bool {
        self.bindings == other.bindings
    }
}

impl Keymap {
    pub fn command(&self, key: Key) -> Option<Command> {
        let bound =
            self.bindings.iter().find(|(bound, _)| *bound == key).map(|&(_, command)| command);
        if key == LAST_RESORT { Some(Command::Quit) } else { bound }
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.bindings.iter().filter(move |(_, bound)| *bound == command).map(|&(key, _)| key)
    }

    /// The key to name in a prompt.
    pub fn name(&self, command: Command) -> String {
        self.keys(command).next().map_or_else(|| "(no key)".into(), |key| key.to_string())
    }

    /// Makes `key` the command's first key, and takes it from any other.
    pub fn bind(&mut self, key: Key, command: Command) {
        self.bindings.retain(|&(bound, _)| bound != key);
        self.bindings.insert(0, (key, command));
        self.filled.take();
    }

    /// Leaves the command with no key.
    pub fn unbind(&mut self, command: Command) {
        self.bindings.retain(|&(_, bound)| bound != command);
        self.filled.take();
    }

    /// Puts keys in place of command names in braces, as in "{confirm} goes on". `{moves}` is the
    /// four straight keys. Only for the program's own text.
    pub fn fill(&self, template: &str) -> String {
        let mut filled = self.filled.borrow_mut();
        if let Some((_, text)) = filled.iter().find(|it| it.0 == template) {
            return text.clone();
        }
        filled.truncate(TEXTS_KEPT - 1);
        filled.insert(0, (template.into(), self.fill_afresh(template)));
        filled[0].1.clone()
    }

    fn fill_afresh(&self, template: &str) -> String {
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
    use crate::io::commands::Group;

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
