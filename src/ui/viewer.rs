//! Watches a replay of any game, on that game's own board.

use super::board::Board;
use super::commands::Command;
use super::debug::{self, Debugger};
use super::keymap::Keymap;
use super::messages::Messages;
use super::page::Page;
use super::panels;
use super::screen::{Context, Effect, Outcome, Screen};
use super::status::{self, keys_row};
use super::{help, walk, words};
use crate::grid::{Dir, Pos};
use crate::history::replay::Playback;
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::io::logging;
use crate::text;
use std::time::Duration;

/// Moves a second.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
/// A move with a message stays on screen as long as this many others, so that it can be read.
const READING_TIME: u32 = 5;
/// The moves that PgUp and PgDn skip.
const PAGE: usize = 50;
/// The most earlier messages to gather at each move, so that a long replay does not slow down.
const EARLIER_MESSAGES: usize = 200;

/// For the help and the man page: keys, with commands named in braces, and what they do.
pub const KEYS: [(&str, &str); 9] = [
    ("{rest}", "pauses, and plays on"),
    ("{left} {right}", "step back and on by one move; PgUp and PgDn by fifty"),
    ("{up} {down}", "play faster and slower"),
    ("{ascend} {descend}", "go to the cave or level before, and to the next"),
    ("1 to 9", "go to the first nine caves or levels"),
    ("Home End", "go to the start, and to the last move"),
    ("{confirm}", "shows what was hidden, and hides it again"),
    ("{debug}", "switches debug lines on and off, with their keys"),
    ("{cancel}", "leaves the replay"),
];

fn help_page(keymap: &Keymap) -> Page {
    let rows = KEYS.map(|(keys, help)| vec![keymap.fill(keys), help.to_owned()]);
    let table = text::columns(&rows, usize::MAX).join("\n");
    let text = format!("\n{table}\n\nWatching changes no save and no score.");
    let lines = help::debug_help(keymap).into_iter().chain(text.lines().map(str::to_owned));
    Page::new("Help: a replay", lines)
}

/// A replay on screen.
pub(super) struct Viewer<B: Board> {
    playback: Playback<B::Game>,
    board: B,
    /// An index into [`SPEEDS`].
    speed: usize,
    is_paused: bool,
    shows_truth: bool,
    /// While debug lines are on.
    debugger: Option<Debugger<B::Game>>,
}

impl<B: Board> Viewer<B> {
    pub fn open(playback: Playback<B::Game>, cx: &mut Context) -> Outcome {
        let board = B::new(&playback.known(), cx);
        let speed = SPEEDS.iter().position(|&speed| speed == B::REPLAY_SPEED).unwrap_or(0);
        let mut viewer =
            Self { playback, board, speed, is_paused: false, shows_truth: false, debugger: None };
        viewer.catch_up(cx);
        viewer.switch_debugger();
        Outcome::open(viewer)
    }

    fn is_at_the_end(&self) -> bool {
        self.playback.position() == self.playback.end()
    }

    fn go_to(&mut self, position: usize, cx: &mut Context) {
        let position = position.min(self.playback.end());
        let is_next = position == self.playback.position() + 1;
        let mut turn = None;
        if is_next {
            if logging::is_heard() {
                turn = self.playback.next_turn();
            }
            self.playback.forward();
        } else {
            self.playback.seek(position);
        }
        self.catch_up(cx);
        if self.playback.jump().is_some() {
            turn = None;
        } else if !is_next && self.debugger.is_some() {
            turn = self.playback.last_turn();
        }
        if let Some(turn) = &turn {
            turn.log();
        }
        if let Some(debugger) = &mut self.debugger {
            debugger.catch_up(self.playback.truth(), turn, self.board.camera(), cx);
        }
    }

    /// Starts or ends the debugger, if debug lines have been switched.
    fn switch_debugger(&mut self) {
        if !logging::is_shown() {
            self.debugger = None;
        } else if self.debugger.is_none() {
            let (game, turn) = (self.playback.truth(), self.playback.last_turn());
            self.debugger = Some(Debugger::new(game, turn, self.board.camera()));
        }
    }

    /// The debugger, if it is shown in place of the replay.
    fn open_debugger(&self) -> Option<&Debugger<B::Game>> {
        self.debugger.as_ref().filter(|debugger| debugger.is_open())
    }

    fn catch_up(&mut self, cx: &mut Context) {
        let earlier = self.playback.messages().rev().skip(self.playback.said().count());
        let newest_first = Vec::from_iter(earlier.take(EARLIER_MESSAGES));
        cx.messages = Messages::after(newest_first.into_iter().rev());
        for line in self.playback.said() {
            cx.messages.flash(line);
        }
        self.board.follow(&self.playback.known(), cx);
        if let Some(jump) = self.playback.jump() {
            self.is_paused = true;
            cx.messages.clear();
            let cause = if jump.is_unreadable { "file is damaged" } else { "rules have changed" };
            cx.messages.flash(format!(
                "The {cause}, so move {} cannot be shown. This is move {}.",
                jump.wanted,
                self.playback.position()
            ));
        }
    }

