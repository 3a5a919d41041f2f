//! The built-in player. It sees only the [`View`], and can take over any game at any point.
//!
//! Each turn it first fights any monster in sight (`fighting`), then heals, then changes its
//! equipment (`equipment`), and otherwise explores.

pub(super) mod equipment;
mod fighting;

use crate::course::descriptions::Ability;
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::quest::rules::{Action, View};
use crate::grid::{Dir, Pos, breadth_first};
use crate::travel::route::{Goal, Navigator, Stop, search};
use equipment::Equipper;
use fighting::Fighter;

/// A built-in player of the quest. The default is `careful`, which is also the autopilot.
#[derive(Clone, Debug, Default)]
pub struct Bot {
    skills: Skills,
    fighter: Fighter,
    equipper: Equipper,
    explorer: Explorer,
}

impl Bot {
    pub fn new(skills: Skills) -> Self {
        Self { skills, ..Self::default() }
    }

    /// An action that the rules will accept, or why there is nothing left to do.
    pub fn choose(&mut self, view: &View) -> Result<Action, Stop> {
        let is_leaving = is_time_to_leave(view, self.skills);
        if let Some(action) = self.fighter.choose(view, self.skills, is_leaving) {
            return Ok(action);
        }
        if let Some(action) = fighting::recover(view, self.skills) {
            return Ok(action);
        }
        if let Some(action) = self.equipper.choose(view, self.skills) {
            return Ok(action);
        }
        self.explorer.choose(view, is_leaving)
    }
}

/// What a player of the quest can do. Each built-in one has all of these skills, or all but one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skills {
    pub wears: bool,
    /// It uses flasks, scrolls, wands and food.
    pub uses_items: bool,
    /// It searches a level before it goes down.
    pub explores: bool,
}

const CAREFUL: Skills = Skills { wears: true, uses_items: true, explores: true };

/// The players of `whomp sim quest`. The first is the default.
pub const PLAYERS: [(&str, Skills); 4] = [
    ("careful", CAREFUL),
    ("hoarder", Skills { uses_items: false, ..CAREFUL }),
    ("diver", Skills { explores: false, ..CAREFUL }),
    ("naked", Skills { wears: false, ..CAREFUL }),
];

impl Default for Skills {
    fn default() -> Self {
        CAREFUL
    }
}

/// Below this percentage of its health, it goes down at once, as a new depth heals.
const LOW_HEALTH_PERCENT: i64 = 35;
/// In an endless dungeon, it tries another level after this many steps in search of the last
/// monsters.
const LONGEST_PATROL: u32 = 3000;

/// Whether it would rather take the stairs down than see more of this level.
fn is_time_to_leave(view: &View, skills: Skills) -> bool {
    let is_weak = view.hero.health * 100 < view.hero.full_health * LOW_HEALTH_PERCENT;
    let has_no_objects = view.depth < view.deepest && !view.rules.is_endless();
    view.rules.bottom().is_some_and(|bottom| view.depth < bottom && is_weak)
        || has_no_objects
        || !skills.explores
}

/// Chooses where to walk: to objects, into the unknown, to the stairs, and at last to the boss.
#[derive(Clone, Debug, Default)]
struct Explorer {
    depth: i32,
    /// The cell at the edge of the known map that it is heading for, on the way to the boss.
    waypoint: Option<Pos>,
    /// Where its patrol is going.
    patrol_goal: Option<Pos>,
    steps_on_patrol: u32,
}

impl Explorer {
    fn choose(&mut self, view: &View, is_leaving: bool) -> Result<Action, Stop> {
        if self.depth != view.depth {
            *self = Self { depth: view.depth, ..Self::default() };
        }
        let cells = &view.cells;
        if view.to_fetch().any(|object| object.pos == cells.you)
            && view.hero.inventory.free_pockets() > 0
        {
            return Ok(Action::PickUp);
        }
        let stairs = || match cells.tile(cells.you) {
            Tile::Down => Some(Move::Descend),
            _ => view.step_towards(Goal::Stairs(Tile::Down)).ok().map(Move::Step),
        };
        let must_clear = !view.descriptions.has_boss() && view.rules.is_endless();
        if is_leaving {
            if let Some(walk) = stairs() {
                return Ok(Action::Walk(walk));
            }
        }
        let step =
            chase(view).or_else(|| view.step_to_fetch(|_| true)).or_else(|| self.explore(view));
        if let Some(dir) = step {
            return Ok(Action::Walk(Move::Step(dir)));
        }
        if !must_clear || self.steps_on_patrol > LONGEST_PATROL {
            if let Some(walk) = stairs() {
                return Ok(Action::Walk(walk));
            }
        }
        let dir = self.patrol(view).ok_or(Stop::NoWay)?;
        Ok(Action::Walk(Move::Step(dir)))
    }

    fn explore(&mut self, view: &View) -> Option<Dir> {
        let cells = &view.cells;
        let Some(boss_direction) = view.boss_direction else {
            return cells.step_towards(Goal::Unexplored).ok();
        };
        // The waypoint is kept until all around it is known, so that the known map always grows.
        self.waypoint = self.waypoint.filter(|&pos| cells.is_frontier(pos)).or_else(|| {
            let known = breadth_first(cells.you, Pos::neighbours, |_, to| cells.tile(to).is_open());
            let frontier = known.filter(|cell| cell.steps > 0 && cells.is_frontier(cell.place));
            let detour = |steps: usize, to: Pos| {
                2 * steps as i32 - 3 * progress(cells.you, to, boss_direction)
            };
            frontier.min_by_key(|cell| detour(cell.steps, cell.place)).map(|cell| cell.place)
        });
        cells.step_towards(Goal::Cell(self.waypoint?)).ok()
    }

    /// With nothing left to explore, walks between random known cells, towards the boss if it can.
    fn patrol(&mut self, view: &View) -> Option<Dir> {
        let cells = &view.cells;
        self.steps_on_patrol += 1;
        if let Some(Ok(dir)) = self.patrol_goal.map(|goal| cells.step_towards(Goal::Cell(goal))) {
            return Some(dir);
        }
        let known = breadth_first(cells.you, Pos::neighbours, |_, to| cells.tile(to).is_open());
        let mut places = Vec::from_iter(known.skip(1).map(|cell| cell.place));
        let is_towards_boss =
            |&pos: &Pos| view.boss_direction.is_some_and(|dir| cells.you.dir_to(pos) == Some(dir));
        if places.iter().any(is_towards_boss) {
            places.retain(is_towards_boss);
        }
        self.patrol_goal = Dice::new(self.steps_on_patrol.into()).pick(&places);
        cells.step_towards(Goal::Cell(self.patrol_goal?)).ok()
    }
}

/// How far `to` lies from `from` along a direction.
fn progress(from: Pos, to: Pos, along: Dir) -> i32 {
    let (dx, dy) = along.offset();
    i32::from(((to.x - from.x) * dx + (to.y - from.y) * dy) / (dx.abs() + dy.abs()))
}

/// A step towards a monster in sight that has to be killed to win.
fn chase(view: &View) -> Option<Dir> {
    let all_must_die = !view.descriptions.has_boss()
        && view.rules.bottom().is_none_or(|bottom| bottom == view.depth);
    let target = view.foes.iter().find(|foe| all_must_die || foe.description.has(Ability::Boss))?;
    let (you, at) = (view.cells.you, target.seen.pos);
    match you.steps_to(at) {
        1 => you.dir_to(at),
        _ => search(&view.cells, |_, _| true, |pos| pos.steps_to(at) <= 1).ok(),
    }
}
