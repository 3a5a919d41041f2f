//! What each built-in hunter can do. All but `careful` differ from it in just one thing.

use crate::cave::{Notes, Odds};

/// The skills and habits that a built-in hunter is given.
#[derive(Clone, Copy, Debug)]
pub struct Skills {
    /// How it reads its notes.
    pub odds: fn(&Notes) -> Odds,
    /// Without this it walks into the nearest new room, and uses the smell only to aim.
    /// It also shoots a monster where a woken Wumpus could reach it.
    pub heeds_warnings: bool,
    /// With oil to spare, it takes any shot that hits this often, and does not wait to be certain.
    pub guesses_at: Option<f64>,
    /// The turns that it waits in a tunnel of each cave, for the monsters to come one by one.
    pub loiters: u32,
    /// How many of its own moves it plans among beasts. At least 1.
    pub lookahead: u32,
    /// Whether it ever shoots a monster or a beast.
    pub shoots: bool,
    /// Whether another graded cave is worth oil when it is stuck. Each of them needs a think.
    /// Without this it also tires of bats, from which it learns nothing.
    pub expects_to_solve: bool,
}

impl Skills {
    pub const CAREFUL: Skills = Skills {
        odds: Notes::odds,
        heeds_warnings: true,
        guesses_at: None,
        loiters: 0,
        lookahead: 5,
        shoots: true,
        expects_to_solve: true,
    };
    pub const HASTY: Skills = Skills { lookahead: 2, ..Self::CAREFUL };
    pub const ROTE: Skills = Skills { lookahead: 1, shoots: false, ..Self::CAREFUL };
    pub const NO_SHOTS: Skills = Skills { shoots: false, ..Self::CAREFUL };
    pub const NO_INFERENCE: Skills =
        Skills { odds: Notes::rough_odds, expects_to_solve: false, ..Self::CAREFUL };
    pub const BLIND: Skills = Skills { heeds_warnings: false, ..Self::CAREFUL };
    pub const GUESSER: Skills = Skills { guesses_at: Some(0.1), ..Self::CAREFUL };
    pub const LOITERER: Skills = Skills { loiters: 200, ..Self::CAREFUL };
}
