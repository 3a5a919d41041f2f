//! Travel in a hunt's cave, which keeps to the rooms that are known to be safe.
//!
//! A trip is planned at two scales. The chart gives the next room to go to, and a search over the
//! cells that you have seen gives the next step towards that room.

use super::rules::{Place, View};
use crate::cave::{Room, Rooms};
use crate::game;
use crate::grid::{Dir, Pos};
use crate::travel::route::{Goal, Navigator, Stop, search};

/// Which passages between rooms a search may use.
#[derive(Clone, Copy, PartialEq)]
enum Passages {
    /// The tunnels on the chart.
    Charted,
    /// Those, and the passages that monsters have dug.
    Any,
}

impl Navigator for View<'_> {
    fn cells(&self) -> &game::View<'_> {
        &self.cells
    }

    /// Uses only what the chart shows, so that travel never does the player's thinking.
    fn step_towards(&self, mut goal: Goal) -> Result<Dir, Stop> {
        let safe = self.charted().safe();
        if self.is_the_last_fight() && !matches!(goal, Goal::Cell(_)) {
            return Err(Stop::NoWay);
        } else if goal == Goal::Unexplored {
            // Once the chart shows a certain shot, exploring leads only there.
            match self.charted_shot() {
                Some((room, _)) if room == self.here() => return Err(Stop::CertainShot),
                Some((room, _)) => goal = Goal::Room(room),
                None if !self.rules.is_classic() => return self.explore_round_beasts(safe),
                None => {}
            }
        }
        let Some(next) = self.next_room(safe, goal) else {
            return self.step_by_way_of(safe, goal);
        };
        // From inside a dug passage, the charted tunnels lead nowhere.
        self.step_through(self.here().into(), Passages::Charted, Goal::Room(next))
            .or_else(|_| self.step_by_way_of(safe, Goal::Room(next)))
    }

    fn room(&self) -> Option<Room> {
        self.room_at(self.cells.you)
    }

    fn leads_out_of_a_fight(&self, pos: Pos) -> bool {
        self.fight().is_some() && self.tunnel_at(pos).is_some()
    }

    fn warnings_heard(&self) -> usize {
        let sensed = Rooms::ALL.iter().filter_map(|room| self.notes.sensed(room));
        sensed.map(|warnings| warnings.iter().count()).sum()
    }
}

