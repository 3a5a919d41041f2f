//! `whomp check`: a verdict on each dungeon or description file.

use super::source::{FileSource, report, summary};
use crate::cli::failure::{Failure, complain};
use crate::descriptions::{Catalogue, Description, MonsterDescription, ObjectDescription, Subject};
use crate::dungeon::file::DungeonFile;
use crate::text::{count, joined};
use std::error::Error;
use std::fmt::Display;
use std::path::PathBuf;

/// The arguments of `whomp check`.
#[derive(Debug, clap::Args)]
pub struct CheckArgs {
    /// Dungeon files of any term, description files, or - for stdin [default: ~/.rlg327/dungeon]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also hold each level to its term's first assignment: rooms, their sizes and gaps, one
    /// connected whole, and stairs
    #[arg(long)]
    rules: bool,
}

/// What is printed about a file that can be read, and whether it passes.
type FileReport = (String, bool);

impl CheckArgs {
    pub fn run(self) -> Result<(), Failure> {
        let mut sources: Vec<FileSource> = self.files.into_iter().map(FileSource::new).collect();
        if sources.is_empty() {
            sources.push(FileSource::or_default(None)?);
        }
        let mut all_pass = true;
        for source in sources {
            let checked = match source.read_either() {
                Ok((bytes, None)) => dungeon(&bytes, self.rules),
                Ok((bytes, Some(Subject::Monster))) => descriptions::<MonsterDescription>(&bytes),
                Ok((bytes, Some(Subject::Object))) => descriptions::<ObjectDescription>(&bytes),
                Err(failure) => {
                    failure.message.inspect(|message| complain(message));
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
    (format!("{state}: {summary}{}", lines("fault", faults)), faults.is_empty())
}

fn lines(label: &str, items: &[impl Display]) -> String {
    joined(items.iter().map(|item| format!("\n  {label}: {item}")), "")
}

fn dungeon(bytes: &[u8], with_rules: bool) -> Result<FileReport, Box<dyn Error>> {
    let file = DungeonFile::parse(bytes)?;
    let (mut text, mut passes) = file_report(&summary(&file), file.faults());
    if with_rules {
        let broken = file.broken_rules();
        passes &= broken.is_empty();
        text += &match broken[..] {
            [] => lines("rules", &["all kept"]),
            _ => lines("broken rule", &broken),
        };
    }
    Ok((text + &lines("remark", &file.remarks()), passes))
}

fn descriptions<R: Description>(bytes: &[u8]) -> Result<FileReport, Box<dyn Error>> {
    let Catalogue { records, discarded, faults, remarks } = Catalogue::<R>::read(bytes)?;
    let summary = format!("{}, {discarded} discarded", count(records.len(), R::SUBJECT.noun()));
    let (text, passes) = match records.len() + discarded {
        0 => file_report(&summary, &["it has no record; each one runs from BEGIN to END"]),
        _ => file_report(&summary, &faults),
    };
    Ok((text + &lines("remark", &remarks), passes))
}
