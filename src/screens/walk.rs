//! Getting around on foot, for the dungeon and the hunt alike: control mode, look mode, the
//! cursor, and automatic movement.

pub mod camera;
mod cursor;
pub mod paint;

use super::app::{Context, Request};
use super::page::Page;
use super::{status, words};
use crate::game::{Move, View};
use crate::grid::Pos;
use crate::io::commands::Command;
use crate::io::frame::{Frame, Style};
use crate::io::key::Input;
use crate::monsters::Id;
use crate::players::route::{Goal, Navigator};
use crate::players::travel::{Stop, Trip};
use camera::{Camera, PANE};
use cursor::{Cursor, Outcome, Purpose};
use paint::Overview;
use std::time::Duration;

const TRAVEL_PACE: Duration = Duration::from_millis(12);

/// A view that can also put a cell into words.
pub trait Guide: Navigator {
    fn describe_ground(&self, pos: Pos) -> String {
        words::tile(self.cells().tile(pos)).into()
    }
}

impl Guide for View<'_> {}

#[derive(Clone, Debug)]
enum Mode {
    Control,
    Look,
    AskingWhereToRun,
    Cursor(Cursor),
    Trip(Trip),
}

/// What is left for the game's own board to do.
pub enum Order {
    Play(Move),
    Other(Command),
}

pub struct Walk {
    pub camera: Camera,
    mode: Mode,
    /// The monsters that were close after the last turn.
    close: Vec<Id>,
}

impl Walk {
    pub fn new(view: &View) -> Self {
        let close = view.close().map(|it| it.id).collect();
        Self { camera: Camera::centred(view.you, view.map.area()), mode: Mode::Control, close }
    }

    pub fn is_in_control(&self) -> bool {
        matches!(self.mode, Mode::Control)
    }

    pub fn is_on_a_trip(&self) -> bool {
        matches!(self.mode, Mode::Trip(_))
    }

    pub fn set_out(&mut self, trip: Trip) {
        self.mode = Mode::Trip(trip);
    }

    pub fn take_trip(&mut self) -> Option<Trip> {
        match std::mem::replace(&mut self.mode, Mode::Control) {
            Mode::Trip(trip) => Some(trip),
            mode => {
                self.mode = mode;
                None
            }
        }
    }

    pub fn pace(&self, cx: &Context) -> Option<Duration> {
        self.is_on_a_trip().then_some(if cx.settings.animation {
            TRAVEL_PACE
        } else {
            Duration::ZERO
        })
    }

