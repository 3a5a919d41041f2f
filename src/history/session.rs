//! A game being played: the only way that screens change one, or learn what it hides.

use super::day::Daily;
use super::format::{self, SaveError};
use super::keeper::Keeper;
use super::past::Past;
use super::resume::Resumed;
use super::save::lock::Lock;
use super::save::{Closed, Label, SaveFile};
use super::step::{Mark, Stamp, Step};
use super::store::Store;
use super::timeline::Timeline;
use crate::game::{Game, Progress};
use crate::text;
use std::io;
use std::path::PathBuf;

/// A game being played, with its past and its save.
pub struct Session<G: Game> {
    pub(super) timeline: Timeline<G>,
    daily: Option<Daily>,
    /// `None` without a store, and once the game has been scored or closed.
    keeper: Option<Keeper>,
    /// Whether the player has accepted the ending, after which there is no undo.
    is_finished: bool,
    notices: Vec<String>,
}

impl<G: Game> Session<G> {
    /// Without a store, nothing is saved or scored.
    pub fn new(game: G, store: Option<&Store>) -> Self {
        Self::labelled(game, store, None)
    }

    /// A try at a daily hunt is saved at once, since it counts from the first look.
    pub(super) fn new_daily(game: G, store: Option<&Store>, daily: Daily) -> Self {
        let mut session = Self::labelled(game, store, Some(daily));
        if !daily.is_first_try {
            session.mark(Mark::Retry);
        }
        session.keeper.iter_mut().for_each(Keeper::begin);
        session
    }

    fn labelled(game: G, store: Option<&Store>, daily: Option<Daily>) -> Self {
        let timeline = Timeline { game, past: Past::default() };
        let label = Label { daily, is_recorded_whole: true };
        let keeper = store.map(|store| Keeper::new(store, &timeline, label));
        Self { timeline, daily, keeper, is_finished: false, notices: Vec::new() }
    }

    /// The game in a save, with nothing saved from then on.
    pub(super) fn read(file: &SaveFile) -> Result<Self, SaveError> {
        let (timeline, daily) = (Resumed::from(file)?.timeline, file.snapshot.label.daily);
        Ok(Self { timeline, daily, keeper: None, is_finished: false, notices: Vec::new() })
    }

    /// The game in a save that is locked, and was parsed from `bytes`.
    pub(super) fn resume(
        store: &Store,
        (path, lock): (PathBuf, Lock),
        (file, bytes): (&SaveFile, &[u8]),
    ) -> Result<Self, SaveError> {
        let resumed = Resumed::from(file)?;
        let (notices, must_renew) =
            (resumed.keep_original(&path, bytes)?, resumed.has_outgrown(file));
        let Resumed { timeline, recorder, .. } = resumed;
        let mut keeper = Keeper::resume(store, (path, lock), (file, bytes), recorder)?;
        if must_renew {
            keeper.renew(&timeline);
        }
        let daily = file.snapshot.label.daily;
        Ok(Self { timeline, daily, keeper: Some(keeper), is_finished: false, notices })
    }

    #[cfg(test)]
    pub(super) fn game(&self) -> &G {
        &self.timeline.game
    }

    /// All that the player knows.
    pub fn known(&self) -> G::Known<'_> {
        self.timeline.game.known()
    }

    /// The whole game with all that is hidden, once it is over and undo is no longer on offer.
    pub fn truth(&self) -> Option<&G> {
        (self.progress().ending.is_some() && !self.can_undo()).then_some(&self.timeline.game)
    }

    /// The whole game at any time, at the price of a mark on the score.
    pub fn reveal(&mut self, mark: Mark) -> &G {
        self.mark(mark);
        &self.timeline.game
    }

    /// A new game with the same options, or why there is none.
    pub fn another(&self, seed: u64, store: Option<&Store>) -> Result<Self, String> {
        Ok(Self::new(self.timeline.game.another(seed)?, store))
    }

    /// This very game from its start, where that is on offer. Its score says so.
    pub fn again(&self, store: Option<&Store>) -> Option<Self> {
        let mut session = Self::new(self.timeline.game.again()?, store);
        session.mark(Mark::Layout);
        Some(session)
    }

    pub fn progress(&self) -> Progress {
        self.timeline.progress()
    }

    /// The date and the try, if this is a daily hunt.
    pub fn daily(&self) -> Option<Daily> {
        self.daily
    }

    pub fn undos(&self) -> u32 {
        self.timeline.past.undos
    }

    /// The help that has been used so far.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.timeline.past.marks.iter().copied()
    }

    /// The action is in the save before this returns, and so before it is drawn.
    pub fn act(&mut self, action: &G::Action) -> Result<Vec<G::Event>, G::Refusal> {
        let events = self.timeline.act(action)?;
        self.record(|game| Step::Act(format::encode(action).into(), Some(Stamp::of(game))));
        Ok(events)
    }

    pub fn can_undo(&self) -> bool {
        !self.is_finished && self.timeline.can_undo()
    }

    /// False if there is nothing to undo or the earlier state cannot be read. Nothing changes then.
    pub fn undo(&mut self) -> bool {
        let is_undone = self.can_undo() && self.timeline.undo();
        if is_undone {
            self.record(|game| Step::Undo(Some(Stamp::of(game))));
        }
        is_undone
    }

    pub fn mark(&mut self, mark: Mark) {
        if !self.timeline.past.marks.contains(&mark) {
            self.take(Step::Mark(mark));
        }
    }

    /// Keeps a line that the game has said, for after a quit and for the replay.
    pub fn remember(&mut self, line: &str) {
        self.take(Step::Said(line.into()));
    }

    /// The newest few hundred lines that were remembered, oldest first.
    pub fn messages(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.timeline.past.messages.iter().map(String::as_str)
    }

    pub fn resign(&mut self) {
        self.take(Step::Resign);
    }

    /// Takes a step that is no move.
    fn take(&mut self, step: Step) {
        if self.timeline.follow(&step) {
            self.record(|_| step);
        }
    }

    fn record(&mut self, step: impl FnOnce(&G) -> Step) {
        if let Some(keeper) = &mut self.keeper {
            keeper.record(&step(&self.timeline.game), &self.timeline);
        }
    }

    /// What the player should be told about the save, once each. The most pressing is last.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Why the last move could not be saved, if it could not.
    pub fn save_trouble(&self) -> Option<&str> {
        self.keeper.as_ref()?.trouble()
    }

    /// Turns an ended game's save into a score and a replay. If the score cannot be written the
    /// save stays, and it is tried again on closing, and then on resuming.
    pub fn finish(&mut self) -> io::Result<()> {
        self.is_finished = true;
        let Some(keeper) = self.keeper.as_mut().filter(|it| it.has_begun()) else { return Ok(()) };
        let score = keeper.write_score(&self.timeline)?;
        if let Err(error) = keeper.write_replay(&self.timeline, &score) {
            self.notices.push(format!("The replay could not be kept: {}.", text::cause(&error)));
        }
        self.keeper.take().map_or(Ok(()), Keeper::delete)
    }

    /// Saves an unfinished game for later, and waits until it is on the disk.
    pub fn close(&mut self) -> Closed {
        if self.is_finished {
            let _ = self.finish();
        }
        let keeper = self.keeper.take().filter(Keeper::has_begun);
        keeper.map_or(Closed::NothingToSave, |keeper| keeper.close(&self.timeline))
    }
}

/// Going on to another game must not lose a score that is still waiting for room.
impl<G: Game> Drop for Session<G> {
    fn drop(&mut self) {
        if self.is_finished {
            self.close();
        }
    }
}
