//! A crooked arrow swerves away from the Wumpus, comes round, and hits the hunter in the back.

use super::banner::{self, HEADLINE_TICKS};
use super::sprite::{BOLD, PLAIN, RED, Sprite};
use super::stage::{ENDING_ROWS, Reel, Stage, glide};
use super::{cast, wumpus};
use crate::grid::Dir::{self, *};
use crate::grid::Pos;
use std::iter::repeat_n;

pub const REEL: Reel = Reel { rows: ENDING_ROWS, length: HIT + HEADLINE_TICKS, draw };

const LOOSED: i16 = 3;
const HIT: i16 = 28;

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
const LODGED_ARROW: Sprite = Sprite::new(RED.bold(), ">>>>======   ==>");
const CRY: Sprite = Sprite::new(BOLD, "OW!");

fn draw(tick: i16, stage: &mut Stage) {
    let path = flight_path();
    let flown = glide(tick, LOOSED..=HIT, ARROW_LENGTH as i16, path.len() as i16) as usize;
    let (trail, arrow) = path[..flown].split_at(flown - ARROW_LENGTH);
    for &(pos, dir) in trail {
        let dot = if matches!(dir, East | West) && pos.x % 2 == 0 { ' ' } else { '.' };
        stage.put(pos, dot, PLAIN);
    }
    if tick < HIT {
        wumpus::draw_sleeping(stage, WUMPUS_AT, tick);
        cast::HUNTER.draw(stage, HUNTER_AT);
        cast::BOW.draw(stage, HUNTER_AT);
        draw_bending_arrow(stage, arrow);
    } else {
        wumpus::draw(stage, WUMPUS_AT, wumpus::PEEKING);
        cast::HUNTER_ARMS_UP.draw(stage, HUNTER_AT);
        LODGED_ARROW.draw(stage, HUNTER_AT.shifted(-8, 2));
        CRY.draw(stage, HUNTER_AT.shifted(2, -2));
    }
    banner::headline(stage, "OWN ARROW", RED, tick - HIT);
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
