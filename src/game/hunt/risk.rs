//! The deeds that the hunt stops you before. All are judged from the view, so that a refusal can
//! never speak of hidden things.

use super::action::Deed;
use super::foresight::striker;
use super::view::HuntView;
use crate::beasts::Incident;
use crate::cave::{Hazard, Room};
use crate::dungeon::Tile;
use crate::game::{Move, Seen};
use crate::grid::{Dir, Pos};

/// Why a deed is refused until you insist. At least one of these is there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Risk {
    /// A beast that will hurt you, or a monster that could kill you while another deed is safe.
    pub monster: Option<Seen>,
    /// A beast whose line your shield will block, which is its one use in this room.
    pub blocked: Option<Seen>,
    /// After this move only a shot could save you, and after some other that is not so.
    pub leaves_no_safe_move: bool,
    pub doorway: Option<Doorway>,
    /// A shot while you smell him: woken, he may come to you.
    pub shot_beside_him: bool,
    /// These stairs leave too little oil to win.
    pub last_spare_oil: bool,
}

/// Why you stop before a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doorway {
    PastWarning(Room),
    /// No warning tells of a room that you come to by a dug passage.
    Dug(Room),
}

impl Doorway {
    pub fn room(self) -> Room {
        let (Doorway::PastWarning(room) | Doorway::Dug(room)) = self;
        room
    }
}

impl HuntView<'_> {
    /// Why `deed` would be refused unless you insist, if it would.
    pub fn risk(&self, deed: &Deed) -> Option<Risk> {
        let you = self.cells.you;
        let risk = Risk {
            monster: self.killer(deed).filter(|_| self.fight().is_some() || self.has_way_out()),
            blocked: self.foreseen(deed, |it| {
                if let Incident::Blocked(by) = it { Some(by.pos) } else { None }
            }),
            leaves_no_safe_move: self.rules.warns_of_corners && self.leaves_no_safe_move(deed),
            doorway: if let Deed::Move(Move::Step(dir)) = deed {
                self.doorway(you, you + *dir)
            } else {
                None
            },
            shot_beside_him: matches!(deed, Deed::ShootMonster(_))
                && self.notes.warnings_here().of(Hazard::Wumpus),
            last_spare_oil: matches!(deed, Deed::Move(Move::Ascend | Move::Descend))
                && self.spare_oil() == 0,
        };
        (risk != Risk::default()).then_some(risk)
    }

    /// Why the step from `from` to `to` would stop you, if it would.
    pub fn doorway(&self, from: Pos, to: Pos) -> Option<Doorway> {
        let here = self.here();
        let room = self.room_at(to).filter(|&room| room != here)?;
        if !self.tunnel_at(from).is_some_and(|ends| ends.contains(&here) && ends.contains(&room)) {
            return Some(Doorway::Dug(room));
        }
        self.is_past_a_warning(here, room).then_some(Doorway::PastWarning(room))
    }

    /// Whether what you sensed in `from` is reason to stop before its neighbour `room`.
    pub fn is_past_a_warning(&self, from: Room, room: Room) -> bool {
        let warnings = self.notes.sensed(from).unwrap_or_default();
        let bats_may_have_come =
            warnings.of(Hazard::Bats) && !self.notes.current(Hazard::Bats).contains(room);
        let he_may_have_come =
            warnings.of(Hazard::Wumpus) && self.charted().possible(Hazard::Wumpus).contains(room);
        let is_new = self.notes.sensed(room).is_none();
        he_may_have_come || bats_may_have_come || is_new && !warnings.is_quiet()
    }

    /// A monster that could kill you after `deed`, or the beast that will hurt you.
    pub fn killer(&self, deed: &Deed) -> Option<Seen> {
        let you = self.cells.you;
        match *deed {
            _ if self.fight().is_some() => {
                self.foreseen(
                    deed,
                    |it| if let Incident::Struck(by) = it { Some(by.pos) } else { None },
                )
            }
            Deed::Move(Move::Step(dir)) => striker(&self.cells, you + dir, you + dir),
            Deed::ShootMonster(at) => striker(&self.cells, you, at),
            Deed::Move(Move::Rest) | Deed::ShootRooms(_) => striker(&self.cells, you, you),
            _ => None,
        }
    }

    /// Tries `deed` on a copy of your fight, and gives the beast on the cell that `culprit` names.
    fn foreseen(&self, deed: &Deed, culprit: impl Fn(Incident) -> Option<Pos>) -> Option<Seen> {
        let ((arena, mut fight), mut cell) = (self.fight()?, None);
        fight.play(arena, self.tactic_for(deed)?, &mut |it| cell = cell.or(culprit(it)));
        self.cells.monster_at(cell?).copied()
    }

    /// The steps after which no monster could kill you.
    pub fn safe_steps(&self) -> impl Iterator<Item = Dir> {
        let is_open = |&dir: &Dir| self.cells.tile(self.cells.you + dir).is_open();
        Dir::ALL.into_iter().filter(is_open).filter(|&dir| self.killer(&Deed::step(dir)).is_none())
    }

    /// Those steps, a rest if it is as safe, and any stairs.
    pub fn ways_out(&self) -> impl Iterator<Item = Move> {
        let rest = Some(Move::Rest).filter(|&it| self.killer(&Deed::Move(it)).is_none());
        let stairs = match self.cells.tile(self.cells.you) {
            Tile::Up => Some(Move::Ascend),
            Tile::Down => Some(Move::Descend),
            _ => None,
        };
        self.safe_steps().map(Move::Step).chain(rest).chain(stairs)
    }

    /// Those moves, and the leaps after which no beast will hurt you.
    pub fn safe_deeds(&self) -> Vec<Deed> {
        let is_safe = |it: &Deed| self.tactic_for(it).is_some() && self.killer(it).is_none();
        let leaps = Dir::ALL.map(Deed::Leap).into_iter().filter(is_safe);
        self.ways_out().map(Deed::Move).chain(leaps).collect()
    }

    /// Whether anything but a shot is safe from monsters and beasts.
    pub fn has_way_out(&self) -> bool {
        self.fight().map_or_else(
            || self.ways_out().next().is_some(),
            |(arena, fight)| !fight.is_cornered(arena),
        )
    }
}
