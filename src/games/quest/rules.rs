//! The quest: RLG327 as its last assignment leaves it, with hit points, objects and a boss.
//!
//! `state` holds a game, and `levels`, `combat`, `handling` and `uses` each add one part of the
//! rules to it. This file turns an action into calls on those parts.

mod combat;
mod handling;
mod hero;
mod levels;
mod lore;
mod moves;
mod prowess;
mod rules;
mod state;
#[cfg(test)]
mod tests;
mod uses;
mod view;

pub use hero::{Hero, Stowage};
pub use lore::{Lore, OWN_MONSTERS, OWN_OBJECTS};
pub use moves::{Downfall, QuestAction, QuestEvent, QuestRefusal};
pub use prowess::{Duel, Missile, Prowess};
pub use rules::{HeroRules, LOAD, QuestRules, Storey};
pub use state::{Handling, Lying, Quest, QuestSetup};
pub use view::{Foe, QuestView};

use super::items::pocket_key;
use crate::dice::Dice;
use crate::events::run_until_your_turn;
use crate::game::{Digest, Game, Move, Progress, Refusal, Title};
use crate::games::dungeon::rules::BadStart;
use moves::Tidings;

impl Quest {
    /// Starts a quest. The setup must describe at least one monster and one object.
    pub fn new(seed: u64, setup: QuestSetup) -> Result<Self, BadStart> {
        let mut dice = Dice::new(seed);
        let floor = levels::floor_at(1, &setup.rules, &mut dice);
        if let Some(wanted) = setup.monsters {
            floor.check_room_for(wanted).map_err(|space| BadStart::Crowded(wanted, space))?;
        }
        let mut quest = Self::on(floor, seed, dice, setup);
        quest.place_monsters();
        quest.place_objects();
        quest.look();
        Ok(quest)
    }

    /// Does your part of an action. Each part refuses before it changes anything.
    fn perform(&mut self, action: QuestAction) -> Tidings {
        match action {
            QuestAction::Walk(walk) => self.walk(walk),
            QuestAction::Wear(pocket, slot) => self.wear(pocket, slot),
            QuestAction::TakeOff(slot) => self.take_off(slot),
            QuestAction::Drop(pocket) => self.drop_from(pocket),
            QuestAction::Destroy(pocket) => Ok(vec![QuestEvent::Destroyed(self.unpack(pocket)?)]),
            QuestAction::PickUp => self.pick_up(),
            QuestAction::Use(pocket) => self.use_up(pocket),
            QuestAction::Fire(pocket, at) => self.fire(pocket, at),
            QuestAction::Teleport(to) => self.teleport(to),
            QuestAction::ToggleFog => {
                self.is_fog_lifted = !self.is_fog_lifted;
                Ok(vec![QuestEvent::Fog { is_lifted: self.is_fog_lifted }])
            }
        }
    }

    fn walk(&mut self, walk: Move) -> Tidings {
        let to = if let Move::Step(dir) = walk { self.floor.you + dir } else { self.floor.you };
        // This comes before the check for rock, where a passing monster can be attacked too.
        if let Some(id) = self.floor.monsters.at(to) {
            return Ok(self.attack(id, &Vec::from_iter(self.hero.blow(&self.setup.rules)), None));
        }
        self.floor.check(walk).map_err(QuestRefusal::Walk)?;
        Ok(match walk {
            Move::Step(_) => self.step_onto(to),
            Move::Rest => Vec::new(),
            Move::Ascend | Move::Descend => self.take_stairs(walk == Move::Descend),
        })
    }

    fn wear_off_draught(&mut self, events: &mut Vec<QuestEvent>) {
        let Some((bonus, turns)) = self.hero.draught else { return };
        self.hero.draught = turns.checked_sub(1).map(|left| (bonus, left));
        events.extend(self.hero.draught.is_none().then_some(QuestEvent::DraughtWoreOff));
    }

    /// With no boss to kill, the last level has to be cleared. `--nummon 0` is a free walk.
    fn has_cleared_the_bottom(&self) -> bool {
        self.flesh.is_empty()
            && self.setup.rules.bottom().is_none_or(|bottom| self.depth == bottom)
            && self.setup.monsters != Some(0)
            && !self.setup.lore.has_boss()
    }
}

impl Game for Quest {
    type Action = QuestAction;
    type Event = QuestEvent;
    type Refusal = QuestRefusal;
    type Known<'a> = QuestView<'a>;

    fn known(&self) -> QuestView<'_> {
        self.view()
    }

    fn act(&mut self, &action: &QuestAction) -> Tidings {
        if self.ending.is_some() {
            return Err(QuestRefusal::Walk(Refusal::GameOver));
        }
        let depth = self.depth;
        let mut events = self.perform(action)?;
        if action.takes_a_turn() {
            self.wear_off_draught(&mut events);
        }
        self.look();
        if self.has_cleared_the_bottom() {
            self.win();
        }
        // A new level starts at tick 0, and you win that tie.
        let monsters_follow = action.takes_a_turn() && self.ending.is_none() && self.depth == depth;
        if monsters_follow {
            self.floor.schedule_you();
            run_until_your_turn(self, &mut events);
            self.look();
        }
        self.turns += u32::from(action.takes_a_turn());
        Ok(events)
    }

    fn rules(&self) -> String {
        "quest 1".into()
    }

    fn options(&self) -> Vec<String> {
        let course = self.setup.rules.is_endless.then(|| "--course".into());
        let nummon = self.setup.monsters.map(|count| ["--nummon".into(), count.to_string()]);
        let own = course.into_iter().chain(nummon.into_iter().flatten());
        own.chain(self.setup.flags.iter().cloned()).collect()
    }

    fn another(&self, seed: u64) -> Result<Self, String> {
        Self::new(seed, self.setup.clone()).map_err(|error| error.to_string())
    }

    fn digest(&self, digest: &mut Digest) {
        let hero = &self.hero;
        digest.dice(&self.dice).number(hero.health).number(hero.full_health).number(hero.gold);
        digest.number(self.is_fog_lifted).number(hero.draught.map_or(0, |it| it.1));
        self.floor.digest(digest);
        for flesh in self.flesh.values() {
            digest.number(flesh.health).number(flesh.loot.len() as u64);
        }
        for lying in &self.objects {
            digest.pos(lying.pos).number(lying.item.row);
        }
        let worn = hero.kit.worn().map(|(slot, item)| (slot.key(), item));
        let carried = hero.kit.carried().map(|(pocket, item)| (pocket_key(pocket), item));
        for (key, item) in worn.chain(carried) {
            digest.number(u32::from(key)).number(item.row).number(item.attribute);
        }
    }

    fn is_undo_point(&self, _: &QuestAction) -> bool {
        false
    }

    fn progress(&self) -> Progress {
        let Self { seed, turns, depth, kills, ending, .. } = *self;
        Progress { title: Title::Quest, seed, turns, level: depth, kills, ending }
    }

    fn restore(&mut self) -> bool {
        let is_sound = self.floor.restore(self.ending.is_some()) && self.is_sound();
        if is_sound {
            self.look();
        }
        is_sound
    }
}
