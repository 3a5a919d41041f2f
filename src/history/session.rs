//! A game being played: the only way that screens change one, or learn what it hides.

use super::autosave::{Autosave, Closed};
use super::daily::{self, Daily, Day};
use super::format::{self, SaveError};
use super::replay::{self, ChapterStart, Playback, Replay};
use super::replay_folder;
use super::save::{Label, LockedSave, Resumed, SaveFile};
use super::scores::{self, Score};
use super::seen::Deal;
use super::store::Store;
use super::timeline::{Mark, Past, Stamp, Step, Timeline};
use crate::game::{Ending, Game, Progress, Turn};
use crate::text;
use std::io;

/// A game being played, with its past and its save.
pub struct Session<G: Game> {
    pub(super) timeline: Timeline<G>,
    label: Label,
    /// `None` without a store, and once the game has been scored or closed.
    save: Option<Autosave>,
    /// Whether the player has accepted the ending, after which there is no undo.
    is_finished: bool,
    /// Why a game that has its score has no replay yet.
    replay_trouble: Option<String>,
    notices: Vec<String>,
    /// The latest turn, if debug lines were wanted for it and the screen has yet to take it.
    turn: Option<Turn<G>>,
    /// The replay of a finished game, which has no save left to recall its last turn from.
    replay: Vec<u8>,
}

impl<G: Game> Session<G> {
    /// Without a store, nothing is saved or scored. With one, the game counts as seen from now on.
    pub fn new(game: G, store: Option<&Store>) -> Self {
        Self::start(game, store, None, None)
    }

    /// A try at a daily hunt is saved at once, since it counts from the first look.
    pub(super) fn new_daily(game: G, store: Option<&Store>, daily: Daily) -> Self {
        let mark = if daily.is_first_try { None } else { Some(Mark::Retry) };
        let mut session = Self::start(game, store, Some(daily), mark);
        if let Some(save) = &mut session.save {
            save.begin();
        }
        session
    }

    fn start(game: G, store: Option<&Store>, daily: Option<Daily>, mark: Option<Mark>) -> Self {
        let label = Label { daily, is_recorded_whole: true, begun: daily.map(|_| Day::today()) };
        let mut session = Self::unsaved(Timeline { game, past: Past::default() }, label);
        if let Some(store) = store {
            let start = ChapterStart::of(&session.timeline);
            session.save = Some(Autosave::new(store, label, start, &session.timeline.past));
        }
        if let Some(mark) = mark {
            session.mark(mark);
        }
        if let (Some(store), Some(deal)) = (store, Deal::of(&session.timeline.game)) {
            if deal.open(store) {
                session.mark_as_seen();
            }
        }
        session
    }

    fn unsaved(timeline: Timeline<G>, label: Label) -> Self {
        Self {
            timeline,
            label,
            save: None,
            is_finished: false,
            replay_trouble: None,
            notices: Vec::new(),
            turn: None,
            replay: Vec::new(),
        }
    }

    /// The game in a save. Nothing is saved from then on.
    pub fn read(file: &SaveFile) -> Result<Self, SaveError> {
        Ok(Self::unsaved(Resumed::from(file)?.timeline, file.snapshot.label))
    }

    /// The game in a save, which it goes on writing to.
    pub fn resume(store: &Store, locked: LockedSave) -> Result<Self, SaveError> {
        let resumed = Resumed::from(&locked.file)?;
        let is_outgrown = resumed.has_outgrown(&locked.file);
        let mut session = Self::unsaved(resumed.timeline, locked.file.snapshot.label);
        let has_new_level = session.progress().level != locked.file.snapshot.progress.level;
        if resumed.lost_moves > 0 {
            let copy = text::printable(&locked.keep_a_copy()?.to_string_lossy());
            let moves = text::count(resumed.lost_moves, "move");
            let turn = session.progress().turns;
            session.notices = vec![
                format!("The save as it was is kept as {copy}."),
                format!(
                    "The rules have changed, so the game resumes {moves} back, at turn {turn}."
                ),
            ];
        }
        let mut save = Autosave::resume(store, locked, resumed.recorder);
        if is_outgrown {
            save.abandon_file();
        }
        let stamp = Stamp::of(&session.timeline.game);
        let (_, score) = scores::find(store, save.path(), stamp, session.progress());
        session.save = Some(save);
        if is_outgrown || has_new_level {
            session.add_snapshot();
        }
        if session.progress().ending.is_some() && score.is_some() {
            // The program was stopped after it had written the score, so the ending stands.
            session.accept_ending();
        } else {
            session.mark_repeats(store);
        }
        Ok(session)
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
        Some(Self::start(self.timeline.game.again()?, store, None, Some(Mark::Layout)))
    }

