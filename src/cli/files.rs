//! The commands that make, print, check and compare the course's files. None needs a terminal.

mod check;
mod compare;
mod records;
mod show;
mod source;
mod write;

pub use source::{FileSource, default_path, parse_position, save};

use super::failure::Failure;

/// A command that works on files.
#[derive(Debug, clap::Subcommand)]
pub enum FileCommand {
    /// Write a new level as an RLG327 dungeon file
    ///
    /// The level keeps the first assignment's rules for its term. The same --seed gives the same
    /// file.
    Generate(write::GenerateArgs),
    /// Print a dungeon file's level and distance maps, or a description file's records
    ///
    /// Rooms are '.', corridors '#', stairs '<' and '>', and the PC is '@'. A distance map has the
    /// last digit of each distance, and 'X' for an open cell that cannot be reached.
    Show(show::ShowArgs),
    /// Name the faults of dungeon files, and of monster and object descriptions
    ///
    /// Each fault comes with its byte offset or its line. A remark, as on a disconnected level, is
    /// no fault. Exits with 0 if every file is sound, and with 1 if not.
    Check(check::CheckArgs),
    /// Check the distance maps that your own program printed
    ///
    /// Finds the walking map and the tunnelling map among other output. Exits with 0 if both are
    /// right. Otherwise it shows the first wrong cell, names the likely cause and exits with 1.
    Compare(compare::CompareArgs),
    /// Write a dungeon file in another term's layout
    ///
    /// Warns of whatever the layout cannot hold, and refuses a level that does not fit.
    Convert(write::ConvertArgs),
}

impl FileCommand {
    pub fn run(self, seed: Option<u64>) -> Result<(), Failure> {
        match self {
            Self::Generate(args) => args.run(seed),
            Self::Show(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Compare(args) => args.run(),
            Self::Convert(args) => args.run(seed),
        }
    }
}
