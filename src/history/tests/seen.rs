//! A game whose cave this home has already been shown is marked.

use super::*;
use crate::games::cave::rules::CaveSetup;
use crate::games::hunt::rules::Rank;

fn is_marked<G: Game>(game: G, store: &Store) -> bool {
    Session::new(game, Some(store)).marks().eq([Mark::Seen])
}

#[test]
fn a_look_is_enough_whatever_the_flags() {
    let (_folder, store) = empty_store();
    assert!(!is_marked(CaveGame::dealt(1), &store));
    assert!(!is_marked(CaveGame::dealt(2), &store));
    let fair = CaveSetup { fair: true, ..Default::default() };
    assert!(is_marked(CaveGame::new(1, fair).unwrap(), &store));
    assert!(!is_marked(free_walk(), &store));
    assert!(is_marked(DungeonGame::dealt(1), &store));
}

#[test]
fn a_cave_that_was_laid_out_by_hand_shows_nothing_of_its_seed() {
    let (_folder, store) = empty_store();
    let setup = CaveSetup { layout: Some("20,14,1,12,2,3".parse().unwrap()), ..Default::default() };
    let mut session = Session::new(CaveGame::new(1, setup).unwrap(), Some(&store));
    play_on(&mut session, &mut Dice::new(1));
    resign(&mut session);
    assert!(!is_marked(CaveGame::dealt(1), &store));
}

#[test]
fn scouting_marks_the_daily_hunt_before_it_or_during_it() {
    let date: Day = "2027-01-31".parse().unwrap();
    let scout = |rank, store: &Store| is_marked(Hunt::ranked(rank, date.seed()), store);
    let begin = |store: &Store| daily_hunt(date, Some(store)).unwrap();
    let (_folder, store) = empty_store();
    scout(Rank::Hunter, &store);
    assert!(begin(&store).marks().eq([Mark::Seen]));

    let (_folder, store) = empty_store();
    scout(Rank::Novice, &store);
    let mut session = begin(&store);
    assert!(session.marks().eq([]), "another rank has other caves");
    assert!(scout(Rank::Hunter, &store));
    resign(&mut session);
    assert_eq!(all_scores(&store)[0].marks, [Mark::Seen].into());
    assert!(GAMES.verify(&Replay::parse(&latest_replay(&store)).unwrap()).is_ok());
}

#[test]
fn a_save_or_a_score_counts_without_the_folder_of_seen_games() {
    for is_finished in [false, true] {
        let (_folder, store) = empty_store();
        let mut session = begun(&store);
        if is_finished {
            resign(&mut session);
        }
        fs::remove_dir_all(store.seen_folder()).unwrap();
        assert!(is_marked(CaveGame::dealt(1), &store));
    }
}

#[test]
fn a_game_that_is_only_resumed_is_not_marked() {
    let (_folder, store) = empty_store();
    begun(&store).close();
    resign(&mut resumed::<CaveGame>(&store));
    assert!(all_scores(&store)[0].marks.is_empty());
}
