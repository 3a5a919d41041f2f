//! The cave's screen: the map beside the running transcript.

mod commands;
pub mod drawing;
pub mod line_mode;
pub mod opening;

use super::rules::{CaveAction, CaveGame, CaveView};
use crate::cave::{ARROW_RANGE, Room, Rooms, list};
use crate::events::trace::{Moment, Name};
use crate::game::{Event, Game, Progress, Title};
use crate::grid::Pos;
use crate::history::Session;
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::key::{Input, Key};
use crate::text;
use crate::ui::board::Board;
use crate::ui::commands::Command;
use crate::ui::game_list::Listed;
use crate::ui::page::{Page, write_lines};
use crate::ui::screen::{Context, Effect, Outcome};
use crate::ui::show::Flight;
use crate::ui::{help, hint, status, words};
use commands::Typed;
use drawing::Overlay;
use std::collections::VecDeque;

const TRANSCRIPT: Pos = Pos::new(drawing::WIDTH, 1);
/// With the prompt, these fill rows 1 to 21.
const TRANSCRIPT_LINES: usize = 20;
const KEYS: &str =
    "m ROOM move  s ROOM ROOM shoot  u undo  h hint  n notes  Enter does it  {quit} quit";

/// The cave's display and keys.
pub struct CaveBoard {
    transcript: VecDeque<String>,
    editor: Editor,
    /// The arrow key that last picked a tunnel, and how often it has been pressed in a row.
    picking: Option<(Key, usize)>,
    shows_notes: bool,
}

impl CaveBoard {
    /// The lines go to the list of earlier messages too, as the transcript scrolls away.
    fn print(&mut self, lines: impl IntoIterator<Item = String>, cx: &mut Context) {
        for line in lines {
            self.transcribe(&line);
            cx.messages.keep(line);
        }
    }

    fn transcribe(&mut self, line: &str) {
        self.transcript.extend(text::wrap(line, (COLUMNS - TRANSCRIPT.x) as usize));
        self.transcript.drain(..self.transcript.len().saturating_sub(TRANSCRIPT_LINES));
    }

    fn submit(&mut self, session: &mut Session<CaveGame>, cx: &mut Context) -> Outcome {
        let (line, archer) = (self.editor.take(), session.known().notes.here());
        self.picking = None;
        cx.messages.clear();
        self.print([format!("{}{line}", commands::PROMPT)], cx);
        let mut backdrop = Frame::default();
        self.draw(&session.known(), &session.progress(), cx, &mut backdrop);
        let reply = commands::reply(&line, session);
        let mut outcome = Outcome::STAY;
        if let Some(Event::ArrowFlew { flight, .. }) = reply.events.first() {
            let map = session.known().notes.map();
            let stops: Vec<Pos> =
                [archer].iter().chain(flight).map(|&room| drawing::place(map, room)).collect();
            outcome = Flight::open(backdrop, &stops, cx);
        }
        if reply.lines.len() > TRANSCRIPT_LINES - 2 {
            outcome = Outcome::open(Page::new("Hint", &reply.lines));
        }
        self.print(reply.lines, cx);
        match reply.left_over {
            Some(Typed::Quit) => return Effect::Quit.into(),
            Some(Typed::Help) => {
                return Outcome::open(help::page(
                    Title::Cave,
                    &CaveGame::HELP,
                    &cx.settings.keymap,
                ));
            }
            Some(Typed::Notes) => {
                self.shows_notes = !self.shows_notes;
                let state = if self.shows_notes { "on" } else { "off" };
                self.print([format!("Notes are {state}.")], cx);
            }
            Some(_) => self.print(["The map is on the left.".into()], cx),
            None => {}
        }
        outcome
    }

    /// Offers the tunnel that lies most nearly that way, then the others in turn. In a shot that
    /// is being typed, it picks the next room.
    fn pick(&mut self, key: Key, view: CaveView) {
        let map = view.notes.map();
        let mut aim = match commands::parse(self.editor.text()) {
            Ok(Typed::Act(CaveAction::Shoot(aim))) => Some(aim),
            _ => self.editor.text().trim().eq_ignore_ascii_case("s").then(Vec::new),
        };
        let replaces_last = |aim: &&mut Vec<_>| self.picking.is_some() || aim.len() == ARROW_RANGE;
        aim.as_mut().filter(replaces_last).and_then(Vec::pop);
        let from = aim.as_ref().and_then(|aim| aim.last().copied()).unwrap_or(view.notes.here());
        let mut rooms = map.around(from).to_vec();
        rooms.sort_by_key(|&room| {
            -bearing(key, drawing::place(map, from), drawing::place(map, room))
        });
        let presses =
            self.picking.filter(|(last, _)| *last == key).map_or(0, |(_, presses)| presses);
        let room = rooms[presses % rooms.len()];
        self.picking = Some((key, presses + 1));
        self.editor.set(match aim {
            Some(aim) => format!("s {}", list(aim.into_iter().chain([room]))),
            None => format!("m {room}"),
        });
    }

