//! whomp is a program, not a library: run `whomp --help`.
//!
//! The modules are public only for its own tests and benchmarks, and may change in any release.
//! They are listed from the top layer down, and each imports only those after it.

#[doc(hidden)]
pub mod cli;

#[doc(hidden)]
pub mod io;

#[doc(hidden)]
pub mod history;
#[doc(hidden)]
pub mod players;

#[doc(hidden)]
pub mod game;

#[doc(hidden)]
pub mod monsters;

#[doc(hidden)]
pub mod cave;
#[doc(hidden)]
pub mod dungeon;
#[doc(hidden)]
pub mod events;

#[doc(hidden)]
pub mod dice;
#[doc(hidden)]
pub mod text;
