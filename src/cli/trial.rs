//! `whomp test`: its flags, and its report for people or as JSON.

use super::failure::{Failure, name};
use super::file_commands::report;
use crate::course::term::Term;
use crate::course::trial::{self, Case, DUNGEON, Kind, Outcome, Program, Report, RunError};
use crate::text::{self, count, joined};
use crate::ui::score_table::shell_word;
use clap::{ValueEnum, ValueHint};
use serde_json::{Value, json};
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The arguments of `whomp test`.
#[derive(Debug, clap::Args)]
pub struct TestArgs {
    /// What to test
    #[arg(ignore_case = true)]
    kind: Kind,
    /// The term whose assignment the program was written for, such as S2025
    #[arg(long, value_name = "TERM")]
    term: Term,
    /// How long one run may take before it counts as a hang
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// The program and its arguments, such as ./rlg327 --load
    #[arg(trailing_var_arg = true, required = true, value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.trim().parse().ok().and_then(|time| Duration::try_from_secs_f64(time).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

/// The folder with the first input that failed, and the command that repeats the failure.
struct Kept {
    home: PathBuf,
    command: String,
}

impl TestArgs {
    /// Without a seed, the levels are the same every time.
    pub fn run(self, seed: Option<u64>) -> Result<(), Failure> {
        let program = Program::new(self.command.clone(), self.timeout)?;
        let findings = trial::run(self.kind, self.term, &program, seed.unwrap_or_default());
        // A Ctrl-C during the last judging still counts.
        let findings = program.wait(Duration::ZERO).and(findings).map_err(failure)?;
        let kept = findings.first_failure().map(|case| self.keep(case)).transpose();
        let kept = kept.map_err(|error| failure(error.into()))?;
        if self.json {
            report(self.json(&findings, kept.as_ref()))?;
        } else {
            report(words(&findings, kept.as_ref()))?;
        }
        if kept.is_none() { Ok(()) } else { Err(Failure::REPORTED) }
    }

    /// Puts the files of a case into a new folder, which can serve as a home.
    fn keep(&self, case: &Case) -> io::Result<Kept> {
        let home = tempfile::Builder::new().prefix("whomp-failed-").tempdir()?.keep();
        Program::furnish(&home, &case.files)?;
        let words = joined(self.command.iter().map(quoted), " ");
        // It may not be installed, so it is called as it was called this time.
        let whomp = quoted(std::env::args_os().next().unwrap_or_else(|| "whomp".into()));
        let run = match cfg!(windows) {
            true => format!("set \"HOME={}\" && {words}", name(&home)),
            false => format!("HOME={} {words}", quoted(&home)),
        };
        let level = quoted(home.join(".rlg327").join(DUNGEON));
        let command = match (self.kind, case.outcome) {
            (Kind::Distances, Outcome::Wrong) => format!("{run} | {whomp} compare {level} -"),
            // Another run would save another level.
            (Kind::Level, Outcome::Wrong) if !case.files.is_empty() => {
                format!("{whomp} check --term {} {level}", self.term)
            }
            _ => run,
        };
        Ok(Kept { home, command })
    }

    fn json(&self, findings: &Report, kept: Option<&Kept>) -> Value {
        let mut cases = Vec::new();
        for case in &findings.cases {
            cases.push(json!({
                "name": case.name,
                "verdict": case.outcome.to_string(),
                "problems": case.problems,
                "maps": case.comparison.as_ref().map(|comparison| comparison.json()),
            }));
        }
        json!({
            "kind": self.kind.to_possible_value().map(|kind| kind.get_name().to_owned()),
            "term": self.term,
            "right": kept.is_none(),
            "cases": cases,
            "remarks": findings.remarks,
            "kept": kept.map(|kept| kept.home.to_string_lossy()),
            "repeat": kept.map(|kept| &kept.command),
        })
    }
}

/// A word for a shell. It keeps its newlines and tabs, as it may be a script.
fn quoted(word: impl AsRef<OsStr>) -> String {
    let safe = |character| match character {
        '\n' | '\t' => character,
        _ => text::printable_char(character),
    };
    shell_word(&String::from_iter(word.as_ref().to_string_lossy().chars().map(safe)))
}

fn words(findings: &Report, kept: Option<&Kept>) -> String {
    let (mut lines, mut failures) = (Vec::new(), 0);
    for case in &findings.cases {
        lines.push(format!("{}: {}", case.name, case.outcome));
        for line in case.problems.iter().flat_map(|problem| problem.lines()) {
            lines.push(format!("  {line}"));
        }
        failures += usize::from(case.outcome != Outcome::Right);
    }
    lines.extend(findings.remarks.iter().map(|remark| format!("remark: {remark}")));
    if let Some(Kept { home, command }) = kept {
        lines.push(format!("The files of the first failure are in {}. To repeat it:", name(home)));
        lines.push(format!("  {command}"));
    }
    let runs = findings.cases.len();
    lines.push(match failures {
        0 => format!("PASSED: all right in {}", count(runs, "run")),
        _ => format!("FAILED: {failures} of {}", count(runs, "run")),
    });
    lines.join("\n")
}

fn failure(error: RunError) -> Failure {
    match error {
        // The program and its folder are gone by now, so the signal may end whomp as usual.
        #[cfg(unix)]
        RunError::Interrupted(signal) => {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            Failure::REPORTED
        }
        RunError::CannotStart(ref program, ref cause)
            if cause.kind() == io::ErrorKind::NotFound =>
        {
            let advice = if program.contains(' ') && !Path::new(program).exists() {
                "; give the command without quotes round it".into()
            } else if !program.contains('/') && Path::new(program).is_file() {
                format!("; did you mean ./{}?", text::printable(program))
            } else {
                String::new()
            };
            Failure::usage(format!("{error}{advice}"))
        }
        RunError::CannotStart(..) => Failure::usage(error),
        _ => Failure::failed(error),
    }
}
