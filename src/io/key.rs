//! What the player can press, whatever the terminal's dialect.

use crate::grid::Pos;
use std::fmt;
use std::str::FromStr;

/// One press of a key, with whatever was held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// With a lowercase letter.
    Ctrl(char),
    /// With the key that sends this character, which may be a control character.
    Alt(char),
    /// Any other key with modifiers, such as Shift-Right. [`Key::with`] makes these.
    Held(Modifiers, &'static Key),
    Enter,
    Tab,
    Backspace,
    Insert,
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
    /// F1 to F12.
    F(u8),
}

/// What is held down while a key is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
}

impl Modifiers {
    pub const NONE: Self = Self { ctrl: false, alt: false, shift: false };
    pub const CTRL: Self = Self { ctrl: true, ..Self::NONE };
    pub const ALT: Self = Self { alt: true, ..Self::NONE };
    pub const SHIFT: Self = Self { shift: true, ..Self::NONE };

    fn and(self, more: Self) -> Self {
        Self {
            ctrl: self.ctrl | more.ctrl,
            alt: self.alt | more.alt,
            shift: self.shift | more.shift,
        }
    }
}

/// Whatever ends a wait for the player.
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
#[rustfmt::skip]
static NAMES: [(&str, Key); 35] = [
    ("Space", Key::Char(' ')), ("Tab", Key::Tab), ("Backspace", Key::Backspace),
    ("Enter", Key::Enter), ("Return", Key::Enter), ("Esc", Key::Escape), ("Escape", Key::Escape),
    ("Insert", Key::Insert), ("Ins", Key::Insert), ("Delete", Key::Delete), ("Del", Key::Delete),
    ("Up", Key::Up), ("Down", Key::Down), ("Left", Key::Left), ("Right", Key::Right),
    ("Home", Key::Home), ("End", Key::End), ("Centre", Key::Centre), ("Center", Key::Centre),
    ("PgUp", Key::PageUp), ("PageUp", Key::PageUp), ("PgDn", Key::PageDown), ("PageDown", Key::PageDown),
    ("F1", Key::F(1)), ("F2", Key::F(2)), ("F3", Key::F(3)), ("F4", Key::F(4)),
    ("F5", Key::F(5)), ("F6", Key::F(6)), ("F7", Key::F(7)), ("F8", Key::F(8)),
    ("F9", Key::F(9)), ("F10", Key::F(10)), ("F11", Key::F(11)), ("F12", Key::F(12)),
];

/// How the settings file may spell each modifier.
const PREFIXES: [(&str, Modifiers); 6] = [
    ("ctrl", Modifiers::CTRL),
    ("control", Modifiers::CTRL),
    ("^", Modifiers::CTRL),
    ("alt", Modifiers::ALT),
    ("meta", Modifiers::ALT),
    ("shift", Modifiers::SHIFT),
];
/// Ctrl with a letter sends only the letter's low five bits.
const CTRL_MASK: u8 = 0x1f;
/// What may stand between the words of a key's name.
const SEPARATORS: [char; 4] = [' ', '-', '+', '_'];

impl Key {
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

    /// The character that this key sends, if it sends only one.
    fn to_char(self) -> Option<char> {
        match self {
            Key::Char(sent) => Some(sent),
            Key::Ctrl(letter) => Some(char::from(letter as u8 & CTRL_MASK)),
            Key::Enter => Some('\r'),
            Key::Tab => Some('\t'),
            Key::Backspace => Some('\u{7f}'),
            Key::Escape => Some('\u{1b}'),
            _ => None,
        }
    }

    /// This key with `held` down too. `None` where terminals have no way to say so.
    pub fn with(self, held: Modifiers) -> Option<Key> {
        let others = Modifiers { alt: false, ..held };
        let changed = match (self, others) {
            _ if held == Modifiers::NONE => return Some(self),
            (Key::Held(already, key), _) => return Some(Key::Held(already.and(held), key)),
            (Key::Tab, Modifiers::SHIFT) => return Some(Key::Held(held, &Key::Tab)),
            _ if self.to_char().is_none() => {
                // `Held` cannot hold a `Key` itself, so it points at the one in the table.
                let (_, key) = NAMES.iter().find(|(_, key)| *key == self)?;
                return Some(Key::Held(held, key));
            }
            (_, Modifiers::NONE) => self,
            (Key::Char(letter @ ('a'..='z' | 'A'..='Z')), Modifiers::CTRL) => {
                Key::from_char(char::from(letter as u8 & CTRL_MASK))?
            }
            (Key::Char(letter @ ('a'..='z' | 'A'..='Z')), Modifiers::SHIFT) => {
                Key::Char(letter.to_ascii_uppercase())
            }
            _ => return None,
        };
        if held.alt { changed.to_char().map(Key::Alt) } else { Some(changed) }
    }

