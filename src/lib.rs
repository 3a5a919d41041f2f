//! Four terminal games on curses: run `whomp --help`.
//!
//! **This library is not a stable interface.** Its modules are public for reading, and for whomp's
//! own tests and benchmarks, and any release may change them. The command line, the keys, the
//! output formats and the stored files are what later releases keep.
//!
//! Imports point down this table only, so read from [`cli`] down, or from [`grid`] up.
//!
//! | Layer | Modules |
//! |---|---|
//! | Flags in, exit code out | [`cli`] |
//! | What is shown, and how a key is answered | [`screens`] |
//! | Saves and replays; whatever chooses moves | [`history`], [`players`] |
//! | The rule sets | [`game`] |
//! | Who and what is in a game | [`beasts`], [`monsters`], [`items`] |
//! | Where and when it is played | [`cave`], [`dungeon`], [`descriptions`], [`events`] |
//! | The terminal, which knows no game | [`io`] |
//! | What everything is made of | [`grid`], [`dice`], [`text`], [`files`] |

pub mod cave;
pub mod cli;
pub mod course;
pub mod dice;
pub mod dungeon;
pub mod events;
pub mod files;
pub mod game;
pub mod games;
pub mod grid;
pub mod history;
pub mod io;
pub mod monsters;
#[cfg(test)]
mod testing;
pub mod text;
pub mod travel;
pub mod ui;
