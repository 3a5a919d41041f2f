//! Turns a Unix terminal's bytes into keys, clicks and pastes, however a link splits or joins them.
//!
//! An arrow arrives as an escape sequence, such as `Esc [ A`. Curses' `keypad` mode knows only
//! those in the terminal's terminfo entry, and terminals send many more: keys with modifiers,
//! clicks, pastes, and late replies to what another program asked. So that mode stays off, and
//! every sequence is decoded here. One that means nothing here is one no-op, and never Esc and then
//! letters.

use super::key::{Input, Key, Modifiers};
use crate::grid::Pos;
use crate::text;
use std::time::{Duration, Instant};

pub const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const BELL: u8 = 0x07;
const CTRL_Z: u8 = 0x1a;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// How long the rest of a sequence may take, once it has begun.
const SLOW_LINK: Duration = Duration::from_millis(500);
/// A link may stall in the middle of a paste, but one whose end is lost must not eat keys for ever.
const LONGEST_STALL: Duration = Duration::from_secs(10);
/// No command is this long, so a paste or a reply that is still coming keeps only so much of each
/// end.
const BYTES_KEPT: usize = 256;

/// The bytes that have come and are not yet input.
#[derive(Default)]
pub struct Keyboard {
    bytes: Vec<u8>,
    last_arrival: Option<Instant>,
    lone_escape: LoneEscape,
}

/// An Esc with nothing behind it acts at once, and may then turn out to have begun a sequence.
#[derive(Clone, Copy, Default, PartialEq)]
enum LoneEscape {
    #[default]
    None,
    JustGiven,
    /// It stands before the bytes again, so that the rest of its sequence is known for what it is.
    PutBack,
}

impl Keyboard {
    /// Adds bytes that came together. Call it only when `take` has nothing more to give.
    pub fn push(&mut self, bytes: &[u8], now: Instant) {
        // A Ctrl-C that comes by itself was typed, even in the middle of a paste.
        if bytes == [CTRL_C] {
            *self = Self::default();
        }
        if self.lone_escape == LoneEscape::JustGiven {
            self.lone_escape = LoneEscape::None;
            let is_soon = self.last_arrival.is_some_and(|then| now < then + SLOW_LINK);
            if is_soon && matches!(bytes, [b'[' | b'O' | b']' | b'P', ..]) {
                self.bytes.push(ESC);
                self.lone_escape = LoneEscape::PutBack;
            }
        }
        if self.bytes.len() > 2 * BYTES_KEPT {
            self.bytes.drain(BYTES_KEPT..self.bytes.len() - BYTES_KEPT);
        }
        self.bytes.extend(bytes);
        self.last_arrival = Some(now);
    }

    /// When an unfinished sequence is to be given up, if there is one.
    pub fn deadline(&self) -> Option<Instant> {
        let patience = if self.bytes.starts_with(PASTE_START) { LONGEST_STALL } else { SLOW_LINK };
        if self.bytes.is_empty() { None } else { Some(self.last_arrival? + patience) }
    }

    /// The next whole input.
    pub fn take(&mut self) -> Option<Input> {
        if self.bytes.is_empty() {
            return None;
        }
        let decoded = decode(&self.bytes);
        if decoded.is_whole { Some(self.consume(decoded)) } else { None }
    }

    /// The next input, even if it is unfinished. For use once the deadline has passed.
    pub fn take_unfinished(&mut self) -> Input {
        self.consume(decode(&self.bytes))
    }

    fn consume(&mut self, decoded: Decoded) -> Input {
        self.bytes.drain(..decoded.length);
        let was_put_back = std::mem::take(&mut self.lone_escape) == LoneEscape::PutBack;
        match decoded.input {
            Input::Key(Key::Alt(typed)) if was_put_back => Input::Key(Key::Char(typed)),
            // Its Esc has acted, so the key would act on a screen that it was not meant for.
            Input::Key(_) if was_put_back => Input::Nothing,
            Input::Key(Key::Escape | Key::Alt('\x1b')) if self.bytes.is_empty() => {
                self.lone_escape = LoneEscape::JustGiven;
                decoded.input
            }
            input => input,
        }
    }
}

