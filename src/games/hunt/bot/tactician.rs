//! How the built-in hunter fights beasts: by trying moves on a copy of the fight.

use super::choices::wants_the_cache;
use super::skills::Skills;
use super::wish::{Objective, Wish, way_to_stairs};
use crate::cave::Room;
use crate::game::Move;
use crate::games::hunt::beasts::{Arena, Crossing, Fight, Footing, Incident, Tactic};
use crate::games::hunt::rules::{Deed, HuntView};
use crate::grid::{Dir, Pos};
use crate::travel::route::Goal;
use std::collections::HashMap;

// What a plan costs, counted in moves made.
const STEP_LEFT: u32 = 3;
const BEAST_LEFT: u32 = 4;
const GEAR_SPENT: u32 = 3;
const RETREAT: u32 = 20;
const SHOT: u32 = 60;
/// He may come and eat whoever shoots next door to him.
const SHOT_BESIDE_HIM: u32 = 400;
const BLOW: u32 = 300;
const LAST_BLOW: u32 = 2000;

/// The turns of fighting that a cache is worth.
const CACHE_PATIENCE: u32 = 30;

/// A fighter who looks a fixed number of its own moves ahead.
pub struct Tactician {
    skills: Skills,
    /// What it has done in each state. Doing the same again costs more every time, so
    /// no fight goes round in circles for ever.
    tried: HashMap<u128, Vec<Option<Tactic>>>,
    turns_at_the_cache: u32,
}

impl Tactician {
    pub fn new(skills: Skills) -> Self {
        Self { skills, tried: HashMap::new(), turns_at_the_cache: 0 }
    }

    /// The wished deed, unless beasts or a cache call for another.
    pub fn choose(&mut self, view: &HuntView, wish: Wish) -> Deed {
        let has_time = view.arrow.is_none() && self.turns_at_the_cache < CACHE_PATIENCE;
        let is_at_hand = |&pos: &Pos| view.room_at(pos) == Some(view.here());
        let cache = view.cache().filter(is_at_hand).filter(|_| has_time && wants_the_cache(view));
        self.turns_at_the_cache += u32::from(cache.is_some());
        let is_blocked =
            matches!(&wish.deed, Deed::ShootRooms(aim) if !view.has_clear_shot(aim[0]));
        let Some((arena, fight)) = view.fight() else {
            let goal = cache.map(Goal::Cell).or(is_blocked.then_some(Goal::Room(view.here())));
            let step = goal.and_then(|goal| view.step_by_way_of(wish.safe, goal).ok());
            return step.map_or(wish.deed, Deed::step);
        };
        let crossing = Crossing { by: cache, to: exit(view, arena, &wish) };
        let is_across = crossing.steps_left(arena, &fight) == 0;
        match wish.deed {
            Deed::Pebble(_) => wish.deed,
            Deed::ShootRooms(_) if is_across && !is_blocked => wish.deed,
            _ if is_across => step_out(view, arena),
            _ => self.best(view, crossing).map_or(step_out(view, arena), Deed::from),
        }
    }

    /// The first move of the cheapest plan. `None` stands for backing out into the tunnel.
    fn best(&mut self, view: &HuntView, crossing: Crossing) -> Option<Tactic> {
        let ((arena, fight), Skills { lookahead, shoots, .. }) = (view.fight()?, self.skills);
        let mut planner = Planner {
            arena,
            shot: shoots.then(|| if view.smells_him() { SHOT_BESIDE_HIM } else { SHOT }),
            blow: if view.hearts > 1 { BLOW } else { LAST_BLOW },
            costs: HashMap::new(),
        };
        let tactics = fight.moves(arena).chain(fight.shots().filter(|_| shoots));
        let mut options: Vec<(Option<Tactic>, u32)> =
            tactics.map(|it| (Some(it), planner.cost_of(it, fight, crossing, lookahead))).collect();
        if arena.footing(fight.you) == Footing::Doorway {
            options.push((None, RETREAT + lookahead + planner.estimate(&fight, crossing)));
        }
        let tried = self.tried.entry(fight.key()).or_default();
        let repeats = |tactic| tried.iter().filter(|&&it| it == tactic).count() as u32;
        let (best, _) =
            options.into_iter().min_by_key(|&(it, cost)| cost + 4 * repeats(it).pow(2))?;
        tried.push(best);
        best
    }
}

