//! The five beasts as rows of data, and the numbers of a fight that a hunt stores.

use serde::{Deserialize, Serialize};

/// One of the five beasts. Its [`Breed`] says all that it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Beast {
    Rat,
    Wolf,
    Boar,
    Spitter,
    Hound,
}

/// Which cells a beast marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attack {
    /// The eight cells around it, always.
    Bite,
    /// Its line to you, up to rock. It then runs down that line and kills the beasts on it.
    Charge,
    /// So many cells of its line to you.
    Spit(usize),
}

/// The numbers that a beast's moves follow from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub attack: Attack,
    /// The cells that it moves in a turn.
    pub pace: u8,
    /// It comes no nearer than this while others of its breed are alive and all further off.
    pub waits_at: i16,
    pub survives_a_stab: bool,
}

/// What a beast is called, and what it does.
#[derive(Debug)]
pub struct Breed {
    pub name: &'static str,
    pub plural: &'static str,
    pub glyph: char,
    /// Its whole rule, as the screen gives it.
    pub rule: &'static str,
    /// For a new hunt. One that is under way has its own copy, in its [`FightRules`].
    pub stats: Stats,
}

const RAT: Stats = Stats { attack: Attack::Bite, pace: 1, waits_at: 0, survives_a_stab: false };

const BREEDS: [Breed; 5] = [
    Breed {
        name: "rat",
        plural: "rats",
        glyph: 'r',
        rule: "Steps toward you. Bites the cells next to it.",
        stats: RAT,
    },
    Breed {
        name: "wolf",
        plural: "wolves",
        glyph: 'w',
        rule: "Keeps 2 cells off until another wolf is that close. Alone, a rat.",
        stats: Stats { waits_at: 2, ..RAT },
    },
    Breed {
        name: "boar",
        plural: "boars",
        glyph: 'b',
        rule: "Steps toward you; once in line, charges to the wall, killing all.",
        stats: Stats { attack: Attack::Charge, ..RAT },
    },
    Breed {
        name: "spitter",
        plural: "spitters",
        glyph: 's',
        rule: "Steps toward you; once in line, spits 4 cells along that line.",
        stats: Stats { attack: Attack::Spit(4), ..RAT },
    },
    Breed {
        name: "hound",
        plural: "hounds",
        glyph: 'h',
        rule: "A rat that runs 2 cells. A stab only shoves it; a shot kills it.",
        stats: Stats { pace: 2, survives_a_stab: true, ..RAT },
    },
];

impl Beast {
    pub const ALL: [Beast; 5] =
        [Beast::Rat, Beast::Wolf, Beast::Boar, Beast::Spitter, Beast::Hound];

    pub fn breed(self) -> &'static Breed {
        &BREEDS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.breed().name
    }

    pub fn from_glyph(glyph: char) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.breed().glyph == glyph)
    }

    /// The beast that a view's `species` number stands for.
    pub fn from_species(species: Option<u16>) -> Option<Self> {
        Self::ALL.get(usize::from(species?)).copied()
    }
}

impl Attack {
    /// How many cells of a line it marks.
    pub fn reach(self) -> usize {
        match self {
            Attack::Bite => 0,
            Attack::Charge => usize::MAX,
            Attack::Spit(cells) => cells,
        }
    }
}

/// The numbers that a hunt's fights go by. Its save holds them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct FightRules {
    /// In the order of [`Beast::ALL`].
    pub beasts: Vec<Stats>,
    /// With the spear, a step stabs a beast up to this many cells ahead.
    pub spear_reach: u8,
    /// The cells that the boots carry you.
    pub leap: u8,
}

/// What a save plays by where it names no number, so these never change. To tune new games, change
/// the rows above, or set a field in [`FightRules::current`].
impl Default for FightRules {
    fn default() -> Self {
        let rat = Stats { attack: Attack::Bite, pace: 1, waits_at: 0, survives_a_stab: false };
        let wolf = Stats { waits_at: 2, ..rat };
        let boar = Stats { attack: Attack::Charge, ..rat };
        let spitter = Stats { attack: Attack::Spit(4), ..rat };
        let hound = Stats { pace: 2, survives_a_stab: true, ..rat };
        Self { beasts: vec![rat, wolf, boar, spitter, hound], spear_reach: 2, leap: 2 }
    }
}

impl FightRules {
    /// The rules that a new hunt gets.
    pub fn current() -> Self {
        Self { beasts: BREEDS.iter().map(|breed| breed.stats).collect(), ..Self::default() }
    }

    /// A beast that is newer than the save has no row in it, and goes by today's.
    pub fn stats(&self, beast: Beast) -> &Stats {
        self.beasts.get(beast as usize).unwrap_or(&beast.breed().stats)
    }

    /// Whether rules from a save can be played by.
    pub fn is_sound(&self) -> bool {
        self.spear_reach >= 1 && self.leap >= 1
    }
}
