//! A crooked arrow swerves away from the Wumpus, comes round, and hits the hunter in the back.

use super::stage::{BOLD, GREEN, PLAIN, RED, Stage, glide};
use super::{cast, wumpus};
use crate::grid::Dir::{self, *};
use crate::grid::Pos;
use std::iter::repeat_n;

const LOOSED: i16 = 3;
pub const HIT: i16 = 28;

const HUNTER_AT: Pos = Pos::new(19, 14);
const WUMPUS_AT: Pos = Pos::new(46, 8);
const FLIGHT_FROM: Pos = HUNTER_AT.shifted(10, 2);
const FLIGHT: [(Dir, usize); 13] = [
    (East, 10),
    (NorthEast, 3),
    (North, 2),
    (NorthWest, 3),
    (West, 9),
    (SouthWest, 2),
    (West, 7),
    (NorthWest, 2),
    (West, 13),
    (SouthWest, 3),
    (South, 2),
    (SouthEast, 3),
    (East, 14),
];
const ARROW_LENGTH: usize = 7;

/// Drawn across the hunter, who shows through the gap.
const LODGED_ARROW: &str = ">>>>======   ==>";
const CRY: &str = "OW!";

pub fn draw(tick: i16, stage: &mut Stage) {
    let path = flight_path();
    let flown = glide(tick, LOOSED..=HIT, ARROW_LENGTH as i16, path.len() as i16) as usize;
    let (trail, arrow) = path[..flown].split_at(flown - ARROW_LENGTH);
    for &(pos, dir) in trail {
        let dot = if matches!(dir, East | West) && pos.x % 2 == 0 { ' ' } else { '.' };
        stage.put(pos, dot, PLAIN);
    }
    if tick < HIT {
        wumpus::draw_sleeping(stage, WUMPUS_AT, tick);
        stage.draw(HUNTER_AT, cast::HUNTER, BOLD);
        stage.draw(HUNTER_AT, cast::BOW, GREEN);
        draw_bending_arrow(stage, arrow);
    } else {
        wumpus::draw(stage, WUMPUS_AT, wumpus::PEEKING);
        stage.draw(HUNTER_AT, cast::HUNTER_ARMS_UP, BOLD);
        stage.draw(HUNTER_AT.shifted(-8, 2), LODGED_ARROW, RED.bold());
        stage.draw(HUNTER_AT.shifted(2, -2), CRY, BOLD);
    }
}

/// Every cell that the arrow passes through, with the way it is heading there.
fn flight_path() -> Vec<(Pos, Dir)> {
    let steps = FLIGHT.into_iter().flat_map(|(dir, cells)| repeat_n(dir, cells));
    let advance = |pos: &mut Pos, dir| {
        *pos = *pos + dir;
        Some((*pos, dir))
    };
    steps.scan(FLIGHT_FROM, advance).collect()
}

fn draw_bending_arrow(stage: &mut Stage, cells: &[(Pos, Dir)]) {
    for (index, &(pos, dir)) in cells.iter().enumerate() {
        let (shaft, barb) = match dir {
            East => ('-', '>'),
            West => ('-', '<'),
            North => ('|', '^'),
            South => ('|', 'v'),
            NorthEast => ('/', '^'),
            SouthWest => ('/', 'v'),
            NorthWest => ('\\', '^'),
            SouthEast => ('\\', 'v'),
        };
        let is_feather_or_tip = index < 2 || index == ARROW_LENGTH - 1;
        stage.put(pos, if is_feather_or_tip { barb } else { shaft }, RED.bold());
    }
}
