//! Makes each level of a quest, and draws its monsters and objects from the descriptions.

use super::actions::Event;
use super::setup::Rules;
use super::state::{GroundItem, Handling, MonsterStats, Quest};
use crate::course::descriptions::Ability;
use crate::dice::Dice;
use crate::dungeon::{Tile, generate};
use crate::events::trace::note;
use crate::game::floor::{Floor, Memory};
use crate::games::quest::items::Item;
use crate::grid::Pos;
use crate::monsters::{Kind, Monster, Trait};
use std::ops::Range;

/// The abilities that decide how a monster moves.
const TRAITS: [(Ability, Trait); 5] = [
    (Ability::Smart, Trait::Smart),
    (Ability::Telepathic, Trait::Telepathic),
    (Ability::Tunnelling, Trait::Tunnelling),
    (Ability::Erratic, Trait::Erratic),
    (Ability::Pass, Trait::Passing),
];

/// The boss starts on the farthest from you of this many random cells.
const TRIES_FOR_A_FAR_PLACE: usize = 8;

/// An empty level with you on it. No stairs lead above the first depth or below the last.
pub fn floor_at(depth: i32, rules: &Rules, dice: &mut Dice) -> Floor {
    let plan = rules.levels[rules.level_index(depth)];
    let mut level = generate::sized(plan.width, plan.height, dice);
    let leads_nowhere = |tile| match (tile, rules.bottom()) {
        (Tile::Up, Some(_)) => depth == 1,
        (Tile::Down, Some(bottom)) => depth == bottom,
        _ => false,
    };
    for pos in Vec::from_iter(level.tiles().find_all(leads_nowhere)) {
        level.carve(pos, Tile::Floor);
    }
    let you = level.pick_start(dice).expect("a generated level has rooms");
    Floor::new(level, you)
}

/// A description that may be picked for the level that is being filled.
struct Candidate {
    row: u16,
    rarity: u8,
    /// A unique monster or an artifact, of which a level has at most one.
    is_unique: bool,
    levels: Range<usize>,
}

/// Picks a description for the level, or one for a shallower level if none suits it. A unique
/// monster or an artifact is then removed from `candidates`.
///
/// The course draws evenly and keeps the draw with chance `RRTY`%, until one is kept. Drawing in
/// proportion to `RRTY` has the same odds, and ends even when nothing is left.
fn draw(candidates: &mut Vec<Candidate>, level_index: usize, dice: &mut Dice) -> Option<u16> {
    let any_suits = candidates.iter().any(|candidate| candidate.levels.contains(&level_index));
    let odds = |candidate: &Candidate| {
        let is_eligible = candidate.levels.start <= level_index
            && (level_index < candidate.levels.end || !any_suits);
        if is_eligible { usize::from(candidate.rarity) } else { 0 }
    };
    let total = candidates.iter().map(odds).sum();
    if total == 0 {
        return None;
    }
    let mut ticket = dice.below(total);
    let mut index = 0;
    while ticket >= odds(&candidates[index]) {
        ticket -= odds(&candidates[index]);
        index += 1;
    }
    let row = candidates[index].row;
    if candidates[index].is_unique {
        candidates.remove(index);
    }
    Some(row)
}

impl Quest {
    /// Replaces the level with a new one. Only a depth not seen before heals you and has objects.
    pub(super) fn take_stairs(&mut self, down: bool) -> Vec<Event> {
        self.depth += if down { 1 } else { -1 };
        let rules = &self.setup.rules;
        let is_new = rules.is_endless() || self.depth > self.deepest;
        let mut events = vec![Event::Arrived { down, is_new }];
        if is_new && !rules.is_endless() {
            let gain = self.hero.heal(i64::MAX);
            if gain > 0 {
                events.push(Event::Healed(gain));
            }
        }
        self.deepest = self.deepest.max(self.depth);
        self.floor.replace(floor_at(self.depth, rules, &mut self.dice));
        self.memory = Memory::blank(&self.floor.level);
        self.monster_stats.clear();
        self.objects.clear();
        self.objects_as_seen.clear();
        self.place_monsters();
        if is_new {
            self.place_objects();
        }
        let (depth, count) = (self.depth, self.monster_stats.len());
        note!(self.floor.queue, ": depth {depth} has a new queue, with {count} due at tick 0");
        events
    }

