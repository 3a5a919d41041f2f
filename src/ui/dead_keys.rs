//! Notices Caps Lock or a keyboard layout that makes the game seem dead.

use super::commands::{Command, Group};
use super::keymap::Keymap;
use crate::io::key::Key;

/// How many dead keys in a row are explained.
const PATIENCE: u8 = 3;
const CAPS_LOCK: &str = "Is Caps Lock on? Moving takes lowercase letters, or the arrows.";
const OTHER_LAYOUT: &str = "Those are not Latin letters: switch your keyboard layout.";

/// The keys in a row that did nothing for one and the same likely reason.
#[derive(Default)]
pub struct DeadKeys {
    reason: &'static str,
    count: u8,
}

impl DeadKeys {
    /// `groups` are the commands that the game obeys.
    pub fn press(&mut self, key: Key, keymap: &Keymap, groups: &[Group]) {
        let Key::Char(letter) = key else {
            self.count = 0;
            return;
        };
        let obeyed = |letter| {
            keymap.command(Key::Char(letter)).filter(|command| groups.contains(&command.group()))
        };
        let is_a_move_in_capitals = letter.is_ascii_uppercase()
            && matches!(obeyed(letter.to_ascii_lowercase()), Some(Command::Move(_)));
        let reason = match obeyed(letter) {
            // Under Caps Lock `l` opens look mode, which is neither a dead key nor a sign of life.
            Some(_) if is_a_move_in_capitals => {
                self.count = self.count.min(PATIENCE - 1);
                return;
            }
            None if is_a_move_in_capitals => CAPS_LOCK,
            None if !letter.is_ascii() => OTHER_LAYOUT,
            _ => {
                self.count = 0;
                return;
            }
        };
        let before = if reason == self.reason { self.count } else { 0 };
        *self = Self { reason, count: before.saturating_add(1) };
    }

    pub fn explanation(&self) -> Option<&'static str> {
        (self.count >= PATIENCE).then_some(self.reason)
    }
}
