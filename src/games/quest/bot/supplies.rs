//! When the built-in player uses flasks, scrolls, wands and food.

use crate::course::descriptions::Ability;
use crate::dungeon::Tile;
use crate::games::quest::items::{Bonus, Item, Pocket, UseEffect};
use crate::games::quest::rules::{Action, Foe, Missile, View};

/// It uses each kind of item when a fight is expected to cost this percentage of its health.
const WORTH_A_CHARGE: i64 = 20;
const WORTH_A_FLASK_OR_SCROLL: i64 = 45;
/// It expects to be caught by one marked blow in this many.
const CAUGHT_ONE_IN: i128 = 4;

fn blows_to_kill(view: &View, foe: &Foe) -> i128 {
    view.forecast(foe).your_blows.unwrap_or(i64::MAX).min(1_000_000).into()
}

/// The damage that you can expect to take while killing it in melee, times 100.
fn expected_damage(view: &View, foe: &Foe) -> i128 {
    let wound = view.stats.wound(foe.description.damage.mean());
    let per_blow = i128::from(wound * view.forecast(foe).its_chance) * i128::from(foe.seen.speed);
    let damage = per_blow * blows_to_kill(view, foe) / i128::from(view.stats.speed);
    if foe.always_marks() && !foe.description.has(Ability::Boss) {
        return damage / CAUGHT_ONE_IN;
    }
    damage
}

/// The percentage of your health that fighting all these monsters is expected to cost.
fn threat<'a>(view: &View, foes: impl IntoIterator<Item = &'a Foe<'a>>) -> i64 {
    let expected_damage: i128 = foes.into_iter().map(|foe| expected_damage(view, foe)).sum();
    (expected_damage / i128::from(view.hero.health.max(1))).min(1000) as i64
}

fn usable<'a>(view: &'a View, use_effect: UseEffect) -> impl Iterator<Item = (Pocket, Item)> + 'a {
    view.hero.inventory.carried().filter(move |(_, item)| view.use_effect(item) == Ok(use_effect))
}

/// Drinks the flask that heals the most.
pub fn heal(view: &View) -> Option<Action> {
    let flasks = usable(view, UseEffect::Drink).filter(|(_, flask)| flask.damage.mean() > 0);
    flasks.max_by_key(|(_, flask)| flask.damage.mean()).map(|(pocket, _)| Action::Use(pocket))
}

pub fn escape(view: &View) -> Option<Action> {
    usable(view, UseEffect::Escape).next().map(|(pocket, _)| Action::Use(pocket))
}

/// Heals, or else escapes, when the next turn could kill.
pub fn rescue(view: &View, foes: &[Foe]) -> Option<Action> {
    let is_about_to_win = matches!(foes, [only] if only.health <= view.stats.damage.0);
    let is_hurt = view.hero.health * 3 < view.hero.full_health * 2;
    heal(view).filter(|_| is_hurt).or_else(|| escape(view).filter(|_| !is_about_to_win))
}

/// Uses a scroll, flask or wand if the fight is dangerous enough to be worth it.
pub fn use_an_item(view: &View, foes: &[Foe]) -> Option<Action> {
    let (you, nearest) = (view.cells.you, &foes[0]);
    let (threat, distance) = (threat(view, foes), nearest.seen.pos.steps_to(you));
    let blow = (view.stats.damage.0 + view.stats.damage.1) / 2;
    if threat >= WORTH_A_FLASK_OR_SCROLL {
        let is_boost = |(_, item): &(Pocket, Item)| item.bonus != Bonus::default();
        let boost = usable(view, UseEffect::Drink).find(is_boost);
        let boost = boost.filter(|_| view.hero.flasks().count() == 0 && distance <= 2);
        let beats_a_blow =
            |(_, item): &(Pocket, Item)| item.damage.mean() * foes.len() as i64 > blow;
        let blast =
            usable(view, UseEffect::Blast).find(|flask| distance > 1 || beats_a_blow(flask));
        if let Some((pocket, _)) = blast.or(boost) {
            return Some(Action::Use(pocket));
        }
    }
    let balls = view.missiles().filter(|(_, missile)| matches!(missile, Missile::Ball(_)));
    let (pocket, ball) =
        balls.max_by_key(|(_, missile)| missile.damage().1).filter(|_| threat >= WORTH_A_CHARGE)?;
    let beats_a_blow =
        |caught: usize| caught > 0 && (distance > 1 || ball.damage().0 * caught as i64 > blow);
    let cells = [nearest.seen.pos].into_iter().chain(nearest.seen.pos.neighbours());
    let cells = cells.filter(|&cell| view.can_aim_at(cell) && !ball.area(cell).contains(you));
    let caught = |at| {
        let hit = view.cells_hit(ball, at);
        foes.iter().filter(|foe| hit.contains(&foe.seen.pos)).count()
    };
    let at = cells.max_by_key(|&cell| caught(cell)).filter(|&cell| beats_a_blow(caught(cell)))?;
    Some(Action::Fire(pocket, at))
}

/// Outside a fight: eats or drinks if no healing would be wasted, or reads a scroll that maps the
/// level.
pub fn recover(view: &View) -> Option<Action> {
    let missing = view.hero.full_health - view.hero.health;
    let is_needed = |item: &Item| (1..=missing).contains(&item.damage.mean());
    // A new depth heals for free, so it eats only when badly hurt, on the last level, or to make
    // room in the pack.
    let is_last_level = view.rules.bottom() == Some(view.depth);
    let is_pack_full = view.hero.inventory.free_pockets() <= 1;
    let is_worn_down = missing * 2 > view.hero.full_health || is_last_level || is_pack_full;
    // A flask is better kept for a fight, unless it would be dropped or the boss is next.
    let is_spare = |(_, item): &(Pocket, Item)| {
        item.bonus == Bonus::default() && (is_last_level || is_pack_full)
    };
    let mut meals =
        usable(view, UseEffect::Eat).chain(usable(view, UseEffect::Drink).filter(is_spare));
    let meal = meals.find(|(_, item)| is_worn_down && is_needed(item));
    let map = usable(view, UseEffect::RevealMap).find(|_| has_much_to_see(view));
    meal.or(map).map(|(pocket, _)| Action::Use(pocket))
}

fn has_much_to_see(view: &View) -> bool {
    let tiles = view.cells.map.cells();
    tiles.iter().filter(|&&tile| tile != Tile::Unknown).count() * 10 < tiles.len()
}
