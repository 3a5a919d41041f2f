//! The title screen.

use super::harness::keys::{DOWN, RIGHT, UP, left_click};
use super::harness::{GAMES, Home};
use whomp::game::Title;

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
    for (key, game) in [("1", "hunt"), ("2", "quest"), ("4", "dungeon"), ("5", "cave")] {
        // Help opens and closes, which takes the cave past its opening.
        let direct = home.open(&format!("{game} --seed 9")).press("?x").text();
        assert_eq!(home.open("--seed 9").press(key).press("?x").text(), direct);
    }
    assert!(keeps_no_game(&home), "{:?}", home.files());
}

#[test]
fn a_newcomer_is_told_what_to_press_and_sees_the_assignments_set_apart() {
    let home = Home::with_settings("animation = false");
    let mut window = home.open("");
    window.expect("New here? Press 1.");
    let menu: Vec<String> =
        window.rows()[14..20].iter().map(|row| row.chars().take(29).collect()).collect();
    let expected = [
        " Our games    1  The hunt    ",
        "              2  The quest   ",
        "              3  Today's hunt",
        "",
        " Assignments  4  The dungeon ",
        "              5  The cave    ",
    ];
    assert_eq!(menu, expected);
    window.press("1").press(" ").quit();
    home.open("").expect("Continue").expect_no("New here?");
}

#[test]
fn with_any_number_of_saves_one_blank_row_parts_the_art_the_menu_and_the_keys() {
    let home = Home::with_settings("animation = false");
    for saves in 0..=5 {
        let mut window = home.open("");
        let rows = window.resize(80, 23).expect("S scores  ? help  Q quit").rows();
        let (menu, _) = window.find("Our games").unwrap();
        let (above, screen) = (usize::from(menu) - 1, window.text());
        assert!(rows[above].is_empty() && !rows[above - 1].is_empty(), "{saves}:\n{screen}");
        assert!(!screen.contains("\n\n\n") && !screen.contains("..."), "{saves}:\n{screen}");
        home.open(GAMES[2].0).press(GAMES[2].1).quit();
    }
}

#[test]
fn the_record_is_that_of_the_picked_game_and_rank() {
    let home = Home::with_settings("animation = false");
    for (nth, (ending, marks)) in
        [("HuntWon", ""), ("HuntWon", ""), ("Eaten", ""), ("HuntWon", "\"hint\"")]
            .iter()
            .enumerate()
    {
        let score = format!(
            r#"{{"version":2,"finished":{nth},"title":"hunt","seed":1,"turns":{},"level":5,"kills":5,
            "ending":"{ending}","undos":0,"marks":[{marks}],"options":["--rank","hunter"]}}"#,
            900 - nth
        );
        home.write(home.data_folder().join(format!("scores/{nth}.json")), score);
    }
    let mut window = home.open("");
    window.expect("no record").press(RIGHT);
    window.expect("Your record: 4 runs, 3 wins (1 helped), longest streak 2, best 899 turns");
    window.press(DOWN).expect("no record");
    window.press("SR").expect("4     3     1       2       899 turns  hunt hunter");
}

#[test]
fn the_arrows_and_the_mouse_pick_too() {
    let home = Home::with_settings("mouse = true");
    home.open("").press([UP, DOWN, UP, "\r"].concat()).expect("Gregory Yob");
    let mut window = home.open("");
    let line = window.find("The dungeon").unwrap();
    window.press(left_click(line)).expect("CONTROL");
}

#[test]
fn an_unfinished_hunt_is_listed_with_its_rank_or_as_classic() {
    let home = Home::new();
    for flags in ["--classic", "--rank novice"] {
        home.open(&format!("hunt {flags} --seed 1")).expect("Cave 1").press(" ").quit();
    }
    home.open("").expect("1 turn (classic)").expect("1 turn (novice)");
}

#[test]
fn unfinished_games_are_listed_and_continued() {
    let home = with_unfinished_games();
    let mut window = home.open("");
    window.expect("the hunt: ").expect("the dungeon: depth 1, 0 kills, 1 turn");
    let (row, column) = window.find("the cave: 1 move").unwrap();
    let before = window.row(row.into())[..column.into()].to_owned();
    let number = before.split_whitespace().last().unwrap();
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
    for answer in ["y", " ", "\r", "6"] {
        window.press("R").expect("Discard").press(answer).expect_no("Discard");
        assert_eq!(home.saves().len(), 3);
    }
    window.press("R\t").expect("Discarded").expect(" 7  the ").expect_no(" 8  the ");
    window.press("R\tR\t").expect_no("Continue").send("q").expect_exit(0);
    assert!(keeps_no_game(&home), "{:?}", home.files());
}

#[test]
fn help_and_scores_open_and_close() {
    let home = Home::new();
    let mut window = home.open("");
    window.press("?").expect("number starts it").press("1").expect("Press a game's key");
    window.press("S").expect("No finished games yet").press("1").expect("Press a game's key");
}

/// The keys that pick each variant of this game on the title screen, and that variant's command.
fn variants(game: Title, line: usize) -> Vec<(String, &'static str)> {
    let variants = whomp::games::GAMES.row(game).menu.variants.iter().enumerate();
    variants
        .map(|(nth, variant)| (DOWN.repeat(line) + &RIGHT.repeat(nth), variant.command))
        .collect()
}

#[test]
fn every_variant_is_the_game_that_its_flags_give_and_has_its_own_record() {
    let home = Home::with_settings("animation = false");
    // The last keys take one turn. In the cave they go through the tunnel that Down offers.
    let step = format!("{DOWN}\r");
    for (game, line, turn) in [
        (Title::Hunt, 0, " "),
        (Title::Quest, 1, " "),
        (Title::Dungeon, 3, " "),
        (Title::Cave, 4, step.as_str()),
    ] {
        for (keys, command) in variants(game, line) {
            let direct = home.open(&format!("{command} --seed 9")).press("?x").text();
            let mut window = home.open("--seed 9");
            window.press(&keys).expect_no("Your record");
            assert_eq!(window.press("\r?x").text(), direct, "{command}");
            // If that turn was fatal, R ends the splash and Tab accepts the death.
            window.press(turn).press("R").press("\t").quit();
            home.open("").press(&keys).expect("Your record: 1 run, 0 wins");
        }
    }
}

#[test]
fn the_daily_hunt_shows_its_state_and_streak_and_leaves_lines_to_paste() {
    let home = Home::with_settings("animation = false");
    let mut window = home.open("");
    window.expect("the same for everyone").press("3").expect("Whomped 0/5").press(" ").quit();
    window = home.open("");
    window
        .expect("under way; 1-day streak")
        .press("3")
        .press("R\t")
        .expect("First try. Help: none.");
    window.quit().expect("whomp daily 2").expect("lost, cave 1, 0 whomped");
    home.open("").expect("resigned, 0 whomped; 1-day streak").press(DOWN.repeat(2)).expect("1 run");
}

#[test]
fn a_win_suggests_the_next_rank_and_ends_the_first_caves_answers() {
    let home = Home::new();
    home.open("hunt --seed 1").expect("Find the Wumpus");
    let win = r#"{"version":1,"finished":1,"title":"hunt","seed":1,"turns":9,"level":5,"kills":5,
        "ending":"HuntWon","undos":0,"marks":[],"options":["--rank","novice"]}"#;
    let classic_win = win.replace(r#","options":["--rank","novice"]"#, "");
    home.write(home.data_folder().join("scores/classic.json"), classic_win);
    home.open("").expect("You have won the classic hunt. Try novice");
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
