//! What users have stored must open in every later release, so tests/samples keeps a file of each
//! kind in each format.
//!
//! `cargo test --lib write_the_samples -- --ignored` writes those of the present format. Use it for
//! a new format, or for one that was never released: a released sample must never change.

use super::*;
use crate::monsters::{Kind, Trait};
use serde::Deserialize;
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;

const SEED: u64 = 327;
const MARKS: [Mark; 3] = [Mark::Cheat, Mark::Hint, Mark::Debug];
const SAID: &str = "Something stirs.";

pub fn sample(name: &str, version: u32, extension: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/saves");
    folder.join(format!("{name}-{version}.{extension}"))
}

fn sample_score(version: u32) -> Score {
    let ending = Some(Ending::Slain(Kind::with(Trait::BASIC)));
    let progress =
        Progress { title: Title::Hunt, seed: u64::MAX, turns: 812, level: 3, kills: 2, ending };
    let marks = MARKS.into_iter().chain([Mark::Undo, Mark::Autopilot, Mark::Layout]).collect();
    let mut score = Score { version, finished: 1_700_000_000, ..Score::new(progress, 4, marks) };
    score.options = Some(vec!["--classic".into()]);
    if version > 1 {
        score.marks.insert(Mark::Retry);
        score.options = Some(vec!["--rank".into(), "hunter".into()]);
        score.daily = Some(Daily { date: "2023-11-14".parse().unwrap(), is_first_try: false });
        score.replay = Some("sample-lost.replay".into());
    }
    score
}

/// Anything that a save can hold.
#[derive(Deserialize, PartialEq)]
#[serde(untagged)]
enum Value {
    Nothing(()),
    Switch(bool),
    Count(u64),
    Signed(i64),
    Fraction(f64),
    Name(String),
    List(Vec<Value>),
    Bytes(ByteBuf),
    Fields(BTreeMap<String, Value>),
}

/// Fields may have been added since, but none lost or changed.
fn assert_kept(stored: &Value, now: Option<&Value>, place: &str) {
    match (stored, now) {
        (Value::Fields(stored), Some(Value::Fields(now))) => {
            for (name, value) in stored {
                assert_kept(value, now.get(name), &format!("{place}.{name}"));
            }
        }
        (Value::List(stored), Some(Value::List(now))) if stored.len() <= now.len() => {
            stored.iter().zip(now).for_each(|(stored, now)| assert_kept(stored, Some(now), place));
        }
        _ => assert!(Some(stored) == now, "{place} was lost or changed"),
    }
}

/// Opens a sample, plays on, and undoes all that it can.
fn check_sample<G: Playable>(title: Title, version: u32) {
    let file = SaveFile::read(&sample(title.name(), version, "save")).unwrap();
    let mut session = Session::<G>::read(&file).unwrap();
    let games = [file.snapshot.game().unwrap(), format::encode(session.game())];
    let [stored, now] = games.map(|bytes| format::decode(&bytes).unwrap());
    assert_kept(&stored, Some(&now), title.name());
    assert_eq!((file.title, session.progress().seed), (title, SEED));
    assert!(BTreeSet::from_iter(session.marks()).is_superset(&MARKS.into()));
    assert_eq!(session.can_undo(), title != Title::Dungeon);
    assert_eq!(session.messages().last(), (version > 1).then_some(SAID));

    play_on(&mut session, &mut Dice::new(1));
    while session.can_undo() {
        assert!(session.undo(), "an earlier state does not open");
    }
}

#[test]
fn saves_of_every_format_open_whole() {
    for version in 1..=format::SAVE.version {
        check_sample::<Hunt>(Title::Hunt, version);
        check_sample::<DungeonGame>(Title::Dungeon, version);
        check_sample::<CaveGame>(Title::Cave, version);
    }
}

