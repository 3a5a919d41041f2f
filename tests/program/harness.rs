//! A [`Home`] is one user's files, and runs whomp through pipes or in a terminal's [`Window`].
//!
//! No test waits for a fixed time or measures one, so a busy machine only makes them slower.

mod home;
#[cfg(unix)]
mod os;
mod scene;
#[cfg(unix)]
mod window;

pub use home::{Home, Outcome};
#[cfg(unix)]
pub use window::Window;

/// The assignment's example. You are in 20, with the Wumpus in 14, pits in 1 and 12, and bats in 2
/// and 3.
pub const EXAMPLE_CAVE: &str = "cave --seed 1 --layout 20,14,1,12,2,3";

/// What an xterm sends.
#[cfg(unix)]
pub mod keys {
    pub const CTRL_C: &str = "\x03";
    pub const CTRL_L: &str = "\x0c";
    pub const CTRL_P: &str = "\x10";
    pub const CTRL_Z: &str = "\x1a";
    pub const BACKSPACE: &str = "\x7f";
    pub const UP: &str = "\x1bOA";
    pub const DOWN: &str = "\x1bOB";
    pub const RIGHT: &str = "\x1bOC";
    pub const LEFT: &str = "\x1bOD";

    pub fn paste(text: &str) -> String {
        format!("\x1b[200~{text}\x1b[201~")
    }

    pub fn left_click(at: (u16, u16)) -> String {
        click(0, at)
    }

    pub fn right_click(at: (u16, u16)) -> String {
        click(2, at)
    }

    fn click(button: u8, (row, column): (u16, u16)) -> String {
        ['M', 'm'].map(|end| format!("\x1b[<{button};{};{}{end}", column + 1, row + 1)).concat()
    }
}

/// For each game, a call that starts it and keys that safely take one turn.
#[cfg(unix)]
pub const GAMES: [(&str, &str); 4] = [
    ("hunt --seed 1", " "),
    ("dungeon --seed 1 --nummon 0", " "),
    (EXAMPLE_CAVE, "m 13\r"),
    ("quest --seed 1 --nummon 0", " "),
];

/// For each of [`GAMES`], the keys that lead from its first turn to each screen and prompt.
#[cfg(unix)]
pub const SCREENS: [&[&str]; 4] = [
    &["", "?", "R", keys::CTRL_P, "L", "G", ";", "M", "V", "X", "S", "H", "U"],
    &["", "?", "R", keys::CTRL_P, "L", "G", ";", "M", "V", "X", "_", "@"],
    &["", "?", "R", keys::CTRL_P, "h\r", "s 20 16\r", "m 12\r"],
    &["", "?", ";", "m", "X", "@", "i", "e", "w", "f", "g"],
];
