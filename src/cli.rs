//! Flags in, exit code out.

mod failure;

pub use failure::Failure;
