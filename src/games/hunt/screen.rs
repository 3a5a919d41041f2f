//! The hunt's screen, at every rank.

mod advice;
mod aim;
mod chart;
mod choices;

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

use super::rules::{Deed, Doorway, Hunt, HuntAction, HuntView, WUMPUSES};
use crate::cave::{HazardEvent, Room};
use crate::game::{Event, Move, Progress, Refusal};
use crate::history::{Mark, Session};
use crate::io::frame::Frame;
use crate::io::key::Input;
use crate::text;
use crate::travel::route::Goal;
use crate::ui::board::Board;
use crate::ui::commands::Command;
use crate::ui::mode::Reply;
use crate::ui::panels::Panel;
use crate::ui::screen::{Context, Effect, Outcome};
use crate::ui::show::{Flight, SplashScreen};
use crate::ui::tips::Tips;
use crate::ui::walk::{self, Guide, OnFoot, Walk};
use crate::ui::{splash, status, words};
use advice::Hints;
use aim::Aim;
use choices::{AtTheCache, Crossroads};
use picker::Picker;
use preview::Preview;
use questions::{ConfirmRisk, ConfirmUndo};

impl OnFoot for Hunt {
    fn guide<'a>(known: &'a HuntView) -> &'a dyn Guide {
        known
    }

    fn action(step: Move) -> HuntAction {
        step.into()
    }
}

/// The hunt's display and keys.
pub struct HuntBoard {
    walk: Walk<Hunt>,
    tips: Tips<Hunt>,
    /// Whether this is the first cave of a player who has yet to win a hunt, and who wants tips.
    is_a_beginner: bool,
    hints: Hints,
    /// The room that you have been stopped before, which a hint is then about.
    room_in_doubt: Option<Room>,
}

impl HuntBoard {
    fn answer(&mut self, input: &Input, session: &mut Session<Hunt>, cx: &mut Context) -> Outcome {
        let view = session.known();
        // These two work in any mode, and leave it open.
        match cx.command(input) {
            Some(Command::Hint) => {
                let page = self.hints.next(&view, self.room_in_doubt, cx);
                session.mark(Mark::Hint);
                return page.map(Outcome::open).into();
            }
            Some(Command::Rules) => return Outcome::open(gear::page(&view, &cx.settings.keymap)),
            _ => {}
        }

        let mut reply = self.walk.handle(input, &view, cx);
        if !self.walk.is_in_a_mode() {
            self.room_in_doubt = None;
        }
        if let Reply::Pass = reply {
            reply = self.control(input, &view, session.can_undo(), cx);
        }
        match self.walk.carry_out(reply, &view, cx) {
            Reply::Act(action) => return self.ask_or_play(action, session, cx),
            Reply::ActAndStay(actions) => {
                for action in actions {
                    if let Err(refusal) = session.act(&HuntAction { insist: true, ..action }) {
                        cx.say(narrator::refusal(&refusal, &session.known()));
                    }
                }
            }
            Reply::Undo if session.undo() => self.after_undo(&session.known(), cx),
            Reply::Undo => cx.messages.flash(words::UNREADABLE_UNDO),
            Reply::Show(page) => return Outcome::open(page),
            _ => {}
        }
        Outcome::STAY
    }

    /// Answers an input in control mode.
    fn control(
        &mut self,
        input: &Input,
        view: &HuntView,
        can_undo: bool,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        match cx.command(input) {
            // The chart takes the place of the level's map.
            Some(Command::Map | Command::Travel) => {
                Reply::open(Picker::new(view, &cx.settings.keymap))
            }
            // Nobody runs among beasts, so there that key looks ahead.
            Some(Command::Run) if view.fight().is_some() => Reply::open(Preview::default()),
            Some(Command::Aim) if view.arrow.is_some() => {
                Reply::Say(cx.settings.keymap.fill(narrator::refusal(&Refusal::NoArrow, view)))
            }
            Some(Command::Aim) => Reply::open(Aim::new(view)),
            Some(Command::Undo) if can_undo => Reply::open(ConfirmUndo),
            Some(Command::Undo) => Reply::Say("There is nothing to undo in this cave.".into()),
            Some(Command::Gear) if !view.claims().is_empty() => Reply::open(AtTheCache::new(view)),
            Some(Command::Gear) => gear::use_gear(view, cx),
            _ => self.walk.control(input, view, cx),
        }
    }

    /// Asks before a risky action, unless the player has just said yes to it. This is the only
    /// place that asks: the rules are always told to go ahead.
    fn ask_or_play(
        &mut self,
        action: HuntAction,
        session: &mut Session<Hunt>,
        cx: &mut Context,
    ) -> Outcome {
        let view = session.known();
        let HuntAction { deed, insist } = action;
        if !insist && view.refusal(&deed).is_none() {
            if let Some(risk) = view.risk(&deed) {
                self.room_in_doubt = risk.doorway.map(Doorway::room);
                // In a beginner's first cave each doorway comes with its answer, to teach deducing.
                let gives_answer = self.is_a_beginner && !view.rules.is_graded();
                self.walk.open(ConfirmRisk { deed, risk, gives_answer });
                return Outcome::STAY;
            }
        }
        self.play(deed, session, cx)
    }

