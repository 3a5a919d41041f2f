//! How the built-in hunter fights the classic hunt's monsters: one at a time, and in a tunnel if it
//! can.

use crate::cave::{Hazard, Rooms};
use crate::dice::Dice;
use crate::game::{Condition, Move, Seen};
use crate::games::hunt::bot::{Plan, Skills, leave};
use crate::games::hunt::rules::{Action, View};
use crate::grid::{Dir, Pos};
use crate::monsters::Id;
use crate::travel::route::{Goal, search};

/// The players of the classic hunt.
pub const PLAYERS: [(&str, Skills); 6] = [
    ("careful", Skills::CAREFUL),
    ("no-shots", Skills::NO_SHOTS),
    ("no-inference", Skills::NO_INFERENCE),
    ("blind", Skills::BLIND),
    ("guesser", Skills::GUESSER),
    ("loiterer", Skills::LOITERER),
];

/// How many turns it waits for monsters that may never come.
const PATIENCE: u32 = 12;
/// A fight can go round in circles. After this long in one cave, the monsters are ignored.
pub const MOST_FIGHTING_TURNS: u32 = 3000;

/// A fighter who retreats, stabs and shoves, and shoots only what cannot be stabbed.
pub struct MonsterFighter {
    skills: Skills,
    turns: u32,
    /// Turns of waiting since it last killed or learnt anything, so that it never waits for ever.
    turns_waited: u32,
    clues: usize,
    /// The swift monsters that it has seen and not yet shot.
    trackers: Vec<Id>,
}

impl MonsterFighter {
    pub fn new(skills: Skills) -> Self {
        Self { skills, turns: 0, turns_waited: 0, clues: 0, trackers: Vec::new() }
    }

    /// The planned action, unless monsters call for another.
    pub fn choose(&mut self, view: &View, plan: Plan, dice: &mut Dice) -> Action {
        self.turns += 1;
        if self.turns > MOST_FIGHTING_TURNS {
            return plan.action;
        }
        if self.clues != view.notes.clues().len() {
            (self.clues, self.turns_waited) = (view.notes.clues().len(), 0);
        }
        let monsters = view.targets();
        for swift in monsters.iter().filter(|monster| monster.is_swift()) {
            if !self.trackers.contains(&swift.id) {
                self.trackers.push(swift.id);
            }
        }
        if plan.ends_the_cave {
            return plan.action;
        }
        let choice = self.fighting_move(view, plan.safe, dice).unwrap_or(plan.action);
        if view.killer(&choice).is_some() {
            return escape(view, &monsters, plan.safe).unwrap_or(choice);
        }
        if let Action::ShootMonster(at) = choice {
            self.turns_waited = 0;
            self.trackers.retain(|&id| {
                !monsters.iter().any(|monster| monster.id == id && monster.pos == at)
            });
        }
        choice
    }

    /// What the monsters in sight call for, if anything.
    fn fighting_move(&mut self, view: &View, safe: Rooms, dice: &mut Dice) -> Option<Action> {
        let (you, monsters) = (view.cells.you, &view.targets());
        let can_shoot = self.skills.shoots && view.dropped_arrow.is_none();
        let dares_shoot = !view.smells_him() || !self.skills.heeds_warnings;
        // Point-blank, so that the arrow is back in hand with one step.
        let swift =
            monsters.iter().find(|monster| monster.is_swift() && monster.pos.steps_to(you) == 1);
        if let Some(swift) = swift.filter(|_| can_shoot && dares_shoot) {
            return Some(Action::ShootMonster(swift.pos));
        }

        let awake: Vec<&Seen> =
            monsters.iter().filter(|monster| monster.condition == Condition::Awake).collect();
        if let Some(nearest) = awake.first().filter(|monster| monster.pos.steps_to(you) == 1) {
            if !nearest.is_swift() && view.dropped_arrow.is_none() {
                self.turns_waited = 0;
            }
            return step_to(you, nearest.pos);
        }
        let must_shoot = can_shoot && !self.trackers.is_empty();
        if must_shoot && !dares_shoot {
            if let Some(step) = leave_his_smell(view, safe) {
                return Some(step);
            }
        }
        if (awake.len() > 1 || must_shoot && dares_shoot) && self.turns_waited < PATIENCE {
            self.turns_waited += 1;
            return match awake.len() {
                0 | 1 => Some(Action::Move(Move::Rest)),
                _ if self.turns_waited > PATIENCE / 2 && is_narrow(view, you) => {
                    lure(view, monsters, dice)
                }
                _ => retreat(view, monsters),
            };
        }
        None
    }
}

