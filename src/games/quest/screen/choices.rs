//! The best choice in your pack for each need: healing, escaping, wearing and shooting.

use super::{aim, fight};
use crate::dungeon::Tile;
use crate::games::quest::bot::equipment::strength_here;
use crate::games::quest::items::{Bonus, Item, Pocket, Slot, UseEffect};
use crate::games::quest::rules::{Action, Missile, View};

/// A swap that gives something up is advised only if it multiplies your strength by this much.
const CLEAR_GAIN: f64 = 1.1;
/// The same for a weapon of another style. It is more than any style adds to another, so that the
/// choice of style stays yours.
const CLEAR_GAIN_IN_ANOTHER_STYLE: f64 = 1.3;

/// Whether you stand on stairs that would heal you.
pub fn stairs_heal(view: &View) -> bool {
    view.cells.tile(view.cells.you) == Tile::Down
        && !view.rules.is_endless()
        && view.depth == view.deepest
        && missing_health(view) > 0
}

pub fn missing_health(view: &View) -> i64 {
    view.hero.full_health - view.hero.health
}

/// Whether using `item` now would heal you.
pub fn heals(item: &Item, view: &View) -> bool {
    matches!(view.use_effect(item), Ok(UseEffect::Drink | UseEffect::Eat)) && item.damage.max() > 0
}

/// The healing to use in danger. First comes one that is sure to see you through the next turn,
/// then the one that heals most, and then the one that wastes least.
pub fn best_rescue(view: &View) -> Option<Pocket> {
    let merit = |&(pocket, item): &(Pocket, Item)| {
        let (amount, is_plain) = (item.damage.mean(), item.bonus == Bonus::default());
        let is_enough = !view.may_die_of(Action::Use(pocket));
        let is_food = item.use_effect() == Some(UseEffect::Eat);
        (is_enough, amount.min(missing_health(view)), is_food, is_plain, -amount)
    };
    let healing = view.hero.inventory.carried().filter(|(_, item)| heals(item, view));
    healing.max_by_key(merit).map(|(pocket, _)| pocket)
}

/// A scroll or a missile that is sure to see you through the next turn, by killing what threatens
/// you or by taking you away, and the word for what it does. Killing comes first.
pub fn way_out(view: &View) -> Option<(Pocket, &'static str)> {
    let is_sure = |action| !view.may_die_of(action);
    if let Some(foe) = fight::target(view) {
        for (pocket, missile) in view.missiles() {
            let at = aim::best_cell(missile, foe, view);
            if is_sure(Action::Fire(pocket, at)) && !aim::burns_you(missile, at, view) {
                return Some((pocket, "fire"));
            }
        }
    }
    for (use_effect, word) in [(UseEffect::Blast, "blast"), (UseEffect::Escape, "escape")] {
        for (pocket, item) in view.hero.inventory.carried() {
            if view.use_effect(&item) == Ok(use_effect) && is_sure(Action::Use(pocket)) {
                return Some((pocket, word));
            }
        }
    }
    None
}

/// The largest meal of which nothing would be wasted.
pub fn best_meal(view: &View) -> Option<Pocket> {
    let suits = |(_, item): &(Pocket, Item)| {
        view.use_effect(item) == Ok(UseEffect::Eat)
            && (1..=missing_health(view)).contains(&item.damage.max())
    };
    let meals = view.hero.inventory.carried().filter(suits);
    meals.max_by_key(|(_, item)| item.damage.mean()).map(|(pocket, _)| pocket)
}

/// The first object in the pack that has this effect now.
pub fn with_effect(use_effect: UseEffect, view: &View) -> Option<Pocket> {
    let mut carried = view.hero.inventory.carried();
    carried.find(|(_, item)| view.use_effect(item) == Ok(use_effect)).map(|(pocket, _)| pocket)
}

