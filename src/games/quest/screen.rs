//! The quest's screen. It turns a key into a command and the command into an action, plays that,
//! and reports the events. Walking is shared with the other games, in `ui::walk`.

mod describe;
mod draw;
mod hints;
mod menus;
mod messages;
mod modes;
#[cfg(test)]
mod tests;

use super::bot::Bot;
use super::rules::{Action, Event, Missile, Quest, View};
use crate::dungeon::Tile;
use crate::game::{Game, Move, Progress};
use crate::grid::Pos;
use crate::history::{Mark, Session};
use crate::io::frame::{Frame, Style};
use crate::io::key::Input;
use crate::travel::route::{Goal, Navigator, Stop};
use crate::ui::board::Board;
use crate::ui::commands::Command;
use crate::ui::mode::Reply;
use crate::ui::panels::Panel;
use crate::ui::screen::{Context, Effect, Outcome};
use crate::ui::tips::Tips;
use crate::ui::walk::{self, Guide, OnFoot, Pilot, Walk};
use crate::ui::{card, status};
use hints::Danger;
use menus::Menus;
use modes::{HeldKeyIgnored, Teleport};

impl OnFoot for Quest {
    fn guide<'a>(known: &'a View) -> &'a dyn Guide {
        known
    }

    fn action(step: Move) -> Action {
        Action::Walk(step)
    }
}

impl Pilot<Quest> for Bot {
    fn next_action(&mut self, known: &View) -> Result<Action, Stop> {
        self.choose(known)
    }
}

/// The quest's display and keys.
pub struct QuestBoard {
    walk: Walk<Quest>,
    tips: Tips<Quest>,
    /// Whether the score has been marked since this screen was opened.
    has_cheated: bool,
}

impl QuestBoard {
    /// Handles a key when no menu or cursor is open.
    fn control(&mut self, input: &Input, view: &View, cx: &mut Context) -> Reply<Quest> {
        let keymap = &cx.settings.keymap;
        let menus = Menus { view, keymap };
        let say = |template| Reply::Say(keymap.fill(template));
        let stairs = Goal::Stairs(Tile::Down);
        match cx.command(input) {
            Some(Command::Descend)
                if view.rules.descend_key_travels() && view.step_towards(stairs).is_ok() =>
            {
                Reply::Travel(stairs)
            }
            Some(Command::Confirm) => match hints::fighting_move(view) {
                None => say("No monster is in sight. {explore} explores."),
                Some(_) if Danger::of(view) != Danger::None => {
                    say("That is too risky now: fight by hand, with {moves}.")
                }
                Some(step) => Reply::Act(Action::Walk(step)),
            },
            Some(Command::Aim | Command::Use) if !view.rules.objects_have_uses => {
                say(messages::ONLY_WORN)
            }
            Some(Command::Aim) => {
                // Ammunition is offered first, as wands are scarcer and can hurt you.
                let first =
                    view.missiles().min_by_key(|(_, missile)| matches!(missile, Missile::Ball(_)));
                match first {
                    Some(_) if hints::target(view).is_none() => say("No monster is in sight."),
                    Some((pocket, _)) => modes::aim(pocket, None, view, keymap),
                    None => say(
                        "To shoot you need a wand, or ammunition and a ranged weapon that you wear.",
                    ),
                }
            }
            Some(Command::Fog)
                if self.has_cheated || view.is_fog_lifted || !view.rules.fog_key_asks_first() =>
            {
                Reply::Act(Action::ToggleFog)
            }
            Some(Command::Fog) => Reply::open(menus::before_lifting_fog()),
            Some(Command::Teleport) => Reply::open(Teleport::new(view)),
            Some(Command::Autopilot) => {
                self.walk.start_autopilot(Bot::default(), cx);
                Reply::Stay
            }
            command => match command.and_then(|command| menus.answer(command)) {
                Some(reply) => reply,
                None => self.walk.control(input, view, cx),
            },
        }
    }

