//! Watching a finished game, and filming it.

use super::harness::keys::{CTRL_P, LEFT};
use super::harness::{EXAMPLE_CAVE, GAMES, Home};
use serde_json::Value;

const END: &str = "\x1bOF";
const HOME: &str = "\x1bOH";

fn after_a_fall() -> Home {
    let home = Home::with_settings("animation = false");
    home.open(EXAMPLE_CAVE).press("m 13\rm 20\r").kill();
    home.open("continue").press("m 13\rm 12\r").press(" \t").quit();
    home
}

#[test]
fn the_fatal_move_can_be_reached_and_stepped_back_from_and_nothing_is_written() {
    let home = after_a_fall();
    let before = Vec::from_iter(home.files().into_iter().map(|file| (home.read(&file), file)));
    let mut window = home.open("replay");
    window.press(END).expect("You fall into a bottomless pit").expect("REPLAY 4/4 end");
    window.press(LEFT).expect("REPLAY 3/4 paused").expect("Room 13").expect_no("14W");
    window.expect("Space play  Esc leave");
    window.press("\t").expect("W Wumpus  P pit  B bats").expect_no("maybe");
    window.press(HOME).expect("REPLAY 0/4").press("kkk ").expect("REPLAY 4/4 end");
    window.send("\x1b").expect_exit(0);
    assert_eq!(
        Vec::from_iter(home.files().into_iter().map(|file| (home.read(&file), file))),
        before
    );
}

#[test]
fn the_scores_screen_plays_any_game_and_comes_back() {
    for (args, turn) in GAMES {
        let home = Home::with_settings("animation = false");
        home.open(args).press(turn).press("R\t").quit();
        let mut window = home.open("");
        window.press("S\r").expect("REPLAY 1/1 end").expect("You resigned").press("\t");
        window.resize(200, 50).expect("Messages -").escape().expect("watch its replay");
    }
}

#[test]
fn a_key_jumps_to_each_level() {
    let home = Home::with_settings("animation = false");
    let mut window = home.open("--nummon 0 --seed 1");
    (0..2).for_each(|_| _ = window.press("_>").expect("arrived").press(">"));
    window.press(" R\t").quit();
    let mut window = home.open("replay");
    assert_eq!(
        ["1", ">", ">", "<", "3"].map(|key| window
            .press(END)
            .press("1")
            .press(key)
            .status("Depth")),
        [1, 2, 2, 1, 3]
    );
}

#[test]
fn a_cast_is_asciicast_and_ends_on_the_games_last_screen() {
    let home = after_a_fall();
    assert_eq!(home.run("replay --cast film").success(), "");
    let film = String::from_utf8(home.read("film")).unwrap();
    let mut lines = film.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let header = lines.next().unwrap();
    assert_eq!(
        ["version", "width", "height"].map(|name| header[name].as_u64().unwrap()),
        [2, 80, 24]
    );
    let [rows, columns] = [24, 80].map(|size: u16| size.try_into().unwrap());
    let (mut terminal, mut time) = (vt100::Parser::new(rows, columns, 0), 0.0);
    let mut events = Vec::from_iter(lines);
    // The last event only moves on to a fresh line, for the shell's prompt.
    assert!(events.pop().unwrap()[2].as_str().unwrap().contains("\r\n"));
    for event in events {
        assert!(event[0].as_f64().unwrap() >= time && event[1] == "o");
        time = event[0].as_f64().unwrap();
        terminal.process(event[2].as_str().unwrap().as_bytes());
    }
    let watched = home.open("replay").press(END).rows();
    assert_eq!(
        Vec::from_iter(terminal.screen().rows(0, 80).map(|row| row.trim_end().to_owned())),
        watched
    );
}

#[test]
fn a_film_or_a_list_of_deals_replaces_only_its_own_kind() {
    let home = after_a_fall();
    for (command, kind) in [
        ("replay --cast", "asciicast"),
        ("sim hunt --classic --player blind --seed 1 --games 1 --deals", "list of deals"),
    ] {
        for notes in ["mine", "\nmine", r#"{"version":2,"width":160,"cave":1}"#] {
            home.write("notes", notes);
            home.run(&format!("{command} notes")).assert_refused(1, &format!("is no {kind}"));
            assert_eq!(home.read("notes"), notes.as_bytes());
        }
        home.write("ours", "");
        (0..2).for_each(|_| drop(home.run(&format!("{command} ours")).success()));
    }
}

#[test]
fn earlier_messages_outlive_a_crash() {
    let home = Home::new();
    home.open("--nummon 0 --seed 1").press(" >>>").kill();
    home.open("continue").press(CTRL_P).expect("finds some. (x3)");
}
