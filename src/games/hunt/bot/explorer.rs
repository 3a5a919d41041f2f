//! How the built-in hunter plays between rooms: where to go next, and when to shoot or leave.

use super::{Skills, wants_the_cache};
use crate::cave::advice::{Advice, Adviser, Intent};
use crate::cave::{Clue, Hazard, Room, Rooms};
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::hunt::rules::{Action, View};
use crate::grid::{Pos, Reached};
use crate::travel::route::{Goal, search};

/// What the hunter means to do next about the Wumpus.
#[derive(Clone, Debug)]
pub enum Objective {
    Visit(Room),
    Shoot {
        from: Room,
        flight: Vec<Room>,
    },
    FetchArrow,
    /// Throws the pebble into this neighbour.
    Pebble(Room),
    /// By the nearest stairs.
    Leave,
}

/// What the hunter would do this turn if there were no monsters.
#[derive(Clone, Debug)]
pub struct Plan {
    pub objective: Objective,
    /// The next action towards the objective.
    pub action: Action,
    /// The rooms that this hunter has proved safe. A fighter uses only these, so that it cannot
    /// make up for a skill that the hunter lacks.
    pub safe: Rooms,
    /// The action is a certain shot or takes the stairs, so no monster gets another turn.
    pub ends_the_cave: bool,
}

/// The way to the nearest stairs, through visited rooms that are `safe`.
pub fn way_to_stairs(view: &View, safe: Rooms) -> Option<Reached<Room>> {
    view.notes.map().way(view.here(), safe & view.notes.visited(), |room| view.has_stairs(room))
}

/// The next move towards the nearest stairs. If there is no way to them, it explores.
pub fn leave(view: &View, safe: Rooms) -> Move {
    let cells = &view.cells;
    let is_down = |way: Reached<Room>| view.stairs(Tile::Down) == Some(way.place);
    let stairs = if way_to_stairs(view, safe).is_some_and(is_down) { Tile::Down } else { Tile::Up };
    match cells.tile(cells.you) {
        Tile::Down => Move::Descend,
        Tile::Up => Move::Ascend,
        _ => (view.step_by_way_of(safe, Goal::Stairs(stairs)))
            .or_else(|_| search(cells, |_, _| true, |pos| cells.is_frontier(pos)))
            .map_or(Move::Rest, Move::Step),
    }
}
// These two weigh a gamble. They won the most runs, of those tried.

/// The share of its chance of winning that is left after losing a spare measure of oil.
const AFTER_A_SPILL: f64 = 0.35;
/// The cost of walking in on the Wumpus, where a pit costs 1. He eats you one time in four, and
/// otherwise moves, which spoils your clues.
const RISK_OF_HIS_ROOM: f64 = 0.5;

/// After this many snatches in one cave, it assumes that bats lead nowhere new.
const SNATCHES_TRIED: usize = 10;

/// Plays one cave as if it had no monsters.
pub struct Explorer {
    skills: Skills,
    decision: Option<Decision>,
    turns_loitered: u32,
}

/// An objective, and what was known when it was chosen. Choosing is slow, so it is kept until it is
/// reached or there is a new clue.
struct Decision {
    objective: Objective,
    safe: Rooms,
    lairs: Rooms,
    clues: usize,
    dropped_arrow: Option<Pos>,
}

impl Decision {
    fn still_holds(&self, view: &View) -> bool {
        let is_done = matches!(self.objective, Objective::Visit(room) if room == view.here());
        !is_done
            && (self.clues, self.dropped_arrow) == (view.notes.clues().len(), view.dropped_arrow)
    }
}

impl Explorer {
    pub fn new(skills: Skills) -> Self {
        Self { skills, decision: None, turns_loitered: 0 }
    }

    pub fn plan(&mut self, view: &View) -> Plan {
        let kept = self.decision.take().filter(|decision| decision.still_holds(view));
        let decision = kept.unwrap_or_else(|| self.decide(view));
        let action = self
            .loiter(view)
            .unwrap_or_else(|| next_action(view, &decision.objective, decision.safe));
        let ends_the_cave = match &action {
            Action::ShootRooms(flight) => decision.lairs.lie_on(flight),
            action => matches!(action, Action::Move(Move::Ascend | Move::Descend)),
        };
        let (objective, safe) = (decision.objective.clone(), decision.safe);
        self.decision = Some(decision);
        Plan { objective, action, safe, ends_the_cave }
    }

