//! Finished games, move by move: recording them, keeping them, watching and checking them.

mod chapter;
mod check;
mod file;
mod playback;
pub mod shelf;

pub(super) use chapter::Recorder;
pub use check::{Discord, Provenance, Verification};
pub use file::Replay;
pub use playback::{Jump, Playback};
