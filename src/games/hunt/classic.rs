//! The classic hunt: the two assignments joined with nothing added. The Wumpus's cave is walked
//! cell by cell, and the dungeon's monsters sleep in its rooms.
//!
//! All that belongs to this variant alone is here: its dealer in this file, and its [`monsters`],
//! its words and tips ([`screen`]) and its way of fighting ([`bot`]) beside it. A seed must keep
//! its classic game, so the order of the dice rolls may not change.

pub mod bot;
pub mod monsters;
pub mod screen;

use super::rules::{Chart, Features, FloorPlan, Rules, Stage, VARIED, inner_cells};
use crate::cave::{Cave, Deal, Hazard, Hazards, Map, Oddities, Room, Rooms, solver};
use crate::dice::Dice;
use crate::grid::Pos;
use crate::monsters::{Kind, Monster, SPEEDS, SWIFT, Trait};

/// It has no beasts, gear or choice of caves, and its hints give the answer at once.
pub const FEATURES: Features = Features {
    has_beasts: false,
    has_gear: false,
    picks_caves: false,
    caves_need_thinks: false,
    hints_in_steps: false,
};

const SHORTEST_SOLUTION: usize = 8;
/// How many deals are tried on one chart. Some charts have few good ones, and it is quicker to
/// start again with another.
const DEALS_FOR_A_CHART: usize = 1000;
const PAIRS_IN_THE_FIRST_CAVE: usize = 3;
/// Away from the Wumpus, one pair in this many has a swift monster. With only his guards, a player
/// would need less than one shot a cave.
const OTHER_PAIRS_FOR_A_SWIFT: usize = 4;
/// The trait that monsters may first have in cave 2, in cave 3, and so on.
pub const TRAITS_BY_ARRIVAL: [Trait; 4] =
    [Trait::Smart, Trait::Telepathic, Trait::Erratic, Trait::Tunnelling];

/// Deals the cave with this number, from 1: hazards that can be reasoned out, stairs and monsters.
pub(super) fn deal(number: usize, rules: &Rules, dice: &mut Dice) -> Stage {
    let (chart, layout, solution) = loop {
        let chart = if number == 1 { Chart::dodecahedron() } else { Chart::thinned_grid(dice) };
        let map = chart.map();
        let mut layouts = (0..DEALS_FOR_A_CHART).map(|_| Deal::random(dice));
        if let Some((layout, solution)) =
            layouts.find_map(|deal| Some((deal, interesting_solution(&map, deal)?)))
        {
            break (chart, layout, solution);
        }
    };
    let stairs_down = stairs_room(&chart.map(), layout, &solution, dice);
    let mut stage = empty_stage(chart, layout, stairs_down, rules, dice);
    for (room, has_swift) in monster_rooms(number, stage.cave.map(), layout, dice) {
        let mut cells = inner_cells(&stage.places, stage.area(room), room);
        for is_swift in [has_swift, false] {
            let cell = dice.draw(&mut cells).expect("the middle row of a room has inner cells");
            stage.floor.monsters.add(sleeping_monster(number, is_swift, cell, dice));
        }
    }
    stage.look(&mut Vec::new());
    stage
}

/// A cave with no monsters, of which you have seen nothing yet.
pub(super) fn empty_stage(
    chart: Chart,
    layout: Deal,
    stairs_down: Room,
    rules: &Rules,
    dice: &mut Dice,
) -> Stage {
    let plan = FloorPlan::new(&chart, VARIED, dice);
    Stage::new(chart, plan, layout, Oddities::NONE, stairs_down, rules)
}

fn sleeping_monster(number: usize, is_swift: bool, cell: Pos, dice: &mut Dice) -> Monster {
    let traits = TRAITS_BY_ARRIVAL.into_iter().take(number - 1);
    let kind = Kind::with(traits.filter(|_| dice.one_in(2)));
    let swift = i16::from(SWIFT);
    let speeds = if is_swift { swift..=*SPEEDS.end() } else { *SPEEDS.start()..=swift - 1 };
    let mut monster = Monster::asleep(kind, dice.between(speeds) as u8, cell);
    // Swift monsters track you. If they could be shaken off, nobody would risk a shot at one.
    monster.is_tracker = is_swift;
    monster
}

