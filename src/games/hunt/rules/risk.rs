//! The deeds that the hunt stops you before. All are judged from the view, so that a refusal can
//! never speak of hidden things.

use super::action::Deed;
use super::view::HuntView;
use crate::cave::{Hazard, Room};
use crate::dungeon::Tile;
use crate::game::{Move, Seen, View};
use crate::games::hunt::beasts::{Denizen, Incident};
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
            blocked: self.foreseen(deed, Incident::Blocked),
            leaves_no_safe_move: (self.rules.warns_of_corners || !self.rules.is_graded())
                && self.leaves_no_safe_move(deed),
            doorway: match *deed {
                Deed::Move(Move::Step(dir)) => self.doorway(you, you + dir),
                _ => None,
            },
            shot_beside_him: matches!(deed, Deed::ShootMonster(_)) && self.smells_him(),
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
            _ if self.fight().is_some() => self.foreseen(deed, Incident::Struck),
            Deed::Move(Move::Step(dir)) => striker(&self.cells, you + dir, you + dir),
            Deed::ShootMonster(at) => striker(&self.cells, you, at),
            Deed::Move(Move::Rest) | Deed::ShootRooms(_) => striker(&self.cells, you, you),
            _ => None,
        }
    }

    /// Tries `deed` on a copy of your fight, and gives the beast that this `incident` befalls.
    fn foreseen(&self, deed: &Deed, incident: fn(Denizen) -> Incident) -> Option<Seen> {
        let ((arena, mut fight), mut incidents) = (self.fight()?, Vec::new());
        let pack = fight.pack;
        fight.play(arena, self.tactic_for(deed)?, &mut |it| incidents.push(it));
        let beast = pack.into_iter().flatten().find(|&it| incidents.contains(&incident(it)))?;
        self.cells.monster_at(beast.pos).copied()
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
        let in_a_fight = self.fight().map(|(arena, fight)| !fight.is_cornered(arena));
        in_a_fight.unwrap_or_else(|| self.ways_out().next().is_some())
    }

    /// Whether `deed` is safe in itself, but leaves no safe move but a shot, while another move
    /// would leave one. For beasts that is certain. Monsters are taken to come straight at you.
    pub fn leaves_no_safe_move(&self, deed: &Deed) -> bool {
        self.corners_you(deed) == Some(true)
            && self.safe_deeds().iter().any(|it| self.corners_you(it) == Some(false))
    }

    /// `None` if `deed` is itself unsafe, or is no move.
    fn corners_you(&self, deed: &Deed) -> Option<bool> {
        if let Some(((arena, fight), tactic)) = self.fight().zip(self.tactic_for(deed)) {
            let next = fight.unhurt_after(arena, tactic).filter(|_| !deed.is_shot())?;
            return Some(next.is_cornered(arena));
        }
        let you = match *deed {
            _ if self.killer(deed).is_some() => return None,
            Deed::Move(Move::Step(dir)) => self.cells.you + dir,
            Deed::Move(Move::Rest) => self.cells.you,
            Deed::Move(_) => return Some(false),
            _ => return None,
        };
        let next = self.cells.tile(you).is_open().then(|| self.after_the_chase(you))?;
        let is_safe = |to: Pos| next.tile(to).is_open() && striker(&next, to, to).is_none();
        let can_move = is_safe(you) || you.neighbours().into_iter().any(is_safe);
        Some(!can_move && !next.tile(you).is_stairs())
    }

    /// The monsters in sight after you go to `you` and each has made its moves towards you.
    fn after_the_chase(&self, you: Pos) -> View<'_> {
        // Whoever stood there is dead, or dazed for longer than this looks ahead.
        let mut monsters = self.targets();
        monsters.retain(|it| it.pos != you);
        for nth in 0..monsters.len() {
            for _ in 0..monsters[nth].moves {
                let pos = monsters[nth].pos;
                let is_free = |&cell: &Pos| {
                    let is_taken = cell == you || monsters.iter().any(|it| it.pos == cell);
                    self.cells.tile(cell).is_open() && !is_taken && pos.steps_to(you) > 1
                };
                let cells = pos.neighbours().into_iter().filter(is_free).chain([pos]);
                let nearest = cells.min_by_key(|it| (it.steps_to(you), it.squared_distance(you)));
                monsters[nth].pos = nearest.unwrap_or(pos);
            }
            monsters[nth].moves = self.moves_in_the_turn_after(&monsters[nth]);
        }
        View { you, monsters, ..self.cells.clone() }
    }
}

/// A monster that could kill you if you went to `to` and dealt with whoever is on `dealt_with`.
/// Only one that is next to you now can.
fn striker(cells: &View, to: Pos, dealt_with: Pos) -> Option<Seen> {
    let is_threat = |it: &&Seen| {
        it.pos.steps_to(cells.you) == 1 && it.pos != dealt_with && cells.can_reach(it, to)
    };
    cells.monsters.iter().find(is_threat).copied()
}
