//! Keeps two games from sharing a save, under whatever names they reach it.

use crate::history::disk;
use crate::history::format::SaveError;
use fs4::{FileExt, TryLockError};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A hold on a save's name. It is on a file of its own, since the save is replaced now and then,
/// and the system releases it however the process ends.
pub struct Lock {
    _file: Option<File>,
}

impl Lock {
    /// Waits a moment, as a title screen that is listing games holds each lock for an instant.
    /// Where locks cannot be had at all (a read-only folder, NFS without them), play goes on.
    pub fn take(save: &Path) -> Result<Self, SaveError> {
        let path = lock_path(save);
        for _ in 0..5 {
            let file = disk::private_file().open(&path).or_else(|_| File::open(&path)).ok();
            if !file.as_ref().is_some_and(is_held) && !is_written_elsewhere(save) {
                return Ok(Self { _file: file });
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Err(SaveError::InUse)
    }
}

pub fn is_in_use(save: &Path) -> bool {
    is_file_held(&lock_path(save)) || is_written_elsewhere(save)
}

/// Locks the save itself as well, which is all that a hard link to it has in common. On Windows
/// that would shut out readers.
pub fn hold_contents(save: &File) {
    if cfg!(unix) {
        let _ = FileExt::try_lock(save);
    }
}

fn is_written_elsewhere(save: &Path) -> bool {
    cfg!(unix) && is_file_held(save)
}

/// NFS locks only files that are open for writing.
fn is_file_held(path: &Path) -> bool {
    let file = File::options().read(true).write(true).open(path).or_else(|_| File::open(path));
    file.is_ok_and(|file| is_held(&file))
}

fn is_held(file: &File) -> bool {
    matches!(FileExt::try_lock(file), Err(TryLockError::WouldBlock))
}

fn lock_path(save: &Path) -> PathBuf {
    disk::beside(&fs::canonicalize(save).unwrap_or_else(|_| save.into()), ".lock")
}

/// Deletes a save and what lies beside it.
pub fn delete(save: &Path, lock: Option<Lock>) -> io::Result<()> {
    let leftovers = [disk::draft_of(save), lock_path(save)];
    match fs::remove_file(save) {
        Err(error) if !disk::is_gone(save) => return Err(error),
        _ => drop(lock),
    }
    leftovers.iter().for_each(|leftover| drop(fs::remove_file(leftover)));
    Ok(())
}
