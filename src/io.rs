//! The curses terminal: it starts and ends curses, draws what changed, and reads a key.
//!
//! Screens draw on a [`Frame`] and are given an [`Input`], so nothing else touches curses, and
//! nothing here knows a game. What Unix and Windows do differently is in `unix.rs` and `windows.rs`.

pub mod frame;
pub mod key;
#[cfg(unix)]
mod keyboard;
pub mod logging;
#[cfg_attr(unix, path = "io/unix.rs")]
#[cfg_attr(windows, path = "io/windows.rs")]
mod platform;

use crate::grid::Pos;
use crate::text;
use frame::{Cell, Colour, Frame, Style};
use key::Input;
use pancurses::{A_BOLD, A_NORMAL, A_REVERSE, A_UNDERLINE, COLOR_PAIR, Window, chtype};
use platform::Platform;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use thiserror::Error;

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

/// Added to the number of a colour's pair, this gives its pair on black.
const ON_BLACK: i16 = 8;

/// The number of the colour pair for a style. White is hard to read on a pale colour, and of the
/// eight basic colours, yellow and cyan are hard to read on white. Black is put in its place.
fn colour_pair(style: Style, has_shades: bool) -> i16 {
    let needs_black = match style.colour {
        Colour::Yellow | Colour::Cyan => style.reverse || style.backed && !has_shades,
        Colour::Green => style.reverse,
        _ => false,
    };
    style.colour as i16 + if needs_black { ON_BLACK } else { 0 }
}

/// Whether curses has the terminal. It is a global because the panic hook needs it too.
static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Why a game cannot be shown.
#[derive(Debug, Error)]
pub enum TerminalError {
    #[error(
        "this needs a terminal, and standard {0} is not one; `whomp cave --plain` plays without"
    )]
    Missing(&'static str),
    #[error("TERM is not set; in an xterm, try `export TERM=xterm`")]
    NoTerm,
    #[error("TERM is \"{0}\", which this machine does not know; try `export TERM=xterm`")]
    UnknownTerm(String),
    #[error(
        "TERM is \"{0}\", which cannot move the cursor; try `export TERM=xterm`, or `whomp cave --plain`"
    )]
    Dumb(String),
    #[error("cannot watch for signals: {0}")]
    Signals(#[from] std::io::Error),
}

/// What the user wants of the terminal.
#[derive(Clone, Copy, Debug)]
pub struct TerminalOptions {
    pub colour: bool,
    pub mouse: bool,
}

/// What ends a platform's wait.
enum Received {
    Input(Input),
    /// The size changed, or something else has used the terminal.
    NewScreen,
}

/// The screen and the keyboard, which are given back as they were when this is dropped.
pub struct Terminal {
    window: Window,
    platform: Platform,
    /// What is on the screen now.
    shown: Frame,
    is_cursor_shown: bool,
    has_colour: bool,
    has_shades: bool,
    has_mouse: bool,
}

impl Terminal {
    /// Whether [`open`](Self::open) could work here. It draws nothing.
    pub fn check() -> Result<(), TerminalError> {
        if !std::io::stdin().is_terminal() {
            return Err(TerminalError::Missing("input"));
        }
        if !std::io::stdout().is_terminal() {
            return Err(TerminalError::Missing("output"));
        }
        platform::check()
    }

    /// Starts curses.
    pub fn open(options: TerminalOptions) -> Result<Self, TerminalError> {
        Self::check()?;
        let mut platform = Platform::open()?;
        let window = pancurses::initscr();
        IS_OPEN.store(true, Ordering::SeqCst);
        end_curses_on_panic();

        // In cbreak mode Ctrl-C would skip saving, and Ctrl-S would freeze the screen.
        pancurses::raw();
        pancurses::noecho();
        pancurses::nonl();
        pancurses::curs_set(0);
        if options.mouse {
            pancurses::mousemask(pancurses::BUTTON1_PRESSED | pancurses::BUTTON3_PRESSED, None);
        }
        let has_colour = options.colour && start_colour();
        platform.finish_opening(&window);
        let shown = Frame::default();
        Ok(Self {
            window,
            platform,
            shown,
            is_cursor_shown: false,
            has_colour,
            has_shades: has_shades(),
            has_mouse: options.mouse,
        })
    }

