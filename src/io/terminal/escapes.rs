//! The escape sequences that curses did not know. Terminals often send ones that their own
//! terminfo entry lacks, and an unknown one must be one no-op, never Esc and then letters.

use crate::grid::Pos;
use crate::io::key::{Input, Key};

pub const ESC: u8 = 0x1b;

#[derive(Debug, PartialEq)]
pub enum Decoded {
    Input(Input),
    PasteBegins,
}

/// Reads on after `Esc` and the byte `first`. `next` gives `None` when no more bytes come.
pub fn decode(first: u8, next: &mut dyn FnMut() -> Option<u8>) -> Decoded {
    let input = match first {
        b'[' | b'O' => match (first, sequence(next).as_slice()) {
            (b'[', b"200~") => return Decoded::PasteBegins,
            // The Linux console's function keys.
            (b'[', b"[") => next().and(None),
            // A mouse report, in the old style and the new.
            (b'[', b"M") => click((0..3).map(|_| next()?.checked_sub(b' ').map(i16::from))),
            (b'[', [b'<', numbers @ .., b'M']) => {
                click(String::from_utf8_lossy(numbers).split(';').map(|it| it.parse().ok()))
            }
            (b'O', &[code]) => application_keypad(code).map(Input::Key),
            (_, code) => named_key(code).map(Input::Key),
        },
        // Alt with any other key.
        _ => character(first, next).and(None),
    };
    Decoded::Input(input.unwrap_or(Input::Nothing))
}

/// From a button, a column and a row. The wheel, releases and modified clicks are other buttons.
fn click(numbers: impl Iterator<Item = Option<i16>>) -> Option<Input> {
    match numbers.collect::<Vec<_>>()[..] {
        [Some(button @ (0 | 2)), Some(x @ 1..), Some(y @ 1..)] => {
            Some(Input::Click { at: Pos::new(x - 1, y - 1), is_left: button == 0 })
        }
        _ => None,
    }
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
        let Decoded::Input(input) = decode(bytes[0], &mut || rest.next()) else { panic!() };
        (input, rest.collect())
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
            "[1;5A", "[6;2~", "[15~", "Oa", "O2P", "[[A", "[5$", "[<0;7;8m", "[M#''", "l", "\u{e9}",
        ] {
            assert_eq!(read(format!("{sent}j").as_bytes()), (Input::Nothing, vec![b'j']), "{sent}");
        }
    }

    #[test]
    fn a_click_is_read_in_either_style() {
        let at = Pos::new(6, 7);
        assert_eq!(read(b"[<0;7;8M").0, Input::Click { at, is_left: true });
        assert_eq!(read(b"[M\"'(").0, Input::Click { at, is_left: false });
    }
}
