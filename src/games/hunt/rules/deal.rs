//! Deals the caves of a ranked hunt: first the offers that you pick from, then the cave itself.
//!
//! A cave's **grade** is the fewest thinks that lead to a certain shot, where a think is a
//! deduction that crossing rooms off cannot make. We know no way to build a cave of a given grade,
//! but grading one is quick. So the dealer places the hazards at random, has the solver grade the
//! result, and repeats until the grade is high enough. `KINDS` lists how high a grade each kind of
//! cave reaches often enough for that to end quickly.
//!
//! The dens then go in rooms that the solution passes through, so that you meet them. The cache
//! goes in a room that can be proved safe but that the solution can do without, so that fetching it
//! is a choice. Each den is also found by trial: see `beasts/fairness.rs`.

use super::carve::ROOMY;
use super::den::{Cache, Den, arena_of};
use super::{Chart, Difficulty, FloorPlan, Hunt, Place, Rules, Stage, inner_cells};
use crate::cave::Oddity::{Echo, LowRoof, Stench};
use crate::cave::solver::{Grader, Solution};
use crate::cave::{Deal, Map, Oddities, Room, Rooms};
use crate::dice::Dice;
use crate::games::hunt::beasts::{Beast, DenLayout, Pack, Species};
use crate::games::hunt::gear::Gear;
use crate::grid::Pos;
use serde::Serialize;
use std::collections::BTreeMap;

/// How a cave's tunnels run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Dodecahedron,
    /// A 5x4 grid with all 31 tunnels.
    Grid,
    /// That grid less three tunnels.
    BrokenGrid,
}

impl Shape {
    pub fn name(self) -> &'static str {
        ["dodecahedron", "grid", "broken grid"][self as usize]
    }

    pub(super) fn chart(self, dice: &mut Dice) -> Chart {
        match self {
            Shape::Dodecahedron => Chart::dodecahedron(),
            Shape::Grid => Chart::grid_less(0, dice),
            Shape::BrokenGrid => Chart::grid_less(3, dice),
        }
    }
}

/// A kind of cave that may be offered.
#[derive(Clone, Copy)]
struct CaveKind {
    shape: Shape,
    oddities: Oddities,
    /// The highest grade that about one deal in a thousand reaches.
    top_grade: u32,
}

const KINDS: [CaveKind; 8] = [
    CaveKind { shape: Shape::Dodecahedron, oddities: Oddities::NONE, top_grade: 2 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::NONE, top_grade: 2 },
    CaveKind { shape: Shape::BrokenGrid, oddities: Oddities::NONE, top_grade: 2 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::of(&[LowRoof]), top_grade: 2 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::of(&[Stench, LowRoof]), top_grade: 3 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::of(&[Echo]), top_grade: 3 },
    CaveKind { shape: Shape::Grid, oddities: Oddities::of(&[Echo, LowRoof]), top_grade: 3 },
    CaveKind { shape: Shape::BrokenGrid, oddities: Oddities::of(&[Echo]), top_grade: 3 },
];

/// The prizes of this many of your latest picks are not offered again.
const PICKS_REMEMBERED: usize = 3;

/// A cave as it is described before you pick it.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub shape: Shape,
    pub oddities: Oddities,
    /// The rooms with beasts, not counting the cache's.
    pub dens: usize,
    /// What its cache holds. The first cave has no cache.
    pub prize: Option<Gear>,
    pub(super) thinks: u32,
    /// The mixes of beasts, which the dens take in turn.
    pub(super) mixes: Vec<String>,
    pub(super) cache_mix: String,
}

impl Offer {
    /// The first cave, which nobody picks.
    pub(super) fn first(difficulty: Difficulty, rules: &Rules) -> Self {
        let Difficulty { thinks, dens, tier } = difficulty;
        let CaveKind { shape, oddities, .. } = kinds_for(difficulty)[0];
        Self {
            shape,
            oddities,
            dens,
            prize: None,
            thinks,
            mixes: rules.fights.mixes(tier),
            cache_mix: rules.fights.cache_guards(tier),
        }
    }

    /// Two caves that differ in kind, beasts and prize. `picked` are the prizes of earlier picks.
    pub(super) fn pair(
        number: u32,
        difficulty: Difficulty,
        picked: &[Gear],
        rules: &Rules,
        dice: &mut Dice,
    ) -> Vec<Self> {
        let Difficulty { thinks, dens, tier } = difficulty;
        let recent = &picked[picked.len().saturating_sub(PICKS_REMEMBERED)..];
        let mut prizes: Vec<Gear> = rules
            .gear()
            .filter(|gear| gear.info().first_cave <= number && !recent.contains(gear))
            .collect();
        let mut kinds = kinds_for(difficulty);
        let mut mixes = rules.fights.mixes(tier);

        let mut offers = Vec::new();
        for _ in 0..2 {
            let kind = dice.draw(&mut kinds).expect("every grade has two kinds");
            let prize = dice.draw(&mut prizes);
            offers.push(Self {
                shape: kind.shape,
                oddities: kind.oddities,
                dens: dens + prize.map_or(0, |gear| gear.info().extra_dens),
                prize,
                thinks,
                mixes: (0..2).filter_map(|_| dice.draw(&mut mixes)).collect(),
                cache_mix: rules.fights.cache_guards(tier),
            });
        }
        offers
    }

