//! Picks a room on the chart to travel to: by its number, or by steering along the tunnels.

use crate::cave::Room;
use crate::dungeon::Tile;
use crate::game::hunt::HuntView;
use crate::io::commands::Command;
use crate::io::key::Key;
use crate::players::route::Goal;
use crate::screens::words;

pub const KEYS: &str = "1-20 or {moves} pick a room  {confirm} go  {ascend}{descend} stairs  ) arrow  {hint} hint  {cancel} back";

pub struct Picker {
    pub room: Room,
    /// A 1 or a 2 that another digit may follow.
    tens: Option<usize>,
}

pub enum Picked {
    NotYet,
    Nothing,
    Goal(Goal),
}

impl Picker {
    pub fn new(view: &HuntView) -> Self {
        Self { room: view.here(), tens: None }
    }

    pub fn press(&mut self, key: Key, command: Option<Command>, view: &HuntView) -> Picked {
        let tens = self.tens.take();
        match (key, command) {
            (Key::Char(digit @ '0'..='9'), _) => {
                let digit = digit as usize - '0' as usize;
                let whole = tens.and_then(|tens| Room::new(10 * tens + digit));
                self.room = whole.or(Room::new(digit)).unwrap_or(self.room);
                self.tens = whole.is_none().then_some(digit);
            }
            (Key::Char(super::scenery::ARROW), _) => {
                return view.way_to_arrow().map_or(Picked::NotYet, Picked::Goal);
            }
            (_, Some(Command::Move(dir))) => {
                self.room = view.chart.exit(self.room, dir).unwrap_or(self.room)
            }
            (Key::Enter, _) | (_, Some(Command::Confirm | Command::Travel)) => {
                return Picked::Goal(Goal::Room(self.room));
            }
            (_, Some(Command::Descend)) => return Picked::Goal(Goal::Stairs(Tile::Down)),
            (_, Some(Command::Ascend)) => return Picked::Goal(Goal::Stairs(Tile::Up)),
            (_, Some(Command::Cancel | Command::Map)) => return Picked::Nothing,
            _ => {}
        }
        Picked::NotYet
    }

    /// All that the chart shows of the room, in words.
    pub fn prompt(&self, view: &HuntView) -> String {
        let sensed = match view.notes.sensed(self.room) {
            None => "not visited".into(),
            Some(warnings) if warnings.is_quiet() => "no warning".into(),
            Some(warnings) => words::series(warnings.iter().map(|it| it.sign()), "and"),
        };
        let is_a_lair = view.notes.odds().possible(crate::cave::Hazard::Wumpus).contains(self.room);
        let tunnels = words::series(view.notes.map().tunnels(self.room), "and");
        format!(
            "Room {}: {sensed}{}. Tunnels to {tunnels}.",
            self.room,
            if is_a_lair { "; he could be here" } else { "" }
        )
    }
}
