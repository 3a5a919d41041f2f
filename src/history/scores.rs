//! Finished games. Each has a small JSON file of its own, so games that end together cannot clash.

use super::daily::{self, Daily, Day};
use super::migrate;
use super::store::{self, Store};
use super::timeline::{Mark, Stamp};
use crate::game::{Ending, Progress, Scorecard, Title};
use crate::text;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

pub(super) const VERSION: u32 = 2;
const SIZE_LIMIT: usize = 16 * 1024;
/// A description file may give a monster a name of any length. A score keeps this many columns.
pub(super) const LONGEST_KILLER: usize = 40;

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
    /// The flags that it was started with. The oldest scores do not say.
    #[serde(default)]
    pub options: Option<Vec<String>>,
    #[serde(default)]
    pub daily: Option<Daily>,
    /// Only a hunt with braziers has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scorecard: Option<Scorecard>,
    /// The deepest level of a quest, which may be below the one where it ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deepest: Option<i32>,
    /// The name of what killed you in a quest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub killer: Option<String>,
    /// A file name in the folder of replays.
    #[serde(default)]
    pub(super) replay: Option<String>,
}

impl Score {
    pub(super) fn new(progress: Progress, undos: u32, marks: BTreeSet<Mark>) -> Self {
        Self {
            version: VERSION,
            finished: daily::unix_time(),
            progress,
            undos,
            marks,
            options: None,
            daily: None,
            scorecard: None,
            deepest: None,
            killer: None,
            replay: None,
        }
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

    /// A hunt's rank, or "classic". Other games have none.
    pub fn rank(&self) -> Option<&str> {
        (self.progress.title == Title::Hunt).then(|| rank_in(self.flags()))
    }

    /// What was played, as the words after `whomp` that start a new game of the same kind.
    fn variant(&self) -> Vec<&str> {
        if self.daily.is_some() {
            return vec!["daily"];
        }
        let mut words = vec![self.progress.title.name()];
        words.extend(self.flags().iter().map(String::as_str));
        words
    }

    /// The gold that a quest ended with. Other games have none.
    pub fn gold(&self) -> u32 {
        match self.progress.ending {
            Some(Ending::QuestWon { gold } | Ending::Defeated { gold, .. }) => gold,
            _ => 0,
        }
    }

    /// Whether it may be a personal best: it had no help, and won or killed anything.
    fn may_be_best(&self) -> bool {
        self.marks.is_empty() && (self.is_win() || self.progress.kills > 0)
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

    /// Call this on a score that has just been read. It may be old, and its text may not be safe to
    /// show.
    pub(super) fn tidy(&mut self) {
        migrate::score(self);
        for word in self.options.iter_mut().flatten().chain(&mut self.killer) {
            *word = text::printable(word);
        }
    }

    /// Wins first, and of those the ones without undo; then the fewest caves, points over par and
    /// undos. Turns count in a game that has no par.
    fn order(&self) -> impl Ord + use<> {
        let Progress { title, turns, level, kills, .. } = self.progress;
        let caves = if title == Title::Hunt { level } else { 0 };
        let (is_loss, is_undone) = (!self.is_win(), self.undos > 0);
        let gold = self.gold();
        let effort = self.scorecard.map_or((u32::MAX, turns), |card| (card.over_par, 0));
        (
            is_loss,
            is_undone,
            title,
            Reverse((gold, kills)),
            caves,
            effort,
            self.undos,
            self.finished,
        )
    }
}

/// The rank that a hunt's options ask for, or "classic".
pub(super) fn rank_in(options: &[String]) -> &str {
    let named = options.iter().skip_while(|word| *word != "--rank").nth(1);
    named.map_or("classic", String::as_str)
}

/// Which of these scores, in the order of [`read`], are personal bests: the first of each game and
/// set of options that had no help, and that won or killed anything.
pub fn bests(scores: &[Score]) -> Vec<bool> {
    let mut taken = BTreeSet::new();
    let mut bests = Vec::new();
    for score in scores {
        bests.push(score.may_be_best() && taken.insert((score.progress.title, score.flags())));
    }
    bests
}

/// How all the finished games of one kind went. Each rank and set of options is a kind of its own,
/// and so are the daily hunts.
pub struct Record {
    /// The game that ended last. It says which kind this is.
    pub latest: Score,
    pub runs: usize,
    pub wins: usize,
    /// How many of the wins have a mark.
    pub helped_wins: usize,
    /// The most wins in a row without a mark. Any other game ends a streak, so that asking for
    /// help just before a loss cannot save one.
    pub longest_streak: usize,
    pub best: Option<Score>,
}

impl Record {
    /// `runs` must not be empty.
    fn of(mut runs: Vec<&Score>) -> Self {
        runs.sort_by_key(|score| score.finished);
        let best =
            runs.iter().filter(|score| score.may_be_best()).min_by_key(|score| score.order());
        let mut record = Self {
            latest: runs[runs.len() - 1].clone(),
            runs: runs.len(),
            wins: 0,
            helped_wins: 0,
            longest_streak: 0,
            best: best.copied().cloned(),
        };
        let mut streak = 0;
        for score in runs {
            if !score.is_win() {
                streak = 0;
            } else if score.marks.is_empty() {
                record.wins += 1;
                streak += 1;
            } else {
                record.wins += 1;
                record.helped_wins += 1;
                streak = 0;
            }
            record.longest_streak = record.longest_streak.max(streak);
        }
        record
    }

    /// Whether it is the record of the game that these words start, such as "hunt --rank master".
    pub fn is_of(&self, command: &str) -> bool {
        command.split(' ').eq(self.latest.variant())
    }
}

/// A record for each kind of game that has been finished, with those of one game together.
pub fn records(scores: &[Score]) -> Vec<Record> {
    let mut kinds: BTreeMap<_, Vec<&Score>> = BTreeMap::new();
    for score in scores {
        let kind = (score.progress.title, score.daily.is_some(), score.variant());
        kinds.entry(kind).or_default().push(score);
    }
    kinds.into_values().map(Record::of).collect()
}

/// The name for the score of the game in `save`, and that score if it has been written. The same
/// ending of the same save always gets the same name, so no crash can make it count twice.
pub(super) fn find(
    store: &Store,
    save: &Path,
    end: Stamp,
    progress: Progress,
) -> (String, Option<Score>) {
    let mut name = format!("{}-{:08x}", store::stem(save), end.digest);
    loop {
        match read_one(&path_of(store, &name)) {
            // Another ending has the same digest.
            Ok(score) if score.progress != progress => name.push('+'),
            written => return (name, written.ok()),
        }
    }
}

/// Writes a score, and gives it back with the name that its replay is to have.
pub(super) fn add(store: &Store, name: &str, mut score: Score) -> io::Result<Score> {
    let result = if score.is_win() { "won" } else { "lost" };
    score.replay = Some(format!("{name}-{result}.replay"));
    let line = serde_json::to_string(&score)? + "\n";
    store::write(&path_of(store, name), line.as_bytes())?;
    Ok(score)
}

fn path_of(store: &Store, name: &str) -> PathBuf {
    store.scores_folder().join(format!("{name}.json"))
}

/// The scores, the best first, and what could not be read, with the cause. That may be the folder.
pub fn read(store: &Store) -> (Vec<Score>, Vec<(PathBuf, String)>) {
    let (mut scores, mut unreadable) = (Vec::new(), Vec::new());
    let paths = store::files_in(&store.scores_folder(), "json").unwrap_or_else(|error| {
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
    score.tidy();
    Ok(score)
}
