//! The dungeon's monsters rain down into a heap, and the hunter stands on top of it.

use super::banner::{self, HEADLINE_TICKS};
use super::cast;
use super::sprite::{BOLD, GREEN, MAGENTA, PLAIN, RED, Sprite, YELLOW};
use super::stage::{ENDING_ROWS, Reel, Stage, cycle, glide};
use crate::grid::Pos;

pub const REEL: Reel = Reel { rows: ENDING_ROWS, length: LANDS + HEADLINE_TICKS, draw };

const HEAPED: i16 = 18;
const LANDS: i16 = 24;

const HEAP_AT: Pos = Pos::new(11, 14);
const HEAP: Sprite = Sprite::new(
    PLAIN,
    r"
                      (3)(f)(a)(7)
                \/ (c)(0)(x_x)(9)(e) \/
           (5)(x_x)(b)(2)(d)(8)(4)(x_x)(1)(6)
     \/ (e)(4)(7)(a)(x_x)(1)(f)(6)(c)(3)(b)(0)(9) \/
(2)(x_x)(8)(d)(0)(5)(9)(b)(3)(x_x)(e)(7)(2)(f)(a)(x_x)(c)",
);
const SWORD: Sprite = Sprite::new(
    BOLD,
    r"
   /
  /
_/_",
);
const GLORY: Sprite = Sprite::new(
    YELLOW,
    r"
    `-._                           _.-'
        `-.                     .-'

 -- -- -- --                   -- -- -- --
       _.-'                     `-._",
);
const TORCH: Sprite = Sprite::new(
    PLAIN,
    r"
\___/
 \ /
 | |
 |_|",
);
const FLAMES: [Sprite; 2] = [
    Sprite::new(
        RED.bold(),
        r"
  (
 ) )
( ( )",
    ),
    Sprite::new(
        RED.bold(),
        r"
  )
 ( (
( ) )",
    ),
];

fn draw(tick: i16, stage: &mut Stage) {
    for x in [4, 71] {
        cycle(tick + x, 2, &FLAMES).draw(stage, Pos::new(x, 8));
        TORCH.draw(stage, Pos::new(x, 11));
    }
    draw_heap(tick, stage);
    let hunter = Pos::new(36, glide(tick, HEAPED..=LANDS, -4, 9));
    cast::HUNTER_ARMS_UP.draw(stage, hunter);
    SWORD.draw(stage, hunter.shifted(6, -2));
    if tick >= LANDS {
        GLORY.draw(stage, hunter.shifted(-18, -1));
    }
    banner::headline(stage, "SURVIVOR", GREEN, tick - LANDS);
}

fn draw_heap(tick: i16, stage: &mut Stage) {
    const FALL_TICKS: i16 = 7;
    let mut monsters = 0;
    for (offset, glyph) in HEAP.glyphs() {
        monsters += i16::from(glyph == '(');
        // Lower layers land first, and unevenly, so that the heap builds up like rubble.
        let lands = HEAPED - 3 * offset.y - monsters % 3;
        let height = glide(tick, lands - FALL_TICKS..=lands, 18, 0);
        let style = if glyph.is_ascii_hexdigit() { RED.bold() } else { MAGENTA };
        stage.put(HEAP_AT.shifted(offset.x, offset.y - height), glyph, style);
    }
}
