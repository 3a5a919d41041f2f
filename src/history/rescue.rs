//! Copies of games that could not be saved at home, and their way back.
//!
//! A copy lies in the temporary folder, inside a private folder: `whomp-STORE-SUM-RANDOM/NAME.save`.
//! `STORE` tells whose it is. `SUM` is the checksum of the outdated save at home, which the copy
//! replaces only if nobody has played that one since. A copy may also lie loose, as
//! `whomp-STORE-SUM-RANDOM-NAME.save`, which is how whomp 0.1.0 left them.

use super::format::SaveError;
use super::save::SaveFile;
use super::store::{self, Lock, Store};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Writes a copy of the game whose save is `home`. It is not listed until [`name_after`].
pub fn write(store: &Store, home: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix("whomp-").tempdir_in(&store.temporary_folder)?;
    let name = format!("{}.save", store::stem(home));
    store::write(&folder.path().join(&name), bytes)?;
    Ok(folder.keep().join(name))
}

/// Names a copy's folder after the save at `home` as that is now, and gives the copy's path.
pub fn name_after(store: &Store, copy: PathBuf, home: &Path) -> PathBuf {
    let (Some(folder), Some(name)) = (copy.parent(), copy.file_name()) else { return copy };
    let random = store::stem(folder).trim_start_matches("whomp-");
    let named = folder.with_file_name(format!("{}{}-{random}", prefix(store), checksum(home)));
    if fs::rename(folder, &named).is_ok() { named.join(name) } else { copy }
}

/// This store's copies.
pub fn list(store: &Store) -> Vec<PathBuf> {
    let prefix = prefix(store);
    let mut copies = Vec::new();
    for entry in fs::read_dir(&store.temporary_folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if store::stem(&path).starts_with(&prefix) {
            copies.extend(store::files_in(&path, "save").unwrap_or_else(|_| vec![path]));
        }
    }
    copies.retain(|path| is_a_copy(store, path));
    copies
}

/// The save at home that this copy is a later state of.
pub fn outdated_by(store: &Store, copy: &Path) -> Option<PathBuf> {
    let (old_sum, name) = sum_and_name(store, copy)?;
    let home = store.save_path(&name);
    (checksum(&home) == old_sum).then_some(home)
}

/// Moves a copy into the saves folder, and gives its path there.
pub fn bring_home(store: &Store, copy: &Path) -> Option<PathBuf> {
    if !is_a_copy(store, copy) {
        return None;
    }
    let (_, name) = sum_and_name(store, copy)?;
    let home = match outdated_by(store, copy) {
        Some(home) if !store::is_in_use(&home) => home,
        _ => store.save_path(&store::fresh_name(&name)),
    };
    move_copy(store, copy, &home).ok()?;
    Some(home)
}

fn move_copy(store: &Store, copy: &Path, home: &Path) -> Result<(), SaveError> {
    let lock = Lock::take(copy)?;
    store::write(home, &SaveFile::bytes_of(copy)?)?;
    let _ = store.delete(copy, Some(lock));
    Ok(())
}

/// The private folder that this copy lies in.
pub fn folder_of<'a>(store: &Store, copy: &'a Path) -> Option<&'a Path> {
    copy.parent().filter(|folder| store::stem(folder).starts_with(&prefix(store)))
}

/// Anyone can put a file in the temporary folder, so its owner must be right as well as its name.
pub fn is_a_copy(store: &Store, path: &Path) -> bool {
    if path.extension() != Some("save".as_ref()) || sum_and_name(store, path).is_none() {
        return false;
    }
    // A new file shows who we are.
    let ours = tempfile::tempfile_in(&store.temporary_folder).and_then(|file| file.metadata());
    let Ok(ours) = ours.or_else(|_| store.saves_folder().metadata()) else { return false };
    let is_ours = |path: &Path| {
        let metadata = path.symlink_metadata();
        metadata.is_ok_and(|found| !found.is_symlink() && store::have_same_owner(&found, &ours))
    };
    path.is_file() && is_ours(path) && folder_of(store, path).is_none_or(is_ours)
}

/// The `SUM` and the `NAME` in a copy's path.
fn sum_and_name(store: &Store, copy: &Path) -> Option<(String, String)> {
    let full_name = match folder_of(store, copy) {
        Some(folder) => format!("{}-{}", store::stem(folder), store::stem(copy)),
        None => store::stem(copy).into(),
    };
    let (sum, rest) = full_name.strip_prefix(&prefix(store))?.split_once('-')?;
    let (_random, name) = rest.split_once('-')?;
    Some((sum.into(), name.into()))
}

/// `whomp-STORE-`.
fn prefix(store: &Store) -> String {
    format!("whomp-{:08x}-", crc32fast::hash(store.saves_folder().as_os_str().as_encoded_bytes()))
}

fn checksum(save: &Path) -> String {
    format!("{:08x}", crc32fast::hash(&SaveFile::bytes_of(save).unwrap_or_default()))
}
