//! Finished games. Each has a small file of its own, so games that end together cannot clash.

use super::Mark;
use super::store::{self, Store};
use crate::game::{Ending, Progress, Title};
use crate::text;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;
const SIZE_LIMIT: usize = 16 * 1024;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    version: u32,
    /// Seconds since 1970.
    pub finished: u64,
    #[serde(flatten)]
    pub progress: Progress,
    pub undos: u32,
    pub marks: BTreeSet<Mark>,
}

impl Score {
    pub(super) fn new(progress: Progress, undos: u32, marks: BTreeSet<Mark>) -> Self {
        Self { version: VERSION, finished: store::unix_time(), progress, undos, marks }
    }

    pub fn is_win(&self) -> bool {
        self.progress.ending.is_some_and(Ending::is_win)
    }

    /// Wins first, and of those the ones without undo; then the fewest caves, turns and undos.
    fn rank(&self) -> impl Ord + use<> {
        let Progress { title, turns, level, kills, .. } = self.progress;
        let caves = if title == Title::Hunt { level } else { 0 };
        (
            !self.is_win(),
            self.undos > 0,
            title,
            Reverse(kills),
            caves,
            turns,
            self.undos,
            self.finished,
        )
    }
}

/// Named after its save, so that a crash between scoring and deleting cannot count a game twice.
pub(super) fn add(store: &Store, name: &str, score: &Score) -> io::Result<()> {
    let path = store.scores_folder().join(format!("{name}.json"));
    let draft = store::draft_of(&path);
    store::create_folder_of(&path)?;
    let line = serde_json::to_string(score)? + "\n";
    let written = store::private_file().truncate(true).open(&draft)?.write_all(line.as_bytes());
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// The scores in order of rank, and the files that could not be read, with the cause.
pub fn read(store: &Store) -> (Vec<Score>, Vec<(PathBuf, String)>) {
    let (mut scores, mut unreadable) = (Vec::new(), Vec::new());
    for path in store::files_in(&store.scores_folder(), "json") {
        match read_one(&path) {
            Ok(score) => scores.push(score),
            Err(cause) => unreadable.push((path, cause)),
        }
    }
    scores.sort_by_key(Score::rank);
    (scores, unreadable)
}

fn read_one(path: &Path) -> Result<Score, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let json = text::read_text(path, SIZE_LIMIT).map_err(|error| text::cause(&error))?;
    match serde_json::from_str(&json) {
        Ok(Versioned { version }) if version > VERSION => Err("it is from a newer whomp".into()),
        _ => serde_json::from_str(&json).map_err(|_| "it is damaged".into()),
    }
}
