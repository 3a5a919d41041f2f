//! The scenes for each way to win.

use super::figures;
use super::stage::{BOLD, CYAN, GREEN, MAGENTA, PLAIN, RED, Stage, YELLOW, cycle, glide, glyphs};
use crate::grid::Pos;
use crate::io::frame::Style;

// ---- Whomped ----

const LOOSED: i16 = 5;
const HIT: i16 = 14;
pub const FELLED: i16 = 22;

const HUNTER_AT: Pos = Pos::new(3, 14);
const WHOMPED_WUMPUS_AT: Pos = Pos::new(44, 8);
const FELLED_AT: Pos = Pos::new(15, 11);

const FELLED_BODY: &str = include_str!("art/wumpus_felled.txt");
const FELLED_FACE: &str = r"
   \/       \/
   /\  o o  /\
.---------------.
 \/V V V V    \/";
const TONGUE: &str = r"
| |
| |
\_/";
const PLANTED_ARROW: &str = r"
\|/
\|/
\|/
 |
 |
 |";

/// The arrow flies true, and the Wumpus ends up on his back.
pub fn whomped(tick: i16, stage: &mut Stage) {
    if tick < FELLED {
        draw_shot(tick, stage);
    } else {
        draw_felled(tick, stage);
    }
}

fn draw_shot(tick: i16, stage: &mut Stage) {
    if tick < HIT {
        figures::draw_sleeping_wumpus(stage, WHOMPED_WUMPUS_AT, tick);
    } else {
        let leap = cycle(tick - HIT, 1, &[0, 2, 3, 4, 4, 3, 2, 0]);
        figures::draw_wumpus(stage, WHOMPED_WUMPUS_AT.shifted(0, -leap), figures::STARTLED);
    }
    draw_archer(tick, stage);
}

fn draw_archer(tick: i16, stage: &mut Stage) {
    stage.draw(HUNTER_AT, figures::HUNTER, BOLD);
    stage.draw(HUNTER_AT, figures::BOW, GREEN);
    if tick <= HIT {
        let x = glide(tick, LOOSED..=HIT, 8, 36);
        stage.draw(Pos::new(x, HUNTER_AT.y + 2), ">>>-------->", RED.bold());
    }
}

fn draw_felled(tick: i16, stage: &mut Stage) {
    stage.draw(HUNTER_AT, figures::HUNTER_ARMS_UP, BOLD);
    stage.draw(FELLED_AT, FELLED_BODY, MAGENTA);
    stage.draw(FELLED_AT.shifted(6, 2), FELLED_FACE, BOLD);
    stage.draw(FELLED_AT.shifted(16, 5), TONGUE, RED.bold());
    stage.draw(FELLED_AT.shifted(32, -1), figures::SUCKERS, GREEN);
    stage.draw(FELLED_AT.shifted(48, -1), figures::SUCKERS, GREEN);
    stage.draw(FELLED_AT.shifted(43, -4), PLANTED_ARROW, RED.bold());
    figures::draw_twinkles(stage, &[(20, 9), (24, 8), (29, 9), (34, 8), (38, 9)], tick);
}

/// The end of the last fight: he reels, takes the third arrow, roars, and falls.
pub fn last_arrow(tick: i16, stage: &mut Stage) {
    if tick >= FELLED {
        draw_felled(tick, stage);
        for dx in [29, 57] {
            stage.draw(FELLED_AT.shifted(dx, -3), PLANTED_ARROW, RED.bold());
        }
        return;
    }
    let (face, sway) = if tick < HIT { (figures::STUNNED, 3) } else { (figures::ROARING, 1) };
    let at = WHOMPED_WUMPUS_AT.shifted(cycle(tick, sway, &[0, 1, 0, -1]), 0);
    figures::draw_wumpus(stage, at, face);
    figures::draw_wounds(stage, at, 2);
    draw_archer(tick, stage);
}

// ---- The hunt won ----

const ALL_WHOMPED: i16 = 20;
pub const CUP_LANDS: i16 = ALL_WHOMPED + 8;