    /// Waits in a tunnel, if that is this player's habit.
    fn loiter(&mut self, view: &View) -> Option<Action> {
        if self.turns_loitered >= self.skills.loiters || view.tunnel_at(view.cells.you).is_none() {
            return None;
        }
        self.turns_loitered += 1;
        Some(Action::Move(Move::Rest))
    }

    fn decide(&self, view: &View) -> Decision {
        let adviser = view.adviser().with_odds((self.skills.odds)(view.notes));
        Decision {
            objective: self.objective(view, &adviser),
            safe: adviser.odds().safe(),
            lairs: adviser.odds().possible(Hazard::Wumpus),
            clues: view.notes.clues().len(),
            dropped_arrow: view.dropped_arrow,
        }
    }

    fn objective(&self, view: &View, adviser: &Adviser) -> Objective {
        // It has come for this den's warnings, so it goes back in if it has had to retreat.
        if view.is_drowned() || view.is_the_last_fight() {
            return Objective::Visit(view.here());
        }
        let next_door = view.notes.map().around(view.here()) - view.notes.visited();
        if let Some(room) = view.cache_room().filter(|&room| next_door.contains(room)) {
            if wants_the_cache(view) && adviser.odds().safe().contains(room) {
                return Objective::Visit(room);
            }
        }
        match (view.dropped_arrow, view.arrow_room()) {
            (Some(_), None) => Objective::FetchArrow,
            (_, Some(room)) if adviser.odds().is_certain(Hazard::Pit, room) => Objective::Leave,
            (Some(_), _) => self.play_safe(view, adviser),
            (None, _) => {
                if let Some(advice) = adviser.certain_shot() {
                    return follow(view, adviser, advice);
                }
                let rash_move = self.early_shot(view, adviser).or_else(|| self.heedless_step(view));
                rash_move.unwrap_or_else(|| self.play_safe(view, adviser))
            }
        }
    }

    /// A guess at him before the safe rooms have run out, if there is oil to pay for a miss.
    fn early_shot(&self, view: &View, adviser: &Adviser) -> Option<Objective> {
        let least_chance = self.skills.guesses_at.filter(|_| view.spare_oil() > 0)?;
        adviser.best_guess(least_chance).map(|advice| follow(view, adviser, advice))
    }

    /// A step towards the nearest new room, whatever may be in it.
    fn heedless_step(&self, view: &View) -> Option<Objective> {
        if self.skills.heeds_warnings {
            return None;
        }
        let is_new = |room| view.notes.sensed(room).is_none();
        view.notes.map().way(view.here(), Rooms::ALL, is_new)?.first_step.map(Objective::Visit)
    }

    /// Tries, in order: a safe move, the pebble, a new cave if there is spare oil, and the best
    /// gamble.
    fn play_safe(&self, view: &View, adviser: &Adviser) -> Objective {
        let has_stairs = adviser.safe_way_to(|room| view.has_stairs(room)).is_some();
        let has_hope = self.skills.expects_to_solve || !view.rules.features().caves_need_thinks;
        // Bats that cost nothing always look the least risky, and each snatch wipes out what
        // elimination knew of them. Without a limit, it would ride them for ever.
        let snatches =
            view.notes.clues().iter().filter(|clue| matches!(clue, Clue::Snatched { .. }));
        let is_going_round = !self.skills.expects_to_solve && snatches.count() >= SNATCHES_TRIED;
        let shuns_bats = view.rules.bats_spill_oil || is_going_round;
        match (adviser.without_risk(), pebble_target(view, adviser)) {
            (None, Some(room)) => Objective::Pebble(room),
            (None, _) if has_stairs && has_hope && view.spare_oil() > 0 => Objective::Leave,
            (None, _) if shuns_bats => follow(view, adviser, gamble(view, adviser)),
            (advice, _) => follow(view, adviser, advice.unwrap_or_else(|| adviser.least_risk())),
        }
    }
}

/// The least risky neighbour that may or may not have a pit, if the pebble can be thrown.
fn pebble_target(view: &View, adviser: &Adviser) -> Option<Room> {
    let odds = adviser.odds();
    let unsure = (view.pebble_targets() & odds.possible(Hazard::Pit))
        .filter(|room| !odds.is_certain(Hazard::Pit, room));
    unsure.iter().min_by(|&a, &b| adviser.risk(a).total_cmp(&adviser.risk(b)))
}

