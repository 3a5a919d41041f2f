//! The quest: RLG327 as its last assignment leaves it, with hit points, objects and a boss.
//!
//! Start here. [`Quest::act`] takes one [`Action`] of the player, lets the monsters take their
//! turns from the event queue, and returns the [`Event`]s that happened. `state` holds a game's
//! data, and `levels`, `combat` and `objects` each add one part of the course's rules to it. Our own
//! are in `furnishing`, `abilities`, `sleep` and `weapons`. `view` is what the screen and the
//! built-in player are allowed to see.

mod abilities;
mod actions;
mod combat;
mod danger;
mod debug;
mod furnishing;
mod hero;
mod levels;
mod objects;
mod setup;
mod sleep;
mod state;
#[cfg(test)]
pub(super) mod tests;
mod view;
mod weapons;

pub use abilities::{Mark, SPIT_RANGE};
pub use actions::{Action, ActionResult, CauseOfDeath, Event, Refusal};
pub use hero::{Destination, Forecast, Hero, Missile, Stats};
pub use setup::{
    Additions, BUILT_IN_MONSTERS, BUILT_IN_OBJECTS, Descriptions, Features, HeroRules, LevelPlan,
    LoadedLevel, Rules, Setup,
};
pub use sleep::{HEARING, WAKING_DISTANCE};
pub use state::{GroundItem, Handling, Quest};
pub use view::{Foe, Smell, View};

use super::items::pocket_key;
use crate::dice::Dice;
use crate::events::run_until_your_turn;
use crate::events::trace::note;
use crate::game::floor::Floor;
use crate::game::{self, Digest, Game, Move, Progress, Title};
use crate::games::dungeon::rules::BadStart;
use crate::grid::Dir;

impl Quest {
    /// Starts a quest. The setup must describe at least one monster and one object.
    pub fn new(seed: u64, setup: Setup) -> Result<Self, BadStart> {
        let mut dice = Dice::new(seed);
        let floor = levels::floor_at(1, &setup.rules, &mut dice);
        Self::begin(floor, seed, dice, setup)
    }

    /// Starts a quest on a level from a file. Stairs that it lacks are added.
    pub fn on_loaded(loaded: LoadedLevel, seed: u64, setup: Setup) -> Result<Self, BadStart> {
        let (LoadedLevel { mut level, you, flags }, mut dice) = (loaded, Dice::new(seed));
        let you = you.or_else(|| level.pick_start(&mut dice)).ok_or(BadStart::NoOpenCell)?;
        level.add_missing_stairs(you, &mut dice);
        let quest = Self::begin(Floor::new(level, you), seed, dice, setup)?;
        Ok(Self { first_level: flags, ..quest })
    }

    fn begin(floor: Floor, seed: u64, dice: Dice, setup: Setup) -> Result<Self, BadStart> {
        if let Some(wanted) = setup.monsters {
            floor.check_room_for(wanted).map_err(|space| BadStart::Crowded(wanted, space))?;
        }
        let mut quest = Self::on(floor, seed, dice, setup);
        quest.fill_level(true);
        quest.update_sight();
        Ok(quest)
    }

    /// Carries out the player's action, before the monsters move. A refusal changes nothing.
    fn perform(&mut self, action: Action) -> ActionResult {
        note!(self.floor.queue, "{}", self.words_for(action));
        match action {
            Action::Walk(walk) => self.walk(walk),
            Action::Wear(pocket, slot) => self.wear(pocket, slot),
            Action::TakeOff(slot) => self.take_off(slot),
            Action::Drop(pocket) => self.drop_from(pocket),
            Action::Destroy(pocket) => Ok(vec![Event::Destroyed(self.remove_from_pack(pocket)?)]),
            Action::PickUp => self.pick_up(),
            Action::Take(nth) => self.take(nth),
            Action::Use(pocket) => self.use_item(pocket),
            Action::Fire(pocket, at) => self.fire(pocket, at),
            Action::Teleport(to) => self.teleport(to),
            Action::ToggleFog => {
                self.is_fog_lifted = !self.is_fog_lifted;
                Ok(vec![Event::Fog { is_lifted: self.is_fog_lifted }])
            }
        }
    }

    fn walk(&mut self, walk: Move) -> ActionResult {
        // Attacks are checked before rock, as a monster with `PASS` may be inside the rock.
        if let Move::Step(dir) = walk {
            if !self.struck_by(dir).is_empty() {
                return Ok(self.strike(dir));
            }
        }
        self.floor.check(walk).map_err(Refusal::Walk)?;
        Ok(match walk {
            Move::Step(dir) if self.is_pit(self.floor.you + dir) => self.fall(dir),
            Move::Step(dir) => self.step_onto(self.floor.you + dir),
            Move::Rest => Vec::new(),
            Move::Ascend | Move::Descend => self.take_stairs(walk == Move::Descend),
        })
    }

    fn fall(&mut self, dir: Dir) -> Vec<Event> {
        let mut events = Vec::new();
        self.floor.you = self.floor.you + dir;
        note!(self.floor.queue, ", into a pit");
        self.take_damage(CauseOfDeath::Pit, &mut events);
        events
    }

