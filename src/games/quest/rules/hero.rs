//! You: your health, your belongings, and the numbers that follow from them.

use super::prowess::Prowess;
use super::rules::QuestRules;
use crate::course::descriptions::{ObjectType, Roll};
use crate::events::USUAL_SPEED;
use crate::games::quest::items::{Belongings, Bonus, Item, Pocket, Slot};
use serde::{Deserialize, Serialize};

/// You, apart from where you stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    pub health: i64,
    pub full_health: i64,
    pub kit: Belongings,
    pub gold: u32,
    /// What books have given you.
    pub learnt: Bonus,
    /// What the last flask lends you, and for how many more turns.
    pub draught: Option<(Bonus, u32)>,
}

/// Where an object goes when you pick it up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stowage {
    /// Gold is counted.
    Purse,
    /// A container becomes part of the pack.
    Pack,
    /// Ammunition joins more of its kind.
    Bundle(Pocket),
    FreePocket,
}

impl Hero {
    pub(super) fn new(health: i64) -> Self {
        let (kit, learnt) = (Belongings::default(), Bonus::default());
        Self { health, full_health: health, kit, gold: 0, learnt, draught: None }
    }

    pub fn is_low_on_health(&self) -> bool {
        self.health * 10 <= self.full_health * 3
    }

    /// The dice of one blow. Where a ranged weapon can be fired, its dice count only then.
    pub fn blow(&self, rules: &QuestRules) -> impl Iterator<Item = Roll> + Clone {
        let worn = self.kit.worn().filter(|it| it.0 != Slot::Ranged || !rules.objects_have_uses);
        let hands = self.kit.in_slot(Slot::Weapon).is_none().then_some(rules.hero.bare_hands);
        worn.map(|it| it.1.damage).chain(hands)
    }

    pub fn prowess(&self, rules: &QuestRules) -> Prowess {
        let worn = self.kit.worn().map(|it| it.1);
        let own = self.learnt + self.draught.unwrap_or_default().0;
        let bonus = worn.clone().fold(own, |sum, it| sum + it.bonus);
        let counted = |number: i64| if rules.numbers_matter { number } else { 0 };
        let weight = counted(worn.clone().map(|it| i64::from(it.weight)).sum());
        let overload = (weight - i64::from(rules.hero.load)).max(0) as u64;
        let burden = overload.div_ceil(rules.hero.weight_per_speed.into()) as i64;
        let lights = worn.filter(|it| it.is(ObjectType::Light));
        let reach = counted(lights.map(|it| it.attribute).max().unwrap_or(0).into());
        let blow = |end: fn(Roll) -> i64| self.blow(rules).map(end).sum::<i64>().max(0);
        let usual = i64::from(USUAL_SPEED);
        Prowess {
            damage: (blow(Roll::min), blow(Roll::max)),
            hit: usual + counted(bonus.hit.into()),
            dodge: usual + counted(bonus.dodge.into()),
            defence: counted(bonus.defence.into()),
            weight,
            burden,
            speed: (usual + i64::from(bonus.speed) - burden).clamp(1, u8::MAX.into()) as u8,
            sight: reach.max(rules.sight.into()).min(rules.hero.farthest_sight.into()) as i16,
            can_miss: rules.numbers_matter,
            rules: rules.hero,
        }
    }

    /// `None` if there is no room for it.
    pub fn stowage(&self, item: &Item, rules: &QuestRules) -> Option<Stowage> {
        let is_used_as = |object_type| rules.objects_have_uses && item.is(object_type);
        let bundle = self.kit.carried().find(|it| it.1.row == item.row);
        match bundle {
            _ if is_used_as(ObjectType::Gold) => Some(Stowage::Purse),
            _ if is_used_as(ObjectType::Container) => Some(Stowage::Pack),
            Some((pocket, _)) if is_used_as(ObjectType::Ammunition) => {
                Some(Stowage::Bundle(pocket))
            }
            _ => (self.kit.free_pockets() > 0).then_some(Stowage::FreePocket),
        }
    }

    /// Takes on what a book teaches. No lesson kills.
    pub fn learn(&mut self, book: Item) {
        let vigour = i64::from(book.attribute);
        self.learnt = self.learnt + book.bonus;
        self.full_health = (self.full_health + vigour).clamp(1, Roll::CEILING);
        self.health = (self.health + vigour).clamp(1, self.full_health);
    }

    /// Restores up to `amount` of health, and says how much.
    pub(super) fn heal(&mut self, amount: i64) -> i64 {
        let gain = amount.clamp(0, self.full_health - self.health);
        self.health += gain;
        gain
    }

    /// Whether a hero from a save could be alive, or dead if so told.
    pub(super) fn is_sound(&self, is_dead: bool) -> bool {
        (1..=Roll::CEILING).contains(&self.full_health)
            && (0..=self.full_health).contains(&self.health)
            && (self.health == 0) == is_dead
            && self.kit.is_sound()
    }
}
