//! One turn of a fight.
//!
//! 1. You step, wait, stab, shove, leap or shoot.
//! 2. You are hit if your cell was marked by a beast that has not lost the turn.
//! 3. Boars with a marked line charge, which ends their turn.
//! 4. The others move, nearest first and then in reading order, and mark again.
//!
//! In 3 and 4, each beast gets an appointment in the event queue, which hands it its turn.
//!
//! A beast loses the turn if you shove it or block it, and every beast does if you shoot.

mod reasons;

use super::{Arena, Attack, Species, Terrain};
use crate::events::trace::{Figure, Moment, Traceable};
use crate::events::{Actor, EventQueue, World, run_until_your_turn};
use crate::games::hunt::gear::{Gear, GearSet};
use crate::grid::{Dir, Numbered, Pos};
use serde::{Deserialize, Serialize};

/// The most beasts in one room.
pub const MOST_BEASTS: usize = 5;

/// The order in which a beast tries cells that are equally good.
const CLOCKWISE: [Dir; 8] = {
    use Dir::*;
    [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
};

/// One beast in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beast {
    #[serde(rename = "beast")]
    pub species: Species,
    pub pos: Pos,
    /// The line that it has marked, if any.
    pub aim: Option<Dir>,
}

/// The beasts of one room. A beast keeps its slot until it dies.
pub type Pack = [Option<Beast>; MOST_BEASTS];

/// What you can do with a turn of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Wait,
    /// Onto a beast, this stabs or shoves it.
    Step(Dir),
    Leap(Dir),
    Shoot(Pos),
}

/// Something that happened in a fight, with the beast as it stood just before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Stabbed(Beast),
    Shoved(Beast),
    Shot(Beast),
    /// This piece of your gear stopped its attack.
    Blocked(Beast, Gear),
    /// It hurt you. At most one does in a turn.
    Struck(Beast),
    Charged(Beast),
    /// A charge killed it.
    Trampled(Beast),
}

/// The state of a fight. What never changes is in the [`Arena`], which its methods are given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fight {
    pub you: Pos,
    pub pack: Pack,
    /// Where the arrow lies, if you do not hold it.
    pub dropped_arrow: Option<Pos>,
    /// The gear that you can still use in this room.
    pub kit: GearSet,
}

/// For each slot of a pack, whether that beast has lost this turn.
type Stunned = [bool; MOST_BEASTS];

