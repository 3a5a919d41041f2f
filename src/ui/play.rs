//! What happens around any game: its opening, its ending, the offer of undo, the recap, and playing
//! again.

mod ending;

use super::board::Board;
use super::commands::{Command, Group};
use super::debug::{self, Debugger};
use super::game_list::Listed;
use super::keymap::Keymap;
use super::messages::Messages;
use super::opening::Opening;
use super::panels::{self, Panel, PanelClick};
use super::screen::{Context, Destination, Effect, Outcome, Screen};
use super::status::{self, ALARM};
use super::walk::Walk;
use super::{help, words};
use crate::dice::fresh_seed;
use crate::game::Title;
use crate::grid::Pos;
use crate::history::{Closed, Mark, Session};
use crate::io::frame::Frame;
use crate::io::key::{Input, Key};
use crate::io::logging;
use crate::text;
use ending::{Choice, Dead, Over};
use std::time::Duration;

const RESIGN: &str = "Resign this game for good? {confirm} resigns, any other key plays on.";

enum Phase {
    Opening(Opening),
    Playing,
    AskingToResign,
    Dead(Dead),
    Over(Over),
}

/// The screen of every game. It passes the game's own keys to its [`Board`].
pub struct Play<G: Listed> {
    session: Session<G>,
    board: G::Board,
    phase: Phase,
    dead_keys: DeadKeys,
    /// While debug lines are on.
    debugger: Option<Debugger<G>>,
    /// The count of undos when the debugger was last brought up to date.
    undos_seen: u32,
}

impl<G: Listed> Play<G> {
    /// Opens the game: a new one with its opening, and one that is over under its ending's splash.
    pub fn start(session: Session<G>, cx: &mut Context) -> Outcome {
        // A game that was undone to its start has no turns either, but it has messages.
        let is_new = session.progress().turns == 0 && session.messages().next().is_none();
        let mut play = Self::new(session, cx);
        if let (true, Some(opening)) = (is_new, G::OPENING) {
            play.phase = Phase::Opening(opening);
        }
        play.after_input(cx).and(Outcome::open(play))
    }

    /// Goes straight on to another game, since the player has just seen the opening.
    fn play_again(&mut self, session: Session<G>, cx: &mut Context) {
        cx.set_keys_aside(|_| false);
        *self = Self::new(session, cx);
    }

    fn new(session: Session<G>, cx: &mut Context) -> Self {
        cx.messages = Messages::after(session.messages());
        cx.messages.flash(match session.progress().turns {
            0 => G::Board::greeting(&session.known()),
            _ => "Welcome back.".into(),
        });
        let board = G::Board::new(&session.known(), cx);
        // These opening messages are not saved with the game.
        cx.messages.take_unsaved();
        let (phase, dead_keys) = (Phase::Playing, DeadKeys::default());
        Self { session, board, phase, dead_keys, debugger: None, undos_seen: 0 }
    }

    fn title(&self) -> Title {
        self.session.progress().title
    }

    /// Saves the new messages, and notices if the game has ended.
    fn after_input(&mut self, cx: &mut Context) -> Outcome {
        for line in cx.messages.take_unsaved() {
            self.session.remember(&line);
        }
        self.show_notices(cx);
        if logging::is_heard() {
            self.session.mark(Mark::Debug);
        }
        self.update_debugger(cx);
        if self.session.progress().ending.is_none() || !matches!(self.phase, Phase::Playing) {
            return Outcome::STAY;
        }
        self.interrupt(cx);
        let outcome = if self.session.can_undo() {
            self.phase = Phase::Dead(Dead::default());
            Outcome::STAY
        } else {
            self.finish(cx)
        };
        outcome.and(ending::splash(&self.session, cx)).and(Effect::DropTypeAhead)
    }

    /// Starts or ends the debugger as debug lines are switched, and tells it of each new turn.
    fn update_debugger(&mut self, cx: &mut Context) {
        if !logging::is_shown() {
            self.debugger = None;
            return;
        }
        let (turn, camera) = (self.session.take_turn(), self.board.camera());
        match &mut self.debugger {
            None => {
                let turn = turn.or_else(|| self.session.recall_turn());
                self.debugger = Some(Debugger::new(self.session.reveal(Mark::Debug), turn, camera));
            }
            Some(debugger) if turn.is_some() || self.undos_seen != self.session.undos() => {
                debugger.catch_up(self.session.reveal(Mark::Debug), turn, camera, cx);
            }
            Some(_) => {}
        }
        self.undos_seen = self.session.undos();
    }

