//! How the built-in hunter plays between rooms: where to go next, and when to shoot or leave.

use super::skills::Skills;
use super::wish::{Objective, Wish, leave};
use crate::cave::advice::{Advice, Adviser, Intent};
use crate::cave::{Clue, Hazard, Room, Rooms};
use crate::game::Move;
use crate::games::hunt::rules::{Deed, HuntView};
use crate::grid::Pos;
use crate::travel::route::Goal;

// These two weigh a gamble. They won the most runs, of those tried.

/// The share of its prospects that is left after losing a spare measure of oil.
const AFTER_A_SPILL: f64 = 0.35;
/// He eats one in four of those who walk in on him, and spoils the clues of the rest.
const RISK_OF_HIS_ROOM: f64 = 0.5;

/// After so many snatches in one cave, bats are taken to lead nowhere new.
const SNATCHES_TRIED: usize = 10;

/// Plays one cave as if it had no monsters.
pub struct Explorer {
    skills: Skills,
    agenda: Option<Agenda>,
    turns_loitered: u32,
}

/// An objective, with what was known when it was chosen. It is kept until it is done or something
/// is learnt, because choosing is slow.
struct Agenda {
    objective: Objective,
    safe: Rooms,
    lairs: Rooms,
    clues: usize,
    arrow: Option<Pos>,
}

impl Agenda {
    fn still_holds(&self, view: &HuntView) -> bool {
        let is_done = matches!(self.objective, Objective::Visit(room) if room == view.here());
        !is_done && (self.clues, self.arrow) == (view.notes.clues().len(), view.arrow)
    }
}

impl Explorer {
    pub fn new(skills: Skills) -> Self {
        Self { skills, agenda: None, turns_loitered: 0 }
    }

    pub fn wish(&mut self, view: &HuntView) -> Wish {
        let kept = self.agenda.take().filter(|agenda| agenda.still_holds(view));
        let agenda = kept.unwrap_or_else(|| self.new_agenda(view));
        let deed =
            self.loiter(view).unwrap_or_else(|| next_deed(view, &agenda.objective, agenda.safe));
        let ends_the_cave = match &deed {
            Deed::ShootRooms(flight) => agenda.lairs.lie_on(flight),
            deed => matches!(deed, Deed::Move(Move::Ascend | Move::Descend)),
        };
        let (objective, safe) = (agenda.objective.clone(), agenda.safe);
        self.agenda = Some(agenda);
        Wish { objective, deed, safe, ends_the_cave }
    }

    fn loiter(&mut self, view: &HuntView) -> Option<Deed> {
        let is_time = self.turns_loitered < self.skills.loiters;
        (is_time && view.tunnel_at(view.cells.you).is_some()).then(|| {
            self.turns_loitered += 1;
            Deed::Move(Move::Rest)
        })
    }

    fn new_agenda(&self, view: &HuntView) -> Agenda {
        let adviser = view.adviser().with_odds((self.skills.odds)(view.notes));
        Agenda {
            objective: self.objective(view, &adviser),
            safe: adviser.odds().safe(),
            lairs: adviser.odds().possible(Hazard::Wumpus),
            clues: view.notes.clues().len(),
            arrow: view.arrow,
        }
    }

    fn objective(&self, view: &HuntView, adviser: &Adviser) -> Objective {
        match (view.arrow, view.arrow_room()) {
            (Some(_), None) => Objective::FetchArrow,
            (_, Some(room)) if adviser.odds().is_certain(Hazard::Pit, room) => Objective::Leave,
            (Some(_), _) => self.play_safe(view, adviser),
            (None, _) => (adviser.certain_shot().map(|it| follow(view, adviser, it)))
                .or_else(|| self.early_shot(view, adviser))
                .or_else(|| self.heedless_step(view))
                .unwrap_or_else(|| self.play_safe(view, adviser)),
        }
    }

    /// A guess at him before the safe rooms have run out, if there is oil to pay for a miss.
    fn early_shot(&self, view: &HuntView, adviser: &Adviser) -> Option<Objective> {
        let least_chance = self.skills.guesses_at.filter(|_| view.spare_oil() > 0)?;
        adviser.best_guess(least_chance).map(|it| follow(view, adviser, it))
    }

