//! The dungeon's monsters rain down into a heap, and the hunter stands on top of it.

use super::cast;
use super::stage::{BOLD, MAGENTA, PLAIN, RED, Stage, YELLOW, cycle, glide, glyphs};
use crate::grid::Pos;

const HEAPED: i16 = 18;
pub const LANDS: i16 = 24;

const HEAP_AT: Pos = Pos::new(11, 14);
const HEAP: &str = r"
                      (3)(f)(a)(7)
                \/ (c)(0)(x_x)(9)(e) \/
           (5)(x_x)(b)(2)(d)(8)(4)(x_x)(1)(6)
     \/ (e)(4)(7)(a)(x_x)(1)(f)(6)(c)(3)(b)(0)(9) \/
(2)(x_x)(8)(d)(0)(5)(9)(b)(3)(x_x)(e)(7)(2)(f)(a)(x_x)(c)";
const SWORD: &str = r"
   /
  /
_/_";
const GLORY: &str = r"
    `-._                           _.-'
        `-.                     .-'

 -- -- -- --                   -- -- -- --
       _.-'                     `-._";
const TORCH: &str = r"
\___/
 \ /
 | |
 |_|";
const FLAME: &str = r"
  (
 ) )
( ( )";
const FLICKER: &str = r"
  )
 ( (
( ) )";

pub fn draw(tick: i16, stage: &mut Stage) {
    for x in [4, 71] {
        stage.draw(Pos::new(x, 8), cycle(tick + x, 2, &[FLAME, FLICKER]), RED.bold());
        stage.draw(Pos::new(x, 11), TORCH, PLAIN);
    }
    draw_heap(tick, stage);
    let hunter = Pos::new(36, glide(tick, HEAPED..=LANDS, -4, 9));
    stage.draw(hunter, cast::HUNTER_ARMS_UP, BOLD);
    stage.draw(hunter.shifted(6, -2), SWORD, BOLD);
    if tick >= LANDS {
        stage.draw(hunter.shifted(-18, -1), GLORY, YELLOW);
    }
}

fn draw_heap(tick: i16, stage: &mut Stage) {
    const FALL_TICKS: i16 = 7;
    let mut monsters = 0;
    for (offset, glyph) in glyphs(HEAP) {
        monsters += i16::from(glyph == '(');
        // Lower layers land first, and unevenly, so that the heap builds up like rubble.
        let lands = HEAPED - 3 * offset.y - monsters % 3;
        let height = glide(tick, lands - FALL_TICKS..=lands, 18, 0);
        let style = if glyph.is_ascii_hexdigit() { RED.bold() } else { MAGENTA };
        stage.put(HEAP_AT.shifted(offset.x, offset.y - height), glyph, style);
    }
}
