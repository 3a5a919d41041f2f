//! The hunt's screen.

mod advice;
mod aim;
mod chart;
mod display;
mod narrator;
mod picker;
mod post_mortem;
mod scenery;
#[cfg(test)]
mod tests;
mod tips;

use super::board::Board;
use super::page::Page;
use super::screen::{Context, Effect, Outcome};
use super::show::{Flight, SplashScreen};
use super::splash::Splash;
use super::walk::{Order, Walk};
use super::{hint, words};
use crate::game::hunt::{Deed, HuntAction, HuntView, Risk, WUMPUSES};
use crate::game::{Event, Game, Hunt, Progress, Refusal};
use crate::history::{Mark, Session};
use crate::io::commands::Command;
use crate::io::frame::Frame;
use crate::io::key::{Input, Key};
use crate::players::travel::Trip;
use aim::Aim;
use picker::{Picked, Picker};
use std::time::Duration;
use tips::Tips;

enum Mode {
    Walking,
    Chart(Picker),
    Aiming(Aim),
    /// Stopped before a risky deed. A trip that it was part of goes on if you insist.
    Stopped {
        deed: Deed,
        risk: Risk,
        trip: Option<Trip>,
    },
    AskingToUndo,
}

pub struct HuntBoard {
    walk: Walk,
    mode: Mode,
    tips: Tips,
    /// A hint, which covers any tip until the next key.
    advice: Option<String>,
    page: Option<Page>,
}

impl HuntBoard {
    /// Deals with the input as far as the interface goes, and returns any deed that it leads to.
    fn interpret(
        &mut self,
        input: &Input,
        session: &mut Session<Hunt>,
        cx: &mut Context,
    ) -> Option<HuntAction> {
        let key = if let Input::Key(key) = *input { Some(key) } else { None };
        let command = key.and_then(|key| cx.keymap().command(key));
        let view = session.known();
        let order = match (&mut self.mode, command) {
            (Mode::Stopped { deed, trip, .. }, Some(Command::Confirm)) => {
                let action = HuntAction { deed: deed.clone(), insist: true };
                trip.take().into_iter().for_each(|trip| self.walk.set_out(trip));
                self.mode = Mode::Walking;
                return Some(action);
            }
            (Mode::AskingToUndo, _) => {
                self.mode = Mode::Walking;
                if command == Some(Command::Confirm) && session.undo() {
                    self.after_undo(&session.known(), cx);
                }
                return None;
            }
            (Mode::Stopped { risk: Risk { doorway: Some(door), .. }, .. }, Some(Command::Hint)) => {
                self.advice = Some(hint::verdict(view.notes, door.room()));
                session.mark(Mark::Hint);
                return None;
            }
            (_, Some(Command::Hint)) if self.walk.is_in_control() => {
                self.advice = Some(advice::hint(&view));
                session.mark(Mark::Hint);
                return None;
            }
            (Mode::Aiming(_), _) => return self.aim(key?, command, &view),
            (Mode::Chart(_), _) => self.pick(input, command, &view, cx),
            (Mode::Stopped { .. }, None) if key.is_some() => None,
            (_, Some(Command::Map | Command::Travel)) if self.walk.is_in_control() => {
                self.mode = Mode::Chart(Picker::new(&view));
                None
            }
            _ => {
                self.mode = Mode::Walking;
                self.walk.handle(input, &view, cx)
            }
        };
        match order? {
            Order::Play(action) => return Some(action.into()),
            Order::Other(Command::Aim) if view.arrow.is_some() => {
                cx.say(words::refusal(&Refusal::NoArrow))
            }
            Order::Other(Command::Aim) => self.mode = Mode::Aiming(Aim::new(&view)),
            Order::Other(Command::Undo) if session.can_undo() => self.mode = Mode::AskingToUndo,
            Order::Other(Command::Undo) => cx.say("There is nothing to undo in this cave."),
            Order::Show(page) => self.page = Some(page),
            Order::Other(_) | Order::Picked(..) => {}
        }
        None
    }

    fn aim(&mut self, key: Key, command: Option<Command>, view: &HuntView) -> Option<HuntAction> {
        let Mode::Aiming(aim) = &mut self.mode else { return None };
        match (key, command) {
            (_, Some(Command::Aim)) => {
                let deed = aim.deed()?;
                self.mode = Mode::Walking;
                return Some(HuntAction { deed, insist: false });
            }
            (_, Some(Command::Move(dir))) => aim.steer(dir, view),
            (_, Some(Command::Confirm)) => aim.next_monster(view),
            (_, Some(Command::Cancel)) => self.mode = Mode::Walking,
            (Key::Backspace, _) => aim.shorten(),
            _ => {}
        }
        None
    }

    fn pick(
        &mut self,
        input: &Input,
        command: Option<Command>,
        view: &HuntView,
        cx: &mut Context,
    ) -> Option<Order> {
        let Mode::Chart(picker) = &mut self.mode else { return None };
        let picked = match *input {
            Input::Key(_) if command == Some(Command::Aim) => {
                self.mode = Mode::Walking;
                return Some(Order::Other(Command::Aim));
            }
            Input::Key(key) => picker.press(key, command, view),
            Input::Click { at, is_left } => {
                picker.room = chart::room_at(view.chart, at)?;
                if is_left { picker.press(Key::Enter, None, view) } else { Picked::NotYet }
            }
            _ => Picked::NotYet,
        };
        if !matches!(picked, Picked::NotYet) {
            self.mode = Mode::Walking;
        }
        let Picked::Goal(goal) = picked else { return None };
        self.walk.travel(goal, view, cx)
    }

