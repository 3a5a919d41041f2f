//! The terminal on Windows. A closed console ends the process, and the save's journal holds every move.
//!
//! PDCurses draws, but input is read from the console itself: its `getch` looks for a key only every
//! 50 ms, never reports a resize, and through pancurses turns some modified keys into others.

#![allow(unsafe_code, reason = "the console is a C interface")]

use super::key::{Input, Key, Modifiers};
use super::{Received, TerminalError};
use crate::grid::Pos;
use crate::text;
use pancurses::Window;
use std::fs::File;
use std::os::windows::io::AsRawHandle;
use std::time::{Duration, Instant};
use windows_sys::Win32::Foundation::{HANDLE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Console::{self as console, INPUT_RECORD, MOUSE_EVENT_RECORD};
use windows_sys::Win32::System::Threading::{INFINITE, WaitForSingleObject};
use windows_sys::Win32::UI::Input::KeyboardAndMouse as keyboard;

const ALT: u32 = console::LEFT_ALT_PRESSED | console::RIGHT_ALT_PRESSED;
const CTRL: u32 = console::LEFT_CTRL_PRESSED | console::RIGHT_CTRL_PRESSED;
const SHIFT: u32 = console::SHIFT_PRESSED;

/// With NumLock off the keypad sends these too.
const NAMED_KEYS: [(keyboard::VIRTUAL_KEY, Key); 12] = [
    (keyboard::VK_HOME, Key::Home),
    (keyboard::VK_UP, Key::Up),
    (keyboard::VK_PRIOR, Key::PageUp),
    (keyboard::VK_LEFT, Key::Left),
    (keyboard::VK_CLEAR, Key::Centre),
    (keyboard::VK_RIGHT, Key::Right),
    (keyboard::VK_END, Key::End),
    (keyboard::VK_DOWN, Key::Down),
    (keyboard::VK_NEXT, Key::PageDown),
    (keyboard::VK_INSERT, Key::Insert),
    (keyboard::VK_DELETE, Key::Delete),
    (keyboard::VK_TAB, Key::Tab),
];

/// Where keys and clicks come in.
pub struct Platform {
    /// Rows, then columns.
    size: Option<(i32, i32)>,
}

impl Platform {
    pub fn open() -> Result<Self, TerminalError> {
        Ok(Self { size: window_size() })
    }

    /// The last of the setting up, once curses has its modes.
    pub fn finish_opening(&mut self, _: &Window) {
        if let Some(mode) = input_mode() {
            // SAFETY: no pointer is passed. `endwin` puts back the mode that `initscr` found.
            unsafe { console::SetConsoleMode(input(), mode | console::ENABLE_WINDOW_INPUT) };
        }
    }

    /// PDCurses keeps one UTF-16 unit in each cell, so it has no wide glyphs or combining marks.
    pub fn can_show(&self, character: char) -> bool {
        character.len_utf16() == 1 && text::char_width(character) == 1
    }

    /// Waits for an input, for a resize, or for `timeout` to pass.
    pub fn receive(&mut self, _: &Window, timeout: Option<Duration>) -> Received {
        let start = Instant::now();
        while wait_for_input(timeout.map(|timeout| timeout.saturating_sub(start.elapsed()))) {
            let Some(record) = read_record() else { return Received::Input(Input::HangUp) };
            if let Some(input) = interpret(&record) {
                return Received::Input(input);
            }
            // After any record, since the old console does not announce every resize.
            if self.fit_to_window() {
                return Received::NewScreen;
            }
        }
        Received::Input(Input::Tick)
    }

    /// Says whether the size changed.
    fn fit_to_window(&mut self) -> bool {
        let Some((rows, columns)) = window_size().filter(|&size| Some(size) != self.size) else {
            return false;
        };
        self.size = Some((rows, columns));
        // PDCurses refuses anything smaller.
        pancurses::resize_term(rows.max(2), columns.max(2));
        true
    }

    /// Windows has no job control.
    pub fn suspend(&mut self, _: &Window) {}
}

/// Git Bash's mintty passes for a terminal but is no console, and `initscr` would exit there.
pub fn check() -> Result<(), TerminalError> {
    if input_mode().is_some() { Ok(()) } else { Err(TerminalError::Missing("input")) }
}

/// A console has no other set of characters to be left in.
pub fn undo_stray_modes() {}

/// `endwin` restores all that was changed.
pub fn restore_modes() {}

pub fn colours() -> i32 {
    pancurses::COLORS()
}

fn input() -> HANDLE {
    std::io::stdin().as_raw_handle()
}

fn input_mode() -> Option<console::CONSOLE_MODE> {
    let mut mode = 0;
    // SAFETY: `mode` outlives the call.
    (unsafe { console::GetConsoleMode(input(), &mut mode) } != 0).then_some(mode)
}

/// Asks the buffer on display, as PDCurses draws on one of its own and not on standard output.
fn window_size() -> Option<(i32, i32)> {
    let screen = File::options().read(true).write(true).open("CONOUT$").ok()?;
    let mut info = console::CONSOLE_SCREEN_BUFFER_INFO::default();
    // SAFETY: `screen` and `info` outlive the call.
    let is_known =
        unsafe { console::GetConsoleScreenBufferInfo(screen.as_raw_handle(), &mut info) } != 0;
    let console::SMALL_RECT { Left, Top, Right, Bottom } = info.srWindow;
    is_known.then(|| (i32::from(Bottom - Top) + 1, i32::from(Right - Left) + 1))
}

/// False if the time ran out. A failure counts as input, so that reading finds it out.
fn wait_for_input(timeout: Option<Duration>) -> bool {
    let milliseconds = timeout.map_or(INFINITE, |timeout| timeout.as_millis() as u32);
    // SAFETY: no pointer is passed, and standard input stays open.
    unsafe { WaitForSingleObject(input(), milliseconds) != WAIT_TIMEOUT }
}

fn read_record() -> Option<INPUT_RECORD> {
    let (mut record, mut count) = (INPUT_RECORD::default(), 0);
    // SAFETY: there is room for the one record that is asked for.
    let is_read = unsafe { console::ReadConsoleInputW(input(), &mut record, 1, &mut count) } != 0;
    is_read.then_some(record)
}

fn interpret(record: &INPUT_RECORD) -> Option<Input> {
    match record.EventType.into() {
        console::KEY_EVENT => {
            // SAFETY: the type says which member is in use, and the W function sends UTF-16.
            let (event, unit) =
                unsafe { (record.Event.KeyEvent, record.Event.KeyEvent.uChar.UnicodeChar) };
            let key = key(event.wVirtualKeyCode, unit, event.dwControlKeyState);
            key.filter(|_| event.bKeyDown != 0).map(Input::Key)
        }
        // SAFETY: the type says which member is in use.
        console::MOUSE_EVENT => click(unsafe { record.Event.MouseEvent }),
        _ => None,
    }
}

fn key(virtual_key: keyboard::VIRTUAL_KEY, utf16: u16, modifiers: u32) -> Option<Key> {
    let [ctrl, alt, shift] = [CTRL, ALT, SHIFT].map(|flags| modifiers & flags != 0);
    let named = match virtual_key {
        keyboard::VK_F1..=keyboard::VK_F12 => {
            Some(Key::F((virtual_key - keyboard::VK_F1) as u8 + 1))
        }
        _ => NAMED_KEYS.iter().find(|(code, _)| *code == virtual_key).map(|&(_, key)| key),
    };
    if let Some(key) = named {
        return key.with(Modifiers { ctrl, alt, shift });
    }
    let sent = char::from_u32(utf16.into())?;
    let key = Key::from_char(sent)?;
    match (ctrl, alt, sent.is_control()) {
        // AltGr, which types `@` on many keyboards, is reported as Ctrl with Alt.
        (false, false, _) | (true, false, true) | (true, true, false) => Some(key),
        (false, true, _) | (true, true, true) => key.with(Modifiers::ALT),
        (true, false, false) => None,
    }
}

fn click(event: MOUSE_EVENT_RECORD) -> Option<Input> {
    let is_left = event.dwButtonState & console::FROM_LEFT_1ST_BUTTON_PRESSED != 0;
    let is_right = event.dwButtonState & console::RIGHTMOST_BUTTON_PRESSED != 0;
    let is_press = event.dwEventFlags & !console::DOUBLE_CLICK == 0 && (is_left || is_right);
    let at = Pos::new(event.dwMousePosition.X, event.dwMousePosition.Y);
    is_press.then_some(Input::Click { at, is_left })
}

#[cfg(test)]
mod tests {
    use super::*;
    use console::{LEFT_ALT_PRESSED, LEFT_CTRL_PRESSED, NUMLOCK_ON, RIGHT_ALT_PRESSED};
    use keyboard::*;

    #[test]
    fn the_keypad_works_with_numlock_on_and_off() {
        assert_eq!(key(VK_CLEAR, 0, 0), Some(Key::Centre));
        assert_eq!(key(VK_NUMPAD5, b'5'.into(), NUMLOCK_ON), Some(Key::Char('5')));
    }

    #[test]
    fn ctrl_and_altgr_type_their_own_keys() {
        assert_eq!(key(VK_C, 3, LEFT_CTRL_PRESSED), Some(Key::Ctrl('c')));
        let altgr = LEFT_CTRL_PRESSED | RIGHT_ALT_PRESSED;
        assert_eq!(key(VK_Q, b'@'.into(), altgr), Some(Key::Char('@')));
    }

    #[test]
    fn a_modified_key_is_a_key_of_its_own() {
        for (pressed, name) in [
            (key(VK_F5, 0, 0), "F5"),
            (key(VK_LEFT, 0, LEFT_CTRL_PRESSED), "Ctrl-Left"),
            (key(VK_RIGHT, 0, SHIFT), "Shift-Right"),
            (key(VK_TAB, b'\t'.into(), SHIFT), "Shift-Tab"),
            (key(VK_X, b'x'.into(), LEFT_ALT_PRESSED), "Alt-x"),
        ] {
            assert_eq!(pressed.map(|key| key.to_string()).as_deref(), Some(name));
        }
        assert_eq!(key(VK_SPACE, b' '.into(), LEFT_CTRL_PRESSED), None);
        assert_eq!(key(VK_SHIFT, 0, SHIFT), None);
    }
}
