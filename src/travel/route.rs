//! Ways across the cells that the player knows, and why there may be none.

use crate::cave::Room;
use crate::dungeon::Tile;
use crate::game::{Seen, View};
use crate::grid::{Dir, Pos, Reached, breadth_first};

/// Where travel is going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Cell(Pos),
    Stairs(Tile),
    Unexplored,
    /// Only the hunt numbers its rooms.
    Room(Room),
}

/// Why automatic movement stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Arrived,
    NewDanger(Seen),
    InReach(Seen),
    NewWarning,
    NewMark,
    NothingHappens,
    /// The chart shows a shot from here that cannot miss.
    CertainShot,
    NoWay,
    NoWayTo(Room),
    AllSeen,
    AllVisited,
    OnlyPastWarnings,
    OnlyPastBeasts,
    Rock,
    Fork,
    Room,
    Stairs,
    FullCircle,
}

impl Stop {
    /// For a monster that has come close. One that could strike at once matters more, and is named.
    pub fn for_newcomer(newcomer: Seen, view: &View) -> Self {
        let at_hand =
            view.nearest_first().into_iter().find(|monster| view.can_reach(monster, view.you));
        at_hand
            .filter(|monster| monster.id != newcomer.id)
            .map_or(Stop::NewDanger(newcomer), Stop::InReach)
    }

    /// Whether the trip could have gone on, had nothing happened.
    pub fn is_interruption(self) -> bool {
        matches!(self, Stop::NewDanger(_) | Stop::InReach(_) | Stop::NewWarning | Stop::NewMark)
    }
}

/// A view that can find its way.
pub trait Navigator {
    fn cells(&self) -> &View<'_>;

    fn step_towards(&self, goal: Goal) -> Result<Dir, Stop>;

    /// Whether you are at `goal`, however you came there.
    fn is_at(&self, goal: Goal) -> bool {
        let view = self.cells();
        match goal {
            Goal::Cell(cell) => view.you == cell,
            Goal::Stairs(tile) => view.tile(view.you) == tile,
            Goal::Room(room) => self.room() == Some(room),
            Goal::Unexplored => false,
        }
    }

    /// The numbered room whose floor you stand on, in a game that has those.
    fn room(&self) -> Option<Room> {
        None
    }

    /// Whether a step to `pos` leads out of a fight, in a game whose enemies keep to their rooms.
    fn leads_out_of_a_fight(&self, _pos: Pos) -> bool {
        false
    }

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
    let goal =
        breadth_first(view.you, Pos::neighbours, may_step).find(|reached| is_goal(reached.place));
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

/// A cell near the middle of each patch of known floor, nearest first.
pub fn room_centres(view: &View) -> Vec<Pos> {
    let mut waiting = view.map.map(|tile| tile.is_open() && tile != Tile::Corridor);
    let mut centres = Vec::new();
    for start in view.map.find_all(|tile| tile == Tile::Floor) {
        if !waiting[start] {
            continue;
        }
        let room: Vec<Pos> = breadth_first(start, Pos::neighbours, |_, to| waiting[to])
            .map(|reached| reached.place)
            .collect();
        for &pos in &room {
            waiting[pos] = false;
        }
        let mean = |of: fn(&Pos) -> i16| {
            (room.iter().map(|pos| of(pos) as usize).sum::<usize>() / room.len()) as i16
        };
        let middle = Pos::new(mean(|pos| pos.x), mean(|pos| pos.y));
        centres.extend(room.iter().min_by_key(|pos| pos.squared_distance(middle)));
    }
    centres.sort_by_key(|pos: &Pos| pos.squared_distance(view.you));
    centres
}
