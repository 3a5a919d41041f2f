//! The hunter strolls off an edge, hangs for a moment, and drops down the shaft.

use super::banner::{self, HEADLINE_TICKS};
use super::cast;
use super::sprite::{BOLD, CYAN, GREEN, PLAIN, RED, Sprite};
use super::stage::{ENDING_ROWS, Reel, Stage, cycle, glide};
use crate::grid::Pos;

pub const REEL: Reel = Reel { rows: ENDING_ROWS, length: DEEP + HEADLINE_TICKS, draw };

const LOOKS_DOWN: i16 = 11;
const DROPS: i16 = 17;
const DEEP: i16 = 28;

const SHAFT: Sprite = Sprite::new(PLAIN, include_str!("art/pit.txt"));
const HAT: Sprite = Sprite::new(BOLD, "_A_");
const SCREAM: Sprite = Sprite::new(
    RED.bold(),
    r"
   a
  a
 A
A",
);
const KICKING: Sprite = Sprite::new(
    BOLD,
    r"
_     _
 \   /
  |#|
 /(@)\
/     \",
);
const FLAILING: Sprite = Sprite::new(
    BOLD,
    r"
 _   _
  \ /
\_|#|_/
  (@)",
);
const GRASS: Sprite = Sprite::new(
    GREEN,
    r"
   \|/     ,,     \|/                                  \|/    ,,     \|/",
);

fn draw(tick: i16, stage: &mut Stage) {
    // The view follows the hunter down, so it is the ground that moves.
    let ground = Pos::new(2, glide(tick, DROPS..=DEEP, 14, 8));
    SHAFT.draw(stage, ground);
    GRASS.draw(stage, ground);
    let hunter = Pos::new(glide(tick, 0..=LOOKS_DOWN, 10, 36), glide(tick, DROPS..=DEEP, 10, 13));
    if tick < LOOKS_DOWN {
        cast::HUNTER.draw(stage, hunter);
    } else if tick < DROPS {
        cast::HUNTER_ARMS_UP.draw(stage, hunter);
        stage.put(hunter.shifted(3, -2), '!', RED.bold());
    } else {
        draw_fall(tick, stage, hunter);
    }
    banner::headline(stage, "YOU FELL", RED, tick - DEEP);
}

fn draw_fall(tick: i16, stage: &mut Stage, hunter: Pos) {
    for (dx, phase) in [(-5, 0), (-2, 4), (9, 2), (12, 5)] {
        let rushing_air = hunter.shifted(dx, 2 - (tick + phase) % 7);
        stage.put(rushing_air, '|', CYAN);
        stage.put(rushing_air.shifted(0, -1), ':', CYAN);
    }
    cycle(tick, 2, &[KICKING, FLAILING]).draw(stage, hunter);
    SCREAM.draw(stage, hunter.shifted(3, -4));
    HAT.draw(stage, hunter.shifted(cycle(tick, 3, &[-1, 0]), -5));
}
