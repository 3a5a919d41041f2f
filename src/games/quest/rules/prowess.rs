//! The sums of combat: who hits how often, how much of a blow gets through, and what missiles do.

use super::rules::HeroRules;
use crate::course::descriptions::Roll;
use crate::grid::{Pos, Rect};

/// Your numbers, with all that you wear, have read and have drunk.
///
/// A monster's `HIT` and `DODGE` are its speed, as its description has neither.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prowess {
    /// The least and the most that one of your blows does.
    pub damage: (i64, i64),
    pub hit: i64,
    pub dodge: i64,
    pub defence: i64,
    pub weight: i64,
    /// The speed that the weight costs, which `speed` already allows for.
    pub burden: i64,
    pub speed: u8,
    pub sight: i16,
    /// Under the course's rules, every blow hits.
    pub can_miss: bool,
    pub rules: HeroRules,
}

/// How a fight with one monster would go, blow for blow, with ordinary luck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duel {
    /// The chances in a hundred that your blow, and its blow, lands.
    pub your_chance: i64,
    pub its_chance: i64,
    /// The blows that you need to kill it, misses included. `None` if you cannot hurt it.
    pub your_blows: Option<i64>,
    pub its_blows: Option<i64>,
    /// The most that one of its blows can take from you.
    pub its_worst: i64,
}

impl Prowess {
    pub fn chance_to_hit(&self, its_speed: u8) -> i64 {
        self.chance(self.hit, its_speed.into())
    }

    pub fn chance_to_be_hit(&self, its_speed: u8) -> i64 {
        self.chance(its_speed.into(), self.dodge)
    }

    fn chance(&self, hit: i64, dodge: i64) -> i64 {
        if !self.can_miss {
            return 100;
        }
        (i64::from(self.rules.even_chance) + hit - dodge).clamp(self.rules.least_chance.into(), 100)
    }

    /// What a blow takes from you. A part of it, rounded up, gets through any armour.
    pub fn wound(&self, blow: i64) -> i64 {
        let parts = i64::from(self.rules.armour_leaks_one_in);
        if blow > 0 { (blow - self.defence).max((blow + parts - 1) / parts) } else { 0 }
    }

    pub fn duel(&self, your_health: i64, its_health: i64, speed: u8, damage: Roll) -> Duel {
        let (your_chance, its_chance) = (self.chance_to_hit(speed), self.chance_to_be_hit(speed));
        let wounds = (self.wound(damage.min()), self.wound(damage.max()));
        Duel {
            your_chance,
            its_chance,
            your_blows: blows_needed(its_health, self.damage, your_chance),
            its_blows: blows_needed(your_health, wounds, its_chance),
            its_worst: wounds.1,
        }
    }
}

fn blows_needed(health: i64, (least, most): (i64, i64), chance: i64) -> Option<i64> {
    // Both sides are 200 times too large: 2 for the mean, and 100 for the chance.
    let per_blow = u128::try_from(least + most).ok().filter(|&it| it > 0)? * chance as u128;
    Some((200 * health.max(0) as u128).div_ceil(per_blow) as i64)
}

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
