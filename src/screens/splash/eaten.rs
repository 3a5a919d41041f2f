//! The Wumpus fills the screen, and his jaws close on the hunter.

use super::banner::{self, HEADLINE_TICKS};
use super::sprite::{BOLD, MAGENTA, RED, Sprite};
use super::stage::{ENDING_ROWS, Reel, Stage, cycle, glide};
use super::{cast, wumpus};
use crate::grid::Pos;

pub const REEL: Reel = Reel { rows: ENDING_ROWS, length: SWALLOWED + HEADLINE_TICKS, draw };

const BITES: i16 = 12;
const SHUT: i16 = 16;
const SWALLOWED: i16 = 26;

/// Where the jaws are once they have shut, with their teeth meshed.
const UPPER_AT: Pos = Pos::new(6, 7);
const LOWER_AT: Pos = Pos::new(6, 13);

const UPPER_FUR: Sprite = Sprite::new(MAGENTA, include_str!("art/upper_jaw.txt"));
const LOWER_FUR: Sprite = Sprite::new(MAGENTA, include_str!("art/lower_jaw.txt"));
const CHEEKS: Sprite =
    Sprite::new(MAGENTA, r"//////                                                        \\\\\\");
const NOSTRILS: Sprite = Sprite::new(BOLD, "O  O");
const UPPER_TEETH: Sprite = Sprite::new(
    BOLD,
    r"
\________________________________________________/
 \    /\    /\    /\    /\    /\    /\    /\    /
  \  /  \  /  \  /  \  /  \  /  \  /  \  /  \  /
   \/    \/    \/    \/    \/    \/    \/    \/",
);
const LOWER_TEETH: Sprite = Sprite::new(
    BOLD,
    r"
      /\    /\    /\    /\    /\    /\    /\
     /  \  /  \  /  \  /  \  /  \  /  \  /  \
   \/    \/    \/    \/    \/    \/    \/    \/
    `----------------------------------------'",
);
/// The hunter's last arrow.
const TOOTHPICK: Sprite = Sprite::new(RED.bold(), "==============<<<<");

fn draw(tick: i16, stage: &mut Stage) {
    let chew = if (SHUT..SWALLOWED).contains(&tick) { cycle(tick, 2, &[0, 1]) } else { 0 };
    let upper = UPPER_AT.shifted(0, glide(tick, BITES..=SHUT, -6, 0) - chew);
    let lower = LOWER_AT.shifted(0, glide(tick, BITES..=SHUT, 2, 0));
    if tick < SHUT - 1 {
        let pose = cycle(tick, 2, &[cast::HUNTER, cast::HUNTER_ARMS_UP]);
        pose.draw(stage, Pos::new(36, 10));
    }
    draw_head(stage, upper, lower);
    if tick >= SWALLOWED {
        TOOTHPICK.draw(stage, lower.shifted(55, 1));
    }
    banner::headline(stage, "EATEN!", RED, tick - SWALLOWED);
}

fn draw_head(stage: &mut Stage, upper: Pos, lower: Pos) {
    // The cheeks stretch to join the jaws, however wide they gape.
    for y in upper.y + 8..lower.y {
        CHEEKS.draw(stage, Pos::new(upper.x, y));
    }
    LOWER_FUR.draw(stage, lower);
    LOWER_TEETH.draw(stage, lower.shifted(9, 0));
    UPPER_FUR.draw(stage, upper);
    UPPER_TEETH.draw(stage, upper.shifted(9, 5));
    wumpus::GLARE.draw(stage, upper.shifted(17, 2));
    NOSTRILS.draw(stage, upper.shifted(32, 4));
}
