//! How the built-in player fights, and when it uses flasks, scrolls, wands and food.

use super::Skills;
use crate::course::descriptions::Ability;
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::quest::items::{Bonus, Item, Pocket, UseEffect};
use crate::games::quest::rules::{Action, Foe, Missile, View};
use crate::travel::route::search;

/// How many turns it waits for a monster to step next to it, which gives it the first blow. Some
/// monsters never come.
const PATIENCE: u32 = 2;
/// It uses each kind of item when a fight is expected to cost this percentage of its health.
const WORTH_AN_ARROW: i64 = 4;
const WORTH_A_CHARGE: i64 = 20;
const WORTH_A_FLASK_OR_SCROLL: i64 = 45;

/// Chooses the moves of a fight, and counts how long it has stood waiting.
#[derive(Clone, Debug, Default)]
pub struct Fighter {
    turns_waited: u32,
}

impl Fighter {
    /// The next action of a fight, or `None` if there is nothing to fight.
    pub fn choose(&mut self, view: &View, skills: Skills, is_leaving: bool) -> Option<Action> {
        let you = view.cells.you;
        let foes = Vec::from_iter(view.foes.iter().filter(|foe| is_a_danger(view, foe)).copied());
        let Some(nearest) = foes.first() else {
            self.turns_waited = 0;
            return None;
        };
        let is_desperate = view.hero.health <= view.worst_case_damage(&foes);
        let heals_below = view.rules.bottom().is_some() && view.depth == view.deepest;
        if view.cells.tile(you) == Tile::Down && (is_leaving || is_desperate && heals_below) {
            return Some(Action::Walk(Move::Descend));
        }
        let adjacent = foes.iter().filter(|foe| foe.seen.pos.steps_to(you) == 1);
        // Attack first the monster that does the most harm for the time that it takes to kill.
        let target = adjacent
            .max_by_key(|foe| expected_damage(view, foe) / blows_to_kill(view, foe).pow(2).max(1));
        if skills.uses_items {
            if is_desperate {
                if let Some(action) = rescue(view, &foes) {
                    return Some(action);
                }
            }
            if let Some(action) = use_an_item(view, &foes) {
                return Some(action);
            }
        }
        if is_leaving && can_walk_away(view, &foes) {
            return None;
        }
        if let Some(foe) = target {
            self.turns_waited = 0;
            return you.dir_to(foe.seen.pos).map(|dir| Action::Walk(Move::Step(dir)));
        }
        if let Some(action) = shoot(view, nearest) {
            return Some(action);
        }
        if nearest.seen.pos.steps_to(you) == 2 {
            self.turns_waited += 1;
            if self.turns_waited <= PATIENCE {
                return Some(Action::Walk(Move::Rest));
            }
        }
        None
    }
}

/// Whether a monster is worth fighting: it is within sight, and it can hurt you, dies quickly or is
/// a boss.
fn is_a_danger(view: &View, foe: &Foe) -> bool {
    let forecast = view.forecast(foe);
    let dies_quickly = forecast.your_blows.is_some_and(|blows| blows < 100);
    foe.seen.pos.steps_to(view.cells.you) <= view.stats.sight
        && (forecast.its_worst > 0 || dies_quickly || foe.description.has(Ability::Boss))
}

fn blows_to_kill(view: &View, foe: &Foe) -> i128 {
    view.forecast(foe).your_blows.unwrap_or(i64::MAX).min(1_000_000).into()
}

/// The damage that you can expect to take while killing it in melee, times 100.
fn expected_damage(view: &View, foe: &Foe) -> i128 {
    let wound = view.stats.wound(foe.description.damage.mean());
    let per_blow = i128::from(wound * view.forecast(foe).its_chance) * i128::from(foe.seen.speed);
    per_blow * blows_to_kill(view, foe) / i128::from(view.stats.speed)
}

/// The percentage of your health that fighting all these monsters is expected to cost.
fn threat<'a>(view: &View, foes: impl IntoIterator<Item = &'a Foe<'a>>) -> i64 {
    let expected_damage: i128 = foes.into_iter().map(|foe| expected_damage(view, foe)).sum();
    (expected_damage / i128::from(view.hero.health.max(1))).min(1000) as i64
}

