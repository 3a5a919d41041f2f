//! How the built-in player chooses what to wear, what to buy, which books to read and what to
//! drop.

use super::Skills;
use crate::course::descriptions::ObjectType;
use crate::games::quest::items::{Inventory, Item, Pocket, Slot, UseEffect};
use crate::games::quest::rules::{Action, Hero, View};
use crate::grid::Pos;

/// A change must raise its strength by this factor, so that rounding errors cannot make it swap two
/// items for ever.
const WORTH_A_TURN: f64 = 1.005;
/// To buy something that is used up is as good as raising its strength by this share for each 100
/// of the price.
const WORTH_OF_SUPPLIES: f64 = 0.08;
/// With fewer shots than this, ammunition is worth buying.
const FEW_SHOTS: i32 = 8;

/// Chooses changes of equipment.
#[derive(Clone, Debug, Default)]
pub struct Equipper {
    /// The inventory and depth at which it last found nothing to change. This saves working it out
    /// again at every step.
    settled: Option<(Inventory, i32)>,
}

impl Equipper {
    pub fn choose(&mut self, view: &View, skills: Skills) -> Option<Action> {
        let inventory = &view.hero.inventory;
        if self
            .settled
            .as_ref()
            .is_some_and(|(settled, depth)| settled == inventory && *depth == view.depth)
        {
            return None;
        }
        let action = make_room(view, skills).or_else(|| best_change(view, skills));
        self.settled = if action.is_none() { Some((inventory.clone(), view.depth)) } else { None };
        action
    }
}

fn best_change(view: &View, skills: Skills) -> Option<Action> {
    let (inventory, likely_monsters) = (&view.hero.inventory, likely_monsters(view));
    let strength_after = |change: &dyn Fn(&mut Hero)| strength_if(change, view, &likely_monsters);
    let mut changes = Vec::new();
    for (pocket, item) in inventory.carried() {
        if view.use_effect(&item) == Ok(UseEffect::Learn) {
            changes.push((strength_after(&|hero| hero.learn(item)), Action::Use(pocket)));
        }
        for slot in inventory.slots_for(&item).into_iter().filter(|_| skills.would_wear(&item)) {
            let strength = strength_after(&|hero| drop(hero.inventory.put_on(item, slot)));
            changes.push((strength, Action::Wear(pocket, slot)));
        }
    }
    for (slot, _) in inventory.worn() {
        let strength = strength_after(&|hero| hero.inventory.take_off(slot));
        changes.push((strength, Action::TakeOff(slot)));
    }
    let (strength, action) = changes.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (strength > strength_after(&|_| ()) * WORTH_A_TURN).then_some(action)
}

/// Its [`strength`] after a change, without the passing bonuses of flasks.
fn strength_if(change: &dyn Fn(&mut Hero), view: &View, likely_monsters: &[(u8, i64)]) -> f64 {
    let mut hero = view.hero.without_flasks();
    change(&mut hero);
    strength(&hero, view, likely_monsters)
}

/// Where the ware lies that would help most, of those that cost at most `budget`.
pub fn best_ware(view: &View, skills: Skills, budget: u32) -> Option<Pos> {
    let mut wares = Vec::from_iter(view.wares().filter(|&(_, price)| price <= budget));
    if wares.is_empty() {
        return None;
    }
    // The view's order changes as wares come into sight, and must not decide a tie.
    wares.sort_by_key(|(object, _)| object.item.row);
    let likely_monsters = likely_monsters(view);
    let strength_after = |change: &dyn Fn(&mut Hero)| strength_if(change, view, &likely_monsters);
    let present = strength_after(&|_| ());
    let (mut best, mut best_gain) = (None, WORTH_A_TURN);
    for (object, price) in wares {
        let (item, mut gains) = (object.item, Vec::new());
        for slot in view.hero.inventory.slots_for(&item) {
            if skills.would_wear(&item) {
                gains.push(
                    strength_after(&|hero| drop(hero.inventory.put_on(item, slot))) / present,
                );
            }
        }
        if item.use_effect() == Some(UseEffect::Learn) {
            gains.push(strength_after(&|hero| hero.learn(item)) / present);
        } else if item.is(ObjectType::Ammunition) {
            let is_needed = view.missile(&item).is_ok() && shots_left(view.hero) < FEW_SHOTS;
            gains.push(if is_needed { 1.0 + 2.0 * WORTH_OF_SUPPLIES } else { 1.0 });
        } else if skills.uses_items && (item.use_effect().is_some() || item.is(ObjectType::Wand)) {
            gains.push(1.0 + WORTH_OF_SUPPLIES * f64::from(price) / 100.0);
        }
        let gain = gains.into_iter().fold(0.0, f64::max);
        if gain > best_gain && view.hero.destination(&item, view.rules).is_some() {
            (best, best_gain) = (Some(object.pos), gain);
        }
    }
    best
}

