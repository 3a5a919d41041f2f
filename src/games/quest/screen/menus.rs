//! The menus of the pack and the equipment, and other questions that one key answers.

use super::{describe, modes};
use crate::games::quest::items::{Item, Pocket, Slot, pocket_key};
use crate::games::quest::rules::{Action, Quest, View};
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

/// A question, the lines shown with it, and the key for each answer. The game cannot change while
/// it is open, so every answer is worked out when it opens.
#[derive(Default)]
pub struct Menu {
    question: String,
    lines: Vec<Line>,
    /// Answers by fixed keys, such as the digit of a pocket.
    answers: Vec<(Key, Reply<Quest>)>,
    /// Answers by commands, whose keys the player can change.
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
        view: &View,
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
        match (Menus { view, keymap: &cx.settings.keymap }).answer(command) {
            Some(Reply::Open(menu)) => Reply::Open(menu),
            _ => Reply::Close,
        }
    }

    fn caption(&self, _: &View, _: &Camera, _: &Context) -> Caption {
        Caption::new(&self.question, &self.keys)
    }

    fn draw(&self, _: &View, _: &Camera, _: &Context, frame: &mut Frame) {
        card::draw_at_head(&self.lines, frame);
        frame.cursor = Some(Pos::new(text::width(&self.question) as i16, 0));
    }
}

/// Builds menus from what the player knows and the keys in force.
pub struct Menus<'a> {
    pub view: &'a View<'a>,
    pub keymap: &'a Keymap,
}