    /// Plays an action, and tells the player what happened.
    fn play(&mut self, deed: Deed, session: &mut Session<Hunt>, cx: &mut Context) -> Outcome {
        let before = session.known();
        let cave_before = before.cave_number;
        let mut outcome = self.flight(&deed, &before, cx);
        let result = session.act(&HuntAction { deed, insist: true });
        let view = session.known();
        let events = match result {
            Ok(events) => events,
            Err(refusal) => {
                self.walk.end_trip();
                cx.say(narrator::refusal(&refusal, &view));
                return Outcome::STAY;
            }
        };
        let is_new_cave = view.cave_number != cave_before;
        if self.walk.is_in_control() || !events.is_empty() {
            cx.messages.clear_old();
        }
        narrator::tell(&events, &view, is_new_cave, cx);
        if events.contains(&Event::Whomped) {
            outcome = outcome.and(Outcome::open(triumph(&view, cx)));
        }

        let was_carried_off =
            events.iter().any(|event| matches!(event, Event::Hazard(HazardEvent::Snatched { .. })));
        if is_new_cave || was_carried_off || !view.offers().is_empty() {
            self.walk.arrive(&view.cells);
            outcome = outcome.and(Effect::DropTypeAhead);
        }
        if events.contains(&Event::BeastsRoused) {
            // The top row has said why, and needs its room for the warnings.
            self.walk.end_trip();
        }
        outcome = outcome.and(self.walk.after_turn(&view, cx));
        if events.iter().any(narrator::is_a_blow) {
            outcome = outcome.and(Effect::DropTypeAhead);
        }

        let is_passing = self.walk.goal().is_some_and(|goal| goal != Goal::Cell(view.cells.you));
        let is_at_the_cache = events.iter().any(|event| matches!(event, Event::FoundCache(_)));
        if is_at_the_cache && !is_passing && view.fight().is_none() {
            self.walk.end_trip();
            self.walk.open(AtTheCache::new(&view));
        }
        self.face(&view);
        outcome
    }

    /// Opens the choice of caves if one is due, and keeps the whole of a fight in the middle of the view.
    fn face(&mut self, view: &HuntView) {
        if !view.offers().is_empty() {
            self.walk.open(Crossroads::new(view));
        } else if let Some(centre) = view.fight().and_then(|_| view.centre(view.here())) {
            self.walk.camera.centre_on(centre);
        }
    }

    /// No tip covers a fight with beasts, whose rules are shown there.
    fn update_tips(&mut self, view: &HuntView, was_a_key: bool) {
        if view.cave_number > 1 {
            self.is_a_beginner = false;
        }
        if !self.is_a_beginner {
            self.tips.skip_the_basics();
        }

        if view.fight().is_some() {
            self.tips.hide();
        } else {
            self.tips.update(view, was_a_key);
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
            scenery::draw_cave(view, &self.walk.camera, &mut backdrop);
            let target = if let Deed::ShootMonster(at) = *deed { at } else { view.cells.you };
            let ends = [view.cells.you, target].into_iter();
            ends.filter_map(|cell| self.walk.camera.on_screen(cell)).collect()
        };
        Flight::open(backdrop, &stops, cx)
    }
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
        let is_a_beginner = cx.settings.tips && view.cave_number == 1 && !tips::has_won_a_hunt(cx);
        let mut board = Self {
            walk: Walk::new(&view.cells),
            tips: tips::tips(cx),
            is_a_beginner,
            hints: Hints::default(),
            room_in_doubt: None,
        };
        board.update_tips(view, false);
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
            self.update_tips(&session.known(), was_a_key);
        }
        outcome
    }

    fn follow(&mut self, view: &HuntView, _: &mut Context) {
        self.walk.follow(&view.cells);
        self.tips.hide();
        self.room_in_doubt = None;
        self.face(view);
    }

    fn walk(&self) -> Option<&Walk<Hunt>> {
        Some(&self.walk)
    }

    fn walk_mut(&mut self) -> Option<&mut Walk<Hunt>> {
        Some(&mut self.walk)
    }

    fn draw(&self, view: &HuntView, progress: &Progress, cx: &Context, frame: &mut Frame) {
        scenery::draw_cave(view, &self.walk.camera, frame);
        let caption = self.walk.draw_mode(view, cx, frame);

        let mut note = self.hints.text.clone().or(caption.note);
        if note.is_none() && !self.walk.is_in_a_mode() {
            note = narrator::beast_rules(view).or(self.tips.text().map(str::to_owned));
        }
        if let (Some(note), None) = (note, progress.ending) {
            display::draw_note(&cx.fill(&note), frame);
        }
        display::draw_state(view, caption.label, cx, frame);
        let keys = caption.keys.unwrap_or_else(|| display::key_row(view, self.walk.can_resume()));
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
}
