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

#[test]
fn a_log_is_added_only_to_a_log() {
    let home = Home::new();
    home.run("generate level").success();
    let level = home.read("level");
    for args in ["cave --log level", "sim cave --games 1 --log level", "dungeon --log level"] {
        home.run(args).assert_refused(1, "is no whomp log");
        assert!(home.read("level") == level, "{args}");
    }
    home.run("cave --log -").assert_refused(2, "--debug");

    let play = |flags: &str| {
        home.pipe(&format!("cave --layout 1,2,3,4,6,7 {flags}"), "s 2\n").success();
        String::from_utf8(home.read("level")).unwrap()
    };
    let once = play("--log level --force");
    let twice = play("--log level");
    assert!(once.starts_with("whomp debug log\n") && once.lines().count() > 1, "{once}");
    assert!(twice.starts_with(&once) && twice.len() > once.len(), "{twice}");
}

#[test]
#[cfg(unix)]
fn the_dungeon_saves_its_level_only_over_a_dungeon_file() {
    let home = Home::new();
    home.write("rlg327.c", "int main;");
    home.shell("exec \"$WHOMP\" dungeon --save rlg327.c")
        .expect_exit(1)
        .glimpse("is no dungeon file");
    home.shell("exec \"$WHOMP\" generate -").expect_exit(2).glimpse("binary data");
    assert_eq!(home.files(), [home.path("rlg327.c")]);
    assert_eq!(home.read("rlg327.c"), b"int main;");
    home.open("dungeon --save rlg327.c --force").expect("@").quit();
    home.run("check rlg327.c").success();
}

/// Plays a short game to its end, so that there is a replay.
#[cfg(unix)]
fn home_with_a_replay() -> Home {
    let home = Home::with_settings("animation = false");
    home.open("cave --layout 1,2,3,4,6,7").press("s 2\r").kill();
    home
}

#[test]
#[cfg(unix)]
fn a_cast_or_a_list_of_deals_survives_a_full_disk_and_a_cut_off_one_is_replaced() {
    let home = home_with_a_replay();
    for args in ["replay --cast", "sim hunt --classic --player blind --games 4 --seed 1 --deals"] {
        home.write("out", "");
        home.run(&format!("{args} out")).success();
        let whole = home.read("out");
        let mut window = home.shell(&format!("ulimit -f 1; exec \"$WHOMP\" {args} out"));
        window.expect_exit(1).glimpse("cannot write out: file too large");
        assert!(home.read("out") == whole, "{args}");

        home.write("out", &whole[..20]);
        home.run(&format!("{args} out")).success();
        assert!(home.read("out") == whole, "{args}");
        assert!(home.command(&format!("{args} -")).output().unwrap().stdout == whole, "{args}");
    }
}

#[test]
#[cfg(unix)]
fn a_kept_replay_is_replaced_only_by_force() {
    let home = home_with_a_replay();
    home.run("replay --save kept").success();
    let replay = home.read("kept");
    home.write("kept", [&replay[..], b"another game"].concat());
    home.run("replay --save kept").assert_refused(1, "--force");
    home.run("replay --save kept --force").success();
    assert!(home.read("kept") == replay);
}

#[test]
#[cfg(unix)]
fn a_cast_leaves_the_prompt_at_the_start_of_an_empty_line() {
    let cast = home_with_a_replay().run("replay --cast -").success();
    let [rows, columns] = [24, 80].map(|size: u16| size.try_into().unwrap());
    let mut terminal = vt100::Parser::new(rows, columns, 0);
    for line in cast.lines().skip(1) {
        let event: serde_json::Value = serde_json::from_str(line).unwrap();
        terminal.process(event[2].as_str().unwrap().as_bytes());
    }
    assert_eq!(terminal.screen().cursor_position(), (23, 0));
    assert_eq!(terminal.screen().rows(0, 80).last().unwrap().trim(), "");
}

#[test]
#[cfg(unix)]
fn tab_in_bash_completes_files_folders_and_values() {
    let home = Home::new();
    home.write("levels/my level", "");
    home.write("script", home.run("completions bash").success());
    let mut bash = home.shell("PS1='ready> ' INPUTRC=/dev/null exec bash --norc");
    bash.glimpse("ready>").send(". ./script; PS1=\"loaded $?> \"\r").glimpse("loaded 0>");
    for (typed, completed) in [
        ("check le\t\t", "check levels/my\\ level"),
        ("compare a le\t", "compare a levels/"),
        ("continue le\t", "continue levels/"),
        ("dungeon --load le\t\t", "dungeon --load levels/my\\ level"),
        ("cave --map le\t", "cave --map levels/"),
        ("cave --map mob\t", "cave --map mobius"),
        ("generate x --to S2019-\t", "--to S2019-draft"),
        ("sim quest --player hoa\t", "--player hoarder"),
        ("check --ru\t", "check --rules"),
    ] {
        // Ctrl-U clears the line.
        bash.send(format!("\x15whomp {typed}")).glimpse(completed);
    }
}
