//! The deeds that the hunt stops you before. All are judged from the view, so that a refusal can
//! never speak of hidden things.

use super::{Deed, HuntView};
use crate::cave::{Hazard, Room};
use crate::dungeon::Tile;
use crate::game::{Move, Seen};
use crate::grid::{Dir, Pos};

/// At least one of these is there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Risk {
    /// It could kill you after this deed, and could not after some other.
    pub monster: Option<Seen>,
    pub doorway: Option<Doorway>,
    /// A shot while you smell him: woken, he may come to you.
    pub shot_beside_him: bool,
    /// These stairs leave too little oil to win.
    pub last_spare_oil: bool,
}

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
    pub fn risk(&self, deed: &Deed) -> Option<Risk> {
        let you = self.cells.you;
        let risk = Risk {
            monster: self.killer(deed).filter(|_| self.has_way_out()),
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
        let he_may_have_come = warnings.of(Hazard::Wumpus)
            && self.notes.odds().possible(Hazard::Wumpus).contains(room);
        let is_new = self.notes.sensed(room).is_none();
        he_may_have_come || bats_may_have_come || is_new && !warnings.is_quiet()
    }

    /// A monster that could kill you after `deed`. Only one that is next to you now can.
    pub fn killer(&self, deed: &Deed) -> Option<Seen> {
        let you = self.cells.you;
        let (after, dealt_with) = match *deed {
            Deed::Move(Move::Ascend | Move::Descend) => return None,
            Deed::Move(Move::Step(dir)) => (you + dir, you + dir),
            Deed::ShootMonster(at) => (you, at),
            Deed::Move(Move::Rest) | Deed::ShootRooms(_) => (you, you),
        };
        let is_threat = |it: &&Seen| {
            it.pos.steps_to(you) == 1 && it.pos != dealt_with && self.cells.can_reach(it, after)
        };
        self.cells.monsters.iter().find(is_threat).copied()
    }

    /// The moves after which no monster could kill you.
    pub fn ways_out(&self) -> impl Iterator<Item = Move> {
        let you = self.cells.you;
        let steps = Dir::ALL
            .into_iter()
            .filter(move |&dir| self.cells.tile(you + dir).is_open())
            .map(Move::Step);
        let stairs = match self.cells.tile(you) {
            Tile::Up => Some(Move::Ascend),
            Tile::Down => Some(Move::Descend),
            _ => None,
        };
        steps.chain([Move::Rest]).chain(stairs).filter(|&it| self.killer(&Deed::Move(it)).is_none())
    }

    pub fn has_way_out(&self) -> bool {
        self.ways_out().next().is_some()
    }
}
