//! The beasts' half of a turn: the order that they go in, and where each steps or charges.

use super::{Arena, Attack, Beast, Event, Fight, LostTurns, MOST_BEASTS, Terrain};
use crate::events::trace::{Figure, Moment, Traceable};
use crate::events::{Actor, EventQueue, World, run_until_your_turn};
use crate::grid::{Dir, Pos};

/// The order in which a beast tries cells that are equally good.
const CLOCKWISE: [Dir; 8] = {
    use Dir::*;
    [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
};

/// One turn of a fight, from when you have moved until the last beast has.
#[derive(Clone, Copy)]
pub struct Round {
    pub fight: Fight,
    pub(super) lost_turns: LostTurns,
}

impl Round {
    /// The beasts in the order of their appointments: those that charge, and then the others.
    /// Among either, the nearest goes first, and ties go in reading order.
    pub fn turn_order(&self, arena: &Arena) -> Vec<Actor> {
        let walk = arena.walks_to(self.fight.you);
        let mut beasts = Vec::with_capacity(MOST_BEASTS);
        for slot in 0..MOST_BEASTS {
            if let Some(Beast { pos, .. }) = self.fight.pack[slot] {
                let goes_later = self.charge_of(arena, slot).is_none();
                beasts.push((goes_later, walk(pos), pos.y, pos.x, slot as u8));
            }
        }
        beasts.sort_unstable();
        beasts.into_iter().map(|(.., slot)| Actor::Beast(slot)).collect()
    }

    /// One beast's turn: it charges, or else it moves and marks again.
    pub fn take_turn(&mut self, arena: &Arena, slot: u8, events: &mut Vec<Event>) {
        let (slot, you) = (usize::from(slot), self.fight.you);
        // A charge may have killed it since it got its appointment.
        let Some(mut beast) = self.fight.pack[slot] else { return };
        if let Some(dir) = self.charge_of(arena, slot) {
            beast = self.fight.charge(arena, beast, dir, events);
        } else {
            let may_move = !self.lost_turns[slot] && !beast.is_stunned;
            beast.is_stunned = false;
            if may_move && beast.line_to(arena, you).is_none() {
                for _ in 0..arena.rules().stats(beast.species).pace {
                    beast.pos = self.fight.best_cell(arena, slot, beast);
                }
            }
            beast.aim = beast.line_to(arena, you);
        }
        self.fight.pack[slot] = Some(beast);
    }

    /// The way that the beast in `slot` will charge on its turn, if it will.
    pub(super) fn charge_of(&self, arena: &Arena, slot: usize) -> Option<Dir> {
        let beast = self.fight.pack[slot]?;
        let charges = arena.rules().stats(beast.species).attack == Attack::Charge;
        if charges && !self.lost_turns[slot] { beast.aim } else { None }
    }

    /// The fight as it will be when every beast has had its turn.
    pub fn played_out(self, arena: &Arena) -> Fight {
        self.look_ahead(arena, &self.turn_order(arena), &mut Vec::new())
    }

    /// How many beasts will outlive the round. Only a charge can still kill one.
    pub fn beasts_left(self, arena: &Arena) -> usize {
        let charges = (0..MOST_BEASTS).filter_map(|slot| self.charge_of(arena, slot)).count();
        if charges == 0 {
            return self.fight.beasts().count();
        }
        self.look_ahead(arena, &self.turn_order(arena)[..charges], &mut Vec::new()).beasts().count()
    }

    /// Gives `beasts` their turns on a copy of the fight.
    pub(super) fn look_ahead(
        self,
        arena: &Arena,
        beasts: &[Actor],
        events: &mut Vec<Event>,
    ) -> Fight {
        let mut copy = LookAhead { round: self, arena, queue: EventQueue::default() };
        copy.queue.schedule_in_order(beasts);
        run_until_your_turn(&mut copy, events);
        copy.round.fight
    }
}

/// A round played on a copy of the fight. It has its own queue, so the real game is untouched.
struct LookAhead<'a> {
    round: Round,
    arena: &'a Arena,
    queue: EventQueue,
}

/// Its queue's trace is never on, so nobody in it needs a name.
impl Traceable for LookAhead<'_> {
    fn queue(&mut self) -> &mut EventQueue {
        &mut self.queue
    }

    fn figure(&self, _: Actor) -> Option<Figure> {
        None
    }

    fn moment(&self) -> Moment {
        Moment::new(&self.queue, Vec::new())
    }
}

impl World for LookAhead<'_> {
    type Event = Event;

    fn is_over(&self) -> bool {
        false
    }

    fn take_turn(&mut self, actor: Actor, events: &mut Vec<Event>) {
        if let Actor::Beast(slot) = actor {
            self.round.take_turn(self.arena, slot, events);
        }
    }
}

impl Fight {
    /// Runs `boar` down a line, killing the beasts on it, and returns it where it stops.
    fn charge(&mut self, arena: &Arena, boar: Beast, dir: Dir, events: &mut Vec<Event>) -> Beast {
        events.push(Event::Charged(boar));
        let (mut end, mut obstacle) = (boar.pos, boar.pos + dir);
        for cell in arena.line(boar.pos, dir) {
            obstacle = cell + dir;
            if let Some(victim) = self.slot_at(cell).and_then(|slot| self.pack[slot].take()) {
                events.push(Event::Trampled(victim));
            }
            if arena.terrain(cell) == Terrain::Floor && cell != self.you {
                end = cell;
            }
        }
        if arena.rules().stats(boar.species).hide > 0 && arena.is_pillar(obstacle) {
            events.push(Event::BrokePillar(obstacle));
            return Beast { pos: obstacle, aim: None, is_stunned: true, ..boar };
        }
        Beast { pos: end, aim: None, ..boar }
    }

    /// Whether a beast keeps its distance, because the others of its species are not yet as close.
    pub(super) fn waits_for_kin(&self, arena: &Arena, slot: usize, beast: Beast) -> bool {
        let waits_at = arena.rules().stats(beast.species).waits_at;
        let others =
            (0..MOST_BEASTS).filter(|&other| other != slot).filter_map(|other| self.pack[other]);
        let kin = others.filter(|other| waits_at > 0 && other.species == beast.species);
        kin.map(|other| other.pos.steps_to(self.you)).min().is_some_and(|steps| steps > waits_at)
    }

    /// Where a beast steps next: the free cell with the shortest path to you, with ties going to
    /// the shortest straight line. It stays put if no cell is better than its own.
    fn best_cell(&self, arena: &Arena, slot: usize, beast: Beast) -> Pos {
        let others =
            || (0..MOST_BEASTS).filter(|&other| other != slot).filter_map(|other| self.pack[other]);
        let waits_at = arena.rules().stats(beast.species).waits_at;
        let is_waiting = self.waits_for_kin(arena, slot, beast);
        let walk = arena.walks_to(self.you);
        let rank = |cell: Pos| {
            let is_too_near = is_waiting && cell.steps_to(self.you) < waits_at;
            (is_too_near, walk(cell), cell.squared_distance(self.you))
        };
        let mut best = (rank(beast.pos), beast.pos);
        for dir in CLOCKWISE {
            let cell = beast.pos + dir;
            let is_better = arena.terrain(cell) == Terrain::Floor && rank(cell) < best.0;
            if is_better && cell != self.you && others().all(|other| other.pos != cell) {
                best = (rank(cell), cell);
            }
        }
        best.1
    }
}
