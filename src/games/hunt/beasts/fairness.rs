//! Checks that a fight is fair and not dull, before the game uses it.
//!
//! Fights have no dice, so whether one can be won unhurt has an exact answer. A den is **fair** if
//! a player with no gear, who never shoots, can reach its brazier from every door without being hit.
//! We find out by depth-first search over the states of the fight, trying first the moves that get
//! nearest the target. Two limits keep this quick: the trip may take only a few more moves than it
//! would in an empty room, and the search gives up after a fixed number of states. Giving up counts
//! as unfair, so the limits can reject a good den but never accept a bad one.
//!
//! Fair is not enough, because most fair dens need no thought. So we also simulate a player who
//! plays by rote: always the safe move that gets nearest the target, with no looking ahead. The den
//! is **dull** if that player gets there from most of the doors.
//!
//! The dealer tries random dens until one passes both checks, and the same search chooses where the
//! last Wumpus bursts in. So stored games depend on the limits, and on the order of the moves.

use super::{Action, Arena, Fight, Pack, Round, Terrain};
use crate::games::hunt::gear::GearSet;
use crate::grid::{Dir, Pos};
use std::collections::HashMap;

/// A trip may take this many moves more than it would in an empty room.
const EXTRA_MOVES: u32 = 8;
/// After this many states the search gives up, and the den counts as unfair.
const MOST_STATES: usize = 400;
/// A rote player who has not arrived in this many moves is going round in circles.
const MOST_ROTE_MOVES: usize = 30;

/// What a player who plays by rote avoids, without looking further ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rote {
    AvoidsMarks,
    /// Also avoids a move that leaves no safe one, as the game's own warning lets a hunter do.
    AvoidsCorners,
}

/// What a player is trying to do in a fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// To step on the brazier at this cell, or to kill every beast.
    Brazier(Pos),
    /// To have the Wumpus stunned, and a safe shot at him.
    Stun,
    /// To get `to` a doorway, after fetching the arrow and calling at the cell `by`. This is the
    /// only way through a den that has no brazier.
    Door { by: Option<Pos>, to: Pos },
}

impl Target {
    /// This target without the cell `by`, once you stand on that cell.
    pub fn after(self, fight: &Fight) -> Self {
        match self {
            Target::Door { by, to } if by == Some(fight.you) => Target::Door { by: None, to },
            _ => self,
        }
    }

    /// Whether it still has a cell to call at. A search must tell such states apart.
    pub fn has_a_call_to_make(self) -> bool {
        matches!(self, Target::Door { by: Some(_), .. })
    }

    /// The moves that it would take if no beast were in the way. 0 once it is done.
    pub fn steps_left(self, arena: &Arena, fight: &Fight) -> u32 {
        let arrow = fight.dropped_arrow.filter(|&cell| arena.contains(cell));
        let walk = |stops: [Option<Pos>; 3]| {
            let add_leg = |(steps, from), to| (steps + u32::from(arena.walk(from, to)), to);
            stops.into_iter().flatten().fold((0, fight.you), add_leg).0
        };
        match (self.after(fight), fight.wumpus()) {
            (Target::Door { by, to }, _) => walk([arrow, by, Some(to)]),
            (Target::Brazier(_), _) if fight.beasts().next().is_none() => 0,
            (Target::Brazier(brazier), _) => walk([None, None, Some(brazier)]),
            (Target::Stun, None) => 0,
            (Target::Stun, Some(wumpus))
                if wumpus.is_stunned && fight.has_a_safe_shot(arena, wumpus.pos) =>
            {
                0
            }
            (Target::Stun, Some(wumpus)) => {
                // A charge that is aimed at a pillar needs only a step aside. Any other needs a
                // walk to a pillar first.
                if wumpus.aims_at_a_pillar(arena) && fight.dropped_arrow.is_none() {
                    return 1;
                }
                let from = arrow.unwrap_or(fight.you);
                let to_a_pillar = arena.pillars().map(|pillar| from.steps_to(pillar)).min();
                walk([arrow, None, None]) + to_a_pillar.unwrap_or(0) as u32 + 1
            }
        }
    }

    /// The next cell that it leads to, if it leads to one.
    fn next_cell(self) -> Option<Pos> {
        match self {
            Target::Brazier(brazier) => Some(brazier),
            Target::Door { by, to } => Some(by.unwrap_or(to)),
            Target::Stun => None,
        }
    }

    /// The fight after a rote player's move: the safe move that gets nearest the target. Ties go to a
    /// stab, and then to the straightest line.
    fn by_rote(self, arena: &Arena, fight: &Fight, rote: Rote) -> Option<Fight> {
        let safe = fight.moves(arena).filter_map(|action| fight.unhurt_round(arena, action));
        let mut rounds = Vec::from_iter(safe);
        rounds.sort_by_cached_key(|round| {
            let straight_line = self.next_cell().map(|cell| round.fight.you.squared_distance(cell));
            (self.steps_left(arena, &round.fight), round.beasts_left(arena), straight_line)
        });
        let mut next = rounds.into_iter().map(|round| round.played_out(arena));
        next.find(|next| rote == Rote::AvoidsMarks || !next.is_cornered(arena))
    }