/// One turn of a fight, from when you have moved until the last beast has.
#[derive(Clone, Copy)]
pub struct Round {
    pub fight: Fight,
    stunned: Stunned,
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
            if !self.stunned[slot] && beast.line_to(arena, you).is_none() {
                for _ in 0..arena.rules().stats(beast.species).pace {
                    beast.pos = self.fight.best_cell(arena, slot, beast);
                }
            }
            beast.aim = beast.line_to(arena, you);
        }
        self.fight.pack[slot] = Some(beast);
    }

    /// The way that the beast in `slot` will charge on its turn, if it will.
    fn charge_of(&self, arena: &Arena, slot: usize) -> Option<Dir> {
        let beast = self.fight.pack[slot]?;
        let charges = arena.rules().stats(beast.species).attack == Attack::Charge;
        if charges && !self.stunned[slot] { beast.aim } else { None }
    }

    /// The fight as it will be when every beast has had its turn.
    pub(super) fn played_out(self, arena: &Arena) -> Fight {
        self.look_ahead(arena, &self.turn_order(arena), &mut Vec::new())
    }

    /// How many beasts will outlive the round. Only a charge can still kill one.
    pub(super) fn beasts_left(self, arena: &Arena) -> usize {
        let charges = (0..MOST_BEASTS).filter_map(|slot| self.charge_of(arena, slot)).count();
        if charges == 0 {
            return self.fight.beasts().count();
        }
        self.look_ahead(arena, &self.turn_order(arena)[..charges], &mut Vec::new()).beasts().count()
    }

    /// Gives `beasts` their turns on a copy of the fight.
    fn look_ahead(self, arena: &Arena, beasts: &[Actor], events: &mut Vec<Event>) -> Fight {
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

impl Beast {
    pub fn at_rest(species: Species, pos: Pos) -> Self {
        Self { species, pos, aim: None }
    }

    /// Whether it will hurt whoever ends the turn on `cell`.
    pub fn marks(&self, arena: &Arena, cell: Pos) -> bool {
        let attack = arena.rules().stats(self.species).attack;
        attack.marks(self.pos, self.aim, cell, |pos| arena.contains(pos))
    }

    /// The way to `you`, if its attack runs in a line and would get there.
    fn line_to(&self, arena: &Arena, you: Pos) -> Option<Dir> {
        let attack = arena.rules().stats(self.species).attack;
        attack.aim(self.pos, you, |pos| arena.contains(pos))
    }
}

impl Fight {
    /// The fight just after you step in. The beasts mark their cells, but do not move yet.
    pub fn begun(mut self, arena: &Arena) -> Self {
        for beast in self.pack.iter_mut().flatten() {
            beast.aim = beast.line_to(arena, self.you);
        }
        self
    }

    pub fn beasts(&self) -> impl Iterator<Item = &Beast> {
        self.pack.iter().flatten()
    }

    /// The marked cells, in reading order.
    pub fn marks(&self, arena: &Arena) -> Vec<Pos> {
        let is_marked = |&cell: &Pos| self.beasts().any(|beast| beast.marks(arena, cell));
        arena.area().cells().filter(is_marked).collect()
    }

    /// Whether `action` can be done, and leaves you in the arena.
    pub fn allows(&self, arena: &Arena, action: Action) -> bool {
        match action {
            Action::Wait => true,
            Action::Step(dir) => arena.contains(self.you + dir),
            Action::Leap(dir) => {
                let landing = self.landing(arena, dir);
                self.kit.has(Gear::Boots)
                    && landing.is_some_and(|cell| self.slot_at(cell).is_none())
            }
            Action::Shoot(at) => self.dropped_arrow.is_none() && self.slot_at(at).is_some(),
        }
    }

    /// Every allowed action except shots.
    pub fn moves(&self, arena: &Arena) -> impl Iterator<Item = Action> {
        let steps = Dir::ALL.into_iter().map(Action::Step).chain([Action::Wait]);
        let leaps = if self.kit.has(Gear::Boots) { &Dir::ALL[..] } else { &[] };
        steps
            .chain(leaps.iter().copied().map(Action::Leap))
            .filter(|&action| self.allows(arena, action))
    }

    pub fn shots(&self) -> impl Iterator<Item = Action> {
        self.beasts().filter(|_| self.dropped_arrow.is_none()).map(|beast| Action::Shoot(beast.pos))
    }

    /// Plays your action, which must be allowed, and any hit on you. The beasts have yet to move.
    pub fn begin_round(
        mut self,
        arena: &Arena,
        action: Action,
        report: &mut impl FnMut(Event),
    ) -> Round {
        let mut stunned = self.take_your_turn(arena, action, report);
        self.take_the_blow(arena, &mut stunned, report);
        Round { fight: self, stunned }
    }

    /// Plays a whole turn, yours and the beasts', on this copy of a fight, and reports what
    /// happens.
    pub fn play(&mut self, arena: &Arena, action: Action, report: &mut impl FnMut(Event)) {
        let round = self.begin_round(arena, action, report);
        let mut events = Vec::new();
        *self = round.look_ahead(arena, &round.turn_order(arena), &mut events);
        for event in events {
            report(event);
        }
    }

    /// The fight after `action`, unless that gets you hurt.
    pub fn unhurt_after(self, arena: &Arena, action: Action) -> Option<Self> {
        self.unhurt_round(arena, action).map(|round| round.played_out(arena))
    }

    /// Like `unhurt_after`, but stops before the beasts move, which is the slow part.
    pub(super) fn unhurt_round(self, arena: &Arena, action: Action) -> Option<Round> {
        let mut is_hurt = false;
        let round = self.begin_round(arena, action, &mut |event| {
            is_hurt |= matches!(event, Event::Struck(_));
        });
        if is_hurt { None } else { Some(round) }
    }

    /// Whether only a shot could save you from a blow. From a doorway you can always leave.
    pub fn is_cornered(&self, arena: &Arena) -> bool {
        arena.terrain(self.you) != Terrain::Doorway
            && self.moves(arena).all(|action| self.unhurt_round(arena, action).is_none())
    }

    /// A number that identifies this state of the fight, for a search's table of visited states.
    pub fn key(&self) -> u128 {
        // Each part takes 16 bits. A cell's number fits in 15, and one bit is enough for an aim,
        // because a beast only ever aims at you.
        let code = |beast: Beast| beast.pos.number() << 1 | usize::from(beast.aim.is_some());
        let pack = self.pack.map(|slot| slot.map_or(0, code));
        let rest =
            [self.you.number(), self.dropped_arrow.map_or(0, Pos::number), self.kit.bits().into()];
        pack.into_iter().chain(rest).fold(0, |key, part| key << 16 | part as u128)
    }

    /// Where a leap would take you, unless rock is in the way.
    fn landing(&self, arena: &Arena, dir: Dir) -> Option<Pos> {
        arena.line(self.you, dir).nth(usize::from(arena.rules().leap) - 1)
    }

    /// The slot of the beast that your spear reaches as you step onto `to`.
    fn speared(&self, arena: &Arena, to: Pos, dir: Dir) -> Option<usize> {
        if !self.kit.has(Gear::Spear) {
            return None;
        }
        let cells_beyond = usize::from(arena.rules().spear_reach) - 1;
        arena.line(to, dir).take(cells_beyond).find_map(|cell| self.slot_at(cell))
    }

    fn slot_at(&self, pos: Pos) -> Option<usize> {
        self.pack.iter().position(|slot| slot.is_some_and(|beast| beast.pos == pos))
    }

    fn take_your_turn(
        &mut self,
        arena: &Arena,
        action: Action,
        report: &mut impl FnMut(Event),
    ) -> Stunned {
        let mut stunned = Stunned::default();
        match action {
            Action::Wait => {}
            Action::Step(dir) => {
                let (from, to) = (self.you, self.you + dir);
                if let Some(slot) = self.slot_at(to) {
                    stunned[slot] = true;
                    self.strike(arena, slot, self.dropped_arrow.is_none(), report);
                    // A beast that survives swaps places with you.
                    if let Some(beast) = &mut self.pack[slot] {
                        beast.pos = from;
                    }
                } else if let Some(slot) = self.speared(arena, to, dir) {
                    stunned[slot] = true;
                    self.strike(arena, slot, true, report);
                }
                self.you = to;
            }
            Action::Leap(dir) => {
                self.you = self.landing(arena, dir).unwrap_or(self.you);
                self.kit = self.kit.without(Gear::Boots);
            }
            Action::Shoot(at) => {
                let victim = self.slot_at(at).and_then(|slot| self.pack[slot].take());
                if let Some(beast) = victim {
                    report(Event::Shot(beast));
                }
                self.dropped_arrow = if self.kit.has(Gear::Cord) { None } else { Some(at) };
                self.kit = self.kit.without(Gear::Cord);
                stunned.fill(true);
            }
        }
        if self.dropped_arrow == Some(self.you) {
            self.dropped_arrow = None;
        }
        stunned
    }

    /// Stabs the beast in `slot` if a stab can kill it, and otherwise shoves it.
    fn strike(
        &mut self,
        arena: &Arena,
        slot: usize,
        can_stab: bool,
        report: &mut impl FnMut(Event),
    ) {
        let Some(beast) = self.pack[slot] else { return };
        if can_stab && !arena.rules().stats(beast.species).survives_a_stab {
            self.pack[slot] = None;
            report(Event::Stabbed(beast));
        } else {
            report(Event::Shoved(beast));
        }
    }

    /// If your cell is marked, one beast hits you. The shield is used up only if it prevents all
    /// harm.
    fn take_the_blow(
        &mut self,
        arena: &Arena,
        stunned: &mut Stunned,
        report: &mut impl FnMut(Event),
    ) {
        let active = (0..MOST_BEASTS).filter(|&slot| !stunned[slot]);
        let mut strikers = active
            .filter_map(|slot| Some((slot, self.pack[slot]?)))
            .filter(|(_, beast)| beast.marks(arena, self.you));
        let Some((slot, striker)) = strikers.next() else { return };
        let is_blocked =
            self.kit.has(Gear::Shield) && striker.aim.is_some() && strikers.next().is_none();
        if is_blocked {
            self.kit = self.kit.without(Gear::Shield);
            stunned[slot] = true;
            report(Event::Blocked(striker, Gear::Shield));
        } else {
            report(Event::Struck(striker));
        }
    }

    /// Runs `boar` down a line, killing the beasts on it, and returns it where it stops.
    fn charge(&mut self, arena: &Arena, boar: Beast, dir: Dir, events: &mut Vec<Event>) -> Beast {
        events.push(Event::Charged(boar));
        let mut end = boar.pos;
        for cell in arena.line(boar.pos, dir) {
            if let Some(victim) = self.slot_at(cell).and_then(|slot| self.pack[slot].take()) {
                events.push(Event::Trampled(victim));
            }
            if arena.terrain(cell) == Terrain::Floor && cell != self.you {
                end = cell;
            }
        }
        Beast::at_rest(boar.species, end)
    }

    /// Whether a beast keeps its distance, because the others of its species are not yet as close.
    fn waits_for_kin(&self, arena: &Arena, slot: usize, beast: Beast) -> bool {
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
