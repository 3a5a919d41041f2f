//! The scenes for the title screen and for the start of the cave.

use super::figures;
use super::stage::{BOLD, GREEN, MAGENTA, PLAIN, RED, Stage, cycle, draw_solid, glide};
use crate::grid::Pos;

// ---- Title ----

const ARROW_LANDS: i16 = 16;
const DOZES_OFF: i16 = 27;
pub const TITLE_ENDS: i16 = 36;

const LOGO: &str = include_str!("art/logo.txt");
const WUMPUS_AT: Pos = Pos::new(46, 2);
/// The row of his feet.
const GROUND: i16 = 12;
const LONG_ARROW: &str = r"
\\\\\\                              |`-.
 >>>>>>=============================|   >
//////                              |.-'";
const THIN_ARROW: &str = ">>>>>>---------------------------------->";

/// An arrow underlines the logo and prods the Wumpus, who opens one eye and goes back to sleep.
/// On a stage too low for all of him, he looks over a wall.
pub fn title(tick: i16, stage: &mut Stage) {
    if (ARROW_LANDS..DOZES_OFF).contains(&tick) {
        figures::draw_wumpus(stage, WUMPUS_AT, figures::PEEKING);
    } else {
        figures::draw_sleeping_wumpus(stage, WUMPUS_AT, tick);
    }

    let bottom = *stage.rows.end();
    let arrow_x = glide(tick, 4..=ARROW_LANDS, -41, 3);
    if bottom < GROUND {
        stage.draw(Pos::new(WUMPUS_AT.x - 1, bottom), &"=".repeat(34), PLAIN);
        stage.draw(Pos::new(arrow_x - 1, bottom), THIN_ARROW, BOLD);
    } else {
        stage.draw(Pos::new(arrow_x + 1, GROUND - 2), LONG_ARROW, BOLD);
    }

    let logo_top = (bottom - 7).clamp(1, 3);
    draw_solid(stage, Pos::new(2, logo_top), LOGO, RED);
    for (phase, (from, to)) in (0..).zip([(-20, 5), (-8, 22), (8, 36)]) {
        let x = glide(tick, 0..=TITLE_ENDS, from, to);
        let y = logo_top - cycle(TITLE_ENDS - tick, 5 + phase, &[2, 1]);
        figures::draw_bat(stage, Pos::new(x, y), tick + 2 * phase);
    }
}

// ---- The cave ----

const ARRIVES: i16 = 8;
pub const LOOSED: i16 = 11;
const WAKES: i16 = 21;
pub const CAVE_ENDS: i16 = 28;

const EYES_AT: Pos = Pos::new(70, 3);

/// The hunter walks in and shoots into the dark, where something opens its eyes.
pub fn cave(tick: i16, stage: &mut Stage) {
    let hunter = Pos::new(glide(tick, 0..=ARRIVES, -8, 0), 1);
    stage.draw(hunter, figures::HUNTER, BOLD);
    stage.draw(hunter, figures::BOW, GREEN);
    if (ARRIVES..WAKES).contains(&tick) {
        stage.draw(Pos::new(glide(tick, LOOSED..=WAKES, 7, 70), 3), ">>---->", BOLD);
    }
    stage.draw(EYES_AT, if tick < WAKES { "`-'   `-'" } else { "(O)   (O)" }, BOLD);
    stage.draw(EYES_AT.shifted(0, 2), r"\/VVVVV\/", MAGENTA);
    figures::draw_bat(stage, Pos::new(glide(tick, WAKES - 4..=CAVE_ENDS, 80, 71), 1), tick);
}
