//! Files that a released whomp stored, which every later one must open with nothing lost.
//!
//! The release build of commit 89a2ce8 wrote each sample, and showed or printed each fact below.
//! Never make a sample again to get this to pass. Only the binary is used, so that no change to the
//! library's types can change what is expected.

use super::harness::Home;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

const ESC: &str = "\x1b";

/// An unfinished game. One that was killed has steps after its last snapshot.
struct Save {
    name: &'static str,
    /// What the title screen says of it.
    listed: &'static str,
    /// Keys, each with what the screen then shows.
    steps: &'static [(&'static str, &'static [&'static str])],
    /// What the title screen says of it after those keys.
    listed_after: &'static str,
}

const SAVES: &[Save] = &[
    Save {
        name: "hunter-cache.save",
        listed: "the hunt: cave 3, 2 whomped, 185 turns (hunter)",
        steps: &[
            ("", &["Welcome back.", "Room 19", "low-roof", "Hearts 2", "Oil 4", "hunter"]),
            ("=", &["Your spear"]),
            (ESC, &[]),
            ("E", &["1 The pebble", "2 A heart"]),
            ("\t", &["You take the pebble"]),
            (" ", &[]),
        ],
        listed_after: "cave 3, 2 whomped, 186 turns",
    },
    Save {
        name: "hunter-killed.save",
        listed: "the hunt: cave 3, 2 whomped, 179 turns",
        steps: &[
            (
                "",
                &[
                    "Welcome back.",
                    "Room 19",
                    "NO ARROW",
                    "Hearts 2",
                    "MARKED",
                    "@r!",
                    ")Or!",
                    "O$",
                ],
            ),
            ("M", &["w?", "p!", "w-p-b-", "(14d)"]),
            (ESC, &[]),
            ("l", &["would hit you"]),
            ("\t", &["You shove the rat", "Hearts 1"]),
            ("U", &["Take back"]),
            ("\t", &["Undone", "Hearts 2"]),
        ],
        listed_after: "cave 3, 2 whomped, 175 turns",
    },
    Save {
        name: "master-killed.save",
        listed: "the hunt: cave 3, 2 whomped, 215 turns",
        steps: &[
            (
                "",
                &["Welcome back.", "Room 6", "echo low-roof", "Oil 4", "MARKED", "master", "!r!w@"],
            ),
            ("=", &["Your shield", "In a cache, the spear"]),
            (ESC, &[]),
            ("h", &["You kill the wolf"]),
            ("U", &["Take back"]),
            ("\t", &["Undone", "Room 1:"]),
        ],
        listed_after: "cave 3, 2 whomped, 211 turns",
    },
    Save {
        name: "master-pick.save",
        listed: "the hunt: cave 3, 3 whomped, 323 turns",
        steps: &[
            (
                "",
                &[
                    "1  A grid",
                    "2  A broken grid",
                    "cord:",
                    "pebble:",
                    "the spear and the shield",
                    "Oil 3",
                ],
            ),
            ("2", &[]),
            ("\t", &["Cave 4", "Room 12", "(echo)"]),
            (" ", &[]),
        ],
        listed_after: "cave 4, 3 whomped, 324 turns",
    },
    Save {
        name: "master-dead.save",
        listed: "the hunt: cave 1, 0 whomped, 13 turns",
        steps: &[
            ("", &["Killed by a rat", "Seed 2"]),
            ("U", &["Undone", "Room 20", "Oil 6", "master"]),
        ],
        listed_after: "cave 1, 0 whomped, 10 turns",
    },
    Save {
        name: "daily-closed.save",
        listed: "the hunt of 2026-12-29: cave 2, 1 whomped, 14 turns",
        steps: &[
            ("", &["Welcome back.", "Room 5", "(echo)", "Hearts 3", "Oil 5", "hunter"]),
            (" ", &[]),
        ],
        listed_after: "cave 2, 1 whomped, 15 turns",
    },
    Save {
        name: "daily-killed.save",
        listed: "the hunt of 2026-12-28: cave 2, 1 whomped, 97 turns",
        steps: &[
            ("", &["Welcome back.", "Room 15", "echo low-roof", "Hearts 3", "Oil 5"]),
            ("M", &["w?"]),
            (ESC, &[]),
            (" ", &[]),
        ],
        listed_after: "cave 2, 1 whomped, 98 turns",
    },
    Save {
        name: "quest-killed.save",
        listed: "the quest: depth 4, 30 kills, 987 turns",
        steps: &[
            ("", &["Welcome back.", "HP 84/100", "Flask 16", "cold draft 13/33"]),
            ("e", &["miner's pick", "sling", "Damage 6-17, speed 18, hit 21"]),
            (ESC, &[]),
            ("i", &["crooked arrows 21 left", "scroll of bats"]),
            (ESC, &[]),
            ("\t", &["Flask 15", "cold draft 2/33"]),
        ],
        listed_after: "depth 4, 30 kills, 988 turns",
    },
    Save {
        name: "quest-boss.save",
        listed: "the quest: depth 6, 63 kills, 1627 turns",
        steps: &[
            ("", &["Welcome back.", "HP 55/100", "the Wumpus 258/258"]),
            ("e", &["Occam's Razor", "brass lantern", "Defence 8, dodge 22, load 40/30"]),
            (ESC, &[]),
            ("i", &["the Stack Smasher", "scroll of cave-in"]),
            (ESC, &[]),
            ("m", &["unique, the boss"]),
            (ESC, &[]),
            ("\t", &["Turn 1628"]),
        ],
        listed_after: "depth 6, 63 kills, 1628 turns",
    },
    Save {
        name: "course-closed.save",
        listed: "the quest: depth 1, 6 kills, 150 turns",
        steps: &[("", &["Welcome back.", "HP 967/1000"]), (" ", &["Turn 151"])],
        listed_after: "depth 1, 6 kills, 151 turns",
    },
    Save {
        name: "course-killed.save",
        listed: "the quest: depth 1, 14 kills, 406 turns",
        steps: &[
            ("", &["Welcome back.", "HP 929/1000", "The Mole Queen 200/200"]),
            ("m", &["unique, the boss", "Lamp Moth 9/9", "It wants your lamp"]),
            (ESC, &[]),
            ("\t", &["Turn 407"]),
        ],
        listed_after: "depth 1, 14 kills, 407 turns",
    },
];

