//! The ranks of the hunt, and the rules that each plays by.
//!
//! A cave's difficulty is counted in **thinks**. A think is a deduction that takes several clues
//! together, made when crossing rooms off one clue at a time finds no safe move.

use crate::games::hunt::beasts::{FightRules, MOST_BEASTS, Species, TIERS};
use crate::games::hunt::classic;
use crate::games::hunt::gear::Gear;
use serde::{Deserialize, Serialize};

/// How many of your moves a shoved monster misses, in a new hunt.
pub const DAZE: u64 = 5;
/// The oil that a classic hunt starts with. No rank has more.
pub const OIL: u32 = 8;
/// The most thinks that the dealer can find a cave for quickly.
pub const MOST_THINKS: u32 = 3;
const MOST_DENS: usize = 6;

/// How hard a hunt is. Its [`Rules`] say all that differs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    #[default]
    Novice,
    Hunter,
    Master,
}

impl Rank {
    pub const ALL: [Rank; 3] = [Rank::Novice, Rank::Hunter, Rank::Master];

    pub fn name(self) -> &'static str {
        ["novice", "hunter", "master"][self as usize]
    }

    /// Ignores case, and spaces around the name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rank| rank.name().eq_ignore_ascii_case(name.trim()))
    }

    /// The rank to try after a win under the rules of this [name](Rules::name). A classic hunter
    /// has yet to meet beasts, and so starts as a novice.
    pub fn after_a_win_at(name: &str) -> Option<Self> {
        let next = Self::named(name).map_or(0, |rank| rank as usize + 1);
        Self::ALL.get(next).copied()
    }

    /// The rules that a new hunt at this rank gets.
    pub fn rules(self) -> Rules {
        // A row is one cave: the least thinks, the dens, the tier of their beasts and the least par.
        let caves = |rows: &[(u32, usize, usize, u32)]| {
            let is_gentle = self == Rank::Novice;
            let cave =
                |&(thinks, dens, tier, par)| Difficulty { thinks, dens, tier, par, is_gentle };
            rows.iter().map(cave).collect()
        };
        let hunter = Rules {
            rank: self,
            edition: 3,
            wumpuses: 5,
            oil: 6,
            bats_spill_oil: true,
            hearts: 3,
            chart_help: ChartHelp::Elimination,
            corner_warning: true,
            difficulties: caves(&[
                (1, 3, 2, 2),
                (1, 3, 3, 2),
                (2, 4, 4, 2),
                (2, 4, 5, 2),
                (2, 4, 6, 2),
            ]),
            has_braziers: true,
            follows_noise: true,
            last_fight: "Wrr".into(),
            fights: FightRules::current(),
            pieces_of_gear: Gear::all().count(),
            ..Rules::default()
        };
        match self {
            Rank::Novice => Rules {
                wumpuses: 3,
                oil: 4,
                difficulties: caves(&[(0, 2, 0, 1), (1, 1, 1, 1), (1, 1, 1, 1)]),
                last_fight: "W".into(),
                ..hunter
            },
            Rank::Hunter => hunter,
            Rank::Master => Rules {
                hearts: 1,
                chart_help: ChartHelp::Senses,
                corner_warning: false,
                difficulties: caves(&[
                    (2, 4, 2, 2),
                    (2, 4, 3, 2),
                    (2, 4, 4, 2),
                    (3, 4, 5, 3),
                    (3, 4, 6, 3),
                ]),
                last_fight: "Www".into(),
                ..hunter
            },
        }
    }
}

/// The parts of the game that a variant has. These follow from its [`Rules`], and are not stored.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// Rooms hold dens of beasts, and not the dungeon's monsters.
    pub has_beasts: bool,
    pub has_gear: bool,
    /// You pick each cave after the first from two.
    pub picks_caves: bool,
    /// No cave that stairs lead to can be solved by elimination alone.
    pub caves_need_thinks: bool,
    /// A hint gives its answer away a step at a time.
    pub hints_in_steps: bool,
}

/// What the chart marks by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChartHelp {
    /// Exactly where the Wumpus can be.
    Lairs,
    /// What plain elimination leaves of each hazard.
    Elimination,
    /// Only what you sensed.
    Senses,
}

/// How hard the cave at one depth is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difficulty {
    /// The fewest thinks that it may take to solve.
    pub thinks: u32,
    /// The rooms with beasts, not counting a cache's.
    pub dens: usize,
    /// How hard their mixes of beasts are, from 0.
    pub tier: usize,
    /// Its par is at least this. Par is the fewest dens that a player who never guesses must enter.
    #[serde(default)]
    pub par: u32,
    /// Whether it is a novice's cave, which has no oddity, easier dens, and exactly `thinks` thinks.
    #[serde(default)]
    pub is_gentle: bool,
}

