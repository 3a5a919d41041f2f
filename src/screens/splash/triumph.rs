//! The hero hauls the loot up the last stairs, and the sun rises to meet it.

use super::cast;
use super::stage::{BOLD, GREEN, PLAIN, RED, Stage, YELLOW, glide, glyphs};
use crate::grid::Pos;

pub const AT_THE_TOP: i16 = 24;
const STEP_WIDTH: i16 = 8;
const STEPS: i16 = 6;
const LOWEST_STEP: i16 = 18;

const STAIRS: &str = r"
                                        ______________________________________
                                _______|    .        '       .         '
                        _______|    '          .          '        .
                _______|    .          '             .                    .
        _______|   '            .           .                 '
_______|     .         '             .             '      .           '";
const GRASS: &str = r#"\|/,,"",\|/,,""#;
const SUN: &str = r"
  \   |   /
 '. .---. .'
-- (     ) --
 .' '---' '.";
const SWORD: &str = r"
 |
-+-";
const SACK: &str = r"
  \_/
 /   \
(_____)";

pub fn draw(tick: i16, stage: &mut Stage) {
    let summit = LOWEST_STEP - STEPS + 1;
    let sun = Pos::new(64, glide(tick, 8..=AT_THE_TOP, summit, 7));
    for (offset, glyph) in glyphs(SUN).filter(|it| sun.y + it.0.y < summit) {
        stage.put(sun.shifted(offset.x, offset.y), glyph, RED.bold());
    }
    stage.draw(Pos::new(1, summit), STAIRS, PLAIN);
    stage.draw(Pos::new(64, summit), GRASS, GREEN);

    let ground = |x: i16| (LOWEST_STEP - (x + 3) / STEP_WIDTH).max(summit);
    let x = glide(tick, 0..=AT_THE_TOP, 2, 52);
    let (hero, sack) = (Pos::new(x, ground(x) - 4), Pos::new(x - 9, ground(x - 9) - 2));
    stage.draw(sack, SACK, BOLD);
    stage.put(sack.shifted(3, 1), '$', YELLOW.bold());
    if tick < AT_THE_TOP {
        stage.draw(hero, cast::HUNTER, BOLD);
    } else {
        stage.draw(hero, cast::HUNTER_ARMS_UP, BOLD);
        stage.draw(hero.shifted(5, -2), SWORD, BOLD);
        cast::draw_twinkles(stage, &[(41, 10), (44, 8), (48, 9), (61, 7), (36, 11)], tick);
    }
}
