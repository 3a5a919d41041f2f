//! Turns keys into the quest's moves, menus and modes, from what the player knows.

use super::advice::{self, Peril};
use super::pointing::{AIMING, Pointer, TELEPORTING};
use super::prompts::{Answer, Menu, Prompts};
use super::tips::QuestTips;
use super::{names, narration};
use crate::dungeon::Tile;
use crate::game::Move;
use crate::game::quest::{Missile, QuestAction, QuestView};
use crate::grid::Pos;
use crate::io::commands::Command;
use crate::io::key::{Input, Key};
use crate::items::Pocket;
use crate::players::quester::Quester;
use crate::players::route::{Goal, Navigator};
use crate::screens::screen::Context;
use crate::screens::walk::{Order, Walk};
use crate::screens::words;

/// What the quest's screen is using the keys for.
pub enum Helm {
    /// Control mode, or any mode of the walking screen.
    Walking,
    /// The same, but this key may be held down and does nothing until another has been pressed.
    Braked(Key),
    Aiming(Pocket, Missile),
    Asking(Menu),
    Autopilot(Box<Quester>),
}

/// The quest's display and keys.
pub struct QuestBoard {
    pub walk: Walk,
    pub helm: Helm,
    pub tips: QuestTips,
    /// Whether the score has been marked since this screen was opened.
    pub has_cheated: bool,
}

impl QuestBoard {
    pub fn is_piloted(&self) -> bool {
        matches!(self.helm, Helm::Autopilot(_))
    }

    /// Takes one input as far as it can go without the game itself.
    pub fn interpret(
        &mut self,
        input: &Input,
        view: &QuestView,
        cx: &mut Context,
    ) -> Option<Answer> {
        match (std::mem::replace(&mut self.helm, Helm::Walking), input) {
            (Helm::Autopilot(mut quester), _) => {
                cx.messages.close_batch();
                let choice =
                    quester.choose(view).inspect_err(|&it| cx.say(&words::stop(it))).ok()?;
                self.helm = Helm::Autopilot(quester);
                Some(Answer::Play(choice))
            }
            (Helm::Braked(held), &Input::Key(key)) if key == held => {
                self.helm = Helm::Braked(held);
                None
            }
            (Helm::Asking(menu), &Input::Key(key)) => menu.answer(key).or_else(|| {
                // One menu's key leads straight to another.
                let answer = Prompts { view, keymap: cx.keymap() }.answer(cx.command(input)?);
                answer.filter(|it| matches!(it, Answer::Ask(_)))
            }),
            (Helm::Asking(_), _) => None,
            (Helm::Aiming(pocket, missile), _) => match self.walk.handle(input, view, cx) {
                Some(Order::Picked(Command::Aim, at)) => {
                    Some(Answer::Play(QuestAction::Fire(pocket, at)))
                }
                Some(Order::Picked(_, at)) => {
                    let pockets = || view.missiles().map(|it| it.0);
                    self.aim(pockets().find(|&it| it > pocket).or(pockets().next())?, at, view, cx);
                    None
                }
                _ => {
                    if !self.walk.is_in_control() {
                        self.helm = Helm::Aiming(pocket, missile);
                    }
                    None
                }
            },
            (Helm::Walking | Helm::Braked(_), _) => self.walk_on(input, view, cx),
        }
    }

    fn walk_on(&mut self, input: &Input, view: &QuestView, cx: &mut Context) -> Option<Answer> {
        if matches!(input, Input::Key(_)) && self.walk.is_in_control() {
            self.tips.age(view);
        }
        let order = match cx.command(input) {
            Some(list @ (Command::Monsters | Command::Foes)) => Order::Other(list),
            _ => self.walk.handle(input, view, cx)?,
        };
        self.obey(order, view, cx)
    }

    fn obey(&mut self, order: Order, view: &QuestView, cx: &mut Context) -> Option<Answer> {
        let (you, to_stairs) = (view.cells.you, Goal::Stairs(Tile::Down));
        let action = match order {
            Order::Play(Move::Descend)
                if !view.rules.is_endless && view.step_towards(to_stairs).is_ok() =>
            {
                let order = self.walk.travel(to_stairs, view, cx)?;
                return self.obey(order, view, cx);
            }
            Order::Play(walk) => QuestAction::Walk(walk),
            Order::Show(page) => return Some(Answer::Show(page)),
            Order::Picked(Command::Anywhere, _) => QuestAction::Teleport(None),
            Order::Picked(_, at) if at == you => return None,
            Order::Picked(_, at) => QuestAction::Teleport(Some(at)),
            Order::Other(command) => return self.command(command, view, cx),
        };
        Some(Answer::Play(action))
    }

    /// The commands of control mode that are the quest's own.
    fn command(&mut self, command: Command, view: &QuestView, cx: &mut Context) -> Option<Answer> {
        let (prompts, you) = (Prompts { view, keymap: cx.keymap() }, view.cells.you);
        let say = |template| Some(Answer::Say(cx.keymap().fill(template)));
        match command {
            Command::Confirm => match advice::fighting_move(view) {
                None => say("No monster is in sight. {explore} explores."),
                Some(_) if Peril::of(view) != Peril::None => {
                    say("That is too risky now: fight by hand, with {moves}.")
                }
                Some(walk) => Some(Answer::Play(QuestAction::Walk(walk))),
            },
            Command::Aim | Command::Use if !view.rules.objects_have_uses => {
                say(narration::ONLY_WORN)
            }
            // Ammunition comes first, as a wand is dearer and can hurt you.
            Command::Aim => match view.missiles().min_by_key(|it| matches!(it.1, Missile::Ball(_)))
            {
                Some(_) if advice::quarry(view).is_none() => say("No monster is in sight."),
                Some((pocket, _)) => Some(Answer::Aim(pocket)),
                None => say(
                    "To shoot you need a wand, or ammunition and a ranged weapon that you wear.",
                ),
            },
            Command::Fog if self.has_cheated || view.is_fog_lifted || view.rules.is_endless => {
                Some(Answer::Play(QuestAction::ToggleFog))
            }
            Command::Fog => Some(Answer::Ask(prompts.before_lifting_fog())),
            Command::Teleport => {
                let question = "Teleport where? That marks your score.".into();
                self.walk.enter(Pointer { errand: &TELEPORTING, at: you, question });
                None
            }
            Command::Autopilot => {
                self.helm = Helm::Autopilot(Box::default());
                say("The autopilot is on.")
            }
            _ => prompts.answer(command),
        }
    }

    /// Starts to aim what is in `pocket`, or says why it cannot be fired.
    pub fn aim(&mut self, pocket: Pocket, at: Pos, view: &QuestView, cx: &mut Context) {
        let Some(item) = view.hero.kit.in_pocket(pocket) else { return };
        let missile = match view.missile(&item) {
            Ok(missile) => missile,
            Err(refusal) => {
                return cx.messages.say(narration::refusal(&refusal, view, cx.keymap()));
            }
        };
        let (name, damage) = (names::object(&item, view), names::range(missile.damage()));
        let question = format!("Fire {name} where? {damage} damage, {} left.", item.shots());
        self.walk.enter(Pointer { errand: &AIMING, at, question });
        self.helm = Helm::Aiming(pocket, missile);
    }
}
