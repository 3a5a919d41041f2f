//! `whomp compare`: a program's printed distance maps against the right ones.

use super::source::{FileSource, parse_position, report};
use crate::cli::failure::Failure;
use crate::dungeon::compare::{self, Comparison, Sheet};
use crate::dungeon::file;
use crate::dungeon::paths::Gait;
use crate::grid::Pos;
use crate::text;
use std::path::PathBuf;

/// The arguments of `whomp compare`.
#[derive(Debug, clap::Args)]
pub struct CompareArgs {
    /// The dungeon file that your program loaded
    file: PathBuf,
    /// What your program printed, or - for stdin
    output: PathBuf,
    /// The PC's row and column, from 0 [default: the position in the file, or else in the output]
    #[arg(long, value_name = "Y,X", value_parser = parse_position)]
    pc: Option<Pos>,
}

impl CompareArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (source, output) = (FileSource::new(self.file), FileSource::new(self.output));
        if source.path().is_none() && output.path().is_none() {
            return Err(Failure::usage("only one of FILE and OUTPUT can be - for stdin"));
        }
        let file = source.dungeon(&source.read(file::SIZE_LIMIT)?, self.pc)?;
        let level = file.level();
        let sheet = Sheet::new(&text::decode(&output.read(compare::SIZE_LIMIT)?));
        let advice = "neither it nor the output has a usable position for the PC; add --pc Y,X";
        let you = self.pc.or(file.you()).or_else(|| compare::start_on(&sheet, &level));
        let you = you.ok_or_else(|| Failure::usage(source.about(advice)))?;

        report(source.about(format!("{} layout, PC at y={} x={}", file.layout(), you.y, you.x)))?;
        let mut all_right = true;
        for (gait, name) in [(Gait::Walking, "walking"), (Gait::Tunnelling, "tunnelling")] {
            let comparison = compare::compare(&level, you, gait, &sheet);
            all_right &= matches!(comparison, Comparison::Right { .. });
            report(format!("{name} map: {comparison}"))?;
        }
        if all_right { Ok(()) } else { Err(Failure::REPORTED) }
    }
}
