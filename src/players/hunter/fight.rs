//! How the built-in hunter deals with monsters: one at a time, and in a tunnel if it can.

use super::{Hunter, Style};
use crate::cave::{Hazard, Rooms};
use crate::game::hunt::{Deed, HuntView};
use crate::game::{Condition, Move, Seen};
use crate::grid::{Dir, Pos};
use crate::players::route::{Goal, search};

/// Turns of waiting for monsters that may never come.
const PATIENCE: u32 = 12;

impl Hunter {
    /// `wish` is what it would do if there were no monsters.
    pub(super) fn fight(&mut self, view: &HuntView, wish: Deed, safe: Rooms) -> Deed {
        let foes = view.targets();
        for swift in foes.iter().filter(|it| it.is_swift()) {
            if !self.trackers.contains(&swift.id) {
                self.trackers.push(swift.id);
            }
        }
        if ends_the_cave(view, &wish) {
            return wish;
        }
        let choice = self.tactic(view, &foes, safe).unwrap_or(wish);
        if view.killer(&choice).is_some() {
            return escape(view, &foes, safe).unwrap_or(choice);
        }
        if let Deed::ShootMonster(at) = choice {
            self.turns_waited = 0;
            self.trackers.retain(|&id| !foes.iter().any(|it| it.id == id && it.pos == at));
        }
        choice
    }

    fn tactic(&mut self, view: &HuntView, foes: &[Seen], safe: Rooms) -> Option<Deed> {
        let you = view.cells.you;
        let can_shoot = self.style != Style::NoShots && view.arrow.is_none();
        let dares_shoot = !view.smells_him() || self.style == Style::Blind;
        // Point-blank, so that the arrow is back in hand with one step.
        let swift = foes.iter().find(|it| it.is_swift() && it.pos.steps_to(you) == 1);
        if let Some(swift) = swift.filter(|_| can_shoot && dares_shoot) {
            return Some(Deed::ShootMonster(swift.pos));
        }

        let awake: Vec<&Seen> = foes.iter().filter(|it| it.condition == Condition::Awake).collect();
        if let Some(foe) = awake.first().filter(|it| it.pos.steps_to(you) == 1) {
            if !foe.is_swift() && view.arrow.is_none() {
                self.turns_waited = 0;
            }
            return step_to(you, foe.pos);
        }
        let must_shoot = can_shoot && !self.trackers.is_empty();
        if let Some(step) =
            (must_shoot && !dares_shoot).then(|| leave_his_smell(view, safe)).flatten()
        {
            return Some(step);
        }
        if (awake.len() > 1 || must_shoot && dares_shoot) && self.turns_waited < PATIENCE {
            self.turns_waited += 1;
            return match awake.len() {
                0 | 1 => Some(Deed::Move(Move::Rest)),
                _ if self.turns_waited > PATIENCE / 2 && is_narrow(view, you) => {
                    self.lure(view, foes)
                }
                _ => retreat(view, foes),
            };
        }
        None
    }

    /// A monster that comes straight at you can stick at a bend. A step aside frees it.
    fn lure(&mut self, view: &HuntView, foes: &[Seen]) -> Option<Deed> {
        let you = view.cells.you;
        let is_near_one =
            |pos: Pos| foes.iter().filter(|it| it.pos.steps_to(pos) <= 2).count() == 1;
        let asides =
            you.neighbours().into_iter().filter(|&it| is_narrow(view, it) && is_near_one(it));
        let aside = self.dice.pick(&asides.collect::<Vec<_>>());
        aside.map_or(Some(Deed::Move(Move::Rest)), |pos| step_to(you, pos))
    }
}

fn ends_the_cave(view: &HuntView, deed: &Deed) -> bool {
    match deed {
        Deed::ShootRooms(flight) => {
            view.notes.odds().possible(Hazard::Wumpus).iter().all(|lair| flight.contains(&lair))
        }
        deed => matches!(deed, Deed::Move(Move::Ascend | Move::Descend)),
    }
}

/// A shot from where you smell him may bring him down on you.
fn leave_his_smell(view: &HuntView, safe: Rooms) -> Option<Deed> {
    let is_odourless = |room| view.notes.sensed(room).is_some_and(|it| !it.of(Hazard::Wumpus));
    let ways = view.notes.map().ways(view.here(), safe & view.notes.visited());
    let room = ways.iter().find(|way| is_odourless(way.place))?.first_step?;
    view.step_by_way_of(safe, Goal::Room(room)).ok().map(|dir| Deed::Move(Move::Step(dir)))
}

fn step_to(you: Pos, pos: Pos) -> Option<Deed> {
    you.dir_to(pos).map(|dir| Deed::Move(Move::Step(dir)))
}

fn is_attack(view: &HuntView, deed: &Deed) -> bool {
    matches!(*deed, Deed::Move(Move::Step(dir)) if view.cells.monster_at(view.cells.you + dir).is_some())
}

/// A step into a room that may hold a hazard. One with a monster in it cannot.
fn is_gamble(view: &HuntView, deed: &Deed, safe: Rooms) -> bool {
    let Deed::Move(Move::Step(dir)) = *deed else { return false };
    let to = view.cells.you + dir;
    view.room_at(to).is_some_and(|room| !safe.contains(room)) && view.cells.monster_at(to).is_none()
}

/// Where monsters can only come one at a time.
fn is_narrow(view: &HuntView, pos: Pos) -> bool {
    view.tunnel_at(pos).is_some() && pos.neighbours().iter().all(|&it| view.room_at(it).is_none())
}

fn retreat(view: &HuntView, foes: &[Seen]) -> Option<Deed> {
    let keeps_clear = |_, to: Pos| {
        foes.iter().all(|it| it.pos.steps_to(to) > 1)
            && view.room_at(to).is_none_or(|room| room == view.here())
    };
    if is_narrow(view, view.cells.you) {
        return Some(Deed::Move(Move::Rest));
    }
    search(&view.cells, keeps_clear, |pos| is_narrow(view, pos))
        .ok()
        .map(|dir| Deed::Move(Move::Step(dir)))
}

/// The best of the steps after which nothing can kill you.
fn escape(view: &HuntView, foes: &[Seen], safe: Rooms) -> Option<Deed> {
    let you = view.cells.you;
    let steps = Dir::ALL.into_iter().filter(|&dir| view.cells.tile(you + dir).is_open());
    let deeds = steps
        .map(|dir| (Deed::Move(Move::Step(dir)), you + dir))
        .filter(|(deed, _)| view.killer(deed).is_none());
    let rank = |(deed, pos): &(Deed, Pos)| {
        let crowd = foes
            .iter()
            .filter(|it| it.pos != *pos && it.pos.steps_to(*pos) <= i16::from(it.moves) + 1)
            .count();
        let elbow_room =
            pos.neighbours().iter().filter(|&&it| view.cells.tile(it).is_open()).count();
        (is_gamble(view, deed, safe), !is_attack(view, deed), crowd, elbow_room)
    };
    let stairs = || view.cells.tile(you).is_stairs().then(|| Deed::Move(super::leave(view, safe)));
    deeds.min_by_key(rank).map(|(deed, _)| deed).or_else(stairs)
}
