//! Undo gives back exactly the state before, dice and all.

use super::*;
use proptest::prelude::*;

/// Plays and undoes at random beside a plain list of whole states, then undoes all that it can.
fn check_against_copies<G: Playable>(seed: u64, steps: usize, undo_odds: usize) {
    let (mut session, mut dice) = (Session::new(G::dealt(seed), None), Dice::new(!seed));
    let mut copies: Vec<Vec<u8>> = Vec::new();
    for _ in 0..steps {
        let (before, progress) = (format::encode(session.game()), session.progress());
        if progress.ending.is_some_and(Ending::is_win) {
            return assert!(!session.undo(), "a win was undone");
        }
        if progress.ending.is_some() || dice.one_in(undo_odds) {
            assert_eq!(session.undo(), !copies.is_empty());
            assert!(format::encode(session.game()) == copies.pop().unwrap_or(before));
            continue;
        }
        let action = session.game().any_action(&mut dice);
        let is_undo_point = session.game().is_undo_point(&action);
        match session.act(&action) {
            Err(_) => assert!(format::encode(session.game()) == before, "a refusal changed it"),
            Ok(_) if session.progress().level != progress.level => copies.clear(),
            Ok(_) => copies.extend(is_undo_point.then_some(before)),
        }
    }
    if !session.progress().ending.is_some_and(Ending::is_win) {
        for copy in copies.into_iter().rev() {
            assert!(session.undo() && format::encode(session.game()) == copy);
        }
    }
    assert!(!session.undo());
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(cases(20, 200)))]

    #[test]
    fn undo_restores_any_state_of_the_cave(seed: u64, steps in 1..60usize) {
        check_against_copies::<CaveGame>(seed, steps, 4);
    }
}

proptest! {
    #![proptest_config(config(cases(1, 12)))]

    #[test]
    fn undo_restores_any_state_of_the_hunt(seed: u64, steps in 100..300usize) {
        check_against_copies::<Hunt>(seed, steps, 60);
    }

    #[test]
    fn the_stack_holds_states_of_any_sizes(
        shapes in prop::collection::vec((0..100_000usize, 1..=255u8), 1..8),
    ) {
        let state = |&(size, period): &(usize, u8)| (0..period).cycle().take(size).collect();
        let mut stack = UndoStack::default();
        shapes.iter().map(state).for_each(|state| stack.push(state));
        prop_assert!(std::iter::from_fn(|| stack.pop()).eq(shapes.iter().rev().map(state)));
    }
}

#[test]
fn undo_cannot_roll_the_dice_again() {
    for seed in 0..cases(10, 50) {
        let (mut session, mut dice) = (Session::new(CaveGame::dealt(seed), None), Dice::new(seed));
        while session.progress().ending.is_none() {
            let action = session.game().any_action(&mut dice);
            let Ok(events) = session.act(&action) else { continue };
            if session.undo() {
                assert_eq!(session.act(&action), Ok(events));
            }
        }
    }
}

#[test]
fn the_dungeon_and_a_resigned_game_have_no_undo() {
    let mut dungeon = Session::new(DungeonGame::dealt(1), None);
    play_on(&mut dungeon, &mut Dice::new(1));
    let mut cave = Session::new(CaveGame::dealt(1), None);
    play_on(&mut cave, &mut Dice::new(1));
    cave.resign();
    assert!(!dungeon.undo() && !cave.undo());
}

#[test]
fn each_state_keeps_the_format_that_it_was_written_in() {
    let old = SaveFile::read(&samples::sample("cave", 1, "save")).unwrap();
    let mut stack = old.snapshot.past().unwrap().undo;
    stack.push(vec![2]);
    assert_eq!(stack.peek(), Some((format::SAVE.version, &[2][..])));
    stack.pop();
    assert_eq!(stack.peek().unwrap().0, 1);
}
