//! Reads a save, and brings its game back.
//!
//! A save starts with the line `whomp-save 2 GAME`, where 2 is the format. Then come records of
//! three kinds. `format.rs` gives the bytes of a record, and `autosave.rs` writes them.
//!
//! - `S` is a *snapshot*: the whole state of the game, and the name of its rules. One is written at
//!   the start, on each new level, every 256 steps, and when the player leaves.
//! - `J` is a *step*: a move with a digest of the state after it, a message, a mark for help, or
//!   resigning. Each is written as it happens.
//! - `R` is a *chapter* of the replay, as in `replay.rs`. It is written just before a snapshot.
//!
//! The game is the save's last snapshot and the steps after it, which are called the *journal*.
//! The chapters before that snapshot are the replay so far. Earlier snapshots and steps are
//! outdated, and only wait for the file to be compacted.
//!
//! To resume, we play the journal again, and stop before any move that no longer gives its digest.
//! whomp 0.1.0 wrote no snapshot on a new level. So if it was killed there, and that level is now
//! dealt differently, the game resumes just before the move that led to it.

use super::daily::{Daily, Day};
use super::format::{self, SaveError};
use super::replay::{ChapterStart, Recorder};
use super::store::{self, Lock, Store};
use super::timeline::{Past, Stamp, Step, Timeline};
use super::{migrate, rescue};
use crate::game::{Ending, Game, Progress, Title};
use crate::text;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io};

const SIZE_LIMIT: usize = 64 << 20;

/// What is settled when a game starts.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Label {
    pub daily: Option<Daily>,
    /// False for a game that was begun before there were replays.
    pub is_recorded_whole: bool,
    /// The day on which a daily hunt was begun.
    #[serde(default)]
    pub begun: Option<Day>,
}

/// A session at one moment. The game and its past stay packed until someone plays.
#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub label: Label,
    /// The name of the rules that the moves after it were played by.
    pub rules: String,
    pub progress: Progress,
    pub game: ByteBuf,
    pub past: ByteBuf,
}

impl Snapshot {
    /// A hunt's rank, or "classic". Other games have none.
    pub fn rank(&self) -> Option<&str> {
        // A hunt's rules have a name such as "hunt master 1".
        match self.rules.as_str() {
            super::migrate::CLASSIC_HUNT => Some("classic"),
            rules => rules.strip_prefix("hunt ")?.split(' ').next(),
        }
    }

    pub fn game(&self) -> Result<Vec<u8>, SaveError> {
        format::unpack(&self.game, format::MAX_STATE)
    }

    pub fn past(&self) -> Result<Past, SaveError> {
        format::decode(&format::unpack(&self.past, format::MAX_STATE)?)
    }
}

/// A save as it was read, in today's terms whatever its format.
pub struct SaveFile {
    pub version: u32,
    pub title: Title,
    pub snapshot: Snapshot,
    pub journal: Vec<Step>,
    /// Where in the file the record of each chapter lies.
    pub chapters: Vec<Range<usize>>,
    /// Where the snapshot and the journal lie. Anything after them was cut off by a crash.
    pub live: Range<usize>,
}

impl SaveFile {
    pub fn bytes_of(path: &Path) -> Result<Vec<u8>, SaveError> {
        Ok(text::read_bytes(path, SIZE_LIMIT)?)
    }