    /// The species in its dens, not counting the cache's guards.
    pub fn beasts(&self) -> Vec<Species> {
        let is_there =
            |species: &Species| self.mixes.iter().any(|mix| mix.contains(species.info().glyph));
        Species::all().filter(is_there).collect()
    }
}

fn kinds_for(difficulty: Difficulty) -> Vec<CaveKind> {
    KINDS.into_iter().filter(|kind| kind.top_grade >= difficulty.thinks).collect()
}

/// Enough rooms for the start, the stairs down and the dens.
const SHORTEST_SOLUTION: usize = 8;
/// How many deals are tried on one chart. Some charts have few good ones, and it is quicker to
/// start again with another.
const DEALS_FOR_A_CHART: usize = 2000;
const PILLARS: usize = 3;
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
        for _ in 0..DEALS_FOR_A_CHART {
            let deal = Deal::random(dice);
            if let Some((solution, cache_room)) = solve(&map, &grader, deal, offer, dice) {
                return Puzzle { chart, deal, solution, cache_room };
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
    let will_do = |solution: &Solution| {
        solution.thinks >= offer.thinks && solution.rooms.len() >= SHORTEST_SOLUTION
    };
    if !grader.starts_quietly(deal) {
        return None;
    }
    let solution = grader.grade(deal).filter(will_do)?;
    if offer.prize.is_none() {
        return Some((solution, None));
    }
    // The cache's hound may need a shot, which next door to the Wumpus would be a gamble.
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
    let Puzzle { chart, deal, solution, cache_room } = puzzle;
    let mut plan = FloorPlan::new(&chart, ROOMY, dice);
    let (mut dens, mut cache) = (Vec::new(), None);
    let mut rooms = rooms_to_guard(&chart.map(), &solution, dice).into_iter();
    for mix in offer.mixes.iter().cycle().take(offer.dens) {
        dens.push(rooms.find_map(|room| den(&mut plan, room, mix, false, rules, dice))?.0);
    }
    if let Some((room, prize)) = cache_room.zip(offer.prize) {
        let (den, pos) = den(&mut plan, room, &offer.cache_mix, true, rules, dice)?;
        dens.push(den);
        cache = pos.map(|pos| Cache { pos, prize });
    }
    let is_empty = |room: &Room| dens.iter().all(|den| den.room != *room);
    let stairs_down = solution.rooms[1..].iter().copied().rfind(is_empty)?;
    let mut stage = Stage::new(chart, plan, deal, offer.oddities, stairs_down, rules);
    (stage.dens, stage.cache) = (dens, cache);
    stage.look(&mut Vec::new());
    Some(stage)
}

/// The solution's rooms, in the order to try dens in them: the one that it shoots from, then those
/// that it walks through, and last those that it only looks into.
fn rooms_to_guard(map: &Map, solution: &Solution, dice: &mut Dice) -> Vec<Room> {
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
/// Returns the den, and the cell of its cache if it has one.
fn den(
    plan: &mut FloorPlan,
    room: Room,
    mix: &str,
    has_cache: bool,
    rules: &Rules,
    dice: &mut Dice,
) -> Option<(Den, Option<Pos>)> {
    let area = plan.rooms[room];
    for _ in 0..PILLAR_TRIES {
        let pillars = pillars(plan, room, dice);
        for &pos in &pillars {
            plan.places[pos] = Place::Nowhere;
        }
        let arena = arena_of(&plan.places, area, room, &rules.fights);
        let cells = inner_cells(&plan.places, area, room);
        for _ in 0..LAIR_TRIES {
            let (mut free, mut lairs) = (cells.clone(), Pack::default());
            for (lair, species) in lairs.iter_mut().zip(mix.chars().filter_map(Species::from_glyph))
            {
                *lair = Some(Beast::at_rest(species, dice.draw(&mut free)?));
            }
            let cache = if has_cache { Some(dice.draw(&mut free)?) } else { None };
            let layout = DenLayout { arena: &arena, lairs, cache };
            if pillars.len() == PILLARS && !layout.is_dull() && layout.is_fair() {
                return Some((Den::new(room, lairs), cache));
            }
        }
        for &pos in &pillars {
            plan.places[pos] = Place::Room(room);
        }
    }
    None
}

/// Random cells for pillars. Each has floor all round it, and is too far from a doorway to be seen
/// from there. The two middle cells are kept free, for stairs and a missed arrow.
fn pillars(plan: &FloorPlan, room: Room, dice: &mut Dice) -> Vec<Pos> {
    let area = plan.rooms[room];
    let mut spots = inner_cells(&plan.places, area, room);
    spots.retain(|&pos| {
        let stands_free =
            pos.neighbours().iter().all(|&cell| plan.places[cell] == Place::Room(room));
        stands_free && pos != area.centre() && pos != area.centre().shifted(1, 0)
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
        })
    }
}
