//! The deductions, checked against counts of every layout and against each other.

mod dens_and_noise;

pub use super::oddities::tests::{obeys, thinks_with_a_pit_rule, wander_among_dens};
pub use dens_and_noise::in_a_den;

use super::advice::{Adviser, Intent};
use super::solver::{self, Grader};
use super::*;
use crate::dice::Dice;
use crate::events::EventQueue;
use crate::testing::cases;
use Oddity::{Echo, LowRoof, Stench};
use rayon::prelude::*;

/// Five rooms by four, with all 31 tunnels.
pub fn grid() -> Map {
    let distance = |a: usize, b: usize| (a % 5).abs_diff(b % 5) + (a / 5).abs_diff(b / 5);
    let around = |room: Room| Rooms::ALL.filter(|other| distance(other.index(), room.index()) == 1);
    Map::new(PerRoom::new(|room| around(room).to_vec()))
}

/// One of the eight sets of oddities with no pit rule, by the low bits of `number`.
pub fn oddities(number: u64) -> Oddities {
    Vec::from_iter(
        [Echo, LowRoof, Stench].into_iter().filter(|&oddity| number >> oddity as u64 & 1 == 1),
    )
    .into()
}

/// Enters `room`, or shoots into it, under the classic rules. `None` if that is the end of you.
pub fn meet(cave: &mut Cave, room: Room, shoots: bool, dice: &mut Dice) -> Option<()> {
    let queue = &mut EventQueue::default();
    if shoots {
        if cave.probe(room) {
            return None;
        }
        cave.sound_out(room);
        wake_him(cave, queue, dice)?;
        cave.stand_in(cave.here());
        return Some(());
    }
    let mut fate = Fate::Dropped(room);
    while let Fate::Dropped(room) = fate {
        if cave.walk_in(room) {
            wake_him(cave, queue, dice)?;
        }
        fate = cave.meet_pit_or_bats(BatRule::Classic, queue, dice);
    }
    (fate == Fate::Unharmed).then_some(())
}

/// `None` if he eats you.
fn wake_him(cave: &mut Cave, queue: &mut EventQueue, dice: &mut Dice) -> Option<()> {
    cave.move_wumpus(WumpusRule::CLASSIC, queue, dice);
    if cave.wumpus_eats_you() { None } else { Some(()) }
}

/// The cave after each move of a reckless player, who steps into bats and shoots at random.
pub fn wander(seed: u64) -> impl Iterator<Item = Cave> {
    let mut dice = Dice::new(seed);
    let map = if seed & 8 == 0 { grid() } else { Map::classic() };
    let start = Cave::with_oddities(map, oddities(seed), Deal::random(&mut dice));
    let next = move |cave: &Cave| {
        let mut cave = cave.clone();
        let room = dice.pick(&(cave.map().around(cave.here()) - cave.hazards().pits).to_vec())?;
        meet(&mut cave, room, dice.one_in(10), &mut dice).map(|()| cave)
    };
    std::iter::successors(Some(start), next).take(30)
}

/// The cave after each new room of a player who never guesses, from a quiet start.
pub fn careful_play(seed: u64) -> impl Iterator<Item = Cave> {
    let mut dice = Dice::new(seed);
    let map = if seed & 24 == 24 { Map::classic() } else { grid() };
    let mut caves =
        (0..).map(|_| Cave::with_oddities(map.clone(), oddities(seed), Deal::random(&mut dice)));
    let next = |cave: &Cave| {
        let (notes, mut cave) = (cave.notes(), cave.clone());
        let plain = Adviser::new(notes, None).with_odds(notes.rough_odds()).without_risk();
        let advice = plain.or_else(|| Adviser::new(notes, None).without_risk())?;
        cave.stand_in(advice.room);
        (advice.goal == Intent::Explore).then_some(cave)
    };
    std::iter::successors(caves.find(|cave| cave.notes().warnings_here().is_quiet()), next)
}

