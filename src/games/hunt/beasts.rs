//! Beasts: enemies that mark the cells they will strike, and are fought in a room with pillars.
//!
//! This file is the table of species. To add a beast, add a row at the end of `SPECIES`, with a
//! glyph of its own. Never move or remove a row.
//!
//! A new row does nothing to saves and replays: a hunt stores the species that it began with, and
//! is dealt no others. New hunts meet the beast, so their seeds deal other caves than
//! before, which is allowed between releases. Neither a new row nor new stats need a new
//! [`edition`](super::rules::Rules::edition). That tells old hunts from new ones when a change to
//! the code would make a stored move end differently.
//!
//! A [`Fight`] is a small value with no dice in it, so anyone can try a move on a copy. The
//! warnings, the preview, the dealer's checks and the built-in players all do that.

mod advice;
mod arena;
mod fairness;
mod fight;
#[cfg(test)]
mod tests;

pub use advice::Way;
pub use arena::{Arena, Terrain};
pub use fairness::{DenLayout, Rote, Target, can_kill_the_wumpus};
pub use fight::{Action, Beast, Event, Fight, MOST_BEASTS, Pack, Round};

use crate::game::BeastName;
pub use crate::game::marks::Attack;
use serde::{Deserialize, Serialize};

/// A kind of beast: the number of its row in the table. Saves hold its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "BeastName", into = "BeastName")]
pub struct Species(u16);

/// The numbers that decide how a beast moves and attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub attack: Attack,
    /// The cells that it moves in a turn.
    pub pace: u8,
    /// It keeps this far from you until another of its species is as close. One that is alone does
    /// not wait.
    pub waits_at: i16,
    pub survives_a_stab: bool,
    /// For the Wumpus, how many shots kill him, and for any other beast 0. A shot hurts him only
    /// while he is stunned. He cannot be stabbed or shoved, and his charge breaks a pillar.
    #[serde(default)]
    pub hide: u8,
}

/// What a beast is called, and what it does.
#[derive(Debug)]
pub struct SpeciesInfo {
    pub name: &'static str,
    pub plural: &'static str,
    pub glyph: char,
    /// Its rule, as the screen shows it.
    pub rule: &'static str,
    /// The stats that a new hunt gets. A hunt in progress has its own copy, in its [`FightRules`].
    pub stats: Stats,
    /// The easiest tier of cave that it appears in.
    pub first_tier: usize,
}

const RAT: Stats =
    Stats { attack: Attack::Bite, pace: 1, waits_at: 0, survives_a_stab: false, hide: 0 };

const SPECIES: &[SpeciesInfo] = &[
    SpeciesInfo {
        name: "rat",
        plural: "rats",
        glyph: 'r',
        rule: "Steps toward you. Bites the cells next to it.",
        stats: RAT,
        first_tier: 0,
    },
    SpeciesInfo {
        name: "wolf",
        plural: "wolves",
        glyph: 'w',
        rule: "Keeps 2 cells off until another wolf is that close. Alone, a rat.",
        stats: Stats { waits_at: 2, ..RAT },
        first_tier: 2,
    },
    SpeciesInfo {
        name: "boar",
        plural: "boars",
        glyph: 'b',
        rule: "Steps toward you; once in line, charges to the wall, killing all.",
        stats: Stats { attack: Attack::Charge, ..RAT },
        first_tier: 1,
    },
    SpeciesInfo {
        name: "spitter",
        plural: "spitters",
        glyph: 's',
        rule: "Steps toward you; once in line, spits 4 cells along that line.",
        stats: Stats { attack: Attack::Spit(4), ..RAT },
        first_tier: 3,
    },
    SpeciesInfo {
        name: "hound",
        plural: "hounds",
        glyph: 'h',
        rule: "A rat that runs 2 cells. A stab only shoves it; a shot kills it.",
        stats: Stats { pace: 2, survives_a_stab: true, ..RAT },
        first_tier: 3,
    },
    SpeciesInfo {
        name: "Wumpus",
        plural: "Wumpuses",
        glyph: 'W',
        rule: "Out of line he steps and bites. In line he charges; a pillar stuns him.",
        stats: Stats { attack: Attack::Charge, hide: 2, ..RAT },
        // He lives in no den.
        first_tier: TIERS,
    },
];

/// The number of tiers. A higher tier has harder mixes of beasts.
pub const TIERS: usize = 7;

