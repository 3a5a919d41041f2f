//! Undo, saves, replays and scores, written once for all games.
//!
//! Screens change a game only through a [`Session`]. It turns each change into a *step*, and adds
//! that to the end of the save at once. Every few hundred steps the save gets a *snapshot* of the
//! whole game, and the steps before it are packed into a *chapter* of the replay. The save carries
//! those chapters until the game ends, and is then traded for a score and a replay.

mod autosave;
mod check;
pub mod daily;
mod format;
mod migrate;
mod playback;
pub mod replay;
mod rescue;
mod save;
pub mod scores;
pub mod seen;
mod session;
pub mod shelf;
mod store;
#[cfg(test)]
mod tests;
mod timeline;

pub use autosave::Closed;
pub use daily::{Daily, Day};
pub use format::SaveError;
pub use session::Session;
pub use store::{Store, Unfinished};
pub use timeline::Mark;

use crate::game::{Progress, Title};
use crate::games::cave::rules::CaveGame;
use crate::games::dungeon::rules::DungeonGame;
use crate::games::hunt::rules::Hunt;
use crate::games::quest::rules::Quest;
use check::{ReplayError, Verification};
use playback::Playback;
use replay::Replay;
use save::{LockedSave, SaveFile};
use std::path::Path;

/// Writes the types that can hold any one of the games, from rows of a [`Title`] and its game.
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
            /// Takes a save for this process alone, and goes on writing to it.
            pub fn resume(store: &Store, path: &Path) -> Result<Self, SaveError> {
                let save = LockedSave::open(store, path)?;
                Ok(match save.file.title {
                    $(Title::$title => Self::$title(Session::resume(store, save)?.into()),)*
                })
            }

            /// Reads a save's bytes. Nothing is saved from then on.
            pub fn parse(bytes: &[u8]) -> Result<Self, SaveError> {
                let file = SaveFile::parse(bytes)?;
                Ok(match file.title {
                    $(Title::$title => Self::$title(Session::read(&file)?.into()),)*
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
            fn whole(&self) -> Vec<u8> {
                match self {
                    $(Self::$title(session) => tests::whole(session),)*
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
            pub fn verify(&self) -> Result<Verification, ReplayError> {
                match self.title {
                    $(Title::$title => check::verify::<$game>(self),)*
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
