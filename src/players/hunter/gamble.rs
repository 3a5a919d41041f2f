//! What the built-in hunter does in a graded cave when it knows of no safe move.

use crate::cave::advice::{Advice, Adviser, Intent};
use crate::cave::{Hazard, Room};
use crate::game::hunt::HuntView;

// These weights won the most runs, of those tried.

/// The share of its prospects that is left after losing a spare measure of oil.
const AFTER_A_SPILL: f64 = 0.35;
/// He eats one in four of those who walk in on him, and spoils the clues of the rest.
const RISK_OF_HIS_ROOM: f64 = 0.5;

/// The least risky neighbour that may or may not have a pit, if the pebble can be thrown.
pub fn pebble_target(view: &HuntView, adviser: &Adviser) -> Option<Room> {
    let odds = adviser.odds();
    let unsure = (view.pebble_targets() & odds.possible(Hazard::Pit))
        .those(|room| !odds.is_certain(Hazard::Pit, room));
    unsure.iter().min_by(|&a, &b| adviser.risk(a).total_cmp(&adviser.risk(b)))
}

/// The best step or shot, where bats cost oil as a miss does.
pub fn gamble(view: &HuntView, adviser: &Adviser) -> Advice {
    let (odds, map) = (adviser.odds(), view.notes.map());
    let after_a_spill = if view.spare_oil() > 0 { AFTER_A_SPILL } else { 0.0 };
    let risk = |room: Room| {
        odds.of(Hazard::Pit)[room]
            + odds.of(Hazard::Wumpus)[room] * RISK_OF_HIS_ROOM
            + odds.of(Hazard::Bats)[room] * (1.0 - after_a_spill)
    };
    let edge = map.around_any(map.reach(view.here(), odds.safe())) - odds.safe();
    let room = edge.iter().min_by(|&a, &b| risk(a).total_cmp(&risk(b)));
    let Some(room) = room.filter(|_| view.arrow.is_none()) else { return adviser.least_risk() };
    let prospects = 1.0 - risk(room);
    let least_chance = ((prospects - after_a_spill) / (1.0 - after_a_spill)).max(0.1);
    adviser.best_guess(least_chance).unwrap_or_else(|| {
        let way = map.way(view.here(), odds.safe() | room, |it| it == room);
        Advice { room, first_step: way.and_then(|it| it.first_step), goal: Intent::Gamble }
    })
}
