//! Input on Windows, through PDCurses in the console. A closed console ends the process, and the
//! save's journal already holds every move.

use super::TerminalError;
use crate::io::key::{Input, Key};
use pancurses::{Input as Curses, Window};
use std::time::Duration;

/// pancurses passes on the codes that it has no name for as private-use characters.
const KEYPAD: [(char, Key); 9] = [
    ('\u{ecc1}', Key::Home),
    ('\u{ecc2}', Key::Up),
    ('\u{ecc3}', Key::PageUp),
    ('\u{ecc4}', Key::Left),
    ('\u{ecc5}', Key::Centre),
    ('\u{ecc6}', Key::Right),
    ('\u{ecc7}', Key::End),
    ('\u{ecc8}', Key::Down),
    ('\u{ecc9}', Key::PageDown),
];

pub enum Received {
    Input(Input),
    Mouse,
    NewScreen,
}

pub struct Port;

impl Port {
    pub fn prepare() -> Result<Self, TerminalError> {
        Ok(Self)
    }

    pub fn begin(&self, _: &Window) {}

    pub fn speaks_utf8(&self) -> bool {
        true
    }

    pub fn receive(&mut self, window: &Window, timeout: Option<Duration>) -> Received {
        window.timeout(timeout.map_or(-1, |it| it.as_millis() as i32));
        match window.getch() {
            None => Received::Input(Input::Tick),
            Some(Curses::KeyMouse) => Received::Mouse,
            Some(Curses::KeyResize) => {
                pancurses::resize_term(0, 0);
                Received::NewScreen
            }
            Some(code) => Received::Input(key(code).map_or(Input::Nothing, Input::Key)),
        }
    }

    /// Windows has no job control.
    pub fn suspend(&mut self) {}
}

pub fn leave() {
    pancurses::endwin();
}

fn key(code: Curses) -> Option<Key> {
    Some(match code {
        Curses::Character(sent @ '\u{e000}'..='\u{f8ff}') => {
            KEYPAD.iter().find(|it| it.0 == sent)?.1
        }
        Curses::Character(sent) => Key::from_char(sent)?,
        Curses::KeyUp => Key::Up,
        Curses::KeyDown => Key::Down,
        Curses::KeyLeft => Key::Left,
        Curses::KeyRight => Key::Right,
        Curses::KeyHome | Curses::KeyA1 => Key::Home,
        Curses::KeyEnd | Curses::KeyC1 => Key::End,
        Curses::KeyPPage | Curses::KeyA3 => Key::PageUp,
        Curses::KeyNPage | Curses::KeyC3 => Key::PageDown,
        Curses::KeyB2 => Key::Centre,
        Curses::KeyEnter => Key::Enter,
        Curses::KeyBackspace => Key::Backspace,
        Curses::KeyDC => Key::Delete,
        _ => return None,
    })
}
