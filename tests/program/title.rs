//! The title screen.

use super::harness::keys::{DOWN, UP, left_click};
use super::harness::{GAMES, Home};

fn with_unfinished_games() -> Home {
    let home = Home::new();
    for (args, turn) in GAMES {
        home.open(args).press(turn).quit();
    }
    home
}

#[test]
fn one_key_starts_each_game_even_during_the_animation() {
    let home = Home::new();
    for (key, game) in [("1", "hunt"), ("2", "dungeon"), ("3", "cave")] {
        let direct = home.open(&format!("{game} --seed 9")).text();
        assert_eq!(home.open("--seed 9").press(key).text(), direct);
    }
    assert!(home.files().is_empty());
}

#[test]
fn the_arrows_and_the_mouse_pick_too() {
    let home = Home::with_settings("mouse = true");
    home.open("").press([DOWN, DOWN, DOWN, UP, "\r"].concat()).expect("Your move:");
    let mut window = home.open("");
    let line = window.find("The dungeon").unwrap();
    window.press(left_click(line)).expect("CONTROL");
}

#[test]
fn unfinished_games_are_listed_and_continued() {
    let home = with_unfinished_games();
    let mut window = home.open("");
    window.expect("the hunt: ").expect("the dungeon: depth 1, 0 kills, 1 turn");
    let (row, _) = window.find("the cave: 1 move").unwrap();
    let number = window.row(row.into()).trim()[..1].to_owned();
    assert_eq!(window.press(number).status("Room"), 13);
}

#[test]
fn a_long_list_scrolls() {
    let home = with_unfinished_games();
    for (nth, save) in home.saves().iter().enumerate() {
        home.write(save.with_file_name(format!("copy-{nth}.save")), home.read(save));
    }
    home.open("")
        .expect("and 2 more")
        .press(UP)
        .expect_no("more")
        .press("\r")
        .expect("Welcome back");
}

#[test]
fn only_tab_confirms_discarding() {
    let home = with_unfinished_games();
    let mut window = home.open("");
    for answer in ["y", " ", "\r", "4"] {
        window.press("R").expect("Discard").press(answer).expect_no("Discard");
        assert_eq!(home.saves().len(), 3);
    }
    assert_eq!(window.press("R\t").expect("Discarded").text().matches("Continue").count(), 2);
    window.press("R\tR\t").expect_no("Continue").send("q").expect_exit(0);
    assert!(home.files().is_empty());
}

#[test]
fn help_and_scores_open_and_close() {
    let home = Home::new();
    let mut window = home.open("");
    window.press("?").expect("starts a new game").press("1").expect("Press a number");
    window.press("S").expect("No finished games yet").press("1").expect("Press a number");
}
