//! What the monsters of a level work out together: who sees you, and the ways to you.
//!
//! Each answer is computed when a monster first needs it, and then shared with the others.

use crate::dungeon::Level;
use crate::dungeon::paths::{BLOCKED, DistanceMap, Gait};
use crate::dungeon::sight::{RANGE, Sight};
use crate::grid::{Pos, Rect};
use serde::{Deserialize, Serialize};

/// Where a monster is going.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    You(Pos),
    /// Where it last saw you.
    LastSeen(Pos),
}

impl Goal {
    pub fn pos(self) -> Pos {
        match self {
            Goal::You(pos) | Goal::LastSeen(pos) => pos,
        }
    }
}

/// The line of sight and the distance maps that the monsters of a level share.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Senses {
    /// Where no monster will go.
    shunned: Vec<Rect>,
    /// The assignment's two maps, one for each gait.
    #[serde(skip)]
    maps_to_you: [Option<DistanceMap>; 2],
    /// Two more, so that a monster that has lost you does not make the others start theirs again.
    #[serde(skip)]
    maps_to_last_seen: [Option<DistanceMap>; 2],
    /// What can be seen from your cell.
    #[serde(skip)]
    sight: Option<Sight>,
}

impl Senses {
    /// Keeps all monsters out of these areas from now on.
    pub fn shun(&mut self, areas: Vec<Rect>) {
        if areas != self.shunned {
            *self = Self { shunned: areas, ..Self::default() };
        }
    }

    pub fn can_enter(&self, level: &Level, gait: Gait, pos: Pos) -> bool {
        gait.admits(level.hardness()[pos]) && !self.shunned.iter().any(|area| area.contains(pos))
    }

    /// Sight is symmetric, so one look from your cell answers for every monster.
    pub fn sees_you(&mut self, level: &Level, from: Pos, you: Pos) -> bool {
        if from.steps_to(you) > RANGE {
            return false;
        }
        if self.sight.as_ref().is_some_and(|sight| sight.origin() != you) {
            self.sight = None;
        }
        self.sight.get_or_insert_with(|| Sight::from(level, you, RANGE)).includes(from)
    }

    /// The first step of the cheapest way to `goal`, if there is a way.
    pub fn step_towards(
        &mut self,
        level: &Level,
        gait: Gait,
        from: Pos,
        goal: Goal,
    ) -> Option<Pos> {
        self.map_to(level, gait, goal).step_from(from)
    }

    /// The distance map that leads this gait to `goal`.
    pub fn map_to(&mut self, level: &Level, gait: Gait, goal: Goal) -> &mut DistanceMap {
        let maps = match goal {
            Goal::You(_) => &mut self.maps_to_you,
            Goal::LastSeen(_) => &mut self.maps_to_last_seen,
        };
        let map = maps[gait as usize].get_or_insert_with(|| {
            let mut weights = gait.weights(level);
            for &area in &self.shunned {
                weights.fill(area, BLOCKED);
            }
            DistanceMap::new(weights, goal.pos())
        });
        map.set_source(goal.pos());
        map
    }

    /// Brings the maps and the line of sight up to date after a dig at `pos`.
    pub fn notice_dig(&mut self, level: &Level, pos: Pos) {
        for gait in Gait::ALL {
            let weight = gait.weight(level, level.hardness()[pos]);
            for maps in [&mut self.maps_to_you, &mut self.maps_to_last_seen] {
                if let Some(map) = &mut maps[gait as usize] {
                    map.lower_weight(pos, weight);
                }
            }
        }
        if level.is_open(pos) && self.sight.as_ref().is_some_and(|sight| sight.includes(pos)) {
            self.sight = None;
        }
    }

    pub fn is_sound(&self, level: &Level) -> bool {
        self.shunned.iter().all(|area| area.lies_within(level.tiles().area()))
    }
}
