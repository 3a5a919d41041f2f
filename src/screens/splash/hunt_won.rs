//! Five Wumpuses are whomped in turn, and the cup arrives among fireworks.

use super::cast;
use super::stage::{BOLD, CYAN, GREEN, MAGENTA, RED, Stage, glide, glyphs};
use crate::grid::Pos;
use crate::io::frame::Style;

const WUMPUSES: i16 = 5;
const TICKS_PER_WHOMP: i16 = 4;
const ALL_WHOMPED: i16 = WUMPUSES * TICKS_PER_WHOMP;
pub const CUP_LANDS: i16 = ALL_WHOMPED + 8;

const HEAD: &str = r"
(\ ,\\|//, /)
 \'       '/
//         \\
//         \\
 '/|/| |\|\'";
const ASLEEP: &str = r"
`-' `-'
_______
\/VVV\/";
const WHOMPED: &str = r"
 X   X
_______
\/VVV\/
   U";
const FALLING_ARROW: &str = r"
\|/
 |
 |
 V";
const CUP: &str = r"
 __.=========.__
(  |         |  )
 \_|         |_/
    \       /
     `-. .-'
     __) (__";
const ENGRAVING: &str = r"
  5 / 5
    @";

/// Each firework's centre, style, and the tick that it bursts on.
const FIREWORKS: [(Pos, Style, i16); 4] = [
    (Pos::new(8, 9), RED, ALL_WHOMPED + 3),
    (Pos::new(56, 10), RED, ALL_WHOMPED + 6),
    (Pos::new(22, 10), GREEN, ALL_WHOMPED + 9),
    (Pos::new(70, 9), GREEN, ALL_WHOMPED + 12),
];
const BURST: &str = r"
  *.  *  .*
 .  \ | /  .
* - - + - - *
 '  / | \  '
  *'  *  '*";

pub fn draw(tick: i16, stage: &mut Stage) {
    for index in 0..WUMPUSES {
        draw_wumpus(stage, Pos::new(1 + 16 * index, 14), tick - (index + 1) * TICKS_PER_WHOMP);
    }
    for (centre, style, bursts) in FIREWORKS {
        draw_firework(stage, centre, style, tick - bursts);
    }
    let cup = Pos::new(31, glide(tick, ALL_WHOMPED..=CUP_LANDS, -6, 7));
    stage.draw(cup, CUP, BOLD);
    stage.draw(cup.shifted(4, 1), ENGRAVING, GREEN);
    if tick >= CUP_LANDS {
        cast::draw_twinkles(stage, &[(17, 7), (29, 7), (32, 11), (46, 11), (50, 7), (62, 7)], tick);
    }
}

/// The arrow strikes when `age` is zero.
fn draw_wumpus(stage: &mut Stage, at: Pos, age: i16) {
    stage.draw(at, HEAD, MAGENTA);
    stage.draw(at.shifted(3, 1), if age < 0 { ASLEEP } else { WHOMPED }, BOLD);
    if age <= 0 {
        stage.draw(at.shifted(5, glide(age, -5..=0, -18, -3)), FALLING_ARROW, RED.bold());
    }
}

/// Reveals the burst from its centre outwards, twice as fast across since cells are tall.
fn draw_firework(stage: &mut Stage, centre: Pos, style: Style, age: i16) {
    for (offset, glyph) in glyphs(BURST) {
        let (dx, dy) = (offset.x - 6, offset.y - 2);
        if dx.abs().max(2 * dy.abs()) <= age {
            let style = if matches!(glyph, '.' | '\'') { CYAN } else { style };
            stage.put(centre.shifted(dx, dy), glyph, style);
        }
    }
}
