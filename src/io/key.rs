//! What the player can press, whatever the terminal's dialect.

use crate::grid::Pos;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// With a lowercase letter.
    Ctrl(char),
    Alt(char),
    Enter,
    Tab,
    Backspace,
    Delete,
    Escape,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    /// The keypad's 5 with NumLock off.
    Centre,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(Key),
    Click {
        at: Pos,
        is_left: bool,
    },
    Paste(String),
    /// The time ran out.
    Tick,
    /// Nothing to act on: an unknown key, a resize, a return from suspension.
    Nothing,
    /// A signal, or the terminal is gone.
    HangUp,
}

/// The first name of each key is the one shown.
const NAMES: [(&str, Key); 21] = [
    ("Space", Key::Char(' ')),
    ("Enter", Key::Enter),
    ("Return", Key::Enter),
    ("Tab", Key::Tab),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Del", Key::Delete),
    ("Esc", Key::Escape),
    ("Escape", Key::Escape),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PgUp", Key::PageUp),
    ("PageUp", Key::PageUp),
    ("PgDn", Key::PageDown),
    ("PageDown", Key::PageDown),
    ("Centre", Key::Centre),
    ("Center", Key::Centre),
];

impl Key {
    /// The plain key, if this is one with Alt. A terminal sends that as Esc and then the key.
    pub fn without_alt(self) -> Option<Key> {
        if let Key::Alt(typed) = self { Some(Key::Char(typed)) } else { None }
    }

    /// The key that sends this character.
    pub fn from_char(sent: char) -> Option<Key> {
        Some(match sent {
            '\r' | '\n' => Key::Enter,
            '\t' => Key::Tab,
            '\u{8}' | '\u{7f}' => Key::Backspace,
            '\u{1b}' => Key::Escape,
            '\u{1}'..='\u{1a}' => Key::Ctrl(char::from(sent as u8 - 1 + b'a')),
            _ if sent.is_control() => return None,
            _ => Key::Char(sent),
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (NAMES.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Key::Ctrl(letter)) => write!(f, "Ctrl-{}", letter.to_ascii_uppercase()),
            (None, Key::Alt(glyph)) => write!(f, "Alt-{glyph}"),
            (None, Key::Char(glyph)) => write!(f, "{glyph}"),
            (None, other) => write!(f, "{other:?}"),
        }
    }
}

/// One character as it is typed, or a name in any case.
impl FromStr for Key {
    type Err = ();

    fn from_str(text: &str) -> Result<Key, ()> {
        let only_char = |text: &str| text.parse::<char>().ok();
        if let Some(sent) = only_char(text).or_else(|| only_char(text.trim())) {
            return Key::from_char(sent).ok_or(());
        }
        let name = text.to_lowercase().replace([' ', '-', '+', '_'], "");
        let controlled = ["control", "ctrl", "^"].iter().find_map(|it| name.strip_prefix(it));
        match controlled.and_then(only_char) {
            Some(letter @ 'a'..='z') => Key::from_char(char::from(letter as u8 - b'a' + 1)),
            _ => NAMES.iter().find(|it| it.0.eq_ignore_ascii_case(&name)).map(|it| it.1),
        }
        .ok_or(())
    }
}