    pub fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.take_trip().inspect(|_| cx.say("You stop: you pressed a key.")).is_some()
    }

    pub fn handle(&mut self, input: &Input, guide: &impl Guide, cx: &mut Context) -> Option<Order> {
        match *input {
            Input::Key(key) => self.obey(cx.keymap().command(key), guide, cx),
            Input::Click { at, is_left } => self.click(at, is_left, guide, cx),
            Input::Tick => self.travel_on(guide, cx),
            _ => None,
        }
    }

    fn obey(
        &mut self,
        command: Option<Command>,
        guide: &impl Guide,
        cx: &mut Context,
    ) -> Option<Order> {
        let view = guide.cells();
        let cursor = |purpose| Mode::Cursor(Cursor { purpose, at: view.you });
        match (&mut self.mode, command?) {
            (Mode::AskingWhereToRun, Command::Move(dir)) => {
                return self.begin(Trip::run(dir, guide), guide, cx);
            }
            (Mode::AskingWhereToRun, _) => self.mode = Mode::Control,
            (_, Command::Monsters) => cx.page = Some(monster_list(view)),
            (Mode::Look, Command::Move(dir)) if dir.is_straight() => self.camera.pan(dir),
            (Mode::Look, Command::Cancel) => self.take_control(view),
            (Mode::Look | Mode::Trip(_), _) => {}
            (Mode::Cursor(cursor), command) => match cursor.obey(command, view) {
                Outcome::Stay => self.camera.follow(cursor.at),
                Outcome::Close => self.take_control(view),
                Outcome::Go(goal) => return self.travel(goal, guide, cx),
            },
            (Mode::Control, Command::Move(dir)) => return Some(Order::Play(Move::Step(dir))),
            (Mode::Control, Command::Rest) => return Some(Order::Play(Move::Rest)),
            (Mode::Control, Command::Ascend) => return Some(Order::Play(Move::Ascend)),
            (Mode::Control, Command::Descend) => return Some(Order::Play(Move::Descend)),
            (Mode::Control, Command::Explore) => return self.travel(Goal::Unexplored, guide, cx),
            (Mode::Control, Command::Look) => self.mode = Mode::Look,
            (Mode::Control, Command::Run) => self.mode = Mode::AskingWhereToRun,
            (Mode::Control, Command::Describe) => self.mode = cursor(Purpose::Describe),
            (Mode::Control, Command::Travel) => self.mode = cursor(Purpose::Travel),
            (Mode::Control, Command::Map) => self.mode = cursor(Purpose::Map),
            (Mode::Control, other) => return Some(Order::Other(other)),
        }
        None
    }

    fn click(
        &mut self,
        at: Pos,
        is_left: bool,
        guide: &impl Guide,
        cx: &mut Context,
    ) -> Option<Order> {
        let view = guide.cells();
        let cell = match self.overview(view) {
            Some(overview) => PANE.contains(at).then(|| overview.best_cell(view, at))?,
            None => self.camera.cell_at(at)?,
        };
        match (&mut self.mode, view.you.dir_to(cell)) {
            (Mode::Cursor(cursor), _) if !is_left && view.map.area().contains(cell) => {
                cursor.at = cell
            }
            (mode, _) if !is_left || matches!(mode, Mode::Look) => {
                cx.messages.say(describe(guide, cell))
            }
            (Mode::Control, Some(dir)) if view.you + dir == cell => {
                return Some(Order::Play(Move::Step(dir)));
            }
            _ => return self.travel(Goal::Cell(cell), guide, cx),
        }
        None
    }

    pub fn travel(&mut self, goal: Goal, guide: &impl Guide, cx: &mut Context) -> Option<Order> {
        self.camera.follow(guide.cells().you);
        self.begin(Trip::to(goal, guide), guide, cx)
    }

    fn begin(&mut self, trip: Trip, guide: &impl Guide, cx: &mut Context) -> Option<Order> {
        cx.messages.clear();
        self.set_out(trip);
        self.travel_on(guide, cx)
    }

    fn travel_on(&mut self, guide: &impl Guide, cx: &mut Context) -> Option<Order> {
        let Mode::Trip(trip) = &mut self.mode else { return None };
        let stop = match trip.next_step(guide) {
            Ok(dir) => return Some(Order::Play(Move::Step(dir))),
            Err(stop) => stop,
        };
        self.mode = Mode::Control;
        // What was just sensed or seen is the reason, and has been said.
        if cx.messages.is_blank() || !matches!(stop, Stop::NewWarning | Stop::Arrived) {
            cx.say(&words::stop(stop, guide.cells().you));
        }
        None
    }

    fn take_control(&mut self, view: &View) {
        self.mode = Mode::Control;
        self.camera = Camera::centred(view.you, view.map.area());
    }

    /// Follows you, and drops the keys typed ahead if a monster has just come close.
    pub fn after_turn(&mut self, view: &View, cx: &mut Context) {
        self.camera.follow(view.you);
        let is_new = |id| self.close.binary_search(&id).is_err();
        if let Some(&monster) =
            view.close().filter(|it| is_new(it.id)).min_by_key(|it| it.pos.steps_to(view.you))
        {
            cx.request = Some(Request::DropTypeAhead);
            if self.take_trip().is_some() {
                cx.say(&words::stop(Stop::NewDanger(monster), view.you));
            }
        }
        self.close = view.close().map(|it| it.id).collect();
    }

    fn overview(&self, view: &View) -> Option<Overview> {
        matches!(self.mode, Mode::Cursor(Cursor { purpose: Purpose::Map, .. }))
            .then(|| Overview::of(view.map))
    }

    /// The name of any mode but control, for the status row.
    pub fn label(&self) -> Option<(String, Style)> {
        let label = match &self.mode {
            Mode::Control | Mode::AskingWhereToRun | Mode::Trip(_) => return None,
            Mode::Look => " LOOK ",
            Mode::Cursor(cursor) => cursor.label(),
        };
        Some((label.into(), Style::REVERSE))
    }

    /// The keys that matter in any mode but control.
    pub fn keys(&self) -> Option<&'static str> {
        match &self.mode {
            Mode::Control => None,
            Mode::Look => {
                Some("{moves} move the view  {monsters} monsters  {cancel} back to control mode")
            }
            Mode::AskingWhereToRun => Some("{moves} run that way  {cancel} stay"),
            Mode::Cursor(cursor) => Some(cursor.keys()),
            Mode::Trip(_) => Some("Any key stops"),
        }
    }

    /// `scenery` draws what a game has between the terrain and the creatures.
    pub fn draw(
        &self,
        guide: &impl Guide,
        marks_swift: bool,
        cx: &Context,
        frame: &mut Frame,
        scenery: impl FnOnce(&mut Frame),
    ) {
        let view = guide.cells();
        let focus = if let Mode::Cursor(cursor) = self.mode { cursor.at } else { view.you };
        if let Some(overview) = self.overview(view) {
            overview.draw(view, frame);
            frame.cursor = Some(overview.on_screen(focus));
        } else {
            paint::terrain(view, &self.camera, frame);
            scenery(frame);
            paint::creatures(view, marks_swift, |cell| self.camera.on_screen(cell), frame);
            frame.cursor = self.camera.on_screen(focus);
        }
        let prompt = match self.mode {
            Mode::Cursor(_) => describe(guide, focus),
            Mode::AskingWhereToRun => "Run which way?".into(),
            Mode::Look if cx.messages.is_blank() || !cx.settings.mouse => {
                let middle = words::offset(view.you, self.camera.area().centre());
                cx.keymap().fill(&format!(
                    "Look mode: the view is centred {middle}. {{cancel}} goes back."
                ))
            }
            _ => return,
        };
        status::draw_prompt(frame, &prompt);
    }
}

fn describe(guide: &impl Guide, pos: Pos) -> String {
    let view = guide.cells();
    let what = match view.monster_at(pos) {
        Some(monster) => words::monster(monster),
        None if pos == view.you => format!("you, on {}", guide.describe_ground(pos)),
        None => guide.describe_ground(pos),
    };
    words::capitalised(&format!("{}: {what}", words::offset(view.you, pos)))
}

fn monster_list(view: &View) -> Page {
    let monsters = view.nearest_first();
    let lines = monsters
        .iter()
        .map(|it| format!("{:>18}: {}", words::offset(view.you, it.pos), words::monster(it)));
    let heading =
        if monsters.is_empty() { "No monster is in sight" } else { "Monsters, nearest first" };
    Page::new(heading, lines)
}

/// For the status row: a warning if a monster is close.
pub fn danger(view: &View) -> (String, Style) {
    let warning = view.close().next().map(|_| " MONSTER CLOSE ".to_owned());
    (warning.unwrap_or_default(), status::ALARM)
}
