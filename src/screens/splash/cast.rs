//! The hunter and the extras that appear in more than one scene.

use super::stage::{BOLD, PLAIN, Stage, YELLOW, cycle};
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
