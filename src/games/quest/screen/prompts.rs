//! The questions that one key answers: the menus of the pack and the equipment, and their like.

use super::{facts, modes, names};
use crate::games::quest::items::{Item, Pocket, Slot, pocket_key};
use crate::games::quest::rules::{Quest, QuestAction, QuestView};
use crate::grid::Pos;
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::text::{self, joined};
use crate::ui::card::{self, Line};
use crate::ui::commands::Command;
use crate::ui::keymap::Keymap;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::page::Page;
use crate::ui::screen::Context;
use crate::ui::walk::{Camera, PANE};
use crate::ui::words::capitalised;

/// A question, the lines that help to answer it, and the key of each answer. Time stands still
/// while it is open, so all of it is worked out when it opens.
#[derive(Default)]
pub struct Menu {
    question: String,
    lines: Vec<Line>,
    /// The answers that the menu labels with keys of its own.
    answers: Vec<(Key, Reply<Quest>)>,
    /// The answers that a command gives.
    commands: Vec<(Command, Reply<Quest>)>,
    /// The key row, which names commands in braces.
    keys: String,
}

impl Mode<Quest> for Menu {
    fn takes_key(&self, key: Key) -> bool {
        self.answers.iter().any(|(own, _)| *own == key)
    }

    fn handle(
        &mut self,
        input: &Input,
        view: &QuestView,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Quest> {
        if let Some(index) = self.answers.iter().position(|(key, _)| *input == Input::Key(*key)) {
            return self.answers.remove(index).1;
        }
        let Some(command) = cx.command(input) else { return Reply::Close };
        if let Some(index) = self.commands.iter().position(|(own, _)| *own == command) {
            return self.commands.remove(index).1;
        }
        // Another menu's key leads straight to that menu.
        match (Prompts { view, keymap: &cx.settings.keymap }).answer(command) {
            Some(Reply::Open(menu)) => Reply::Open(menu),
            _ => Reply::Close,
        }
    }

    fn caption(&self, _: &QuestView, _: &Camera, _: &Context) -> Caption {
        Caption::new(&self.question, &self.keys)
    }

    fn draw(&self, _: &QuestView, _: &Camera, _: &Context, frame: &mut Frame) {
        card::draw_at_head(&self.lines, frame);
        frame.cursor = Some(Pos::new(text::width(&self.question) as i16, 0));
    }
}

/// Builds menus from what the player knows and the keys in force.
pub struct Prompts<'a> {
    pub view: &'a QuestView<'a>,
    pub keymap: &'a Keymap,
}

