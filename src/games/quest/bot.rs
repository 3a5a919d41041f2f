//! The built-in player. It sees only the [`View`], and can take over any game at any point.
//!
//! Each turn it first fights any monster in sight (`fighting`), then heals (`supplies`), then
//! changes its equipment (`equipment`), and otherwise explores.

pub(super) mod equipment;
mod fighting;
mod supplies;

use crate::course::descriptions::{Ability, ObjectType};
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::quest::items::Item;
use crate::games::quest::rules::{Action, Foe, View, WAKING_DISTANCE};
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
        if self.skills.uses_items {
            if let Some(action) = supplies::recover(view) {
                return Ok(action);
            }
        }
        if let Some(action) = self.equipper.choose(view, self.skills) {
            return Ok(action);
        }
        self.explorer.choose(view, self.skills, is_leaving)
    }
}

/// What a player of the quest can do. Each built-in one has all of these skills, or all but one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skills {
    pub wears: bool,
    /// The only type of weapon that it will use, if it is held to one.
    pub only_weapon: Option<ObjectType>,
    /// It dodges marks, picks its ground, shoots, buys, and lets sleepers lie.
    pub thinks: bool,
    /// It uses flasks, scrolls, wands and food.
    pub uses_items: bool,
    /// It searches a level before it goes down.
    pub explores: bool,
}

impl Skills {
    fn would_wear(self, item: &Item) -> bool {
        let is_weapon = item.is(ObjectType::Weapon) || item.is(ObjectType::Ranged);
        self.wears && (!is_weapon || self.only_weapon.is_none_or(|only| item.is(only)))
    }

    fn shoots(self) -> bool {
        self.wears && self.thinks && self.only_weapon.is_none_or(|only| only == ObjectType::Ranged)
    }
}

const CAREFUL: Skills =
    Skills { wears: true, only_weapon: None, thinks: true, uses_items: true, explores: true };

/// The players of `whomp sim quest`. The first is the default.
pub const PLAYERS: [(&str, Skills); 9] = [
    ("careful", CAREFUL),
    ("spears", Skills { only_weapon: Some(ObjectType::Spear), ..CAREFUL }),
    ("axes", Skills { only_weapon: Some(ObjectType::Axe), ..CAREFUL }),
    ("mauls", Skills { only_weapon: Some(ObjectType::Maul), ..CAREFUL }),
    ("bows", Skills { only_weapon: Some(ObjectType::Ranged), ..CAREFUL }),
    ("routine", Skills { thinks: false, ..CAREFUL }),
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
    view.rules.bottom().is_some_and(|bottom| view.depth < bottom && is_weak && skills.thinks)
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
    /// Where it last saw monsters asleep.
    sleepers: Vec<Pos>,
    /// Where it last saw a monster that it has to kill.
    quarry: Option<Pos>,
}

impl Explorer {
    fn choose(&mut self, view: &View, skills: Skills, is_leaving: bool) -> Result<Action, Stop> {
        if self.depth != view.depth {
            *self = Self { depth: view.depth, ..Self::default() };
        }
        if skills.thinks {
            self.note_sleepers(view);
        }
        let walk = |dir| Action::Walk(Move::Step(dir));
        if let Some(action) = pick_up(view).or_else(|| buy(view, skills, 0)) {
            return Ok(action);
        }
        if is_leaving {
            if let Some(action) = self.go_down(view) {
                return Ok(action);
            }
        }
        if let Some(dir) = self.chase(view).or_else(|| self.search_quietly(view)) {
            return Ok(walk(dir));
        }
        // What is left may lie past sleepers, and an archer had better wake those with a shot.
        let fetch = view.step_to_fetch(|_| true);
        let budget = if skills.thinks { view.hero.gold } else { 0 };
        let errand = fetch.or_else(|| self.explore(view)).map(walk);
        if let Some(action) = errand.or_else(|| buy(view, skills, budget)) {
            return Ok(shoot_a_sleeper(view).filter(|_| skills.thinks).unwrap_or(action));
        }
        let must_clear = !view.descriptions.has_boss() && view.rules.is_endless();
        if !must_clear || self.steps_on_patrol > LONGEST_PATROL {
            if let Some(action) = self.go_down(view) {
                return Ok(action);
            }
        }
        Ok(walk(self.patrol(view).ok_or(Stop::NoWay)?))
    }

