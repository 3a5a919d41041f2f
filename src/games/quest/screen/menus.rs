//! The menus of the pack and of the equipment.

use super::aim::{LastShot, aim};
use super::menu::{Entry, Menu};
use super::{choices, describe};
use crate::course::descriptions::ObjectType;
use crate::games::quest::items::{Item, Pocket, Slot, pocket_key};
use crate::games::quest::rules::{Action, Quest, View};
use crate::io::frame::Style;
use crate::text::{self, joined};
use crate::ui::card::Line;
use crate::ui::commands::Command;
use crate::ui::keymap::Keymap;
use crate::ui::mode::Reply;
use crate::ui::page::{self, Page};
use crate::ui::words::capitalised;

/// The commands that open a menu.
pub const OPENERS: [Command; 9] = {
    use Command::*;
    [Wear, Use, Drop, Destroy, Inspect, Inventory, Equipment, TakeOff, Objects]
};

/// Builds menus from what the player knows and the keys in force.
pub struct Menus<'a> {
    pub view: &'a View<'a>,
    pub keymap: &'a Keymap,
    pub last_shot: LastShot,
}

impl Menus<'_> {
    /// The reply to a command about your inventory, or `None` for any other command.
    pub fn answer(&self, command: Command) -> Option<Reply<Quest>> {
        let view = self.view;
        let summary = |item: Item| Some(describe::summary(&item, view));
        let if_worn = |item| describe::if_worn_at_best(item, view);
        let if_used = |item| describe::uses(&item, view);
        Some(Reply::open(match command {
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
        let line = |item: Item| match words(item) {
            Some(words) => describe::object_line(&item, words, view),
            None => Line::plain(describe::object_label(&item, view).text()),
        };
        let entry = |pocket| Entry {
            key: Some(pocket_key(pocket)),
            line: inventory.in_pocket(pocket).map(line).unwrap_or_default(),
            reply: self.apply(verb, pocket),
        };
        let last = pocket_key(inventory.pockets() - 1);
        let more = if verb == Command::Inspect { "describe, and more" } else { "choose" };
        Menu {
            question: question.into(),
            entries: (0..inventory.pockets()).map(entry).collect(),
            notes: self.totals(),
            keys: format!("0-{last} {more}"),
            ..Menu::default()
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
        let entry = |slot: Slot| {
            let worn = view.hero.inventory.in_slot(slot);
            let contents = worn.map(|item| describe::object_line(&item, words(slot, item), view));
            let take_off = |_| Reply::Act(Action::TakeOff(slot));
            let reply = match worn {
                None => Reply::Say("You wear nothing there.".into()),
                Some(_) if takes_off => take_off(verb),
                Some(item) => {
                    self.item_menu(item, true, &[(Command::TakeOff, "take off")], take_off)
                }
            };
            let line = slot_name(slot).and(contents.unwrap_or_default());
            Entry { key: Some(slot.key()), line, reply }
        };
        Menu {
            question: question.into(),
            entries: Slot::ALL.map(entry).into(),
            notes: self.totals(),
            keys: format!("a-l {}", if takes_off { "take off" } else { "describe" }),
            ..Menu::default()
        }
    }

    fn totals(&self) -> Vec<Line> {
        vec![Line::default(), Line::of(describe::stats_on_one_line(self.view), Style::BOLD)]
    }

    /// The reply when `pocket` is chosen for the command `verb`.
    fn apply(&self, verb: Command, pocket: Pocket) -> Reply<Quest> {
        let Some(item) = self.view.hero.inventory.in_pocket(pocket) else {
            return Reply::Say("That pocket is empty.".into());
        };
        let aim = || aim(pocket, self.last_shot.target, self.view, self.keymap);
        match verb {
            Command::Wear => self.wear(pocket, item),
            Command::Aim => aim(),
            Command::Use if is_fired(item) && item.use_effect().is_none() => aim(),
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
            let (_, worn) = view.hero.inventory.in_the_way(item, slot).next()?;
            let change = describe::if_worn(item, slot, view);
            let line = slot_name(slot).and(describe::object_line(&worn, change, view));
            Some(Entry { key: Some(slot.key()), line, reply: wear(slot) })
        };
        match slots.iter().map(rival).collect::<Option<Vec<Entry>>>() {
            Some(entries) if entries.len() > 1 => Reply::open(Menu {
                question: "In place of which? This is what would change.".into(),
                entries,
                keys: joined(slots.iter().map(|slot| slot.key()), "/") + " choose",
                ..Menu::default()
            }),
            // The rules explain why something cannot be worn at all.
            _ => wear(choices::best_slot(item, view).unwrap_or(Slot::Weapon)),
        }
    }

    fn carried_item_menu(&self, pocket: Pocket, item: Item) -> Reply<Quest> {
        let has_uses = self.view.rules.objects_have_uses;
        let mut verbs = Vec::new();
        if !self.slots_for(item).is_empty() {
            verbs.push((Command::Wear, "wear"));
        }
        if has_uses && item.use_effect().is_some() {
            verbs.push((Command::Use, "use"));
        }
        if has_uses && is_fired(item) {
            verbs.push((Command::Aim, "aim"));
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
        let notes = describe::object_card(item, is_worn, self.view);
        if notes.len() > page::LINES {
            return Reply::Show(Page::new(question, notes.iter().map(Line::text)));
        }

        let offers = verbs.iter().map(|(verb, word)| format!("{} {word}", verb.placeholder()));
        Reply::open(Menu {
            question,
            notes,
            commands: verbs.iter().map(|&(verb, _)| (verb, answer(verb))).collect(),
            keys: joined(offers, "  "),
            ..Menu::default()
        })
    }
}

fn is_fired(item: Item) -> bool {
    item.is(ObjectType::Wand) || item.is(ObjectType::Ammunition)
}

pub fn slot_name(slot: Slot) -> Line {
    Line::plain(text::pad(&slot.name(), 8))
}
