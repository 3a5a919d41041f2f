//! Getting around on foot, for every game that is walked.
//!
//! A board answers an input in three steps, each of which gives a [`Reply`]:
//!
//! 1. [`Walk::handle`] offers it to the open mode, the trip or the autopilot.
//! 2. If that passes, the board looks for one of its own commands, and leaves the others to
//!    [`Walk::control`].
//! 3. [`Walk::carry_out`] opens modes and starts trips. What is left, such as an action, is for
//!    the board.

mod camera;
mod level;
mod modes;

pub use camera::{Camera, PANE, pane};
pub use level::{
    Guide, MARK, REMEMBERED, clear_level, draw_level, map_panel, monster_panel, usual_style,
};
pub use modes::Cursor;

use super::commands::Command;
use super::mode::{Caption, Mode, Reply};
use super::screen::{Context, Effect, Outcome};
use super::{status, words};
use crate::game::{Game, Move, View};
use crate::grid::Pos;
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::travel::NearbyMonsters;
use crate::travel::route::Goal;
use crate::travel::{Stop, Trip};
use modes::{Browse, Look, Purpose, WhereToRun};
use std::time::Duration;

/// How long each picture of a trip stays on screen.
const TRAVEL_PACE: Duration = Duration::from_millis(10);
/// The steps of a trip after which a picture is shown. The length of a trip is not known when it
/// starts, so it speeds up as it goes, and even the longest has only these 240 ms of pauses.
const SHOWN_STEPS: [u32; 24] =
    [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 18, 22, 26, 31, 37, 44, 52, 61, 72, 85, 100, 120, 150, 200];
/// Slow enough to watch.
const AUTOPILOT_PACE: Duration = Duration::from_millis(50);

/// A game that is played on foot.
pub trait OnFoot: Game + 'static {
    /// The level as the player knows it.
    fn guide<'a>(known: &'a Self::Known<'_>) -> &'a dyn Guide;

    /// The game's own action for a step, a rest or the stairs.
    fn action(step: Move) -> Self::Action;
}

/// A built-in player that can take over the game `G`.
pub trait Pilot<G: Game + 'static> {
    /// The next action, or why there is nothing left to do.
    fn next_action(&mut self, known: &G::Known<'_>) -> Result<G::Action, Stop>;
}

/// Who or what chooses the next move.
enum State<G: Game + 'static> {
    /// The assignment's control mode: keys move you.
    Control,
    /// If the mode interrupted a trip to ask something, the trip goes on when the mode acts.
    Mode {
        mode: Box<dyn Mode<G>>,
        paused: Option<Trip>,
    },
    Trip(Trip),
    Autopilot(Box<dyn Pilot<G>>),
}

/// The state of the walking screen.
pub struct Walk<G: Game + 'static> {
    pub camera: Camera,
    state: State<G>,
    nearby: NearbyMonsters,
    /// Where the last trip was going, until it gets there.
    unreached: Option<Goal>,
    /// The steps of this trip since it began, or since it last stopped to ask something.
    steps: u32,
    /// Why the last trip stopped, until you move again.
    pub last_stop: Option<Stop>,
}

