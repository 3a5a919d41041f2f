//! What a finished game leaves, as the command line shows it: its score and its replay.

use super::harness::{EXAMPLE_CAVE, Home};
use serde_json::{Value, json};

fn json_of(home: &Home, args: &str) -> Value {
    serde_json::from_str(&home.run(args).success()).unwrap()
}

#[test]
fn a_replay_can_be_kept_and_checked_by_someone_else() {
    let (home, friend) = (Home::new(), Home::new());
    home.run("replay --check").assert_refused(1, "no finished game");
    home.open(EXAMPLE_CAVE).press("m 13\r").kill();
    let save = home.only_save();
    home.run(&format!("replay --check {}", save.display())).assert_refused(1, "not a whomp replay");
    home.open("continue").press("u\r").press("s 13 14\r").quit();
    assert_eq!(home.run("replay --save win").success(), "Kept as win.\n");
    home.write("notes", "mine");
    home.run("replay --save notes").assert_refused(1, "file exists");

    let replay = home.read("win");
    friend.write("win", &replay);
    let result = json_of(&friend, "replay win --check --json");
    let fields = ["won", "help", "moves", "start"].map(|name| result[name].clone());
    assert_eq!(fields, [json!(true), json!(["undo", "layout"]), json!(3), json!("by-hand")]);
    assert!(friend.run("replay win --check").success().contains("Help:   undo x1, layout"));
    assert_eq!(friend.files().len(), 1);

    friend.write("win", &replay[..replay.len() - 1]);
    friend.run("replay win --check").assert_refused(1, "ends before its game does");
    let failed = friend.run("replay win --check --json");
    assert!(failed.code == Some(1) && failed.stdout.contains("\"won\": false"));
    friend.run("replay /dev/zero --check").assert_refused(1, "larger than the limit");
    friend.run("replay win --json").assert_refused(2, "--check");
}

#[test]
fn a_scores_command_starts_the_same_game() {
    for args in [
        "hunt --rank master --seed 4",
        "quest --nummon 3 --seed 4",
        "--fog --nummon 3 --seed 4",
        "daily --date 2027-01-31",
    ] {
        let home = Home::new();
        let mut window = home.open(args);
        let map = |window: &mut super::harness::Window| (2..21).map(|y| window.row(y)).collect();
        let first: Vec<String> = map(&mut window);
        window.press(" ").press("R\t").quit();
        let scores = json_of(&home, "scores --json");
        let command = scores[0]["command"].as_str().unwrap().strip_prefix("whomp ").unwrap();
        assert_eq!(map(&mut Home::new().open(command)), first, "{command}");
        let check = format!("replay --check --json {}", scores[0]["replay"].as_str().unwrap());
        assert_eq!(json_of(&home, &check)["start"], "from-seed");
    }
}

/// Won at 22:13 UTC on 14 November 2023.
fn write_score(home: &Home, seed: u64, turns: u32, marks: &[&str], options: &[&str]) {
    let score = json!({
        "version": 2, "finished": 1_700_000_000, "title": "hunt", "seed": seed, "turns": turns,
        "level": 3, "kills": 3, "ending": "HuntWon", "undos": 0, "marks": marks, "options": options,
    });
    home.write(home.data_folder().join(format!("scores/{seed}.json")), score.to_string());
}

#[test]
fn scores_have_local_dates_and_bests_and_fit_a_terminal() {
    let home = Home::new();
    write_score(&home, u64::MAX, 100, &["cheat", "hint", "debug", "autopilot", "layout"], &[]);
    write_score(&home, 2, 200, &[], &[]);
    write_score(&home, 3, 300, &[], &[]);
    let piped = home.run("scores").success();
    let heading: Vec<&str> = piped.lines().next().unwrap().split_whitespace().collect();
    assert_eq!(heading, ["Date", "Game", "Result", "Seed", "Score", "Help", "Options"]);
    assert!(piped.contains("--classic"), "a score from before there were ranks: {piped}");

    write_score(&home, 4, 400, &[], &["--rank", "master"]);
    let scores = json_of(&home, "scores --json");
    assert!((0..4).map(|nth| scores[nth]["best"] == true).eq([false, true, false, true]));
    let mut window = home.shell("sleep 0.2; TZ=JST-9 exec \"$WHOMP\" scores");
    window.resize(200, 24).expect_exit(0).expect("* 2023-11-15  hunt master   won       4");
    window.expect("help: cheat, hint");
    assert!(window.text().lines().all(|line| line.trim_end().len() <= 80));
}

