//! The built-in players of the classic cave.

use super::rules::{CaveAction, CaveView};
use crate::cave::{Hazard, Rooms};
use crate::dice::Dice;

/// Wanders, and shoots down any tunnel when it smells him.
pub fn random(view: CaveView, dice: &mut Dice) -> CaveAction {
    let here = view.notes.here();
    let room = dice.pick(view.notes.map().tunnels(here)).unwrap_or(here);
    if view.arrow.is_none() && view.notes.warnings_here().of(Hazard::Wumpus) {
        CaveAction::Shoot(vec![room])
    } else {
        CaveAction::Move(room)
    }
}

/// Does whatever is proved safe. When nothing is, it guesses without weighing the odds.
pub fn logic(view: CaveView, dice: &mut Dice) -> CaveAction {
    let adviser = view.adviser();
    if let Some(advice) = adviser.without_risk() {
        return (&advice).into();
    }
    let (map, odds) = (view.notes.map(), adviser.odds());
    let here = view.notes.here();
    let doubtful = (!odds.safe()).filter(|room| !odds.is_certain(Hazard::Pit, room));
    // It heads for the arrow through anything but a sure pit, or else for the nearest doubtful room.
    let targets = match view.arrow {
        Some(room) => Rooms::from(room),
        None => doubtful,
    };
    let way =
        map.way(here, odds.safe() | doubtful | targets, |room| (targets - here).contains(room));
    match way.and_then(|way| way.first_step) {
        Some(room) if view.arrow.is_none() && odds.possible(Hazard::Wumpus).contains(room) => {
            CaveAction::Shoot(vec![room])
        }
        Some(room) => CaveAction::Move(room),
        None => random(view, dice),
    }
}

/// Does what the hint says.
pub fn odds(view: CaveView, _: &mut Dice) -> CaveAction {
    (&view.adviser().best()).into()
}