    /// Plays an action, and tells the player what happened.
    fn play(
        &mut self,
        action: Action,
        input: &Input,
        session: &mut Session<Quest>,
        cx: &mut Context,
    ) -> Outcome {
        let before = session.known();
        let danger_before = Danger::of(&before);
        let finds: Vec<Pos> = before.to_fetch().map(|object| object.pos).collect();
        let events = match session.act(&action) {
            Ok(events) => events,
            Err(refusal) => {
                cx.messages.say(messages::refusal(&refusal, &session.known(), &cx.settings.keymap));
                self.walk.stop();
                return Outcome::STAY;
            }
        };
        if action.is_cheat() {
            session.mark(Mark::Cheat);
            self.has_cheated = true;
        }
        let view = session.known();
        if self.walk.is_in_control() {
            cx.messages.clear_old();
        }
        for sentence in messages::turn(&events, &view) {
            cx.messages.say(sentence);
        }
        if events.iter().any(|event| matches!(event, Event::Arrived { .. } | Event::Teleported)) {
            self.walk.arrive(&view.cells);
        }
        if finds.contains(&view.cells.you)
            && events.iter().any(|event| hints::should_stop_travel(event, &view))
        {
            self.walk.end_trip();
        }
        let outcome = self.walk.after_turn(&view, cx);
        if self.walk.is_on_autopilot()
            || Danger::of(&view) <= danger_before
            || view.cause_of_death.is_some()
        {
            return outcome;
        }

        // You are in more danger than before, so nothing may carry on by itself.
        self.walk.end_trip();
        if let Input::Key(key) = *input {
            self.walk.open(HeldKeyIgnored(key));
        }
        Effect::DropTypeAhead.into()
    }

    fn draw_level(&self, view: &View, frame: &mut Frame) {
        let camera = &self.walk.camera;
        walk::draw_level(view, camera, frame, |frame| draw::draw_objects(view, camera, frame));
    }

    /// Describes what you stand on, unless there is a fight. Otherwise it shows the tip.
    fn draw_card(&self, view: &View, cx: &Context, frame: &mut Frame) {
        let mut lines = Vec::new();
        if hints::target(view).is_none() {
            lines = view.card(view.cells.you);
        }
        if lines.is_empty() {
            if let Some(tip) = self.tips.text() {
                lines.extend(card::paragraph(&cx.fill(tip)));
            }
        }
        card::draw_clear_of_cursor(&lines, frame);
    }
}

impl Board for QuestBoard {
    type Game = Quest;

    fn new(known: &View, cx: &mut Context) -> Self {
        Self { walk: Walk::new(&known.cells), tips: hints::tips(known, cx), has_cheated: false }
    }

    fn greeting(known: &View) -> String {
        let goal = describe::goal(known.descriptions);
        let place =
            known.rules.bottom().map(|depth| format!(" at depth {depth}")).unwrap_or_default();
        format!("Arm yourself with what you find, and kill {goal}{place}.")
    }

    fn handle(&mut self, input: &Input, session: &mut Session<Quest>, cx: &mut Context) -> Outcome {
        let view = session.known();
        if cx.command(input) == Some(Command::Foes) {
            return Outcome::open(view.monster_page());
        }
        let was_a_tip_in_sight = matches!(input, Input::Key(_)) && self.walk.is_in_control();
        if was_a_tip_in_sight {
            self.tips.mark_as_read();
        }

        let mut reply = self.walk.handle(input, &view, cx);
        if let Reply::Pass = reply {
            reply = self.control(input, &view, cx);
        }
        let reply = self.walk.carry_out(reply, &view, cx);
        if self.walk.is_on_autopilot() {
            session.mark(Mark::Autopilot);
        }
        let outcome = match reply {
            Reply::Act(action) => self.play(action, input, session, cx),
            Reply::Show(page) => Outcome::open(page),
            _ => Outcome::STAY,
        };
        hints::update_tips(&mut self.tips, &session.known(), was_a_tip_in_sight);
        outcome
    }

    fn follow(&mut self, known: &View, _: &mut Context) {
        self.walk.follow(&known.cells);
        // The quest has no undo, so this is a replay, in which no key would clear a tip.
        self.tips.hide();
    }

    fn walk(&self) -> Option<&Walk<Quest>> {
        Some(&self.walk)
    }

    fn walk_mut(&mut self) -> Option<&mut Walk<Quest>> {
        Some(&mut self.walk)
    }

    fn draw(&self, view: &View, progress: &Progress, cx: &Context, frame: &mut Frame) {
        self.draw_level(view, frame);
        if self.walk.is_in_control() {
            self.draw_card(view, cx, frame);
        }
        let caption = self.walk.draw_mode(view, cx, frame);
        let mode = caption.label.map(|label| (label.into(), Style::REVERSE));
        draw::draw_status(view, progress.turns, mode, cx.keymap(), frame);
        let keys = caption.keys.unwrap_or_else(|| hints::key_row(view, self.walk.can_resume()));
        status::draw_keys(frame, cx.keymap(), status::KEYS_ROW, &keys);
    }

    fn draw_truth(&self, game: &Quest, _: &Context, frame: &mut Frame) {
        self.draw_level(&game.lit_view(), frame);
    }

    fn panels<'a>(&'a self, known: &'a View) -> Vec<Panel<'a>> {
        draw::panels(known)
    }

    fn recap(game: &Quest) -> Vec<String> {
        messages::recap(&game.known(), &game.progress())
    }
}
