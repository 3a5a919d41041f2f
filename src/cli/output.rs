//! Files that the user names for whomp to write. A slip of the hand must not cost a file, so
//! whomp replaces only one that is empty or of the kind being written, unless given `--force`.

use super::failure::{Failure, about, complain};
use crate::course::file;
use crate::files::{self, Access};
use crate::text;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::Path;

/// How much of an existing file is read to tell its kind.
const START_LENGTH: usize = 64 << 10;
/// The first line of a debug log.
const LOG_HEADING: &str = "whomp debug log\n";

/// What is being written, which decides what it may replace.
#[derive(Clone, Copy)]
pub enum FileKind<'a> {
    Dungeon,
    Cast,
    Deals,
    Log,
    /// A replay to keep, or descriptions to edit. Another such file is a game or a piece of work
    /// that nothing can make again, so these bytes replace only a whole or cut-off copy of
    /// themselves.
    CopyOf(&'a [u8]),
}

impl FileKind<'_> {
    /// Whether the file at `path` is empty or of this kind, even if it is broken.
    fn matches(self, path: &Path) -> io::Result<bool> {
        let length = if let Self::CopyOf(bytes) = self { bytes.len() } else { START_LENGTH };
        let start = text::read_past(File::open(path)?, length)?;
        let is_of_this_kind = match self {
            Self::Dungeon => file::is_dungeon_file(&start),
            Self::Cast => starts_with_json(&start, ["height", "width", "version"]),
            Self::Deals => starts_with_json(&start, ["cave", "tunnels", "wumpus"]),
            Self::Log => start.starts_with(LOG_HEADING.as_bytes()),
            Self::CopyOf(bytes) => bytes.starts_with(&start),
        };
        Ok(start.is_empty() || is_of_this_kind)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Dungeon => "dungeon file",
            Self::Cast => "asciicast",
            Self::Deals => "list of deals",
            Self::Log => "whomp log",
            Self::CopyOf(_) => "copy of the one to be written",
        }
    }
}

/// Whether the first line is a JSON object with these fields. If the file was cut off within that
/// line, it is enough that it opens with the first of them.
fn starts_with_json(start: &[u8], fields: [&str; 3]) -> bool {
    let line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    match serde_json::from_slice::<serde_json::Value>(line) {
        Ok(object) => fields.iter().all(|field| object.get(field).is_some()),
        Err(error) => {
            let is_cut_off = error.is_eof() && line.len() == start.len();
            is_cut_off && line.starts_with(format!("{{\"{}\":", fields[0]).as_bytes())
        }
    }
}

/// Where a command writes: a file, or standard output for `-`.
pub struct OutputFile<'a> {
    pub path: &'a Path,
    pub kind: FileKind<'a>,
    /// Whether to replace a file of any kind.
    pub force: bool,
}

impl OutputFile<'_> {
    pub fn is_stdout(&self) -> bool {
        self.path == Path::new("-")
    }

    /// Fails if writing would be refused. A command with long work to do asks this first.
    pub fn check(&self) -> Result<(), Failure> {
        if self.is_stdout() {
            return Ok(());
        }
        self.refuse_other_kinds()?;
        files::check_writable(self.path).map_err(|error| self.cannot_write(error))
    }

    /// Writes all of `bytes`, or else leaves the file as it was.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        if self.is_stdout() && io::stdout().is_terminal() && !self.force {
            return Err(Failure::usage("- would print binary data on the terminal; name a file"));
        }
        self.write_with(|out| out.write_all(bytes))
    }

    /// Like [`Self::write`], for lines of text that are made one by one.
    pub fn write_with(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let written = if self.is_stdout() {
            let mut out = BufWriter::new(io::stdout());
            fill(&mut out).and_then(|()| out.flush())
        } else {
            self.refuse_other_kinds()?;
            files::replace_with(self.path, Access::Usual, fill)
        };
        match written {
            // Whoever was reading the pipe has had enough, which is no error.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result.map_err(|error| self.cannot_write(error)),
        }
    }

    /// The stream for what the command has to say, which must not get mixed into the file.
    pub fn messages(&self) -> Box<dyn Write> {
        if self.is_stdout() { Box::new(io::stderr()) } else { Box::new(io::stdout()) }
    }

    /// A message that starts with the name of the file.
    pub fn about(&self, message: impl Display) -> String {
        let name = if self.is_stdout() { Path::new("stdout") } else { self.path };
        about(name, message)
    }

    pub fn warn(&self, message: impl Display) {
        complain(&format!("warning: {}", self.about(message)));
    }

    fn refuse_other_kinds(&self) -> Result<(), Failure> {
        if self.force || !self.is_of_another_kind()? {
            return Ok(());
        }
        let kind = self.kind.name();
        let cause = format!("the file exists, and is no {kind}; --force replaces it");
        Err(Failure::of_file(self.path, cause))
    }

    /// A device or a pipe has no contents to lose, and reading one could wait for ever.
    fn is_of_another_kind(&self) -> Result<bool, Failure> {
        if !self.path.is_file() {
            return Ok(false);
        }
        let matches = self.kind.matches(self.path);
        Ok(!matches.map_err(|error| Failure::cannot("read", self.path, error))?)
    }

    fn cannot_write(&self, error: io::Error) -> Failure {
        Failure::failed(format!("cannot write {}", self.about(text::cause(&error))))
    }
}

/// Opens a debug log to add lines to its end.
pub fn open_log(path: &Path, force: bool) -> Result<File, Failure> {
    let log = OutputFile { path, kind: FileKind::Log, force };
    if log.is_stdout() {
        return Err(Failure::usage("--log needs a file; --debug shows the lines"));
    }
    if log.is_of_another_kind()? {
        log.write(LOG_HEADING.as_bytes())?;
    }
    let open = || {
        let mut file = File::options().append(true).create(true).open(path)?;
        if path.is_file() && file.metadata()?.len() == 0 {
            file.write_all(LOG_HEADING.as_bytes())?;
        }
        Ok(file)
    };
    open().map_err(|error| Failure::cannot("write the log", path, error))
}
