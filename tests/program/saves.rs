//! Saves and scores as files: who may touch them, and what happens when they cannot be written.

use super::harness::{EXAMPLE_CAVE, GAMES, Home, Window};
use std::fs;
use std::os::unix::fs::PermissionsExt;

#[test]
fn continue_resumes_the_latest_game_on_the_same_screen() {
    for (args, turn) in GAMES {
        let home = Home::new();
        home.run("continue").assert_refused(1, "no unfinished game");
        home.open("--seed 2 --nummon 0").press("  ").quit();
        let earlier = fs::File::options().write(true).open(home.only_save()).unwrap();
        earlier.set_modified(std::time::UNIX_EPOCH).unwrap();

        let mut window = home.open(args);
        let status = window.press(turn).row(22);
        window.quit();
        assert_eq!(home.open("continue").row(22), status);
    }
}

#[test]
fn games_run_side_by_side_and_none_is_resumed_twice() {
    for (args, turn) in GAMES {
        let home = Home::new();
        let mut windows = [home.open(args), home.open(args)];
        windows.iter_mut().for_each(|window| _ = window.press(turn));
        assert_eq!(home.saves().len(), 2);
        home.run("continue").assert_refused(1, "another window");
        let mut title = home.open("");
        title.press("6").expect("Cannot continue").press("R\t").expect("Cannot discard");

        windows.iter_mut().for_each(Window::kill);
        let _resumed = [home.open("continue"), home.open("continue")];
        home.run("continue").assert_refused(1, "another window");
        assert_eq!(home.saves().len(), 2);
    }
}

#[test]
fn only_tab_confirms_resigning_and_then_it_is_for_good() {
    for (args, turn) in GAMES {
        let home = Home::new();
        let mut window = home.open(args);
        window.press(turn).resize(80, 23);
        for answer in ["y", " ", "\r", "R"] {
            window.press("R").expect("Resign this game").press(answer).expect_no("Resign");
            assert_eq!(home.saved_progress().turns, 1, "{answer:?} acted");
        }
        window.press("R\t").expect("You resigned").expect("Seed 1.").kill();
        home.run("continue").assert_refused(1, "no unfinished game");
        assert!(home.scores()[0].contains("resigned"));
        assert_eq!(fs::read_dir(home.data_folder().join("saves")).unwrap().count(), 0);
    }
}

#[test]
fn a_resigned_game_stays_resigned_even_if_its_score_cannot_be_written() {
    let home = Home::new();
    home.write(home.data_folder().join("scores"), "in the way");
    home.open(EXAMPLE_CAVE).press("m 13\rR\t").expect("score could not be written").kill();
    fs::remove_file(home.data_folder().join("scores")).unwrap();
    home.open("continue").expect("You resigned");
    assert!(home.saves().is_empty() && home.scores()[0].contains("resigned"));
}

#[test]
fn a_win_whose_score_cannot_be_written_is_kept_until_it_can() {
    let home = Home::with_settings("animation = false");
    let obstacle = home.data_folder().join("scores");
    home.write(&obstacle, "in the way");
    home.open(EXAMPLE_CAVE).press("s 13 14\r").press(" ").expect("could not be written").quit();
    fs::remove_file(obstacle).unwrap();
    home.open("continue").expect("You win!");
    assert!(home.saves().is_empty() && home.scores().len() == 1);
}

#[test]
fn a_damaged_or_newer_save_is_refused_with_the_cause_and_left_untouched() {
    for (args, turn) in GAMES {
        let home = Home::new();
        home.open(args).press(turn).quit();
        let path = home.only_save();
        let sound = home.read(&path);
        let changed = |at: usize, byte| [&sound[..at], &[byte], &sound[at + 1..]].concat();
        for (bytes, cause) in [
            (changed(100, !sound[100]), "damaged at byte"),
            (sound[..100].to_vec(), "ends before its first snapshot"),
            (changed("whomp-save ".len(), b'9'), "newer whomp"),
            (Vec::new(), "not a whomp save"),
        ] {
            home.write(&path, &bytes);
            home.run("continue").assert_refused(1, cause);
            home.open("").expect(cause).press("6").expect("Cannot continue").close().expect_exit(0);
            assert_eq!(home.read(home.only_save()), bytes);
        }
    }
}

#[test]
fn a_write_that_was_cut_off_loses_only_its_own_move() {
    let home = Home::new();
    home.open("--nummon 0").press("   ").kill();
    let save = home.read(home.only_save());
    home.write(home.only_save(), &save[..save.len() - 1]);
    home.open("continue").expect("Turn 2").press("  ").kill();
    assert_eq!(home.saved_progress().turns, 4);
}

#[test]
fn with_a_full_disk_play_goes_on_under_a_warning() {
    for (args, turn) in GAMES {
        let home = Home::new();
        let mut window = home.open_after("ulimit -f 0", args);
        window.press(turn).expect("NOT SAVED: file too large").press("?").expect("Help");
        window.send("Q").expect_exit(1).expect("could not be saved");
        assert!(home.saves().is_empty());
    }
}