    /// Columns, then rows.
    pub fn size(&self) -> (i16, i16) {
        let (rows, columns) = self.window.get_max_yx();
        let clamped = |length: i32| length.clamp(0, i16::MAX.into()) as i16;
        (clamped(columns), clamped(rows))
    }

    /// Draws the cells that differ from the last frame, and places the cursor.
    pub fn show(&mut self, frame: Frame) {
        if !is_open() {
            return;
        }
        if frame.size() != self.shown.size() {
            self.window.erase();
            self.shown = Frame::new(frame.size());
        }
        for (pos, cell) in frame.changes_since(&self.shown) {
            self.draw_cell(pos, cell);
        }
        if frame.shows_cursor() != self.is_cursor_shown {
            self.is_cursor_shown = frame.shows_cursor();
            pancurses::curs_set(self.is_cursor_shown.into());
        }
        let cursor = frame.cursor.unwrap_or_default();
        self.window.mv(cursor.y.into(), cursor.x.into());
        self.window.refresh();
        self.shown = frame;
    }

    /// A glyph that this terminal cannot show becomes a `?` in each of its columns.
    fn draw_cell(&self, pos: Pos, cell: Cell) {
        let (columns, rows) = self.size();
        let width = text::char_width(cell.glyph());
        if pos.x + width as i16 > columns || pos.y >= rows {
            return;
        }
        let mut text = String::new();
        if self.platform.can_show(cell.glyph()) {
            text.push(cell.glyph());
            text.extend(cell.marks().filter(|&mark| self.platform.can_show(mark)));
        } else {
            text = "?".repeat(width);
        }
        self.window.attrset(self.attributes(cell.style()));
        self.window.mvaddstr(pos.y.into(), pos.x.into(), text);
    }

    fn attributes(&self, style: Style) -> chtype {
        let mut attributes = A_NORMAL;
        if self.has_colour {
            attributes |= COLOR_PAIR(colour_pair(style, self.has_shades) as chtype);
        }
        if style.bold {
            attributes |= A_BOLD;
        }
        if style.reverse {
            attributes |= A_REVERSE;
        }
        if style.underline {
            attributes |= A_UNDERLINE;
        }
        attributes
    }

    /// Sleeps until there is input or a signal, or until `timeout` has passed.
    pub fn read(&mut self, timeout: Option<Duration>) -> Input {
        if !is_open() {
            return Input::HangUp;
        }
        match self.platform.receive(&self.window, timeout) {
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
        if is_open() {
            platform::undo_stray_modes();
        }
        self.window.clear();
        self.shown = Frame::new(self.shown.size());
    }

    /// Gives the terminal to the shell, and returns when the player comes back.
    pub fn suspend(&mut self) {
        self.platform.suspend(&self.window);
        self.redraw();
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        end_curses();
    }
}

/// False once the game has been told to quit while the shell had the terminal.
fn is_open() -> bool {
    IS_OPEN.load(Ordering::SeqCst)
}

/// Gives the terminal back, once only: a second `endwin` would move the cursor over what has been
/// printed since.
fn end_curses() {
    if IS_OPEN.swap(false, Ordering::SeqCst) {
        platform::restore_modes();
        pancurses::endwin();
    }
}

/// Otherwise a panic would leave the terminal raw, and its message unseen.
fn end_curses_on_panic() {
    let print_message = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        end_curses();
        print_message(panic);
        // Going on to abort could leave a core file in a home that has a quota.
        std::process::exit(101);
    }));
}

/// Makes a colour pair for each [`Colour`], on the terminal's own background. False if the terminal
/// has no colours.
fn start_colour() -> bool {
    if !pancurses::has_colors() || pancurses::start_color() != pancurses::OK {
        return false;
    }
    let background =
        if pancurses::use_default_colors() == pancurses::OK { -1 } else { pancurses::COLOR_BLACK };
    for (colour, basic, shade) in PALETTE {
        let number = if has_shades() { shade } else { basic };
        pancurses::init_pair(colour as i16, number, background);
        pancurses::init_pair(colour as i16 + ON_BLACK, number, pancurses::COLOR_BLACK);
    }
    true
}

/// Whether the terminal has the palette of 256 colours. One with more takes a colour's number as
/// its red, green and blue, so the palette's numbers would be wrong there.
fn has_shades() -> bool {
    platform::colours() == 256
}
