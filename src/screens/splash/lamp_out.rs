//! The lamp gutters and dies, and eyes open in the dark. The last pair is his.

use super::stage::{BOLD, GREEN, MAGENTA, PLAIN, RED, Stage, YELLOW, cycle, glide};
use super::wumpus;
use crate::grid::{Pos, Rect};
use crate::io::frame::Style;

const GUTTERS: i16 = 10;
const DARK: i16 = 18;
pub const GRINS: i16 = 31;
/// How long a pair of eyes shows as slits before it opens.
const SQUINT_TICKS: i16 = 3;

const LAMP_AT: Pos = Pos::new(16, 8);
const WICK: Pos = LAMP_AT.shifted(6, 7);
const LAMP: &str = r"
    .---.
    \___/
  .-'   '-.
 /_________\
 ||       ||
 ||       ||
 ||       ||
 ||  _i_  ||
 |'======='|
 /  O I L  \
(___________)";
const FLAME: &str = r"
  (
 ) \
(_,_)";
const FLICKER: &str = r"
  )
 / (
(_,_)";
const EMBER: &str = r"


  o";
const SMOKE: &str = r"
  .
  :
  S";

/// Where each pair of small eyes is, its style, and the tick that it appears on.
const WATCHERS: [(Pos, Style, i16); 5] = [
    (Pos::new(4, 9), GREEN, DARK + 1),
    (Pos::new(69, 17), MAGENTA, DARK + 3),
    (Pos::new(6, 15), MAGENTA, DARK + 5),
    (Pos::new(31, 17), GREEN, DARK + 6),
    (Pos::new(29, 7), RED, DARK + 8),
];
const WUMPUS_AT: Pos = Pos::new(39, 8);
const WUMPUS_SQUINTING: &str = r"

  `-.___.-              -.___.-'";
const GRIN: &str = r"
\________________________________/
 \    /\  /\  /\  /\  /\  /\    /
  \  /  \/  \/  \/  \/  \/  \  /
   \/                        \/";

pub fn draw(tick: i16, stage: &mut Stage) {
    draw_glow(stage, glide(tick, 0..=DARK, 22, 0) + cycle(tick, 1, &[0, -1]));
    stage.draw(LAMP_AT, LAMP, PLAIN);
    let (flame, style) = match tick {
        ..GUTTERS => (cycle(tick, 2, &[FLAME, FLICKER]), RED.bold()),
        GUTTERS..DARK => cycle(tick, 1, &[(FLAME, RED.bold()), (EMBER, RED), (EMBER, RED)]),
        DARK.. => (SMOKE, PLAIN),
    };
    stage.draw(WICK.shifted(-2, -3), flame, style);
    for (at, style, appears) in WATCHERS {
        stage.draw(at, opening("--- ---", "<o> <o>", tick - appears), style);
    }
    stage.draw(WUMPUS_AT, opening(WUMPUS_SQUINTING, wumpus::GLARE, tick - GRINS + 5), RED.bold());
    if tick >= GRINS {
        stage.draw(WUMPUS_AT.shifted(0, 4), GRIN, BOLD);
    }
}

/// A disc of dots that leaves the lamp itself clear. `radius` is in rows, each two columns' worth.
fn draw_glow(stage: &mut Stage, radius: i16) {
    let lamp = Rect { x: LAMP_AT.x, y: LAMP_AT.y, width: 13, height: 11 };
    for offset in Rect::around(Pos::default(), radius).cells() {
        let pos = WICK.shifted(2 * offset.x, offset.y);
        let is_lit = offset.x.pow(2) + offset.y.pow(2) < radius.pow(2);
        if is_lit && !lamp.contains(pos) {
            stage.put(pos, '.', YELLOW);
        }
    }
}

/// A pair of eyes that appears when `age` is zero.
fn opening<'a>(squinting: &'a str, open: &'a str, age: i16) -> &'a str {
    match age {
        ..0 => "",
        0..SQUINT_TICKS => squinting,
        SQUINT_TICKS.. => open,
    }
}
