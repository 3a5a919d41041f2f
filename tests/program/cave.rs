//! Hunt the Wumpus on screen.

use super::harness::keys::{BACKSPACE, DOWN, LEFT, RIGHT, UP, left_click, paste, right_click};
use super::harness::{EXAMPLE_CAVE, Home, Window};

/// What has been typed after the last prompt.
fn typed(window: &Window) -> String {
    let line = window.row(window.cursor().0.into());
    line.split_once("Your move:").expect(&line).1.trim().to_owned()
}

/// Opens a new cave, and goes past its opening.
fn enter(home: &Home, args: &str) -> Window {
    let mut window = home.open(args);
    window.press(" ");
    window
}

/// Only the opening says this.
const OPENING: &str = "Gregory Yob";

#[test]
fn a_new_cave_opens_with_a_splash_and_the_rules() {
    let home = Home::new();
    let mut window = home.open(EXAMPLE_CAVE);
    window.resize(80, 23).expect(OPENING).expect("Press any key").expect_no("Your move:");
    for rule in
        ["20 dark rooms", "bottomless pits", "super-bats", "eats you", "ricochets", "undoes"]
    {
        window.expect(rule);
    }
    // The splash ends as he opens his eyes.
    window.expect("(O)   (O)").expect(OPENING);
}

#[test]
fn any_key_skips_the_opening_and_leaves_nothing_on_the_line() {
    let home = Home::with_settings("mouse = true");
    for key in [" ", "\r", "\t", "x", "5", BACKSPACE, &left_click((15, 13))] {
        let mut window = home.open(EXAMPLE_CAVE);
        window.press(key).expect_no(OPENING).expect_no("invalid");
        assert_eq!((typed(&window), window.status("Move")), (String::new(), 1), "{key:?}");
    }
    home.open(EXAMPLE_CAVE).send("\x1b").expect("Your move:");
}

#[test]
fn the_first_command_is_not_lost_to_the_opening() {
    for (keys, answer) in [
        ("m 13\r", "You are in room 13"),
        ("Move 13\r", "You are in room 13"),
        ("go 13\r", "You are in room 13"),
        (&(paste("m 13") + "\r"), "You are in room 13"),
        (&format!("{LEFT}\r"), "You are in room 16"),
        ("s 13 14\r", "You win!"),
        ("c\r", "Cheat: move 1"),
        ("h\r", "Hint: m "),
        ("n\r", "Notes are off"),
        ("?", "Help: the cave"),
    ] {
        Home::new().open(EXAMPLE_CAVE).press(keys).expect(answer);
    }
}

#[test]
fn a_resumed_cave_has_no_opening_even_at_its_first_move() {
    let home = Home::new();
    home.open(EXAMPLE_CAVE).press("m 13\ru\r").quit();
    home.open("continue").expect("Your move:").expect_no(OPENING).quit();
    home.open("").press("6").expect("Your move:").expect_no(OPENING);
}

#[test]
fn the_transcript_runs_beside_the_map_to_a_win_that_reveals_the_cave() {
    let home = Home::new();
    let mut window = enter(&home, EXAMPLE_CAVE);
    window.expect("16").expect("20@").expect("1. You are in room 20. Tunnels lead to 13 16 19");
    window.press("m 13\r").expect("There is: a smell a draft").expect("13@sd");
    window.press("M 10\r").expect("That move is invalid. Please retry");
    assert_eq!(window.status("Move"), 2);
    window.press("M 20\rs 13 14 4\r").expect("Press any key").expect("You win!").expect("Seed 1.");
    window.press("u").expect("N new cave").expect("P1---2B").expect("12P");
    window.press("u").expect("You win!");
    assert!(home.saves().is_empty() && home.scores()[0].contains("won"));
}

#[test]
fn the_arrows_flight_is_drawn_and_swallows_no_key() {
    let home = Home::new();
    let mut window = enter(&home, EXAMPLE_CAVE);
    let drawn = window.press("s 16 17").output().len();
    window.press("\r").expect("lands in room 17");
    // Red, as only the arrowhead is.
    assert!(String::from_utf8_lossy(&window.output()[drawn..]).contains("\x1b[31m"));
    assert_eq!(typed(window.press("u\r").press("s 16 17\rm 1")), "m 1");
}

#[test]
fn the_arrow_keys_pick_a_tunnel() {
    let home = Home::new();
    let mut window = enter(&home, EXAMPLE_CAVE);
    assert_eq!(typed(window.press(LEFT)), "m 16");
    assert_eq!(typed(window.press(RIGHT)), "m 19");
    let mut offers = [UP; 3].map(|key| typed(window.press(key)));
    offers.sort();
    assert_eq!(offers, ["m 13", "m 16", "m 19"]);
    assert_eq!(window.press(LEFT).press("\r").status("Room"), 16);
    assert_eq!(typed(window.press("s 17").press(DOWN)), "s 17 16");
}

