//! Ways across a level of the quest, where exploring fetches objects too.

use super::items::Item;
use super::rules::QuestView;
use crate::course::descriptions::ObjectType;
use crate::game::View;
use crate::grid::{Dir, Pos};
use crate::travel::route::{Goal, Navigator, Stop, search};

impl Navigator for QuestView<'_> {
    fn cells(&self) -> &View<'_> {
        &self.cells
    }

    fn step_towards(&self, goal: Goal) -> Result<Dir, Stop> {
        if goal == Goal::Unexplored {
            if let Some(dir) = self.step_to_fetch(|item| !self.is_a_spare(item)) {
                return Ok(dir);
            }
        }
        self.cells.step_towards(goal)
    }

    /// A trip stops whenever this changes, and so at any damage.
    fn warnings_heard(&self) -> usize {
        self.last_hurt as usize
    }
}

impl QuestView<'_> {
    /// A second of something that you wear would only fill the pack. There are two hands for rings.
    fn is_a_spare(&self, item: &Item) -> bool {
        !item.is(ObjectType::Ring) && self.hero.kit.worn().any(|(_, worn)| worn.row == item.row)
    }

    /// The first step to the nearest object worth fetching, other than one underfoot.
    pub fn step_to_fetch(&self, is_wanted: impl Fn(&Item) -> bool) -> Option<Dir> {
        let mut cells: Vec<Pos> = Vec::new();
        for object in self.to_fetch() {
            if is_wanted(&object.item) && object.pos != self.cells.you {
                cells.push(object.pos);
            }
        }
        if cells.is_empty() {
            return None;
        }
        search(&self.cells, |_, _| true, |pos| cells.contains(&pos)).ok()
    }
}
