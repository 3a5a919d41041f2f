//! From a terminal's bytes to input.
//!
//! Terminals send many escape sequences that their terminfo entry lacks: keys with modifiers, clicks,
//! pastes, and late replies to what another program asked. One that means nothing here is one no-op,
//! and never Esc and then letters.

use crate::grid::Pos;
use crate::io::key::{Input, Key, Modifiers};

pub const ESC: u8 = 0x1b;
pub const CTRL_C: u8 = 0x03;
pub const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const BELL: u8 = 0x07;
const CTRL_Z: u8 = 0x1a;

/// The first input in some bytes.
#[derive(Debug, PartialEq)]
pub struct Decoded {
    pub input: Input,
    /// How many bytes it took.
    pub length: usize,
    /// If not, more bytes may be on their way, and `input` is what to make of these if none come.
    pub is_whole: bool,
}

fn whole(input: Option<Input>, length: usize) -> Decoded {
    Decoded { input: input.unwrap_or(Input::Nothing), length, is_whole: true }
}

fn unfinished(length: usize) -> Decoded {
    Decoded { input: Input::Nothing, length, is_whole: false }
}

fn pressed(key: Option<Key>, length: usize) -> Decoded {
    whole(key.map(Input::Key), length)
}

/// `bytes` must not be empty.
pub fn decode(bytes: &[u8]) -> Decoded {
    match bytes {
        // These two must never be lost to an Esc just before them.
        [ESC] | [ESC, CTRL_C | CTRL_Z, ..] => pressed(Some(Key::Escape), 1),
        [ESC, ESC, ESC, ..] => {
            pressed(Some(Key::Escape), bytes.iter().take_while(|&&byte| byte == ESC).count() - 2)
        }
        [ESC, b'[' | b'O' | b']' | b'P'] => Decoded { is_whole: false, ..with_alt(bytes) },
        [ESC, b'[' | b'O', b' '..=b'~', ..] => sequence(bytes),
        [ESC, b']' | b'P' | b'_' | b'^' | b'X', ..] => {
            reply(bytes).unwrap_or_else(|| with_alt(bytes))
        }
        [ESC, ..] => with_alt(bytes),
        _ => character(bytes),
    }
}

/// Esc and then a key. Before anything else, Esc stands alone.
fn with_alt(bytes: &[u8]) -> Decoded {
    let next = decode(&bytes[1..]);
    let alone = pressed(Some(Key::Escape), 1);
    let decoded = match next.input {
        Input::Key(key) if key.without_alt().is_none() => {
            pressed(key.with(Modifiers::ALT), 1 + next.length)
        }
        _ => alone,
    };
    Decoded { is_whole: next.is_whole, ..decoded }
}

/// UTF-8 in any locale. A stray byte is taken as Latin-1, and eats none of the keys after it.
fn character(bytes: &[u8]) -> Decoded {
    let expected = (bytes[0].leading_ones() as usize).clamp(1, 4);
    match std::str::from_utf8(&bytes[..expected.min(bytes.len())]) {
        Ok(text) => pressed(text.chars().next().and_then(Key::from_char), expected),
        Err(error) => Decoded {
            is_whole: error.error_len().is_some(),
            ..pressed(Key::from_char(bytes[0].into()), 1)
        },
    }
}