    /// A step towards a monster that has to be killed to win. The way there may lead out of its
    /// sight, so its place is kept until that is seen to be empty.
    fn chase(&mut self, view: &View) -> Option<Dir> {
        let all_must_die = !view.descriptions.has_boss()
            && view.rules.bottom().is_none_or(|bottom| bottom == view.depth);
        let must_die = |foe: &&Foe| all_must_die || foe.description.has(Ability::Boss);
        let in_sight = view.foes.iter().filter(must_die).find(|foe| !foe.is_running);
        let remembered = self.quarry.filter(|&pos| !view.cells.is_lit(pos));
        self.quarry = in_sight.map(|foe| foe.seen.pos).or(remembered);
        let (you, at) = (view.cells.you, self.quarry?);
        match you.steps_to(at) {
            1 => you.dir_to(at),
            _ => fighting::step_towards(view, at),
        }
    }

    fn note_sleepers(&mut self, view: &View) {
        self.sleepers.retain(|&pos| !view.cells.is_lit(pos));
        self.sleepers
            .extend(view.foes.iter().filter(|foe| foe.is_asleep()).map(|foe| foe.seen.pos));
    }

    fn would_wake(&self, pos: Pos) -> bool {
        self.sleepers.iter().any(|sleeper| sleeper.steps_to(pos) <= WAKING_DISTANCE)
    }

    /// A step to an object or to the unknown, by a way that wakes none of the sleepers it knows of.
    fn search_quietly(&self, view: &View) -> Option<Dir> {
        if self.sleepers.is_empty() {
            return None;
        }
        let cells = &view.cells;
        let objects = Vec::from_iter(view.to_fetch().map(|object| object.pos));
        let is_goal = |pos| pos != cells.you && (objects.contains(&pos) || cells.is_frontier(pos));
        search(cells, |_, to| !self.would_wake(to), is_goal).ok()
    }

    /// Takes the stairs down or walks to them, past the sleepers if it can.
    fn go_down(&self, view: &View) -> Option<Action> {
        let cells = &view.cells;
        let is_stairs = |pos| cells.tile(pos) == Tile::Down;
        if is_stairs(cells.you) {
            return Some(Action::Walk(Move::Descend));
        }
        let quietly = search(cells, |_, to| !self.would_wake(to), is_stairs);
        let dir = quietly.or_else(|_| search(cells, |_, _| true, is_stairs)).ok()?;
        Some(Action::Walk(Move::Step(dir)))
    }

    fn explore(&mut self, view: &View) -> Option<Dir> {
        let cells = &view.cells;
        // A Wumpus waits, so the rest of his level can be searched first.
        let Some(boss_direction) = view.boss_direction.filter(|_| view.smell.is_none()) else {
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
            |&pos: &Pos| view.boss_direction.is_some_and(|dir| progress(cells.you, pos, dir) > 2);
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

/// Takes an object from underfoot, if one is worth fetching and there is room for it.
fn pick_up(view: &View) -> Option<Action> {
    let you = view.cells.you;
    let wanted = view.to_fetch().find(|object| {
        object.pos == you && view.hero.destination(&object.item, view.rules).is_some()
    })?;
    view.objects_at(you).position(|object| object == wanted).map(Action::Take)
}

/// Takes the best ware that costs at most `budget`, or walks to it.
fn buy(view: &View, skills: Skills, budget: u32) -> Option<Action> {
    let pos = equipment::best_ware(view, skills, budget)?;
    if pos == view.cells.you {
        return view.ware_underfoot().map(Action::Take);
    }
    view.cells.step_towards(Goal::Cell(pos)).ok().map(|dir| Action::Walk(Move::Step(dir)))
}

/// Shoots a sleeper that is only a step or two from waking.
fn shoot_a_sleeper(view: &View) -> Option<Action> {
    let (pocket, _) = fighting::best_shot(view)?;
    let is_near = |pos: Pos| pos.steps_to(view.cells.you) <= 2 * WAKING_DISTANCE;
    let mut sleepers = view.foes.iter().filter(|foe| foe.is_asleep()).map(|foe| foe.seen.pos);
    sleepers.find(|&pos| is_near(pos) && view.can_aim_at(pos)).map(|pos| Action::Fire(pocket, pos))
}
