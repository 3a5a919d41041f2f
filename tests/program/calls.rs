//! The command line: wrong calls, and output that nobody reads.

use super::harness::{Home, Outcome};
use std::process::{Command, Stdio};

#[test]
fn a_wrong_call_gets_one_line_and_exit_code_2() {
    let home = Home::new();
    home.draw_scene("@.<>");
    for (args, cause) in [
        ("--frobnicate", "--frobnicate"),
        ("dungon", "dungeon"),
        ("hunt extra", "extra"),
        ("hunt --nummon 3", "--nummon"),
        ("--fog cave", "dungeon's options"),
        ("--seed", "--seed"),
        ("--seed x", "whole number"),
        ("--seed -1", "whole number"),
        ("--rand 99999999999999999999", "too large"),
        ("--nummon -1", "whole number"),
        ("--nummon 1.5", "whole number"),
        ("--nummon 20000 --save level", "do not fit"),
        ("--load scene --nummon 4", "room for 3"),
        ("--pc 5", "a row and a column"),
        ("--pc -1,4", "a row and a column"),
        ("--pc 0,0 --save", "inside rock"),
        ("--load scene --pc 21,3", "off the level"),
        ("cave --layout 1,2,3", "--layout"),
        ("cave --layout 1,1,2,3,4,5", "--layout"),
        ("cave --layout 1,2,3,4,5,21", "21"),
        ("cave --fair --layout 1,2,5,8,3,4", "not fair"),
        ("cave --map atlantis", "mobius"),
        ("generate", "<FILE>"),
        ("compare level", "<OUTPUT>"),
        ("sim", "<GAME>"),
        ("sim chess", "chess"),
        ("sim cave --games 0", "from 1"),
        ("sim cave --player autopilot", "odds"),
        ("sim cave --nummon 3", "sim dungeon"),
        ("sim dungeon --fair", "sim cave"),
        ("sim dungeon --nummon 0", "never ends"),
    ] {
        home.run(args).assert_refused(2, cause);
        assert_eq!(home.files(), [home.path("scene")], "{args}");
    }
}

#[test]
fn a_call_that_cannot_be_carried_out_gets_one_line_and_exit_code_1() {
    let home = Home::new();
    home.write("notes", "not a dungeon, a cave or a save");
    for (args, cause) in [
        ("--load missing", "missing"),
        ("--load notes --save notes", "notes"),
        ("--load .", "directory"),
        ("--save notes", "terminal"),
        ("--save", "terminal"),
        ("daily", "terminal"),
        ("--save notes --log missing/log", "cannot write the log"),
        ("cave --map notes", "notes"),
        ("cave --log missing/log", "cannot write the log"),
        ("continue missing", "missing"),
        ("continue notes", "not a whomp save"),
    ] {
        home.run(args).assert_refused(1, cause);
        assert_eq!(home.files(), [home.path("notes")], "{args}");
        assert_eq!(home.read("notes"), b"not a dungeon, a cave or a save", "{args}");
    }
}

#[test]
fn without_a_terminal_the_screens_say_what_does_work() {
    for args in ["", "dungeon", "hunt", "--nummon 10"] {
        Home::new().run(args).assert_refused(1, "cave --plain");
    }
}

#[test]
fn control_characters_in_a_call_never_reach_the_terminal() {
    let home = Home::new();
    for args in ["--load", "--seed", "cave --map", "cave --layout", "sim cave --player", ""] {
        let outcome = Outcome::from(home.command(args).arg("a\n\x1b[2Jb").output().unwrap());
        assert!(!outcome.stderr.trim_end().contains(char::is_control), "{outcome:?}");
    }
}

#[test]
fn help_and_version_are_results() {
    let home = Home::new();
    let help = home.run("--help").success();
    let commands = "hunt dungeon cave continue scores generate show check sim manual completions";
    for command in commands.split(' ') {
        assert!(help.contains(&format!("\n  {command} ")), "{command}");
        assert!(home.run(&format!("{command} --help")).success().contains("--seed"));
    }
    assert_eq!(
        home.run("--version").success().trim(),
        concat!("whomp ", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let home = Home::new();
    home.run("generate level").success();
    for args in [
        "--help",
        "--version",
        "cave",
        "scores",
        "generate level",
        "show level",
        "check level",
        "sim cave --games 5",
        "manual",
        "completions bash",
    ] {
        let output = home.command(args).stdout(closed_pipe(home.command("--version"))).output();
        let outcome = Outcome::from(output.unwrap());
        assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(0), ""), "{args}");
    }
}

/// A pipe whose reader has already exited.
fn closed_pipe(mut reader: Command) -> Stdio {
    let mut reader = reader.spawn().unwrap();
    let pipe = reader.stdin.take().unwrap();
    reader.wait().unwrap();
    pipe.into()
}

#[test]
#[cfg(target_os = "linux")]
fn output_to_a_full_disk_is_a_failure() {
    for args in ["--help", "cave", "scores", "sim cave --games 5"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = Home::new().command(args).stdout(full).output().unwrap();
        Outcome::from(output).assert_refused(1, "no space left");
    }
}
