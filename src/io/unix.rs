//! The terminal on Unix: `TERM` and the locale, waiting for keys, signals and job control.
//!
//! Nothing here reads `COLORS`, `LINES` or `COLS`: in a reentrant ncurses, as on openSUSE, they are
//! not variables and would not link.

#![allow(unsafe_code, reason = "curses and signals are C interfaces")]

use super::key::Input;
use super::keyboard::{ESC, Keyboard};
use super::{IS_OPEN, Received, TerminalError, end_curses};
use crate::text;
use libc::{FD_SETSIZE, SIGCONT, SIGTSTP, SIGWINCH, STDIN_FILENO, STDOUT_FILENO, c_char, c_int};
use pancurses::Window;
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;
use std::ffi::CStr;
use std::io::{ErrorKind, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::ptr::null_mut;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

/// Each would end the process as it stands. Instead the game is saved and the terminal put back.
const ENDING_SIGNALS: &[c_int] = &[
    libc::SIGHUP,
    libc::SIGINT,
    libc::SIGQUIT,
    libc::SIGTERM,
    libc::SIGUSR1,
    libc::SIGUSR2,
    libc::SIGALRM,
    libc::SIGVTALRM,
    libc::SIGPROF,
    libc::SIGXCPU,
    #[cfg(target_os = "linux")]
    libc::SIGIO,
    #[cfg(target_os = "linux")]
    libc::SIGPWR,
];

/// Private modes for the length of a game. Pastes get marks (2004), the wheel sends no arrows
/// (1007), and xterm sends Alt as Esc and not as a high bit (1036). `s` saves a mode and `r` restores
/// it. A terminal that cannot do that is left with the wheel on, as such terminals start.
const OUR_MODES: &str = "\x1b[?2004h\x1b[?1007;1036s\x1b[?1007l\x1b[?1036h";
const USUAL_MODES: &str = "\x1b[?2004l\x1b[?1007h\x1b[?1007;1036r";

/// How long a lone Esc waits to become a sequence, unless the user has set `ESCDELAY`.
const ESC_DELAY_MS: i32 = 25;
/// In a flood of input, signals are looked at again after this many bytes.
const MOST_BYTES_AT_ONCE: usize = 1024;
/// A shell's `fg` sends no signal to a job that is running, so the job has to look this often.
const FOREGROUND_CHECK: Duration = Duration::from_millis(100);

unsafe extern "C" {
    fn setupterm(term: *const c_char, fd: c_int, status: *mut c_int) -> c_int;
    safe fn wcwidth(character: libc::wchar_t) -> c_int;
}

/// Where keys and signals come in.
pub struct Platform {
    /// A signal's handler writes to a pipe, so that one `select` can wait for keys and signals.
    signals: SignalDelivery<UnixStream, SignalOnly>,
    keyboard: Keyboard,
    esc_delay_ms: i32,
    is_utf8: bool,
}

impl Platform {
    /// Claims the signals before curses can, and then starts it.
    pub fn open() -> Result<Self, TerminalError> {
        // A game started in the background stops here, while signals can still end it.
        // SAFETY: no pointer is passed.
        unsafe { libc::tcdrain(STDIN_FILENO) };
        let (read, write) = UnixStream::pair()?;
        let signals = ENDING_SIGNALS.iter().chain(&[SIGTSTP, SIGCONT, SIGWINCH]);
        let signals = SignalDelivery::with_pipe(read, write, SignalOnly, signals)?;

        // Outside UTF-8, ncurses shortens a run of glyphs with the repeat control, which many
        // terminals that claim to be xterms lack. So it starts in UTF-8 anyway, and gets only ASCII.
        let is_utf8 = set_locale(c"");
        if !is_utf8 && !set_locale(c"C.UTF-8") {
            set_locale(c"en_US.UTF-8");
        }
        ncurses::initscr();

        let users_delay = std::env::var("ESCDELAY").ok().and_then(|delay| delay.parse().ok());
        let esc_delay_ms = users_delay.filter(|&delay| delay >= 0).unwrap_or(ESC_DELAY_MS);
        Ok(Self { signals, keyboard: Keyboard::default(), esc_delay_ms, is_utf8 })
    }

    /// The last of the setting up, once curses has its modes.
    pub fn finish_opening(&mut self, window: &Window) {
        // Finish each frame, even when keys are waiting.
        ncurses::typeahead(-1);
        // Until it has left the screen once, ncurses sends a frame in many small pieces.
        pancurses::endwin();
        resume_curses(window);
    }

    /// Curses lays out a row by the C library's widths, so that must agree with the frame's.
    pub fn can_show(&self, character: char) -> bool {
        let width = text::char_width(character) as c_int;
        character.is_ascii() || (self.is_utf8 && wcwidth(character as libc::wchar_t) == width)
    }

    /// Waits for a whole input, for a signal, or for `timeout` to pass.
    pub fn receive(&mut self, window: &Window, timeout: Option<Duration>) -> Received {
        let tick = timeout.map(|timeout| Instant::now() + timeout);
        loop {
            if let Some(input) = self.keyboard.take() {
                return Received::Input(input);
            }
            let give_up = self.keyboard.deadline();
            let until = [give_up, tick].into_iter().flatten().min();
            let [has_input, has_signal] = wait([STDIN_FILENO, self.signal_pipe()], until);
            let has_passed =
                |time: Option<Instant>| time.is_some_and(|time| time <= Instant::now());
            if has_signal {
                if let Some(received) = self.handle_signals(window) {
                    return received;
                }
            } else if has_input {
                let bytes = self.read_bytes();
                // Input that is ready and yet empty means that the terminal has closed.
                if bytes.is_empty() {
                    return Received::Input(Input::HangUp);
                }
                self.keyboard.push(&bytes, Instant::now());
            } else if has_passed(give_up) {
                return Received::Input(self.keyboard.take_unfinished());
            } else if has_passed(tick) {
                return Received::Input(Input::Tick);
            }
        }
    }

    /// The bytes that are waiting, which the [`Keyboard`] decodes. They come through the ncurses
    /// crate, because pancurses would let one stray byte eat the next three keys.
    fn read_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        while bytes.len() < MOST_BYTES_AT_ONCE {
            ncurses::timeout(if bytes.last() == Some(&ESC) { self.esc_delay_ms } else { 0 });
            match ncurses::getch() {
                ncurses::ERR => break,
                code @ 0..=0xff => bytes.push(code as u8),
                // Curses also reports a resize, of which the signal has told us already.
                _ => {}
            }
        }
        bytes
    }

    fn signal_pipe(&self) -> RawFd {
        self.signals.get_read().as_raw_fd()
    }

    fn handle_signals(&mut self, window: &Window) -> Option<Received> {
        let signals: Vec<c_int> = self.signals.pending().collect();
        if signals.is_empty() {
            return None;
        }
        let must_end = signals.iter().any(|signal| ENDING_SIGNALS.contains(signal));
        if must_end || (signals.contains(&SIGCONT) && !self.wait_for_foreground()) {
            // In the background the terminal is the shell's, and must be left alone.
            if is_in_background() {
                IS_OPEN.store(false, Ordering::SeqCst);
            }
            return Some(Received::Input(Input::HangUp));
        }
        if signals.contains(&SIGTSTP) {
            self.suspend(window);
        } else if signals.contains(&SIGCONT) {
            // After SIGSTOP the shell has put back its own modes, unknown to curses.
            end_curses();
            resume_curses(window);
        } else {
            fit_to_terminal(window);
        }
        Some(Received::NewScreen)
    }

    /// Stops the whole process group, or under `make run` the shell would not get its prompt back.
    pub fn suspend(&mut self, window: &Window) {
        end_curses();
        // SAFETY: an all-zero sigaction is SIG_DFL, and the handler that was there is put back.
        unsafe {
            let (default, mut ours) = (std::mem::zeroed(), std::mem::zeroed());
            libc::sigaction(SIGTSTP, &default, &mut ours);
            libc::kill(0, SIGTSTP);
            libc::sigaction(SIGTSTP, &ours, null_mut());
        }
        if self.wait_for_foreground() {
            resume_curses(window);
        }
    }

    /// False if a signal to quit comes first. In the background, touching the terminal would stop
    /// the process again, and `kill` could not end it.
    fn wait_for_foreground(&mut self) -> bool {
        while !self.signals.pending().any(|signal| ENDING_SIGNALS.contains(&signal)) {
            if !is_in_background() {
                return true;
            }
            wait([self.signal_pipe()], Some(Instant::now() + FOREGROUND_CHECK));
        }
        false
    }
}

