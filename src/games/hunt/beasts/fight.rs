//! One turn of a fight.
//!
//! 1. You step, wait, stab, shove, leap or shoot.
//! 2. You are hit if your cell was marked by a beast that has not lost the turn.
//! 3. If you stand on the brazier, the beasts flee and the fight is over.
//! 4. Boars with a marked line charge, which ends their turn.
//! 5. The others move, nearest first and then in reading order, and mark again.
//!
//! In 4 and 5, each beast gets an appointment in the event queue, which hands it its turn.
//!
//! A beast loses the turn if you shove it or block it. In a hunt from 0.1.0, a shot also makes
//! every beast lose it.
//!
//! The last Wumpus fights as a beast too. He is a boar who also bites, and whose charge breaks the
//! pillar that it meets. That stuns him for one move of yours, and only then does a shot hurt him.

mod reasons;
mod round;

pub use round::Round;

use super::{Arena, Attack, Species, Terrain};
use crate::games::hunt::gear::{Gear, GearSet};
use crate::grid::{Dir, Numbered, Pos};
use serde::{Deserialize, Serialize};

/// The most beasts in one room.
pub const MOST_BEASTS: usize = 5;

/// One beast in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beast {
    #[serde(rename = "beast")]
    pub species: Species,
    pub pos: Pos,
    /// The line that it has marked, if any.
    pub aim: Option<Dir>,
    /// The shots that have hurt it. Only the Wumpus lives through one.
    #[serde(default)]
    pub wounds: u8,
    /// It has just charged into a pillar, and marks nothing.
    #[serde(default)]
    pub is_stunned: bool,
}

/// The beasts of one room. A beast keeps its slot until it dies.
pub type Pack = [Option<Beast>; MOST_BEASTS];

/// For each slot of a pack, whether that beast has lost this turn.
type LostTurns = [bool; MOST_BEASTS];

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
    /// You have reached the brazier.
    BeastsFled,
    /// The Wumpus has charged into the pillar on this cell, where he now stands stunned.
    BrokePillar(Pos),
    /// Your shot hurt the Wumpus, who lives.
    Wounded(Beast),
    /// You shot the Wumpus while he was not stunned.
    GlancedOff(Beast),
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

impl Beast {
    pub fn at_rest(species: Species, pos: Pos) -> Self {
        Self { species, pos, aim: None, wounds: 0, is_stunned: false }
    }

    /// Whether it will hurt whoever ends the turn on `cell`.
    pub fn marks(&self, arena: &Arena, cell: Pos) -> bool {
        let stats = arena.rules().stats(self.species);
        // With no line to charge down, the Wumpus bites.
        let bites = stats.hide > 0 && self.aim.is_none() && !self.is_stunned;
        let attack = if bites { Attack::Bite } else { stats.attack };
        attack.marks(self.pos, self.aim, cell, |pos| arena.contains(pos))
    }

