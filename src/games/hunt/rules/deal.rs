//! Deals the cave that an offer describes.
//!
//! A cave's **grade** is the fewest thinks that lead to a certain shot, where a think is a
//! deduction that crossing rooms off cannot make. We know no way to build a cave of a given grade,
//! but grading one is quick. So the dealer places the hazards at random, has the solver grade the
//! result, and repeats until the grade is high enough.
//!
//! The dens then go in rooms that the solution passes through, again at random, until the cave has
//! its **par**: the fewest dens that a player who never guesses must enter. The cache goes in a room
//! that can be proved safe but that the solution can do without, so that fetching it is a choice.
//! Each den is also found by trial: see `beasts/fairness.rs`.
//!
//! Replays from 0.1.0 need this file to roll the dice as it did then, for rules with no braziers.

use super::carve::ROOMY;
use super::den::{Cache, Den, arena_of};
use super::{Chart, Difficulty, FloorPlan, Hunt, Offer, Place, Rules, Stage, inner_cells};
use crate::cave::solver::{Grader, Solution};
use crate::cave::{Deal, Map, Oddities, Room, Rooms};
use crate::dice::Dice;
use crate::games::hunt::beasts::{Beast, DenLayout, Pack, Rote, Species};
use crate::grid::{Grid, Pos, Rect};
use serde::Serialize;
use std::collections::BTreeMap;

/// Enough rooms for the start, the stairs down and the dens.
const SHORTEST_SOLUTION: usize = 8;
/// How many deals are tried on one chart. Some charts have few good ones, and it is quicker to
/// start again with another.
const DEALS_FOR_A_CHART: usize = 2000;
/// How many sets of rooms are tried for the dens of one deal.
const DEN_SET_TRIES: usize = 16;
pub const PILLARS: usize = 3;
/// How many sets of pillars are tried in a room before it is left without a den.
const PILLAR_TRIES: usize = 4;
/// How many sets of lairs are tried with each set of pillars.
const LAIR_TRIES: usize = 24;

/// A deal that meets its grade.
struct Puzzle {
    chart: Chart,
    deal: Deal,
    /// It never enters the cache's room.
    solution: Solution,
    cache_room: Option<Room>,
    grader: Grader,
}

/// Deals the cave that `offer` describes.
pub fn stage(offer: &Offer, rules: &Rules, dice: &mut Dice) -> Stage {
    loop {
        if let Some(stage) = add_dens(puzzle(offer, dice), offer, rules, dice) {
            return stage;
        }
    }
}

/// Places hazards at random until the cave has the grade that `offer` asks for.
fn puzzle(offer: &Offer, dice: &mut Dice) -> Puzzle {
    loop {
        let chart = offer.shape.chart(dice);
        let map = chart.map();
        let grader = Grader::new(&map, offer.oddities);
        // A cave with a rule about its pits must need that rule.
        let rule_blind = Grader::new(&map, offer.oddities.without_pit_rule());
        for _ in 0..DEALS_FOR_A_CHART {
            let deal = Deal::random_with(&map, offer.oddities, dice);
            let Some((solution, cache_room)) = solve(&map, &grader, deal, offer, dice) else {
                continue;
            };
            if !offer.oddities.has_pit_rule() || rule_blind.grade(deal).is_none() {
                return Puzzle { chart, deal, solution, cache_room, grader };
            }
        }
    }
}

/// The solution, and the room for the cache if there is one. `None` if the deal is not good enough.
fn solve(
    map: &Map,
    grader: &Grader,
    deal: Deal,
    offer: &Offer,
    dice: &mut Dice,
) -> Option<(Solution, Option<Room>)> {
    let Difficulty { thinks, is_gentle, .. } = offer.difficulty;
    let grades = thinks..=if is_gentle { thinks } else { u32::MAX };
    let will_do = |solution: &Solution| {
        grades.contains(&solution.thinks) && solution.rooms.len() >= SHORTEST_SOLUTION
    };
    if !grader.starts_quietly(deal) {
        return None;
    }
    let solution = grader.grade(deal).filter(will_do)?;
    if offer.prize.is_none() {
        return Some((solution, None));
    }
    // No prize should tempt you next door to the Wumpus.
    let mut untried = solution.rooms[1..].to_vec();
    untried.retain(|&room| !map.around(deal.hazards.wumpus).contains(room));
    while let Some(room) = dice.draw(&mut untried) {
        let Some(detour) = grader.grade_avoiding(deal, room.into()) else { continue };
        if will_do(&detour) && detour.thinks == solution.thinks {
            return Some((detour, Some(room)));
        }
    }
    None
}

