//! The user's folder of saves, scores and replays, and the locks that keep two games from sharing
//! a save.

use super::daily::{Daily, unix_time};
use super::format::SaveError;
use super::rescue;
use super::save::SaveFile;
use crate::dice;
use crate::files::{self, Access};
use crate::game::Progress;
use fs4::{FileExt, TryLockError};
use std::cmp::Reverse;
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The user's folder of saves, scores and replays.
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
    /// On another disk, for games that cannot be saved at home.
    pub(super) temporary_folder: PathBuf,
}

/// A line in the list of unfinished games.
#[derive(Debug)]
pub struct Unfinished {
    pub path: PathBuf,
    pub progress: Result<Progress, SaveError>,
    pub daily: Option<Daily>,
    /// A hunt's rank, or "classic".
    pub rank: Option<String>,
}

impl Store {
    /// The platform's usual place. `None` if the user has no home.
    pub fn of_user() -> Option<Self> {
        let folder = directories::BaseDirs::new()?.data_local_dir().join("whomp");
        Some(Self { folder, temporary_folder: std::env::temp_dir() })
    }

    /// A store that writes only inside this folder.
    pub fn at(folder: PathBuf) -> Self {
        Self { temporary_folder: folder.clone(), folder }
    }

    pub fn saves_folder(&self) -> PathBuf {
        self.folder.join("saves")
    }

    pub fn scores_folder(&self) -> PathBuf {
        self.folder.join("scores")
    }

    pub fn replays_folder(&self) -> PathBuf {
        self.folder.join("replays")
    }

    pub(super) fn daily_folder(&self) -> PathBuf {
        self.folder.join("daily")
    }

    pub(super) fn seen_folder(&self) -> PathBuf {
        self.folder.join("seen")
    }

    pub(super) fn save_path(&self, name: &str) -> PathBuf {
        self.saves_folder().join(format!("{name}.save"))
    }

    /// The saves and any rescued copies, the most recently played first.
    pub fn saves(&self) -> Vec<PathBuf> {
        let mut saves = files_in(&self.saves_folder(), "save").unwrap_or_default();
        // A link may outlive the save that it led to.
        saves.retain(|save| save.try_exists().unwrap_or(true));
        for copy in rescue::list(self) {
            if let Some(outdated) = rescue::outdated_by(self, &copy) {
                saves.retain(|save| *save != outdated);
            }
            saves.push(copy);
        }
        newest_first(saves)
    }

    /// Why [`saves`](Self::saves) may be missing some.
    pub fn listing_trouble(&self) -> Option<SaveError> {
        files_in(&self.saves_folder(), "save").err().map(SaveError::UnreadableFolder)
    }

    /// The saves with where each stands. A folder that cannot be read is a line too.
    pub fn unfinished(&self) -> Vec<Unfinished> {
        let mut lines = Vec::new();
        for path in self.saves() {
            let file = if is_in_use(&path) { Err(SaveError::InUse) } else { SaveFile::read(&path) };
            let daily = file.as_ref().ok().and_then(|file| file.snapshot.label.daily);
            let rank = file.as_ref().ok().and_then(|file| file.snapshot.rank()).map(str::to_owned);
            lines.push(Unfinished {
                path,
                progress: file.map(|file| file.progress()),
                daily,
                rank,
            });
        }
        if let Some(error) = self.listing_trouble() {
            lines.push(Unfinished {
                path: self.saves_folder(),
                progress: Err(error),
                daily: None,
                rank: None,
            });
        }
        lines
    }

    /// Clears away what killed games left half written. A failure only leaves some litter.
    pub fn remove_stale_drafts(&self) {
        let folders =
            [self.saves_folder(), self.scores_folder(), self.replays_folder(), self.daily_folder()];
        for folder in folders {
            let _ = files::remove_stale_drafts(&folder);
        }
    }

    /// Deletes an unfinished game.
    pub fn discard(&self, save: &Path) -> Result<(), SaveError> {
        if save == self.saves_folder() {
            return Err(io::Error::other("it is the saves folder").into());
        }
        if let Some(outdated) = rescue::outdated_by(self, save) {
            self.delete(&outdated, Some(Lock::take(&outdated)?))?;
        }
        Ok(self.delete(save, Some(Lock::take(save)?))?)
    }

