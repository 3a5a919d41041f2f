//! Combat: your attacks, and the monsters' turns with the abilities that they use in them.

use super::actions::{CauseOfDeath, Event};
use super::state::{GroundItem, Quest, species_of};
use crate::course::descriptions::{Ability, Roll};
use crate::events::trace::note;
use crate::events::{Actor, World};
use crate::game::Ending;
use crate::game::floor::{Attempt, MonsterTurn};
use crate::games::quest::items::Item;
use crate::grid::{Pos, breadth_first};
use crate::monsters::Id;
use crate::text;

impl World for Quest {
    type Event = Event;

    fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn take_turn(&mut self, actor: Actor, events: &mut Vec<Event>) {
        if let Actor::Monster(id) = actor {
            self.take_monster_turn(id, events);
        }
    }
}

impl Quest {
    /// Rolls the dice and adds them up. Damage is never negative.
    pub(super) fn roll_damage(&mut self, rolls: &[Roll]) -> i64 {
        let damage = rolls.iter().map(|roll| roll.roll(&mut self.dice)).sum::<i64>().max(0);
        // Most of what you wear adds no damage, and would only lengthen the line.
        let counts = |roll: &&Roll| rolls.len() == 1 || (roll.min(), roll.max()) != (0, 0);
        note!(
            self.floor.queue,
            ", {} = {damage}",
            text::joined(rolls.iter().filter(counts), " + ")
        );
        damage
    }

    /// Rolls the damage of a blow that lands with `chance` in a hundred. `None` is a miss.
    fn roll_blow(&mut self, chance: i64, rolls: &[Roll]) -> Option<i64> {
        if chance >= 100 {
            note!(self.floor.queue, ": a sure hit");
            return Some(self.roll_damage(rolls));
        }
        let roll = 1 + self.dice.below(100) as i64;
        if roll > chance {
            note!(self.floor.queue, ": miss, as d100 = {roll} > {chance}");
            return None;
        }
        note!(self.floor.queue, ": hit, d100 = {roll} <= {chance}");
        Some(self.roll_damage(rolls))
    }

    /// Attacks a monster in melee, or `with` ammunition. The attack can miss.
    pub(super) fn attack(&mut self, id: Id, rolls: &[Roll], with: Option<Item>) -> Vec<Event> {
        let chance = self.stats().chance_to_hit(self.floor.monsters[id].speed);
        let damage = self.roll_blow(chance, rolls);
        self.damage_monster(id, damage, with)
    }

    /// Damages each of the `caught` monsters with a wand or a scroll, which never misses.
    pub(super) fn blast(&mut self, item: Item, caught: Vec<Id>) -> Vec<Event> {
        let mut events = Vec::new();
        for id in caught {
            note!(self.floor.queue, "blast {}", self.name(id));
            let damage = self.roll_damage(&[item.damage]);
            events.extend(self.damage_monster(id, Some(damage), Some(item)));
        }
        events
    }

    /// Takes `damage` off a monster's health, and removes the monster if that kills it.
    fn damage_monster(&mut self, id: Id, damage: Option<i64>, with: Option<Item>) -> Vec<Event> {
        let (species, at) = (species_of(&self.floor.monsters[id]), self.floor.monsters[id].pos());
        let mut events = vec![Event::YouAttacked { species, at, with, damage }];
        let stats = self.monster_stats.get_mut(&id).expect("a living monster has stats");
        if let Some(damage) = damage {
            note!(self.floor.queue, "its hp {} to {}", stats.health, 0.max(stats.health - damage));
            stats.health -= damage;
        }
        if stats.health > 0 {
            return events;
        }
        let loot = std::mem::take(&mut stats.loot);
        self.monster_stats.remove(&id);
        self.floor.monsters.kill_at(at);
        self.kills += 1;
        events.push(Event::Killed { species, at });
        for GroundItem { item, handling, .. } in loot {
            let pos = self.nearest_open_cell(at);
            self.objects.push(GroundItem { pos, item, handling });
            events.push(Event::MonsterDropped { species, item });
        }
        let description = self.setup.descriptions.monster(species);
        if description.has(Ability::Unique) {
            self.slain_uniques.insert(species);
        }
        if description.has(Ability::Boss) {
            self.win();
        }
        events
    }

    pub(super) fn win(&mut self) {
        self.ending.get_or_insert(Ending::QuestWon { gold: self.hero.gold });
    }

    /// Where loot falls. A monster with `PASS` may die inside rock, where you could not reach it.
    fn nearest_open_cell(&self, from: Pos) -> Pos {
        let level = &self.floor.level;
        let around = breadth_first(from, Pos::neighbours, |_, to| level.tiles().get(to).is_some());
        around.map(|cell| cell.place).find(|&pos| level.is_open(pos)).unwrap_or(self.floor.you)
    }

