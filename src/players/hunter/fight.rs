//! How the built-in hunter fights the novice's monsters: one at a time, and in a tunnel if it can.

use super::wish::{Fighter, Wish, leave};
use crate::cave::{Hazard, Rooms};
use crate::dice::Dice;
use crate::game::hunt::{Deed, HuntView};
use crate::game::{Condition, Move, Seen};
use crate::grid::{Dir, Pos};
use crate::monsters::Id;
use crate::players::route::{Goal, search};

/// Turns of waiting for monsters that may never come.
const PATIENCE: u32 = 12;
/// A fight can go round in circles. After this long in one cave, the monsters are ignored.
pub const STAMINA: u32 = 3000;

/// A fighter who retreats, stabs and shoves, and shoots only what cannot be stabbed.
#[derive(Default)]
pub struct Brawler {
    never_shoots: bool,
    ignores_his_smell: bool,
    turns: u32,
    /// Turns of waiting since it last killed or learnt anything, so that it never waits for ever.
    turns_waited: u32,
    clues: usize,
    /// The swift monsters that it has seen and not yet shot.
    trackers: Vec<Id>,
}

impl Fighter for Brawler {
    fn choose(&mut self, view: &HuntView, wish: Wish, dice: &mut Dice) -> Deed {
        self.turns += 1;
        if self.turns > STAMINA {
            return wish.deed;
        }
        if self.clues != view.notes.clues().len() {
            (self.clues, self.turns_waited) = (view.notes.clues().len(), 0);
        }
        let foes = view.targets();
        for swift in foes.iter().filter(|it| it.is_swift()) {
            if !self.trackers.contains(&swift.id) {
                self.trackers.push(swift.id);
            }
        }
        if wish.ends_the_cave {
            return wish.deed;
        }
        let choice = self.tactic(view, &foes, wish.safe, dice).unwrap_or(wish.deed);
        if view.killer(&choice).is_some() {
            return escape(view, &foes, wish.safe).unwrap_or(choice);
        }
        if let Deed::ShootMonster(at) = choice {
            self.turns_waited = 0;
            self.trackers.retain(|&id| !foes.iter().any(|it| it.id == id && it.pos == at));
        }
        choice
    }
}

impl Brawler {
    pub fn without_shots() -> Self {
        Self { never_shoots: true, ..Self::default() }
    }

    /// One who shoots a monster even where a woken Wumpus could reach it.
    pub fn heedless() -> Self {
        Self { ignores_his_smell: true, ..Self::default() }
    }

    fn tactic(
        &mut self,
        view: &HuntView,
        foes: &[Seen],
        safe: Rooms,
        dice: &mut Dice,
    ) -> Option<Deed> {
        let you = view.cells.you;
        let can_shoot = !self.never_shoots && view.arrow.is_none();
        let dares_shoot = !view.smells_him() || self.ignores_his_smell;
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
                    lure(view, foes, dice)
                }
                _ => retreat(view, foes),
            };
        }
        None
    }
}

/// A monster that comes straight at you can stick at a bend. A step aside frees it.
fn lure(view: &HuntView, foes: &[Seen], dice: &mut Dice) -> Option<Deed> {
    let you = view.cells.you;
    let is_near_one = |pos: Pos| foes.iter().filter(|it| it.pos.steps_to(pos) <= 2).count() == 1;
    let asides = you.neighbours().into_iter().filter(|&it| is_narrow(view, it) && is_near_one(it));
    let aside = dice.pick(&asides.collect::<Vec<_>>());
    aside.map_or(Some(Deed::Move(Move::Rest)), |pos| step_to(you, pos))
}

/// A shot from where you smell him may bring him down on you.
fn leave_his_smell(view: &HuntView, safe: Rooms) -> Option<Deed> {
    let is_odourless = |room| view.notes.sensed(room).is_some_and(|it| !it.of(Hazard::Wumpus));
    let way = view.notes.map().way(view.here(), safe & view.notes.visited(), is_odourless)?;
    view.step_by_way_of(safe, Goal::Room(way.first_step?))
        .ok()
        .map(|dir| Deed::Move(Move::Step(dir)))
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
    let stairs = || view.cells.tile(you).is_stairs().then(|| Deed::Move(leave(view, safe)));
    deeds.min_by_key(rank).map(|(deed, _)| deed).or_else(stairs)
}
