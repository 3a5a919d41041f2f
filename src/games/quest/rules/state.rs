//! The whole state of a quest, hidden things included.

use super::hero::Hero;
use super::lore::Lore;
use super::moves::Downfall;
use super::prowess::Prowess;
use super::rules::QuestRules;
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

/// The choices that a quest starts from, and keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct QuestSetup {
    pub rules: QuestRules,
    pub lore: Lore,
    /// `--nummon`: the monsters on every level, in place of what the rules say.
    pub monsters: Option<usize>,
    /// The flags that the descriptions came from, for the score to name.
    pub flags: Vec<String>,
}

/// The full game, with our own monsters and objects.
impl Default for QuestSetup {
    fn default() -> Self {
        Self { rules: QuestRules::full(), lore: Lore::own(), monsters: None, flags: Vec::new() }
    }
}

/// An object on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lying {
    pub pos: Pos,
    pub item: Item,
    pub handling: Handling,
}

/// What you have had to do with an object on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Handling {
    Untouched,
    /// You stood on it with a full pack.
    PassedOver,
    Dropped,
}

/// What the quest's monsters have beyond the dungeon's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Flesh {
    pub health: i64,
    pub full_health: i64,
    /// What it has picked up, as it lay then.
    pub loot: Vec<Lying>,
}

/// One game of the quest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Quest {
    pub(super) seed: u64,
    pub(super) setup: QuestSetup,
    pub(super) dice: Dice,
    pub(super) floor: Floor,
    pub(super) flesh: BTreeMap<Id, Flesh>,
    pub(super) objects: Vec<Lying>,
    pub(super) hero: Hero,
    pub(super) memory: Memory,
    pub(super) objects_as_seen: Vec<Lying>,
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
    pub(super) downfall: Option<Downfall>,
    pub(super) ending: Option<Ending>,
}

/// Every monster of a quest has a species, which `restore` checks.
pub(super) fn species_of(monster: &Monster) -> u16 {
    monster.species.unwrap_or_default()
}

impl Quest {
    /// A quest on a floor that has no monsters or objects yet.
    pub(super) fn on(floor: Floor, seed: u64, dice: Dice, setup: QuestSetup) -> Self {
        let blows = setup.lore.middling_blow() * i64::from(setup.rules.health_in_blows);
        Self {
            seed,
            dice,
            memory: Memory::blank(&floor.level),
            floor,
            flesh: BTreeMap::new(),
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
            downfall: None,
            ending: None,
        }
    }

    pub(super) fn prowess(&self) -> Prowess {
        self.hero.prowess(&self.setup.rules)
    }

    /// Brings your speed, your map and the objects on it up to date.
    pub(super) fn look(&mut self) {
        let Prowess { speed, sight, .. } = self.prowess();
        self.floor.your_speed = speed;
        let Self { floor: Floor { level, you, .. }, memory, .. } = self;
        memory.take_in(Sight::from(level, *you, sight), |pos| level.tiles()[pos]);
        self.objects_as_seen.retain(|it| !memory.sees(it.pos));
        self.objects_as_seen.extend(self.objects.iter().filter(|it| memory.sees(it.pos)));
    }

    /// Whether play could have led to a state from a save. The floor must be restored first.
    pub(super) fn is_sound(&self) -> bool {
        let QuestSetup { rules, lore, .. } = &self.setup;
        let is_species = |species: u16| usize::from(species) < lore.monsters.len();
        let is_item = |item: &Item| item.is_among(&lore.objects);
        let is_alive = |(id, monster): (Id, &Monster)| {
            let is_whole = |it: &Flesh| {
                (1..=it.full_health).contains(&it.health)
                    && it.full_health <= Roll::CEILING
                    && it.loot.iter().all(|taken| is_item(&taken.item))
            };
            monster.species.is_some_and(is_species) && self.flesh.get(&id).is_some_and(is_whole)
        };
        let is_told = match (self.ending, self.downfall) {
            (None | Some(Ending::QuestWon { .. }), None) => true,
            (Some(Ending::Defeated { killer, .. }), Some(downfall)) => {
                !killer.is_control()
                    && match downfall {
                        Downfall::Blow { species, .. } => is_species(species),
                        Downfall::OwnWand { wand, .. } => is_item(&wand),
                    }
            }
            _ => false,
        };
        let kit = &self.hero.kit;
        let mut belongings = kit.worn().map(|it| it.1).chain(kit.carried().map(|it| it.1));
        let mut on_the_ground = self.objects.iter().chain(&self.objects_as_seen);
        let counts = [self.turns, self.kills, self.depth.unsigned_abs()];
        rules.is_sound()
            && lore.is_sound()
            && counts.into_iter().all(is_countable)
            && self.last_hurt <= self.turns
            && self.depth <= self.deepest
            && rules.bottom().is_none_or(|bottom| self.depth >= 1 && self.deepest <= bottom)
            && is_told
            && self.hero.is_sound(self.downfall.is_some())
            && belongings.all(|it| is_item(&it))
            && on_the_ground.all(|it| is_item(&it.item) && self.floor.level.is_open(it.pos))
            && self.floor.monsters.iter().all(is_alive)
            && self.flesh.len() == self.floor.monsters.count()
            && self.memory.is_sound(&self.floor.level)
    }
}
