//! Keeps track of the monsters that the player has been warned of, so that no warning repeats.

use crate::game::{Seen, View};
use crate::monsters::Id;
use std::collections::BTreeMap;

/// A monster that has kept away for this many turns is news again.
const MEMORY: u32 = 10;

/// The monsters that have been close lately, each with the turns since it last was.
#[derive(Clone, Debug, Default)]
pub struct Lookout(BTreeMap<Id, u32>);

impl Lookout {
    /// The monsters that are close now count as known.
    pub fn new(view: &View) -> Self {
        Self(view.close().map(|it| (it.id, 0)).collect())
    }

    /// The nearest monster that has newly come close, if one has.
    pub fn after_turn(&mut self, view: &View) -> Option<Seen> {
        let news = view.close().filter(|it| !self.0.contains_key(&it.id));
        let nearest = news.min_by_key(|it| it.pos.steps_to(view.you)).copied();
        self.0.values_mut().for_each(|turns| *turns += 1);
        self.0.retain(|_, turns| *turns < MEMORY);
        self.0.extend(view.close().map(|it| (it.id, 0)));
        nearest
    }
}
