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

use super::arena::{Arena, Footing};
use super::breeds::{Attack, Beast};
use super::gear::{Gear, GearSet};
use crate::events::{Actor, EventQueue, World, run_until_your_turn};
use crate::grid::{Dir, Numbered, Pos};
use serde::{Deserialize, Serialize};

/// The most beasts in one room.
pub const MOST_BEASTS: usize = 5;

/// The order in which a beast tries cells that are equally good.
const CLOCKWISE: [Dir; 8] = {
    use Dir::*;
    [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
};

/// A beast on its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Denizen {
    pub beast: Beast,
    pub pos: Pos,
    /// The line that it has marked, if any.
    pub aim: Option<Dir>,
}

/// The beasts of one room. Each keeps its slot for life.
pub type Pack = [Option<Denizen>; MOST_BEASTS];

/// What you can do with a turn of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Wait,
    /// Onto a beast, this stabs or shoves it.
    Step(Dir),
    Leap(Dir),
    Shoot(Pos),
}

/// Something that happened in a fight, with the beast as it stood just before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    Stabbed(Denizen),
    Shoved(Denizen),
    Shot(Denizen),
    /// Your shield stopped its line.
    Blocked(Denizen),
    /// It hurt you. At most one does in a turn.
    Struck(Denizen),
    Charged(Denizen),
    /// A charge killed it.
    Trampled(Denizen),
}

/// All that can change in a fight. Its methods take the [`Arena`] that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fight {
    pub you: Pos,
    pub pack: Pack,
    /// Where the arrow lies, if you do not hold it.
    pub arrow: Option<Pos>,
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
            if let Some(Denizen { pos, .. }) = self.fight.pack[slot] {
                let goes_later = self.charge_of(arena, slot).is_none();
                beasts.push((goes_later, walk(pos), pos.y, pos.x, slot as u8));
            }
        }
        beasts.sort_unstable();
        beasts.into_iter().map(|(.., slot)| Actor::Beast(slot)).collect()
    }

    /// One beast's turn: it charges, or else it moves and marks again.
    pub fn take_turn(&mut self, arena: &Arena, slot: u8, incidents: &mut Vec<Incident>) {
        let (slot, you) = (usize::from(slot), self.fight.you);
        // A charge may have killed it since it got its appointment.
        let Some(mut denizen) = self.fight.pack[slot] else { return };
        if let Some(dir) = self.charge_of(arena, slot) {
            denizen = self.fight.charge(arena, denizen, dir, incidents);
        } else {
            if !self.stunned[slot] && denizen.line_to(arena, you).is_none() {
                for _ in 0..arena.rules().stats(denizen.beast).pace {
                    denizen.pos = self.fight.best_cell(arena, slot, denizen);
                }
            }
            denizen.aim = denizen.line_to(arena, you);
        }
        self.fight.pack[slot] = Some(denizen);
    }

    /// The way that the beast in `slot` will charge on its turn, if it will.
    fn charge_of(&self, arena: &Arena, slot: usize) -> Option<Dir> {
        let denizen = self.fight.pack[slot]?;
        let charges = arena.rules().stats(denizen.beast).attack == Attack::Charge;
        if charges && !self.stunned[slot] { denizen.aim } else { None }
    }

    /// The fight as it will be when every beast has had its turn.
    pub(super) fn played_out(self, arena: &Arena) -> Fight {
        self.look_ahead(arena, &self.turn_order(arena), &mut Vec::new())
    }

    /// How many beasts will outlive the round. Only a charge can still kill one.
    pub(super) fn beasts_left(self, arena: &Arena) -> usize {
        let charges = (0..MOST_BEASTS).filter_map(|slot| self.charge_of(arena, slot)).count();
        if charges == 0 {
            return self.fight.denizens().count();
        }
        self.look_ahead(arena, &self.turn_order(arena)[..charges], &mut Vec::new())
            .denizens()
            .count()
    }

    /// Gives `beasts` their turns on a copy of the fight.
    fn look_ahead(self, arena: &Arena, beasts: &[Actor], incidents: &mut Vec<Incident>) -> Fight {
        let mut copy = LookAhead { round: self, arena, queue: EventQueue::default() };
        copy.queue.schedule_in_order(beasts);
        run_until_your_turn(&mut copy, incidents);
        copy.round.fight
    }
}

/// A round that is only being tried. It has a queue of its own, so the game never hears of it.
struct LookAhead<'a> {
    round: Round,
    arena: &'a Arena,
    queue: EventQueue,
}

impl World for LookAhead<'_> {
    type Event = Incident;

    fn queue(&mut self) -> &mut EventQueue {
        &mut self.queue
    }

    fn is_over(&self) -> bool {
        false
    }

    fn take_turn(&mut self, actor: Actor, incidents: &mut Vec<Incident>) {
        if let Actor::Beast(slot) = actor {
            self.round.take_turn(self.arena, slot, incidents);
        }
    }
}

impl Denizen {
    pub fn at_rest(beast: Beast, pos: Pos) -> Self {
        Self { beast, pos, aim: None }
    }

