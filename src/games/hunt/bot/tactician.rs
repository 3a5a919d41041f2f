//! How the built-in hunter fights beasts.
//!
//! A fight has no dice, so the tactician can play moves on a copy and see exactly what follows. It
//! does not try to kill everything. Its target is the brazier, or in the last fight, a stunned
//! Wumpus. A den with no brazier it crosses, to the doorway that the explorer's plan needs.
//!
//! Each turn it tries every sequence of its next few moves, and makes the first move of the
//! cheapest. A sequence costs 1 for each move, much more for a shot or a hit, and an estimate for
//! whatever is left when it ends: the steps to the target, the beasts still alive and the gear used
//! up. Many sequences reach the same state, so costs are cached.
//!
//! A search that looks only a few moves ahead can step back and forth for ever. To prevent that,
//! repeating a move in a state that it has been in before costs more each time.

use super::explorer::{Objective, way_to_stairs};
use super::{Plan, Skills, wants_the_cache};
use crate::cave::Room;
use crate::game::Move;
use crate::games::hunt::beasts::{self, Arena, Fight, Target, Terrain};
use crate::games::hunt::rules::{Action, View};
use crate::grid::{Dir, Pos};
use crate::travel::route::Goal;
use std::collections::HashMap;

// Costs, where one move costs 1.
const STEP_LEFT: u32 = 3;
const BEAST_LEFT: u32 = 4;
const GEAR_SPENT: u32 = 3;
const RETREAT: u32 = 20;
const WASTED_PILLAR: u32 = 30;
const UNHEARD_SHOT: u32 = 10;
/// One that wakes the Wumpus.
const SHOT: u32 = 60;
/// He may come and eat whoever shoots next door to him.
const SHOT_BESIDE_HIM: u32 = 400;
const BLOW: u32 = 300;
const LAST_BLOW: u32 = 2000;

/// It gives up on a cache after this many turns.
const CACHE_PATIENCE: u32 = 30;

/// A fighter who looks a fixed number of its own moves ahead.
pub struct Tactician {
    skills: Skills,
    /// The moves that it has made in each state of a fight. `None` is a retreat.
    tried: HashMap<u128, Vec<Option<beasts::Action>>>,
    turns_at_the_cache: u32,
}

impl Tactician {
    pub fn new(skills: Skills) -> Self {
        Self { skills, tried: HashMap::new(), turns_at_the_cache: 0 }
    }

    /// The planned action, unless beasts or a cache call for another.
    pub fn choose(&mut self, view: &View, plan: Plan) -> Action {
        if view.he_is_in().is_some() {
            return take_cover(view);
        }
        let has_time = view.dropped_arrow.is_none() && self.turns_at_the_cache < CACHE_PATIENCE;
        let is_at_hand = |&pos: &Pos| view.room_at(pos) == Some(view.here());
        let cache = view.cache().filter(is_at_hand).filter(|_| has_time && wants_the_cache(view));
        self.turns_at_the_cache += u32::from(cache.is_some());
        let is_blocked =
            matches!(&plan.action, Action::ShootRooms(aim) if !view.has_clear_shot(aim[0]));
        let Some((arena, fight)) = view.fight() else {
            let goal = match cache {
                Some(cell) => Some(Goal::Cell(cell)),
                // The shot has to be made from another doorway, so go back in.
                None if is_blocked => Some(Goal::Room(view.here())),
                None => None,
            };
            let step = goal.and_then(|goal| view.step_by_way_of(plan.safe, goal).ok());
            return step.map_or(plan.action, Action::step);
        };
        if let Some(wumpus) = fight.wumpus() {
            if wumpus.is_stunned && fight.has_a_safe_shot(arena, wumpus.pos) {
                return Action::ShootMonster(wumpus.pos);
            }
            return self.best(view, Target::Stun).map_or(Action::Move(Move::Rest), Action::from);
        }
        if let Some(brazier) = arena.brazier {
            let best = self.best(view, Target::Brazier(brazier));
            return best.map_or(step_out(view, arena), Action::from);
        }
        let target = Target::Door { by: cache, to: exit(view, arena, &plan) };
        let is_across = target.steps_left(arena, &fight) == 0;
        match plan.action {
            Action::Pebble(_) => plan.action,
            Action::ShootRooms(_) if is_across && !is_blocked => plan.action,
            _ if is_across => step_out(view, arena),
            _ => self.best(view, target).map_or(step_out(view, arena), Action::from),
        }
    }

    /// The first move of the cheapest sequence. `None` means retreating into the tunnel.
    fn best(&mut self, view: &View, target: Target) -> Option<beasts::Action> {
        let ((arena, fight), Skills { lookahead, shoots, .. }) = (view.fight()?, self.skills);
        let shot_cost = match view.rules.has_braziers {
            true => UNHEARD_SHOT,
            false if view.smells_him() => SHOT_BESIDE_HIM,
            false => SHOT,
        };
        let mut search = MoveSearch {
            arena,
            shot: if shoots { Some(shot_cost) } else { None },
            blow: if view.hearts > 1 { BLOW } else { LAST_BLOW },
            costs: HashMap::new(),
        };
        let fight_moves = fight.moves(arena).chain(fight.shots().filter(|_| shoots));
        let mut options: Vec<(Option<beasts::Action>, u32)> = fight_moves
            .map(|option| (Some(option), search.cost_of(option, fight, target, lookahead)))
            .collect();
        if arena.terrain(fight.you) == Terrain::Doorway {
            options.push((None, RETREAT + lookahead + search.estimate(&fight, target)));
        }
        let tried = self.tried.entry(fight.key()).or_default();
        let repeats =
            |fight_move| tried.iter().filter(|&&earlier| earlier == fight_move).count() as u32;
        let (best, _) =
            options.into_iter().min_by_key(|&(option, cost)| cost + 4 * repeats(option).pow(2))?;
        tried.push(best);
        best
    }
}

