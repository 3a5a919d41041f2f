//! The arrow flies true, and the Wumpus ends up on his back.

use super::banner::{self, HEADLINE_TICKS};
use super::sprite::{BOLD, GREEN, MAGENTA, RED, Sprite};
use super::stage::{ENDING_ROWS, Reel, Stage, cycle, glide};
use super::{cast, wumpus};
use crate::grid::Pos;

pub const REEL: Reel = Reel { rows: ENDING_ROWS, length: FELLED + 2 + HEADLINE_TICKS, draw };

const LOOSED: i16 = 5;
const HIT: i16 = 14;
const FELLED: i16 = 22;

const HUNTER_AT: Pos = Pos::new(3, 14);
const WUMPUS_AT: Pos = Pos::new(44, 8);
const FELLED_AT: Pos = Pos::new(15, 11);

const FELLED_BODY: Sprite = Sprite::new(MAGENTA, include_str!("art/wumpus_felled.txt"));
const FELLED_FACE: Sprite = Sprite::new(
    BOLD,
    r"
   \/       \/
   /\  o o  /\
.---------------.
 \/V V V V    \/",
);
const TONGUE: Sprite = Sprite::new(
    RED.bold(),
    r"
| |
| |
\_/",
);
const PLANTED_ARROW: Sprite = Sprite::new(
    RED.bold(),
    r"
\|/
\|/
\|/
 |
 |
 |",
);

fn draw(tick: i16, stage: &mut Stage) {
    if tick < FELLED {
        draw_shot(tick, stage);
    } else {
        draw_felled(tick, stage);
    }
    banner::headline(stage, "WHOMPED!", GREEN, tick - FELLED - 2);
}

fn draw_shot(tick: i16, stage: &mut Stage) {
    cast::HUNTER.draw(stage, HUNTER_AT);
    cast::BOW.draw(stage, HUNTER_AT);
    if tick < HIT {
        wumpus::draw_sleeping(stage, WUMPUS_AT, tick);
    } else {
        let leap = cycle(tick - HIT, 1, &[0, 2, 3, 4, 4, 3, 2, 0]);
        wumpus::draw(stage, WUMPUS_AT.shifted(0, -leap), wumpus::STARTLED);
    }
    if tick <= HIT {
        cast::ARROW.draw(stage, Pos::new(glide(tick, LOOSED..=HIT, 8, 36), HUNTER_AT.y + 2));
    }
}

fn draw_felled(tick: i16, stage: &mut Stage) {
    cast::HUNTER_ARMS_UP.draw(stage, HUNTER_AT);
    FELLED_BODY.draw(stage, FELLED_AT);
    FELLED_FACE.draw(stage, FELLED_AT.shifted(6, 2));
    TONGUE.draw(stage, FELLED_AT.shifted(16, 5));
    wumpus::SUCKERS.draw(stage, FELLED_AT.shifted(32, -1));
    wumpus::SUCKERS.draw(stage, FELLED_AT.shifted(48, -1));
    PLANTED_ARROW.draw(stage, FELLED_AT.shifted(43, -4));
    cast::draw_twinkles(stage, &[(20, 9), (24, 8), (29, 9), (34, 8), (38, 9)], tick);
}
