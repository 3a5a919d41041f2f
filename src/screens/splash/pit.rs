//! The hunter strolls off an edge, hangs for a moment, and drops down the shaft.

use super::cast;
use super::stage::{BOLD, CYAN, GREEN, PLAIN, RED, Stage, cycle, glide};
use crate::grid::Pos;

const LOOKS_DOWN: i16 = 11;
const DROPS: i16 = 17;
pub const DEEP: i16 = 28;

const SHAFT: &str = include_str!("art/pit.txt");
const HAT: &str = "_A_";
const SCREAM: &str = r"
   a
  a
 A
A";
const KICKING: &str = r"
_     _
 \   /
  |#|
 /(@)\
/     \";
const FLAILING: &str = r"
 _   _
  \ /
\_|#|_/
  (@)";
const GRASS: &str = r"
   \|/     ,,     \|/                                  \|/    ,,     \|/";

pub fn draw(tick: i16, stage: &mut Stage) {
    // The view follows the hunter down, so it is the ground that moves.
    let ground = Pos::new(2, glide(tick, DROPS..=DEEP, 14, 8));
    stage.draw(ground, SHAFT, PLAIN);
    stage.draw(ground, GRASS, GREEN);
    let hunter = Pos::new(glide(tick, 0..=LOOKS_DOWN, 10, 36), glide(tick, DROPS..=DEEP, 10, 13));
    if tick < LOOKS_DOWN {
        stage.draw(hunter, cast::HUNTER, BOLD);
    } else if tick < DROPS {
        stage.draw(hunter, cast::HUNTER_ARMS_UP, BOLD);
        stage.put(hunter.shifted(3, -2), '!', RED.bold());
    } else {
        draw_fall(tick, stage, hunter);
    }
}

fn draw_fall(tick: i16, stage: &mut Stage, hunter: Pos) {
    for (dx, phase) in [(-5, 0), (-2, 4), (9, 2), (12, 5)] {
        let rushing_air = hunter.shifted(dx, 2 - (tick + phase) % 7);
        stage.put(rushing_air, '|', CYAN);
        stage.put(rushing_air.shifted(0, -1), ':', CYAN);
    }
    stage.draw(hunter, cycle(tick, 2, &[KICKING, FLAILING]), BOLD);
    stage.draw(hunter.shifted(3, -4), SCREAM, RED.bold());
    stage.draw(hunter.shifted(cycle(tick, 3, &[-1, 0]), -5), HAT, BOLD);
}