    fn play(
        &mut self,
        action: HuntAction,
        session: &mut Session<Hunt>,
        cx: &mut Context,
    ) -> Outcome {
        let (cave, mut outcome) =
            (session.progress().level, self.flight(&action.deed, &session.known(), cx));
        let events = match session.act(&action) {
            Ok(events) => events,
            Err(Refusal::Risky) => {
                let risk = session.known().risk(&action.deed).unwrap_or_default();
                self.mode = Mode::Stopped { deed: action.deed, risk, trip: self.walk.take_trip() };
                return Outcome::STAY;
            }
            Err(refusal) => {
                cx.say(words::refusal(&refusal));
                return Outcome::STAY;
            }
        };
        if self.walk.is_in_control() || !events.is_empty() {
            cx.messages.clear_old();
        }

        let (view, progress) = (session.known(), session.progress());
        let mut lines =
            Vec::from_iter(events.iter().filter_map(|event| narrator::event(event, &view)));
        lines.dedup();
        lines.into_iter().for_each(|line| cx.messages.say(line));
        if events.contains(&Event::Whomped) {
            let score = format!(
                "That is {} of {WUMPUSES}, and you have oil for {}.",
                progress.kills,
                crate::text::count(view.oil as usize, "more cave")
            );
            outcome = outcome.and(Outcome::open(SplashScreen::new(
                Splash::Whomped,
                ["Wumpus just got whomped!".into(), score, "Press any key.".into()],
                cx,
            )));
        }
        let was_carried_off = events
            .iter()
            .any(|it| matches!(it, Event::Hazard(crate::cave::HazardEvent::Snatched { .. })));
        if progress.level != cave || was_carried_off {
            self.walk = Walk::new(&view.cells);
            outcome = outcome.and(Effect::DropTypeAhead);
        }
        if progress.level != cave {
            cx.messages.say(narrator::new_cave(progress.level, &view));
        }
        outcome.and(self.walk.after_turn(&view, cx))
    }

    /// Drawn from what is known before the shot, as a kill replaces the cave.
    fn flight(&self, deed: &Deed, view: &HuntView, cx: &Context) -> Outcome {
        match *deed {
            Deed::ShootMonster(at) => {
                let mut backdrop = Frame::default();
                self.draw_cave(view, cx, &mut backdrop);
                let stops = [view.cells.you, at].map(|cell| self.walk.camera.on_screen(cell));
                Flight::open(backdrop, &stops.into_iter().flatten().collect::<Vec<_>>(), cx)
            }
            Deed::ShootRooms(ref aim) => {
                let mut backdrop = Frame::default();
                chart::draw(view, &[], None, &mut backdrop);
                let rooms = [&[view.here()], &aim[..]].concat();
                Flight::open(backdrop, &chart::course(view.chart, &rooms), cx)
            }
            _ => Outcome::STAY,
        }
    }

    fn update_tips(&mut self, view: &HuntView, was_a_key: bool, cx: &Context) {
        if cx.settings.tips {
            self.tips.update(view, view.cave_number == 1, was_a_key);
        }
    }
}

impl Board for HuntBoard {
    type Game = Hunt;

    fn new(view: &HuntView, cx: &mut Context) -> Self {
        let mut board = Self {
            walk: Walk::new(&view.cells),
            mode: Mode::Walking,
            tips: Tips::default(),
            advice: None,
            page: None,
        };
        board.update_tips(view, false, cx);
        board
    }

    fn greeting(_: &HuntView) -> String {
        format!("You are the @, in the dark with one arrow. Whomp {WUMPUSES} Wumpuses.")
    }

    fn handle(&mut self, input: &Input, session: &mut Session<Hunt>, cx: &mut Context) -> Outcome {
        let was_a_key = *input != Input::Tick;
        if was_a_key {
            self.advice = None;
            self.tips.mark_as_read();
        }
        let Some(action) = self.interpret(input, session, cx) else {
            return self.page.take().map(Outcome::open).into();
        };
        let outcome = self.play(action, session, cx);
        self.update_tips(&session.known(), was_a_key, cx);
        outcome
    }

    fn follow(&mut self, view: &HuntView, _: &mut Context) {
        self.walk.follow(&view.cells);
        self.mode = Mode::Walking;
    }

    fn draw(&self, view: &HuntView, progress: &Progress, cx: &Context, frame: &mut Frame) {
        self.draw_play(view, progress, cx, frame)
    }

    fn draw_truth(&self, game: &Hunt, _: &Context, frame: &mut Frame) {
        display::draw_the_truth(game, frame)
    }

    fn recap(game: &Hunt) -> Vec<String> {
        let death = game.progress().ending.zip(game.last_choice());
        Vec::from_iter(
            death.map(|(ending, choice)| post_mortem::lesson(ending, game.known().here(), choice)),
        )
    }

    fn reveals_first(game: &Hunt) -> bool {
        !game.progress().ending.is_some_and(|it| it.is_win())
    }

    fn heeds_escape(&self) -> bool {
        !matches!(self.mode, Mode::Walking) || !self.walk.is_in_control()
    }

    fn pace(&self, cx: &Context) -> Option<Duration> {
        self.walk.pace(cx)
    }

    fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.walk.interrupt(cx)
    }
}