/// Steps aside, to free a monster that is stuck at a bend because it only comes straight at you.
fn lure(view: &View, monsters: &[Seen], dice: &mut Dice) -> Option<Action> {
    let you = view.cells.you;
    let is_near_one =
        |pos: Pos| monsters.iter().filter(|monster| monster.pos.steps_to(pos) <= 2).count() == 1;
    let asides =
        you.neighbours().into_iter().filter(|&cell| is_narrow(view, cell) && is_near_one(cell));
    let aside = dice.pick(&asides.collect::<Vec<_>>());
    aside.map_or(Some(Action::Move(Move::Rest)), |pos| step_to(you, pos))
}

/// A step towards a room with no smell, where a shot cannot bring the Wumpus down on you.
fn leave_his_smell(view: &View, safe: Rooms) -> Option<Action> {
    let is_odourless =
        |room| view.notes.sensed(room).is_some_and(|warnings| !warnings.of(Hazard::Wumpus));
    let way = view.notes.map().way(view.here(), safe & view.notes.visited(), is_odourless)?;
    view.step_by_way_of(safe, Goal::Room(way.first_step?)).ok().map(Action::step)
}

fn step_to(you: Pos, pos: Pos) -> Option<Action> {
    you.dir_to(pos).map(Action::step)
}

/// Whether monsters can reach `pos` only one at a time.
fn is_narrow(view: &View, pos: Pos) -> bool {
    view.tunnel_at(pos).is_some()
        && pos.neighbours().iter().all(|&cell| view.room_at(cell).is_none())
}

/// A step towards a narrow place, or a rest if it is in one.
fn retreat(view: &View, monsters: &[Seen]) -> Option<Action> {
    let keeps_clear = |_, to: Pos| {
        monsters.iter().all(|monster| monster.pos.steps_to(to) > 1)
            && view.room_at(to).is_none_or(|room| room == view.here())
    };
    if is_narrow(view, view.cells.you) {
        return Some(Action::Move(Move::Rest));
    }
    search(&view.cells, keeps_clear, |pos| is_narrow(view, pos)).ok().map(Action::step)
}

/// The best of the steps after which nothing can kill you.
fn escape(view: &View, monsters: &[Seen], safe: Rooms) -> Option<Action> {
    let (cells, you) = (&view.cells, view.cells.you);
    let rank = |&dir: &Dir| {
        let (to, is_attack) = (you + dir, cells.monster_at(you + dir).is_some());
        // A room with a monster in it cannot hold a hazard.
        let is_gamble = !is_attack && view.room_at(to).is_some_and(|room| !safe.contains(room));
        let is_near = |monster: &&Seen| {
            monster.pos != to && monster.pos.steps_to(to) <= i16::from(monster.moves) + 1
        };
        let open_neighbours =
            to.neighbours().iter().filter(|&&cell| cells.tile(cell).is_open()).count();
        (is_gamble, !is_attack, monsters.iter().filter(is_near).count(), open_neighbours)
    };
    match view.safe_steps().min_by_key(rank) {
        Some(dir) => Some(Action::step(dir)),
        None if cells.tile(you).is_stairs() => Some(Action::Move(leave(view, safe))),
        None => None,
    }
}
