//! A terminal with whomp in it: keys go in, and an emulator shows what a player would see.

use super::home::WHOMP;
use super::{Home, os};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::time::{Duration, Instant};

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_micros(500);

pub struct Window {
    child: Box<dyn Child + Send + Sync>,
    /// `None` once the window is closed.
    pty: Option<Pty>,
    emulator: vt100::Parser,
    output: Vec<u8>,
}

struct Pty {
    control: Box<dyn MasterPty + Send>,
    outer: File,
    /// Held to see whether the program has read its input.
    inner: File,
}

impl Home {
    /// Starts whomp in an 80x24 xterm, and waits for its first screen. A shell reads `args`.
    #[track_caller]
    pub fn open(&self, args: &str) -> Window {
        self.open_after(":", args)
    }

    /// The same after a shell command, such as `export TERM=vt100`.
    #[track_caller]
    pub fn open_after(&self, setup: &str, args: &str) -> Window {
        let mut window = self.shell(&format!("{setup}; exec \"$WHOMP\" {args}"));
        window.wait_until("a first screen", |window| {
            window.is_raw() && !window.text().trim().is_empty()
        });
        window
    }

    /// Runs a script in an 80x24 xterm, with `$WHOMP` set, and waits for nothing.
    pub fn shell(&self, script: &str) -> Window {
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", script]);
        command.cwd(self.path(""));
        command.env_clear();
        self.environment().into_iter().for_each(|(name, value)| command.env(name, value));
        command.env("WHOMP", WHOMP);

        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let (outer, inner) = os::ends_of(&*pair.master);
        Window {
            child: pair.slave.spawn_command(command).unwrap(),
            pty: Some(Pty { control: pair.master, outer, inner }),
            emulator: vt100::Parser::new(non_zero(24), non_zero(80), 0),
            output: Vec::new(),
        }
    }
}

/// Acting.
impl Window {
    /// Types these keys all at once, and waits until they have been dealt with.
    #[track_caller]
    pub fn press(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        self.send(keys).settle()
    }

    /// Types without waiting for the program.
    #[track_caller]
    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        let mut rest = keys.as_ref();
        self.watch("the keys to be taken", |window| {
            rest = &rest[(&window.pty().outer).write(rest).unwrap_or(0)..];
            rest.is_empty() || window.has_exited()
        })
    }

    /// Presses Esc and waits for the screen to change, as a key right after it would mean Alt.
    #[track_caller]
    pub fn escape(&mut self) -> &mut Self {
        let before = self.text();
        self.send("\x1b").wait_until("Esc to act", |window| window.text() != before)
    }

    #[track_caller]
    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.settle().emulator.set_size(non_zero(rows), non_zero(columns));
        self.pty().control.resize(PtySize { rows, cols: columns, ..PtySize::default() }).unwrap();
        self.settle()
    }

    pub fn signal(&mut self, signal: i32) -> &mut Self {
        os::signal(self.pid(), signal);
        self
    }

    /// As when the window's own close button is clicked.
    pub fn close(&mut self) -> &mut Self {
        self.pty = None;
        self
    }

    /// Leaves by Ctrl-C, and checks that all went well.
    #[track_caller]
    pub fn quit(&mut self) -> &mut Self {
        self.send(super::keys::CTRL_C).expect_exit(0)
    }

    #[track_caller]
    pub fn kill(&mut self) {
        self.signal(libc::SIGKILL).watch("its death", Self::has_exited);
    }
}

