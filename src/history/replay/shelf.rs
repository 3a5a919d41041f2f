//! The folder of replays that are kept automatically, and what leaves it when it is full.

use super::file::Epilogue;
use crate::history::disk;
use crate::history::format;
use crate::history::scores::Score;
use crate::history::store::Store;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const ROOM: u64 = 20 << 20;
const WON: &str = "-won.replay";
const LOST: &str = "-lost.replay";

/// The replays, the latest game first.
pub fn list(store: &Store) -> io::Result<Vec<PathBuf>> {
    disk::files_in(&store.replays_folder(), "replay").map(disk::newest_first)
}

/// A score's replay, if it is still kept.
pub fn of(store: &Store, score: &Score) -> Option<PathBuf> {
    let name = Path::new(score.replay.as_ref()?).file_name()?;
    Some(store.replays_folder().join(name)).filter(|path| path.is_file())
}

/// The name tells wins from losses, so that making room needs to open no file.
pub(in crate::history) fn file_name(name: &str, is_win: bool) -> String {
    format!("{name}{}", if is_win { WON } else { LOST })
}

/// Keeps a game's replay, under the name that its score has for it.
pub(in crate::history) fn add(
    store: &Store,
    score: &Score,
    is_recorded_whole: bool,
    write_chapters: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let path = store.replays_folder().join(score.replay.as_ref().ok_or(io::ErrorKind::NotFound)?);
    // The name may be the player's own for a save, which is nobody else's business.
    let mut score = score.clone();
    score.replay = None;
    disk::write_whole(&path, |file| {
        file.write_all(&format::REPLAY.line(score.progress.title))?;
        write_chapters(file)?;
        let epilogue = format::encode(&Epilogue { score, is_recorded_whole });
        file.write_all(&format::record(format::EPILOGUE, &epilogue))
    })?;
    make_room(store, &path, ROOM);
    Ok(())
}

/// Deletes the oldest losses and then the oldest wins, but no file that a person has named.
pub(in crate::history) fn make_room(store: &Store, newest: &Path, room: u64) {
    let size = |path: &Path| path.metadata().map_or(0, |it| it.len());
    let replays = list(store).unwrap_or_default();
    let ending_in = |end: &'static str| {
        replays.iter().rev().filter(move |path| path.to_string_lossy().ends_with(end))
    };
    let in_order = || ending_in(LOST).chain(ending_in(WON));
    let mut used: u64 = in_order().map(|path| size(path)).sum();
    for path in in_order().filter(|path| *path != newest) {
        if used <= room {
            break;
        }
        let freed = size(path);
        if fs::remove_file(path).is_ok() {
            used = used.saturating_sub(freed);
        }
    }
}
