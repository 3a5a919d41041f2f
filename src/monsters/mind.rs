//! How each kind of monster chooses its step.

use super::kind::Trait;
use super::living::Monster;
use super::senses::Senses;
use crate::dice::Dice;
use crate::dungeon::Level;
use crate::dungeon::paths::{Gait, Quarry};
use crate::grid::Pos;
use std::fmt;

/// What a monster means to do with one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Charge,
    Pursue,
    Search(Pos),
    Wander,
    Wait,
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Plan::Charge => write!(f, "charges"),
            Plan::Pursue => write!(f, "follows its map"),
            Plan::Search(pos) => write!(f, "seeks you at {pos}"),
            Plan::Wander => write!(f, "wanders"),
            Plan::Wait => write!(f, "waits"),
        }
    }
}

/// All that a monster consults, apart from itself.
pub struct Surroundings<'a> {
    pub level: &'a Level,
    pub you: Pos,
    pub senses: &'a mut Senses,
    pub dice: &'a mut Dice,
}

/// Chooses by the monster's traits, and updates its memory of you.
pub fn plan(monster: &mut Monster, around: &mut Surroundings) -> Plan {
    let (kind, pos) = (monster.kind, monster.pos());
    let knows = kind.is(Trait::Telepathic) || around.senses.sees_you(around.level, pos, around.you);
    if kind.is(Trait::Smart) {
        monster.last_seen =
            if knows { Some(around.you) } else { monster.last_seen.filter(|&it| it != pos) };
    }
    if kind.is(Trait::Erratic) && around.dice.one_in(2) {
        return Plan::Wander;
    }
    match (kind.is(Trait::Smart), knows) {
        _ if monster.is_tracker => Plan::Pursue,
        (false, true) => Plan::Charge,
        (false, false) => Plan::Wander,
        (true, true) => Plan::Pursue,
        (true, false) => monster.last_seen.map_or(Plan::Wait, Plan::Search),
    }
}

/// The cell that the monster will enter or dig at, if its plan leads anywhere.
pub fn step(monster: &Monster, plan: Plan, around: &mut Surroundings) -> Option<Pos> {
    let (level, pos, you) = (around.level, monster.pos(), around.you);
    let gait = if monster.kind.is(Trait::Tunnelling) { Gait::Tunnelling } else { Gait::Walking };
    let is_passing = monster.kind.is(Trait::Passing);
    let can_enter = |&next: &Pos| next != pos && around.senses.can_enter(level, gait, next);
    let straight_at = |goal: Pos| {
        let (dx, dy) = pos.dir_to(goal)?.offset();
        [pos.shifted(dx, dy), pos.shifted(dx, 0), pos.shifted(0, dy)]
            .into_iter()
            .find(|next| can_enter(next) || is_passing && monster.fits(level, *next))
    };
    match plan {
        Plan::Charge => straight_at(you),
        // Where rock is no obstacle, the straight way is the shortest.
        Plan::Pursue if is_passing => straight_at(you),
        Plan::Search(goal) if is_passing => straight_at(goal),
        Plan::Wander => {
            // A passing monster wanders into rock only from deep inside it, or it would be lost there.
            let is_buried = is_passing && !pos.neighbours().iter().any(can_enter);
            let is_choice = |next: &Pos| can_enter(next) || is_buried && monster.fits(level, *next);
            let (mut choices, mut count) = (pos.neighbours(), 0);
            for next in pos.neighbours() {
                choices[count] = next;
                count += usize::from(is_choice(&next));
            }
            choices[..count].get(around.dice.below(count.max(1))).copied()
        }
        Plan::Pursue => around.senses.step_towards(level, gait, pos, Quarry::You(you)),
        Plan::Search(goal) => around.senses.step_towards(level, gait, pos, Quarry::Memory(goal)),
        Plan::Wait => None,
    }
}