impl<G: Game + 'static> Walk<G> {
    pub fn new(view: &View) -> Self {
        let camera = Camera::centred(view.you, view.map.area());
        let nearby = NearbyMonsters::new(view);
        Self { camera, state: State::Control, nearby, unreached: None, steps: 0, last_stop: None }
    }

    /// Starts afresh on a new level, or after a jump across this one. The autopilot stays on.
    pub fn arrive(&mut self, view: &View) {
        let before = std::mem::replace(self, Self::new(view));
        if before.is_on_autopilot() {
            self.state = before.state;
        }
    }

    /// Catches up with an undo or with a move of a replay.
    pub fn follow(&mut self, view: &View) {
        let camera = self.camera.following(view.you, view.map.area());
        *self = Self { camera, ..Self::new(view) };
    }

    pub fn is_in_control(&self) -> bool {
        matches!(self.state, State::Control)
    }

    pub fn is_in_a_mode(&self) -> bool {
        matches!(self.state, State::Mode { .. })
    }

    pub fn is_on_autopilot(&self) -> bool {
        matches!(self.state, State::Autopilot(_))
    }

    /// Whether the open mode gives this key a meaning of its own.
    pub fn takes_key(&self, key: Key) -> bool {
        matches!(&self.state, State::Mode { mode, .. } if mode.takes_key(key))
    }

    pub fn open(&mut self, mode: impl Mode<G> + 'static) {
        let paused = self.end_trip();
        self.steps = 0;
        self.state = State::Mode { mode: Box::new(mode), paused };
    }

    pub fn start_autopilot(&mut self, pilot: impl Pilot<G> + 'static, cx: &mut Context) {
        self.state = State::Autopilot(Box::new(pilot));
        cx.say("The autopilot is on.");
    }

    /// Where you are travelling to, if you are.
    pub fn goal(&self) -> Option<Goal> {
        match &self.state {
            State::Trip(trip) => trip.goal(),
            _ => None,
        }
    }

    /// Whether a trip to a chosen place was cut short, so that the key row should offer to resume.
    pub fn can_resume(&self) -> bool {
        self.unreached.is_some_and(|goal| goal != Goal::Unexplored)
    }

    /// Ends the trip, if you are on one, and returns it.
    pub fn end_trip(&mut self) -> Option<Trip> {
        match std::mem::replace(&mut self.state, State::Control) {
            State::Trip(trip) => Some(trip),
            other => {
                self.state = other;
                None
            }
        }
    }

    /// Goes back to control mode, whatever was going on.
    pub fn stop(&mut self) {
        self.state = State::Control;
    }

    /// The time until the next automatic move, or until the tick that the open mode wants.
    pub fn pace(&self, cx: &Context) -> Option<Duration> {
        match &self.state {
            State::Trip(_) if cx.settings.animation && SHOWN_STEPS.contains(&self.steps) => {
                Some(TRAVEL_PACE)
            }
            State::Trip(_) => Some(Duration::ZERO),
            State::Autopilot(_) => Some(AUTOPILOT_PACE),
            State::Mode { mode, .. } => mode.pace(),
            State::Control => None,
        }
    }

    /// Stops any automatic movement, and says whether there was some.
    pub fn interrupt(&mut self, cx: &mut Context) -> bool {
        match self.state {
            State::Trip(_) => cx.say("You stop: you pressed a key."),
            State::Autopilot(_) => cx.say("The autopilot is off."),
            State::Control | State::Mode { .. } => return false,
        }
        self.stop();
        true
    }

    /// Draws the open mode over the level, and its prompt. The board draws the rest of the caption.
    pub fn draw_mode(&self, known: &G::Known<'_>, cx: &Context, frame: &mut Frame) -> Caption {
        let keys_only = |keys: &str| Caption { keys: Some(keys.into()), ..Caption::default() };
        match &self.state {
            State::Control => Caption::default(),
            State::Trip(_) => keys_only("Any key stops"),
            State::Autopilot(_) => keys_only("Any key takes back control").labelled(" AUTOPILOT "),
            State::Mode { mode, .. } => {
                mode.draw(known, &self.camera, cx, frame);
                let caption = mode.caption(known, &self.camera, cx);
                if let Some(prompt) = &caption.prompt {
                    status::draw_prompt(frame, prompt);
                }
                caption
            }
        }
    }
}

impl<G: OnFoot> Walk<G> {
    /// Gives the input to the open mode, or makes the next automatic move. In control mode the
    /// reply is [`Reply::Pass`].
    pub fn handle(&mut self, input: &Input, known: &G::Known<'_>, cx: &mut Context) -> Reply<G> {
        let guide = G::guide(known);
        if cx.command(input) == Some(Command::Monsters) {
            return Reply::Show(guide.monster_page());
        }
        match &mut self.state {
            State::Control => Reply::Pass,
            State::Trip(_) => self.next_step(guide, cx),
            State::Autopilot(pilot) => {
                cx.messages.close_batch();
                match pilot.next_action(known) {
                    Ok(action) => Reply::Act(action),
                    Err(stop) => {
                        self.stop();
                        say_why(stop, guide, cx);
                        Reply::Stay
                    }
                }
            }
            State::Mode { mode, paused } => {
                let reply = mode.handle(input, known, &mut self.camera, cx);
                match reply {
                    Reply::Stay | Reply::ActAndStay(_) => {}
                    Reply::Act(_) => self.state = paused.take().map_or(State::Control, State::Trip),
                    _ => self.stop(),
                }
                reply
            }
        }
    }

    /// Answers the commands and clicks of control mode that every walking game has.
    pub fn control(&mut self, input: &Input, known: &G::Known<'_>, cx: &mut Context) -> Reply<G> {
        let guide = G::guide(known);
        if let Input::Click { at, is_left } = *input {
            return self.click(at, is_left, guide);
        }
        let browse = |purpose| Reply::open(Browse::new(purpose, guide.cells()));
        match cx.command(input) {
            Some(Command::Move(dir)) => Reply::Act(G::action(Move::Step(dir))),
            Some(Command::Rest) => Reply::Act(G::action(Move::Rest)),
            Some(Command::Ascend) => Reply::Act(G::action(Move::Ascend)),
            Some(Command::Descend) => Reply::Act(G::action(Move::Descend)),
            Some(Command::Wait) => self.start_trip(Trip::wait(guide), guide, cx),
            Some(Command::Explore) => Reply::Travel(Goal::Unexplored),
            Some(Command::Resume) => match self.unreached {
                Some(goal) => Reply::Travel(goal),
                None => Reply::Say(cx.fill("You were not on your way anywhere. {travel} travels.")),
            },
            Some(Command::Look) => Reply::open(Look),
            Some(Command::Run) => Reply::open(WhereToRun),
            Some(Command::Describe) => browse(Purpose::Describe),
            Some(Command::Travel) => browse(Purpose::Travel),
            Some(Command::Map) => browse(Purpose::Map),
            _ => Reply::Stay,
        }
    }

