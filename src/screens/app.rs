//! The whole interface as a stack of screens: input goes in and frames come out, with no terminal.

use super::cave::CaveBoard;
use super::dungeon::DungeonBoard;
use super::hunt::HuntBoard;
use super::messages::Messages;
use super::play::Play;
use super::quest::QuestBoard;
use super::screen::{Context, Destination, Effect, Launcher, Outcome, Screen};
use super::title::TitleScreen;
use super::viewer::Viewer;
use crate::grid::Pos;
use crate::history::{AnyPlayback, AnySession, Closed, Store};
use crate::io::commands::Command;
use crate::io::frame::{COLUMNS, Frame, ROWS, Style};
use crate::io::key::{Input, Key};
use crate::io::keymap::LAST_RESORT;
use crate::io::settings::Settings;
use crate::text;
use std::time::Duration;

pub use super::screen::Destination as Start;

/// tmux takes a row for itself, and the last row of any screen can be done without.
const FEWEST_ROWS: i16 = ROWS - 1;
/// Past this size the rest of a terminal stays blank, so that a frame stays cheap.
const LARGEST_FRAME: (i16, i16) = (250, 110);

/// What only the terminal can do, the most pressing last.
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
    parting_words: Vec<String>,
}

impl App {
    /// `warnings` are put on row 0.
    pub fn new(
        start: Destination,
        settings: Settings,
        store: Option<Store>,
        warnings: &[String],
    ) -> Self {
        let cx = Context {
            settings,
            store,
            messages: Messages::default(),
            launch: |_, _| Err("no game can be started here".into()),
        };
        let mut app =
            Self { cx, stack: Vec::new(), size: (COLUMNS, ROWS), parting_words: Vec::new() };
        app.go(start);
        app.warn(warnings);
        app
    }

    /// Lets the title screen start games.
    pub fn with_launcher(mut self, launch: Launcher) -> Self {
        self.cx.launch = launch;
        self
    }

