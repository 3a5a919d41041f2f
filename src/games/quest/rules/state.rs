//! The whole state of a quest, hidden things included.

use super::actions::CauseOfDeath;
use super::hero::Hero;
use super::hero::Stats;
use super::setup::Setup;
use crate::course::descriptions::Roll;
use crate::dice::Dice;
use crate::dungeon::sight::Sight;
use crate::game::floor::{Floor, Memory};
use crate::game::{Ending, is_countable};
use crate::games::quest::items::Item;
use crate::grid::Pos;
use crate::monsters::{Id, Monster};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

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
}

/// A monster's health and loot. Its position, speed and behaviour are in [`Monster`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct MonsterStats {
    pub health: i64,
    pub full_health: i64,
    /// The objects that it has picked up, which it drops when it dies.
    pub loot: Vec<GroundItem>,
}

/// One game of the quest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Quest {
    pub(super) seed: u64,
    pub(super) setup: Setup,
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
    pub(super) fn on(floor: Floor, seed: u64, dice: Dice, setup: Setup) -> Self {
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
            objects_as_seen: Vec::new(),
            is_fog_lifted: false,
            slain_uniques: BTreeSet::new(),
            found_artifacts: BTreeSet::new(),
            depth: 1,
            deepest: 1,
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

    /// Updates your speed, your map and the objects that you know of, after anything has changed.
    pub(super) fn update_sight(&mut self) {
        let Stats { speed, sight, .. } = self.stats();
        self.floor.your_speed = speed;
        let Self { floor: Floor { level, you, .. }, memory, .. } = self;
        memory.take_in(Sight::from(level, *you, sight), |pos| level.tiles()[pos]);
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
                        CauseOfDeath::Blow { species, .. } => is_species(species),
                        CauseOfDeath::OwnWand { wand, .. } => is_item(&wand),
                    }
            }
            _ => false,
        };
        let inventory = &self.hero.inventory;
        let mut your_items =
            inventory.worn().map(|(_, item)| item).chain(inventory.carried().map(|(_, item)| item));
        let mut on_the_ground = self.objects.iter().chain(&self.objects_as_seen);
        let counts = [self.turns, self.kills, self.depth.unsigned_abs()];
        rules.is_sound()
            && descriptions.is_sound()
            && counts.into_iter().all(is_countable)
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
