//! What the player knows of a quest, and what follows from that alone.

use super::hero::Hero;
use super::lore::Lore;
use super::moves::{Downfall, QuestRefusal};
use super::prowess::{Duel, Missile, Prowess};
use super::rules::QuestRules;
use super::state::{Flesh, Handling, Lying, Quest, species_of};
use crate::course::descriptions::{Ability, MonsterDescription, ObjectType};
use crate::dungeon::sight::Sight;
use crate::game::{Seen, View};
use crate::games::quest::items::{Bonus, Item, Pocket, Power, Slot};
use crate::grid::{Dir, Pos};
use crate::monsters::{Id, Monster};

/// A monster in sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Foe<'a> {
    pub seen: Seen,
    pub description: &'a MonsterDescription,
    pub health: i64,
    pub full_health: i64,
}

/// What the player knows of a quest.
#[derive(Clone, Debug)]
pub struct QuestView<'a> {
    pub cells: View<'a>,
    /// The monsters of `cells`, nearest first.
    pub foes: Vec<Foe<'a>>,
    /// The objects on the ground, as you last saw them. The last one on a cell is on top.
    pub objects: &'a [Lying],
    pub hero: &'a Hero,
    pub prowess: Prowess,
    pub rules: &'a QuestRules,
    pub lore: &'a Lore,
    pub depth: i32,
    pub deepest: i32,
    /// On the last level, the way to the boss, or to the nearest monster if there is no boss.
    pub scent: Option<Dir>,
    pub is_fog_lifted: bool,
    /// The cells in your own light, even with the fog lifted.
    light: Option<&'a Sight>,
    /// The turn on which you last lost health, or 0.
    pub last_hurt: u32,
    pub downfall: Option<Downfall>,
}

impl<'a> QuestView<'a> {
    pub fn foe_at(&self, pos: Pos) -> Option<&Foe<'a>> {
        self.foes.iter().find(|it| it.seen.pos == pos)
    }

    pub fn objects_at(&self, pos: Pos) -> impl Iterator<Item = &'a Lying> + use<'a> {
        self.objects.iter().filter(move |it| it.pos == pos)
    }

    /// What exploring goes to: each object once, and again when there is room for it, but never
    /// one that you dropped.
    pub fn to_fetch(&self) -> impl Iterator<Item = &'a Lying> {
        self.objects.iter().filter(|it| match it.handling {
            Handling::Untouched => true,
            Handling::PassedOver => self.hero.stowage(&it.item, self.rules).is_some(),
            Handling::Dropped => false,
        })
    }

    /// Your numbers if you wore `item`, from the pack or the ground, in one of the kit's `slots_for`.
    pub fn if_worn(&self, item: Item, slot: Slot) -> Prowess {
        let mut hero = self.hero.clone();
        hero.kit.put_on(item, slot);
        hero.prowess(self.rules)
    }

    pub fn if_taken_off(&self, slot: Slot) -> Prowess {
        let mut hero = self.hero.clone();
        hero.kit.take_off(slot);
        hero.prowess(self.rules)
    }

    pub fn duel(&self, foe: &Foe) -> Duel {
        self.prowess.duel(self.hero.health, foe.health, foe.seen.speed, foe.description.damage)
    }

    /// The most that these monsters could take from you before your next turn.
    pub fn worst_turn(&self, foes: &[Foe]) -> i64 {
        let worst = |foe: &Foe| {
            let steps_first = foe.seen.pos.steps_to(self.cells.you) - 1;
            let blows = (i16::from(foe.seen.moves) - steps_first).max(0);
            self.duel(foe).its_worst.saturating_mul(blows.into())
        };
        foes.iter().map(worst).fold(0, i64::saturating_add)
    }

    /// What using `item` would do now, or why it would be refused.
    pub fn power(&self, item: &Item) -> Result<Power, QuestRefusal> {
        let is_whole = self.hero.health == self.hero.full_health;
        let has_company = self.foes.iter().any(|it| self.can_aim_at(it.seen.pos));
        match item.power() {
            _ if !self.rules.objects_have_uses => Err(QuestRefusal::NotInTheCourse),
            None => Err(QuestRefusal::NoUse(*item)),
            Some(Power::Meal) if is_whole => Err(QuestRefusal::NotHurt),
            Some(Power::Meal) if has_company => Err(QuestRefusal::NoTimeToEat),
            Some(Power::Draught) if is_whole && item.bonus == Bonus::default() => {
                Err(QuestRefusal::NotHurt)
            }
            Some(power) => Ok(power),
        }
    }

    /// Whether `pos` is in your own light, which is as far as anything can be fired.
    pub fn can_aim_at(&self, pos: Pos) -> bool {
        self.cells.map.area().contains(pos) && self.light.is_some_and(|it| it.includes(pos))
    }

    /// What firing `item` would do now, or why it would be refused.
    pub fn missile(&self, item: &Item) -> Result<Missile, QuestRefusal> {
        match self.hero.kit.in_slot(Slot::Ranged) {
            _ if !self.rules.objects_have_uses => Err(QuestRefusal::NotInTheCourse),
            _ if item.is(ObjectType::Wand) => Ok(Missile::Ball(item.damage)),
            _ if !item.is(ObjectType::Ammunition) => Err(QuestRefusal::NotAMissile(*item)),
            Some(launcher) => Ok(Missile::Shot([launcher.damage, item.damage])),
            None => Err(QuestRefusal::NoRangedWeapon),
        }
    }

    /// All that you could fire now.
    pub fn missiles(&self) -> impl Iterator<Item = (Pocket, Missile)> {
        self.hero.kit.carried().filter_map(|it| Some((it.0, self.missile(&it.1).ok()?)))
    }
}

