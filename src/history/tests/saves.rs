//! What a save holds after a crash at any point, and which files are refused.

use super::*;

/// A save with a snapshot, a journal and a closing snapshot, and the state at each of its lengths.
fn written<G: Playable>() -> (Vec<u8>, Vec<(usize, Vec<u8>)>) {
    let (_folder, store) = empty_store();
    let (mut session, mut dice) = (Session::new(G::dealt(1), Some(&store)), Dice::new(1));
    let (mut stages, unplayed) = (Vec::new(), whole(&session));
    for step in 0..8 {
        match step {
            2 => session.remember("Something stirs."),
            4 => _ = session.undo(),
            6 => session.mark(Mark::Hint),
            _ => play_on(&mut session, &mut dice),
        }
        stages.push((saved_bytes(&store).len(), whole(&session)));
    }
    assert!(matches!(session.close(), Closed::Saved));
    let save = saved_bytes(&store);
    let (_, _, mut records) = format::SAVE.open(&save).unwrap();
    records.read().unwrap();
    stages.insert(0, (records.at, unplayed));
    (saved_bytes(&store), stages)
}

/// Every byte of a small save; of a large one a sample, mostly from the journal.
fn places(save: &[u8], stages: &[(usize, Vec<u8>)]) -> impl Iterator<Item = usize> + use<> {
    let (length, journal) = (save.len(), stages[0].0 - 20..stages[stages.len() - 1].0 + 20);
    let (stride, journal_stride) = if length < 10_000 { (1, 1) } else { (9973, 23) };
    let is_picked =
        move |at: &usize| at % stride == 0 || journal.contains(at) && at % journal_stride == 0;
    (0..length).filter(move |at| is_picked(at) || *at < 40).step_by(cases(17, 1))
}

fn check_every_cut<G: Playable>() {
    let (save, stages) = written::<G>();
    for cut in places(&save, &stages).chain([save.len() - 1, save.len()]) {
        let last_good = stages.iter().rfind(|(length, _)| *length <= cut).map(|(_, state)| state);
        let read = whole_in::<G>(&save[..cut]).ok();
        assert!(read.as_ref() == last_good, "cut at {cut} of {}", save.len());
    }
}

#[test]
fn a_write_cut_at_any_byte_leaves_the_last_good_state() {
    check_every_cut::<CaveGame>();
    check_every_cut::<DungeonGame>();
    check_every_cut::<Hunt>();
}

#[test]
fn play_goes_on_after_a_cut_record_or_a_tail_that_never_reached_the_disk() {
    let (save, stages) = written::<CaveGame>();
    let (good, state) = &stages[2];
    for tail in [&save[*good..good + 5], &save[*good..good + 14], &[0; 4096]] {
        let (folder, store) = empty_store();
        let path = folder.path().join("torn.save");
        fs::write(&path, [&save[..*good], tail].concat()).unwrap();
        let mut session = resumed_from::<CaveGame>(&store, &path);
        assert!(whole(&session) == *state);
        play_on(&mut session, &mut Dice::new(2));
        let saved = whole_in::<CaveGame>(&fs::read(&path).unwrap()).unwrap();
        assert!(saved == whole(&session));
    }
}

#[test]
fn damage_to_any_byte_is_refused() {
    let (save, stages) = written::<CaveGame>();
    for at in places(&save, &stages) {
        for flip in [0x01, 0x20, 0xff] {
            let mut damaged = save.clone();
            damaged[at] ^= flip;
            // A last byte of zero is what a power cut leaves.
            let is_torn = damaged.ends_with(&[0]);
            assert!(is_torn || GAMES.parse_save(&damaged).is_err(), "byte {at} ^ {flip:#x}");
        }
    }
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_file_alone() {
    let (save, stages) = written::<CaveGame>();
    let records = &save["whomp-save 2 cave\n".len()..];
    let second_record = stages[0].0;
    let damaged_second = format!("damaged at byte {second_record}");
    for (bytes, cause) in [
        ([b"whomp-save 3 chess\n", records].concat(), "newer whomp (format 3"),
        ([b"whomp-save 2 hunt\n", records].concat(), "a game that cannot be"),
        ([&save[..second_record], b"a line that an editor added"].concat(), &damaged_second),
        (save[..40].to_vec(), "ends before its first snapshot"),
        (b"Dear diary\n".to_vec(), "not a whomp save"),
    ] {
        let (folder, store) = empty_store();
        let path = folder.path().join("bad.save");
        fs::write(&path, &bytes).unwrap();
        let refusal = GAMES.resume(&store, &path).err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn a_long_game_is_compacted_and_its_file_stays_whole() {
    let (_folder, store) = empty_store();
    let (mut session, mut dice) = (Session::new(CaveGame::dealt(1), Some(&store)), Dice::new(1));
    play_on(&mut session, &mut dice);
    let (path, mut length, mut is_compacted) = (only_save(&store), 0, false);
    while !is_compacted {
        assert!(length < 4 << 20, "the file only grows");
        // Long lines fill the journal in few steps, and pack into a small replay.
        session.remember(&"Hello. ".repeat(200));
        let new_length = path.metadata().unwrap().len();
        if new_length < length || dice.one_in(1000) {
            let contents = SaveFile::read(&path).unwrap();
            assert_eq!(contents.progress(), session.progress());
            assert!(whole(&Session::<CaveGame>::read(&contents).unwrap()) == whole(&session));
        }
        is_compacted = new_length < length;
        length = new_length;
    }
    play_on(&mut session, &mut dice);
    assert!(whole_in::<CaveGame>(&saved_bytes(&store)).unwrap() == whole(&session));
    session.close();
    assert!(SaveFile::read(&path).unwrap().journal.is_empty(), "resuming should replay nothing");
}

#[test]
fn a_game_with_no_move_leaves_no_save() {
    let (_folder, store) = empty_store();
    let mut session = Session::new(CaveGame::dealt(1), Some(&store));
    session.mark(Mark::Cheat);
    (0..600).for_each(|_| session.remember("Hello."));
    assert!(session.act(&CaveAction::Shoot(Vec::new())).is_err() && !session.undo());
    assert!(matches!(session.close(), Closed::NothingToSave));
    assert!(!store.saves_folder().exists());
}

#[test]
fn a_full_journal_brings_one_snapshot_and_then_starts_again() {
    let (_folder, store) = empty_store();
    let mut session = Session::new(CaveGame::dealt(1), Some(&store));
    play_on(&mut session, &mut Dice::new(1));
    (1..260).for_each(|_| session.remember("Hello."));
    assert_eq!(SaveFile::read(&only_save(&store)).unwrap().journal.len(), 4);
}
