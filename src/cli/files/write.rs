//! `whomp generate` and `whomp convert`: the commands that write a dungeon file.

use super::source::{FileSource, parse_position, save, summary};
use crate::cli::failure::{Failure, about, complain};
use crate::dice::{self, Dice};
use crate::dungeon::file::{self, DungeonFile, Edition};
use crate::grid::Pos;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const LAYOUTS: &str = "The layout: S2016, F2016, S2017, F2017, S2018, F2018, S2019-draft, S2019, \
                       or a later term such as S2025";

/// The arguments of `whomp generate`.
#[derive(Debug, clap::Args)]
pub struct GenerateArgs {
    /// Where to write it; an existing file is replaced
    file: PathBuf,
    #[arg(long, value_name = "LAYOUT", default_value = "S2017", help = LAYOUTS)]
    to: Edition,
}

impl GenerateArgs {
    pub fn run(self, seed: Option<u64>) -> Result<(), Failure> {
        let seed = seed.unwrap_or_else(dice::fresh_seed);
        let file = DungeonFile::generate(&self.to, &mut Dice::new(seed));
        save(&file, &self.file)?;
        Ok(writeln!(io::stdout(), "{}, seed {seed}", about(&self.file, summary(&file)))?)
    }
}

/// The arguments of `whomp convert`.
#[derive(Debug, clap::Args)]
pub struct ConvertArgs {
    /// A dungeon file of any term, or - for stdin
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Where to write it; an existing file is replaced
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[arg(long, value_name = "LAYOUT", help = LAYOUTS)]
    to: Edition,
    /// The PC's row and column, from 0 [default: the position in the file, or else in a room]
    #[arg(long, value_name = "Y,X", value_parser = parse_position)]
    pc: Option<Pos>,
}

impl ConvertArgs {
    /// Without a seed, a missing PC is put in the same place every time.
    pub fn run(self, seed: Option<u64>) -> Result<(), Failure> {
        let source = FileSource::new(self.input);
        let file = source.dungeon(&source.read(file::SIZE_LIMIT)?, self.pc)?;
        if !file.faults().is_empty() && source.path().is_some_and(|it| is_same(it, &self.output)) {
            let advice = "a faulty file is never replaced by its repair; name another OUT";
            return Err(source.failure(advice));
        }
        let converted = file.convert(&self.to, self.pc, &mut Dice::new(seed.unwrap_or_default()));
        let (converted, changes) = converted.map_err(|misfit| source.failure(misfit))?;
        save(&converted, &self.output)?;
        let faults = converted.faults().iter().map(|fault| format!("still faulty: {fault}"));
        for warning in changes.into_iter().chain(faults) {
            complain(&format!("warning: {}", about(&self.output, warning)));
        }
        Ok(writeln!(io::stdout(), "{}", about(&self.output, summary(&converted)))?)
    }
}

fn is_same(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}