/// Cuts the cave and adds its dens, cache and stairs. `None` if too few rooms make a good fight.
fn add_dens(puzzle: Puzzle, offer: &Offer, rules: &Rules, dice: &mut Dice) -> Option<Stage> {
    let par_rooms =
        if rules.has_braziers { Some(rooms_for_par(&puzzle, offer, dice)?) } else { None };
    let Puzzle { chart, deal, solution, cache_room, .. } = puzzle;
    let mut plan = FloorPlan::new(&chart, ROOMY, dice);
    let (mut dens, mut cache) = (Vec::new(), None);
    let is_gentle = offer.difficulty.is_gentle;
    let rooms = par_rooms.unwrap_or_else(|| rooms_to_cross(&chart.map(), &solution, dice));
    let mut rooms = rooms.into_iter();
    for mix in offer.mixes.iter().cycle().take(offer.dens) {
        dens.push(
            rooms.find_map(|room| den(&mut plan, room, mix, false, is_gentle, rules, dice))?.0,
        );
    }
    if let Some((room, prize)) = cache_room.zip(offer.prize) {
        let (den, pos) = den(&mut plan, room, &offer.cache_mix, true, is_gentle, rules, dice)?;
        dens.push(den);
        cache = pos.map(|pos| Cache { pos, prize });
    }
    let is_empty = |room: &Room| dens.iter().all(|den| den.room != *room);
    let stairs_down = solution.rooms[1..].iter().copied().rfind(is_empty)?;
    let mut stage = Stage::new(chart, plan, deal, offer.oddities, stairs_down, rules);
    (stage.dens, stage.cache) = (dens, cache);
    if rules.has_braziers {
        stage.cave.drown(stage.guarded_rooms());
    }
    stage.look(&mut Vec::new());
    Some(stage)
}

/// Picks rooms for the dens so that the cave has its par. Above a par of one, there must also be a
/// den that you can avoid. It prefers rooms that offer a choice between a fight and a think.
fn rooms_for_par(puzzle: &Puzzle, offer: &Offer, dice: &mut Dice) -> Option<Vec<Room>> {
    let least = offer.difficulty.par;
    let pars = least..if least > 1 { offer.dens as u32 } else { u32::MAX };
    let mut second_best = None;
    for _ in 0..DEN_SET_TRIES {
        let mut pile = puzzle.solution.rooms[1..].to_vec();
        let rooms = Vec::from_iter((0..offer.dens).filter_map(|_| dice.draw(&mut pile)));
        let dens = rooms.iter().copied().chain(puzzle.cache_room).collect();
        let (par, solution) = fewest_dens(&puzzle.grader, puzzle.deal, dens)?;
        if pars.contains(&par) {
            if solution.thinks > puzzle.solution.thinks {
                return Some(rooms);
            }
            second_best.get_or_insert(rooms);
        }
    }
    second_best
}

/// The fewest of `dens` that a player who never guesses must enter, and the solution with the fewest
/// thinks that enters no more. A cave has few dens, so it tries every set of them, smallest first.
pub fn fewest_dens(grader: &Grader, deal: Deal, dens: Rooms) -> Option<(u32, Solution)> {
    let mut sets = vec![Rooms::NONE];
    for den in dens.iter() {
        let with_it = Vec::from_iter(sets.iter().map(|&set| set | den));
        sets.extend(with_it);
    }
    for count in 0..=dens.len() {
        let entered = sets.iter().filter(|set| set.len() == count);
        let solutions = entered.filter_map(|&set| grader.grade_avoiding(deal, dens - set));
        if let Some(easiest) = solutions.min_by_key(|solution| solution.thinks) {
            return Some((count as u32, easiest));
        }
    }
    None
}

/// The solution's rooms, in the order to try dens with no brazier in them: the one that it shoots
/// from, then those that it walks through, and last those that it only looks into.
fn rooms_to_cross(map: &Map, solution: &Solution, dice: &mut Dice) -> Vec<Room> {
    let way_in = |nth: usize| {
        let (earlier, room) = (&solution.rooms[..nth], solution.rooms[nth]);
        earlier.iter().copied().find(|&before| map.around(room).contains(before))
    };
    let crossed: Rooms = (1..solution.rooms.len()).filter_map(way_in).collect();
    let mut left: Rooms = solution.rooms[1..].iter().copied().collect();
    let mut rooms = Vec::new();
    for class in [solution.shot_from.into(), crossed, Rooms::ALL] {
        let mut pile = (class & left).to_vec();
        rooms.extend(std::iter::from_fn(|| dice.draw(&mut pile)));
        left = left - class;
    }
    rooms
}

