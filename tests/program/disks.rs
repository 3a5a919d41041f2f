//! What lab disks and their users do to saves: links, deletions, damage and lack of room.

use super::harness::{EXAMPLE_CAVE, GAMES, Home};
use std::fs;
use std::time::UNIX_EPOCH;

const WALK: &str = "--nummon 0 --seed 1";

#[test]
fn a_win_is_scored_on_leaving_once_there_is_room() {
    let home = Home::with_settings("animation = false");
    home.write(home.data_folder(), "in the way");
    let mut window = home.open(EXAMPLE_CAVE);
    window.press("s 13 14\r").press(" ").expect("could not be written");
    fs::remove_file(home.data_folder()).unwrap();
    window.quit();
    assert!(home.saves().is_empty() && home.scores()[0].contains("won"));
    assert!(home.run("replay --check").success().contains("won"));
}

#[test]
fn continue_finds_the_copy_that_a_closed_window_left() {
    let home = Home::new();
    home.open(WALK).press(" ").quit();
    let (save, folder, aside) = (home.only_save(), home.data_folder(), home.path("aside"));
    let mut window = home.open("continue");
    fs::rename(&folder, &aside).unwrap();
    home.write(&folder, "in the way");
    window.press("  ").expect("NOT SAVED").close().expect_exit(1);
    fs::remove_file(&folder).unwrap();
    fs::remove_dir_all(aside).unwrap();
    home.open("continue").expect("Turn 3").quit();
    assert_eq!(home.saves(), [save]);
}

#[test]
fn leaving_a_save_from_elsewhere_names_a_command_that_works() {
    let home = Home::new();
    home.open(WALK).press(" ").quit();
    fs::rename(home.only_save(), home.path("my game.save")).unwrap();
    let command = format!("continue '{}'", home.only_save().canonicalize().unwrap().display());
    let mut window = home.open("continue 'my game.save'");
    window.press(" ").resize(200, 24).quit().expect(&format!("Saved. `whomp {command}` resumes"));
    home.open(&command).expect("Turn 2");
}

#[test]
fn the_game_that_was_left_last_is_continued_even_without_a_move() {
    let home = Home::new();
    home.open(WALK).press(" ").quit();
    let older = home.only_save();
    fs::File::options().write(true).open(&older).unwrap().set_modified(UNIX_EPOCH).unwrap();
    home.open(WALK).press("  ").quit();
    home.open(&format!("continue '{}'", older.display())).quit().expect("`whomp continue` resumes");
    home.open("continue").expect("Turn 1");
}

#[test]
fn a_save_that_is_open_is_refused_under_any_name() {
    let home = Home::new();
    let mut window = home.open(WALK);
    window.press(" ");
    let save = home.only_save();
    std::os::unix::fs::symlink(&save, home.path("soft")).unwrap();
    std::os::unix::fs::symlink(save.parent().unwrap(), home.path("folder")).unwrap();
    fs::hard_link(&save, home.path("hard")).unwrap();
    let through_folder = format!("folder/{}", save.file_name().unwrap().to_str().unwrap());
    for name in ["soft", "hard", &through_folder] {
        home.run(&format!("continue {name}")).assert_refused(1, "another window");
    }
    window.quit();
    let mut window = home.open("continue soft");
    home.run("continue").assert_refused(1, "another window");
    window.press(" ").quit().expect("`whomp continue` resumes");
    home.open("continue").expect("Turn 2");
}

#[test]
fn a_deleted_save_comes_back_at_the_next_move_with_its_replay() {
    let home = Home::new();
    home.open(WALK).press("  ").quit();
    let mut window = home.open("continue");
    fs::remove_dir_all(home.data_folder()).unwrap();
    window.press(" ");
    home.run("continue").assert_refused(1, "another window");
    window.kill();
    home.open("continue").expect("Turn 3").press("R\t").quit();
    assert!(home.run("replay --check").success().contains("Moves:  3,"));
}

#[test]
fn an_empty_save_is_named_and_the_next_is_resumed() {
    let home = Home::new();
    home.open(WALK).press(" ").quit();
    let older = fs::File::options().write(true).open(home.only_save()).unwrap();
    older.set_modified(UNIX_EPOCH).unwrap();
    home.write(home.data_folder().join("saves/empty.save"), "");
    let mut window = home.open("continue");
    window.expect("Turn 1").expect("Skipped a newer save, as it is not a whomp save");
    window.resize(200, 24).quit().expect("empty.save");
    assert_eq!(home.saves().len(), 2);
}

