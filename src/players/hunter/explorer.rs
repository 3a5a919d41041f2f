//! How the built-in hunter plays between rooms: where to go next, and when to shoot or leave.

use super::detour::round_the_beasts;
use super::gamble::{gamble, pebble_target};
use super::skills::Skills;
use super::wish::{Objective, Wish, leave};
use crate::cave::advice::{Advice, Adviser, Intent};
use crate::cave::{Hazard, Rooms};
use crate::game::Move;
use crate::game::hunt::{Deed, HuntView};
use crate::grid::Pos;
use crate::players::route::Goal;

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
        let adviser = view.adviser().going_by((self.skills.odds)(view.notes));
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
        match (adviser.without_risk(), pebble_target(view, adviser)) {
            (None, Some(room)) => Objective::Pebble(room),
            (None, _) if has_stairs && has_hope && view.spare_oil() > 0 => Objective::Leave,
            (None, _) if view.rules.bats_spill_oil => follow(view, adviser, gamble(view, adviser)),
            (advice, _) => follow(view, adviser, advice.unwrap_or_else(|| adviser.least_risk())),
        }
    }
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