    /// Reports a room's draft once, and a smell that is stronger than it was before this turn.
    fn report_warnings(&mut self, smell: Option<Smell>, events: &mut Vec<Event>) {
        let new_room =
            self.room_at(self.floor.you).filter(|room| !self.drafty_rooms.contains(room));
        if let Some(room) = new_room.filter(|_| self.feels_draft()) {
            self.drafty_rooms.push(room);
            events.push(Event::FeltDraft);
        }
        if self.smell() > smell {
            events.extend(self.smell().map(Event::Smelled));
        }
    }

    /// Whether you have won without a boss, by clearing the last level. With `--nummon 0` there is
    /// nothing to clear, and the game goes on.
    fn has_cleared_the_bottom(&self) -> bool {
        self.monster_stats.is_empty()
            && self.setup.rules.bottom().is_none_or(|bottom| self.depth == bottom)
            && self.setup.monsters != Some(0)
            && !self.setup.descriptions.has_boss()
    }
}

impl Game for Quest {
    type Action = Action;
    type Event = Event;
    type Refusal = Refusal;
    type Known<'a> = View<'a>;

    fn known(&self) -> View<'_> {
        self.view()
    }

    fn act(&mut self, &action: &Action) -> ActionResult {
        if self.ending.is_some() {
            return Err(Refusal::Walk(game::Refusal::GameOver));
        }
        let (depth, smell) = (self.depth, self.smell());
        let mut events = self.perform(action)?;
        if action.takes_a_turn() && self.hero.count_down_flasks() {
            events.push(Event::FlaskWoreOff);
        }
        self.update_sight();
        if self.has_cleared_the_bottom() {
            self.win();
        }
        // After the stairs the monsters do not move, as you act first on a new level.
        let monsters_follow = action.takes_a_turn() && self.ending.is_none() && self.depth == depth;
        if monsters_follow {
            self.disturb_sleepers(&mut events);
            self.floor.schedule_you();
            run_until_your_turn(self, &mut events);
            self.update_sight();
        }
        if self.depth != depth {
            self.drafty_rooms.clear();
        }
        self.report_warnings(smell, &mut events);
        if action.takes_a_turn() {
            self.turns += 1;
        }
        Ok(events)
    }

    fn rules(&self) -> String {
        if self.setup.rules.has_additions() { "quest 2" } else { "quest 1" }.into()
    }

    fn options(&self) -> Vec<String> {
        let mut options = Vec::new();
        if self.setup.rules.is_course {
            options.push("--course".into());
        }
        if let Some(term) = self.setup.rules.term {
            options.extend(["--term".into(), term.to_string()]);
        }
        if let Some(count) = self.setup.monsters {
            options.extend(["--nummon".into(), count.to_string()]);
        }
        options.extend(self.setup.flags.iter().chain(&self.first_level).cloned());
        options
    }

    fn another(&self, seed: u64) -> Result<Self, String> {
        Self::new(seed, self.setup.clone()).map_err(|error| error.to_string())
    }

    fn digest(&self, digest: &mut Digest) {
        let hero = &self.hero;
        digest.dice(&self.dice).number(hero.health).number(hero.full_health).number(hero.gold);
        digest.number(self.is_fog_lifted).number(hero.flask_bonus.map_or(0, |(_, turns)| turns));
        self.floor.digest(digest);
        for monster_stats in self.monster_stats.values() {
            digest.number(monster_stats.health).number(monster_stats.loot.len() as u64);
        }
        for object in &self.objects {
            digest.pos(object.pos).number(object.item.row);
        }
        let worn = hero.inventory.worn().map(|(slot, item)| (slot.key(), item));
        let carried = hero.inventory.carried().map(|(pocket, item)| (pocket_key(pocket), item));
        for (key, item) in worn.chain(carried) {
            digest.number(u32::from(key)).number(item.row).number(item.attribute);
        }
        if self.setup.rules.has_additions() {
            for stats in self.monster_stats.values() {
                digest.number(stats.gold).number(stats.mood.number());
            }
            for item in hero.inventory.everything() {
                digest.number(item.spares);
            }
        }
    }

    fn is_undo_point(&self, _: &Action) -> bool {
        false
    }

    fn progress(&self) -> Progress {
        let Self { seed, turns, depth, kills, ending, .. } = *self;
        Progress { title: Title::Quest, seed, turns, level: depth, kills, ending }
    }

    fn deepest(&self) -> Option<i32> {
        Some(self.deepest)
    }

    fn killer(&self) -> Option<String> {
        let descriptions = &self.setup.descriptions;
        Some(match self.cause_of_death? {
            CauseOfDeath::Blow { species, .. } | CauseOfDeath::MarkedBlow { species, .. } => {
                descriptions.monster(species).name.clone()
            }
            CauseOfDeath::OwnWand { wand, .. } => descriptions.object(&wand).name.clone(),
            CauseOfDeath::Pit => "a pit".into(),
        })
    }

    fn restore(&mut self) -> bool {
        let is_sound = self.floor.restore(self.ending.is_some()) && self.is_sound();
        if is_sound {
            self.update_sight();
        }
        is_sound
    }
}
