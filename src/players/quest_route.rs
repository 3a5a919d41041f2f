//! Travel and exploring in the quest, where exploring fetches objects too.

use super::route::{Goal, Navigator, search};
use super::stop::Stop;
use crate::descriptions::ObjectType;
use crate::game::View;
use crate::game::quest::QuestView;
use crate::grid::Dir;
use crate::items::Item;

impl Navigator for QuestView<'_> {
    fn cells(&self) -> &View<'_> {
        &self.cells
    }

    fn step_towards(&self, goal: Goal) -> Result<Dir, Stop> {
        let fetch = (goal == Goal::Unexplored)
            .then(|| self.step_to_fetch(|it| !self.is_a_spare(it)))
            .flatten();
        fetch.map_or_else(|| self.cells.step_towards(goal), Ok)
    }

    /// A trip stops whenever this changes, and so at any damage.
    fn warnings_heard(&self) -> usize {
        self.last_hurt as usize
    }
}

impl QuestView<'_> {
    /// The first step to the nearest object worth fetching, other than one underfoot.
    pub fn step_to_an_object(&self) -> Option<Dir> {
        self.step_to_fetch(|_| true)
    }

    /// A second of something that you wear would only fill the pack. There are two hands for rings.
    fn is_a_spare(&self, item: &Item) -> bool {
        !item.is(ObjectType::Ring) && self.hero.kit.worn().any(|it| it.1.row == item.row)
    }

    fn step_to_fetch(&self, is_wanted: impl Fn(&Item) -> bool) -> Option<Dir> {
        let wanted = self.to_fetch().filter(|it| is_wanted(&it.item) && it.pos != self.cells.you);
        let cells = Some(Vec::from_iter(wanted.map(|it| it.pos))).filter(|it| !it.is_empty())?;
        search(&self.cells, |_, _| true, |pos| cells.contains(&pos)).ok()
    }
}