/// `Esc [` or `Esc O`, then parameters, then one final byte.
fn sequence(bytes: &[u8]) -> Decoded {
    let digits = bytes[2..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let end = match bytes.get(2 + digits) {
        // rxvt ends a shifted key with `$`, which in other sequences is not the end.
        Some(b'$') => Some(2 + digits),
        _ => (2..bytes.len()).find(|&at| !matches!(bytes[at], b' '..=b'?')),
    };
    let Some(end) = end else { return unfinished(bytes.len()) };
    let (parameters, last, after) = (&bytes[2..end], bytes[end], &bytes[end + 1..]);
    match (bytes[1], parameters, last, after) {
        // A control key is no part of any sequence, and is left to be read next.
        (_, _, ..b' ' | 0x7f.., _) => whole(None, end),
        (b'[', b"200", b'~', _) => paste(bytes),
        // A click in the old style: three bytes, each a number plus 32.
        (b'[', b"", b'M', [button, x, y, ..]) => {
            whole(click(&[button, x, y].map(|it| it.checked_sub(b' ').map(i16::from))), 6)
        }
        (b'[', [b'<', parameters @ ..], b'M', _) => whole(click(&numbers(parameters)), end + 1),
        // The Linux console's F1 to F5.
        (b'[', b"", b'[', [code @ b'A'..=b'E', ..]) => pressed(Some(Key::F(code - b'A' + 1)), 4),
        (b'[', b"", b'M', _) | (b'[', b"", b'[', []) => unfinished(bytes.len()),
        (introducer, ..) => pressed(named_key(introducer, &numbers(parameters), last), end + 1),
    }
}

fn numbers(parameters: &[u8]) -> Vec<Option<i16>> {
    String::from_utf8_lossy(parameters).split_terminator(';').map(|it| it.parse().ok()).collect()
}

/// From a button, a column and a row. The wheel, releases and modified clicks are other buttons.
fn click(numbers: &[Option<i16>]) -> Option<Input> {
    match *numbers {
        [Some(button @ (0 | 2)), Some(x @ 1..), Some(y @ 1..)] => {
            Some(Input::Click { at: Pos::new(x - 1, y - 1), is_left: button == 0 })
        }
        _ => None,
    }
}

fn named_key(introducer: u8, numbers: &[Option<i16>], last: u8) -> Option<Key> {
    // xterm numbers the modifiers: one more than the sum of Shift 1, Alt 2 and Ctrl 4.
    let held = |number: i16| {
        let is_held = |bit: i16| (number - 1) & bit != 0;
        Modifiers { shift: is_held(1), alt: is_held(2), ctrl: is_held(4) }
    };
    match (introducer, numbers, last) {
        // The keypad of PuTTY and the vt100.
        (b'O', [], b'p'..=b'y') => Some(Key::Char(char::from(last - b'p' + b'0'))),
        (b'O', [], b'M') => Some(Key::Enter),
        (b'[', [], b'Z') => Key::Tab.with(Modifiers::SHIFT),
        // rxvt's modifiers.
        (b'[', [], b'a'..=b'd') => lettered_key(last.to_ascii_uppercase())?.with(Modifiers::SHIFT),
        (b'O', [], b'a'..=b'd') => lettered_key(last.to_ascii_uppercase())?.with(Modifiers::CTRL),
        (b'[', &[Some(key)], b'$') => numbered_key(key)?.with(Modifiers::SHIFT),
        (b'[', &[Some(key)], b'^') => numbered_key(key)?.with(Modifiers::CTRL),

        (b'[', &[Some(key)], b'~') => numbered_key(key),
        (b'[', &[Some(key), Some(with @ 2..=8)], b'~') => numbered_key(key)?.with(held(with)),
        (_, [], _) => lettered_key(last),
        (_, &[Some(1), Some(with @ 2..=8)], _) | (b'O', &[Some(with @ 2..=8)], _) => {
            lettered_key(last)?.with(held(with))
        }
        _ => None,
    }
}

fn lettered_key(letter: u8) -> Option<Key> {
    Some(match letter {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'E' | b'G' => Key::Centre,
        b'F' => Key::End,
        b'H' => Key::Home,
        b'P'..=b'S' => Key::F(letter - b'P' + 1),
        _ => return None,
    })
}

fn numbered_key(number: i16) -> Option<Key> {
    const FUNCTION_KEYS: [i16; 12] = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];
    Some(match number {
        1 | 7 => Key::Home,
        2 => Key::Insert,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        _ => Key::F(FUNCTION_KEYS.iter().position(|&it| it == number)? as u8 + 1),
    })
}

fn paste(bytes: &[u8]) -> Decoded {
    let Some(end) = bytes.windows(PASTE_END.len()).position(|it| it == PASTE_END) else {
        return unfinished(bytes.len());
    };
    let text = bytes[PASTE_START.len()..end].split(|&byte| byte == ESC).next().unwrap_or_default();
    whole(Some(Input::Paste(String::from_utf8_lossy(text).into_owned())), end + PASTE_END.len())
}

/// A terminal's answer in words, which ends in `Esc \` or a bell. Its first two bytes are also Alt
/// with a key, so without its end it is believed only if it begins as real replies do.
fn reply(bytes: &[u8]) -> Option<Decoded> {
    let end = (2..bytes.len()).find(|&at| bytes[at] < b' ').unwrap_or(bytes.len());
    let is_likely = matches!(
        bytes[1..],
        [b']', b'0'..=b'9', ..] | [b'P', b'0'..=b'9' | b'>' | b'!', ..] | [b'_', b'G', ..]
    );
    match bytes[end..] {
        [BELL, ..] => Some(whole(None, end + 1)),
        [ESC, b'\\', ..] => Some(whole(None, end + 2)),
        [] | [ESC] => is_likely.then(|| unfinished(bytes.len())),
        _ => is_likely.then(|| whole(None, end)),
    }
}
