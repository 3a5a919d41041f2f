//! A store's unfinished games.

use super::any::AnySession;
use super::day::Daily;
use super::disk;
use super::format::SaveError;
use super::save::lock::{self, Lock};
use super::save::{SaveFile, rescue};
use super::store::Store;
use crate::game::Progress;
use std::io;
use std::path::{Path, PathBuf};

/// A format 1 journal must be played to learn where it ends, which is too slow for every save.
/// Those after the newest few are listed as of their last snapshot.
const OLD_JOURNALS_PLAYED: usize = 16;

/// A line in the list of unfinished games.
#[derive(Debug)]
pub struct Unfinished {
    pub path: PathBuf,
    pub progress: Result<Progress, SaveError>,
    pub daily: Option<Daily>,
}

impl Store {
    /// The saves and any rescued copies, the most recently played first.
    pub fn saves(&self) -> Vec<PathBuf> {
        let mut saves = disk::files_in(&self.saves_folder(), "save").unwrap_or_default();
        let copies = rescue::list(self);
        let outdated: Vec<_> = copies.iter().flat_map(|it| rescue::outdated_by(self, it)).collect();
        // A link outlives the save that it led to.
        saves.retain(|save| !outdated.contains(save) && save.try_exists().unwrap_or(true));
        saves.extend(copies);
        disk::newest_first(saves)
    }

    /// Why [`saves`](Self::saves) may be missing some.
    pub fn listing_trouble(&self) -> Option<SaveError> {
        disk::files_in(&self.saves_folder(), "save").err().map(SaveError::UnreadableFolder)
    }

    /// The saves with where each stands. A folder that cannot be read is a line too.
    pub fn unfinished(&self) -> Vec<Unfinished> {
        let line = |(nth, path): (usize, PathBuf)| {
            let read = read_standing(&path, nth < OLD_JOURNALS_PLAYED);
            let daily = read.as_ref().ok().and_then(|(_, daily)| *daily);
            Unfinished { path, progress: read.map(|(progress, _)| progress), daily }
        };
        let trouble = self.listing_trouble().map(|error| Unfinished {
            path: self.saves_folder(),
            progress: Err(error),
            daily: None,
        });
        self.saves().into_iter().enumerate().map(line).chain(trouble).collect()
    }

    pub fn discard(&self, save: &Path) -> Result<(), SaveError> {
        if save == self.saves_folder() {
            return Err(io::Error::other("it is the saves folder").into());
        }
        for save in rescue::outdated_by(self, save).as_deref().into_iter().chain([save]) {
            lock::delete(save, Some(Lock::take(save)?))?;
        }
        Ok(())
    }
}

fn read_standing(path: &Path, may_play: bool) -> Result<(Progress, Option<Daily>), SaveError> {
    if lock::is_in_use(path) {
        return Err(SaveError::InUse);
    }
    let mut file = SaveFile::read(path)?;
    if let Some(progress) = file.progress() {
        return Ok((progress, file.snapshot.label.daily));
    }
    if !may_play {
        file.journal.clear();
    }
    Ok((AnySession::read(&file)?.progress(), None))
}
