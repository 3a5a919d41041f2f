//! Runs a student's program in a scratch home, within limits, and leaves nothing of it running.

use super::Files;
use crate::text;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// The most bytes that one run may print, on stdout and stderr together.
pub const OUTPUT_LIMIT: u64 = 64 << 20;
/// How often a running program is looked at.
const GLANCE: Duration = Duration::from_millis(3);

/// A command as its owner typed it.
pub struct Program {
    words: Vec<OsString>,
    time_limit: Duration,
    /// The signal that has asked whomp to stop, or 0.
    signal: Arc<AtomicUsize>,
}

/// Why a test could not be finished.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("cannot run {0}: {cause}", cause = text::cause(.1))]
    CannotStart(String, io::Error),
    #[error("stopped by signal {0}")]
    Interrupted(i32),
    #[error("cannot use a scratch folder: {}", text::cause(.0))]
    Scratch(#[from] io::Error),
}

/// How a run came to its end.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Ending {
    #[error("it exited with {0}")]
    Exited(i32),
    /// With this signal, or on Windows this exception.
    #[error("it was killed by {}", crash_name(*.0))]
    Crashed(i32),
    #[error("it was still running after {0:?}; it gets no input, so it must not wait for a key")]
    Hung(Duration),
    #[error("it was stopped after {} MiB of output", OUTPUT_LIMIT >> 20)]
    Flooded,
}

/// A finished run. Its folder, with the home and the output, is deleted when it is dropped.
pub struct Run {
    pub ending: Ending,
    folder: TempDir,
}

/// A running program, which is ended together with its children when this is dropped.
struct Running(Child);

impl Program {
    /// `words` must not be empty. From now on, Ctrl-C ends the program before it ends whomp.
    pub fn new(words: Vec<OsString>, time_limit: Duration) -> io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        #[cfg(unix)]
        for number in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Self { words, time_limit, signal })
    }

    /// Makes `home/.rlg327`, with `files` in it.
    pub fn furnish(home: &Path, files: &Files) -> io::Result<()> {
        let folder = home.join(".rlg327");
        fs::create_dir_all(&folder)?;
        files.iter().try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))
    }

    /// Output goes to files, because a pipe that a stray child holds open would never end.
    pub(super) fn run(&self, files: &Files) -> Result<Run, RunError> {
        let folder = tempfile::Builder::new().prefix("whomp-run-").tempdir()?;
        let home = folder.path().join("home");
        Self::furnish(&home, files)?;
        let create =
            |name| File::options().append(true).create(true).open(folder.path().join(name));
        let (stdout, stderr) = (create("stdout")?, create("stderr")?);

        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).env("HOME", &home).stdin(Stdio::null());
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        command.env("USERPROFILE", &home);
        let name = || self.words[0].to_string_lossy().into_owned();
        let mut running =
            Running(command.spawn().map_err(|error| RunError::CannotStart(name(), error))?);

        let start = Instant::now();
        let ending = loop {
            let status = running.0.try_wait()?;
            if stdout.metadata()?.len() + stderr.metadata()?.len() > OUTPUT_LIMIT {
                break Ending::Flooded;
            } else if let Some(status) = status {
                break Ending::of(status);
            } else if start.elapsed() > self.time_limit {
                break Ending::Hung(self.time_limit);
            }
            self.wait(GLANCE)?;
        };
        drop(running);
        Ok(Run { ending, folder })
    }

    /// Sleeps, and then fails if whomp has been asked to stop.
    pub fn wait(&self, time: Duration) -> Result<(), RunError> {
        std::thread::sleep(time);
        match self.signal.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => Err(RunError::Interrupted(signal as i32)),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        end_children(&mut self.0);
        // Both fail only if it has ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library cannot signal a process group")]
fn end_children(leader: &mut Child) {
    // SAFETY: the call takes only numbers. The group is the one that was made for this program.
    unsafe { libc::killpg(leader.id() as libc::pid_t, libc::SIGKILL) };
}

/// Windows can find the children of a program only while it runs.
#[cfg(windows)]
fn end_children(parent: &mut Child) {
    if let Ok(None) = parent.try_wait() {
        let id = parent.id().to_string();
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", id.as_str()]).output();
    }
}

/// The signals that a faulty C program dies of.
#[cfg(unix)]
const CRASHES: &[(i32, &str)] = &[
    (libc::SIGSEGV, "a segmentation fault (SIGSEGV)"),
    (libc::SIGABRT, "an abort (SIGABRT), as from a failed assert or a damaged heap"),
    (libc::SIGFPE, "an arithmetic fault (SIGFPE), such as dividing by zero"),
    (libc::SIGBUS, "a bus error (SIGBUS)"),
    (libc::SIGILL, "an illegal instruction (SIGILL)"),
];
#[cfg(windows)]
const CRASHES: &[(i32, &str)] = &[(0xC000_0005_u32 as i32, "an access violation")];

fn crash_name(number: i32) -> String {
    match CRASHES.iter().find(|&&(crash, _)| crash == number) {
        Some((_, name)) => name.to_string(),
        None if number < 0 => format!("exception {number:#x}"),
        None => format!("signal {number}"),
    }
}

impl Ending {
    fn of(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self::Crashed(signal);
        }
        match status.code().unwrap_or_default() {
            // A script that ran the program passes its crash on as 128 plus the signal.
            code @ 128.. if CRASHES.iter().any(|&(crash, _)| crash == code - 128) => {
                Self::Crashed(code - 128)
            }
            // The exceptions of Windows start at 0xC0000000, far below a program's own -1.
            code if code < -0xFFFF => Self::Crashed(code),
            code => Self::Exited(code),
        }
    }

    pub fn is_exit(self) -> bool {
        matches!(self, Self::Exited(_))
    }
}

impl Run {
    pub fn stdout(&self) -> io::Result<impl Read> {
        Ok(File::open(self.folder.path().join("stdout"))?.take(OUTPUT_LIMIT))
    }

    /// The last line on stderr, safe to print.
    pub fn last_complaint(&self) -> Option<String> {
        let mut file = File::open(self.folder.path().join("stderr")).ok()?;
        file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(1000))).ok()?;
        let end = text::read_past(file, 1000).ok()?;
        let end = String::from_utf8_lossy(&end);
        let line = end.lines().rfind(|line| !line.trim().is_empty())?;
        // The scratch home is gone by the time that this is read.
        let line = line.replace(&*self.folder.path().join("home").to_string_lossy(), "~");
        Some(text::fit(&text::printable(line.trim()), 200))
    }

    pub fn course_folder(&self) -> PathBuf {
        self.folder.path().join("home").join(".rlg327")
    }

    /// The files in the home and in the folders directly in it, by their paths from there.
    pub fn written_files(&self) -> Vec<String> {
        let home = self.folder.path().join("home");
        let list = |folder: &Path| {
            Vec::from_iter(
                fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()),
            )
        };
        let mut paths = list(&home);
        paths.extend(list(&home).iter().flat_map(|folder| list(folder)));
        paths.retain(|path| path.is_file());
        paths.sort();
        let names = paths.iter().filter_map(|path| path.strip_prefix(&home).ok());
        names.map(|name| text::printable(&name.to_string_lossy())).collect()
    }
}