/// The first input in some bytes.
struct Decoded {
    input: Input,
    /// How many bytes it took.
    length: usize,
    /// If not, more bytes may be on their way, and `input` is what to make of these if none come.
    is_whole: bool,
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

/// Decodes the first input in `bytes`, which must not be empty.
fn decode(bytes: &[u8]) -> Decoded {
    match bytes {
        // These two must never be lost to an Esc just before them.
        [ESC] | [ESC, CTRL_C | CTRL_Z, ..] => pressed(Some(Key::Escape), 1),
        // A run of Esc is one Esc, less the last two, which may yet be Alt and a sequence.
        [ESC, ESC, ESC, ..] => {
            pressed(Some(Key::Escape), bytes.iter().take_while(|&&byte| byte == ESC).count() - 2)
        }
        // The start of a sequence, or else Alt with that key.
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
            let numbers = [button, x, y].map(|byte| byte.checked_sub(b' ').map(i16::from));
            whole(click(&numbers), 6)
        }
        (b'[', [b'<', parameters @ ..], b'M', _) => whole(click(&numbers(parameters)), end + 1),
        // The Linux console's F1 to F5.
        (b'[', b"", b'[', [code @ b'A'..=b'E', ..]) => pressed(Some(Key::F(code - b'A' + 1)), 4),
        (b'[', b"", b'M', _) | (b'[', b"", b'[', []) => unfinished(bytes.len()),
        (introducer, ..) => pressed(named_key(introducer, &numbers(parameters), last), end + 1),
    }
}

/// A sequence's parameters, such as `1;5`. One that is not a number is `None`.
fn numbers(parameters: &[u8]) -> Vec<Option<i16>> {
    let text = String::from_utf8_lossy(parameters);
    text.split_terminator(';').map(|number| number.parse().ok()).collect()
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

/// The key for a sequence. `introducer` is the `[` or `O` after its Esc.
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
        _ => Key::F(FUNCTION_KEYS.iter().position(|&code| code == number)? as u8 + 1),
    })
}

/// The text between a paste's two marks, up to any Esc in it.
fn paste(bytes: &[u8]) -> Decoded {
    let Some(end) = bytes.windows(PASTE_END.len()).position(|window| window == PASTE_END) else {
        return unfinished(bytes.len());
    };
    let pasted =
        bytes[PASTE_START.len()..end].split(|&byte| byte == ESC).next().unwrap_or_default();
    whole(Some(Input::Paste(text::decode(pasted))), end + PASTE_END.len())
}

