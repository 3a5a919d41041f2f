//! The scores as a list to pick from, whose games can be watched again.

use super::commands::Command;
use super::page::{self, LINES, Page};
use super::score_table;
use super::screen::{Context, Effect, Outcome, Screen};
use super::status::{self, STATE_ROW};
use crate::grid::Pos;
use crate::history::replay::Replay;
use crate::history::scores::{self, Score};
use crate::history::shelf;
use crate::history::{AnyPlayback, Store};
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::key::{Input, Key};
use crate::io::logging;

/// The rows under the columns' heading.
const ROWS: usize = LINES - 1;

/// The scores screen.
pub struct ScoreList {
    scores: Vec<Score>,
    /// The lines of each score.
    entries: Vec<Vec<String>>,
    picked: usize,
    /// For row 0.
    trouble: Option<String>,
}

impl ScoreList {
    /// With no scores, it is a page that says so.
    pub fn open(store: Option<&Store>) -> Outcome {
        let (scores, unreadable) = store.map(scores::read).unwrap_or_default();
        let trouble = unreadable.first().map(|(path, cause)| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            format!("Cannot read {name}: {cause}.")
        });
        if scores.is_empty() {
            let heading =
                status::fitted(trouble.as_deref().unwrap_or(score_table::NONE_YET), COLUMNS);
            return Outcome::open(Page::new(heading, [""]));
        }
        Outcome::open(Self { entries: score_table::entries(&scores), scores, picked: 0, trouble })
    }

    fn playback(&self, cx: &Context) -> Result<AnyPlayback, String> {
        let path = cx.store.as_ref().and_then(|store| shelf::of(store, &self.scores[self.picked]));
        let path = path.ok_or("No replay of that game is kept.")?;
        let opened = logging::muted(|| Replay::read(&path).and_then(AnyPlayback::new));
        opened.map_err(|error| format!("Cannot show it: {error}."))
    }

    /// The earliest entry from which the picked one is still on screen.
    fn first_shown(&self) -> usize {
        let mut rows = 0;
        let overflows = |&nth: &usize| {
            rows += self.entries[nth].len();
            rows > ROWS
        };
        (0..=self.picked).rev().find(overflows).map_or(0, |nth| nth + 1)
    }
}

impl Screen for ScoreList {
    fn handle(&mut self, input: &Input, cx: &mut Context) -> Outcome {
        let (&Input::Key(key), command) = (input, cx.command(input)) else { return Outcome::STAY };
        self.trouble = None;
        match page::scrolled(self.picked, key, command) {
            Some(place) => self.picked = place.min(self.scores.len() - 1),
            None if key == Key::Enter || command == Some(Command::Confirm) => {
                match self.playback(cx) {
                    Ok(playback) => return Effect::Watch(playback).into(),
                    Err(why_not) => self.trouble = Some(why_not),
                }
            }
            None => return Effect::Close.into(),
        }
        Outcome::STAY
    }

    fn draw(&self, cx: &Context, frame: &mut Frame) {
        let heading =
            format!("Scores. This one again: {}", score_table::command(&self.scores[self.picked]));
        status::draw_prompt(frame, self.trouble.as_ref().unwrap_or(&heading));
        frame.write(Pos::new(2, 1), &score_table::heading(), Style::BOLD);
        let entries = self.entries.iter().enumerate().skip(self.first_shown());
        let lines = entries.flat_map(|(nth, lines)| lines.iter().map(move |line| (nth, line)));
        for (y, (nth, line)) in (2..).zip(lines.take(ROWS)) {
            let style = if nth == self.picked { Style::REVERSE } else { Style::PLAIN };
            frame.write(Pos::new(2, y), line, style);
            frame.cursor = if nth == self.picked { Some(Pos::new(0, y)) } else { frame.cursor };
        }
        let keys = "{up}{down} pick a game  Enter watch its replay  {cancel} back";
        status::draw_keys(frame, cx.keymap(), STATE_ROW, keys);
    }
}
