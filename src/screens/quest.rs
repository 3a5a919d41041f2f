//! The quest's screen: the shared walking screen, with menus, two cursors and a watch on health.

mod advice;
mod controls;
mod display;
mod facts;
mod gauges;
mod menu;
mod names;
mod narration;
mod peril;
mod pointing;
mod prompts;
mod scenery;
mod summing_up;
mod tips;

#[cfg(test)]
mod tests;

use super::board::Board;
use super::help;
use super::panels::Panel;
use super::screen::{Context, Effect, Outcome};
use super::walk::Walk;
use crate::game::quest::{QuestAction, QuestEvent, QuestView};
use crate::game::{Game, Progress, Quest, Title};
use crate::history::{Mark, Session};
use crate::io::commands::Command;
use crate::io::frame::Frame;
use crate::io::key::Input;
use controls::{Controls, Helm};
use menu::Answer;
use peril::Peril;
use std::time::Duration;
use tips::QuestTips;

/// Slow enough to watch.
const AUTOPILOT_PACE: Duration = Duration::from_millis(50);

/// The quest's display and keys.
pub struct QuestBoard(Controls);

impl QuestBoard {
    fn carry_out(
        &mut self,
        answer: Answer,
        input: &Input,
        session: &mut Session<Quest>,
        cx: &mut Context,
    ) -> Outcome {
        match answer {
            Answer::Play(action) => return self.play(action, input, session, cx),
            Answer::Show(page) => return Outcome::open(page),
            Answer::Ask(menu) => self.0.helm = Helm::Asking(menu),
            Answer::Say(message) => cx.messages.say(message),
            Answer::Aim(pocket) => {
                let view = session.known();
                let at = advice::quarry(&view).map_or(view.cells.you, |it| it.seen.pos);
                let refusal = self.0.aim(pocket, at, &view, cx);
                return refusal.map(|it| self.carry_out(it, input, session, cx)).into();
            }
        }
        Outcome::STAY
    }

    fn play(
        &mut self,
        action: QuestAction,
        input: &Input,
        session: &mut Session<Quest>,
        cx: &mut Context,
    ) -> Outcome {
        let before = session.known();
        let (peril_before, finds) =
            (Peril::of(&before), Vec::from_iter(before.to_fetch().map(|it| it.pos)));
        let events = match session.act(&action) {
            Ok(events) => events,
            Err(refusal) => {
                cx.messages.say(narration::refusal(&refusal, &session.known(), cx.keymap()));
                self.0.helm = Helm::Walking;
                self.0.walk.take_trip();
                return Outcome::STAY;
            }
        };
        if action.is_cheat() {
            session.mark(Mark::Cheat);
            self.0.has_cheated = true;
        }
        let (view, is_piloted) = (session.known(), matches!(self.0.helm, Helm::Autopilot(_)));
        if self.0.walk.is_in_control() && !is_piloted {
            cx.messages.clear_old();
        }
        narration::turn(&events, &view).into_iter().for_each(|line| cx.messages.say(line));
        if events.iter().any(|it| matches!(it, QuestEvent::Arrived { .. } | QuestEvent::Teleported))
        {
            self.0.walk = Walk::new(&view.cells);
        }
        if finds.contains(&view.cells.you)
            && events.iter().any(|it| advice::calls_for_a_choice(it, &view))
        {
            self.0.walk.take_trip();
        }
        let outcome = self.0.walk.after_turn(&view, cx);
        if is_piloted {
            // A key is meant to take back control, and must not be dropped.
            return Outcome::STAY;
        }
        if Peril::of(&view) <= peril_before || view.downfall.is_some() {
            return outcome;
        }
        self.0.walk.take_trip();
        if let Input::Key(key) = *input {
            self.0.helm = Helm::Braked(key);
        }
        Effect::DropTypeAhead.into()
    }
}

impl Board for QuestBoard {
    type Game = Quest;

    fn new(known: &QuestView, _: &mut Context) -> Self {
        Self(Controls::new(known))
    }

    fn greeting(known: &QuestView) -> String {
        let goal = names::goal(known.lore);
        let place = known.rules.bottom().map(|it| format!(" at depth {it}")).unwrap_or_default();
        format!("Arm yourself with what you find, and kill {goal}{place}.")
    }

    fn handle(&mut self, input: &Input, session: &mut Session<Quest>, cx: &mut Context) -> Outcome {
        let was_asking = self.is_typing();
        let answer = self.0.interpret(input, &session.known(), cx);
        if matches!(self.0.helm, Helm::Autopilot(_)) {
            session.mark(Mark::Autopilot);
        }
        match (answer, cx.command(input)) {
            (Some(answer), _) => self.carry_out(answer, input, session, cx),
            // A menu gets every letter, so those that are not its own are obeyed here.
            (None, Some(Command::Quit)) if was_asking => Effect::Quit.into(),
            (None, command) if was_asking => {
                help::obey(command, |keymap| help::page(Title::Quest, keymap), cx).into()
            }
            (None, _) => Outcome::STAY,
        }
    }

    fn follow(&mut self, known: &QuestView, _: &mut Context) {
        self.0.walk.follow(&known.cells);
        // The quest has no undo, so this is a replay, in which no key would clear a tip.
        self.0.tips = QuestTips::ALL_TOLD;
    }

    fn draw(&self, known: &QuestView, progress: &Progress, cx: &Context, frame: &mut Frame) {
        display::draw(&self.0, known, progress.turns, cx, frame);
    }

    fn draw_truth(&self, game: &Quest, cx: &Context, frame: &mut Frame) {
        display::draw_level(&self.0.walk, &game.lit_view(), cx, frame);
    }

    fn panels<'a>(&'a self, known: &'a QuestView) -> Vec<Panel<'a>> {
        gauges::panels(known)
    }

    fn recap(game: &Quest) -> Vec<String> {
        summing_up::lines(&game.known(), &game.progress())
    }

    fn pace(&self, cx: &Context) -> Option<Duration> {
        matches!(self.0.helm, Helm::Autopilot(_)).then_some(AUTOPILOT_PACE).or(self.0.walk.pace(cx))
    }

    fn interrupt(&mut self, cx: &mut Context) -> bool {
        if !matches!(self.0.helm, Helm::Autopilot(_)) {
            return self.0.walk.interrupt(cx);
        }
        self.0.helm = Helm::Walking;
        cx.say("The autopilot is off.");
        true
    }

    fn is_typing(&self) -> bool {
        matches!(self.0.helm, Helm::Asking(_))
    }

    fn heeds_escape(&self) -> bool {
        !self.0.walk.is_in_control() || matches!(self.0.helm, Helm::Asking(_) | Helm::Braked(_))
    }
}
