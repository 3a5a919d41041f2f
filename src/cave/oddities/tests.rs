//! The pit rules, checked against lists of every layout.

use super::Oddity::{Echo, LowRoof, Mirror, Seam, Stench, Twins};
use super::*;
use crate::cave::advice::{Adviser, Intent};
use crate::cave::solver::{self, Grader};
use crate::cave::tests::{assert_odds, grid, meet};
use crate::cave::{Cave, Deal, Hazards, Notes};
use crate::dice::Dice;
use crate::testing::cases;
use std::collections::BTreeMap;

/// The grid without three of its tunnels.
fn broken_grid() -> Map {
    let is_cut = |a: Room, b: Room| {
        let ends = (a.min(b).index() + 1, a.max(b).index() + 1);
        [(2, 7), (8, 9), (13, 18)].contains(&ends)
    };
    let grid = grid();
    Map::new(PerRoom::new(|room| grid.around(room).filter(|next| !is_cut(room, next)).to_vec()))
}

/// A deal with a pit rule and a quiet start. Any 24 seeds in a row have every rule on both grids,
/// with and without each of `low-roof` and `stench`.
fn ruled_deal(seed: u64) -> (Map, Oddities, Deal) {
    let mut oddities = vec![Oddity::PIT_RULES[seed as usize % 3]];
    if seed & 1 == 1 {
        oddities.push(LowRoof);
    }
    if seed & 2 == 2 {
        oddities.push(Stench);
    }
    let (map, oddities) = (if seed & 4 == 0 { grid() } else { broken_grid() }, oddities.into());
    let (grader, mut dice) = (Grader::new(&map, oddities), Dice::new(seed));
    loop {
        let deal = Deal::random_with(&map, oddities, &mut dice);
        if grader.starts_quietly(deal) {
            return (map, oddities, deal);
        }
    }
}

/// The cave each time that a player who never guesses has to think, in a cave with a pit rule.
pub fn thinks_with_a_pit_rule(seed: u64) -> Vec<Cave> {
    let (map, oddities, deal) = ruled_deal(seed);
    let mut cave = Cave::with_oddities(map, oddities, deal);
    let mut thinks = Vec::new();
    loop {
        let notes = cave.notes();
        let mut advice = Adviser::new(notes, None).with_odds(notes.rough_odds()).without_risk();
        if advice.is_none() {
            advice = Adviser::new(notes, None).without_risk();
            thinks.extend(advice.as_ref().map(|_| cave.clone()));
        }
        match advice {
            Some(advice) if advice.goal == Intent::Explore => cave.stand_in(advice.room),
            _ => return thinks,
        }
    }
}

/// The cave after each move of a reckless player, in a cave with a pit rule and a third of its
/// rooms drowned. The player calms some of those, and walks through the others. Now and
/// then the Wumpus comes nearer.
pub fn wander_among_dens(seed: u64) -> Vec<Cave> {
    let (map, oddities, deal) = ruled_deal(seed);
    let (mut cave, mut dice) = (Cave::with_oddities(map, oddities, deal), Dice::new(seed));
    cave.drown(Rooms::ALL.iter().filter(|_| dice.one_in(3)).collect());
    let mut caves = Vec::new();
    while caves.len() < 20 {
        let next = (cave.map().around(cave.here()) - cave.hazards().pits).to_vec();
        let Some(room) = dice.pick(&next) else { break };
        if meet(&mut cave, room, dice.one_in(10), &mut dice).is_none() {
            break;
        }
        if dice.one_in(3) {
            cave.calm(cave.here());
        }
        caves.push(cave.clone());
    }
    caves
}

/// The rules again, by rows and columns and without the code under test.
pub fn obeys(map: &Map, oddities: Oddities, pits: Rooms) -> bool {
    let [a, b] = pits.to_vec()[..] else { panic!("{pits:?} is not two pits") };
    let [(a_row, a_column), (b_row, b_column)] =
        [a, b].map(|pit| (pit.index() / 5, pit.index() % 5));
    (!oddities.has(Mirror) || (a_row + b_row == 3 && a_column + b_column == 4))
        && (!oddities.has(Seam) || a_row == b_row || a_column == b_column)
        && (!oddities.has(Twins) || map.around(a).contains(b))
}

#[test]
fn each_rule_says_where_the_other_pit_may_be() {
    let others = |rule, map: &Map| {
        crate::cave::list(Oddities::of(&[rule]).other_pit(map, Room::of(8)).iter())
    };
    assert_eq!(others(Mirror, &grid()), "13");
    assert_eq!(others(Seam, &broken_grid()), "3 6 7 9 10 13 18");
    assert_eq!(others(Twins, &grid()), "3 7 9 13");
    assert_eq!(others(Twins, &broken_grid()), "3 7 13");
}

