//! The whole interface, as a stack of screens. Input goes in and frames come out, so it runs with
//! no terminal.
//!
//! A key takes this way through the program:
//!
//! 1. [`App::handle`] gives the `Key` to the top screen, which during a game is
//!    [`Play`](super::play::Play).
//! 2. The keymap turns it into a `Command`. `Play` answers those that all games share, such as
//!    help, and hands the rest to the game's [`Board`](super::board::Board).
//! 3. The board, or the [`Mode`](super::mode::Mode) that it has open, turns the command into the
//!    game's `Action`.
//! 4. The rules play the action and return `Event`s, which the board puts into words.
//! 5. [`App::draw`] has the board draw what the player now knows.

use super::commands::Command;
use super::game_list::GameList;
use super::messages::Messages;
use super::screen::{Context, Destination, Effect, Launcher, Outcome, Screen};
use super::settings::Settings;
use super::title::TitleScreen;
use crate::grid::Pos;
use crate::history::{Closed, Store};
use crate::io::frame::{COLUMNS, Frame, ROWS, Style};
use crate::io::key::{Input, Key};
use crate::text;
use std::time::Duration;

pub use super::screen::Destination as Start;

/// tmux takes a row for itself, so every screen must work without its last row.
const FEWEST_ROWS: i16 = ROWS - 1;
/// Past this size the rest of a terminal stays blank.
const LARGEST_FRAME: (i16, i16) = (250, 110);

/// Something that only the terminal can do. They are in order of urgency, so `max` picks the one
/// to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Request {
    DropTypeAhead,
    Redraw,
    Suspend,
    Quit,
}

/// The stack of screens, and the keys that mean the same on all of them.
pub struct App {
    cx: Context,
    /// Never empty: a game, a replay or the title screen lies at the bottom.
    stack: Vec<Box<dyn Screen>>,
    size: (i16, i16),
    exit_lines: Vec<String>,
}

impl App {
    /// `warnings` are put on the top row.
    pub fn new(
        games: GameList,
        start: Destination,
        settings: Settings,
        store: Option<Store>,
        warnings: &[String],
    ) -> Self {
        let cx = Context::new(games, settings, store);
        let mut app = Self { cx, stack: Vec::new(), size: (COLUMNS, ROWS), exit_lines: Vec::new() };
        app.go(start);
        app.warn(warnings);
        app
    }

    /// Lets the title screen start games.
    pub fn with_launcher(mut self, launch: Launcher) -> Self {
        self.cx.launch = launch;
        self
    }

    pub fn settings(&self) -> &Settings {
        &self.cx.settings
    }

    pub fn resize(&mut self, size: (i16, i16)) {
        if size == self.size {
            return;
        }
        self.size = size;
        let (columns, rows) = size;
        self.cx.window =
            (columns.clamp(COLUMNS, LARGEST_FRAME.0), rows.clamp(ROWS, LARGEST_FRAME.1));
        self.update_keymap();
        self.fit_screens();
    }

    fn fit_screens(&mut self) {
        for screen in &mut self.stack {
            screen.fit(&self.cx);
        }
    }

    fn has_room(&self) -> bool {
        self.size.0 >= COLUMNS && self.size.1 >= FEWEST_ROWS
    }

    fn top(&self) -> &dyn Screen {
        self.stack[self.stack.len() - 1].as_ref()
    }

    /// The time until the next tick, if the top screen wants one.
    pub fn pace(&self) -> Option<Duration> {
        if self.has_room() { self.top().pace(&self.cx) } else { None }
    }

    pub fn is_quit(&self, input: &Input) -> bool {
        *input == Input::HangUp || self.cx.command(input) == Some(Command::Quit)
    }

    pub fn handle(&mut self, input: &Input) -> Option<Request> {
        let request = match *input {
            _ if self.is_quit(input) => Some(Request::Quit),
            Input::Key(key) => self.handle_key(key),
            Input::Tick if self.has_room() => self.give_to_top(input),
            Input::Tick | Input::Nothing => None,
            _ => self.handle_from_player(input),
        };
        self.cx.messages.collect_debug_lines();
        request
    }

    /// A terminal sends Esc and then a key just as it sends Alt with that key. Where Esc has
    /// something to close, they are taken as two keys.
    fn handle_key(&mut self, key: Key) -> Option<Request> {
        match key.without_alt() {
            Some(plain) if self.top().uses_escape() => {
                let first = self.handle_from_player(&Input::Key(Key::Escape));
                let second = self.handle(&Input::Key(plain));
                first.max(second)
            }
            _ => self.handle_from_player(&Input::Key(key)),
        }
    }