    pub fn progress(&self) -> Progress {
        self.timeline.progress()
    }

    /// The date and the try, if this is a daily hunt.
    pub fn daily(&self) -> Option<Daily> {
        let mut daily = self.label.daily?;
        daily.is_first_try &= !self.has_mark(Mark::Retry);
        Some(daily)
    }

    pub fn undos(&self) -> u32 {
        self.timeline.past.undos
    }

    /// The help that has been used so far.
    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.timeline.past.marks.iter().copied()
    }

    fn has_mark(&self, mark: Mark) -> bool {
        self.timeline.past.marks.contains(&mark)
    }

    /// The action is in the save before this returns, and so before it is drawn.
    pub fn act(&mut self, action: &G::Action) -> Result<Vec<G::Event>, G::Refusal> {
        let turn = Turn::logged(&self.timeline.game, action);
        let events = self.timeline.act(action)?;
        self.turn = turn;
        if self.save.is_some() {
            self.record(&Step::Act(format::encode(action).into(), Stamp::of(&self.timeline.game)));
        }
        Ok(events)
    }

    /// The turn that was just played, with its debug lines, if those are on. It is given once.
    pub fn take_turn(&mut self) -> Option<Turn<G>> {
        self.turn.take()
    }

    /// The latest turn, although debug lines were off when it was played. It is found in the
    /// recording that is kept for the replay anyway.
    pub fn recall_turn(&mut self) -> Option<Turn<G>> {
        let replay = if self.save.as_ref().is_some_and(Autosave::has_begun) {
            // A replay must have an ending, so this one is made as if you resigned now.
            let mut score = self.score();
            score.progress.ending.get_or_insert(Ending::Resigned);
            Replay::parse(&self.replay_with(score))
        } else {
            Replay::parse(&self.replay)
        };
        let mut playback = replay.and_then(Playback::new).ok()?;
        playback.seek(playback.end());
        playback.last_turn()
    }

    pub fn can_undo(&self) -> bool {
        !self.is_finished && self.timeline.can_undo()
    }

    /// False if there is nothing to undo or the earlier state cannot be read. Nothing changes then.
    pub fn undo(&mut self) -> bool {
        let is_undone = self.can_undo() && self.timeline.undo();
        if is_undone {
            self.turn = None;
            self.record(&Step::Undo(Stamp::of(&self.timeline.game)));
        }
        is_undone
    }

    pub fn mark(&mut self, mark: Mark) {
        if !self.has_mark(mark) {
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

    /// What the player should be told about the save, once each. The most pressing is last.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Why the last move could not be saved, if it could not.
    pub fn save_trouble(&self) -> Option<&str> {
        self.save.as_ref()?.trouble()
    }

    /// Takes a step that is no move.
    fn take(&mut self, step: Step) {
        if self.timeline.follow(&step) {
            self.record(&step);
        }
    }

    /// Saves a step that has just been taken.
    fn record(&mut self, step: &Step) {
        let Some(save) = &mut self.save else { return };
        save.add_step(step);
        if save.wants_snapshot_after(step) {
            self.add_snapshot();
        } else if matches!(step, Step::Undo(_)) {
            save.start_chapter(ChapterStart::of(&self.timeline));
        }
    }

    fn add_snapshot(&mut self) {
        if let Some(save) = &mut self.save {
            save.add_snapshot(self.label, ChapterStart::of(&self.timeline), &self.timeline.past);
        }
    }

    /// The marks for a later try and for the same cave again already say as much.
    fn mark_as_seen(&mut self) {
        if !self.has_mark(Mark::Retry) && !self.has_mark(Mark::Layout) {
            self.mark(Mark::Seen);
        }
    }

    /// Marks the game if another one has shown its cave, or taken its date's first try, since it
    /// began. That may have been in another window, or from a copy of its save.
    fn mark_repeats(&mut self, store: &Store) {
        self.claim_first_try(store);
        if self.daily().is_some_and(|daily| daily::first_score(store, daily.date).is_some()) {
            self.mark(Mark::Retry);
        }
        if Deal::of(&self.timeline.game).is_some_and(|deal| deal.was_shown_again(store)) {
            self.mark_as_seen();
        }
    }

    /// The disk may have had no room to note a first try when it began.
    fn claim_first_try(&self, store: &Store) {
        if let (Some(Daily { date, is_first_try: true }), Some(begun)) =
            (self.daily(), self.label.begun)
        {
            daily::claim(store, date, begun);
        }
    }

    /// Notes in the save that a death is for good, so that no crash can bring back its undo.
    fn accept_ending(&mut self) {
        if self.timeline.can_undo() {
            self.resign();
        }
    }

    /// Turns an ended game's save into a score and a replay. The save stays until both are written,
    /// and they are tried again on closing, and then on resuming. The error is the score's.
    pub fn finish(&mut self) -> io::Result<()> {
        self.is_finished = true;
        let Some(save) = self.save.as_ref().filter(|save| save.has_begun()) else { return Ok(()) };
        let (store, path) = (save.store().clone(), save.path().to_owned());
        self.accept_ending();

        let lock = Deal::of(&self.timeline.game).and_then(|deal| deal.lock(&store));
        let stamp = Stamp::of(&self.timeline.game);
        let (name, written) = scores::find(&store, &path, stamp, self.progress());
        let written = match written {
            Some(score) => score,
            None => {
                self.mark_repeats(&store);
                scores::add(&store, &name, self.score())?
            }
        };
        drop(lock);

        if let Err(error) = self.write_replay(&store, &written) {
            let cause = text::cause(&error);
            self.notices.push(format!("The replay could not be written: {cause}."));
            self.replay_trouble = Some(cause);
            return Ok(());
        }
        self.save.take().map_or(Ok(()), Autosave::remove)
    }

    fn score(&self) -> Score {
        let Timeline { game, past } = &self.timeline;
        let mut score = Score::new(self.progress(), past.undos, past.marks.clone());
        score.options = Some(game.options());
        score.scorecard = game.scorecard();
        score.daily = self.daily();
        score.deepest = game.deepest();
        score.killer = game.killer().map(|name| text::fit(&name, scores::LONGEST_KILLER));
        score
    }

    /// Writes the replay that a `written` score names, unless it is there already.
    fn write_replay(&mut self, store: &Store, written: &Score) -> io::Result<()> {
        self.replay = self.replay_with(Score { finished: written.finished, ..self.score() });
        replay_folder::add(store, written, &self.replay)
    }

    /// The bytes of the replay up to now, which ends in this score.
    fn replay_with(&mut self, score: Score) -> Vec<u8> {
        self.add_snapshot();
        let chapters = self.save.as_ref().map(Autosave::chapters).unwrap_or_default();
        let end = ChapterStart::of(&self.timeline);
        replay::whole_file(&chapters, end, score, self.label.is_recorded_whole)
    }

    /// Saves an unfinished game for later, and waits until it is on the disk.
    pub fn close(&mut self) -> Closed {
        if self.is_finished {
            let _ = self.finish();
        }
        // After a closing snapshot, resuming plays no move by rules that may have changed.
        if self.save.as_ref().is_some_and(Autosave::has_journal) {
            self.add_snapshot();
        }
        let Some(save) = self.save.take().filter(Autosave::has_begun) else {
            return Closed::NothingToSave;
        };
        self.claim_first_try(save.store());
        match self.replay_trouble.take() {
            Some(cause) => Closed::NoReplay { cause, saved: save.close().into() },
            None => save.close(),
        }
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
