//! What the player knows of a quest. The screen and the built-in player see only this.

use super::abilities::{Mark, Mood, marked_blow};
use super::actions::{CauseOfDeath, Refusal};
use super::hero::{Hero, Missile, Stats};
use super::setup::{Descriptions, Rules};
use super::state::{GroundItem, Handling, MonsterStats, Quest, species_of};
use super::weapons::cells_struck;
use crate::course::descriptions::{Ability, MonsterDescription, ObjectType, Roll};
use crate::dungeon::Tile;
use crate::dungeon::sight::Sight;
use crate::events::Tick;
use crate::game::{self, Condition, Seen};
use crate::games::quest::items::{Bonus, Item, Pocket, Slot, UseEffect};
use crate::grid::{Dir, Pos, Rect};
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
    /// The blow that it will strike right after your next move. [`View::marks_of`] has its cells.
    pub mark: Option<Mark>,
    /// It is making for another room, and fights only if you are in its way.
    pub is_running: bool,
    /// It has just struck a line, and cannot mark another on its next turn.
    pub is_winded: bool,
}

impl Foe<'_> {
    pub fn is_asleep(&self) -> bool {
        self.seen.condition == Condition::Asleep
    }

    /// The dice of a blow that it has marked, which cannot miss.
    pub fn marked_blow(&self) -> Roll {
        marked_blow(self.description)
    }

    /// Whether it marks every blow, and so cannot hurt you without a move's warning.
    pub fn always_marks(&self) -> bool {
        self.description.has(Ability::Heavy)
    }
}

/// How near the Wumpus is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Smell {
    Faint,
    /// He is near enough for a shot to wake him.
    Strong,
}