/// The best step or shot when no move is safe, counting bats as no better than a miss.
fn gamble(view: &View, adviser: &Adviser) -> Advice {
    let (odds, map) = (adviser.odds(), view.notes.map());
    let after_a_spill = if view.spare_oil() > 0 { AFTER_A_SPILL } else { 0.0 };
    let risk = |room: Room| {
        odds.of(Hazard::Pit)[room]
            + odds.of(Hazard::Wumpus)[room] * RISK_OF_HIS_ROOM
            + odds.of(Hazard::Bats)[room] * (1.0 - after_a_spill)
    };
    let edge = map.around_any(map.reach(view.here(), odds.safe())) - odds.safe();
    let room = edge.iter().min_by(|&a, &b| risk(a).total_cmp(&risk(b)));
    let Some(room) = room.filter(|_| view.dropped_arrow.is_none()) else {
        return adviser.least_risk();
    };
    let prospects = 1.0 - risk(room);
    let least_chance = ((prospects - after_a_spill) / (1.0 - after_a_spill)).max(0.1);
    adviser.best_guess(least_chance).unwrap_or_else(|| {
        let way = map.way(view.here(), odds.safe() | room, |end| end == room);
        Advice { room, first_step: way.and_then(|way| way.first_step), goal: Intent::Gamble }
    })
}

/// Turns the adviser's advice into an objective.
fn follow(view: &View, adviser: &Adviser, advice: Advice) -> Objective {
    if let Some(detour) = round_the_beasts(view, adviser, &advice) {
        return detour;
    }
    match (advice.first_step, advice.goal) {
        (Some(room), _) => Objective::Visit(room),
        (None, Intent::CertainShot(flight) | Intent::LongShot { flight, .. }) => {
            Objective::Shoot { from: advice.room, flight }
        }
        (None, _) => Objective::FetchArrow,
    }
}

/// A way to do as well as `advice` that crosses no guarded room, if there is one.
fn round_the_beasts(view: &View, adviser: &Adviser, advice: &Advice) -> Option<Objective> {
    let (here, guarded) = (view.here(), view.guarded_rooms());
    let clear = adviser.odds().safe() - guarded;
    let start = if guarded.contains(here) { way_back(view)? } else { here };
    if guarded.is_empty() || !clear.contains(start) {
        return None;
    }
    let lairs = adviser.odds().possible(Hazard::Wumpus);
    let shot_from = |room| view.notes.flight_through(lairs, room);
    let will_do = |room| match advice.goal {
        Intent::CertainShot(_) => shot_from(room).is_some(),
        Intent::Explore => room == advice.room || view.notes.sensed(room).is_none(),
        _ => room == advice.room,
    };
    let way = view.notes.map().way(start, clear, will_do)?;
    match (Some(start).filter(|&room| room != here).or(way.first_step), &advice.goal) {
        (Some(next), _) => Some(Objective::Visit(next)),
        (None, Intent::CertainShot(_)) => {
            Some(Objective::Shoot { from: here, flight: shot_from(here)? })
        }
        (None, _) => None,
    }
}

/// The room at the other end of the tunnel that is nearest to you.
fn way_back(view: &View) -> Option<Room> {
    let you = view.cells.you;
    let cell = view.fight().map_or(Some(you), |(arena, _)| arena.nearest_doorway(you))?;
    view.tunnel_at(cell)?.into_iter().find(|&end| end != view.here())
}

fn next_action(view: &View, objective: &Objective, safe: Rooms) -> Action {
    let goal = match *objective {
        Objective::Shoot { from, ref flight } if from == view.here() => {
            return Action::ShootRooms(flight.clone());
        }
        Objective::Visit(room) | Objective::Shoot { from: room, .. } => Some(Goal::Room(room)),
        Objective::Pebble(room) => return Action::Pebble(room),
        Objective::FetchArrow => view.way_to_arrow(),
        Objective::Leave => None,
    };
    let step = goal.and_then(|goal| view.step_by_way_of(safe, goal).ok());
    Action::Move(step.map_or_else(|| leave(view, safe), Move::Step))
}