fn shots_left(hero: &Hero) -> i32 {
    let bundles = hero.inventory.everything().filter(|item| item.is(ObjectType::Ammunition));
    bundles.map(|bundle| bundle.shots()).fold(0, i32::saturating_add)
}

/// Keeps one pocket free, so that it can pick up and judge whatever it finds.
fn make_room(view: &View, skills: Skills) -> Option<Action> {
    let inventory = &view.hero.inventory;
    if inventory.free_pockets() > 0 {
        return None;
    }
    // Wearing or reading something may free a pocket, so that nothing has to be dropped.
    let needs_a_pocket = |action: &Action| match *action {
        Action::Wear(pocket, slot) => inventory
            .in_pocket(pocket)
            .is_some_and(|item| inventory.in_the_way(item, slot).count() > 1),
        action => matches!(action, Action::TakeOff(_)),
    };
    let change = best_change(view, skills);
    if change.is_some_and(|action| !needs_a_pocket(&action)) {
        return change;
    }
    let worth = |&(pocket, item): &(Pocket, Item)| {
        let is_wanted = matches!(change, Some(Action::Wear(wanted, _)) if wanted == pocket);
        let is_consumable = item.is(ObjectType::Wand)
            || item.use_effect().is_some_and(|effect| effect != UseEffect::Learn);
        let is_useful = is_consumable && skills.uses_items
            || item.is(ObjectType::Ammunition) && skills.shoots();
        (is_wanted, is_useful && view.rules.objects_have_uses, item.value)
    };
    let (pocket, _) = inventory.carried().min_by_key(worth)?;
    Some(if view.rules.leaves_dropped { Action::Drop(pocket) } else { Action::Destroy(pocket) })
}

/// The speed and the mean blow of each monster that it may meet here or on the next level.
fn likely_monsters(view: &View) -> Vec<(u8, i64)> {
    let level_index = view.rules.level_index(view.depth);
    let all = view
        .descriptions
        .monsters
        .iter()
        .zip(view.descriptions.monster_levels(view.rules.levels.len()));
    let near = all
        .filter(|(_, levels)| levels.contains(&level_index) || levels.contains(&(level_index + 1)));
    near.map(|(monster, _)| {
        (monster.speed.mean().clamp(1, u8::MAX.into()) as u8, monster.damage.mean())
    })
    .collect()
}

/// The [`strength`] of `hero` at this depth. The screen's advice on what to wear goes by it too.
pub fn strength_here(hero: &Hero, view: &View) -> f64 {
    strength(hero, view, &likely_monsters(view))
}

/// A score for comparing equipment: roughly how many of these monsters the hero could kill before
/// dying.
fn strength(hero: &Hero, view: &View, likely_monsters: &[(u8, i64)]) -> f64 {
    let stats = hero.stats(view.rules);
    // A style is worth about this many plain blows.
    let style = match hero.style() {
        Some(ObjectType::Spear) => 1.45,
        Some(ObjectType::Maul) => 1.3,
        Some(_) => 1.15,
        None => 1.0,
    };
    let blow = style * (stats.damage.0 + stats.damage.1) as f64 / 2.0;
    let shot =
        hero.inventory.in_slot(Slot::Ranged).map_or(0, |bow| bow.damage.mean().max(0)) as f64;
    let harm_taken = |&(speed, blow): &(u8, i64)| {
        let chances = stats.chance_to_be_hit(speed) as f64 / stats.chance_to_hit(speed) as f64;
        chances * f64::from(speed) * stats.wound(blow).max(1) as f64
    };
    let harm = likely_monsters.iter().map(harm_taken).sum::<f64>().max(1.0);
    // A ranged weapon adds the shots before a monster arrives, and a bright light a little more.
    let attack = (blow + shot * 0.7) * (1.0 + f64::from(stats.sight) / 50.0);
    attack * f64::from(stats.speed) * hero.full_health as f64 / harm
}
