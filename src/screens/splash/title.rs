//! An arrow underlines the logo and prods the Wumpus, who opens one eye and goes back to sleep.

use super::stage::{BOLD, RED, Stage, cycle, glide};
use super::{banner, cast, wumpus};
use crate::grid::Pos;

const ARROW_LANDS: i16 = 16;
const DOZES_OFF: i16 = 27;
pub const END: i16 = 36;

const LOGO: &str = include_str!("art/logo.txt");
const WUMPUS_AT: Pos = Pos::new(46, 2);
const LONG_ARROW: &str = r"
\\\\\\                              |`-.
 >>>>>>=============================|   >
//////                              |.-'";

pub fn draw(tick: i16, stage: &mut Stage) {
    banner::draw_solid(stage, Pos::new(2, 3), LOGO, RED);
    stage.draw(Pos::new(glide(tick, 4..=ARROW_LANDS, -41, 4), 10), LONG_ARROW, BOLD);
    if (ARROW_LANDS..DOZES_OFF).contains(&tick) {
        wumpus::draw(stage, WUMPUS_AT, wumpus::PEEKING);
    } else {
        wumpus::draw_sleeping(stage, WUMPUS_AT, tick);
    }
    for (phase, (from, to)) in (0..).zip([(-20, 5), (-8, 22), (8, 36)]) {
        let y = cycle(END - tick, 5 + phase, &[1, 2]);
        cast::draw_bat(stage, Pos::new(glide(tick, 0..=END, from, to), y), tick + 2 * phase);
    }
}
