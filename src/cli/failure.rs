//! Why a command stopped, and the exit code that says so.

use crate::text;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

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

pub fn name(path: &Path) -> String {
    text::printable(&path.to_string_lossy())
}

pub fn about(path: &Path, message: impl Display) -> String {
    format!("{}: {message}", name(path))
}

pub fn complain(message: &str) {
    // If standard error is closed too, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "whomp: {}", text::printable(message));
}