    fn named_rooms(&self) -> Rooms {
        match commands::parse(self.editor.text()) {
            Ok(Typed::Act(CaveAction::Move(room))) => room.into(),
            Ok(Typed::Act(CaveAction::Shoot(aim))) => aim.into_iter().collect(),
            _ => Rooms::NONE,
        }
    }

    fn draw_cave(&self, view: CaveView, overlay: &Overlay, frame: &mut Frame) {
        drawing::draw(view, overlay, self.named_rooms(), frame);
        write_lines(frame, TRANSCRIPT, &self.transcript);
    }
}

/// How nearly the way from one place to another follows an arrow key, in hundredths.
fn bearing(key: Key, from: Pos, to: Pos) -> i32 {
    // A cell is twice as tall as it is wide.
    let (dx, dy) = (i32::from(to.x - from.x), 2 * i32::from(to.y - from.y));
    let along = match key {
        Key::Left => -dx,
        Key::Right => dx,
        Key::Up => -dy,
        _ => dy,
    };
    100 * along / (dx.abs() + dy.abs()).max(1)
}

fn room_at(view: CaveView, at: Pos) -> Option<Room> {
    let covers = |number: Pos| at.y == number.y && (0..2).contains(&(at.x - number.x));
    Rooms::ALL.iter().find(|&room| covers(drawing::place(view.notes.map(), room)))
}

impl Board for CaveBoard {
    type Game = CaveGame;

    /// A move of the cave is a whole room, where the other games' is one step.
    const REPLAY_SPEED: u32 = 4;

