//! The colours, which the screen and the course's description files share.

use serde::{Deserialize, Serialize};

/// A colour on the screen or in a description file. None is ever the only signal.
///
/// `Red` to `Cyan` have their numbers on an ANSI terminal, and can be read on both white and black.
/// Saves hold these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colour {
    /// The terminal's own text colour, which no description can name.
    #[default]
    #[serde(skip)]
    Plain,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    White,
    Black,
}
