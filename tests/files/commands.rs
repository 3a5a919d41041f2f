//! `generate`, `show` and `check`, through the real binary.

use super::folder::TestFolder;
use super::plan::Plan;
use serde_json::{Value, json};
use whomp::course::file::{DungeonFile, Layout};
use whomp::dice::Dice;
use whomp::dungeon::generate;
#[cfg(unix)]
use {
    super::folder::{WHOMP, outcome},
    std::fs,
    std::process::Stdio,
};

#[test]
fn generate_writes_the_level_of_the_seed_that_it_prints() {
    let folder = TestFolder::new();
    let first = folder.whomp(&["generate", "first"]);
    let seed = first.out.trim_end().rsplit_once("seed ").unwrap().1;
    assert_eq!(folder.whomp(&["generate", "second", "--seed", seed]).code, 0);
    assert!(folder.get("first") == folder.get("second"), "seed {seed}");

    let level = generate::level(&mut Dice::new(seed.parse().unwrap()));
    let written = DungeonFile::parse(&folder.get("first")).unwrap().level();
    assert!(written.hardness() == level.hardness(), "seed {seed}");
    assert_eq!(folder.whomp(&["check", "first"]).code, 0);
}

#[test]
fn generate_names_the_file_that_it_cannot_write() {
    let run = TestFolder::new().whomp(&["generate", "missing/level"]);
    assert_eq!((run.code, run.out.as_str()), (1, ""));
    assert!(run.err.starts_with("whomp: cannot write missing/level: "), "{}", run.err);
}

#[test]
fn show_prints_padded_rows() {
    let run = TestFolder::new().whomp(&["show", "sound"]);
    let rows: Vec<&str> = run.out.lines().collect();
    assert_eq!((run.code, rows.len(), run.err.as_str()), (0, 21, ""));
    assert_eq!(rows[2], format!("{:80}", "  .@..####....."));
}

#[test]
fn distances_start_from_the_files_position_or_the_given_one() {
    let folder = TestFolder::new();
    let stored = folder.whomp(&["show", "sound", "--distances"]).out;
    let rows: Vec<&str> = stored.lines().map(str::trim_end).collect();
    assert_eq!((rows[0], rows.len()), ("PC is at (y, x): 2, 3", 1 + 3 * 21));
    assert_eq!(rows[1 + 21 + 2], "  1@12345678901");

    let given = folder.whomp(&["show", "sound", "--distances", "--pc", " 3, 12 "]).out;
    assert!(given.starts_with("PC is at (y, x): 3, 12\n"));
}

#[test]
fn distances_need_an_open_cell_to_start_from() {
    for (pc, advice) in [
        (&[][..], "--distances needs --pc Y,X"),
        (&["--pc", "0,2"], "--pc 0,2 is not an open cell; the nearest is 1,2"),
        (&["--pc", "32767,32767"], "is not an open cell"),
        (&["--pc", "3"], "a row and a column"),
        (&["--pc=-1,2"], "a row and a column"),
    ] {
        let run = TestFolder::new().whomp(&[&["show", "old", "--distances"], pc].concat());
        assert_eq!((run.code, run.out.as_str()), (2, ""));
        assert!(run.err.contains(advice), "{}", run.err);
    }
}

#[test]
fn show_warns_of_faults_and_still_prints() {
    let run = TestFolder::new().whomp(&["show", "astray"]);
    assert_eq!((run.code, run.out.lines().count()), (0, 21));
    assert_eq!(
        run.err,
        "whomp: warning: astray: byte 20 (0x14): the PC at x=90 y=2 is off the map\n"
    );
}

#[test]
fn check_reports_on_every_file_and_fails_if_any_is_faulty() {
    let folder = TestFolder::new();
    assert_eq!(folder.whomp(&["check", "sound", "old"]).code, 0);
    let run = folder.whomp(&["check", "astray", "missing", "old"]);
    assert_eq!(run.code, 1);
    assert!(run.err.starts_with("whomp: missing: "));
    assert_eq!(
        run.out.lines().collect::<Vec<_>>(),
        [
            "astray: faulty: S2019 layout, 80x21, 2 rooms",
            "  fault: byte 20 (0x14): the PC at x=90 y=2 is off the map",
            "old: sound: S2016 layout, 80x21, 2 rooms",
            "  remark: there are no stairs; the game adds them",
        ]
    );
}

