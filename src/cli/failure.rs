//! Why a command stopped, and the exit code that says so.

use crate::text;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

/// Why a command stopped.
#[derive(Debug)]
pub enum Failure {
    /// The call itself was wrong.
    Usage(String),
    /// The call was right, but could not be carried out.
    Failed(String),
    /// The command has already printed what is wrong.
    Reported,
    /// Whoever was reading the output has had enough, which is no error.
    ClosedPipe,
}

impl Failure {
    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    pub fn failed(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }

    /// A failure that starts with the name of its file.
    pub fn of_file(path: &Path, cause: impl Display) -> Self {
        Self::Failed(about(path, cause))
    }

    /// As in "cannot write FILE: disk full".
    pub fn cannot(verb: &str, path: &Path, error: io::Error) -> Self {
        Self::Failed(format!("cannot {verb} {}", about(path, text::cause(&error))))
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Failed(_) | Self::Reported => 1,
            Self::Usage(_) => 2,
        }
    }

    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Usage(message) | Self::Failed(message) => Some(message),
            Self::Reported | Self::ClosedPipe => None,
        }
    }
}

/// For standard input and output. Errors on files should name the file instead.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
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
