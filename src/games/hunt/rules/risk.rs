//! Risks: the actions that the screen asks about before it plays them. The rules allow them all.
//!
//! Every risk is judged from the view, so a question never gives away anything hidden.

use super::{Action, View};
use crate::cave::{Hazard, Room, Rooms};
use crate::dungeon::Tile;
use crate::game::{Move, Seen};
use crate::games::hunt::beasts::{self, Arena, Fight};
use crate::games::hunt::gear::Gear;
use crate::grid::{Dir, Pos};
use std::collections::HashSet;

/// The search for a way to the arrow gives up after this many states of a fight.
const MOST_STATES: usize = 2000;

/// What is risky about an action. At least one of these is set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Risk {
    /// A beast that will hurt you, or a monster that could kill you while another action is safe.
    pub monster: Option<Seen>,
    /// A beast whose attack this gear will block, which is its one use in this room.
    pub blocked: Option<(Seen, Gear)>,
    /// After this action no step or wait is safe, and another move would avoid that.
    pub leaves_no_safe_move: bool,
    pub doorway: Option<Doorway>,
    /// A shot while you smell him: woken, he may come to you.
    pub shot_beside_him: bool,
    /// A shot at the last Wumpus while he is not stunned.
    pub glances: bool,
    /// A shot at a beast, after which no way was found to fetch the arrow unhurt.
    pub strands_arrow: bool,
    /// These stairs leave too little oil to win.
    pub last_spare_oil: bool,
}

/// What may become of an arrow that misses, as far as the chart shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadLanding {
    MayBeAPit(Room),
    NoSafeWayTo(Room),
}

/// Why you stop before a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doorway {
    PastWarning(Room),
    /// A dug passage is not a tunnel, so you sensed nothing of the room that it leads to.
    Dug(Room),
    /// Beasts have kept you from sensing anything of it.
    PastBeasts(Room),
}

impl Doorway {
    pub fn room(self) -> Room {
        let (Doorway::PastWarning(room) | Doorway::Dug(room) | Doorway::PastBeasts(room)) = self;
        room
    }
}

