//! One move of yours and all that followed it, played again on a copy of the game to explain it.

#[cfg(test)]
mod tests;

use super::Game;
use crate::events::trace::{self, Line, Moment, Recording};

/// A turn with its debug lines. The same move from the same state always plays out alike, as the
/// dice are part of the state. So the state before the move is all that needs keeping.
pub struct Turn<G: Game> {
    before: G,
    action: G::Action,
    lines: Vec<Line>,
}

impl<G: Game> Turn<G> {
    /// What `action` would lead to in `game`. `None` if it is refused, or nobody does anything.
    pub fn of(game: &G, action: &G::Action) -> Option<Self> {
        let mut turn = Self { before: game.clone(), action: action.clone(), lines: Vec::new() };
        turn.lines = turn.play(None)?.lines;
        if turn.lines.is_empty() { None } else { Some(turn) }
    }

    /// The same, and its lines go to the log. If nobody reads the log, nothing is done at all.
    pub fn logged(game: &G, action: &G::Action) -> Option<Self> {
        if !log::log_enabled!(log::Level::Debug) {
            return None;
        }
        let turn = Self::of(game, action)?;
        turn.log();
        Some(turn)
    }

    pub fn log(&self) {
        for line in &self.lines {
            log::debug!("{line}");
        }
    }

    /// In the order of the appointments. There is at least one.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// How things stood just after one of the lines.
    pub fn moment_after(&self, line: usize) -> Option<Moment> {
        self.play(Some(line))?.moment
    }

    fn play(&self, wanted: Option<usize>) -> Option<Recording> {
        let mut is_allowed = false;
        let recording = trace::record(&mut self.before.clone(), wanted, |game| {
            is_allowed = game.act(&self.action).is_ok();
        });
        is_allowed.then_some(recording)
    }
}
