//! Getting around on foot, in any game that is walked: control mode, the other modes, and
//! automatic movement.

pub mod camera;
mod cursor;
pub mod guide;
mod lists;
pub mod mode;
mod overview;
pub mod paint;

pub use guide::Guide;
pub use lists::{map_panel, monster_panel};

use super::page::Page;
use super::screen::{Context, Effect, Outcome};
use super::{status, words};
use crate::game::{Move, View};
use crate::grid::Pos;
use crate::io::commands::Command;
use crate::io::frame::{Frame, Style};
use crate::io::key::Input;
use crate::players::lookout::Lookout;
use crate::players::route::Goal;
use crate::players::travel::{Stop, Trip};
use camera::{Camera, PANE};
use cursor::{Cursor, Purpose};
use mode::{Look, Mode, Next, WhereToRun};
use overview::Overview;
use std::time::Duration;

const TRAVEL_PACE: Duration = Duration::from_millis(12);

enum Doing {
    /// The assignment's control mode.
    Steering,
    Mode(Box<dyn Mode>),
    Trip(Trip),
}

/// What is left for the game's own board to do.
pub enum Order {
    Play(Move),
    Show(Page),
    /// A command that only the game knows.
    Other(Command),
    /// The same, given in a mode of the game's own that points at a cell.
    Picked(Command, Pos),
}

/// The state of the walking screen.
pub struct Walk {
    pub camera: Camera,
    doing: Doing,
    lookout: Lookout,
    /// Where the last trip was going, until it gets there.
    unreached: Option<Goal>,
}

impl Walk {
    pub fn new(view: &View) -> Self {
        let camera = Camera::centred(view.you, view.map.area());
        Self { camera, doing: Doing::Steering, lookout: Lookout::new(view), unreached: None }
    }

    /// Catches up with a change that was no step of yours.
    pub fn follow(&mut self, view: &View) {
        let camera = self.camera.following(view.you, view.map.area());
        *self = Self { camera, ..Self::new(view) };
    }

    pub fn is_in_control(&self) -> bool {
        matches!(self.doing, Doing::Steering)
    }

    pub fn enter(&mut self, mode: impl Mode + 'static) {
        self.doing = Doing::Mode(Box::new(mode));
    }

    fn mode(&self) -> Option<&dyn Mode> {
        if let Doing::Mode(mode) = &self.doing { Some(mode.as_ref()) } else { None }
    }

    pub fn set_out(&mut self, trip: Trip) {
        self.doing = Doing::Trip(trip);
    }

    /// Where you are travelling to, if you are.
    pub fn goal(&self) -> Option<Goal> {
        if let Doing::Trip(trip) = &self.doing { trip.goal() } else { None }
    }

    /// Ends the trip, if you are on one, and hands it over.
    pub fn take_trip(&mut self) -> Option<Trip> {
        match std::mem::replace(&mut self.doing, Doing::Steering) {
            Doing::Trip(trip) => Some(trip),
            other => {
                self.doing = other;
                None
            }
        }
    }

    pub fn pace(&self, cx: &Context) -> Option<Duration> {
        let pace = if cx.settings.animation { TRAVEL_PACE } else { Duration::ZERO };
        matches!(self.doing, Doing::Trip(_)).then_some(pace)
    }

