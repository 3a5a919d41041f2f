//! Run, explore and travel: one step at a time, until there is a reason to stop.

use super::route::{Goal, Navigator};
use crate::cave::Room;
use crate::dungeon::Tile;
use crate::game::{Condition, Seen, View};
use crate::grid::{Dir, Pos};
use crate::monsters::Id;

/// Why automatic movement stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Arrived,
    NewDanger(Seen),
    InReach(Seen),
    NewWarning,
    NoWay,
    NoWayTo(Room),
    AllSeen,
    AllVisited,
    OnlyPastWarnings,
    Rock,
    Fork,
    Room,
    Stairs,
    FullCircle,
}

#[derive(Clone, Debug)]
enum Errand {
    Go(Goal),
    Run { heading: Dir, trail: Vec<Pos> },
}

#[derive(Clone, Debug)]
pub struct Trip {
    errand: Errand,
    /// The monsters that were already close when you chose to set out.
    accepted: Vec<Id>,
    warnings_heard: usize,
}

impl Trip {
    pub fn to(goal: Goal, view: &dyn Navigator) -> Self {
        Self::new(Errand::Go(goal), view)
    }

    pub fn run(heading: Dir, view: &dyn Navigator) -> Self {
        Self::new(Errand::Run { heading, trail: Vec::new() }, view)
    }

    fn new(errand: Errand, view: &dyn Navigator) -> Self {
        let accepted = view.cells().close().map(|it| it.id).collect();
        Self { errand, accepted, warnings_heard: view.warnings_heard() }
    }

    /// Every trip ends: a search's goal gets nearer or the known map grows, and a run never enters
    /// a cell twice.
    pub fn next_step(&mut self, view: &dyn Navigator) -> Result<Dir, Stop> {
        let cells = view.cells();
        if let Some(&monster) = cells.close().find(|it| !self.accepted.contains(&it.id)) {
            return Err(Stop::NewDanger(monster));
        }
        if view.warnings_heard() > self.warnings_heard {
            return Err(Stop::NewWarning);
        }
        let dir = match &mut self.errand {
            Errand::Go(goal) => view.step_towards(*goal)?,
            Errand::Run { heading, trail } => {
                *heading = run_on(cells, *heading, trail)?;
                trail.push(cells.you);
                *heading
            }
        };
        // Fighting is for the player to choose.
        let next = cells.you + dir;
        let is_in_the_way = |it: &&Seen| {
            let is_at_hand = it.condition != Condition::Dazed && it.pos.steps_to(cells.you) == 1;
            it.pos == next || is_at_hand || cells.can_reach(it, next)
        };
        cells.monsters.iter().find(is_in_the_way).map_or(Ok(dir), |&it| Err(Stop::InReach(it)))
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

#[cfg(test)]
mod tests;