const HEAD: &str = r"
(\ ,\\|//, /)
 \'       '/
//         \\
//         \\
 '/|/| |\|\'";
const ASLEEP: &str = r"
`-' `-'
_______
\/VVV\/";
const WHOMPED: &str = r"
 X   X
_______
\/VVV\/
   U";
const FALLING_ARROW: &str = r"
\|/
 |
 |
 V";
const CUP: &str = r"
 __.=========.__
(  |         |  )
 \_|         |_/
    \       /
     `-. .-'
     __) (__";

/// Each firework's centre, style, and the tick that it bursts on.
const FIREWORKS: [(Pos, Style, i16); 4] = [
    (Pos::new(8, 9), RED, ALL_WHOMPED + 3),
    (Pos::new(56, 10), RED, ALL_WHOMPED + 6),
    (Pos::new(22, 10), GREEN, ALL_WHOMPED + 9),
    (Pos::new(70, 9), GREEN, ALL_WHOMPED + 12),
];
const BURST: &str = r"
  *.  *  .*
 .  \ | /  .
* - - + - - *
 '  / | \  '
  *'  *  '*";

/// The Wumpuses are whomped in turn, and the cup arrives among fireworks.
pub fn hunt_won<const WUMPUSES: i16>(tick: i16, stage: &mut Stage) {
    for index in 0..WUMPUSES {
        let at = Pos::new(41 - 8 * WUMPUSES + 16 * index, 14);
        draw_wumpus(stage, at, tick - (index + 1) * ALL_WHOMPED / WUMPUSES);
    }
    for (centre, style, bursts) in FIREWORKS {
        draw_firework(stage, centre, style, tick - bursts);
    }
    let cup = Pos::new(31, glide(tick, ALL_WHOMPED..=CUP_LANDS, -6, 7));
    stage.draw(cup, CUP, BOLD);
    stage.draw(cup.shifted(4, 1), &format!("  {WUMPUSES} / {WUMPUSES}\n    @"), GREEN);
    if tick >= CUP_LANDS {
        figures::draw_twinkles(
            stage,
            &[(17, 7), (29, 7), (32, 11), (46, 11), (50, 7), (62, 7)],
            tick,
        );
    }
}

/// The arrow strikes when `age` is zero.
fn draw_wumpus(stage: &mut Stage, at: Pos, age: i16) {
    stage.draw(at, HEAD, MAGENTA);
    stage.draw(at.shifted(3, 1), if age < 0 { ASLEEP } else { WHOMPED }, BOLD);
    if age <= 0 {
        stage.draw(at.shifted(5, glide(age, -5..=0, -18, -3)), FALLING_ARROW, RED.bold());
    }
}

/// Reveals the burst from its centre outwards, twice as fast across since cells are tall.
fn draw_firework(stage: &mut Stage, centre: Pos, style: Style, age: i16) {
    for (offset, glyph) in glyphs(BURST) {
        let (dx, dy) = (offset.x - 6, offset.y - 2);
        if dx.abs().max(2 * dy.abs()) <= age {
            let style = if matches!(glyph, '.' | '\'') { CYAN } else { style };
            stage.put(centre.shifted(dx, dy), glyph, style);
        }
    }
}

// ---- Last one alive ----

const HEAPED: i16 = 18;
pub const LANDS: i16 = 24;

const HEAP_AT: Pos = Pos::new(11, 14);
const HEAP: &str = r"
                      (3)(f)(a)(7)
                \/ (c)(0)(x_x)(9)(e) \/
           (5)(x_x)(b)(2)(d)(8)(4)(x_x)(1)(6)
     \/ (e)(4)(7)(a)(x_x)(1)(f)(6)(c)(3)(b)(0)(9) \/
(2)(x_x)(8)(d)(0)(5)(9)(b)(3)(x_x)(e)(7)(2)(f)(a)(x_x)(c)";
const SURVIVOR_SWORD: &str = r"
   /
  /
_/_";
const GLORY: &str = r"
    `-._                           _.-'
        `-.                     .-'

 -- -- -- --                   -- -- -- --
       _.-'                     `-._";
const TORCH: &str = r"
\___/
 \ /
 | |
 |_|";
const FLAME: &str = r"
  (
 ) )