/// Your strength with `item` in `slot`, as a multiple of your strength now. Flasks are left out, as
/// they soon wear off.
fn gain_from(item: Item, slot: Slot, view: &View) -> f64 {
    let mut hero = view.hero.without_flasks();
    let before = strength_here(&hero, view);
    hero.inventory.put_on(item, slot);
    strength_here(&hero, view) / before.max(f64::MIN_POSITIVE)
}

/// Where `item` would do you most good, if it can be worn. An empty slot comes before any other.
pub fn best_slot(item: Item, view: &View) -> Option<Slot> {
    let inventory = &view.hero.inventory;
    let slots = inventory.slots_for(&item);
    let empty = slots.iter().find(|&&slot| inventory.in_the_way(item, slot).next().is_none());
    let gain = |slot: &&Slot| gain_from(item, **slot, view);
    empty.or(slots.iter().max_by(|one, other| gain(one).total_cmp(&gain(other)))).copied()
}

/// Whether wearing `item` in `slot` gains you something for nothing, or far more than it costs.
fn is_a_clear_gain(item: Item, slot: Slot, view: &View) -> bool {
    let needed_to_replace = |(_, old): (Slot, Item)| match old.style() {
        _ if item.outdoes(&old) => 1.0,
        Some(style) if item.style() != Some(style) => CLEAR_GAIN_IN_ANOTHER_STYLE,
        _ => CLEAR_GAIN,
    };
    let replaced = view.hero.inventory.in_the_way(item, slot);
    gain_from(item, slot, view) > replaced.map(needed_to_replace).fold(1.0, f64::max)
}

/// Whether wearing `item` would clearly make you stronger.
pub fn is_an_upgrade(item: Item, view: &View) -> bool {
    best_slot(item, view).is_some_and(|slot| is_a_clear_gain(item, slot, view))
}

/// The object in the pack that would add most to your strength, of those that are a clear gain
/// in a `wanted` slot.
pub fn best_to_wear(view: &View, wanted: impl Fn(Slot) -> bool) -> Option<Pocket> {
    let (mut best, mut best_gain) = (None, 1.0);
    for (pocket, item) in view.hero.inventory.carried() {
        let Some(slot) = best_slot(item, view).filter(|&slot| wanted(slot)) else { continue };
        let gain = gain_from(item, slot, view);
        let is_safe = || !view.may_die_of(Action::Wear(pocket, slot));
        if gain > best_gain && is_a_clear_gain(item, slot, view) && is_safe() {
            (best, best_gain) = (Some(pocket), gain);
        }
    }
    best
}

/// The gear in the pack that you would miss least: it has no other use, and you wear better.
pub fn worst_spare(view: &View) -> Option<Pocket> {
    let mut spares = Vec::new();
    for (pocket, item) in view.hero.inventory.carried() {
        let has_a_use = item.use_effect().is_some() || view.missile(&item).is_ok();
        if let Some(slot) = best_slot(item, view).filter(|_| !has_a_use) {
            spares.push((pocket, gain_from(item, slot, view)));
        }
    }
    let worst = spares.into_iter().min_by(|one, other| one.1.total_cmp(&other.1));
    worst.filter(|&(_, gain)| gain <= 1.0).map(|(pocket, _)| pocket)
}

/// The missile to offer: the kind that you fired last, which is the object in `last_row`, or else
/// the hardest. Ammunition comes before wands, which are scarcer and can hurt you.
pub fn best_missile(view: &View, last_row: Option<u16>) -> Option<Pocket> {
    let health = fight::target(view).map_or(i64::MAX, |foe| foe.health);
    let merit = |&(pocket, missile): &(Pocket, Missile)| {
        let row = view.hero.inventory.in_pocket(pocket).map(|item| item.row);
        let (least, most) = missile.damage();
        // Of two that are sure to kill, the weaker will do.
        let useful = least.min(health) + most.min(health);
        (row == last_row, matches!(missile, Missile::Shot(_)), useful, -most)
    };
    view.missiles().max_by_key(merit).map(|(pocket, _)| pocket)
}
