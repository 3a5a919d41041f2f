//! `whomp sim`.

use super::harness::{Home, Outcome};
use crate::testing::cases;
use serde_json::Value;

fn report(args: &str, threads: &str) -> Value {
    let home = Home::new();
    let mut command = home.command(&format!("sim {args} --json"));
    let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();
    serde_json::from_str(&Outcome::from(output).success()).unwrap()
}

#[test]
fn a_seed_gives_the_same_report_on_any_number_of_cores() {
    for (call, games) in [
        ("cave --player random", cases(20, 200)),
        ("cave --player logic", cases(10, 100)),
        ("cave --player odds", cases(10, 100)),
        ("dungeon --player autopilot --nummon 3", 3),
        (cases("hunt --classic --player blind", "hunt --classic"), 2),
        ("hunt --rank master --player rote", 2),
    ] {
        let args = format!("{call} --games {games} --seed 7");
        let alone = report(&args, "1");
        assert_eq!(alone, report(&args, "3"));
        assert_eq!((&alone["games"], &alone["stuck"]), (&games.into(), &0.into()), "{alone}");
        assert!(alone["wins"].as_u64().unwrap() <= games);
    }
}

#[test]
fn another_seed_gives_other_games() {
    let turns =
        |seed| report(&format!("cave --games 50 --seed {seed}"), "1")["turns_per_game"].take();
    assert_ne!(turns(1), turns(2));
}

#[test]
fn deals_are_written_a_line_for_each_cave_played() {
    let folder = tempfile::tempdir().unwrap();
    let (home, path) = (Home::new(), folder.path().join("deals.jsonl"));
    let mut command =
        home.command("sim hunt --rank HUNTER --player rote --games 2 --seed 1 --json --deals");
    let output = Outcome::from(command.arg(&path).output().unwrap()).success();
    let report: Value = serde_json::from_str(&output).unwrap();
    let text = std::fs::read_to_string(path).unwrap();
    let deals: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(report["rank"], "hunter");
    assert_eq!(report["caves_per_game"], deals.len() as f64 / 2.0);
    let first = &deals[0];
    assert_eq!((&first["cave"], &first["tunnels"]["1"]), (&1.into(), &vec![2, 5, 8].into()));
    assert_eq!(
        (&first["oddities"], first["pits"].as_array().unwrap().len()),
        (&Value::Array(vec![]), 2)
    );
    assert!(deals.iter().all(|deal| deal["thinks"].as_u64() >= Some(1)));
}

#[test]
fn a_rank_or_its_player_is_refused_where_it_does_not_fit() {
    for (call, status, cause) in [
        ("hunt --rank expert", 2, "novice, hunter, master"),
        ("sim cave --rank hunter", 2, "for `sim hunt`"),
        ("sim hunt --classic --player rote", 2, "no player"),
        ("sim hunt --player blind", 2, "`sim hunt --classic` has it"),
        ("sim hunt --games 100001 --deals x", 2, "up to 100000 games"),
        ("sim hunt --deals no/such/folder", 1, "cannot write no/such/folder"),
    ] {
        let output = Home::new().command(call).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(status) && said.contains(cause), "{call}: {said}");
    }
}

#[test]
fn the_odds_player_wins_every_fair_cave() {
    let words = Home::new().run("sim cave --fair --games 100 --seed 1").success();
    assert!(words.contains("won 100 of 100"), "{words}");
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_a_progress_bar() {
    Home::new()
        .shell("exec \"$WHOMP\" sim cave --games 1,000,000,000")
        .glimpse("/1000000000 games");
}
