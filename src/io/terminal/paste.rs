//! Text between a terminal's paste marks, gathered a byte at a time so that signals still get through.

use super::escapes::ESC;
use std::time::{Duration, Instant};

const END_MARK: &[u8] = b"\x1b[201~";
/// No command is this long, so the rest of a paste is read and dropped.
const KEPT: usize = 256;
/// A link may stall in the middle of a paste, but one whose end is lost must not eat keys for ever.
const LONGEST_STALL: Duration = Duration::from_secs(10);

pub struct Paste {
    kept: Vec<u8>,
    /// How much of the end mark has come.
    matched: usize,
    last_heard: Instant,
}

impl Paste {
    pub fn begin() -> Self {
        Self { kept: Vec::new(), matched: 0, last_heard: Instant::now() }
    }

    pub fn is_abandoned(&self) -> bool {
        self.last_heard.elapsed() > LONGEST_STALL
    }

    /// Gives the text once the end mark is complete.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        self.last_heard = Instant::now();
        self.matched =
            if byte == END_MARK[self.matched] { self.matched + 1 } else { (byte == ESC).into() };
        if self.kept.len() < KEPT {
            self.kept.push(byte);
        }
        let text = self.kept.split(|&byte| byte == ESC).next().unwrap_or_default();
        (self.matched == END_MARK.len()).then(|| String::from_utf8_lossy(text).into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_end_mark_ends_a_paste() {
        let mut paste = Paste::begin();
        assert!(b"m 13\x1b[20\x1b\x1b[201".iter().all(|&byte| paste.push(byte).is_none()));
        assert_eq!(paste.push(b'~').as_deref(), Some("m 13"));
    }
}
