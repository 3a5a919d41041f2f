//! Monsters close in on the hunter, and a gravestone rises from the scuffle.

use super::banner::{self, HEADLINE_TICKS};
use super::cast;
use super::sprite::{BOLD, GREEN, MAGENTA, PLAIN, RED, Sprite, YELLOW};
use super::stage::{ENDING_ROWS, Reel, Stage, cycle, glide};
use crate::grid::Pos;
use crate::io::frame::Style;

pub const REEL: Reel = Reel { rows: ENDING_ROWS, length: BURIED + HEADLINE_TICKS, draw };

const CAUGHT: i16 = 12;
const KILLED: i16 = 18;
const BURIED: i16 = 28;

const HUNTER_AT: Pos = Pos::new(36, 13);
/// Each monster's digit, its style, and how many columns it ends up from the hunter.
const MONSTERS: [(char, Style, i16); 4] =
    [('3', MAGENTA, -29), ('f', RED, -19), ('b', RED, 20), ('7', MAGENTA, 30)];

const GRAVESTONE: Sprite = Sprite::new(
    PLAIN,
    r"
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
_|_________________|_|_",
);
const EPITAPH: Sprite = Sprite::new(
    BOLD,
    r"
R . I . P

here lies

    @",
);
const GRASS: Sprite = Sprite::new(
    GREEN,
    r#"
,,\|/,,"",,,,\|/,,,"",,\|/,,""""""""""""""""""""",,\|/,,"",,,\|/,,,,"",,\|/,"#,
);
const MOON: Sprite = Sprite::new(
    YELLOW,
    r"
 .-.
( (
 `-'",
);
const SCUFFLE: [Sprite; 2] = [
    Sprite::new(
        RED.bold(),
        r"
 \  |  /
- *#@%! -
 /  |  \",
    ),
    Sprite::new(
        RED.bold(),
        r"
*  \ /  *
 = %@#* =
*  / \  *",
    ),
];

fn draw(tick: i16, stage: &mut Stage) {
    MOON.draw(stage, Pos::new(66, 7));
    cast::draw_bat(stage, Pos::new(glide(tick, 0..=REEL.length, -7, 12), 9), tick);
    if tick < CAUGHT {
        cast::HUNTER.draw(stage, HUNTER_AT);
    } else if tick < KILLED {
        cycle(tick, 1, &SCUFFLE).draw(stage, HUNTER_AT.shifted(-1, 1));
    } else {
        let stone = Pos::new(29, glide(tick, KILLED..=BURIED, 17, 7));
        GRAVESTONE.draw(stage, stone);
        EPITAPH.draw(stage, stone.shifted(6, 3));
    }
    for (digit, style, distance) in MONSTERS {
        let closest = distance - 11 * distance.signum();
        let dx = if tick < KILLED {
            glide(tick, 0..=CAUGHT, 2 * distance, closest)
        } else {
            glide(tick, KILLED..=KILLED + 2, closest, distance)
        };
        cast::draw_monster(stage, HUNTER_AT.shifted(dx, 1), digit, style, tick + distance);
    }
    GRASS.draw(stage, Pos::new(2, 18));
    banner::headline(stage, "SLAIN", RED, tick - BURIED);
}
