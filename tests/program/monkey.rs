//! Random keys, clicks, pastes and resizes, on whatever screens they lead to.
//!
//! `WHOMP_MONKEY=1000..2000 cargo test monkey -- --nocapture` tries those seeds in place of the
//! usual few. A seed fixes the input, though not how far an animation gets between two keys.

use super::harness::keys::{self, CTRL_L, CTRL_P, CTRL_Z};
use super::harness::{GAMES, Home, SCREENS, Window};
use crate::testing::cases;
use std::ops::Range;
use whomp::dice::Dice;

const USUAL_SEEDS: Range<u64> = 0..19;

const CALLS: [&str; 20] = [
    "",
    "hunt",
    "dungeon",
    "cave",
    "dungeon --fog --debug",
    "cave --map random",
    "hunt --debug",
    "dungeon --nummon 0",
    "cave --map dendrite --debug",
    "dungeon --load scene --nummon 2",
    "cave --fair --map one-way",
    "dungeon --nummon 300",
    "quest",
    "quest --course --debug",
    "quest --nummon 1",
    "hunt --classic",
    "hunt --rank hunter",
    "hunt --rank master --debug",
    "cave --hard",
    "replay",
];
const SETTINGS: [&str; 3] = ["mouse = true", "mouse = true\nanimation = false", "tips = false"];
const TERMINALS: [&str; 5] = ["xterm", "xterm", "xterm-256color", "screen", "linux"];
const SIZES: [(u16, u16); 7] = [(80, 24), (80, 23), (200, 50), (79, 24), (40, 10), (3, 2), (1, 1)];

const LETTERS: &[u8] =
    b"hjklyubn123456789 <>LGX_;VM@SSUH?#NT)iewtadxI,mfgr0EW=$%|pG()FF&\t\t\t\r\r\x7f";
const PHRASES: [&str; 14] =
    ["R\t", "R", "U\t", "X", "_>", "u\r", "h\r", "n\r", "c\r", "s", "SlS", CTRL_P, CTRL_L, CTRL_Z];
const SEQUENCES: [&str; 10] = ["OA", "OB", "OC", "OD", "OH", "[5~", "[6~", "[3~", "[1;5A", "l"];

fn any_input(dice: &mut Dice) -> Vec<u8> {
    let room = |dice: &mut Dice| dice.between(1..=20);
    let place = (dice.below(26) as u16, dice.below(84) as u16);
    let text = match dice.below(20) {
        0..10 => return dice.pick(LETTERS).into_iter().collect(),
        10 => return vec![dice.below(256) as u8],
        11..13 => dice.pick(&PHRASES).unwrap().into(),
        13..15 => format!("\x1b{}", dice.pick(&SEQUENCES).unwrap()),
        15 => format!("\x15{}\r", keys::UP.repeat(1 + dice.below(3))),
        16 => format!("\x15s {} {}\r", room(dice), room(dice)),
        17 => keys::left_click(place),
        18 => keys::right_click(place),
        _ => keys::paste(&(0..dice.below(99)).map(|_| any_character(dice)).collect::<String>()),
    };
    text.into_bytes()
}

fn any_character(dice: &mut Dice) -> char {
    let limit = if dice.one_in(8) { 0x3000 } else { 0x80 };
    char::from_u32(dice.below(limit) as u32).unwrap()
}

fn disturb(window: &mut Window, dice: &mut Dice) {
    match dice.below(30) {
        0 => {
            let (columns, rows) = dice.pick(&SIZES).unwrap();
            window.resize(columns, rows).press(any_input(dice)).resize(80, 24);
        }
        // A lone Esc, and time for it to be taken as one.
        1 => {
            window.press("\x1b");
            std::thread::sleep(std::time::Duration::from_millis(30));
        }
        _ => {}
    }
}

