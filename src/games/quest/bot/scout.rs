//! Chooses where to walk: to objects, into the unknown, to the stairs, and at last to the boss.

use super::skills::QuestSkills;
use crate::course::descriptions::Ability;
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::quest::rules::{QuestAction, QuestView};
use crate::grid::{Dir, Pos, breadth_first};
use crate::travel::route::{Goal, Navigator, Stop, search};

/// It goes down to be healed when it has less than this share of its health, in hundredths.
const TOO_WEAK_TO_LINGER: i64 = 35;
/// Steps in search of the last monsters of an endless dungeon's level, before it tries another.
const STAMINA: u32 = 3000;

/// Whether it would rather take the stairs down than see more of this level.
pub fn is_time_to_leave(view: &QuestView, skills: QuestSkills) -> bool {
    let is_weak = view.hero.health * 100 < view.hero.full_health * TOO_WEAK_TO_LINGER;
    let is_stripped = view.depth < view.deepest && !view.rules.is_endless;
    view.rules.bottom().is_some_and(|it| view.depth < it && is_weak)
        || is_stripped
        || !skills.lingers
}

/// Chooses where to walk, and remembers its way across one level.
#[derive(Clone, Debug, Default)]
pub struct Scout {
    depth: i32,
    /// The edge of the known map that it is following the scent to.
    landmark: Option<Pos>,
    /// Where its patrol is going.
    beat: Option<Pos>,
    steps_on_patrol: u32,
}

impl Scout {
    pub fn choose(&mut self, view: &QuestView, is_leaving: bool) -> Result<QuestAction, Stop> {
        if self.depth != view.depth {
            *self = Self { depth: view.depth, ..Self::default() };
        }
        let cells = &view.cells;
        if view.to_fetch().any(|it| it.pos == cells.you) && view.hero.kit.free_pockets() > 0 {
            return Ok(QuestAction::PickUp);
        }
        let stairs = || match cells.tile(cells.you) {
            Tile::Down => Some(Move::Descend),
            _ => view.step_towards(Goal::Stairs(Tile::Down)).ok().map(Move::Step),
        };
        let must_clear = !view.lore.has_boss() && view.rules.is_endless;
        let walk = (is_leaving.then(stairs).flatten())
            .or_else(|| chase(view).or_else(|| view.step_to_fetch(|_| true)).map(Move::Step))
            .or_else(|| self.explore(view).map(Move::Step))
            .or_else(|| (!must_clear || self.steps_on_patrol > STAMINA).then(stairs).flatten())
            .or_else(|| self.patrol(view).map(Move::Step));
        walk.map(QuestAction::Walk).ok_or(Stop::NoWay)
    }

    fn explore(&mut self, view: &QuestView) -> Option<Dir> {
        let cells = &view.cells;
        let Some(scent) = view.scent else { return cells.step_towards(Goal::Unexplored).ok() };
        // Each landmark is kept until it has been seen past, so the known map always grows.
        self.landmark = self.landmark.filter(|&it| cells.is_frontier(it)).or_else(|| {
            let known = breadth_first(cells.you, Pos::neighbours, |_, to| cells.tile(to).is_open());
            let frontier = known.filter(|it| it.steps > 0 && cells.is_frontier(it.place));
            let detour =
                |steps: usize, to: Pos| 2 * steps as i32 - 3 * progress(cells.you, to, scent);
            frontier.min_by_key(|it| detour(it.steps, it.place)).map(|it| it.place)
        });
        cells.step_towards(Goal::Cell(self.landmark?)).ok()
    }

    /// With nothing left to explore, walks between random known cells, along the scent if it can.
    fn patrol(&mut self, view: &QuestView) -> Option<Dir> {
        let cells = &view.cells;
        self.steps_on_patrol += 1;
        if let Some(Ok(dir)) = self.beat.map(|it| cells.step_towards(Goal::Cell(it))) {
            return Some(dir);
        }
        let known = breadth_first(cells.you, Pos::neighbours, |_, to| cells.tile(to).is_open());
        let mut places = Vec::from_iter(known.skip(1).map(|it| it.place));
        let is_upwind = |&it: &Pos| view.scent.is_some_and(|dir| cells.you.dir_to(it) == Some(dir));
        if places.iter().any(is_upwind) {
            places.retain(is_upwind);
        }
        self.beat = Dice::new(self.steps_on_patrol.into()).pick(&places);
        cells.step_towards(Goal::Cell(self.beat?)).ok()
    }
}

/// How far `to` lies from `from` along a direction.
fn progress(from: Pos, to: Pos, along: Dir) -> i32 {
    let (dx, dy) = along.offset();
    i32::from(((to.x - from.x) * dx + (to.y - from.y) * dy) / (dx.abs() + dy.abs()))
}

/// A step towards a monster in sight whose death brings the win nearer.
fn chase(view: &QuestView) -> Option<Dir> {
    let all_must_die =
        !view.lore.has_boss() && view.rules.bottom().is_none_or(|it| it == view.depth);
    let quarry = view.foes.iter().find(|it| all_must_die || it.description.has(Ability::Boss))?;
    let (you, at) = (view.cells.you, quarry.seen.pos);
    match you.steps_to(at) {
        1 => you.dir_to(at),
        _ => search(&view.cells, |_, _| true, |pos| pos.steps_to(at) <= 1).ok(),
    }
}
