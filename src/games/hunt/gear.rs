//! Gear: the prizes that caches hold.
//!
//! To add a piece, give it a variant and a row here, both at the end, and write its effect in
//! `beasts/fight.rs` or `rules/turn.rs`. If it needs a key, it also gets an `Action`, and a mode in
//! `screen/gear.rs`. Never move or remove a row, as saves hold a bit for each.
//!
//! A new row does nothing to saves and replays: a hunt stores how many rows it began with, and is
//! offered no others. New hunts above novice may be offered the piece, so their seeds deal other
//! caves than before, which is allowed between releases. A new row needs no new
//! [`edition`](super::rules::Rules::edition). That tells old hunts from new ones when a change to
//! the code would make a stored move end differently, as another effect for an old piece would.

use serde::{Deserialize, Serialize};

/// A prize from a cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gear {
    Spear,
    Boots,
    Shield,
    Cord,
    Pebble,
}

/// What is known about a piece of gear, apart from its effect.
pub struct GearInfo {
    gear: Gear,
    name: &'static str,
    /// Its rule, as the screen shows it.
    rule: &'static str,
    /// The first cave whose cache may hold it.
    pub first_cave: u32,
    /// How many more dens a cave has when this is its prize.
    pub extra_dens: usize,
    /// How much the built-in player wants it. A lost heart is worth 4.
    pub worth_to_bot: i32,
}

/// In the order of the variants. A [`GearSet`] has room for eight.
const GEAR: &[GearInfo] = &[
    GearInfo {
        gear: Gear::Spear,
        name: "spear",
        rule: "A step toward a beast two cells off stabs it.",
        first_cave: 2,
        extra_dens: 1,
        worth_to_bot: 4,
    },
    GearInfo {
        gear: Gear::Boots,
        name: "boots",
        rule: "Once a room, leap two cells, even over a beast.",
        first_cave: 4,
        extra_dens: 1,
        worth_to_bot: 5,
    },
    GearInfo {
        gear: Gear::Shield,
        name: "shield",
        rule: "Once a room, block a line; its beast loses the turn.",
        first_cave: 2,
        extra_dens: 0,
        worth_to_bot: 3,
    },
    GearInfo {
        gear: Gear::Cord,
        name: "cord",
        rule: "A miss comes back at once. Once a room, so does a shot at a beast.",
        first_cave: 2,
        extra_dens: 0,
        worth_to_bot: 2,
    },
    GearInfo {
        gear: Gear::Pebble,
        name: "pebble",
        rule: "Once a cave, learn whether a neighbouring room has a pit.",
        first_cave: 2,
        extra_dens: 0,
        worth_to_bot: 1,
    },
];

impl Gear {
    pub fn all() -> impl Iterator<Item = Gear> {
        GEAR.iter().map(|row| row.gear)
    }

    pub fn info(self) -> &'static GearInfo {
        &GEAR[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.info().name
    }

    pub fn rule(self) -> &'static str {
        self.info().rule
    }
}

/// A set of gear, stored as one bit for each piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GearSet(u8);

impl GearSet {
    pub const EMPTY: GearSet = GearSet(0);

    pub fn has(self, gear: Gear) -> bool {
        self.0 & 1 << gear as u8 != 0
    }

    pub fn with(self, gear: Gear) -> GearSet {
        GearSet(self.0 | 1 << gear as u8)
    }

    pub fn without(self, gear: Gear) -> GearSet {
        self.less(GearSet::EMPTY.with(gear))
    }

    /// The pieces of this set that are not in `other`.
    pub fn less(self, other: GearSet) -> GearSet {
        GearSet(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Gear> {
        Gear::all().filter(move |&gear| self.has(gear))
    }

    /// One bit for each piece, for checksums and for telling states apart.
    pub fn bits(self) -> u8 {
        self.0
    }
}

impl FromIterator<Gear> for GearSet {
    fn from_iter<I: IntoIterator<Item = Gear>>(gear: I) -> Self {
        gear.into_iter().fold(GearSet::EMPTY, GearSet::with)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_the_order_of_the_variants_and_fits_a_set() {
        assert!(GEAR.len() <= u8::BITS as usize);
        for (index, row) in GEAR.iter().enumerate() {
            assert_eq!(row.gear as usize, index, "{}", row.name);
        }
    }

    #[test]
    fn each_piece_keeps_the_bit_that_saves_hold() {
        let pieces = [Gear::Spear, Gear::Boots, Gear::Shield, Gear::Cord, Gear::Pebble];
        assert_eq!(pieces.map(|gear| GearSet::EMPTY.with(gear).bits()), [1, 2, 4, 8, 16]);
    }
}
