//! Run, explore, travel and wait: one move at a time, until there is a reason to stop.

pub mod route;
pub use route::Stop;

use crate::dungeon::Tile;
use crate::game::{Condition, Move, Seen, View};
use crate::grid::{Dir, Pos};
use crate::monsters::Id;
use route::{Goal, Navigator};
use std::collections::BTreeMap;

/// The most turns that one wait takes.
pub const LONGEST_WAIT: u32 = 20;

#[derive(Clone, Debug)]
enum Itinerary {
    Go(Goal),
    Run { heading: Dir, trail: Vec<Pos> },
    Wait { turns: u32 },
}

/// Automatic movement that is under way.
#[derive(Clone, Debug)]
pub struct Trip {
    itinerary: Itinerary,
    /// The rest is what you knew of when you chose to set out.
    nearby: NearbyMonsters,
    marked: Vec<Pos>,
    warnings_heard: usize,
}

impl Trip {
    pub fn to(goal: Goal, view: &(impl Navigator + ?Sized)) -> Self {
        Self::new(Itinerary::Go(goal), view)
    }

    pub fn run(heading: Dir, view: &(impl Navigator + ?Sized)) -> Self {
        Self::new(Itinerary::Run { heading, trail: Vec::new() }, view)
    }

    /// Rests until something happens.
    pub fn wait(view: &(impl Navigator + ?Sized)) -> Self {
        Self::new(Itinerary::Wait { turns: 0 }, view)
    }

    fn new(itinerary: Itinerary, view: &(impl Navigator + ?Sized)) -> Self {
        let (nearby, marked) = (NearbyMonsters::new(view.cells()), view.cells().marked.clone());
        Self { itinerary, nearby, marked, warnings_heard: view.warnings_heard() }
    }

    /// Does not stop again for the monsters that `nearby` has warned of, until one is in reach.
    pub fn warned_by(self, nearby: &NearbyMonsters) -> Self {
        Self { nearby: nearby.clone(), ..self }
    }

    pub fn goal(&self) -> Option<Goal> {
        if let Itinerary::Go(goal) = self.itinerary { Some(goal) } else { None }
    }

    /// Every trip ends: a search's goal gets nearer or the known map grows, a run never enters a
    /// cell twice, and a wait is counted.
    pub fn next_move(&mut self, view: &(impl Navigator + ?Sized)) -> Result<Move, Stop> {
        let cells = view.cells();
        if let Some(monster) = self.nearby.after_turn(cells) {
            return Err(Stop::for_newcomer(monster, cells));
        }
        if view.warnings_heard() > self.warnings_heard {
            return Err(Stop::NewWarning);
        }
        if let Some(dir) = self.way_out_of_a_fight(view) {
            return Ok(Move::Step(dir));
        }
        let is_among_marks_at = |pos| !cells.marked.is_empty() && cells.tile(pos) != Tile::Corridor;
        if is_among_marks_at(cells.you) {
            return Err(Stop::NewMark);
        }
        let dir = match &mut self.itinerary {
            Itinerary::Go(goal) => Some(view.step_towards(*goal)?),
            Itinerary::Run { heading, trail } => {
                *heading = run_on(cells, *heading, trail)?;
                trail.push(cells.you);
                Some(*heading)
            }
            Itinerary::Wait { turns: LONGEST_WAIT } => return Err(Stop::NothingHappens),
            Itinerary::Wait { turns } => {
                *turns += 1;
                None
            }
        };
        let next = dir.map_or(cells.you, |dir| cells.you + dir);
        let is_news = |cell: &Pos| *cell == next || !self.marked.contains(cell);
        if is_among_marks_at(next) || cells.marked.iter().any(is_news) {
            return Err(Stop::NewMark);
        }
        // Fighting is for the player to choose.
        let is_in_the_way = |monster: &&Seen| {
            let is_at_hand =
                monster.condition != Condition::Dazed && monster.pos.steps_to(cells.you) == 1;
            monster.pos == next || is_at_hand || cells.can_reach(monster, next)
        };
        let in_the_way = cells.monsters.iter().filter(is_in_the_way);
        match in_the_way.min_by_key(|monster| monster.pos.steps_to(cells.you)) {
            Some(&monster) => Err(Stop::InReach(monster)),
            None => Ok(dir.map_or(Move::Rest, Move::Step)),
        }
    }