    /// The left button steps or travels to a cell, and the right one describes it.
    fn click(&self, at: Pos, is_left: bool, guide: &dyn Guide) -> Reply<G> {
        let Some(cell) = self.camera.cell_at(at) else { return Reply::Stay };
        if !is_left {
            return Reply::Say(level::describe(guide, cell));
        }
        let you = guide.cells().you;
        match you.dir_to(cell) {
            Some(dir) if you + dir == cell => Reply::Act(G::action(Move::Step(dir))),
            _ => Reply::Travel(Goal::Cell(cell)),
        }
    }

    /// Does the part of a reply that leaves the game as it is, and returns the rest. A trip comes
    /// back as its first step.
    pub fn carry_out(
        &mut self,
        reply: Reply<G>,
        known: &G::Known<'_>,
        cx: &mut Context,
    ) -> Reply<G> {
        let guide = G::guide(known);
        match reply {
            Reply::Travel(goal) => {
                self.camera.follow(guide.cells().you);
                self.unreached = Some(goal);
                self.start_trip(Trip::to(goal, guide), guide, cx)
            }
            Reply::Run(dir) => self.start_trip(Trip::run(dir, guide), guide, cx),
            Reply::Open(mode) => {
                self.state = State::Mode { mode, paused: None };
                Reply::Stay
            }
            Reply::Say(message) => {
                cx.messages.say(message);
                Reply::Stay
            }
            for_the_board => for_the_board,
        }
    }

    fn start_trip(&mut self, trip: Trip, guide: &dyn Guide, cx: &mut Context) -> Reply<G> {
        cx.messages.clear();
        self.steps = 0;
        self.state = State::Trip(trip.warned_by(&self.nearby));
        self.next_step(guide, cx)
    }

    fn next_step(&mut self, guide: &dyn Guide, cx: &mut Context) -> Reply<G> {
        let State::Trip(trip) = &mut self.state else { return Reply::Stay };
        self.steps += 1;
        let stop = match trip.next_move(guide) {
            Ok(step) => return Reply::Act(G::action(step)),
            Err(stop) => stop,
        };
        if trip.goal().is_some() && !stop.is_interruption() {
            self.unreached = None;
        }
        self.stop();
        self.last_stop = Some(stop);
        // A message about what was just sensed or found already explains these two stops.
        let is_explained = matches!(stop, Stop::NewWarning | Stop::Arrived);
        if !is_explained || cx.messages.is_blank() {
            say_why(stop, guide, cx);
        }
        Reply::Stay
    }

    /// Moves the camera after you. A monster that has just come close ends a trip, and drops the
    /// keys that were typed ahead.
    pub fn after_turn(&mut self, guide: &dyn Guide, cx: &mut Context) -> Outcome {
        let view = guide.cells();
        self.camera.follow(view.you);
        self.last_stop = None;
        if self.unreached.is_some_and(|goal| guide.is_at(goal)) {
            self.unreached = None;
        }
        if view.monster_at(view.you).is_some() {
            // It has killed you, and the ending says so.
            self.end_trip();
            return Outcome::STAY;
        }
        let Some(monster) = self.nearby.after_turn(view) else { return Outcome::STAY };
        if self.is_on_autopilot() {
            // A key is then meant to take back control, and must not be dropped.
            return Outcome::STAY;
        }
        if self.end_trip().is_some() {
            say_why(Stop::for_newcomer(monster, view), guide, cx);
        }
        Effect::DropTypeAhead.into()
    }
}

/// A monster's name may be a user's text, so it is never put through `Keymap::fill`.
fn say_why(stop: Stop, guide: &dyn Guide, cx: &mut Context) {
    let (monster, reason) = match stop {
        Stop::NewDanger(monster) => (monster, "is close."),
        Stop::InReach(monster) => (monster, "is too near. Move by hand."),
        _ => return cx.say(&guide.explain_stop(stop)),
    };
    let place = words::offset(guide.cells().you, monster.pos);
    cx.messages.say(format!("You stop: {}, {place}, {reason}", guide.name(&monster)));
}

/// For the status row: a warning if a monster is close, or else nothing.
pub fn danger(view: &View) -> (String, Style) {
    let warning = if view.close().next().is_some() { " MONSTER CLOSE " } else { "" };
    (warning.into(), status::ALARM)
}
