//! Which games become scores, and in what order.

use super::*;
use crate::history::scores::{add, read};

fn score(seed: u64, ending: Ending, turns: u32, undos: u32) -> Score {
    let progress =
        Progress { title: Title::Cave, seed, turns, level: 1, kills: 0, ending: Some(ending) };
    Score::new(progress, undos, BTreeSet::new())
}

#[test]
fn wins_come_first_then_games_without_undo_then_rich_and_short_ones() {
    let (_folder, store) = empty_store();
    let mut ranked = [
        score(5, Ending::QuestWon { gold: 7 }, 99, 0),
        score(1, Ending::Whomped, 5, 0),
        score(2, Ending::Whomped, 9, 0),
        score(3, Ending::Whomped, 2, 1),
        score(4, Ending::Fell, 1, 0),
    ];
    for (name, at) in [("a", 3), ("b", 1), ("c", 2), ("d", 0), ("e", 4)] {
        ranked[at] = add(&store, name, ranked[at].clone()).unwrap();
    }
    assert_eq!(read(&store), (ranked.to_vec(), Vec::new()));
}

#[test]
fn a_crash_between_scoring_and_deleting_counts_the_game_once() {
    let (_folder, store) = empty_store();
    let mut session = Session::new(CaveGame::dealt(7), Some(&store));
    play_on(&mut session, &mut Dice::new(1));
    session.mark(Mark::Cheat);
    let (path, save) = (only_save(&store), saved_bytes(&store));
    session.resign();
    session.finish().unwrap();

    fs::write(&path, save).unwrap();
    let mut session = resumed_from::<CaveGame>(&store, &path);
    session.resign();
    session.finish().unwrap();
    let [score] = read(&store).0.try_into().unwrap();
    assert_eq!((score.progress, score.marks), (session.progress(), [Mark::Cheat].into()));
    assert!(store.saves().is_empty());
}

#[test]
fn a_damaged_or_newer_score_is_named_and_hides_no_other() {
    for (json, cause) in [("{\"version\":3}", "newer"), ("{\"version\":1", "damaged")] {
        let (_folder, store) = empty_store();
        add(&store, "good", score(1, Ending::Eaten, 1, 0)).unwrap();
        fs::write(store.scores_folder().join("bad.json"), json).unwrap();
        let (scores, unreadable) = read(&store);
        assert_eq!((scores.len(), unreadable.len()), (1, 1));
        assert!(unreadable[0].0.ends_with("bad.json") && unreadable[0].1.contains(cause));
    }
}

#[test]
fn a_session_keeps_only_its_latest_messages() {
    let mut session = Session::new(CaveGame::dealt(1), None);
    (0..5000).for_each(|nth| session.remember(&nth.to_string()));
    assert!((100..1000).contains(&session.messages().count()));
    assert_eq!(session.messages().next_back(), Some("4999"));
}

#[test]
fn the_truth_of_a_live_game_costs_a_mark() {
    let mut session = Session::new(CaveGame::dealt(1), None);
    assert!(session.truth().is_none());
    session.reveal(Mark::Cheat);
    assert!(session.marks().eq([Mark::Cheat]));
}

#[test]
fn a_death_that_has_been_scored_cannot_be_undone_after_a_crash() {
    let (_folder, store) = empty_store();
    let (mut session, mut dice) = (Session::new(CaveGame::dealt(1), Some(&store)), Dice::new(1));
    while session.progress().ending.is_none_or(Ending::is_win) {
        let _ = session.act(&session.game().any_action(&mut dice));
    }
    assert!(session.can_undo());
    let (path, save) = (only_save(&store), saved_bytes(&store));
    session.finish().unwrap();
    let scores = all_scores(&store);

    fs::write(&path, save).unwrap();
    let mut session = resumed::<CaveGame>(&store);
    assert!(!session.undo());
    session.finish().unwrap();
    assert_eq!((all_scores(&store), store.saves()), (scores, Vec::new()));
}
