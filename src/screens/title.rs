//! The title screen: one key starts a game or continues one.

use super::page::Page;
use super::screen::{Context, Destination, Effect, Outcome, Screen};
use super::splash::{FRAME_TIME, Splash};
use super::{help, score_table, status, words};
use crate::dice::fresh_seed;
use crate::game::Title;
use crate::grid::{Dir, Pos};
use crate::history::{AnySession, Store, Unfinished, scores};
use crate::io::commands::Command;
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::io::logging;
use std::time::Duration;

const GAMES: [(&str, &str); 3] = [
    ("The hunt", "deduce between rooms, fight inside them"),
    ("The dungeon", "the RLG327 roguelike: be the last one alive"),
    ("The cave", "Hunt the Wumpus, with one crooked arrow"),
];
const MENU: Pos = Pos::new(9, 14);
const SAVES_SHOWN: usize = 4;

const HELP: &str = "
1, 2 or 3 starts a new game. New to whomp? The hunt teaches itself as you play.

Every game is saved at every move, so you can close the window at any time.
Unfinished ones are listed from 4 on, the latest first, and their number
continues them. {up} and {down} or the arrows pick a line, and Enter opens it.
{resign} discards the unfinished game that is picked, after a question.

S shows the scores, and {quit} quits. In a game, {help} explains its rules and keys.";

pub struct TitleScreen {
    seed: Option<u64>,
    saves: Vec<Unfinished>,
    /// Counts the games first, then the saves.
    picked: usize,
    is_asking_to_discard: bool,
    tick: u16,
}

impl TitleScreen {
    pub fn new(seed: Option<u64>, cx: &Context) -> Self {
        let tick = if cx.settings.animation { 0 } else { Splash::Title.length() };
        Self { seed, saves: list_saves(cx), picked: 0, is_asking_to_discard: false, tick }
    }

    fn picked_save(&self) -> Option<&Unfinished> {
        self.saves.get(self.picked.checked_sub(GAMES.len())?)
    }

    fn first_save_shown(&self) -> usize {
        (self.picked + 1).saturating_sub(GAMES.len() + SAVES_SHOWN)
    }

    /// The entries on screen, which are numbered from 1.
    fn entries(&self) -> impl Iterator<Item = usize> {
        let saves = (self.first_save_shown()..self.saves.len()).take(SAVES_SHOWN);
        (0..GAMES.len()).chain(saves.map(|nth| GAMES.len() + nth))
    }

    fn open(&mut self, entry: Option<usize>, cx: &mut Context) -> Outcome {
        let Some(entry) = entry else { return Outcome::STAY };
        self.picked = entry;
        let session = match (self.picked_save(), &cx.store) {
            (Some(save), Some(store)) => logging::muted(|| AnySession::resume(store, &save.path)),
            _ => Ok(AnySession::usual(
                Title::ALL[entry],
                self.seed.unwrap_or_else(fresh_seed),
                cx.store.as_ref(),
            )),
        };
        match session {
            Ok(session) => return Effect::Go(Destination::Game(session)).into(),
            Err(error) => cx.messages.say(format!("Cannot continue: {error}.")),
        }
        Outcome::STAY
    }

    fn discard(&mut self, cx: &mut Context) {
        let Some((save, store)) = self.picked_save().zip(cx.store.as_ref()) else { return };
        match store.discard(&save.path) {
            Ok(()) => cx.messages.say("Discarded."),
            Err(error) => cx.messages.say(format!("Cannot discard it: {error}.")),
        }
        self.saves = list_saves(cx);
        self.picked = self.picked.min(GAMES.len() + self.saves.len() - 1);
    }

