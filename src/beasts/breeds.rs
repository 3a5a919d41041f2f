//! The five beasts, as rows of data.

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    /// The eight cells around it, always.
    Bite,
    /// Its line to you, up to rock. It then runs down that line and kills the beasts on it.
    Charge,
    /// So many cells of its line to you.
    Spit(usize),
}

/// What a beast is called, and the numbers that its moves follow from.
#[derive(Debug)]
pub struct Breed {
    pub name: &'static str,
    pub plural: &'static str,
    pub glyph: char,
    /// Its whole rule, as the screen gives it.
    pub rule: &'static str,
    pub attack: Attack,
    /// The cells that it moves in a turn.
    pub pace: u8,
    /// It comes no nearer than this while others of its breed are alive and all further off.
    pub waits_at: i16,
    pub survives_a_stab: bool,
}

const RAT: Breed = Breed {
    name: "rat",
    plural: "rats",
    glyph: 'r',
    rule: "Steps toward you. Bites the cells next to it.",
    attack: Attack::Bite,
    pace: 1,
    waits_at: 0,
    survives_a_stab: false,
};

const BREEDS: [Breed; 5] = [
    RAT,
    Breed {
        name: "wolf",
        plural: "wolves",
        glyph: 'w',
        rule: "Keeps 2 cells off until another wolf is that close. Alone, a rat.",
        waits_at: 2,
        ..RAT
    },
    Breed {
        name: "boar",
        plural: "boars",
        glyph: 'b',
        rule: "Steps toward you; once in line, charges to the wall, killing all.",
        attack: Attack::Charge,
        ..RAT
    },
    Breed {
        name: "spitter",
        plural: "spitters",
        glyph: 's',
        rule: "Steps toward you; once in line, spits 4 cells along that line.",
        attack: Attack::Spit(4),
        ..RAT
    },
    Breed {
        name: "hound",
        plural: "hounds",
        glyph: 'h',
        rule: "A rat that runs 2 cells. A stab only shoves it; a shot kills it.",
        pace: 2,
        survives_a_stab: true,
        ..RAT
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
