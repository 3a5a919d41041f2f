//! Starts ncurses, and adjusts what it will send to the terminal.
//!
//! Nothing here reads `COLORS`, `LINES` or `COLS`: in a reentrant ncurses, as on openSUSE, they are
//! not variables and would not link.

use super::port::TerminalError;
use libc::{c_char, c_int};
use std::ffi::CStr;
use std::io::Write;

/// Private modes for the length of a game. Pastes get marks (2004), the wheel sends no arrows
/// (1007), and xterm sends Alt as Esc and not as a high bit (1036). `s` saves a mode and `r` restores
/// it. A terminal that cannot do that is left with the wheel on, as such terminals start.
const OUR_MODES: &[u8] = b"\x1b[?2004h\x1b[?1007;1036s\x1b[?1007l\x1b[?1036h";
const USUAL_MODES: &[u8] = b"\x1b[?2004l\x1b[?1007h\x1b[?1007;1036r";

/// Terminfo's `sgr` for the two attributes that frames have: bold and reverse.
const BRIEF_SGR: &CStr = c"\x1b[%?%p6%t;1%;%?%p3%t;7%;m";
/// The same with a colour, whose three bits come as underline, blink and dim. By colour pairs, the
/// way back from a bold colour takes two sequences, and the way there two more.
const COLOURED_SGR: &CStr =
    c"\x1b[%?%p6%t;1%;%?%p3%t;7%;%p2%p4%p4%p5%{4}%*%+%+%+%Pc%?%gc%t;3%gc%d%;m";
const BRIEF_SGR0: &CStr = c"\x1b[m";
const VERTICAL_TAB: &CStr = c"\x0b";
const SCROLL_ALL_ROWS: &[u8] = b"\x1b[r";

unsafe extern "C" {
    fn setupterm(term: *const c_char, fd: c_int, status: *mut c_int) -> c_int;
}

/// Checks `TERM` first, as `initscr` would exit the process.
pub fn check() -> Result<(), TerminalError> {
    let term = std::env::var_os("TERM").filter(|it| !it.is_empty()).ok_or(TerminalError::NoTerm)?;
    let term = term.to_string_lossy().chars().take(60).collect();
    let mut status = 0;
    // SAFETY: a null name means TERM, and `status` outlives the call.
    if unsafe { setupterm(std::ptr::null(), libc::STDOUT_FILENO, &mut status) } != ncurses::OK {
        return Err(TerminalError::UnknownTerm(term));
    }
    capability(c"cup").map(drop).ok_or(TerminalError::Dumb(term))
}

/// Starts ncurses, and says whether the user's locale is UTF-8.
///
/// In any other locale ncurses shortens a run of glyphs with the repeat control, which many
/// terminals that claim to be xterms lack. So it starts in UTF-8 anyway, and is given only ASCII.
pub fn start() -> bool {
    // SAFETY: the names end in NUL, as does nl_langinfo's answer, and no other thread uses the locale.
    let is_utf8 = |locale: &CStr| unsafe {
        libc::setlocale(libc::LC_CTYPE, locale.as_ptr());
        CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8"
    };
    let chosen = [c"", c"C.UTF-8", c"en_US.UTF-8"].into_iter().position(is_utf8);
    ncurses::initscr();
    shorten_sequences();
    chosen == Some(0)
}

/// Most of a step's bytes change styles and move the cursor, and terminfo does both the long way.
fn shorten_sequences() {
    let is = |name, usual: &[u8]| capability(name).is_some_and(|it| it == usual);
    if !(is(c"bold", b"\x1b[1m") && is(c"rev", b"\x1b[7m")) {
        return;
    }
    // The usual ones also leave the line-drawing characters, which no frame uses.
    replace(c"sgr0", BRIEF_SGR0);
    if !(is(c"setaf", b"\x1b[3%p1%dm") && replace(c"sgr", COLOURED_SGR)) {
        replace(c"sgr", BRIEF_SGR);
    }
    // Curses never goes down a row by a newline, in case it also returns the carriage. To an xterm
    // a vertical tab is a newline that does not.
    if is(c"cud1", b"\n") && ncurses::termname().starts_with("xterm") {
        replace(c"cud1", VERTICAL_TAB);
    }
}

/// Says whether the capability had room for `string`.
fn replace(name: &CStr, string: &CStr) -> bool {
    let has_room = capability(name).is_some_and(|it| it.len() >= string.count_bytes());
    if has_room {
        // SAFETY: the string lies in ncurses' own copy of the entry, on the heap, and has room.
        unsafe { libc::strcpy(ncurses::ll::tigetstr(name.as_ptr()), string.as_ptr()) };
    }
    has_room
}

/// The attributes that stand for a colour's number, lowest bit first, on a terminal where some do.
pub fn colour_bits() -> Option<[pancurses::chtype; 3]> {
    let bits = [pancurses::A_UNDERLINE, pancurses::A_BLINK, pancurses::A_DIM];
    capability(c"sgr").is_some_and(|it| it == COLOURED_SGR.to_bytes()).then_some(bits)
}

/// For a terminal that is left drawing lines in place of letters, or scrolling only some of its
/// rows. It may move the cursor, so the screen must be cleared next.
pub fn undo_stray_modes() {
    if capability(c"cud1").is_some_and(|it| it == VERTICAL_TAB.to_bytes()) {
        send(SCROLL_ALL_ROWS);
    }
    // A string with `$` has padding, so `shorten_sequences` has left that terminal alone.
    send(&capability(c"rmacs").filter(|it| !it.contains(&b'$')).unwrap_or_default());
}

/// Any terminal that can report a mouse is recent enough to know these modes or to ignore them.
pub fn use_our_modes(on: bool) {
    if capability(c"kmous").is_some() {
        send(if on { OUR_MODES } else { USUAL_MODES });
    }
}

pub fn colours() -> i32 {
    ncurses::tigetnum("colors")
}

fn capability(name: &CStr) -> Option<Vec<u8>> {
    // SAFETY: the name ends in NUL. So does the result, unless it is null or -1.
    unsafe {
        let string = ncurses::ll::tigetstr(name.as_ptr());
        (!matches!(string as isize, 0 | -1)).then(|| CStr::from_ptr(string).to_bytes().to_vec())
    }
}

fn send(bytes: &[u8]) {
    let mut stdout = std::io::stdout();
    // If the terminal is gone, reading finds that out.
    let _ = stdout.write_all(bytes).and_then(|()| stdout.flush());
}
