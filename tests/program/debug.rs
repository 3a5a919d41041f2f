//! Debug lines on screen: following a monster, stepping through a turn, and the queue.

use super::harness::keys::CTRL_P;
use super::harness::{EXAMPLE_CAVE, GAMES, Home, Window};

const END: &str = "\x1bOF";

/// The glyphs of the cells in view that are highlighted.
fn highlighted(window: &Window) -> String {
    let mut glyphs = String::new();
    for row in 1..=21 {
        for column in 0..80 {
            let cell = window.screen().cell(row, column).unwrap();
            if cell.inverse() {
                glyphs += cell.contents();
            }
        }
    }
    glyphs
}

/// The walk-through in docs/dungeon.md, key for key.
#[test]
fn why_did_that_monster_move_twice() {
    let first = "tick 116: b#4 senses you, so follows its map: steps NW, map distance 23 to 22";
    let second = "tick 174: b#4 senses you, so follows its map: steps NW, map distance 22 to 21";
    let status = "Speed 17: every 58 ticks. Move 1 of 2. Next at tick 174.";
    let manual = include_str!("../../docs/dungeon.md");
    assert!([first, second, status].iter().all(|line| manual.contains(line)));

    let home = Home::new();
    let mut window = home.open("dungeon --seed 11 --debug");
    window.press("  ").expect("tick 100: 2#19 senses you").expect("F follow  & queue");
    window.press("F\t\t").expect("b#4 senses you, so follows its map").press("F");
    let (now, marked) = (window.view(), highlighted(&window));
    assert!(marked.len() == 21 && marked.matches('b').count() == 1, "{marked}");

    window.press(")").expect("tick 100: you rest").expect("STEP 1/29");
    let before = window.view();
    let between = window.press("\t").expect(first).expect(status).view();
    let after = window.press("\t").expect(second).expect("Move 2 of 2. Next at tick 232.").view();
    assert!(before != between && between != after && highlighted(&window).contains('b'));

    assert_eq!(window.escape().view(), now);
    assert_eq!(window.status("Turn"), 2);
    window.press("&").expect("The event queue at tick 200");
    window.press(END).expect("232   b#4   17     58     2");
    window.escape().press(" ").expect("tick 290: b#4");

    // The check plays every move with debug lines off, and compares each digest.
    window.press("R\t").expect("You resigned").quit();
    assert!(home.run("replay --check").success().contains("Moves:  3, all true"));
}

#[test]
fn the_view_goes_to_each_actor_and_the_steps_stop_at_both_ends() {
    let home = Home::new();
    let mut window = home.open("dungeon --seed 11 --debug --nummon 3");
    window.press("(").expect("There is no turn to step through").press(" )(").expect("STEP 1/");
    for _ in 0..8 {
        let line = window.press(")").row(0);
        let name = line.split(' ').nth(2).unwrap();
        assert!(highlighted(&window).contains(&name[..1]), "{}", window.text());
    }
    let last = window.row(0);
    assert_eq!(window.escape().press("(").row(0), last);
}

#[test]
fn every_game_steps_through_the_turn_from_before_debug_lines_were_on() {
    for (args, turn) in GAMES {
        let home = Home::with_settings("animation = false");
        home.open(args).press(turn).press(")").expect("which # switches on").quit();
        let mut window = home.open("continue");
        window.press("#)").expect("tick 0: you ").expect("STEP 1/1");
        window.escape().press("?").expect("step through the last turn").escape();
        window.press("&").expect("The event queue at tick 100").press(" R\t").quit();
        assert!(home.scores()[0].contains("debug"), "{args}");
    }
}

#[test]
fn the_keys_mark_no_score_while_debug_lines_are_off() {
    let home = Home::with_settings("animation = false");
    home.open("dungeon --seed 1").press(" ()F&").expect_no("tick").press("R\t").quit();
    assert!(!home.scores()[0].contains("debug"));
}