    fn press(&mut self, key: Key, cx: &mut Context) -> Outcome {
        if let Some(outcome) = help::obey(
            cx.keymap().command(key),
            |keymap| Page::new("Help", keymap.fill(HELP).lines()),
            cx,
        ) {
            return outcome;
        }
        let count = GAMES.len() + self.saves.len();
        let is_an_answer = std::mem::take(&mut self.is_asking_to_discard);
        match (key, cx.keymap().command(key)) {
            (_, Some(Command::Confirm)) if is_an_answer => self.discard(cx),
            _ if is_an_answer => {}
            (Key::Char(digit @ '1'..='9'), _) => {
                let entry = self.entries().nth(digit as usize - '1' as usize);
                return self.open(entry, cx);
            }
            (Key::Enter, _) | (_, Some(Command::Confirm)) => {
                return self.open(Some(self.picked), cx);
            }
            (_, Some(Command::Move(Dir::North))) => self.picked = (self.picked + count - 1) % count,
            (_, Some(Command::Move(Dir::South))) => self.picked = (self.picked + 1) % count,
            (Key::Delete, _) | (_, Some(Command::Resign)) if !self.saves.is_empty() => {
                self.picked = self.picked.max(GAMES.len());
                self.is_asking_to_discard = true;
            }
            (Key::Char('s' | 'S'), _) => {
                let (scores, _) = cx.store.as_ref().map(scores::read).unwrap_or_default();
                return Outcome::open(Page::new("Scores", score_table::lines(&scores)));
            }
            (Key::Char('q'), _) => return Effect::Quit.into(),
            _ => {}
        }
        Outcome::STAY
    }

    fn label(&self, entry: usize) -> (String, String) {
        let Some(save) = entry.checked_sub(GAMES.len()).map(|nth| &self.saves[nth]) else {
            return (GAMES[entry].0.into(), GAMES[entry].1.into());
        };
        match &save.progress {
            Ok(progress) => (
                "Continue".into(),
                format!("the {}: {}", progress.title.name(), words::progress(progress)),
            ),
            Err(error) => ("(A save)".into(), error.to_string()),
        }
    }
}

fn list_saves(cx: &Context) -> Vec<Unfinished> {
    logging::muted(|| cx.store.as_ref().map(Store::unfinished).unwrap_or_default())
}

impl Screen for TitleScreen {
    fn handle(&mut self, input: &Input, cx: &mut Context) -> Outcome {
        match *input {
            Input::Tick => self.tick += 1,
            Input::Key(key) => {
                self.tick = Splash::Title.length();
                return self.press(key, cx);
            }
            Input::Click { at, is_left: true } if !self.is_asking_to_discard => {
                let entry =
                    usize::try_from(at.y - MENU.y).ok().and_then(|row| self.entries().nth(row));
                return self.open(entry, cx);
            }
            _ => {}
        }
        Outcome::STAY
    }

    fn draw(&self, cx: &Context, frame: &mut Frame) {
        Splash::Title.draw(self.tick, frame);
        cx.messages.draw(frame);
        for (nth, entry) in (0..).zip(self.entries()) {
            let ((name, about), at) = (self.label(entry), MENU.shifted(0, nth));
            let style = if entry == self.picked { Style::REVERSE } else { Style::BOLD };
            let end = frame.write(at, &format!(" {}  {name:12}", nth + 1), style);
            frame.write(end.shifted(2, 0), &about, Style::PLAIN);
            if entry == self.picked {
                frame.cursor = Some(at);
            }
        }
        let older = self.saves.len().saturating_sub(self.first_save_shown() + SAVES_SHOWN);
        if older > 0 {
            let at = MENU.shifted(4, (GAMES.len() + SAVES_SHOWN) as i16);
            frame.write(at, &format!("and {older} more, further down"), Style::PLAIN);
        }
        let discard = if self.saves.is_empty() { "" } else { "   {resign} discard a game" };
        let keys = format!("Press a number.   S scores{discard}   {{help}} help   {{quit}} quit");
        frame.write_centred(status::STATE_ROW, &cx.keymap().fill(&keys), Style::PLAIN);
        if self.is_asking_to_discard {
            status::draw_prompt(frame, &cx.keymap().fill("Discard the highlighted game for good? {confirm} discards, any other key keeps it."));
        }
    }

    fn heeds_escape(&self) -> bool {
        self.is_asking_to_discard
    }

    fn pace(&self, _: &Context) -> Option<Duration> {
        (self.tick < Splash::Title.length()).then_some(FRAME_TIME)
    }
}
