//! Aiming the arrow: at a monster in sight, or through up to three rooms.

use super::chart;
use super::dialog::{Caption, Dialog, Upshot};
use crate::beasts::Gear;
use crate::cave::{Hazard, Room, Rooms, list};
use crate::game::Seen;
use crate::game::hunt::{Deed, HuntView};
use crate::grid::Dir;
use crate::io::commands::Command;
use crate::io::frame::Frame;
use crate::io::key::{Input, Key};
use crate::screens::walk::Guide;
use crate::screens::words;

/// What the arrow is aimed at so far.
pub enum Aim {
    Monster(Seen),
    Rooms(Vec<Room>),
}

impl Aim {
    /// Starts on the nearest swift monster, or the nearest of any kind, or else on the rooms.
    pub fn new(view: &HuntView) -> Self {
        let targets = view.targets();
        let first = targets.iter().find(|it| it.is_swift()).or(targets.first());
        first.map_or(Aim::Rooms(Vec::new()), |&it| Aim::Monster(it))
    }

    fn deed(&self) -> Option<Deed> {
        match self {
            Aim::Monster(monster) => Some(Deed::ShootMonster(monster.pos)),
            Aim::Rooms(rooms) => (!rooms.is_empty()).then(|| Deed::ShootRooms(rooms.clone())),
        }
    }

    fn next_monster(&mut self, view: &HuntView) {
        let targets = view.targets();
        let aimed = if let Aim::Monster(it) = *self { Some(it) } else { None };
        let next = targets.iter().skip_while(|&&it| Some(it) != aimed).nth(1);
        if let Some(&monster) = next.or(targets.first()) {
            *self = Aim::Monster(monster);
        }
    }

    /// Takes the tunnel that leaves the last room that way. Back the way it came shortens the aim.
    fn steer(&mut self, dir: Dir, view: &HuntView) {
        let mut rooms = self.rooms().to_vec();
        let flight = [&[view.here()], &rooms[..]].concat();
        match view.chart.exit(flight[rooms.len()], dir) {
            Some(room) if view.onward(&rooms).contains(room) => rooms.push(room),
            Some(room) if flight.iter().rev().nth(1) == Some(&room) => _ = rooms.pop(),
            _ => {}
        }
        *self = Aim::Rooms(rooms);
    }

    fn rooms(&self) -> &[Room] {
        if let Aim::Rooms(rooms) = self { rooms } else { &[] }
    }

    /// It goes by what the chart shows, so that aiming does no think for you.
    fn prompt(&self, view: &HuntView) -> String {
        let lairs = view.charted().possible(Hazard::Wumpus);
        let entered: Rooms = self.rooms().iter().copied().collect();
        let through = list(self.rooms().iter().copied());
        match self {
            Aim::Monster(it) => {
                let upshot = match view.kit.has(Gear::Cord) {
                    false => "The shot will wake the Wumpus.",
                    true if view.can_use(Gear::Cord) => "It wakes him; the cord brings it back.",
                    true => "It wakes him, and the cord is spent.",
                };
                let place = words::offset(view.cells.you, it.pos);
                format!("Aim at {}, {place}. {upshot}", view.name(it))
            }
            _ if entered.is_empty() => {
                let reach = match view.notes.arrow_range() {
                    1 => "into one room",
                    _ => "through up to three rooms",
                };
                format!("Aim from room {}: {{moves}} steer {reach}.", view.here())
            }
            _ if !view.has_clear_shot(self.rooms()[0]) => {
                format!("Aim through {through}: beasts are in the way. Get to that doorway first.")
            }
            _ if (lairs - entered).is_empty() => {
                format!("Aim through {through}: this cannot miss.")
            }
            _ if !lairs.meets(entered) => format!("Aim through {through}: he is not there."),
            _ if view.rules.is_graded() => {
                format!("Aim through {through}. If it misses, it wakes him and burns oil.")
            }
            _ => format!("Aim through {through}: it may miss, which wakes him and burns oil."),
        }
    }

    fn keys(&self, view: &HuntView) -> String {
        let last = self.rooms().last().copied().unwrap_or(view.here());
        let mut keys = chart::exit_keys(view, last, view.onward(self.rooms()));
        let is_clear = self.rooms().first().is_none_or(|&first| view.has_clear_shot(first));
        keys.extend(self.deed().filter(|_| is_clear).map(|_| "{aim} shoot".into()));
        keys.extend((!view.targets().is_empty()).then(|| "{confirm} monster".into()));
        keys.push("{cancel} cancel".into());
        keys.join("  ")
    }
}

impl Dialog for Aim {
    fn answer(&mut self, input: &Input, command: Option<Command>, view: &HuntView) -> Upshot {
        match (input, command) {
            (_, Some(Command::Aim)) => {
                return self.deed().map_or(Upshot::Stay, |deed| Upshot::Act(deed.into(), None));
            }
            (_, Some(Command::Move(dir))) => self.steer(dir, view),
            (_, Some(Command::Confirm)) => self.next_monster(view),
            (_, Some(Command::Cancel)) => return Upshot::Close,
            (Input::Key(Key::Backspace), _) => {
                if let Aim::Rooms(rooms) = self {
                    rooms.pop();
                }
            }
            _ => {}
        }
        Upshot::Stay
    }

    fn caption(&self, view: &HuntView, _: bool) -> Caption {
        let focus = if let Aim::Monster(it) = self { Some(it.pos) } else { None };
        Caption { label: Some(" AIM "), focus, ..Caption::new(self.prompt(view), self.keys(view)) }
    }

    fn draw_instead(&self, view: &HuntView, frame: &mut Frame) -> bool {
        let Aim::Rooms(aim) = self else { return false };
        chart::draw_with_legend(view, aim, aim.last().copied().unwrap_or(view.here()), frame);
        true
    }
}
