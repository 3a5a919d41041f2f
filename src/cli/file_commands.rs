//! The commands that make, check and compare the course's files. None needs a terminal.

use super::failure::{Failure, complain, first_faults};
use super::input::{InputFile, parse_position};
use super::output::{FileKind, OutputFile};
use super::show::ShowArgs;
use super::trial::TestArgs;
use crate::course::compare::{self, Comparison, ProgramOutput, Unusable};
use crate::course::descriptions::{
    Catalogue, Description, MonsterDescription, ObjectDescription, Subject,
};
use crate::course::file::{self, DungeonFile, FileFormat};
use crate::course::term::Term;
use crate::dice::{self, Dice};
use crate::grid::Pos;
use crate::text::{count, joined};
use std::error::Error;
use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A command that works on files.
#[derive(Debug, clap::Subcommand)]
pub enum FileCommand {
    /// Write a new level as an RLG327 dungeon file
    ///
    /// The level obeys the rules of the first assignment, as they were in the term that --to names.
    /// The same --seed gives the same file.
    Generate(GenerateArgs),
    /// Print a dungeon file's level and distance maps, or a description file's records
    ///
    /// Rooms are '.', corridors '#', stairs '<' and '>', and the player character (PC) is '@'. A
    /// distance map has the last digit of each distance, and 'X' for an open cell that cannot be
    /// reached.
    Show(ShowArgs),
    /// Say what is wrong with a dungeon file, or with monster or object descriptions
    ///
    /// Each fault comes with its byte offset or its line. A remark points out something odd but
    /// allowed, such as a level in two parts. Exits with 0 if no file has a fault, and otherwise
    /// with 1.
    Check(CheckArgs),
    /// Check the distance maps that your own program printed
    ///
    /// Finds the walking map and the tunnelling map among other output. Exits with 0 if both are
    /// right. Otherwise it shows the first wrong cell, names the likely cause and exits with 1.
    /// If the output is long, only its first 2 MiB and its last 2 MiB are searched.
    Compare(CompareArgs),
    /// Run your own program on test inputs, and check its results
    ///
    /// The command after -- is run as you typed it, with a scratch HOME that holds the inputs, so
    /// your own ~/.rlg327 is never touched. Exits with 0 only if all is right. The first input that
    /// fails is kept, with the command that repeats it. A run may print 64 MiB, and gets no stdin.
    #[command(override_usage = "whomp test <KIND> --term <TERM> [OPTIONS] -- <COMMAND>...")]
    Test(TestArgs),
    /// Write a dungeon file in another term's layout
    ///
    /// The course has changed the file's layout from term to term. This warns you of anything that
    /// the new layout cannot hold, and refuses a level that does not fit.
    Convert(ConvertArgs),
}

