//! Reads curses' key codes on Unix, and gives each as the bytes that an xterm would have sent.
//!
//! They are read through the ncurses crate, since pancurses cuts extended codes to a byte: Ctrl+Up
//! would be `>`.

use super::escapes::ESC;
use libc::{c_char, c_int};
use std::ffi::CStr;

/// How long a lone Esc waits to become a sequence. Curses would take a whole second.
const ESC_DELAY_MS: i32 = 25;
/// In a flood of input, signals are looked at again after this many bytes.
const MOST_AT_ONCE: usize = 1024;
const UNKNOWN_KEY: &[u8] = b"\x1b[~";

unsafe extern "C" {
    fn define_key(definition: *const c_char, code: c_int) -> c_int;
    fn keybound(code: c_int, nth: c_int) -> *mut c_char;
}

/// Takes from curses the sequences that it reads badly.
pub fn prepare() {
    if std::env::var_os("ESCDELAY").is_none() {
        ncurses::set_escdelay(ESC_DELAY_MS);
    }
    // Terminfo entries call the keypad's digits anything from F5 to "key_a1", and disagree.
    for code in b'p'..=b'y' {
        let sequence = [ESC, b'O', code, 0];
        // SAFETY: the string ends in NUL, and curses keeps no pointer to it. Code 0 forgets it.
        unsafe { define_key(sequence.as_ptr().cast(), 0) };
    }
    // After a mouse event that was not asked for, `getch` blocks until the next key. And with the
    // mouse off, it passes on the report's digits as keys.
    // SAFETY: a null string forgets every sequence for the code.
    unsafe { define_key(std::ptr::null(), ncurses::KEY_MOUSE) };
}

/// Takes input from curses, which can hold bytes that `select` does not see.
#[derive(Default)]
pub struct CodeReader {
    /// The last read stopped before curses had run out.
    pub is_behind: bool,
}

impl CodeReader {
    /// The bytes that are waiting. It blocks unless there are some, or it
    /// [`is_behind`](Self::is_behind): told never to block, curses would poll before every key.
    /// An ordinary key is read by itself, unless it comes inside a paste or another sequence.
    pub fn read(&mut self, is_in_a_sequence: bool) -> Vec<u8> {
        let first = (!self.is_behind).then(ncurses::getch);
        if let (Some(ordinary @ 0x20..=0x7e), false) = (first, is_in_a_sequence) {
            return vec![ordinary as u8];
        }
        ncurses::timeout(0);
        let (mut bytes, mut code) = (Vec::new(), first);
        while bytes.len() < MOST_AT_ONCE {
            match code.take().unwrap_or_else(ncurses::getch) {
                ncurses::ERR => break,
                // `resizeterm` queues a key of its own, but the signal has told us already.
                ncurses::KEY_RESIZE => {}
                code @ 0..=0xff => bytes.push(code as u8),
                code => bytes.extend(xterm_spelling(code)),
            }
        }
        ncurses::timeout(-1);
        self.is_behind = bytes.len() >= MOST_AT_ONCE;
        bytes
    }
}

fn xterm_spelling(code: i32) -> Vec<u8> {
    use ncurses::*;
    let spelling = match code {
        KEY_UP => "\x1b[A",
        KEY_DOWN => "\x1b[B",
        KEY_RIGHT => "\x1b[C",
        KEY_LEFT => "\x1b[D",
        KEY_B2 | KEY_BEG => "\x1b[E",
        KEY_END | KEY_C1 | KEY_SELECT => "\x1b[F",
        KEY_HOME | KEY_A1 | KEY_FIND => "\x1b[H",
        KEY_DC => "\x1b[3~",
        KEY_PPAGE | KEY_A3 => "\x1b[5~",
        KEY_NPAGE | KEY_C3 => "\x1b[6~",
        KEY_BTAB => "\x1b[Z",
        KEY_ENTER => "\r",
        KEY_BACKSPACE => "\x7f",
        KEY_SUSPEND => "\x1a",
        _ => return own_spelling(code).unwrap_or_else(|| UNKNOWN_KEY.into()),
    };
    spelling.into()
}

/// What the terminal itself sends for a code, if that is a sequence of xterm's kind.
fn own_spelling(code: i32) -> Option<Vec<u8>> {
    // SAFETY: keybound returns null, or a string that ends in NUL and is ours to free.
    let bytes = unsafe {
        let string = std::ptr::NonNull::new(keybound(code, 0))?.as_ptr();
        let bytes = CStr::from_ptr(string).to_bytes().to_vec();
        libc::free(string.cast());
        bytes
    };
    matches!(bytes[..], [ESC, b'[' | b'O', _, ..]).then_some(bytes)
}
