//! What users have stored must open in every later release, so tests/samples keeps a file of each
//! kind in each format.
//!
//! `cargo test --lib write_the_samples -- --ignored` writes those of the present format. Use it for
//! a new format, or for one that was never released: a released sample must never change.

use super::*;
use crate::monsters::{Kind, Trait};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;

const SEED: u64 = 327;
const MARKS: [Mark; 3] = [Mark::Cheat, Mark::Hint, Mark::Debug];
const CRASHED: &str = "cave-crashed";

fn sample(name: &str, version: u32, extension: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/saves");
    folder.join(format!("{name}-{version}.{extension}"))
}

fn sample_score() -> Score {
    let ending = Some(Ending::Slain(Kind::with(Trait::ALL)));
    let progress =
        Progress { title: Title::Hunt, seed: u64::MAX, turns: 812, level: 3, kills: 2, ending };
    let marks = MARKS.into_iter().chain([Mark::Undo, Mark::Autopilot, Mark::Layout]).collect();
    let mut score = Score::new(progress, 4, marks);
    score.finished = 1_700_000_000;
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
        (Value::List(stored), Some(Value::List(now))) if stored.len() == now.len() => {
            stored.iter().zip(now).for_each(|(stored, now)| assert_kept(stored, Some(now), place));
        }
        _ => assert!(Some(stored) == now, "{place} was lost or changed"),
    }
}

/// Opens a sample, plays on, and undoes all that it can.
fn check_sample<G: Playable>(title: Title) {
    let contents = format::read(&sample(title.name(), 1, "save")).unwrap();
    let mut session = Session::<G>::read(&contents).unwrap();
    let [stored, now] = [contents.snapshot, whole(&session)].map(|it| format::decode(&it).unwrap());
    assert_kept(&stored, Some(&now), title.name());
    assert_eq!((contents.title, session.progress().seed), (title, SEED));
    assert!(session.state.marks.is_superset(&MARKS.into()));
    assert_eq!(session.can_undo(), title != Title::Dungeon);

    play_on(&mut session, &mut Dice::new(1));
    while session.can_undo() {
        assert!(session.undo(), "an earlier state does not open");
    }
}

#[test]
fn saves_of_format_1_open_whole() {
    check_sample::<Hunt>(Title::Hunt);
    check_sample::<DungeonGame>(Title::Dungeon);
    check_sample::<CaveGame>(Title::Cave);
}

#[test]
fn a_journal_of_format_1_leads_to_the_state_that_closing_saved() {
    let [crashed, closed] = [CRASHED, "cave"].map(|name| {
        let save = AnySession::parse(&fs::read(sample(name, 1, "save")).unwrap());
        let Ok(AnySession::Cave(session)) = save else { panic!("{name} does not open") };
        (format::encode(session.game()), session.undos(), session.state.marks)
    });
    assert!(crashed == closed);
}

#[test]
fn a_score_of_format_1_opens_whole() {
    let (_folder, store) = empty_store();
    fs::create_dir(store.scores_folder()).unwrap();
    fs::copy(sample("score", 1, "json"), store.scores_folder().join("sample.json")).unwrap();
    assert_eq!(super::super::scores::read(&store), (vec![sample_score()], Vec::new()));
}

fn write_sample<G: Playable>(turns: usize) {
    let (_folder, store) = empty_store();
    let (mut session, mut dice) = (Session::new(G::dealt(SEED), Some(&store)), Dice::new(SEED));
    (0..turns).for_each(|_| play_on(&mut session, &mut dice));
    session.undo();
    (0..turns / 2).for_each(|_| play_on(&mut session, &mut dice));
    MARKS.into_iter().for_each(|mark| session.mark(mark));

    let title = session.progress().title;
    let write = |name| fs::write(sample(name, format::VERSION, "save"), saved_bytes(&store));
    if title == Title::Cave {
        write(CRASHED).unwrap();
    }
    session.close();
    write(title.name()).unwrap();
}

#[test]
#[ignore = "it rewrites files in tests/samples"]
fn write_the_samples() {
    write_sample::<Hunt>(60);
    write_sample::<DungeonGame>(6);
    write_sample::<CaveGame>(8);
    let (_folder, store) = empty_store();
    super::super::scores::add(&store, "sample", &sample_score()).unwrap();
    let written = store.scores_folder().join("sample.json");
    fs::copy(written, sample("score", format::VERSION, "json")).unwrap();
}
