//! Objects in a game: the numbers rolled for each, and the inventory that holds yours.

use crate::course::descriptions::{Keyword, ObjectDescription, ObjectType, Roll};
use crate::dice::Dice;
use serde::{Deserialize, Serialize};
use std::ops::Add;

/// Gear that is better in every other way may be this much heavier, and still be plainly better.
const TRIFLING_WEIGHT: i32 = 5;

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

/// What using an object does. It follows from the object's type and numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UseEffect {
    /// A flask heals by its damage, and lends its bonus for [`Item::duration`] turns.
    Drink,
    /// Food heals by its damage, but only with no monster in sight.
    Eat,
    /// A book gives its bonus for good, and adds its attribute to your full health.
    Learn,
    /// A scroll with damage hurts every monster in sight.
    Blast,
    /// A scroll with speed takes you far across the level.
    Escape,
    /// Any other scroll maps the level and its objects.
    RevealMap,
}

/// One object. Its damage is rolled at each blow, and its other numbers were rolled when it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    /// The index of its description in the game's list of objects.
    pub row: u16,
    /// One bit for each of its types.
    types: u32,
    pub damage: Roll,
    pub bonus: Bonus,
    pub weight: i32,
    /// The course's `ATTR`: a light's radius, a wand's charges, a number of arrows, or the pockets
    /// that a container adds.
    pub attribute: i32,
    pub value: i32,
    /// How many more of the same share its pocket.
    #[serde(default)]
    pub spares: u16,
}

impl Item {
    pub fn roll(row: u16, description: &ObjectDescription, dice: &mut Dice) -> Self {
        let mut roll =
            |formula: Roll| formula.roll(dice).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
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
            spares: 0,
        }
    }

    /// Whether it matches its description. An item from a damaged save may not.
    pub fn is_among(&self, descriptions: &[ObjectDescription]) -> bool {
        let description = descriptions.get(usize::from(self.row));
        description.is_some_and(|own| type_bits(own) == self.types && own.damage == self.damage)
    }

    pub fn is(&self, object_type: ObjectType) -> bool {
        self.types >> object_type as u32 & 1 == 1
    }

    pub fn takes_both_hands(&self) -> bool {
        self.is(ObjectType::Weapon) && self.is(ObjectType::Offhand)
    }

    /// `SPEAR`, `AXE` or `MAUL`, if it is one of them.
    pub fn style(&self) -> Option<ObjectType> {
        ObjectType::STYLES.into_iter().find(|&style| self.is(style))
    }

    /// Whether the two are used up in the same way, and so can share a pocket.
    pub fn stacks_with(&self, other: &Item) -> bool {
        let is_worn = Slot::ALL.iter().any(|slot| slot.takes(self));
        let numbers = |item: &Item| (item.row, item.bonus, item.attribute);
        self.use_effect().is_some() && !is_worn && numbers(self) == numbers(other)
    }

    /// Whether it can only be worn, and not also used, fired, spent or filled.
    pub fn is_only_worn(&self) -> bool {
        use ObjectType::*;
        self.use_effect().is_none()
            && ![Wand, Ammunition, Gold, Container].into_iter().any(|other| self.is(other))
    }

    /// Whether it is the same sort of gear as `other`, and as good in every number. It may be a
    /// little heavier, as better weapons are.
    pub fn outdoes(&self, other: &Item) -> bool {
        let numbers = |item: &Item| {
            let Bonus { hit, dodge, defence, speed } = item.bonus;
            let [hit, dodge, defence, speed, reach] =
                [hit, dodge, defence, speed, item.attribute].map(i64::from);
            [item.damage.min(), item.damage.max(), hit, dodge, defence, speed, reach]
        };
        self.types == other.types
            && other.is_only_worn()
            && self.weight.saturating_sub(other.weight) <= TRIFLING_WEIGHT
            && numbers(self).into_iter().zip(numbers(other)).all(|(own, others)| own >= others)
    }

    /// A rough measure of how good it is to wear, to tell which of two things is plainly worse.
    pub fn worth(&self) -> i64 {
        let Bonus { hit, dodge, defence, speed } = self.bonus;
        let light = if self.is(ObjectType::Light) { self.attribute } else { 0 };
        let weighted = [(hit, 2), (dodge, 2), (defence, 16), (speed, 24), (light, 4)];
        let mut worth = 4 * (self.damage.min() + self.damage.max()) - i64::from(self.weight);
        for (number, importance) in weighted {
            worth += i64::from(number) * importance;
        }
        worth
    }

    pub fn use_effect(&self) -> Option<UseEffect> {
        if self.is(ObjectType::Flask) {
            Some(UseEffect::Drink)
        } else if self.is(ObjectType::Food) {
            Some(UseEffect::Eat)
        } else if self.is(ObjectType::Book) {
            Some(UseEffect::Learn)
        } else if !self.is(ObjectType::Scroll) {
            None
        } else if self.damage.max() > 0 {
            Some(UseEffect::Blast)
        } else if self.bonus.speed > 0 {
            Some(UseEffect::Escape)
        } else {
            Some(UseEffect::RevealMap)
        }
    }

    /// How often a wand or a bundle of ammunition can still be fired.
    pub fn shots(&self) -> i32 {
        self.attribute.max(1)
    }

    /// How many turns a flask's bonus lasts.
    pub fn duration(&self) -> u32 {
        self.attribute.max(10).unsigned_abs()
    }
}

