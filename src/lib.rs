//! Four terminal games on curses: run `whomp --help`.
//!
//! **This library is not a stable interface.** Its modules are public for reading, and for whomp's
//! own tests and benchmarks, and any release may change them. The command line, the keys, the
//! output formats and the stored files are what later releases keep.
//!
//! [`ui::app`] opens with the way that a key takes through the program.
//!
//! Imports point down this table only, so read from [`cli`] down, or from [`grid`] up.
//!
//! | Layer | Modules |
//! |---|---|
//! | Flags in, exit code out | [`cli`] |
//! | The list of games, and each game whole: rules, screen and built-in player | [`games`] |
//! | For students: the course's files, and the checks of their programs | [`course`] |
//! | What the games' screens share | [`ui`] |
//! | Saves, replays and scores; automatic movement | [`history`], [`travel`] |
//! | What every game's rules supply | [`game`] |
//! | The assignments' subjects: the level, the cave, the monsters, the turn queue | [`dungeon`], [`cave`], [`monsters`], [`events`] |
//! | The terminal, which knows no game | [`io`] |
//! | What everything is made of | [`grid`], [`dice`], [`text`], [`files`] |
//!
//! A game's rules and its built-in player import no interface code. `tests/shape.rs` checks both
//! rules, and lists the exceptions.

pub mod cave;
pub mod cli;
pub mod colour;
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