#[test]
fn a_deal_obeys_its_rule_and_every_pair_of_pits_is_as_likely() {
    let (map, mut dice) = (broken_grid(), Dice::new(1));
    for (rule, pairs) in [(Mirror, 10), (Seam, 70), (Twins, 28)] {
        let (oddities, mut counts) = (Oddities::of(&[rule]), BTreeMap::new());
        for _ in 0..pairs * 60 {
            let pits = Deal::random_with(&map, oddities, &mut dice).hazards.pits;
            assert!(obeys(&map, oddities, pits), "{rule:?}: {pits:?}");
            *counts.entry(pits).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), pairs);
        assert!(counts.values().all(|count| (30..=90).contains(count)), "{counts:?}");
    }
}

#[test]
fn with_no_pit_rule_a_deal_rolls_the_usual_dice() {
    let (mut usual, mut dice) = (Dice::new(7), Dice::new(7));
    let oddities = Oddities::of(&[Mirror, LowRoof, Stench]).without_pit_rule();
    assert_eq!(oddities, Oddities::of(&[LowRoof, Stench]));
    for _ in 0..50 {
        assert_eq!(Deal::random_with(&grid(), oddities, &mut dice), Deal::random(&mut usual));
    }
}

#[test]
fn a_save_keeps_one_pit_rule_and_is_refused_with_two_or_with_an_echo() {
    let reopen = |oddities: &[Oddity]| {
        let notes = Notes::new(grid(), Oddities::of(oddities), Room::of(1));
        serde_json::from_str::<Notes>(&serde_json::to_string(&notes).unwrap())
    };
    assert_eq!(reopen(&[Seam, Stench]).unwrap().oddities().pit_rule(), Some(Seam));
    assert!(reopen(&[Mirror, Twins]).is_err() && reopen(&[Echo, Seam]).is_err());
}

#[test]
fn the_grader_solves_just_the_deals_that_the_exact_odds_do() {
    let mut need_the_rule = 0;
    for seed in 0..cases(72, 2400) {
        let (map, oddities, deal) = ruled_deal(seed);
        let solution = Grader::new(&map, oddities).grade(deal);
        let by_odds = solver::solve_from(Cave::with_oddities(map.clone(), oddities, deal));
        assert_eq!(solution.is_some(), by_odds.is_some(), "seed {seed}");

        let without = Grader::new(&map, oddities.without_pit_rule()).grade(deal);
        match (solution, without) {
            (Some(with), Some(without)) => assert_eq!(with.thinks == 0, without.thinks == 0),
            (Some(with), None) => {
                assert!(with.thinks > 0, "seed {seed}");
                need_the_rule += 1;
            }
            (None, without) => assert_eq!(without, None, "seed {seed}"),
        }
    }
    assert!(need_the_rule > cases(3, 100), "{need_the_rule}");
}

/// Walks each solution while keeping a list of every layout that fits what has been sensed.
#[test]
fn the_odds_and_each_step_of_a_solution_agree_with_a_list_of_every_layout() {
    let needs_the_rule = |(map, oddities, deal): &(Map, Oddities, Deal)| {
        Grader::new(map, *oddities).grade(*deal).is_some()
            && Grader::new(map, oddities.without_pit_rule()).grade(*deal).is_none()
    };
    for first_seed in 0..cases(3, 48) {
        let mut deals = (first_seed..).step_by(48).map(ruled_deal);
        let (map, oddities, deal) = deals.find(needs_the_rule).unwrap();
        let solution = Grader::new(&map, oddities).grade(deal).unwrap();

        // The start is quiet, so no hazard is in it or next to it.
        let free = !(map.around(deal.you) | deal.you);
        let mut layouts = Vec::new();
        for pits in free.pairs().filter(|&pits| obeys(&map, oddities, pits)) {
            for bats in (free - pits).pairs() {
                for wumpus in (free - pits - bats).iter() {
                    layouts.push((Hazards { wumpus, pits, bats }, 1.0));
                }
            }
        }
        let mut cave = Cave::with_oddities(map.clone(), oddities, deal);
        for &room in &solution.rooms {
            assert!(layouts.iter().all(|(layout, _)| !layout.rooms().contains(room)), "{deal}");
            cave.stand_in(room);
            let (range, sensed) = (oddities.sense_range(&map, room), cave.notes().warnings_here());
            layouts.retain(|(layout, _)| range.warnings(layout) == sensed);
            if layouts.len() < cases(3_000, usize::MAX) {
                assert_odds(cave.notes(), &layouts, 1e-9);
            }
        }
        let lairs: Rooms = layouts.iter().map(|(layout, _)| layout.wumpus).collect();
        assert!(cave.notes().flight_through(lairs, solution.shot_from).is_some(), "{deal}");
    }
}
