//! What passes from the hunter's play between rooms to its way of fighting.

use crate::cave::{Room, Rooms};
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::hunt::rules::{Deed, HuntView};
use crate::grid::Reached;
use crate::travel::route::{Goal, search};

/// What the hunter means to do next about the Wumpus.
#[derive(Clone, Debug)]
pub enum Objective {
    Visit(Room),
    Shoot {
        from: Room,
        flight: Vec<Room>,
    },
    FetchArrow,
    /// Throws the pebble into this neighbour.
    Pebble(Room),
    /// By the nearest stairs.
    Leave,
}

/// What the hunter would do this turn if there were no monsters.
#[derive(Clone, Debug)]
pub struct Wish {
    pub objective: Objective,
    /// The next deed towards the objective.
    pub deed: Deed,
    /// The rooms that this hunter has proved safe. A fighter must not work out more of them.
    pub safe: Rooms,
    /// The deed is a certain shot or takes the stairs, so no monster gets another turn.
    pub ends_the_cave: bool,
}

/// The way to the nearest stairs, through visited rooms that are `safe`.
pub fn way_to_stairs(view: &HuntView, safe: Rooms) -> Option<Reached<Room>> {
    view.notes.map().way(view.here(), safe & view.notes.visited(), |room| view.has_stairs(room))
}

/// Heads for the nearest stairs. Cut off from them, it can only walk into the unknown.
pub fn leave(view: &HuntView, safe: Rooms) -> Move {
    let cells = &view.cells;
    let is_down = |way: Reached<Room>| view.stairs(Tile::Down) == Some(way.place);
    let stairs = if way_to_stairs(view, safe).is_some_and(is_down) { Tile::Down } else { Tile::Up };
    match cells.tile(cells.you) {
        Tile::Down => Move::Descend,
        Tile::Up => Move::Ascend,
        _ => (view.step_by_way_of(safe, Goal::Stairs(stairs)))
            .or_else(|_| search(cells, |_, _| true, |pos| cells.is_frontier(pos)))
            .map_or(Move::Rest, Move::Step),
    }
}
