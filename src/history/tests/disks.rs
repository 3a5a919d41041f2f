//! Disks that accept a write and then lose it, and copies that are rescued from them.

use super::samples::sample;
use super::*;

/// Until the guard is dropped, writes to this folder succeed and only syncing fails, as on NFS.
fn over_quota(folder: &Path) -> tempfile::NamedTempFile {
    fs::create_dir_all(folder).unwrap();
    tempfile::Builder::new()
        .prefix(crate::files::OVER_QUOTA)
        .rand_bytes(0)
        .tempfile_in(folder)
        .unwrap()
}

/// Takes a turn over quota and leaves, and gives the state that was rescued.
#[track_caller]
fn rescue_a_turn(store: &Store) -> Vec<u8> {
    let _quota = over_quota(&store.saves_folder());
    let mut session = resumed::<CaveGame>(store);
    play_on(&mut session, &mut Dice::new(2));
    let Closed::NotSaved { cause, rescued: Some(copy) } = session.close() else { panic!() };
    assert_eq!((cause.as_str(), store.saves()), ("disk quota exceeded", vec![copy]));
    whole(&session)
}

#[test]
fn over_quota_the_old_save_survives_and_the_newest_turn_comes_back() {
    for version in 1..=format::SAVE.version {
        let (_folder, store) = empty_store();
        let old = adopt(&store, &sample("cave", version, "save"));
        let home = only_save(&store);
        let newest = rescue_a_turn(&store);
        assert!(fs::read(&home).unwrap() == old);
        assert!(whole(&resumed_from::<CaveGame>(&store, &only_save(&store))) == newest);
        assert_eq!(store.saves(), [home]);
    }
}

#[test]
fn a_new_game_over_quota_is_not_called_saved() {
    let (_folder, store) = empty_store();
    let _quota = over_quota(&store.saves_folder());
    let mut session = begun(&store);
    assert!(matches!(session.close(), Closed::NotSaved { rescued: Some(_), .. }));
    assert!(whole(&resumed_from::<CaveGame>(&store, &only_save(&store))) == whole(&session));
}

#[test]
fn a_rescued_copy_replaces_no_save_that_was_played_meanwhile() {
    let (_folder, store) = empty_store();
    adopt(&store, &sample("cave", 2, "save"));
    let home = only_save(&store);
    rescue_a_turn(&store);
    let copy = only_save(&store);
    let mut elsewhere = resumed_from::<CaveGame>(&store, &home);
    assert!(elsewhere.undo());
    elsewhere.close();
    let played = fs::read(&home).unwrap();
    GAMES.resume(&store, &copy).unwrap();
    assert!(store.saves().len() == 2 && fs::read(&home).unwrap() == played);
}

#[test]
fn a_score_that_never_reaches_the_disk_keeps_its_save_and_is_tried_again() {
    let (_folder, store) = empty_store();
    let mut session = begun(&store);
    session.resign();
    let quota = over_quota(&store.scores_folder());
    assert!(session.finish().is_err());
    assert_eq!((store.saves().len(), all_scores(&store).len()), (1, 0));
    drop(quota);
    assert!(matches!(session.close(), Closed::NothingToSave));
    assert_eq!((store.saves().len(), all_scores(&store).len()), (0, 1));
}

#[test]
fn zeros_over_any_end_of_a_killed_game_cost_only_the_moves_under_them() {
    let (_folder, store) = empty_store();
    let mut session = Session::new(free_walk(), Some(&store));
    let mut lengths = Vec::new();
    for _ in 0..6 {
        session.act(&Move::Rest).unwrap();
        lengths.push(saved_bytes(&store).len());
    }
    for from in (lengths[0]..lengths[5]).step_by(cases(23, 1)) {
        let mut save = saved_bytes(&store);
        save[from..].fill(0);
        let whole_moves = lengths.iter().filter(|&&length| length <= from).count() as u32;
        assert_eq!(GAMES.parse_save(&save).unwrap().progress().turns, whole_moves);
    }
}

#[test]
fn listing_a_killed_game_plays_none_of_its_moves() {
    let (_folder, store) = empty_store();
    let mut session = Session::new(free_walk(), Some(&store));
    (0..9).for_each(|_| drop(session.act(&Move::Rest).unwrap()));
    let (path, progress) = (only_save(&store), session.progress());
    drop(session);
    // Playing this move would fail.
    let stamp = Stamp { turns: 77, ..Stamp::of(&free_walk()) };
    let step = format::encode(&Step::Act(Vec::new().into(), stamp));
    fs::write(path, [saved_bytes(&store), format::record(format::STEP, &step)].concat()).unwrap();
    assert_eq!(
        *store.unfinished()[0].progress.as_ref().unwrap(),
        Progress { turns: 77, ..progress }
    );
}

#[test]
fn going_on_to_another_game_keeps_a_score_that_was_waiting_for_room() {
    let (_folder, store) = empty_store();
    let mut session = begun(&store);
    session.resign();
    let quota = over_quota(&store.scores_folder());
    assert!(session.finish().is_err());
    drop((quota, session));
    assert_eq!((store.saves().len(), all_scores(&store).len()), (0, 1));
}

#[test]
fn a_save_stays_until_its_replay_is_written() {
    let (_folder, store) = empty_store();
    let mut session = begun(&store);
    let quota = over_quota(&store.replays_folder());
    resign(&mut session);
    assert!(session.take_notices()[0].contains("replay could not be written"));
    assert!(matches!(session.close(), Closed::NoReplay { .. }));
    let score = all_scores(&store);
    assert_eq!((store.saves().len(), score.len()), (1, 1));

    drop(quota);
    resumed::<CaveGame>(&store).finish().unwrap();
    assert_eq!((store.saves().len(), all_scores(&store)), (0, score));
    assert!(GAMES.verify(&Replay::parse(&latest_replay(&store)).unwrap()).is_ok());
}

#[test]
fn a_loose_copy_in_the_temporary_folder_is_brought_home() {
    let (folder, store) = empty_store();
    adopt(&store, &sample("cave", 2, "save"));
    let home = only_save(&store);
    let newest = rescue_a_turn(&store);
    let copy = only_save(&store);
    let name = format!("{}-adopted.save", store::stem(copy.parent().unwrap()));
    fs::rename(copy, folder.path().join(name)).unwrap();
    assert!(whole(&resumed::<CaveGame>(&store)) == newest);
    assert_eq!(store.saves(), [home]);
}

#[cfg(unix)]
#[test]
fn another_user_cannot_lock_a_rescued_copy() {
    use std::os::unix::fs::MetadataExt;
    let (_folder, store) = empty_store();
    adopt(&store, &sample("cave", 2, "save"));
    rescue_a_turn(&store);
    let copy = only_save(&store);
    let private_folder = copy.parent().unwrap().metadata().unwrap();
    assert_eq!(private_folder.mode() & 0o777, 0o700);

    // Only root can give a file to another user.
    let lock = fs::File::create(store::with_suffix(&copy, ".lock")).unwrap();
    fs4::FileExt::lock(&lock).unwrap();
    assert!(store::is_in_use(&copy));
    if std::os::unix::fs::fchown(&lock, Some(private_folder.uid() + 1), None).is_ok() {
        GAMES.resume(&store, &copy).unwrap();
        assert!(!copy.parent().unwrap().exists());
    }
}
