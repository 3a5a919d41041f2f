//! The figures that appear in more than one scene.

use super::stage::{BOLD, GREEN, MAGENTA, PLAIN, RED, Stage, YELLOW, cycle};
use crate::grid::Pos;
use crate::io::frame::Style;

// The hunter's poses share a top left corner, so one can replace another in place.
pub const HUNTER: &str = r"
  _A_
  (@)
 /|#|\
  |_|
 _/ \_";

pub const HUNTER_ARMS_UP: &str = r"
  _A_
\ (@) /
 \|#|/
  |_|
 _/ \_";

/// Drawn at the hunter's own position.
pub const BOW: &str = r"
       |\
       | \
      -|  )
       | /
       |/";

pub fn draw_bat(stage: &mut Stage, at: Pos, tick: i16) {
    let wings = cycle(tick, 2, &[r"/\^v^/\", r"\_^v^_/"]);
    stage.draw(at, wings, PLAIN);
}

pub fn draw_twinkles(stage: &mut Stage, spots: &[(i16, i16)], tick: i16) {
    for (phase, &(x, y)) in (0..).zip(spots) {
        stage.put(Pos::new(x, y), cycle(tick + 2 * phase, 2, &['*', '+', '.']), YELLOW);
    }
}

/// A monster of the dungeon, which wears its hex digit as a face.
pub fn draw_monster(stage: &mut Stage, at: Pos, digit: char, style: Style, tick: i16) {
    const PROWLING: &str = r"
 \,,,/
 (   )
//vvv\\
 /   \";
    const POUNCING: &str = r"
 \,,,/
\(   )/
 \vvv/
 /   \";
    stage.draw(at, cycle(tick, 3, &[PROWLING, POUNCING]), style);
    stage.put(at.shifted(3, 1), digit, BOLD);
}

// The Wumpus has one body, and a face for each mood.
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

pub const SCOWLING: &str = r"
  `-._       _.-'
  ( o )     ( o )
        o o
\_________________/
 \  /V V V V V\  /
  \/           \/";

pub const ROARING: &str = r"
  `-._       _.-'
  ( O )     ( O )
 _______o_o_______
|\  /V V V V V\  /|
| \/           \/ |
 \__/\_/\_/\_/\__/";

pub const STUNNED: &str = r"
   \ /       \ /
   / \       / \
        o o
 .-~-._.-~-._.-~-.
  \/V V  | |  V\/
         \_/";

/// His eyes from much too close.
pub const GLARE: &str = r"
`--..__                    __..--'
 (  (O)`-.              .-'(O)  )
  `-.___.'              `.___.-'";

/// He is 33 columns wide and 11 rows tall.
pub fn draw_wumpus(stage: &mut Stage, at: Pos, face: &str) {
    stage.draw(at, BODY, MAGENTA);
    stage.draw(at.shifted(7, 2), face, BOLD);
    stage.draw(at.shifted(4, 10), SUCKERS, GREEN);
    stage.draw(at.shifted(20, 10), SUCKERS, GREEN);
}

/// One wound in each of his flanks, up to two. `at` is where he was drawn.
pub fn draw_wounds(stage: &mut Stage, at: Pos, wounds: usize) {
    for (dx, dy, arrow) in [(0, 4, ">>>--x"), (27, 6, "x--<<<")].into_iter().take(wounds) {
        stage.draw(at.shifted(dx, dy), arrow, RED.bold());
    }
}

/// His snores rise one row above `at`.
pub fn draw_sleeping_wumpus(stage: &mut Stage, at: Pos, tick: i16) {
    const SNORES: [(i16, i16, char); 4] =
        [(23, 0, 'z'), (25, -1, 'z'), (27, -1, 'Z'), (29, -1, 'Z')];
    let (face, snores) = cycle(tick, 3, &[(ASLEEP, 4), (SNORING, 1), (SNORING, 2), (SNORING, 3)]);
    draw_wumpus(stage, at, face);
    for &(dx, dy, glyph) in &SNORES[..snores] {
        stage.put(at.shifted(dx, dy), glyph, BOLD);
    }
}
