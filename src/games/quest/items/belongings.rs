//! What you wear, in twelve slots, and what you carry, in the pockets of your pack.

use super::item::Item;
use crate::course::descriptions::{Keyword, ObjectType};
use serde::{Deserialize, Serialize};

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
pub struct Belongings {
    worn: [Option<Item>; Slot::ALL.len()],
    pack: Vec<Option<Item>>,
}

impl Default for Belongings {
    fn default() -> Self {
        Self { worn: Default::default(), pack: vec![None; FIRST_POCKETS] }
    }
}

impl Belongings {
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
        self.pack.iter().filter(|it| it.is_none()).count()
    }

    /// Where `item` could be worn, empty slots first.
    pub fn slots_for(&self, item: &Item) -> Vec<Slot> {
        let mut slots = Vec::from_iter(Slot::ALL.into_iter().filter(|slot| slot.takes(item)));
        slots.sort_by_key(|&slot| self.in_slot(slot).is_some());
        slots
    }

    /// What has to come off before `item` can go into `slot`.
    pub fn in_the_way(&self, item: Item, slot: Slot) -> impl Iterator<Item = (Slot, Item)> {
        self.worn().filter(move |&(taken, worn)| match (slot, taken) {
            (Slot::Weapon, Slot::Offhand) => item.takes_both_hands(),
            (Slot::Offhand, Slot::Weapon) => worn.takes_both_hands(),
            _ => taken == slot,
        })
    }

    /// Puts on an item that is not in the pack, and gives back what was in its way.
    pub fn put_on(&mut self, item: Item, slot: Slot) -> Vec<Item> {
        let (slots, removed): (Vec<Slot>, Vec<Item>) = self.in_the_way(item, slot).unzip();
        slots.into_iter().for_each(|slot| self.take_off(slot));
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

    /// Whether belongings from a save could have been put together.
    pub fn is_sound(&self) -> bool {
        let fits = |(slot, item)| self.in_the_way(item, slot).count() == 1 && slot.takes(&item);
        (FIRST_POCKETS..=MOST_POCKETS).contains(&self.pockets()) && self.worn().all(fits)
    }
}
