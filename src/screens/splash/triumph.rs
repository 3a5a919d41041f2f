//! The hero hauls the loot up the last stairs, and the sun rises to meet it.

use super::banner::{self, HEADLINE_TICKS};
use super::cast;
use super::sprite::{BOLD, GREEN, PLAIN, RED, Sprite, YELLOW};
use super::stage::{ENDING_ROWS, Reel, Stage, glide};
use crate::grid::Pos;
use crate::io::frame::Style;

pub const REEL: Reel = Reel { rows: ENDING_ROWS, length: AT_THE_TOP + HEADLINE_TICKS + 4, draw };

const AT_THE_TOP: i16 = 24;
const STEP_WIDTH: i16 = 8;
const STEPS: i16 = 6;
const LOWEST_STEP: i16 = 18;

const STAIRS: Sprite = Sprite::new(
    PLAIN,
    r"
                                        ______________________________________
                                _______|    .        '       .         '
                        _______|    '          .          '        .
                _______|    .          '             .                    .
        _______|   '            .           .                 '
_______|     .         '             .             '      .           '",
);
const GRASS: Sprite = Sprite::new(GREEN, r#"\|/,,"",\|/,,""#);
const SUN_STYLE: Style = RED.bold();
const SUN: Sprite = Sprite::new(
    SUN_STYLE,
    r"
  \   |   /
 '. .---. .'
-- (     ) --
 .' '---' '.",
);
const SWORD: Sprite = Sprite::new(
    BOLD, r"
 |
-+-",
);
const SACK: Sprite = Sprite::new(
    BOLD,
    r"
  \_/
 /   \
(_____)",
);

fn draw(tick: i16, stage: &mut Stage) {
    let summit = LOWEST_STEP - STEPS + 1;
    let sun = Pos::new(64, glide(tick, 8..=AT_THE_TOP, summit, 7));
    for (offset, glyph) in SUN.glyphs().filter(|it| sun.y + it.0.y < summit) {
        stage.put(sun.shifted(offset.x, offset.y), glyph, SUN_STYLE);
    }
    STAIRS.draw(stage, Pos::new(1, summit));
    GRASS.draw(stage, Pos::new(64, summit));

    let ground = |x: i16| (LOWEST_STEP - (x + 3) / STEP_WIDTH).max(summit);
    let x = glide(tick, 0..=AT_THE_TOP, 2, 52);
    let (hero, sack) = (Pos::new(x, ground(x) - 4), Pos::new(x - 9, ground(x - 9) - 2));
    SACK.draw(stage, sack);
    stage.put(sack.shifted(3, 1), '$', YELLOW.bold());
    if tick < AT_THE_TOP {
        cast::HUNTER.draw(stage, hero);
    } else {
        cast::HUNTER_ARMS_UP.draw(stage, hero);
        SWORD.draw(stage, hero.shifted(5, -2));
        cast::draw_twinkles(stage, &[(41, 10), (44, 8), (48, 9), (61, 7), (36, 11)], tick);
    }
    banner::headline(stage, "TRIUMPH!", GREEN, tick - AT_THE_TOP);
}
