//! `whomp sim`.

use super::harness::{Home, Outcome};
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
        ("cave --player random", 200),
        ("cave --player logic", 100),
        ("cave --player odds", 100),
        ("dungeon --player autopilot --nummon 3", 3),
        ("hunt", 2),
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