/// The numbers that a hunt is played by, and all that differs between ranks.
///
/// A save holds these, so a game keeps the rules that it began with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    /// The classic hunt holds `Novice`, as it once was that rank.
    pub rank: Rank,
    /// The number in the name of these rules, as in "hunt hunter 3". If a change to the code would
    /// make a stored move end differently, raise it for new hunts, and let older editions play as
    /// before. A change to the numbers here, or to how caves are dealt, needs no new edition.
    pub edition: u32,
    /// The kills that win.
    pub wumpuses: u32,
    /// Each cave burns one measure, and so does each shot down the tunnels that misses.
    pub oil: u32,
    /// Whether being snatched costs a measure too. If it were free, a player who is stuck could
    /// walk into bats to be carried to new rooms, and never have to think.
    pub bats_spill_oil: bool,
    /// The blows that end the run.
    pub hearts: u8,
    pub chart_help: ChartHelp,
    /// Read it through [`warns_of_corners`](Self::warns_of_corners).
    #[serde(rename = "warns_of_corners")]
    pub(super) corner_warning: bool,
    /// One for each cave, and the last also serves any later caves. The classic hunt has none.
    #[serde(rename = "demands")]
    pub difficulties: Vec<Difficulty>,
    /// Whether beasts drown their room's warnings, and the sound of a shot, until you reach its
    /// brazier. Hunts from 0.1.0 have none: there a den can only be crossed.
    pub has_braziers: bool,
    /// Whether the Wumpus, if a missed shot makes him move, comes all the way to you. If he moved only
    /// one room, guessing would win most hunts.
    pub follows_noise: bool,
    /// Who bursts in when you wound the last Wumpus, in their glyphs and with him first. If it is
    /// empty, he dies of one arrow like the others.
    pub last_fight: String,
    /// A woken Wumpus stays put one time in this many.
    pub wumpus_stays_one_in: u8,
    /// The steps that your lamp lights along a tunnel.
    pub lamp_range: u8,
    /// How many of your moves a shoved monster misses, not counting the shove.
    pub daze: u64,
    /// The pieces of gear that you can carry.
    pub hands: usize,
    pub fights: FightRules,
    /// How many rows the table of gear had when the hunt began.
    pub pieces_of_gear: usize,
}

/// The values for fields that an old save lacks, so these must never change. To tune new games, set
/// a field in [`Rank::rules`]. A save with no rules at all is a classic hunt.
impl Default for Rules {
    fn default() -> Self {
        Self {
            rank: Rank::Novice,
            edition: 1,
            wumpuses: 5,
            oil: 8,
            bats_spill_oil: false,
            hearts: 1,
            chart_help: ChartHelp::Lairs,
            corner_warning: false,
            difficulties: Vec::new(),
            has_braziers: false,
            follows_noise: false,
            last_fight: String::new(),
            wumpus_stays_one_in: 4,
            lamp_range: 3,
            daze: 5,
            hands: 2,
            fights: FightRules::default(),
            pieces_of_gear: 5,
        }
    }
}

impl Rules {
    /// The rules that a new [classic] hunt gets.
    pub fn classic() -> Self {
        Self { oil: OIL, daze: DAZE, ..Self::default() }
    }

    /// What the player calls these rules: "classic", or the rank.
    pub fn name(&self) -> &'static str {
        if self.is_classic() { "classic" } else { self.rank.name() }
    }

    /// Whether this is the novice rank. The classic hunt is not, though it stores that rank.
    pub fn is_novice(&self) -> bool {
        self.rank == Rank::Novice && !self.is_classic()
    }

    /// Whether this is the [classic] hunt. Use it only to choose that module's code; for anything
    /// else, ask for one of the [`features`](Self::features).
    pub fn is_classic(&self) -> bool {
        self.difficulties.is_empty()
    }

    pub fn features(&self) -> Features {
        if self.is_classic() {
            return classic::FEATURES;
        }
        Features {
            has_beasts: true,
            has_gear: true,
            picks_caves: true,
            caves_need_thinks: true,
            hints_in_steps: self.rank != Rank::Novice,
        }
    }

    /// Whether you are asked before a move that leaves no safe one. The classic hunt always asks,
    /// whatever its save holds.
    pub fn warns_of_corners(&self) -> bool {
        self.corner_warning || self.is_classic()
    }

    /// The gear that this hunt's caches may hold.
    pub fn gear(&self) -> impl Iterator<Item = Gear> {
        Gear::all().take(self.pieces_of_gear)
    }

    /// The difficulty of the cave with this number, from 1.
    pub fn difficulty_of(&self, cave_number: u32) -> Option<Difficulty> {
        self.difficulties.iter().take(cave_number as usize).next_back().copied()
    }

    pub(super) fn is_sound(&self) -> bool {
        let can_be_dealt = |cave: &Difficulty| {
            let has_a_den_to_spare = cave.par <= 1 || (cave.par as usize) < cave.dens;
            cave.thinks <= if cave.is_gentle { 1 } else { MOST_THINKS }
                && (1..=MOST_DENS).contains(&cave.dens)
                && cave.tier < TIERS
                && has_a_den_to_spare
        };
        let is_in_its_place = |(slot, glyph)| {
            let species = Species::from_glyph(glyph);
            slot < MOST_BEASTS && species.is_some_and(|beast| beast.is_the_wumpus() == (slot == 0))
        };
        (1..=9).contains(&self.hearts)
            && self.difficulties.iter().all(can_be_dealt)
            && (1..=99).contains(&self.wumpuses)
            && self.wumpus_stays_one_in > 0
            && self.lamp_range > 0
            && self.daze <= 99
            && self.last_fight.chars().enumerate().all(is_in_its_place)
            && self.fights.is_sound()
    }
}