impl Prompts<'_> {
    /// What a command about your belongings does, if it is one.
    pub fn answer(&self, command: Command) -> Option<Reply<Quest>> {
        let view = self.view;
        let summary = |item: Item| Some(facts::summary(&item, view));
        let if_worn = |item| Some(facts::if_worn(item, *self.slots_for(item).first()?, view));
        let if_used = |item| summary(item).filter(|_| self.slots_for(item).is_empty());
        Some(Reply::open(match command {
            Command::PickUp => return Some(Reply::Act(QuestAction::PickUp)),

            Command::Wear => self.pack("Wear what? This is what would change.", command, if_worn),
            Command::Use => self.pack("Use what?", command, if_used),
            Command::Drop => self.pack("Drop what?", command, summary),
            Command::Destroy => self.pack("Destroy what, for good?", command, summary),
            Command::Inspect => self.pack("Describe what?", command, summary),
            Command::Inventory => self.pack("Your pack", Command::Inspect, summary),
            Command::Equipment => self.equipment("Your equipment", Command::Inspect),
            Command::TakeOff => {
                self.equipment("Take off what? This is what would change.", command)
            }
            _ => return None,
        }))
    }

    fn slots_for(&self, item: Item) -> Vec<Slot> {
        self.view.hero.kit.slots_for(&item)
    }

    /// Every pocket. Those that `words` has nothing to say about are set in plain ink.
    fn pack(&self, question: &str, verb: Command, words: impl Fn(Item) -> Option<Line>) -> Menu {
        let (view, kit) = (self.view, &self.view.hero.kit);
        let question = if kit.carried().next().is_some() { question } else { "Your pack is empty" };
        let line = |pocket| {
            let (key, item) = (pocket_key(pocket), kit.in_pocket(pocket));
            match item.and_then(|it| Some(facts::object_line(&it, words(it)?, view))) {
                Some(line) => key_label(key).and(line),
                None => {
                    let label = item.map(|it| names::object_label(&it, view).text());
                    Line::plain(format!("{key} {}", label.unwrap_or_default()))
                }
            }
        };
        let answer = |pocket| (Key::Char(pocket_key(pocket)), self.apply(verb, pocket));
        let last = pocket_key(kit.pockets() - 1);
        let more = if verb == Command::Inspect { "describe, and more" } else { "choose" };
        Menu {
            question: question.into(),
            lines: (0..kit.pockets()).map(line).chain(self.totals()).collect(),
            answers: (0..kit.pockets()).map(answer).collect(),
            commands: Vec::new(),
            keys: format!("0-{last} {more}  {{cancel}} back"),
        }
    }

    /// Every slot, to take off what is in it or to inspect that.
    fn equipment(&self, question: &str, verb: Command) -> Menu {
        let (view, takes_off) = (self.view, verb == Command::TakeOff);
        let words = |slot, item| match takes_off {
            true => Line::listing(facts::change(view.if_taken_off(slot), view)),
            false => facts::summary(&item, view),
        };
        let line = |slot| {
            let worn = view.hero.kit.in_slot(slot);
            let contents = worn.map(|it| facts::object_line(&it, words(slot, it), view));
            slot_label(slot).and(contents.unwrap_or_default())
        };
        let answer = |slot| {
            let take_off = |_| Reply::Act(QuestAction::TakeOff(slot));
            match view.hero.kit.in_slot(slot) {
                None => Reply::Say("You wear nothing there.".into()),
                Some(_) if takes_off => take_off(verb),
                Some(item) => self.sheet(item, true, &[(Command::TakeOff, "take off")], take_off),
            }
        };
        Menu {
            question: question.into(),
            lines: Slot::ALL.map(line).into_iter().chain(self.totals()).collect(),
            answers: Slot::ALL.map(|slot| (Key::Char(slot.key()), answer(slot))).into(),
            commands: Vec::new(),
            keys: format!(
                "a-l {}  {{cancel}} back",
                if takes_off { "take off" } else { "describe" }
            ),
        }
    }

    fn totals(&self) -> [Line; 2] {
        [Line::default(), Line::of(facts::prowess_in_full(self.view), Style::BOLD)]
    }

    /// What comes of choosing `pocket` for one of the commands that act on the pack.
    fn apply(&self, verb: Command, pocket: Pocket) -> Reply<Quest> {
        let Some(item) = self.view.hero.kit.in_pocket(pocket) else {
            return Reply::Say("That pocket is empty.".into());
        };
        match verb {
            Command::Wear => self.wear(pocket, item),
            Command::Use if self.slots_for(item).is_empty() && item.power().is_none() => {
                modes::aim(pocket, None, self.view, self.keymap)
            }
            Command::Use => Reply::Act(QuestAction::Use(pocket)),
            Command::Drop => Reply::Act(QuestAction::Drop(pocket)),
            Command::Destroy => Reply::Act(QuestAction::Destroy(pocket)),
            _ => self.sheet_of_carried(pocket, item),
        }
    }

    /// Asks where only if it fits several slots, and all of them are taken.
    fn wear(&self, pocket: Pocket, item: Item) -> Reply<Quest> {
        let (view, slots) = (self.view, self.slots_for(item));
        let wear = |slot| Reply::Act(QuestAction::Wear(pocket, slot));
        let rival = |&slot: &Slot| {
            let worn = view.hero.kit.in_slot(slot)?;
            let change = facts::if_worn(item, slot, view);
            Some(slot_label(slot).and(facts::object_line(&worn, change, view)))
        };
        match slots.iter().map(rival).collect::<Option<Vec<Line>>>() {
            Some(lines) if lines.len() > 1 => Reply::open(Menu {
                question: "In place of which? This is what would change.".into(),
                lines,
                answers: slots.iter().map(|&it| (Key::Char(it.key()), wear(it))).collect(),
                commands: Vec::new(),
                keys: joined(slots.iter().map(|it| it.key()), "/") + " choose  {cancel} back",
            }),
            // The rules explain why something cannot be worn at all.
            _ => wear(slots.first().copied().unwrap_or(Slot::Weapon)),
        }
    }

    fn sheet_of_carried(&self, pocket: Pocket, item: Item) -> Reply<Quest> {
        let main = match self.slots_for(item).is_empty() {
            true => self.view.rules.objects_have_uses.then_some((Command::Use, "use")),
            false => Some((Command::Wear, "wear")),
        };
        let verbs =
            main.into_iter().chain([(Command::Drop, "drop"), (Command::Destroy, "destroy")]);
        self.sheet(item, false, &Vec::from_iter(verbs), |verb| self.apply(verb, pocket))
    }

    /// One object's description with the `verbs` that suit it, or a page that scrolls if it is long.
    fn sheet(
        &self,
        item: Item,
        is_worn: bool,
        verbs: &[(Command, &str)],
        answer: impl Fn(Command) -> Reply<Quest>,
    ) -> Reply<Quest> {
        let question = capitalised(&names::object(&item, self.view));
        let lines = facts::object(item, is_worn, self.view);
        if lines.len() > PANE.height as usize {
            return Reply::Show(Page::new(question, lines.iter().map(Line::text)));
        }

        let offers = verbs.iter().map(|(verb, word)| format!("{} {word}  ", verb.placeholder()));
        Reply::open(Menu {
            question,
            lines,
            answers: Vec::new(),
            commands: verbs.iter().map(|&(verb, _)| (verb, answer(verb))).collect(),
            keys: String::from_iter(offers) + "{cancel} back",
        })
    }
}

/// In other games the fog's key fires, so a stray press must not cost a clean score.
pub fn before_lifting_fog() -> Menu {
    Menu {
        question: "Lift the fog? That marks your score.".into(),
        commands: vec![(Command::Confirm, Reply::Act(QuestAction::ToggleFog))],
        keys: "{confirm} lift it  {cancel} leave it".into(),
        ..Menu::default()
    }
}

pub fn key_label(key: char) -> Line {
    Line::of(format!("{key} "), Style::BOLD)
}

pub fn slot_label(slot: Slot) -> Line {
    key_label(slot.key()).and(Line::plain(text::pad(&slot.name(), 8)))
}
