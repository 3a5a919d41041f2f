//! How each kind of monster chooses its step.

use super::{Monster, Senses, Trait};
use crate::dice::Dice;
use crate::dungeon::Level;
use crate::dungeon::paths::{Gait, Quarry};
use crate::grid::Pos;
use std::fmt;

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

pub struct Surroundings<'a> {
    pub level: &'a Level,
    pub you: Pos,
    pub senses: &'a mut Senses,
    pub dice: &'a mut Dice,
}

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
        // Only the hunt has trackers.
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
    let can_enter = |&next: &Pos| next != pos && around.senses.can_enter(level, gait, next);
    match plan {
        Plan::Charge => {
            let (dx, dy) = pos.dir_to(you)?.offset();
            [pos.shifted(dx, dy), pos.shifted(dx, 0), pos.shifted(0, dy)]
                .into_iter()
                .find(can_enter)
        }
        Plan::Wander => {
            let mut choices = pos.neighbours().into_iter().filter(can_enter);
            let count = choices.clone().count();
            choices.nth(around.dice.below(count.max(1)))
        }
        Plan::Pursue => around.senses.step_towards(level, gait, pos, Quarry::You(you)),
        Plan::Search(goal) => around.senses.step_towards(level, gait, pos, Quarry::Memory(goal)),
        Plan::Wait => None,
    }
}
