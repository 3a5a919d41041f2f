//! The user's folder of saves and scores, and the locks that keep two games from sharing a save.

use super::{AnySession, SaveError, format};
use crate::dice;
use crate::game::{Progress, Title};
use fs4::{FileExt, TryLockError};
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

#[derive(Debug)]
pub struct Unfinished {
    pub path: PathBuf,
    pub progress: Result<Progress, SaveError>,
}

impl Store {
    /// The platform's usual place. `None` if the user has no home.
    pub fn of_user() -> Option<Self> {
        directories::BaseDirs::new().map(|dirs| Self::at(dirs.data_local_dir().join("whomp")))
    }

    pub fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub(super) fn scores_folder(&self) -> PathBuf {
        self.folder.join("scores")
    }

    /// A name that no other game has, even on another machine with the same home.
    pub(super) fn new_save_path(&self, title: Title) -> PathBuf {
        let name = format!("{}-{}-{:09}.save", title.name(), unix_time(), dice::fresh_seed());
        self.folder.join("saves").join(name)
    }

    /// The most recently played first.
    pub fn saves(&self) -> Vec<PathBuf> {
        let mut paths = files_in(&self.folder.join("saves"), "save");
        paths.sort_by_cached_key(|path| {
            std::cmp::Reverse(fs::metadata(path).and_then(|it| it.modified()).ok())
        });
        paths
    }

    pub fn unfinished(&self) -> Vec<Unfinished> {
        let progress = |path: &Path| {
            drop(try_lock(path)?);
            Ok(AnySession::from_contents(&format::read(path)?)?.progress())
        };
        self.saves()
            .into_iter()
            .map(|path| Unfinished { progress: progress(&path), path })
            .collect()
    }

    pub fn discard(&self, save: &Path) -> Result<(), SaveError> {
        Ok(delete(save, Some(lock(save)?))?)
    }
}

pub(super) fn unix_time() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}

pub(super) fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

pub(super) fn draft_of(path: &Path) -> PathBuf {
    beside(path, ".new")
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn create_folder_of(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path.parent().unwrap_or(path))
}

pub(super) fn private_file() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true);
    options
}

/// Held on a file of its own, since the save is replaced now and then. The system releases it
/// however the process ends.
pub(super) struct Lock {
    _file: Option<File>,
}

/// Waits a moment, as a title screen that is listing games holds each lock for an instant.
pub(super) fn lock(save: &Path) -> Result<Lock, SaveError> {
    for _ in 0..5 {
        match try_lock(save) {
            Err(SaveError::InUse) => std::thread::sleep(Duration::from_millis(10)),
            result => return result,
        }
    }
    Err(SaveError::InUse)
}

/// Where locks cannot be had at all (a read-only folder, NFS without them), play goes on unlocked.
fn try_lock(save: &Path) -> Result<Lock, SaveError> {
    let path = beside(save, ".lock");
    let file = private_file().truncate(false).open(&path).or_else(|_| File::open(&path)).ok();
    match file.as_ref().map(FileExt::try_lock) {
        Some(Err(TryLockError::WouldBlock)) => Err(SaveError::InUse),
        _ => Ok(Lock { _file: file }),
    }
}

pub(super) fn delete(save: &Path, lock: Option<Lock>) -> io::Result<()> {
    match fs::remove_file(save) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => drop(lock),
    }
    for leftover in [draft_of(save), beside(save, ".lock")] {
        let _ = fs::remove_file(leftover);
    }
    Ok(())
}
