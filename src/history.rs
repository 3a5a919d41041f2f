//! Undo, saves, replays and scores, written once for all games.
//!
//! A [`Session`] turns each change into a step. Steps go to the save's journal at once, and every
//! few hundred are packed into a chapter of the replay, which the save carries until the game ends.

mod any;
pub mod daily;
mod day;
mod disk;
mod format;
mod keeper;
mod listing;
mod past;
pub mod replay;
mod resume;
mod save;
pub mod scores;
mod session;
mod step;
mod store;
#[cfg(test)]
mod tests;
mod timeline;
mod undo;

pub use any::{AnyPlayback, AnySession};
pub use day::{Daily, Day};
pub use format::SaveError;
pub use listing::Unfinished;
pub use save::Closed;
pub use session::Session;
pub use step::Mark;
pub use store::Store;
