//! Keeps one game's save up to date, without ever making a key wait for the disk.
//!
//! A move is one small write at the end of the file, which the kernel keeps even if the process is
//! killed. Now and then a fresh file replaces the grown one. That must be synced before the rename,
//! so a thread does both, and meanwhile moves go to both files: whichever has the name is complete.

use super::format::{self, Contents};
use super::store::{self, Lock, Store};
use crate::game::Title;
use crate::text;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

const JOURNAL_LIMIT: usize = 256;

pub struct Autosave {
    store: Store,
    title: Title,
    path: PathBuf,
    lock: Option<Lock>,
    /// `None` before the first move, and after a failed write.
    file: Option<File>,
    /// Its thread syncs it, and says whether it could then be renamed.
    successor: Option<(File, JoinHandle<io::Result<bool>>)>,
    journal_length: usize,
    /// Whether the file is known to hold older snapshots, which the next move should shed.
    is_bulky: bool,
    has_begun: bool,
    trouble: Option<String>,
}

impl Autosave {
    /// Touches no file until the first move.
    pub fn new(store: &Store, title: Title) -> Self {
        Self {
            store: store.clone(),
            title,
            path: store.new_save_path(title),
            lock: None,
            file: None,
            successor: None,
            journal_length: 0,
            is_bulky: false,
            has_begun: false,
            trouble: None,
        }
    }

    pub fn resume(store: &Store, path: &Path, lock: Lock, contents: &Contents) -> Self {
        Self {
            path: path.to_owned(),
            lock: Some(lock),
            file: open_at(path, contents.length).ok(),
            journal_length: contents.journal.len(),
            is_bulky: true,
            has_begun: true,
            ..Self::new(store, contents.title)
        }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn name(&self) -> &str {
        self.path.file_stem().and_then(|it| it.to_str()).unwrap_or("game")
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// After a failure each move tries a whole new file, so saving resumes once there is space.
    pub fn record(&mut self, entry: &[u8], state: impl Fn() -> Vec<u8>) {
        self.has_begun = true;
        self.journal_length += 1;
        self.adopt_successor();
        if self.append(&format::entry(entry)).is_err() {
            self.trouble = self.create(&state()).err().map(|error| text::cause(&error));
        } else if self.successor.is_none()
            && (self.is_bulky || self.journal_length >= JOURNAL_LIMIT)
        {
            self.begin_successor(&state());
        }
    }

    /// Ends the file with a snapshot, so that resuming replays nothing under rules that may differ.
    pub fn close(&mut self, state: impl Fn() -> Vec<u8>) -> Result<(), String> {
        if !self.path.exists() {
            // Someone has deleted it, so the open file has no name to be found by.
            (self.file, self.lock, self.journal_length) = (None, None, 1);
        }
        let is_whole = self.file.is_some();
        let result = match self.journal_length {
            0 if self.trouble.is_none() => Ok(()),
            _ => self.append(&format::snapshot(&state())).or_else(|_| self.create(&state())),
        };
        self.drop_successor();
        // If only the snapshot found no room, the journal still has every move.
        result.or_else(|error| if is_whole { Ok(()) } else { Err(text::cause(&error)) })
    }

    pub fn delete(mut self) -> io::Result<()> {
        self.drop_successor();
        self.file = None;
        store::delete(&self.path, self.lock.take())
    }

    fn append(&mut self, record: &[u8]) -> io::Result<()> {
        let file = self.file.as_mut().ok_or(io::ErrorKind::NotFound)?;
        let successor = self.successor.as_mut().map(|(file, _)| file);
        let result =
            [file].into_iter().chain(successor).try_for_each(|file| file.write_all(record));
        if result.is_err() {
            self.file = None;
        }
        result
    }

    fn create(&mut self, state: &[u8]) -> io::Result<()> {
        if let Some((_, thread)) = self.successor.take() {
            // It would otherwise rename the draft that is about to be written.
            let _ = thread.join();
        }
        store::create_folder_of(&self.path)?;
        if self.lock.is_none() {
            self.lock = Some(store::lock(&self.path).map_err(io::Error::other)?);
        }
        let file = self.write_draft(state)?;
        rename_draft(&self.path)?;
        (self.file, self.journal_length, self.is_bulky) = (Some(file), 0, false);
        Ok(())
    }

    fn write_draft(&self, state: &[u8]) -> io::Result<File> {
        let draft = store::draft_of(&self.path);
        let mut file = store::private_file().truncate(true).open(&draft)?;
        file.write_all(&format::file(self.title, state))
            .inspect_err(|_| drop(fs::remove_file(&draft)))?;
        Ok(file)
    }

    /// A failure here loses nothing, as the present file goes on.
    fn begin_successor(&mut self, state: &[u8]) {
        self.is_bulky = false;
        self.successor = self.write_draft(state).ok().and_then(|file| {
            let (handle, path) = (file.try_clone().ok()?, self.path.clone());
            let replace = move || handle.sync_all().map(|()| rename_draft(&path).is_ok());
            Some((file, thread::Builder::new().spawn(replace).ok()?))
        });
        // Counted from 1, so that closing still ends the present file with a snapshot.
        self.journal_length = 1;
    }

    fn adopt_successor(&mut self) {
        let Some((file, thread)) = self.successor.take_if(|(_, thread)| thread.is_finished())
        else {
            return;
        };
        match (thread.join(), &mut self.file) {
            (Ok(Ok(true)), Some(current)) => {
                // On NFS, closing a file waits for its writes.
                let old = std::mem::replace(current, file);
                let _ = thread::Builder::new().spawn(move || drop(old));
            }
            // Some Windows file systems cannot replace a file while it is open.
            (Ok(Ok(false)), Some(_)) if cfg!(windows) => {
                self.file = None;
                self.file = rename_draft(&self.path).ok().map(|()| file);
            }
            _ => {}
        }
    }

    /// With its draft gone, a thread that is still syncing has nothing to rename.
    fn drop_successor(&mut self) {
        self.successor = None;
        let _ = fs::remove_file(store::draft_of(&self.path));
    }
}

fn rename_draft(path: &Path) -> io::Result<()> {
    fs::rename(store::draft_of(path), path)
}

/// Opens a save to add to it, less any record that a crash cut short.
fn open_at(path: &Path, length: u64) -> io::Result<File> {
    use std::io::{Seek, SeekFrom};
    let mut file = File::options().write(true).open(path)?;
    if file.metadata()?.len() != length {
        file.set_len(length)?;
    }
    file.seek(SeekFrom::Start(length))?;
    Ok(file)
}

/// The last resort for a game that cannot be saved at home.
pub fn rescue(title: Title, state: &[u8]) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("whomp-").suffix(".save").tempfile()?;
    file.write_all(&format::file(title, state))?;
    Ok(file.keep()?.1)
}
