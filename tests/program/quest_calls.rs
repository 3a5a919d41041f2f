//! The quest's flags and description files, and its built-in players.

use super::harness::Home;
use serde_json::Value;

const MONSTERS: &str = "RLG327 MONSTER DESCRIPTION 1\n";

/// A boss who comes straight for you, and kills with his first blow.
fn reaper(colour: &str) -> String {
    let numbers = "SPEED 50+0d1\nHP 9999+0d1\nDAM 5000+0d1\nABIL BOSS TELE PASS\nRRTY 100";
    format!("BEGIN MONSTER\nNAME Reaper\nSYMB R\nCOLOR {colour}\nDESC\n.\n{numbers}\nEND\n")
}

fn sim(home: &Home, args: &str) -> (Value, String) {
    let output = home.command(&format!("sim quest --seed 1 --json {args}")).output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{warnings}");
    (serde_json::from_slice(&output.stdout).unwrap(), warnings)
}

#[test]
fn exported_files_are_sound_and_play_as_the_built_in_ones() {
    let home = Home::new();
    assert!(home.run("quest --export new/folder").success().contains("--monsters"));
    let (monsters, objects) = ("new/folder/monster_desc.txt", "new/folder/object_desc.txt");
    home.run(&format!("check {monsters} {objects}")).success();
    let play = |files: &str| sim(&home, &format!("--games 1 --player naked {files}"));
    assert_eq!(play(&format!("--monsters {monsters} --objects {objects}")), play(""));
}

#[test]
fn an_export_for_the_course_has_none_of_our_words() {
    let home = Home::new();
    assert!(home.run("quest --course --export .").success().contains("whomp quest --course"));
    let report = home.run("check monster_desc.txt object_desc.txt").success();
    assert!(!report.contains("remark"), "{report}");
    home.run("quest --export ours").success();
    assert!(home.run("check ours/monster_desc.txt").success().contains("whomp's own"));
}

#[test]
fn an_export_replaces_your_own_work_only_by_force() {
    let home = Home::new();
    home.write("object_desc.txt", "mine");
    home.run("quest --export .").assert_refused(1, "object_desc.txt: the file exists");
    home.run("quest --export object_desc.txt").assert_refused(1, "cannot write");
    assert_eq!(home.files(), [home.path("object_desc.txt")]);
    assert_eq!(home.read("object_desc.txt"), b"mine");
    home.run("quest --export . --force").success();
    home.run("check object_desc.txt").success();
}

#[test]
#[cfg(unix)]
fn an_export_prints_a_command_that_can_be_pasted() {
    let output = Home::new().command("quest --export").arg("Ada's dir").output().unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    let words = shlex::split(said.split_once(": ").unwrap().1).unwrap();
    assert_eq!([&words[3], &words[5]], ["Ada's dir/monster_desc.txt", "Ada's dir/object_desc.txt"]);
}

#[test]
#[cfg(unix)]
fn a_printed_command_never_lets_a_path_pass_for_a_flag() {
    let home = Home::with_settings("animation = false");
    let files = "--monsters ./-x/monster_desc.txt --objects ./-x/object_desc.txt";
    assert!(home.run("quest --export=-x").success().contains(files));
    let play = "quest --seed 1 --monsters=-x/monster_desc.txt --objects=-x/object_desc.txt";
    home.open(play).press(" R\t").quit();
    let scores: serde_json::Value =
        serde_json::from_str(&home.run("scores --json").success()).unwrap();
    assert_eq!(scores[0]["command"], format!("whomp quest --seed 1 {files}"));
}

#[test]
fn a_faulty_record_is_left_out_with_a_warning() {
    let home = Home::new();
    home.write("m", format!("{MONSTERS}{}{}", reaper("BROWN"), reaper("RED")));
    let (report, warnings) = sim(&home, "--games 1 --course --monsters m");
    assert_eq!(report["losses"]["depth 1"], 1);
    assert!(warnings.contains("1 faulty monster") && warnings.contains("line 5"), "{warnings}");
}

/// Windows finds the home folder without asking the environment.
#[test]
#[cfg(unix)]
fn only_the_course_reads_the_files_in_rlg327() {
    let home = Home::new();
    home.write(".rlg327/monster_desc.txt", format!("{MONSTERS}{}", reaper("RED")));
    home.write(".rlg327/object_desc.txt", "not objects");
    home.run("quest --course").assert_refused(1, "object_desc.txt");
    assert_eq!(sim(&home, "--games 1 --player naked").1, "");
    home.run("quest --export .").success();
    let (report, _) = sim(&home, "--games 1 --course --objects object_desc.txt");
    assert!(report["turns_per_game"].as_f64().unwrap() < 30.0, "{report}");
}

#[test]
fn a_quest_that_cannot_start_is_refused_with_the_cause() {
    let home = Home::new();
    home.write("bare", MONSTERS);
    home.write("faulty", format!("{MONSTERS}{}", reaper("BROWN")));
    for (args, code, cause) in [
        ("quest --monsters missing", 1, "missing"),
        ("quest --monsters bare", 1, "describes no monster"),
        ("quest --monsters faulty", 1, "unknown COLOR BROWN"),
        ("quest --objects faulty", 1, "monsters, not objects"),
        ("quest --nummon 5000", 2, "do not fit"),
        ("quest --export out --nummon 1", 2, "--nummon"),
        ("quest --term S2025", 2, "--course"),
        ("quest --load bare", 2, "--course"),
        ("quest --course --term 2025", 2, "such as S2025"),
        ("quest --course --load", 1, "dungeon"),
        ("quest --course --load bare", 1, "bare"),
        ("sim quest --term S2025", 2, "sim quest --course"),
        ("sim quest --nummon 0", 2, "never ends"),
        ("sim quest --fog", 2, "sim dungeon"),
        ("sim hunt --course", 2, "sim quest"),
    ] {
        home.run(args).assert_refused(code, cause);
        assert_eq!(home.files().len(), 2, "{args}");
    }
}

#[test]
fn the_careful_player_goes_all_the_way_down() {
    let (report, _) = sim(&Home::new(), "--games 3");
    assert!(report["wins"].as_u64() > Some(0) && report["stuck"] == 0, "{report}");
}
