//! The rules of a quest, as data. The course's game and the full one differ only in these.

use crate::course::descriptions::Roll;
use crate::dungeon::{HEIGHT, WIDTH};
use serde::{Deserialize, Serialize};

/// The weight that you can wear in a new quest without being slowed.
pub const LOAD: i64 = 30;

/// The numbers behind your blows, your armour, your speed and your sight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HeroRules {
    /// Your damage with no weapon.
    pub bare_hands: Roll,
    /// The chance in a hundred that a blow lands between equals.
    pub even_chance: u8,
    /// No blow has a smaller chance.
    pub least_chance: u8,
    /// One part in this many of a blow gets through any armour, so that none makes you safe.
    pub armour_leaks_one_in: u8,
    /// The weight that you can wear without being slowed.
    pub load: u16,
    /// Each such weight past the load, or part of one, costs a point of speed.
    pub weight_per_speed: u16,
    /// No light reaches further. At 10, it just fills a view of 21 rows that is centred on you.
    pub farthest_sight: u8,
    /// A scroll of escape takes you to the farthest of this many random cells.
    pub escape_tries: u8,
}

/// What a save plays by where it names no number, so these never change. To tune new games, set a
/// field in [`QuestRules::full`].
impl Default for HeroRules {
    fn default() -> Self {
        Self {
            bare_hands: Roll::new(0, 1, 4),
            even_chance: 80,
            least_chance: 25,
            armour_leaks_one_in: 4,
            load: 30,
            weight_per_speed: 5,
            farthest_sight: 10,
            escape_tries: 8,
        }
    }
}

impl HeroRules {
    fn is_sound(&self) -> bool {
        (1..=100).contains(&self.least_chance)
            && self.armour_leaks_one_in > 0
            && self.weight_per_speed > 0
    }
}

/// The size of the levels at one depth, and how much is put on them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Storey {
    pub width: i16,
    pub height: i16,
    pub monsters: u16,
    pub objects: u16,
}

/// The rules of one quest, which its save holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuestRules {
    /// From the top down.
    pub storeys: Vec<Storey>,
    /// The stairs go on both ways, and every level is like the first: anything may appear on it, it
    /// has new objects, and it heals nothing. Otherwise the boss waits on the last storey.
    pub is_endless: bool,
    /// Your health at the start, unless `health_in_blows` makes it more.
    pub health: u16,
    /// You survive this many of a middling monster's blows, so that a harsh file still plays.
    pub health_in_blows: u8,
    /// How far you see with no light.
    pub sight: i16,
    /// Whether `HIT`, `DODGE`, `DEF`, `WEIGHT` and a light's `ATTR` count.
    pub numbers_matter: bool,
    /// Whether objects can be used and fired, and gold and containers count.
    pub objects_have_uses: bool,
    /// Whether walking over what you dropped leaves it there.
    pub leaves_dropped: bool,
    #[serde(default)]
    pub hero: HeroRules,
}

impl QuestRules {
    /// Assignments 1.06 to 1.09, as written.
    pub fn course() -> Self {
        Self {
            storeys: vec![Storey { width: WIDTH, height: HEIGHT, monsters: 25, objects: 25 }],
            is_endless: true,
            health: 1000,
            health_in_blows: 0,
            sight: 5,
            numbers_matter: false,
            objects_have_uses: false,
            leaves_dropped: false,
            hero: HeroRules::default(),
        }
    }

    /// The course's game with our additions.
    pub fn full() -> Self {
        let storeys = [
            (80, 21, 7, 10),
            (80, 36, 10, 11),
            (100, 46, 12, 12),
            (120, 58, 14, 13),
            (140, 76, 17, 14),
            (WIDTH, HEIGHT, 20, 15),
        ];
        let storey =
            |(width, height, monsters, objects)| Storey { width, height, monsters, objects };
        Self {
            storeys: storeys.map(storey).into(),
            is_endless: false,
            health: 100,
            health_in_blows: 6,
            sight: 5,
            numbers_matter: true,
            objects_have_uses: true,
            leaves_dropped: true,
            hero: HeroRules { load: LOAD as u16, ..HeroRules::default() },
        }
    }

    /// The depth of the last level, if there is one. The first has depth 1.
    pub fn bottom(&self) -> Option<i32> {
        (!self.is_endless).then_some(self.storeys.len() as i32)
    }

    /// Which of the storeys the levels at `depth` follow.
    pub fn storey_at(&self, depth: i32) -> usize {
        (depth.clamp(1, self.storeys.len() as i32) - 1) as usize
    }

    /// Whether rules from a save can be played by.
    pub(super) fn is_sound(&self) -> bool {
        (1..=100).contains(&self.storeys.len())
            && self.health > 0
            && self.sight > 0
            && self.hero.is_sound()
    }
}
