//! `whomp check`: a verdict on each dungeon or description file.

use super::source::{FileSource, report, summary};
use crate::cli::failure::{Failure, complain};
use crate::descriptions::{Catalogue, Description, MonsterDescription, ObjectDescription, Subject};
use crate::dungeon::file::DungeonFile;
use crate::text::count;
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

/// What is printed about one file, and whether the file passes.
struct FileReport {
    text: String,
    passes: bool,
}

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
                    failure.message().into_iter().for_each(complain);
                    all_pass = false;
                    continue;
                }
            };
            all_pass &= checked.passes;
            report(source.about(checked.text))?;
        }
        if all_pass { Ok(()) } else { Err(Failure::Reported) }
    }
}

impl FileReport {
    fn refused(cause: impl Display) -> Self {
        Self { text: format!("refused: {cause}"), passes: false }
    }

    fn new(summary: &str, faults: &[impl Display]) -> Self {
        let state = if faults.is_empty() { "sound" } else { "faulty" };
        Self { text: format!("{state}: {summary}"), passes: faults.is_empty() }
            .with("fault", faults)
    }

    fn with(mut self, label: &str, items: &[impl Display]) -> Self {
        self.text.extend(items.iter().map(|item| format!("\n  {label}: {item}")));
        self
    }
}

fn dungeon(bytes: &[u8], with_rules: bool) -> FileReport {
    let file = match DungeonFile::parse(bytes) {
        Ok(file) => file,
        Err(rejection) => return FileReport::refused(rejection),
    };
    let mut report = FileReport::new(&summary(&file), file.faults());
    if with_rules {
        let broken = file.broken_rules();
        report.passes &= broken.is_empty();
        report = match broken[..] {
            [] => report.with("rules", &["all kept"]),
            _ => report.with("broken rule", &broken),
        };
    }
    report.with("remark", &file.remarks())
}

fn descriptions<R: Description>(bytes: &[u8]) -> FileReport {
    let Catalogue { records, discarded, faults, remarks } = match Catalogue::<R>::read(bytes) {
        Ok(catalogue) => catalogue,
        Err(unreadable) => return FileReport::refused(unreadable),
    };
    let summary = format!("{}, {discarded} discarded", count(records.len(), R::SUBJECT.noun()));
    let report = if records.is_empty() && discarded == 0 {
        FileReport::new(&summary, &["it has no record; each one runs from BEGIN to END"])
    } else {
        FileReport::new(&summary, &faults)
    };
    report.with("remark", &remarks)
}
