//! How close you are to death, what the fighting key does, and when nothing may move you by itself.

use super::choices;
use crate::course::descriptions::{Ability, ObjectType};
use crate::dungeon::Tile;
use crate::game::{Condition, Move};
use crate::games::quest::items::{Pocket, Slot};
use crate::games::quest::rules::{Action, Foe, Missile, View, WAKING_DISTANCE};
use crate::grid::{Dir, Pos};
use crate::travel::route::{Goal, Navigator};
use std::cmp::Reverse;

pub const REST: Action = Action::Walk(Move::Rest);
/// How many turns in a row the fighting key waits for a monster to come. Some never do.
const PATIENCE: u32 = 2;

pub fn step(dir: Dir) -> Action {
    Action::Walk(Move::Step(dir))
}

/// How close you are to death, from safest to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    None,
    LowHealth,
    /// With their best luck, the monsters in sight kill you before your next turn. A marked blow
    /// counts only if you cannot step clear of it.
    Mortal,
}

impl Danger {
    pub fn of(view: &View) -> Self {
        let can_step_clear = || is_on_a_mark(view) && !safe_steps(view).is_empty();
        if view.may_die_of(REST) && !can_step_clear() {
            Danger::Mortal
        } else if view.hero.is_low_on_health() {
            Danger::LowHealth
        } else {
            Danger::None
        }
    }
}

/// The most urgent warning for the status row, if there is one.
pub fn warning(view: &View) -> Option<&'static str> {
    match Danger::of(view) {
        Danger::Mortal if is_on_a_mark(view) => Some("ON A MARK: MAY DIE"),
        Danger::Mortal => Some("NEXT TURN MAY KILL"),
        _ if is_on_a_mark(view) && view.may_die_of(REST) => Some("THIS MARK MAY KILL"),
        _ if is_on_a_mark(view) => Some("ON A MARK"),
        Danger::LowHealth => Some("LOW HEALTH"),
        Danger::None => None,
    }
}

pub fn is_on_a_mark(view: &View) -> bool {
    view.cells.marked.contains(&view.cells.you)
}

/// The steps that take you to an unmarked cell, where you are sure to live through the next turn.
/// The best come first.
pub fn safe_steps(view: &View) -> Vec<Dir> {
    let is_safe = |&dir: &Dir| {
        let cell = view.cell_after(step(dir));
        cell != view.cells.you && !view.cells.marked.contains(&cell) && !view.may_die_of(step(dir))
    };
    let mut steps = Vec::from_iter(Dir::ALL.into_iter().filter(is_safe));
    steps.sort_by_key(|&dir| Reverse(merit_of(view.cells.you + dir, view)));
    steps
}

/// The steps that lead further from the monsters that are awake, and out of their reach for a turn.
/// A step onto stairs counts whichever way it leads.
pub fn retreats(view: &View) -> Vec<Dir> {
    let (you, awake) = (view.cells.you, foes_awake(view));
    let lead = |cell: Pos| awake.iter().map(|foe| foe.seen.pos.steps_to(cell)).min();
    let mut steps = safe_steps(view);
    steps.retain(|&dir| {
        let is_unhurt = view.least_health_after(step(dir)) == view.hero.health;
        view.cells.tile(you + dir).is_stairs() || is_unhurt && lead(you + dir) > lead(you)
    });
    steps
}

/// How good a cell is to dodge to. Best is one that invites no wide charge, then one from which a
/// spear still strikes, then one that closes in on a monster that spits, and then one with room.
fn merit_of(cell: Pos, view: &View) -> impl Ord + use<> {
    let is_in_reach = |way| view.is_clear(cell + way) && view.foe_at(cell + way + way).is_some();
    let has_a_spear = view.hero.style() == Some(ObjectType::Spear);
    let spitter = target(view).filter(|foe| foe.description.has(Ability::Spit));
    let room = cell.neighbours().into_iter().filter(|&next| view.cells.tile(next).is_open());
    (
        !view.invites_a_charge(cell),
        has_a_spear && Dir::ALL.into_iter().any(is_in_reach),
        spitter.map(|foe| Reverse(foe.seen.pos.steps_to(cell))),
        room.count(),
    )
}

/// The monsters in your own light, nearest first. With the fog lifted you see others too.
pub fn foes_at_hand<'a>(view: &'a View) -> impl Iterator<Item = &'a Foe<'a>> {
    view.foes.iter().filter(|foe| view.can_aim_at(foe.seen.pos))
}

pub fn foes_awake<'a>(view: &'a View) -> Vec<&'a Foe<'a>> {
    foes_at_hand(view).filter(|foe| !foe.is_asleep()).collect()
}

/// The way to strike `foe` from where you stand, if your weapon gets to it.
fn blow_at(foe: &Foe, view: &View) -> Option<Dir> {
    let dir = view.cells.you.dir_to(foe.seen.pos)?;
    view.struck_by(dir).iter().any(|struck| struck.seen.id == foe.seen.id).then_some(dir)
}

/// What a maul's hit does to a monster, besides its damage.
#[derive(Clone, Copy, PartialEq)]
pub enum Shove {
    Back,
    IntoPit,
}

/// How a hit from where you stand would shove `foe`, if it would.
pub fn shove_of(foe: &Foe, view: &View) -> Option<Shove> {
    let has = |ability| foe.description.has(ability);
    let dir = blow_at(foe, view).filter(|_| view.hero.style() == Some(ObjectType::Maul))?;
    let behind = foe.seen.pos + dir;
    if has(Ability::Boss) || !view.is_clear(behind) || view.foe_at(behind).is_some() {
        return None;
    }
    let falls =
        view.cells.tile(behind) == Tile::Pit && !has(Ability::Pass) && !has(Ability::Wumpus);
    Some(if falls { Shove::IntoPit } else { Shove::Back })
}

