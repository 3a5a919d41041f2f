//! `whomp test`: runs a student's program on inputs of ours, and judges what it does.

mod levels;
mod records;
mod run;

pub use run::{Program, RunError};

use super::compare::{self, Comparison, Notation, ProgramOutput, Verdict};
use super::descriptions::Subject;
use super::file::{self, DungeonFile};
use super::term::Term;
use crate::dice::Dice;
use crate::text;
use run::{Ending, Run};
use std::path::Path;
use std::time::Duration;

/// The name of the course's dungeon file in `~/.rlg327`.
pub const DUNGEON: &str = "dungeon";
/// How many levels a generator is asked for.
const LEVELS_SAVED: usize = 20;
/// How often a generator that repeats itself is given time for its clock to move on.
const MOST_WAITS: usize = 6;

/// The part of a program that is tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Both distance maps, on several levels that the program loads
    Distances,
    /// The levels that the program saves: their layout and their rules
    Level,
    /// Which monster descriptions the program keeps and prints
    Monsters,
    /// Which object descriptions the program keeps and prints
    Objects,
}

/// Files in `~/.rlg327`, each with its name.
pub type Files = Vec<(&'static str, Vec<u8>)>;

/// The word for how one run went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Outcome {
    #[error("right")]
    Right,
    #[error("wrong")]
    Wrong,
    #[error("wrongly kept")]
    WronglyKept,
    #[error("wrongly lost")]
    WronglyLost,
    #[error("crashed")]
    Crashed,
    #[error("hung")]
    Hung,
    #[error("printed without end")]
    Flooded,
}

/// One run of the program, judged.
pub struct Case {
    pub name: String,
    pub outcome: Outcome,
    /// What went wrong. Each may take several lines.
    pub problems: Vec<String>,
    pub comparison: Option<Comparison>,
    /// What the program was given, or else what it saved.
    pub files: Files,
}

/// Every run of one test.
#[derive(Default)]
pub struct Report {
    pub cases: Vec<Case>,
    /// What is worth knowing without being wrong.
    pub remarks: Vec<String>,
}

impl Report {
    pub fn first_failure(&self) -> Option<&Case> {
        self.cases.iter().find(|case| case.outcome != Outcome::Right)
    }

    /// Adds a case. A crash or a hang overrules whatever was made of the output.
    fn add(&mut self, mut case: Case, run: &Run) {
        let (outcome, problem) = match run.ending {
            Ending::Exited(0) => (None, None),
            Ending::Exited(code) if case.outcome == Outcome::Right => {
                self.remark(format!("the program exits with {code}, where 0 would mean success"));
                (None, None)
            }
            Ending::Exited(_) => (None, Some(run.ending)),
            Ending::Crashed(_) => (Some(Outcome::Crashed), Some(run.ending)),
            Ending::Hung(_) => (Some(Outcome::Hung), Some(run.ending)),
            Ending::Flooded => (Some(Outcome::Flooded), Some(run.ending)),
        };
        if let Some(outcome) = outcome {
            (case.outcome, case.problems) = (outcome, Vec::new());
        }
        case.problems.extend(problem.map(|ending| ending.to_string()));
        if case.outcome != Outcome::Right {
            let complaint = run.last_complaint();
            case.problems.extend(complaint.map(|line| format!("its last line on stderr: {line}")));
        }
        self.cases.push(case);
    }

    fn remark(&mut self, remark: String) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    /// A program that always hangs would take its whole time on every case, so two end the test.
    fn gives_up(&mut self) -> bool {
        let never_ended = |case: &&Case| matches!(case.outcome, Outcome::Hung | Outcome::Flooded);
        let gives_up = self.cases.iter().filter(never_ended).count() >= 2;
        if gives_up {
            self.remark("two runs had to be stopped, so the rest were left out".into());
        }
        gives_up
    }
}

/// Runs one test. The same `seed` gives the same levels.
pub fn run(kind: Kind, term: Term, program: &Program, seed: u64) -> Result<Report, RunError> {
    match kind {
        Kind::Distances => distances(term, program, seed),
        Kind::Level => level(term, program),
        Kind::Monsters => descriptions(Subject::Monster, term, program),
        Kind::Objects => descriptions(Subject::Object, term, program),
    }
}

