//! The hunt from start to end, and what it shares with the other games.

use super::harness::keys::CTRL_P;
use super::harness::{Home, Window};
use whomp::dice::Dice;
use whomp::game::{Ending, Game, Move};
use whomp::games::hunt::bot::{Hunter, Skills};
use whomp::games::hunt::rules::{Action, Hunt, Rank, View};
use whomp::games::hunt::screen::first_target;
use whomp::ui::keymap::Keymap;
use whomp::ui::words::placeholder;

fn key_for(action: Move) -> String {
    Keymap::default().fill(&placeholder(action)).replace("Space", " ")
}

fn keys_for(choice: &Action, view: &View) -> String {
    match choice {
        Action::Move(action) => key_for(*action),
        Action::ShootRooms(flight) => {
            let rooms = [&[view.here()], &flight[..]].concat();
            let exits = rooms
                .windows(2)
                .map(|hop| view.chart.exits(hop[0]).find(|exit| exit.1 == hop[1]).unwrap());
            format!("S{}S", exits.map(|(dir, _)| key_for(Move::Step(dir))).collect::<String>())
        }
        Action::ShootMonster(at) => {
            let targets = view.targets();
            let aimed_at_first = first_target(view).unwrap();
            let first = targets.iter().position(|&target| target == aimed_at_first).unwrap();
            let tabs =
                targets.iter().cycle().skip(first).position(|target| target.pos == *at).unwrap();
            format!("S{}S", "\t".repeat(tabs))
        }
        Action::Pick(index) => format!("{}\t", index + 1),
        Action::Claim(claim) => {
            format!("{}\t", 1 + view.claims().iter().position(|other| other == claim).unwrap())
        }
        _ => unreachable!("these runs need no other action"),
    }
}

/// Types what a built-in player would choose, while a twin of the game shows what must follow.
fn play_as(skills: Skills, mut twin: Hunt, home: &Home) -> (Window, Hunt) {
    let (options, seed) = (twin.options().join(" "), twin.progress().seed);
    let mut window = home.open(&format!("hunt {options} --seed {seed}"));
    let mut hunter = Hunter::new(skills, Dice::new(0));
    while twin.progress().ending.is_none() {
        let (view, kills) = (twin.known(), twin.progress().kills);
        let choice = hunter.choose(&view);
        window.press(keys_for(&choice, &view));
        if view.risk(&choice).is_some() {
            window.expect("Tab").press("\t");
        }
        twin.act(&choice).unwrap();
        if twin.progress().kills > kills && twin.progress().ending.is_none() {
            window.expect("Wumpus just got whomped").press(" ");
        }
    }
    (window, twin)
}

#[test]
fn a_whole_classic_hunt_can_be_won_from_the_keyboard() {
    let home = Home::with_settings("animation = false");
    let (mut window, twin) = play_as(Skills::CAREFUL, Hunt::classic(1), &home);
    assert_eq!(twin.progress().ending, Some(Ending::HuntWon));
    window.press(" ").expect(&format!("Cave 5, 5 whomped, {} turns.", twin.progress().turns));
    assert!(home.saves().is_empty() && home.scores()[0].contains("won"));
}

#[test]
fn a_novice_can_win_from_the_keyboard_and_is_scored_against_par() {
    let home = Home::with_settings("animation = false");
    let (mut window, twin) = play_as(Skills::HASTY, Hunt::ranked(Rank::Novice, 1), &home);
    assert_eq!(twin.progress().ending, Some(Ending::HuntWon));
    window.press("  ").expect("Cave 3, 3 whomped").expect("par");
    assert!(home.saves().is_empty() && home.scores()[0].contains("won"));
}

#[test]
fn a_death_is_explained() {
    let home = Home::with_settings("animation = false");
    let (mut window, twin) = play_as(Skills::BLIND, Hunt::classic(1), &home);
    assert!(matches!(twin.progress().ending, Some(Ending::Fell | Ending::Eaten)));
    window.press(" ").press("\t").expect("The clue was").expect("W Wumpus   P pit   B bats");
}

#[test]
fn each_mode_is_named_takes_no_turn_and_ends_with_escape() {
    let home = Home::new();
    let mut window = home.open("hunt --seed 1");
    let start = window.press(" ").view();
    assert_eq!(window.cursor(), window.you());
    for (keys, sign) in [
        ("Ljl", " LOOK "),
        ("M1", " CHART "),
        ("_", " CHART "),
        ("S", " AIM "),
        (";l", " CURSOR "),
        ("?", "Help: the hunt"),
    ] {
        assert_eq!(window.press(keys).expect(sign).escape().view(), start, "{keys}");
    }
    window.quit();
    assert_eq!(home.saved_progress().turns, 1);
}

#[test]
fn look_mode_moves_the_view_and_not_you() {
    let home = Home::with_settings("tips = false");
    let mut window = home.open("hunt --seed 1");
    let (row, column) = window.you();
    assert_eq!(window.press("Lj").you(), (row - 10, column));
    assert_eq!(window.escape().you(), (row, column));
}

#[test]
fn rebound_keys_act_and_are_the_ones_named() {
    let home = Home::with_settings("[keys]\naim = \"f\"\nmap = \"c\"\nexplore = \"o\"");
    let mut window = home.open("hunt --seed 1");
    window.expect("f aim").expect("c chart").expect("o explores");
    window.press("f").expect(" AIM ").escape().press("c").expect(" CHART ");
}

#[test]
fn debug_lines_stay_on_row_0_and_earlier_ones_are_kept() {
    let home = Home::new();
    let (mut quiet, mut window) = (home.open("hunt --seed 1"), home.open("hunt --seed 1 --debug"));
    assert_eq!(window.press(" ").rows()[1..23], quiet.press(" ").rows()[1..23]);
    assert!(window.row(0).contains("you rest") && !quiet.shows("you rest"));
    window.press(" ").press(CTRL_P).expect("tick 0: you rest").expect("tick 100: you rest");
}
