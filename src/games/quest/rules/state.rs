//! The whole state of a quest, hidden things included.

use super::abilities::Mood;
use super::actions::CauseOfDeath;
use super::hero::Hero;
use super::hero::Stats;
use super::setup::Setup;
use crate::course::descriptions::{MonsterDescription, Roll};
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::dungeon::sight::Sight;
use crate::game::floor::{Floor, Memory};
use crate::game::{Ending, is_countable};
use crate::games::quest::items::Item;
use crate::grid::{Pos, Rect};
use crate::monsters::{Id, Monster};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A pit looks like floor until you are this near it.
const PIT_SIGHT: i16 = 3;

/// An object on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroundItem {
    pub pos: Pos,
    pub item: Item,
    pub handling: Handling,
}

/// What you have done with an object on the ground, which decides whether exploring fetches it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Handling {
    Untouched,
    /// You stood on it with a full pack.
    PassedOver,
    Dropped,
    /// It is on a shrine or the rack. Once you take it, the others on offer in its room are gone.
    ForSale {
        price: u32,
    },
}

impl GroundItem {
    /// What it costs, if it is on a shrine or the rack.
    pub fn price(&self) -> Option<u32> {
        if let Handling::ForSale { price } = self.handling { Some(price) } else { None }
    }
}

/// A monster's health and loot. Its position, speed and behaviour are in [`Monster`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct MonsterStats {
    pub health: i64,
    pub full_health: i64,
    /// The objects that it has picked up, which it drops when it dies.
    pub loot: Vec<GroundItem>,
    #[serde(default)]
    pub gold: u32,
    #[serde(default)]
    pub mood: Mood,
    /// A thief robs you only once.
    #[serde(default)]
    pub has_stolen: bool,
}

/// One game of the quest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Quest {
    pub(super) seed: u64,
    pub(super) setup: Setup,
    /// The flags that set up the first level, such as `--load FILE`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) first_level: Vec<String>,
    pub(super) dice: Dice,
    pub(super) floor: Floor,
    #[serde(rename = "flesh")]
    pub(super) monster_stats: BTreeMap<Id, MonsterStats>,
    pub(super) objects: Vec<GroundItem>,
    pub(super) hero: Hero,
    pub(super) memory: Memory,
    /// The objects as you last saw them. A monster may have taken some since.
    pub(super) objects_as_seen: Vec<GroundItem>,
    pub(super) is_fog_lifted: bool,
    /// The species of the unique monsters that have died.
    pub(super) slain_uniques: BTreeSet<u16>,
    /// The rows of the artifacts that you have picked up.
    pub(super) found_artifacts: BTreeSet<u16>,
    pub(super) depth: i32,
    pub(super) deepest: i32,
    /// How many levels have been dealt at each depth, if the rules seed each level.
    #[serde(default)]
    pub(super) visits: BTreeMap<i32, u32>,
    /// The rooms of this level whose draft you have been told of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) drafty_rooms: Vec<Rect>,
    pub(super) turns: u32,
    pub(super) kills: u32,
    /// The turn on which you last lost health.
    pub(super) last_hurt: u32,
    #[serde(rename = "downfall")]
    pub(super) cause_of_death: Option<CauseOfDeath>,
    pub(super) ending: Option<Ending>,
}

/// The index of a monster's description. Every monster of a quest has one, which `restore` checks.
pub(super) fn species_of(monster: &Monster) -> u16 {
    monster.species.unwrap_or_default()
}

impl Quest {
    /// A quest on a floor that has no monsters or objects yet.
    pub(super) fn on(floor: Floor, seed: u64, dice: Dice, mut setup: Setup) -> Self {
        if setup.rules.is_course {
            setup.descriptions.forget_our_words();
        }
        let blows = setup.descriptions.median_damage() * i64::from(setup.rules.health_in_blows);
        Self {
            seed,
            dice,
            memory: Memory::blank(&floor.level),
            floor,
            monster_stats: BTreeMap::new(),
            objects: Vec::new(),
            hero: Hero::new(blows.clamp(setup.rules.health.into(), Roll::CEILING)),
            setup,
            first_level: Vec::new(),
            objects_as_seen: Vec::new(),
            is_fog_lifted: false,
            slain_uniques: BTreeSet::new(),
            found_artifacts: BTreeSet::new(),
            depth: 1,
            deepest: 1,
            visits: BTreeMap::new(),
            drafty_rooms: Vec::new(),
            turns: 0,
            kills: 0,
            last_hurt: 0,
            cause_of_death: None,
            ending: None,
        }
    }