    /// Deletes a save with its lock file, and a rescued copy with its folder.
    pub(super) fn delete(&self, save: &Path, lock: Option<Lock>) -> io::Result<()> {
        let lock_file = lock_path(save);
        match fs::remove_file(save) {
            Err(error) if !is_gone(save) => return Err(error),
            _ => drop(lock),
        }
        let _ = fs::remove_file(lock_file);
        if let Some(folder) = rescue::folder_of(self, save) {
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }

    /// Whether this file lies in the saves folder, by whatever path it was reached.
    pub(super) fn holds(&self, save: &Path) -> bool {
        save.parent().is_some_and(|folder| is_same_file(folder, &self.saves_folder()))
    }

    /// The names in the saves folder that lead to this file: its own, and those of links.
    pub(super) fn names_of(&self, save: &Path) -> Vec<PathBuf> {
        let mut names = files_in(&self.saves_folder(), "save").unwrap_or_default();
        names.retain(|name| is_same_file(name, save));
        names
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other,
        _ => one == other,
    }
}

/// A name that no other game has, even on another machine with the same home.
pub(super) fn fresh_name(kind: &str) -> String {
    format!("{kind}-{}-{:09}", unix_time(), dice::fresh_seed())
}

/// A folder's files with this extension. A folder that is not there yet is empty.
pub(super) fn files_in(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut paths = Vec::new();
    for entry in entries {
        let path = entry?.path();
        if path.extension() == Some(extension.as_ref()) {
            paths.push(path);
        }
    }
    Ok(paths)
}

pub(super) fn newest_first(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    paths.sort_by_cached_key(|path| Reverse(modified(path)));
    paths
}

/// A file's name without its extension.
pub(super) fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or("game")
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Whether nothing has this name. Asking for a file's size or dates would tell the same, but would
/// make NFS wait for the file's writes.
pub(super) fn is_gone(path: &Path) -> bool {
    let is_missing = |kind| matches!(kind, ErrorKind::NotFound | ErrorKind::NotADirectory);
    fs::read_link(path).is_err_and(|error| is_missing(error.kind()))
}

pub(super) fn create_folder_of(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path.parent().unwrap_or(path))
}

/// Writes a private file, and makes its folder if need be.
pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    create_folder_of(path)?;
    files::replace(path, bytes, Access::Private)
}

/// Makes an empty file, whose name says all that there is to say. That works on a full disk too.
/// Of two windows that try at once, one gets [`ErrorKind::AlreadyExists`].
pub(super) fn create_marker(path: &Path) -> io::Result<()> {
    create_folder_of(path).map_err(io::Error::other)?;
    private_file().create_new(true).open(path).map(drop)
}

fn private_file() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true);
    options
}

/// A hold on a save's name. The lock is on a file of its own, since the save is replaced now and
/// then. The system releases it however the process ends.
pub(super) struct Lock {
    _file: Option<File>,
}

impl Lock {
    /// Tries for a moment, as a title screen that is listing games holds each lock for an instant.
    /// Where locks cannot be had at all (a read-only folder, NFS without them), play goes on.
    pub fn take(save: &Path) -> Result<Self, SaveError> {
        let path = lock_path(save);
        for _ in 0..5 {
            let file = if has_foreign_lock_file(save) {
                None
            } else {
                private_file().open(&path).or_else(|_| File::open(&path)).ok()
            };
            if !file.as_ref().is_some_and(is_locked_elsewhere) && !are_contents_locked(save) {
                return Ok(Self { _file: file });
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Err(SaveError::InUse)
    }
}

pub(super) fn is_in_use(save: &Path) -> bool {
    let is_name_locked = !has_foreign_lock_file(save) && is_path_locked(&lock_path(save));
    is_name_locked || are_contents_locked(save)
}

/// Releases a lock, and deletes its file.
pub(super) fn remove_lock(save: &Path, lock: Option<Lock>) {
    drop(lock);
    let _ = fs::remove_file(lock_path(save));
}

/// Locks the save itself as well, which guards it under the name of a hard link too. On Windows
/// that would shut out readers.
pub(super) fn lock_contents(save: &File) {
    if cfg!(unix) {
        let _ = FileExt::try_lock(save);
    }
}

fn are_contents_locked(save: &Path) -> bool {
    cfg!(unix) && is_path_locked(save)
}

fn is_path_locked(path: &Path) -> bool {
    // NFS locks only files that are open for writing.
    let file = File::options().read(true).write(true).open(path).or_else(|_| File::open(path));
    file.is_ok_and(|file| is_locked_elsewhere(&file))
}

/// If it is not, the file is now locked here until it is closed.
fn is_locked_elsewhere(file: &File) -> bool {
    matches!(FileExt::try_lock(file), Err(TryLockError::WouldBlock))
}

fn lock_path(save: &Path) -> PathBuf {
    with_suffix(&fs::canonicalize(save).unwrap_or_else(|_| save.into()), ".lock")
}

/// In a shared folder anyone can make a lock file, but only one by the save's owner counts.
fn has_foreign_lock_file(save: &Path) -> bool {
    match (save.metadata(), lock_path(save).symlink_metadata()) {
        (Ok(save), Ok(lock_file)) => !have_same_owner(&save, &lock_file),
        _ => false,
    }
}

#[cfg(unix)]
pub(super) fn have_same_owner(one: &fs::Metadata, other: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    one.uid() == other.uid()
}

/// Windows gives each user a temporary folder of their own.
#[cfg(not(unix))]
pub(super) fn have_same_owner(_: &fs::Metadata, _: &fs::Metadata) -> bool {
    true
}