/// The smell that leads to the Wumpus.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trail {
    pub end: Pos,
    /// Whether he is awake.
    pub is_fresh: bool,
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
    /// The way to a Wumpus is known only while you smell him.
    pub boss_direction: Option<Dir>,
    pub smell: Option<Smell>,
    /// The room of the sleeping Wumpus, which you can tell by its stench once you are at its door.
    pub lair_ahead: Option<Rect>,
    /// Only exploring uses it, a step at a time.
    trail: Option<Trail>,
    /// Whether your room has a pit that you have not found. You see one before you are next to it.
    pub feels_draft: bool,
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
    /// had no room for but now have. Never one that you dropped, that is for sale, or that is worse
    /// than what you have.
    pub fn to_fetch(&self) -> impl Iterator<Item = &'a GroundItem> {
        self.objects.iter().filter(|object| match object.handling {
            _ if self.hero.would_leave(&object.item, self.rules) => false,
            Handling::Untouched => true,
            Handling::PassedOver => self.hero.destination(&object.item, self.rules).is_some(),
            Handling::Dropped | Handling::ForSale { .. } => false,
        })
    }

    /// The objects that you know to be on a shrine or the rack, each with its price.
    pub fn wares(&self) -> impl Iterator<Item = (&'a GroundItem, u32)> + use<'a> {
        self.objects.iter().filter_map(|object| Some((object, object.price()?)))
    }

    /// The place in the pile under you of the object that is for sale, if one is.
    pub fn ware_underfoot(&self) -> Option<usize> {
        self.objects_at(self.cells.you).position(|object| object.price().is_some())
    }

    /// Whether `pos` is known to hold no rock. Blows and missiles cross such cells, pits included.
    pub fn is_clear(&self, pos: Pos) -> bool {
        self.cells.tile(pos).is_open() || self.cells.tile(pos) == Tile::Pit
    }

    /// The known cells that a monster has marked.
    pub fn marks_of(&self, foe: &Foe) -> Vec<Pos> {
        foe.mark.map_or(Vec::new(), |mark| mark.cells(foe.seen.pos, |pos| self.is_clear(pos)))
    }

    /// The blow that a monster would mark on its next free turn, if it were awake and you were on
    /// `you`.
    pub fn would_mark(&self, foe: &Foe, you: Pos) -> Option<Mark> {
        let is_winded = foe.is_winded || foe.mark.is_some_and(Mark::is_a_line);
        Mark::chosen_by(foe.description, foe.seen.pos, you, |pos| self.is_clear(pos))
            .filter(|mark| !(is_winded && mark.is_a_line()))
    }

    /// Whether a step from `mark` to `you` would be answered by a charge too wide to dodge.
    pub fn would_follow_through(&self, foe: &Foe, mark: Mark, you: Pos) -> bool {
        let is_clear = |pos| self.is_clear(pos);
        mark.follow_through(self.rules, foe.description, foe.seen.pos, you, is_clear).is_some()
    }

    /// Whether ending this move on `you` would bring such a charge from any monster.
    pub fn invites_a_charge(&self, you: Pos) -> bool {
        let would_charge =
            |foe: &Foe| foe.mark.is_some_and(|mark| self.would_follow_through(foe, mark, you));
        self.foes.iter().any(would_charge)
    }

    /// The monsters that a step this way would attack. With none, it really is a step.
    pub fn struck_by(&self, dir: Dir) -> Vec<&Foe<'a>> {
        let has_foe = |pos| self.foe_at(pos).is_some();
        let is_clear = |pos| self.is_clear(pos);
        let cells = cells_struck(self.hero.style(), self.cells.you, dir, is_clear, has_foe);
        cells.into_iter().filter_map(|pos| self.foe_at(pos)).collect()
    }

    /// The cells that a missile would hurt, for all you know.
    pub fn cells_hit(&self, missile: Missile, at: Pos) -> Vec<Pos> {
        missile.cells(at, self.rules, |pos| self.cells.tile(pos) == Tile::Rock)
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
                let mut seen = Seen { glyph: description.symbol, ..self.floor.seen(id) };
                let MonsterStats { health, full_health, mood, .. } = self.monster_stats[&id];
                if mood == Mood::Asleep {
                    seen.condition = Condition::Asleep;
                }
                let (mark, is_running) = (mood.mark(), matches!(mood, Mood::Running(_)));
                let due_in = monster.due.map(|due| due.saturating_sub(self.floor.queue.now()));
                let is_winded = mood == Mood::Winded;
                foes.push(Foe {
                    seen,
                    description,
                    health,
                    full_health,
                    due_in,
                    mark,
                    is_running,
                    is_winded,
                });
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
        let mut view = View {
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
            smell: self.smell(),
            lair_ahead: self.lair_ahead(),
            trail: self.trail(),
            feels_draft: self.feels_draft(),
            is_fog_lifted,
            last_hurt: self.last_hurt,
            cause_of_death: self.cause_of_death,
        };
        view.cells.marked = view.foes.iter().flat_map(|foe| view.marks_of(foe)).collect();
        view
    }

    pub(super) fn feels_draft(&self) -> bool {
        let Some(room) = self.room_at(self.floor.you) else { return false };
        let mut pits = self.floor.level.tiles().find_in(room, Tile::Pit);
        pits.any(|pos| self.memory.map[pos] != Tile::Pit)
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
        let boss = self.floor.monsters.iter().map(|(_, monster)| monster).min_by_key(order)?;
        if descriptions.monster(species_of(boss)).has(Ability::Wumpus) && self.smell().is_none() {
            return None;
        }
        let source = boss.pos();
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
        if goal != Goal::Unexplored {
            return self.cells.step_towards(goal);
        }
        // A Wumpus who is awake comes before the unknown, and one who is asleep comes after it.
        let follow = |trail: Trail| {
            search(&self.cells, |_, _| true, |pos| pos.steps_to(trail.end) <= 1).ok()
        };
        let fetch = self.step_to_fetch(|item| !self.is_a_spare(item));
        match fetch.or_else(|| self.trail.filter(|trail| trail.is_fresh).and_then(follow)) {
            Some(dir) => Ok(dir),
            None => self
                .cells
                .step_towards(goal)
                .or_else(|stop| self.trail.and_then(follow).ok_or(stop)),
        }
    }

    /// Travel stops whenever this number changes, so any damage stops it.
    fn warnings_heard(&self) -> usize {
        self.last_hurt as usize
    }
}

impl View<'_> {
    /// Whether you already wear an item of this kind. Rings never count, as you can wear two.
    /// Any weapon counts that is no better than the one in your hand.
    fn is_a_spare(&self, item: &Item) -> bool {
        let inventory = &self.hero.inventory;
        let is_only_a_weapon = item.is_only_worn() && inventory.slots_for(item) == [Slot::Weapon];
        let in_hand = inventory.in_slot(Slot::Weapon).filter(|_| is_only_a_weapon);
        in_hand.is_some_and(|own| own.worth() >= item.worth())
            || !item.is(ObjectType::Ring) && inventory.worn().any(|(_, worn)| worn.row == item.row)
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
