//! The commands that make, print and check dungeon files. None of them needs a terminal.

use super::{Failure, about, complain, name};
use crate::dice::{self, Dice};
use crate::dungeon::file::{DungeonFile, ReadError};
use crate::dungeon::generate;
use crate::grid::Pos;
use crate::text::{self, count};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, clap::Subcommand)]
pub enum FileCommand {
    /// Write a new level as an RLG327 dungeon file
    ///
    /// The level is 160x105, in the S2017 layout. The same --seed gives the same file.
    Generate {
        /// Where to write it; an existing file is replaced
        file: PathBuf,
    },
    /// Print a dungeon file's level, and its distance maps
    ///
    /// Rooms are '.', corridors '#', stairs '<' and '>', and the PC is '@'. A distance map has the
    /// last digit of each distance, and 'X' for an open cell that cannot be reached.
    Show {
        /// An RLG327 dungeon file of any term
        file: PathBuf,
        /// The PC's row and column, from 0 [default: the position in the file]
        #[arg(long, value_name = "Y,X", value_parser = parse_position)]
        pc: Option<Pos>,
        /// Add the walking map and the tunnelling map, as the course prints them
        #[arg(long)]
        distances: bool,
    },
    /// Name the layout and the faults of dungeon files
    ///
    /// Each fault comes with its byte offset. A remark, as on a disconnected level, is no fault.
    /// Exits with 0 if every file is sound, and with 1 if not.
    Check {
        /// RLG327 dungeon files of any term
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

impl FileCommand {
    pub fn run(self, seed: Option<u64>) -> Result<(), Failure> {
        match self {
            Self::Generate { file } => generate(&file, seed.unwrap_or_else(dice::fresh_seed)),
            Self::Show { file, pc, distances } => show(&file, pc, distances),
            Self::Check { files } => check(&files),
        }
    }
}

/// Reads `Y,X`: the row first, as the course writes positions.
pub fn parse_position(text: &str) -> Result<Pos, String> {
    let number = |part: &str| part.trim().parse::<i16>().ok().filter(|&it| it >= 0);
    text.split_once(',')
        .and_then(|(y, x)| Some(Pos::new(number(x)?, number(y)?)))
        .ok_or_else(|| "expected a row and a column on the map, such as 8,12".to_owned())
}

fn generate(path: &Path, seed: u64) -> Result<(), Failure> {
    let file = DungeonFile::from_level(&generate::level(&mut Dice::new(seed)));
    file.write(path).map_err(|error| {
        Failure::failed(format!("cannot write {}: {}", name(path), text::cause(&error)))
    })?;
    writeln!(io::stdout(), "{}: {}, seed {seed}", name(path), summary(&file))?;
    Ok(())
}

fn show(path: &Path, pc: Option<Pos>, distances: bool) -> Result<(), Failure> {
    let file = DungeonFile::read(path).map_err(|error| Failure::failed(about(path, error)))?;
    for fault in file.faults() {
        complain(&format!("warning: {}", about(path, fault)));
    }
    let you = pc.or(file.you());
    if let Some(pos) = you.filter(|&pos| !file.level().is_open(pos)) {
        return Err(Failure::usage(about(path, not_open(&file, pos))));
    }
    let text = if distances {
        let advice = "the file has no usable position for the PC, so --distances needs --pc Y,X";
        you.and_then(|you| file.distance_report(you))
            .ok_or_else(|| Failure::usage(about(path, advice)))?
    } else {
        file.picture(you)
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Says that `--pc` missed, and offers the nearest cell that would do.
fn not_open(file: &DungeonFile, pos: Pos) -> String {
    let level = file.level();
    let open_cells = level.tiles().find_all(|tile| tile.is_open());
    match open_cells.min_by_key(|cell| cell.squared_distance(pos)) {
        Some(nearest) => format!("--pc {pos} is not an open cell; the nearest is {nearest} (Y,X)"),
        None => format!("--pc {pos} is not an open cell; the level has none"),
    }
}

fn check(paths: &[PathBuf]) -> Result<(), Failure> {
    let mut all_sound = true;
    for path in paths {
        let reading = DungeonFile::read(path);
        all_sound &= reading.as_ref().is_ok_and(|file| file.faults().is_empty());
        let verdict = match reading {
            Ok(file) => verdict(&file),
            Err(ReadError::Refused(refusal)) => format!("refused: {refusal}"),
            Err(unreadable) => {
                complain(&about(path, unreadable));
                continue;
            }
        };
        match writeln!(io::stdout(), "{}", about(path, verdict)).map_err(Failure::from) {
            // The exit code speaks for every file, even once nobody reads the report.
            Ok(()) | Err(Failure::ClosedPipe) => {}
            Err(failure) => return Err(failure),
        }
    }
    if all_sound { Ok(()) } else { Err(Failure::Reported) }
}

fn verdict(file: &DungeonFile) -> String {
    let state = if file.faults().is_empty() { "sound" } else { "faulty" };
    let mut lines = vec![format!("{state}: {}", summary(file))];
    lines.extend(file.faults().iter().map(|fault| format!("  fault: {fault}")));
    lines.extend(file.remarks().iter().map(|remark| format!("  remark: {remark}")));
    lines.join("\n")
}

fn summary(file: &DungeonFile) -> String {
    let (width, height) = file.layout().size();
    format!("{} layout, {width}x{height}, {}", file.layout(), count(file.room_count(), "room"))
}
