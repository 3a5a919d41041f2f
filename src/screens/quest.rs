//! The quest's screen: the shared walking screen, with menus, two cursors and a watch on health.

mod advice;
mod controls;
mod display;
mod facts;
mod gauges;
mod names;
mod narration;
mod pointing;
mod prompts;
mod scenery;
mod summing_up;
mod tips;

#[cfg(test)]
mod tests;

pub use controls::QuestBoard;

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
use advice::Peril;
use controls::Helm;
use prompts::Answer;
use std::time::Duration;
use tips::QuestTips;

/// Slow enough to watch.
const AUTOPILOT_PACE: Duration = Duration::from_millis(50);

impl QuestBoard {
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
                self.helm = Helm::Walking;
                self.walk.take_trip();
                return Outcome::STAY;
            }
        };
        if action.is_cheat() {
            session.mark(Mark::Cheat);
            self.has_cheated = true;
        }
        let view = session.known();
        if self.walk.is_in_control() && !self.is_piloted() {
            cx.messages.clear_old();
        }
        narration::turn(&events, &view).into_iter().for_each(|line| cx.messages.say(line));
        if events.iter().any(|it| matches!(it, QuestEvent::Arrived { .. } | QuestEvent::Teleported))
        {
            self.walk = Walk::new(&view.cells);
        }
        if finds.contains(&view.cells.you)
            && events.iter().any(|it| advice::calls_for_a_choice(it, &view))
        {
            self.walk.take_trip();
        }
        let outcome = self.walk.after_turn(&view, cx);
        if self.is_piloted() {
            // A key is meant to take back control, and must not be dropped.
            return Outcome::STAY;
        }
        if Peril::of(&view) <= peril_before || view.downfall.is_some() {
            return outcome;
        }
        self.walk.take_trip();
        if let Input::Key(key) = *input {
            self.helm = Helm::Braked(key);
        }
        Effect::DropTypeAhead.into()
    }
}

impl Board for QuestBoard {
    type Game = Quest;

    fn new(known: &QuestView, _: &mut Context) -> Self {
        let (walk, tips) = (Walk::new(&known.cells), QuestTips::default());
        Self { walk, helm: Helm::Walking, tips, has_cheated: false }
    }

    fn greeting(known: &QuestView) -> String {
        let goal = names::goal(known.lore);
        let place = known.rules.bottom().map(|it| format!(" at depth {it}")).unwrap_or_default();
        format!("Arm yourself with what you find, and kill {goal}{place}.")
    }

    fn handle(&mut self, input: &Input, session: &mut Session<Quest>, cx: &mut Context) -> Outcome {
        let was_asking = self.is_typing();
        let answer = self.interpret(input, &session.known(), cx);
        if self.is_piloted() {
            session.mark(Mark::Autopilot);
        }
        match (answer, cx.command(input)) {
            (Some(Answer::Play(action)), _) => return self.play(action, input, session, cx),
            (Some(Answer::Show(page)), _) => return Outcome::open(page),
            (Some(Answer::Ask(menu)), _) => self.helm = Helm::Asking(menu),
            (Some(Answer::Say(message)), _) => cx.messages.say(message),
            (Some(Answer::Aim(pocket)), _) => {
                let view = session.known();
                let at = advice::quarry(&view).map_or(view.cells.you, |it| it.seen.pos);
                self.aim(pocket, at, &view, cx);
            }
            // A menu gets every letter, so those that are not its own are obeyed here.
            (None, Some(Command::Quit)) if was_asking => return Effect::Quit.into(),
            (None, command) if was_asking => {
                return help::obey(command, |keymap| help::page(Title::Quest, keymap), cx).into();
            }
            (None, _) => {}
        }
        Outcome::STAY
    }

    fn follow(&mut self, known: &QuestView, _: &mut Context) {
        self.walk.follow(&known.cells);
        // The quest has no undo, so this is a replay, in which no key would clear a tip.
        self.tips = QuestTips::ALL_TOLD;
    }

    fn draw(&self, known: &QuestView, progress: &Progress, cx: &Context, frame: &mut Frame) {
        display::draw(self, known, progress.turns, cx, frame);
    }

    fn draw_truth(&self, game: &Quest, cx: &Context, frame: &mut Frame) {
        display::draw_level(&self.walk, &game.lit_view(), cx, frame);
    }

    fn panels<'a>(&'a self, known: &'a QuestView) -> Vec<Panel<'a>> {
        gauges::panels(known)
    }

    fn recap(game: &Quest) -> Vec<String> {
        summing_up::lines(&game.known(), &game.progress())
    }

    fn pace(&self, cx: &Context) -> Option<Duration> {
        self.is_piloted().then_some(AUTOPILOT_PACE).or(self.walk.pace(cx))
    }

    fn interrupt(&mut self, cx: &mut Context) -> bool {
        if !self.is_piloted() {
            return self.walk.interrupt(cx);
        }
        self.helm = Helm::Walking;
        cx.say("The autopilot is off.");
        true
    }

    fn is_typing(&self) -> bool {
        matches!(self.helm, Helm::Asking(_))
    }

    fn heeds_escape(&self) -> bool {
        !self.walk.is_in_control() || matches!(self.helm, Helm::Asking(_) | Helm::Braked(_))
    }
}
