//! Each built-in hunter lacks what it should, and nothing else.

use super::*;
use crate::game::{Game, Move};
use crate::games::hunt::rules::{Hunt, HuntAction};
use crate::games::sim;
use rayon::prelude::*;
use std::collections::BTreeSet;

#[test]
fn skill_pays_and_nobody_gets_stuck() {
    let tally = |skills| {
        let tally =
            sim::run(12, 1, |seed| Ok::<_, ()>(sim::hunt(Hunt::new(seed), skills))).unwrap();
        assert_eq!(tally.stuck, 0);
        tally
    };
    let [careful, no_shots, no_inference, blind, guesser] =
        [Skills::CAREFUL, Skills::NO_SHOTS, Skills::NO_INFERENCE, Skills::BLIND, Skills::GUESSER]
            .map(tally);
    assert!(careful.wins >= 11 && careful.shots_at_monsters >= careful.caves, "{careful:?}");
    // Each has a floor too: a bot that throws games away proves nothing about its missing skill.
    assert!((6..careful.wins).contains(&no_shots.wins), "{no_shots:?}");
    assert_eq!(no_shots.shots_at_monsters, 0);
    assert!((5..=9).contains(&no_inference.wins), "{no_inference:?}");
    assert!(no_inference.stairs_taken > 3 * careful.stairs_taken, "{no_inference:?}");
    assert!(guesser.wins >= 9, "{guesser:?}");
    assert!(blind.wins == 0 && blind.caves >= blind.games + 6, "{blind:?}");
}

#[test]
fn a_hunter_with_no_inference_and_no_spare_oil_does_not_ride_the_bats_for_ever() {
    for seed in [9_060_384_754_756_947_060, 9_060_384_754_756_947_593] {
        let tally = sim::hunt(Hunt::new(seed), Skills::NO_INFERENCE);
        assert!(tally.stuck == 0 && tally.turns < 10_000, "seed {seed}: {}", tally.turns);
    }
}

/// What is wrong with `deed`, if it is done with no monster in view and a safe move at hand.
fn lapse(view: &HuntView, deed: &Deed) -> Option<&'static str> {
    let has_a_safe_move = view.targets().is_empty() && view.adviser().without_risk().is_some();
    let is_plain = || view.adviser().with_odds(view.notes.rough_odds()).without_risk().is_some();
    let odds = has_a_safe_move.then(|| view.notes.odds())?;
    let lairs = odds.possible(crate::cave::Hazard::Wumpus);
    let lapse = match deed {
        Deed::ShootRooms(flight) if lairs.lie_on(flight) => return None,
        Deed::ShootRooms(_) if view.spare_oil() > 0 => "guesses",
        Deed::ShootRooms(_) => "bets the last oil",
        Deed::Move(Move::Ascend | Move::Descend) if view.arrow.is_none() => "gives up a cave",
        Deed::Move(Move::Step(dir)) => {
            view.room_at(view.cells.you + *dir).filter(|&it| !odds.safe().contains(it))?;
            "walks into danger"
        }
        _ => return None,
    };
    Some(if is_plain() { lapse } else { "misses a think" })
}

/// The lapses of the first three caves of a few runs.
fn lapses(skills: Skills) -> Vec<&'static str> {
    let run = |seed| {
        let (mut hunt, mut hunter) = (Hunt::new(seed), Hunter::new(skills, Dice::new(0)));
        let mut lapses = Vec::new();
        while hunt.progress().ending.is_none() && hunt.progress().level <= 3 {
            let deed = hunter.choose(&hunt.known());
            let action = HuntAction { deed, insist: true };
            if hunt.is_undo_point(&action) {
                lapses.extend(lapse(&hunt.known(), &action.deed));
            }
            hunt.act(&action).unwrap();
        }
        lapses
    };
    (0..6).into_par_iter().flat_map(run).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn each_hunter_lapses_only_where_it_lacks_a_skill() {
    assert_eq!(lapses(Skills::CAREFUL), [""; 0]);
    assert_eq!(lapses(Skills::NO_INFERENCE), ["misses a think"]);
    // A lapse in a place that needs a think is counted as that, whatever its cause.
    for (skills, expected) in [(Skills::GUESSER, "guesses"), (Skills::BLIND, "walks into danger")] {
        let mut lapses = lapses(skills);
        lapses.retain(|&it| it != "misses a think");
        assert_eq!(lapses, [expected]);
    }
}

#[test]
fn a_fight_that_goes_round_in_circles_is_given_up() {
    let hunt = (0..).map(|seed| Hunt::starting_in(3, seed)).find_map(first_fight).unwrap();
    let (view, mut fighter) = (hunt.known(), Brawler::new(Skills::CAREFUL));
    let wish = Explorer::new(Skills::CAREFUL).wish(&view);
    let wish = wish::Wish { deed: Deed::ShootRooms(Vec::new()), ..wish };
    let mut gives_up =
        |_: &u32| fighter.choose(&view, wish.clone(), &mut Dice::new(0)) == wish.deed;
    assert_eq!((0..4000).find(&mut gives_up), Some(fight::STAMINA));
}

/// The hunt when an awake monster first stands next to the hunter.
fn first_fight(mut hunt: Hunt) -> Option<Hunt> {
    let mut hunter = Hunter::new(Skills::CAREFUL, Dice::new(0));
    while hunt.known().killer(&Deed::Move(Move::Rest)).is_none() {
        let deed = hunter.choose(&hunt.known());
        hunt.act(&HuntAction { deed, insist: true }).ok()?;
    }
    Some(hunt)
}