    pub(super) fn stats(&self) -> Stats {
        self.hero.stats(&self.setup.rules)
    }

    pub(super) fn description_of(&self, id: Id) -> &MonsterDescription {
        self.setup.descriptions.monster(species_of(&self.floor.monsters[id]))
    }

    pub(super) fn stats_of(&mut self, id: Id) -> &mut MonsterStats {
        self.monster_stats.get_mut(&id).expect("a living monster has stats")
    }

    pub(super) fn is_pit(&self, pos: Pos) -> bool {
        self.floor.level.tiles().get(pos) == Some(Tile::Pit)
    }

    /// Whether you can see who is on `pos`, and so should be told what happens there.
    pub(super) fn sees(&self, pos: Pos) -> bool {
        self.is_fog_lifted || self.memory.sees(pos)
    }

    /// The room that `pos` is in, if it is in one.
    pub(super) fn room_at(&self, pos: Pos) -> Option<Rect> {
        self.floor.level.rooms().iter().copied().find(|room| room.contains(pos))
    }

    /// Updates your speed, your map and the objects that you know of, after anything has changed.
    pub(super) fn update_sight(&mut self) {
        let Stats { speed, sight, .. } = self.stats();
        self.floor.your_speed = speed;
        let Self { floor: Floor { level, you, .. }, memory, .. } = self;
        let light = Sight::from(level, *you, sight);
        let is_hidden_pit = |&pos: &Pos| {
            level.tiles().get(pos) == Some(Tile::Pit)
                && pos.steps_to(*you) > PIT_SIGHT
                && memory.map[pos] != Tile::Pit
        };
        let hidden_pits = Vec::from_iter(light.cells().filter(is_hidden_pit));
        memory.take_in(light, |pos| level.tiles()[pos]);
        for pos in hidden_pits {
            memory.map[pos] = Tile::Floor;
        }
        self.objects_as_seen.retain(|object| !memory.sees(object.pos));
        self.objects_as_seen.extend(self.objects.iter().filter(|object| memory.sees(object.pos)));
    }

    /// Checks a game from a save, which may be damaged or edited. The floor must be restored first.
    pub(super) fn is_sound(&self) -> bool {
        let Setup { rules, descriptions, .. } = &self.setup;
        let is_species = |species: u16| usize::from(species) < descriptions.monsters.len();
        let is_item = |item: &Item| item.is_among(&descriptions.objects);
        let is_monster_valid = |(id, monster): (Id, &Monster)| {
            let are_stats_valid = |stats: &MonsterStats| {
                (1..=stats.full_health).contains(&stats.health)
                    && stats.full_health <= Roll::CEILING
                    && stats.loot.iter().all(|taken| is_item(&taken.item))
            };
            monster.species.is_some_and(is_species)
                && self.monster_stats.get(&id).is_some_and(are_stats_valid)
        };
        let is_ending_valid = match (self.ending, self.cause_of_death) {
            (None | Some(Ending::QuestWon { .. }), None) => true,
            (Some(Ending::Defeated { killer, .. }), Some(cause_of_death)) => {
                !killer.is_control()
                    && match cause_of_death {
                        CauseOfDeath::Blow { species, .. }
                        | CauseOfDeath::MarkedBlow { species, .. } => is_species(species),
                        CauseOfDeath::Pit => true,
                        CauseOfDeath::OwnWand { wand, .. } => is_item(&wand),
                    }
            }
            _ => false,
        };
        let mut your_items = self.hero.inventory.everything();
        let mut on_the_ground = self.objects.iter().chain(&self.objects_as_seen);
        let area = self.floor.level.tiles().area();
        let counts = [self.turns, self.kills, self.depth.unsigned_abs()];
        rules.is_sound()
            && descriptions.is_sound()
            && counts.into_iter().all(is_countable)
            && self.visits.values().copied().all(is_countable)
            && self.floor.level.rooms().iter().all(|room| room.lies_within(area))
            && self.last_hurt <= self.turns
            && self.depth <= self.deepest
            && rules.bottom().is_none_or(|bottom| self.depth >= 1 && self.deepest <= bottom)
            && is_ending_valid
            && self.hero.is_sound(self.cause_of_death.is_some())
            && your_items.all(|item| is_item(&item))
            && on_the_ground
                .all(|object| is_item(&object.item) && self.floor.level.is_open(object.pos))
            && self.floor.monsters.iter().all(is_monster_valid)
            && self.monster_stats.len() == self.floor.monsters.count()
            && self.memory.is_sound(&self.floor.level)
    }
}