#[test]
fn what_is_no_dungeon_is_refused_in_one_line() {
    let folder = TestFolder::new();
    folder.put("text", b"Dear diary\n");
    folder.put("empty", b"");
    folder.put("future", b"RLG327-S2019\0\0\0\x07");
    folder.put("huge", &vec![0; 200_000]);
    let cases = [
        ("text", "not a dungeon file"),
        ("empty", "the file is empty"),
        ("future", "byte 12 (0xc): unknown version 7"),
        ("huge", "larger than the limit of 128 KiB"),
        (".", "it is a directory"),
        #[cfg(unix)]
        ("/dev/zero", "larger than the limit of 128 KiB"),
        #[cfg(unix)]
        ("odd\x1b\nname", "odd??name: no such file"),
    ];
    for (name, cause) in cases {
        for command in ["show", "check"] {
            let run = folder.whomp(&[command, name]);
            let said = run.out + &run.err;
            assert_eq!((run.code, said.lines().count()), (1, 1), "{said}");
            assert!(said.contains(cause), "{said}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_no_error_and_hides_no_fault() {
    for (args, code) in
        [(&["show", "sound"][..], 0), (&["check", "sound"], 0), (&["check", "sound", "astray"], 1)]
    {
        let folder = TestFolder::new();
        // The input of a program that has ended is a pipe that nobody reads.
        let mut reader = folder.command("true").stdin(Stdio::piped()).spawn().unwrap();
        let pipe = reader.stdin.take().unwrap();
        reader.wait().unwrap();
        let run = outcome(folder.command(WHOMP).args(args).stdout(pipe));
        assert_eq!((run.code, run.err.as_str()), (code, ""), "{args:?}");
    }
}

#[cfg(unix)]
#[test]
fn the_default_folder_is_made_when_needed() {
    let folder = TestFolder::new();
    let path = folder.0.path().join(".rlg327/dungeon");
    assert_eq!(folder.whomp(&["generate", path.to_str().unwrap()]).code, 0);
    assert!(path.is_file());
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let folder = TestFolder::new();
    let before = folder.get("sound");
    let with_little_room = r#"trap '' XFSZ; ulimit -f 4; exec "$0" generate sound"#;
    let run = outcome(folder.command("sh").args(["-c", with_little_room, WHOMP]));
    assert_eq!((run.code, run.err.as_str()), (1, "whomp: cannot write sound: file too large\n"));
    assert!(folder.get("sound") == before);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3, "a temporary file was left");
}

#[test]
fn show_prints_the_hardness_and_the_table_of_places() {
    let folder = TestFolder::new();
    let hardness = folder.whomp(&["show", "sound", "--hardness"]).out;
    assert!(hardness.lines().nth(1).unwrap().starts_with("255  21   0   0   0   0  56 "));
    assert_eq!(
        folder.whomp(&["show", "sound", "--rooms"]).out.lines().collect::<Vec<_>>(),
        [
            "what    x   y  width  height",
            "room 1  2   1  4      3",
            "room 2  10  2  5      2",
            "up 1    2   1",
            "down 1  14  3",
            "PC      3   2",
        ]
    );
}

#[test]
fn json_holds_the_level_as_stored_and_whole_distances() {
    let folder = TestFolder::new();
    let show = |args: &[&str]| serde_json::from_str::<Value>(&folder.whomp(args).out).unwrap();
    let level = show(&["show", "sound", "--json", "--distances"]);
    assert_eq!(level["rooms"][1], json!({"x": 10, "y": 2, "width": 5, "height": 2}));
    assert_eq!((&level["layout"], &level["hardness"][5][20]), (&json!("S2019"), &json!(206)));
    assert_eq!((&level["walking"][2][14], &level["walking"][0][0]), (&json!(11), &Value::Null));
    assert_eq!(show(&["show", "astray", "--json"])["pc"], json!({"x": 90, "y": 2}));
}

#[test]
fn a_hyphen_reads_standard_input() {
    let (folder, bytes) = (TestFolder::new(), Plan::small(Layout::S2019).bytes());
    assert_eq!(folder.piped(&bytes, &["show", "-"]).out, folder.whomp(&["show", "sound"]).out);
    assert!(folder.piped(&bytes, &["check", "-"]).out.starts_with("stdin: sound: S2019"));
}

#[cfg(unix)]
#[test]
fn without_a_file_the_courses_default_is_read() {
    let folder = TestFolder::new();
    let run = folder.whomp(&["check"]);
    assert!(run.code == 1 && run.err.contains(".rlg327/dungeon: no such file"), "{}", run.err);
    fs::create_dir(folder.0.path().join(".rlg327")).unwrap();
    folder.put(".rlg327/dungeon", &folder.get("old"));
    assert!(folder.whomp(&["check"]).out.contains("dungeon: sound: S2016"));
    assert_eq!(folder.whomp(&["show"]).out, folder.whomp(&["show", "old"]).out);
}
