//! The questions that one key answers: the menus of the pack and the equipment, and their like.

use super::{facts, names};
use crate::game::quest::{QuestAction, QuestView};
use crate::io::commands::Command;
use crate::io::frame::{Frame, Style};
use crate::io::key::Key;
use crate::io::keymap::Keymap;
use crate::items::{Item, Pocket, Slot, pocket_key};
use crate::screens::card::{self, Line};
use crate::screens::page::Page;
use crate::screens::status;
use crate::screens::walk::camera::PANE;
use crate::screens::words::{self, capitalised};
use crate::text::joined;

/// What an answer leads to.
pub enum Answer {
    Play(QuestAction),
    /// Starts to aim what is in this pocket.
    Aim(Pocket),
    Ask(Menu),
    Show(Page),
    /// Nothing but this message.
    Say(String),
}

/// A question, the lines that help to answer it, and the key of each answer. Time stands still
/// while it is open, so all of it is worked out when it opens.
pub struct Menu {
    pub question: String,
    pub lines: Vec<Line>,
    pub answers: Vec<(Key, Answer)>,
    /// The key row, which names commands in braces.
    pub keys: String,
}

impl Menu {
    pub fn answer(self, key: Key) -> Option<Answer> {
        self.answers.into_iter().find(|it| it.0 == key).map(|it| it.1)
    }

    pub fn draw(&self, frame: &mut Frame) {
        card::draw_at_head(&self.lines, frame);
        frame.cursor = Some(status::draw_prompt(frame, &self.question));
    }
}

/// Builds menus from what the player knows and the keys in force.
pub struct Prompts<'a> {
    pub view: &'a QuestView<'a>,
    pub keymap: &'a Keymap,
}

impl Prompts<'_> {
    /// What a command about your belongings does, if it is one.
    pub fn answer(&self, command: Command) -> Option<Answer> {
        let view = self.view;
        let summary = |item: Item| Some(facts::summary(&item, view));
        let if_worn = |item| Some(facts::if_worn(item, *self.slots_for(item).first()?, view));
        let if_used = |item| summary(item).filter(|_| self.slots_for(item).is_empty());
        Some(Answer::Ask(match command {
            Command::PickUp => return Some(Answer::Play(QuestAction::PickUp)),
            Command::Foes | Command::Monsters => return Some(Answer::Show(self.monsters())),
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
            let take_off = |_| Answer::Play(QuestAction::TakeOff(slot));
            match view.hero.kit.in_slot(slot) {
                None => Answer::Say("You wear nothing there.".into()),
                Some(_) if takes_off => take_off(verb),
                Some(item) => self.sheet(item, true, &[(Command::TakeOff, "take off")], take_off),
            }
        };
        Menu {
            question: question.into(),
            lines: Slot::ALL.map(line).into_iter().chain(self.totals()).collect(),
            answers: Slot::ALL.map(|slot| (Key::Char(slot.key()), answer(slot))).into(),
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
    fn apply(&self, verb: Command, pocket: Pocket) -> Answer {
        let Some(item) = self.view.hero.kit.in_pocket(pocket) else {
            return Answer::Say("That pocket is empty.".into());
        };
        match verb {
            Command::Wear => self.wear(pocket, item),
            Command::Use if self.slots_for(item).is_empty() && item.power().is_none() => {
                Answer::Aim(pocket)
            }
            Command::Use => Answer::Play(QuestAction::Use(pocket)),
            Command::Drop => Answer::Play(QuestAction::Drop(pocket)),
            Command::Destroy => Answer::Play(QuestAction::Destroy(pocket)),
            _ => self.sheet_of_carried(pocket, item),
        }
    }

    /// Asks where only if it fits several slots, and all of them are taken.
    fn wear(&self, pocket: Pocket, item: Item) -> Answer {
        let (view, slots) = (self.view, self.slots_for(item));
        let wear = |slot| Answer::Play(QuestAction::Wear(pocket, slot));
        let rival = |&slot: &Slot| {
            let worn = view.hero.kit.in_slot(slot)?;
            let change = facts::if_worn(item, slot, view);
            Some(slot_label(slot).and(facts::object_line(&worn, change, view)))
        };
        match slots.iter().map(rival).collect::<Option<Vec<Line>>>() {
            Some(lines) if lines.len() > 1 => Answer::Ask(Menu {
                question: "In place of which? This is what would change.".into(),
                lines,
                answers: slots.iter().map(|&it| (Key::Char(it.key()), wear(it))).collect(),
                keys: joined(slots.iter().map(|it| it.key()), "/") + " choose  {cancel} back",
            }),
            // The rules explain why something cannot be worn at all.
            _ => wear(slots.first().copied().unwrap_or(Slot::Weapon)),
        }
    }

    fn sheet_of_carried(&self, pocket: Pocket, item: Item) -> Answer {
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
        answer: impl Fn(Command) -> Answer,
    ) -> Answer {
        let question = capitalised(&names::object(&item, self.view));
        let lines = facts::object(item, is_worn, self.view);
        if lines.len() > PANE.height as usize {
            return Answer::Show(Page::new(question, lines.iter().map(Line::text)));
        }
        let keys = verbs.iter().flat_map(|it| self.keymap.keys(it.0).map(|key| (key, it.0)));
        let offers = verbs.iter().map(|(verb, word)| format!("{} {word}  ", verb.placeholder()));
        Answer::Ask(Menu {
            question,
            lines,
            answers: keys.map(|(key, verb)| (key, answer(verb))).collect(),
            keys: String::from_iter(offers) + "{cancel} back",
        })
    }

    /// In other games the fog's key fires, so a stray press must not cost a clean score.
    pub fn before_lifting_fog(&self) -> Menu {
        let keys = self.keymap.keys(Command::Confirm);
        Menu {
            question: "Lift the fog? That marks your score.".into(),
            lines: Vec::new(),
            answers: keys.map(|key| (key, Answer::Play(QuestAction::ToggleFog))).collect(),
            keys: "{confirm} lift it  {cancel} leave it".into(),
        }
    }

    fn monsters(&self) -> Page {
        let view = self.view;
        let entries = view.foes.iter().flat_map(|foe| {
            let place = capitalised(&words::offset(view.cells.you, foe.seen.pos));
            let lines = facts::foe(foe, view).into_iter().map(|it| format!("  {}", it.text()));
            [place].into_iter().chain(lines)
        });
        let heading =
            if view.foes.is_empty() { "No monster is in sight" } else { "Monsters, nearest first" };
        Page::new(heading, entries)
    }
}

pub fn key_label(key: char) -> Line {
    Line::of(format!("{key} "), Style::BOLD)
}

pub fn slot_label(slot: Slot) -> Line {
    key_label(slot.key()).and(Line::plain(format!("{:8}", slot.name())))
}
