//! Aiming the arrow: at a monster in sight, or through up to three rooms.

use crate::cave::{Hazard, Room, Rooms, list};
use crate::game::hunt::{Deed, HuntView};
use crate::game::{Move, Seen};
use crate::grid::Dir;
use crate::screens::words;
use crate::screens::words::placeholder;

pub enum Aim {
    Monster(Seen),
    Rooms(Vec<Room>),
}

impl Aim {
    /// Starts on the nearest swift monster, or the nearest of any kind, or else on the rooms.
    pub fn new(view: &HuntView) -> Self {
        let targets = view.targets();
        targets
            .iter()
            .find(|it| it.is_swift())
            .or(targets.first())
            .map_or(Aim::Rooms(Vec::new()), |&it| Aim::Monster(it))
    }

    pub fn deed(&self) -> Option<Deed> {
        match self {
            Aim::Monster(monster) => Some(Deed::ShootMonster(monster.pos)),
            Aim::Rooms(rooms) => (!rooms.is_empty()).then(|| Deed::ShootRooms(rooms.clone())),
        }
    }

    pub fn next_monster(&mut self, view: &HuntView) {
        let targets = view.targets();
        let after = targets
            .iter()
            .position(|it| matches!(self, Aim::Monster(aimed) if aimed == it))
            .map_or(0, |at| at + 1);
        if let Some(&monster) = targets.get(after).or(targets.first()) {
            *self = Aim::Monster(monster);
        }
    }

    /// Takes the tunnel that leaves the last room that way. Back the way it came shortens the aim.
    pub fn steer(&mut self, dir: Dir, view: &HuntView) {
        let mut rooms = self.rooms().to_vec();
        let flight = [&[view.here()], &rooms[..]].concat();
        match view.chart.exit(flight[rooms.len()], dir) {
            Some(room) if view.onward(&rooms).contains(room) => rooms.push(room),
            Some(room) if flight.iter().rev().nth(1) == Some(&room) => {
                rooms.truncate(rooms.len() - 1)
            }
            _ => {}
        }
        *self = Aim::Rooms(rooms);
    }

    pub fn shorten(&mut self) {
        if let Aim::Rooms(rooms) = self {
            rooms.pop();
        }
    }

    pub fn rooms(&self) -> &[Room] {
        if let Aim::Rooms(rooms) = self { rooms } else { &[] }
    }

    /// What the shot would be, and what it would cost. Names keys in braces.
    pub fn prompt(&self, view: &HuntView) -> String {
        let lairs = view.notes.odds().possible(Hazard::Wumpus);
        let entered: Rooms = self.rooms().iter().copied().collect();
        let through = list(self.rooms().iter().copied());
        match self {
            Aim::Monster(it) => {
                format!(
                    "Aim at monster {}, {}. The shot will wake the Wumpus.",
                    it.glyph,
                    words::offset(view.cells.you, it.pos)
                )
            }
            _ if entered.is_empty() => {
                format!("Aim from room {}: {{moves}} steer through up to three rooms.", view.here())
            }
            _ if (lairs - entered).is_empty() => {
                format!("Aim through {through}: this cannot miss.")
            }
            _ if !lairs.meets(entered) => format!("Aim through {through}: he is not there."),
            _ => format!("Aim through {through}: it may miss, which wakes him and burns oil."),
        }
    }

    pub fn keys(&self, view: &HuntView) -> String {
        let last = self.rooms().last().copied().unwrap_or(view.here());
        let choices =
            view.chart.exits(last).filter(|(_, room)| view.onward(self.rooms()).contains(*room));
        let mut keys: Vec<String> = choices
            .map(|(dir, room)| format!("{} room {room}", placeholder(Move::Step(dir))))
            .collect();
        keys.extend(self.deed().map(|_| "{aim} shoot".into()));
        keys.extend((!view.targets().is_empty()).then(|| "{confirm} monster".into()));
        keys.push("{cancel} cancel".into());
        keys.join("  ")
    }
}