    fn warn(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.cx.messages.close_batch();
        }
        warnings.iter().rev().for_each(|warning| self.cx.messages.flash(warning));
    }

    fn go(&mut self, destination: Destination) -> Option<Request> {
        let cx = &mut self.cx;
        cx.messages = Messages::default();
        self.stack.clear();
        let outcome = match destination {
            Destination::Title(seed) => Outcome::open(TitleScreen::new(seed, cx)),
            Destination::Game(AnySession::Hunt(it)) => Play::<HuntBoard>::start(*it, cx),
            Destination::Game(AnySession::Dungeon(it)) => Play::<DungeonBoard>::start(*it, cx),
            Destination::Game(AnySession::Cave(it)) => Play::<CaveBoard>::start(*it, cx),
            Destination::Game(AnySession::Quest(it)) => Play::<QuestBoard>::start(*it, cx),
            Destination::Replay(playback) => watch(playback, cx),
        };
        self.carry_out(outcome, &Input::Nothing)
    }

    fn top(&self) -> &dyn Screen {
        self.stack[self.stack.len() - 1].as_ref()
    }

    pub fn settings(&self) -> &Settings {
        &self.cx.settings
    }

    pub fn resize(&mut self, size: (i16, i16)) {
        self.size = size;
    }

    fn has_room(&self) -> bool {
        self.size.0 >= COLUMNS && self.size.1 >= FEWEST_ROWS
    }

    /// How soon a tick is wanted, if one is.
    pub fn pace(&self) -> Option<Duration> {
        self.top().pace(&self.cx).filter(|_| self.has_room())
    }

    /// The key's command, unless the key is text that is being typed.
    fn command(&self, key: Key) -> Option<Command> {
        let is_text = matches!(key, Key::Char(_)) && self.top().is_typing() && self.has_room();
        self.cx.keymap().command(key).filter(|_| !is_text || key == LAST_RESORT)
    }

    pub fn is_quit(&self, input: &Input) -> bool {
        match *input {
            Input::Key(key) => self.command(key) == Some(Command::Quit),
            _ => *input == Input::HangUp,
        }
    }

    pub fn handle(&mut self, input: &Input) -> Option<Request> {
        let request = match *input {
            _ if self.is_quit(input) => Some(Request::Quit),
            // A terminal sends Esc and then a key just as it sends Alt with that key.
            Input::Key(key) => match key.without_alt().filter(|_| self.top().heeds_escape()) {
                Some(plain) => self.press(Key::Escape).max(self.handle(&Input::Key(plain))),
                None => self.press(key),
            },
            Input::Tick if self.has_room() => self.give_to_top(input),
            Input::Tick | Input::Nothing => None,
            _ => self.heed(input, None),
        };
        self.cx.messages.collect_debug_lines();
        request
    }

    fn press(&mut self, key: Key) -> Option<Request> {
        let request = match self.command(key) {
            Some(Command::Suspend) => Some(Request::Suspend),
            Some(Command::Redraw) => Some(Request::Redraw),
            _ => None,
        };
        self.heed(&Input::Key(key), request)
    }

    /// Whatever the player does stops automatic movement, and then does no more: it must not act
    /// on a screen that they have not seen.
    fn heed(&mut self, input: &Input, request: Option<Request>) -> Option<Request> {
        self.cx.messages.close_batch();
        let was_moving = self.stack.last_mut()?.interrupt(&mut self.cx);
        if request.is_some() || was_moving || !self.has_room() {
            return request;
        }
        self.give_to_top(input)
    }

    fn give_to_top(&mut self, input: &Input) -> Option<Request> {
        let outcome = self.stack.last_mut()?.handle(input, &mut self.cx);
        self.carry_out(outcome, input)
    }

    fn carry_out(&mut self, outcome: Outcome, input: &Input) -> Option<Request> {
        let (mut request, mut opened) = (None, Vec::new());
        for effect in outcome.effects() {
            match effect {
                Effect::Open(screen) => opened.push(screen),
                Effect::Close if self.stack.len() == 1 => request = Some(Request::Quit),
                Effect::Close => drop(self.stack.pop()),
                Effect::Watch(playback) => {
                    let viewer = watch(playback, &mut self.cx);
                    request = request.max(self.carry_out(viewer, input));
                }
                Effect::Warn(warnings) => self.warn(&warnings),
                Effect::PassOn => {
                    self.stack.pop();
                    if matches!(*input, Input::Key(key) if self.top().takes_passed(key)) {
                        request = request.max(self.give_to_top(input));
                    }
                }
                Effect::Go(destination) => request = request.max(self.go(destination)),
                Effect::DropTypeAhead => request = request.max(Some(Request::DropTypeAhead)),
                Effect::Print(lines) => self.parting_words = lines,
                Effect::Quit => request = Some(Request::Quit),
            }
        }
        self.stack.extend(opened.into_iter().rev());
        request
    }

    pub fn draw(&self) -> Frame {
        self.draw_over(Frame::default())
    }

    /// The same, in the memory of an old frame.
    pub fn draw_over(&self, spare: Frame) -> Frame {
        let (columns, rows) = self.size;
        let size = (columns.clamp(COLUMNS, LARGEST_FRAME.0), rows.clamp(ROWS, LARGEST_FRAME.1));
        let mut frame = spare.blanked(size);
        if self.has_room() {
            let lowest = self.stack.iter().rposition(|screen| !screen.is_see_through());
            self.stack[lowest.unwrap_or(0)..].iter().for_each(|it| it.draw(&self.cx, &mut frame));
        } else {
            self.ask_for_room(&mut frame);
        }
        frame
    }

    fn ask_for_room(&self, frame: &mut Frame) {
        let (columns, rows) = self.size;
        let plea = self.cx.keymap().fill(&format!(
            "Too small: whomp needs {COLUMNS}x{FEWEST_ROWS}, and this is {columns}x{rows}. \
             Nothing is lost. {{quit}} saves and quits."
        ));
        for (y, line) in (0..).zip(text::wrap(&plea, columns.clamp(1, COLUMNS) as usize)) {
            frame.write(Pos::new(0, y), &line, Style::PLAIN);
        }
    }

    /// Saves the game, if there is one.
    pub fn close(&mut self) -> Closed {
        self.stack[0].close()
    }

    /// Lines to print once the terminal is itself again.
    pub fn parting_words(&self) -> &[String] {
        &self.parting_words
    }
}

fn watch(playback: AnyPlayback, cx: &mut Context) -> Outcome {
    match playback {
        AnyPlayback::Hunt(it) => Viewer::<HuntBoard>::open(*it, cx),
        AnyPlayback::Dungeon(it) => Viewer::<DungeonBoard>::open(*it, cx),
        AnyPlayback::Cave(it) => Viewer::<CaveBoard>::open(*it, cx),
        AnyPlayback::Quest(it) => Viewer::<QuestBoard>::open(*it, cx),
    }
}
