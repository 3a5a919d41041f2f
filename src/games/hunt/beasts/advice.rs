//! The search behind a hint in a fight: a short way to the fight's target, with no blow taken.

use super::{Action, Arena, Fight, Target, can_kill_the_wumpus};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

/// The search gives up after this many states, so that a hint comes at once.
const MOST_STATES: usize = 20_000;

/// A way to a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    pub first: Action,
    pub moves: u32,
}

impl Target {
    /// A way here from `start` that takes no blow and no shot, if an A* search finds one.
    pub fn way_from(self, start: Fight, arena: &Arena) -> Option<Way> {
        let mut states: Vec<(Fight, Option<Way>)> = vec![(start, None)];
        let mut seen = HashSet::from([start.key()]);
        // Each entry is the moves that a way is likely to take in all, and an index into `states`.
        let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, index))) = waiting.pop().filter(|_| states.len() < MOST_STATES) {
            let (fight, way) = states[index];
            if way.is_some() {
                if self.steps_left(arena, &fight) == 0 && can_kill_the_wumpus(arena, fight) {
                    return way;
                }
                // He has broken a pillar for nothing, and `arena` no longer shows the room.
                if fight.wumpus().is_some_and(|wumpus| wumpus.is_stunned) {
                    continue;
                }
            }
            for action in fight.moves(arena) {
                let Some(next) = fight.unhurt_after(arena, action) else { continue };
                if seen.insert(next.key()) {
                    let Way { first, moves } = way.unwrap_or(Way { first: action, moves: 0 });
                    waiting
                        .push(Reverse((moves + 1 + self.steps_left(arena, &next), states.len())));
                    states.push((next, Some(Way { first, moves: moves + 1 })));
                }
            }
        }
        None
    }
}