/// Each pair is one game, as killing the program left it and as quitting did.
fn check_journal<G: Game>(killed: &str, closed: &str, version: u32) {
    let [from_journal, from_snapshot] = [killed, closed].map(|name| {
        let file = SaveFile::read(&sample(name, version, "save")).unwrap();
        assert_eq!(file.journal.is_empty(), name == closed);
        let mut session = Session::<G>::read(&file).unwrap();
        let past = (session.undos(), Vec::from_iter(session.marks()));
        let mut states = vec![Stamp::of(session.game())];
        while session.undo() {
            states.push(Stamp::of(session.game()));
        }
        (past, states)
    });
    assert!(from_journal == from_snapshot, "{killed}-{version}");
}

#[test]
fn a_journal_of_any_format_leads_to_the_state_that_closing_saved() {
    check_journal::<CaveGame>("cave-crashed", "cave", 1);
    check_journal::<Hunt>("hunt-killed", "hunt-quit", 1);
    check_journal::<DungeonGame>("dungeon-killed", "dungeon-quit", 1);
    check_journal::<CaveGame>("cave-crashed", "cave", 2);
}

#[test]
fn scores_of_every_format_open_whole() {
    for version in 1..=super::super::scores::VERSION {
        let (_folder, store) = empty_store();
        fs::create_dir(store.scores_folder()).unwrap();
        fs::copy(sample("score", version, "json"), store.scores_folder().join("a.json")).unwrap();
        assert_eq!(super::super::scores::read(&store), (vec![sample_score(version)], Vec::new()));
    }
}

fn check_replay<G: Game>(title: Title) {
    let replay = Replay::read(&sample(title.name(), 1, "replay")).unwrap();
    let mut playback = Playback::<G>::new(replay).unwrap();
    while playback.forward() {
        assert_eq!(playback.jump(), None);
    }
    assert_eq!(playback.progress(), playback.score().progress);
    assert!(playback.end() > 5 && playback.said().eq([SAID]));
}

#[test]
fn replays_of_format_1_play_to_their_end() {
    check_replay::<Hunt>(Title::Hunt);
    check_replay::<DungeonGame>(Title::Dungeon);
    check_replay::<CaveGame>(Title::Cave);
}

fn write_sample<G: Playable>(turns: usize) {
    let (_folder, store) = empty_store();
    let (mut session, mut dice) = (Session::new(G::dealt(SEED), Some(&store)), Dice::new(SEED));
    (0..turns).for_each(|_| play_on(&mut session, &mut dice));
    session.undo();
    (0..turns / 2).for_each(|_| play_on(&mut session, &mut dice));
    MARKS.into_iter().for_each(|mark| session.mark(mark));
    session.remember(SAID);

    let title = session.progress().title;
    let write = |name| fs::write(sample(name, format::SAVE.version, "save"), saved_bytes(&store));
    if title == Title::Cave {
        write("cave-crashed").unwrap();
    }
    session.close();
    write(title.name()).unwrap();
    resign(&mut resumed::<G>(&store));
    let replay = sample(title.name(), format::REPLAY.version, "replay");
    fs::write(replay, latest_replay(&store)).unwrap();
}

#[test]
#[ignore = "it rewrites files in tests/samples"]
fn write_the_samples() {
    use super::super::scores::{VERSION, add};
    write_sample::<Hunt>(60);
    write_sample::<DungeonGame>(6);
    write_sample::<CaveGame>(8);
    let (_folder, store) = empty_store();
    add(&store, "sample", sample_score(VERSION)).unwrap();
    let written = fs::read(store.scores_folder().join("sample.json")).unwrap();
    fs::write(sample("score", VERSION, "json"), written).unwrap();
}

#[test]
fn a_save_of_an_old_format_survives_a_crash_after_it_is_resumed() {
    let (_folder, store) = empty_store();
    adopt(&store, &sample("cave", 1, "save"));
    let mut session = resumed::<CaveGame>(&store);
    play_on(&mut session, &mut Dice::new(1));
    assert!(whole_in::<CaveGame>(&saved_bytes(&store)).unwrap() == whole(&session));
}

#[test]
fn a_killed_save_of_an_old_format_is_listed_at_its_last_move() {
    let (_folder, store) = empty_store();
    adopt(&store, &sample("dungeon-killed", 1, "save"));
    assert_eq!(store.unfinished()[0].progress.as_ref().unwrap().turns, 8);
}