/// Says how many inputs it sent.
fn let_loose(seed: u64) -> usize {
    let mut dice = Dice::new(seed);
    let home = Home::with_settings(dice.pick(&SETTINGS).unwrap());
    home.draw_scene("<@..###....>");
    // A finished game, for the scores and for `replay`.
    home.open(&format!("hunt --rank hunter --seed {seed}"))
        .press(" ")
        .press("R\t")
        .expect("resigned")
        .quit();
    let setup = format!("export TERM={}", dice.pick(&TERMINALS).unwrap());
    let call = format!("{} --seed {seed}", CALLS[seed as usize % CALLS.len()]);
    println!("{setup}; whomp {call}");

    let reopen = || home.open_after(&setup, &format!("--seed {seed}"));
    let sent = pester(home.open_after(&setup, &call), cases(6, 120), &mut dice, reopen);
    assert_sound(&home);
    sent
}

fn pester(
    mut window: Window,
    bursts: usize,
    dice: &mut Dice,
    reopen: impl Fn() -> Window,
) -> usize {
    let mut sent = 0;
    for _ in 0..bursts {
        let burst: Vec<Vec<u8>> = (0..=dice.below(12)).map(|_| any_input(dice)).collect();
        sent += burst.len();
        disturb(window.press(burst.concat()), dice);
        if window.has_exited() {
            window.expect_exit(0);
            window = reopen();
        }
    }
    window.quit();
    sent
}

fn assert_sound(home: &Home) {
    for save in home.saves() {
        whomp::games::GAMES.parse_save(&home.read(save)).unwrap();
    }
    home.run("scores").success();
}

/// Left to itself, the monkey might never find some of them.
#[test]
fn every_screen_survives_any_size_and_any_keys() {
    let mut starts = vec![("", vec![]), ("", vec!["?"]), ("", vec!["S"]), ("", vec!["R"])];
    for ((args, turn), screens) in GAMES.into_iter().zip(SCREENS) {
        starts.extend(screens.iter().chain(&["R\t"]).map(|keys| (args, vec![turn, keys])));
    }
    starts.extend(
        ["G ", "S", "=", "Mp", "H"].map(|keys| ("hunt --rank hunter --seed 1", vec!["X", keys])),
    );
    starts.extend([(GAMES[2].0, vec![]), ("", vec!["S", "R"])]);
    starts.extend([("daily", vec![]), ("replay", vec![" "]), ("replay", vec![" ", "\t"])]);
    starts.extend([["m 13\rm 12\r", " "], ["s 13", " 14\r"]].map(|keys| (GAMES[2].0, keys.into())));

    let (home, mut dice) = (Home::with_settings("mouse = true"), Dice::new(1));
    // The title screen needs a game to offer to discard, and the scores and `replay` a finished one.
    home.open(GAMES[2].0).press(GAMES[2].1).press("R\t").quit();
    home.open(GAMES[2].0).press(GAMES[2].1).quit();
    for (args, steps) in starts.into_iter().step_by(cases(4, 1)) {
        println!("whomp {args}, then {steps:?}");
        let mut window = home.open(args);
        steps.iter().for_each(|keys| _ = window.press(keys));
        SIZES.into_iter().rev().for_each(|(columns, rows)| _ = window.resize(columns, rows));
        pester(window, cases(1, 5), &mut dice, || home.open(""));
    }
    assert_sound(&home);
}

/// Random keys would never get as far as the last fight or a deep level, but these saves have.
#[test]
fn games_in_progress_survive_any_size_and_any_keys() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/home-0.2.0/saves");
    let mut saves =
        Vec::from_iter(std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()));
    saves.sort();
    for (seed, save) in (0..).zip(saves).step_by(cases(4, 1)) {
        println!("{}", save.display());
        let home = Home::with_settings("mouse = true");
        home.write(home.data_folder().join("saves/game.save"), std::fs::read(save).unwrap());
        let mut window = home.open("continue");
        SIZES.into_iter().rev().for_each(|(columns, rows)| _ = window.resize(columns, rows));
        pester(window, cases(3, 60), &mut Dice::new(seed), || home.open(""));
        assert_sound(&home);
    }
}

#[test]
fn nothing_crashes_hangs_or_spoils_a_save() {
    let seeds = std::env::var("WHOMP_MONKEY").map_or(USUAL_SEEDS, |range| {
        let (first, end) = range.split_once("..").expect("WHOMP_MONKEY is a range, as in 0..100");
        first.parse().unwrap()..end.parse().unwrap()
    });
    println!("{} inputs in all", seeds.map(let_loose).sum::<usize>());
}