    pub fn read(path: &Path) -> Result<Self, SaveError> {
        Self::parse(&Self::bytes_of(path)?)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, SaveError> {
        let (version, title, mut records) = format::SAVE.open(bytes)?;
        let mut snapshot = None;
        let mut steps = Vec::new();
        let mut chapters = Vec::new();
        let mut live = 0..0;
        let mut start = records.at;
        while let Some((kind, body)) = records.read()? {
            match kind {
                format::CHAPTER => chapters.push(start..records.at),
                format::SNAPSHOT => {
                    snapshot = Some(body);
                    steps.clear();
                    live = start..records.at;
                }
                format::STEP if live.end == start => {
                    steps.push(body);
                    live.end = records.at;
                }
                _ => return Err(SaveError::Damaged(start)),
            }
            start = records.at;
        }
        // A chapter whose snapshot was cut off only repeats the journal.
        chapters.retain(|chapter| chapter.start < live.start);
        let snapshot = snapshot.ok_or(SaveError::CutShort("its first snapshot"))?;
        let (snapshot, journal) = migrate::save(version, title, snapshot, &steps)?;
        if snapshot.progress.title != title {
            return Err(SaveError::Impossible);
        }
        Ok(Self { version, title, snapshot, journal, chapters, live })
    }

    /// Where the game stands, without playing its moves.
    pub fn progress(&self) -> Progress {
        let mut progress = self.snapshot.progress;
        for step in &self.journal {
            if let Some(Stamp { turns, level, kills, ending, .. }) = step.stamp() {
                progress = Progress { turns, level, kills, ending, ..progress };
            } else if matches!(step, Step::Resign) && progress.ending.is_none() {
                progress.ending = Some(Ending::Resigned);
            }
        }
        progress
    }
}

/// A save that this process alone may write to.
pub struct LockedSave {
    pub(super) path: PathBuf,
    pub(super) lock: Lock,
    pub(super) bytes: Vec<u8>,
    pub file: SaveFile,
}

impl LockedSave {
    pub fn open(store: &Store, path: &Path) -> Result<Self, SaveError> {
        // A look before the lock is taken, so that a wrong name leaves no lock file behind. On SMB
        // a save that is in use cannot even be read.
        if let Err(error) = SaveFile::read(path) {
            return Err(if store::is_in_use(path) { SaveError::InUse } else { error });
        }
        let path = rescue::bring_home(store, path).unwrap_or_else(|| path.into());
        let path =
            if path.is_symlink() { path.canonicalize()? } else { std::path::absolute(path)? };
        let lock = Lock::take(&path)?;
        let bytes = SaveFile::bytes_of(&path)?;
        let file = SaveFile::parse(&bytes)?;
        Ok(Self { path, lock, bytes, file })
    }

    /// Keeps the save as it is now under another name, and gives that name.
    pub fn keep_a_copy(&self) -> io::Result<PathBuf> {
        let suffix = format!(".{:08x}.kept", crc32fast::hash(&self.bytes));
        let copy = store::with_suffix(&self.path, &suffix);
        // A link needs no room, and keeps these bytes because the save is next replaced whole.
        fs::hard_link(&self.path, &copy).or_else(|_| store::write(&copy, &self.bytes))?;
        Ok(copy)
    }
}

/// A save's game, at the last state that is certain.
pub struct Resumed<G> {
    pub timeline: Timeline<G>,
    /// It has been given the steps that were played.
    pub recorder: Recorder,
    /// The moves that were not played, because they no longer lead where they did.
    pub lost_moves: usize,
}

impl<G: Game> Resumed<G> {
    pub fn from(file: &SaveFile) -> Result<Self, SaveError> {
        Self::after(file, file.journal.len())
    }

    /// Plays the first `count` steps. A move cannot be taken back, so if one goes astray this
    /// starts again, and stops just before it.
    fn after(file: &SaveFile, count: usize) -> Result<Self, SaveError> {
        let game: G = migrate::game(file.version, &file.snapshot.game()?)?;
        let mut timeline = Timeline { game, past: file.snapshot.past()? };
        let mut start = ChapterStart::of(&timeline);
        start.opening.rules = file.snapshot.rules.clone();
        let mut recorder = Recorder::new(start);

        let (played, lost) = file.journal.split_at(count);
        // Help that was used during the lost moves has still been used.
        let kept = lost.iter().filter(|step| matches!(step, Step::Mark(_) | Step::Resign));
        for (index, step) in played.iter().chain(kept).enumerate() {
            if !timeline.follow(step) {
                return Self::after(file, index);
            }
            recorder.add(&format::encode(step));
            if matches!(step, Step::Undo(_)) || recorder.is_arrival(step) {
                recorder.start_chapter(ChapterStart::of(&timeline));
            }
        }
        let lost_moves = lost.iter().filter(|step| step.is_move()).count();
        Ok(Self { timeline, recorder, lost_moves })
    }

    /// Whether the file must be replaced before more steps can be added to it.
    pub fn has_outgrown(&self, file: &SaveFile) -> bool {
        self.lost_moves > 0
            || file.version != format::SAVE.version
            || file.snapshot.rules != self.timeline.game.rules()
    }
}