    pub(super) fn place_monsters(&mut self) {
        let (rules, descriptions) = (&self.setup.rules, &self.setup.descriptions);
        let level_index = rules.level_index(self.depth);
        let mut wanted = self.setup.monsters.unwrap_or(rules.levels[level_index].monsters.into());
        let rows =
            (0..).zip(&descriptions.monsters).zip(descriptions.monster_levels(rules.levels.len()));
        let candidates = rows.map(|((row, monster), levels)| Candidate {
            row,
            rarity: monster.rarity,
            is_unique: monster.has(Ability::Unique),
            levels,
        });
        // If there is a last level, bosses are set apart: one is placed there, far from you.
        let is_final_boss = |candidate: &Candidate| {
            !rules.is_endless() && descriptions.monster(candidate.row).has(Ability::Boss)
        };
        let (mut bosses, mut candidates): (Vec<Candidate>, Vec<Candidate>) = candidates
            .filter(|candidate| !self.slain_uniques.contains(&candidate.row))
            .partition(is_final_boss);
        let (mut vacancies, you) = (self.floor.vacancies(), self.floor.you);
        if let Some(boss) = draw(&mut bosses, level_index, &mut self.dice) {
            let places = (0..TRIES_FOR_A_FAR_PLACE).filter_map(|_| vacancies.draw(&mut self.dice));
            let lair = places.max_by_key(|pos| pos.steps_to(you)).expect("a level has many cells");
            self.add_monster(boss, lair);
            wanted = wanted.saturating_sub(1);
        }
        for _ in 0..wanted {
            let Some(species) = draw(&mut candidates, level_index, &mut self.dice) else { break };
            let Some(pos) = vacancies.draw(&mut self.dice) else { break };
            self.add_monster(species, pos);
        }
    }

    /// Rolls a monster from its description, and gives it its first turn in the queue.
    pub(super) fn add_monster(&mut self, species: u16, pos: Pos) {
        let description = self.setup.descriptions.monster(species);
        let traits = TRAITS.into_iter().filter(|&(ability, _)| description.has(ability));
        let kind = Kind::with(traits.map(|(_, behaviour)| behaviour));
        let speed = description.speed.roll(&mut self.dice).clamp(1, u8::MAX.into()) as u8;
        let health = description.hit_points.roll(&mut self.dice).max(1);
        let mut monster = Monster::asleep(kind, speed, pos);
        monster.species = Some(species);
        let id = self.floor.monsters.add(monster);
        self.monster_stats
            .insert(id, MonsterStats { health, full_health: health, loot: Vec::new() });
        self.floor.schedule(id, 0);
    }

    pub(super) fn place_objects(&mut self) {
        let (rules, descriptions) = (&self.setup.rules, &self.setup.descriptions);
        let level_index = rules.level_index(self.depth);
        let rows =
            (0..).zip(&descriptions.objects).zip(descriptions.object_levels(rules.levels.len()));
        let candidates = rows.map(|((row, object), levels)| Candidate {
            row,
            rarity: object.rarity,
            is_unique: object.is_artifact,
            levels,
        });
        let mut candidates = Vec::from_iter(
            candidates.filter(|candidate| !self.found_artifacts.contains(&candidate.row)),
        );
        let mut cells =
            Vec::from_iter(self.floor.level.tiles().find_all(|tile| tile == Tile::Floor));
        cells.retain(|&pos| pos != self.floor.you);
        for _ in 0..rules.levels[level_index].objects {
            let Some(row) = draw(&mut candidates, level_index, &mut self.dice) else { break };
            let Some(pos) = self.dice.draw(&mut cells) else { break };
            let item = Item::roll(row, &descriptions.objects[usize::from(row)], &mut self.dice);
            self.objects.push(GroundItem { pos, item, handling: Handling::Untouched });
        }
    }

    /// A random open cell with nobody on it. Of `tries` such cells, the farthest from you is
    /// chosen.
    pub(super) fn free_cell(&mut self, tries: usize) -> Option<Pos> {
        let Floor { level, you, monsters, .. } = &self.floor;
        let open = level.tiles().find_all(Tile::is_open);
        let free = Vec::from_iter(open.filter(|&pos| pos != *you && monsters.at(pos).is_none()));
        (0..tries).filter_map(|_| self.dice.pick(&free)).max_by_key(|pos| pos.steps_to(*you))
    }
}
