//! Input, signals and job control on Unix. Since `getch` cannot wait for a signal, `select` waits.

use super::codes::{self, CodeReader};
use super::keyboard::Keyboard;
use super::port::{IS_OPEN, Received, TerminalError};
use super::terminfo;
use crate::io::key::Input;
use libc::{SIGCONT, SIGTSTP, SIGWINCH, STDIN_FILENO, c_int};
use pancurses::Window;
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::ptr::null_mut;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

pub use super::terminfo::{colour_bits, colours, undo_stray_modes};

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
/// A shell's `fg` sends no signal to a job that is running, so the job has to look.
const BACKGROUND_GLANCE: Duration = Duration::from_millis(100);

unsafe extern "C" {
    fn resizeterm(rows: c_int, columns: c_int) -> c_int;
}

/// Where keys and signals come in.
pub struct Port {
    signals: SignalDelivery<UnixStream, SignalOnly>,
    reader: CodeReader,
    keyboard: Keyboard,
    pub speaks_utf8: bool,
}

impl Port {
    /// Claims the signals before curses can, and then starts it.
    pub fn open() -> Result<(Self, Window), TerminalError> {
        // A game started in the background stops here, while signals can still end it.
        // SAFETY: no pointer is passed.
        unsafe { libc::tcdrain(STDIN_FILENO) };
        let (read, write) = UnixStream::pair()?;
        let signals = ENDING_SIGNALS.iter().chain(&[SIGTSTP, SIGCONT, SIGWINCH]);
        let signals = SignalDelivery::with_pipe(read, write, SignalOnly, signals)?;
        let speaks_utf8 = terminfo::start();
        let (reader, keyboard) = Default::default();
        // Once started, ncurses only hands over its window.
        Ok((Self { signals, reader, keyboard, speaks_utf8 }, pancurses::initscr()))
    }

    /// The last of the setting up, once curses has its modes.
    pub fn begin(&mut self, window: &Window) {
        // Until it has left the screen once, ncurses makes a `write` for each move of the cursor.
        pancurses::endwin();
        ncurses::typeahead(-1);
        codes::prepare();
        come_back(window);
        self.fit_to_window(window);
    }

    pub fn receive(&mut self, window: &Window, timeout: Option<Duration>) -> Received {
        let tick = timeout.map(|it| Instant::now() + it);
        loop {
            if let Some(input) = self.keyboard.take() {
                return Received::Input(input);
            }
            let deadline = self.keyboard.deadline();
            let at_once = self.reader.is_behind.then(Instant::now);
            let until = [at_once, deadline, tick].into_iter().flatten().min();
            let [has_input, has_signal] = wait([STDIN_FILENO, self.signal_pipe()], until);
            if has_signal {
                match self.handle_signals(window) {
                    Some(received) => return received,
                    None => continue,
                }
            }
            let can_read = has_input || self.reader.is_behind;
            let bytes = if can_read { self.reader.read(deadline.is_some()) } else { vec![] };
            let now = Instant::now();
            if !bytes.is_empty() {
                self.keyboard.hear(&bytes, now);
            } else if has_input {
                // Input that is ready and yet empty is the end of input.
                return Received::Input(Input::HangUp);
            } else if deadline.is_some_and(|it| it <= now) {
                return Received::Input(self.keyboard.take_as_it_is());
            } else if tick.is_some_and(|it| it <= now) {
                return Received::Input(Input::Tick);
            }
        }
    }

    fn signal_pipe(&self) -> RawFd {
        self.signals.get_read().as_raw_fd()
    }

    fn handle_signals(&mut self, window: &Window) -> Option<Received> {
        let signals: Vec<c_int> = self.signals.pending().collect();
        if signals.iter().any(|signal| ENDING_SIGNALS.contains(signal)) {
            if is_in_background() {
                IS_OPEN.store(false, SeqCst);
            }
            return Some(Received::Input(Input::HangUp));
        }
        if signals.contains(&SIGTSTP) {
            self.suspend(window);
        } else if signals.contains(&SIGCONT) {
            if !self.wait_for_foreground() {
                IS_OPEN.store(false, SeqCst);
                return Some(Received::Input(Input::HangUp));
            }
            // After SIGSTOP the shell has put back its own modes, unknown to curses.
            leave();
            come_back(window);
        }
        self.fit_to_window(window);
        (!signals.is_empty()).then_some(Received::NewScreen)
    }