/// For each tier, the mixes of beasts that were tuned by play, written in their glyphs. No mix is in
/// two tiers, so a run that climbs them meets none twice.
const TUNED_MIXES: [&[&str]; TIERS] = [
    &["rr", "rrr"],
    &["rrb", "rrrb", "rrbb"],
    &["rrrr", "wwb", "wwr", "rrrbb"],
    &["rrs", "rh", "wws", "rrh"],
    &["rrrs", "rhs", "hhb", "rrss"],
    &["rrhs", "wwhb", "wwrs", "rhss"],
    &["wwhs", "rrhsb", "rrrhb", "wrhs"],
];

/// A species that no tuned mix names comes with two rats, so a new row is enough to meet it.
fn mixes_of(table: &[SpeciesInfo], tier: usize) -> Vec<String> {
    let mut mixes: Vec<String> = TUNED_MIXES[tier].iter().map(|mix| mix.to_string()).collect();
    for species in table {
        let is_tuned = TUNED_MIXES.concat().iter().any(|mix| mix.contains(species.glyph));
        if !is_tuned && tier >= species.first_tier {
            mixes.push(format!("rr{}", species.glyph));
        }
    }
    mixes
}

impl Species {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SPECIES.len() as u16).map(Self)
    }

    pub fn info(self) -> &'static SpeciesInfo {
        &SPECIES[usize::from(self.0)]
    }

    pub fn name(self) -> &'static str {
        self.info().name
    }

    pub fn is_the_wumpus(self) -> bool {
        self.info().stats.hide > 0
    }

    /// The number by which a view's list of monsters gives this species.
    pub fn number(self) -> u16 {
        self.0
    }

    pub fn from_number(number: Option<u16>) -> Option<Self> {
        Self::all().nth(number?.into())
    }

    pub fn from_glyph(glyph: char) -> Option<Self> {
        Self::all().find(|species| species.info().glyph == glyph)
    }
}

impl From<Species> for BeastName {
    fn from(species: Species) -> Self {
        Self::try_from(species.name().to_owned()).expect("the table's names are short and plain")
    }
}

impl TryFrom<BeastName> for Species {
    type Error = String;

    fn try_from(name: BeastName) -> Result<Self, String> {
        let species =
            Self::all().find(|species| species.name().eq_ignore_ascii_case(name.as_str()));
        species.ok_or_else(|| format!("no beast is called {}", name.as_str()))
    }
}

/// The numbers that a hunt's fights go by. Its save holds them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct FightRules {
    /// One for each species that this hunt has, in the order of the table.
    pub beasts: Vec<Stats>,
    /// With the spear, a step stabs a beast up to this many cells ahead.
    pub spear_reach: u8,
    /// The cells that the boots carry you.
    pub leap: u8,
    /// Whether a shot makes every beast lose its turn. It does where it also wakes the Wumpus.
    pub shots_startle: bool,
}

/// The values for fields that an old save lacks, so these must never change. To tune new games,
/// change the table of species, or set a field in [`FightRules::current`].
impl Default for FightRules {
    fn default() -> Self {
        let rat =
            Stats { attack: Attack::Bite, pace: 1, waits_at: 0, survives_a_stab: false, hide: 0 };
        let wolf = Stats { waits_at: 2, ..rat };
        let boar = Stats { attack: Attack::Charge, ..rat };
        let spitter = Stats { attack: Attack::Spit(4), ..rat };
        let hound = Stats { pace: 2, survives_a_stab: true, ..rat };
        Self {
            beasts: vec![rat, wolf, boar, spitter, hound],
            spear_reach: 2,
            leap: 2,
            shots_startle: true,
        }
    }
}

impl FightRules {
    /// The rules that a new hunt gets.
    pub fn current() -> Self {
        Self {
            beasts: SPECIES.iter().map(|info| info.stats).collect(),
            shots_startle: false,
            ..Self::default()
        }
    }

    /// The species that this hunt has: those that were in the table when it began.
    pub fn species(&self) -> impl Iterator<Item = Species> {
        Species::all().take(self.beasts.len())
    }

    fn has_glyph(&self, glyph: char) -> bool {
        self.species().any(|species| species.info().glyph == glyph)
    }

    /// The mixes of beasts that a den of this tier may hold.
    pub fn mixes(&self, tier: usize) -> Vec<String> {
        let mut mixes = mixes_of(SPECIES, tier);
        mixes.retain(|mix| mix.chars().all(|glyph| self.has_glyph(glyph)));
        mixes
    }

    /// Only a damaged save has a beast that its rules lack, and that uses its row in the table.
    pub fn stats(&self, species: Species) -> &Stats {
        self.beasts.get(usize::from(species.0)).unwrap_or(&species.info().stats)
    }

    /// Whether these rules, read from a save, are valid.
    pub fn is_sound(&self) -> bool {
        self.spear_reach >= 1 && self.leap >= 1
    }
}
