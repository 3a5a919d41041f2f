//! An open save file, together with the records that it could not take yet.

use super::lock;
use crate::history::disk;
use crate::history::format;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// A file that records are added to. A failed write leaves the file as it was, and the records
/// wait for the next try. The default has no file, so all of them wait.
#[derive(Default)]
pub struct Ledger {
    file: Option<File>,
    /// Why the file is open only for reading, if it is.
    refusal: Option<io::ErrorKind>,
    length: u64,
    /// How much of the file is known to be on the disk.
    synced: u64,
    waiting: Vec<u8>,
}

impl Ledger {
    /// A new file with what `fill` writes. It is deleted again if that fails.
    pub fn create(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<Self> {
        let create = || {
            let mut file = disk::private_file().create_new(true).open(path)?;
            lock::hold_contents(&file);
            fill(&mut file)?;
            Ok(Self { length: file.stream_position()?, file: Some(file), ..Self::default() })
        };
        let _ = fs::remove_file(path);
        create().inspect_err(|_| drop(fs::remove_file(path)))
    }

    /// Goes on after the first `length` bytes of a file, which may turn out to be read-only.
    pub fn open(path: &Path, length: u64) -> io::Result<Self> {
        let file = File::options().read(true).write(true).open(path);
        let refusal = file.as_ref().err().map(io::Error::kind);
        let file = file.or_else(|_| File::open(path))?;
        lock::hold_contents(&file);
        Ok(Self { file: Some(file), refusal, length, synced: length, waiting: Vec::new() })
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn length(&self) -> u64 {
        self.length
    }

    pub fn file(&self) -> io::Result<&File> {
        self.file.as_ref().ok_or(io::ErrorKind::NotFound.into())
    }

    pub fn add(&mut self, records: &[u8]) {
        self.waiting.extend(records);
    }

    /// Forgets waiting steps and snapshots, for when a new snapshot is about to outdate them.
    pub fn shed_waiting(&mut self) {
        self.waiting = format::chapters_in(&self.waiting[..]).flatten().collect();
    }

    /// One write, unless it fails.
    pub fn flush(&mut self) -> io::Result<()> {
        self.refusal.map_or(Ok(()), Err)?;
        self.file()?.write_all(&self.waiting).inspect_err(|_| drop(self.trim()))?;
        self.length += self.waiting.len() as u64;
        self.waiting.clear();
        Ok(())
    }

    /// Cuts off any part of a record that a crash or a failed write left at the end.
    pub fn trim(&self) -> io::Result<()> {
        let mut file = self.file()?;
        if file.seek(SeekFrom::End(0))? > self.length {
            file.seek(SeekFrom::Start(self.length))?;
            file.set_len(self.length)?;
        }
        Ok(())
    }

    pub fn note_synced(&mut self, length: u64) {
        self.synced = length;
    }

    /// Takes back what may never have reached the disk, and says whether anything is left.
    pub fn keep_only_synced(&self) -> bool {
        let _ = self.file().and_then(|file| file.set_len(self.synced));
        self.synced > 0
    }

    /// Writes out every chapter but the first `skipped` bytes of them.
    pub fn copy_chapters(&self, mut skipped: usize, out: &mut impl Write) -> io::Result<()> {
        let mut copy = |chapter: Vec<u8>| match skipped {
            0 => out.write_all(&chapter),
            _ => {
                skipped = skipped.saturating_sub(chapter.len());
                Ok(())
            }
        };
        if let Some(mut file) = self.file.as_ref() {
            file.rewind()?;
            let mut records = BufReader::new(file.take(self.length));
            let heading = records.skip_until(b'\n');
            let copied = heading.and_then(|_| format::chapters_in(records).try_for_each(&mut copy));
            file.seek(SeekFrom::Start(self.length))?;
            copied?;
        }
        format::chapters_in(&self.waiting[..]).try_for_each(copy)
    }
}
