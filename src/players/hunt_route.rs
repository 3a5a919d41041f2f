//! Ways through a hunt's cave, which keep to the rooms that are known to be safe.

use super::route::{Goal, Navigator, Stop, search};
use crate::cave::{Room, Rooms};
use crate::game::View;
use crate::game::hunt::{HuntView, Place};
use crate::grid::{Dir, Pos};

impl Navigator for HuntView<'_> {
    fn cells(&self) -> &View<'_> {
        &self.cells
    }

    /// Goes by the chart alone. Once that shows a certain shot, exploring leads only there.
    fn step_towards(&self, goal: Goal) -> Result<Dir, Stop> {
        let safe = self.charted().safe();
        let goal = match (goal == Goal::Unexplored).then(|| self.charted_shot()).flatten() {
            Some((room, _)) if room == self.here() => return Err(Stop::CertainShot),
            Some((room, _)) => Goal::Room(room),
            None => goal,
        };
        let step = |goal| self.step_by_way_of(safe, goal);
        match goal {
            Goal::Unexplored if !self.guarded_rooms().is_empty() => self.explore_round_beasts(safe),
            // A novice's keys must keep their game, so that travel keeps to tunnels already walked.
            Goal::Room(room) if !self.rules.is_graded() => step(goal)
                .or_else(|stop| step(Goal::Room(self.first_new_room(safe, room).ok_or(stop)?))),
            _ => match self.next_room(safe, goal).filter(|_| self.rules.is_graded()) {
                Some(next) => self.step_through(self.here().into(), false, Goal::Room(next)),
                None => step(goal),
            },
        }
    }

    fn warnings_heard(&self) -> usize {
        let warnings = Rooms::ALL.iter().filter_map(|room| self.notes.sensed(room));
        warnings.map(|it| it.iter().count()).sum()
    }
}

impl HuntView<'_> {
    /// Keeps to visited rooms that are `safe`, and clear of beasts, if it can. Failing that, any
    /// visited room will do: if he has moved in, you smell him and the doorway stops you.
    pub fn step_by_way_of(&self, safe: Rooms, goal: Goal) -> Result<Dir, Stop> {
        let visited = self.notes.visited();
        let clear = (visited & safe) - self.guarded_rooms();
        let mut found = self.step_through(clear | self.here(), false, goal);
        if found == Err(Stop::NoWay) && clear != visited & safe {
            found = self.step_through((visited & safe) | self.here(), false, goal);
        }
        if found == Err(Stop::NoWay) {
            found = self.step_through(visited | self.here(), true, goal);
        }
        found.map_err(|stop| match (stop, goal) {
            (Stop::NoWay, Goal::Unexplored) if visited == Rooms::ALL => Stop::AllVisited,
            (Stop::NoWay, Goal::Unexplored) => Stop::OnlyPastWarnings,
            (Stop::NoWay, Goal::Room(room)) => Stop::NoWayTo(room),
            _ => stop,
        })
    }

    /// Going back among beasts is for the player to choose.
    fn explore_round_beasts(&self, safe: Rooms) -> Result<Dir, Stop> {
        let clear = self.notes.visited() - self.guarded_rooms();
        let step = |rooms| self.step_through(rooms, false, Goal::Unexplored);
        step(clear & safe).or_else(|_| step(clear)).map_err(|_| {
            self.step_by_way_of(safe, Goal::Unexplored).err().unwrap_or(Stop::OnlyPastBeasts)
        })
    }

    /// The next room on the chart's best way to a goal in another room: round beasts if there is
    /// such a way, and through rooms that you know before new ones.
    fn next_room(&self, safe: Rooms, goal: Goal) -> Option<Room> {
        let (here, visited, guarded) = (self.here(), self.notes.visited(), self.guarded_rooms());
        let goal = match goal {
            Goal::Room(room) => Some(room),
            Goal::Cell(cell) => self.room_at(cell),
            Goal::Stairs(tile) => self.stairs(tile),
            Goal::Unexplored => None,
        };
        let goal = goal.filter(|&room| room != here)?;
        // In a tunnel you count as being in the room that you left, but need not go back through it.
        let ends = self.tunnel_at(self.cells.you).filter(|_| guarded.contains(here));
        let ahead = ends.into_iter().flatten().find(|&end| end != here);
        let (known, clear) = (visited & safe, safe - guarded);
        let plans = [(ahead, known & clear), (ahead, clear), (None, known), (None, visited | safe)];
        plans.into_iter().find_map(|(ahead, rooms)| {
            let start = ahead.map_or(Some(here), |it| (rooms | goal).contains(it).then_some(it))?;
            ahead.or(self.notes.map().way(start, rooms | goal, |it| it == goal)?.first_step)
        })
    }

    /// The first room that you have not been in, on the shortest way to `goal` through `safe` ones.
    fn first_new_room(&self, safe: Rooms, goal: Room) -> Option<Room> {
        let (map, visited) = (self.notes.map(), self.notes.visited());
        let onward =
            |&room: &Room| map.way(room, safe | visited | goal, |it| it == goal)?.first_step;
        std::iter::successors(Some(self.here()), onward).find(|&room| !visited.contains(room))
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
            Place::Room(room) if room == self.here() && rooms.contains(room) => true,
            Place::Room(room) if self.place(from) != Place::Room(room) => {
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
}