    /// The key without Alt, if this is one with Alt. A terminal sends that as Esc and then the key.
    pub fn without_alt(self) -> Option<Key> {
        match self {
            Key::Alt(sent) => Key::from_char(sent),
            Key::Held(held, key) if held.alt => key.with(Modifiers { alt: false, ..held }),
            _ => None,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(rest) = self.without_alt() {
            return write!(f, "Alt-{rest}");
        }
        let prefix = |is_held: bool, name| if is_held { name } else { "" };
        match (NAMES.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Key::Ctrl(letter)) => write!(f, "Ctrl-{}", letter.to_ascii_uppercase()),
            (None, Key::Held(held, key)) => {
                write!(f, "{}{}{key}", prefix(held.ctrl, "Ctrl-"), prefix(held.shift, "Shift-"))
            }
            (None, Key::Char(glyph)) => write!(f, "{glyph}"),
            (None, other) => write!(f, "{other:?}"),
        }
    }
}

/// Any modifiers, and then one character as it is typed or a name. Words may be in any case.
impl FromStr for Key {
    type Err = ();

    fn from_str(mut text: &str) -> Result<Key, ()> {
        let mut held = Modifiers::NONE;
        while let Some((modifier, rest)) = split_modifier(text.trim()) {
            (held, text) = (held.and(modifier), rest);
        }
        let name = text.replace(SEPARATORS, "");
        let character = [text, text.trim(), &name].iter().find_map(|text| text.parse().ok());
        let named = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        let key = match character {
            Some(character) => Key::from_char(character),
            None => named.map(|&(_, key)| key),
        };
        key.and_then(|key| key.with(held)).ok_or(())
    }
}

/// The modifier that `text` begins with, and the rest, which is never empty.
fn split_modifier(text: &str) -> Option<(Modifiers, &str)> {
    for (prefix, modifier) in PREFIXES {
        let Some((start, rest)) = text.split_at_checked(prefix.len()) else { continue };
        let rest = rest.strip_prefix(SEPARATORS).unwrap_or(rest).trim();
        // In "Alt - Shift - Up" a separator is still left, but in "Alt--" it is the key.
        let rest = rest.strip_prefix(SEPARATORS).filter(|key| !key.is_empty()).unwrap_or(rest);
        if start.eq_ignore_ascii_case(prefix) && !rest.is_empty() {
            return Some((modifier, rest));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_is_read_back_from_its_name() {
        let typed = (1..=0x7f).map(char::from).chain(['\u{e9}']).filter_map(Key::from_char);
        for key in typed.chain(NAMES.iter().map(|&(_, key)| key)) {
            for bits in 0..8 {
                let held = Modifiers { ctrl: bits & 1 > 0, alt: bits & 2 > 0, shift: bits & 4 > 0 };
                if let Some(key) = key.with(held) {
                    assert_eq!(key.to_string().parse(), Ok(key), "{key}");
                }
            }
            assert_eq!(key.with(Modifiers::ALT).and_then(Key::without_alt), Some(key));
        }
    }

    #[test]
    fn names_are_read_as_people_write_them() {
        for (written, shown) in [
            ("f5", "F5"),
            ("shift+right", "Shift-Right"),
            ("Shift + Control + page_up", "Ctrl-Shift-PgUp"),
            ("ctrlx", "Ctrl-X"),
            ("^x", "Ctrl-X"),
            ("^", "^"),
            ("META-x", "Alt-x"),
            ("alt-shift-x", "Alt-X"),
            ("Alt--", "Alt--"),
            ("Ctrl-Alt-m", "Alt-Enter"),
        ] {
            assert_eq!(written.parse::<Key>().map(|key| key.to_string()), Ok(shown.into()));
        }
        for unsendable in ["F13", "Alt", "Alt-", "Ctrl-1", "Shift-Enter", "Ctrl-Shift-x", ""] {
            assert_eq!(unsendable.parse::<Key>(), Err(()), "{unsendable}");
        }
    }
}