#[test]
fn the_line_can_be_edited() {
    let home = Home::new();
    let mut window = enter(&home, EXAMPLE_CAVE);
    for (keys, line) in [
        (format!("m 19{BACKSPACE}"), "m 1"),
        ("\x08".to_owned(), "m"),
        (format!("3{LEFT}1"), "m 13"),
        ("\x01\x1b[3~s".to_owned(), "s 13"),
        ("\x05 14\x17".to_owned(), "s 13"),
        ("QR?#".to_owned(), "s 13 QR?#"),
        ("\x15".to_owned(), ""),
        (paste("m 16\nm 17\n"), "m 16"),
    ] {
        assert_eq!(typed(window.press(&keys)), line, "{keys:?}");
    }
    assert_eq!(typed(window.escape()), "");
    assert_eq!(window.press("9".repeat(500) + "\r").status("Move"), 1);
}

#[test]
fn notes_mark_what_is_proved_and_can_be_switched_off() {
    let home = Home::new();
    let mut window = enter(&home, EXAMPLE_CAVE);
    window.expect("13+").press("m 13\r").expect("12WP?");
    window.press("n\r").expect("Notes are off").expect_no("WP?").expect("13@sd");
    window.press("n\r").expect("12WP?");
    enter(&Home::with_settings("notes = false"), EXAMPLE_CAVE).expect_no("13+");
}

#[test]
fn a_note_that_cannot_touch_its_number_points_at_it() {
    let home = Home::new();
    let mut window = enter(&home, "cave --seed 1 --layout 4,20,3,6,14,9");
    window.expect("3---12").expect("/^PB?").expect("5PB?").expect_no("18?");
}

#[test]
fn hints_the_cheat_and_debug_lines_are_owned_up_to() {
    let home = Home::new();
    let mut window = enter(&home, EXAMPLE_CAVE);
    window.press("h\r").expect("Proved safe: 13 16 19 20").expect("Hint: m ");
    window.press("c\r").expect("Cheat: move 1, Wumpus 14").press("#").press("m 16\r");
    assert!(window.row(0).contains("tick 0: you go from room 20 to 16"));
    window.press("u\r").press("s 13 14\r").expect("You win!");
    assert!(home.scores()[0].contains("cheat, hint, undo x1, debug, layout"));
}

#[test]
fn a_death_can_be_undone_and_reveals_nothing_until_it_is_accepted() {
    let home = Home::new();
    let mut window = enter(&home, EXAMPLE_CAVE);
    window.press("m 13\rm 12\r").expect("bottomless pit. You lose!").expect("Seed 1.");
    assert_eq!(window.press("u").expect("undone").status("Room"), 13);
    window.press("m 12\r").press(" ").expect("take it back").expect_no("2B").quit();
    assert!(home.scores().is_empty());

    let mut window = home.open("continue");
    window.expect("You lose!").press(" ").press("\t").expect("P1---2B").press("u").expect("2B");
    assert!(home.saves().is_empty() && home.scores()[0].contains("fell"));
}

#[test]
fn one_key_plays_again_in_the_same_cave_or_a_new_one() {
    let home = Home::with_settings("animation = false");
    let mut window = enter(&home, EXAMPLE_CAVE);
    let start = window.text();
    assert_eq!(window.press("s 13 14\r").press(" ").press("s").text(), start);
    window.press("s 13 14\r").press(" ").press("n").expect("Move 1").press("R\t").expect("Seed ");
    assert!(!window.shows("Seed 1."));
    assert_eq!(home.scores().len(), 2);
}

#[test]
fn another_map_is_a_table() {
    let home = Home::new();
    let mut window = enter(&home, "cave --map dendrite --layout 1,20,19,18,17,16 --seed 1");
    window.expect(" 1:  1  1  5 @").press("m 5\r").expect(" 5:  1  2  7 @");
}

#[test]
fn the_mouse_moves_and_asks() {
    let home = Home::with_settings("mouse = true");
    let mut window = enter(&home, EXAMPLE_CAVE);
    let room = window.find("13+").unwrap();
    assert!(window.press(right_click(room)).row(0).contains("13"));
    assert_eq!(window.press(left_click(room)).status("Room"), 13);
}

#[test]
fn q_quits_with_or_without_enter() {
    for keys in ["Q", "q\r"] {
        Home::new().open(EXAMPLE_CAVE).send(keys).expect_exit(0);
    }
}

#[test]
fn redirected_input_or_output_means_line_mode() {
    let home = Home::new();
    home.shell("echo q | \"$WHOMP\" cave").expect_exit(0).expect("Your move: q");
    home.shell("exec \"$WHOMP\" cave >log").send("q\r").expect_exit(0);
    assert!(home.read("log").ends_with(b"Exiting...\n"));
}
