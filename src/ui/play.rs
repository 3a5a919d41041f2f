//! What happens around any game: its ending, the offer of undo, the recap, and playing again.

mod ending;

use super::board::{Board, Known};
use super::dead_keys::DeadKeys;

use super::commands::Command;
use super::messages::Messages;
use super::panels::{self, BOARD};
use super::screen::{Context, Destination, Effect, Outcome, Screen};
use super::status::{self, ALARM};
use super::{help, words};
use crate::dice::fresh_seed;
use crate::game::Title;
use crate::grid::Pos;
use crate::history::{AnySession, Closed, Mark, Session};
use crate::io::frame::{COLUMNS, Frame};
use crate::io::key::{Input, Key};
use crate::io::logging;
use crate::text;
use ending::{Choice, Dead, Over};
use std::time::Duration;

const RESIGN: &str = "Resign this game for good? {confirm} resigns, any other key plays on.";

enum Phase {
    Playing,
    AskingToResign,
    Dead(Dead),
    Over(Over),
}

/// The screen of every game. It passes the game's own keys to its [`Board`].
pub struct Play<B: Board> {
    session: Session<B::Game>,
    board: B,
    phase: Phase,
    dead_keys: DeadKeys,
}

impl<B: Board> Play<B>
where
    AnySession: From<Session<B::Game>>,
{
    /// Opens the game, under its ending's splash if it is already over.
    pub fn start(session: Session<B::Game>, cx: &mut Context) -> Outcome {
        cx.messages = Messages::after(session.messages());
        cx.messages.flash(match session.progress().turns {
            0 => B::greeting(&session.known()),
            _ => "Welcome back.".into(),
        });
        let board = B::new(&session.known(), cx);
        // These opening messages are not saved with the game.
        cx.messages.take_unsaved();
        let mut play =
            Self { session, board, phase: Phase::Playing, dead_keys: Default::default() };
        play.after_input(cx).and(Outcome::open(play))
    }

    fn title(&self) -> Title {
        self.session.progress().title
    }

    /// Saves the new messages, and notices if the game has ended.
    fn after_input(&mut self, cx: &mut Context) -> Outcome {
        for line in cx.messages.take_unsaved() {
            self.session.remember(&line);
        }
        for notice in self.session.take_notices() {
            cx.messages.close_batch();
            cx.messages.flash(notice);
        }
        if logging::is_heard() {
            self.session.mark(Mark::Debug);
        }
        if self.session.progress().ending.is_none() || !matches!(self.phase, Phase::Playing) {
            return Outcome::STAY;
        }
        self.interrupt(cx);
        let outcome = if self.session.can_undo() {
            self.phase = Phase::Dead(Dead);
            Outcome::STAY
        } else {
            self.finish(cx)
        };
        outcome.and(ending::splash(&self.session, cx)).and(Effect::DropTypeAhead)
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        cx.messages.clear();
        if let Err(error) = self.session.finish() {
            cx.messages.flash(format!("The score could not be written: {}.", text::cause(&error)));
        }
        let Some(game) = self.session.truth() else { return Outcome::STAY };
        let boast = ending::boast(&self.session, || B::boast(game));
        let recap =
            ending::recap(&Messages::after(self.session.messages()), B::recap(game), &boast);
        self.phase = Phase::Over(Over { recap, shows_truth: B::reveals_first(game), top: 0 });
        Effect::Print(boast).into()
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Outcome {
        let start = |session| Effect::Go(Destination::Game(AnySession::from(session)));
        match choice {
            Choice::Undo if self.session.undo() => {
                self.phase = Phase::Playing;
                self.board.after_undo(&self.session.known(), cx);
            }
            Choice::Undo => cx.messages.flash(words::UNREADABLE_UNDO),
            Choice::Accept => return self.finish(cx),
            Choice::New => match self.session.another(fresh_seed(), cx.store.as_ref()) {
                Ok(session) => return start(session).into(),
                Err(cause) => cx.messages.flash(words::capitalised(&cause)),
            },
            Choice::Same => return self.session.again(cx.store.as_ref()).map(start).into(),
            Choice::Title => return Effect::Go(Destination::Title(None)).into(),
            Choice::Quit => return Effect::Quit.into(),
        }
        Outcome::STAY
    }

    fn answer(&mut self, input: &Input, cx: &mut Context) -> Outcome {
        let title = self.title();
        let command = cx.command(input);
        if let Some(outcome) = help::obey(command, |keymap| help::page(title, keymap), cx) {
            return outcome;
        }
        let choice = match &mut self.phase {
            Phase::Playing if command == Some(Command::Resign) => {
                self.phase = Phase::AskingToResign;
                None
            }
            Phase::Playing => return self.board.handle(input, &mut self.session, cx),
            Phase::AskingToResign => {
                self.phase = Phase::Playing;
                if command == Some(Command::Confirm) {
                    self.session.resign();
                }
                None
            }
            Phase::Dead(dead) => dead.handle(input, title, cx),
            Phase::Over(over) => over.handle(input, title, cx),
        };
        match choice {
            Some(choice) => self.choose(choice, cx),
            None => Outcome::STAY,
        }
    }

    fn draw_board(&self, known: &Known<B>, cx: &Context, frame: &mut Frame) {
        cx.messages.draw(frame);
        match (&self.phase, self.session.truth()) {
            (Phase::Over(over), Some(game)) => {
                over.draw(&self.session, cx, frame, |frame| self.board.draw_truth(game, cx, frame))
            }
            _ => self.board.draw(known, &self.session.progress(), cx, frame),
        }
        match &self.phase {
            Phase::AskingToResign => {
                frame.cursor = Some(status::draw_prompt(frame, &cx.fill(RESIGN)))
            }
            Phase::Dead(dead) => dead.draw(&self.session, cx, frame),
            Phase::Playing | Phase::Over(_) => {}
        }
        if let Some(explanation) = self.dead_keys.explanation() {
            status::draw_prompt(frame, explanation);
        }
        let trouble = match cx.store {
            Some(_) => self.session.save_trouble(),
            None => Some("there is no home folder"),
        };
        if let Some(cause) = trouble {
            let warning = format!(" NOT SAVED: {cause} ");
            let width = text::width(&warning).min(60) as i16;
            frame.write(Pos::new(COLUMNS - width, 1), &warning, ALARM);
        }
    }
}

impl<B: Board> Screen for Play<B>
where
    AnySession: From<Session<B::Game>>,
{
    fn handle(&mut self, input: &Input, cx: &mut Context) -> Outcome {
        if let Input::Key(key) = *input {
            self.dead_keys.press(key, &cx.settings.keymap, help::groups(self.title()));
        }
        self.answer(input, cx).and(self.after_input(cx))
    }

    fn draw(&self, cx: &Context, frame: &mut Frame) {
        let known = self.session.known();
        frame.within(BOARD, |frame| self.draw_board(&known, cx, frame));
        panels::draw(|| self.board.panels(&known), cx, frame);
    }

    fn pace(&self, cx: &Context) -> Option<Duration> {
        self.board.walk()?.pace(cx)
    }

    fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.board.walk_mut().is_some_and(|walk| walk.interrupt(cx))
    }

    fn takes_key(&self, key: Key) -> bool {
        match self.phase {
            Phase::Playing => {
                let is_text = self.board.is_typing() && matches!(key, Key::Char(_));
                let is_for_a_mode = self.board.walk().is_some_and(|walk| walk.takes_key(key));
                is_text || is_for_a_mode || B::OWN_KEYS.contains(&key)
            }
            Phase::Over(_) => Over::takes_key(key, self.title()),
            Phase::AskingToResign | Phase::Dead(_) => false,
        }
    }

    fn heeds_escape(&self) -> bool {
        match self.phase {
            Phase::Playing => {
                self.board.is_typing()
                    || self.board.walk().is_some_and(|walk| !walk.is_in_control())
            }
            Phase::AskingToResign => true,
            Phase::Dead(_) | Phase::Over(_) => false,
        }
    }

    fn close(&mut self) -> Closed {
        self.session.close()
    }
}
