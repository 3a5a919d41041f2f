//! Combat: blows and wounds, and the monsters' turns with the course's abilities.

use super::actions::{CauseOfDeath, Event};
use super::state::{GroundItem, MonsterStats, Quest, species_of};
use crate::course::descriptions::{Ability, Roll};
use crate::dungeon::Tile;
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

    /// Attacks a monster in melee, or `with` ammunition. The attack can miss. Returns whether it
    /// hit.
    pub(super) fn attack(
        &mut self,
        id: Id,
        rolls: &[Roll],
        with: Option<Item>,
        events: &mut Vec<Event>,
    ) -> bool {
        let chance = self.stats().chance_to_hit(self.floor.monsters[id].speed);
        let damage = self.roll_blow(chance, rolls);
        self.damage_monster(id, damage, with, events);
        damage.is_some()
    }

    /// Damages each of the `caught` monsters with a wand or a scroll, which never misses.
    pub(super) fn blast(&mut self, item: Item, caught: Vec<Id>) -> Vec<Event> {
        let mut events = Vec::new();
        for id in caught {
            note!(self.floor.queue, "blast {}", self.name(id));
            let damage = Some(self.roll_damage(&[item.damage]));
            if self.sees(self.floor.monsters[id].pos()) {
                self.damage_monster(id, damage, Some(item), &mut events);
            } else {
                self.damage_monster(id, damage, Some(item), &mut Vec::new());
                events.push(Event::HitSomethingUnseen);
            }
        }
        events
    }

    /// Carries out what you rolled against a monster, and reports it. `None` is a miss.
    fn damage_monster(
        &mut self,
        id: Id,
        damage: Option<i64>,
        with: Option<Item>,
        events: &mut Vec<Event>,
    ) {
        let (species, at) = (species_of(&self.floor.monsters[id]), self.floor.monsters[id].pos());
        events.push(Event::YouAttacked { species, at, with, damage });
        if let Some(damage) = damage {
            self.take_health(id, damage);
        }
        if self.monster_stats[&id].health > 0 {
            self.wake(id, "is attacked", events);
        } else {
            events.push(Event::Killed { species, at });
            self.kill(id, events);
        }
    }

    /// Takes `damage` off a monster's health. The caller sees to it if none is left.
    pub(super) fn take_health(&mut self, id: Id, damage: i64) {
        let before = self.monster_stats[&id].health;
        note!(self.floor.queue, "its hp {before} to {}", 0.max(before - damage));
        self.stats_of(id).health -= damage;
        self.rouse_if_deeply_wounded(id, before);
    }

    /// Removes a monster. Its loot falls to the floor, and its gold is yours.
    pub(super) fn kill(&mut self, id: Id, events: &mut Vec<Event>) {
        let (species, at) = (species_of(&self.floor.monsters[id]), self.floor.monsters[id].pos());
        let stats = self.remove_monster(id);
        for GroundItem { item, handling, .. } in stats.loot {
            let pos = self.nearest_open_cell(at);
            self.objects.push(GroundItem { pos, item, handling });
            events.push(Event::MonsterDropped { species, item });
        }
        if stats.gold > 0 {
            self.hero.gold = self.hero.gold.saturating_add(stats.gold);
            events.push(Event::GotGold(stats.gold));
        }
        if self.setup.descriptions.monster(species).has(Ability::Boss) {
            self.win();
        }
    }

    /// Takes a monster off the level for good, with all that it has, and counts it as a kill.
    pub(super) fn remove_monster(&mut self, id: Id) -> MonsterStats {
        if self.description_of(id).has(Ability::Unique) {
            self.slain_uniques.insert(species_of(&self.floor.monsters[id]));
        }
        self.floor.monsters.kill_at(self.floor.monsters[id].pos());
        self.kills += 1;
        self.monster_stats.remove(&id).expect("a living monster has stats")
    }

    pub(super) fn win(&mut self) {
        self.ending.get_or_insert(Ending::QuestWon { gold: self.hero.gold });
    }

    /// Where loot falls. A monster with `PASS` may die in rock or over a pit, where you could not
    /// reach it.
    fn nearest_open_cell(&self, from: Pos) -> Pos {
        let level = &self.floor.level;
        let around = breadth_first(from, Pos::neighbours, |_, to| level.tiles().get(to).is_some());
        let mut cells = around.map(|cell| cell.place);
        cells.find(|&pos| level.tiles()[pos].is_open()).unwrap_or(self.floor.you)
    }

    /// Takes damage off your health, and ends the game if none is left.
    pub(super) fn take_damage(&mut self, cause: CauseOfDeath, events: &mut Vec<Event>) {
        let (killer, damage) = match cause {
            CauseOfDeath::Blow { species, damage }
            | CauseOfDeath::MarkedBlow { species, damage } => {
                (self.setup.descriptions.monster(species).symbol, damage)
            }
            CauseOfDeath::OwnWand { damage, .. } => ('@', damage),
            CauseOfDeath::Pit => (Tile::Pit.glyph(), self.hero.health),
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

    fn take_monster_turn(&mut self, id: Id, events: &mut Vec<Event>) {
        let is_dead = self.floor.monsters.get(id).is_none();
        if is_dead || self.take_special_turn(id, events) {
            return;
        }
        // The level's shared senses keep monsters away from pits, so the Wumpus gets his own.
        let is_wumpus = self.description_of(id).has(Ability::Wumpus);
        let shared_senses = is_wumpus.then(|| std::mem::take(&mut self.floor.senses));
        let turn = self.floor.begin_monster_turn(id, &mut self.dice);
        if let Some(senses) = shared_senses {
            self.floor.senses = senses;
        }
        if let MonsterTurn::Tries(attempt) = turn {
            self.carry_out(id, attempt, events);
            self.take_or_destroy(id, events);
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
            self.follow_up_blow(id, events);
        }
    }

    /// Whether a monster can be on `pos`, whoever is there now.
    pub(super) fn can_stand(&self, id: Id, pos: Pos) -> bool {
        let description = self.description_of(id);
        let crosses_pits = description.has(Ability::Pass) || description.has(Ability::Wumpus);
        self.floor.monsters[id].fits(&self.floor.level, pos) && (crosses_pits || !self.is_pit(pos))
    }

    /// Moves monster `id` onto the cell of `other`, which is pushed to a free cell or else swaps
    /// places with it. One that has marked cells stands firm, so that its marks stay true.
    pub(super) fn push_aside(&mut self, id: Id, other: Id) {
        note!(self.floor.queue, ": runs into {}", self.name(other));
        let (from, to) = (self.floor.monsters[id].pos(), self.floor.monsters[other].pos());
        if !self.can_stand(id, to) || self.monster_stats[&other].mood.mark().is_some() {
            return;
        }
        let is_free = |&pos: &Pos| self.is_vacant(pos) && self.can_stand(other, pos);
        let free_cells = Vec::from_iter(to.neighbours().into_iter().filter(is_free));
        match self.dice.pick(&free_cells) {
            Some(aside) => {
                note!(self.floor.queue, ", pushing it");
                self.floor.monsters.move_to(other, aside);
                self.floor.monsters.move_to(id, to);
            }
            None if self.can_stand(other, from) => {
                note!(self.floor.queue, ", swapping");
                self.floor.monsters.swap(id, other);
            }
            None => {}
        }
    }

    /// Whether neither you nor a monster is on `pos`.
    pub(super) fn is_vacant(&self, pos: Pos) -> bool {
        pos != self.floor.you && self.floor.monsters.at(pos).is_none()
    }

    /// The abilities `PICKUP` and `DESTROY`: the monster takes or destroys the objects under it,
    /// unless they are for sale.
    fn take_or_destroy(&mut self, id: Id, events: &mut Vec<Event>) {
        let (species, pos) = (species_of(&self.floor.monsters[id]), self.floor.monsters[id].pos());
        let description = self.setup.descriptions.monster(species);
        let takes = description.has(Ability::Pickup);
        if !takes && !description.has(Ability::Destroy) {
            return;
        }
        let is_at_risk = |object: &GroundItem| object.pos == pos && object.price().is_none();
        let pile = Vec::from_iter(self.objects.iter().copied().filter(is_at_risk));
        self.objects.retain(|object| !is_at_risk(object));
        if !pile.is_empty() {
            let verb = if takes { "takes" } else { "destroys" };
            note!(self.floor.queue, "{verb} {}", text::count(pile.len(), "object"));
        }
        if self.sees(pos) {
            for &GroundItem { item, .. } in &pile {
                events.push(if takes {
                    Event::MonsterTook { species, item }
                } else {
                    Event::MonsterDestroyed { species, item }
                });
            }
        }
        if takes {
            self.stats_of(id).loot.extend(&pile);
        }
    }
}
