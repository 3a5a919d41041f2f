//! How the built-in hunter picks its next cave, and what it takes from a cache.

use crate::games::hunt::beasts::Gear;
use crate::games::hunt::rules::{Claim, Deed, HANDS, HuntView, Offer, WUMPUSES};

/// Gear, least useful first.
const BY_WORTH: [Gear; 5] = [Gear::Pebble, Gear::Cord, Gear::Shield, Gear::Spear, Gear::Boots];
const HEART: i32 = 4;
const DEN: i32 = 2;

fn worth(gear: Gear) -> i32 {
    (1..).zip(BY_WORTH).find(|it| it.1 == gear).map_or(0, |it| it.0)
}

/// The pick or the claim that is due, if one is.
pub fn choice(view: &HuntView) -> Option<Deed> {
    let appeal = |it: &Offer| it.prize.map_or(0, |prize| gain(view, prize)) - DEN * it.dens as i32;
    let pick = view.offers().iter().enumerate().max_by_key(|(_, it)| appeal(it)).map(|it| it.0);
    let claim = view.claims().into_iter().max_by_key(|claim| match *claim {
        Claim::Gear { prize, in_place_of } => worth(prize) - in_place_of.map_or(0, worth),
        Claim::Heart => HEART,
    });
    pick.map(Deed::Pick).or(claim.filter(|_| wants_the_cache(view)).map(Deed::Claim))
}

/// Whether this cave's cache is worth a fight.
pub fn wants_the_cache(view: &HuntView) -> bool {
    let is_hurt = view.hearts < view.rules.hearts;
    view.prize().is_some_and(|prize| is_hurt || gain(view, prize) > 1)
}

/// What `prize` adds to the gear carried. In the last cave it comes too late to add anything.
fn gain(view: &HuntView, prize: Gear) -> i32 {
    let dropped = view.kit.iter().map(worth).min().filter(|_| view.kit.iter().count() == HANDS);
    let is_useless = view.kit.has(prize) || view.kills + 1 >= WUMPUSES;
    if is_useless { 0 } else { (worth(prize) - dropped.unwrap_or(0)).max(0) }
}