    /// The trip's next step, if that leaves a fight by a cell that is not marked.
    fn way_out_of_a_fight(&self, view: &(impl Navigator + ?Sized)) -> Option<Dir> {
        let cells = view.cells();
        let Itinerary::Go(goal) = self.itinerary else { return None };
        let is_way_out = |pos: Pos| view.leads_out_of_a_fight(pos) && !cells.marked.contains(&pos);
        if !cells.you.neighbours().into_iter().any(is_way_out) {
            return None;
        }
        view.step_towards(goal).ok().filter(|&dir| is_way_out(cells.you + dir))
    }
}

/// Straight on through a room, and round the bends of a corridor.
fn run_on(view: &View, heading: Dir, trail: &[Pos]) -> Result<Dir, Stop> {
    let you = view.you;
    let is_open = |dir: Dir| view.tile(you + dir).is_open();
    let straight_on = if is_open(heading) { Ok(heading) } else { Err(Stop::Rock) };
    let Some(&last) = trail.last() else { return straight_on };
    let is_corridor = |pos: Pos| view.tile(pos) == Tile::Corridor;

    if view.tile(you).is_stairs() {
        return Err(Stop::Stairs);
    }
    if !is_corridor(you) {
        let opens_aside =
            |&dir: &Dir| dir != heading && you + dir != last && is_corridor(you + dir);
        return match (is_corridor(last) && trail.len() > 1, Dir::STRAIGHT.iter().any(opens_aside)) {
            (true, _) => Err(Stop::Room),
            (_, true) => Err(Stop::Fork),
            _ => straight_on,
        };
    }

    let mut ways: Vec<Dir> =
        Dir::STRAIGHT.into_iter().filter(|&dir| is_open(dir) && you + dir != last).collect();
    // A diagonal is a way of its own only where no straight step leads to it.
    let is_apart =
        |pos: Pos| pos.steps_to(last) > 1 && ways.iter().all(|&dir| (you + dir).steps_to(pos) > 1);
    let diagonals: Vec<Dir> =
        Dir::ALL.into_iter().filter(|&dir| is_open(dir) && is_apart(you + dir)).collect();
    ways.extend(diagonals);
    match ways[..] {
        [] => Err(Stop::Rock),
        [dir] if trail.contains(&(you + dir)) => Err(Stop::FullCircle),
        [dir] => Ok(dir),
        _ => Err(Stop::Fork),
    }
}

/// A monster that has kept away for this many turns is news again.
const MEMORY: u32 = 10;

/// The monsters that have been close lately, each with the turns since it last was. They
/// are remembered so that no warning repeats.
#[derive(Clone, Debug, Default)]
pub struct NearbyMonsters(BTreeMap<Id, u32>);

impl NearbyMonsters {
    /// The monsters that are close now count as known.
    pub fn new(view: &View) -> Self {
        Self(view.close().map(|monster| (monster.id, 0)).collect())
    }

    /// The nearest monster that has newly come close, if one has.
    pub fn after_turn(&mut self, view: &View) -> Option<Seen> {
        let news = view.close().filter(|monster| !self.0.contains_key(&monster.id));
        let nearest = news.min_by_key(|monster| monster.pos.steps_to(view.you)).copied();
        for turns in self.0.values_mut() {
            *turns += 1;
        }
        self.0.retain(|_, turns| *turns < MEMORY);
        self.0.extend(view.close().map(|monster| (monster.id, 0)));
        nearest
    }
}

#[cfg(test)]
mod tests;
