//! Which caves and levels this home has been shown. Knowing one beforehand is help, so a game
//! whose deal another game has shown is marked.
//!
//! Opening a game leaves an empty file named after its deal, such as `seen/hunt-hunter-4101`. A
//! second game on that deal leaves `hunt-hunter-4101.again`, so that the first game, if it is still
//! unfinished, learns of it too. Saves and scores also count, as they may be older than this folder.

use super::save::SaveFile;
use super::scores::{self, Score};
use super::store::{self, Store};
use super::timeline::Mark;
use crate::game::{Game, Progress, Title};
use fs4::FileExt;
use std::fs::File;
use std::io::ErrorKind;
use std::path::PathBuf;

/// Names what a seed deals. Flags such as `--fog` and `--map` are no part of it, since games that
/// differ in those still give each other away. Each rank of the hunt has caves of its own.
#[derive(PartialEq)]
pub(super) struct Deal(String);

impl Deal {
    /// `None` if the player laid the cave out, as the seed then deals nothing.
    pub fn of(game: &impl Game) -> Option<Self> {
        Self::with_options(game.progress(), &game.options())
    }

    fn with_options(progress: Progress, options: &[String]) -> Option<Self> {
        if options.iter().any(|word| word == "--layout") {
            return None;
        }
        Some(Self::with_rank(progress, scores::rank_in(options)))
    }

    fn with_rank(Progress { title, seed, .. }: Progress, rank: &str) -> Self {
        match title {
            Title::Hunt => Self(format!("hunt-{rank}-{seed}")),
            _ => Self(format!("{}-{seed}", title.name())),
        }
    }

    /// Notes that a new game shows this deal, and says whether an earlier one did.
    pub fn open(&self, store: &Store) -> bool {
        let created = store::create_marker(&self.marker(store));
        let is_repeat = created.is_err_and(|error| error.kind() == ErrorKind::AlreadyExists)
            || self.has_score(store)
            || self.has_save(store);
        if is_repeat {
            let _ = store::create_marker(&self.repeat_marker(store));
        }
        is_repeat
    }

    /// For a game that is under way: whether another has shown its deal meanwhile. A score means
    /// that a copy of its save has been played to the end.
    pub fn was_shown_again(&self, store: &Store) -> bool {
        // There may have been no room for this when the game began.
        let _ = store::create_marker(&self.marker(store));
        self.repeat_marker(store).exists() || self.has_score(store)
    }

    /// Until the file is dropped, other games on this deal wait to be scored. So of two that end
    /// together, the second sees the score of the first.
    pub fn lock(&self, store: &Store) -> Option<File> {
        let _ = store::create_marker(&self.marker(store));
        let file = File::options().read(true).write(true).open(self.marker(store)).ok()?;
        FileExt::lock(&file).ok()?;
        Some(file)
    }

    fn has_score(&self, store: &Store) -> bool {
        let (scores, _) = scores::read(store);
        scores.iter().any(|score| {
            Self::with_options(score.progress, score.flags()).is_some_and(|deal| deal == *self)
        })
    }

    fn has_save(&self, store: &Store) -> bool {
        let saves = store.saves();
        let mut files = saves.iter().filter_map(|path| SaveFile::read(path).ok());
        files.any(|SaveFile { snapshot, .. }| {
            Self::with_rank(snapshot.progress, snapshot.rank().unwrap_or_default()) == *self
                && snapshot.past().is_ok_and(|past| !past.marks.contains(&Mark::Layout))
        })
    }

    fn marker(&self, store: &Store) -> PathBuf {
        store.seen_folder().join(&self.0)
    }

    fn repeat_marker(&self, store: &Store) -> PathBuf {
        store::with_suffix(&self.marker(store), ".again")
    }
}

/// Notes that a game is shown which has no save or score, as in the cave's line mode.
pub fn note(store: &Store, game: &impl Game) {
    if let Some(deal) = Deal::of(game) {
        deal.open(store);
    }
}

/// Notes that the replay with this score is shown. One of this home's own shows nothing new.
pub fn note_replay(store: &Store, score: &Score) {
    if let Some(deal) = Deal::with_options(score.progress, score.flags()) {
        if !deal.has_score(store) {
            deal.open(store);
        }
    }
}
