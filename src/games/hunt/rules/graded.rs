//! Deals a graded cave: hazards that take thought, dens on the way to him, and a cache off it.

use super::carve::{Dig, Place, ROOMY};
use super::chart::Chart;
use super::deal::beds;
use super::den::{Cache, Den, arena_of};
use super::offer::Offer;
use super::rank::Rules;
use super::site::Site;
use crate::cave::solver::{Grader, Solution};
use crate::cave::{Deal, Map, Room, Rooms};
use crate::dice::Dice;
use crate::games::hunt::beasts::{Ambush, Beast, Denizen, Pack};
use crate::grid::Pos;

/// Enough rooms for the start, the stairs down and the dens.
const SHORTEST_SOLUTION: usize = 8;
/// Some broken grids have few good deals, and another grid is quicker than a long search.
const DEALS_FOR_A_CHART: usize = 2000;
const PILLARS: usize = 3;
/// A room that has had this many sets of pillars, with so many sets of lairs each, stays empty.
const PILLAR_TRIES: usize = 4;
const LAIR_TRIES: usize = 24;

/// A deal that meets its grade.
struct Puzzle {
    chart: Chart,
    deal: Deal,
    /// It never enters the cache's room.
    solution: Solution,
    cache_room: Option<Room>,
}

/// Sets out the cave that `offer` describes.
pub fn site(offer: &Offer, rules: &Rules, dice: &mut Dice) -> Site {
    loop {
        if let Some(site) = furnish(puzzle(offer, dice), offer, rules, dice) {
            return site;
        }
    }
}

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

/// The solution and a room for any cache, if this deal will do. That room can be proved safe,
/// but the grade is the same without it.
fn solve(
    map: &Map,
    grader: &Grader,
    deal: Deal,
    offer: &Offer,
    dice: &mut Dice,
) -> Option<(Solution, Option<Room>)> {
    let will_do = |it: &Solution| it.thinks >= offer.thinks && it.rooms.len() >= SHORTEST_SOLUTION;
    let solution = grader.starts_quietly(deal).then(|| grader.grade(deal))?.filter(will_do)?;
    if offer.prize.is_none() {
        return Some((solution, None));
    }
    // Its hound may take a shot, and next door to him that would be a gamble.
    let mut untried = solution.rooms[1..].to_vec();
    untried.retain(|&room| !map.around(deal.hazards.wumpus).contains(room));
    std::iter::from_fn(|| dice.draw(&mut untried)).find_map(|room| {
        let detour = grader.grade_avoiding(deal, room.into()).filter(will_do)?;
        (detour.thinks == solution.thinks).then_some((detour, Some(room)))
    })
}

/// `None` if too few rooms make a good fight.
fn furnish(puzzle: Puzzle, offer: &Offer, rules: &Rules, dice: &mut Dice) -> Option<Site> {
    let Puzzle { chart, deal, solution, cache_room } = puzzle;
    let mut dig = Dig::new(&chart, ROOMY, dice);
    let (mut dens, mut cache) = (Vec::new(), None);
    let mut rooms = rooms_to_guard(&chart.map(), &solution, dice).into_iter();
    for mix in offer.mixes.iter().cycle().take(offer.dens) {
        dens.push(rooms.find_map(|room| den(&mut dig, room, mix, false, rules, dice))?.0);
    }
    if let Some((room, prize)) = cache_room.zip(offer.prize) {
        let (den, pos) = den(&mut dig, room, offer.cache_mix, true, rules, dice)?;
        dens.push(den);
        cache = pos.map(|pos| Cache { pos, prize });
    }
    let is_empty = |room: &Room| dens.iter().all(|den| den.room != *room);
    let stairs_down = solution.rooms[1..].iter().copied().rfind(is_empty)?;
    let mut site = Site::new(chart, dig, deal, offer.oddities, stairs_down, rules);
    (site.dens, site.cache) = (dens, cache);
    site.look(&mut Vec::new());
    Some(site)
}

/// The solution's rooms, best first: the one that it shoots from, those that it walks through,
/// and last those that it need only look into.
fn rooms_to_guard(map: &Map, solution: &Solution, dice: &mut Dice) -> Vec<Room> {
    let way_in = |nth: usize| {
        let (earlier, room) = (&solution.rooms[..nth], solution.rooms[nth]);
        earlier.iter().copied().find(|&it| map.around(room).contains(it))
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

/// Raises pillars in `room` and sets out lairs and any cache, again and again until the room is
/// fair and not dull.
fn den(
    dig: &mut Dig,
    room: Room,
    mix: &str,
    has_cache: bool,
    rules: &Rules,
    dice: &mut Dice,
) -> Option<(Den, Option<Pos>)> {
    let area = dig.rooms[room];
    for _ in 0..PILLAR_TRIES {
        let pillars = pillars(dig, room, dice);
        pillars.iter().for_each(|&pos| dig.places[pos] = Place::Nowhere);
        let arena = arena_of(&dig.places, area, room, &rules.fights);
        let beds = beds(&dig.places, area, room);
        for _ in 0..LAIR_TRIES {
            let (mut free, mut lairs) = (beds.clone(), Pack::default());
            for (lair, beast) in lairs.iter_mut().zip(mix.chars().filter_map(Beast::from_glyph)) {
                *lair = Some(Denizen::at_rest(beast, dice.draw(&mut free)?));
            }
            let cache = if has_cache { Some(dice.draw(&mut free)?) } else { None };
            let ambush = Ambush { arena: &arena, lairs, cache };
            if pillars.len() == PILLARS && !ambush.is_dull() && ambush.is_fair() {
                return Some((Den::new(room, lairs), cache));
            }
        }
        pillars.iter().for_each(|&pos| dig.places[pos] = Place::Room(room));
    }
    None
}

/// Each stands free, and too far from a doorway to be seen from there. The two middle cells are
/// kept for stairs and a missed arrow.
fn pillars(dig: &Dig, room: Room, dice: &mut Dice) -> Vec<Pos> {
    let area = dig.rooms[room];
    let mut spots = beds(&dig.places, area, room);
    spots.retain(|&pos| {
        let stands_free = pos.neighbours().iter().all(|&it| dig.places[it] == Place::Room(room));
        stands_free && pos != area.centre() && pos != area.centre().shifted(1, 0)
    });
    let next = || {
        let pillar = dice.draw(&mut spots)?;
        spots.retain(|it| it.steps_to(pillar) > 1);
        Some(pillar)
    };
    std::iter::from_fn(next).take(PILLARS).collect()
}
