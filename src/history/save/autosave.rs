//! Keeps one game's save up to date, without making a move wait for the disk.
//!
//! A step is one small write at the end of the file, which the kernel keeps even if the process is
//! killed. Nothing that is in the file is ever written over, so no failure can harm it. Now and
//! then a draft without the outdated records replaces it. The draft must be synced before the
//! rename, so a thread does both, and meanwhile records go to both files: whichever has the name
//! is complete.

use super::file::SaveFile;
use super::ledger::Ledger;
use super::lock::{self, Lock};
use super::rescue;
use crate::game::Title;
use crate::history::disk;
use crate::history::format::{self, SaveError};
use crate::history::store::Store;
use crate::text;
use std::fs::{self, File};
use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

/// A file is replaced once it is this much more than twice what it must hold.
const SLACK: u64 = 256 << 10;
/// Past this size, a replay loses its oldest chapters.
const LONGEST_REPLAY: usize = 16 << 20;
/// Often enough for every key of a person, and rarely enough to cost travel nothing.
const LOOK_FOR_DELETION: Duration = Duration::from_millis(1);

/// What became of a game that was left.
#[derive(Debug)]
pub enum Closed {
    NothingToSave,
    /// It is the one that `whomp continue` resumes.
    Saved,
    /// It is in a file outside the saves folder.
    SavedAs(PathBuf),
    /// `rescued` is a copy in the temporary folder.
    NotSaved {
        cause: String,
        rescued: Option<PathBuf>,
    },
}

/// The writer of one save.
pub struct Autosave {
    store: Store,
    title: Title,
    path: PathBuf,
    lock: Option<Lock>,
    phase: Saving,
    ledger: Ledger,
    /// The last snapshot and the steps since, from which a new file can always be made.
    live: Vec<u8>,
    replay_size: usize,
    replace_at: u64,
    last_look: Instant,
}

/// How a save's file stands. Each cause is why the last record is not in it.
enum Saving {
    /// There is no file until the first move.
    Unbegun,
    /// The file is the save, and takes records as they come.
    Appending,
    /// The file is the save, but a write failed.
    Behind(String),
    /// The file is gone, in an older format or unwritable, so it takes a new one.
    Detached(String),
    /// A thread is syncing a draft, to rename it. Until then the file stands as it did `before`.
    Replacing { before: Box<Saving>, draft: Draft },
}

/// A new file that does not have the save's name yet.
struct Draft {
    ledger: Ledger,
    /// How much its thread syncs.
    first_length: u64,
    thread: JoinHandle<io::Result<()>>,
}

impl Saving {
    fn trouble(&self) -> Option<&str> {
        match self {
            Saving::Unbegun | Saving::Appending => None,
            Saving::Behind(cause) | Saving::Detached(cause) => Some(cause),
            Saving::Replacing { before, .. } => before.trouble(),
        }
    }

    fn detached(error: io::Error) -> Self {
        Saving::Detached(text::cause(&error))
    }
}

impl Autosave {
    /// Touches no file until it is told to [`begin`](Self::begin).
    pub fn new(store: &Store, title: Title, path: PathBuf, snapshot: Vec<u8>) -> Self {
        Self {
            store: store.clone(),
            title,
            path,
            lock: None,
            phase: Saving::Unbegun,
            ledger: Ledger::default(),
            live: snapshot,
            replay_size: 0,
            replace_at: 0,
            last_look: Instant::now(),
        }
    }

