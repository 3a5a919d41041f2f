//! How the built-in hunter spares itself fights: it crosses a guarded room only when it must.

use super::wish::Objective;
use crate::beasts::{Arena, Footing};
use crate::cave::advice::{Advice, Adviser, Intent};
use crate::cave::{Hazard, Room};
use crate::game::hunt::HuntView;
use crate::grid::Pos;

/// A way to do as well as `advice` that crosses no guarded room, if there is one.
pub fn round_the_beasts(view: &HuntView, adviser: &Adviser, advice: &Advice) -> Option<Objective> {
    let (here, guarded) = (view.here(), view.guarded_rooms());
    let clear = adviser.odds().safe() - guarded;
    let start = if guarded.contains(here) { way_back(view)? } else { here };
    if guarded.is_empty() || !clear.contains(start) {
        return None;
    }
    let lairs = adviser.odds().possible(Hazard::Wumpus);
    let shot_from = |room| view.notes.flight_through(lairs, room);
    let will_do = |room| match advice.goal {
        Intent::CertainShot(_) => shot_from(room).is_some(),
        Intent::Explore => room == advice.room || view.notes.sensed(room).is_none(),
        _ => room == advice.room,
    };
    let way = view.notes.map().way(start, clear, will_do)?;
    match (Some(start).filter(|&it| it != here).or(way.first_step), &advice.goal) {
        (Some(next), _) => Some(Objective::Visit(next)),
        (None, Intent::CertainShot(_)) => {
            Some(Objective::Shoot { from: here, flight: shot_from(here)? })
        }
        (None, _) => None,
    }
}

/// The room beyond the tunnel that is nearest to you.
fn way_back(view: &HuntView) -> Option<Room> {
    let you = view.cells.you;
    let cell = view.fight().map_or(Some(you), |(arena, _)| nearest_doorway(arena, you))?;
    view.tunnel_at(cell)?.into_iter().find(|&end| end != view.here())
}

pub fn nearest_doorway(arena: &Arena, from: Pos) -> Option<Pos> {
    arena.cells(Footing::Doorway).min_by_key(|&doorway| arena.walk(doorway, from))
}
