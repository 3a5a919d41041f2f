//! The title screen.

use super::harness::keys::{DOWN, RIGHT, UP, left_click};
use super::harness::{GAMES, Home};

fn with_unfinished_games() -> Home {
    let home = Home::new();
    for (args, turn) in GAMES.into_iter().take(3) {
        home.open(args).press(turn).quit();
    }
    home
}

/// Whether the home holds nothing but its record of the caves that have been seen.
fn keeps_no_game(home: &Home) -> bool {
    home.files().iter().all(|file| file.starts_with(home.data_folder().join("seen")))
}

#[test]
fn one_key_starts_each_game_even_during_the_animation() {
    let home = Home::new();
    for (key, game) in [("1", "hunt"), ("2", "dungeon"), ("3", "cave")] {
        let direct = home.open(&format!("{game} --seed 9")).text();
        assert_eq!(home.open("--seed 9").press(key).text(), direct);
    }
    assert!(keeps_no_game(&home), "{:?}", home.files());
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
    assert!(keeps_no_game(&home), "{:?}", home.files());
}

#[test]
fn help_and_scores_open_and_close() {
    let home = Home::new();
    let mut window = home.open("");
    window.press("?").expect("starts a new game").press("1").expect("Press a game's key");
    window.press("S").expect("No finished games yet").press("1").expect("Press a game's key");
}

#[test]
fn every_variant_is_the_game_that_its_flags_give() {
    let home = Home::with_settings("animation = false");
    for (row, item) in whomp::games::GAMES.rows().iter().map(|game| &game.menu).enumerate() {
        for (nth, (_, flags, _)) in item.variants.iter().enumerate() {
            let direct = home.open(&format!("{flags} --seed 9")).text();
            let keys = DOWN.repeat(row) + &RIGHT.repeat(nth) + "\r";
            assert_eq!(home.open("--seed 9").press(keys).text(), direct, "{flags}");
        }
    }
}

#[test]
fn the_daily_hunt_shows_its_state_and_streak_and_leaves_lines_to_paste() {
    let home = Home::with_settings("animation = false");
    let mut window = home.open("");
    window.expect("not played yet").press("T").expect("hunter").press(" ").quit();
    window = home.open("");
    window.expect("under way; streak 1").press("T").press("R\t").expect("First try. Help: none.");
    window.quit().expect("whomp daily 2").expect("lost, cave 1, 0 whomped, 1 turn");
    home.open("").expect("resigned, 0 whomped; streak 1");
}

#[test]
fn a_win_suggests_the_next_rank_and_ends_the_first_caves_answers() {
    let home = Home::new();
    home.open("hunt --seed 1").expect("Find the Wumpus");
    let win = r#"{"version":1,"finished":1,"title":"hunt","seed":1,"turns":9,"level":5,"kills":5,
        "ending":"HuntWon","undos":0,"marks":[]}"#;
    home.write(home.data_folder().join("scores/win.json"), win);
    home.open("").expect("You have won as a novice. Try hunter");
    home.open("hunt --seed 1").expect_no("Find the Wumpus");
}

#[test]
fn the_advice_after_a_hunters_win_picks_the_master_rank() {
    let home = Home::new();
    home.open("hunt --seed 1").expect("Find the Wumpus");
    let win = r#"{"version":1,"finished":1,"title":"hunt","seed":1,"turns":9,"level":5,"kills":5,
        "ending":"HuntWon","undos":0,"marks":[],"options":["--rank","hunter"]}"#;
    home.write(home.data_folder().join("scores/win.json"), win);
    let mut window = home.open("");
    window.expect("Try master: l or Right, pressed 2 times, picks it.");
    window.press("ll").expect("the hardest clues");
}