/// Checks `TERM`, because `initscr` would exit the process over a bad one.
pub fn check() -> Result<(), TerminalError> {
    let term = std::env::var_os("TERM").unwrap_or_default();
    if term.is_empty() {
        return Err(TerminalError::NoTerm);
    }
    let term = text::fit(&term.to_string_lossy(), 60);
    let mut status = 0;
    // SAFETY: a null name means TERM, and `status` outlives the call.
    if unsafe { setupterm(std::ptr::null(), STDOUT_FILENO, &mut status) } != ncurses::OK {
        return Err(TerminalError::UnknownTerm(term));
    }
    if has_capability(c"cup") { Ok(()) } else { Err(TerminalError::Dumb(term)) }
}

pub fn colours() -> i32 {
    ncurses::tigetnum("colors")
}

/// Mends what stray output can do to a terminal, and clearing it does not undo. The screen must be
/// cleared next, as this moves the cursor and may show as text on a very old terminal.
pub fn undo_stray_modes() {
    let letters_not_lines = "\x0f\x1b(B";
    let scroll_every_row = "\x1b[r";
    let overwrite_not_insert = "\x1b[4l";
    let plain_style = "\x1b[m";
    send(&[letters_not_lines, scroll_every_row, overwrite_not_insert, plain_style].concat());
}

