//! What a level has beyond the course's: pillars, pits, a shrine, gold, and the rack of weapons that
//! you start beside. Where the rules have none of a thing, no dice are rolled for it.

use super::levels::draw;
use super::state::{Handling, Quest};
use crate::course::descriptions::{ObjectDescription, ObjectType};
use crate::dungeon::Tile;
use crate::grid::{Pos, Rect, breadth_first};
use std::cmp::Reverse;

/// An object costs its `VAL`, but no more than this, whatever a file says.
const HIGHEST_PRICE: i32 = 500;
/// A shrine draws this many objects for each that it offers, and keeps the dearest. Otherwise it
/// would often have nothing better than what lies on the floor.
const DRAWS_FOR_A_WARE: usize = 2;

impl Quest {
    /// Each stands alone with floor all around it, so none can cut off a part of the level.
    pub(super) fn add_pillars_and_pits(&mut self) {
        let features = self.plan().features;
        for _ in 0..features.pits {
            if let Some(pos) = self.pick_clearing() {
                self.floor.level.add_pit(pos);
            }
        }
        for _ in 0..features.pillars {
            if let Some(pos) = self.pick_clearing() {
                self.floor.level.add_pillar(pos);
            }
        }
        self.keep_monsters_from_pits();
    }

    pub(super) fn keep_monsters_from_pits(&mut self) {
        let pits = self.floor.level.tiles().find_all(|tile| tile == Tile::Pit);
        self.floor.senses.shun(pits.map(|pos| Rect::around(pos, 0)).collect());
    }

    /// A random cell of floor that has only floor around it, and is not next to you.
    fn pick_clearing(&mut self) -> Option<Pos> {
        let tiles = self.floor.level.tiles();
        let is_clearing = |&pos: &Pos| {
            pos.steps_to(self.floor.you) > 1
                && pos.neighbours().iter().all(|&next| tiles[next] == Tile::Floor)
        };
        let floor = tiles.find_all(|tile| tile == Tile::Floor);
        self.dice.pick(&Vec::from_iter(floor.filter(is_clearing)))
    }

    pub(super) fn has_object_on(&self, pos: Pos) -> bool {
        self.objects.iter().any(|object| object.pos == pos)
    }

    /// The nearest cell of floor to `start`, in its room, with nobody and nothing on it.
    pub(super) fn bare_floor_near(&self, start: Pos) -> Option<Pos> {
        let (room, tiles) = (self.room_at(start)?, self.floor.level.tiles());
        let cells = breadth_first(start, Pos::neighbours, |_, to| room.contains(to));
        let is_bare = |&pos: &Pos| {
            tiles[pos] == Tile::Floor && self.is_vacant(pos) && !self.has_object_on(pos)
        };
        cells.map(|cell| cell.place).find(is_bare)
    }

    /// Offers different objects of the next depth in the middle of another room, and returns where.
    pub(super) fn place_shrine(&mut self) -> Option<Pos> {
        let wares = self.plan().features.wares;
        if wares == 0 {
            return None;
        }
        let mut rooms = self.floor.level.rooms().to_vec();
        rooms.retain(|room| !room.contains(self.floor.you));
        let shrine = self.dice.pick(&rooms)?.centre();
        let mut candidates = self.object_candidates();
        candidates.retain(|candidate| {
            let object = &self.setup.descriptions.objects[usize::from(candidate.row)];
            !candidate.is_unique && !object.types.contains(&ObjectType::Gold)
        });
        let mut rows = Vec::new();
        for _ in 0..DRAWS_FOR_A_WARE * usize::from(wares) {
            rows.extend(draw(&mut candidates, self.next_level_index(), &mut self.dice));
            candidates.retain(|candidate| !rows.contains(&candidate.row));
        }
        let objects = &self.setup.descriptions.objects;
        rows.sort_by_key(|&row| Reverse(objects[usize::from(row)].value.mean()));
        for (nth, row) in (0..i16::from(wares)).zip(rows) {
            let in_a_row = shrine.shifted(nth - i16::from(wares) / 2, 0);
            let Some(pos) = self.bare_floor_near(in_a_row) else { break };
            let ware = self.add_object(row, pos);
            let price = ware.item.value.clamp(1, HIGHEST_PRICE).unsigned_abs();
            ware.handling = Handling::ForSale { price };
        }
        Some(shrine)
    }

    /// Gives each monster some gold, from half of the plan's purse to all of it.
    pub(super) fn fill_purses(&mut self) {
        let purse = usize::from(self.plan().features.purse);
        if purse == 0 {
            return;
        }
        for stats in self.monster_stats.values_mut() {
            stats.gold = (purse - self.dice.below(purse / 2 + 1)) as u32;
        }
    }

    /// Offers the cheapest spear, axe, maul and bow for nothing, and gives you the cheapest
    /// ammunition. Descriptions without any spear, axe or maul leave nothing to choose, and no rack.
    pub(super) fn place_rack(&mut self) {
        let styles = ObjectType::STYLES.into_iter();
        let mut rows = Vec::from_iter(styles.filter_map(|style| self.cheapest(style)));
        if !self.setup.rules.additions.has_rack || self.depth != 1 || rows.is_empty() {
            return;
        }
        rows.extend(self.cheapest(ObjectType::Ranged));
        for row in rows {
            if let Some(pos) = self.bare_floor_near(self.floor.you) {
                self.add_object(row, pos).handling = Handling::ForSale { price: 0 };
            }
        }
        if let Some(row) = self.cheapest(ObjectType::Ammunition) {
            let ammunition = self.make(row);
            self.hero.inventory.stow(ammunition);
        }
    }

    /// The row of the description of this type that has the lowest `VAL`, leaving out artifacts.
    fn cheapest(&self, object_type: ObjectType) -> Option<u16> {
        let is_of_type = |(_, object): &(u16, &ObjectDescription)| {
            object.types.contains(&object_type) && !object.is_artifact
        };
        let objects = (0..).zip(&self.setup.descriptions.objects).filter(is_of_type);
        objects.min_by_key(|(_, object)| object.value.mean()).map(|(row, _)| row)
    }
}
