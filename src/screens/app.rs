//! The whole interface as a state machine: input goes in and frames come out, with no terminal.

use super::messages::Messages;
use super::page::Page;
use super::play;
use super::show::Show;
use super::title::TitleScreen;
use crate::grid::Pos;
use crate::history::{AnySession, Closed, Store};
use crate::io::commands::Command;
use crate::io::frame::{COLUMNS, Frame, ROWS, Style};
use crate::io::key::{Input, Key};
use crate::io::keymap::{Keymap, LAST_RESORT};
use crate::io::logging;
use crate::io::settings::Settings;
use crate::text;
use std::collections::VecDeque;
use std::time::Duration;

/// tmux takes a row for itself, and the last row of any screen can be done without.
const FEWEST_ROWS: i16 = ROWS - 1;

/// What only the terminal can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Quit,
    Redraw,
    Suspend,
    DropTypeAhead,
}

/// What every screen shares.
pub(super) struct Context {
    pub settings: Settings,
    pub store: Option<Store>,
    pub messages: Messages,
    /// Covers the screen until a key closes it.
    pub page: Option<Page>,
    /// Animations that play before the screen is seen again.
    pub shows: VecDeque<Show>,
    pub request: Option<Request>,
    pub next: Option<Box<dyn Screen>>,
}

impl Context {
    pub fn keymap(&self) -> &Keymap {
        &self.settings.keymap
    }

    /// Says the program's own words, with keys in place of command names in braces.
    pub fn say(&mut self, template: &str) {
        self.messages.say(self.settings.keymap.fill(template));
    }

    pub fn show(&mut self, show: Show) {
        self.shows.extend(if self.settings.animation { Some(show) } else { show.without_motion() });
    }
}

pub(super) trait Screen {
    fn handle(&mut self, input: &Input, cx: &mut Context);

    fn draw(&self, cx: &Context, frame: &mut Frame);

    fn help(&self, keymap: &Keymap) -> Page;

    /// How soon it wants a tick. While this is `None` the program sleeps.
    fn pace(&self, cx: &Context) -> Option<Duration>;

    /// Stops any automatic movement, and says whether there was some.
    fn interrupt(&mut self, _: &mut Context) -> bool {
        false
    }

    /// Whether letters are text at the moment, and not commands.
    fn is_typing(&self) -> bool {
        false
    }

    /// Whether this key should act as well as end a splash.
    fn answers(&self, _: Key, _: &Keymap) -> bool {
        false
    }

    fn close(&mut self) -> Closed {
        Closed::NothingToSave
    }
}

pub enum Start {
    /// With the seed for the game that is picked.
    Title(Option<u64>),
    Game(AnySession),
}

pub struct App {
    cx: Context,
    screen: Box<dyn Screen>,
    size: (i16, i16),
}

