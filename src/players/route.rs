//! Ways across the cells that the player knows.

use super::travel::Stop;
use crate::cave::{Hazard, Room, Rooms};
use crate::dungeon::Tile;
use crate::game::View;
use crate::game::hunt::{HuntView, Place};
use crate::grid::{Dir, Pos, Reached, breadth_first};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Cell(Pos),
    Stairs(Tile),
    Unexplored,
    /// Only the hunt numbers its rooms.
    Room(Room),
}

/// A view that can find its way.
pub trait Navigator {
    fn cells(&self) -> &View<'_>;

    fn step_towards(&self, goal: Goal) -> Result<Dir, Stop>;

    /// Changes when there is a new warning to think about.
    fn warnings_heard(&self) -> usize {
        0
    }
}

/// The first step to the nearest known open cell that `is_goal`, by steps that are `allowed`.
pub fn search(
    view: &View,
    allowed: impl Fn(Pos, Pos) -> bool,
    is_goal: impl Fn(Pos) -> bool,
) -> Result<Dir, Stop> {
    let may_step = |from: Reached<Pos>, to| view.tile(to).is_open() && allowed(from.place, to);
    let goal = breadth_first(view.you, Pos::neighbours, may_step).find(|it| is_goal(it.place));
    let first_step = goal.ok_or(Stop::NoWay)?.first_step;
    first_step.and_then(|step| view.you.dir_to(step)).ok_or(Stop::Arrived)
}

impl Navigator for View<'_> {
    fn cells(&self) -> &View<'_> {
        self
    }

    fn step_towards(&self, goal: Goal) -> Result<Dir, Stop> {
        let anywhere = |_, _| true;
        match goal {
            Goal::Cell(cell) => search(self, anywhere, |pos| pos == cell),
            Goal::Stairs(tile) => search(self, anywhere, |pos| self.tile(pos) == tile),
            Goal::Room(_) => Err(Stop::NoWay),
            Goal::Unexplored if self.light.is_some() => {
                search(self, anywhere, |pos| self.is_frontier(pos)).or(Err(Stop::AllSeen))
            }
            Goal::Unexplored => {
                let is_new = |pos| self.unvisited.iter().any(|room| room.contains(pos));
                search(self, anywhere, is_new).or(Err(Stop::AllVisited))
            }
        }
    }
}

impl Navigator for HuntView<'_> {
    fn cells(&self) -> &View<'_> {
        &self.cells
    }

    fn step_towards(&self, goal: Goal) -> Result<Dir, Stop> {
        let safe = self.notes.odds().safe();
        self.step_by_way_of(safe, goal)
    }

    fn warnings_heard(&self) -> usize {
        Rooms::ALL
            .iter()
            .filter_map(|room| self.notes.sensed(room))
            .map(|it| it.iter().count())
            .sum()
    }
}

impl HuntView<'_> {
    /// Keeps to visited rooms that are `safe` if it can. Failing that, any visited room will do:
    /// if he has moved in, you smell him from next door and the doorway stops you.
    pub fn step_by_way_of(&self, safe: Rooms, goal: Goal) -> Result<Dir, Stop> {
        let visited = self.notes.visited();
        let found = match self.step_through(visited & safe, false, goal) {
            Err(Stop::NoWay) => self.step_through(visited, true, goal),
            found => found,
        };
        found.map_err(|stop| match (stop, goal) {
            (Stop::NoWay, Goal::Unexplored) if visited == Rooms::ALL => Stop::AllVisited,
            (Stop::NoWay, Goal::Unexplored) => Stop::OnlyPastWarnings,
            (Stop::NoWay, Goal::Room(room)) => Stop::NoWayTo(room),
            _ => stop,
        })
    }

    fn step_through(&self, rooms: Rooms, by_dug_passages: bool, goal: Goal) -> Result<Dir, Stop> {
        let is_quiet_way = |from: Room, to: Room| {
            let is_new = self.notes.sensed(from).is_some() && self.notes.sensed(to).is_none();
            is_new && !self.is_past_a_warning(from, to)
        };
        let is_wanted = |room: Room, from: Option<Room>| match goal {
            Goal::Room(wanted) => room == wanted,
            Goal::Cell(cell) => self.room_at(cell) == Some(room),
            Goal::Unexplored => from.is_some_and(|from| is_quiet_way(from, room)),
            Goal::Stairs(_) => false,
        };
        let allowed = |from: Pos, to: Pos| match self.place(to) {
            Place::Room(room) if self.place(from) != Place::Room(room) && room != self.here() => {
                let other_end =
                    self.tunnel_at(from).and_then(|ends| ends.into_iter().find(|&end| end != room));
                (other_end.is_some() || by_dug_passages)
                    && (rooms.contains(room) || is_wanted(room, other_end))
            }
            Place::Nowhere => by_dug_passages,
            _ => true,
        };
        // The chart says where a tunnel leads, so its unseen end is the way to that room.
        let leads_on = |pos: Pos| {
            let is_towards = |[a, b]: [Room; 2]| is_wanted(a, Some(b)) || is_wanted(b, Some(a));
            self.tunnel_at(pos).is_some_and(is_towards) && self.cells.is_frontier(pos)
        };
        search(&self.cells, allowed, |pos| match goal {
            Goal::Cell(cell) => pos == cell,
            Goal::Stairs(tile) => self.cells.tile(pos) == tile,
            Goal::Room(room) => self.room_at(pos) == Some(room) || leads_on(pos),
            Goal::Unexplored => {
                self.room_at(pos).is_some_and(|it| self.notes.sensed(it).is_none()) || leads_on(pos)
            }
        })
    }

    /// Where to go for an arrow on the ground: its cell, or its room if that cell is still unseen.
    pub fn way_to_arrow(&self) -> Option<Goal> {
        let arrow = self.arrow?;
        let is_unseen = !self.cells.tile(arrow).is_open();
        Some(self.arrow_room().filter(|_| is_unseen).map_or(Goal::Cell(arrow), Goal::Room))
    }

    pub fn smells_him(&self) -> bool {
        self.notes.warnings_here().of(Hazard::Wumpus)
    }
}

/// A cell near the middle of each patch of known floor, nearest first.
pub fn room_centres(view: &View) -> Vec<Pos> {
    let mut waiting = view.map.map(|tile| tile.is_open() && tile != Tile::Corridor);
    let mut centres = Vec::new();
    for start in view.map.find_all(|tile| tile == Tile::Floor) {
        if !waiting[start] {
            continue;
        }
        let room: Vec<Pos> =
            breadth_first(start, Pos::neighbours, |_, to| waiting[to]).map(|it| it.place).collect();
        room.iter().for_each(|&pos| waiting[pos] = false);
        let mean = |of: fn(&Pos) -> i16| {
            (room.iter().map(|it| of(it) as usize).sum::<usize>() / room.len()) as i16
        };
        let middle = Pos::new(mean(|pos| pos.x), mean(|pos| pos.y));
        centres.extend(room.iter().min_by_key(|pos| pos.squared_distance(middle)));
    }
    centres.sort_by_key(|pos: &Pos| pos.squared_distance(view.you));
    centres
}