impl View<'_> {
    /// What is risky about `action`, if anything is.
    pub fn risk(&self, action: &Action) -> Option<Risk> {
        let you = self.cells.you;
        let wakes_him = matches!(action, Action::ShootMonster(_)) && !self.rules.has_braziers;
        let is_glancing = |event: &beasts::Event| matches!(event, beasts::Event::GlancedOff(_));
        let risk = Risk {
            monster: self.killer(action).filter(|_| self.fight().is_some() || self.has_way_out()),
            blocked: self.blocked(action),
            leaves_no_safe_move: self.rules.warns_of_corners() && self.leaves_no_safe_move(action),
            doorway: match *action {
                Action::Move(Move::Step(dir)) => self.doorway(you, you + dir),
                _ => None,
            },
            shot_beside_him: wakes_him && self.smells_him(),
            glances: self.predicted(action).iter().any(is_glancing),
            strands_arrow: self.strands_arrow(action),
            last_spare_oil: matches!(action, Action::Move(Move::Ascend | Move::Descend))
                && self.spare_oil() == 0,
        };
        if risk == Risk::default() { None } else { Some(risk) }
    }

    /// Why the step from `from` to `to` would stop you, if it would.
    pub fn doorway(&self, from: Pos, to: Pos) -> Option<Doorway> {
        let here = self.here();
        let room = self.room_at(to).filter(|&room| room != here)?;
        if !self.tunnel_at(from).is_some_and(|ends| ends.contains(&here) && ends.contains(&room)) {
            return Some(Doorway::Dug(room));
        }
        if self.is_drowned() && !self.is_taken_for_safe(room) {
            return Some(Doorway::PastBeasts(room));
        }
        if self.is_past_a_warning(here, room) { Some(Doorway::PastWarning(room)) } else { None }
    }

    /// Whether the warnings in `from` are a reason to stop before its neighbour `room`. They are
    /// not if the chart marks it safe. Whether a think would prove it safe does not matter: that is
    /// for the player to work out.
    pub fn is_past_a_warning(&self, from: Room, room: Room) -> bool {
        let warnings = self.notes.sensed(from).unwrap_or_default();
        let bats_may_have_come =
            warnings.of(Hazard::Bats) && !self.notes.current(Hazard::Bats).contains(room);
        let he_may_have_come =
            warnings.of(Hazard::Wumpus) && self.charted().possible(Hazard::Wumpus).contains(room);
        let is_new = self.notes.sensed(room).is_none();
        let is_warned_of = he_may_have_come || bats_may_have_come || is_new && !warnings.is_quiet();
        is_warned_of && !self.is_taken_for_safe(room)
    }

    /// Whether the chart marks `room` safe, or your own pencil does. A pencil mark counts only until
    /// a hazard moves, and not in the classic hunt.
    fn is_taken_for_safe(&self, room: Room) -> bool {
        let trusts_pencil = self.rules.has_braziers && self.notes.movers().is_empty();
        self.marked_safe().contains(room) || trusts_pencil && self.pencil.cleared().contains(room)
    }

    /// Whether `action` is a shot at a beast that drops the arrow where you cannot fetch it unhurt.
    fn strands_arrow(&self, action: &Action) -> bool {
        let Action::ShootMonster(_) = action else { return false };
        let Some(((arena, fight), shot)) = self.fight().zip(self.fight_action(action)) else {
            return false;
        };
        // A stunned Wumpus has to be shot, and stands on the arrow until he is lured off it.
        let is_at_him = matches!(shot, beasts::Action::Shoot(at) if fight.has_the_wumpus_at(at));
        let after = fight.unhurt_after(arena, shot).filter(|_| !is_at_him);
        after.is_some_and(|after| !can_fetch_arrow(arena, after))
    }

    /// What is wrong with the room where the arrow would land, if a shot along `flight` missed.
    pub fn bad_landing(&self, flight: &[Room]) -> Option<BadLanding> {
        let (&room, charted) = (flight.last()?, self.charted());
        // After a miss, he is in none of the rooms that the arrow flew through.
        let lairs = charted.possible(Hazard::Wumpus) - flight.iter().copied().collect::<Rooms>();
        if lairs.is_empty() || self.kit.has(Gear::Cord) {
            return None;
        }
        if charted.possible(Hazard::Pit).contains(room) {
            return Some(BadLanding::MayBeAPit(room));
        }
        let safe = !(lairs | charted.possible(Hazard::Pit) | charted.possible(Hazard::Bats));
        let has_a_way = self.notes.map().reach(self.here(), safe).contains(room);
        if has_a_way { None } else { Some(BadLanding::NoSafeWayTo(room)) }
    }

    /// A monster that could kill you after `action`, or the beast that will hurt you.
    pub fn killer(&self, action: &Action) -> Option<Seen> {
        if self.fight().is_some() {
            self.striker(action)
        } else {
            self.monster_that_could_kill(action)
        }
    }

    /// The beast that would hurt you after `action`.
    fn striker(&self, action: &Action) -> Option<Seen> {
        for event in self.predicted(action) {
            if let beasts::Event::Struck(beast) = event {
                return self.cells.monster_at(beast.pos).copied();
            }
        }
        None
    }

    /// The beast whose attack would be blocked after `action`, and the gear that would do it.
    fn blocked(&self, action: &Action) -> Option<(Seen, Gear)> {
        for event in self.predicted(action) {
            if let beasts::Event::Blocked(beast, gear) = event {
                return Some((*self.cells.monster_at(beast.pos)?, gear));
            }
        }
        None
    }

    /// Plays `action` on a copy of the fight, if there is one, and returns what happens.
    fn predicted(&self, action: &Action) -> Vec<beasts::Event> {
        let mut events = Vec::new();
        if let (Some((arena, mut fight)), Some(action)) = (self.fight(), self.fight_action(action))
        {
            fight.play(arena, action, &mut |event| events.push(event));
        }
        events
    }

    /// The steps after which no monster could kill you.
    pub fn safe_steps(&self) -> impl Iterator<Item = Dir> {
        let is_open = |&dir: &Dir| self.cells.tile(self.cells.you + dir).is_open();
        Dir::ALL
            .into_iter()
            .filter(is_open)
            .filter(|&dir| self.killer(&Action::step(dir)).is_none())
    }

    /// The safe steps, a rest if it is safe, and any stairs that you stand on.
    pub fn ways_out(&self) -> impl Iterator<Item = Move> {
        let rest = Some(Move::Rest).filter(|&rest| self.killer(&Action::Move(rest)).is_none());
        let stairs = match self.cells.tile(self.cells.you) {
            Tile::Up => Some(Move::Ascend),
            Tile::Down => Some(Move::Descend),
            _ => None,
        };
        self.safe_steps().map(Move::Step).chain(rest).chain(stairs)
    }

    /// The [`ways_out`](Self::ways_out), and the safe leaps.
    pub fn safe_actions(&self) -> Vec<Action> {
        let is_safe =
            |leap: &Action| self.fight_action(leap).is_some() && self.killer(leap).is_none();
        let leaps = Dir::ALL.map(Action::Leap).into_iter().filter(is_safe);
        self.ways_out().map(Action::Move).chain(leaps).collect()
    }

    /// Whether anything but a shot is safe from monsters and beasts.
    pub fn has_way_out(&self) -> bool {
        let in_a_fight = self.fight().map(|(arena, fight)| !fight.is_cornered(arena));
        in_a_fight.unwrap_or_else(|| self.ways_out().next().is_some())
    }

    /// Whether `action` is safe in itself, but leaves no safe move but a shot, while another move
    /// would leave one. For beasts that is certain. Monsters are taken to come straight at you.
    pub fn leaves_no_safe_move(&self, action: &Action) -> bool {
        self.corners_you(action) == Some(true)
            && self.safe_actions().iter().any(|other| self.corners_you(other) == Some(false))
    }

    /// Whether `action` leaves no safe move. `None` if it is unsafe itself, or is not a move.
    fn corners_you(&self, action: &Action) -> Option<bool> {
        if let Some(((arena, fight), fight_move)) = self.fight().zip(self.fight_action(action)) {
            let next = fight.unhurt_after(arena, fight_move).filter(|_| !action.is_shot())?;
            return Some(next.is_cornered(arena));
        }
        let you = match *action {
            _ if self.killer(action).is_some() => return None,
            Action::Move(Move::Step(dir)) => self.cells.you + dir,
            Action::Move(Move::Rest) => self.cells.you,
            Action::Move(_) => return Some(false),
            _ => return None,
        };
        if !self.cells.tile(you).is_open() {
            return None;
        }
        Some(self.monsters_would_corner(you))
    }
}

/// Whether some moves lead to the arrow with no blow taken. This is a depth-first search that
/// tries the moves towards the arrow first, so it soon finds a way where there is one.
fn can_fetch_arrow(arena: &Arena, start: Fight) -> bool {
    let (mut waiting, mut seen) = (vec![start], HashSet::new());
    while let Some(fight) = waiting.pop().filter(|_| seen.len() < MOST_STATES) {
        let Some(arrow) = fight.dropped_arrow.filter(|&cell| arena.contains(cell)) else {
            return true;
        };
        // Winning a den gives the arrow back.
        if fight.beasts().next().is_none() {
            return true;
        }
        let unhurt = fight.moves(arena).filter_map(|action| fight.unhurt_after(arena, action));
        let mut onward: Vec<Fight> = unhurt.filter(|next| seen.insert(next.key())).collect();
        onward.sort_by_key(|next| arena.walk(next.you, arrow));
        waiting.extend(onward.into_iter().rev());
    }
    false
}
