//! Input and signals on Unix.
//!
//! Key codes are read through the ncurses crate, since pancurses cuts extended ones to a byte:
//! Ctrl+Up would be `>`. And since `getch` cannot wait for a signal, `poll` does the waiting.

use super::{TerminalError, escapes};
use crate::io::key::{Input, Key};
use libc::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ, c_char, c_int};
use pancurses::Window;
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;
use std::ffi::CStr;
use std::io::Write;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

const ESC: i32 = 0x1b;
/// How long a lone Esc waits to become a sequence. Curses would take a whole second.
const ESC_DELAY_MS: i32 = 25;
/// How long the rest of a sequence may take over a slow link, once it has clearly begun.
const SLOW_LINK: Duration = Duration::from_millis(300);

unsafe extern "C" {
    fn setupterm(term: *const c_char, fd: c_int, status: *mut c_int) -> c_int;
    fn resizeterm(rows: c_int, columns: c_int) -> c_int;
    fn define_key(definition: *const c_char, code: c_int) -> c_int;
}

pub enum Received {
    Input(Input),
    Mouse,
    /// The size changed, or something else has used the terminal.
    NewScreen,
}

pub struct Port {
    signals: SignalDelivery<UnixStream, SignalOnly>,
    last_escape: Option<Instant>,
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
        // SIGXFSZ is caught so that a file-size limit is a failed write and not the end.
        let signals = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ];
        Ok(Self {
            signals: SignalDelivery::with_pipe(read, write, SignalOnly, signals)?,
            last_escape: None,
        })
    }

    pub fn begin(&self, window: &Window) {
        window.nodelay(true);
        ncurses::typeahead(-1);
        if std::env::var_os("ESCDELAY").is_none() {
            ncurses::set_escdelay(ESC_DELAY_MS);
        }
        // Terminfo entries call the keypad's digits anything from F5 to "key_a1", and disagree.
        for code in b'p'..=b'y' {
            let sequence = [ESC as u8, b'O', code, 0];
            // SAFETY: the string ends in NUL, and curses keeps no pointer to it. Code 0 forgets it.
            unsafe { define_key(sequence.as_ptr().cast(), 0) };
        }
        fit_to_window();
        mark_pastes(true);
    }

    pub fn speaks_utf8(&self) -> bool {
        // SAFETY: nl_langinfo returns a NUL-terminated string, and nothing changes the locale now.
        unsafe { CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8" }
    }

    pub fn receive(&mut self, _: &Window, timeout: Option<Duration>) -> Received {
        loop {
            // Curses may hold bytes that `poll` cannot see.
            let buffered = next_code();
            let [has_input, has_signal] = match buffered {
                Some(_) => self.poll(Some(Duration::ZERO)),
                None => self.poll(timeout),
            };
            if let Some(received) = has_signal.then(|| self.handle_signals()).flatten() {
                buffered.map(ncurses::ungetch);
                return received;
            }
            return match buffered.or_else(|| has_input.then(next_code).flatten()) {
                Some(code) => self.interpret(code),
                // Input that is ready and yet empty is the end of input.
                None if has_input => Received::Input(Input::HangUp),
                None if timeout.is_some() => Received::Input(Input::Tick),
                None => continue,
            };
        }
    }

    /// Whether there is input, and whether there are signals.
    fn poll(&self, timeout: Option<Duration>) -> [bool; 2] {
        let watch = |fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
        let mut fds = [watch(libc::STDIN_FILENO), watch(self.signals.get_read().as_raw_fd())];
        let timeout = timeout.map_or(-1, |it| it.as_millis() as c_int);
        // SAFETY: the pointer and the count describe `fds`.
        let is_interrupted = unsafe { libc::poll(fds.as_mut_ptr(), 2, timeout) } < 0;
        [fds[0].revents != 0, fds[1].revents != 0 || is_interrupted]
    }

    fn handle_signals(&mut self) -> Option<Received> {
        let signals: Vec<c_int> =
            self.signals.pending().filter(|&signal| signal != SIGXFSZ).collect();
        if signals.iter().any(|signal| [SIGHUP, SIGINT, SIGQUIT, SIGTERM].contains(signal)) {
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

    fn interpret(&mut self, code: i32) -> Received {
        let is_split_sequence = self.last_escape.take().is_some_and(|at| at.elapsed() < SLOW_LINK);
        let key = match code {
            ESC => return Received::Input(self.after_escape()),
            0x4f | 0x5b if is_split_sequence => return Received::Input(self.sequence(code as u8)),
            0..=0xff => {
                escapes::character(code as u8, &mut continuation_byte).and_then(Key::from_char)
            }
            ncurses::KEY_MOUSE => return Received::Mouse,
            _ => function_key(code),
        };
        Received::Input(key.map_or(Input::Nothing, Input::Key))
    }

    fn after_escape(&mut self) -> Input {
        match next_code() {
            None => {
                self.last_escape = Some(Instant::now());
                Input::Key(Key::Escape)
            }
            // Esc pressed twice, or Alt with a key whose own sequence follows.
            Some(ESC) => Some(self.after_escape())
                .filter(|it| *it == Input::Key(Key::Escape))
                .unwrap_or(Input::Nothing),
            // Ctrl-C and its kin must never be lost to an Esc just before them.
            Some(code @ (0x03 | 0x1a)) => {
                ncurses::ungetch(code);
                Input::Key(Key::Escape)
            }
            Some(code @ (0x4f | 0x5b)) => self.sequence(code as u8),
            Some(code @ 0..=0xff) => escapes::decode(code as u8, &mut continuation_byte),
            Some(_) => Input::Nothing,
        }
    }

    fn sequence(&self, first: u8) -> Input {
        escapes::decode(first, &mut || {
            let code =
                next_code().or_else(|| self.poll(Some(SLOW_LINK))[0].then(next_code).flatten())?;
            // A known key inside a paste is of no interest, but the paste goes on.
            Some(u8::try_from(code).unwrap_or(b'~'))
        })
    }

    /// Stops the whole process group, or under `make run` the shell would not get its prompt back.
    pub fn suspend(&mut self) {
        leave();
        // SAFETY: an all-zero sigaction is SIG_DFL, and the handler that was there is put back.
        unsafe {
            let (default, mut ours) = (std::mem::zeroed(), std::mem::zeroed());
            libc::sigaction(SIGTSTP, &default, &mut ours);
            libc::kill(0, SIGTSTP);
            libc::sigaction(SIGTSTP, &ours, std::ptr::null_mut());
        }
        come_back();
        fit_to_window();
    }
}

pub fn leave() {
    mark_pastes(false);
    pancurses::endwin();
}

fn come_back() {
    pancurses::doupdate();
    mark_pastes(true);
}

fn next_code() -> Option<i32> {
    // `resizeterm` queues a key of its own, but the signal has told us already.
    std::iter::repeat_with(ncurses::getch)
        .find(|&code| code != ncurses::KEY_RESIZE)
        .filter(|&code| code != ncurses::ERR)
}

/// Leaves any other byte to be read next, so that a lone Latin-1 byte eats no keys.
fn continuation_byte() -> Option<u8> {
    let code = next_code()?;
    let byte = u8::try_from(code).ok().filter(|byte| byte.leading_ones() == 1);
    if byte.is_none() {
        ncurses::ungetch(code);
    }
    byte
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
