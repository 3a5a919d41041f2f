//! The monsters that are alive on a level.

use super::Monster;
use crate::dungeon::Level;
use crate::grid::{Grid, Pos};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A monster's number. It stays the same for the monster's life, and is not used again on its level.
pub type Id = u16;

/// The monsters alive on one level.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Monsters {
    /// By id. The dead leave an empty slot.
    all: Vec<Option<Monster>>,
    /// Who is on each cell, so that a move costs the same however many monsters there are.
    #[serde(skip)]
    occupants: Grid<Id>,
}

const NOBODY: Id = Id::MAX;

impl Monsters {
    pub fn none(level: &Level) -> Self {
        Self { all: Vec::new(), occupants: level.tiles().map(|_| NOBODY) }
    }

    pub fn add(&mut self, monster: Monster) -> Id {
        let id = self.all.len() as Id;
        self.occupants[monster.pos] = id;
        self.all.push(Some(monster));
        id
    }

    pub fn get(&self, id: Id) -> Option<&Monster> {
        self.all.get(usize::from(id))?.as_ref()
    }

    pub fn at(&self, pos: Pos) -> Option<Id> {
        self.occupants.get(pos).filter(|&id| id != NOBODY)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &Monster)> {
        (0..).zip(&self.all).filter_map(|(id, slot)| Some((id, slot.as_ref()?)))
    }

    pub fn count(&self) -> usize {
        self.iter().count()
    }

    pub fn kill_at(&mut self, pos: Pos) -> Option<Monster> {
        let id = self.at(pos)?;
        self.occupants[pos] = NOBODY;
        self.all[usize::from(id)].take()
    }

    /// The cell must be free: whoever is in the way is attacked first.
    pub fn move_to(&mut self, id: Id, to: Pos) {
        debug_assert!(self.at(to).is_none(), "{to} is taken");
        let from = std::mem::replace(&mut self[id].pos, to);
        self.occupants[from] = NOBODY;
        self.occupants[to] = id;
    }

    pub fn swap(&mut self, one: Id, other: Id) {
        let (here, there) = (self[one].pos, self[other].pos);
        (self[one].pos, self[other].pos) = (there, here);
        (self.occupants[there], self.occupants[here]) = (one, other);
    }

    /// Rebuilds what a save leaves out. False if the monsters could not be on this level.
    pub fn restore(&mut self, level: &Level) -> bool {
        self.occupants = level.tiles().map(|_| NOBODY);
        if self.all.len() >= usize::from(NOBODY) {
            return false;
        }
        for (id, slot) in (0..).zip(&self.all) {
            let Some(monster) = slot else { continue };
            if !monster.is_sound(level) || self.occupants[monster.pos] != NOBODY {
                return false;
            }
            self.occupants[monster.pos] = id;
        }
        true
    }
}

impl Index<Id> for Monsters {
    type Output = Monster;

    fn index(&self, id: Id) -> &Monster {
        self.get(id).expect("the monster is alive")
    }
}

impl IndexMut<Id> for Monsters {
    fn index_mut(&mut self, id: Id) -> &mut Monster {
        self.all[usize::from(id)].as_mut().expect("the monster is alive")
    }
}
