//! Replaces a file's contents all at once or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

pub fn atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if path.is_dir() {
        return Err(io::Error::other("it is a directory"));
    }
    // A rename would ignore write protection, so first let the system say whether we may write.
    let permissions = match File::options().write(true).open(path) {
        // A device or a pipe has no contents to protect, and must stay what it is.
        Ok(mut device) if !device.metadata()?.is_file() => return device.write_all(bytes),
        Ok(existing) => Some(existing.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    write_and_rename(&follow_links(path), bytes, permissions)
}

fn write_and_rename(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // Opened by hand to get the usual permissions: temporary files are private by default.
    let mut draft =
        tempfile::Builder::new().prefix(".whomp").make_in(folder, |it| File::create_new(it))?;
    let file = draft.as_file_mut();
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.write_all(bytes)?;
    // Otherwise a power cut could keep the new name and lose the new contents.
    file.sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// Unlike `fs::canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path.pop();
        path.push(target);
    }
    path
}