/// A game that left `NAME.score.json`, and perhaps `NAME.replay`.
struct Finished {
    name: &'static str,
    /// How many its replay has, if that is among the samples.
    moves: Option<u64>,
    /// What both its score and the check of its replay say.
    fields: Value,
}

fn finished_games() -> Vec<Finished> {
    vec![
        Finished {
            name: "cave-hard-won",
            moves: Some(5),
            fields: json!({
                "command": "whomp cave --seed 4 --hard",
                "game": "cave", "rank": null, "seed": 4, "daily": null,
                "options": ["--hard"],
                "won": true, "result": "won", "level": 1, "kills": 1, "turns": 5,
                "help": ["hint"], "undos": 0, "finished": 1798558003,
            }),
        },
        Finished {
            name: "course-won",
            moves: Some(494),
            fields: json!({
                "command": "whomp quest --seed 3 --course --monsters monsters.txt --objects objects.txt",
                "game": "quest", "rank": null, "seed": 3, "daily": null,
                "options": ["--course", "--monsters", "monsters.txt", "--objects", "objects.txt"],
                "won": true, "result": "won", "level": 1, "kills": 16, "turns": 494,
                "help": ["autopilot"], "undos": 0, "finished": 1798557994,
            }),
        },
        Finished {
            name: "daily-lost",
            moves: Some(147),
            fields: json!({
                "command": "whomp daily --date 2026-12-27",
                "game": "hunt", "rank": "hunter", "seed": 20261227, "daily": "2026-12-27",
                "options": ["--rank", "hunter"],
                "won": false, "result": "killed", "level": 2, "kills": 1, "turns": 128,
                "help": [], "undos": 0, "finished": 1798385171,
            }),
        },
        Finished {
            name: "daily-retry",
            moves: None,
            fields: json!({
                "command": "whomp daily --date 2026-12-27",
                "game": "hunt", "rank": "hunter", "seed": 20261227, "daily": "2026-12-27",
                "options": ["--rank", "hunter"],
                "won": false, "result": "resigned", "level": 1, "kills": 0, "turns": 1,
                "help": ["retry"], "undos": 0, "finished": 1798385172,
            }),
        },
        Finished {
            name: "hunter-won",
            moves: Some(646),
            fields: json!({
                "command": "whomp hunt --seed 1 --rank hunter",
                "game": "hunt", "rank": "hunter", "seed": 1, "daily": null,
                "options": ["--rank", "hunter"],
                "won": true, "result": "won", "level": 5, "kills": 5, "turns": 589,
                "help": ["undo"], "undos": 1, "finished": 1798557918,
            }),
        },
        Finished {
            name: "master-lost",
            moves: Some(22),
            fields: json!({
                "command": "whomp hunt --seed 2 --rank master",
                "game": "hunt", "rank": "master", "seed": 2, "daily": null,
                "options": ["--rank", "master"],
                "won": false, "result": "killed", "level": 1, "kills": 0, "turns": 13,
                "help": [], "undos": 0, "finished": 1798557969,
            }),
        },
        Finished {
            name: "master-won",
            moves: Some(610),
            fields: json!({
                "command": "whomp hunt --seed 1 --rank master",
                "game": "hunt", "rank": "master", "seed": 1, "daily": null,
                "options": ["--rank", "master"],
                "won": true, "result": "won", "level": 5, "kills": 5, "turns": 557,
                "help": ["undo"], "undos": 1, "finished": 1798557919,
            }),
        },
        Finished {
            name: "quest-lost",
            moves: Some(27),
            fields: json!({
                "command": "whomp quest --seed 3",
                "game": "quest", "rank": null, "seed": 3, "daily": null,
                "options": [],
                "won": false, "result": "killed", "level": 1, "kills": 0, "turns": 27,
                "help": [], "undos": 0, "finished": 1798558003,
            }),
        },
        Finished {
            name: "quest-won",
            moves: Some(1665),
            fields: json!({
                "command": "whomp quest --seed 4",
                "game": "quest", "rank": null, "seed": 4, "daily": null,
                "options": [],
                "won": true, "result": "won", "level": 6, "kills": 64, "turns": 1640,
                "help": ["autopilot"], "undos": 0, "finished": 1798558121,
            }),
        },
    ]
}

