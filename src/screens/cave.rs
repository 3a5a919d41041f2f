//! The cave's screen: the map beside the running transcript.

pub(super) mod drawing;
mod editor;
pub mod line_mode;
mod talk;
mod typed;

use super::app::{Context, Request};
use super::page::Page;
use super::play::Board;
use super::show::Show;
use super::{help, status};
use crate::cave::{Room, Rooms};
use crate::game::{CaveAction, CaveGame, CaveView, Event, Game, Title};
use crate::grid::Pos;
use crate::history::Session;
use crate::io::commands::Command;
use crate::io::frame::{COLUMNS, Frame, Style};
use crate::io::key::{Input, Key};
use crate::text;
use drawing::Overlay;
use editor::Editor;
use std::collections::VecDeque;
use typed::Typed;

const TRANSCRIPT: Pos = Pos::new(drawing::WIDTH, 1);
/// With the prompt, these fill rows 1 to 21.
const TRANSCRIPT_LINES: usize = 20;
const KEYS: &str =
    "m ROOM move  s ROOM ROOM shoot  u undo  h hint  n notes  Enter does it  {quit} quit";

pub(super) struct CaveBoard {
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
            self.transcript.extend(text::wrap(&line, (COLUMNS - TRANSCRIPT.x) as usize));
            cx.messages.keep(line);
        }
        self.transcript.drain(..self.transcript.len().saturating_sub(TRANSCRIPT_LINES));
    }

    fn submit(&mut self, session: &mut Session<CaveGame>, cx: &mut Context) {
        let (line, archer) = (self.editor.take(), session.game().view().notes.here());
        cx.messages.clear();
        self.print([format!("{}{line}", talk::PROMPT)], cx);
        let mut backdrop = Frame::default();
        self.draw_cave(session.game(), false, &mut backdrop);

        let reply = talk::reply(&line, session);
        if let Some(Event::ArrowFlew { flight, .. }) = reply.events.first() {
            let map = session.game().view().notes.map();
            let stops: Vec<Pos> =
                [archer].iter().chain(flight).map(|&room| drawing::place(map, room)).collect();
            cx.show(Show::flight(backdrop, &stops));
        }
        if reply.lines.len() > TRANSCRIPT_LINES - 2 {
            cx.page = Some(Page::new("Hint", &reply.lines));
        }
        self.print(reply.lines, cx);
        match reply.left_over {
            Some(Typed::Quit) => cx.request = Some(Request::Quit),
            Some(Typed::Help) => cx.page = Some(help::page(Title::Cave, cx.keymap())),
            Some(Typed::Notes) => {
                self.shows_notes = !self.shows_notes;
                self.print(
                    [format!("Notes are {}.", if self.shows_notes { "on" } else { "off" })],
                    cx,
                );
            }
            Some(_) => self.print(["The map is on the left.".into()], cx),
            None => {}
        }
    }

    /// Offers the tunnel that lies most nearly that way, then the others in turn. In a shot that
    /// is being typed, it picks the next room.
    fn pick(&mut self, key: Key, view: CaveView) {
        let map = view.notes.map();
        let mut aim = match typed::parse(self.editor.text()) {
            Ok(Typed::Act(CaveAction::Shoot(aim))) => Some(aim),
            _ => self.editor.text().trim().eq_ignore_ascii_case("s").then(Vec::new),
        };
        if let Some(aim) = aim
            .as_mut()
            .filter(|aim| self.picking.is_some() || aim.len() == crate::cave::ARROW_RANGE)
        {
            aim.pop();
        }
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
            Some(aim) => format!("s {}", crate::cave::list(aim.into_iter().chain([room]))),
            None => format!("m {room}"),
        });
    }

    fn named_rooms(&self) -> Rooms {
        match typed::parse(self.editor.text()) {
            Ok(Typed::Act(CaveAction::Move(room))) => room.into(),
            Ok(Typed::Act(CaveAction::Shoot(aim))) => aim.into_iter().collect(),
            _ => Rooms::NONE,
        }
    }

    fn draw_cave(&self, game: &CaveGame, is_revealed: bool, frame: &mut Frame) {
        let overlay = match game.progress().ending {
            _ if is_revealed => Overlay::Truth(game.reveal()),
            None if self.shows_notes => Overlay::Notes(game.view().notes.odds().into()),
            _ => Overlay::Nothing,
        };
        drawing::draw(game.view(), &overlay, self.named_rooms(), frame);
        for (y, line) in (0..).zip(&self.transcript) {
            frame.write(TRANSCRIPT.shifted(0, y), line, Style::PLAIN);
        }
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

    fn new(game: &CaveGame, cx: &mut Context) -> Self {
        let (transcript, editor) = Default::default();
        let mut board = Self { transcript, editor, picking: None, shows_notes: cx.settings.notes };
        cx.say(match game.view().move_number {
            1 => "Find the Wumpus by his smell, and shoot him from a room nearby.",
            _ => "Welcome back.",
        });
        board.print(talk::situation(game.view()), cx);
        board
    }

    fn handle(&mut self, input: &Input, session: &mut Session<CaveGame>, cx: &mut Context) {
        let (view, is_editing) =
            (session.game().view(), self.is_typing() && self.picking.is_none());
        match *input {
            Input::Key(key @ (Key::Up | Key::Down)) => return self.pick(key, view),
            Input::Key(key @ (Key::Left | Key::Right)) if !is_editing => {
                return self.pick(key, view);
            }
            Input::Key(Key::Enter) => self.submit(session, cx),
            Input::Key(key)
                if self.picking.is_some()
                    && cx.keymap().command(key) == Some(Command::Confirm)
                    && !matches!(key, Key::Char(_)) =>
            {
                self.submit(session, cx);
            }
            Input::Key(key) => self.editor.edit(key),
            Input::Paste(ref text) => text
                .trim_start()
                .lines()
                .take(1)
                .flat_map(|it| it.split('\r').take(1))
                .flat_map(str::chars)
                .for_each(|it| self.editor.insert(it)),
            Input::Click { at, is_left } => match room_at(view, at) {
                Some(room) if is_left => {
                    self.editor.set(format!("m {room}"));
                    self.submit(session, cx);
                }
                Some(room) if self.shows_notes => {
                    cx.messages.say(super::hint::verdict(view.notes, room))
                }
                _ => {}
            },
            _ => return,
        }
        self.picking = None;
    }

    fn draw(&self, game: &CaveGame, is_revealed: bool, cx: &Context, frame: &mut Frame) {
        self.draw_cave(game, is_revealed, frame);
        if is_revealed || game.progress().ending.is_some() {
            return;
        }
        let line = frame.write(
            TRANSCRIPT.shifted(0, self.transcript.len() as i16),
            talk::PROMPT,
            Style::BOLD,
        );
        frame.write(line, self.editor.text(), Style::PLAIN);
        frame.cursor = Some(line.shifted(self.editor.caret() as i16, 0));

        let view = game.view();
        let arrow = view.arrow.map_or("Arrow held".into(), |room| format!("Arrow in room {room}"));
        let state = format!("Move {}  Room {}  {arrow}", view.move_number, view.notes.here());
        status::draw_state(
            frame,
            cx.keymap(),
            &[("CAVE".into(), Style::BOLD), (state, Style::PLAIN)],
        );
        status::draw_keys(frame, cx.keymap(), status::KEYS_ROW, KEYS);
    }

    fn another(game: &CaveGame, seed: u64) -> Result<CaveGame, String> {
        game.another(seed).map_err(|error| error.to_string())
    }

    fn same_again(game: &CaveGame) -> Option<CaveGame> {
        game.again()
    }

    fn after_undo(&mut self, game: &CaveGame, cx: &mut Context) {
        self.print(talk::after_undo(game.view()), cx);
    }

    fn is_typing(&self) -> bool {
        !self.editor.text().is_empty()
    }
}