#[test]
fn records_count_every_run_but_only_unhelped_wins_make_a_streak_or_a_best() {
    let home = Home::new();
    assert_eq!(json_of(&home, "scores --records --json"), json!([]));
    // In the order played: W is a win, H a quicker win with a hint, and L a loss.
    let hunter = json!({"options": ["--rank", "hunter"]});
    let daily = json!({"options": ["--rank", "hunter"], "daily": {"date": "2027-01-31", "is_first_try": true}});
    for (kind, (fields, runs)) in
        [(json!({}), "H"), (hunter, "WWHWWLWWWLW"), (daily, "L")].iter().enumerate()
    {
        for (nth, run) in runs.chars().enumerate() {
            let mut score = json!({
                "version": 2, "finished": nth, "title": "hunt", "seed": nth, "level": 5, "kills": 4,
                "turns": if run == 'H' { 100 } else { 500 + (nth + 3) % 11 },
                "ending": if run == 'L' { "Eaten" } else { "HuntWon" },
                "marks": if run == 'H' { vec!["hint"] } else { vec![] }, "undos": 0,
            });
            score.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
            home.write(
                home.data_folder().join(format!("scores/{kind}-{nth}.json")),
                score.to_string(),
            );
        }
    }
    let table = "\
Runs  Wins  Helped  Streak  Best       Game
1     1     1       0       -          hunt classic
11    9     1       3       500 turns  hunt hunter
1     0     0       0       4 whomped  daily
";
    assert_eq!(home.run("scores --records").success(), table);
    let records = json_of(&home, "scores --records --json");
    let fields = ["runs", "wins", "helped_wins", "longest_streak"].map(|name| &records[1][name]);
    assert_eq!(fields, [11, 9, 1, 3]);
    assert_eq!((&records[0]["best"], &records[1]["best"]["seed"]), (&Value::Null, &json!(8)));

    // Scripts that read the games get only games. A terminal gets both.
    assert_eq!(home.scores().len(), 13);
    assert_eq!(json_of(&home, "scores --json").as_array().unwrap().len(), 13);
    home.shell("exec \"$WHOMP\" scores")
        .expect_exit(0)
        .expect("hunt hunter   won")
        .expect(table.trim_end());
}

#[test]
fn the_daily_hunt_takes_only_a_real_date_and_marks_a_second_try() {
    let home = Home::new();
    home.run("daily --date 2027-02-30").assert_refused(2, "no such day");
    home.run("daily --date tomorrow").assert_refused(2, "YYYY-MM-DD");
    home.run("daily --seed 1").assert_refused(2, "from the date");
    home.open("daily --date 2027-01-31").press(" ").kill();
    home.open("daily --date 2027-01-31").expect("Welcome back").press("R\t").quit();
    home.open("daily --date 2027-01-31").press("R\t").quit();
    assert_eq!(home.scores().iter().filter(|row| row.contains("retry")).count(), 1);
    assert!(home.scores().iter().all(|row| row.contains("hunter hunt of 2027-01-31")));
}

#[test]
fn a_seed_that_was_only_looked_at_earns_no_best() {
    let home = Home::new();
    home.open("hunt --rank hunter --seed 20270131").kill();
    home.open("daily --date 2027-01-31").press("R\t").expect("Help: seen").quit();
    assert_eq!(json_of(&home, "scores --json")[0]["help"], json!(["seen"]));
}

#[test]
fn line_mode_and_a_friends_replay_show_a_seed_but_a_refused_call_does_not() {
    let (home, friend) = (Home::new(), Home::new());
    friend.open("--nummon 0 --seed 1").press(" R\t").quit();
    friend.run("replay --save theirs").success();
    home.write("theirs", friend.read("theirs"));
    home.open("replay theirs").send("\x1b").expect_exit(0);
    home.open("--nummon 0 --seed 1").press(" R\t").quit();
    assert!(home.scores()[0].contains("seen"));

    let home = Home::new();
    home.run("hunt --seed 2").assert_refused(1, "terminal");
    assert!(home.files().is_empty());
    home.run("cave --plain --seed 2").success();
    assert_eq!(home.files(), [home.data_folder().join("seen/cave-2")]);
}

#[test]
fn a_death_by_a_typed_command_names_the_key_that_undoes_it() {
    for (settings, key) in [("", "U"), ("[keys]\nundo = [\"z\"]", "z")] {
        let home = Home::with_settings(settings);
        let mut window = home.open("cave --layout 2,19,3,15,17,11");
        window.send("m 3\r").glimpse(&format!("{key} takes it back"));
    }
}

#[test]
fn a_cast_of_a_friends_replay_shows_its_seed() {
    let (home, friend) = (Home::new(), Home::new());
    friend.open("--nummon 0 --seed 1").press(" R\t").quit();
    friend.run("replay --save theirs").success();
    home.write("theirs", friend.read("theirs"));
    home.run("replay theirs --cast film").success();
    home.open("--nummon 0 --seed 1").press(" R\t").quit();
    assert!(home.scores()[0].contains("seen"));
}

#[test]
fn a_game_clears_away_old_drafts_and_nothing_else() {
    let home = Home::new();
    let files = [
        ("scores/.whompAb12Cd", 25, false),
        ("replays/.whompAb12Cd", 25, false),
        ("saves/.whompAb12Cd", 25, false),
        ("replays/.whompEf34Gh", 23, true),
        ("replays/.whomp-notes", 25, true),
    ];
    for (name, hours_old, _) in files {
        let path = home.data_folder().join(name);
        home.write(&path, "half");
        let then = std::time::SystemTime::now() - std::time::Duration::from_secs(hours_old * 3600);
        std::fs::File::options().write(true).open(path).unwrap().set_modified(then).unwrap();
    }
    home.open("--nummon 0 --seed 1").quit();
    for (name, _, is_kept) in files {
        assert_eq!(home.data_folder().join(name).exists(), is_kept, "{name}");
    }
}
