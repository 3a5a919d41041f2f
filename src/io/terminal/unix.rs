//! Input and signals on Unix. Since `getch` cannot wait for a signal, `poll` does the waiting.

use super::keyboard::{self, Keyboard, next_code};
use super::{IS_OPEN, TerminalError, restore};
use crate::io::key::Input;
use libc::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, c_char, c_int};
use pancurses::Window;
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;
use std::ffi::CStr;
use std::io::Write;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::Ordering;
use std::time::Duration;

const ENDING_SIGNALS: [c_int; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

unsafe extern "C" {
    fn setupterm(term: *const c_char, fd: c_int, status: *mut c_int) -> c_int;
    fn resizeterm(rows: c_int, columns: c_int) -> c_int;
}

pub enum Received {
    Input(Input),
    Mouse,
    /// The size changed, or something else has used the terminal.
    NewScreen,
}

pub struct Port {
    signals: SignalDelivery<UnixStream, SignalOnly>,
    keyboard: Keyboard,
}

impl Port {
    /// Checks `TERM`, as `initscr` would exit the process, and claims the signals before curses can.
    pub fn prepare() -> Result<Self, TerminalError> {
        let term = std::env::var_os("TERM")
            .filter(|term| !term.is_empty())
            .ok_or(TerminalError::NoTerm)?;
        let term = term.to_string_lossy().chars().take(60).collect();
        let mut status = 0;
        // SAFETY: a null name means TERM, and `status` outlives the call.
        if unsafe { setupterm(std::ptr::null(), libc::STDOUT_FILENO, &mut status) } != ncurses::OK {
            return Err(TerminalError::UnknownTerm(term));
        }
        if !has_capability(c"cup") {
            return Err(TerminalError::Dumb(term));
        }
        let (read, write) = UnixStream::pair()?;
        let signals = ENDING_SIGNALS.into_iter().chain([SIGTSTP, SIGCONT, SIGWINCH]);
        Ok(Self {
            signals: SignalDelivery::with_pipe(read, write, SignalOnly, signals)?,
            keyboard: Keyboard::default(),
        })
    }

    pub fn begin(&self, window: &Window) {
        // Until it has left the screen once, ncurses makes a `write` for each move of the cursor.
        pancurses::endwin();
        pancurses::doupdate();
        window.nodelay(true);
        ncurses::typeahead(-1);
        keyboard::prepare();
        fit_to_window();
        mark_pastes(true);
    }

    pub fn speaks_utf8(&self) -> bool {
        // SAFETY: nl_langinfo returns a NUL-terminated string, and nothing changes the locale now.
        unsafe { CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8" }
    }

    pub fn receive(&mut self, _: &Window, timeout: Option<Duration>) -> Received {
        let signal_pipe = self.signals.get_read().as_raw_fd();
        let more_comes = |within| poll(signal_pipe, Some(within))[0];
        loop {
            // Curses may hold bytes that `poll` cannot see.
            let buffered = next_code();
            let [has_input, has_signal] = match buffered {
                Some(_) => poll(signal_pipe, Some(Duration::ZERO)),
                None => poll(signal_pipe, timeout),
            };
            if let Some(received) = has_signal.then(|| self.handle_signals()).flatten() {
                buffered.map(ncurses::ungetch);
                return received;
            }
            return match buffered.or_else(|| has_input.then(next_code).flatten()) {
                Some(ncurses::KEY_MOUSE) => Received::Mouse,
                Some(code) => match self.keyboard.interpret(code, &more_comes) {
                    Some(input) => Received::Input(input),
                    None => continue,
                },
                // Input that is ready and yet empty is the end of input.
                None if has_input => Received::Input(Input::HangUp),
                None if timeout.is_some() => Received::Input(Input::Tick),
                None => continue,
            };
        }
    }

    fn handle_signals(&mut self) -> Option<Received> {
        let signals: Vec<c_int> = self.signals.pending().collect();
        if signals.iter().any(|signal| ENDING_SIGNALS.contains(signal)) {
            return Some(Received::Input(Input::HangUp));
        }
        if signals.contains(&SIGTSTP) {
            self.suspend();
        } else if signals.contains(&SIGCONT) {
            // After SIGSTOP the shell has put back its own modes, unknown to curses.
            leave();
            come_back();
        }
        fit_to_window();
        (!signals.is_empty()).then_some(Received::NewScreen)
    }

    /// Stops the whole process group, or under `make run` the shell would not get its prompt back.
    pub fn suspend(&mut self) {
        restore();
        // SAFETY: an all-zero sigaction is SIG_DFL, and the handler that was there is put back.
        unsafe {
            let (default, mut ours) = (std::mem::zeroed(), std::mem::zeroed());
            libc::sigaction(SIGTSTP, &default, &mut ours);
            libc::kill(0, SIGTSTP);
            libc::sigaction(SIGTSTP, &ours, std::ptr::null_mut());
        }
        // `kill %1` wakes us in the background, where touching the terminal would stop us again.
        if !self.signals.pending().any(|signal| ENDING_SIGNALS.contains(&signal)) {
            come_back();
            fit_to_window();
        }
    }
}

/// Whether there is input, and whether there are signals.
fn poll(signal_pipe: RawFd, timeout: Option<Duration>) -> [bool; 2] {
    let watch = |fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
    let mut fds = [watch(libc::STDIN_FILENO), watch(signal_pipe)];
    let timeout = timeout.map_or(-1, |it| it.as_millis() as c_int);
    // SAFETY: the pointer and the count describe `fds`.
    let is_interrupted = unsafe { libc::poll(fds.as_mut_ptr(), 2, timeout) } < 0;
    [fds[0].revents != 0, fds[1].revents != 0 || is_interrupted]
}

pub fn leave() {
    mark_pastes(false);
    pancurses::endwin();
}

fn come_back() {
    IS_OPEN.store(true, Ordering::SeqCst);
    pancurses::doupdate();
    mark_pastes(true);
}

fn fit_to_window() {
    let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: TIOCGWINSZ fills in a winsize, and curses has been started.
    unsafe {
        let is_known = libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) == 0
            && size.ws_row > 0
            && size.ws_col > 0;
        if is_known
            && (ncurses::LINES(), ncurses::COLS()) != (size.ws_row.into(), size.ws_col.into())
        {
            resizeterm(size.ws_row.into(), size.ws_col.into());
        }
    }
}

fn has_capability(name: &CStr) -> bool {
    // SAFETY: the name ends in NUL. The result is null or -1 if there is no such string.
    !matches!(unsafe { ncurses::ll::tigetstr(name.as_ptr()) } as isize, 0 | -1)
}

/// Has the terminal put marks around pasted text, which would otherwise be played as keys.
/// Any terminal that can report a mouse is recent enough to know the request or to ignore it.
fn mark_pastes(on: bool) {
    if has_capability(c"kmous") {
        let mut stdout = std::io::stdout();
        // If the terminal is gone, reading finds that out.
        let _ = stdout
            .write_all(if on { b"\x1b[?2004h" } else { b"\x1b[?2004l" })
            .and_then(|()| stdout.flush());
    }
}
