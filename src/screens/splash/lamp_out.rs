//! The lamp gutters and dies, and eyes open in the dark. The last pair is his.

use super::banner::{self, HEADLINE_TICKS};
use super::sprite::{BOLD, GREEN, MAGENTA, PLAIN, RED, Sprite, YELLOW};
use super::stage::{ENDING_ROWS, Reel, Stage, cycle, glide};
use super::wumpus;
use crate::grid::{Pos, Rect};
use crate::io::frame::Style;

pub const REEL: Reel = Reel { rows: ENDING_ROWS, length: GRINS + HEADLINE_TICKS, draw };

const GUTTERS: i16 = 10;
const DARK: i16 = 18;
const GRINS: i16 = 31;
/// How long a pair of eyes shows as slits before it opens.
const SQUINT_TICKS: i16 = 3;

const LAMP_AT: Pos = Pos::new(16, 8);
const WICK: Pos = LAMP_AT.shifted(6, 7);
const LAMP: Sprite = Sprite::new(
    PLAIN,
    r"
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
(___________)",
);
const FLAMES: [Sprite; 2] = [
    Sprite::new(
        RED.bold(),
        r"
  (
 ) \
(_,_)",
    ),
    Sprite::new(
        RED.bold(),
        r"
  )
 / (
(_,_)",
    ),
];
const EMBER: Sprite = Sprite::new(
    RED, r"


  o",
);
const SMOKE: Sprite = Sprite::new(
    PLAIN,
    r"
  .
  :
  S",
);

/// Where each pair of small eyes is, its style, and the tick that it appears on.
const WATCHERS: [(Pos, Style, i16); 5] = [
    (Pos::new(4, 9), GREEN, DARK + 1),
    (Pos::new(69, 17), MAGENTA, DARK + 3),
    (Pos::new(6, 15), MAGENTA, DARK + 5),
    (Pos::new(31, 17), GREEN, DARK + 6),
    (Pos::new(29, 7), RED, DARK + 8),
];
const WUMPUS_AT: Pos = Pos::new(39, 8);
const WUMPUS_SQUINTING: Sprite = Sprite::new(
    RED.bold(),
    r"

  `-.___.-              -.___.-'",
);
const GRIN: Sprite = Sprite::new(
    BOLD,
    r"
\________________________________/
 \    /\  /\  /\  /\  /\  /\    /
  \  /  \/  \/  \/  \/  \/  \  /
   \/                        \/",
);

fn draw(tick: i16, stage: &mut Stage) {
    draw_glow(stage, glide(tick, 0..=DARK, 22, 0) + cycle(tick, 1, &[0, -1]));
    LAMP.draw(stage, LAMP_AT);
    let flame = match tick {
        ..GUTTERS => cycle(tick, 2, &FLAMES),
        GUTTERS..DARK => cycle(tick, 1, &[FLAMES[0], EMBER, EMBER]),
        DARK.. => SMOKE,
    };
    flame.draw(stage, WICK.shifted(-2, -3));
    for (at, style, appears) in WATCHERS {
        let eyes = [Sprite::new(style, "--- ---"), Sprite::new(style, "<o> <o>")];
        draw_opening(stage, at, eyes, tick - appears);
    }
    draw_opening(stage, WUMPUS_AT, [WUMPUS_SQUINTING, wumpus::GLARE], tick - GRINS + 5);
    if tick >= GRINS {
        GRIN.draw(stage, WUMPUS_AT.shifted(0, 4));
    }
    banner::headline(stage, "LAMP OUT", RED, tick - GRINS);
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

fn draw_opening(stage: &mut Stage, at: Pos, [squinting, open]: [Sprite; 2], age: i16) {
    match age {
        ..0 => {}
        0..SQUINT_TICKS => squinting.draw(stage, at),
        SQUINT_TICKS.. => open.draw(stage, at),
    }
}