    /// Whether it will hurt whoever ends the turn on `cell`.
    pub fn marks(&self, arena: &Arena, cell: Pos) -> bool {
        match (arena.rules().stats(self.beast).attack, self.aim) {
            (Attack::Bite, _) => self.pos.steps_to(cell) == 1 && arena.contains(cell),
            (attack, Some(dir)) => {
                arena.line(self.pos, dir).take(attack.reach()).any(|it| it == cell)
            }
            (_, None) => false,
        }
    }

    /// The way to `you`, if its attack runs in a line and would get there.
    fn line_to(&self, arena: &Arena, you: Pos) -> Option<Dir> {
        let (across, down) = ((you.x - self.pos.x).abs(), (you.y - self.pos.y).abs());
        let is_straight = across == 0 || down == 0 || across == down;
        if arena.rules().stats(self.beast).attack == Attack::Bite || !is_straight {
            return None;
        }
        let aim = self.pos.dir_to(you);
        aim.filter(|_| Denizen { aim, ..*self }.marks(arena, you))
    }
}

impl Fight {
    /// You have just stepped in. The beasts mark, but do not move before you have seen them.
    pub fn begun(mut self, arena: &Arena) -> Self {
        for denizen in self.pack.iter_mut().flatten() {
            denizen.aim = denizen.line_to(arena, self.you);
        }
        self
    }

    pub fn denizens(&self) -> impl Iterator<Item = &Denizen> {
        self.pack.iter().flatten()
    }

    /// The marked cells, in reading order.
    pub fn marks(&self, arena: &Arena) -> Vec<Pos> {
        let is_marked = |&cell: &Pos| self.denizens().any(|it| it.marks(arena, cell));
        arena.area().cells().filter(is_marked).collect()
    }

    /// Whether `tactic` can be done, and leaves you in the arena.
    pub fn allows(&self, arena: &Arena, tactic: Tactic) -> bool {
        match tactic {
            Tactic::Wait => true,
            Tactic::Step(dir) => arena.contains(self.you + dir),
            Tactic::Leap(dir) => {
                let landing = self.landing(arena, dir);
                self.kit.has(Gear::Boots) && landing.is_some_and(|it| self.slot_at(it).is_none())
            }
            Tactic::Shoot(at) => self.arrow.is_none() && self.slot_at(at).is_some(),
        }
    }

    /// Every tactic that it allows, but for shots.
    pub fn moves(&self, arena: &Arena) -> impl Iterator<Item = Tactic> {
        let steps = Dir::ALL.into_iter().map(Tactic::Step).chain([Tactic::Wait]);
        let leaps = if self.kit.has(Gear::Boots) { &Dir::ALL[..] } else { &[] };
        steps.chain(leaps.iter().copied().map(Tactic::Leap)).filter(|&it| self.allows(arena, it))
    }

    pub fn shots(&self) -> impl Iterator<Item = Tactic> {
        self.denizens().filter(|_| self.arrow.is_none()).map(|it| Tactic::Shoot(it.pos))
    }

    /// Makes your move with a tactic that it allows, and takes any blow. The beasts' turns are left.
    pub fn begin_round(
        mut self,
        arena: &Arena,
        tactic: Tactic,
        tell: &mut impl FnMut(Incident),
    ) -> Round {
        let mut stunned = self.take_your_turn(arena, tactic, tell);
        self.take_the_blow(arena, &mut stunned, tell);
        Round { fight: self, stunned }
    }

    /// Tries a whole turn on this copy of a fight, and tells what happens.
    pub fn play(&mut self, arena: &Arena, tactic: Tactic, tell: &mut impl FnMut(Incident)) {
        let round = self.begin_round(arena, tactic, tell);
        let mut incidents = Vec::new();
        *self = round.look_ahead(arena, &round.turn_order(arena), &mut incidents);
        incidents.into_iter().for_each(tell);
    }

    /// The fight after `tactic`, unless that gets you hurt.
    pub fn unhurt_after(self, arena: &Arena, tactic: Tactic) -> Option<Self> {
        self.unhurt_round(arena, tactic).map(|it| it.played_out(arena))
    }

    /// The same, stopping short of the beasts' moves, which are most of the work.
    pub(super) fn unhurt_round(self, arena: &Arena, tactic: Tactic) -> Option<Round> {
        let mut is_hurt = false;
        let round = self.begin_round(arena, tactic, &mut |incident| {
            is_hurt |= matches!(incident, Incident::Struck(_));
        });
        if is_hurt { None } else { Some(round) }
    }

    /// Whether only a shot could save you from a blow. From a doorway you can always leave.
    pub fn is_cornered(&self, arena: &Arena) -> bool {
        arena.footing(self.you) != Footing::Doorway
            && self.moves(arena).all(|it| self.unhurt_round(arena, it).is_none())
    }

