//! All that differs between the course's game and the full one.

use crate::dungeon::{HEIGHT, WIDTH};
use serde::{Deserialize, Serialize};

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
        (1..=100).contains(&self.storeys.len()) && self.health > 0 && self.sight > 0
    }
}
