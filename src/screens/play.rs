//! What happens around any game: resigning, its ending, the offer of undo, and playing again.

use super::app::{Context, Request, Screen};
use super::cave::CaveBoard;
use super::dungeon::DungeonBoard;
use super::hunt::HuntBoard;
use super::page::Page;
use super::show::Show;
use super::splash::Splash;
use super::status::{self, ALARM, KEYS_ROW, STATE_ROW};
use super::title::TitleScreen;
use super::{help, words};
use crate::dice::fresh_seed;
use crate::game::{Ending, Game, Title};
use crate::grid::Pos;
use crate::history::{AnySession, Closed, Mark, Session};
use crate::io::commands::Command;
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::key::{Input, Key};
use crate::io::keymap::Keymap;
use crate::io::logging;
use crate::text;
use std::time::Duration;

/// One game's own screen.
pub trait Board {
    type Game: Game;

    /// Sets up for a game that has just been started or resumed.
    fn new(game: &Self::Game, cx: &mut Context) -> Self;

    fn handle(&mut self, input: &Input, session: &mut Session<Self::Game>, cx: &mut Context);

    /// Rows 0 to 23. `is_revealed` once the game is over for good.
    fn draw(&self, game: &Self::Game, is_revealed: bool, cx: &Context, frame: &mut Frame);

    fn another(game: &Self::Game, seed: u64) -> Result<Self::Game, String>;

    /// The same game from its start, where that is on offer.
    fn same_again(_: &Self::Game) -> Option<Self::Game> {
        None
    }

    fn after_undo(&mut self, _: &Self::Game, _: &mut Context) {}

    fn pace(&self, _: &Context) -> Option<Duration> {
        None
    }

    fn interrupt(&mut self, _: &mut Context) -> bool {
        false
    }

    fn is_typing(&self) -> bool {
        false
    }
}

pub fn screen(session: AnySession, cx: &mut Context) -> Box<dyn Screen> {
    match session {
        AnySession::Hunt(session) => Play::<HuntBoard>::start(*session, cx),
        AnySession::Dungeon(session) => Play::<DungeonBoard>::start(*session, cx),
        AnySession::Cave(session) => Play::<CaveBoard>::start(*session, cx),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Playing,
    AskingToResign,
    /// Undo is on offer, so the game is still saved and nothing is revealed.
    Dead,
    Over,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Undo,
    Accept,
    New,
    Same,
    Title,
    Quit,
}

struct Play<B: Board> {
    session: Session<B::Game>,
    board: B,
    phase: Phase,
}

impl<B: Board + 'static> Play<B> {
    fn start(session: Session<B::Game>, cx: &mut Context) -> Box<dyn Screen> {
        cx.messages.clear();
        let board = B::new(session.game(), cx);
        let mut play = Self { session, board, phase: Phase::Playing };
        play.take_stock(cx);
        Box::new(play)
    }

    fn title(&self) -> Title {
        self.session.progress().title
    }

    fn take_stock(&mut self, cx: &mut Context) {
        if logging::is_shown() {
            self.session.mark(Mark::Debug);
        }
        let Some(ending) = self.session.progress().ending.filter(|_| self.phase == Phase::Playing)
        else {
            return;
        };
        self.board.interrupt(cx);
        cx.request = cx.request.or(Some(Request::DropTypeAhead));
        if self.session.can_undo() {
            self.phase = Phase::Dead;
        } else {
            self.finish(cx);
        }
        if let Some(splash) = splash_for(ending) {
            let next = if self.phase == Phase::Dead {
                "{undo} takes it back. Any other key goes on."
            } else {
                "Press any key."
            };
            let summary = format!("{} {}", self.summary(), self.seed());
            cx.show(Show::splash(splash, [words::ending(ending), summary, cx.keymap().fill(next)]));
        }
    }

    fn finish(&mut self, cx: &mut Context) {
        self.phase = Phase::Over;
        cx.messages.clear();
        if let Err(error) = self.session.finish() {
            cx.messages.say(format!("The score could not be written: {}.", text::cause(&error)));
        }
    }

    fn summary(&self) -> String {
        let progress = self.session.progress();
        let undos = Some(self.session.undos()).filter(|&undos| undos > 0);
        let undos = undos.map(|undos| format!(", {}", text::count(undos as usize, "undo")));
        words::capitalised(&format!("{}{}.", words::progress(&progress), undos.unwrap_or_default()))
    }

    fn seed(&self) -> String {
        format!("Seed {}.", self.session.progress().seed)
    }

    /// On foot a lowercase letter may be a move that is still held down, so only the cave takes those.
    fn choice(&self, key: Key, keymap: &Keymap) -> Option<Choice> {
        let letter = match key {
            Key::Char(letter) if self.title() == Title::Cave => letter.to_ascii_uppercase(),
            Key::Char(letter) => letter,
            _ => ' ',
        };
        match (self.phase, keymap.command(key), letter) {
            (Phase::Dead, Some(Command::Undo), _) | (Phase::Dead, _, 'U') => Some(Choice::Undo),
            (Phase::Dead, Some(Command::Confirm | Command::Resign), _) => Some(Choice::Accept),
            (Phase::Over, _, 'N') => Some(Choice::New),
            (Phase::Over, _, 'S') if self.title() == Title::Cave => Some(Choice::Same),
            (Phase::Over, _, 'T') => Some(Choice::Title),
            (Phase::Dead | Phase::Over, _, 'Q') => Some(Choice::Quit),
            _ => None,
        }
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) {
        match choice {
            Choice::Undo if self.session.undo() => {
                self.phase = Phase::Playing;
                self.board.after_undo(self.session.game(), cx);
            }
            Choice::Undo | Choice::Accept => self.finish(cx),
            Choice::New => match B::another(self.session.game(), fresh_seed()) {
                Ok(game) => cx.next = Some(Self::start(Session::new(game, cx.store.as_ref()), cx)),
                Err(cause) => cx.messages.say(words::capitalised(&cause)),
            },
            Choice::Same => {
                if let Some(mut session) = B::same_again(self.session.game())
                    .map(|game| Session::new(game, cx.store.as_ref()))
                {
                    session.mark(Mark::Layout);
                    cx.next = Some(Self::start(session, cx));
                }
            }
            Choice::Title => cx.next = Some(Box::new(TitleScreen::new(None, cx))),
            Choice::Quit => cx.request = Some(Request::Quit),
        }
    }

    fn draw_ending(&self, ending: Ending, cx: &Context, frame: &mut Frame) {
        let keys = match (self.phase, self.title()) {
            (Phase::Dead, _) => {
                "{undo} take it back  {confirm} accept it, and see the cave  {quit} save and quit"
            }
            (_, Title::Cave) => "N new cave  S same cave again  T title screen  {quit} quit",
            _ => "N new game  T title screen  {quit} quit",
        };
        [STATE_ROW, KEYS_ROW].into_iter().for_each(|row| frame.clear_row(row));
        status::draw_keys(frame, cx.keymap(), STATE_ROW, keys);
        frame.write(Pos::new(0, KEYS_ROW), &self.summary(), Style::PLAIN);
        // The last row may be cut off, and at the very end the seed must still be seen.
        let (seed, row) =
            (self.seed(), if self.phase == Phase::Over { STATE_ROW } else { KEYS_ROW });
        frame.write(Pos::new(COLUMNS - 1 - seed.len() as i16, row), &seed, Style::PLAIN);
        if cx.messages.is_blank() || self.phase == Phase::Dead {
            frame.cursor = Some(status::draw_prompt(frame, &words::ending(ending)));
        }
    }
}

