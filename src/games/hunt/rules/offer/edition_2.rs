//! The offers of a hunt that whomp 0.1.0 began.
//!
//! Its replays hold only their first cave, so all their moves play again only if each pick deals the
//! cave that it did then. Change no table here, nor the order of the dice rolls.

use super::{Difficulty, KINDS, Offer, Rules, kinds_for};
use crate::dice::Dice;
use crate::games::hunt::gear::Gear;

/// The rows that the table of kinds had.
const KINDS_THEN: usize = 8;
/// The prizes of this many of your latest picks are not offered again.
const PICKS_REMEMBERED: usize = 3;

/// For each tier, the mixes of beasts in its dens, and then those that guard a cache.
const MIXES: [(&[&str], &str); 5] = [
    (&["rrr", "rrb", "rrrb"], "rrh"),
    (&["www", "wwb", "rh", "rrh"], "rrh"),
    (&["rrs", "wws", "rhs", "wwrr"], "rrh"),
    (&["wwrb", "rrrs", "rrhs", "wwhb"], "rrrh"),
    (&["wwwb", "wwrsb", "wwhs", "wwhsb"], "wwrh"),
];

pub fn offers(
    number: u32,
    difficulty: Difficulty,
    picked: &[Gear],
    rules: &Rules,
    dice: &mut Dice,
) -> Vec<Offer> {
    let (mixes, cache_mix) = MIXES[difficulty.tier.min(MIXES.len() - 1)];
    let mut mixes = Vec::from_iter(mixes.iter().map(|mix| mix.to_string()));
    let mut kinds = kinds_for(difficulty, &KINDS[..KINDS_THEN]);
    if number == 1 {
        return vec![Offer::new(kinds[0], difficulty, None, mixes, cache_mix.into())];
    }
    let recent = &picked[picked.len().saturating_sub(PICKS_REMEMBERED)..];
    let mut prizes = Vec::from_iter(rules.gear());
    prizes.retain(|gear| gear.info().first_cave <= number && !recent.contains(gear));

    let mut offers = Vec::new();
    for _ in 0..2 {
        let kind = dice.draw(&mut kinds).expect("every grade has two kinds");
        let prize = dice.draw(&mut prizes);
        let own_mixes = (0..2).filter_map(|_| dice.draw(&mut mixes)).collect();
        offers.push(Offer::new(kind, difficulty, prize, own_mixes, cache_mix.into()));
    }
    offers
}
