//! Where a user's saves, scores and replays are kept.

use super::day::unix_time;
use crate::dice;
use std::path::{Path, PathBuf};

/// The user's folder of saves, scores and replays.
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
    /// On another disk, for games that cannot be saved at home.
    refuge: PathBuf,
}

impl Store {
    /// The platform's usual place. `None` if the user has no home.
    pub fn of_user() -> Option<Self> {
        let folder = directories::BaseDirs::new()?.data_local_dir().join("whomp");
        Some(Self { folder, refuge: std::env::temp_dir() })
    }

    /// A store that writes only inside this folder.
    pub fn at(folder: PathBuf) -> Self {
        Self { refuge: folder.clone(), folder }
    }

    pub fn saves_folder(&self) -> PathBuf {
        self.folder.join("saves")
    }

    pub fn scores_folder(&self) -> PathBuf {
        self.folder.join("scores")
    }

    pub fn replays_folder(&self) -> PathBuf {
        self.folder.join("replays")
    }

    pub(super) fn daily_folder(&self) -> PathBuf {
        self.folder.join("daily")
    }

    pub(super) fn refuge(&self) -> &Path {
        &self.refuge
    }

    pub(super) fn save_path(&self, name: &str) -> PathBuf {
        self.saves_folder().join(format!("{name}.save"))
    }
}

/// A name that no other game has, even on another machine with the same home.
pub(super) fn fresh_name(kind: &str) -> String {
    format!("{kind}-{}-{:09}", unix_time(), dice::fresh_seed())
}
