//! The hunt's screen. It turns a key's command into an [`Action`], asks first if that is risky, has
//! the rules play it, and puts the [`Event`]s into words.

mod aim;
mod chart;
mod draw;
mod fight;
mod gear;
mod hints;
mod last_fight;
pub(super) mod narrator;
mod prompts;
mod recap;
#[cfg(test)]
mod tests;
pub(super) mod tips;

use super::rules::{Action, Doorway, Event, Hunt, Refusal, Risk, View};
use crate::cave::HazardEvent;
use crate::game::{Ending, Move, Progress};
use crate::grid::Rect;
use crate::history::{Mark, Session};
use crate::io::frame::{Frame, Style};
use crate::io::key::Input;
use crate::text;
use crate::travel::route::{Goal, Stop};
use crate::ui::board::Board;
use crate::ui::commands::Command;
use crate::ui::mode::Reply;
use crate::ui::panels::{Panel, PanelClick};
use crate::ui::screen::{Context, Effect, Outcome};
use crate::ui::show::{Flight, SplashScreen};
use crate::ui::tips::Tips;
use crate::ui::walk::{self, Guide, OnFoot, Walk};
use crate::ui::{card, splash, status, words};
use aim::Aim;
pub use aim::first_target;
use chart::Picker;
use hints::Hints;
use prompts::{ConfirmRisk, ConfirmUndo, OpenCache, PickCave, Preview};

impl OnFoot for Hunt {
    fn guide<'a>(known: &'a View) -> &'a dyn Guide {
        known
    }

    fn action(step: Move) -> Action {
        step.into()
    }
}

/// The hunt's display and keys.
pub struct HuntBoard {
    walk: Walk<Hunt>,
    tips: Tips<Hunt>,
    /// Whether the player has yet to win a hunt, wants tips, and is in a cave that teaches.
    is_a_beginner: bool,
    hints: Hints,
    /// The risk that the player is being asked about.
    risk_asked: Option<Risk>,
}

impl HuntBoard {
    fn answer(&mut self, input: &Input, session: &mut Session<Hunt>, cx: &mut Context) -> Outcome {
        let view = session.known();
        // These two work in any mode, and leave it open.
        match cx.command(input) {
            Some(Command::Hint) => {
                let doorway = self.risk_asked.as_ref().and_then(|risk| risk.doorway);
                let page = self.hints.next(&view, doorway.map(Doorway::room), cx);
                session.mark(Mark::Hint);
                return page.map(Outcome::open).into();
            }
            Some(Command::Rules) => return Outcome::open(gear::page(&view, &cx.settings.keymap)),
            _ => {}
        }

        let mut reply = self.walk.handle(input, &view, cx);
        let is_confirmed = self.risk_asked.is_some()
            && cx.command(input) == Some(Command::Confirm)
            && matches!(reply, Reply::Act(_));
        if !self.walk.is_in_a_mode() {
            self.risk_asked = None;
        }
        if let Reply::Pass = reply {
            reply = self.control(input, &view, session, cx);
        }
        self.carry_out(reply, is_confirmed, session, cx)
    }