    /// Where a key sends the replay, if it sends it anywhere.
    fn destination(&self, key: Key, command: Option<Command>) -> Option<usize> {
        let now = self.playback.position();
        let starts = || self.playback.arrivals().into_iter();
        match (key, command) {
            (Key::Char(digit @ '1'..='9'), _) => starts().nth(digit as usize - '1' as usize),
            (Key::Home, _) => Some(0),
            (Key::End, _) => Some(usize::MAX),
            (Key::PageUp, _) => Some(now.saturating_sub(PAGE)),
            (Key::PageDown, _) => Some(now + PAGE),
            (_, Some(Command::Move(Dir::West))) => Some(now.saturating_sub(1)),
            (_, Some(Command::Move(Dir::East))) => Some(now + 1),
            (_, Some(Command::Ascend)) => starts().rfind(|&start| start < now).or(Some(0)),
            (_, Some(Command::Descend)) => starts().find(|&start| start > now).or(Some(usize::MAX)),
            _ => None,
        }
    }

    fn draw_controls(&self, cx: &Context, frame: &mut Frame) {
        let pace = match self.pace(cx) {
            Some(_) => format!("{}/s", SPEEDS[self.speed]),
            None => if self.is_at_the_end() { "end" } else { "paused" }.into(),
        };
        let place = format!(" REPLAY {}/{} {pace} ", self.playback.position(), self.playback.end());
        // What does not fit is left out, so the way out comes early.
        let debug_keys = self.debugger.as_ref().map(|debugger| format!("{}  ", debugger.keys()));
        let others = format!(
            "{{cancel}} leave  {}{{help}} more  {{left}}{{right}} step  {{confirm}} hidden",
            debug_keys.unwrap_or_default()
        );
        let keys = match (self.is_at_the_end(), self.is_paused) {
            (true, _) => format!("Home start  {others}"),
            (false, true) => format!("{{rest}} play  {others}"),
            (false, false) => format!("{{rest}} pause  {{up}}{{down}} speed  {others}"),
        };
        frame.clear_row(keys_row(frame));
        let after = frame.write(Pos::new(0, keys_row(frame)), &place, Style::REVERSE);
        status::draw_keys_from(frame, cx.keymap(), after.shifted(1, 0), &keys);
    }
}

impl<B: Board> Screen for Viewer<B> {
    fn handle(&mut self, input: &Input, cx: &mut Context) -> Outcome {
        let command = cx.command(input);
        if let Some(outcome) = help::answer_shared(command, help_page, cx) {
            self.switch_debugger();
            return outcome;
        }
        let debugger = self.debugger.as_mut().map(|debugger| (debugger, self.playback.truth()));
        if let Some(outcome) = debug::answer(debugger, input, self.board.camera(), cx) {
            self.is_paused = true;
            return outcome;
        }
        let Input::Key(key) = *input else {
            if *input == Input::Tick {
                self.go_to(self.playback.position() + 1, cx);
            }
            return Outcome::STAY;
        };
        match (self.destination(key, command), command) {
            (Some(position), _) => {
                self.is_paused = true;
                self.go_to(position, cx);
            }
            (_, Some(Command::Rest)) => self.is_paused = !self.is_paused,
            (_, Some(Command::Move(Dir::North))) => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            (_, Some(Command::Move(Dir::South))) => self.speed = self.speed.saturating_sub(1),
            (_, Some(Command::Confirm)) => self.shows_truth = !self.shows_truth,
            (_, Some(Command::Cancel)) => {
                cx.messages = Messages::default();
                return Effect::Close.into();
            }
            _ => {}
        }
        Outcome::STAY
    }

    fn draw(&self, cx: &Context, frame: &mut Frame) {
        let (known, progress) = (self.playback.known(), self.playback.progress());
        let board = panels::board_area(&self.board);
        frame.within(board, |frame| {
            if let Some(debugger) = self.open_debugger() {
                return debugger.draw::<B>(&known, cx, frame);
            }
            cx.messages.draw(frame);
            self.board.draw(&known, &progress, cx, frame);
            if self.shows_truth {
                walk::clear_level(frame);
                self.board.draw_truth(self.playback.truth(), cx, frame);
            }
            if let Some(debugger) = &self.debugger {
                debugger.draw_followed(self.board.camera(), frame);
            }
            if let (Some(ending), None) = (progress.ending, self.playback.jump()) {
                status::draw_prompt(frame, &words::ending(ending));
            }
            self.draw_controls(cx, frame);
        });
        panels::draw(
            || debug::with_queue(self.debugger.as_ref(), self.board.panels(&known)),
            board,
            cx,
            frame,
        );
    }

    fn fit(&mut self, cx: &Context) {
        panels::fit(&mut self.board, || self.playback.known(), cx);
    }

    fn takes_key(&self, key: Key) -> bool {
        self.open_debugger().is_none()
            && matches!(
                key,
                Key::Char('1'..='9') | Key::Home | Key::End | Key::PageUp | Key::PageDown
            )
    }

    fn pace(&self, _: &Context) -> Option<Duration> {
        if self.is_paused || self.is_at_the_end() {
            return None;
        }
        let moves = if self.playback.said().next().is_some() { READING_TIME } else { 1 };
        Some(Duration::from_secs(1) * moves / SPEEDS[self.speed])
    }
}
