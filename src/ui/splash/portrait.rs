//! The Wumpus as a still picture, for a game to show while he is fought.

use super::figures;
use super::stage::Stage;
use crate::grid::Pos;
use crate::io::frame::Frame;

/// Columns, then rows.
pub const SIZE: (i16, i16) = (33, 11);

/// The look on his face.
#[derive(Clone, Copy)]
pub enum Mood {
    Glaring,
    Roaring,
    Stunned,
}

/// Draws him from the top left `corner`, with so many `arrows` in him.
pub fn draw(frame: &mut Frame, corner: Pos, mood: Mood, arrows: u8) {
    let mut stage = Stage { frame, rows: corner.y..=corner.y + SIZE.1 - 1 };
    let face = match mood {
        Mood::Glaring => figures::SCOWLING,
        Mood::Roaring => figures::ROARING,
        Mood::Stunned => figures::STUNNED,
    };
    figures::draw_wumpus(&mut stage, corner, face);
    figures::draw_wounds(&mut stage, corner, arrows.into());
}
