//! What each game shows, and how it answers a key.

#[cfg(test)]
mod tests;

pub mod app;
mod board;
pub mod cave;
mod dead_keys;
mod panels;
mod screen;

mod dungeon;

pub mod help;
mod hint;
mod hunt;

mod messages;
mod page;
mod play;
pub mod score_table;

mod show;
pub mod splash;
mod status;

mod title;
mod walk;
pub mod words;

use crate::history::Closed;
use crate::io::key::Input;
use crate::io::terminal::{Terminal, TerminalError};
use app::{App, Request};
use std::time::{Duration, Instant};

/// Runs the app on the terminal until the player leaves, and says what became of the game.
pub fn run(mut app: App) -> Result<Closed, TerminalError> {
    let mut terminal = Terminal::open(app.settings())?;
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
            Some(Request::DropTypeAhead) => drop_type_ahead(&mut terminal, &app),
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
    let waiting = std::iter::repeat_with(|| terminal.read(Some(Duration::ZERO)));
    waiting
        .take_while(|input| *input != Input::Tick)
        .any(|input| app.is_quit(&input))
        .then_some(Request::Quit)
}
