//! Why a monster does what it does, for debug lines. Asking changes nothing about the monster.

use super::{Goal, Monster, Plan, Surroundings, Trait};
use crate::events::trace::Intent;
use crate::grid::Pos;
use crate::text::joined;

impl Monster {
    /// What it knows of you, to follow its name.
    pub fn knowledge(&self, around: &mut Surroundings) -> &'static str {
        if around.senses.sees_you(around.level, self.pos, around.you) {
            "sees you"
        } else if self.kind.is(Trait::Telepathic) {
            "senses you"
        } else if self.is_tracker {
            "smells you"
        } else {
            "can't see you"
        }
    }

    /// Why it made this plan, to follow its name: "sees you, so charges".
    pub fn reason(&self, plan: Plan, around: &mut Surroundings) -> String {
        let knowledge = self.knowledge(around);
        if plan == self.steady_plan(self.knows_where_you_are(around)) {
            format!("{knowledge}, so {plan}")
        } else {
            format!("{knowledge}, but rolls erratic")
        }
    }

    /// How far it is from you, and would be on `next`. A monster that follows the distance map goes
    /// by that. Any other counts steps, as if nothing were in the way.
    pub fn distances(&self, next: Option<Pos>, around: &mut Surroundings) -> String {
        let follows_map = self.steady_plan(self.knows_where_you_are(around)) == Plan::Pursue
            && !self.kind.is(Trait::Passing);
        let cells = || [self.pos].into_iter().chain(next);
        if follows_map {
            let map = around.senses.map_to(around.level, self.gait(), Goal::You(around.you));
            let distances: Option<Vec<u16>> = cells().map(|pos| map.distance(pos)).collect();
            if let Some(distances) = distances {
                return format!("map distance {}", joined(distances, " to "));
            }
        }
        format!("distance {}", joined(cells().map(|pos| pos.steps_to(around.you)), " to "))
    }

    /// What it means to do if you stay where you are, and if no roll makes it erratic.
    pub fn intent(&self, around: &mut Surroundings) -> Intent {
        let mut ghost = self.clone();
        let knows_where_you_are = ghost.notice_you(around);
        let plan = ghost.steady_plan(knows_where_you_are);
        let mut reason = ghost.reason(plan, around);
        if plan == Plan::Wander {
            return Intent { reason, way: Vec::new() };
        }
        if self.kind.is(Trait::Erratic) {
            reason += ", but wanders half the time";
        }
        // Every step of these plans comes nearer to the goal, so the walk ends.
        let mut way = Vec::new();
        while let Some(next) = ghost.step(plan, around).filter(|&next| next != ghost.pos) {
            way.push(next);
            ghost.pos = next;
        }
        Intent { reason, way }
    }
}
