//! Deals a novice's cave: hazards that can be reasoned out, the stairs, and the sleeping monsters.

use super::carve::{Dig, Place, VARIED};
use super::chart::Chart;
use super::rank::Rules;
use super::site::Site;
use crate::cave::{Cave, Deal, Hazard, Hazards, Map, Oddities, Room, Rooms, solver};
use crate::dice::Dice;
use crate::grid::{Grid, Pos, Rect};
use crate::monsters::{Kind, Monster, SPEEDS, SWIFT, Trait};

const SHORTEST_SOLUTION: usize = 8;
/// Some grids have few good deals, and another grid is quicker than a long search.
const DEALS_FOR_A_CHART: usize = 1000;
const PAIRS_IN_THE_FIRST_CAVE: usize = 3;
/// His guards alone would draw less than one shot a cave.
const OTHER_PAIRS_FOR_A_SWIFT: usize = 4;
/// One more may appear in each cave after the first.
pub const TRAITS_BY_ARRIVAL: [Trait; 4] =
    [Trait::Smart, Trait::Telepathic, Trait::Erratic, Trait::Tunnelling];

/// Sets out the cave with this number, from 1.
pub fn site(number: usize, rules: &Rules, dice: &mut Dice) -> Site {
    let (chart, layout, solution) = loop {
        let chart = if number == 1 { Chart::dodecahedron() } else { Chart::thinned_grid(dice) };
        let map = chart.map();
        let mut layouts = (0..DEALS_FOR_A_CHART).map(|_| Deal::random(dice));
        if let Some((layout, solution)) =
            layouts.find_map(|it| Some((it, good_solution(&map, it)?)))
        {
            break (chart, layout, solution);
        }
    };
    let stairs_down = way_down(&chart.map(), layout, &solution, dice);
    let mut site = bare_site(chart, layout, stairs_down, rules, dice);
    for (room, has_swift) in pairs(number, site.cave.map(), layout, dice) {
        let mut beds = beds(&site.places, site.area(room), room);
        for is_swift in [has_swift, false] {
            let bed = dice.draw(&mut beds).expect("the middle row of a room has beds");
            site.floor.monsters.add(sleeper(number, is_swift, bed, dice));
        }
    }
    site.look(&mut Vec::new());
    site
}

/// A cave with no monsters, of which you have seen nothing yet.
pub fn bare_site(
    chart: Chart,
    layout: Deal,
    stairs_down: Room,
    rules: &Rules,
    dice: &mut Dice,
) -> Site {
    let dig = Dig::new(&chart, VARIED, dice);
    Site::new(chart, dig, layout, Oddities::NONE, stairs_down, rules)
}

fn sleeper(number: usize, is_swift: bool, bed: Pos, dice: &mut Dice) -> Monster {
    let traits = TRAITS_BY_ARRIVAL.into_iter().take(number - 1);
    let kind = Kind::with(traits.filter(|_| dice.one_in(2)));
    let swift = i16::from(SWIFT);
    let speeds = if is_swift { swift..=*SPEEDS.end() } else { *SPEEDS.start()..=swift - 1 };
    let mut monster = Monster::asleep(kind, dice.between(speeds) as u8, bed);
    // If a swift one could be shaken off, nobody would pay the price of shooting it.
    monster.is_tracker = is_swift;
    monster
}

/// The solver's way through a layout, unless it needs a guess or is dull.
pub fn good_solution(map: &Map, layout: Deal) -> Option<Vec<Room>> {
    let warnings = |room| layout.hazards.warnings(map, room);
    if !warnings(layout.you).is_quiet() || !needs_a_step_past_a_warning(map, layout) {
        return None;
    }
    let solution = solver::solve(map, layout)?;
    let first_smell = solution.iter().position(|&room| warnings(room).of(Hazard::Wumpus));
    let goes_on_after_a_smell = first_smell.is_some_and(|at| at + 1 < solution.len());
    (solution.len() >= SHORTEST_SOLUTION && goes_on_after_a_smell).then_some(solution)
}

/// Whether the rooms that quiet rooms lead to leave him unfound, and safe steps then find him.
/// Visiting those rooms all at once skips the solver's first deductions, which are the slow ones.
fn needs_a_step_past_a_warning(map: &Map, layout: Deal) -> bool {
    let quiet = Rooms::ALL.filter(|room| layout.hazards.warnings(map, room).is_quiet())
        - layout.hazards.rooms();
    let easy = with_neighbours(map, map.reach(layout.you, quiet));
    if is_plainly_dull(map, &layout.hazards, easy) {
        return false;
    }
    let mut cave = Cave::new(map.clone(), layout);
    easy.iter().for_each(|room| cave.stand_in(room));
    solver::solve_from(cave).is_some_and(|rooms| rooms.len() > 1)
}

/// Settles most deals without the odds: the warnings in the `easy` rooms pin him down, or each room
/// beyond them could take in a hazard and leave those warnings as they are.
fn is_plainly_dull(map: &Map, hazards: &Hazards, easy: Rooms) -> bool {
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

/// A room on the safe way. One beside his guards if possible, so that it is at hand in that fight.
fn way_down(map: &Map, layout: Deal, solution: &[Room], dice: &mut Dice) -> Room {
    let guarded = map.around(layout.hazards.wumpus);
    let others = &solution[1..];
    let handy: Vec<Room> = others
        .iter()
        .copied()
        .filter(|&it| !guarded.contains(it) && map.around(it).intersects(guarded))
        .collect();
    dice.pick(&handy).or_else(|| dice.pick(others)).expect("a solution has several rooms")
}

/// The rooms with a pair in them, and whether one of that pair is swift.
fn pairs(number: usize, map: &Map, layout: Deal, dice: &mut Dice) -> Vec<(Room, bool)> {
    let free = !layout.hazards.rooms() - layout.you;
    let guarded = if number == 1 { Rooms::NONE } else { map.around(layout.hazards.wumpus) & free };
    let (mut guard_rooms, mut others) = (guarded.to_vec(), (free - guarded).to_vec());
    let next = |_| {
        let room = dice.draw(&mut guard_rooms).or_else(|| dice.draw(&mut others))?;
        Some((room, guarded.contains(room) || number > 1 && dice.one_in(OTHER_PAIRS_FOR_A_SWIFT)))
    };
    (1..PAIRS_IN_THE_FIRST_CAVE + number).map_while(next).collect()
}

/// The cells of a room that are at least three steps from every doorway.
pub fn beds(places: &Grid<Place>, area: Rect, room: Room) -> Vec<Pos> {
    let is_secluded =
        |pos| Rect::around(pos, 2).cells().all(|near| !matches!(places[near], Place::Tunnel(_)));
    area.cells().filter(|&pos| places[pos] == Place::Room(room) && is_secluded(pos)).collect()
}