impl Menus<'_> {
    /// The reply to a command about your inventory, or `None` for any other command.
    pub fn answer(&self, command: Command) -> Option<Reply<Quest>> {
        let view = self.view;
        let summary = |item: Item| Some(describe::summary(&item, view));
        let if_worn = |item| Some(describe::if_worn(item, *self.slots_for(item).first()?, view));
        let if_used = |item| summary(item).filter(|_| self.slots_for(item).is_empty());
        Some(Reply::open(match command {
            Command::PickUp => return Some(Reply::Act(Action::PickUp)),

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
        self.view.hero.inventory.slots_for(&item)
    }

    /// A menu of the pack. `words` gives the remark beside an item; one with no remark has no
    /// colour.
    fn pack(&self, question: &str, verb: Command, words: impl Fn(Item) -> Option<Line>) -> Menu {
        let (view, inventory) = (self.view, &self.view.hero.inventory);
        let question =
            if inventory.carried().next().is_some() { question } else { "Your pack is empty" };
        let line = |pocket| {
            let (key, item) = (pocket_key(pocket), inventory.in_pocket(pocket));
            match item.and_then(|item| Some(describe::object_line(&item, words(item)?, view))) {
                Some(line) => key_label(key).and(line),
                None => {
                    let label = item.map(|item| describe::object_label(&item, view).text());
                    Line::plain(format!("{key} {}", label.unwrap_or_default()))
                }
            }
        };
        let answer = |pocket| (Key::Char(pocket_key(pocket)), self.apply(verb, pocket));
        let last = pocket_key(inventory.pockets() - 1);
        let more = if verb == Command::Inspect { "describe, and more" } else { "choose" };
        Menu {
            question: question.into(),
            lines: (0..inventory.pockets()).map(line).chain(self.totals()).collect(),
            answers: (0..inventory.pockets()).map(answer).collect(),
            commands: Vec::new(),
            keys: format!("0-{last} {more}  {{cancel}} back"),
        }
    }

    /// A menu of the equipment, for taking something off or inspecting it.
    fn equipment(&self, question: &str, verb: Command) -> Menu {
        let (view, takes_off) = (self.view, verb == Command::TakeOff);
        let words = |slot, item| {
            if takes_off {
                Line::listing(describe::change(view.if_taken_off(slot), view))
            } else {
                describe::summary(&item, view)
            }
        };
        let line = |slot| {
            let worn = view.hero.inventory.in_slot(slot);
            let contents = worn.map(|item| describe::object_line(&item, words(slot, item), view));
            slot_label(slot).and(contents.unwrap_or_default())
        };
        let answer = |slot| {
            let take_off = |_| Reply::Act(Action::TakeOff(slot));
            match view.hero.inventory.in_slot(slot) {
                None => Reply::Say("You wear nothing there.".into()),
                Some(_) if takes_off => take_off(verb),
                Some(item) => {
                    self.item_menu(item, true, &[(Command::TakeOff, "take off")], take_off)
                }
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
        [Line::default(), Line::of(describe::stats_on_one_line(self.view), Style::BOLD)]
    }

    /// The reply when `pocket` is chosen for the command `verb`.
    fn apply(&self, verb: Command, pocket: Pocket) -> Reply<Quest> {
        let Some(item) = self.view.hero.inventory.in_pocket(pocket) else {
            return Reply::Say("That pocket is empty.".into());
        };
        match verb {
            Command::Wear => self.wear(pocket, item),
            Command::Use if self.slots_for(item).is_empty() && item.use_effect().is_none() => {
                modes::aim(pocket, None, self.view, self.keymap)
            }
            Command::Use => Reply::Act(Action::Use(pocket)),
            Command::Drop => Reply::Act(Action::Drop(pocket)),
            Command::Destroy => Reply::Act(Action::Destroy(pocket)),
            _ => self.carried_item_menu(pocket, item),
        }
    }

    /// Wears an item. It asks for a slot only if the item fits several and all are taken.
    fn wear(&self, pocket: Pocket, item: Item) -> Reply<Quest> {
        let (view, slots) = (self.view, self.slots_for(item));
        let wear = |slot| Reply::Act(Action::Wear(pocket, slot));
        let rival = |&slot: &Slot| {
            let worn = view.hero.inventory.in_slot(slot)?;
            let change = describe::if_worn(item, slot, view);
            Some(slot_label(slot).and(describe::object_line(&worn, change, view)))
        };
        match slots.iter().map(rival).collect::<Option<Vec<Line>>>() {
            Some(lines) if lines.len() > 1 => Reply::open(Menu {
                question: "In place of which? This is what would change.".into(),
                lines,
                answers: slots.iter().map(|&slot| (Key::Char(slot.key()), wear(slot))).collect(),
                commands: Vec::new(),
                keys: joined(slots.iter().map(|slot| slot.key()), "/") + " choose  {cancel} back",
            }),
            // The rules explain why something cannot be worn at all.
            _ => wear(slots.first().copied().unwrap_or(Slot::Weapon)),
        }
    }

    fn carried_item_menu(&self, pocket: Pocket, item: Item) -> Reply<Quest> {
        let mut verbs = Vec::new();
        if !self.slots_for(item).is_empty() {
            verbs.push((Command::Wear, "wear"));
        } else if self.view.rules.objects_have_uses {
            verbs.push((Command::Use, "use"));
        }
        verbs.extend([(Command::Drop, "drop"), (Command::Destroy, "destroy")]);
        self.item_menu(item, false, &verbs, |verb| self.apply(verb, pocket))
    }

    /// One object's description with the `verbs` that suit it, or a page that scrolls if it is long.
    fn item_menu(
        &self,
        item: Item,
        is_worn: bool,
        verbs: &[(Command, &str)],
        answer: impl Fn(Command) -> Reply<Quest>,
    ) -> Reply<Quest> {
        let question = capitalised(&describe::object(&item, self.view));
        let lines = describe::object_card(item, is_worn, self.view);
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

/// Asks before lifting the fog. The same key fires in other games, so it is easily pressed by
/// mistake, and that would mark the score.
pub fn before_lifting_fog() -> Menu {
    Menu {
        question: "Lift the fog? That marks your score.".into(),
        commands: vec![(Command::Confirm, Reply::Act(Action::ToggleFog))],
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
