//! A home folder of the test's own, so that no test sees the developer's saves or settings.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use tempfile::TempDir;
use whomp::game::{Game, Progress};
use whomp::games::GAMES;
use whomp::history::{SaveFile, Session};

pub const WHOMP: &str = env!("CARGO_BIN_EXE_whomp");

/// All that whomp inherits. The rest, such as `XDG_*`, `NO_COLOR` and `LINES`, would change it.
const INHERITED: [&str; 4] = ["PATH", "LD_LIBRARY_PATH", "LLVM_PROFILE_FILE", "SystemRoot"];

#[cfg(not(target_os = "macos"))]
const FOLDERS: [&str; 2] = [".local/share/whomp", ".config/whomp"];
#[cfg(target_os = "macos")]
const FOLDERS: [&str; 2] = ["Library/Application Support/whomp"; 2];

/// Also the working folder. Windows ignores `HOME`, so tests of saves and scores are for Unix.
pub struct Home(TempDir);

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with_settings(toml: &str) -> Self {
        let home = Self::new();
        home.write(Path::new(FOLDERS[1]).join("settings.toml"), toml);
        home
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Where saves and scores go.
    pub fn data_folder(&self) -> PathBuf {
        self.path(FOLDERS[0])
    }

    /// Every file at any depth, in order of name.
    pub fn files(&self) -> Vec<PathBuf> {
        let (mut files, mut folders) = (Vec::new(), vec![self.path("")]);
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() { folders.push(path) } else { files.push(path) }
            }
        }
        files.sort();
        files
    }

    pub fn saves(&self) -> Vec<PathBuf> {
        let is_a_save = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "save");
        self.files().into_iter().filter(is_a_save).collect()
    }

    #[track_caller]
    pub fn only_save(&self) -> PathBuf {
        let [save] = self.saves().try_into().expect("there should be one save");
        save
    }

    #[track_caller]
    pub fn saved_game<G: Game>(&self) -> Session<G> {
        Session::read(&SaveFile::parse(&self.read(self.only_save())).unwrap()).unwrap()
    }

    #[track_caller]
    pub fn saved_progress(&self) -> Progress {
        GAMES.parse_save(&self.read(self.only_save())).unwrap().progress()
    }

    /// The rows of `whomp scores`, without the heading.
    pub fn scores(&self) -> Vec<String> {
        self.run("scores").success().lines().skip(1).map(str::to_owned).collect()
    }

    pub(super) fn environment(&self) -> Vec<(&'static str, OsString)> {
        let inherited = INHERITED.iter().filter_map(|&name| Some((name, std::env::var_os(name)?)));
        let home = ["HOME", "TMPDIR"].map(|name| (name, self.0.path().into()));
        let terminal = [("TERM", "xterm".into()), ("LANG", "C.UTF-8".into())];
        inherited.chain(home).chain(terminal).collect()
    }

    /// whomp with these arguments, which are split at spaces, and a pipe for each stream.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(WHOMP);
        command.args(args.split_whitespace()).current_dir(&self.0);
        command.env_clear().envs(self.environment());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &str) -> Outcome {
        self.pipe(args, "")
    }

    pub fn pipe(&self, args: &str, input: impl AsRef<[u8]>) -> Outcome {
        let mut child = self.command(args).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        std::thread::scope(|scope| {
            // The game may end before it has read everything.
            scope.spawn(move || drop(stdin.write_all(input)));
            child.wait_with_output().unwrap().into()
        })
    }
}

impl From<Output> for Outcome {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: status.code(), stdout: text(stdout), stderr: text(stderr) }
    }
}

impl Outcome {
    /// The output of a call that had nothing to complain of.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""), "{self:?}");
        self.stdout
    }

    /// Checks for this exit code, no output, and one line that names the cause.
    #[track_caller]
    pub fn assert_refused(&self, code: i32, cause: &str) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(code), ""), "{self:?}");
        assert_eq!(self.stderr.lines().count(), 1, "{self:?}");
        assert!(self.stderr.starts_with("whomp: "), "{self:?}");
        assert!(self.stderr.contains(cause), "no {cause:?} in {self:?}");
    }
}