/// Undoes the modes that curses does not know of.
pub fn restore_modes() {
    send_modes(USUAL_MODES);
}

/// Any terminal that can report a mouse is recent enough to know these modes or to ignore them.
fn send_modes(modes: &str) {
    if has_capability(c"kmous") {
        send(modes);
    }
}

fn send(controls: &str) {
    let mut stdout = std::io::stdout();
    // If the terminal is gone, reading finds that out.
    let _ = stdout.write_all(controls.as_bytes()).and_then(|()| stdout.flush());
}

/// Whether the terminal's terminfo entry has this string.
fn has_capability(name: &CStr) -> bool {
    // SAFETY: the name ends in NUL, and the result is not read.
    let string = unsafe { ncurses::ll::tigetstr(name.as_ptr()) };
    !string.is_null() && string as isize != -1
}

/// Switches to a locale, where `""` is the user's own, and says whether it is UTF-8.
fn set_locale(name: &CStr) -> bool {
    // SAFETY: the name ends in NUL, as does nl_langinfo's answer, and no other thread uses the locale.
    unsafe {
        libc::setlocale(libc::LC_CTYPE, name.as_ptr());
        CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8"
    }
}

/// Takes the terminal again after `endwin`.
fn resume_curses(window: &Window) {
    IS_OPEN.store(true, Ordering::SeqCst);
    pancurses::doupdate();
    send_modes(OUR_MODES);
    fit_to_terminal(window);
}

/// Tells curses the terminal's real size, which `LINES` and `COLUMNS` may have hidden from it.
fn fit_to_terminal(window: &Window) {
    let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: TIOCGWINSZ fills in a winsize.
    let is_known = unsafe { libc::ioctl(STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) } == 0;
    let (rows, columns) = (size.ws_row.into(), size.ws_col.into());
    if is_known && rows > 0 && columns > 0 && window.get_max_yx() != (rows, columns) {
        ncurses::resizeterm(rows, columns);
        // Curses has limited scrolling to the rows that it knew of.
        undo_stray_modes();
    }
}

fn is_in_background() -> bool {
    // SAFETY: no pointer is passed.
    let (foreground, ours) = unsafe { (libc::tcgetpgrp(STDIN_FILENO), libc::getpgrp()) };
    foreground > 0 && foreground != ours
}

/// Says which of `sources` can be read, once one can, the time has come or a signal interrupts.
/// This is `select` because on macOS `poll` does not work on a terminal.
fn wait<const N: usize>(sources: [RawFd; N], until: Option<Instant>) -> [bool; N] {
    let mut timeout = until.map(|until| {
        let left = until.saturating_duration_since(Instant::now());
        libc::timeval { tv_sec: left.as_secs() as _, tv_usec: left.subsec_micros() as _ }
    });
    let timeout = timeout.as_mut().map_or(null_mut(), std::ptr::from_mut);
    let highest = sources.into_iter().max().unwrap_or(0);
    // One set holds only 1,024 descriptors, so a higher one needs several sets end to end.
    let set_of = |source: RawFd| source as usize / FD_SETSIZE;
    let bit_of = |source: RawFd| source % FD_SETSIZE as RawFd;
    // SAFETY: an all-zero set is empty, the sets reach `highest`, and the timeout outlives the call.
    unsafe {
        let mut sets: Vec<libc::fd_set> = vec![std::mem::zeroed(); set_of(highest) + 1];
        for source in sources {
            libc::FD_SET(bit_of(source), &mut sets[set_of(source)]);
        }
        if libc::select(highest + 1, sets.as_mut_ptr(), null_mut(), null_mut(), timeout) < 0 {
            // After any other failure, only standard input counts as ready: reading finds it out.
            let is_signal = std::io::Error::last_os_error().kind() == ErrorKind::Interrupted;
            return sources.map(|source| !is_signal && source == STDIN_FILENO);
        }
        sources.map(|source| libc::FD_ISSET(bit_of(source), &sets[set_of(source)]))
    }
}