/// Waiting. Each wait fails the test, showing the screen, if it goes on too long.
impl Window {
    /// Waits for this text, and for the rest of its frame.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |window| window.shows(text))
    }

    /// Waits for text from a program that is too busy to go idle.
    #[track_caller]
    pub fn glimpse(&mut self, text: &str) -> &mut Self {
        self.watch(text, |window| window.shows(text))
    }

    #[track_caller]
    pub fn expect_no(&mut self, text: &str) -> &mut Self {
        self.settle().wait_until(&format!("no {text}"), |window| !window.shows(text))
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) -> &mut Self {
        self.watch(what, |window| {
            // Checked first, so that a program's last words are seen.
            let has_exited = window.has_exited();
            window.take_output();
            assert!(is_so(window) || !has_exited, "it exited before {what:?}:\n{}", window.text());
            is_so(window)
        })
        .settle()
    }

    /// Also checks that the terminal is left as it was found.
    #[track_caller]
    pub fn expect_exit(&mut self, code: u32) -> &mut Self {
        self.watch("its exit", Self::has_exited).take_output();
        let status = self.child.wait().unwrap();
        assert_eq!((status.exit_code(), status.signal()), (code, None), "\n{}", self.text());
        assert!(self.pty.is_none() || self.is_restored(), "left broken:\n{}", self.text());
        self
    }

    /// Waits until the program has read every key and gone to sleep, with all its output shown.
    /// This is what lets a test say that a key did nothing. It may be between two frames of an
    /// animation.
    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        self.watch("it to go idle", |window| {
            let is_idle = window.has_exited()
                || !os::is_readable(&window.pty().inner)
                    && window.pty().control.process_group_leader().is_some_and(os::is_asleep);
            // With output waiting, it may have been asleep only for want of room to write.
            !window.take_output() && is_idle
        })
    }

    /// Waits until `is_done`, whether or not the program is idle.
    #[track_caller]
    pub fn watch(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what:?}:\n{}", self.text());
            if !self.take_output() {
                std::thread::sleep(GLANCE);
            }
        }
        self
    }

    fn take_output(&mut self) -> bool {
        let known = self.output.len();
        if let Some(pty) = &mut self.pty {
            // This fails as soon as it would block, and keeps what it has read.
            let _ = pty.outer.read_to_end(&mut self.output);
        }
        self.emulator.process(&self.output[known..]);
        self.output.len() > known
    }
}

/// Looking. Positions are a row and a column, counted from 0.
impl Window {
    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn rows(&self) -> Vec<String> {
        self.screen().rows(0, u16::MAX).map(|row| row.trim_end().to_owned()).collect()
    }

    pub fn row(&self, row: usize) -> String {
        self.rows().swap_remove(row)
    }

    pub fn text(&self) -> String {
        self.rows().join("\n")
    }

    pub fn shows(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    /// Rows 1 to 21.
    pub fn view(&self) -> Vec<String> {
        self.rows()[1..=21].to_vec()
    }

    /// Where this text first is in the view.
    pub fn find(&self, text: &str) -> Option<(u16, u16)> {
        (1..)
            .zip(self.view())
            .find_map(|(y, row)| Some((y, whomp::text::width(&row[..row.find(text)?]) as u16)))
    }

    #[track_caller]
    pub fn you(&self) -> (u16, u16) {
        self.find("@").unwrap_or_else(|| panic!("no @ in view:\n{}", self.text()))
    }

    pub fn cursor(&self) -> (u16, u16) {
        self.screen().cursor_position()
    }

    /// The number after this word on the status row.
    #[track_caller]
    pub fn status(&self, label: &str) -> i32 {
        let row = self.row(22);
        let number = row.split_whitespace().skip_while(|&word| word != label).nth(1);
        number
            .and_then(|window| window.parse().ok())
            .unwrap_or_else(|| panic!("{label}:\n{}", self.text()))
    }

    /// Every byte that has reached the terminal.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    pub fn is_raw(&self) -> bool {
        let modes = self.pty().control.get_termios().unwrap().local_flags.bits();
        let usual = libc::ICANON | libc::ECHO | libc::ISIG;
        modes & usual != usual
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        let modes = [screen.alternate_screen(), screen.hide_cursor(), screen.bracketed_paste()];
        !(self.is_raw() || modes.contains(&true) || screen.application_keypad() || self.has_mouse())
    }

    pub fn has_mouse(&self) -> bool {
        self.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
    }

    pub fn has_exited(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    pub fn pid(&self) -> i32 {
        self.child.process_id().unwrap() as i32
    }

    fn pty(&self) -> &Pty {
        self.pty.as_ref().expect("the window is closed")
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if !self.has_exited() {
            os::signal(self.pid(), libc::SIGKILL);
            let _ = self.child.wait();
        }
    }
}

fn non_zero(size: u16) -> NonZeroU16 {
    NonZeroU16::new(size).unwrap()
}
