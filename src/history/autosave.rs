//! Keeps one game's save up to date.
//!
//! A step is one small write at the end of the file, which the kernel keeps even if the process is
//! killed. Nothing in the file is ever written over, so no failure can harm it.
//!
//! All that the save must hold is in memory too. So there is one answer to every trouble, be it a
//! failed write, a deleted file or one that has grown too long: write a whole new file.
//!
//! A new file leaves out the outdated records, which is called *compacting*. A file has grown too
//! long once it is 1 MiB more than twice what it must hold.
//!
//! An ordinary step does not wait for the disk. Writing a new file does, so a game's first move
//! waits, and so does the rare one that compacts. Leaving or ending a game waits too.

use super::replay::{ChapterStart, Recorder};
use super::save::{Label, LockedSave, SaveFile, Snapshot};
use super::store::{self, Lock, Store};
use super::timeline::{Past, Step};
use super::{format, rescue};
use crate::game::Title;
use crate::{files, text};
use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// After so many steps comes a snapshot, which limits the work of resuming and of seeking.
const JOURNAL_LIMIT: usize = 256;
/// A file is compacted once it is this much more than twice what it must hold.
const SLACK: usize = 1 << 20;
/// Past this size, a replay loses its oldest chapters.
const LONGEST_REPLAY: usize = 16 << 20;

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
    /// It is over and scored, but its replay could not be written, so it was saved instead.
    NoReplay {
        cause: String,
        saved: Box<Closed>,
    },
}

/// The writer of one save.
pub struct Autosave {
    store: Store,
    title: Title,
    path: PathBuf,
    lock: Option<Lock>,
    /// There is no file until the first move.
    has_begun: bool,
    /// The open file, while it holds every record so far.
    file: Option<File>,
    /// How long the file is, and how much of it is known to be on the disk.
    length: usize,
    synced_length: usize,
    /// Why the last step is not in the file, if it is not.
    trouble: Option<String>,

    recorder: Recorder,
    /// The records of the replay so far.
    chapters: VecDeque<Vec<u8>>,
    /// The records of the last snapshot and of the steps since.
    live: Vec<u8>,
    journal_length: usize,
    /// A user's own file outside the saves folder, as it was when it was opened.
    original: Option<Vec<u8>>,
}

impl Autosave {
    /// Touches no file until the first move, or until it is told to [`begin`](Self::begin).
    pub fn new(store: &Store, label: Label, start: ChapterStart, past: &Past) -> Self {
        let title = start.progress.title;
        let kind = match label.daily {
            Some(daily) => format!("daily-{}", daily.date),
            None => title.name().into(),
        };
        Self {
            store: store.clone(),
            title,
            path: store.save_path(&store::fresh_name(&kind)),
            lock: None,
            has_begun: false,
            file: None,
            length: 0,
            synced_length: 0,
            trouble: None,
            live: snapshot_record(label, &start, past),
            recorder: Recorder::new(start),
            chapters: VecDeque::new(),
            journal_length: 0,
            original: None,
        }
    }

