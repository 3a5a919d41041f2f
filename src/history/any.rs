//! The list of games, for whatever must hold any one of them. The rest of history is generic.

use super::autosave::Autosave;
use super::format::{self, Contents, SaveError};
use super::{Session, Store, store};
use crate::game::{CaveGame, DungeonGame, Hunt, Progress, Quest, Title};
use std::path::Path;

/// Each row is a [`Title`], its game, and how a seed deals that game with no options.
macro_rules! games {
    ($($title:ident($game:ty) = $usual:expr;)*) => {
        /// A session of whichever game a save holds.
        pub enum AnySession {
            $($title(Box<Session<$game>>),)*
        }

        impl AnySession {
            /// A new game with no options.
            pub fn usual(title: Title, seed: u64, store: Option<&Store>) -> Self {
                match title {
                    $(Title::$title => Self::$title(Session::new($usual(seed), store).into()),)*
                }
            }

            pub(super) fn from_contents(contents: &Contents) -> Result<Self, SaveError> {
                Ok(match contents.title {
                    $(Title::$title => Self::$title(Session::read(contents)?.into()),)*
                })
            }

            fn save_to(&mut self, save: Autosave) {
                match self {
                    $(Self::$title(session) => session.save = Some(save),)*
                }
            }

            pub fn progress(&self) -> Progress {
                match self {
                    $(Self::$title(session) => session.progress(),)*
                }
            }

            #[cfg(test)]
            pub(super) fn whole(&self) -> Vec<u8> {
                match self {
                    $(Self::$title(session) => format::encode(&session.state),)*
                }
            }
        }
    };
}

const FITS: &str = "the usual setup suits every seed";

games! {
    Hunt(Hunt) = Hunt::new;
    Dungeon(DungeonGame) = |seed| DungeonGame::new(seed, Default::default()).expect(FITS);
    Cave(CaveGame) = |seed| CaveGame::new(seed, Default::default()).expect(FITS);
    Quest(Quest) = |seed| Quest::new(seed, Default::default()).expect(FITS);
}

impl AnySession {
    /// Takes the save for this process alone, and goes on writing to it.
    pub fn resume(store: &Store, path: &Path) -> Result<Self, SaveError> {
        // Before the lock, so that a wrong name leaves no lock file behind.
        format::read(path)?;
        let lock = store::lock(path)?;
        let contents = format::read(path)?;
        let mut session = Self::from_contents(&contents)?;
        session.save_to(Autosave::resume(store, path, lock, &contents));
        Ok(session)
    }

    /// Reads a save's bytes, with nothing saved from then on.
    pub fn parse(bytes: &[u8]) -> Result<Self, SaveError> {
        Self::from_contents(&format::parse(bytes)?)
    }
}
