//! A replay shows the game that was played and no other, and only a true one passes its check.

use super::rules::Altered;
use super::samples::sample;
use super::*;
use crate::history::check::{self, Start};

fn check(replay: &[u8]) -> Result<Start, ReplayError> {
    Ok(GAMES.verify(&Replay::parse(replay)?)?.start)
}

/// Plays with undos, quits and crashes, and then holds every position against what was played.
fn check_whole_game<G: Playable>(game: G, moves: usize) {
    let (_folder, store) = empty_store();
    let (mut session, mut dice) = (Session::new(game, Some(&store)), Dice::new(5));
    let mut states = vec![format::encode(session.game())];
    session.remember("0");
    for nth in 1..=moves {
        if !(dice.one_in(25) && session.undo()) {
            play_on(&mut session, &mut dice);
        }
        session.remember(&nth.to_string());
        states.push(format::encode(session.game()));
        if nth % 70 == 0 {
            if nth % 140 == 0 {
                session.close();
            }
            drop(session);
            session = resumed(&store);
            assert_eq!(session.messages().last(), Some(nth.to_string().as_str()));
        }
    }
    resign(&mut session);

    let replay = latest_replay(&store);
    assert_eq!(check(&replay).unwrap(), Start::FromSeed);
    let mut playback = watch::<G>(&replay);
    let assert_at = |playback: &Playback<G>, position: usize| {
        assert_eq!((playback.position(), playback.jump()), (position, None));
        assert!(format::encode(playback.truth()) == states[position], "move {position}");
        assert!(playback.said().eq([position.to_string().as_str()]));
        assert_eq!(playback.messages().count(), position + 1);
    };
    for position in 0..=moves {
        assert_at(&playback, position);
        assert_eq!(playback.forward(), position < moves);
    }
    assert_eq!(playback.progress(), session.progress());
    for position in (0..cases(2, 12)).map(|_| 1 + dice.below(moves)) {
        playback.seek(position);
        assert_at(&playback, position);
        playback.seek(position - 1);
        assert_at(&playback, position - 1);
    }
}

#[test]
fn a_replay_holds_every_state_across_undos_quits_and_crashes() {
    check_whole_game(CaveGame::dealt(1), cases(150, 300));
    check_whole_game(free_walk(), cases(80, 300));
    check_whole_game(Hunt::dealt(2), cases(20, 150));
}

fn replay_of_resting(turns: u32) -> Vec<u8> {
    let (_folder, store) = empty_store();
    let mut session = Session::new(free_walk(), Some(&store));
    (0..turns).for_each(|_| drop(session.act(&Move::Rest).unwrap()));
    resign(&mut session);
    latest_replay(&store)
}

#[test]
fn under_other_rules_it_plays_while_it_agrees_and_then_goes_to_a_snapshot() {
    let replay = replay_of_resting(300);
    let mut playback = watch::<Altered<7, true>>(&replay);
    let mut shown = Vec::new();
    while playback.forward() {
        assert_eq!(playback.progress().turns as usize, playback.position());
        assert_eq!(playback.jump().is_some(), playback.position() == 256);
        shown.push(playback.position());
    }
    assert!(shown.into_iter().eq((1..7).chain(256..=300)));
    playback.seek(255);
    assert_eq!((playback.position(), playback.jump().unwrap().wanted), (6, 255));
    let failure = check::verify::<Altered<7, true>>(&Replay::parse(&replay).unwrap());
    assert!(matches!(failure, Err(ReplayError::OtherRules { .. })));
}

/// A replay with sound checksums, of a game that was tampered with after so many moves.
fn forged(moves: usize, tamper: impl FnOnce(&mut Session<CaveGame>)) -> Vec<u8> {
    let (_folder, store) = empty_store();
    let (mut session, mut dice) = (Session::new(CaveGame::dealt(1), Some(&store)), Dice::new(1));
    (0..moves).for_each(|_| play_on(&mut session, &mut dice));
    session.mark(Mark::Cheat);
    tamper(&mut session);
    resign(&mut session);
    latest_replay(&store)
}

#[test]
fn the_check_finds_a_game_that_was_not_played() {
    assert!(check(&forged(3, |_| {})).is_ok());
    let hidden_help = forged(3, |session| session.timeline.past.marks.clear());
    assert!(matches!(check(&hidden_help), Err(ReplayError::Outcome)));
    let swapped_end = forged(3, |session| session.timeline.game = CaveGame::dealt(2));
    assert!(matches!(check(&swapped_end), Err(ReplayError::Snapshot(3))));
    let swapped_middle = forged(3, |session| {
        session.timeline.game = CaveGame::dealt(2);
        play_on(session, &mut Dice::new(1));
    });
    assert!(matches!(check(&swapped_middle), Err(ReplayError::Move(4))));

    let (_folder, store) = empty_store();
    let mut head_start = free_walk();
    head_start.act(&Move::Rest).unwrap();
    let mut session = Session::new(head_start, Some(&store));
    session.act(&Move::Rest).unwrap();
    resign(&mut session);
    assert!(matches!(check(&latest_replay(&store)), Err(ReplayError::Start)));
}

#[test]
fn a_replay_that_is_cut_damaged_or_missing_a_chapter_fails_its_check() {
    let replay = forged(3, |_| {});
    for at in (0..replay.len()).step_by(cases(17, 1)) {
        let mut damaged = replay.clone();
        damaged[at] ^= 0x20;
        assert!(check(&damaged).is_err() && check(&replay[..at]).is_err(), "byte {at}");
    }
    let replay = replay_of_resting(600);
    let (_, _, mut records) = format::REPLAY.open(&replay).unwrap();
    let mut start = records.at;
    while records.read().unwrap().is_some() {
        assert!(check(&[&replay[..start], &replay[records.at..]].concat()).is_err());
        start = records.at;
    }
}

