//! Reads a save. Its last snapshot and the steps after that are the game, and the chapters before
//! it are the replay so far. Earlier snapshots and steps are only waiting to be shed.

use super::migrate;
use super::snapshot::Snapshot;
use crate::game::{Ending, Progress, Title};
use crate::history::format::{self, SaveError};
use crate::history::step::{Stamp, Step};
use crate::text;
use std::ops::Range;
use std::path::Path;

const SIZE_LIMIT: usize = 64 << 20;

/// A save as it was read, in today's terms whatever its format.
pub struct SaveFile {
    pub version: u32,
    pub title: Title,
    pub snapshot: Snapshot,
    pub journal: Vec<Step>,
    /// Where the snapshot and the journal lie. What follows was cut off by a crash.
    pub live: Range<usize>,
    /// The size of the chapters.
    pub replay_size: usize,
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
        let (mut snapshot, mut journal, mut live) = (None, Vec::new(), 0..0);
        let (mut at, mut chapters, mut replay_size) = (records.at, 0, 0);
        while let Some((kind, body)) = records.read()? {
            match kind {
                format::CHAPTER => chapters += records.at - at,
                format::SNAPSHOT => {
                    (snapshot, live, replay_size) = (Some(body), at..records.at, chapters);
                    journal.clear();
                }
                format::STEP if live.end == at => {
                    journal.push(body);
                    live.end = records.at;
                }
                _ => return Err(SaveError::Damaged(at)),
            }
            at = records.at;
        }
        let snapshot = snapshot.ok_or(SaveError::CutShort("its first snapshot"))?;
        let snapshot = migrate::snapshot(version, title, snapshot)?;
        let journal = journal.iter().map(|it| migrate::step(version, it));
        let journal = journal.collect::<Result<_, _>>()?;
        Ok(Self { version, title, snapshot, journal, live, replay_size })
    }

    /// Where the game stands, if the file says so without its moves being played.
    pub fn progress(&self) -> Option<Progress> {
        let mut progress = self.snapshot.progress.filter(|it| it.title == self.title)?;
        if let Some(stamp) = self.journal.iter().rev().find_map(Step::stamp) {
            let Stamp { turns, level, kills, ending, .. } = stamp;
            progress = Progress { turns, level, kills, ending, ..progress };
        }
        let has_resigned = self.journal.iter().any(|step| matches!(step, Step::Resign));
        progress.ending = progress.ending.or(has_resigned.then_some(Ending::Resigned));
        Some(progress)
    }
}