/// The files in `daily-record`, latest first. Each day's hunt was begun on that day.
const DAYS: [&str; 3] = ["2026-12-29", "2026-12-28", "2026-12-27"];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/released")
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(folder().join(name)).unwrap()
}

fn still_home() -> Home {
    Home::with_settings("animation = false")
}

fn install(home: &Home, name: &str, place: &str) {
    home.write(home.data_folder().join(place), sample(name));
}

fn home_with_the_daily_record() -> Home {
    let home = still_home();
    for day in DAYS {
        install(&home, &format!("daily-record/{day}"), &format!("daily/{day}"));
    }
    home
}

fn json_of(home: &Home, args: &str) -> Value {
    serde_json::from_str(&home.run(args).success()).unwrap()
}

#[track_caller]
fn assert_fields(found: &Value, game: &Finished) {
    for (field, wanted) in game.fields.as_object().unwrap() {
        assert_eq!(found.get(field.as_str()), Some(wanted), "{field} of {}", game.name);
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn every_sample_is_in_a_table() {
    let mut listed = vec!["daily-record".to_owned()];
    listed.extend(DAYS.map(|day| format!("daily-record/{day}")));
    listed.extend(SAVES.iter().map(|save| save.name.to_owned()));
    for game in finished_games() {
        listed.push(format!("{}.score.json", game.name));
        listed.extend(game.moves.map(|_| format!("{}.replay", game.name)));
    }
    let mut found = names_in(&folder());
    let days = names_in(&folder().join("daily-record"));
    found.extend(days.iter().map(|day| format!("daily-record/{day}")));
    listed.sort();
    found.sort();
    assert_eq!(found, listed);
}

#[test]
fn every_save_resumes_where_it_was_and_plays_on() {
    for save in SAVES {
        println!("{}", save.name);
        let home = still_home();
        install(&home, save.name, &format!("saves/{}", save.name));
        home.open("").expect(save.listed).kill();

        let mut window = home.open("continue");
        for &(keys, facts) in save.steps {
            if keys == ESC {
                window.escape();
            } else {
                window.press(keys);
            }
            for fact in facts {
                window.expect(fact);
            }
            assert!(!window.shows("damaged") && !window.shows("changed"), "{}", window.text());
        }
        window.quit();
        home.open("").expect(save.listed_after).kill();

        // The old file is kept only when moves are lost to other rules.
        let is_kept =
            |path: &PathBuf| path.extension().is_some_and(|extension| extension == "kept");
        assert!(!home.files().iter().any(is_kept), "{} lost moves", save.name);
    }
}

#[test]
fn every_replay_plays_from_its_seed_to_the_same_end() {
    for game in finished_games() {
        let Some(moves) = game.moves else { continue };
        let (home, name) = (Home::new(), format!("{}.replay", game.name));
        home.write(&name, sample(&name));
        let check = json_of(&home, &format!("replay --check --json {name}"));
        assert_eq!(check["verified"], true, "{name}");
        // A new beast or piece of gear changes what the seed of a hunter or a master begins with.
        let may_differ = game.fields["rank"] == "hunter" || game.fields["rank"] == "master";
        let start = &check["start"];
        assert!(start == "from-seed" || may_differ && start == "as-recorded", "{name}: {start}");
        assert_eq!(check["moves"], moves, "{name}");
        assert_fields(&check, &game);
    }
}

#[test]
fn every_score_is_listed_as_it_was() {
    let (home, games) = (Home::new(), finished_games());
    for game in &games {
        install(&home, &format!("{}.score.json", game.name), &format!("scores/{}.json", game.name));
    }
    let scores = json_of(&home, "scores --json");
    let scores = scores.as_array().unwrap();
    assert_eq!(scores.len(), games.len());
    for game in &games {
        let is_its = |score: &&Value| {
            ["command", "finished"].iter().all(|&field| score[field] == game.fields[field])
        };
        let score = scores.iter().find(is_its).expect(game.name);
        assert_fields(score, game);
        assert_eq!(score["best"], game.name == "daily-lost", "{}", game.name);
    }
}

#[test]
fn an_unfinished_daily_is_still_the_first_try() {
    // `whomp daily` finds a save by the name that it was given.
    for (day, name, stored_as) in [
        ("2026-12-28", "daily-killed.save", "daily-2026-12-28-1798471650-816823525.save"),
        ("2026-12-29", "daily-closed.save", "daily-2026-12-29-1798557975-044345305.save"),
    ] {
        let home = home_with_the_daily_record();
        install(&home, name, &format!("saves/{stored_as}"));
        let mut window = home.open(&format!("daily --date {day}"));
        window.expect("Welcome back").press("R\t").expect("You resigned").quit();
        let scores = json_of(&home, "scores --json");
        assert_eq!(scores[0]["daily"], day);
        assert_eq!(scores[0]["level"], 2);
        assert_eq!(scores[0]["help"], json!([]));
    }
}

#[test]
fn the_daily_record_alone_denies_a_second_first_try() {
    let home = home_with_the_daily_record();
    home.open("daily --date 2026-12-27").press(" ").press("R\t").expect("You resigned").quit();
    assert_eq!(json_of(&home, "scores --json")[0]["help"], json!(["retry"]));
}

/// A streak is counted back from today, so the record's dates are moved to end there. Should
/// midnight pass meanwhile, the streak stands, as the new day's hunt is still to come.
#[test]
fn the_daily_record_still_gives_its_streak() {
    let home = still_home();
    let mut date = time::OffsetDateTime::now_utc().date();
    for day in DAYS {
        let record = String::from_utf8(sample(&format!("daily-record/{day}"))).unwrap();
        let moved = record.replace(day, &date.to_string());
        home.write(home.data_folder().join(format!("daily/{date}")), moved);
        date = date.previous_day().unwrap();
    }
    home.open_after("export TZ=UTC0", "").expect("3-day streak");
}