    /// Goes on with the `file` that was parsed from `bytes`.
    pub fn resume(
        store: &Store,
        path: PathBuf,
        lock: Lock,
        (file, bytes): (&SaveFile, &[u8]),
    ) -> Result<Self, SaveError> {
        let ledger = Ledger::open(&path, file.live.end as u64)?;
        Ok(Self {
            lock: Some(lock),
            phase: ledger.trim().map_or_else(Saving::detached, |()| Saving::Appending),
            ledger,
            replay_size: file.replay_size,
            replace_at: 2 * (file.replay_size + file.live.len()) as u64 + SLACK,
            ..Self::new(store, file.title, path, bytes[file.live.clone()].to_vec())
        })
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has_begun(&self) -> bool {
        !matches!(self.phase, Saving::Unbegun)
    }

    /// Why the last record is not in the file, if it is not.
    pub fn trouble(&self) -> Option<&str> {
        self.phase.trouble()
    }

    pub fn add_step(&mut self, record: &[u8]) {
        self.live.extend(record);
        self.ledgers().for_each(|ledger| ledger.add(record));
    }

    /// Adds a snapshot, after the chapters that lead up to it.
    pub fn add_snapshot(&mut self, chapters: &[u8], snapshot: Vec<u8>) {
        for ledger in self.ledgers() {
            ledger.shed_waiting();
            ledger.add(chapters);
            ledger.add(&snapshot);
        }
        self.replay_size += chapters.len();
        self.live = snapshot;
    }

    fn ledgers(&mut self) -> impl Iterator<Item = &mut Ledger> {
        let draft = match &mut self.phase {
            Saving::Replacing { draft, .. } => Some(&mut draft.ledger),
            _ => None,
        };
        draft.into_iter().chain([&mut self.ledger])
    }

    /// Lets the next [`write`](Self::write) make the file.
    pub fn begin(&mut self) {
        if !self.has_begun() {
            self.phase = Saving::detached(io::ErrorKind::NotFound.into());
        }
    }

    /// Writes what has been added. After a failure each call tries again, so saving resumes as
    /// soon as there is room.
    pub fn write(&mut self) {
        if self.last_look.elapsed() > LOOK_FOR_DELETION {
            self.look_for_deletion();
        }
        if matches!(&self.phase, Saving::Replacing { draft, .. } if draft.thread.is_finished()) {
            self.await_draft();
        }
        self.phase = match mem::replace(&mut self.phase, Saving::Unbegun) {
            Saving::Detached(_) if disk::is_gone(&self.path) => {
                self.create().map_or_else(Saving::detached, |()| Saving::Appending)
            }
            before @ Saving::Detached(_) => self.begin_replacing(before),
            Saving::Appending if self.ledger.length() > self.replace_at => {
                let before = self.append(Saving::Appending);
                self.begin_replacing(before)
            }
            phase => self.append(phase),
        };
    }

    fn append(&mut self, phase: Saving) -> Saving {
        let behind = |error| Saving::Behind(text::cause(&error));
        match phase {
            Saving::Unbegun | Saving::Detached(_) => phase,
            Saving::Appending if !self.ledger.has_waiting() => phase,
            Saving::Appending | Saving::Behind(_) => match self.ledger.flush() {
                Ok(()) => Saving::Appending,
                Err(error) if is_passing(&error) => behind(error),
                Err(error) => Saving::detached(error),
            },
            Saving::Replacing { before, mut draft } => {
                let before = match (self.append(*before), draft.ledger.flush()) {
                    (Saving::Appending, Err(error)) => behind(error),
                    (before, _) => before,
                };
                Saving::Replacing { before: before.into(), draft }
            }
        }
    }

    fn look_for_deletion(&mut self) {
        self.last_look = Instant::now();
        if self.has_begun() && disk::is_gone(&self.path) {
            self.await_draft();
            (self.lock, self.phase) = (None, Saving::detached(io::ErrorKind::NotFound.into()));
        }
    }

    /// With no file to lose, the draft needs no sync.
    fn create(&mut self) -> io::Result<()> {
        let draft = self.write_draft()?;
        rename_draft(&self.path)?;
        self.adopt(draft);
        Ok(())
    }

    fn write_draft(&mut self) -> io::Result<Ledger> {
        disk::create_folder_of(&self.path)?;
        if self.lock.is_none() {
            self.lock = Some(Lock::take(&self.path).map_err(io::Error::other)?);
        }
        Ledger::create(&disk::draft_of(&self.path), |file| self.copy_to(file))
    }

    fn copy_to(&self, file: &mut File) -> io::Result<()> {
        file.write_all(&format::SAVE.line(self.title))?;
        self.copy_chapters(file)?;
        file.write_all(&self.live)
    }

    /// Writes out the replay so far.
    pub fn copy_chapters(&self, file: &mut File) -> io::Result<()> {
        self.ledger.copy_chapters(self.replay_size.saturating_sub(LONGEST_REPLAY), file)
    }

    fn adopt(&mut self, draft: Ledger) {
        self.replay_size = self.replay_size.min(LONGEST_REPLAY);
        self.replace_at = 2 * draft.length() + SLACK;
        let old = mem::replace(&mut self.ledger, draft);
        if old.length() > 0 {
            // On NFS, closing a file waits for its writes.
            let _ = thread::Builder::new().spawn(move || drop(old));
        }
    }

    /// A failure here loses nothing, as the file goes on as it did `before`.
    fn begin_replacing(&mut self, before: Saving) -> Saving {
        self.replace_at = self.ledger.length() + SLACK;
        let draft = self.write_draft().and_then(|ledger| {
            let (file, path) = (ledger.file()?.try_clone()?, self.path.clone());
            let replace = move || disk::sync(&file, &path).and_then(|()| rename_draft(&path));
            let thread = thread::Builder::new().spawn(replace)?;
            Ok(Draft { first_length: ledger.length(), ledger, thread })
        });
        match (draft, before) {
            (Ok(draft), before) => Saving::Replacing { before: before.into(), draft },
            (Err(error), Saving::Detached(_)) => Saving::detached(error),
            (Err(_), before) => before,
        }
    }

    fn await_draft(&mut self) {
        self.phase = match mem::replace(&mut self.phase, Saving::Unbegun) {
            Saving::Replacing { before, draft: Draft { mut ledger, first_length, thread } } => {
                match (thread.join().unwrap_or(Err(io::ErrorKind::Other.into())), *before) {
                    (Ok(()), _) => {
                        ledger.note_synced(first_length);
                        self.adopt(ledger);
                        self.append(Saving::Appending)
                    }
                    // Some Windows file systems cannot replace a file while it is open.
                    (Err(error), _) if cfg!(windows) && error.kind() == DENIED => {
                        self.ledger = ledger;
                        let renamed = rename_draft(&self.path);
                        renamed.map_or_else(Saving::detached, |()| self.append(Saving::Appending))
                    }
                    (Err(error), before) => {
                        let _ = fs::remove_file(disk::draft_of(&self.path));
                        let is_detached = matches!(before, Saving::Detached(_));
                        if is_detached { Saving::detached(error) } else { before }
                    }
                }
            }
            phase => phase,
        };
    }

    /// Replaces the file, and waits until that is on the disk.
    pub fn rewrite(&mut self) {
        self.await_draft();
        self.phase = self.begin_replacing(Saving::Detached(String::new()));
        self.await_draft();
    }

    /// Brings the file up to date if that can be done, and waits for any draft.
    pub fn catch_up(&mut self) {
        self.look_for_deletion();
        self.write();
        self.await_draft();
    }

    /// Makes sure that the game is on the disk, or else rescues it. Call [`Self::catch_up`] first.
    pub fn close(mut self) -> Closed {
        let is_up_to_date = self.trouble().is_none();
        if is_up_to_date {
            // If only a closing snapshot finds no room, the journal still has every move.
            let _ = self.ledger.flush();
        }
        let is_doubtful = is_up_to_date && !self.is_on_disk();
        if is_doubtful || !is_up_to_date {
            self.rewrite();
        }
        match self.trouble().map(str::to_owned) {
            Some(cause) => Closed::NotSaved { cause, rescued: self.rescue(is_doubtful).ok() },
            None => {
                let _ = self.ledger.file().and_then(|file| file.set_modified(SystemTime::now()));
                if self.is_listed() { Closed::Saved } else { Closed::SavedAs(self.path) }
            }
        }
    }

    /// Also reads it back, since NFS may have lost a write that it had accepted.
    fn is_on_disk(&self) -> bool {
        let is_whole = |read: SaveFile| read.live.end as u64 == self.ledger.length();
        self.ledger.file().and_then(|file| disk::sync(file, &self.path)).is_ok()
            && SaveFile::read(&self.path).is_ok_and(is_whole)
    }

    fn is_listed(&self) -> bool {
        let saves = disk::files_in(&self.store.saves_folder(), "save").unwrap_or_default();
        let real = self.path.canonicalize().ok();
        let is_it = |save: &PathBuf| real.is_some() && save.canonicalize().ok() == real;
        saves.contains(&self.path) || saves.iter().any(is_it)
    }

    /// A doubtful file may have holes, so it goes back to what is known to be on the disk.
    fn rescue(&self, is_doubtful: bool) -> io::Result<PathBuf> {
        rescue::write(
            &self.store,
            &self.path,
            |file| self.copy_to(file),
            || {
                if is_doubtful && !self.ledger.keep_only_synced() {
                    let _ = fs::remove_file(&self.path);
                }
            },
        )
    }

    pub fn delete(mut self) -> io::Result<()> {
        self.await_draft();
        self.ledger = Ledger::default();
        lock::delete(&self.path, self.lock.take())
    }
}

const DENIED: io::ErrorKind = io::ErrorKind::PermissionDenied;

/// Whether the same file may take the write later.
fn is_passing(error: &io::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}

fn rename_draft(path: &Path) -> io::Result<()> {
    fs::rename(disk::draft_of(path), path)
}
