//! What the player knows of a quest. The screen and the built-in player see only this.

use super::actions::{CauseOfDeath, Refusal};
use super::hero::{Hero, Missile, Stats};
use super::setup::{Descriptions, Rules};
use super::state::{GroundItem, Handling, MonsterStats, Quest, species_of};
use crate::course::descriptions::{Ability, MonsterDescription, ObjectType};
use crate::dungeon::sight::Sight;
use crate::events::Tick;
use crate::game::{self, Seen};
use crate::games::quest::items::{Bonus, Item, Pocket, Slot, UseEffect};
use crate::grid::{Dir, Pos};
use crate::monsters::Monster;
use crate::travel::route::{Goal, Navigator, Stop, search};

/// A monster in sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Foe<'a> {
    pub seen: Seen,
    pub description: &'a MonsterDescription,
    pub health: i64,
    pub full_health: i64,
    /// The ticks until its next turn, which follow from watching it. `None` if it has no turn due.
    pub due_in: Option<Tick>,
}

/// What the player knows of a quest.
#[derive(Clone, Debug)]
pub struct View<'a> {
    pub cells: game::View<'a>,
    /// The monsters of `cells`, nearest first.
    pub foes: Vec<Foe<'a>>,
    /// The objects on the ground, as you last saw them. The last one on a cell is on top.
    pub objects: &'a [GroundItem],
    pub hero: &'a Hero,
    pub stats: Stats,
    pub rules: &'a Rules,
    pub descriptions: &'a Descriptions,
    pub depth: i32,
    pub deepest: i32,
    /// On the last level, the way to the boss, or to the nearest monster if there is no boss.
    pub boss_direction: Option<Dir>,
    pub is_fog_lifted: bool,
    /// The cells in your own light, even with the fog lifted.
    light: Option<&'a Sight>,
    /// The turn on which you last lost health, or 0.
    pub last_hurt: u32,
    pub cause_of_death: Option<CauseOfDeath>,
}

impl<'a> View<'a> {
    pub fn foe_at(&self, pos: Pos) -> Option<&Foe<'a>> {
        self.foes.iter().find(|foe| foe.seen.pos == pos)
    }

    pub fn objects_at(&self, pos: Pos) -> impl Iterator<Item = &'a GroundItem> + use<'a> {
        self.objects.iter().filter(move |object| object.pos == pos)
    }

    /// The objects that exploring walks to: those that you have not stood on, and those that you
    /// had no room for but now have. Never one that you dropped.
    pub fn to_fetch(&self) -> impl Iterator<Item = &'a GroundItem> {
        self.objects.iter().filter(|object| match object.handling {
            Handling::Untouched => true,
            Handling::PassedOver => self.hero.destination(&object.item, self.rules).is_some(),
            Handling::Dropped => false,
        })
    }

    /// Your stats if you wore `item` in `slot`, which must be one that it fits.
    pub fn if_worn(&self, item: Item, slot: Slot) -> Stats {
        let mut hero = self.hero.clone();
        hero.inventory.put_on(item, slot);
        hero.stats(self.rules)
    }

    pub fn if_taken_off(&self, slot: Slot) -> Stats {
        let mut hero = self.hero.clone();
        hero.inventory.take_off(slot);
        hero.stats(self.rules)
    }

    /// What using `item` would do now, or why it would be refused.
    pub fn use_effect(&self, item: &Item) -> Result<UseEffect, Refusal> {
        let is_unhurt = self.hero.health == self.hero.full_health;
        let sees_a_monster = self.foes.iter().any(|foe| self.can_aim_at(foe.seen.pos));
        match item.use_effect() {
            _ if !self.rules.objects_have_uses => Err(Refusal::NotInTheCourse),
            None => Err(Refusal::NoUse(*item)),
            Some(UseEffect::Eat) if is_unhurt => Err(Refusal::NotHurt),
            Some(UseEffect::Eat) if sees_a_monster => Err(Refusal::NoTimeToEat),
            Some(UseEffect::Drink) if is_unhurt && item.bonus == Bonus::default() => {
                Err(Refusal::NotHurt)
            }
            Some(use_effect) => Ok(use_effect),
        }
    }

    /// Whether `pos` is in your own light, which is as far as anything can be fired.
    pub fn can_aim_at(&self, pos: Pos) -> bool {
        self.cells.map.area().contains(pos) && self.light.is_some_and(|light| light.includes(pos))
    }

    /// What firing `item` would do now, or why it would be refused.
    pub fn missile(&self, item: &Item) -> Result<Missile, Refusal> {
        match self.hero.inventory.in_slot(Slot::Ranged) {
            _ if !self.rules.objects_have_uses => Err(Refusal::NotInTheCourse),
            _ if item.is(ObjectType::Wand) => Ok(Missile::Ball(item.damage)),
            _ if !item.is(ObjectType::Ammunition) => Err(Refusal::NotAMissile(*item)),
            Some(launcher) => Ok(Missile::Shot([launcher.damage, item.damage])),
            None => Err(Refusal::NoRangedWeapon),
        }
    }

    /// All that you could fire now.
    pub fn missiles(&self) -> impl Iterator<Item = (Pocket, Missile)> {
        self.hero
            .inventory
            .carried()
            .filter_map(|(pocket, item)| Some((pocket, self.missile(&item).ok()?)))
    }
}