#[test]
fn a_harmless_shot_is_advised_before_any_gamble_and_never_does_harm() {
    let mut overlooked = 0;
    for (seed, cave) in (0..600).filter_map(|seed| Some((seed, careful_play(seed).last()?))) {
        let adviser = Adviser::new(cave.notes(), None).with_miss_cost(0.8);
        let Some(shot) = adviser.harmless_shot().filter(|_| adviser.without_risk().is_none())
        else {
            continue;
        };
        assert_eq!(adviser.best(), shot);
        overlooked += usize::from(adviser.least_risk() != shot);
        let (flight, hazards) = (shot.flight().unwrap(), cave.hazards());
        if !flight.contains(&hazards.wumpus) {
            assert!(!cave.map().around(hazards.wumpus).contains(shot.room), "seed {seed}");
            let in_reach = cave.map().reach(shot.room, !hazards.rooms());
            assert!(in_reach.contains(flight[flight.len() - 1]), "seed {seed}");
        }
    }
    assert!(overlooked > 0);
}

/// Three drafts, each from two of rooms 11, 12 and 13. No one pit explains them all, so room 4 has
/// none, but only a supposition shows it.
pub fn three_drafts() -> Cave {
    let tunnels = |room: Room| match room.index() + 1 {
        1 => vec![11, 12, 20],
        2 => vec![12, 13, 20],
        3 => vec![11, 13, 20],
        5 => vec![4, 11, 20],
        20 => vec![1, 2, 3, 5],
        _ => vec![20],
    };
    let map = Map::new(PerRoom::new(|room| tunnels(room).into_iter().map(Room::of).collect()));
    let mut cave = Cave::new(map, deal("20,17,11,12,18,19"));
    for room in [1, 2, 3, 5] {
        cave.stand_in(Room::of(room));
    }
    cave
}

fn deal(layout: &str) -> Deal {
    layout.parse().unwrap()
}

#[test]
fn the_census_of_the_classic_cave_gives_the_known_counts() {
    let map = Map::classic();
    let layouts: Vec<Deal> = Deal::all_from(Room::of(1)).collect();
    assert_eq!(layouts.len(), 348_840);
    let sample = layouts.par_iter().step_by(cases(997, 1));
    let fair = sample.filter(|&&layout| solver::solve(&map, layout).is_some());
    assert_eq!(fair.count(), cases(111, 110_340));
}

#[test]
fn the_quiet_classic_deals_have_the_known_grades() {
    let (grader, mut counts) = (Grader::new(&Map::classic(), Oddities::NONE), [0; 4]);
    for deal in Deal::all_from(Room::of(1))
        .step_by(cases(31, 1))
        .filter(|&deal| grader.starts_quietly(deal))
    {
        counts[grader.grade(deal).map_or(3, |solution| solution.thinks as usize)] += 1;
    }
    assert_eq!(counts, cases([3_240, 275, 20, 670], [100_902, 8_958, 480, 20_700]));
}

#[test]
fn the_grader_solves_just_the_deals_that_the_adviser_wins_without_a_guess() {
    for seed in 0..cases(40, 800) {
        let (oddities, deal) = (oddities(seed), Deal::random(&mut Dice::new(seed)));
        let cave = Cave::with_oddities(grid(), oddities, deal);
        let solution = Grader::new(&grid(), oddities).grade(deal);
        assert_eq!(solution.is_some(), solver::solve_from(cave).is_some(), "seed {seed}");
    }
}

#[test]
fn a_solution_can_be_walked_safely_and_keeps_out_of_barred_rooms() {
    let mut detours = 0;
    for seed in 0..cases(200, 800) {
        let (oddities, deal) = (oddities(seed), Deal::random(&mut Dice::new(seed)));
        let grader = Grader::new(&grid(), oddities);
        let Some(barred) = grader.grade(deal).and_then(|solution| solution.rooms.get(1).copied())
        else {
            continue;
        };
        let Some(solution) = grader.grade_avoiding(deal, barred.into()) else { continue };
        let mut cave = Cave::with_oddities(grid(), oddities, deal);
        for &room in &solution.rooms[1..] {
            assert!(room != barred && cave.notes().odds().safe().contains(room), "seed {seed}");
            assert!(cave.map().around(room).intersects(cave.notes().visited()), "seed {seed}");
            cave.stand_in(room);
        }
        cave.stand_in(solution.shot_from);
        let shot = Adviser::new(cave.notes(), None).certain_shot().unwrap();
        assert!(solution.rooms.contains(&shot.room) && shot.first_step.is_none(), "seed {seed}");
        assert!(
            matches!(shot.goal, Intent::CertainShot(flight) if flight.len() <= oddities.arrow_range())
        );
        detours += 1;
    }
    assert!(detours > cases(10, 50), "{detours}");
}