/// Prices the plans for one choice.
struct Planner<'a> {
    arena: &'a Arena,
    /// `None` for a fighter who never shoots.
    shot: Option<u32>,
    blow: u32,
    costs: HashMap<(u128, bool, u32), u32>,
}

impl Planner<'_> {
    /// The cheapest plan of so many `moves` that starts with `tactic`.
    fn cost_of(&mut self, tactic: Tactic, mut fight: Fight, crossing: Crossing, moves: u32) -> u32 {
        let mut price = 1;
        fight.play(self.arena, tactic, &mut |incident| match incident {
            Incident::Struck(_) => price += self.blow,
            Incident::Shot(_) => price += self.shot.unwrap_or(0),
            _ => {}
        });
        price + self.cheapest(fight, crossing.after(&fight), moves - 1)
    }

    /// Beyond its first move, a plan shoots only when cornered, and ends at a blow.
    fn cheapest(&mut self, fight: Fight, crossing: Crossing, moves: u32) -> u32 {
        let (arena, key) = (self.arena, (fight.key(), crossing.by.is_some(), moves));
        if moves == 0 || crossing.steps_left(arena, &fight) == 0 {
            return self.estimate(&fight, crossing);
        } else if let Some(&cost) = self.costs.get(&key) {
            return cost;
        }
        let safe = fight.moves(arena).filter_map(|it| fight.unhurt_after(arena, it));
        let onward =
            safe.map(|next| 1 + self.cheapest(next, crossing.after(&next), moves - 1)).min();
        let cost = onward.unwrap_or_else(|| {
            let is_in_a_doorway = arena.footing(fight.you) == Footing::Doorway;
            let price = if is_in_a_doorway { RETREAT } else { self.blow };
            let shots = fight.shots().filter(|_| self.shot.is_some()).collect::<Vec<_>>();
            let without_a_shot = price + moves + self.estimate(&fight, crossing);
            let shots = shots.into_iter().map(|it| self.cost_of(it, fight, crossing, moves));
            shots.fold(without_a_shot, u32::min)
        });
        self.costs.insert(key, cost);
        cost
    }

    /// What is still to pay where a plan ends.
    fn estimate(&self, fight: &Fight, crossing: Crossing) -> u32 {
        let gear_lacking = fight.kit.bits().count_zeros();
        STEP_LEFT * crossing.steps_left(self.arena, fight)
            + BEAST_LEFT * fight.denizens().count() as u32
            + GEAR_SPENT * gear_lacking
    }
}

/// The doorway that the wish leads through, or else the nearest.
fn exit(view: &HuntView, arena: &Arena, wish: &Wish) -> Pos {
    let next = match &wish.objective {
        Objective::Visit(room) => Some(*room),
        Objective::Shoot { flight, .. } => flight.first().copied(),
        Objective::Leave => way_to_stairs(view, wish.safe).and_then(|way| way.first_step),
        Objective::FetchArrow | Objective::Pebble(_) => None,
    };
    let leads_to = |pos, room: Room| view.tunnel_at(pos).is_some_and(|ends| ends.contains(&room));
    let wanted =
        next.and_then(|room| arena.cells(Footing::Doorway).find(|&pos| leads_to(pos, room)));
    let from = view.arrow.filter(|&it| arena.contains(it)).unwrap_or(view.cells.you);
    wanted.or_else(|| arena.nearest_doorway(from)).unwrap_or(from)
}

/// The step from a doorway into its tunnel.
fn step_out(view: &HuntView, arena: &Arena) -> Deed {
    let leads_out = |pos| view.cells.tile(pos).is_open() && !arena.contains(pos);
    let dir = Dir::ALL.into_iter().find(|&dir| leads_out(view.cells.you + dir));
    Deed::Move(dir.map_or(Move::Rest, Move::Step))
}