    /// Stops the whole process group, or under `make run` the shell would not get its prompt back.
    pub fn suspend(&mut self, window: &Window) {
        leave();
        // SAFETY: an all-zero sigaction is SIG_DFL, and the handler that was there is put back.
        unsafe {
            let (default, mut ours) = (std::mem::zeroed(), std::mem::zeroed());
            libc::sigaction(SIGTSTP, &default, &mut ours);
            libc::kill(0, SIGTSTP);
            libc::sigaction(SIGTSTP, &ours, null_mut());
        }
        if self.wait_for_foreground() {
            come_back(window);
            self.fit_to_window(window);
        }
    }

    /// False if a signal to quit comes first. In the background, touching the terminal would stop
    /// the process again, and `kill` could not end it.
    fn wait_for_foreground(&mut self) -> bool {
        while !self.signals.pending().any(|signal| ENDING_SIGNALS.contains(&signal)) {
            if !is_in_background() {
                return true;
            }
            wait([self.signal_pipe()], Some(Instant::now() + BACKGROUND_GLANCE));
        }
        false
    }

    fn fit_to_window(&mut self, window: &Window) {
        let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: TIOCGWINSZ fills in a winsize.
        let is_known =
            unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) } == 0;
        let (rows, columns) = (size.ws_row.into(), size.ws_col.into());
        if is_known && rows > 0 && columns > 0 && window.get_max_yx() != (rows, columns) {
            // SAFETY: curses has been started.
            unsafe { resizeterm(rows, columns) };
            undo_stray_modes();
        }
    }
}

/// Says which of `sources` can be read, once one can or the time has come. An interruption counts
/// for the last. This is `select` because on macOS `poll` does not work on a terminal.
fn wait<const N: usize>(sources: [RawFd; N], until: Option<Instant>) -> [bool; N] {
    let mut timeout = until
        .map(|it| it.saturating_duration_since(Instant::now()))
        .map(|it| libc::timeval { tv_sec: it.as_secs() as _, tv_usec: it.subsec_micros() as _ });
    let timeout = timeout.as_mut().map_or(null_mut(), std::ptr::from_mut);
    let end = sources.into_iter().max().unwrap_or(0) + 1;
    // SAFETY: an all-zero set is empty, and both the set and the timeout outlive the calls.
    unsafe {
        let mut set = std::mem::zeroed();
        sources.iter().for_each(|&source| libc::FD_SET(source, &mut set));
        let is_interrupted = libc::select(end, &mut set, null_mut(), null_mut(), timeout) < 0;
        std::array::from_fn(|nth| match is_interrupted {
            true => nth == N - 1,
            false => libc::FD_ISSET(sources[nth], &set),
        })
    }
}

/// Unlike `mvaddch`, this does not first ask the locale whether the glyph is printable and how wide.
pub fn set_cell(_: &Window, (y, x): (i32, i32), cell: pancurses::chtype) {
    ncurses::mvaddchnstr(y, x, &[cell], 1);
}

fn is_in_background() -> bool {
    // SAFETY: no pointer is passed.
    let (foreground, ours) = unsafe { (libc::tcgetpgrp(STDIN_FILENO), libc::getpgrp()) };
    foreground > 0 && foreground != ours
}

/// Gives the terminal back, once only: a second `endwin` would move the cursor over a panic's message.
pub fn leave() {
    if IS_OPEN.swap(false, SeqCst) {
        terminfo::use_our_modes(false);
        pancurses::endwin();
    }
}

fn come_back(window: &Window) {
    IS_OPEN.store(true, SeqCst);
    pancurses::doupdate();
    // Curses would wait for the next `getch`, which comes only after a key.
    window.keypad(true);
    terminfo::use_our_modes(true);
}
