//! The list of games, for whatever must hold any one of them. The rest of history is generic.

use super::format::SaveError;
use super::replay::{Discord, Playback, Replay, Verification};
use super::save::lock::Lock;
use super::save::{SaveFile, rescue};
use super::session::Session;
use super::store::Store;
use crate::game::{CaveGame, DungeonGame, Hunt, Progress, Quest, Title};
use std::path::{Path, PathBuf};

/// Each row is a [`Title`] and its game.
macro_rules! games {
    ($($title:ident($game:ty),)*) => {
        /// A session of whichever game a save holds.
        pub enum AnySession {
            $($title(Box<Session<$game>>),)*
        }

        /// A playback of whichever game a replay holds.
        pub enum AnyPlayback {
            $($title(Box<Playback<$game>>),)*
        }

        $(impl From<Session<$game>> for AnySession {
            fn from(session: Session<$game>) -> Self {
                Self::$title(session.into())
            }
        })*

        impl AnySession {
            pub(super) fn read(file: &SaveFile) -> Result<Self, SaveError> {
                Ok(match file.title {
                    $(Title::$title => Self::$title(Session::read(file)?.into()),)*
                })
            }

            fn resume_locked(store: &Store, path: PathBuf, lock: Lock) -> Result<Self, SaveError> {
                let bytes = SaveFile::bytes_of(&path)?;
                let file = SaveFile::parse(&bytes)?;
                let (place, read) = ((path, lock), (&file, &bytes[..]));
                Ok(match file.title {
                    $(Title::$title => Self::$title(Session::resume(store, place, read)?.into()),)*
                })
            }

            pub fn progress(&self) -> Progress {
                match self {
                    $(Self::$title(session) => session.progress(),)*
                }
            }

            /// See [`Session::take_notices`].
            pub fn take_notices(&mut self) -> Vec<String> {
                match self {
                    $(Self::$title(session) => session.take_notices(),)*
                }
            }

            #[cfg(test)]
            pub(super) fn whole(&self) -> Vec<u8> {
                match self {
                    $(Self::$title(session) => super::tests::whole(session),)*
                }
            }
        }

        impl AnyPlayback {
            pub fn new(replay: Replay) -> Result<Self, SaveError> {
                Ok(match replay.title {
                    $(Title::$title => Self::$title(Playback::new(replay)?.into()),)*
                })
            }
        }

        impl Replay {
            /// Plays every move, to see that the replay is whole and true.
            pub fn check(&self) -> Result<Verification, Discord> {
                match self.title {
                    $(Title::$title => self.check_as::<$game>(),)*
                }
            }
        }
    };
}

games! {
    Hunt(Hunt),
    Dungeon(DungeonGame),
    Cave(CaveGame),
    Quest(Quest),
}

impl AnySession {
    /// Takes the save for this process alone, and goes on writing to it.
    pub fn resume(store: &Store, path: &Path) -> Result<Self, SaveError> {
        // Before the lock, so that a wrong name leaves no lock file behind.
        SaveFile::read(path)?;
        let path = rescue::bring_home(store, path).unwrap_or_else(|| path.into());
        // Replacing a link would leave the save that it leads to behind.
        let path =
            if path.is_symlink() { path.canonicalize()? } else { std::path::absolute(path)? };
        let lock = Lock::take(&path)?;
        Self::resume_locked(store, path, lock)
    }

    /// Reads a save's bytes, with nothing saved from then on.
    pub fn parse(bytes: &[u8]) -> Result<Self, SaveError> {
        Self::read(&SaveFile::parse(bytes)?)
    }
}