/// Permissions would not stop root, so a file stands where the folder should be.
#[test]
fn a_folder_that_cannot_be_read_is_not_called_empty() {
    let home = Home::new();
    for (folder, call) in [("saves", "continue"), ("scores", "scores"), ("replays", "replay")] {
        home.write(home.data_folder().join(folder), "in the way");
        home.run(call).assert_refused(1, "not a directory");
    }
    home.open("").expect("saves folder cannot be read");
}

#[test]
fn a_level_that_cannot_be_written_stops_the_game_from_starting() {
    let home = Home::new();
    home.shell("exec \"$WHOMP\" --save missing/level").expect_exit(1).expect("cannot write");
}

#[test]
fn a_killed_game_opens_after_a_power_cut_has_zeroed_its_end() {
    for (args, turn) in GAMES {
        let home = Home::new();
        home.open(args).press(turn).press(turn.replace("13", "20")).kill();
        let mut save = home.read(home.only_save());
        let length = save.len();
        save[length - 5..].fill(0);
        home.write(home.only_save(), save);
        home.open("continue").expect("Welcome back");
        assert!(home.saved_progress().turns >= 1);
    }
}

#[test]
fn a_backup_outside_the_saves_folder_stays_and_its_second_game_is_marked() {
    let home = Home::new();
    home.open(WALK).press(" ").quit();
    fs::rename(home.only_save(), home.path("backup.save")).unwrap();
    let backup = home.read("backup.save");
    for keys in ["R\t", "R\t", " R\t"] {
        home.open("continue backup.save").expect("Turn 1").press(keys).expect("resigned").quit();
        assert_eq!(home.read("backup.save"), backup);
    }
    let marked = Vec::from_iter(home.scores().iter().map(|row| row.contains("seen")));
    assert_eq!(marked, [false, true]);
    assert!(!home.path("backup.save.lock").exists());
}

#[test]
fn a_replay_that_cannot_be_written_is_reported_and_keeps_its_save() {
    let home = Home::new();
    let obstacle = home.data_folder().join("replays");
    home.write(&obstacle, "in the way");
    home.open(WALK).press(" R\t").resize(200, 24).quit().expect("replay could not be written");
    assert_eq!((home.saves().len(), home.scores().len()), (1, 1));
    fs::remove_file(obstacle).unwrap();
    home.open("continue").expect("You resigned").quit();
    assert_eq!((home.saves().len(), home.scores().len()), (0, 1));
    home.run("replay --check").success();
}

#[test]
fn a_daily_hunt_on_a_full_disk_keeps_the_streak() {
    let home = Home::new();
    home.open_after("ulimit -f 0", "daily").kill();
    home.open("").expect("1-day streak");
}

/// The library in `smb.c` makes the saves folder behave as it does on SMB.
#[cfg(target_os = "linux")]
#[test]
fn a_home_on_smb_saves_resumes_and_scores() {
    let home = Home::new();
    home.write("smb.c", include_str!("smb.c"));
    let mut compiler = std::process::Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-o", "smb.so", "smb.c"]).current_dir(home.path(""));
    assert!(compiler.status().unwrap().success());
    let open = |args| home.open_after("export LD_PRELOAD=\"$PWD/smb.so\"", args);

    // A save of an old format is replaced as soon as it is resumed.
    let old_save = include_bytes!("../samples/saves/dungeon-quit-1.save");
    home.write(home.data_folder().join("saves/old.save"), old_save);
    open("continue").expect_no("NOT SAVED").quit().expect("Saved.");
    assert!(home.read(home.only_save()).starts_with(b"whomp-save 2"));
    fs::remove_file(home.only_save()).unwrap();

    open(WALK).press(" ").quit().expect("Saved.");
    let mut window = open("continue");
    window.press(" ").expect("Turn 2").expect_no("NOT SAVED");
    let second = "LD_PRELOAD=\"$PWD/smb.so\" exec \"$WHOMP\" continue";
    home.shell(second).resize(200, 24).expect_exit(1).expect("window");
    window.press("R\t").quit();
    assert_eq!((home.saves().len(), home.scores().len()), (0, 1));
}
