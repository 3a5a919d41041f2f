//! Why a command stopped, and the exit code that says so.

use crate::text;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const FAULTS_SHOWN: usize = 100;

/// Why a command stopped.
#[derive(Debug)]
pub struct Failure {
    pub exit_code: u8,
    pub message: Option<String>,
}

impl Failure {
    /// The command has already printed what is wrong.
    pub const REPORTED: Self = Self { exit_code: 1, message: None };

    /// The call itself was wrong.
    pub fn usage(cause: impl Display) -> Self {
        Self { exit_code: 2, message: Some(cause.to_string()) }
    }

    /// The call was right, but could not be carried out.
    pub fn failed(cause: impl Display) -> Self {
        Self { exit_code: 1, message: Some(cause.to_string()) }
    }

    /// A failure that starts with the name of its file.
    pub fn of_file(path: &Path, cause: impl Display) -> Self {
        Self::failed(about(path, cause))
    }

    /// As in "cannot write FILE: disk full".
    pub fn cannot(verb: &str, path: &Path, error: io::Error) -> Self {
        Self::failed(format!("cannot {verb} {}", about(path, text::cause(&error))))
    }
}

/// For standard input and output. Errors on files should name the file instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            // Whoever was reading the output has had enough, which is no error.
            io::ErrorKind::BrokenPipe => Self { exit_code: 0, message: None },
            _ => Self::failed(text::cause(&error)),
        }
    }
}

/// A path that is safe to print.
pub fn name(path: &Path) -> String {
    text::printable(&path.to_string_lossy())
}

/// A path for a command that may be typed again, where a leading dash would make it a flag. A dash
/// alone is stdin, and stays.
pub fn as_argument(path: &Path) -> PathBuf {
    if path != Path::new("-") && path.to_string_lossy().starts_with('-') {
        Path::new(".").join(path)
    } else {
        path.to_owned()
    }
}

/// A message that starts with the name of its file.
pub fn about(path: &Path, message: impl Display) -> String {
    format!("{}: {message}", name(path))
}

/// The first of a file's faults, and then how many more there are. A file of nothing but bad lines
/// would otherwise flood the terminal.
pub fn first_faults(faults: &[impl Display]) -> Vec<String> {
    let mut lines: Vec<String> =
        faults.iter().take(FAULTS_SHOWN).map(ToString::to_string).collect();
    if faults.len() > FAULTS_SHOWN {
        lines.push(format!("and {} more", faults.len() - FAULTS_SHOWN));
    }
    lines
}

/// Prints a line on standard error.
pub fn complain(message: &str) {
    // If standard error is closed too, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "whomp: {}", text::printable(message));
}