fn type_bits(description: &ObjectDescription) -> u32 {
    description.types.iter().fold(0, |bits, &object_type| bits | 1 << object_type as u32)
}

const FIRST_POCKETS: usize = 10;
/// Containers add room up to this many pockets, which still fit on one screen.
const MOST_POCKETS: usize = 16;

/// A place in the pack, counted from 0. The course calls it a carry slot.
pub type Pocket = usize;

/// The key that names a pocket: `0` to `9`, and then `A` to `F`.
pub fn pocket_key(pocket: Pocket) -> char {
    char::from_digit(pocket as u32, MOST_POCKETS as u32).unwrap_or('?').to_ascii_uppercase()
}

/// A place where something is worn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    Weapon,
    Offhand,
    Ranged,
    Armor,
    Helmet,
    Cloak,
    Gloves,
    Boots,
    Amulet,
    Light,
    LeftRing,
    RightRing,
}

impl Slot {
    pub const ALL: [Slot; 12] = {
        use Slot::*;
        [
            Weapon, Offhand, Ranged, Armor, Helmet, Cloak, Gloves, Boots, Amulet, Light, LeftRing,
            RightRing,
        ]
    };

    /// The key that names it: `a` to `l`.
    pub fn key(self) -> char {
        char::from(b'a' + self as u8)
    }

    pub fn name(self) -> String {
        self.object_type().word().to_lowercase()
    }

    pub fn takes(self, item: &Item) -> bool {
        item.is(self.object_type()) && !(self == Slot::Offhand && item.takes_both_hands())
    }

    fn object_type(self) -> ObjectType {
        use ObjectType::*;
        [Weapon, Offhand, Ranged, Armor, Helmet, Cloak, Gloves, Boots, Amulet, Light, Ring, Ring]
            [self as usize]
    }
}

/// Your equipment and your pack. An object keeps its pocket until it leaves the pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    worn: [Option<Item>; Slot::ALL.len()],
    pack: Vec<Option<Item>>,
}

impl Default for Inventory {
    fn default() -> Self {
        Self { worn: Default::default(), pack: vec![None; FIRST_POCKETS] }
    }
}

impl Inventory {
    pub fn in_slot(&self, slot: Slot) -> Option<Item> {
        self.worn[slot as usize]
    }

    pub fn in_pocket(&self, pocket: Pocket) -> Option<Item> {
        self.pack.get(pocket).copied().flatten()
    }

    pub fn worn(&self) -> impl Iterator<Item = (Slot, Item)> + Clone {
        Slot::ALL.into_iter().filter_map(|slot| Some((slot, self.in_slot(slot)?)))
    }

