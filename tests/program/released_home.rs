//! The whole data folder of a player of whomp 0.2.0, which every later release must open.
//!
//! It has an unfinished and a finished game of each kind and rank, and two daily hunts.
//! `expected.json` holds what that release said of them. Never make either again to get this to pass.

use super::harness::Home;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/home-0.2.0")
}

fn expected(part: &str) -> Vec<Value> {
    let all: Value =
        serde_json::from_slice(&fs::read(samples().join("expected.json")).unwrap()).unwrap();
    all[part].as_array().unwrap().clone()
}

fn home_with(folders: &[&str]) -> Home {
    let home = Home::with_settings("animation = false");
    for folder in folders {
        for file in fs::read_dir(samples().join(folder)).unwrap().map(Result::unwrap) {
            let place = home.data_folder().join(folder).join(file.file_name());
            home.write(place, fs::read(file.path()).unwrap());
        }
    }
    home
}

fn json_of(home: &Home, args: &str) -> Value {
    serde_json::from_str(&home.run(args).success()).unwrap()
}

/// Later releases may add fields, so only those that were there are compared.
#[track_caller]
fn assert_has_fields(found: &Value, wanted: &Value) {
    for (field, value) in wanted.as_object().unwrap() {
        assert_eq!(&found[field], value, "{field} of {wanted}");
    }
}

#[test]
fn every_score_is_listed_as_it_was() {
    let found = json_of(&home_with(&["scores"]), "scores --json");
    let (found, wanted) = (found.as_array().unwrap(), expected("scores"));
    assert_eq!(found.len(), wanted.len());
    for score in &wanted {
        let same_game = found.iter().find(|found| found["command"] == score["command"]);
        assert_has_fields(same_game.unwrap(), score);
    }
}

#[test]
fn every_move_of_every_replay_plays_again() {
    let home = Home::new();
    for replay in expected("replays") {
        let name = replay["file"].as_str().unwrap();
        home.write(name, fs::read(samples().join("replays").join(name)).unwrap());
        assert_has_fields(
            &json_of(&home, &format!("replay --check --json {name}")),
            &replay["check"],
        );
    }
}

#[test]
fn every_save_resumes_at_its_last_move() {
    for save in expected("saves") {
        let (home, name) = (home_with(&["daily"]), save["file"].as_str().unwrap());
        let place = home.data_folder().join("saves").join(name);
        home.write(place, fs::read(samples().join("saves").join(name)).unwrap());
        // Resigning makes a score, which says how far the game had got.
        home.open("continue").expect("Welcome back").press("R\t").expect("resigned").quit();
        assert_has_fields(&json_of(&home, "scores --json")[0], &save["resigned"]);
    }
}

#[test]
fn a_seed_that_was_seen_stays_seen() {
    let home = home_with(&["seen"]);
    home.open("hunt --rank novice --seed 1").press(" ").press("R\t").expect("resigned").quit();
    assert_eq!(json_of(&home, "scores --json")[0]["help"][0], "seen");
}
