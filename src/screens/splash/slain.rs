//! Monsters close in on the hunter, and a gravestone rises from the scuffle.

use super::banner::HEADLINE_TICKS;
use super::cast;
use super::stage::{BOLD, GREEN, MAGENTA, PLAIN, RED, Stage, YELLOW, cycle, glide};
use crate::grid::Pos;
use crate::io::frame::Style;

const CAUGHT: i16 = 12;
const KILLED: i16 = 18;
pub const BURIED: i16 = 28;

const HUNTER_AT: Pos = Pos::new(36, 13);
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
const GRASS: &str = r#"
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

pub fn draw(tick: i16, stage: &mut Stage) {
    stage.draw(Pos::new(66, 7), MOON, YELLOW);
    cast::draw_bat(stage, Pos::new(glide(tick, 0..=BURIED + HEADLINE_TICKS, -7, 12), 9), tick);
    if tick < CAUGHT {
        stage.draw(HUNTER_AT, cast::HUNTER, BOLD);
    } else if tick < KILLED {
        stage.draw(HUNTER_AT.shifted(-1, 1), cycle(tick, 1, &[SCUFFLE, TUSSLE]), RED.bold());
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
        cast::draw_monster(stage, HUNTER_AT.shifted(dx, 1), digit, style, tick + distance);
    }
    stage.draw(Pos::new(2, 18), GRASS, GREEN);
}
