//! A game with its past: the one place where steps take effect, in play and when played back.

use super::format;
use super::past::Past;
use super::save::migrate;
use super::step::{Mark, Stamp, Step};
use super::undo::UndoStack;
use crate::game::{Ending, Game, Progress};

/// A game and its past.
pub struct Timeline<G> {
    pub game: G,
    pub past: Past,
}

impl<G: Game> Timeline<G> {
    pub fn progress(&self) -> Progress {
        let progress = self.game.progress();
        let ending = progress.ending.or(self.past.has_resigned.then_some(Ending::Resigned));
        Progress { ending, ..progress }
    }

    pub fn act(&mut self, action: &G::Action) -> Result<Vec<G::Event>, G::Refusal> {
        let level = self.game.progress().level;
        let before = self.game.is_undo_point(action).then(|| format::encode(&self.game));
        let events = self.game.act(action)?;
        if self.game.progress().level != level {
            self.past.undo = UndoStack::default();
        } else if let Some(before) = before {
            self.past.undo.push(before);
        }
        self.past.moves = self.past.moves.saturating_add(1);
        Ok(events)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.undo.is_empty()
            && !self.past.has_resigned
            && !self.game.progress().ending.is_some_and(Ending::is_win)
    }

    /// Changes nothing if the earlier state cannot be read.
    pub fn undo(&mut self) -> bool {
        let earlier = self.past.undo.peek().filter(|_| self.can_undo());
        let Some(Ok(game)) = earlier.map(|(format, bytes)| migrate::game(format, bytes)) else {
            return false;
        };
        self.past.undo.pop();
        self.undo_to(game);
        true
    }

    pub fn undo_to(&mut self, mut game: G) {
        game.keep_through_undo(&self.game);
        self.game = game;
        self.past.undos = self.past.undos.saturating_add(1);
        self.past.moves = self.past.moves.saturating_add(1);
        self.past.marks.insert(Mark::Undo);
    }

    /// Takes a stored step, and says whether it led where it once did. If not, the timeline is in
    /// a state that never was, and must be thrown away.
    #[must_use]
    pub fn follow(&mut self, step: &Step) -> bool {
        let mut is_taken = true;
        match step {
            Step::Act(action, _) => {
                is_taken = format::decode(action).is_ok_and(|action| self.act(&action).is_ok());
            }
            Step::Undo(_) => is_taken = self.undo(),
            Step::Mark(mark) => _ = self.past.marks.insert(*mark),
            Step::Said(line) => self.past.remember(line),
            Step::Resign => self.past.has_resigned = true,
        }
        is_taken && step.stamp().is_none_or(|stamp| stamp == Stamp::of(&self.game))
    }
}
