//! From curses' key codes to input, on Unix.
//!
//! Codes are read through the ncurses crate, since pancurses cuts extended ones to a byte: Ctrl+Up
//! would be `>`.

use super::escapes::{self, Decoded};
use super::paste::Paste;
use crate::io::key::{Input, Key};
use libc::{c_char, c_int};
use std::time::{Duration, Instant};

const ESC: i32 = escapes::ESC as i32;
const CTRL_C: i32 = 0x03;
const CTRL_Z: i32 = 0x1a;
/// How long a lone Esc waits to become a sequence. Curses would take a whole second.
const ESC_DELAY_MS: i32 = 25;
/// How long the rest of a sequence may take over a slow link, once it has clearly begun.
const SLOW_LINK: Duration = Duration::from_millis(300);

unsafe extern "C" {
    fn define_key(definition: *const c_char, code: c_int) -> c_int;
}

/// Waits at most so long for more input, and says whether there is some.
type MoreComes<'a> = &'a dyn Fn(Duration) -> bool;

/// Takes from curses the sequences that it reads badly.
pub fn prepare() {
    if std::env::var_os("ESCDELAY").is_none() {
        ncurses::set_escdelay(ESC_DELAY_MS);
    }
    // Terminfo entries call the keypad's digits anything from F5 to "key_a1", and disagree.
    for code in b'p'..=b'y' {
        let sequence = [escapes::ESC, b'O', code, 0];
        // SAFETY: the string ends in NUL, and curses keeps no pointer to it. Code 0 forgets it.
        unsafe { define_key(sequence.as_ptr().cast(), 0) };
    }
    // After a mouse event that was not asked for, `getch` blocks until the next key. And with the
    // mouse off, it passes on the report's digits as keys.
    // SAFETY: a null string forgets every sequence for the code.
    unsafe { define_key(std::ptr::null(), ncurses::KEY_MOUSE) };
}

#[derive(Default)]
pub struct Keyboard {
    last_escape: Option<Instant>,
    paste: Option<Paste>,
}

impl Keyboard {
    /// `None` in the middle of a paste.
    pub fn interpret(&mut self, code: i32, more_comes: MoreComes) -> Option<Input> {
        // A Ctrl-C with nothing behind it was typed.
        let is_broken_off = || code == CTRL_C && !more_comes(Duration::ZERO);
        if let Some(mut paste) =
            self.paste.take().filter(|paste| !paste.is_abandoned() && !is_broken_off())
        {
            // A known key inside a paste is of no interest, but the paste goes on.
            let text = paste.push(u8::try_from(code).unwrap_or(b'~'));
            self.paste = text.is_none().then_some(paste);
            return text.map(Input::Paste);
        }
        let is_split_sequence = self.last_escape.take().is_some_and(|at| at.elapsed() < SLOW_LINK);
        let decoded = match code {
            ESC => self.after_escape(more_comes),
            0x4f | 0x5b if is_split_sequence => sequence(code as u8, more_comes),
            0..=0xff => {
                key(escapes::character(code as u8, &mut continuation_byte).and_then(Key::from_char))
            }
            _ => key(function_key(code)),
        };
        let Decoded::Input(input) = decoded else {
            self.paste = Some(Paste::begin());
            return None;
        };
        Some(input)
    }

    fn after_escape(&mut self, more_comes: MoreComes) -> Decoded {
        let mut code = next_code();
        // Esc pressed twice, or Alt with a key whose own sequence follows.
        let is_doubled = code == Some(ESC);
        while code == Some(ESC) {
            code = next_code();
        }
        let decoded = match code {
            None => {
                self.last_escape = Some(Instant::now());
                return key(Some(Key::Escape));
            }
            // These must never be lost to an Esc just before them.
            Some(code @ (CTRL_C | CTRL_Z)) => {
                ncurses::ungetch(code);
                return key(Some(Key::Escape));
            }
            Some(code @ (0x4f | 0x5b)) => sequence(code as u8, more_comes),
            Some(code @ 0..=0xff) => escapes::decode(code as u8, &mut continuation_byte),
            Some(_) => key(None),
        };
        if is_doubled && decoded != Decoded::PasteBegins { key(None) } else { decoded }
    }
}

fn key(key: Option<Key>) -> Decoded {
    Decoded::Input(key.map_or(Input::Nothing, Input::Key))
}

/// A control key is no part of any sequence, so it ends one and is left to be read next.
fn sequence(first: u8, more_comes: MoreComes) -> Decoded {
    escapes::decode(first, &mut || {
        let code = next_code().or_else(|| more_comes(SLOW_LINK).then(next_code).flatten())?;
        byte_if(code, |byte| byte >= b' ')
    })
}

/// Leaves any other byte to be read next, so that a lone Latin-1 byte eats no keys.
fn continuation_byte() -> Option<u8> {
    byte_if(next_code()?, |byte| byte.leading_ones() == 1)
}

/// Gives a code that is not wanted back to curses.
fn byte_if(code: i32, is_wanted: fn(u8) -> bool) -> Option<u8> {
    let byte = u8::try_from(code).ok().filter(|&byte| is_wanted(byte));
    if byte.is_none() {
        ncurses::ungetch(code);
    }
    byte
}

pub fn next_code() -> Option<i32> {
    // `resizeterm` queues a key of its own, but the signal has told us already.
    std::iter::repeat_with(ncurses::getch)
        .find(|&code| code != ncurses::KEY_RESIZE)
        .filter(|&code| code != ncurses::ERR)
}

fn function_key(code: i32) -> Option<Key> {
    use ncurses::*;
    Some(match code {
        KEY_UP => Key::Up,
        KEY_DOWN => Key::Down,
        KEY_LEFT => Key::Left,
        KEY_RIGHT => Key::Right,
        KEY_HOME | KEY_A1 | KEY_FIND => Key::Home,
        KEY_END | KEY_C1 | KEY_SELECT => Key::End,
        KEY_PPAGE | KEY_A3 => Key::PageUp,
        KEY_NPAGE | KEY_C3 => Key::PageDown,
        KEY_B2 | KEY_BEG => Key::Centre,
        KEY_ENTER => Key::Enter,
        KEY_BACKSPACE => Key::Backspace,
        KEY_DC => Key::Delete,
        KEY_SUSPEND => Key::Ctrl('z'),
        _ if keyname(code)? == "kp5" => Key::Centre,
        _ => return None,
    })
}