impl App {
    /// `warnings` are put on row 0.
    pub fn new(
        start: Start,
        settings: Settings,
        store: Option<Store>,
        warnings: &[String],
    ) -> Self {
        let (messages, shows) = (Messages::default(), VecDeque::new());
        let mut cx =
            Context { settings, store, messages, page: None, shows, request: None, next: None };
        let screen = match start {
            Start::Title(seed) => Box::new(TitleScreen::new(seed, &cx)),
            Start::Game(session) => play::screen(session, &mut cx),
        };
        if !warnings.is_empty() {
            cx.messages.close_batch();
        }
        warnings.iter().rev().for_each(|warning| cx.messages.say(warning));
        Self { cx, screen, size: (COLUMNS, ROWS) }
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

    pub fn pace(&self) -> Option<Duration> {
        match self.cx.shows.front() {
            _ if !self.has_room() || self.cx.page.is_some() => None,
            Some(show) => show.pace(),
            None => self.screen.pace(&self.cx),
        }
    }

    /// The command that a key gives on every screen.
    fn command(&self, key: Key) -> Option<Command> {
        let is_text = matches!(key, Key::Char(_))
            && self.screen.is_typing()
            && self.has_room()
            && self.cx.page.is_none();
        self.cx.keymap().command(key).filter(|_| !is_text || key == LAST_RESORT)
    }

    pub fn is_quit(&self, input: &Input) -> bool {
        match *input {
            Input::Key(key) => self.command(key) == Some(Command::Quit),
            _ => *input == Input::HangUp,
        }
    }

    pub fn handle(&mut self, input: &Input) -> Option<Request> {
        match *input {
            _ if self.is_quit(input) => return Some(Request::Quit),
            Input::Key(key) => self.press(key),
            Input::Nothing => {}
            _ if !self.has_room() || self.cx.page.is_some() => {}
            Input::Tick if !self.cx.shows.is_empty() => self.advance_show(),
            Input::Tick => self.screen.handle(input, &mut self.cx),
            _ if !self.cx.shows.is_empty() || self.screen.interrupt(&mut self.cx) => {}
            _ => {
                self.cx.messages.close_batch();
                self.screen.handle(input, &mut self.cx);
            }
        }
        if let Some(next) = self.cx.next.take() {
            self.screen = next;
        }
        self.cx.messages.collect_debug_lines();
        self.cx.request.take()
    }

    fn press(&mut self, key: Key) {
        self.cx.messages.close_batch();
        let was_moving = self.screen.interrupt(&mut self.cx);
        match self.command(key) {
            Some(Command::Suspend) => self.cx.request = Some(Request::Suspend),
            Some(Command::Redraw) => self.cx.request = Some(Request::Redraw),
            // A key must not act on a screen that the player cannot see.
            _ if was_moving || !self.has_room() => {}
            _ if self.cx.page.is_some() => {
                self.cx.page.take_if(|page| page.is_closed_by(key, &self.cx.settings.keymap));
            }
            _ if self.is_spent_on_a_show(key) => {}
            Some(Command::Help) => self.cx.page = Some(self.screen.help(self.cx.keymap())),
            Some(Command::Messages) => {
                self.cx.page =
                    Some(Page::new("Earlier messages", self.cx.messages.all()).at_the_end())
            }
            command => {
                if command == Some(Command::Debug) {
                    logging::show(!logging::is_shown());
                    self.cx.say(if logging::is_shown() {
                        "Debug lines are on. {messages} shows earlier ones."
                    } else {
                        "Debug lines are off."
                    });
                }
                self.screen.handle(&Input::Key(key), &mut self.cx);
            }
        }
    }

    fn advance_show(&mut self) {
        if self.cx.shows.front_mut().is_some_and(Show::advance_to_its_end) {
            self.cx.shows.pop_front();
        }
    }

    /// Any key ends a show. After an arrow's flight it acts too, so that no typing is lost.
    fn is_spent_on_a_show(&mut self, key: Key) -> bool {
        let answers = self.screen.answers(key, self.cx.keymap());
        match self.cx.shows.iter().position(Show::is_splash).filter(|_| !answers) {
            Some(at) => {
                self.cx.shows.drain(..at.max(1));
                true
            }
            None => {
                self.cx.shows.clear();
                false
            }
        }
    }

    pub fn draw(&self) -> Frame {
        let mut frame = Frame::default();
        match (&self.cx.page, self.cx.shows.front()) {
            _ if !self.has_room() => self.ask_for_room(&mut frame),
            (Some(page), _) => page.draw(self.cx.keymap(), &mut frame),
            (None, Some(show)) => show.draw(&mut frame),
            (None, None) => self.screen.draw(&self.cx, &mut frame),
        }
        frame
    }

    fn ask_for_room(&self, frame: &mut Frame) {
        let (columns, rows) = self.size;
        let plea = format!(
            "Too small: whomp needs {COLUMNS}x{FEWEST_ROWS}, and this is {columns}x{rows}. Nothing is lost. {{quit}} saves and quits."
        );
        for (y, line) in
            (0..).zip(text::wrap(&self.cx.keymap().fill(&plea), columns.clamp(1, COLUMNS) as usize))
        {
            frame.write(Pos::new(0, y), &line, Style::PLAIN);
        }
    }

    pub fn close(&mut self) -> Closed {
        self.screen.close()
    }
}