#[test]
fn the_fatal_turn_can_be_stepped_through_after_the_end_and_in_the_replay() {
    let home = Home::with_settings("animation = false");
    home.draw_scene("@.");
    let mut window = home.open("--load scene --nummon 1 --seed 4242");
    while !window.shows("You lose!") {
        window.press(" ");
    }
    let line = window.press(" #(").expect("steps onto you, killing you").row(0);
    assert!(window.find("@").is_none() && window.press("(((").find("@").is_some());
    window.escape().expect("N new game").quit();

    let mut replay = home.open("replay");
    assert_eq!(replay.press(END).press("#(").row(0), line);
    replay.escape().expect("REPLAY").press("hl").press(CTRL_P).expect(&line);
}

#[test]
fn the_cave_shows_the_wumpus_before_and_after_his_roll_and_an_undo_forgets_the_turn() {
    let home = Home::with_settings("animation = false");
    let mut window = home.open(&format!("{EXAMPLE_CAVE} --debug"));
    window.press("s 19\r").expect("tick 0: wumpus rolls ").press(")");
    window.expect("tick 0: you shoot through 19, and miss; wake the Wumpus");
    window.expect("Next at tick 100.");
    assert!(window.press("&").shows("0     wumpus"), "{}", window.text());
    window.press(" )").expect("STEP 2/2").escape();
    window.press("u\r").press(")").expect("There is no turn to step through");
}

#[test]
fn after_a_death_that_can_be_undone_debug_lines_say_that_they_are_on_and_give_you_no_turn() {
    let home = Home::with_settings("animation = false");
    let mut window = home.open(EXAMPLE_CAVE);
    window.press("m 13\rm 12\r").press(" ").expect("accept it");
    window.press("#").expect("Debug lines are on");
    window.press("&").expect("The event queue").expect_no("you  10");
}

#[test]
fn a_big_window_has_the_queue_as_a_panel() {
    let home = Home::new();
    let mut window = home.open("dungeon --seed 11");
    window.resize(120, 40).expect_no("Event queue").press("#").expect("Event queue");
    window.expect("0     you   10").press(" ").expect("100   you   10");
}

#[test]
fn resuming_logs_no_turn_again_and_names_last() {
    let home = Home::new();
    home.open("dungeon --seed 11").press(" ").kill();
    home.open("continue --log log").press("#)").expect("tick 0: you rest").escape().press(" ");
    let log = String::from_utf8(home.read("log")).unwrap();
    assert!(!log.contains("tick 0:") && log.contains("tick 116: b#4 "), "{log}");
    assert!(log.lines().skip(1).all(|line| line.starts_with("tick ")), "{log}");
}

#[test]
fn a_beast_is_followed_and_the_beasts_take_their_turns_in_order() {
    let home = Home::with_settings("animation = false");
    let mut window = home.open("hunt --rank hunter --seed 1 --debug");
    assert!((0..20).any(|_| window.press("X").shows("Beasts!")));
    window.press(" ").expect("r#28 sees you, so goes");
    window
        .press("&")
        .expect("00  r#28")
        .expect("in this order if you rest: ")
        .expect("When woken: wumpus.")
        .press(" ");
    window.press("))").expect("STEP 2/4").expect("r#28 sees you").press("(&").expect("00  w#26");
    window.press(" ").escape().press("F\t\t").expect("w#27 sees you").press("F");
    assert!(highlighted(&window).contains('w'), "{}", window.text());
}

#[test]
fn settings_that_use_these_keys_open_without_a_complaint_and_others_stand_in() {
    let home = Home::with_settings("[keys]\nrest = ['F', '(', ')', '&', 'F9']\nqueue = []");
    let mut window = home.open("dungeon --seed 11 --debug");
    window.expect("You are the @").expect("hjkl move  F7/F8 last turn  F6 follow  G run");
    assert_eq!(window.press("F").status("Turn"), 1);
    window.press("\x1b[19~").expect("tick 0: you rest");
}
