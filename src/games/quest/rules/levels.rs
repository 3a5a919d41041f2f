//! Makes each level of a quest, and draws its monsters and objects from the descriptions.

use super::abilities::Mood;
use super::actions::Event;
use super::setup::{LevelPlan, PACK_SIZE, Rules};
use super::state::{GroundItem, Handling, MonsterStats, Quest, species_of};
use crate::course::descriptions::Ability;
use crate::dice::Dice;
use crate::dungeon::{Tile, generate};
use crate::events::trace::note;
use crate::game::floor::{Floor, Memory, Vacancies};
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
/// The course wants at least this many objects on a level.
const FEWEST_OBJECTS: usize = 10;

/// An empty level with you on it. No stairs lead above the first depth or below the last.
pub fn floor_at(depth: i32, rules: &Rules, dice: &mut Dice) -> Floor {
    let plan = rules.levels[rules.level_index(depth)];
    let generator = if plan.features.has_halls { generate::halls } else { generate::sized };
    let mut level = match rules.term {
        Some(term) => term.generate(dice),
        None => generator(plan.width, plan.height, dice),
    };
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
pub(super) struct Candidate {
    pub row: u16,
    rarity: u8,
    /// A unique monster or an artifact, of which a level has at most one.
    pub is_unique: bool,
    levels: Range<usize>,
}

/// Picks a description for the level, or one for a shallower level if none suits it. A unique
/// monster or an artifact is then removed from `candidates`.
///
/// The course draws evenly and keeps the draw with chance `RRTY`%, until one is kept. Drawing in
/// proportion to `RRTY` has the same odds, and ends even when nothing is left.
pub(super) fn draw(
    candidates: &mut Vec<Candidate>,
    level_index: usize,
    dice: &mut Dice,
) -> Option<u16> {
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
        if rules.additions.seeds_each_level {
            let visits = self.visits.get(&self.depth).copied().unwrap_or(0);
            let which_level = u64::from(visits) << 32 | u64::from(self.depth.unsigned_abs());
            self.dice = Dice::new(Dice::new(self.seed).seed() ^ which_level);
        }
        self.floor.replace(floor_at(self.depth, rules, &mut self.dice));
        self.memory = Memory::blank(&self.floor.level);
        self.monster_stats.clear();
        self.objects.clear();
        self.objects_as_seen.clear();
        self.fill_level(is_new);
        let (depth, count) = (self.depth, self.floor.queue.upcoming().len());
        note!(self.floor.queue, ": depth {depth} has a new queue, with {count} due at tick 0");
        events
    }

    /// Puts everything on an empty level. Only on a new one are there objects and gold.
    pub(super) fn fill_level(&mut self, is_new: bool) {
        if self.setup.rules.additions.seeds_each_level {
            *self.visits.entry(self.depth).or_default() += 1;
        }
        self.add_pillars_and_pits();
        let shrine = if is_new { self.place_shrine() } else { None };
        self.place_monsters(shrine);
        if is_new {
            self.fill_purses();
            self.place_rack();
            self.place_objects();
        }
        self.remove_what_is_gone();
    }

    pub(super) fn plan(&self) -> LevelPlan {
        self.setup.rules.levels[self.setup.rules.level_index(self.depth)]
    }

    /// The index of the next depth's plan, or of this one's at the bottom.
    pub(super) fn next_level_index(&self) -> usize {
        self.setup.rules.level_index(self.depth + 1)
    }

    /// Whether a slain unique or a found artifact is left out of the draw. If each level has its own
    /// seed, it is drawn and then removed, so that the rest of the level does not depend on it.
    fn draws_only_what_is_left(&self) -> bool {
        !self.setup.rules.additions.seeds_each_level
    }

    fn remove_what_is_gone(&mut self) {
        self.objects.retain(|object| !self.found_artifacts.contains(&object.item.row));
        for id in self.monsters_on(|_| true) {
            if self.slain_uniques.contains(&species_of(&self.floor.monsters[id])) {
                self.floor.monsters.kill_at(self.floor.monsters[id].pos());
                self.monster_stats.remove(&id);
            }
        }
    }

    /// The bosses that wait on the last level, and all the other monsters.
    fn monster_candidates(&self) -> (Vec<Candidate>, Vec<Candidate>) {
        let (rules, descriptions) = (&self.setup.rules, &self.setup.descriptions);
        let (mut bosses, mut others) = (Vec::new(), Vec::new());
        for (row, levels) in (0..).zip(descriptions.monster_levels(rules.levels.len())) {
            if self.draws_only_what_is_left() && self.slain_uniques.contains(&row) {
                continue;
            }
            let monster = descriptions.monster(row);
            let is_unique = monster.has(Ability::Unique);
            let candidate = Candidate { row, rarity: monster.rarity, is_unique, levels };
            if monster.has(Ability::Boss) && !rules.is_endless() {
                bosses.push(candidate);
            } else {
                others.push(candidate);
            }
        }
        (bosses, others)
    }

    /// Places a boss far from you, then the guards of the `shrine`, and then the rest.
    fn place_monsters(&mut self, shrine: Option<Pos>) {
        let level_index = self.setup.rules.level_index(self.depth);
        let wanted = self.setup.monsters.unwrap_or(self.plan().monsters.into());
        let (mut bosses, mut candidates) = self.monster_candidates();
        let (mut vacancies, you) = (self.floor.vacancies(), self.floor.you);
        if let Some(boss) = draw(&mut bosses, level_index, &mut self.dice) {
            let places = (0..TRIES_FOR_A_FAR_PLACE).filter_map(|_| vacancies.draw(&mut self.dice));
            let lair = places.max_by_key(|pos| pos.steps_to(you)).expect("a level has many cells");
            self.add_monster(boss, lair);
        }
        if let Some(shrine) = shrine {
            let guarded =
                wanted.min(self.monster_stats.len() + self.plan().features.guards as usize);
            while self.monster_stats.len() < guarded {
                let next_level = self.next_level_index();
                let Some(species) = draw(&mut candidates, next_level, &mut self.dice) else {
                    break;
                };
                let Some(pos) = self.bare_floor_near(shrine) else { break };
                self.add_monster_in(Mood::Asleep, species, pos);
            }
        }
        while self.monster_stats.len() < wanted {
            let Some(species) = draw(&mut candidates, level_index, &mut self.dice) else { break };
            let Some(pos) = self.draw_vacancy(&mut vacancies) else { break };
            self.add_monster(species, pos);
            self.add_rest_of_pack(species, pos, wanted - self.monster_stats.len());
        }
    }

    /// Guards and packs do not use up vacancies, so one that is drawn may be taken.
    fn draw_vacancy(&mut self, vacancies: &mut Vacancies) -> Option<Pos> {
        loop {
            let pos = vacancies.draw(&mut self.dice)?;
            if self.is_vacant(pos) {
                return Some(pos);
            }
        }
    }

    /// Adds the companions of a monster with `PACK`, but no more than `most` of them.
    fn add_rest_of_pack(&mut self, species: u16, leader: Pos, most: usize) {
        let description = self.setup.descriptions.monster(species);
        if !description.has(Ability::Pack) || description.has(Ability::Unique) {
            return;
        }
        for _ in 0..most.min(PACK_SIZE - 1) {
            if let Some(pos) = self.bare_floor_near(leader) {
                self.add_monster(species, pos);
            }
        }
    }

    pub(super) fn add_monster(&mut self, species: u16, pos: Pos) {
        let description = self.setup.descriptions.monster(species);
        let sleeps = description.has(Ability::Sleep) || description.has(Ability::Wumpus);
        self.add_monster_in(if sleeps { Mood::Asleep } else { Mood::Awake }, species, pos);
    }

    /// Rolls a monster from its description. If it is awake, it gets its first turn in the queue.
    fn add_monster_in(&mut self, mood: Mood, species: u16, pos: Pos) {
        let description = self.setup.descriptions.monster(species);
        let traits = TRAITS.into_iter().filter(|&(ability, _)| description.has(ability));
        let kind = Kind::with(traits.map(|(_, behaviour)| behaviour));
        let speed = description.speed.roll(&mut self.dice).clamp(1, u8::MAX.into()) as u8;
        let health = description.hit_points.roll(&mut self.dice).max(1);
        let mut monster = Monster::asleep(kind, speed, pos);
        monster.species = Some(species);
        let id = self.floor.monsters.add(monster);
        let stats = MonsterStats {
            health,
            full_health: health,
            loot: Vec::new(),
            gold: 0,
            mood,
            has_stolen: false,
        };
        self.monster_stats.insert(id, stats);
        if mood != Mood::Asleep {
            self.floor.schedule(id, 0);
        }
    }

    pub(super) fn object_candidates(&self) -> Vec<Candidate> {
        let (rules, descriptions) = (&self.setup.rules, &self.setup.descriptions);
        let mut candidates = Vec::new();
        for (row, levels) in (0..).zip(descriptions.object_levels(rules.levels.len())) {
            let object = &descriptions.objects[usize::from(row)];
            if !(self.draws_only_what_is_left() && self.found_artifacts.contains(&row)) {
                let is_unique = object.is_artifact;
                candidates.push(Candidate { row, rarity: object.rarity, is_unique, levels });
            }
        }
        candidates
    }

    pub(super) fn place_objects(&mut self) {
        let level_index = self.setup.rules.level_index(self.depth);
        let mut candidates = self.object_candidates();
        let mut cells =
            Vec::from_iter(self.floor.level.tiles().find_all(|tile| tile == Tile::Floor));
        cells.retain(|&pos| pos != self.floor.you && !self.has_object_on(pos));
        for _ in 0..self.count_objects(&candidates, level_index) {
            let Some(row) = draw(&mut candidates, level_index, &mut self.dice) else { break };
            let Some(pos) = self.dice.draw(&mut cells) else { break };
            self.add_object(row, pos);
        }
    }

    /// How many objects the level gets. Where rarity thins them, that is the share of the plan's
    /// draws that `RRTY` keeps on average. Making one object rare then makes no other more common.
    fn count_objects(&self, candidates: &[Candidate], level_index: usize) -> usize {
        let draws = usize::from(self.plan().objects);
        if !self.setup.rules.additions.rarity_thins_objects {
            return draws;
        }
        let suitable =
            candidates.iter().filter(|candidate| candidate.levels.contains(&level_index));
        let rarities = Vec::from_iter(suitable.map(|candidate| usize::from(candidate.rarity)));
        let kept = draws * rarities.iter().sum::<usize>() / rarities.len().max(1) / 100;
        kept.max(FEWEST_OBJECTS.saturating_sub(self.plan().features.wares.into()))
    }

    /// Rolls an object from its description, and lays it on the floor.
    pub(super) fn add_object(&mut self, row: u16, pos: Pos) -> &mut GroundItem {
        let item = self.make(row);
        self.objects.push(GroundItem { pos, item, handling: Handling::Untouched });
        self.objects.last_mut().expect("it has just been added")
    }

    pub(super) fn make(&mut self, row: u16) -> Item {
        Item::roll(row, &self.setup.descriptions.objects[usize::from(row)], &mut self.dice)
    }

    /// A random open cell with nobody on it and no mark. Of `tries` such cells, the farthest from
    /// you is chosen.
    pub(super) fn free_cell(&mut self, tries: usize) -> Option<Pos> {
        let (you, marked) = (self.floor.you, self.marked_cells());
        let open = self.floor.level.tiles().find_all(Tile::is_open);
        let free =
            Vec::from_iter(open.filter(|&pos| self.is_vacant(pos) && !marked.contains(&pos)));
        (0..tries).filter_map(|_| self.dice.pick(&free)).max_by_key(|pos| pos.steps_to(you))
    }
}
