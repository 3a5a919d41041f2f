//! Holds a terminal's bytes until they make an input, however a link splits or joins them.

use super::escapes::{CTRL_C, ESC, PASTE_START, decode};
use crate::io::key::{Input, Key};
use std::time::{Duration, Instant};

/// How long the rest of a sequence may take, once it has begun.
const SLOW_LINK: Duration = Duration::from_millis(500);
/// A link may stall in the middle of a paste, but one whose end is lost must not eat keys for ever.
const LONGEST_STALL: Duration = Duration::from_secs(10);
/// No command is this long, so a paste or a reply that is still coming keeps only so much of each end.
const KEPT: usize = 256;

/// The bytes that have come and are not yet input.
#[derive(Default)]
pub struct Keyboard {
    bytes: Vec<u8>,
    last_heard: Option<Instant>,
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
    /// Call it only when `take` has nothing more to give.
    pub fn hear(&mut self, bytes: &[u8], now: Instant) {
        // A Ctrl-C that comes by itself was typed, even in the middle of a paste.
        if bytes == [CTRL_C] {
            *self = Self::default();
        }
        if self.lone_escape == LoneEscape::JustGiven {
            self.lone_escape = LoneEscape::None;
            let is_soon = self.last_heard.is_some_and(|then| now < then + SLOW_LINK);
            if is_soon && matches!(bytes, [b'[' | b'O' | b']' | b'P', ..]) {
                self.bytes.push(ESC);
                self.lone_escape = LoneEscape::PutBack;
            }
        }
        if self.bytes.len() > 2 * KEPT {
            self.bytes.drain(KEPT..self.bytes.len() - KEPT);
        }
        self.bytes.extend(bytes);
        self.last_heard = Some(now);
    }

    /// When an unfinished sequence is to be given up, if there is one.
    pub fn deadline(&self) -> Option<Instant> {
        let patience = if self.bytes.starts_with(PASTE_START) { LONGEST_STALL } else { SLOW_LINK };
        self.last_heard.filter(|_| !self.bytes.is_empty()).map(|then| then + patience)
    }

    /// The next whole input.
    pub fn take(&mut self) -> Option<Input> {
        (!self.bytes.is_empty() && decode(&self.bytes).is_whole).then(|| self.take_as_it_is())
    }

    /// The next input, even if it is unfinished. For use once the deadline has passed.
    pub fn take_as_it_is(&mut self) -> Input {
        let decoded = decode(&self.bytes);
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
    fn heard<T: AsRef<[u8]>>(writes: &[T]) -> Vec<String> {
        let (mut keyboard, mut now, mut inputs) = (Keyboard::default(), Instant::now(), Vec::new());
        for bytes in writes {
            now += Duration::from_millis(60);
            keyboard.hear(bytes.as_ref(), now);
            inputs.extend(std::iter::from_fn(|| keyboard.take()));
        }
        while keyboard.deadline().is_some() {
            inputs.push(keyboard.take_as_it_is());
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
                assert_eq!(heard(&[format!("\x1b{sent}j")]), [key, "j"], "{sent:?}");
            }
        }
    }

    #[test]
    fn a_reply_plays_no_key_wherever_it_is_split() {
        for reply in REPLIES {
            assert_eq!(heard(&[format!("h{reply}j")]), ["h", "j"], "{reply:?}");
            for at in 1..reply.len() {
                let wanted = if at == 1 { &["Esc", "j"][..] } else { &["j"] };
                assert_eq!(heard(&[&reply[..at], &reply[at..], "j"]), wanted, "{reply:?} at {at}");
            }
        }
        assert_eq!(heard(&["\x1b]ltitle\x1b\\\x1b_Gi=1;OK\x1b\\\x1b^hjkl\x1b\\"]), [""; 0]);
    }

    #[test]
    fn the_late_rest_of_an_arrow_is_dropped_but_a_letter_after_esc_is_not() {
        assert_eq!(heard(&["\x1b", "[A", "\x1b", "O", "B", "\x1b[", "C"]), ["Esc", "Esc", "Right"]);
        assert_eq!(
            heard(&["\x1b", "j", "\x1b", "P", "\x1b", "O"]),
            ["Esc", "j", "Esc", "P", "Esc", "O"]
        );
    }

    #[test]
    fn esc_stands_alone_before_what_cannot_have_alt() {
        assert_eq!(heard(&["\x1b\x03"]), ["Esc", "Ctrl-C"]);
        assert_eq!(heard(&["\x1b\x1bj"]), ["Esc", "Alt-j"]);
        assert_eq!(heard(&["\x1b\x1b[200~j\x1b[201~"]), ["Esc", "paste j"]);
    }

    #[test]
    fn only_its_end_mark_or_a_typed_ctrl_c_ends_a_paste() {
        assert_eq!(heard(&["\x1b[200~m 13\x1b[20", "\x1b\x1b[201", "~j"]), ["paste m 13", "j"]);
        assert_eq!(heard(&["\x1b[200~jjj", "\x03"]), ["Ctrl-C"]);
        let long = "j".repeat(1000);
        let inputs = heard(&["\x1b[200~", &long, &long, &long, "\x1b[2", "01~k"]);
        assert!(inputs[0].len() < 1000 && inputs[1..] == ["k"]);
    }

    #[test]
    fn letters_of_any_encoding_arrive_as_characters() {
        assert_eq!(heard(&[&b"\xd0"[..], b"\xbe\xd0\xbb"]), ["\u{43e}", "\u{43b}"]);
        assert_eq!(heard(&[b"\xcf\xccj\xc4"]), ["\u{cf}", "\u{cc}", "j", "\u{c4}"]);
    }

    proptest! {
        #[test]
        fn no_bytes_keep_ctrl_c_from_being_heard(noise in "[\x1b\x1b\\[OP\\]M<;0-2~$\u{e9}]{1,12}") {
            prop_assert_eq!(heard(&[&noise, "\x03"]).pop().unwrap(), "Ctrl-C");
        }
    }
}
