//! How close you are to death, what the fighting key does, and when nothing may move you by itself.

use crate::game::Move;
use crate::games::quest::rules::{Action, Foe, View};
use crate::grid::Pos;
use crate::travel::route::{Goal, Navigator};

/// How many turns in a row the fighting key waits for a monster to come. Some never do.
const PATIENCE: u32 = 2;

/// How close you are to death, from safest to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Danger {
    None,
    LowHealth,
    /// With their best luck, the monsters in sight kill you before your next turn.
    Mortal,
}

impl Danger {
    pub fn of(view: &View) -> Self {
        match view.worst_case_damage(&view.foes) {
            damage if damage >= view.hero.health => Danger::Mortal,
            _ if view.hero.is_low_on_health() => Danger::LowHealth,
            _ => Danger::None,
        }
    }

    pub fn warning(self) -> Option<&'static str> {
        match self {
            Danger::None => None,
            Danger::LowHealth => Some("LOW HEALTH"),
            Danger::Mortal => Some("NEXT TURN MAY KILL"),
        }
    }
}

/// The monsters in your own light, nearest first. With the fog lifted you see others too.
pub fn foes_at_hand<'a>(view: &'a View) -> impl Iterator<Item = &'a Foe<'a>> {
    view.foes.iter().filter(|foe| view.can_aim_at(foe.seen.pos))
}

/// The monster to attack: the nearest, and among those the one with the least health.
pub fn target<'a>(view: &'a View) -> Option<&'a Foe<'a>> {
    foes_at_hand(view).min_by_key(|foe| (foe.seen.pos.steps_to(view.cells.you), foe.health))
}

/// The move that the fighting key makes, after it has waited for `turns_waited` turns in a row.
/// It attacks the target or steps towards it. It waits if that step would give away the first
/// blow, or if there is no way.
pub fn fighting_move(view: &View, turns_waited: u32) -> Option<Move> {
    let (you, there) = (view.cells.you, target(view)?.seen.pos);
    if you.steps_to(there) == 1 {
        return you.dir_to(there).map(Move::Step);
    }
    let Ok(dir) = view.step_towards(Goal::Cell(there)) else { return Some(Move::Rest) };
    let health_after = |walk| view.least_health_after(Action::Walk(walk));
    let should_wait =
        turns_waited < PATIENCE && health_after(Move::Step(dir)) < health_after(Move::Rest);
    Some(if should_wait { Move::Rest } else { Move::Step(dir) })
}

/// Where you stand after a move.
pub fn cell_after(walk: Move, view: &View) -> Pos {
    match walk {
        Move::Step(dir) => view.cell_after_step(view.cells.you + dir),
        Move::Rest | Move::Ascend | Move::Descend => view.cells.you,
    }
}

/// Why a move is too risky to be made for you, if it is. The fighting key, travel, running and
/// waiting all ask this, and all stop for the same reasons.
pub fn risk_of(walk: Move, view: &View) -> Option<&'static str> {
    let (you, next) = (view.cells.you, cell_after(walk, view));
    let comes_nearer = |foe: &Foe| foe.seen.pos.steps_to(next) < foe.seen.pos.steps_to(you);
    if view.may_die_of(Action::Walk(walk)) {
        Some("the next turn may kill you")
    } else if view.hero.is_low_on_health() && target(view).is_some() {
        Some("your health is low")
    } else if foes_at_hand(view).any(comes_nearer) && view.worst_round() >= view.hero.health {
        Some("what is ahead could kill you in one turn")
    } else {
        None
    }
}
