//! The five pieces of gear, and a set of them.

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

/// The name and the whole rule of each piece.
const LABELS: [(&str, &str); 5] = [
    ("spear", "A step toward a beast two cells off stabs it."),
    ("boots", "Once a room, leap two cells, even over a beast."),
    ("shield", "Once a room, block a line; its beast loses the turn."),
    ("cord", "A miss comes back at once. Once a room, so does a shot at a beast."),
    ("pebble", "Once a cave, learn whether a neighbouring room has a pit."),
];

impl Gear {
    pub const ALL: [Gear; 5] = [Gear::Spear, Gear::Boots, Gear::Shield, Gear::Cord, Gear::Pebble];

    pub fn name(self) -> &'static str {
        LABELS[self as usize].0
    }

    /// Its whole rule, as the screen gives it.
    pub fn rule(self) -> &'static str {
        LABELS[self as usize].1
    }
}

/// A set of gear.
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

    pub fn less(self, other: GearSet) -> GearSet {
        GearSet(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Gear> {
        Gear::ALL.into_iter().filter(move |&gear| self.has(gear))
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
