//! Private files, written so that a failure leaves what was there.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// A folder's files with this extension. A folder that is not there yet is empty.
pub fn files_in(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut paths = entries.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    Ok(paths)
}

pub fn newest_first(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
    paths
}

/// A file's name without its extension.
pub fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|it| it.to_str()).unwrap_or("game")
}

pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Where a file's replacement is written before it takes the name.
pub fn draft_of(path: &Path) -> PathBuf {
    beside(path, ".new")
}

/// Unlike asking for a file's size or dates, this does not make NFS wait for its writes.
pub fn is_gone(path: &Path) -> bool {
    let is_missing = |kind| matches!(kind, ErrorKind::NotFound | ErrorKind::NotADirectory);
    fs::read_link(path).is_err_and(|error| is_missing(error.kind()))
}

pub fn create_folder_of(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path.parent().unwrap_or(path))
}

pub fn private_file() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true);
    options
}

/// Waits until the file at `path` is on the disk. Over a quota on NFS, nothing fails before this.
pub fn sync(file: &File, path: &Path) -> io::Result<()> {
    #[cfg(test)]
    if path.ancestors().any(|folder| folder.join(OVER_QUOTA).exists()) {
        return Err(io::Error::other("disk quota exceeded"));
    }
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            log::trace!("{} is on a file system that cannot sync", path.display());
            Ok(())
        }
        result => result,
    }?;
    #[cfg(unix)]
    close_a_copy(file)?;
    Ok(())
}

/// Some network disks report a failed write only to `close`, whose result dropping a `File` ignores.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no close that can fail")]
fn close_a_copy(file: &File) -> io::Result<()> {
    let copy = std::os::fd::IntoRawFd::into_raw_fd(file.try_clone()?);
    // SAFETY: the descriptor is open, and nothing else owns it.
    if unsafe { libc::close(copy) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// In unit tests, a file of this name makes every sync below its folder fail.
#[cfg(test)]
pub const OVER_QUOTA: &str = "over-quota";

/// Gives `path` all that `fill` writes, safely on the disk, or else leaves it as it was.
pub fn write_whole(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    create_folder_of(path)?;
    let draft = draft_of(path);
    let write = || {
        let mut file = private_file().truncate(true).open(&draft)?;
        fill(&mut file)?;
        sync(&file, &draft)?;
        drop(file);
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}
