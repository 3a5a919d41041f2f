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
pub mod replay_folder;
mod rescue;
mod save;
pub mod scores;
pub mod seen;
mod session;
mod store;
#[cfg(test)]
mod tests;
mod timeline;

pub use autosave::Closed;
pub use daily::{Daily, Day};
pub use format::SaveError;
pub use save::{LockedSave, SaveFile};
pub use session::Session;
pub use store::{Store, Unfinished};
pub use timeline::Mark;
