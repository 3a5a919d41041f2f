//! The escape sequences that curses did not know. Terminals often send ones that their own
//! terminfo entry lacks, and an unknown one must be one no-op, never Esc and then letters.

use crate::io::key::{Input, Key};

const ESC: u8 = 0x1b;
const PASTE_END: &[u8] = b"\x1b[201~";
/// No command is this long, so the rest of a paste is read and dropped.
const PASTE_KEPT: usize = 256;

/// Reads on after `Esc` and the byte `first`. `next` gives `None` when no more bytes come.
pub fn decode(first: u8, next: &mut dyn FnMut() -> Option<u8>) -> Input {
    let key = match first {
        b'[' | b'O' => match (first, sequence(next).as_slice()) {
            (b'[', b"200~") => return paste(next),
            // The Linux console's function keys, and an old-style mouse report.
            (b'[', b"[") => next().and(None),
            (b'[', b"M") => (0..3).map_while(|_| next()).last().and(None),
            (b'O', &[code]) => application_keypad(code),
            (_, code) => named_key(code),
        },
        // Alt with any other key.
        _ => character(first, next).and(None),
    };
    key.map_or(Input::Nothing, Input::Key)
}

/// Parameters, up to and with the final byte.
fn sequence(next: &mut dyn FnMut() -> Option<u8>) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some(byte) = next().filter(|_| bytes.len() < 64) {
        bytes.push(byte);
        // rxvt ends a shifted key with `$`.
        if !(b' '..=b'?').contains(&byte) || byte == b'$' {
            break;
        }
    }
    bytes
}

/// A key with a modifier has parameters that are not listed here, and so is no key at all.
fn named_key(code: &[u8]) -> Option<Key> {
    Some(match code {
        b"A" => Key::Up,
        b"B" => Key::Down,
        b"C" => Key::Right,
        b"D" => Key::Left,
        b"E" | b"G" => Key::Centre,
        b"H" | b"1~" | b"7~" => Key::Home,
        b"F" | b"4~" | b"8~" => Key::End,
        b"3~" => Key::Delete,
        b"5~" => Key::PageUp,
        b"6~" => Key::PageDown,
        _ => return None,
    })
}

/// What follows `Esc O`. PuTTY and the vt100 send the keypad's digits as `p` to `y`.
fn application_keypad(code: u8) -> Option<Key> {
    match code {
        b'p'..=b'y' => Some(Key::Char(char::from(code - b'p' + b'0'))),
        b'M' => Some(Key::Enter),
        _ => named_key(&[code]),
    }
}

fn paste(next: &mut dyn FnMut() -> Option<u8>) -> Input {
    let (mut kept, mut matched) = (Vec::new(), 0);
    while matched < PASTE_END.len() {
        let Some(byte) = next() else { break };
        matched = if byte == PASTE_END[matched] { matched + 1 } else { usize::from(byte == ESC) };
        if kept.len() < PASTE_KEPT {
            kept.push(byte);
        }
    }
    let text = kept.split(|&byte| byte == ESC).next().unwrap_or_default();
    Input::Paste(String::from_utf8_lossy(text).into_owned())
}

/// A character from its first byte on. `next` must give back nothing but continuation bytes.
pub fn character(first: u8, next: &mut dyn FnMut() -> Option<u8>) -> Option<char> {
    let more = (first.leading_ones() as usize).saturating_sub(1).min(3);
    let bytes: Vec<u8> = [first].into_iter().chain((0..more).map_while(|_| next())).collect();
    std::str::from_utf8(&bytes).ok()?.chars().next()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the bytes after `Esc` give, and what they leave unread.
    fn read(bytes: &[u8]) -> (Input, Vec<u8>) {
        let mut rest = bytes[1..].iter().copied();
        (decode(bytes[0], &mut || rest.next()), rest.collect())
    }

    #[test]
    fn every_dialect_of_the_keypads_centre_is_read() {
        for (sent, key) in
            [("[E", Key::Centre), ("OE", Key::Centre), ("[G", Key::Centre), ("Ou", Key::Char('5'))]
        {
            assert_eq!(read(sent.as_bytes()).0, Input::Key(key));
        }
    }

    #[test]
    fn an_unknown_sequence_is_swallowed_whole_and_no_further() {
        for sent in [
            "[1;5A", "[6;2~", "[15~", "Oa", "O2P", "[[A", "[5$", "[<0;7;8M", "[M ''", "l", "\u{e9}",
        ] {
            assert_eq!(read(format!("{sent}j").as_bytes()), (Input::Nothing, vec![b'j']), "{sent}");
        }
    }

    #[test]
    fn a_paste_is_one_input() {
        assert_eq!(read(b"[200~m 13\x1b[201~j"), (Input::Paste("m 13".into()), vec![b'j']));
    }
}
