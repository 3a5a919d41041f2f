//! The arrow flies true, and the Wumpus ends up on his back.

use super::stage::{BOLD, GREEN, MAGENTA, RED, Stage, cycle, glide};
use super::{cast, wumpus};
use crate::grid::Pos;

const LOOSED: i16 = 5;
const HIT: i16 = 14;
pub const FELLED: i16 = 22;

const HUNTER_AT: Pos = Pos::new(3, 14);
const WUMPUS_AT: Pos = Pos::new(44, 8);
const FELLED_AT: Pos = Pos::new(15, 11);

const FELLED_BODY: &str = include_str!("art/wumpus_felled.txt");
const FELLED_FACE: &str = r"
   \/       \/
   /\  o o  /\
.---------------.
 \/V V V V    \/";
const TONGUE: &str = r"
| |
| |
\_/";
const PLANTED_ARROW: &str = r"
\|/
\|/
\|/
 |
 |
 |";

pub fn draw(tick: i16, stage: &mut Stage) {
    if tick < FELLED {
        draw_shot(tick, stage);
    } else {
        draw_felled(tick, stage);
    }
}

fn draw_shot(tick: i16, stage: &mut Stage) {
    stage.draw(HUNTER_AT, cast::HUNTER, BOLD);
    stage.draw(HUNTER_AT, cast::BOW, GREEN);
    if tick < HIT {
        wumpus::draw_sleeping(stage, WUMPUS_AT, tick);
    } else {
        let leap = cycle(tick - HIT, 1, &[0, 2, 3, 4, 4, 3, 2, 0]);
        wumpus::draw(stage, WUMPUS_AT.shifted(0, -leap), wumpus::STARTLED);
    }
    if tick <= HIT {
        let x = glide(tick, LOOSED..=HIT, 8, 36);
        stage.draw(Pos::new(x, HUNTER_AT.y + 2), ">>>-------->", RED.bold());
    }
}

fn draw_felled(tick: i16, stage: &mut Stage) {
    stage.draw(HUNTER_AT, cast::HUNTER_ARMS_UP, BOLD);
    stage.draw(FELLED_AT, FELLED_BODY, MAGENTA);
    stage.draw(FELLED_AT.shifted(6, 2), FELLED_FACE, BOLD);
    stage.draw(FELLED_AT.shifted(16, 5), TONGUE, RED.bold());
    stage.draw(FELLED_AT.shifted(32, -1), wumpus::SUCKERS, GREEN);
    stage.draw(FELLED_AT.shifted(48, -1), wumpus::SUCKERS, GREEN);
    stage.draw(FELLED_AT.shifted(43, -4), PLANTED_ARROW, RED.bold());
    cast::draw_twinkles(stage, &[(20, 9), (24, 8), (29, 9), (34, 8), (38, 9)], tick);
}
