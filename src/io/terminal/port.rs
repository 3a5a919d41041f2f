//! What the terminal and each platform's `Port` have in common.

use crate::io::key::Input;
use std::sync::atomic::AtomicBool;
use thiserror::Error;

/// Whether curses has the terminal. It does not after a suspension that ended in a signal to quit.
pub static IS_OPEN: AtomicBool = AtomicBool::new(false);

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

/// What a port has waited for.
pub enum Received {
    Input(Input),
    /// The size changed, or something else has used the terminal.
    NewScreen,
}