    /// Does what a key or a click asked for. A risky action is asked about, unless it
    /// `is_confirmed`.
    fn carry_out(
        &mut self,
        reply: Reply<Hunt>,
        is_confirmed: bool,
        session: &mut Session<Hunt>,
        cx: &mut Context,
    ) -> Outcome {
        let reply = self.walk.carry_out(reply, &session.known(), cx);
        match reply {
            Reply::Act(action) if is_confirmed => return self.play(action, session, cx),
            Reply::Act(action) => return self.ask_or_play(action, session, cx),
            Reply::ActAndStay(actions) => {
                for action in actions {
                    if let Err(refusal) = session.act(&action) {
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
        view: &View,
        session: &Session<Hunt>,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        match cx.command(input) {
            // The chart takes the place of the level's map.
            Some(Command::Map | Command::Travel) => {
                Reply::open(Picker::at(view.here(), &cx.settings.keymap))
            }
            // Exploring has just said that only dens are left, so asking again means a fight.
            Some(Command::Explore) if self.walk.last_stop == Some(Stop::OnlyPastBeasts) => {
                Reply::Travel(view.nearest_den().map_or(Goal::Unexplored, Goal::Room))
            }
            // You cannot run among beasts, so there the key previews a move.
            Some(Command::Run) if view.fight().is_some() => Reply::open(Preview::default()),
            Some(Command::Aim) if view.dropped_arrow.is_some() => {
                Reply::Say(cx.settings.keymap.fill(narrator::refusal(&Refusal::NoArrow, view)))
            }
            Some(Command::Aim) => match aim::why_not_down_a_tunnel(view) {
                Some(refusal) if view.targets().is_empty() => {
                    Reply::Say(narrator::refusal(&refusal, view).into())
                }
                _ => Reply::open(Aim::new(view)),
            },
            Some(Command::Undo) if !session.can_undo() => {
                Reply::Say("There is nothing to undo in this cave.".into())
            }
            // A run's first undo marks its score. After that, one move of a fight is little to lose.
            Some(Command::Undo) if session.undos() > 0 && prompts::undoes_one_move(view) => {
                Reply::Undo
            }
            Some(Command::Undo) => Reply::open(ConfirmUndo),
            Some(Command::Gear) if !view.claims().is_empty() => Reply::open(OpenCache::new(view)),
            Some(Command::Gear) => gear::use_gear(view, cx),
            _ => self.walk.control(input, view, cx),
        }
    }

    /// Asks before a risky action, and plays any other. An action that the rules will refuse is not
    /// worth asking about.
    fn ask_or_play(
        &mut self,
        action: Action,
        session: &mut Session<Hunt>,
        cx: &mut Context,
    ) -> Outcome {
        let view = session.known();
        if view.refusal(&action).is_none() {
            if let Some(risk) = view.risk(&action) {
                self.risk_asked = Some(risk.clone());
                // In a beginner's first cave each doorway comes with its answer, to teach deducing.
                let gives_answer = self.is_a_beginner
                    && view.cave_number == 1
                    && !view.rules.features().hints_in_steps;
                self.walk.open(ConfirmRisk { action, risk, gives_answer });
                return Outcome::STAY;
            }
        }
        self.play(action, session, cx)
    }

    /// Plays an action, and tells the player what happened.
    fn play(&mut self, action: Action, session: &mut Session<Hunt>, cx: &mut Context) -> Outcome {
        let before = session.known();
        let (cave_before, was_the_last_fight) = (before.cave_number, before.is_the_last_fight());
        let mut outcome = self.flight(&action, &before, cx);
        let result = session.act(&action);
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
            outcome = outcome.and(Outcome::open(kill_splash(&view, cx)));
        } else if was_the_last_fight && session.progress().ending == Some(Ending::HuntWon) {
            outcome = outcome.and(Outcome::open(last_kill_splash(cx)));
        }

        let was_carried_off =
            events.iter().any(|event| matches!(event, Event::Hazard(HazardEvent::Snatched { .. })));
        if is_new_cave || was_carried_off || !view.offers().is_empty() {
            self.walk.arrive(&view.cells);
            outcome = outcome.and(Effect::DropTypeAhead);
        }
        if events.contains(&Event::BeastsRoused) || events.contains(&Event::HeBurstIn) {
            // Stop without a message. The top row already says "Beasts!", and needs its space for
            // warnings.
            self.walk.end_trip();
        }
        outcome = outcome.and(self.walk.after_turn(&view, cx));
        if events.iter().any(narrator::is_alarming) {
            outcome = outcome.and(Effect::DropTypeAhead);
        }

        let is_passing = self.walk.goal().is_some_and(|goal| goal != Goal::Cell(view.cells.you));
        let is_at_the_cache = events.iter().any(|event| matches!(event, Event::FoundCache(_)));
        if is_at_the_cache && !is_passing && view.fight().is_none() {
            self.walk.end_trip();
            self.walk.open(OpenCache::new(&view));
        }
        self.refocus(&view);
        outcome
    }

    /// Opens the choice of caves if one is due, and keeps the whole of a fight in the middle of the
    /// view.
    fn refocus(&mut self, view: &View) {
        if !view.offers().is_empty() {
            self.walk.open(PickCave::new(view));
        } else if let Some(centre) = view.centre(view.here()) {
            if view.is_the_last_fight() {
                self.walk.camera.centre_on(last_fight::focus(view, centre));
            } else if view.fight().is_some() {
                self.walk.camera.centre_on(centre);
            }
        }
    }

    /// Chooses the tip to show. None is shown in a fight with beasts, where their rules take its
    /// place.
    fn update_tips(&mut self, view: &View, was_a_key: bool) {
        if !teaches(view) {
            self.is_a_beginner = false;
        }
        if !self.is_a_beginner {
            self.tips.skip_the_basics();
        }

        if fight::is_on(view) {
            self.tips.hide();
        } else {
            self.tips.update(view, was_a_key);
        }
    }

    /// The animation of a shot. It is drawn from the view before the shot, since a kill replaces
    /// the cave.
    fn flight(&self, action: &Action, view: &View, cx: &Context) -> Outcome {
        if !action.is_shot() {
            return Outcome::STAY;
        }
        let mut backdrop = Frame::new(self.walk.camera.board());
        let stops = if let Action::ShootRooms(aim) = action {
            let plot = chart::Plot::full(view.chart, self.walk.camera.pane());
            plot.draw(view, &[], None, &mut backdrop);
            plot.course(&[&[view.here()], &aim[..]].concat())
        } else {
            draw::draw_cave(view, &self.walk.camera, &mut backdrop);
            let target = if let Action::ShootMonster(at) = *action { at } else { view.cells.you };
            let ends = [view.cells.you, target].into_iter();
            ends.filter_map(|cell| self.walk.camera.on_screen(cell)).collect()
        };
        Flight::open(backdrop, &stops, cx)
    }
}

/// Whether a beginner is taught the basics here: in any first cave, and all through a novice's run.
fn teaches(view: &View) -> bool {
    view.cave_number == 1 || view.rules.is_novice()
}

fn last_kill_splash(cx: &Context) -> SplashScreen {
    let caption = [
        "The third arrow goes home!",
        "The last Wumpus sways, roars once more, and comes down like the roof.",
        "Press any key.",
    ];
    SplashScreen::new(splash::LAST_ARROW, caption.map(String::from), cx)
}

fn kill_splash(view: &View, cx: &Context) -> SplashScreen {
    let oil = text::count(view.oil as usize, "more cave");
    let (kills, wumpuses) = (view.kills, view.rules.wumpuses);
    let score = format!("That is {kills} of {wumpuses}, and you have oil for {oil}.");
    let caption = ["Wumpus just got whomped!".into(), score, "Press any key.".into()];
    SplashScreen::new(splash::WHOMPED, caption, cx)
}

impl Board for HuntBoard {
    type Game = Hunt;

    fn new(view: &View, cx: &mut Context) -> Self {
        let is_a_beginner = cx.settings.tips && teaches(view) && !tips::has_won_a_hunt(cx);
        let mut board = Self {
            walk: Walk::new(&view.cells),
            tips: tips::tips(view, cx),
            is_a_beginner,
            hints: Hints::default(),
            risk_asked: None,
        };
        board.update_tips(view, false);
        board.refocus(view);
        board
    }

    fn greeting(view: &View) -> String {
        (narrator::wording(view).greeting)(view)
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

    fn click_panel(
        &mut self,
        click: &PanelClick,
        session: &mut Session<Hunt>,
        cx: &mut Context,
    ) -> Outcome {
        let view = session.known();
        let Some(room) = chart::clicked_room(click, &view) else { return Outcome::STAY };
        let reply = if click.is_left {
            Reply::Travel(Goal::Room(room))
        } else {
            Reply::open(Picker::at(room, &cx.settings.keymap))
        };
        (self.hints.text, self.risk_asked) = (None, None);
        let outcome = self.carry_out(reply, false, session, cx);
        self.update_tips(&session.known(), true);
        outcome
    }

    fn extent(view: &View) -> Option<Rect> {
        Some(view.extent())
    }

    fn follow(&mut self, view: &View, _: &mut Context) {
        self.walk.follow(&view.cells);
        self.tips.hide();
        self.risk_asked = None;
        self.refocus(view);
    }

    fn walk(&self) -> Option<&Walk<Hunt>> {
        Some(&self.walk)
    }

    fn walk_mut(&mut self) -> Option<&mut Walk<Hunt>> {
        Some(&mut self.walk)
    }

    fn draw(&self, view: &View, progress: &Progress, cx: &Context, frame: &mut Frame) {
        draw::draw_cave(view, &self.walk.camera, frame);
        let caption = self.walk.draw_mode(view, cx, frame);

        let mut note = self.hints.text.clone().or(caption.note);
        let mut tip = None;
        if note.is_none() && !self.walk.is_in_a_mode() {
            (note, tip) = (fight::note(view), self.tips.text());
        }
        match (progress.ending, note, tip) {
            (None, Some(note), _) => {
                let room = view.centre(view.here()).filter(|_| fight::is_on(view));
                let middle = room.and_then(|centre| self.walk.camera.on_screen(centre));
                draw::draw_note(&cx.fill(&note), middle, frame)
            }
            (None, None, Some(tip)) => card::draw_tip(&cx.fill(tip), frame),
            _ => {}
        }

        // A long question or message is drawn again, whole.
        let columns = frame.size().0 as usize;
        let (top, style) = match caption.prompt {
            Some(prompt) => (prompt, Style::BOLD),
            None => (cx.messages.text_for_two_rows(columns), Style::PLAIN),
        };
        if progress.ending.is_none() && text::width(&top) > columns {
            status::draw_top(frame, &top, style);
        }

        draw::draw_state(view, caption.label, cx, frame);
        let keys = caption.keys.unwrap_or_else(|| draw::key_row(view, self.walk.can_resume()));
        status::draw_key_row(frame, cx.keymap(), &keys);
    }

    fn draw_truth(&self, game: &Hunt, _: &Context, frame: &mut Frame) {
        draw::draw_truth(game, frame)
    }

    fn panels<'a>(&'a self, view: &'a View) -> Vec<Panel<'a>> {
        let mut panels = vec![chart::panel(view)];
        // Between caves, the view is of the one that you have left.
        if view.offers().is_empty() {
            panels.push(walk::monster_panel(view, self.walk.camera));
            if view.rules.features().has_gear {
                panels.push(gear::panel(view));
            }
        }
        panels
    }

    fn recap(&self, game: &Hunt) -> Vec<String> {
        recap::recap(game)
    }

    fn reveals_first(game: &Hunt) -> bool {
        recap::lesson(game).is_some()
    }

    fn share_lines(game: &Hunt) -> Vec<String> {
        recap::share_lines(game)
    }
}