impl View<'_> {
    /// The next step to `goal` through visited rooms, and through `safe` ones if it can be.
    /// Any other visited room is a last resort: if a hazard has moved in, its doorway stops you.
    pub fn step_by_way_of(&self, safe: Rooms, goal: Goal) -> Result<Dir, Stop> {
        let visited = self.notes.visited();
        let mut found = self.safe_step(safe, goal);
        if found == Err(Stop::NoWay) {
            found = self.step_through(visited | self.here(), Passages::Any, goal);
        }
        found.map_err(|stop| match (stop, goal) {
            (Stop::NoWay, Goal::Unexplored) if visited == Rooms::ALL => Stop::AllVisited,
            (Stop::NoWay, Goal::Unexplored) => Stop::OnlyPastWarnings,
            (Stop::NoWay, Goal::Room(room)) => Stop::NoWayTo(room),
            _ => stop,
        })
    }

    /// The next step to `goal` through visited rooms that are `safe`, clear of beasts if it can be.
    fn safe_step(&self, safe: Rooms, goal: Goal) -> Result<Dir, Stop> {
        let known = (self.notes.visited() & safe) | self.here();
        let clear = (known - self.guarded_rooms()) | self.here();
        let mut found = self.step_through(clear, Passages::Charted, goal);
        if found == Err(Stop::NoWay) && clear != known {
            found = self.step_through(known, Passages::Charted, goal);
        }
        if found == Err(Stop::NoWay) {
            found = self.step_through(known, Passages::Any, goal);
        }
        found
    }

    /// Explores without crossing a room that has beasts. Going back among them is the player's choice.
    fn explore_round_beasts(&self, safe: Rooms) -> Result<Dir, Stop> {
        let clear = self.notes.visited() - self.guarded_rooms();
        let new = safe - self.notes.visited() - self.guarded_rooms();
        let nearer = self.on_the_shortest_ways(clear & safe, new);
        if let Ok(dir) = self.step_through(nearer, Passages::Charted, Goal::Unexplored) {
            return Ok(dir);
        }
        // The shortest way may take a tunnel that you have yet to walk, which only the chart shows.
        let way = self.notes.map().way(self.here(), nearer | new, |room| new.contains(room));
        if let Some(way) = way.filter(|_| clear.contains(self.here())) {
            return self.step_towards(Goal::Room(way.place));
        }
        for rooms in [clear & safe, clear] {
            if let Ok(dir) = self.step_through(rooms, Passages::Charted, Goal::Unexplored) {
                return Ok(dir);
            }
        }
        match self.step_by_way_of(safe, Goal::Unexplored) {
            Err(stop) if self.nearest_den().is_none() => Err(stop),
            _ => Err(Stop::OnlyPastBeasts),
        }
    }

    /// Your room, and those of the `clear` rooms that are fewer tunnels from a `new` room than
    /// it is. A way through more rooms may take fewer steps, but it looks like a detour.
    fn on_the_shortest_ways(&self, clear: Rooms, new: Rooms) -> Rooms {
        let mut nearer = new;
        loop {
            let ring = (self.notes.map().around_any(nearer) & clear) - nearer;
            if ring.is_empty() || ring.contains(self.here()) {
                return (nearer | self.here()) & clear;
            }
            nearer = nearer | ring;
        }
    }

    /// The nearest den whose brazier would give you a new clue. The cache's den comes last, as no
    /// cave needs it.
    pub fn nearest_den(&self) -> Option<Room> {
        let dens = self.guarded_rooms() - self.notes.visited();
        let known = (self.notes.visited() | dens) & self.charted().safe();
        let ways = self.notes.map().ways(self.here(), known);
        let reached = ways.iter().map(|way| way.place).filter(|&room| dens.contains(room));
        reached.min_by_key(|&room| Some(room) == self.cache_room())
    }

    /// The next room on the chart's best way to a goal in another room. The best way avoids beasts
    /// if any does, and then prefers rooms that you have been in.
    fn next_room(&self, safe: Rooms, goal: Goal) -> Option<Room> {
        let goal = match goal {
            Goal::Room(room) => room,
            Goal::Cell(cell) => self.room_at(cell)?,
            Goal::Stairs(tile) => self.stairs(tile)?,
            Goal::Unexplored => return None,
        };
        let (here, visited, map) = (self.here(), self.notes.visited(), self.notes.map());
        if goal == here {
            return None;
        }
        let first_step =
            |start, rooms: Rooms| map.way(start, rooms | goal, |room| room == goal)?.first_step;
        let (known, clear) = (visited & safe, safe - self.guarded_rooms());

        for rooms in [known & clear, clear] {
            let next = match self.room_away_from_beasts() {
                Some(ahead) if ahead == goal => Some(ahead),
                Some(ahead) if rooms.contains(ahead) => first_step(ahead, rooms).and(Some(ahead)),
                Some(_) => None,
                None => first_step(here, rooms),
            };
            if next.is_some() {
                return next;
            }
        }
        first_step(here, known).or_else(|| first_step(here, visited | safe))
    }

    /// The room ahead, if you stand in a tunnel and the room behind you has beasts. You still count
    /// as being in the room behind, but a trip need not go back through it.
    fn room_away_from_beasts(&self) -> Option<Room> {
        if !self.guarded_rooms().contains(self.here()) {
            return None;
        }
        self.tunnel_at(self.cells.you)?.into_iter().find(|&end| end != self.here())
    }

    /// The next step to `goal` over cells that you have seen, crossing only these `rooms`.
    fn step_through(&self, rooms: Rooms, passages: Passages, goal: Goal) -> Result<Dir, Stop> {
        let visited = self.notes.visited();
        let unexplored = !(visited | self.guarded_rooms());
        // Whether entering `room`, by the tunnel from the room `from`, is what the trip is for.
        let is_wanted = |room: Room, from: Option<Room>| match goal {
            Goal::Room(wanted) => room == wanted,
            Goal::Cell(cell) => self.room_at(cell) == Some(room),
            Goal::Unexplored => from.is_some_and(|from| {
                visited.contains(from)
                    && unexplored.contains(room)
                    && !self.is_past_a_warning(from, room)
            }),
            Goal::Stairs(_) => false,
        };
        let may_step = |from: Pos, to: Pos| match self.place(to) {
            Place::Room(room) if room == self.here() && rooms.contains(room) => true,
            Place::Room(room) if self.place(from) != Place::Room(room) => {
                let other_end =
                    self.tunnel_at(from).and_then(|ends| ends.into_iter().find(|&end| end != room));
                (other_end.is_some() || passages == Passages::Any)
                    && (rooms.contains(room) || is_wanted(room, other_end))
            }
            Place::Nowhere => passages == Passages::Any,
            _ => true,
        };
        // The chart says where a tunnel leads, so the last cell seen of it is the way to that room.
        let leads_on = |pos: Pos| {
            let is_towards = |[a, b]: [Room; 2]| is_wanted(a, Some(b)) || is_wanted(b, Some(a));
            self.tunnel_at(pos).is_some_and(is_towards) && self.cells.is_frontier(pos)
        };
        search(&self.cells, may_step, |pos| match goal {
            Goal::Cell(cell) => pos == cell,
            Goal::Stairs(tile) => self.cells.tile(pos) == tile,
            Goal::Room(room) => self.room_at(pos) == Some(room) || leads_on(pos),
            Goal::Unexplored => {
                self.room_at(pos).is_some_and(|room| unexplored.contains(room)) || leads_on(pos)
            }
        })
    }

    /// Where to go for an arrow on the ground: its cell, or its room if that cell is still unseen.
    pub fn way_to_arrow(&self) -> Option<Goal> {
        let arrow = self.dropped_arrow?;
        match self.arrow_room() {
            Some(room) if !self.cells.tile(arrow).is_open() => Some(Goal::Room(room)),
            _ => Some(Goal::Cell(arrow)),
        }
    }

    /// Whether you can walk to the arrow through visited rooms that the chart shows to be safe.
    pub fn can_fetch_arrow_safely(&self) -> bool {
        let Some(goal) = self.way_to_arrow() else { return false };
        let safe = self.charted().safe();
        if self.arrow_room().is_some_and(|room| !safe.contains(room)) {
            return false;
        }
        self.safe_step(safe, goal) != Err(Stop::NoWay)
    }
}
