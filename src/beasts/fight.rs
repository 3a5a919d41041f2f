//! One turn of a fight.
//!
//! 1. You step, wait, stab, shove, leap or shoot.
//! 2. You are hit if your cell was marked by a beast that has not lost the turn.
//! 3. Boars with a marked line charge, which ends their turn.
//! 4. The others move, nearest first and then in reading order, and mark again.
//!
//! A beast loses the turn if you shove it or block it, and every beast does if you shoot.

use super::arena::{Arena, Footing};
use super::breeds::{Attack, Beast};
use super::gear::{Gear, GearSet};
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

/// A turn in which you have moved, and the beasts have yet to.
#[derive(Clone, Copy)]
pub(super) struct Midway {
    pub fight: Fight,
    stunned: Stunned,
}

impl Midway {
    pub fn played_out(mut self, arena: &Arena) -> Fight {
        self.fight.let_beasts_act(arena, self.stunned, &mut |_| {});
        self.fight
    }

    /// How many beasts will outlive the turn. Only a charge can still kill one.
    pub fn beasts_left(mut self, arena: &Arena) -> usize {
        if self.fight.denizens().any(|it| it.charge().is_some()) {
            self.fight.let_boars_charge(arena, self.fight.order(arena), self.stunned, &mut |_| {});
        }
        self.fight.denizens().count()
    }
}

impl Denizen {
    pub fn at_rest(beast: Beast, pos: Pos) -> Self {
        Self { beast, pos, aim: None }
    }

    /// Whether it will hurt whoever ends the turn on `cell`.
    pub fn marks(&self, arena: &Arena, cell: Pos) -> bool {
        match (self.beast.breed().attack, self.aim) {
            (Attack::Bite, _) => self.pos.steps_to(cell) == 1 && arena.contains(cell),
            (attack, Some(dir)) => {
                arena.line(self.pos, dir).take(attack.reach()).any(|it| it == cell)
            }
            (_, None) => false,
        }
    }

    /// The line that it has marked, if it is one that charges.
    fn charge(&self) -> Option<Dir> {
        self.aim.filter(|_| self.beast.breed().attack == Attack::Charge)
    }