    fn is_made_by_rote(mut self, arena: &Arena, mut fight: Fight, rote: Rote) -> bool {
        for _ in 0..MOST_ROTE_MOVES {
            let Some(next) = self.by_rote(arena, &fight, rote) else { return false };
            (self, fight) = (self.after(&next), next);
            if self.steps_left(arena, &fight) == 0 {
                return true;
            }
        }
        false
    }
}

/// A depth-first search for a way to a target with no blow taken.
struct Search<'a> {
    arena: &'a Arena,
    may_shoot: bool,
    /// For each state tried, the most moves that were left in it.
    tried: HashMap<(u128, bool), u32>,
}

impl Search<'_> {
    /// Whether `target` can be reached unhurt from this state of the fight.
    fn finds_a_way(arena: &Arena, fight: Fight, target: Target, may_shoot: bool) -> bool {
        let mut search = Search { arena, may_shoot, tried: HashMap::new() };
        search.succeeds(fight, target, target.steps_left(arena, &fight) + EXTRA_MOVES)
    }

    /// The same within `moves_left` moves.
    fn succeeds(&mut self, fight: Fight, target: Target, moves_left: u32) -> bool {
        let (arena, target) = (self.arena, target.after(&fight));
        if let Some(wumpus) = fight.wumpus().filter(|wumpus| wumpus.is_stunned) {
            return can_finish_him(&arena.without(wumpus.pos), fight, wumpus.pos);
        }
        if target.steps_left(arena, &fight) == 0 {
            return true;
        }
        let is_exhausted = self.tried.len() >= MOST_STATES;
        // A state is worth a second visit only with more moves left than before.
        let most_left = self.tried.entry((fight.key(), target.has_a_call_to_make())).or_default();
        if *most_left >= moves_left || is_exhausted {
            return false;
        }
        *most_left = moves_left;
        let actions = fight.moves(arena).chain(fight.shots().filter(|_| self.may_shoot));
        let mut onward: Vec<(u32, Round)> = actions
            .filter_map(|action| fight.unhurt_round(arena, action))
            .map(|next| (target.steps_left(arena, &next.fight), next))
            .filter(|&(steps, _)| steps < moves_left)
            .map(|(steps, next)| (steps + 2 * next.beasts_left(arena) as u32, next))
            .collect();
        onward.sort_by_key(|&(cost, _)| cost);
        onward.iter().any(|(_, next)| self.succeeds(next.played_out(arena), target, moves_left - 1))
    }
}

/// Whether the last fight can be won unhurt from this state, without shooting any other beast.
pub fn can_kill_the_wumpus(arena: &Arena, fight: Fight) -> bool {
    fight.wumpus().is_none() || Search::finds_a_way(arena, fight, Target::Stun, false)
}

/// Whether the last fight can be won unhurt now that he is stunned `at` a cell. The pillar that he
/// broke must be gone from `arena`.
fn can_finish_him(arena: &Arena, mut fight: Fight, at: Pos) -> bool {
    if !fight.has_a_safe_shot(arena, at) {
        return false;
    }
    fight.play(arena, Action::Shoot(at), &mut |_| {});
    can_kill_the_wumpus(arena, fight)
}

/// A den as it is before you enter.
pub struct DenLayout<'a> {
    pub arena: &'a Arena,
    pub lairs: Pack,
    /// A cache that has to be fetched from among the beasts, which may need a shot.
    pub cache: Option<Pos>,
}

impl DenLayout<'_> {
    /// Whether a player with no gear can make every trip. You cannot see the beasts before you
    /// enter, so every first step must do: it must lead to the brazier, or if there is none, back out.
    pub fn is_fair(&self) -> bool {
        let arena = self.arena;
        let every_first_step_will_do = |doorway: Pos| {
            let back_out = Target::Door { by: None, to: doorway };
            let target = arena.brazier.map_or(back_out, Target::Brazier);
            self.first_steps(doorway).all(|fight| Search::finds_a_way(arena, fight, target, false))
        };
        let can_make =
            |(fight, target)| Search::finds_a_way(arena, fight, target, self.cache.is_some());
        arena.cells(Terrain::Doorway).all(every_first_step_will_do)
            && (arena.brazier.is_some() || self.trips().into_iter().all(can_make))
    }

    /// Whether a rote player makes more than half of the trips.
    pub fn is_dull(&self, rote: Rote) -> bool {
        let trips = self.trips();
        let (all, mut made, mut missed) = (trips.len(), 0, 0);
        for (fight, target) in trips {
            if target.is_made_by_rote(self.arena, fight, rote) {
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
    /// With no brazier, those are from each door to every other, and to the cache and back.
    fn trips(&self) -> Vec<(Fight, Target)> {
        let mut trips = Vec::new();
        for from in self.arena.cells(Terrain::Doorway) {
            let Some(start) = self.first_steps(from).next() else { continue };
            if let Some(brazier) = self.arena.brazier {
                trips.push((start, Target::Brazier(brazier)));
                continue;
            }
            for to in self.arena.cells(Terrain::Doorway) {
                if to != from {
                    trips.push((start, Target::Door { by: None, to }));
                } else if self.cache.is_some() {
                    trips.push((start, Target::Door { by: self.cache, to }));
                }
            }
        }
        trips
    }
}
