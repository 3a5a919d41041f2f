//! What each built-in hunter can do. All but `careful` differ from it in just one thing.

use super::fight::Brawler;
use super::wish::Fighter;
use crate::cave::{Notes, Odds};

/// The skills and habits that a built-in hunter is given.
#[derive(Clone, Copy, Debug)]
pub struct Skills {
    /// How it reads its notes.
    pub odds: fn(&Notes) -> Odds,
    /// Without this it walks into the nearest new room, and uses the smell only to aim.
    pub heeds_warnings: bool,
    /// With oil to spare, it takes any shot that hits this often, and does not wait to be certain.
    pub guesses_at: Option<f64>,
    /// The turns that it waits in a tunnel of each cave, for the monsters to come one by one.
    pub loiters: u32,
    /// Makes its way of fighting the novice's monsters.
    pub fighter: fn() -> Box<dyn Fighter>,
    /// How many of its own moves it plans among beasts. At least 1.
    pub lookahead: u32,
    pub shoots_beasts: bool,
    /// Whether another graded cave is worth oil when it is stuck. Each of them needs a think.
    pub expects_to_solve: bool,
}

impl Skills {
    pub const CAREFUL: Skills = Skills {
        odds: Notes::odds,
        heeds_warnings: true,
        guesses_at: None,
        loiters: 0,
        fighter: || Box::new(Brawler::default()),
        lookahead: 5,
        shoots_beasts: true,
        expects_to_solve: true,
    };
    pub const HASTY: Skills = Skills { lookahead: 2, ..Self::CAREFUL };
    pub const ROTE: Skills = Skills { lookahead: 1, shoots_beasts: false, ..Self::CAREFUL };
    pub const NO_SHOTS: Skills =
        Skills { fighter: || Box::new(Brawler::without_shots()), ..Self::CAREFUL };
    pub const NO_INFERENCE: Skills =
        Skills { odds: Notes::rough_odds, expects_to_solve: false, ..Self::CAREFUL };
    pub const BLIND: Skills = Skills {
        heeds_warnings: false,
        fighter: || Box::new(Brawler::heedless()),
        ..Self::CAREFUL
    };
    pub const GUESSER: Skills = Skills { guesses_at: Some(0.1), ..Self::CAREFUL };
    pub const LOITERER: Skills = Skills { loiters: 200, ..Self::CAREFUL };
}