#[test]
fn an_echo_gives_a_number_and_never_the_kind() {
    let heard = |layout| {
        let cave = Cave::with_oddities(Map::classic(), Oddities::of(&[Echo]), deal(layout));
        cave.notes().warnings_here()
    };
    let two_pits = heard("20,19,13,16,1,2");
    assert_eq!([two_pits; 2], [heard("20,19,1,2,13,16"), heard("20,19,13,1,16,2")]);
    assert_eq!((two_pits.words(), two_pits.mark()), (vec!["a smell", "two echoes"], "se2".into()));
}

#[test]
fn a_stench_carries_two_tunnels_and_a_low_roof_stops_the_arrow_after_one() {
    let cave = |layout| {
        Cave::with_oddities(Map::classic(), Oddities::of(&[Stench, LowRoof]), deal(layout))
    };
    let smells = |layout| cave(layout).notes().warnings_here().of(Hazard::Wumpus);
    assert_eq!(["20,13,1,2,3,5", "20,14,1,2,3,5", "20,4,1,2,3,5"].map(smells), [true, true, false]);
    let flights = cave("20,13,1,2,3,5").notes().flights(Room::of(20));
    assert_eq!(flights, [13, 16, 19].map(|room| vec![Room::of(room)]));
}

/// The odds against the share, by weight, of the `worlds` that have each hazard in each room.
#[track_caller]
pub fn assert_odds(notes: &Notes, worlds: &[(Hazards, f64)], tolerance: f64) {
    let total: f64 = worlds.iter().map(|(_, weight)| weight).sum();
    for (room, hazard) in
        Rooms::ALL.iter().flat_map(|room| Hazard::ALL.map(|hazard| (room, hazard)))
    {
        let there = worlds.iter().filter(|(hazards, _)| hazards.of(hazard).contains(room));
        let share = there.map(|(_, weight)| weight).sum::<f64>() / total;
        let claimed = notes.odds().of(hazard)[room];
        assert!((claimed - share).abs() < tolerance, "{hazard:?} in {room}: {claimed} for {share}");
    }
}

/// Every layout that could follow from `hazards` by this clue, with the chance that it does.
fn sequels(notes: &Notes, clue: Clue, hazards: Hazards) -> Vec<(Hazards, f64)> {
    use Clue::*;
    let only_if = |fits: bool| Vec::from_iter(fits.then_some((hazards, 1.0)));
    match clue {
        Sensed(room, warnings) => only_if(
            !hazards.rooms().contains(room)
                && notes.oddities().sense_range(notes.map(), room).warnings(&hazards) == warnings,
        ),
        Drowned(room) => only_if(!hazards.rooms().contains(room)),
        Wumpus { room, is_there } => only_if((hazards.wumpus == room) == is_there),
        Pit { room, is_there } => only_if(hazards.pits.contains(room) == is_there),
        Woke { moved: Some(false) } => only_if(true),
        Woke { .. } => {
            let tunnels = notes.map().tunnels(hazards.wumpus);
            let goes = |&wumpus| (Hazards { wumpus, ..hazards }, 0.75 / tunnels.len() as f64);
            tunnels.iter().map(goes).chain([(hazards, 0.25)]).collect()
        }
        Snatched { from, .. } if !hazards.bats.contains(from) => Vec::new(),
        Snatched { from, to } => {
            let roosts = !(hazards.bats | hazards.pits | to);
            let moved = |roost| Hazards { bats: (hazards.bats - from) | roost, ..hazards };
            roosts.iter().map(|roost| (moved(roost), 1.0 / roosts.len() as f64)).collect()
        }
    }
}

