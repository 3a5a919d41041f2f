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
pub mod title;
pub mod viewer;
mod walk;
pub mod words;

#[cfg(test)]
mod tests;

use crate::history::Closed;
use crate::io::frame::Frame;
use crate::io::key::Input;
use crate::io::terminal::{Terminal, TerminalError};
use app::{App, Request};
use std::time::{Duration, Instant};

/// Runs the app on the terminal until the player leaves, and says what became of the game.
pub fn run(app: &mut App) -> Result<Closed, TerminalError> {
    let mut terminal = Terminal::open(app.settings())?;
    let (mut last_tick, mut spare) = (Instant::now(), Frame::default());
    loop {
        app.resize(terminal.size());
        let pace = app.pace();
        // With animation off, travel shows only where it ends.
        if pace != Some(Duration::ZERO) {
            spare = terminal.show(app.draw_over(spare));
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
    let waiting = std::iter::repeat_with(|| terminal.read(Some(Duration::ZERO)));
    waiting
        .take_while(|input| *input != Input::Tick)
        .any(|input| app.is_quit(&input))
        .then_some(Request::Quit)
}