#[test]
fn a_disk_that_fills_up_keeps_the_last_good_state() {
    for (args, turn) in GAMES {
        let home = Home::new();
        home.open(args).press(turn).quit();
        let mut window = home.open_after("ulimit -f 0", "continue");
        window.press(turn.replace("13", "20")).expect("NOT SAVED").send("Q").expect_exit(1);
        assert_eq!(home.saved_progress().turns, 1);
    }
}

#[test]
fn a_full_disk_is_reported_by_commands_that_have_no_screen() {
    let home = Home::new();
    home.write("level", "kept");
    for args in ["generate level --force", "--save level --force"] {
        let mut window = home.shell(&format!("ulimit -f 0; exec \"$WHOMP\" {args}"));
        window.expect_exit(1).expect("cannot write level: file too large");
        let mut files = home.files();
        files.retain(|file| !file.starts_with(home.data_folder()));
        assert_eq!((files.len(), home.read("level")), (1, b"kept".to_vec()));
    }
}

/// Permissions would not stop root, so a file stands where the folder should be.
#[test]
fn with_an_unwritable_home_the_game_is_rescued_or_saved_once_it_can_be() {
    for (args, turn) in GAMES {
        let home = Home::new();
        home.write(home.data_folder(), "in the way");
        let mut window = home.open(args);
        window.press(turn).expect("NOT SAVED").resize(200, 24).send("Q").expect_exit(1);
        let copy = home.only_save();
        window.expect(&format!("whomp continue {}", copy.display()));
        home.open(&format!("continue '{}'", copy.display())).expect("Welcome back").quit();
        fs::remove_file(copy).unwrap();

        let mut window = home.open(args);
        window.press(turn).expect("NOT SAVED");
        fs::remove_file(home.data_folder()).unwrap();
        window.press(turn.replace("13", "20")).expect_no("NOT SAVED").kill();
        assert_eq!(home.saved_progress().turns, 2);
    }
}

#[test]
fn a_save_that_is_deleted_during_play_is_written_again_on_leaving() {
    let home = Home::new();
    let mut window = home.open(EXAMPLE_CAVE);
    window.press("m 13\r");
    fs::remove_dir_all(home.data_folder()).unwrap();
    window.quit().expect("Saved");
    assert_eq!(home.saved_progress().turns, 1);
}

#[test]
fn files_are_private_whatever_the_umask() {
    let home = Home::new();
    home.open_after("umask 0", EXAMPLE_CAVE).press("s 13 14\r").quit();
    home.open_after("umask 0", EXAMPLE_CAVE).press("m 13\r").quit();
    assert_eq!((home.saves().len(), home.scores().len()), (1, 1));
    let data = home.data_folder();
    for file in home.files() {
        for path in file.ancestors().take_while(|path| path.starts_with(&data)) {
            assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
        }
    }
}

#[test]
fn games_that_finish_together_are_all_scored_with_wins_first() {
    let home = Home::new();
    let open = |seed| home.open(&format!("cave --layout 20,14,1,12,2,3 --seed {seed}"));
    let mut windows = [1001, 1002, 1003, 1003].map(open);
    windows[0].press("m 13\rR");
    for (window, keys) in windows.iter_mut().zip(["\t", "s 13 14\r", "s 13 14\r", "s 13 14\r"]) {
        window.send(keys);
    }
    windows.iter_mut().for_each(|window| _ = window.settle().quit());
    let scores = home.scores();
    let count = |text| scores.iter().filter(|row| row.contains(text)).count();
    assert_eq!([" won ", " 1002 ", " 1003 "].map(count), [3, 1, 2], "{scores:?}");
    assert!(scores[3].contains("resigned  1001"));
    home.open("").press("S").expect("resigned  1001");
}

#[test]
fn a_damaged_score_hides_no_other() {
    let home = Home::new();
    home.open(EXAMPLE_CAVE).press("s 13 14\r").quit();
    home.write(home.data_folder().join("scores/torn.json"), "{\"version\":");
    let outcome = home.run("scores");
    assert!(outcome.stdout.contains("won") && outcome.stderr.contains("torn.json: it is damaged"));
}

#[test]
fn any_name_will_do_for_a_home_or_a_file() {
    for (name, locale) in [("!~&@%+ S%n%s", "C"), ("Zoë's café", "C"), ("Zoë 漢字", "C.UTF-8")]
    {
        let home = Home::new();
        home.write("name", name);
        let setup = format!("export LANG={locale} HOME=\"$PWD/$(cat name)\"; mkdir -p \"$HOME\"");
        home.open_after(&setup, "--nummon 0 --save \"$HOME/$(cat name)\"").press(" ").quit();
        home.open_after(&setup, "--load \"$HOME/$(cat name)\"").expect("Turn 0");
        home.open_after(&setup, "continue").expect("Turn 1");
        assert!(home.only_save().starts_with(home.path(name)));
    }
}
