//! The Wumpus: one shaggy body, and a face for each mood.

use super::sprite::{BOLD, GREEN, MAGENTA, RED, Sprite};
use super::stage::{Stage, cycle};
use crate::grid::Pos;

const BODY: Sprite = Sprite::new(MAGENTA, include_str!("art/wumpus.txt"));
pub const SUCKERS: Sprite = Sprite::new(GREEN, "(o)(o)(o)");

const ASLEEP: Sprite = Sprite::new(
    BOLD,
    r"

  `---'     `---'
        o o
\_________________/
 \  /V V V V V\  /
  \/           \/",
);

const SNORING: Sprite = Sprite::new(
    BOLD,
    r"

  `---'     `---'
        O O
\_________________/
 \  /V V V V V\  /
  \/\_________/\/",
);

pub const PEEKING: Sprite = Sprite::new(
    BOLD,
    r"
             ___
  `---'     (O__)
        o o
\_________________/
 \  /V V V V V\  /
  \/           \/",
);

pub const STARTLED: Sprite = Sprite::new(
    BOLD,
    r"
   .-.       .-.
  ( O )     ( O )
 _______o_o_______
|\  /V V V V V\  /|
| \/           \/ |
 \__/\_/\_/\_/\__/",
);

/// His eyes from much too close.
pub const GLARE: Sprite = Sprite::new(
    RED.bold(),
    r"
`--..__                    __..--'
 (  (O)`-.              .-'(O)  )
  `-.___.'              `.___.-'",
);

/// He is 33 columns wide and 11 rows tall.
pub fn draw(stage: &mut Stage, at: Pos, face: Sprite) {
    BODY.draw(stage, at);
    face.draw(stage, at.shifted(7, 2));
    SUCKERS.draw(stage, at.shifted(4, 10));
    SUCKERS.draw(stage, at.shifted(20, 10));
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
