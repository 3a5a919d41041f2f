//! Makes each level of a quest, and draws its monsters and objects from the descriptions.

use super::moves::QuestEvent;
use super::rules::QuestRules;
use super::state::{Flesh, Handling, Lying, Quest};
use crate::course::descriptions::Ability;
use crate::dice::Dice;
use crate::dungeon::{Tile, generate};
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

/// A far place is the farthest from you of this many random ones.
const TRIES_FOR_A_FAR_PLACE: usize = 8;

/// An empty level with you on it. No stairs lead above the first depth or below the last.
pub fn floor_at(depth: i32, rules: &QuestRules, dice: &mut Dice) -> Floor {
    let storey = rules.storeys[rules.storey_at(depth)];
    let mut level = generate::sized(storey.width, storey.height, dice);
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

/// A description that may still be drawn for the level in hand.
struct Lot {
    row: u16,
    rarity: u8,
    is_single: bool,
    storeys: Range<usize>,
}

/// Draws a row that suits `storey`, or a shallower one if none is left, and takes out a single one.
///
/// The course draws evenly and keeps the draw with chance `RRTY`%, until one is kept. Drawing in
/// proportion to `RRTY` has the same odds, and ends even when nothing is left.
fn draw(lots: &mut Vec<Lot>, storey: usize, dice: &mut Dice) -> Option<u16> {
    let any_suits = lots.iter().any(|it| it.storeys.contains(&storey));
    let odds = |it: &Lot| {
        let is_eligible = it.storeys.start <= storey && (storey < it.storeys.end || !any_suits);
        if is_eligible { usize::from(it.rarity) } else { 0 }
    };
    let total = Some(lots.iter().map(odds).sum()).filter(|&it| it > 0)?;
    let (ticket, mut so_far) = (dice.below(total), 0);
    let at = lots.iter().position(|it| {
        so_far += odds(it);
        so_far > ticket
    })?;
    Some(if lots[at].is_single { lots.remove(at).row } else { lots[at].row })
}

impl Quest {
    pub(super) fn take_stairs(&mut self, down: bool) -> Vec<QuestEvent> {
        self.depth += if down { 1 } else { -1 };
        let rules = &self.setup.rules;
        let is_new = rules.is_endless || self.depth > self.deepest;
        let mut events = vec![QuestEvent::Arrived { down, is_new }];
        if is_new && !rules.is_endless {
            let gain = self.hero.heal(i64::MAX);
            events.extend((gain > 0).then_some(QuestEvent::Healed(gain)));
        }
        self.deepest = self.deepest.max(self.depth);
        self.floor = floor_at(self.depth, rules, &mut self.dice);
        self.memory = Memory::blank(&self.floor.level);
        self.flesh.clear();
        self.objects.clear();
        self.objects_as_seen.clear();
        self.place_monsters();
        if is_new {
            self.place_objects();
        }
        log::debug!("depth {}: a new level with {} monsters", self.depth, self.flesh.len());
        events
    }

    pub(super) fn place_monsters(&mut self) {
        let (rules, lore) = (&self.setup.rules, &self.setup.lore);
        let storey = rules.storey_at(self.depth);
        let mut wanted = self.setup.monsters.unwrap_or(rules.storeys[storey].monsters.into());
        let rows = (0..).zip(&lore.monsters).zip(lore.monster_storeys(rules.storeys.len()));
        let lots = rows.map(|((row, it), storeys)| Lot {
            row,
            rarity: it.rarity,
            is_single: it.has(Ability::Unique),
            storeys,
        });
        // Where there is a last level, one boss waits on it, far from where you arrive.
        let waits = |it: &Lot| !rules.is_endless && lore.monster(it.row).has(Ability::Boss);
        let (mut bosses, mut lots): (Vec<Lot>, Vec<Lot>) =
            lots.filter(|it| !self.slain_uniques.contains(&it.row)).partition(waits);
        let (mut vacancies, you) = (self.floor.vacancies(), self.floor.you);
        if let Some(boss) = draw(&mut bosses, storey, &mut self.dice) {
            let places = (0..TRIES_FOR_A_FAR_PLACE).filter_map(|_| vacancies.draw(&mut self.dice));
            let lair = places.max_by_key(|it| it.steps_to(you)).expect("a level has many cells");
            self.add_monster(boss, lair);
            wanted = wanted.saturating_sub(1);
        }
        for _ in 0..wanted {
            let Some(species) = draw(&mut lots, storey, &mut self.dice) else { break };
            let Some(pos) = vacancies.draw(&mut self.dice) else { break };
            self.add_monster(species, pos);
        }
    }

    pub(super) fn add_monster(&mut self, species: u16, pos: Pos) {
        let description = self.setup.lore.monster(species);
        let kind = Kind::with(TRAITS.into_iter().filter(|it| description.has(it.0)).map(|it| it.1));
        let speed = description.speed.roll(&mut self.dice).clamp(1, u8::MAX.into()) as u8;
        let health = description.hit_points.roll(&mut self.dice).max(1);
        let mut monster = Monster::asleep(kind, speed, pos);
        monster.species = Some(species);
        let id = self.floor.monsters.add(monster);
        self.flesh.insert(id, Flesh { health, full_health: health, loot: Vec::new() });
        self.floor.schedule(id, 0);
    }

    pub(super) fn place_objects(&mut self) {
        let (rules, lore) = (&self.setup.rules, &self.setup.lore);
        let storey = rules.storey_at(self.depth);
        let rows = (0..).zip(&lore.objects).zip(lore.object_storeys(rules.storeys.len()));
        let lots = rows.map(|((row, it), storeys)| Lot {
            row,
            rarity: it.rarity,
            is_single: it.is_artifact,
            storeys,
        });
        let mut lots = Vec::from_iter(lots.filter(|it| !self.found_artifacts.contains(&it.row)));
        let mut cells = Vec::from_iter(self.floor.level.tiles().find_all(|it| it == Tile::Floor));
        cells.retain(|&it| it != self.floor.you);
        for _ in 0..rules.storeys[storey].objects {
            let Some(row) = draw(&mut lots, storey, &mut self.dice) else { break };
            let Some(pos) = self.dice.draw(&mut cells) else { break };
            let item = Item::roll(row, &lore.objects[usize::from(row)], &mut self.dice);
            self.objects.push(Lying { pos, item, handling: Handling::Untouched });
        }
    }

    /// A random open cell with nobody on it: the farthest from you of `tries`.
    pub(super) fn free_cell(&mut self, tries: usize) -> Option<Pos> {
        let Floor { level, you, monsters, .. } = &self.floor;
        let open = level.tiles().find_all(Tile::is_open);
        let free = Vec::from_iter(open.filter(|&it| it != *you && monsters.at(it).is_none()));
        (0..tries).filter_map(|_| self.dice.pick(&free)).max_by_key(|it| it.steps_to(*you))
    }
}
