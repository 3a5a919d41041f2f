//! What a new game may show before its first move: a splash, with the rules below it.

use super::commands::Group;
use super::screen::Context;
use super::splash::{FRAME_TIME, Splash};
use super::status::STATE_ROW;
use crate::grid::{Pos, Rect};
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::key::{Input, Key};
use std::time::Duration;

/// It starts a row down, so that the splash stands clear of the top row's message.
const STAGE: Rect = Rect { x: 0, y: 1, width: COLUMNS, height: 6 };
const SUBTITLE: Pos = Pos::new(1, 8);
const TERMS: Pos = Pos::new(1, 9);
const EXPLANATIONS: Pos = Pos::new(12, 9);

/// A game's opening, and how far it has played.
pub struct Opening {
    splash: Splash,
    subtitle: &'static str,
    /// Twelve lines at most, each a term or nothing, and then its explanation.
    rules: &'static [(&'static str, &'static str)],
    /// The letters that the game's typed commands begin with, in lowercase.
    first_letters: &'static str,
    tick: u16,
}

impl Opening {
    pub const fn new(
        splash: Splash,
        subtitle: &'static str,
        rules: &'static [(&'static str, &'static str)],
        first_letters: &'static str,
    ) -> Self {
        Self { splash, subtitle, rules, first_letters, tick: 0 }
    }

    pub fn advance(&mut self) {
        self.tick += 1;
    }

    /// The time until the next picture, if there is one.
    pub fn pace(&self, cx: &Context) -> Option<Duration> {
        (cx.settings.animation && self.tick < self.splash.length()).then_some(FRAME_TIME)
    }

    /// Any key or click ends the opening. This says whether the game should then get it too: it
    /// does if it may begin a command, so that none is lost, and no stray letter spoils the first.
    pub fn passes_on(&self, input: &Input, cx: &Context) -> bool {
        match (input, cx.command(input)) {
            (Input::Key(Key::Enter | Key::Escape) | Input::Click { .. }, _) => false,
            (Input::Key(Key::Char(letter)), command) => {
                let is_for_every_game =
                    command.is_some_and(|command| command.group() == Group::Always);
                is_for_every_game || self.first_letters.contains(letter.to_ascii_lowercase())
            }
            _ => true,
        }
    }

    pub fn draw(&self, cx: &Context, frame: &mut Frame) {
        let tick = if cx.settings.animation { self.tick } else { self.splash.length() };
        frame.within(STAGE, |frame| self.splash.draw(tick, frame));
        frame.write(SUBTITLE, self.subtitle, Style::BOLD);
        for (y, (term, explanation)) in (0..).zip(self.rules) {
            frame.write(TERMS.shifted(0, y), term, Style::BOLD);
            frame.write(EXPLANATIONS.shifted(0, y), explanation, Style::PLAIN);
        }
        let prompt = " Press any key, or just type your first command. ";
        frame.write_centred(STATE_ROW, prompt, Style::REVERSE);
        // A screen reader reads on from the cursor.
        frame.cursor = Some(SUBTITLE.shifted(-1, 0));
    }
}
