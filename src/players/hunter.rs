//! The hunt's built-in player. It is the yardstick for the game's balance: switching one of its
//! skills off shows what that skill is worth.

mod fight;

use super::route::{Goal, search};
use crate::cave::advice::{Adviser, Intent};
use crate::cave::{Hazard, Room, Rooms};
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::game::Move;
use crate::game::hunt::{Deed, HuntView};
use crate::grid::Pos;
use crate::monsters::Id;

const LOITERING: u32 = 200;
/// A fight can go round in circles. After this long in one cave, the player ignores the monsters.
const STAMINA: u32 = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Deduces, retreats, shoves, and shoots a monster when it must.
    Careful,
    NoShots,
    /// Explores only from rooms with no warning, then guesses.
    NoInference,
    /// Ignores the warnings.
    Blind,
    /// An exploit: fires guesses from near the start.
    Guesser,
    /// An exploit: waits in a tunnel first, for the monsters to come one by one.
    Loiterer,
}

/// What to do about the Wumpus.
#[derive(Clone, Debug)]
enum Errand {
    Visit(Room),
    Shoot { from: Room, flight: Vec<Room> },
    FetchArrow,
    Leave,
}

/// Kept until it is done or something is learnt, so that a guess is made once and not at every step.
struct Plan {
    errand: Errand,
    safe: Rooms,
    clues: usize,
    arrow: Option<Pos>,
}

impl Plan {
    fn still_holds(&self, view: &HuntView) -> bool {
        let is_done = matches!(self.errand, Errand::Visit(room) if room == view.here());
        !is_done && (self.clues, self.arrow) == (view.notes.clue_count(), view.arrow)
    }
}

pub struct Hunter {
    style: Style,
    dice: Dice,
    cave_number: u32,
    plan: Option<Plan>,
    /// Since it last killed or learnt anything, so that it never waits for ever.
    turns_waited: u32,
    turns_loitered: u32,
    turns_in_cave: u32,
    /// The swift monsters that it has seen and not yet shot.
    trackers: Vec<Id>,
}

impl Hunter {
    pub fn new(style: Style, dice: Dice) -> Self {
        Self {
            style,
            dice,
            cave_number: 0,
            plan: None,
            turns_waited: 0,
            turns_loitered: 0,
            turns_in_cave: 0,
            trackers: Vec::new(),
        }
    }

    pub fn choose(&mut self, view: &HuntView) -> Deed {
        if self.cave_number != view.cave_number {
            *self =
                Self { cave_number: view.cave_number, ..Self::new(self.style, self.dice.clone()) };
        }
        if self.plan.as_ref().is_some_and(|plan| plan.clues != view.notes.clue_count()) {
            self.turns_waited = 0;
        }
        let plan = self.plan.take().filter(|plan| plan.still_holds(view)).unwrap_or_else(|| {
            let adviser = view.adviser();
            let (errand, safe) = (self.errand(view, &adviser), adviser.odds().safe());
            Plan { errand, safe, clues: view.notes.clue_count(), arrow: view.arrow }
        });
        let wish = self.loiter(view).unwrap_or_else(|| next_deed(view, &plan.errand, plan.safe));
        self.turns_in_cave += 1;
        let deed =
            if self.turns_in_cave > STAMINA { wish } else { self.fight(view, wish, plan.safe) };
        self.plan = Some(plan);
        deed
    }

    fn loiter(&mut self, view: &HuntView) -> Option<Deed> {
        let is_time = self.style == Style::Loiterer && self.turns_loitered < LOITERING;
        (is_time && view.tunnel_at(view.cells.you).is_some()).then(|| {
            self.turns_loitered += 1;
            Deed::Move(Move::Rest)
        })
    }

    fn errand(&mut self, view: &HuntView, adviser: &Adviser) -> Errand {
        let is_lost = |room| adviser.odds().is_certain(Hazard::Pit, room);
        match (self.style, view.arrow.is_some(), view.arrow_room()) {
            (_, true, None) => Errand::FetchArrow,
            (_, true, Some(room)) if is_lost(room) => Errand::Leave,
            (Style::NoInference | Style::Blind, true, _) => Errand::FetchArrow,
            (Style::NoInference, ..) => self.guess(view),
            (Style::Blind, ..) => self.blunder(view),
            (Style::Guesser, false, _) => {
                potshot(view, adviser).unwrap_or_else(|| deduce(view, adviser))
            }
            _ => deduce(view, adviser),
        }
    }

