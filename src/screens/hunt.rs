//! The hunt's screen, at every rank.

mod advice;
mod aim;
mod chart;
mod choices;
mod dialog;
mod display;
mod gear;
mod narrator;
mod picker;
mod post_mortem;
mod preview;
mod questions;
mod scenery;
#[cfg(test)]
mod tests;
mod tips;

use super::board::Board;
use super::panels::Panel;
use super::screen::{Context, Effect, Outcome};
use super::show::{Flight, SplashScreen};
use super::splash;
use super::walk::camera::Camera;
use super::walk::{self, Order, Walk};
use super::{status, words};
use crate::cave::HazardEvent;
use crate::game::hunt::{Deed, HuntAction, HuntView, Risk, WUMPUSES};
use crate::game::{Event, Hunt, Progress, Refusal};
use crate::history::{Mark, Session};
use crate::io::commands::Command;
use crate::io::frame::{Frame, Style};
use crate::io::key::Input;
use crate::players::route::Goal;
use crate::text;
use advice::Hints;
use aim::Aim;
use choices::{AtTheCache, Crossroads};
use dialog::{Caption, Dialog, Upshot};
use picker::Picker;
use preview::Preview;
use questions::{AskingToUndo, Stopped};
use std::time::Duration;
use tips::Tips;

/// The hunt's display and keys.
pub struct HuntBoard {
    walk: Walk,
    dialog: Option<Box<dyn Dialog>>,
    tips: Tips,
    hints: Hints,
}