impl<B: Board + 'static> Screen for Play<B> {
    fn handle(&mut self, input: &Input, cx: &mut Context) {
        let key = if let Input::Key(key) = *input { Some(key) } else { None };
        let command = key.and_then(|key| cx.keymap().command(key));
        match self.phase {
            Phase::Playing if command == Some(Command::Resign) && !self.board.is_typing() => {
                self.phase = Phase::AskingToResign
            }
            Phase::Playing if command == Some(Command::Debug) && !self.board.is_typing() => {}
            Phase::Playing => self.board.handle(input, &mut self.session, cx),
            Phase::AskingToResign => {
                self.phase = Phase::Playing;
                if command == Some(Command::Confirm) {
                    self.session.resign();
                }
            }
            Phase::Dead | Phase::Over => {
                if let Some(choice) = key.and_then(|key| self.choice(key, cx.keymap())) {
                    self.choose(choice, cx);
                }
            }
        }
        self.take_stock(cx);
    }

    fn draw(&self, cx: &Context, frame: &mut Frame) {
        cx.messages.draw(frame);
        self.board.draw(self.session.game(), self.phase == Phase::Over, cx, frame);
        if self.phase == Phase::AskingToResign {
            let question = "Resign this game for good? {confirm} resigns, any other key plays on.";
            frame.cursor = Some(status::draw_prompt(frame, &cx.keymap().fill(question)));
        }
        if let Some(ending) = self.session.progress().ending {
            self.draw_ending(ending, cx, frame);
        }
        let homeless = cx.store.is_none().then_some("there is no home folder");
        if let Some(cause) = self.session.save_trouble().or(homeless) {
            let warning = format!(" NOT SAVED: {cause} ");
            frame.write(
                Pos::new(COLUMNS - warning.chars().count().min(60) as i16, 1),
                &warning,
                ALARM,
            );
        }
    }

    fn help(&self, keymap: &Keymap) -> Page {
        help::page(self.title(), keymap)
    }

    fn pace(&self, cx: &Context) -> Option<Duration> {
        self.board.pace(cx)
    }

    fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.board.interrupt(cx)
    }

    fn is_typing(&self) -> bool {
        self.phase == Phase::Playing && self.board.is_typing()
    }

    fn answers(&self, key: Key, keymap: &Keymap) -> bool {
        matches!(self.choice(key, keymap), Some(Choice::Undo | Choice::Quit))
    }

    fn close(&mut self) -> Closed {
        self.session.close()
    }
}

fn splash_for(ending: Ending) -> Option<Splash> {
    Some(match ending {
        Ending::Whomped => Splash::Whomped,
        Ending::LastOneAlive => Splash::LastOneAlive,
        Ending::HuntWon => Splash::HuntWon,
        Ending::Eaten => Splash::Eaten,
        Ending::Fell => Splash::Pit,
        Ending::OwnArrow => Splash::OwnArrow,
        Ending::Slain(_) => Splash::Slain,
        Ending::LampOut => Splash::LampOut,
        Ending::Resigned => return None,
    })
}
