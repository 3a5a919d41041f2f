//! The terminal, keys, frames, commands, settings and logging. It knows no game.

pub mod commands;
pub mod frame;
pub mod key;
pub mod keymap;
pub mod logging;
pub mod settings;
pub mod terminal;
