//! Five Wumpuses are whomped in turn, and the cup arrives among fireworks.

use super::banner::{self, HEADLINE_TICKS};
use super::cast;
use super::sprite::{BOLD, CYAN, GREEN, MAGENTA, RED, Sprite};
use super::stage::{ENDING_ROWS, Reel, Stage, glide};
use crate::grid::Pos;
use crate::io::frame::Style;

pub const REEL: Reel = Reel { rows: ENDING_ROWS, length: CUP_LANDS + HEADLINE_TICKS + 4, draw };

const WUMPUSES: i16 = 5;
const TICKS_PER_WHOMP: i16 = 4;
const ALL_WHOMPED: i16 = WUMPUSES * TICKS_PER_WHOMP;
const CUP_LANDS: i16 = ALL_WHOMPED + 8;

const HEAD: Sprite = Sprite::new(
    MAGENTA,
    r"
(\ ,\\|//, /)
 \'       '/
//         \\
//         \\
 '/|/| |\|\'",
);
const ASLEEP: Sprite = Sprite::new(
    BOLD,
    r"
`-' `-'
_______
\/VVV\/",
);
const WHOMPED: Sprite = Sprite::new(
    BOLD,
    r"
 X   X
_______
\/VVV\/
   U",
);
const FALLING_ARROW: Sprite = Sprite::new(
    RED.bold(),
    r"
\|/
 |
 |
 V",
);
const CUP: Sprite = Sprite::new(
    BOLD,
    r"
 __.=========.__
(  |         |  )
 \_|         |_/
    \       /
     `-. .-'
     __) (__",
);
const ENGRAVING: Sprite = Sprite::new(
    GREEN,
    r"
  5 / 5
    @",
);

/// Each firework's centre, style, and the tick that it bursts on.
const FIREWORKS: [(Pos, Style, i16); 4] = [
    (Pos::new(8, 9), RED, ALL_WHOMPED + 3),
    (Pos::new(56, 10), RED, ALL_WHOMPED + 6),
    (Pos::new(22, 10), GREEN, ALL_WHOMPED + 9),
    (Pos::new(70, 9), GREEN, ALL_WHOMPED + 12),
];
const BURST: Sprite = Sprite::new(
    BOLD,
    r"
  *.  *  .*
 .  \ | /  .
* - - + - - *
 '  / | \  '
  *'  *  '*",
);

fn draw(tick: i16, stage: &mut Stage) {
    for index in 0..WUMPUSES {
        draw_wumpus(stage, Pos::new(1 + 16 * index, 14), tick - (index + 1) * TICKS_PER_WHOMP);
    }
    for (centre, style, bursts) in FIREWORKS {
        draw_firework(stage, centre, style, tick - bursts);
    }
    let cup = Pos::new(31, glide(tick, ALL_WHOMPED..=CUP_LANDS, -6, 7));
    CUP.draw(stage, cup);
    ENGRAVING.draw(stage, cup.shifted(4, 1));
    if tick >= CUP_LANDS {
        cast::draw_twinkles(stage, &[(17, 7), (29, 7), (32, 11), (46, 11), (50, 7), (62, 7)], tick);
    }
    banner::headline(stage, "VICTORY!", GREEN, tick - CUP_LANDS);
}

/// The arrow strikes when `age` is zero.
fn draw_wumpus(stage: &mut Stage, at: Pos, age: i16) {
    HEAD.draw(stage, at);
    let face = if age < 0 { ASLEEP } else { WHOMPED };
    face.draw(stage, at.shifted(3, 1));
    if age <= 0 {
        FALLING_ARROW.draw(stage, at.shifted(5, glide(age, -5..=0, -18, -3)));
    }
}

/// Reveals the burst from its centre outwards, twice as fast across since cells are tall.
fn draw_firework(stage: &mut Stage, centre: Pos, style: Style, age: i16) {
    for (offset, glyph) in BURST.glyphs() {
        let (dx, dy) = (offset.x - 6, offset.y - 2);
        if dx.abs().max(2 * dy.abs()) <= age {
            let style = if matches!(glyph, '.' | '\'') { CYAN } else { style };
            stage.put(centre.shifted(dx, dy), glyph, style);
        }
    }
}
