//! An unfinished game's file: what it holds, and how it is kept up to date on any disk.

mod autosave;
mod file;
mod ledger;
pub mod lock;
pub mod migrate;
pub mod rescue;
mod snapshot;

pub use autosave::{Autosave, Closed};
pub use file::SaveFile;
pub use snapshot::{Label, Snapshot};