/// The chance in a hundred that this attack lands, if any hit would spoil the one mark that you
/// stand on, by shoving or killing its maker.
pub fn chance_to_spoil_the_mark(action: Action, view: &View) -> Option<i64> {
    let marks_you = |foe: &&Foe| view.marks_of(foe).contains(&view.cells.you);
    let [foe] = Vec::from_iter(view.foes.iter().filter(marks_you))[..] else { return None };
    let spoils_it = match action {
        Action::Walk(Move::Step(dir)) if view.struck_by(dir).contains(&foe) => {
            shove_of(foe, view).is_some() || foe.health <= view.stats.damage.0
        }
        Action::Fire(pocket, at) if at == foe.seen.pos => {
            let missile = view.missile(&view.hero.inventory.in_pocket(pocket)?).ok()?;
            foe.health <= missile.damage().0
        }
        _ => false,
    };
    spoils_it.then(|| view.stats.chance_to_hit(foe.seen.speed))
}

/// The monster to attack. One that is awake comes first, then one that you can strike now, then
/// the nearest, and then the one with the least health.
pub fn target<'a>(view: &'a View) -> Option<&'a Foe<'a>> {
    foes_at_hand(view).min_by_key(|foe| {
        let steps = foe.seen.pos.steps_to(view.cells.you);
        (foe.is_asleep(), blow_at(foe, view).is_none(), steps, foe.health)
    })
}

/// What the fighting key does, after you have waited for `turns_waited` turns in a row. It attacks
/// the target or steps towards it. It waits if that step would give away the first blow, or if
/// there is no way.
pub fn fighting_action(view: &View, turns_waited: u32) -> Option<Action> {
    let foe = target(view)?;
    if let Some((pocket, _)) = archers_shot(view) {
        return Some(Action::Fire(pocket, foe.seen.pos));
    }
    if let Some(dir) = blow_at(foe, view) {
        return Some(step(dir));
    }
    let Ok(dir) = view.step_towards(Goal::Cell(foe.seen.pos)) else { return Some(REST) };
    let should_wait = turns_waited < PATIENCE && gives_away_the_first_blow(dir, foe, view);
    Some(if should_wait { REST } else { step(dir) })
}

/// An archer, who holds no other weapon, fights by shooting. This is what the fighting key fires.
pub fn archers_shot(view: &View) -> Option<(Pocket, Missile)> {
    let inventory = &view.hero.inventory;
    if inventory.in_slot(Slot::Weapon).is_some() {
        return None;
    }
    let pocket = choices::best_missile(view, None)?;
    let missile = view.missile(&inventory.in_pocket(pocket)?).ok()?;
    matches!(missile, Missile::Shot(_)).then_some((pocket, missile))
}

fn gives_away_the_first_blow(dir: Dir, foe: &Foe, view: &View) -> bool {
    // Waiting gains nothing against one that will not come to you.
    let is_awake = foe.seen.condition == Condition::Awake;
    if !is_awake || foe.is_running || foe.description.has(Ability::Spit) {
        return false;
    }
    let reach = if view.hero.style() == Some(ObjectType::Spear) { 2 } else { 1 };
    let is_about_to_come_in_reach = foe.seen.pos.steps_to(view.cells.you) == reach + 1;
    // One that marks its blows would drive you off again before you could strike.
    let would_be_marked = view.would_mark(foe, view.cell_after(step(dir))).is_some();
    is_about_to_come_in_reach
        || would_be_marked
        || view.least_health_after(step(dir)) < view.least_health_after(REST)
}

/// Why an action is too risky to be taken for you, if it is. The fighting key, travel, running and
/// waiting all ask this, and all stop for the same reasons.
pub fn risk_of(action: Action, view: &View) -> Option<&'static str> {
    let (you, next, awake) = (view.cells.you, view.cell_after(action), foes_awake(view));
    let comes_nearer = |foe: &&Foe| foe.seen.pos.steps_to(next) < foe.seen.pos.steps_to(you);
    if view.ends_on_a_mark(action) {
        Some(if next == you { "you stand on a mark" } else { "the way is marked" })
    } else if view.may_die_of(action) {
        Some("the next turn may kill you")
    } else if view.hero.is_low_on_health() && !awake.is_empty() {
        Some("your health is low")
    } else if awake.iter().any(comes_nearer) && view.worst_round(&awake) >= view.hero.health {
        Some("what is ahead could kill you in one turn")
    } else {
        None
    }
}

/// Why the fighting key will not do this, if it will not. You may travel past a sleeper that it
/// would be rash to attack.
pub fn risk_of_fighting(action: Action, view: &View) -> Option<&'static str> {
    let picks_a_fight = target(view).is_some_and(Foe::is_asleep);
    let worst = || view.worst_round(&Vec::from_iter(foes_at_hand(view)));
    match risk_of(action, view) {
        None if picks_a_fight && view.hero.is_low_on_health() => Some("your health is low"),
        None if picks_a_fight && worst() >= view.hero.health => {
            Some("what sleeps here could kill you in one turn")
        }
        risk => risk,
    }
}

/// A sleeper that this action would wake, by coming near it or by shooting at it. In the middle of
/// a fight there is none, as the noise will wake it anyway.
pub fn sleeper_woken_by<'a>(action: Action, view: &'a View) -> Option<&'a Foe<'a>> {
    if !foes_awake(view).is_empty() {
        return None;
    }
    let next = view.cell_after(action);
    foes_at_hand(view).find(|foe| match action {
        Action::Fire(_, at) => foe.seen.pos == at,
        _ => foe.seen.pos.steps_to(next) <= WAKING_DISTANCE,
    })
}
