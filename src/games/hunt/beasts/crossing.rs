//! Getting across a room, and the checks that a room is fair and not dull.

use super::arena::{Arena, Footing};
use super::fight::{Fight, Pack, Round};
use super::gear::GearSet;
use crate::grid::{Dir, Pos};
use std::collections::HashMap;

/// A fair room can be crossed in this many moves more than if it were empty.
const EXTRA_MOVES: u32 = 8;
/// A search that tries this many states gives up, and its room counts as unfair.
const MOST_STATES: usize = 400;
/// A player who only avoids marks is going round in circles after this many moves.
const ROTE_MOVES: usize = 30;

/// Where you mean to get to in a room. An arrow that lies in it is fetched first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// A cell to call at on the way, such as a cache.
    pub by: Option<Pos>,
    pub to: Pos,
}

impl Crossing {
    /// What is left of it in this state.
    pub fn after(self, fight: &Fight) -> Self {
        Self { by: self.by.filter(|&cell| cell != fight.you), ..self }
    }

    /// The moves that it would take if the beasts were gone.
    pub fn steps_left(self, arena: &Arena, fight: &Fight) -> u32 {
        let arrow = fight.arrow.filter(|&it| arena.contains(it));
        let stops = [arrow, self.after(fight).by, Some(self.to)].into_iter().flatten();
        let add_leg = |(steps, from), to| (steps + u32::from(arena.walk(from, to)), to);
        stops.fold((0, fight.you), add_leg).0
    }

    /// The move of a player who only avoids marks: the safe one that gets nearest, with a stab
    /// and then a straight line to break ties.
    fn by_rote(self, arena: &Arena, fight: &Fight) -> Option<Fight> {
        let safe = fight.moves(arena).filter_map(|it| fight.unhurt_round(arena, it));
        let best = safe.min_by_key(|it| {
            let straight_line = it.fight.you.squared_distance(self.by.unwrap_or(self.to));
            (self.steps_left(arena, &it.fight), it.beasts_left(arena), straight_line)
        });
        Some(best?.played_out(arena))
    }

    fn is_made_by_rote(mut self, arena: &Arena, mut fight: Fight) -> bool {
        for _ in 0..ROTE_MOVES {
            let Some(next) = self.by_rote(arena, &fight) else { return false };
            (self, fight) = (self.after(&next), next);
            if self.steps_left(arena, &fight) == 0 {
                return true;
            }
        }
        false
    }
}

/// A depth-first search for a way across with no blow taken.
struct Search<'a> {
    arena: &'a Arena,
    may_shoot: bool,
    /// For each state tried, the most moves that were left in it.
    tried: HashMap<(u128, bool), u32>,
}

impl Search<'_> {
    fn succeeds(&mut self, fight: Fight, crossing: Crossing, moves_left: u32) -> bool {
        let (arena, crossing) = (self.arena, crossing.after(&fight));
        if crossing.steps_left(arena, &fight) == 0 {
            return true;
        }
        let is_exhausted = self.tried.len() >= MOST_STATES;
        let most_left = self.tried.entry((fight.key(), crossing.by.is_some())).or_default();
        if *most_left >= moves_left || is_exhausted {
            return false;
        }
        *most_left = moves_left;
        let tactics = fight.moves(arena).chain(fight.shots().filter(|_| self.may_shoot));
        let mut onward: Vec<(u32, Round)> = tactics
            .filter_map(|it| fight.unhurt_round(arena, it))
            .map(|next| (crossing.steps_left(arena, &next.fight), next))
            .filter(|&(steps, _)| steps < moves_left)
            .map(|(steps, next)| (steps + 2 * next.beasts_left(arena) as u32, next))
            .collect();
        onward.sort_by_key(|&(cost, _)| cost);
        onward
            .iter()
            .any(|(_, next)| self.succeeds(next.played_out(arena), crossing, moves_left - 1))
    }
}

/// A room as it is set out before you come in.
pub struct Ambush<'a> {
    pub arena: &'a Arena,
    pub lairs: Pack,
    /// Only a room with a cache may need a shot.
    pub cache: Option<Pos>,
}

impl Ambush<'_> {
    /// With no gear, it can be crossed from every door to every other, and its cache fetched from
    /// each. You come in blind, so every first step must also leave a way back out.
    pub fn is_fair(&self) -> bool {
        let can_make = |fight: Fight, crossing: Crossing, may_shoot| {
            let mut search = Search { arena: self.arena, may_shoot, tried: HashMap::new() };
            search.succeeds(fight, crossing, crossing.steps_left(self.arena, &fight) + EXTRA_MOVES)
        };
        let can_back_out = |to: Pos| {
            let back = Crossing { by: None, to };
            self.first_steps(to).all(|fight| can_make(fight, back, false))
        };
        self.arena.cells(Footing::Doorway).all(can_back_out)
            && self.crossings().all(|(fight, it)| can_make(fight, it, self.cache.is_some()))
    }

    /// A player who only avoids marks makes more than half of those crossings.
    pub fn is_dull(&self) -> bool {
        let (all, mut made, mut missed) = (self.crossings().count(), 0, 0);
        for (fight, crossing) in self.crossings() {
            match crossing.is_made_by_rote(self.arena, fight) {
                true => made += 1,
                false => missed += 1,
            }
            if 2 * made > all || 2 * missed >= all {
                break;
            }
        }
        2 * made > all
    }

    /// The fight after each step in from this doorway, the straight one first.
    fn first_steps(&self, doorway: Pos) -> impl Iterator<Item = Fight> {
        let cells = Dir::ALL.into_iter().map(move |dir| doorway + dir);
        cells.filter(|&it| self.arena.footing(it) == Footing::Floor).map(|you| {
            Fight { you, pack: self.lairs, arrow: None, kit: GearSet::EMPTY }.begun(self.arena)
        })
    }

    fn crossings(&self) -> impl Iterator<Item = (Fight, Crossing)> {
        let doorways = || self.arena.cells(Footing::Doorway);
        doorways().flat_map(move |from| {
            let start = self.first_steps(from).next();
            doorways().filter_map(move |to| {
                let by = if to == from { Some(self.cache?) } else { None };
                Some((start?, Crossing { by, to }))
            })
        })
    }
}