( ( )";
const FLICKER: &str = r"
  )
 ( (
( ) )";

/// The dungeon's monsters rain down into a heap, and the hunter stands on top of it.
pub fn last_one_alive(tick: i16, stage: &mut Stage) {
    for x in [4, 71] {
        stage.draw(Pos::new(x, 8), cycle(tick + x, 2, &[FLAME, FLICKER]), RED.bold());
        stage.draw(Pos::new(x, 11), TORCH, PLAIN);
    }
    draw_heap(tick, stage);
    let hunter = Pos::new(36, glide(tick, HEAPED..=LANDS, -4, 9));
    stage.draw(hunter, figures::HUNTER_ARMS_UP, BOLD);
    stage.draw(hunter.shifted(6, -2), SURVIVOR_SWORD, BOLD);
    if tick >= LANDS {
        stage.draw(hunter.shifted(-18, -1), GLORY, YELLOW);
    }
}

fn draw_heap(tick: i16, stage: &mut Stage) {
    const FALL_TICKS: i16 = 7;
    let mut monsters = 0;
    for (offset, glyph) in glyphs(HEAP) {
        monsters += i16::from(glyph == '(');
        // Lower layers land first, and unevenly, so that the heap builds up like rubble.
        let lands = HEAPED - 3 * offset.y - monsters % 3;
        let height = glide(tick, lands - FALL_TICKS..=lands, 18, 0);
        let style = if glyph.is_ascii_hexdigit() { RED.bold() } else { MAGENTA };
        stage.put(HEAP_AT.shifted(offset.x, offset.y - height), glyph, style);
    }
}

// ---- Triumph ----

pub const AT_THE_TOP: i16 = 24;
const STEP_WIDTH: i16 = 8;
const STEPS: i16 = 6;
const LOWEST_STEP: i16 = 18;

const STAIRS: &str = r"
                                        ______________________________________
                                _______|    .        '       .         '
                        _______|    '          .          '        .
                _______|    .          '             .                    .
        _______|   '            .           .                 '
_______|     .         '             .             '      .           '";
const GRASS: &str = r#"\|/,,"",\|/,,""#;
const SUN: &str = r"
  \   |   /
 '. .---. .'
-- (     ) --
 .' '---' '.";
const TRIUMPH_SWORD: &str = r"
 |
-+-";
const SACK: &str = r"
  \_/
 /   \
(_____)";

/// The hero hauls the loot up the last stairs, and the sun rises to meet it.
pub fn triumph(tick: i16, stage: &mut Stage) {
    let summit = LOWEST_STEP - STEPS + 1;
    let sun = Pos::new(64, glide(tick, 8..=AT_THE_TOP, summit, 7));
    for (offset, glyph) in glyphs(SUN).filter(|(offset, _)| sun.y + offset.y < summit) {
        stage.put(sun.shifted(offset.x, offset.y), glyph, RED.bold());
    }
    stage.draw(Pos::new(1, summit), STAIRS, PLAIN);
    stage.draw(Pos::new(64, summit), GRASS, GREEN);

    let ground = |x: i16| (LOWEST_STEP - (x + 3) / STEP_WIDTH).max(summit);
    let x = glide(tick, 0..=AT_THE_TOP, 2, 52);
    let (hero, sack) = (Pos::new(x, ground(x) - 4), Pos::new(x - 9, ground(x - 9) - 2));
    stage.draw(sack, SACK, BOLD);
    stage.put(sack.shifted(3, 1), '$', YELLOW.bold());
    if tick < AT_THE_TOP {
        stage.draw(hero, figures::HUNTER, BOLD);
    } else {
        stage.draw(hero, figures::HUNTER_ARMS_UP, BOLD);
        stage.draw(hero.shifted(5, -2), TRIUMPH_SWORD, BOLD);
        figures::draw_twinkles(stage, &[(41, 10), (44, 8), (48, 9), (61, 7), (36, 11)], tick);
    }
}