impl FileCommand {
    pub fn run(self, seed: Option<u64>, force: bool) -> Result<(), Failure> {
        match self {
            Self::Generate(args) => args.run(seed, force),
            Self::Show(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Compare(args) => args.run(),
            Self::Test(args) => args.run(seed),
            Self::Convert(args) => args.run(seed, force),
        }
    }
}

const LAYOUTS: &str = "The term whose file layout to write: S2016, F2016, S2017, F2017, S2018, \
                       F2018, S2019-draft, S2019, or a later one such as S2025";

/// The arguments of `whomp generate`.
#[derive(Debug, clap::Args)]
pub struct GenerateArgs {
    /// Where to write it, or - for stdout. Without --force it overwrites only a dungeon file
    file: PathBuf,
    #[arg(long, value_name = "LAYOUT", default_value = "S2017", help = LAYOUTS)]
    to: FileFormat,
}

impl GenerateArgs {
    pub fn run(self, seed: Option<u64>, force: bool) -> Result<(), Failure> {
        let seed = seed.unwrap_or_else(dice::fresh_seed);
        let file = DungeonFile::generate(&self.to, &mut Dice::new(seed));
        let output = save_dungeon(&file, &self.file, force)?;
        Ok(writeln!(output.messages(), "{}, seed {seed}", output.about(summary(&file)))?)
    }
}

/// The arguments of `whomp convert`.
#[derive(Debug, clap::Args)]
pub struct ConvertArgs {
    /// A dungeon file of any term, or - for stdin
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// Where to write it, or - for stdout. Without --force it overwrites only a dungeon file
    #[arg(value_name = "OUT")]
    output: PathBuf,
    #[arg(long, value_name = "LAYOUT", help = LAYOUTS)]
    to: FileFormat,
    /// The player character's row and column, from 0
    /// [default: the position in the file, or else in a room]
    #[arg(long, value_name = "Y,X", value_parser = parse_position)]
    pc: Option<Pos>,
}

impl ConvertArgs {
    /// Without a seed, a missing PC is put in the same place every time.
    pub fn run(self, seed: Option<u64>, force: bool) -> Result<(), Failure> {
        let source = InputFile::new(self.input);
        let file = source.dungeon(&source.read(file::SIZE_LIMIT)?, self.pc)?;
        if !file.faults().is_empty()
            && source.path().is_some_and(|path| is_same_file(path, &self.output))
        {
            let advice = "a faulty file is never replaced by its repair; name another OUT";
            return Err(source.failure(advice));
        }
        let converted = file.convert(&self.to, self.pc, &mut Dice::new(seed.unwrap_or_default()));
        let (converted, changes) = converted.map_err(|error| source.failure(error))?;
        let output = save_dungeon(&converted, &self.output, force)?;
        let faults = converted.faults().iter().map(|fault| format!("still faulty: {fault}"));
        for warning in changes.into_iter().chain(faults) {
            output.warn(warning);
        }
        Ok(writeln!(output.messages(), "{}", output.about(summary(&converted)))?)
    }
}

/// Writes a dungeon file at a path that the user named.
pub fn save_dungeon<'a>(
    file: &DungeonFile,
    path: &'a Path,
    force: bool,
) -> Result<OutputFile<'a>, Failure> {
    // Only ~/.rlg327 is made. Any other missing folder is more likely a slip than a wish.
    if file::default_path().as_deref() == Some(path) {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder).map_err(|error| Failure::cannot("write", path, error))?;
    }
    let output = OutputFile { path, kind: FileKind::Dungeon, force };
    output.write(file.bytes())?;
    Ok(output)
}

