//! A menu: a list over the head of the level. An entry is picked by its key, or by moving the
//! highlight to it. A long list scrolls.

use crate::games::quest::rules::{Quest, View};
use crate::grid::{Dir, Pos};
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::text;
use crate::ui::card::{self, Line};
use crate::ui::commands::Command;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::screen::Context;
use crate::ui::walk::Camera;

/// The most entries on screen at once. With the lines below them they fit the smallest window.
const MOST_SHOWN: usize = 16;

/// One thing to pick.
pub struct Entry {
    /// A long list runs out of keys.
    pub key: Option<char>,
    pub line: Line,
    pub reply: Reply<Quest>,
}

/// The game cannot change while a menu is open, so every reply is worked out when it opens.
#[derive(Default)]
pub struct Menu {
    pub question: String,
    pub entries: Vec<Entry>,
    /// Lines below the entries, which cannot be picked.
    pub notes: Vec<Line>,
    /// Answers by commands, whose keys the player can change.
    pub commands: Vec<(Command, Reply<Quest>)>,
    /// The start of the key row, which names commands in braces.
    pub keys: String,
    /// The entry under the highlight, once that has been moved.
    pub highlighted: Option<usize>,
}

impl Menu {
    /// The highlight goes round from either end to the other.
    fn move_highlight(&mut self, dir: Dir) {
        let Some(last) = self.entries.len().checked_sub(1) else { return };
        self.highlighted = match (dir, self.highlighted) {
            (Dir::South, Some(index)) if index < last => Some(index + 1),
            (Dir::South, _) => Some(0),
            (Dir::North, Some(index @ 1..)) => Some(index - 1),
            (Dir::North, _) => Some(last),
            (_, unchanged) => unchanged,
        };
    }

    fn entry_for(&self, key: Key) -> Option<usize> {
        self.entries.iter().position(|entry| entry.key.map(Key::Char) == Some(key))
    }
}

impl Mode<Quest> for Menu {
    fn takes_key(&self, key: Key) -> bool {
        self.entry_for(key).is_some()
    }

    fn handle(
        &mut self,
        input: &Input,
        _: &View,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Quest> {
        let Input::Key(key) = *input else { return Reply::Close };
        let command = cx.command(input);
        let is_a_yes = key == Key::Enter || command == Some(Command::Confirm);
        if let Some(index) = self.entry_for(key).or(self.highlighted.filter(|_| is_a_yes)) {
            return self.entries.remove(index).reply;
        }
        if let Some(index) = self.commands.iter().position(|(own, _)| Some(*own) == command) {
            return self.commands.remove(index).1;
        }
        match command {
            Some(Command::Move(dir)) => {
                self.move_highlight(dir);
                Reply::Stay
            }
            // Another menu's key leads straight to that menu.
            Some(command) if super::menus::OPENERS.contains(&command) => Reply::Pass,
            _ => Reply::Close,
        }
    }

    fn caption(&self, _: &View, _: &Camera, _: &Context) -> Caption {
        let picking = match self.highlighted {
            _ if self.entries.is_empty() => "",
            None => "Arrows highlight  ",
            Some(_) => "Enter pick  ",
        };
        Caption::new(&self.question, format!("{}  {picking}{{cancel}} back", self.keys))
    }

    fn draw(&self, _: &View, _: &Camera, _: &Context, frame: &mut Frame) {
        let first = self.highlighted.map_or(0, |index| (index + 1).saturating_sub(MOST_SHOWN));
        let mut lines = Vec::new();
        for (index, entry) in self.entries.iter().enumerate().skip(first).take(MOST_SHOWN) {
            let key = entry.key.unwrap_or(' ');
            lines.push(if self.highlighted == Some(index) {
                Line::of(format!("{key} {}", entry.line.text()), Style::REVERSE)
            } else {
                key_label(key).and(entry.line.clone())
            });
        }
        if self.entries.len() > MOST_SHOWN {
            let (from, to, all) = (first + 1, first + MOST_SHOWN, self.entries.len());
            lines.push(Line::of(format!("{from}-{to} of {all}. The arrows scroll."), Style::BOLD));
        }
        lines.extend(self.notes.iter().cloned());
        card::draw_at_head(&lines, frame);
        frame.cursor = Some(Pos::new(text::width(&self.question) as i16, 0));
    }
}

pub fn key_label(key: char) -> Line {
    Line::of(format!("{key} "), Style::BOLD)
}
