//! Each built-in hunter lacks what it should, and nothing else.

use super::explorer::Explorer;
use super::{Hunter, Plan, Skills};
use crate::dice::Dice;
use crate::game::{Game, Move};
use crate::games::hunt::classic::bot::{MOST_FIGHTING_TURNS, MonsterFighter};
use crate::games::hunt::rules::{Action, Hunt, Rules, View};
use crate::games::sim;
use crate::testing::cases;
use rayon::prelude::*;
use std::collections::BTreeSet;

#[test]
fn skill_pays_and_nobody_gets_stuck() {
    let tally = |skills| {
        let tally = sim::run(cases(1, 12), 1, |seed| {
            Ok::<_, ()>(sim::hunt(
                Hunt::classic(seed).won_by(cases(2, Rules::classic().wumpuses)),
                skills,
            ))
        })
        .unwrap();
        assert_eq!(tally.stuck, 0);
        tally
    };
    // One game says nothing about win rates, so the sample compares only the two extremes.
    if cases(true, false) {
        assert_eq!([Skills::CAREFUL, Skills::BLIND].map(|skills| tally(skills).wins), [1, 0]);
        return;
    }
    let [careful, no_shots, no_inference, blind, guesser] =
        [Skills::CAREFUL, Skills::NO_SHOTS, Skills::NO_INFERENCE, Skills::BLIND, Skills::GUESSER]
            .map(tally);
    assert!(
        careful.wins >= 11 && careful.hunt.shots_at_monsters >= careful.hunt.caves,
        "{careful:?}"
    );
    // Each has a floor too: a bot that throws games away proves nothing about its missing skill.
    assert!((6..careful.wins).contains(&no_shots.wins), "{no_shots:?}");
    assert_eq!(no_shots.hunt.shots_at_monsters, 0);
    assert!((5..=9).contains(&no_inference.wins), "{no_inference:?}");
    assert!(no_inference.hunt.stairs_taken > 3 * careful.hunt.stairs_taken, "{no_inference:?}");
    assert!(guesser.wins >= 9, "{guesser:?}");
    assert!(blind.wins == 0 && blind.hunt.caves >= blind.games + 6, "{blind:?}");
}

#[test]
fn a_hunter_with_no_inference_and_no_spare_oil_does_not_ride_the_bats_for_ever() {
    let seeds = [9_060_384_754_756_947_060, 9_060_384_754_756_947_593];
    for seed in seeds.into_iter().take(cases(1, 2)) {
        let tally = sim::hunt(Hunt::classic(seed), Skills::NO_INFERENCE);
        assert!(tally.stuck == 0 && tally.turns < 10_000, "seed {seed}: {}", tally.turns);
    }
}

/// What is wrong with `action`, if it is done with no monster in view and a safe move at hand.
fn lapse(view: &View, action: &Action) -> Option<&'static str> {
    let has_a_safe_move = view.targets().is_empty() && view.adviser().without_risk().is_some();
    let is_plain = || view.adviser().with_odds(view.notes.rough_odds()).without_risk().is_some();
    let odds = has_a_safe_move.then(|| view.notes.odds())?;
    let lairs = odds.possible(crate::cave::Hazard::Wumpus);
    let lapse = match action {
        Action::ShootRooms(flight) if lairs.lie_on(flight) => return None,
        Action::ShootRooms(_) if view.spare_oil() > 0 => "guesses",
        Action::ShootRooms(_) => "bets the last oil",
        Action::Move(Move::Ascend | Move::Descend) if view.dropped_arrow.is_none() => {
            "gives up a cave"
        }
        Action::Move(Move::Step(dir)) => {
            view.room_at(view.cells.you + *dir).filter(|&room| !odds.safe().contains(room))?;
            "walks into danger"
        }
        _ => return None,
    };
    Some(if is_plain() { lapse } else { "misses a think" })
}

/// The lapses of the first caves of a few runs.
fn lapses(skills: Skills) -> Vec<&'static str> {
    let run = |seed| {
        let (mut hunt, mut hunter) = (Hunt::classic(seed), Hunter::new(skills, Dice::new(0)));
        let mut lapses = Vec::new();
        while hunt.progress().ending.is_none() && hunt.progress().level <= cases(2, 3) {
            let action = hunter.choose(&hunt.known());

            if hunt.is_undo_point(&action) {
                lapses.extend(lapse(&hunt.known(), &action));
            }
            hunt.act(&action).unwrap();
        }
        lapses
    };
    (0..cases(1, 6)).into_par_iter().flat_map(run).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn each_hunter_lapses_only_where_it_lacks_a_skill() {
    assert_eq!(lapses(Skills::CAREFUL), [""; 0]);
    assert_eq!(lapses(Skills::NO_INFERENCE), ["misses a think"]);
    // A lapse in a place that needs a think is counted as that, whatever its cause.
    for (skills, expected) in [(Skills::GUESSER, "guesses"), (Skills::BLIND, "walks into danger")] {
        let mut lapses = lapses(skills);
        lapses.retain(|&lapse| lapse != "misses a think");
        assert_eq!(lapses, [expected]);
    }
}

#[test]
fn a_fight_that_goes_round_in_circles_is_given_up() {
    let hunt = (0..)
        .map(|seed| Hunt::starting_in(3, Rules::classic(), seed))
        .find_map(first_fight)
        .unwrap();
    let (view, mut fighter) = (hunt.known(), MonsterFighter::new(Skills::CAREFUL));
    let plan = Explorer::new(Skills::CAREFUL).plan(&view);
    let plan = Plan { action: Action::ShootRooms(Vec::new()), ..plan };
    let mut gives_up =
        |_: &u32| fighter.choose(&view, plan.clone(), &mut Dice::new(0)) == plan.action;
    assert_eq!((0..4000).find(&mut gives_up), Some(MOST_FIGHTING_TURNS));
}

/// The hunt when an awake monster first stands next to the hunter.
fn first_fight(mut hunt: Hunt) -> Option<Hunt> {
    let mut hunter = Hunter::new(Skills::CAREFUL, Dice::new(0));
    while hunt.known().killer(&Action::Move(Move::Rest)).is_none() {
        let action = hunter.choose(&hunt.known());
        hunt.act(&action).ok()?;
    }
    Some(hunt)
}