impl Quest {
    pub(super) fn view(&self) -> QuestView<'_> {
        self.view_with(self.is_fog_lifted)
    }

    /// The view with nothing hidden, for replays and for a game that has ended.
    pub fn lit_view(&self) -> QuestView<'_> {
        self.view_with(true)
    }

    fn view_with(&self, is_fog_lifted: bool) -> QuestView<'_> {
        let is_shown = |it: &(Id, &Monster)| is_fog_lifted || self.memory.sees(it.1.pos());
        let foe = |(id, monster)| {
            let description = self.setup.lore.monster(species_of(monster));
            let seen = Seen { glyph: description.symbol, ..self.floor.seen(id) };
            let Flesh { health, full_health, .. } = self.flesh[&id];
            Foe { seen, description, health, full_health }
        };
        let mut foes = Vec::from_iter(self.floor.monsters.iter().filter(is_shown).map(foe));
        let you = self.floor.you;
        foes.sort_by_key(|it| (it.seen.pos.steps_to(you), it.seen.pos.squared_distance(you)));
        let (map, light, objects) = match is_fog_lifted {
            true => (self.floor.level.tiles(), None, &self.objects),
            false => (&self.memory.map, self.memory.light.as_ref(), &self.objects_as_seen),
        };
        let monsters = foes.iter().map(|it| it.seen).collect();
        let marked = Vec::new();
        QuestView {
            cells: View { map, you, monsters, light, cracks_show: false, unvisited: &[], marked },
            light: self.memory.light.as_ref(),
            foes,
            objects,
            hero: &self.hero,
            prowess: self.prowess(),
            rules: &self.setup.rules,
            lore: &self.setup.lore,
            depth: self.depth,
            deepest: self.deepest,
            scent: self.scent(),
            is_fog_lifted,
            last_hurt: self.last_hurt,
            downfall: self.downfall,
        }
    }

    fn scent(&self) -> Option<Dir> {
        self.setup.rules.bottom().filter(|&it| it == self.depth && self.ending.is_none())?;
        let (you, lore) = (self.floor.you, &self.setup.lore);
        let order = |it: &&Monster| {
            (!lore.monster(species_of(it)).has(Ability::Boss), it.pos().steps_to(you))
        };
        let source = self.floor.monsters.iter().map(|it| it.1).min_by_key(order)?.pos();
        // An offset under half of the other is ignored, which gives eight even points of the compass.
        let (dx, dy) = (source.x - you.x, source.y - you.y);
        let main = |this: i16, other: i16| if 2 * this.abs() < other.abs() { 0 } else { this };
        you.dir_to(you.shifted(main(dx, dy), main(dy, dx)))
    }
}
