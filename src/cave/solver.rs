//! Decides whether a cave can be won without a guess, by playing it with safe moves only.

use super::advice::{Adviser, Intent};
use super::{Cave, Deal, Map, Room};
use crate::dice::Dice;

/// About a third of classic layouts are fair, so a map that fails this often has next to none.
pub const FAIR_TRIES: usize = 20_000;

/// The rooms that a player who never guesses has to visit, in order, before a certain shot.
pub fn solve(map: &Map, layout: Deal) -> Option<Vec<Room>> {
    solve_from(Cave::new(map.clone(), layout))
}

/// The same for a cave that is partly explored, starting with the room that you are in.
pub fn solve_from(mut cave: Cave) -> Option<Vec<Room>> {
    let mut visited = vec![cave.here()];
    loop {
        let advice = Adviser::new(cave.notes(), None).without_risk()?;
        if let Intent::CertainShot(_) = advice.goal {
            return Some(visited);
        }
        cave.stand_in(advice.room);
        visited.push(advice.room);
    }
}

/// Deals uniformly among the layouts that need no guess.
pub fn fair_layout(map: &Map, dice: &mut Dice) -> Option<Deal> {
    (0..FAIR_TRIES).map(|_| Deal::random(dice)).find(|&layout| solve(map, layout).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;
    use rayon::prelude::*;

    #[test]
    fn the_census_of_the_classic_cave_gives_the_known_counts() {
        let map = Map::classic();
        let layouts: Vec<Deal> = Deal::all_from(Room::of(1)).collect();
        let quiet = layouts.iter().filter(|it| it.hazards.warnings(&map, it.you).is_quiet());
        let fair = layouts.par_iter().filter(|&&layout| solve(&map, layout).is_some());
        assert_eq!((layouts.len(), quiet.count(), fair.count()), (348_840, 131_040, 110_340));
    }
}
