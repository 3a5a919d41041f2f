//! The line that a command is typed on.

use crate::io::key::Key;

/// What fits after the prompt.
const WIDTH: usize = 36;

/// The text typed so far, and the caret in it.
#[derive(Default)]
pub struct Editor {
    text: String,
    caret: usize,
}

impl Editor {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn caret(&self) -> usize {
        self.caret
    }

    pub fn set(&mut self, text: String) {
        *self = Self { caret: text.len(), text };
    }

    pub fn take(&mut self) -> String {
        std::mem::take(self).text
    }

    /// Commands are ASCII, so anything else is kept as `?` and the caret can count bytes.
    pub fn insert(&mut self, typed: char) {
        if self.text.len() < WIDTH {
            let plain = match typed {
                _ if typed.is_whitespace() => ' ',
                '!'..='~' => typed,
                _ => '?',
            };
            self.text.insert(self.caret, plain);
            self.caret += 1;
        }
    }

    pub fn edit(&mut self, key: Key) {
        let (caret, end) = (self.caret, self.text.len());
        match key {
            Key::Char(typed) => self.insert(typed),
            Key::Left => self.caret = caret.saturating_sub(1),
            Key::Right => self.caret = end.min(caret + 1),
            Key::Home | Key::Ctrl('a') => self.caret = 0,
            Key::End | Key::Ctrl('e') => self.caret = end,
            Key::Backspace => self.erase(caret.saturating_sub(1), caret),
            Key::Delete | Key::Ctrl('d') => self.erase(caret, end.min(caret + 1)),
            Key::Ctrl('k') => self.erase(caret, end),
            Key::Ctrl('u') | Key::Escape => self.erase(0, end),
            Key::Ctrl('w') => {
                let space_before_word = self.text[..caret].trim_end().rfind(' ');
                self.erase(space_before_word.map_or(0, |space| space + 1), caret);
            }
            _ => {}
        }
    }

    fn erase(&mut self, from: usize, to: usize) {
        self.text.replace_range(from..to, "");
        self.caret = from;
    }
}