#[test]
fn a_released_save_is_recorded_from_where_it_resumes() {
    let (_folder, store) = empty_store();
    adopt(&store, &sample("cave", 1, "save"));
    let mut session = resumed::<CaveGame>(&store);
    let turns = session.progress().turns;
    assert!(session.undo());
    play_on(&mut session, &mut Dice::new(1));
    resign(&mut session);
    let replay = latest_replay(&store);
    assert_eq!(check(&replay).unwrap(), Start::BeforeRecording);
    let mut playback = watch::<CaveGame>(&replay);
    assert_eq!((playback.progress().turns, playback.end()), (turns, 2));
    assert!(playback.forward());
    assert_eq!(playback.progress().turns, turns - 1);
}

#[test]
fn each_cave_of_a_hunt_can_be_jumped_to() {
    let (_folder, store) = empty_store();
    let (mut session, mut dice) = (Session::new(Hunt::dealt(2), Some(&store)), Dice::new(1));
    while session.progress().level < 2 {
        if session.progress().ending.is_some() {
            assert!(session.undo());
        }
        let _ = session.act(&session.game().any_action(&mut dice));
    }
    let (arrival, turns) = (session.timeline.past.moves as usize, session.progress().turns);
    resign(&mut session);
    let mut playback = watch::<Hunt>(&latest_replay(&store));
    assert_eq!(playback.arrivals(), [0, arrival]);
    playback.seek(arrival);
    assert_eq!((playback.progress().level, playback.progress().turns), (2, turns));
}

#[test]
fn a_tab_in_the_name_of_a_loaded_file_fails_no_check() {
    let (_folder, store) = empty_store();
    let flags = vec!["--load".into(), "my\tlevel".into()];
    let setup = DungeonSetup { monsters: Some(0), flags, ..Default::default() };
    let mut session = Session::new(DungeonGame::new(1, setup).unwrap(), Some(&store));
    session.act(&Move::Rest).unwrap();
    resign(&mut session);
    assert_eq!(check(&latest_replay(&store)).unwrap(), Start::ByHand);
}

#[test]
fn what_another_player_said_cannot_drive_the_terminal() {
    let replay = forged(1, |session| session.remember("\x1b[2Jboo"));
    let mut playback = watch::<CaveGame>(&replay);
    assert!(playback.forward() && playback.said().eq(["?[2Jboo"]));
}

#[test]
fn the_oldest_losses_make_room_first_and_named_files_never() {
    let (_folder, store) = empty_store();
    fs::create_dir(store.replays_folder()).unwrap();
    let names = ["how-i-lost", "a-won", "b-lost", "c-won", "d-lost", "e-lost"];
    for name in ["a", "b", "c", "d", "e"] {
        let ending = Some(if matches!(name, "a" | "c") { Ending::Whomped } else { Ending::Fell });
        let progress = Progress { ending, ..CaveGame::dealt(1).progress() };
        super::super::scores::add(&store, name, Score::new(progress, 0, BTreeSet::new())).unwrap();
    }
    let path = |name| store.replays_folder().join(format!("{name}.replay"));
    for (age, name) in (0..).zip(names) {
        let file = fs::File::create(path(name)).unwrap();
        file.set_len(10).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(age * 60))
            .unwrap();
    }
    for (room, gone) in [(40, "b-lost"), (30, "d-lost"), (20, "a-won"), (0, "c-won")] {
        let mut expected = replay_folder::list(&store).unwrap();
        expected.retain(|replay| *replay != path(gone));
        replay_folder::make_room(&store, &path("e-lost"), room);
        assert_eq!(replay_folder::list(&store).unwrap(), expected);
    }
}

#[test]
#[ignore = "it measures, and takes a while"]
fn a_hundred_thousand_turns() {
    let (_folder, store) = empty_store();
    let (mut session, mut dice) = (Session::new(free_walk(), Some(&store)), Dice::new(1));
    let clock = std::time::Instant::now;
    for lap in 1..=10 {
        let start = clock();
        while session.progress().turns < lap * 10_000 {
            let _ = session.act(&session.game().any_action(&mut dice));
        }
        let size = only_save(&store).metadata().unwrap().len();
        println!("{:?} a step, {} KiB", start.elapsed() / 10_000, size / 1024);
    }
    resign(&mut session);
    let (replay, start) = (latest_replay(&store), clock());
    let mut playback = watch::<DungeonGame>(&replay);
    println!("{} KiB open in {:?}", replay.len() / 1024, start.elapsed());
    let seeks = (0..200).map(|_| {
        let start = clock();
        playback.seek(dice.below(100_000));
        start.elapsed()
    });
    println!("slowest seek {:?}", seeks.max().unwrap());
    assert!(check(&replay).is_ok());
}

#[test]
fn a_daily_replay_must_have_the_seed_of_its_date() {
    let daily = Daily { date: "2027-01-31".parse().unwrap(), is_first_try: true };
    for (seed, is_true) in [(20_270_131, true), (1, false)] {
        let (_folder, store) = empty_store();
        resign(&mut Session::new_daily(CaveGame::dealt(seed), Some(&store), daily));
        assert_eq!(check(&latest_replay(&store)).is_ok(), is_true);
    }
}
