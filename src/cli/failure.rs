//! Why a command stopped, and the exit code that says so.

use std::fmt::Display;
use std::io;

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
            _ => Self::failed(crate::text::cause(&error)),
        }
    }
}