/// The search for one turn's move.
struct MoveSearch<'a> {
    arena: &'a Arena,
    /// `None` for a fighter who never shoots.
    shot: Option<u32>,
    blow: u32,
    costs: HashMap<(u128, bool, u32), u32>,
}

impl MoveSearch<'_> {
    /// The cost of the cheapest sequence of this many `moves` that starts with `fight_move`.
    fn cost_of(
        &mut self,
        fight_move: beasts::Action,
        mut fight: Fight,
        target: Target,
        moves: u32,
    ) -> u32 {
        let mut price = 1;
        fight.play(self.arena, fight_move, &mut |fight_event| match fight_event {
            beasts::Event::Struck(_) => price += self.blow,
            beasts::Event::Shot(_) | beasts::Event::GlancedOff(_) => {
                price += self.shot.unwrap_or(0)
            }
            _ => {}
        });
        price + self.cheapest(fight, target.after(&fight), moves - 1)
    }

    /// The cost of the cheapest sequence of this many `moves` from this state. To keep the search
    /// small, it considers a shot or a hit only when no move is safe.
    fn cheapest(&mut self, fight: Fight, target: Target, moves: u32) -> u32 {
        let (arena, key) = (self.arena, (fight.key(), target.has_a_call_to_make(), moves));
        let is_done = target.steps_left(arena, &fight) == 0;
        if !is_done && fight.wumpus().is_some_and(|wumpus| wumpus.is_stunned) {
            return WASTED_PILLAR + self.estimate(&fight, target);
        } else if moves == 0 || is_done {
            return self.estimate(&fight, target);
        } else if let Some(&cost) = self.costs.get(&key) {
            return cost;
        }
        let safe = fight.moves(arena).filter_map(|action| fight.unhurt_after(arena, action));
        let onward = safe.map(|next| 1 + self.cheapest(next, target.after(&next), moves - 1)).min();
        let cost = onward.unwrap_or_else(|| {
            let is_in_a_doorway = arena.terrain(fight.you) == Terrain::Doorway;
            let price = if is_in_a_doorway { RETREAT } else { self.blow };
            let shots = fight.shots().filter(|_| self.shot.is_some()).collect::<Vec<_>>();
            let without_a_shot = price + moves + self.estimate(&fight, target);
            let shots = shots.into_iter().map(|shot| self.cost_of(shot, fight, target, moves));
            shots.fold(without_a_shot, u32::min)
        });
        self.costs.insert(key, cost);
        cost
    }

    /// An estimate of what the rest of the fight will cost.
    fn estimate(&self, fight: &Fight, target: Target) -> u32 {
        let gear_lacking = fight.kit.bits().count_zeros();
        STEP_LEFT * target.steps_left(self.arena, fight)
            + BEAST_LEFT * fight.beasts().count() as u32
            + GEAR_SPENT * gear_lacking
    }
}

/// While the last Wumpus is on his way, it keeps away from the walls.
fn take_cover(view: &View) -> Action {
    let (you, centre) = (view.cells.you, view.centre(view.here()));
    let dir = centre.and_then(|centre| you.dir_to(centre));
    let dir = dir.filter(|&dir| view.cells.tile(you + dir).is_open());
    Action::Move(dir.map_or(Move::Rest, Move::Step))
}

/// The doorway that the explorer's plan leads through, or else the nearest.
fn exit(view: &View, arena: &Arena, plan: &Plan) -> Pos {
    let next = match &plan.objective {
        Objective::Visit(room) => Some(*room),
        Objective::Shoot { flight, .. } => flight.first().copied(),
        Objective::Leave => way_to_stairs(view, plan.safe).and_then(|way| way.first_step),
        Objective::FetchArrow | Objective::Pebble(_) => None,
    };
    let leads_to = |pos, room: Room| view.tunnel_at(pos).is_some_and(|ends| ends.contains(&room));
    let wanted =
        next.and_then(|room| arena.cells(Terrain::Doorway).find(|&pos| leads_to(pos, room)));
    let from = view.dropped_arrow.filter(|&cell| arena.contains(cell)).unwrap_or(view.cells.you);
    wanted.or_else(|| arena.nearest_doorway(from)).unwrap_or(from)
}

/// The step from a doorway into its tunnel.
fn step_out(view: &View, arena: &Arena) -> Action {
    let leads_out = |pos| view.cells.tile(pos).is_open() && !arena.contains(pos);
    let dir = Dir::ALL.into_iter().find(|&dir| leads_out(view.cells.you + dir));
    Action::Move(dir.map_or(Move::Rest, Move::Step))
}