    /// Goes on with a save, whose journal the `recorder` has been given.
    pub fn resume(store: &Store, save: LockedSave, recorder: Recorder) -> Self {
        let LockedSave { path, lock, bytes, file } = save;
        let is_ours = store.holds(&path) || rescue::is_a_copy(store, &path);
        Self {
            store: store.clone(),
            title: file.title,
            lock: Some(lock),
            has_begun: true,
            file: open_after(&path, file.live.end).ok(),
            path,
            length: file.live.end,
            synced_length: file.live.end,
            trouble: None,
            recorder,
            chapters: file.chapters.into_iter().map(|chapter| bytes[chapter].to_vec()).collect(),
            live: bytes[file.live].to_vec(),
            journal_length: file.journal.len(),
            original: if is_ours { None } else { Some(bytes) },
        }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Why the last step is not in the file, if it is not.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    pub fn has_journal(&self) -> bool {
        self.journal_length > 0
    }

    /// Makes the file now, without waiting for a move.
    pub fn begin(&mut self) {
        self.has_begun = true;
        self.trouble = self.rewrite().err().map(|error| text::cause(&error));
    }

    /// Writes a step that has just been taken. After a failure every step tries again, so saving
    /// resumes as soon as there is room.
    pub fn add_step(&mut self, step: &Step) {
        let encoded = format::encode(step);
        let record = format::record(format::STEP, &encoded);
        self.recorder.add(&encoded);
        self.live.extend(&record);
        self.journal_length += 1;
        self.has_begun |= step.is_move();
        self.trouble = self.write(&record).err().map(|error| text::cause(&error));
    }

    /// Whether a snapshot should follow this step. A new level always gets one, so that neither
    /// the save nor the replay depends on a later whomp dealing that level again.
    pub fn wants_snapshot_after(&self, step: &Step) -> bool {
        self.journal_length >= JOURNAL_LIMIT || self.recorder.is_arrival(step)
    }

    pub fn start_chapter(&mut self, start: ChapterStart) {
        self.recorder.start_chapter(start);
    }

    /// Writes the chapters that lead up to now, and a snapshot. If that fails no move is lost, as
    /// the journal has them all.
    pub fn add_snapshot(&mut self, label: Label, now: ChapterStart, past: &Past) {
        self.live = snapshot_record(label, &now, past);
        self.journal_length = 0;
        self.recorder.start_chapter(now);
        let chapters = self.recorder.take_chapters();
        let records = [&chapters.concat()[..], &self.live].concat();
        self.chapters.extend(chapters);

        let mut replay_size: usize = self.chapters.iter().map(Vec::len).sum();
        while replay_size > LONGEST_REPLAY {
            replay_size -= self.chapters.pop_front().map_or(0, |oldest| oldest.len());
        }
        if self.write(&records).is_ok() {
            self.trouble = None;
            if self.length > 2 * (replay_size + self.live.len()) + SLACK {
                self.compact();
            }
        }
    }

    /// Makes the next write replace the file, for when new records would not belong in it.
    pub fn abandon_file(&mut self) {
        self.file = None;
    }

    /// The records of the replay, up to the last snapshot.
    pub fn chapters(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for chapter in &self.chapters {
            bytes.extend(chapter);
        }
        bytes
    }

    fn whole_file(&self) -> Vec<u8> {
        [&format::SAVE.line(self.title)[..], &self.chapters(), &self.live].concat()
    }

    /// Adds records to the file, or else writes a new one.
    fn write(&mut self, records: &[u8]) -> io::Result<()> {
        if !self.has_begun {
            return Ok(());
        }
        match &mut self.file {
            Some(file) if !store::is_gone(&self.path) => {
                if file.write_all(records).is_ok() {
                    self.length += records.len();
                    return Ok(());
                }
                // Leave no half of a record behind.
                let _ = file.set_len(self.length as u64);
            }
            _ => {}
        }
        self.rewrite()
    }

    /// Replaces the file with one that has no outdated records, and waits for the disk.
    fn rewrite(&mut self) -> io::Result<()> {
        // SMB and Windows will not replace a file that is open.
        self.file = None;
        if store::is_gone(&self.path) {
            // The lock file may have been deleted with it.
            self.lock = None;
            store::create_folder_of(&self.path)?;
        }
        if self.lock.is_none() {
            self.lock = Some(Lock::take(&self.path).map_err(io::Error::other)?);
        }
        let bytes = self.whole_file();
        store::write(&self.path, &bytes)?;
        self.length = bytes.len();
        self.synced_length = bytes.len();
        self.file = open_after(&self.path, bytes.len()).ok();
        Ok(())
    }

    /// Where there is no room for a second file, the long one goes on.
    fn compact(&mut self) {
        if self.rewrite().is_err() && self.is_file_unchanged() {
            self.file = open_after(&self.path, self.length).ok();
        }
    }

    fn is_file_unchanged(&self) -> bool {
        self.path.metadata().is_ok_and(|metadata| metadata.len() == self.length as u64)
    }

    /// Makes sure that the game is on the disk, or else rescues it.
    pub fn close(mut self) -> Closed {
        let file = self.file.take().map_or_else(|| File::open(&self.path), Ok);
        let has_lost_writes = file.is_ok_and(|file| {
            // `whomp continue` takes the save that was left last.
            let _ = file.set_modified(SystemTime::now());
            files::sync(&file, &self.path).is_err()
        });
        // The file is read back, as NFS may lose a write that it had accepted.
        let is_on_disk = self.trouble.is_none()
            && !has_lost_writes
            && SaveFile::read(&self.path).is_ok_and(|file| file.live.end == self.length);
        if !is_on_disk {
            if let Err(error) = self.rewrite() {
                let rescued = self.rescue(has_lost_writes).ok();
                return Closed::NotSaved { cause: text::cause(&error), rescued };
            }
        }
        if self.store.names_of(&self.path).is_empty() {
            Closed::SavedAs(self.path)
        } else {
            Closed::Saved
        }
    }

    /// A file that has lost writes may have holes. So once the copy is safe, the file goes back to
    /// what is known to be on the disk.
    fn rescue(&self, has_lost_writes: bool) -> io::Result<PathBuf> {
        let copy = rescue::write(&self.store, &self.path, &self.whole_file())?;
        if has_lost_writes && self.is_file_unchanged() {
            let _ = open_after(&self.path, self.synced_length);
        }
        Ok(rescue::name_after(&self.store, copy, &self.path))
    }

    /// For when the game has its score and its replay. A save of ours is deleted. The user's own
    /// file outside the saves folder is put back as it was, and only links to it are deleted.
    pub fn remove(mut self) -> io::Result<()> {
        self.file = None;
        let Some(original) = &self.original else {
            return self.store.delete(&self.path, self.lock.take());
        };
        for link in self.store.names_of(&self.path) {
            fs::remove_file(link)?;
        }
        // If this fails, the file still holds the finished game, which cannot score again.
        let _ = store::write(&self.path, original);
        store::remove_lock(&self.path, self.lock.take());
        Ok(())
    }
}

fn snapshot_record(label: Label, now: &ChapterStart, past: &Past) -> Vec<u8> {
    let snapshot = Snapshot {
        label,
        rules: now.opening.rules.clone(),
        progress: now.progress,
        game: format::pack(&now.game),
        past: format::pack(&format::encode(past)),
    };
    format::record(format::SNAPSHOT, &format::encode(&snapshot))
}

/// Opens a save to write after its first `length` bytes, and cuts off whatever lies there.
fn open_after(path: &Path, length: usize) -> io::Result<File> {
    let length = length as u64;
    let mut file = File::options().read(true).write(true).open(path)?;
    store::lock_contents(&file);
    if file.metadata()?.len() > length {
        file.set_len(length)?;
    }
    file.seek(SeekFrom::Start(length))?;
    Ok(file)
}
