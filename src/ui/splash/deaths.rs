//! The scenes for each way to lose.

use super::figures;
use super::stage::{
    BOLD, CYAN, GREEN, HEADLINE_TICKS, MAGENTA, PLAIN, RED, Stage, YELLOW, cycle, glide,
};
use crate::grid::Dir::*;
use crate::grid::Dir::{self};
use crate::grid::{Pos, Rect};
use crate::io::frame::Style;
use std::iter::repeat_n;

// ---- Eaten ----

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

/// The Wumpus fills the screen, and his jaws close on the hunter.
pub fn eaten(tick: i16, stage: &mut Stage) {
    let chew = if (SHUT..SWALLOWED).contains(&tick) { cycle(tick, 2, &[0, 1]) } else { 0 };
    let upper = UPPER_AT.shifted(0, glide(tick, BITES..=SHUT, -6, 0) - chew);
    let lower = LOWER_AT.shifted(0, glide(tick, BITES..=SHUT, 2, 0));
    if tick < SHUT - 1 {
        let pose = cycle(tick, 2, &[figures::HUNTER, figures::HUNTER_ARMS_UP]);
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
    stage.draw(upper.shifted(17, 2), figures::GLARE, RED.bold());
    stage.draw(upper.shifted(32, 4), NOSTRILS, BOLD);
}

// ---- Pit ----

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
const PIT_GRASS: &str = r"
   \|/     ,,     \|/                                  \|/    ,,     \|/";

/// The hunter strolls off an edge, hangs for a moment, and drops down the shaft.
pub fn pit(tick: i16, stage: &mut Stage) {
    // The view follows the hunter down, so it is the ground that moves.
    let ground = Pos::new(2, glide(tick, DROPS..=DEEP, 14, 8));
    stage.draw(ground, SHAFT, PLAIN);
    stage.draw(ground, PIT_GRASS, GREEN);
    let hunter = Pos::new(glide(tick, 0..=LOOKS_DOWN, 10, 36), glide(tick, DROPS..=DEEP, 10, 13));
    if tick < LOOKS_DOWN {
        stage.draw(hunter, figures::HUNTER, BOLD);
    } else if tick < DROPS {
        stage.draw(hunter, figures::HUNTER_ARMS_UP, BOLD);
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

// ---- Own arrow ----

const LOOSED: i16 = 3;
pub const HIT: i16 = 28;

const OWN_ARROW_HUNTER_AT: Pos = Pos::new(19, 14);
const OWN_ARROW_WUMPUS_AT: Pos = Pos::new(46, 8);
const FLIGHT_FROM: Pos = OWN_ARROW_HUNTER_AT.shifted(10, 2);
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

/// A crooked arrow swerves away from the Wumpus, comes round, and hits the hunter in the back.
pub fn own_arrow(tick: i16, stage: &mut Stage) {
    let path = flight_path();
    let flown = glide(tick, LOOSED..=HIT, ARROW_LENGTH as i16, path.len() as i16) as usize;
    let (trail, arrow) = path[..flown].split_at(flown - ARROW_LENGTH);
    for &(pos, dir) in trail {
        let dot = if matches!(dir, East | West) && pos.x % 2 == 0 { ' ' } else { '.' };
        stage.put(pos, dot, PLAIN);
    }
    if tick < HIT {
        figures::draw_sleeping_wumpus(stage, OWN_ARROW_WUMPUS_AT, tick);
        stage.draw(OWN_ARROW_HUNTER_AT, figures::HUNTER, BOLD);
        stage.draw(OWN_ARROW_HUNTER_AT, figures::BOW, GREEN);
        draw_bending_arrow(stage, arrow);
    } else {
        figures::draw_wumpus(stage, OWN_ARROW_WUMPUS_AT, figures::PEEKING);
        stage.draw(OWN_ARROW_HUNTER_AT, figures::HUNTER_ARMS_UP, BOLD);
        stage.draw(OWN_ARROW_HUNTER_AT.shifted(-8, 2), LODGED_ARROW, RED.bold());
        stage.draw(OWN_ARROW_HUNTER_AT.shifted(2, -2), CRY, BOLD);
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

// ---- Slain ----

const CAUGHT: i16 = 12;
const KILLED: i16 = 18;
pub const BURIED: i16 = 28;

const SLAIN_HUNTER_AT: Pos = Pos::new(36, 13);
/// Each monster's digit, its style, and how many columns it ends up from the hunter.
const MONSTERS: [(char, Style, i16); 4] =
    [('3', MAGENTA, -29), ('f', RED, -19), ('b', RED, 20), ('7', MAGENTA, 30)];

const GRAVESTONE: &str = r"
     _.-------._
   .'           '.'.
  /               \ \
 |                 | |
 |                 | |
 |                 | |
 |                 | |
 |\_               | |
 |  \           _/\| |
 |             /   | |
_|_________________|_|_";
const EPITAPH: &str = r"
R . I . P

here lies

    @";
const SLAIN_GRASS: &str = r#"
,,\|/,,"",,,,\|/,,,"",,\|/,,""""""""""""""""""""",,\|/,,"",,,\|/,,,,"",,\|/,"#;
const MOON: &str = r"
 .-.
( (
 `-'";
const SCUFFLE: &str = r"
 \  |  /
- *#@%! -
 /  |  \";
const TUSSLE: &str = r"
*  \ /  *
 = %@#* =
*  / \  *";

/// Monsters close in on the hunter, and a gravestone rises from the scuffle.
pub fn slain(tick: i16, stage: &mut Stage) {
    stage.draw(Pos::new(66, 7), MOON, YELLOW);
    figures::draw_bat(stage, Pos::new(glide(tick, 0..=BURIED + HEADLINE_TICKS, -7, 12), 9), tick);
    if tick < CAUGHT {
        stage.draw(SLAIN_HUNTER_AT, figures::HUNTER, BOLD);
    } else if tick < KILLED {
        stage.draw(SLAIN_HUNTER_AT.shifted(-1, 1), cycle(tick, 1, &[SCUFFLE, TUSSLE]), RED.bold());
    } else {
        let stone = Pos::new(29, glide(tick, KILLED..=BURIED, 17, 7));
        stage.draw(stone, GRAVESTONE, PLAIN);
        stage.draw(stone.shifted(6, 3), EPITAPH, BOLD);
    }
    for (digit, style, distance) in MONSTERS {
        let closest = distance - 11 * distance.signum();
        let dx = if tick < KILLED {
            glide(tick, 0..=CAUGHT, 2 * distance, closest)
        } else {
            glide(tick, KILLED..=KILLED + 2, closest, distance)
        };
        figures::draw_monster(stage, SLAIN_HUNTER_AT.shifted(dx, 1), digit, style, tick + distance);
    }
    stage.draw(Pos::new(2, 18), SLAIN_GRASS, GREEN);
}

// ---- Lamp out ----

const GUTTERS: i16 = 10;
const DARK: i16 = 18;
pub const GRINS: i16 = 31;
/// How long a pair of eyes shows as slits before it opens.
const SQUINT_TICKS: i16 = 3;

const LAMP_AT: Pos = Pos::new(16, 8);
const WICK: Pos = LAMP_AT.shifted(6, 7);
const LAMP: &str = r"
    .---.
    \___/
  .-'   '-.
 /_________\
 ||       ||
 ||       ||
 ||       ||
 ||  _i_  ||
 |'======='|
 /  O I L  \
(___________)";
const FLAME: &str = r"
  (
 ) \
(_,_)";
const FLICKER: &str = r"
  )
 / (
(_,_)";
const EMBER: &str = r"


  o";
const SMOKE: &str = r"
  .
  :
  S";

/// Where each pair of small eyes is, its style, and the tick that it appears on.
const WATCHERS: [(Pos, Style, i16); 5] = [
    (Pos::new(4, 9), GREEN, DARK + 1),
    (Pos::new(69, 17), MAGENTA, DARK + 3),
    (Pos::new(6, 15), MAGENTA, DARK + 5),
    (Pos::new(31, 17), GREEN, DARK + 6),
    (Pos::new(29, 7), RED, DARK + 8),
];
const LAMP_OUT_WUMPUS_AT: Pos = Pos::new(39, 8);
const WUMPUS_SQUINTING: &str = r"

  `-.___.-              -.___.-'";
const GRIN: &str = r"
\________________________________/
 \    /\  /\  /\  /\  /\  /\    /
  \  /  \/  \/  \/  \/  \/  \  /
   \/                        \/";

/// The lamp gutters and dies, and eyes open in the dark. The last pair is his.
pub fn lamp_out(tick: i16, stage: &mut Stage) {
    draw_glow(stage, glide(tick, 0..=DARK, 22, 0) + cycle(tick, 1, &[0, -1]));
    stage.draw(LAMP_AT, LAMP, PLAIN);
    let (flame, style) = match tick {
        ..GUTTERS => (cycle(tick, 2, &[FLAME, FLICKER]), RED.bold()),
        GUTTERS..DARK => cycle(tick, 1, &[(FLAME, RED.bold()), (EMBER, RED), (EMBER, RED)]),
        DARK.. => (SMOKE, PLAIN),
    };
    stage.draw(WICK.shifted(-2, -3), flame, style);
    for (at, style, appears) in WATCHERS {
        stage.draw(at, opening("--- ---", "<o> <o>", tick - appears), style);
    }
    stage.draw(
        LAMP_OUT_WUMPUS_AT,
        opening(WUMPUS_SQUINTING, figures::GLARE, tick - GRINS + 5),
        RED.bold(),
    );
    if tick >= GRINS {
        stage.draw(LAMP_OUT_WUMPUS_AT.shifted(0, 4), GRIN, BOLD);
    }
}

/// A disc of dots that leaves the lamp itself clear. `radius` is in rows, each two columns' worth.
fn draw_glow(stage: &mut Stage, radius: i16) {
    let lamp = Rect { x: LAMP_AT.x, y: LAMP_AT.y, width: 13, height: 11 };
    for offset in Rect::around(Pos::default(), radius).cells() {
        let pos = WICK.shifted(2 * offset.x, offset.y);
        let is_lit = offset.x.pow(2) + offset.y.pow(2) < radius.pow(2);
        if is_lit && !lamp.contains(pos) {
            stage.put(pos, '.', YELLOW);
        }
    }
}

/// A pair of eyes that appears when `age` is zero.
fn opening<'a>(squinting: &'a str, open: &'a str, age: i16) -> &'a str {
    match age {
        ..0 => "",
        0..SQUINT_TICKS => squinting,
        SQUINT_TICKS.. => open,
    }
}
