//! Copies of games that could not be saved at home, and their way back.
//!
//! A copy lies in the temporary folder as `whomp-STORE-SUM-RANDOM-NAME.save`. `STORE` tells whose
//! it is. `SUM` is the checksum of the outdated save at home, which the copy replaces only if
//! nobody has played that one since.

use super::file::SaveFile;
use super::lock::{self, Lock};
use crate::history::disk;
use crate::history::format::SaveError;
use crate::history::store::{self, Store};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Writes a copy of the game whose save is `home`. `settle_home` runs once the copy is safe.
pub fn write(
    store: &Store,
    home: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
    settle_home: impl FnOnce(),
) -> io::Result<PathBuf> {
    let mut copy = tempfile::Builder::new().prefix("whomp-").tempfile_in(store.refuge())?;
    fill(copy.as_file_mut())?;
    disk::sync(copy.as_file(), copy.path())?;
    let (file, path) = copy.keep()?;
    settle_home();
    let _ = file.set_modified(SystemTime::now());
    let random = &disk::stem(&path)["whomp-".len()..];
    let name = format!("{}{}-{random}-{}.save", prefix(store), sum(home), disk::stem(home));
    let named = path.with_file_name(name);
    Ok(if fs::rename(&path, &named).is_ok() { named } else { path })
}

/// This store's copies.
pub fn list(store: &Store) -> Vec<PathBuf> {
    let mut copies = disk::files_in(store.refuge(), "save").unwrap_or_default();
    copies.retain(|path| is_a_copy(store, path));
    copies
}

/// The save at home that this copy is a later state of.
pub fn outdated_by(store: &Store, copy: &Path) -> Option<PathBuf> {
    let (old_sum, name) = sum_and_name(store, copy)?;
    Some(store.save_path(name)).filter(|home| sum(home) == old_sum)
}

/// Moves a copy into the saves folder, and gives its path there.
pub fn bring_home(store: &Store, copy: &Path) -> Option<PathBuf> {
    let (_, name) = sum_and_name(store, copy).filter(|_| is_a_copy(store, copy))?;
    let home = outdated_by(store, copy).filter(|home| !lock::is_in_use(home));
    let home = home.unwrap_or_else(|| store.save_path(&store::fresh_name(name)));
    let carry = || -> Result<(), SaveError> {
        let copy_lock = Lock::take(copy)?;
        disk::write_whole(&home, |file| io::copy(&mut File::open(copy)?, file).map(drop))?;
        let _ = lock::delete(copy, Some(copy_lock));
        Ok(())
    };
    carry().ok().map(|()| home)
}

fn is_a_copy(store: &Store, path: &Path) -> bool {
    sum_and_name(store, path).is_some() && is_ours(store, path)
}

/// Anyone can put a file in the temporary folder. A new file shows who we are.
#[cfg(unix)]
fn is_ours(store: &Store, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let ours = tempfile::tempfile_in(store.refuge()).and_then(|file| file.metadata());
    let ours = ours.or_else(|_| store.saves_folder().metadata());
    let (Ok(it), Ok(ours)) = (path.symlink_metadata(), ours) else { return false };
    it.is_file() && it.uid() == ours.uid()
}

#[cfg(not(unix))]
fn is_ours(_: &Store, path: &Path) -> bool {
    path.is_file()
}

fn sum_and_name<'a>(store: &Store, copy: &'a Path) -> Option<(&'a str, &'a str)> {
    let mut parts = disk::stem(copy).strip_prefix(&prefix(store))?.splitn(3, '-');
    Some((parts.next()?, parts.nth(1)?))
}

fn prefix(store: &Store) -> String {
    format!("whomp-{:08x}-", crc32fast::hash(store.saves_folder().as_os_str().as_encoded_bytes()))
}

fn sum(save: &Path) -> String {
    format!("{:08x}", crc32fast::hash(&SaveFile::bytes_of(save).unwrap_or_default()))
}