    pub fn carried(&self) -> impl Iterator<Item = (Pocket, Item)> {
        (0..self.pockets()).filter_map(|pocket| Some((pocket, self.in_pocket(pocket)?)))
    }

    pub fn pockets(&self) -> usize {
        self.pack.len()
    }

    pub fn free_pockets(&self) -> usize {
        self.pack.iter().filter(|pocket| pocket.is_none()).count()
    }

    /// Where `item` could be worn, empty slots first.
    pub fn slots_for(&self, item: &Item) -> Vec<Slot> {
        let mut slots = Vec::from_iter(Slot::ALL.into_iter().filter(|slot| slot.takes(item)));
        slots.sort_by_key(|&slot| self.in_slot(slot).is_some());
        slots
    }

    /// Whether `item` is only for wearing, and each slot that it fits could be filled as well by
    /// something that you have. A weapon of another style has uses of its own, so it is worse
    /// only if the one in your hand is twice as good.
    pub fn has_better_than(&self, item: &Item) -> bool {
        let slots = Vec::from_iter(Slot::ALL.into_iter().filter(|slot| slot.takes(item)));
        let Some(slot) = slots.first().filter(|_| item.is_only_worn()) else { return false };
        let is_as_good = |own: &Item| {
            slot.takes(own) && own.style() == item.style() && own.worth() >= item.worth()
        };
        let is_far_better = |own: Item| own.worth() >= item.worth().max(2 * item.worth());
        self.everything().filter(is_as_good).count() >= slots.len()
            || *slot == Slot::Weapon && self.in_slot(*slot).is_some_and(is_far_better)
    }

    /// All that you wear, and then all that you carry.
    pub fn everything(&self) -> impl Iterator<Item = Item> {
        self.worn().map(|(_, item)| item).chain(self.carried().map(|(_, item)| item))
    }

    /// Takes one object out of a pocket, and leaves any spares there.
    pub fn take_one(&mut self, pocket: Pocket) -> Option<Item> {
        let item = self.in_pocket(pocket)?;
        self.pack[pocket] = item.spares.checked_sub(1).map(|spares| Item { spares, ..item });
        Some(Item { spares: 0, ..item })
    }

    /// What has to come off before `item` can go into `slot`.
    pub fn in_the_way(&self, item: Item, slot: Slot) -> impl Iterator<Item = (Slot, Item)> {
        self.worn().filter(move |&(taken, worn)| match (slot, taken) {
            (Slot::Weapon, Slot::Offhand) => item.takes_both_hands(),
            (Slot::Offhand, Slot::Weapon) => worn.takes_both_hands(),
            _ => taken == slot,
        })
    }

    /// Puts on an item that is not in the pack, and returns what had to come off.
    pub fn put_on(&mut self, item: Item, slot: Slot) -> Vec<Item> {
        let (slots, removed): (Vec<Slot>, Vec<Item>) = self.in_the_way(item, slot).unzip();
        for slot in slots {
            self.take_off(slot);
        }
        self.worn[slot as usize] = Some(item);
        removed
    }

    pub fn take_off(&mut self, slot: Slot) {
        self.worn[slot as usize] = None;
    }

    /// Puts an item into the first free pocket, if there is one.
    pub fn stow(&mut self, item: Item) -> Option<Pocket> {
        let pocket = self.pack.iter().position(Option::is_none)?;
        self.pack[pocket] = Some(item);
        Some(pocket)
    }

    pub fn replace(&mut self, pocket: Pocket, item: Option<Item>) {
        self.pack[pocket] = item;
    }

    pub fn add_pockets(&mut self, more: usize) {
        self.pack.resize(self.pockets().saturating_add(more).min(MOST_POCKETS), None);
    }

    /// Checks an inventory from a save: the pack has a legal size, and all that is worn fits its
    /// slot.
    pub fn is_sound(&self) -> bool {
        let fits = |(slot, item)| self.in_the_way(item, slot).count() == 1 && slot.takes(&item);
        (FIRST_POCKETS..=MOST_POCKETS).contains(&self.pockets()) && self.worn().all(fits)
    }
}
