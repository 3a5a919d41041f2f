//! Finished games. Each has a small file of its own, so games that end together cannot clash.

use super::day::{self, Daily, Day};
use super::disk;
use super::step::Mark;
use super::store::Store;
use crate::game::{Ending, Progress, Title};
use crate::text;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(super) const VERSION: u32 = 2;
const SIZE_LIMIT: usize = 16 * 1024;

/// How one game ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub(super) version: u32,
    /// Seconds since 1970.
    pub finished: u64,
    #[serde(flatten)]
    pub progress: Progress,
    pub undos: u32,
    pub marks: BTreeSet<Mark>,
    /// The flags that it was started with. Format 1 did not record them.
    #[serde(default)]
    pub options: Option<Vec<String>>,
    #[serde(default)]
    pub daily: Option<Daily>,
    /// A file name in the folder of replays.
    #[serde(default)]
    pub(super) replay: Option<String>,
}

impl Score {
    pub(super) fn new(progress: Progress, undos: u32, marks: BTreeSet<Mark>) -> Self {
        let (finished, options, daily, replay) = (day::unix_time(), None, None, None);
        Self { version: VERSION, finished, progress, undos, marks, options, daily, replay }
    }

    pub fn is_win(&self) -> bool {
        self.progress.ending.is_some_and(Ending::is_win)
    }

    /// The local date on which it ended.
    pub fn date(&self) -> Option<Day> {
        Day::at(self.finished)
    }

    pub fn flags(&self) -> &[String] {
        self.options.as_deref().unwrap_or_default()
    }

    /// A hunt's rank. Other games have none.
    pub fn rank(&self) -> Option<&str> {
        let named = self.flags().iter().skip_while(|word| *word != "--rank").nth(1);
        (self.progress.title == Title::Hunt).then(|| named.map_or("novice", String::as_str))
    }

    /// The call that starts the same game again, a word at a time.
    pub fn command(&self) -> Vec<String> {
        let Progress { title, seed, .. } = self.progress;
        let words = match self.daily {
            Some(daily) => vec!["daily".into(), "--date".into(), daily.date.to_string()],
            None => {
                [&[title.name().into(), "--seed".into(), seed.to_string()], self.flags()].concat()
            }
        };
        [vec!["whomp".into()], words].concat()
    }

    pub(super) fn make_printable(&mut self) {
        self.options.iter_mut().flatten().for_each(|word| *word = text::printable(word));
    }

    /// Wins first, and of those the ones without undo; then the fewest caves, turns and undos.
    fn order(&self) -> impl Ord + use<> {
        let Progress { title, turns, level, kills, .. } = self.progress;
        let caves = if title == Title::Hunt { level } else { 0 };
        let (is_loss, is_undone) = (!self.is_win(), self.undos > 0);
        let gold = match self.progress.ending {
            Some(Ending::QuestWon { gold } | Ending::Defeated { gold, .. }) => gold,
            _ => 0,
        };
        (is_loss, is_undone, title, Reverse((gold, kills)), caves, turns, self.undos, self.finished)
    }
}

/// Which of these scores, in the order of [`read`], are personal bests: the first of each game and
/// set of options that had no help, and that won or killed anything.
pub fn bests(scores: &[Score]) -> Vec<bool> {
    let mut taken = BTreeSet::new();
    let counts = |it: &Score| it.marks.is_empty() && (it.is_win() || it.progress.kills > 0);
    scores.iter().map(|it| counts(it) && taken.insert((it.progress.title, it.flags()))).collect()
}

pub(super) fn add(store: &Store, name: &str, score: &Score) -> io::Result<()> {
    let line = serde_json::to_string(score)? + "\n";
    let path = store.scores_folder().join(format!("{name}.json"));
    disk::write_whole(&path, |file| file.write_all(line.as_bytes()))
}

/// The scores, the best first, and what could not be read, with the cause. That may be the folder.
pub fn read(store: &Store) -> (Vec<Score>, Vec<(PathBuf, String)>) {
    let (mut scores, mut unreadable) = (Vec::new(), Vec::new());
    let paths = disk::files_in(&store.scores_folder(), "json").unwrap_or_else(|error| {
        unreadable.push((store.scores_folder(), text::cause(&error)));
        Vec::new()
    });
    for path in paths {
        match read_one(&path) {
            Ok(score) => scores.push(score),
            Err(cause) => unreadable.push((path, cause)),
        }
    }
    scores.sort_by_key(Score::order);
    (scores, unreadable)
}

fn read_one(path: &Path) -> Result<Score, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let json = text::read_text(path, SIZE_LIMIT).map_err(|error| text::cause(&error))?;
    let mut score: Score = match serde_json::from_str(&json) {
        Ok(Versioned { version }) if version > VERSION => Err("it is from a newer whomp"),
        _ => serde_json::from_str(&json).map_err(|_| "it is damaged"),
    }?;
    score.make_printable();
    Ok(score)
}