    /// Whether the line that it has marked ends at a pillar.
    pub fn aims_at_a_pillar(&self, arena: &Arena) -> bool {
        let line_end = |dir| arena.line(self.pos, dir).last().map(|cell| cell + dir);
        self.aim.and_then(line_end).is_some_and(|pos| arena.is_pillar(pos))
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

    /// The Wumpus, if this is the last fight and he still lives.
    pub fn wumpus(&self) -> Option<&Beast> {
        self.beasts().find(|beast| beast.species.is_the_wumpus())
    }

    /// Whether the Wumpus stands on `pos`. He is too big to stab or shove.
    pub fn has_the_wumpus_at(&self, pos: Pos) -> bool {
        self.wumpus().is_some_and(|wumpus| wumpus.pos == pos)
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
            Action::Step(dir) => {
                arena.contains(self.you + dir) && !self.has_the_wumpus_at(self.you + dir)
            }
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
        let mut lost_turns = self.take_your_turn(arena, action, report);
        self.take_the_blow(arena, &mut lost_turns, report);
        if arena.brazier == Some(self.you) && self.beasts().next().is_some() {
            self.pack = Pack::default();
            report(Event::BeastsFled);
        }
        Round { fight: self, lost_turns }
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

    /// Whether you can shoot the beast `at` a cell and take no blow.
    pub fn has_a_safe_shot(&self, arena: &Arena, at: Pos) -> bool {
        self.allows(arena, Action::Shoot(at))
            && self.unhurt_round(arena, Action::Shoot(at)).is_some()
    }

    /// Whether every move but a shot ends in a blow. From a doorway you can always leave.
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
        let harm = |wumpus: &Beast| 2 * usize::from(wumpus.wounds) + usize::from(wumpus.is_stunned);
        let kit_and_harm = self.wumpus().map_or(0, harm) << 8 | usize::from(self.kit.bits());
        let rest = [self.you.number(), self.dropped_arrow.map_or(0, Pos::number), kit_and_harm];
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
        let cells = arena.line(to, dir).take(cells_beyond);
        cells.filter(|&cell| !self.has_the_wumpus_at(cell)).find_map(|cell| self.slot_at(cell))
    }

    fn slot_at(&self, pos: Pos) -> Option<usize> {
        self.pack.iter().position(|slot| slot.is_some_and(|beast| beast.pos == pos))
    }

    fn take_your_turn(
        &mut self,
        arena: &Arena,
        action: Action,
        report: &mut impl FnMut(Event),
    ) -> LostTurns {
        let mut lost_turns = LostTurns::default();
        match action {
            Action::Wait => {}
            Action::Step(dir) => {
                let (from, to) = (self.you, self.you + dir);
                if let Some(slot) = self.slot_at(to) {
                    lost_turns[slot] = true;
                    self.strike(arena, slot, self.dropped_arrow.is_none(), report);
                    // A beast that survives swaps places with you.
                    if let Some(beast) = &mut self.pack[slot] {
                        beast.pos = from;
                    }
                } else if let Some(slot) = self.speared(arena, to, dir) {
                    lost_turns[slot] = true;
                    self.strike(arena, slot, true, report);
                }
                self.you = to;
            }
            Action::Leap(dir) => {
                self.you = self.landing(arena, dir).unwrap_or(self.you);
                self.kit = self.kit.without(Gear::Boots);
            }
            Action::Shoot(at) => {
                if let Some(slot) = self.slot_at(at) {
                    self.shoot(arena, slot, report);
                }
                self.dropped_arrow = if self.kit.has(Gear::Cord) { None } else { Some(at) };
                self.kit = self.kit.without(Gear::Cord);
                lost_turns.fill(arena.rules().shots_startle);
            }
        }
        if self.dropped_arrow == Some(self.you) {
            self.dropped_arrow = None;
        }
        lost_turns
    }

    /// Hits the beast in `slot` with the arrow. If that kills the Wumpus, the others flee.
    fn shoot(&mut self, arena: &Arena, slot: usize, report: &mut impl FnMut(Event)) {
        let Some(beast) = self.pack[slot] else { return };
        let hide = arena.rules().stats(beast.species).hide;
        if hide == 0 {
            self.pack[slot] = None;
            report(Event::Shot(beast));
        } else if !beast.is_stunned {
            report(Event::GlancedOff(beast));
        } else if beast.wounds + 1 < hide {
            self.pack[slot] = Some(Beast { wounds: beast.wounds + 1, ..beast });
            report(Event::Wounded(beast));
        } else {
            self.pack = Pack::default();
            report(Event::Shot(beast));
        }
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
        lost_turns: &mut LostTurns,
        report: &mut impl FnMut(Event),
    ) {
        let active = (0..MOST_BEASTS).filter(|&slot| !lost_turns[slot]);
        let mut strikers = active
            .filter_map(|slot| Some((slot, self.pack[slot]?)))
            .filter(|(_, beast)| beast.marks(arena, self.you));
        let Some((slot, striker)) = strikers.next() else { return };
        let is_blocked =
            self.kit.has(Gear::Shield) && striker.aim.is_some() && strikers.next().is_none();
        if is_blocked {
            self.kit = self.kit.without(Gear::Shield);
            lost_turns[slot] = true;
            report(Event::Blocked(striker, Gear::Shield));
        } else {
            report(Event::Struck(striker));
        }
    }
}
