//! Checks that a den is fair and not dull, before the dealer uses it.
//!
//! Fights have no dice, so whether a den can be crossed unhurt has an exact answer. It is **fair**
//! if a player with no gear can cross it from every door to every other without being hit. We find
//! out by depth-first search over the states of the fight, trying first the moves that get nearest
//! the exit. Two limits keep this quick: a crossing may take only a few more moves than it would in
//! an empty room, and the search gives up after a fixed number of states. Giving up counts as
//! unfair, so the limits can reject a good den but never accept a bad one.
//!
//! Fair is not enough, because most fair dens need no thought. So we also simulate a player who
//! plays by rote: always the safe move that gets nearest the exit, with no looking ahead. The den
//! is **dull** if that player makes most of the crossings.
//!
//! The dealer tries random dens until one passes both checks. So the limits, and the order in which
//! moves are tried, decide which cave a seed deals.

use super::{Arena, Fight, Pack, Round, Terrain};
use crate::games::hunt::gear::GearSet;
use crate::grid::{Dir, Pos};
use std::collections::HashMap;

/// A crossing may take this many moves more than it would in an empty room.
const EXTRA_MOVES: u32 = 8;
/// After this many states the search gives up, and the den counts as unfair.
const MOST_STATES: usize = 400;
/// A rote player who has not crossed in this many moves is going round in circles.
const MOST_ROTE_MOVES: usize = 30;

/// A trip across a room. If your arrow lies in the room, the trip fetches it first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// A cell to call at on the way, such as a cache.
    pub by: Option<Pos>,
    pub to: Pos,
}

impl Crossing {
    /// What is left of the trip in this state of the fight.
    pub fn after(self, fight: &Fight) -> Self {
        Self { by: self.by.filter(|&cell| cell != fight.you), ..self }
    }

    /// The moves that it would take if the beasts were gone.
    pub fn steps_left(self, arena: &Arena, fight: &Fight) -> u32 {
        let arrow = fight.dropped_arrow.filter(|&cell| arena.contains(cell));
        let stops = [arrow, self.after(fight).by, Some(self.to)].into_iter().flatten();
        let add_leg = |(steps, from), to| (steps + u32::from(arena.walk(from, to)), to);
        stops.fold((0, fight.you), add_leg).0
    }

    /// The fight after a rote player's move: the safe move that gets nearest the goal. Ties go to a
    /// stab, and then to the straightest line.
    fn by_rote(self, arena: &Arena, fight: &Fight) -> Option<Fight> {
        let safe = fight.moves(arena).filter_map(|action| fight.unhurt_round(arena, action));
        let best = safe.min_by_key(|round| {
            let straight_line = round.fight.you.squared_distance(self.by.unwrap_or(self.to));
            (self.steps_left(arena, &round.fight), round.beasts_left(arena), straight_line)
        });
        Some(best?.played_out(arena))
    }

    fn is_made_by_rote(mut self, arena: &Arena, mut fight: Fight) -> bool {
        for _ in 0..MOST_ROTE_MOVES {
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
    /// Whether the crossing can be finished unhurt within `moves_left` moves.
    fn succeeds(&mut self, fight: Fight, crossing: Crossing, moves_left: u32) -> bool {
        let (arena, crossing) = (self.arena, crossing.after(&fight));
        if crossing.steps_left(arena, &fight) == 0 {
            return true;
        }
        let is_exhausted = self.tried.len() >= MOST_STATES;
        // A state is worth a second visit only with more moves left than before.
        let most_left = self.tried.entry((fight.key(), crossing.by.is_some())).or_default();
        if *most_left >= moves_left || is_exhausted {
            return false;
        }
        *most_left = moves_left;
        let actions = fight.moves(arena).chain(fight.shots().filter(|_| self.may_shoot));
        let mut onward: Vec<(u32, Round)> = actions
            .filter_map(|action| fight.unhurt_round(arena, action))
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

/// A den as it is before you enter.
pub struct DenLayout<'a> {
    pub arena: &'a Arena,
    pub lairs: Pack,
    /// Only a room with a cache may need a shot.
    pub cache: Option<Pos>,
}

impl DenLayout<'_> {
    /// Whether a player with no gear can cross from every door to every other, and fetch any cache
    /// from each. You cannot see in before you enter, so every first step must also leave a way
    /// back out.
    pub fn is_fair(&self) -> bool {
        let can_make = |fight: Fight, crossing: Crossing, may_shoot| {
            let mut search = Search { arena: self.arena, may_shoot, tried: HashMap::new() };
            search.succeeds(fight, crossing, crossing.steps_left(self.arena, &fight) + EXTRA_MOVES)
        };
        let can_back_out = |to: Pos| {
            let back = Crossing { by: None, to };
            self.first_steps(to).all(|fight| can_make(fight, back, false))
        };
        self.arena.cells(Terrain::Doorway).all(can_back_out)
            && self
                .crossings()
                .into_iter()
                .all(|(fight, crossing)| can_make(fight, crossing, self.cache.is_some()))
    }

    /// Whether a rote player makes more than half of the crossings.
    pub fn is_dull(&self) -> bool {
        let crossings = self.crossings();
        let (all, mut made, mut missed) = (crossings.len(), 0, 0);
        for (fight, crossing) in crossings {
            if crossing.is_made_by_rote(self.arena, fight) {
                made += 1;
            } else {
                missed += 1;
            }
            // Stop as soon as the majority is settled.
            if 2 * made > all || 2 * missed >= all {
                break;
            }
        }
        2 * made > all
    }

    /// The fight after each step in from this doorway, the straight one first.
    fn first_steps(&self, doorway: Pos) -> impl Iterator<Item = Fight> {
        let cells = Dir::ALL.into_iter().map(move |dir| doorway + dir);
        cells.filter(|&cell| self.arena.terrain(cell) == Terrain::Floor).map(|you| {
            Fight { you, pack: self.lairs, dropped_arrow: None, kit: GearSet::EMPTY }
                .begun(self.arena)
        })
    }

    /// Every trip that has to be possible, each with the state of the fight that it starts in.
    fn crossings(&self) -> Vec<(Fight, Crossing)> {
        let mut crossings = Vec::new();
        for from in self.arena.cells(Terrain::Doorway) {
            let Some(start) = self.first_steps(from).next() else { continue };
            for to in self.arena.cells(Terrain::Doorway) {
                if to != from {
                    crossings.push((start, Crossing { by: None, to }));
                } else if self.cache.is_some() {
                    crossings.push((start, Crossing { by: self.cache, to }));
                }
            }
        }
        crossings
    }
}
