//! Where the rules' debug lines go: the top row or stderr while they are switched on, and a file
//! always.

use log::LevelFilter;
use simplelog::{CombinedLogger, ConfigBuilder, SharedLogger, WriteLogger};
use std::fs::File;
use std::io::{self, LineWriter, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_SHOWN: AtomicBool = AtomicBool::new(false);
static HAS_FILE: AtomicBool = AtomicBool::new(false);
/// Lines wait here for the screen to fetch them, so that logging never writes over curses.
static WAITING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Where debug lines are shown while they are switched on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlet {
    Screen,
    Stderr,
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !is_shown() {
            return Ok(bytes.len());
        }
        match (self, WAITING.lock()) {
            (Outlet::Screen, Ok(mut waiting)) => waiting.write(bytes),
            _ => io::stderr().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Starts logging. `shown` says whether the lines are switched on from the start.
pub fn start(outlet: Outlet, shown: bool, file: Option<File>) {
    let config = ConfigBuilder::new()
        .set_time_level(LevelFilter::Off)
        .set_max_level(LevelFilter::Off)
        .set_thread_level(LevelFilter::Off)
        .set_target_level(LevelFilter::Off)
        .build();
    HAS_FILE.store(file.is_some(), Relaxed);
    let mut loggers: Vec<Box<dyn SharedLogger>> =
        vec![WriteLogger::new(LevelFilter::Debug, config.clone(), outlet)];
    if let Some(file) = file {
        loggers.push(WriteLogger::new(LevelFilter::Debug, config, LineWriter::new(file)));
    }
    // This fails only if there is a logger already, which then stays.
    let _ = CombinedLogger::init(loggers);
    show(shown);
}

pub fn is_shown() -> bool {
    IS_SHOWN.load(Relaxed)
}

/// Whether debug lines, which speak of hidden things, reach the screen or a file.
pub fn is_heard() -> bool {
    is_shown() || HAS_FILE.load(Relaxed)
}

/// Switches the lines on or off. With nobody listening, no line is even worked out.
pub fn show(shown: bool) {
    IS_SHOWN.store(shown, Relaxed);
    log::set_max_level(if is_heard() { LevelFilter::Debug } else { LevelFilter::Off });
}

/// The lines that have been logged for the screen since the last call.
pub fn take_lines() -> Vec<String> {
    let bytes = WAITING.lock().map(|mut waiting| std::mem::take(&mut *waiting)).unwrap_or_default();
    String::from_utf8_lossy(&bytes).lines().map(str::to_owned).collect()
}
