//! How the built-in hunter fights the novice's monsters: one at a time, and in a tunnel if it can.

use super::skills::Skills;
use super::wish::{Wish, leave};
use crate::cave::{Hazard, Rooms};
use crate::dice::Dice;
use crate::game::{Condition, Move, Seen};
use crate::games::hunt::rules::{Deed, HuntView};
use crate::grid::{Dir, Pos};
use crate::monsters::Id;
use crate::travel::route::{Goal, search};

/// Turns of waiting for monsters that may never come.
const PATIENCE: u32 = 12;
/// A fight can go round in circles. After this long in one cave, the monsters are ignored.
pub const STAMINA: u32 = 3000;

/// A fighter who retreats, stabs and shoves, and shoots only what cannot be stabbed.
pub struct Brawler {
    skills: Skills,
    turns: u32,
    /// Turns of waiting since it last killed or learnt anything, so that it never waits for ever.
    turns_waited: u32,
    clues: usize,
    /// The swift monsters that it has seen and not yet shot.
    trackers: Vec<Id>,
}

impl Brawler {
    pub fn new(skills: Skills) -> Self {
        Self { skills, turns: 0, turns_waited: 0, clues: 0, trackers: Vec::new() }
    }

    /// The wished deed, unless monsters call for another.
    pub fn choose(&mut self, view: &HuntView, wish: Wish, dice: &mut Dice) -> Deed {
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
        let choice = self.tactic(view, wish.safe, dice).unwrap_or(wish.deed);
        if view.killer(&choice).is_some() {
            return escape(view, &foes, wish.safe).unwrap_or(choice);
        }
        if let Deed::ShootMonster(at) = choice {
            self.turns_waited = 0;
            self.trackers.retain(|&id| !foes.iter().any(|it| it.id == id && it.pos == at));
        }
        choice
    }

    fn tactic(&mut self, view: &HuntView, safe: Rooms, dice: &mut Dice) -> Option<Deed> {
        let (you, foes) = (view.cells.you, &view.targets());
        let can_shoot = self.skills.shoots && view.arrow.is_none();
        let dares_shoot = !view.smells_him() || !self.skills.heeds_warnings;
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
        if let Some(Some(step)) = (must_shoot && !dares_shoot).then(|| leave_his_smell(view, safe))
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
    view.step_by_way_of(safe, Goal::Room(way.first_step?)).ok().map(Deed::step)
}

fn step_to(you: Pos, pos: Pos) -> Option<Deed> {
    you.dir_to(pos).map(Deed::step)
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
    search(&view.cells, keeps_clear, |pos| is_narrow(view, pos)).ok().map(Deed::step)
}

/// The best of the steps after which nothing can kill you.
fn escape(view: &HuntView, foes: &[Seen], safe: Rooms) -> Option<Deed> {
    let (cells, you) = (&view.cells, view.cells.you);
    let rank = |&dir: &Dir| {
        let (to, is_attack) = (you + dir, cells.monster_at(you + dir).is_some());
        // A room with a monster in it cannot hold a hazard.
        let is_gamble = !is_attack && view.room_at(to).is_some_and(|room| !safe.contains(room));
        let is_near = |it: &&Seen| it.pos != to && it.pos.steps_to(to) <= i16::from(it.moves) + 1;
        let elbow_room = to.neighbours().iter().filter(|&&it| cells.tile(it).is_open()).count();
        (is_gamble, !is_attack, foes.iter().filter(is_near).count(), elbow_room)
    };
    let stairs = || cells.tile(you).is_stairs().then(|| Deed::Move(leave(view, safe)));
    view.safe_steps().min_by_key(rank).map(Deed::step).or_else(stairs)
}