    /// The way to `you`, if its attack runs in a line and would get there.
    fn line_to(&self, arena: &Arena, you: Pos) -> Option<Dir> {
        let (across, down) = ((you.x - self.pos.x).abs(), (you.y - self.pos.y).abs());
        let is_straight = across == 0 || down == 0 || across == down;
        if self.beast.breed().attack == Attack::Bite || !is_straight {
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
                let landing = arena.line(self.you, dir).nth(1);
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

    /// Plays a whole turn with a tactic that it allows, and tells what happens as it does.
    pub fn play(&mut self, arena: &Arena, tactic: Tactic, tell: &mut impl FnMut(Incident)) {
        let mut stunned = self.take_your_turn(tactic, tell);
        self.take_the_blow(arena, &mut stunned, tell);
        self.let_beasts_act(arena, stunned, tell);
    }

    /// The fight after `tactic`, unless that gets you hurt.
    pub fn unhurt_after(self, arena: &Arena, tactic: Tactic) -> Option<Self> {
        self.unhurt_midway(arena, tactic).map(|it| it.played_out(arena))
    }

    /// The same, stopping short of the beasts' moves, which are most of the work.
    pub(super) fn unhurt_midway(mut self, arena: &Arena, tactic: Tactic) -> Option<Midway> {
        let mut stunned = self.take_your_turn(tactic, &mut |_| {});
        let is_hurt = self.take_the_blow(arena, &mut stunned, &mut |_| {});
        (!is_hurt).then_some(Midway { fight: self, stunned })
    }

    /// Whether only a shot could save you from a blow. From a doorway you can always leave.
    pub fn is_cornered(&self, arena: &Arena) -> bool {
        arena.footing(self.you) != Footing::Doorway
            && self.moves(arena).all(|it| self.unhurt_midway(arena, it).is_none())
    }

    /// A number that differs between any two states of one fight.
    pub fn key(&self) -> u128 {
        // A level's cell numbers fit in 15 bits. A beast that aims, aims at you.
        let denizen = |it: Denizen| it.pos.number() << 1 | usize::from(it.aim.is_some());
        let pack = self.pack.map(|it| it.map_or(0, denizen));
        let rest = [self.you.number(), self.arrow.map_or(0, Pos::number), self.kit.bits().into()];
        pack.into_iter().chain(rest).fold(0, |key, part| key << 16 | part as u128)
    }

    fn slot_at(&self, pos: Pos) -> Option<usize> {
        self.pack.iter().position(|it| it.is_some_and(|it| it.pos == pos))
    }

    fn take_your_turn(&mut self, tactic: Tactic, tell: &mut impl FnMut(Incident)) -> Stunned {
        let mut stunned = Stunned::default();
        match tactic {
            Tactic::Wait => {}
            Tactic::Step(dir) => {
                let (from, to) = (self.you, self.you + dir);
                let speared = self.slot_at(to + dir).filter(|_| self.kit.has(Gear::Spear));
                if let Some(slot) = self.slot_at(to) {
                    stunned[slot] = true;
                    self.strike(slot, self.arrow.is_none(), tell);
                    self.pack[slot].iter_mut().for_each(|it| it.pos = from);
                } else if let Some(slot) = speared {
                    stunned[slot] = true;
                    self.strike(slot, true, tell);
                }
                self.you = to;
            }
            Tactic::Leap(dir) => {
                self.you = self.you + dir + dir;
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

    fn strike(&mut self, slot: usize, has_blade: bool, tell: &mut impl FnMut(Incident)) {
        let Some(denizen) = self.pack[slot] else { return };
        if has_blade && !denizen.beast.breed().survives_a_stab {
            self.pack[slot] = None;
            tell(Incident::Stabbed(denizen));
        } else {
            tell(Incident::Shoved(denizen));
        }
    }

    /// Says whether you are hurt. The shield is used only where it saves you.
    fn take_the_blow(
        &mut self,
        arena: &Arena,
        stunned: &mut Stunned,
        tell: &mut impl FnMut(Incident),
    ) -> bool {
        let active = (0..MOST_BEASTS).filter(|&slot| !stunned[slot]);
        let mut strikers = active
            .filter_map(|slot| Some((slot, self.pack[slot]?)))
            .filter(|(_, it)| it.marks(arena, self.you));
        let Some((slot, striker)) = strikers.next() else { return false };
        let is_blocked =
            self.kit.has(Gear::Shield) && striker.aim.is_some() && strikers.next().is_none();
        if is_blocked {
            self.kit = self.kit.without(Gear::Shield);
            stunned[slot] = true;
        }
        tell(if is_blocked { Incident::Blocked(striker) } else { Incident::Struck(striker) });
        !is_blocked
    }

    /// The slots, in the order in which their beasts act.
    fn order(&self, arena: &Arena) -> [usize; MOST_BEASTS] {
        let walk = arena.walks_to(self.you);
        let mut order: [_; MOST_BEASTS] = std::array::from_fn(|slot| {
            (self.pack[slot].map(|it| (walk(it.pos), it.pos.number())), slot)
        });
        order.sort_unstable();
        order.map(|(_, slot)| slot)
    }

    /// Says for each slot whether its beast charged.
    fn let_boars_charge(
        &mut self,
        arena: &Arena,
        order: [usize; MOST_BEASTS],
        stunned: Stunned,
        tell: &mut impl FnMut(Incident),
    ) -> [bool; MOST_BEASTS] {
        let mut has_charged = [false; MOST_BEASTS];
        for slot in order.into_iter().filter(|&slot| !stunned[slot]) {
            has_charged[slot] = self.charge(arena, slot, tell);
        }
        has_charged
    }

    fn let_beasts_act(&mut self, arena: &Arena, stunned: Stunned, tell: &mut impl FnMut(Incident)) {
        let order = self.order(arena);
        let has_charged = self.let_boars_charge(arena, order, stunned, tell);
        for slot in order.into_iter().filter(|&slot| !has_charged[slot]) {
            let Some(mut denizen) = self.pack[slot] else { continue };
            if !stunned[slot] && denizen.line_to(arena, self.you).is_none() {
                for _ in 0..denizen.beast.breed().pace {
                    denizen.pos = self.best_cell(arena, slot, denizen);
                }
            }
            denizen.aim = denizen.line_to(arena, self.you);
            self.pack[slot] = Some(denizen);
        }
    }

    /// Runs this beast down its marked line if it is one that charges, and says whether it did.
    fn charge(&mut self, arena: &Arena, slot: usize, tell: &mut impl FnMut(Incident)) -> bool {
        let Some(boar) = self.pack[slot] else { return false };
        let Some(dir) = boar.charge() else { return false };
        tell(Incident::Charged(boar));
        let mut end = boar.pos;
        for cell in arena.line(boar.pos, dir) {
            let victim = self.slot_at(cell).and_then(|slot| self.pack[slot].take());
            victim.into_iter().for_each(|it| tell(Incident::Trampled(it)));
            if arena.footing(cell) == Footing::Floor && cell != self.you {
                end = cell;
            }
        }
        self.pack[slot] = Some(Denizen::at_rest(boar.beast, end));
        true
    }

    /// The free cell with the shortest walk to you and then the shortest straight line, or its
    /// own cell if none is better.
    fn best_cell(&self, arena: &Arena, slot: usize, denizen: Denizen) -> Pos {
        let others = || (0..MOST_BEASTS).filter(|&it| it != slot).filter_map(|it| self.pack[it]);
        let waits_at = denizen.beast.breed().waits_at;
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
