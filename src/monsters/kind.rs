//! The traits that decide how a monster moves, and the kinds that they add up to.

use serde::{Deserialize, Serialize};
use std::fmt;

/// One thing about how a monster finds you or moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    Smart = 1,
    Telepathic = 2,
    Tunnelling = 4,
    Erratic = 8,
    /// It crosses rock without digging.
    Passing = 16,
}

impl Trait {
    /// The four that make the dungeon's sixteen kinds.
    pub const ALL: [Trait; 4] =
        [Trait::Smart, Trait::Telepathic, Trait::Tunnelling, Trait::Erratic];

    pub fn name(self) -> &'static str {
        match self {
            Trait::Smart => "smart",
            Trait::Telepathic => "telepathic",
            Trait::Tunnelling => "tunnelling",
            Trait::Erratic => "erratic",
            Trait::Passing => "passing",
        }
    }
}

/// The sum of a monster's traits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kind(u8);

impl Kind {
    pub fn with(traits: impl IntoIterator<Item = Trait>) -> Self {
        Self(traits.into_iter().fold(0, |sum, it| sum | it as u8))
    }

    pub fn from_glyph(glyph: char) -> Option<Self> {
        glyph.to_digit(16).map(|digit| Self(digit as u8))
    }

    pub fn is(self, wanted: Trait) -> bool {
        self.0 & wanted as u8 != 0
    }

    pub fn glyph(self) -> char {
        char::from(b"0123456789abcdef"[usize::from(self.0 % 16)])
    }
}

/// In words, then the glyph: "smart, telepathic monster (3)".
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> =
            Trait::ALL.into_iter().filter(|&it| self.is(it)).map(Trait::name).collect();
        let traits = if names.is_empty() { "simple".to_owned() } else { names.join(", ") };
        write!(f, "{traits} monster ({})", self.glyph())
    }
}
