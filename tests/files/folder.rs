//! Runs the real binary in a folder of its own.

use super::plan::Plan;
use std::fs;
use std::process::{Command, Stdio};
use tempfile::TempDir;
use whomp::course::file::Layout;
use whomp::grid::Pos;

pub const WHOMP: &str = env!("CARGO_BIN_EXE_whomp");

/// A working directory, and on Unix the home, with three files in it.
pub struct TestFolder(pub TempDir);

pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl TestFolder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.put("sound", &Plan::small(Layout::S2019).bytes());
        folder.put("old", &Plan::small(Layout::S2016).bytes());
        folder.put("astray", &Plan { you: Pos::new(90, 2), ..Plan::small(Layout::S2019) }.bytes());
        folder
    }

    pub fn put(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub fn get(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("HOME", self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn whomp(&self, args: &[&str]) -> Outcome {
        outcome(self.command(WHOMP).args(args))
    }

    /// Runs whomp with `input` on its standard input.
    pub fn piped(&self, input: &[u8], args: &[&str]) -> Outcome {
        self.put("input", input);
        let input = fs::File::open(self.0.path().join("input")).unwrap();
        outcome(self.command(WHOMP).args(args).stdin(input))
    }
}

pub fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().unwrap(), out, err }
}
