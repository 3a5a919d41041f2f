//! How the built-in hunter deals with monsters: one at a time, and in a tunnel if it can.

use super::{Hunter, Style};
use crate::cave::{Hazard, Rooms};
use crate::dungeon::{Dir, Pos};
use crate::game::hunt::{Deed, HuntView};
use crate::game::{Move, Seen, State};
use crate::players::route::{Goal, search};

/// Turns of waiting in a tunnel for monsters that may never come.
const PATIENCE: u32 = 12;

impl Hunter {
    /// `wish` is what it would do if there were no monsters.
    pub(super) fn fight(&mut self, view: &HuntView, wish: Deed, safe: Rooms) -> Deed {
        let foes = view.targets();
        let ends_the_cave = match &wish {
            Deed::ShootRooms(flight) => {
                let lairs = view.notes.odds().possible(Hazard::Wumpus);
                lairs.iter().all(|lair| flight.contains(&lair))
            }
            deed => matches!(deed, Deed::Move(Move::Ascend | Move::Descend)),
        };
        if foes.is_empty() || ends_the_cave {
            return wish;
        }
        let choice = self.tactic(view, &foes, safe).unwrap_or(wish);
        let choice =
            if is_gamble(view, &choice, safe) && view.has_way_out() && is_attack(view, &choice) {
                Deed::Move(Move::Rest)
            } else {
                choice
            };
        if view.killer(&choice).is_none() {
            choice
        } else {
            escape(view, &foes, safe).unwrap_or(choice)
        }
    }

    fn tactic(&mut self, view: &HuntView, foes: &[Seen], safe: Rooms) -> Option<Deed> {
        let you = view.cells.you;
        let awake: Vec<&Seen> = foes.iter().filter(|it| it.state == State::Awake).collect();
        let beside = awake.first().filter(|it| it.pos.steps_to(you) == 1);
        let swift = foes
            .iter()
            .find(|it| it.is_swift())
            .filter(|_| self.style != Style::NoShots && view.arrow.is_none());
        let dares_shoot = !view.smells_him() || self.style == Style::Blind;

        if let Some(swift) = swift.filter(|it| dares_shoot && it.pos.steps_to(you) == 1) {
            return Some(Deed::ShootMonster(swift.pos));
        }
        if let Some(foe) = beside {
            self.turns_waited = 0;
            return step_to(you, foe.pos);
        }
        if awake.len() > 1 && self.turns_waited < PATIENCE {
            self.turns_waited += 1;
            return retreat(view, foes);
        }
        // A swift one cannot be shot within smell of him, so lead it away first.
        let is_quiet = |room| view.notes.sensed(room).is_some_and(|it| !it.of(Hazard::Wumpus));
        let quiet = view
            .notes
            .map()
            .around(view.here())
            .iter()
            .find(|&room| is_quiet(room) && safe.contains(room));
        let _ = quiet.map(Goal::Room);
        None
    }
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
