//! What can be used or fired just now. The rules and the player's view both ask here.

use super::hero::Hero;
use super::moves::QuestRefusal;
use super::rules::QuestRules;
use crate::descriptions::{ObjectType, Roll};
use crate::grid::{Pos, Rect};
use crate::items::{Bonus, Item, Power, Slot};

/// What firing something does. It reaches any cell in your sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missile {
    /// The dice of the ranged weapon and of its ammunition, at one monster. It can miss.
    Shot([Roll; 2]),
    /// A wand's dice, for everyone on a cell and next to it, yourself included. It never misses.
    Ball(Roll),
}

impl Missile {
    /// The cells that it hurts when it is aimed `at` one.
    pub fn area(self, at: Pos) -> Rect {
        Rect::around(at, matches!(self, Missile::Ball(_)).into())
    }

    /// The least and the most that it does to each victim.
    pub fn damage(self) -> (i64, i64) {
        let [one, other] = match self {
            Missile::Shot(rolls) => rolls,
            Missile::Ball(roll) => [roll, Roll::default()],
        };
        ((one.min() + other.min()).max(0), (one.max() + other.max()).max(0))
    }
}

pub fn missile(hero: &Hero, rules: &QuestRules, item: &Item) -> Result<Missile, QuestRefusal> {
    match hero.kit.in_slot(Slot::Ranged) {
        _ if !rules.objects_have_uses => Err(QuestRefusal::NotInTheCourse),
        _ if item.is(ObjectType::Wand) => Ok(Missile::Ball(item.damage)),
        _ if !item.is(ObjectType::Ammunition) => Err(QuestRefusal::NotAMissile(*item)),
        Some(launcher) => Ok(Missile::Shot([launcher.damage, item.damage])),
        None => Err(QuestRefusal::NoRangedWeapon),
    }
}

pub fn power(
    hero: &Hero,
    rules: &QuestRules,
    item: &Item,
    has_company: bool,
) -> Result<Power, QuestRefusal> {
    let is_whole = hero.health == hero.full_health;
    match item.power() {
        _ if !rules.objects_have_uses => Err(QuestRefusal::NotInTheCourse),
        None => Err(QuestRefusal::NoUse(*item)),
        Some(Power::Meal) if is_whole => Err(QuestRefusal::NotHurt),
        Some(Power::Meal) if has_company => Err(QuestRefusal::NoTimeToEat),
        Some(Power::Draught) if is_whole && item.bonus == Bonus::default() => {
            Err(QuestRefusal::NotHurt)
        }
        Some(power) => Ok(power),
    }
}
