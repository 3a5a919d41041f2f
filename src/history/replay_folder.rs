//! The folder of replays that are kept automatically, and which are deleted when it is full.

use super::scores::{self, Score};
use super::store::{self, Store};
use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

const SIZE_LIMIT: u64 = 20 << 20;

/// The replays, the latest game first.
pub fn list(store: &Store) -> io::Result<Vec<PathBuf>> {
    store::files_in(&store.replays_folder(), "replay").map(store::newest_first)
}

/// A score's replay, if it is still kept.
pub fn of(store: &Store, score: &Score) -> Option<PathBuf> {
    path_for(store, score).filter(|path| path.is_file())
}

fn path_for(store: &Store, score: &Score) -> Option<PathBuf> {
    let name = Path::new(score.replay.as_ref()?).file_name()?;
    Some(store.replays_folder().join(name))
}

/// Keeps a game's replay under the name that its score has for it, unless it is there already.
pub(super) fn add(store: &Store, score: &Score, replay: &[u8]) -> io::Result<()> {
    let Some(path) = path_for(store, score).filter(|path| !path.is_file()) else { return Ok(()) };
    store::write(&path, replay)?;
    make_room(store, &path, SIZE_LIMIT);
    Ok(())
}

/// Deletes the oldest losses and then the oldest wins. Only a file that a score names is ours to
/// count and delete: any other has been named by the player.
pub(super) fn make_room(store: &Store, newest: &Path, limit: u64) {
    let mut is_win = BTreeMap::new();
    for score in scores::read(store).0 {
        is_win.extend(path_for(store, &score).map(|path| (path, score.is_win())));
    }
    let mut replays = list(store).unwrap_or_default();
    replays.retain(|path| is_win.contains_key(path));
    replays.reverse();
    replays.sort_by_key(|path| is_win[path]);

    let size = |path: &Path| path.metadata().map_or(0, |metadata| metadata.len());
    let mut used: u64 = replays.iter().map(|path| size(path)).sum();
    for path in replays {
        let freed = size(&path);
        if used > limit && path != newest && fs::remove_file(&path).is_ok() {
            used = used.saturating_sub(freed);
        }
    }
}
