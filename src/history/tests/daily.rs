//! Which try at a date's hunt counts, and what makes a streak.

use super::*;
use crate::history::daily::{FirstTry, first_try, streak};

fn begin(store: &Store, date: Day) -> Session<Hunt> {
    daily_hunt(date, Some(store)).unwrap()
}

#[test]
fn the_first_try_is_resumed_until_it_ends_and_later_ones_are_marked() {
    let ((_folder, store), date) = (empty_store(), "2027-01-31".parse().unwrap());
    assert_eq!(first_try(&store, date), FirstTry::Unplayed);
    let mut session = begin(&store, date);
    assert_eq!(session.progress().seed, 20_270_131);
    assert_eq!(session.game().options(), ["--rank", "hunter"]);
    assert!(matches!(daily_hunt(date, Some(&store)), Err(SaveError::InUse)));
    play_on(&mut session, &mut Dice::new(1));
    drop(session);
    assert_eq!(first_try(&store, date), FirstTry::Unfinished);

    let mut session = begin(&store, date);
    assert_eq!(session.daily(), Some(Daily { date, is_first_try: true }));
    assert_eq!((session.progress().turns, session.marks().count()), (1, 0));
    resign(&mut session);
    let mut second = begin(&store, date);
    assert!(second.marks().eq([Mark::Retry]));
    resign(&mut second);
    assert!(
        matches!(first_try(&store, date), FirstTry::Finished(score) if score.progress.turns == 1)
    );
}

#[test]
fn discarding_gives_no_second_first_try() {
    let ((_folder, store), date) = (empty_store(), Day::today());
    drop(begin(&store, date));
    store.discard(&only_save(&store)).unwrap();
    assert_eq!(first_try(&store, date), FirstTry::Discarded);
    assert_eq!(begin(&store, date).daily(), Some(Daily { date, is_first_try: false }));
}

#[test]
fn a_streak_counts_the_days_that_were_played_on_the_day() {
    let (_folder, store) = empty_store();
    fs::create_dir(store.daily_folder()).unwrap();
    fs::write(store.daily_folder().join("2024-03-02"), "2024-03-05\n").unwrap();
    for date in ["2024-02-27", "2024-02-29", "2024-03-01"] {
        fs::write(store.daily_folder().join(date), format!("{date}\n")).unwrap();
    }
    drop(begin(&store, "2024-02-28".parse().unwrap()));
    let streaks = ["2024-03-01", "2024-03-02", "2024-03-03"];
    assert_eq!(streaks.map(|today| streak(&store, today.parse().unwrap())), [2, 2, 0]);
}

#[test]
fn a_hunt_that_was_tried_early_keeps_the_streak() {
    let (_folder, store) = empty_store();
    let last: Day = "2999-01-02".parse().unwrap();
    drop(begin(&store, last.previous().unwrap()));
    drop(begin(&store, last));
    assert_eq!(streak(&store, last), 2);
}

#[test]
fn a_first_try_that_could_not_be_noted_is_noted_on_leaving() {
    let ((_folder, store), date) = (empty_store(), Day::today());
    fs::write(store.daily_folder(), "in the way").unwrap();
    let mut session = begin(&store, date);
    assert_eq!((session.marks().count(), streak(&store, date)), (0, 0));
    fs::remove_file(store.daily_folder()).unwrap();
    session.close();
    assert_eq!(streak(&store, date), 1);
}

#[test]
fn of_two_copies_that_are_open_together_only_one_is_the_first_try() {
    let ((folder, store), date) = (empty_store(), Day::today());
    let mut original = begin(&store, date);
    let copy_path = folder.path().join("copy.save");
    fs::copy(only_save(&store), &copy_path).unwrap();
    let mut copy = resumed_from::<Hunt>(&store, &copy_path);
    resign(&mut copy);
    resign(&mut original);
    assert!(original.marks().eq([Mark::Retry]) && copy.marks().eq([]));
    let is_first = |score: &&Score| score.daily.unwrap().is_first_try;
    let scores = all_scores(&store);
    assert_eq!((scores.len(), scores.iter().filter(is_first).count()), (2, 1));
}

#[test]
fn a_date_is_read_as_people_type_it() {
    assert_eq!(" 2027-1-5".parse::<Day>().unwrap().to_string(), "2027-01-05");
    assert_eq!("2027-01-05".parse::<Day>().unwrap().seed(), 20_270_105);
    for text in ["27-01-05", "2027-01-05x", "-2027-01-05", "2027-13-01", "2027-02-29", ""] {
        assert!(text.parse::<Day>().is_err(), "{text}");
    }
}