/// A terminal's reply to a question, such as its name, which ends in `Esc \` or a bell. Its first
/// two bytes are also Alt with a key, so without its end it is believed only if it begins as real
/// replies do.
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

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const REPLIES: [&str; 9] = [
        "\x1b]11;rgb:1818/1818/1818\x1b\\",
        "\x1b]10;rgb:ffff/ffff/ffff\x07",
        "\x1bP>|XTerm(379)\x1b\\",
        "\x1bP1$r0m\x1b\\",
        "\x1b[?64;1;2;6;9;15;16;17;18;21;22;28;29;30;31;32;33;34;35;36;37;38;39;40;41;42c",
        "\x1b[?2004;1$y",
        "\x1b[12;40R",
        "\x1b[<64;5;5M",
        "\x1b[M`\x7fk",
    ];

    /// What comes of these writes, 60 ms apart, and of a long silence after them.
    fn inputs_from<T: AsRef<[u8]>>(writes: &[T]) -> Vec<String> {
        let (mut keyboard, mut now, mut inputs) = (Keyboard::default(), Instant::now(), Vec::new());
        for bytes in writes {
            now += Duration::from_millis(60);
            keyboard.push(bytes.as_ref(), now);
            inputs.extend(std::iter::from_fn(|| keyboard.take()));
        }
        while keyboard.deadline().is_some() {
            inputs.push(keyboard.take_unfinished());
        }
        let describe = |input| match input {
            Input::Key(key) => Some(key.to_string()),
            Input::Click { at, is_left } => Some(format!("click {} {} {is_left}", at.x, at.y)),
            Input::Paste(text) => Some(format!("paste {text}")),
            _ => None,
        };
        inputs.into_iter().filter_map(describe).collect()
    }

    #[test]
    fn every_dialect_of_a_key_is_read_and_no_further() {
        for (dialects, key) in [
            ("[E OE [G", "Centre"),
            ("[A OA", "Up"),
            ("[H OH [1~ [7~", "Home"),
            ("[3~", "Delete"),
            ("Ou", "5"),
            ("[15~ [[E", "F5"),
            ("[1;2P O2P [11$", "Shift-F1"),
            ("[1;2C [c", "Shift-Right"),
            ("[1;5D O5D Od", "Ctrl-Left"),
            ("[6;6~", "Ctrl-Shift-PgDn"),
            ("[1;3A \x1b[A \x1bOA", "Alt-Up"),
            ("[Z", "Shift-Tab"),
            ("x", "Alt-x"),
            ("X", "Alt-X"),
            ("P", "Alt-P"),
            ("\u{e9}", "Alt-\u{e9}"),
            ("\r", "Alt-Enter"),
            ("\x10", "Alt-Ctrl-P"),
            ("[<2;95;8M [M\"\x7f(", "click 94 7 false"),
        ] {
            for sent in dialects.split(' ') {
                assert_eq!(inputs_from(&[format!("\x1b{sent}j")]), [key, "j"], "{sent:?}");
            }
        }
    }

    #[test]
    fn a_reply_plays_no_key_wherever_it_is_split() {
        for reply in REPLIES {
            assert_eq!(inputs_from(&[format!("h{reply}j")]), ["h", "j"], "{reply:?}");
            for at in 1..reply.len() {
                let wanted = if at == 1 { &["Esc", "j"][..] } else { &["j"] };
                assert_eq!(
                    inputs_from(&[&reply[..at], &reply[at..], "j"]),
                    wanted,
                    "{reply:?} at {at}"
                );
            }
        }
        assert_eq!(inputs_from(&["\x1b]ltitle\x1b\\\x1b_Gi=1;OK\x1b\\\x1b^hjkl\x1b\\"]), [""; 0]);
    }

    #[test]
    fn the_late_rest_of_an_arrow_is_dropped_but_a_letter_after_esc_is_not() {
        assert_eq!(
            inputs_from(&["\x1b", "[A", "\x1b", "O", "B", "\x1b[", "C"]),
            ["Esc", "Esc", "Right"]
        );
        assert_eq!(
            inputs_from(&["\x1b", "j", "\x1b", "P", "\x1b", "O"]),
            ["Esc", "j", "Esc", "P", "Esc", "O"]
        );
    }

    #[test]
    fn esc_stands_alone_before_what_cannot_have_alt() {
        assert_eq!(inputs_from(&["\x1b\x03"]), ["Esc", "Ctrl-C"]);
        assert_eq!(inputs_from(&["\x1b\x1bj"]), ["Esc", "Alt-j"]);
        assert_eq!(inputs_from(&["\x1b\x1b[200~j\x1b[201~"]), ["Esc", "paste j"]);
    }

    #[test]
    fn only_its_end_mark_or_a_typed_ctrl_c_ends_a_paste() {
        assert_eq!(
            inputs_from(&["\x1b[200~m 13\x1b[20", "\x1b\x1b[201", "~j"]),
            ["paste m 13", "j"]
        );
        assert_eq!(inputs_from(&["\x1b[200~jjj", "\x03"]), ["Ctrl-C"]);
        let long = "j".repeat(1000);
        let inputs = inputs_from(&["\x1b[200~", &long, &long, &long, "\x1b[2", "01~k"]);
        assert!(inputs[0].len() < 1000 && inputs[1..] == ["k"]);
    }

    #[test]
    fn letters_of_any_encoding_arrive_as_characters() {
        assert_eq!(inputs_from(&[&b"\xd0"[..], b"\xbe\xd0\xbb"]), ["\u{43e}", "\u{43b}"]);
        assert_eq!(inputs_from(&[b"\xcf\xccj\xc4"]), ["\u{cf}", "\u{cc}", "j", "\u{c4}"]);
    }

    proptest! {
        #[test]
        fn no_bytes_keep_ctrl_c_from_being_read(noise in "[\x1b\x1b\\[OP\\]M<;0-2~$\u{e9}]{1,12}") {
            prop_assert_eq!(inputs_from(&[&noise, "\x03"]).pop().unwrap(), "Ctrl-C");
        }
    }
}
