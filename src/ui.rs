//! What the screens of all games share.
//!
//! The [`app`] keeps a stack of screens. Each game supplies only a board, which one screen plays
//! and another replays.

pub mod app;
pub mod board;
pub mod card;
pub mod cast;
pub mod commands;
pub mod debug;
pub mod game_list;
pub mod help;
pub mod hint;
pub mod keymap;
pub mod messages;
pub mod mode;
pub mod opening;
pub mod page;
pub mod panels;
pub mod play;
pub mod score_table;
pub mod screen;
pub mod settings;
pub mod show;
pub mod splash;
pub mod status;
pub mod tips;
pub mod title;
pub mod viewer;
pub mod walk;
pub mod words;

#[cfg(test)]
pub(crate) mod tests;

use crate::history::Closed;
use crate::io::key::Input;
use crate::io::{Terminal, TerminalError, TerminalOptions};
use app::{App, Request};
use std::time::{Duration, Instant};

/// Runs the app on the terminal until the player leaves, and says what became of the game.
pub fn run(app: &mut App) -> Result<Closed, TerminalError> {
    let options = TerminalOptions { colour: app.settings().colour, mouse: app.settings().mouse };
    let mut terminal = Terminal::open(options)?;
    let mut last_tick = Instant::now();
    loop {
        app.resize(terminal.size());
        let pace = app.pace();
        // With animation off, travel shows only where it ends.
        if pace != Some(Duration::ZERO) {
            terminal.show(app.draw());
        }
        let input = terminal.read(pace.map(|pace| pace.saturating_sub(last_tick.elapsed())));
        if input != Input::Nothing {
            last_tick = Instant::now();
        }
        let request = match app.handle(&input) {
            Some(Request::DropTypeAhead) => drop_type_ahead(&mut terminal, app),
            request => request,
        };
        match request {
            Some(Request::Quit) => return Ok(app.close()),
            Some(Request::Redraw) => terminal.redraw(),
            Some(Request::Suspend) => terminal.suspend(),
            Some(Request::DropTypeAhead) | None => {}
        }
    }
}

/// Reads and forgets what is waiting, except a wish to quit.
fn drop_type_ahead(terminal: &mut Terminal, app: &App) -> Option<Request> {
    loop {
        let input = terminal.read(Some(Duration::ZERO));
        if input == Input::Tick {
            return None;
        }
        if app.is_quit(&input) {
            return Some(Request::Quit);
        }
    }
}
