//! Plays the quest from the view alone. It can take over any game at any point.
//!
//! It asks its parts in turn: `tactics` if monsters are in sight, `wardrobe` for what to wear and
//! drop, and `scout` for where to go.

mod scout;
mod skills;
mod tactics;
mod wardrobe;

pub use skills::{QUESTERS, QuestSkills};

use super::rules::{QuestAction, QuestView};
use crate::travel::route::Stop;
use scout::Scout;
use tactics::Tactics;
use wardrobe::Wardrobe;

/// A built-in player of the quest. The default is `careful`, which is also the autopilot.
#[derive(Clone, Debug, Default)]
pub struct Quester {
    skills: QuestSkills,
    tactics: Tactics,
    wardrobe: Wardrobe,
    scout: Scout,
}

impl Quester {
    pub fn new(skills: QuestSkills) -> Self {
        Self { skills, ..Self::default() }
    }

    /// An action that the rules will accept, or why there is nothing left to do.
    pub fn choose(&mut self, view: &QuestView) -> Result<QuestAction, Stop> {
        let is_leaving = scout::is_time_to_leave(view, self.skills);
        let action = (self.tactics.choose(view, self.skills, is_leaving))
            .or_else(|| tactics::recover(view, self.skills))
            .or_else(|| self.wardrobe.choose(view, self.skills));
        action.map_or_else(|| self.scout.choose(view, is_leaving), Ok)
    }
}