    pub fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.take_trip().inspect(|_| cx.say("You stop: you pressed a key.")).is_some()
    }

    pub fn handle(&mut self, input: &Input, guide: &impl Guide, cx: &mut Context) -> Option<Order> {
        let command = match *input {
            Input::Click { at, is_left } => return self.click(at, is_left, guide, cx),
            Input::Tick => return self.travel_on(guide, cx),
            _ => cx.command(input)?,
        };
        let next = match &mut self.doing {
            _ if command == Command::Monsters => {
                return Some(Order::Show(lists::monster_page(guide)));
            }
            Doing::Steering => return self.steer(command, guide, cx),
            Doing::Mode(mode) => mode.obey(command, guide.cells(), &mut self.camera),
            Doing::Trip(_) => Next::Stay,
        };
        match next {
            Next::Stay => {}
            Next::Control => self.doing = Doing::Steering,
            Next::Recentre => self.recentre(guide.cells()),
            Next::Go(goal) => return self.travel(goal, guide, cx),
            Next::Run(dir) => return self.begin(Trip::run(dir, guide), guide, cx),
            Next::Picked(command, cell) => {
                self.recentre(guide.cells());
                return Some(Order::Picked(command, cell));
            }
        }
        None
    }

    fn recentre(&mut self, view: &View) {
        (self.doing, self.camera) = (Doing::Steering, Camera::centred(view.you, view.map.area()));
    }

    fn steer(&mut self, command: Command, guide: &impl Guide, cx: &mut Context) -> Option<Order> {
        let cursor = |purpose| Cursor { purpose, at: guide.cells().you };
        match (command, self.unreached) {
            (Command::Move(dir), _) => return Some(Order::Play(Move::Step(dir))),
            (Command::Rest, _) => return Some(Order::Play(Move::Rest)),
            (Command::Ascend, _) => return Some(Order::Play(Move::Ascend)),
            (Command::Descend, _) => return Some(Order::Play(Move::Descend)),
            (Command::Wait, _) => return self.begin(Trip::wait(guide), guide, cx),
            (Command::Explore, _) => return self.travel(Goal::Unexplored, guide, cx),
            (Command::Resume, Some(goal)) => return self.travel(goal, guide, cx),
            (Command::Resume, None) => {
                cx.say("You were not on your way anywhere. {travel} travels.")
            }
            (Command::Look, _) => self.enter(Look),
            (Command::Run, _) => self.enter(WhereToRun),
            (Command::Describe, _) => self.enter(cursor(Purpose::Describe)),
            (Command::Travel, _) => self.enter(cursor(Purpose::Travel)),
            (Command::Map, _) => self.enter(cursor(Purpose::Map)),
            (other, _) => return Some(Order::Other(other)),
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
        if is_left && self.mode().is_none_or(Mode::allows_travel) {
            let step = view.you.dir_to(cell).filter(|&dir| view.you + dir == cell);
            return match step.filter(|_| self.is_in_control()) {
                Some(dir) => Some(Order::Play(Move::Step(dir))),
                None => self.travel(Goal::Cell(cell), guide, cx),
            };
        }
        let cursor = if let Doing::Mode(mode) = &mut self.doing { mode.cursor() } else { None };
        match cursor.filter(|_| view.map.area().contains(cell)) {
            Some(cursor) => *cursor = cell,
            None => cx.messages.say(guide::describe(guide, cell)),
        }
        None
    }

    pub fn travel(&mut self, goal: Goal, guide: &impl Guide, cx: &mut Context) -> Option<Order> {
        self.camera.follow(guide.cells().you);
        self.unreached = Some(goal);
        self.begin(Trip::to(goal, guide), guide, cx)
    }

    fn begin(&mut self, trip: Trip, guide: &impl Guide, cx: &mut Context) -> Option<Order> {
        cx.messages.clear();
        self.set_out(trip.warned_by(&self.lookout));
        self.travel_on(guide, cx)
    }

    fn travel_on(&mut self, guide: &impl Guide, cx: &mut Context) -> Option<Order> {
        let Doing::Trip(trip) = &mut self.doing else { return None };
        let stop = match trip.next_move(guide) {
            Ok(action) => return Some(Order::Play(action)),
            Err(stop) => stop,
        };
        if trip.goal().is_some() && !stop.is_interruption() {
            self.unreached = None;
        }
        self.doing = Doing::Steering;
        // What was just sensed or seen is the reason, and has been said.
        if cx.messages.is_blank() || !matches!(stop, Stop::NewWarning | Stop::Arrived) {
            say_why(stop, guide, cx);
        }
        None
    }

    /// Follows you. A monster that has just come close stops a trip and the keys typed ahead.
    pub fn after_turn(&mut self, guide: &impl Guide, cx: &mut Context) -> Outcome {
        let view = guide.cells();
        self.camera.follow(view.you);
        if view.monster_at(view.you).is_some() {
            // It has killed you, and the ending says so.
            self.take_trip();
            return Outcome::STAY;
        }
        let Some(monster) = self.lookout.after_turn(view) else { return Outcome::STAY };
        if self.take_trip().is_some() {
            say_why(Stop::for_newcomer(monster, view), guide, cx);
        }
        Effect::DropTypeAhead.into()
    }

    fn overview(&self, view: &View) -> Option<Overview> {
        self.mode().is_some_and(Mode::shows_whole_level).then(|| Overview::of(view.map, PANE))
    }

    /// The name of any mode but control, for the status row.
    pub fn label(&self) -> Option<(String, Style)> {
        Some((self.mode()?.label()?.into(), Style::REVERSE))
    }

    /// The keys that matter in any mode but control.
    pub fn keys(&self) -> Option<&'static str> {
        match &self.doing {
            Doing::Steering => None,
            Doing::Mode(mode) => Some(mode.keys()),
            Doing::Trip(_) => Some("Any key stops"),
        }
    }

    /// Whether a trip to a chosen place was cut short, so that the key row should offer to resume.
    pub fn has_somewhere_to_go(&self) -> bool {
        self.unreached.is_some_and(|goal| goal != Goal::Unexplored)
    }

    /// `scenery` draws what a game has between the terrain and the creatures.
    pub fn draw(
        &self,
        guide: &impl Guide,
        cx: &Context,
        frame: &mut Frame,
        scenery: impl FnOnce(&mut Frame),
    ) {
        let view = guide.cells();
        let focus = self.mode().and_then(Mode::focus).unwrap_or(view.you);
        if let Some(overview) = self.overview(view) {
            overview.draw(guide, frame);
            frame.cursor = Some(overview.on_screen(focus));
        } else {
            paint::terrain(view, &self.camera, frame);
            scenery(frame);
            paint::creatures(guide, |cell| self.camera.on_screen(cell), frame);
            frame.cursor = self.camera.on_screen(focus);
        }
        if let Some(prompt) = self.mode().and_then(|mode| mode.prompt(guide, &self.camera, cx)) {
            status::draw_prompt(frame, &prompt);
        }
    }
}

/// A monster's name may be a user's text, so it goes in after the keys have.
fn say_why(stop: Stop, guide: &impl Guide, cx: &mut Context) {
    let you = guide.cells().you;
    let who = |it| format!("{}, {},", guide.name(&it), words::offset(you, it.pos));
    match stop {
        Stop::NewDanger(it) => cx.messages.say(format!("You stop: {} is close.", who(it))),
        Stop::InReach(it) => {
            cx.messages.say(format!("You stop: {} is too near. Move by hand.", who(it)))
        }
        _ => cx.say(&words::stop(stop)),
    }
}

/// For the status row: a warning if a monster is close.
pub fn danger(view: &View) -> (String, Style) {
    let warning = view.close().next().map(|_| " MONSTER CLOSE ".to_owned());
    (warning.unwrap_or_default(), status::ALARM)
}