impl HuntBoard {
    fn open(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    fn answer(&mut self, input: &Input, session: &mut Session<Hunt>, cx: &mut Context) -> Outcome {
        let (command, view) = (cx.command(input), session.known());
        if command == Some(Command::Hint) && self.walk.is_in_control() {
            let page = self.hints.next(&view, self.dialog.as_ref().and_then(|it| it.doubt()), cx);
            session.mark(Mark::Hint);
            return page.map(Outcome::open).into();
        }
        if command == Some(Command::Rules) {
            return Outcome::open(gear::page(&view, cx.keymap()));
        }
        let Some(mut dialog) = self.dialog.take() else { return self.walk_on(input, session, cx) };
        match dialog.answer(input, command, &view) {
            Upshot::Stay => self.dialog = Some(dialog),
            Upshot::Close => {}
            Upshot::Leave => return self.walk_on(input, session, cx),
            Upshot::Act(action, trip) => {
                trip.into_iter().for_each(|trip| self.walk.set_out(trip));
                return self.play(action, session, cx);
            }
            Upshot::Jot(deeds) => {
                deeds.into_iter().for_each(|deed| drop(session.act(&deed.into())));
                self.dialog = Some(dialog);
            }
            Upshot::Travel(goal) => {
                let order = self.walk.travel(goal, &view, cx);
                return self.obey(order, session, cx);
            }
            Upshot::Undo if session.undo() => self.after_undo(&session.known(), cx),
            Upshot::Undo => cx.messages.flash(words::UNREADABLE_UNDO),
        }
        Outcome::STAY
    }

    fn walk_on(&mut self, input: &Input, session: &mut Session<Hunt>, cx: &mut Context) -> Outcome {
        let view = session.known();
        let order = match cx.command(input).filter(|_| self.walk.is_in_control()) {
            // The chart takes the place of the level's map.
            Some(Command::Map | Command::Travel) => Some(Order::Other(Command::Map)),
            // Nobody runs among beasts, so there that key looks ahead.
            Some(Command::Run) if view.fight().is_some() => Some(Order::Other(Command::Run)),
            _ => self.walk.handle(input, &view, cx),
        };
        self.obey(order, session, cx)
    }

    fn obey(
        &mut self,
        order: Option<Order>,
        session: &mut Session<Hunt>,
        cx: &mut Context,
    ) -> Outcome {
        let view = session.known();
        let command = match order {
            Some(Order::Play(action)) => return self.play(action.into(), session, cx),
            Some(Order::Show(page)) => return Outcome::open(page),
            Some(Order::Other(command)) => command,
            Some(Order::Picked(..)) | None => return Outcome::STAY,
        };
        match command {
            Command::Map => self.open(Picker::new(&view)),
            Command::Run => self.open(Preview::default()),
            Command::Aim if view.arrow.is_some() => cx.say(words::refusal(&Refusal::NoArrow)),
            Command::Aim => self.open(Aim::new(&view)),
            Command::Undo if session.can_undo() => self.open(AskingToUndo),
            Command::Undo => cx.say("There is nothing to undo in this cave."),
            Command::Gear if !view.claims().is_empty() => self.open(AtTheCache::default()),
            Command::Gear => match gear::dialog(&view) {
                Ok(dialog) => self.dialog = Some(dialog),
                Err(why_not) => cx.say(why_not),
            },
            _ => {}
        }
        Outcome::STAY
    }

    fn play(
        &mut self,
        action: HuntAction,
        session: &mut Session<Hunt>,
        cx: &mut Context,
    ) -> Outcome {
        let before = session.known();
        if corners_a_novice(&action, &before) {
            return self.stop(action.deed, Risk { leaves_no_safe_move: true, ..Risk::default() });
        }
        let (cave, mut outcome) = (before.cave_number, self.flight(&action.deed, &before, cx));
        let events = match session.act(&action) {
            Ok(events) => events,
            Err(Refusal::Risky) => {
                let risk = session.known().risk(&action.deed).unwrap_or_default();
                return self.stop(action.deed, risk);
            }
            Err(refusal) => {
                self.walk.take_trip();
                cx.say(words::refusal(&refusal));
                return Outcome::STAY;
            }
        };
        let view = session.known();
        if self.walk.is_in_control() || !events.is_empty() {
            cx.messages.clear_old();
        }
        narrator::tell(&events, &view, view.cave_number != cave, cx);
        if events.contains(&Event::Whomped) {
            outcome = outcome.and(Outcome::open(triumph(&view, cx)));
        }
        let was_carried_off =
            events.iter().any(|it| matches!(it, Event::Hazard(HazardEvent::Snatched { .. })));
        let is_struck = events.iter().any(narrator::is_a_blow);
        if view.cave_number != cave || was_carried_off || !view.offers().is_empty() {
            self.walk = Walk::new(&view.cells);
            outcome = outcome.and(Effect::DropTypeAhead);
        }
        if events.contains(&Event::BeastsRoused) {
            // Row 0 has said why, and needs its room for the warnings.
            self.walk.take_trip();
        }
        outcome = outcome
            .and(self.walk.after_turn(&view, cx))
            .and(is_struck.then_some(Effect::DropTypeAhead));
        let is_passing = self.walk.goal().is_some_and(|it| it != Goal::Cell(view.cells.you));
        let is_at_the_cache = events.iter().any(|it| matches!(it, Event::FoundCache(_)));
        if is_at_the_cache && !is_passing && view.fight().is_none() {
            self.walk.take_trip();
            self.open(AtTheCache::default());
        }
        self.face(&view);
        outcome
    }

    fn stop(&mut self, deed: Deed, risk: Risk) -> Outcome {
        let trip = self.walk.take_trip();
        self.open(Stopped { deed, risk, trip });
        Outcome::STAY
    }

    /// Opens the choice of caves if one is due, and keeps the whole of a fight in the middle of the view.
    fn face(&mut self, view: &HuntView) {
        if !view.offers().is_empty() {
            self.open(Crossroads::default());
        } else if let Some(centre) = view.fight().and_then(|_| view.centre(view.here())) {
            self.walk.camera = Camera::centred(centre, view.cells.map.area());
        }
    }

    /// Drawn from what is known before the shot, as a kill replaces the cave.
    fn flight(&self, deed: &Deed, view: &HuntView, cx: &Context) -> Outcome {
        if !deed.is_shot() {
            return Outcome::STAY;
        }
        let mut backdrop = Frame::default();
        let stops = if let Deed::ShootRooms(aim) = deed {
            let plot = chart::Plot::full(view.chart);
            plot.draw(view, &[], None, &mut backdrop);
            plot.course(&[&[view.here()], &aim[..]].concat())
        } else {
            self.draw_cave(view, cx, &mut backdrop);
            let target = if let Deed::ShootMonster(at) = *deed { at } else { view.cells.you };
            let ends = [view.cells.you, target].into_iter();
            ends.filter_map(|it| self.walk.camera.on_screen(it)).collect()
        };
        Flight::open(backdrop, &stops, cx)
    }

    fn draw_cave(&self, view: &HuntView, cx: &Context, frame: &mut Frame) {
        let camera = &self.walk.camera;
        self.walk.draw(view, cx, frame, |frame| scenery::draw(view, camera, frame));
        scenery::draw_marks(view, camera, frame);
    }

    /// What goes around the cave while no dialog is open.
    fn caption(&self, view: &HuntView) -> Caption {
        let usual_keys = || display::keys(view, self.walk.has_somewhere_to_go());
        let lesson = || narrator::beast_rules(view).or(self.tips.text().map(str::to_owned));
        let keys = self.walk.keys().map_or_else(usual_keys, str::to_owned);
        Caption {
            keys,
            note: self.walk.label().is_none().then(lesson).flatten(),
            ..Caption::default()
        }
    }
}

/// A novice's rules allow a retreat into a corner unasked, so it is the screen that asks.
fn corners_a_novice(action: &HuntAction, view: &HuntView) -> bool {
    !action.insist
        && !view.rules.is_graded()
        && view.risk(&action.deed).is_none()
        && view.leaves_no_safe_move(&action.deed)
}

fn triumph(view: &HuntView, cx: &Context) -> SplashScreen {
    let oil = text::count(view.oil as usize, "more cave");
    let score = format!("That is {} of {WUMPUSES}, and you have oil for {oil}.", view.kills);
    let caption = ["Wumpus just got whomped!".into(), score, "Press any key.".into()];
    SplashScreen::new(splash::WHOMPED, caption, cx)
}

impl Board for HuntBoard {
    type Game = Hunt;