    /// The debugger, if it is shown in place of the game.
    fn open_debugger(&self) -> Option<&Debugger<G>> {
        self.debugger.as_ref().filter(|debugger| debugger.is_open())
    }

    fn show_notices(&mut self, cx: &mut Context) {
        for notice in self.session.take_notices() {
            cx.messages.close_batch();
            cx.messages.flash(notice);
        }
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        cx.messages.clear();
        if let Err(error) = self.session.finish() {
            cx.messages.flash(format!("The score could not be written: {}.", text::cause(&error)));
        }
        self.show_notices(cx);
        let Some(game) = self.session.truth() else { return Outcome::STAY };
        let share_lines = ending::share_lines(&self.session, || G::Board::share_lines(game));
        let recap = ending::recap(
            &Messages::after(self.session.messages()),
            self.board.recap(game),
            &share_lines,
        );
        self.phase =
            Phase::Over(Over { recap, shows_truth: G::Board::reveals_first(game), top: 0 });
        Effect::Print(share_lines).into()
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Outcome {
        match choice {
            Choice::Undo if self.session.undo() => {
                self.phase = Phase::Playing;
                self.board.after_undo(&self.session.known(), cx);
            }
            Choice::Undo => {
                cx.messages.flash(words::UNREADABLE_UNDO);
                self.phase = Phase::Dead(Dead { has_notice: true });
            }
            Choice::Accept => return self.finish(cx),
            Choice::New => match self.session.another(fresh_seed(), cx.store.as_ref()) {
                Ok(session) => self.play_again(session, cx),
                Err(cause) => cx.messages.flash(words::capitalised(&cause)),
            },
            Choice::Same => {
                if let Some(session) = self.session.again(cx.store.as_ref()) {
                    self.play_again(session, cx);
                }
            }
            Choice::Title => return Effect::Go(Destination::Title(None)).into(),
            Choice::Quit => return Effect::Quit.into(),
        }
        Outcome::STAY
    }

    fn answer(&mut self, input: &Input, cx: &mut Context) -> Outcome {
        if let Phase::Opening(opening) = &mut self.phase {
            if *input == Input::Tick {
                opening.advance();
                return Outcome::STAY;
            }
            let is_passed_on = opening.passes_on(input, cx);
            self.phase = Phase::Playing;
            if !is_passed_on {
                return Outcome::STAY;
            }
        }
        let title = self.title();
        let command = cx.command(input);
        if let Phase::Dead(dead) = &mut self.phase {
            dead.has_notice = matches!(command, Some(Command::Debug | Command::Panels));
        }
        if let Some(outcome) =
            help::answer_shared(command, |keymap| help::page(title, &G::HELP, keymap), cx)
        {
            return outcome;
        }
        if !matches!(self.phase, Phase::AskingToResign) {
            let debugger =
                self.debugger.as_mut().map(|debugger| (debugger, self.session.reveal(Mark::Debug)));
            if let Some(outcome) = debug::answer(debugger, input, self.board.camera(), cx) {
                return outcome;
            }
        }
        if let Some(click) = self.panel_click(input, cx) {
            return self.board.click_panel(&click, &mut self.session, cx);
        }
        let choice = match &mut self.phase {
            Phase::Playing if command == Some(Command::Resign) => {
                self.phase = Phase::AskingToResign;
                None
            }
            Phase::Opening(_) | Phase::Playing => {
                return self.board.handle(input, &mut self.session, cx);
            }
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

    fn panels<'a>(&'a self, known: &'a G::Known<'_>) -> Vec<Panel<'a>> {
        debug::with_queue(self.debugger.as_ref(), self.board.panels(known))
    }

    /// The input as a click on a panel, if it is one and the game is being played.
    fn panel_click(&self, input: &Input, cx: &Context) -> Option<PanelClick> {
        let (&Input::Click { at, is_left }, Phase::Playing) = (input, &self.phase) else {
            return None;
        };
        let (known, board) = (self.session.known(), panels::board_area(&self.board));
        panels::click(self.panels(&known), board, at, is_left, cx)
    }

    fn draw_board(&self, known: &G::Known<'_>, cx: &Context, frame: &mut Frame) {
        if let Some(debugger) = self.open_debugger() {
            return debugger.draw::<G::Board>(known, cx, frame);
        }
        cx.messages.draw(frame);
        match (&self.phase, self.session.truth()) {
            (Phase::Opening(opening), _) => opening.draw(cx, frame),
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
            Phase::Playing => self.draw_debugging(cx, frame),
            Phase::Opening(_) | Phase::Over(_) => {}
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
            frame.write(Pos::new(frame.size().0 - width, 1), &warning, ALARM);
        }
    }

    /// Adds the debugger's marks and keys to the board, unless a mode of the game has the screen.
    fn draw_debugging(&self, cx: &Context, frame: &mut Frame) {
        let Some(debugger) = &self.debugger else { return };
        let walk = self.board.walk();
        if !walk.is_some_and(Walk::is_in_a_mode) {
            debugger.draw_followed(self.board.camera(), frame);
        }
        if walk.is_none_or(Walk::is_in_control) && !self.board.is_typing() {
            status::insert_keys(frame, cx.keymap(), debugger.keys());
        }
    }
}

impl<G: Listed> Screen for Play<G> {
    fn handle(&mut self, input: &Input, cx: &mut Context) -> Outcome {
        if let Input::Key(key) = *input {
            self.dead_keys.press(key, &cx.settings.keymap, G::HELP.groups);
        }
        self.answer(input, cx).and(self.after_input(cx))
    }

