//! What the monsters work out together: who sees you, and the ways to you. Each answer is computed
//! when first needed and then shared, so a monster that asks nothing costs nothing.

use crate::dungeon::Level;
use crate::dungeon::paths::{Gait, Pathfinder, Quarry, Weights};
use crate::dungeon::sight::{RANGE, Sight};
use crate::grid::{Pos, Rect};
use serde::{Deserialize, Serialize};

/// The lines of sight and distance maps that the monsters of a level share.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Senses {
    /// Where no monster will go.
    shunned: Vec<Rect>,
    #[serde(skip)]
    finders: [Option<Pathfinder>; 2],
    #[serde(skip)]
    sight: Option<Box<Sight>>,
}

impl Senses {
    pub fn shun(&mut self, areas: Vec<Rect>) {
        if areas != self.shunned {
            *self = Self { shunned: areas, ..Self::default() };
        }
    }

    pub fn can_enter(&self, level: &Level, gait: Gait, pos: Pos) -> bool {
        gait.admits(level.hardness()[pos]) && !self.shunned.iter().any(|it| it.contains(pos))
    }

    /// Sight is symmetric, so one look from your cell answers for every monster.
    pub fn sees_you(&mut self, level: &Level, from: Pos, you: Pos) -> bool {
        if from.steps_to(you) > RANGE {
            return false;
        }
        self.sight.take_if(|sight| sight.origin() != you);
        self.sight.get_or_insert_with(|| Box::new(Sight::from(level, you, RANGE))).includes(from)
    }

    pub fn step_towards(
        &mut self,
        level: &Level,
        gait: Gait,
        from: Pos,
        goal: Quarry,
    ) -> Option<Pos> {
        let finder = self.finders[gait as usize].get_or_insert_with(|| {
            let mut weights = Weights::of(level, gait);
            self.shunned.iter().flat_map(|area| area.cells()).for_each(|pos| weights.set(pos, 0));
            Pathfinder::new(weights)
        });
        finder.step_towards(from, goal)
    }

    pub fn notice_dig(&mut self, level: &Level, pos: Pos) {
        for gait in [Gait::Walking, Gait::Tunnelling] {
            if let Some(finder) = &mut self.finders[gait as usize] {
                finder.lighten(pos, gait.weight(level, level.hardness()[pos]));
            }
        }
        self.sight.take_if(|sight| level.is_open(pos) && sight.includes(pos));
    }

    pub fn is_sound(&self, level: &Level) -> bool {
        self.shunned.iter().all(|area| area.lies_within(level.tiles().area()))
    }
}