/// The layouts that these deals may have become, by all the clues in turn, and their weights.
fn histories(notes: &Notes, deals: impl Iterator<Item = Deal>) -> Vec<(Hazards, f64)> {
    let mut histories = Vec::from_iter(deals.map(|deal| (deal.hazards, 1.0)));
    for &clue in notes.clues() {
        let after = |(hazards, weight): (Hazards, f64)| {
            sequels(notes, clue, hazards)
                .into_iter()
                .map(move |(next, chance)| (next, chance * weight))
        };
        histories = histories.into_iter().flat_map(after).collect();
    }
    histories
}

#[test]
fn the_odds_equal_a_count_of_every_history_under_oddities_and_after_moves() {
    let has_all_moves = |cave: &Cave| {
        let clues = cave.notes().clues();
        let snatches = clues.iter().filter(|clue| matches!(clue, Clue::Snatched { .. }));
        snatches.count() == 1 && clues.iter().any(|clue| matches!(clue, Clue::Woke { .. }))
    };
    let mut caves = Vec::new();
    for &kind in cases(&[5][..], &[1, 4, 5]) {
        let mut ends = (0..).filter_map(|seed| wander(seed * 8 + kind).take(12).last());
        caves.extend(ends.find(has_all_moves));
    }
    // With a pit rule, and a room walked through unsensed.
    let has_it_all = |cave: &Cave| {
        let notes = cave.notes();
        !notes.drowned().is_empty()
            && notes.clues().iter().take(5).all(|clue| !clue.may_move(Hazard::Wumpus))
    };
    for rule in 0..cases(1, 3) {
        let mut ends = (0..).filter_map(|seed| wander_among_dens(seed * 3 + rule).pop());
        caves.extend(ends.find(has_it_all));
    }
    for notes in caves.iter().map(Cave::notes) {
        let Clue::Sensed(start, _) = notes.clues()[0] else { panic!("no first room") };
        let allowed: Vec<Rooms> =
            Rooms::ALL.pairs().filter(|&pits| obeys(notes.map(), notes.oddities(), pits)).collect();
        let deals =
            Deal::all_from(start).filter(|deal| allowed.binary_search(&deal.hazards.pits).is_ok());
        assert_odds(notes, &histories(notes, deals), 1e-9);
    }
}

#[test]
fn elimination_proves_no_more_than_the_odds_and_the_odds_never_clear_a_hazard() {
    let caves = |seed| wander(seed).chain(wander_among_dens(seed)).map(move |cave| (seed, cave));
    for (seed, cave) in (0..cases(16, 64)).flat_map(caves) {
        let notes = cave.notes();
        let (odds, plain, rough) = (notes.odds(), notes.by_elimination(), notes.rough_odds());
        for hazard in Hazard::ALL {
            assert!((cave.hazards().of(hazard) - odds.possible(hazard)).is_empty(), "seed {seed}");
            assert!((odds.possible(hazard) - plain.possible(hazard)).is_empty(), "seed {seed}");
            assert_eq!(rough.possible(hazard), plain.possible(hazard), "seed {seed}");
        }
    }
}

#[test]
fn notes_keep_their_oddities_and_echoes_in_a_save() {
    let cave = wander(7).last().unwrap();
    let text = serde_json::to_string(cave.notes()).unwrap();
    assert!(text.contains(r#"["echo","low-roof","stench"]"#), "{text}");
    let notes: Notes = serde_json::from_str(&text).unwrap();
    assert_eq!(
        (notes.clues(), notes.by_elimination()),
        (cave.notes().clues(), cave.notes().by_elimination())
    );
}

#[test]
fn rough_odds_take_two_drafts_as_independent_evidence() {
    // Room 12 is one of two causes of the draft in room 1, and of that in room 2.
    assert_eq!(three_drafts().notes().rough_odds().of(Hazard::Pit)[Room::of(12)], 0.75);
}

#[test]
fn where_a_miss_loses_the_game_a_likely_step_beats_an_unlikely_shot() {
    let cave = Cave::new(Map::classic(), deal("20,5,13,1,2,3"));
    let advice = Adviser::new(cave.notes(), None).with_miss_cost(0.0).least_risk();
    assert_eq!(advice.goal, Intent::Gamble);
}
