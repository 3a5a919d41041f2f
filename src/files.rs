//! The one way to write a file, so that a full disk, a kill or a power cut loses nothing.
//!
//! The bytes first go to a draft, a hidden file in the same folder. Only when they are safely on
//! the disk is the draft renamed, and a rename happens whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;

/// As many symbolic links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// A draft's name is this, and then [`DRAFT_LETTERS`] random letters and digits.
const DRAFT_PREFIX: &str = ".whomp";
const DRAFT_LETTERS: usize = 6;
/// Nobody is still writing a draft that is this old.
const STALE_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// In unit tests, a file of this name makes every sync below its folder fail.
#[cfg(test)]
pub const OVER_QUOTA: &str = "over-quota";

/// Who may read a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Only its owner.
    Private,
    /// Whoever could read the file that it replaces. A new file follows the user's umask.
    Usual,
}

/// Makes `bytes` the contents of `path`, or else leaves the file as it was. Its folder must exist.
///
/// A symbolic link stays a link, and the file that it points to is replaced. A device or a pipe is
/// simply written to. A write-protected file is refused.
pub fn replace(path: &Path, bytes: &[u8], access: Access) -> io::Result<()> {
    replace_with(path, access, |out| out.write_all(bytes))
}

/// Like [`replace`], for contents that are too large to gather in memory first.
pub fn replace_with(
    path: &Path,
    access: Access,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let old_permissions = match open_existing(path)? {
        Some(device) if !device.metadata()?.is_file() => return write_buffered(&device, fill),
        Some(old) => Some(old.metadata()?.permissions()),
        None => None,
    };
    let path = follow_links(path);
    let draft = create_draft(&path, access)?;
    if let (Access::Usual, Some(permissions)) = (access, old_permissions) {
        draft.as_file().set_permissions(permissions)?;
    }
    write_buffered(draft.as_file(), fill)?;
    sync(draft.as_file(), &path)?;
    // This closes the draft first, because some network disks will not rename an open file.
    draft.into_temp_path().persist(&path)?;
    sync_folder_of(&path)
}

/// Fails if [`replace`] could not even begin, and changes nothing.
pub fn check_writable(path: &Path) -> io::Result<()> {
    // Opening and closing a pipe would tell its reader that everything has been sent.
    if path.exists() && !path.is_file() && !path.is_dir() {
        return Ok(());
    }
    open_existing(path)?;
    create_draft(&follow_links(path), Access::Private)?;
    Ok(())
}

/// Like [`replace`], but fails with [`ErrorKind::AlreadyExists`] if anything has that name.
pub fn create_new(path: &Path, bytes: &[u8], access: Access) -> io::Result<()> {
    let mut draft = create_draft(path, access)?;
    draft.as_file_mut().write_all(bytes)?;
    sync(draft.as_file(), path)?;
    draft.into_temp_path().persist_noclobber(path)?;
    sync_folder_of(path)
}

/// Waits until `file`, which is open at `path`, is on the disk. Over a quota on NFS, writes seem
/// to succeed and only this fails.
pub fn sync(file: &File, path: &Path) -> io::Result<()> {
    #[cfg(test)]
    if path.ancestors().any(|folder| folder.join(OVER_QUOTA).exists()) {
        return Err(io::Error::other("disk quota exceeded"));
    }
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            log::trace!("{} is on a file system that cannot sync", path.display());
        }
        result => result?,
    }
    #[cfg(unix)]
    close_a_copy(file)?;
    Ok(())
}

/// Some network disks report a failed write only to `close`, and dropping a `File` ignores that.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no close that can fail")]
fn close_a_copy(file: &File) -> io::Result<()> {
    let copy = std::os::fd::IntoRawFd::into_raw_fd(file.try_clone()?);
    // SAFETY: the descriptor is open, and nothing else owns it.
    if unsafe { libc::close(copy) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// A file's name is stored in its folder, so a rename outlasts a power cut only after this.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    let folder = folder_of(path);
    match File::open(folder) {
        Ok(open_folder) => sync(&open_folder, folder),
        // Windows opens no folder this way, and nobody can open one that they may not list.
        Err(_) => Ok(()),
    }
}

/// A rename would ignore write protection, so this lets the system say whether we may write.
fn open_existing(path: &Path) -> io::Result<Option<File>> {
    if path.is_dir() {
        return Err(io::Error::new(ErrorKind::IsADirectory, "it is a directory"));
    }
    match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

fn write_buffered(
    file: &File,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    fill(&mut out)?;
    out.flush()
}

/// An empty file beside `path`, which deletes itself unless it is renamed.
fn create_draft(path: &Path, access: Access) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.write(true).create_new(true);
    if access == Access::Private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .rand_bytes(DRAFT_LETTERS)
        .make_in(folder_of(path), |draft| options.open(draft))
}

/// Deletes the drafts that a kill left in `folder` more than a day ago.
pub fn remove_stale_drafts(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !is_draft_name(&entry.file_name().to_string_lossy()) {
            continue;
        }
        if entry.metadata()?.modified()?.elapsed().is_ok_and(|age| age > STALE_AFTER) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn is_draft_name(name: &str) -> bool {
    let Some(rest) = name.strip_prefix(DRAFT_PREFIX) else { return false };
    rest.len() == DRAFT_LETTERS && rest.chars().all(|letter| letter.is_ascii_alphanumeric())
}

fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if folder != Path::new("") => folder,
        _ => Path::new("."),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        replace(&path, b"old", Access::Usual).unwrap();
        fs::write(folder.path().join(OVER_QUOTA), "").unwrap();
        assert!(replace(&path, b"new", Access::Usual).is_err());
        assert!(create_new(&folder.path().join("other"), b"new", Access::Usual).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn create_new_never_replaces() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        create_new(&path, b"first", Access::Private).unwrap();
        let error = create_new(&path, b"second", Access::Private).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::AlreadyExists);
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_access_decides_the_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join("link"), folder.path().join("target"));
        let mode = || target.metadata().unwrap().permissions().mode() & 0o777;
        symlink("target", &link).unwrap();
        replace(&link, b"first", Access::Usual).unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        replace(&link, b"second", Access::Usual).unwrap();
        assert_eq!(mode(), 0o640);
        replace(&link, b"third", Access::Private).unwrap();
        assert_eq!(mode(), 0o600);
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"third");
    }
}
