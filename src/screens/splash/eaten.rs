//! The Wumpus fills the screen, and his jaws close on the hunter.

use super::stage::{BOLD, MAGENTA, RED, Stage, cycle, glide};
use super::{cast, wumpus};
use crate::grid::Pos;

const BITES: i16 = 12;
const SHUT: i16 = 16;
pub const SWALLOWED: i16 = 26;

/// Where the jaws are once they have shut, with their teeth meshed.
const UPPER_AT: Pos = Pos::new(6, 7);
const LOWER_AT: Pos = Pos::new(6, 13);

const UPPER_FUR: &str = include_str!("art/upper_jaw.txt");
const LOWER_FUR: &str = include_str!("art/lower_jaw.txt");
const CHEEKS: &str = r"//////                                                        \\\\\\";
const NOSTRILS: &str = "O  O";
const UPPER_TEETH: &str = r"
\________________________________________________/
 \    /\    /\    /\    /\    /\    /\    /\    /
  \  /  \  /  \  /  \  /  \  /  \  /  \  /  \  /
   \/    \/    \/    \/    \/    \/    \/    \/";
const LOWER_TEETH: &str = r"
      /\    /\    /\    /\    /\    /\    /\
     /  \  /  \  /  \  /  \  /  \  /  \  /  \
   \/    \/    \/    \/    \/    \/    \/    \/
    `----------------------------------------'";
/// The hunter's last arrow.
const TOOTHPICK: &str = "==============<<<<";

pub fn draw(tick: i16, stage: &mut Stage) {
    let chew = if (SHUT..SWALLOWED).contains(&tick) { cycle(tick, 2, &[0, 1]) } else { 0 };
    let upper = UPPER_AT.shifted(0, glide(tick, BITES..=SHUT, -6, 0) - chew);
    let lower = LOWER_AT.shifted(0, glide(tick, BITES..=SHUT, 2, 0));
    if tick < SHUT - 1 {
        let pose = cycle(tick, 2, &[cast::HUNTER, cast::HUNTER_ARMS_UP]);
        stage.draw(Pos::new(36, 10), pose, BOLD);
    }
    draw_head(stage, upper, lower);
    if tick >= SWALLOWED {
        stage.draw(lower.shifted(55, 1), TOOTHPICK, RED.bold());
    }
}

fn draw_head(stage: &mut Stage, upper: Pos, lower: Pos) {
    // The cheeks stretch to join the jaws, however wide they gape.
    for y in upper.y + 8..lower.y {
        stage.draw(Pos::new(upper.x, y), CHEEKS, MAGENTA);
    }
    stage.draw(lower, LOWER_FUR, MAGENTA);
    stage.draw(lower.shifted(9, 0), LOWER_TEETH, BOLD);
    stage.draw(upper, UPPER_FUR, MAGENTA);
    stage.draw(upper.shifted(9, 5), UPPER_TEETH, BOLD);
    stage.draw(upper.shifted(17, 2), wumpus::GLARE, RED.bold());
    stage.draw(upper.shifted(32, 4), NOSTRILS, BOLD);
}