    /// The letters that the key row offers, and the key that ends a line.
    const OWN_KEYS: &'static [Key] = &[
        Key::Char('m'),
        Key::Char('s'),
        Key::Char('u'),
        Key::Char('h'),
        Key::Char('n'),
        Key::Enter,
    ];

    fn new(view: &CaveView, cx: &mut Context) -> Self {
        let (transcript, editor) = Default::default();
        let mut board = Self { transcript, editor, picking: None, shows_notes: cx.settings.notes };
        board.print(commands::situation(*view), cx);
        board
    }

    fn greeting(_: &CaveView) -> String {
        "Find the Wumpus by his smell, and shoot him from a room nearby.".into()
    }

    fn handle(
        &mut self,
        input: &Input,
        session: &mut Session<CaveGame>,
        cx: &mut Context,
    ) -> Outcome {
        let (view, is_editing) = (session.known(), self.is_typing() && self.picking.is_none());
        let confirms = self.picking.is_some() && cx.command(input) == Some(Command::Confirm);
        match *input {
            Input::Key(key @ (Key::Up | Key::Down)) => self.pick(key, view),
            Input::Key(key @ (Key::Left | Key::Right)) if !is_editing => self.pick(key, view),
            Input::Key(key) if key == Key::Enter || confirms && !matches!(key, Key::Char(_)) => {
                return self.submit(session, cx);
            }
            Input::Key(key) => {
                self.editor.edit(key);
                self.picking = None;
            }
            Input::Paste(ref text) => {
                let first_line =
                    text.trim_start().chars().take_while(|letter| !matches!(letter, '\r' | '\n'));
                for letter in first_line {
                    self.editor.insert(letter);
                }
                self.picking = None;
            }
            Input::Click { at, is_left } => match room_at(view, at) {
                Some(room) if is_left => {
                    self.editor.set(format!("m {room}"));
                    return self.submit(session, cx);
                }
                Some(room) if self.shows_notes => cx.messages.say(hint::verdict(view.notes, room)),
                _ => {}
            },
            _ => {}
        }
        Outcome::STAY
    }

    /// The transcript starts again from the earlier messages, which hold all of its lines.
    fn follow(&mut self, _: &CaveView, cx: &mut Context) {
        let lines: Vec<String> = cx.messages.all().rev().take(TRANSCRIPT_LINES).collect();
        self.transcript.clear();
        for line in lines.iter().rev() {
            self.transcribe(line);
        }
    }

    fn draw(&self, &view: &CaveView, progress: &Progress, cx: &Context, frame: &mut Frame) {
        if progress.ending.is_some() {
            return self.draw_cave(view, &Overlay::Nothing, frame);
        }
        let notes = self.shows_notes.then(|| Overlay::Notes(view.notes.odds().into()));
        self.draw_cave(view, &notes.unwrap_or(Overlay::Nothing), frame);
        let below = TRANSCRIPT.shifted(0, self.transcript.len() as i16);
        let line = frame.write(below, commands::PROMPT, Style::BOLD);
        frame.write(line, self.editor.text(), Style::PLAIN);
        let before_caret: String = self.editor.text().chars().take(self.editor.caret()).collect();
        frame.cursor = Some(line.shifted(text::width(&before_caret) as i16, 0));

        let arrow = view.arrow.map_or("Arrow held".into(), |room| format!("Arrow in room {room}"));
        let state = format!("Move {}  Room {}  {arrow}", view.move_number, view.notes.here());
        let parts = [("CAVE".into(), Style::BOLD), (state, Style::PLAIN)];
        status::draw_state(frame, cx.keymap(), &parts);
        status::draw_keys(frame, cx.keymap(), status::KEYS_ROW, KEYS);
    }

    fn draw_truth(&self, game: &CaveGame, _: &Context, frame: &mut Frame) {
        self.draw_cave(game.known(), &Overlay::Truth(game.reveal()), frame);
    }

    fn draw_moment(view: &CaveView, moment: &Moment, actor: Name, frame: &mut Frame) {
        drawing::draw(*view, &Overlay::Moment(moment, actor), Rooms::NONE, frame);
    }

    fn recap(&self, game: &CaveGame) -> Vec<String> {
        let (notes, hazards) = (game.known().notes, game.reveal());
        let (pits, bats) = (words::rooms(hazards.pits, "and"), words::rooms(hazards.bats, "and"));
        let (here, visited, lair) = (notes.here(), notes.visited().len(), hazards.wumpus);
        vec![
            format!("It ended in room {here}, after you had stood in {visited} of the 20."),
            format!("The Wumpus was in room {lair}, the pits in {pits}, and the bats in {bats}."),
        ]
    }

    fn reveals_first(_: &CaveGame) -> bool {
        true
    }

    fn after_undo(&mut self, view: &CaveView, cx: &mut Context) {
        self.print(commands::after_undo(*view), cx);
    }

    fn is_typing(&self) -> bool {
        !self.editor.text().is_empty()
    }
}

/// What fits after the prompt.
const LINE_WIDTH: usize = 36;

/// The line that a command is typed on: the text so far, and the caret in it.
#[derive(Default)]
struct Editor {
    text: String,
    caret: usize,
}

impl Editor {
    fn text(&self) -> &str {
        &self.text
    }

    fn caret(&self) -> usize {
        self.caret
    }

    fn set(&mut self, text: String) {
        *self = Self { caret: text.len(), text };
    }

    fn take(&mut self) -> String {
        std::mem::take(self).text
    }

    /// Commands are ASCII, so anything else is kept as `?` and the caret can count bytes.
    fn insert(&mut self, typed: char) {
        if self.text.len() < LINE_WIDTH {
            let plain = match typed {
                _ if typed.is_whitespace() => ' ',
                '!'..='~' => typed,
                _ => '?',
            };
            self.text.insert(self.caret, plain);
            self.caret += 1;
        }
    }

    fn edit(&mut self, key: Key) {
        let (caret, end) = (self.caret, self.text.len());
        match key {
            Key::Char(typed) => self.insert(typed),
            Key::Left => self.caret = caret.saturating_sub(1),
            Key::Right => self.caret = end.min(caret + 1),
            Key::Home | Key::Ctrl('a') => self.caret = 0,
            Key::End | Key::Ctrl('e') => self.caret = end,
            Key::Backspace => self.erase(caret.saturating_sub(1), caret),
            Key::Delete | Key::Ctrl('d') => self.erase(caret, end.min(caret + 1)),
            Key::Ctrl('k') => self.erase(caret, end),
            Key::Ctrl('u') | Key::Escape => self.erase(0, end),
            Key::Ctrl('w') => {
                let space_before_word = self.text[..caret].trim_end().rfind(' ');
                self.erase(space_before_word.map_or(0, |space| space + 1), caret);
            }
            _ => {}
        }
    }

    fn erase(&mut self, from: usize, to: usize) {
        self.text.replace_range(from..to, "");
        self.caret = from;
    }
}