/// Tries random pillars and lairs in `room` until they make a den that is fair and not dull.
/// Returns the den, and the cell of its cache if it has one. A cache lies under the brazier.
fn den(
    plan: &mut FloorPlan,
    room: Room,
    mix: &str,
    has_cache: bool,
    is_gentle: bool,
    rules: &Rules,
    dice: &mut Dice,
) -> Option<(Den, Option<Pos>)> {
    let area = plan.rooms[room];
    for _ in 0..PILLAR_TRIES {
        let pillars = pillar_cells(&plan.places, area, room, |_| true, dice);
        for &pos in &pillars {
            plan.places[pos] = Place::Nowhere;
        }
        let mut arena = arena_of(&plan.places, area, room, &rules.fights);
        let cells = inner_cells(&plan.places, area, room);
        for _ in 0..LAIR_TRIES {
            let (mut free, mut lairs) = (cells.clone(), Pack::default());
            for (lair, species) in lairs.iter_mut().zip(mix.chars().filter_map(Species::from_glyph))
            {
                *lair = Some(Beast::at_rest(species, dice.draw(&mut free)?));
            }
            let has_a_goal = has_cache || rules.has_braziers;
            let goal = if has_a_goal { Some(dice.draw(&mut free)?) } else { None };
            let cache = goal.filter(|_| has_cache);
            arena.brazier = goal.filter(|_| rules.has_braziers);
            let layout = DenLayout { arena: &arena, lairs, cache };
            if pillars.len() == PILLARS && is_worth_a_fight(&layout, is_gentle) && layout.is_fair()
            {
                return Some((Den::new(room, lairs, arena.brazier), cache));
            }
        }
        for &pos in &pillars {
            plan.places[pos] = Place::Room(room);
        }
    }
    None
}

/// Whether a den is hard enough. A player who only avoids marked cells must fail in every den. One
/// who also heeds the warning of corners must succeed in a gentle den, and fail in any other den
/// that has a brazier.
fn is_worth_a_fight(layout: &DenLayout, is_gentle: bool) -> bool {
    if is_gentle {
        !layout.is_dull(Rote::AvoidsMarks) && layout.is_dull(Rote::AvoidsCorners)
    } else if layout.arena.brazier.is_some() {
        !layout.is_dull(Rote::AvoidsCorners)
    } else {
        !layout.is_dull(Rote::AvoidsMarks)
    }
}

/// Random cells for pillars. Each has floor all round it, and is too far from a doorway to be seen
/// from there. The two middle cells are kept free, for stairs and a missed arrow.
pub fn pillar_cells(
    places: &Grid<Place>,
    area: Rect,
    room: Room,
    is_free: impl Fn(Pos) -> bool,
    dice: &mut Dice,
) -> Vec<Pos> {
    let mut spots = inner_cells(places, area, room);
    spots.retain(|&pos| {
        let stands_free = pos.neighbours().iter().all(|&cell| places[cell] == Place::Room(room));
        stands_free && is_free(pos) && pos != area.centre() && pos != area.centre().shifted(1, 0)
    });
    let mut pillars = Vec::new();
    while pillars.len() < PILLARS {
        let Some(pillar) = dice.draw(&mut spots) else { break };
        spots.retain(|spot| spot.steps_to(pillar) > 1);
        pillars.push(pillar);
    }
    pillars
}

/// One line of `sim hunt --deals`. Scripts read these names.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DealReport {
    pub cave: u32,
    pub tunnels: BTreeMap<Room, Vec<Room>>,
    pub start: Room,
    pub wumpus: Room,
    pub pits: Vec<Room>,
    pub bats: Vec<Room>,
    pub oddities: Oddities,
    pub thinks: Option<u32>,
    pub dens: Vec<Room>,
    /// The par. The classic hunt has none.
    pub fights: Option<u32>,
}

impl Hunt {
    /// The current cave with all its secrets, for checking the dealer. `None` after your first
    /// turn.
    pub fn deal_report(&self) -> Option<DealReport> {
        let (cave, log) = (&self.stage.cave, &self.run_log.current);
        if log.turns > 0 {
            return None;
        }
        Some(DealReport {
            cave: self.cave_number,
            tunnels: Rooms::ALL
                .iter()
                .map(|room| (room, cave.map().tunnels(room).to_vec()))
                .collect(),
            start: self.stage.home,
            wumpus: cave.hazards().wumpus,
            pits: cave.hazards().pits.to_vec(),
            bats: cave.hazards().bats.to_vec(),
            oddities: cave.notes().oddities(),
            thinks: log.par.map(|par| par.thinks),
            dens: self.stage.guarded_rooms().to_vec(),
            fights: log.par.and_then(|par| par.fights),
        })
    }
}
