//! Travel and exploring in the quest, where exploring fetches objects too.

use super::route::{Goal, Navigator, search};
use super::stop::Stop;
use crate::game::View;
use crate::game::quest::QuestView;
use crate::grid::Dir;

impl Navigator for QuestView<'_> {
    fn cells(&self) -> &View<'_> {
        &self.cells
    }

    fn step_towards(&self, goal: Goal) -> Result<Dir, Stop> {
        let fetch = (goal == Goal::Unexplored).then(|| self.step_to_an_object()).flatten();
        fetch.map_or_else(|| self.cells.step_towards(goal), Ok)
    }

    /// Any damage stops a trip.
    fn warnings_heard(&self) -> usize {
        self.last_hurt as usize
    }
}

impl QuestView<'_> {
    /// The first step to the nearest object worth fetching, other than one underfoot.
    pub fn step_to_an_object(&self) -> Option<Dir> {
        let cells = self.to_fetch().map(|it| it.pos).filter(|&it| it != self.cells.you);
        let cells = Some(Vec::from_iter(cells)).filter(|it| !it.is_empty())?;
        search(&self.cells, |_, _| true, |pos| cells.contains(&pos)).ok()
    }
}
