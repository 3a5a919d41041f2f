//! The Wumpus: one shaggy body, and a face for each mood.

use super::stage::{BOLD, GREEN, MAGENTA, Stage, cycle};
use crate::grid::Pos;

const BODY: &str = include_str!("art/wumpus.txt");
pub const SUCKERS: &str = "(o)(o)(o)";

const ASLEEP: &str = r"

  `---'     `---'
        o o
\_________________/
 \  /V V V V V\  /
  \/           \/";

const SNORING: &str = r"

  `---'     `---'
        O O
\_________________/
 \  /V V V V V\  /
  \/\_________/\/";

pub const PEEKING: &str = r"
             ___
  `---'     (O__)
        o o
\_________________/
 \  /V V V V V\  /
  \/           \/";

pub const STARTLED: &str = r"
   .-.       .-.
  ( O )     ( O )
 _______o_o_______
|\  /V V V V V\  /|
| \/           \/ |
 \__/\_/\_/\_/\__/";

/// His eyes from much too close.
pub const GLARE: &str = r"
`--..__                    __..--'
 (  (O)`-.              .-'(O)  )
  `-.___.'              `.___.-'";

/// He is 33 columns wide and 11 rows tall.
pub fn draw(stage: &mut Stage, at: Pos, face: &str) {
    stage.draw(at, BODY, MAGENTA);
    stage.draw(at.shifted(7, 2), face, BOLD);
    stage.draw(at.shifted(4, 10), SUCKERS, GREEN);
    stage.draw(at.shifted(20, 10), SUCKERS, GREEN);
}

/// His snores rise one row above `at`.
pub fn draw_sleeping(stage: &mut Stage, at: Pos, tick: i16) {
    const SNORES: [(i16, i16, char); 4] =
        [(23, 0, 'z'), (25, -1, 'z'), (27, -1, 'Z'), (29, -1, 'Z')];
    let (face, snores) = cycle(tick, 3, &[(ASLEEP, 4), (SNORING, 1), (SNORING, 2), (SNORING, 3)]);
    draw(stage, at, face);
    for &(dx, dy, glyph) in &SNORES[..snores] {
        stage.put(at.shifted(dx, dy), glyph, BOLD);
    }
}