/// The rooms that the solver visits, unless the deal needs a guess or is too easy.
fn interesting_solution(map: &Map, layout: Deal) -> Option<Vec<Room>> {
    let warnings = |room| layout.hazards.warnings(map, room);
    if !warnings(layout.you).is_quiet() || !needs_a_step_past_a_warning(map, layout) {
        return None;
    }
    let solution = solver::solve(map, layout)?;
    let first_smell = solution.iter().position(|&room| warnings(room).of(Hazard::Wumpus));
    let goes_on_after_a_smell = first_smell.is_some_and(|at| at + 1 < solution.len());
    (solution.len() >= SHORTEST_SOLUTION && goes_on_after_a_smell).then_some(solution)
}

/// Whether the deal takes some deduction, and can be solved by it.
///
/// The easy rooms are those that can be reached without passing a warning. Visiting them must not
/// be enough to find the Wumpus, and the solver must be able to finish from there. Visiting them
/// all at once also skips the solver's first deductions, which are its slowest.
fn needs_a_step_past_a_warning(map: &Map, layout: Deal) -> bool {
    let quiet = Rooms::ALL.filter(|room| layout.hazards.warnings(map, room).is_quiet())
        - layout.hazards.rooms();
    let easy = with_neighbours(map, map.reach(layout.you, quiet));
    if is_obviously_dull(map, &layout.hazards, easy) {
        return false;
    }
    let mut cave = Cave::new(map.clone(), layout);
    for room in easy.iter() {
        cave.stand_in(room);
    }
    solver::solve_from(cave).is_some_and(|rooms| rooms.len() > 1)
}

/// A quick test that rejects most deals without running the solver. Either the warnings in the
/// `easy` rooms already locate the Wumpus, or no room beyond them can be proved safe, since a
/// hazard could be moved into it without changing any of those warnings.
fn is_obviously_dull(map: &Map, hazards: &Hazards, easy: Rooms) -> bool {
    let warned = |sources| with_neighbours(map, sources) & easy;
    let could_hold = |hazard, room: Room| {
        let sources = hazards.of(hazard);
        sources.iter().any(|moved| warned((sources - moved) | room) == warned(sources))
    };
    let free = !easy - hazards.rooms();
    let is_smelt = !warned(hazards.wumpus.into()).is_empty();
    let other_lairs = (!easy - hazards.wumpus).filter(|room| could_hold(Hazard::Wumpus, room));
    let is_unsure = |room| Hazard::ALL.into_iter().any(|hazard| could_hold(hazard, room));
    is_smelt && other_lairs.is_empty() || (with_neighbours(map, easy) & free).iter().all(is_unsure)
}

fn with_neighbours(map: &Map, rooms: Rooms) -> Rooms {
    rooms.iter().fold(rooms, |all, room| all | map.around(room))
}

/// The room for the stairs down. It is on the solver's way, and next to the Wumpus's guards if
/// possible, so that you can flee that fight.
fn stairs_room(map: &Map, layout: Deal, solution: &[Room], dice: &mut Dice) -> Room {
    let guarded = map.around(layout.hazards.wumpus);
    let others = &solution[1..];
    let handy: Vec<Room> = others
        .iter()
        .copied()
        .filter(|&room| !guarded.contains(room) && map.around(room).intersects(guarded))
        .collect();
    dice.pick(&handy).or_else(|| dice.pick(others)).expect("a solution has several rooms")
}

/// The rooms that get a pair of monsters, and whether one of that pair is swift.
fn monster_rooms(number: usize, map: &Map, layout: Deal, dice: &mut Dice) -> Vec<(Room, bool)> {
    let free = !layout.hazards.rooms() - layout.you;
    let guarded = if number == 1 { Rooms::NONE } else { map.around(layout.hazards.wumpus) & free };
    let (mut guard_rooms, mut others) = (guarded.to_vec(), (free - guarded).to_vec());
    let mut rooms = Vec::new();
    for _ in 1..PAIRS_IN_THE_FIRST_CAVE + number {
        let Some(room) = dice.draw(&mut guard_rooms).or_else(|| dice.draw(&mut others)) else {
            break;
        };
        let has_swift =
            guarded.contains(room) || (number > 1 && dice.one_in(OTHER_PAIRS_FOR_A_SWIFT));
        rooms.push((room, has_swift));
    }
    rooms
}