impl Quest {
    pub(super) fn view(&self) -> View<'_> {
        self.view_with(self.is_fog_lifted)
    }

    /// The view with nothing hidden, for replays and for a game that has ended.
    pub fn lit_view(&self) -> View<'_> {
        self.view_with(true)
    }

    fn view_with(&self, is_fog_lifted: bool) -> View<'_> {
        let mut foes = Vec::new();
        for (id, monster) in self.floor.monsters.iter() {
            if is_fog_lifted || self.memory.sees(monster.pos()) {
                let description = self.setup.descriptions.monster(species_of(monster));
                let seen = Seen { glyph: description.symbol, ..self.floor.seen(id) };
                let MonsterStats { health, full_health, .. } = self.monster_stats[&id];
                let due_in = monster.due.map(|due| due.saturating_sub(self.floor.queue.now()));
                foes.push(Foe { seen, description, health, full_health, due_in });
            }
        }
        let you = self.floor.you;
        foes.sort_by_key(|foe| (foe.seen.pos.steps_to(you), foe.seen.pos.squared_distance(you)));
        let (map, light, objects) = if is_fog_lifted {
            (self.floor.level.tiles(), None, &self.objects)
        } else {
            (&self.memory.map, self.memory.light.as_ref(), &self.objects_as_seen)
        };
        let monsters = foes.iter().map(|foe| foe.seen).collect();
        let marked = Vec::new();
        View {
            cells: game::View {
                map,
                you,
                monsters,
                light,
                cracks_show: false,
                unvisited: &[],
                marked,
            },
            light: self.memory.light.as_ref(),
            foes,
            objects,
            hero: &self.hero,
            stats: self.stats(),
            rules: &self.setup.rules,
            descriptions: &self.setup.descriptions,
            depth: self.depth,
            deepest: self.deepest,
            boss_direction: self.boss_direction(),
            is_fog_lifted,
            last_hurt: self.last_hurt,
            cause_of_death: self.cause_of_death,
        }
    }

    fn boss_direction(&self) -> Option<Dir> {
        if self.setup.rules.bottom() != Some(self.depth) || self.ending.is_some() {
            return None;
        }
        let (you, descriptions) = (self.floor.you, &self.setup.descriptions);
        let order = |monster: &&Monster| {
            (
                !descriptions.monster(species_of(monster)).has(Ability::Boss),
                monster.pos().steps_to(you),
            )
        };
        let source =
            self.floor.monsters.iter().map(|(_, monster)| monster).min_by_key(order)?.pos();
        // An offset under half of the other counts as 0, so that each of the eight directions
        // covers about the same angle.
        let (dx, dy) = (source.x - you.x, source.y - you.y);
        let main = |this: i16, other: i16| if 2 * this.abs() < other.abs() { 0 } else { this };
        you.dir_to(you.shifted(main(dx, dy), main(dy, dx)))
    }
}

impl Navigator for View<'_> {
    fn cells(&self) -> &game::View<'_> {
        &self.cells
    }

    fn step_towards(&self, goal: Goal) -> Result<Dir, Stop> {
        if goal == Goal::Unexplored {
            if let Some(dir) = self.step_to_fetch(|item| !self.is_a_spare(item)) {
                return Ok(dir);
            }
        }
        self.cells.step_towards(goal)
    }

    /// Travel stops whenever this number changes, so any damage stops it.
    fn warnings_heard(&self) -> usize {
        self.last_hurt as usize
    }
}

impl View<'_> {
    /// Whether you already wear an item of this kind. Rings never count, as you can wear two.
    fn is_a_spare(&self, item: &Item) -> bool {
        !item.is(ObjectType::Ring)
            && self.hero.inventory.worn().any(|(_, worn)| worn.row == item.row)
    }

    /// The first step to the nearest object worth fetching, other than one underfoot.
    pub fn step_to_fetch(&self, is_wanted: impl Fn(&Item) -> bool) -> Option<Dir> {
        let mut cells: Vec<Pos> = Vec::new();
        for object in self.to_fetch() {
            if is_wanted(&object.item) && object.pos != self.cells.you {
                cells.push(object.pos);
            }
        }
        if cells.is_empty() {
            return None;
        }
        search(&self.cells, |_, _| true, |pos| cells.contains(&pos)).ok()
    }
}
