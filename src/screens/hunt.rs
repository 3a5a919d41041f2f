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

use super::app::{Context, Request};
use super::play::Board;
use super::show::Show;
use super::splash::Splash;
use super::walk::{Order, Walk};
use super::{hint, words};
use crate::game::hunt::{Deed, HuntAction, HuntView, Risk, WUMPUSES};
use crate::game::{Event, Game, Hunt, Refusal};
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
        let view = session.game().known();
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
                    self.after_undo(session.game(), cx);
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
            Order::Other(_) => {}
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

    fn play(&mut self, action: HuntAction, session: &mut Session<Hunt>, cx: &mut Context) {
        let (cave, flight) =
            (session.progress().level, self.flight(&action.deed, session.game(), cx));
        let events = match session.act(&action) {
            Ok(events) => events,
            Err(Refusal::Risky) => {
                let risk = session.known().risk(&action.deed).unwrap_or_default();
                self.mode = Mode::Stopped { deed: action.deed, risk, trip: self.walk.take_trip() };
                return;
            }
            Err(refusal) => return cx.say(words::refusal(&refusal)),
        };
        if self.walk.is_in_control() || !events.is_empty() {
            cx.messages.clear_old();
        }
        flight.into_iter().for_each(|flight| cx.show(flight));
        let (view, progress) = (session.game().known(), session.progress());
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
            cx.show(Show::splash(
                Splash::Whomped,
                ["Wumpus just got whomped!".into(), score, "Press any key.".into()],
            ));
            cx.request = Some(Request::DropTypeAhead);
        }
        let was_carried_off = events
            .iter()
            .any(|it| matches!(it, Event::Hazard(crate::cave::HazardEvent::Snatched { .. })));
        if progress.level != cave || was_carried_off {
            self.walk = Walk::new(&view.cells);
            cx.request = Some(Request::DropTypeAhead);
        }
        if progress.level != cave {
            cx.messages.say(narrator::new_cave(progress.level, &view));
        }
        self.walk.after_turn(&view.cells, cx);
    }

    /// Drawn from what is known before the shot, as a kill replaces the cave.
    fn flight(&self, deed: &Deed, game: &Hunt, cx: &Context) -> Option<Show> {
        match *deed {
            Deed::Move(_) => None,
            Deed::ShootMonster(at) => {
                let (view, mut backdrop) = (game.known(), Frame::default());
                self.draw_cave(&view, cx, &mut backdrop);
                let stops = [view.cells.you, at].map(|cell| self.walk.camera.on_screen(cell));
                Some(Show::flight(backdrop, &stops.into_iter().flatten().collect::<Vec<_>>()))
            }
            Deed::ShootRooms(ref aim) => {
                let (view, mut backdrop) = (game.known(), Frame::default());
                chart::draw(&view, &[], None, &mut backdrop);
                let rooms = [&[view.here()], &aim[..]].concat();
                Some(Show::flight(backdrop, &chart::course(view.chart, &rooms)))
            }
        }
    }

    fn update_tips(&mut self, game: &Hunt, was_a_key: bool, cx: &Context) {
        if cx.settings.tips {
            self.tips.update(&game.known(), game.progress().level == 1, was_a_key);
        }
    }
}

impl Board for HuntBoard {
    type Game = Hunt;

    fn new(game: &Hunt, cx: &mut Context) -> Self {
        cx.messages.say(match game.progress().turns {
            0 => format!("You are the @, in the dark with one arrow. Whomp {WUMPUSES} Wumpuses."),
            _ => "Welcome back.".into(),
        });
        let mut board = Self {
            walk: Walk::new(&game.view()),
            mode: Mode::Walking,
            tips: Tips::default(),
            advice: None,
        };
        board.update_tips(game, false, cx);
        board
    }

    fn handle(&mut self, input: &Input, session: &mut Session<Hunt>, cx: &mut Context) {
        let was_a_key = *input != Input::Tick;
        if was_a_key {
            self.advice = None;
            self.tips.mark_as_read();
        }
        if let Some(action) = self.interpret(input, session, cx) {
            self.play(action, session, cx);
            self.update_tips(session.game(), was_a_key, cx);
        }
    }

    fn draw(&self, game: &Hunt, is_revealed: bool, cx: &Context, frame: &mut Frame) {
        if is_revealed {
            display::draw_the_truth(game, frame)
        } else {
            self.draw_play(game, cx, frame)
        }
    }

    fn another(_: &Hunt, seed: u64) -> Result<Hunt, String> {
        Ok(Hunt::new(seed))
    }

    fn after_undo(&mut self, game: &Hunt, cx: &mut Context) {
        (self.walk, self.mode) = (Walk::new(&game.view()), Mode::Walking);
        cx.say("Undone.");
    }

    fn pace(&self, cx: &Context) -> Option<Duration> {
        self.walk.pace(cx)
    }

    fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.walk.interrupt(cx)
    }
}