fn usable<'a>(view: &'a View, use_effect: UseEffect) -> impl Iterator<Item = (Pocket, Item)> + 'a {
    view.hero.inventory.carried().filter(move |(_, item)| view.use_effect(item) == Ok(use_effect))
}

/// Heals, or else escapes, when the next turn could kill.
fn rescue(view: &View, foes: &[Foe]) -> Option<Action> {
    let is_about_to_win = matches!(foes, [only] if only.health <= view.stats.damage.0);
    let flasks = usable(view, UseEffect::Drink).filter(|(_, flask)| flask.damage.mean() > 0);
    let is_hurt = view.hero.health * 3 < view.hero.full_health * 2;
    let flask = flasks.max_by_key(|(_, item)| item.damage.mean()).filter(|_| is_hurt);
    let escape = || usable(view, UseEffect::Escape).next().filter(|_| !is_about_to_win);
    flask.or_else(escape).map(|(pocket, _)| Action::Use(pocket))
}

/// Uses a scroll, flask or wand if the fight is dangerous enough to be worth it.
fn use_an_item(view: &View, foes: &[Foe]) -> Option<Action> {
    let (you, nearest) = (view.cells.you, &foes[0]);
    let (threat, distance) = (threat(view, foes), nearest.seen.pos.steps_to(you));
    let blow = (view.stats.damage.0 + view.stats.damage.1) / 2;
    if threat >= WORTH_A_FLASK_OR_SCROLL {
        let is_boost = |(_, item): &(Pocket, Item)| item.bonus != Bonus::default();
        let boost = usable(view, UseEffect::Drink).find(is_boost);
        let boost = boost.filter(|_| view.hero.flask_bonus.is_none() && distance <= 2);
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
    let beats_a_blow = |caught: usize| distance > 1 || ball.damage().0 * caught as i64 > blow;
    let cells = [nearest.seen.pos].into_iter().chain(nearest.seen.pos.neighbours());
    let cells = cells.filter(|&cell| view.can_aim_at(cell) && !ball.area(cell).contains(you));
    let caught = |at| foes.iter().filter(|foe| ball.area(at).contains(foe.seen.pos)).count();
    let at = cells.max_by_key(|&cell| caught(cell)).filter(|&cell| beats_a_blow(caught(cell)))?;
    Some(Action::Fire(pocket, at))
}

fn shoot(view: &View, foe: &Foe) -> Option<Action> {
    let shots = view.missiles().filter(|(_, missile)| matches!(missile, Missile::Shot(_)));
    let (pocket, _) = shots.max_by_key(|(_, missile)| missile.damage().1)?;
    let is_worth_it = threat(view, [foe]) >= WORTH_AN_ARROW && view.can_aim_at(foe.seen.pos);
    is_worth_it.then_some(Action::Fire(pocket, foe.seen.pos))
}

/// Whether the first step towards the stairs is out of every monster's reach.
fn can_walk_away(view: &View, foes: &[Foe]) -> bool {
    let cells = &view.cells;
    search(cells, |_, _| true, |pos| cells.tile(pos) == Tile::Down).is_ok_and(|dir| {
        let next = cells.you + dir;
        foes.iter().all(|foe| foe.seen.pos != next && !cells.can_reach(&foe.seen, next))
    })
}

/// Outside a fight: eats or drinks if no healing would be wasted, or reads a scroll that maps the
/// level.
pub fn recover(view: &View, skills: Skills) -> Option<Action> {
    if !skills.uses_items {
        return None;
    }
    let missing = view.hero.full_health - view.hero.health;
    let is_needed = |item: &Item| (1..=missing).contains(&item.damage.mean());
    // A new depth heals for free, so it eats only when badly hurt, on the last level, or to make
    // room in the pack.
    let is_last_level = view.boss_direction.is_some();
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
    view.depth > 2 && tiles.iter().filter(|&&tile| tile != Tile::Unknown).count() * 10 < tiles.len()
}