fn summary(file: &DungeonFile) -> String {
    let (width, height) = file.layout().size();
    format!("{} layout, {width}x{height}, {}", file.layout(), count(file.room_count(), "room"))
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// The arguments of `whomp check`.
#[derive(Debug, clap::Args)]
pub struct CheckArgs {
    /// Dungeon files of any term, description files, or - for stdin [default: ~/.rlg327/dungeon]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also check the rules of the first assignment: the number of rooms, their sizes and gaps, the
    /// stairs, and that the level is connected
    #[arg(long)]
    rules: bool,
    /// Like --rules, and also require this term's file layout and the marker at its start
    #[arg(long, value_name = "TERM")]
    term: Option<Term>,
}

/// What is printed about a file that can be read, and whether it passes.
type FileReport = (String, bool);

impl CheckArgs {
    pub fn run(self) -> Result<(), Failure> {
        let mut sources: Vec<InputFile> = self.files.into_iter().map(InputFile::new).collect();
        if sources.is_empty() {
            sources.push(InputFile::or_default(None)?);
        }
        let mut all_pass = true;
        for source in sources {
            let checked = match source.read_either() {
                Ok((bytes, None)) => check_dungeon(&bytes, self.rules, self.term),
                Ok((bytes, Some(Subject::Monster))) => {
                    check_descriptions::<MonsterDescription>(&bytes)
                }
                Ok((bytes, Some(Subject::Object))) => {
                    check_descriptions::<ObjectDescription>(&bytes)
                }
                Err(failure) => {
                    complain(&failure.message.unwrap_or_default());
                    all_pass = false;
                    continue;
                }
            };
            let (text, passes) = checked.unwrap_or_else(|why| (format!("refused: {why}"), false));
            all_pass &= passes;
            report(source.about(text))?;
        }
        if all_pass { Ok(()) } else { Err(Failure::REPORTED) }
    }
}

fn file_report(summary: &str, faults: &[impl Display]) -> FileReport {
    let state = if faults.is_empty() { "sound" } else { "faulty" };
    (format!("{state}: {summary}{}", lines("fault", &first_faults(faults))), faults.is_empty())
}

fn lines(label: &str, items: &[impl Display]) -> String {
    joined(items.iter().map(|item| format!("\n  {label}: {item}")), "")
}

fn check_dungeon(
    bytes: &[u8],
    with_rules: bool,
    term: Option<Term>,
) -> Result<FileReport, Box<dyn Error>> {
    let file = DungeonFile::parse(bytes)?;
    let (mut text, mut passes) = file_report(&summary(&file), file.faults());
    text += &lines("likely cause", &file.likely_causes());
    if with_rules || term.is_some() {
        let mut broken = Vec::from_iter(term.and_then(|term| file.misfit(term)));
        broken.extend(file.broken_rules());
        passes &= broken.is_empty();
        text += &match broken[..] {
            [] => lines("rules", &["all kept"]),
            _ => lines("broken rule", &broken),
        };
    }
    Ok((text + &lines("remark", &file.remarks()), passes))
}

fn check_descriptions<R: Description>(bytes: &[u8]) -> Result<FileReport, Box<dyn Error>> {
    let Catalogue { records, discarded, faults, remarks } = Catalogue::<R>::read(bytes)?;
    let summary = format!("{}, {discarded} discarded", count(records.len(), R::SUBJECT.noun()));
    let (text, passes) = match records.len() + discarded {
        0 => file_report(&summary, &["it has no record; each one runs from BEGIN to END"]),
        _ => file_report(&summary, &faults),
    };
    Ok((text + &lines("remark", &remarks), passes))
}

/// The arguments of `whomp compare`.
#[derive(Debug, clap::Args)]
pub struct CompareArgs {
    /// The dungeon file that your program loaded
    file: PathBuf,
    /// What your program printed, or - for stdin
    output: PathBuf,
    /// The player character's row and column, from 0
    /// [default: the position in the file, or else in the output]
    #[arg(long, value_name = "Y,X", value_parser = parse_position)]
    pc: Option<Pos>,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

impl CompareArgs {
    pub fn run(self) -> Result<(), Failure> {
        let (source, output) = (InputFile::new(self.file), InputFile::new(self.output));
        if source.path().is_none() && output.path().is_none() {
            return Err(Failure::usage("only one of FILE and OUTPUT can be - for stdin"));
        }
        // In `./rlg327 --save | whomp compare`, the file is not written until the output ends.
        let printed = output.read_with(|reader| ProgramOutput::read(reader))?;
        let file = source.dungeon(&source.read(file::SIZE_LIMIT)?, self.pc)?;
        let comparison = compare::compare(&file.level(), self.pc.or(file.you()), &printed);
        if let (Comparison::Unusable(why @ Unusable::NoStart), false) = (&comparison, self.json) {
            return Err(Failure::usage(source.about(why)));
        }
        if self.json {
            let mut json = comparison.json();
            json["layout"] = file.layout().to_string().into();
            report(json)?;
        } else {
            let you = comparison.you().map(|you| format!(", PC at y={} x={}", you.y, you.x));
            report(source.about(format!("{} layout{}", file.layout(), you.unwrap_or_default())))?;
            report(&comparison)?;
        }
        if comparison.is_right() { Ok(()) } else { Err(Failure::REPORTED) }
    }
}

/// Prints a part of a verdict. If nobody is reading, the command goes on to find its exit code.
pub fn report(text: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}
