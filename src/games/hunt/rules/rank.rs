//! The hunt's ranks, as rows of data.

use crate::games::hunt::beasts::FightRules;
use serde::{Deserialize, Serialize};

/// The kills that win a new hunt. One that is under way goes by its own [`Rules`].
pub const WUMPUSES: u32 = 5;
/// The pieces of gear that you can carry in a new hunt.
pub const HANDS: usize = 2;
/// Your moves that a shoved monster sits out in a new hunt.
pub const DAZE: u64 = 5;
/// The oil that a novice starts with. No rank has more.
pub const OIL: u32 = 8;
/// The most thinks that any kind of cave is quick to deal with.
pub const MOST_THINKS: u32 = 3;
const MOST_DENS: usize = 6;
/// The tiers of beasts that there are.
pub const TIERS: usize = 5;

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
        Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name.trim()))
    }

    /// The rank to try after a win at this one.
    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    /// The rules that a new hunt at this rank gets.
    pub fn rules(self) -> Rules {
        let demands = |rows: &[(u32, usize, usize)]| {
            rows.iter().map(|&(thinks, dens, tier)| Demands { thinks, dens, tier }).collect()
        };
        let novice = Rules {
            rank: self,
            wumpuses: WUMPUSES,
            oil: OIL,
            hands: HANDS,
            daze: DAZE,
            fights: FightRules::current(),
            ..Rules::default()
        };
        let graded = Rules { edition: 2, oil: 6, bats_spill_oil: true, ..novice.clone() };
        match self {
            Rank::Novice => novice,
            Rank::Hunter => Rules {
                hearts: 3,
                chart_help: ChartHelp::Elimination,
                warns_of_corners: true,
                demands: demands(&[(1, 4, 0), (1, 4, 2), (2, 4, 3), (2, 5, 4), (2, 5, 4)]),
                ..graded
            },
            Rank::Master => Rules {
                chart_help: ChartHelp::Senses,
                demands: demands(&[(2, 4, 0), (2, 4, 3), (3, 5, 3), (3, 5, 4), (3, 5, 4)]),
                ..graded
            },
        }
    }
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

/// What a graded cave at one depth must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Demands {
    /// The least grade.
    pub thinks: u32,
    /// The rooms with beasts, not counting a cache's.
    pub dens: usize,
    /// How hard their mixes of beasts are, from 0.
    pub tier: usize,
}

/// The numbers that a hunt is played by, and all that differs between ranks.
///
/// A save holds these, so a game keeps the rules that it began with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    pub rank: Rank,
    /// Goes up with any change that could make the same moves end differently.
    pub edition: u32,
    /// The kills that win.
    pub wumpuses: u32,
    /// Each cave burns one measure, and so does each shot down the tunnels that misses.
    pub oil: u32,
    /// Whether a snatch costs a measure too. Harmless bats are a free way round any think.
    pub bats_spill_oil: bool,
    /// The blows that end the run.
    pub hearts: u8,
    pub chart_help: ChartHelp,
    /// Whether a move that leaves no safe one is refused until you insist.
    pub warns_of_corners: bool,
    /// One for each depth, and the last for any beyond. With none, caves are not graded or
    /// picked, and hold the dungeon's monsters.
    pub demands: Vec<Demands>,
    /// A woken Wumpus stays put one time in this many.
    pub wumpus_stays_one_in: u8,
    /// The steps that your lamp lights along a tunnel.
    pub lamp_range: u8,
    /// Your moves that a shoved monster sits out, after the shove itself.
    pub daze: u64,
    /// The pieces of gear that you can carry.
    pub hands: usize,
    pub fights: FightRules,
}

/// What a save plays by where it names no rule, so these never change. To tune new games, set a
/// field in [`Rank::rules`]. A save from before there were ranks names none, and is a novice's.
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
            warns_of_corners: false,
            demands: Vec::new(),
            wumpus_stays_one_in: 4,
            lamp_range: 3,
            daze: 5,
            hands: 2,
            fights: FightRules::default(),
        }
    }
}

impl Rules {
    /// Whether caves are graded and picked, and hold beasts.
    pub fn is_graded(&self) -> bool {
        !self.demands.is_empty()
    }

    /// What is demanded of the cave with this number, from 1.
    pub fn demands_of(&self, cave_number: u32) -> Option<Demands> {
        self.demands.iter().take(cave_number as usize).next_back().copied()
    }

    pub(super) fn is_sound(&self) -> bool {
        let can_be_dealt =
            |it: &Demands| it.thinks <= MOST_THINKS && it.dens <= MOST_DENS && it.tier < TIERS;
        (1..=9).contains(&self.hearts)
            && self.demands.iter().all(can_be_dealt)
            && (1..=99).contains(&self.wumpuses)
            && self.wumpus_stays_one_in > 0
            && self.lamp_range > 0
            && self.daze <= 99
            && self.fights.is_sound()
    }
}
