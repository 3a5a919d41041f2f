//! Dice as the course writes them: `base+NdS`.

use crate::dice::Dice;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A base, plus `count` dice of `sides` sides. No dice, or no sides, leave the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Roll {
    pub base: i32,
    pub count: u32,
    pub sides: u32,
}

/// Up to this many dice are thrown one by one.
const MOST_THROWN: u32 = 100;

impl Roll {
    /// No result is larger, so thousands of results can be added up in an `i64`.
    pub const CEILING: i64 = 1_000_000_000_000_000;

    pub const fn new(base: i32, count: u32, sides: u32) -> Self {
        Self { base, count, sides }
    }

    /// Throws the dice. Of more than 100, only 100 are thrown. How far they land from their mean is
    /// then scaled by the square root of the ratio, which gives the spread of the whole throw.
    pub fn roll(self, dice: &mut Dice) -> i64 {
        if self.min() == self.max() {
            return self.min();
        }
        let thrown = self.count.min(MOST_THROWN);
        let pips: i128 = (0..thrown).map(|_| dice.below(self.sides as usize) as i128 + 1).sum();
        if thrown == self.count {
            return self.plus_base(pips);
        }
        // Sums are doubled, as the mean of a die may end in a half.
        let doubled_mean = |count: u32| i128::from(count) * (i128::from(self.sides) + 1);
        let doubled_deviation = 2 * pips - doubled_mean(thrown);
        let thousandths = (i128::from(self.count) * 1_000_000 / i128::from(thrown)).isqrt();
        self.plus_base((doubled_mean(self.count) + doubled_deviation * thousandths / 1000) / 2)
    }

    pub fn min(self) -> i64 {
        self.plus_base(if self.sides == 0 { 0 } else { self.count.into() })
    }

    pub fn max(self) -> i64 {
        self.plus_base(i128::from(self.count) * i128::from(self.sides))
    }

    /// The mean, rounded down. `min() + max()` is exactly twice the mean.
    pub fn mean(self) -> i64 {
        (self.min() + self.max()).div_euclid(2)
    }

    fn plus_base(self, pips: i128) -> i64 {
        (i128::from(self.base) + pips).min(Self::CEILING.into()) as i64
    }

    /// Reads `base+NdS` or a bare number, in either case and with spaces between the parts.
    /// The error is advice on what to write.
    pub fn parse(text: &str) -> Result<Self, String> {
        fn number<N: std::str::FromStr>(text: &str) -> Option<N> {
            text.trim().parse().ok()
        }
        let throw = |text: &str| {
            let (count, sides) = text.split_once(['d', 'D'])?;
            Some((number(count)?, number(sides)?))
        };
        let whole = || {
            let (base, rest) = text.rsplit_once('+')?;
            let (count, sides) = throw(rest)?;
            Some(Self::new(number(base)?, count, sides))
        };
        let is_huge = |digits: &str| !digits.is_empty() && digits.parse::<i32>().is_err();
        number(text).map(|base| Self::new(base, 0, 0)).or_else(whole).ok_or_else(|| {
            if let Some((count, sides)) = throw(text) {
                format!("did you mean {}?", Self::new(0, count, sides))
            } else if text.split(|character: char| !character.is_ascii_digit()).any(is_huge) {
                format!("keep each number within {}", i32::MAX)
            } else {
                "write dice as base+NdS, such as 10+2d6".to_owned()
            }
        })
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}+{}d{}", self.base, self.count, self.sides))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_dice_land_between_their_least_and_their_most() {
        let mut dice = Dice::new(1);
        let sizes = [0, 1, 2, 100, 101, 5000, 1_000_000, u32::MAX];
        for base in [i32::MIN, -1, 0, i32::MAX] {
            for (count, sides) in sizes.iter().flat_map(|&count| sizes.map(|sides| (count, sides)))
            {
                let roll = Roll::new(base, count, sides);
                let bounds = roll.min()..=roll.max();
                assert!(bounds.contains(&roll.roll(&mut dice)), "{roll}");
                assert!(bounds.contains(&roll.mean()) && roll.max() <= Roll::CEILING, "{roll}");
            }
        }
        assert_eq!(
            [Roll::new(7, 0, 6), Roll::new(7, 3, 0)].map(|roll| roll.roll(&mut dice)),
            [7, 7]
        );
    }

    #[test]
    fn few_dice_and_many_have_the_mean_and_spread_of_real_ones() {
        let mut dice = Dice::new(2);
        for count in [2, 100, 5000] {
            let roll = Roll::new(-3, count, 6);
            let (mean, variance) = (3.5 * f64::from(count) - 3.0, f64::from(count) * 35.0 / 12.0);
            let errors = Vec::from_iter((0..2000).map(|_| roll.roll(&mut dice) as f64 - mean));
            assert!((errors.iter().sum::<f64>() / 2000.0).abs() < 0.1 * variance.sqrt(), "{roll}");
            let spread = errors.iter().map(|error| error * error).sum::<f64>() / 2000.0;
            assert!((0.9..1.1).contains(&(spread / variance)), "{roll}");
        }
    }
}