    fn draw(&self, cx: &Context, frame: &mut Frame) {
        let known = self.session.known();
        let board = panels::board_area(&self.board);
        frame.within(board, |frame| self.draw_board(&known, cx, frame));
        panels::draw(|| self.panels(&known), board, cx, frame);
    }

    fn fit(&mut self, cx: &Context) {
        panels::fit(&mut self.board, || self.session.known(), cx);
    }

    fn pace(&self, cx: &Context) -> Option<Duration> {
        match &self.phase {
            Phase::Opening(opening) => opening.pace(cx),
            Phase::Playing if self.open_debugger().is_none() => self.board.walk()?.pace(cx),
            _ => None,
        }
    }

    fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.board.walk_mut().is_some_and(|walk| walk.interrupt(cx))
    }

    fn takes_key(&self, key: Key) -> bool {
        match self.phase {
            _ if self.open_debugger().is_some() => false,
            Phase::Opening(_) | Phase::Playing => {
                let is_text = self.board.is_typing() && matches!(key, Key::Char(_));
                let is_for_a_mode = self.board.walk().is_some_and(|walk| walk.takes_key(key));
                is_text || is_for_a_mode || G::Board::OWN_KEYS.contains(&key)
            }
            Phase::Over(_) => Over::takes_key(key, self.title()),
            Phase::AskingToResign | Phase::Dead(_) => false,
        }
    }

    fn uses_escape(&self) -> bool {
        match self.phase {
            _ if self.open_debugger().is_some() => true,
            Phase::Playing => {
                self.board.is_typing()
                    || self.board.walk().is_some_and(|walk| !walk.is_in_control())
            }
            Phase::Opening(_) | Phase::AskingToResign => true,
            Phase::Dead(_) | Phase::Over(_) => false,
        }
    }

    fn close(&mut self) -> Closed {
        self.session.close()
    }
}

/// How many dead keys in a row are explained.
const DEAD_KEY_LIMIT: u8 = 3;
const CAPS_LOCK: &str = "Is Caps Lock on? Moving takes lowercase letters, or the arrows.";
const OTHER_LAYOUT: &str = "Those are not Latin letters: switch your keyboard layout.";

/// Notices Caps Lock or a keyboard layout that makes the game seem dead. It counts the keys in a
/// row that did nothing for one and the same likely reason.
#[derive(Default)]
struct DeadKeys {
    reason: &'static str,
    count: u8,
}

impl DeadKeys {
    /// `groups` are the commands that the game obeys.
    fn press(&mut self, key: Key, keymap: &Keymap, groups: &[Group]) {
        let Key::Char(letter) = key else {
            self.count = 0;
            return;
        };
        let obeyed = |letter| {
            keymap.command(Key::Char(letter)).filter(|command| groups.contains(&command.group()))
        };
        let is_a_move_in_capitals = letter.is_ascii_uppercase()
            && matches!(obeyed(letter.to_ascii_lowercase()), Some(Command::Move(_)));
        let reason = match obeyed(letter) {
            // Under Caps Lock `l` opens look mode, which is neither a dead key nor a sign of life.
            Some(_) if is_a_move_in_capitals => {
                self.count = self.count.min(DEAD_KEY_LIMIT - 1);
                return;
            }
            None if is_a_move_in_capitals => CAPS_LOCK,
            None if !letter.is_ascii() => OTHER_LAYOUT,
            _ => {
                self.count = 0;
                return;
            }
        };
        let before = if reason == self.reason { self.count } else { 0 };
        *self = Self { reason, count: before.saturating_add(1) };
    }

    fn explanation(&self) -> Option<&'static str> {
        (self.count >= DEAD_KEY_LIMIT).then_some(self.reason)
    }
}