    /// A step towards the nearest new room, whatever may be in it.
    fn heedless_step(&self, view: &HuntView) -> Option<Objective> {
        if self.skills.heeds_warnings {
            return None;
        }
        let is_new = |room| view.notes.sensed(room).is_none();
        view.notes.map().way(view.here(), Rooms::ALL, is_new)?.first_step.map(Objective::Visit)
    }

    /// Safe moves first. With none left it tries the pebble. Then spare oil buys a new cave, and
    /// without that it takes the best chance.
    fn play_safe(&self, view: &HuntView, adviser: &Adviser) -> Objective {
        let has_stairs = adviser.safe_way_to(|room| view.has_stairs(room)).is_some();
        let has_hope = self.skills.expects_to_solve || !view.rules.is_graded();
        // Harmless bats are always the least risk, and each snatch undoes what elimination knew of
        // them. Going by that alone, it would ride them for ever and never take a real chance.
        let snatches = view.notes.clues().iter().filter(|it| matches!(it, Clue::Snatched { .. }));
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
fn pebble_target(view: &HuntView, adviser: &Adviser) -> Option<Room> {
    let odds = adviser.odds();
    let unsure = (view.pebble_targets() & odds.possible(Hazard::Pit))
        .filter(|room| !odds.is_certain(Hazard::Pit, room));
    unsure.iter().min_by(|&a, &b| adviser.risk(a).total_cmp(&adviser.risk(b)))
}

/// With no safe move: the best step or shot, with bats as costly as a miss.
fn gamble(view: &HuntView, adviser: &Adviser) -> Advice {
    let (odds, map) = (adviser.odds(), view.notes.map());
    let after_a_spill = if view.spare_oil() > 0 { AFTER_A_SPILL } else { 0.0 };
    let risk = |room: Room| {
        odds.of(Hazard::Pit)[room]
            + odds.of(Hazard::Wumpus)[room] * RISK_OF_HIS_ROOM
            + odds.of(Hazard::Bats)[room] * (1.0 - after_a_spill)
    };
    let edge = map.around_any(map.reach(view.here(), odds.safe())) - odds.safe();
    let room = edge.iter().min_by(|&a, &b| risk(a).total_cmp(&risk(b)));
    let Some(room) = room.filter(|_| view.arrow.is_none()) else { return adviser.least_risk() };
    let prospects = 1.0 - risk(room);
    let least_chance = ((prospects - after_a_spill) / (1.0 - after_a_spill)).max(0.1);
    adviser.best_guess(least_chance).unwrap_or_else(|| {
        let way = map.way(view.here(), odds.safe() | room, |it| it == room);
        Advice { room, first_step: way.and_then(|it| it.first_step), goal: Intent::Gamble }
    })
}

fn follow(view: &HuntView, adviser: &Adviser, advice: Advice) -> Objective {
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
fn round_the_beasts(view: &HuntView, adviser: &Adviser, advice: &Advice) -> Option<Objective> {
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
    match (Some(start).filter(|&it| it != here).or(way.first_step), &advice.goal) {
        (Some(next), _) => Some(Objective::Visit(next)),
        (None, Intent::CertainShot(_)) => {
            Some(Objective::Shoot { from: here, flight: shot_from(here)? })
        }
        (None, _) => None,
    }
}

/// The room beyond the tunnel that is nearest to you.
fn way_back(view: &HuntView) -> Option<Room> {
    let you = view.cells.you;
    let cell = view.fight().map_or(Some(you), |(arena, _)| arena.nearest_doorway(you))?;
    view.tunnel_at(cell)?.into_iter().find(|&end| end != view.here())
}

fn next_deed(view: &HuntView, objective: &Objective, safe: Rooms) -> Deed {
    let goal = match *objective {
        Objective::Shoot { from, ref flight } if from == view.here() => {
            return Deed::ShootRooms(flight.clone());
        }
        Objective::Visit(room) | Objective::Shoot { from: room, .. } => Some(Goal::Room(room)),
        Objective::Pebble(room) => return Deed::Pebble(room),
        Objective::FetchArrow => view.way_to_arrow(),
        Objective::Leave => None,
    };
    let step = goal.and_then(|goal| view.step_by_way_of(safe, goal).ok());
    Deed::Move(step.map_or_else(|| leave(view, safe), Move::Step))
}