    /// Anything that the player does stops automatic movement, and then does no more, since it
    /// must not act on a screen that they have not seen.
    fn handle_from_player(&mut self, input: &Input) -> Option<Request> {
        self.cx.messages.close_batch();
        let was_moving = self.stack.last_mut()?.interrupt(&mut self.cx);
        match self.cx.command(input) {
            Some(Command::Suspend) => Some(Request::Suspend),
            Some(Command::Redraw) => Some(Request::Redraw),
            _ if was_moving || !self.has_room() => None,
            _ => self.give_to_top(input),
        }
    }

    fn give_to_top(&mut self, input: &Input) -> Option<Request> {
        let outcome = self.stack.last_mut()?.handle(input, &mut self.cx);
        self.carry_out(outcome, input)
    }

    /// Does what a screen asked for in answer to `input`.
    fn carry_out(&mut self, outcome: Outcome, input: &Input) -> Option<Request> {
        let mut request = None;
        let mut opened = Vec::new();
        for effect in outcome.effects() {
            match effect {
                Effect::Open(screen) => opened.push(screen),
                Effect::Close if self.stack.len() == 1 => request = Some(Request::Quit),
                Effect::Close => {
                    self.stack.pop();
                }
                Effect::PassOn => {
                    self.stack.pop();
                    self.update_keymap();
                    if matches!(*input, Input::Key(key) if self.top().takes_passed(key)) {
                        request = request.max(self.give_to_top(input));
                    }
                }
                Effect::Go(destination) => request = request.max(self.go(destination)),
                Effect::Watch(playback) => {
                    let viewer = playback.watch(&mut self.cx);
                    request = request.max(self.carry_out(viewer, input));
                }
                Effect::Warn(warnings) => self.warn(&warnings),
                Effect::DropTypeAhead => request = request.max(Some(Request::DropTypeAhead)),
                Effect::Print(lines) => self.exit_lines = lines,
                Effect::Quit => request = Some(Request::Quit),
            }
        }
        self.stack.extend(opened.into_iter().rev());
        self.update_keymap();
        self.fit_screens();
        request
    }

    /// Takes the keys that the top screen reads itself out of the keymap.
    fn update_keymap(&mut self) {
        let has_room = self.has_room();
        if let Some(top) = self.stack.last() {
            self.cx.set_keys_aside(|key| has_room && top.takes_key(key));
        }
    }

    /// Replaces the whole stack.
    fn go(&mut self, destination: Destination) -> Option<Request> {
        let cx = &mut self.cx;
        cx.messages = Messages::default();
        cx.set_keys_aside(|_| false);
        self.stack.clear();
        let outcome = match destination {
            Destination::Title(seed) => Outcome::open(TitleScreen::new(seed, cx)),
            Destination::Game(session) => session.play(cx),
            Destination::Replay(playback) => playback.watch(cx),
        };
        self.carry_out(outcome, &Input::Nothing)
    }

    /// The first warning is shown last, so that it is the one that stays on the top row.
    fn warn(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.cx.messages.close_batch();
        }
        for warning in warnings.iter().rev() {
            self.cx.messages.flash(warning);
        }
    }

    pub fn draw(&self) -> Frame {
        let mut frame = Frame::new(self.cx.window);
        if !self.has_room() {
            self.ask_for_room(&mut frame);
            return frame;
        }
        let lowest_visible = self.stack.iter().rposition(|screen| !screen.is_see_through());
        for screen in &self.stack[lowest_visible.unwrap_or(0)..] {
            screen.draw(&self.cx, &mut frame);
        }
        frame
    }

    fn ask_for_room(&self, frame: &mut Frame) {
        let (columns, rows) = self.size;
        let message = self.cx.fill(&format!(
            "Too small: whomp needs {COLUMNS}x{FEWEST_ROWS}, and this is {columns}x{rows}. \
             Nothing is lost. {{quit}} saves and quits."
        ));
        for (y, line) in (0..).zip(text::wrap(&message, columns.clamp(1, COLUMNS) as usize)) {
            frame.write(Pos::new(0, y), &line, Style::PLAIN);
        }
    }

    /// Saves the game, if there is one.
    pub fn close(&mut self) -> Closed {
        self.stack[0].close()
    }

    /// Lines to print once the terminal has been restored.
    pub fn exit_lines(&self) -> &[String] {
        &self.exit_lines
    }
}
