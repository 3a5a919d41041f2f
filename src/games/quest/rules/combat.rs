//! Your blows, and the monsters' turns.

use super::moves::{Downfall, QuestEvent};
use super::state::{Lying, Quest, species_of};
use crate::course::descriptions::{Ability, Roll};
use crate::events::{Actor, EventQueue, World};
use crate::game::Ending;
use crate::game::floor::Attempt;
use crate::games::quest::items::Item;
use crate::grid::{Pos, breadth_first};
use crate::monsters::Id;

impl World for Quest {
    type Event = QuestEvent;

    fn queue(&mut self) -> &mut EventQueue {
        &mut self.floor.queue
    }

    fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn take_turn(&mut self, actor: Actor, events: &mut Vec<QuestEvent>) {
        if let Actor::Monster(id) = actor {
            self.move_monster(id, events);
        }
    }
}

impl Quest {
    /// The sum of some dice, but never less than nothing.
    pub(super) fn roll_damage(&mut self, rolls: impl IntoIterator<Item = Roll>) -> i64 {
        rolls.into_iter().map(|it| it.roll(&mut self.dice)).sum::<i64>().max(0)
    }

    /// Rolls the damage of a blow that lands with `chance` in a hundred. `None` is a miss.
    fn roll_blow(&mut self, chance: i64, rolls: &[Roll]) -> Option<i64> {
        let lands = chance >= 100 || (self.dice.below(100) as i64) < chance;
        lands.then(|| self.roll_damage(rolls.iter().copied()))
    }

    /// A blow or a shot with these dice, which can miss.
    pub(super) fn attack(&mut self, id: Id, rolls: &[Roll], with: Option<Item>) -> Vec<QuestEvent> {
        let chance = self.prowess().chance_to_hit(self.floor.monsters[id].speed);
        let damage = self.roll_blow(chance, rolls);
        self.strike(id, damage, with)
    }

    /// Hurts each of the `caught` monsters, without fail.
    pub(super) fn blast(&mut self, item: Item, caught: Vec<Id>) -> Vec<QuestEvent> {
        let hurt = |id| {
            let damage = self.roll_damage([item.damage]);
            self.strike(id, Some(damage), Some(item))
        };
        caught.into_iter().flat_map(hurt).collect()
    }

    fn strike(&mut self, id: Id, damage: Option<i64>, with: Option<Item>) -> Vec<QuestEvent> {
        let (species, at) = (species_of(&self.floor.monsters[id]), self.floor.monsters[id].pos());
        let mut events = vec![QuestEvent::Struck { species, at, with, damage }];
        let flesh = self.flesh.get_mut(&id).expect("a living monster has flesh");
        flesh.health -= damage.unwrap_or(0);
        if flesh.health > 0 {
            return events;
        }
        let loot = std::mem::take(&mut flesh.loot);
        self.flesh.remove(&id);
        self.floor.monsters.kill_at(at);
        self.kills += 1;
        events.push(QuestEvent::Killed { species, at });
        for Lying { item, handling, .. } in loot {
            let pos = self.nearest_open_cell(at);
            self.objects.push(Lying { pos, item, handling });
            events.push(QuestEvent::LetFall { species, item });
        }
        let description = self.setup.lore.monster(species);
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

    /// A passing monster may die inside rock, where nobody could fetch what it drops.
    fn nearest_open_cell(&self, from: Pos) -> Pos {
        let level = &self.floor.level;
        let around = breadth_first(from, Pos::neighbours, |_, to| level.tiles().get(to).is_some());
        around.map(|it| it.place).find(|&it| level.is_open(it)).unwrap_or(self.floor.you)
    }

    pub(super) fn suffer(&mut self, cause: Downfall, events: &mut Vec<QuestEvent>) {
        let (killer, damage) = match cause {
            Downfall::Blow { species, damage } => (self.setup.lore.monster(species).symbol, damage),
            Downfall::OwnWand { damage, .. } => ('@', damage),
        };
        let was_low = self.hero.is_low_on_health();
        self.hero.health = (self.hero.health - damage).max(0);
        if damage > 0 {
            self.last_hurt = self.turns + 1;
        }
        if self.hero.health == 0 {
            self.downfall = Some(cause);
            self.ending = Some(Ending::Defeated { killer, gold: self.hero.gold });
        } else if self.hero.is_low_on_health() && !was_low {
            events.push(QuestEvent::Weakened);
        }
    }

    fn move_monster(&mut self, id: Id, events: &mut Vec<QuestEvent>) {
        let Some(attempt) = self.floor.begin_monster_turn(id, &mut self.dice) else { return };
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
        self.take_or_destroy(id, events);
    }

    fn be_attacked(&mut self, id: Id, events: &mut Vec<QuestEvent>) {
        let (monster, prowess) = (&self.floor.monsters[id], self.prowess());
        let (species, from) = (species_of(monster), monster.pos());
        let chance = prowess.chance_to_be_hit(monster.speed);
        let blow = self.roll_blow(chance, &[self.setup.lore.monster(species).damage]);
        let damage = blow.map(|it| prowess.wound(it));
        events.push(QuestEvent::Attacked { species, from, damage });
        if let Some(damage) = damage {
            self.suffer(Downfall::Blow { species, damage }, events);
        }
    }

    /// Takes the other's cell, by pushing it to a free one or else by swapping with it.
    fn push_aside(&mut self, id: Id, other: Id) {
        let (level, you, monsters) = (&self.floor.level, self.floor.you, &mut self.floor.monsters);
        let (from, to) = (monsters[id].pos(), monsters[other].pos());
        if !monsters[id].fits(level, to) {
            return;
        }
        let is_free =
            |&it: &Pos| it != you && monsters.at(it).is_none() && monsters[other].fits(level, it);
        match self.dice.pick(&Vec::from_iter(to.neighbours().into_iter().filter(is_free))) {
            Some(aside) => {
                monsters.move_to(other, aside);
                monsters.move_to(id, to);
            }
            None if monsters[other].fits(level, from) => monsters.swap(id, other),
            None => {}
        }
    }

    /// Lets a monster take or ruin the objects under it.
    fn take_or_destroy(&mut self, id: Id, events: &mut Vec<QuestEvent>) {
        let (species, pos) = (species_of(&self.floor.monsters[id]), self.floor.monsters[id].pos());
        let description = self.setup.lore.monster(species);
        let takes = description.has(Ability::Pickup);
        if !takes && !description.has(Ability::Destroy) {
            return;
        }
        let pile = Vec::from_iter(self.objects.iter().filter(|it| it.pos == pos).copied());
        self.objects.retain(|it| it.pos != pos);
        if self.is_fog_lifted || self.memory.sees(pos) {
            events.extend(pile.iter().map(|&Lying { item, .. }| match takes {
                true => QuestEvent::Snatched { species, item },
                false => QuestEvent::Ruined { species, item },
            }));
        }
        if let Some(flesh) = self.flesh.get_mut(&id).filter(|_| takes) {
            flesh.loot.extend(&pile);
        }
    }
}