    /// Takes damage off your health, and ends the game if none is left.
    pub(super) fn take_damage(&mut self, cause: CauseOfDeath, events: &mut Vec<Event>) {
        let (killer, damage) = match cause {
            CauseOfDeath::Blow { species, damage } => {
                (self.setup.descriptions.monster(species).symbol, damage)
            }
            CauseOfDeath::OwnWand { damage, .. } => ('@', damage),
        };
        let was_low = self.hero.is_low_on_health();
        let health = (self.hero.health - damage).max(0);
        note!(self.floor.queue, "your hp {} to {health}", self.hero.health);
        self.hero.health = health;
        if damage > 0 {
            self.last_hurt = self.turns + 1;
        }
        if self.hero.health == 0 {
            self.cause_of_death = Some(cause);
            self.ending = Some(Ending::Defeated { killer, gold: self.hero.gold });
        } else if self.hero.is_low_on_health() && !was_low {
            events.push(Event::HealthLow);
        }
    }

    /// An ability that acts on every turn belongs in both the `Waits` and the `Tries` arm. One
    /// that acts only when the monster moves or attacks belongs in `Tries`.
    fn take_monster_turn(&mut self, id: Id, events: &mut Vec<Event>) {
        match self.floor.begin_monster_turn(id, &mut self.dice) {
            MonsterTurn::Dead | MonsterTurn::Dazed => {}
            MonsterTurn::Waits => {}
            MonsterTurn::Tries(attempt) => {
                self.carry_out(id, attempt, events);
                self.take_or_destroy(id, events);
            }
        }
    }

    fn carry_out(&mut self, id: Id, attempt: Attempt, events: &mut Vec<Event>) {
        match attempt {
            Attempt::Step(to) => self.floor.monsters.move_to(id, to),
            Attempt::Dig(at) => {
                if self.floor.dig(at) {
                    self.floor.monsters.move_to(id, at);
                }
            }
            Attempt::AttackYou => self.be_attacked(id, events),
            Attempt::Attack(other) => self.push_aside(id, other),
        }
    }

    fn be_attacked(&mut self, id: Id, events: &mut Vec<Event>) {
        let (monster, stats) = (&self.floor.monsters[id], self.stats());
        let (species, from) = (species_of(monster), monster.pos());
        let chance = stats.chance_to_be_hit(monster.speed);
        let blow = self.roll_blow(chance, &[self.setup.descriptions.monster(species).damage]);
        let damage = blow.map(|damage| stats.wound(damage));
        if damage != blow {
            note!(self.floor.queue, ", DEF {}", stats.defence);
        }
        events.push(Event::MonsterAttacked { species, from, damage });
        if let Some(damage) = damage {
            self.take_damage(CauseOfDeath::Blow { species, damage }, events);
        }
    }

    /// Moves monster `id` onto the cell of `other`, which is pushed to a free cell or else swaps
    /// places with it.
    fn push_aside(&mut self, id: Id, other: Id) {
        note!(self.floor.queue, ": runs into {}", self.name(other));
        let (level, you, monsters) = (&self.floor.level, self.floor.you, &mut self.floor.monsters);
        let (from, to) = (monsters[id].pos(), monsters[other].pos());
        if !monsters[id].fits(level, to) {
            return;
        }
        let is_free = |&pos: &Pos| {
            pos != you && monsters.at(pos).is_none() && monsters[other].fits(level, pos)
        };
        match self.dice.pick(&Vec::from_iter(to.neighbours().into_iter().filter(is_free))) {
            Some(aside) => {
                note!(self.floor.queue, ", pushing it");
                monsters.move_to(other, aside);
                monsters.move_to(id, to);
            }
            None if monsters[other].fits(level, from) => {
                note!(self.floor.queue, ", swapping");
                monsters.swap(id, other);
            }
            None => {}
        }
    }

    /// The abilities `PICKUP` and `DESTROY`: the monster takes or destroys the objects under it.
    fn take_or_destroy(&mut self, id: Id, events: &mut Vec<Event>) {
        let (species, pos) = (species_of(&self.floor.monsters[id]), self.floor.monsters[id].pos());
        let description = self.setup.descriptions.monster(species);
        let takes = description.has(Ability::Pickup);
        if !takes && !description.has(Ability::Destroy) {
            return;
        }
        let pile = Vec::from_iter(self.objects.iter().filter(|object| object.pos == pos).copied());
        self.objects.retain(|object| object.pos != pos);
        if !pile.is_empty() {
            let verb = if takes { "takes" } else { "destroys" };
            note!(self.floor.queue, "{verb} {}", text::count(pile.len(), "object"));
        }
        if self.is_fog_lifted || self.memory.sees(pos) {
            for &GroundItem { item, .. } in &pile {
                events.push(if takes {
                    Event::MonsterTook { species, item }
                } else {
                    Event::MonsterDestroyed { species, item }
                });
            }
        }
        if takes {
            let stats = self.monster_stats.get_mut(&id).expect("a living monster has stats");
            stats.loot.extend(&pile);
        }
    }
}