    /// A number that differs between any two states of one fight.
    pub fn key(&self) -> u128 {
        // A level's cell numbers fit in 15 bits. A beast that aims, aims at you.
        let denizen = |it: Denizen| it.pos.number() << 1 | usize::from(it.aim.is_some());
        let pack = self.pack.map(|it| it.map_or(0, denizen));
        let rest = [self.you.number(), self.arrow.map_or(0, Pos::number), self.kit.bits().into()];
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
        self.pack.iter().position(|it| it.is_some_and(|it| it.pos == pos))
    }

    fn take_your_turn(
        &mut self,
        arena: &Arena,
        tactic: Tactic,
        tell: &mut impl FnMut(Incident),
    ) -> Stunned {
        let mut stunned = Stunned::default();
        match tactic {
            Tactic::Wait => {}
            Tactic::Step(dir) => {
                let (from, to) = (self.you, self.you + dir);
                if let Some(slot) = self.slot_at(to) {
                    stunned[slot] = true;
                    self.strike(arena, slot, self.arrow.is_none(), tell);
                    self.pack[slot].iter_mut().for_each(|it| it.pos = from);
                } else if let Some(slot) = self.speared(arena, to, dir) {
                    stunned[slot] = true;
                    self.strike(arena, slot, true, tell);
                }
                self.you = to;
            }
            Tactic::Leap(dir) => {
                self.you = self.landing(arena, dir).unwrap_or(self.you);
                self.kit = self.kit.without(Gear::Boots);
            }
            Tactic::Shoot(at) => {
                let victim = self.slot_at(at).and_then(|slot| self.pack[slot].take());
                victim.into_iter().for_each(|it| tell(Incident::Shot(it)));
                self.arrow = (!self.kit.has(Gear::Cord)).then_some(at);
                self.kit = self.kit.without(Gear::Cord);
                stunned.fill(true);
            }
        }
        self.arrow.take_if(|arrow| *arrow == self.you);
        stunned
    }

    fn strike(
        &mut self,
        arena: &Arena,
        slot: usize,
        has_blade: bool,
        tell: &mut impl FnMut(Incident),
    ) {
        let Some(denizen) = self.pack[slot] else { return };
        if has_blade && !arena.rules().stats(denizen.beast).survives_a_stab {
            self.pack[slot] = None;
            tell(Incident::Stabbed(denizen));
        } else {
            tell(Incident::Shoved(denizen));
        }
    }

    /// Lets a beast that has marked your cell hit you. The shield is used only where it saves you.
    fn take_the_blow(
        &mut self,
        arena: &Arena,
        stunned: &mut Stunned,
        tell: &mut impl FnMut(Incident),
    ) {
        let active = (0..MOST_BEASTS).filter(|&slot| !stunned[slot]);
        let mut strikers = active
            .filter_map(|slot| Some((slot, self.pack[slot]?)))
            .filter(|(_, it)| it.marks(arena, self.you));
        let Some((slot, striker)) = strikers.next() else { return };
        let is_blocked =
            self.kit.has(Gear::Shield) && striker.aim.is_some() && strikers.next().is_none();
        if is_blocked {
            self.kit = self.kit.without(Gear::Shield);
            stunned[slot] = true;
        }
        tell(if is_blocked { Incident::Blocked(striker) } else { Incident::Struck(striker) });
    }

    /// Runs `boar` down a line, killing the beasts on it, and returns it where it stops.
    fn charge(
        &mut self,
        arena: &Arena,
        boar: Denizen,
        dir: Dir,
        incidents: &mut Vec<Incident>,
    ) -> Denizen {
        incidents.push(Incident::Charged(boar));
        let mut end = boar.pos;
        for cell in arena.line(boar.pos, dir) {
            if let Some(victim) = self.slot_at(cell).and_then(|slot| self.pack[slot].take()) {
                incidents.push(Incident::Trampled(victim));
            }
            if arena.footing(cell) == Footing::Floor && cell != self.you {
                end = cell;
            }
        }
        Denizen::at_rest(boar.beast, end)
    }

    /// The free cell with the shortest walk to you and then the shortest straight line, or its
    /// own cell if none is better.
    fn best_cell(&self, arena: &Arena, slot: usize, denizen: Denizen) -> Pos {
        let others = || (0..MOST_BEASTS).filter(|&it| it != slot).filter_map(|it| self.pack[it]);
        let waits_at = arena.rules().stats(denizen.beast).waits_at;
        let kin = others().filter(|it| waits_at > 0 && it.beast == denizen.beast);
        let is_waiting =
            kin.map(|it| it.pos.steps_to(self.you)).min().is_some_and(|it| it > waits_at);
        let walk = arena.walks_to(self.you);
        let rank = |cell: Pos| {
            let is_too_near = is_waiting && cell.steps_to(self.you) < waits_at;
            (is_too_near, walk(cell), cell.squared_distance(self.you))
        };
        let mut best = (rank(denizen.pos), denizen.pos);
        for dir in CLOCKWISE {
            let cell = denizen.pos + dir;
            let is_better = arena.footing(cell) == Footing::Floor && rank(cell) < best.0;
            if is_better && cell != self.you && others().all(|it| it.pos != cell) {
                best = (rank(cell), cell);
            }
        }
        best.1
    }
}
