//! The only module that touches curses: frames go out, and input comes in.

#![allow(unsafe_code, reason = "curses and signals are C interfaces")]

#[cfg(unix)]
mod codes;
#[cfg(unix)]
mod escapes;
#[cfg(unix)]
mod keyboard;
#[cfg_attr(unix, path = "terminal/unix.rs")]
#[cfg_attr(windows, path = "terminal/windows.rs")]
mod platform;
mod port;
#[cfg(unix)]
mod terminfo;

pub use port::TerminalError;

use super::frame::{Cell, Colour, Frame, Style};
use super::key::Input;
use super::settings::Settings;
use crate::grid::Pos;
use pancurses::{
    A_BOLD, A_NORMAL, A_REVERSE, BUTTON1_PRESSED, BUTTON3_PRESSED, COLOR_PAIR, Window, chtype,
};
use platform::Port;
use port::{IS_OPEN, Received};
use std::io::IsTerminal;
use std::sync::atomic::Ordering;
use std::time::Duration;

/// Each colour with its number among 8 and among 256, where there are shades that suit both a
/// white and a black background better.
const PALETTE: [(Colour, i16, i16); 6] = [
    (Colour::Red, pancurses::COLOR_RED, pancurses::COLOR_RED),
    (Colour::Green, pancurses::COLOR_GREEN, 34),
    (Colour::Yellow, pancurses::COLOR_YELLOW, 136),
    (Colour::Blue, pancurses::COLOR_BLUE, 33),
    (Colour::Magenta, pancurses::COLOR_MAGENTA, pancurses::COLOR_MAGENTA),
    (Colour::Cyan, pancurses::COLOR_CYAN, 37),
];

/// The attributes that give each [`Colour`].
type Inks = [chtype; PALETTE.len() + 1];
const NO_INKS: Inks = [A_NORMAL; PALETTE.len() + 1];

/// The screen and the keyboard, which are given back as they were when this is dropped.
pub struct Terminal {
    /// Dropping a pancurses window deletes it, which curses does not expect of the main one.
    window: std::mem::ManuallyDrop<Window>,
    port: Port,
    shown: Frame,
    inks: Inks,
    has_mouse: bool,
}

impl Terminal {
    /// Whether [`open`](Self::open) could work here. It draws nothing.
    pub fn check() -> Result<(), TerminalError> {
        for (is_terminal, stream) in
            [(std::io::stdin().is_terminal(), "input"), (std::io::stdout().is_terminal(), "output")]
        {
            is_terminal.then_some(()).ok_or(TerminalError::Missing(stream))?;
        }
        #[cfg(unix)]
        terminfo::check()?;
        Ok(())
    }

