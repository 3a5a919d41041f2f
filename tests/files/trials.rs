//! `whomp test`, with shell scripts round whomp itself as the students' programs.

use super::folder::{Outcome, TestFolder, WHOMP, outcome};
use serde_json::Value;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;

/// `whomp test ARGS -- sh -c SCRIPT`, with whomp on the path and scratch files in the folder.
fn command(folder: &TestFolder, args: &str, script: &str) -> Command {
    let mut command = folder.command(WHOMP);
    command.arg("test").args(args.split(' ')).args(["--", "sh", "-c", script]);
    with_whomp(folder, command)
}

fn with_whomp(folder: &TestFolder, mut command: Command) -> Command {
    let bin = Path::new(WHOMP).parent().unwrap().display();
    let path = format!("{bin}:{}", std::env::var("PATH").unwrap());
    command.env("PATH", path).env("TMPDIR", folder.0.path());
    command
}

fn test(args: &str, script: &str) -> Outcome {
    outcome(&mut command(&TestFolder::new(), args, script))
}

/// Each case that is not right, as `name: verdict`.
fn failures(run: &Outcome) -> Vec<String> {
    let json: Value = serde_json::from_str(&run.out).unwrap();
    let cases = json["cases"].as_array().unwrap().iter();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let failed = cases.filter(|case| case["verdict"] != "right");
    failed.map(|case| format!("{}: {}", text(&case["name"]), text(&case["verdict"]))).collect()
}

/// Pastes the command that a report gives into a shell.
fn repeated(folder: &TestFolder, run: &Outcome) -> Outcome {
    let json: Value = serde_json::from_str(&run.out).unwrap();
    let mut shell = with_whomp(folder, folder.command("sh"));
    outcome(shell.args(["-c", json["repeat"].as_str().unwrap()]))
}

#[test]
fn a_right_program_passes_and_the_real_home_is_left_alone() {
    let folder = TestFolder::new();
    let run = outcome(&mut command(&folder, "distances --term S2025", "whomp show --distances"));
    assert!(run.code == 0 && run.out.ends_with("PASSED: all right in 8 runs\n"), "{}", run.out);
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 3, "something was left behind");
}

#[test]
fn a_failure_is_kept_with_a_command_that_repeats_it() {
    // Only the level with separate parts has an X.
    let script = "true\nwhomp show --distances | sed 's/XX/12/' # it's \"$quoted\"\ntrue";
    let folder = TestFolder::new();
    let run = outcome(&mut command(&folder, "distances --term F2018 --json", script));
    assert_eq!((run.code, failures(&run)), (1, vec!["separate parts: wrong".to_owned()]));
    let again = repeated(&folder, &run);
    assert!(again.code == 1 && again.out.contains("cannot be reached"), "{}", again.out);
}

#[test]
fn a_crash_a_hang_and_a_flood_are_reported_as_that() {
    for (args, script, verdict) in [
        ("monsters", "ulimit -c 0; kill -SEGV $$", "crashed\n  it was killed by a segmentation"),
        ("monsters --timeout 0.05", "sleep 60", "hung\n  it was still running after 50ms"),
        ("level", "yes", "printed without end"),
        ("level", "echo no >~/.rlg327/Dungeon.dat", "it wrote ~/.rlg327/Dungeon.dat"),
    ] {
        let run = test(&format!("{args} --term S2025"), script);
        assert!(run.code == 1 && run.out.contains(verdict), "{script}\n{}", run.out);
    }
    let run = TestFolder::new().whomp(&["test", "level", "--term", "S2025", "./nothing", "--save"]);
    assert!(run.code == 2 && run.err.contains("cannot run ./nothing"), "{}", run.err);
}

#[test]
fn an_interrupt_ends_the_program_and_its_children() {
    let folder = TestFolder::new();
    assert!(folder.command("mkfifo").arg("held").status().unwrap().success());
    let script = "exec 3>held; sleep 600 & kill -INT $PPID; wait";
    let mut whomp = command(&folder, "level --term S2025", script).spawn().unwrap();
    // This ends only when no process has the pipe open any more.
    let mut held = std::fs::File::open(folder.0.path().join("held")).unwrap();
    held.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(whomp.wait().unwrap().signal(), Some(libc::SIGINT));
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 4, "a scratch folder was left");
}

#[test]
fn a_saved_level_must_have_the_terms_marker() {
    let script = "whomp generate ~/.rlg327/dungeon --to S2021 --seed $$";
    assert_eq!(test("level --term S2021", script).code, 0);
    let folder = TestFolder::new();
    let run = outcome(&mut command(&folder, "level --term S2025 --json", script));
    for run in [repeated(&folder, &run), run] {
        assert!(run.code == 1 && run.out.contains("marker must be RLG327-S2025"), "{}", run.out);
    }
}

#[test]
fn a_parser_is_held_to_its_terms_rules() {
    // Whomp's own parser keeps these on purpose.
    let wide = "a DESC line of 78 columns: wrongly kept";
    let script = "whomp show ~/.rlg327/monster_desc.txt";
    assert_eq!(failures(&test("monsters --term S2017 --json", script)), [wide]);
    let script = "whomp show ~/.rlg327/object_desc.txt";
    let expected = [wide, "no RRTY: wrongly kept", "no ART: wrongly kept"];
    assert_eq!(failures(&test("objects --term S2025 --json", script)), expected);
}