    fn new(view: &HuntView, cx: &mut Context) -> Self {
        let (walk, tips) = (Walk::new(&view.cells), Tips::new(view, cx));
        let mut board = Self { walk, dialog: None, tips, hints: Hints::default() };
        board.face(view);
        board
    }

    fn greeting(view: &HuntView) -> String {
        narrator::greeting(view)
    }

    fn handle(&mut self, input: &Input, session: &mut Session<Hunt>, cx: &mut Context) -> Outcome {
        let (was_a_key, before) = (*input != Input::Tick, session.progress());
        if was_a_key {
            self.hints.text = None;
            self.tips.mark_as_read();
        }
        let outcome = self.answer(input, session, cx);
        if session.progress() != before {
            self.tips.update(&session.known(), was_a_key);
        }
        outcome
    }

    fn follow(&mut self, view: &HuntView, _: &mut Context) {
        self.walk.follow(&view.cells);
        self.tips.put_away();
        self.dialog = None;
        self.face(view);
    }

    fn draw(&self, view: &HuntView, progress: &Progress, cx: &Context, frame: &mut Frame) {
        let (dialog, teaches) = (self.dialog.as_deref(), self.tips.gives_answers(view));
        let Caption { prompt, keys, label, note, focus, foreseen } =
            dialog.map_or_else(|| self.caption(view), |it| it.caption(view, teaches));
        if !dialog.is_some_and(|it| it.draw_instead(view, frame)) {
            let foreseen = foreseen.and_then(|deed| view.after(&deed));
            self.draw_cave(foreseen.as_ref().unwrap_or(view), cx, frame);
        }
        if dialog.is_some() {
            status::draw_prompt(frame, &cx.keymap().fill(&prompt));
        }
        frame.cursor = focus.and_then(|it| self.walk.camera.on_screen(it)).or(frame.cursor);
        if let Some(note) = self.hints.text.clone().or(note).filter(|_| progress.ending.is_none()) {
            display::draw_note(&cx.keymap().fill(&note), frame);
        }
        let label = label.map(|it| (it.into(), Style::REVERSE));
        display::draw_state(view, label.or(self.walk.label()), cx, frame);
        status::draw_keys(frame, cx.keymap(), status::KEYS_ROW, &keys);
    }

    fn draw_truth(&self, game: &Hunt, _: &Context, frame: &mut Frame) {
        display::draw_truth(game, frame)
    }

    fn panels<'a>(&'a self, view: &'a HuntView) -> Vec<Panel<'a>> {
        let mut panels = vec![chart::panel(view), walk::monster_panel(view, self.walk.camera)];
        panels.extend(view.rules.is_graded().then(|| gear::panel(view)));
        panels
    }

    fn recap(game: &Hunt) -> Vec<String> {
        post_mortem::recap(game)
    }

    fn reveals_first(game: &Hunt) -> bool {
        post_mortem::lesson(game).is_some()
    }

    fn boast(game: &Hunt) -> Vec<String> {
        post_mortem::boast(game)
    }

    fn pace(&self, cx: &Context) -> Option<Duration> {
        self.walk.pace(cx)
    }

    fn interrupt(&mut self, cx: &mut Context) -> bool {
        self.walk.interrupt(cx)
    }

    fn heeds_escape(&self) -> bool {
        self.dialog.is_some() || !self.walk.is_in_control()
    }
}
