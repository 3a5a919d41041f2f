//! Row 0: the newest messages and debug lines, and a memory of earlier ones.

use crate::grid::Pos;
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::logging;
use crate::text;
use std::collections::VecDeque;

const KEPT: usize = 1000;

/// All that has been said in this game, and the part of it that is on row 0.
///
/// The lines between two keys are a batch, and share the row.
#[derive(Default)]
pub struct Messages {
    /// Each with how often it was said in a row.
    earlier: VecDeque<(String, u32)>,
    /// The lines that the game's save has yet to hear of.
    unsaved: Vec<String>,
    on_row: VecDeque<String>,
    /// The line on the row that later ones may not push off.
    pinned: Option<String>,
    /// The lines of the batch that the row had no room for.
    pushed_off: Vec<String>,
    /// The one debug line that was picked for the row.
    debug_line: Option<String>,
    /// Whether it takes the row from the messages, if there is no room for both.
    debug_line_wins: bool,
    is_batch_closed: bool,
}

impl Messages {
    /// With these as the earlier messages, and nothing on row 0.
    pub fn after<'a>(earlier: impl IntoIterator<Item = &'a str>) -> Self {
        let mut messages = Self::default();
        for line in earlier {
            messages.fold_in(line.into());
        }
        messages
    }

    /// Shows a line, and makes it part of the game's story.
    pub fn say(&mut self, line: impl Into<String>) {
        let line = line.into();
        self.unsaved.push(line.clone());
        self.flash(line);
    }

    /// The same for a warning, which stays on the row whatever follows it in the batch.
    pub fn stress(&mut self, line: impl Into<String>) {
        let line = line.into();
        self.say(line.clone());
        self.pinned = Some(line);
    }

    /// Shows a line that is about the program, and that no save keeps.
    pub fn flash(&mut self, line: impl Into<String>) {
        self.collect_debug_lines();
        self.show(line.into());
    }

    /// Makes a line part of the game's story without showing it.
    pub fn keep(&mut self, line: String) {
        self.unsaved.push(line.clone());
        self.fold_in(line);
    }

    /// Adds the lines that have been logged to the earlier messages.
    pub fn collect_debug_lines(&mut self) {
        for line in logging::take_lines() {
            self.fold_in(line);
        }
    }

    /// Puts a debug line on the row, beside the messages. Where both do not fit, it is shown only
    /// if it `wins`, and never in place of a warning.
    pub fn show_debug_line(&mut self, line: String, wins: bool) {
        self.clear_old();
        self.is_batch_closed = false;
        (self.debug_line, self.debug_line_wins) = (Some(line), wins);
    }

    fn show(&mut self, line: String) {
        self.clear_old();
        self.is_batch_closed = false;
        self.on_row.push_back(line.clone());
        while text::width(&self.row()) > COLUMNS as usize {
            let mut older = self.on_row.iter().take(self.on_row.len() - 1);
            let oldest = older.position(|line| Some(line) != self.pinned.as_ref());
            let Some(at) = oldest else { break };
            self.pushed_off.extend(self.on_row.remove(at));
        }
        self.fold_in(line);
    }

    fn fold_in(&mut self, line: String) {
        match self.earlier.back_mut() {
            Some((last, times)) if *last == line => *times = times.saturating_add(1),
            _ => self.earlier.push_back((line, 1)),
        }
        if self.earlier.len() > KEPT {
            self.earlier.pop_front();
        }
    }

    /// Hands over the lines that were said or kept since the last call.
    pub fn take_unsaved(&mut self) -> Vec<String> {
        std::mem::take(&mut self.unsaved)
    }

    /// What is on row 0 stays, until something new replaces it.
    pub fn close_batch(&mut self) {
        self.is_batch_closed = true;
    }

    pub fn clear(&mut self) {
        self.on_row.clear();
        (self.pinned, self.pushed_off, self.debug_line) = (None, Vec::new(), None);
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

    /// Every message, oldest first, with repeats folded into a count.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = String> {
        self.earlier.iter().map(|(line, times)| match times {
            1 => line.clone(),
            _ => format!("{line} (x{times})"),
        })
    }

    /// What belongs on row 0. A single message may be wider than the row.
    pub fn text(&self) -> String {
        match &self.debug_line {
            Some(line) => self.row_with(line),
            None => self.row(),
        }
    }

    /// The same for a game that can spare a second row, with as much of the batch as fits on both.
    pub fn text_for_two_rows(&self, columns: usize) -> String {
        let mut texts = (0..self.pushed_off.len()).map(|left_out| self.batch_without(left_out));
        let longest = texts.find(|batch| text::wrap(batch, columns).len() <= 2);
        longest.filter(|_| self.debug_line.is_none()).unwrap_or_else(|| self.text())
    }

    pub fn draw(&self, frame: &mut Frame) {
        let row = text::fit(&self.text(), frame.size().0 as usize);
        frame.write(Pos::new(0, 0), &row, Style::PLAIN);
    }

    fn row_with(&self, debug_line: &str) -> String {
        let fits = |row: &str| text::width(row) <= COLUMNS as usize;
        let both = format!("{}  {debug_line}", self.row());
        let counted = format!("(+{}) {debug_line}", self.pushed_off.len() + self.on_row.len());
        if self.is_blank() {
            debug_line.to_owned()
        } else if fits(&both) {
            both
        } else if !self.debug_line_wins || self.pinned.is_some() {
            self.row()
        } else if fits(&counted) {
            counted
        } else {
            debug_line.to_owned()
        }
    }

    /// The newest lines that fit, and a count of the others. There is no "more" prompt to eat a key.
    fn row(&self) -> String {
        self.batch_without(self.pushed_off.len())
    }

    /// The lines of the batch, with a count in place of the first few.
    fn batch_without(&self, left_out: usize) -> String {
        let lines = text::joined(self.pushed_off[left_out..].iter().chain(&self.on_row), "  ");
        if left_out == 0 { lines } else { format!("(+{left_out}) {lines}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn top_row(messages: &Messages) -> String {
        let mut frame = Frame::default();
        messages.draw(&mut frame);
        frame.to_string().trim_end().into()
    }

    #[test]
    fn the_row_shows_the_newest_lines_and_counts_the_rest() {
        let mut messages = Messages::default();
        ["a", "b", "c", "d"].iter().for_each(|letter| messages.say(letter.repeat(30)));
        assert_eq!(top_row(&messages), format!("(+2) {}  {}", "c".repeat(30), "d".repeat(30)));
        messages.close_batch();
        messages.say("e");
        assert_eq!((top_row(&messages).as_str(), messages.all().count()), ("e", 5));
    }

    #[test]
    fn a_warning_keeps_its_place_and_a_line_that_is_cut_says_so() {
        let mut messages = Messages::default();
        messages.stress("A draft!");
        ["a", "b"].iter().for_each(|letter| messages.say(letter.repeat(70)));
        assert_eq!(top_row(&messages), format!("(+1) A draft!  {}...", "b".repeat(62)));
    }

    #[test]
    fn a_debug_line_shares_the_row_or_takes_it_but_never_from_a_warning() {
        let (short, long) = ("tick 0".to_owned(), "t".repeat(74));
        let mut messages = Messages::default();
        messages.say("Ouch.");
        for (line, wins, row) in [
            (&short, false, "Ouch.  tick 0".to_owned()),
            (&long, false, "Ouch.".to_owned()),
            (&long, true, format!("(+1) {long}")),
        ] {
            messages.show_debug_line(line.clone(), wins);
            assert_eq!(top_row(&messages), row);
        }
        messages.stress("A draft!");
        assert_eq!(top_row(&messages), "Ouch.  A draft!");
    }

    #[test]
    fn repeats_are_folded_and_only_the_story_is_saved() {
        let mut messages = Messages::after(["Ouch."]);
        ["Ouch.", "Ouch.", "Phew."].into_iter().for_each(|line| messages.say(line));
        messages.flash("Debug lines are on.");
        assert!(messages.all().eq(["Ouch. (x3)", "Phew.", "Debug lines are on."]));
        assert_eq!(messages.take_unsaved(), ["Ouch.", "Ouch.", "Phew."]);
    }
}
