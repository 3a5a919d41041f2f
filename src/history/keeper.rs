//! All that a session writes: its save while it lasts, and then its score and its replay.

use super::disk;
use super::format::{self, SaveError};
use super::replay::{Recorder, shelf};
use super::save::lock::Lock;
use super::save::{Autosave, Closed, Label, SaveFile, Snapshot};
use super::scores::{self, Score};
use super::step::{Stamp, Step};
use super::store::{self, Store};
use super::timeline::Timeline;
use crate::game::Game;
use std::io::{self, Write};
use std::path::PathBuf;

/// After so many steps comes a snapshot, which bounds the work of resuming and of seeking.
const JOURNAL_LIMIT: usize = 256;

/// The writer of a game that is being played.
pub struct Keeper {
    save: Autosave,
    recorder: Recorder,
    label: Label,
    journal_length: usize,
}

impl Keeper {
    pub fn new<G: Game>(store: &Store, timeline: &Timeline<G>, label: Label) -> Self {
        let title = timeline.progress().title;
        let kind = label.daily.map_or(title.name().into(), |it| format!("daily-{}", it.date));
        let path = store.save_path(&store::fresh_name(&kind));
        let recorder = Recorder::new(timeline, timeline.game.rules());
        let save = Autosave::new(store, title, path, snapshot(timeline, &recorder, label));
        Self { save, recorder, label, journal_length: 0 }
    }

    /// Goes on with a save, whose journal the recorder has been given.
    pub fn resume(
        store: &Store,
        (path, lock): (PathBuf, Lock),
        (file, bytes): (&SaveFile, &[u8]),
        recorder: Recorder,
    ) -> Result<Self, SaveError> {
        let save = Autosave::resume(store, path, lock, (file, bytes))?;
        Ok(Self { save, recorder, label: file.snapshot.label, journal_length: file.journal.len() })
    }

    pub fn has_begun(&self) -> bool {
        self.save.has_begun()
    }

    pub fn trouble(&self) -> Option<&str> {
        self.save.trouble()
    }

    /// Makes the file now, without waiting for a move.
    pub fn begin(&mut self) {
        self.save.begin();
        self.save.write();
    }

    /// Writes a step that has just been taken.
    pub fn record<G: Game>(&mut self, step: &Step, timeline: &Timeline<G>) {
        let encoded = self.recorder.add(step, timeline);
        self.save.add_step(&format::record(format::STEP, &encoded));
        if step.is_move() {
            self.save.begin();
        }
        self.save.write();
        self.journal_length += 1;
        if self.journal_length >= JOURNAL_LIMIT {
            // It goes out with the next step.
            self.add_snapshot(timeline);
        }
    }

    fn add_snapshot<G: Game>(&mut self, timeline: &Timeline<G>) {
        let chapters = self.recorder.take_chapters(timeline);
        self.save.add_snapshot(&chapters, snapshot(timeline, &self.recorder, self.label));
        self.journal_length = 0;
    }

    /// Replaces the save with one in today's format and under today's rules.
    pub fn renew<G: Game>(&mut self, timeline: &Timeline<G>) {
        self.add_snapshot(timeline);
        self.save.rewrite();
    }

    /// Ends the save with a snapshot, so that resuming plays no move by rules that may differ.
    pub fn close<G: Game>(mut self, timeline: &Timeline<G>) -> Closed {
        self.save.catch_up();
        if self.journal_length > 0 {
            self.add_snapshot(timeline);
        }
        self.save.close()
    }

    /// Writes the score, and gives it back. Until that succeeds the save must stay.
    pub fn write_score<G: Game>(&mut self, timeline: &Timeline<G>) -> io::Result<Score> {
        let Timeline { game, past } = timeline;
        let mut score = Score::new(timeline.progress(), past.undos, past.marks.clone());
        // A crash before the save is deleted leads to the same name, and so cannot count twice.
        let name = format!("{}-{:08x}", disk::stem(self.save.path()), Stamp::of(game).digest);
        score.replay = Some(shelf::file_name(&name, score.is_win()));
        (score.options, score.daily) = (Some(game.options()), self.label.daily);
        scores::add(self.save.store(), &name, &score).map(|()| score)
    }

    pub fn write_replay<G: Game>(
        &mut self,
        timeline: &Timeline<G>,
        score: &Score,
    ) -> io::Result<()> {
        self.add_snapshot(timeline);
        shelf::add(self.save.store(), score, self.label.is_recorded_whole, |file| {
            self.save.copy_chapters(file)?;
            file.write_all(&Recorder::last_chapter(timeline))
        })
    }

    pub fn delete(self) -> io::Result<()> {
        self.save.delete()
    }
}

/// For when the recorder has just begun a chapter, and so has the game encoded.
fn snapshot<G: Game>(timeline: &Timeline<G>, recorder: &Recorder, label: Label) -> Vec<u8> {
    let (rules, past) = (timeline.game.rules(), format::encode(&timeline.past));
    Snapshot::new(label, rules, Some(timeline.progress()), recorder.snapshot(), &past).record()
}
