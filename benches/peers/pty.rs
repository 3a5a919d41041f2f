//! A running game: keys in, a screen out, and what the kernel has charged it.

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub const ROWS: u16 = 24;
pub const COLUMNS: u16 = 80;
/// Output that the kernel is still passing on arrives within this time.
pub const QUIET: Duration = Duration::from_millis(1);
/// A key that draws nothing for this long has been ignored.
const IGNORED: Duration = Duration::from_secs(1);
/// Crawl's first launch compiles its maps.
const SLOWEST_LAUNCH: Duration = Duration::from_secs(120);

pub struct Pty {
    pub launched: Instant,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    _master: Box<dyn MasterPty + Send>,
}

impl Pty {
    pub fn launch(command: CommandBuilder) -> Self {
        let size = PtySize { rows: ROWS, cols: COLUMNS, ..PtySize::default() };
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
        let [rows, columns] = [ROWS, COLUMNS].map(|size| size.try_into().unwrap());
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
            let never = || format!("it never showed {text:?}");
            self.receive(SLOWEST_LAUNCH).ok_or_else(never)?;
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

    fn is_busy(&self) -> bool {
        self.status("Condition:").is_some_and(|state| state == "R" || state == "D")
    }

    /// The main thread's, in user and kernel mode. Exact to the nanosecond while it sleeps.
    pub fn cpu_time(&self) -> Option<Duration> {
        let nanoseconds = self.proc_file("schedstat")?.split(' ').next()?.parse().ok()?;
        Some(Duration::from_nanos(nanoseconds))
    }

    /// The most that has been resident at once.
    pub fn peak_mebibytes(&self) -> Option<f64> {
        Some(self.status("VmHWM:")?.parse::<f64>().ok()? / 1024.0)
    }

    fn status(&self, field: &str) -> Option<String> {
        let status = self.proc_file("status")?;
        Some(status.split_once(field)?.1.split_whitespace().next()?.to_owned())
    }

    fn proc_file(&self, name: &str) -> Option<String> {
        fs::read_to_string(format!("/proc/{}/{name}", self.child.process_id()?)).ok()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
