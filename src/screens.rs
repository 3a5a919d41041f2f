//! What each game shows, and how it answers a key.
//!
//! The [`app`] keeps a stack of screens. Each game supplies only a board, which one screen plays
//! and another replays.

pub mod app;
mod board;
mod card;
pub mod cast;
pub mod cave;
mod dead_keys;
mod dungeon;
pub mod help;
pub mod hint;
mod hunt;
mod messages;
mod mode;
mod page;
mod panels;
mod play;
mod quest;
mod score_list;
pub mod score_table;
mod screen;
mod show;
pub mod splash;
mod status;
mod tips;
pub mod title;
pub mod viewer;
mod walk;
pub mod words;

#[cfg(test)]
mod tests;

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
