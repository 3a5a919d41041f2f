//! A question over the view, which one key answers.

use crate::game::quest::QuestAction;
use crate::io::frame::Frame;
use crate::io::key::Key;
use crate::items::Pocket;
use crate::screens::card::{self, Line};
use crate::screens::page::Page;
use crate::screens::status;

/// What an answer leads to.
pub enum Answer {
    Play(QuestAction),
    /// Starts to aim what is in this pocket.
    Aim(Pocket),
    Ask(Menu),
    Show(Page),
    /// Nothing but this message.
    Say(String),
}

/// A question, the lines that help to answer it, and the key of each answer. Time stands still
/// while it is open, so all of it is worked out when it opens.
pub struct Menu {
    pub question: String,
    pub lines: Vec<Line>,
    pub answers: Vec<(Key, Answer)>,
    /// The key row, which names commands in braces.
    pub keys: String,
}

impl Menu {
    pub fn answer(self, key: Key) -> Option<Answer> {
        self.answers.into_iter().find(|it| it.0 == key).map(|it| it.1)
    }

    pub fn draw(&self, frame: &mut Frame) {
        card::draw_at_head(&self.lines, frame);
        frame.cursor = Some(status::draw_prompt(frame, &self.question));
    }
}
