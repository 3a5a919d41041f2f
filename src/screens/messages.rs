//! Row 0: the newest messages and debug lines, and a memory of earlier ones.

use crate::grid::Pos;
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::logging;
use std::collections::VecDeque;

const KEPT: usize = 1000;

#[derive(Default)]
pub struct Messages {
    lines: VecDeque<String>,
    /// The newest of the lines that belong on row 0, and how many others do.
    on_row: VecDeque<String>,
    pushed_off: usize,
    is_batch_closed: bool,
}

impl Messages {
    pub fn say(&mut self, line: impl Into<String>) {
        self.collect_debug_lines();
        self.push(line.into());
    }

    pub fn collect_debug_lines(&mut self) {
        logging::take_lines().into_iter().for_each(|line| self.push(line));
    }

    fn push(&mut self, line: String) {
        self.clear_old();
        self.is_batch_closed = false;
        self.on_row.push_back(line.clone());
        while self.on_row.len() > 1 && self.row().chars().count() > COLUMNS as usize {
            self.on_row.pop_front();
            self.pushed_off += 1;
        }
        self.keep(line);
    }

    /// Adds to the earlier messages without showing it.
    pub fn keep(&mut self, line: String) {
        if self.lines.len() == KEPT {
            self.lines.pop_front();
        }
        self.lines.push_back(line);
    }

    /// What is on row 0 stays, until something new replaces it.
    pub fn close_batch(&mut self) {
        self.is_batch_closed = true;
    }

    pub fn clear(&mut self) {
        self.on_row.clear();
        self.pushed_off = 0;
    }

    /// Clears row 0 of what was there before the last key.
    pub fn clear_old(&mut self) {
        if self.is_batch_closed {
            self.clear();
        }
    }

    pub fn is_blank(&self) -> bool {
        self.on_row.is_empty()
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.lines.iter()
    }

    pub fn draw(&self, frame: &mut Frame) {
        frame.write(Pos::new(0, 0), &self.row(), Style::PLAIN);
    }

    /// The newest lines that fit, and a count of the others. There is no "more" prompt to eat a key.
    fn row(&self) -> String {
        let row = Vec::from_iter(self.on_row.iter().map(String::as_str)).join("  ");
        if self.pushed_off == 0 { row } else { format!("(+{}) {row}", self.pushed_off) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_row_shows_the_newest_lines_and_counts_the_rest() {
        let mut messages = Messages::default();
        ["a", "b", "c", "d"].iter().for_each(|letter| messages.say(letter.repeat(30)));
        assert_eq!(messages.row(), format!("(+2) {}  {}", "c".repeat(30), "d".repeat(30)));
        messages.close_batch();
        messages.say("e");
        assert_eq!((messages.row().as_str(), messages.all().count()), ("e", 5));
    }
}