    pub fn open(settings: &Settings) -> Result<Self, TerminalError> {
        Self::check()?;
        let (mut port, window) = Port::open()?;
        IS_OPEN.store(true, Ordering::SeqCst);
        let earlier_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            platform::leave();
            earlier_hook(panic);
            // Going on to abort could leave a core file in a home that has a quota.
            std::process::exit(101);
        }));

        // In cbreak mode Ctrl-C would skip saving, and Ctrl-S would freeze the screen.
        pancurses::raw();
        pancurses::noecho();
        pancurses::nonl();
        pancurses::curs_set(0);
        window.keypad(true);
        if settings.mouse {
            pancurses::mousemask(BUTTON1_PRESSED | BUTTON3_PRESSED, None);
            pancurses::mouseinterval(0);
        }
        let inks = if settings.colour { start_colour() } else { NO_INKS };
        port.begin(&window);
        Ok(Self {
            window: std::mem::ManuallyDrop::new(window),
            port,
            shown: Frame::default(),
            inks,
            has_mouse: settings.mouse,
        })
    }

    /// Columns, then rows.
    pub fn size(&self) -> (i16, i16) {
        let (rows, columns) = self.window.get_max_yx();
        (columns.clamp(0, i16::MAX.into()) as i16, rows.clamp(0, i16::MAX.into()) as i16)
    }

    /// Hands curses only the cells that changed, and gives back a frame that it is done with.
    pub fn show(&mut self, frame: Frame) -> Frame {
        if !IS_OPEN.load(Ordering::SeqCst) {
            return frame;
        }
        if frame.size() != self.shown.size() {
            self.window.erase();
            self.shown = Frame::new(frame.size()).with_cursor(self.shown.cursor);
        }
        let (columns, rows) = self.size();
        for (pos, cell) in frame.changes_since(&self.shown) {
            if pos.x < columns && pos.y < rows {
                self.put(pos, cell);
            }
        }
        if frame.cursor.is_some() != self.shown.cursor.is_some() {
            pancurses::curs_set(frame.cursor.is_some().into());
        }
        let cursor = frame.cursor.unwrap_or_default();
        self.window.mv(cursor.y.into(), cursor.x.into());
        self.window.refresh();
        std::mem::replace(&mut self.shown, frame)
    }

    fn put(&self, pos: Pos, cell: Cell) {
        let (glyph, style) = (cell.glyph(), cell.style());
        let (y, x, attributes) = (pos.y.into(), pos.x.into(), self.attributes(style));
        if glyph.is_ascii() || !self.port.speaks_utf8 {
            let glyph = if glyph.is_ascii() { glyph } else { '?' };
            platform::set_cell(&self.window, (y, x), glyph as chtype | attributes);
        } else {
            self.window.attrset(attributes);
            self.window.mvaddstr(y, x, glyph.encode_utf8(&mut [0; 4]));
            self.window.attrset(A_NORMAL);
        }
    }

    fn attributes(&self, style: Style) -> chtype {
        let flag = |is_set, flag| if is_set { flag } else { A_NORMAL };
        self.inks[style.colour as usize] | flag(style.bold, A_BOLD) | flag(style.reverse, A_REVERSE)
    }

    /// Sleeps until there is input, a signal, or `timeout` has passed.
    pub fn read(&mut self, timeout: Option<Duration>) -> Input {
        if !IS_OPEN.load(Ordering::SeqCst) {
            return Input::HangUp;
        }
        match self.port.receive(&self.window, timeout) {
            // Another program may have left the terminal reporting clicks.
            Received::Input(Input::Click { .. }) if !self.has_mouse => Input::Nothing,
            Received::Input(input) => input,
            Received::NewScreen => {
                self.redraw();
                Input::Nothing
            }
        }
    }

    /// Forgets what is on the screen, so that the next frame is drawn whole.
    pub fn redraw(&mut self) {
        if IS_OPEN.load(Ordering::SeqCst) {
            platform::undo_stray_modes();
        }
        self.window.clear();
        self.shown = Frame::new(self.shown.size()).with_cursor(self.shown.cursor);
    }

    pub fn suspend(&mut self) {
        self.port.suspend(&self.window);
        self.redraw();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        platform::leave();
    }
}

fn start_colour() -> Inks {
    if let Some(bits) = platform::colour_bits() {
        let ink =
            |number: usize| (0..3).filter(|nth| number >> nth & 1 == 1).map(|nth| bits[nth]).sum();
        return std::array::from_fn(ink);
    }
    if !pancurses::has_colors() || pancurses::start_color() != pancurses::OK {
        return NO_INKS;
    }
    let background =
        if pancurses::use_default_colors() == pancurses::OK { -1 } else { pancurses::COLOR_BLACK };
    // Past 256, numbers are red, green and blue and no longer places in a palette.
    let has_shades = platform::colours() == 256;
    for (colour, basic, shade) in PALETTE {
        pancurses::init_pair(colour as i16, if has_shades { shade } else { basic }, background);
    }
    std::array::from_fn(|pair| COLOR_PAIR(pair as chtype))
}