fn distances(term: Term, program: &Program, seed: u64) -> Result<Report, RunError> {
    let mut report = Report::default();
    for (name, file) in levels::all(term, &mut Dice::new(seed)) {
        if report.gives_up() {
            break;
        }
        let files = vec![(DUNGEON, file.bytes().to_vec())];
        let run = program.run(&files)?;
        let comparison =
            compare::compare(&file.level(), file.you(), &ProgramOutput::read(run.stdout()?)?);
        if let Comparison::Maps {
            tunnelling: Verdict::Right { notation: Some(used), .. }, ..
        } = comparison
        {
            let (asked, words) = match term.rules().prints_letters {
                true => (Notation::Letters, "one of 0-9a-zA-Z"),
                false => (Notation::LastDigit, "its last digit"),
            };
            if used != asked {
                report.remark(format!("{term} asks for each distance to be printed as {words}"));
            }
        }
        // One drawing of the wrong cells is enough to start on.
        let (outcome, problems) = match report.first_failure() {
            _ if comparison.is_right() => (Outcome::Right, Vec::new()),
            None => (Outcome::Wrong, vec![comparison.to_string()]),
            Some(_) => (Outcome::Wrong, vec![format!("{comparison:#}")]),
        };
        let comparison = Some(comparison);
        report.add(Case { name: name.into(), outcome, problems, comparison, files }, &run);
    }
    Ok(report)
}

fn level(term: Term, program: &Program) -> Result<Report, RunError> {
    let (mut report, mut waits, mut has_waited) = (Report::default(), 0, false);
    while report.cases.len() < LEVELS_SAVED && !report.gives_up() {
        let run = program.run(&Vec::new())?;
        let path = run.course_folder().join(DUNGEON);
        let saved = read_saved(&path);
        let files = Files::from_iter(saved.iter().map(|bytes| (DUNGEON, bytes.clone())));

        // Most programs seed their dice with the time in seconds.
        let is_repeat = report.cases.last().is_some_and(|last| last.files == files);
        if is_repeat && saved.is_some() && run.ending.is_exit() {
            if has_waited {
                report.remark("it saves the same level a second later; is its seed fixed?".into());
            }
            if has_waited || waits == MOST_WAITS {
                break;
            }
            (waits, has_waited) = (waits + 1, true);
            program.wait(Duration::from_millis(1050))?;
            continue;
        }
        has_waited = false;

        let problems = match &saved {
            Some(bytes) => level_problems(term, bytes),
            None => vec![nothing_saved(&run)],
        };
        let outcome = if problems.is_empty() { Outcome::Right } else { Outcome::Wrong };
        let name = format!("level {}", report.cases.len() + 1);
        report.add(Case { name, outcome, problems, comparison: None, files }, &run);
        if saved.is_none() && run.ending.is_exit() {
            break;
        }
    }
    Ok(report)
}

fn read_saved(path: &Path) -> Option<Vec<u8>> {
    let file = path.is_file().then(|| text::open(path))?;
    file.and_then(|file| text::read_past(file, file::SIZE_LIMIT)).ok()
}

fn nothing_saved(run: &Run) -> String {
    let advice = match run.written_files().first() {
        Some(other) => format!("it wrote ~/{other}"),
        None => "give it --save, and have it find the folder by getenv(\"HOME\")".into(),
    };
    format!("it wrote no readable ~/.rlg327/{DUNGEON}; {advice}")
}

fn level_problems(term: Term, bytes: &[u8]) -> Vec<String> {
    let file = match DungeonFile::parse(bytes) {
        Ok(file) => file,
        Err(rejection) => return vec![format!("refused: {rejection}")],
    };
    let mut problems = Vec::from_iter(file.misfit(term));
    problems.extend(file.faults().iter().map(|fault| format!("fault: {fault}")));
    problems.extend(file.likely_causes().iter().map(|cause| format!("likely cause: {cause}")));
    problems.extend(file.broken_rules().iter().map(|rule| format!("broken rule: {rule}")));
    problems
}

fn descriptions(subject: Subject, term: Term, program: &Program) -> Result<Report, RunError> {
    let mut report = Report::default();
    for sample in records::all(subject, term) {
        if report.gives_up() {
            break;
        }
        let files = sample.files(subject, term);
        let run = program.run(&files)?;
        let printed = text::read_past(run.stdout()?, run::OUTPUT_LIMIT as usize)?;
        let (outcome, problem) = sample.judge(&String::from_utf8_lossy(&printed));
        let problems = Vec::from_iter(problem);
        report.add(Case { name: sample.about, outcome, problems, comparison: None, files }, &run);
        if report.cases.len() == 1 && outcome != Outcome::Right {
            report.remark("it fails on the plainest file, so the others were left out".into());
            break;
        }
    }
    Ok(report)
}
