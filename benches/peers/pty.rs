//! A running game: keys in, a screen out, and what the kernel has charged it.

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// Output that the kernel is still passing on arrives within this time.
pub const QUIET: Duration = Duration::from_millis(1);
/// A key that draws nothing for this long has been ignored.
const IGNORED: Duration = Duration::from_secs(1);
/// Crawl's first launch compiles its maps.
const SLOWEST_LAUNCH: Duration = Duration::from_secs(120);

/// A game's process, and the screen that it has drawn.
pub struct Pty {
    pub launched: Instant,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    _master: Box<dyn MasterPty + Send>,
}

impl Pty {
    pub fn launch(command: CommandBuilder, (columns, rows): (u16, u16)) -> Self {
        let size = PtySize { rows, cols: columns, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let (mut reader, keyboard) =
            (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let [rows, columns] = [rows, columns].map(|size| size.try_into().unwrap());
        let terminal = vt100::Parser::new(rows, columns, 0);
        let launched = Instant::now();
        let child = pair.slave.spawn_command(command).unwrap();
        Self { launched, child, keyboard, output, terminal, _master: pair.master }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.screen().contents().contains(text)
    }

    pub fn wait_for(&mut self, text: &str) -> Result<(), String> {
        while !self.shows(text) {
            if self.receive(SLOWEST_LAUNCH).is_none() {
                let said = self.screen().contents();
                return Err(format!("it showed {:?}", said.lines().next().unwrap_or_default()));
            }
        }
        Ok(())
    }

    pub fn send(&mut self, keys: &str) {
        // If the game has gone, the lack of an answer shows that.
        let _ = self.keyboard.write_all(keys.as_bytes());
    }

    /// Waits for the whole answer to a key, and returns its length in bytes.
    pub fn press(&mut self, key: &str, quiet: Duration) -> Option<usize> {
        self.send(key);
        Some(self.receive(IGNORED)? + self.settle(quiet))
    }

    /// Reads until the game is asleep and has been silent for `quiet`.
    pub fn settle(&mut self, quiet: Duration) -> usize {
        let mut bytes = 0;
        loop {
            let was_busy = self.is_busy();
            match self.receive(quiet) {
                Some(length) => bytes += length,
                None if was_busy => thread::yield_now(),
                None => return bytes,
            }
        }
    }

    fn receive(&mut self, timeout: Duration) -> Option<usize> {
        let bytes = self.output.recv_timeout(timeout).ok()?;
        self.terminal.process(&bytes);
        Some(bytes.len())
    }

    /// Whether any thread is running or waiting for the disk.
    fn is_busy(&self) -> bool {
        let threads = fs::read_dir(self.in_proc("task")).into_iter().flatten().flatten();
        let mut states =
            threads.filter_map(|thread| field(&thread.path().join("status"), "State:"));
        states.any(|state| state == "R" || state == "D")
    }

    /// In user and kernel mode, of every thread, even those that have ended. Exact while it sleeps.
    #[allow(unsafe_code, reason = "std cannot read another process's clock")]
    pub fn cpu_time(&self) -> Option<Duration> {
        let (mut clock, mut time) = (0, libc::timespec { tv_sec: 0, tv_nsec: 0 });
        // SAFETY: `clock` and `time` outlive the calls.
        let is_known = unsafe {
            libc::clock_getcpuclockid(self.child.process_id()? as i32, &mut clock) == 0
                && libc::clock_gettime(clock, &mut time) == 0
        };
        is_known.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }

    /// The most that has been resident at once.
    pub fn peak_mebibytes(&self) -> Option<f64> {
        Some(field(&self.in_proc("status"), "VmHWM:")?.parse::<f64>().ok()? / 1024.0)
    }

    fn in_proc(&self, name: &str) -> PathBuf {
        format!("/proc/{}/{name}", self.child.process_id().unwrap_or_default()).into()
    }
}

fn field(file: &Path, name: &str) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    Some(text.split_once(name)?.1.split_whitespace().next()?.to_owned())
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
