//! One object, rolled from its description.

use crate::course::descriptions::{ObjectDescription, ObjectType, Roll};
use crate::dice::Dice;
use serde::{Deserialize, Serialize};
use std::ops::Add;

/// What an object adds to your own numbers. Any of it may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bonus {
    pub hit: i32,
    pub dodge: i32,
    pub defence: i32,
    pub speed: i32,
}

impl Add for Bonus {
    type Output = Bonus;

    fn add(self, other: Bonus) -> Bonus {
        Bonus {
            hit: self.hit.saturating_add(other.hit),
            dodge: self.dodge.saturating_add(other.dodge),
            defence: self.defence.saturating_add(other.defence),
            speed: self.speed.saturating_add(other.speed),
        }
    }
}

/// What using an object up does. It follows from the object's type and numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// A flask heals by its damage, and lends its bonus for [`Item::lasts`] turns.
    Draught,
    /// Food heals by its damage, but only with no monster in sight.
    Meal,
    /// A book gives its bonus for good, and adds its attribute to your full health.
    Lesson,
    /// A scroll with damage hurts every monster in sight.
    Blast,
    /// A scroll with speed takes you far across the level.
    Escape,
    /// Any other scroll maps the level and its objects.
    Survey,
}

/// One object. Its damage is rolled at each blow, and its other numbers were rolled when it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    /// Its row among its game's descriptions of objects.
    pub row: u16,
    /// One bit for each of its types.
    types: u32,
    pub damage: Roll,
    pub bonus: Bonus,
    pub weight: i32,
    /// A light's reach, a wand's charges, a number of arrows, or a container's room.
    pub attribute: i32,
    pub value: i32,
}

impl Item {
    pub fn roll(row: u16, description: &ObjectDescription, dice: &mut Dice) -> Self {
        let mut roll = |it: Roll| it.roll(dice).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Self {
            row,
            types: type_bits(description),
            damage: description.damage,
            bonus: Bonus {
                hit: roll(description.hit),
                dodge: roll(description.dodge),
                defence: roll(description.defence),
                speed: roll(description.speed),
            },
            weight: roll(description.weight),
            attribute: roll(description.attribute),
            value: roll(description.value),
        }
    }

    /// Whether it agrees with its row of `descriptions`, as an object from a save may not.
    pub fn is_among(&self, descriptions: &[ObjectDescription]) -> bool {
        let description = descriptions.get(usize::from(self.row));
        description.is_some_and(|it| type_bits(it) == self.types && it.damage == self.damage)
    }

    pub fn is(&self, object_type: ObjectType) -> bool {
        self.types >> object_type as u32 & 1 == 1
    }

    pub fn takes_both_hands(&self) -> bool {
        self.is(ObjectType::Weapon) && self.is(ObjectType::Offhand)
    }

    pub fn power(&self) -> Option<Power> {
        let scroll = match (self.damage.max() > 0, self.bonus.speed > 0) {
            (true, _) => Power::Blast,
            (false, true) => Power::Escape,
            (false, false) => Power::Survey,
        };
        let powers = [
            (ObjectType::Flask, Power::Draught),
            (ObjectType::Food, Power::Meal),
            (ObjectType::Book, Power::Lesson),
            (ObjectType::Scroll, scroll),
        ];
        powers.into_iter().find(|it| self.is(it.0)).map(|it| it.1)
    }

    /// How often a wand or a bundle of ammunition can still be fired.
    pub fn shots(&self) -> i32 {
        self.attribute.max(1)
    }

    /// The turns for which a flask lends its bonus.
    pub fn lasts(&self) -> u32 {
        self.attribute.max(10).unsigned_abs()
    }
}

fn type_bits(description: &ObjectDescription) -> u32 {
    description.types.iter().fold(0, |bits, &it| bits | 1 << it as u32)
}