    fn guess(&mut self, view: &HuntView) -> Errand {
        let (notes, visited) = (view.notes, view.notes.visited());
        let unvisited = |room: Room| (notes.map().around(room) - visited).to_vec();
        let rooms: Vec<Room> =
            notes.map().ways(view.here(), visited).iter().map(|way| way.place).collect();
        let edge = || rooms.iter().copied().filter(|&room| !unvisited(room).is_empty());
        let warnings = |room| notes.sensed(room).unwrap_or_default();
        if let Some(from) = edge().find(|&room| warnings(room).is_quiet()) {
            return Errand::Visit(unvisited(from)[0]);
        }
        if let Some(&from) = rooms.iter().find(|&&room| warnings(room).of(Hazard::Wumpus)) {
            let room = self
                .dice
                .pick(&unvisited(from))
                .or_else(|| self.dice.pick(notes.map().tunnels(from)));
            return Errand::Shoot { from, flight: Vec::from_iter(room) };
        }
        edge()
            .next()
            .and_then(|from| self.dice.pick(&unvisited(from)))
            .map_or(Errand::Leave, Errand::Visit)
    }

    /// Walks into the nearest new room whatever it senses, and shoots only if it cannot miss.
    fn blunder(&mut self, view: &HuntView) -> Errand {
        let (here, notes) = (view.here(), view.notes);
        let lairs = notes.odds().possible(Hazard::Wumpus);
        if lairs.len() == 1 && view.onward(&[]).meets(lairs) {
            return Errand::Shoot { from: here, flight: lairs.to_vec() };
        }
        let nearest = notes
            .map()
            .ways(here, Rooms::ALL)
            .into_iter()
            .find(|way| notes.sensed(way.place).is_none());
        nearest.and_then(|way| way.first_step).map_or(Errand::Leave, Errand::Visit)
    }
}

/// Safe moves first. With none left, spare oil buys a new cave; without it, the best chance.
fn deduce(view: &HuntView, adviser: &Adviser) -> Errand {
    let has_stairs = adviser.safe_way_to(|room| view.has_stairs(room)).is_some();
    let advice = match adviser.without_risk() {
        None if has_stairs && view.spare_oil() > 0 => return Errand::Leave,
        advice => advice.unwrap_or_else(|| adviser.least_risk()),
    };
    match (advice.first_step, advice.goal) {
        (Some(room), _) => Errand::Visit(room),
        (None, Intent::CertainShot(flight) | Intent::LongShot { flight, .. }) => {
            Errand::Shoot { from: advice.room, flight }
        }
        (None, _) => Errand::FetchArrow,
    }
}

/// The likeliest shot from here whose arrow can be fetched safely, or else the likeliest of all.
fn potshot(view: &HuntView, adviser: &Adviser) -> Option<Errand> {
    let (from, odds) = (view.here(), adviser.odds());
    let worth = |flight: &Vec<Room>| {
        let chance = odds.of(Hazard::Wumpus).sum(flight.iter().copied().collect());
        chance * (1.0 - odds.of(Hazard::Pit)[flight[flight.len() - 1]])
    };
    let flight =
        view.notes.map().flights(from).into_iter().max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
    (worth(&flight) > 0.1).then_some(Errand::Shoot { from, flight })
}

fn next_deed(view: &HuntView, errand: &Errand, safe: Rooms) -> Deed {
    let goal = match *errand {
        Errand::Shoot { from, ref flight } if from == view.here() => {
            return Deed::ShootRooms(flight.clone());
        }
        Errand::Visit(room) | Errand::Shoot { from: room, .. } => Some(Goal::Room(room)),
        Errand::FetchArrow => view.way_to_arrow(),
        Errand::Leave => None,
    };
    let step = goal.and_then(|goal| view.step_by_way_of(safe, goal).ok());
    Deed::Move(step.map_or_else(|| leave(view, safe), Move::Step))
}

/// Heads for the nearest stairs. Cut off from them, it can only walk into the unknown.
fn leave(view: &HuntView, safe: Rooms) -> Move {
    let cells = &view.cells;
    match cells.tile(cells.you) {
        Tile::Down => Move::Descend,
        Tile::Up => Move::Ascend,
        _ => {
            let ways = view.notes.map().ways(view.here(), safe & view.notes.visited());
            let nearest_is_down = ways
                .iter()
                .find(|way| view.has_stairs(way.place))
                .is_some_and(|way| view.stairs(Tile::Down) == Some(way.place));
            let stairs = view.step_by_way_of(
                safe,
                Goal::Stairs(if nearest_is_down { Tile::Down } else { Tile::Up }),
            );
            stairs
                .or_else(|_| search(cells, |_, _| true, |pos| cells.is_frontier(pos)))
                .map_or(Move::Rest, Move::Step)
        }
    }
}
