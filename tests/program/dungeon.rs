//! The dungeon from start to end: its screen, its endings, its debug lines and its files.

use super::harness::keys::{CTRL_L, CTRL_P};
use super::harness::{Home, Window};

/// One monster, which has nowhere to be but east of you.
fn in_a_duel(home: &Home, args: &str) -> Window {
    home.draw_scene("@.");
    home.open(&format!("--load scene --nummon 1 --seed 4242 {args}"))
}

#[test]
fn the_screen_has_messages_the_view_and_the_status() {
    let home = Home::new();
    let mut window = home.open("--nummon 10 --seed 1");
    assert!(window.row(0).contains("You are the @"));
    assert_eq!(window.cursor(), window.you());
    assert!(!window.screen().hide_cursor());
    assert_eq!(["Depth", "Monsters", "Turn"].map(|label| window.status(label)), [1, 10, 0]);
    assert!(window.row(22).ends_with("? help") && window.row(23).contains("hjkl move"));

    let usual = window.rows();
    let board = |row: &String| row.chars().take(80).collect::<String>().trim_end().to_owned();
    assert_eq!(Vec::from_iter(window.resize(120, 40).rows()[..24].iter().map(board)), usual);
}

#[test]
fn a_seed_fixes_the_game() {
    let home = Home::new();
    let play = |args| home.open(args).press(" ").view();
    assert_eq!(play("dungeon --seed 5"), play("--rand 5 --nummon 25"));
    assert_ne!(play("dungeon --seed 5"), play("dungeon --seed 6"));
}

#[test]
fn killing_the_last_monster_wins() {
    let home = Home::new();
    let mut window = in_a_duel(&home, "");
    window
        .expect("MONSTER CLOSE")
        .press("l")
        .expect("last one alive. You win!")
        .expect("Seed 4242");
    window.press("l").expect("N new game").expect("Seed 4242");
    assert!(home.saves().is_empty());
    assert!(home.scores()[0].contains("won     4242"));
    window.press("lnt").expect("You win!").press("N").expect("Turn 0").expect("Monsters 1");
}

#[test]
fn a_death_names_the_killer_and_the_seed() {
    let home = Home::new();
    let mut window = in_a_duel(&home, "");
    while !window.shows("You lose!") {
        window.press(" ");
    }
    window
        .expect("Killed by a")
        .expect("Seed 4242")
        .press(" ")
        .press("T")
        .expect("Press a game's key");
    assert!(home.saves().is_empty() && home.scores()[0].contains("killed"));
}

#[test]
fn help_fits_the_screen_and_costs_no_turn() {
    let home = Home::new();
    let mut window = home.open("dungeon --seed 1");
    let before = window.text();
    window.press("?").expect("Help: the dungeon").expect("y 7 Home").expect("Any key goes back");
    assert_eq!(window.press(" ").text(), before);
}

#[test]
fn the_autopilot_plays_until_any_key() {
    let home = Home::new();
    let mut window = home.open("--seed 1 --nummon 1");
    window.press("@?").expect("The autopilot is off").expect("CONTROL");
    window.press("@").wait_until("a turn", |window| !window.shows("Turn 0"));
}

#[test]
fn a_win_by_autopilot_is_marked() {
    let home = Home::new();
    in_a_duel(&home, "").press("@").expect("You win!");
    assert!(home.scores()[0].contains("  autopilot"));
}

#[test]
fn debug_lines_stay_on_row_0_and_earlier_ones_are_kept() {
    let home = Home::new();
    let mut quiet = home.open("dungeon --seed 1");
    let mut window = home.open("dungeon --seed 1 --debug");
    assert_eq!(window.press(" ").rows()[1..23], quiet.press(" ").rows()[1..23]);
    assert!(window.row(0).contains("tick "));
    quiet.expect_no("tick").press("#").expect("Debug lines are on").press(" ").expect("tick");
    quiet.press("#").press(" ").expect_no("tick");

    window.press(CTRL_P).expect("Earlier messages").press("\x1bOH").expect("tick 0: you rest");
    assert_eq!(window.escape().status("Turn"), 1);
}

#[test]
fn the_log_gets_every_debug_line_and_the_screen_none() {
    let home = Home::new();
    for _ in 0..2 {
        home.open("dungeon --seed 1 --log log").press(" ").expect_no("tick").kill();
    }
    let log = String::from_utf8(home.read("log")).unwrap();
    assert_eq!(log.matches("tick 0: you rest").count(), 2, "{log}");
    assert!(log.matches('#').count() >= 40, "{log}");
}

#[test]
fn a_saved_level_loads_again_and_gets_stairs() {
    let home = Home::new();
    home.open("--seed 1 --save").quit();
    home.run("generate same --seed 1").success();
    assert_eq!(home.read(".rlg327/dungeon"), home.read("same"));

    let mut window = home.open("--load --save copy --nummon 0 --seed 1");
    assert_eq!(home.read("copy"), home.read(".rlg327/dungeon"));
    window.press("M");
    assert!(window.find("<").is_some() && window.find(">").is_some());
}

#[test]
fn a_faulty_file_plays_under_a_warning() {
    let home = Home::new();
    home.draw_scene("<@>");
    let mut file = home.read("scene");
    // The size in the header.
    file[19] ^= 1;
    home.write("scene", file);
    home.open("--load scene --nummon 0 --seed 1")
        .expect("Warning: ")
        .quit()
        .expect("whomp: Warning: ");
}

#[test]
fn only_changed_cells_reach_the_terminal() {
    let home = Home::new();
    let mut window = home.open("--seed 1 --nummon 0");
    let mut cost = |keys: &str| {
        let before = window.output().len();
        window.press(keys).output().len() - before
    };
    // The first turn also clears the greeting.
    cost(" ");
    let [nothing, rest, step, redraw] = ["x", " ", "l", CTRL_L].map(cost);
    assert!(nothing == 0 && rest < 30 && step < 80, "{nothing} {rest} {step}");
    assert!(redraw > 400, "{redraw}");
}
