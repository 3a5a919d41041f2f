pub mod cave;
pub mod cli;
pub mod dice;
pub mod dungeon;
pub mod events;
pub mod io;
pub mod text;
