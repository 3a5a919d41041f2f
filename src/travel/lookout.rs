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
        Self(view.close().map(|monster| (monster.id, 0)).collect())
    }

    /// The nearest monster that has newly come close, if one has.
    pub fn after_turn(&mut self, view: &View) -> Option<Seen> {
        let news = view.close().filter(|monster| !self.0.contains_key(&monster.id));
        let nearest = news.min_by_key(|monster| monster.pos.steps_to(view.you)).copied();
        for turns in self.0.values_mut() {
            *turns += 1;
        }
        self.0.retain(|_, turns| *turns < MEMORY);
        self.0.extend(view.close().map(|monster| (monster.id, 0)));
        nearest
    }
}
