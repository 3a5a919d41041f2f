//! The chart as a dialog: pick a room by its number or along the tunnels, and go there or pencil it.

use super::chart::{self, Plot};
use super::dialog::{Caption, Dialog, Upshot};
use super::scenery::{ARROW, CACHE};
use crate::cave::{Hazard, Room};
use crate::dungeon::Tile;
use crate::game::hunt::{ChartHelp, Deed, Hunch, HuntView};
use crate::io::commands::Command;
use crate::io::frame::Frame;
use crate::io::key::{Input, Key};
use crate::players::route::Goal;
use crate::screens::cave::drawing::letter;
use crate::screens::words;

/// The open chart, and the room that is picked on it.
pub struct Picker {
    room: Room,
    /// A digit that another may follow.
    tens: Option<usize>,
}

impl Picker {
    pub fn new(view: &HuntView) -> Self {
        Self { room: view.here(), tens: None }
    }

    /// A hazard's letter goes through its marks, and `x` rules all three out or rubs them out.
    fn pencil(&self, typed: char, view: &HuntView) -> Vec<Deed> {
        let (room, typed) = (self.room, typed.to_ascii_uppercase());
        let hunch = |hazard| view.pencil.hunch(room, hazard);
        let is_cleared = Hazard::ALL.into_iter().all(|it| hunch(it) == Some(Hunch::NotHere));
        let next = |hazard| match hunch(hazard) {
            _ if typed == 'X' => (!is_cleared).then_some(Hunch::NotHere),
            None => Some(Hunch::Maybe),
            Some(Hunch::Maybe) => Some(Hunch::Here),
            Some(Hunch::Here) => Some(Hunch::NotHere),
            Some(Hunch::NotHere) => None,
        };
        let meant = Hazard::ALL.into_iter().filter(|&it| typed == 'X' || typed == letter(it));
        meant.map(|hazard| Deed::Pencil { room, hazard, hunch: next(hazard) }).collect()
    }
}

impl Dialog for Picker {
    fn answer(&mut self, input: &Input, command: Option<Command>, view: &HuntView) -> Upshot {
        let (tens, go) =
            (self.tens.take(), |goal: Option<Goal>| goal.map_or(Upshot::Stay, Upshot::Travel));
        let key = match *input {
            Input::Key(key) => key,
            Input::Click { at, is_left } => {
                let room = Plot::full(view.chart).room_at(at);
                self.room = room.unwrap_or(self.room);
                return go(room.filter(|_| is_left).map(Goal::Room));
            }
            _ => return Upshot::Stay,
        };
        match (key, command) {
            (Key::Char(digit @ '0'..='9'), _) => {
                let digit = digit as usize - '0' as usize;
                let whole = tens.and_then(|tens| Room::new(10 * tens + digit));
                self.room = whole.or(Room::new(digit)).unwrap_or(self.room);
                self.tens = whole.is_none().then_some(digit);
            }
            (Key::Char(ARROW), _) => return go(view.way_to_arrow()),
            (Key::Char(CACHE), _) => return go(view.cache().map(Goal::Cell)),
            (_, Some(Command::Move(dir))) if dir.is_straight() => {
                self.room = view.chart.exit(self.room, dir).unwrap_or(self.room)
            }
            (Key::Enter, _) | (_, Some(Command::Confirm | Command::Travel)) => {
                return go(Some(Goal::Room(self.room)));
            }
            (_, Some(Command::Descend)) => return go(Some(Goal::Stairs(Tile::Down))),
            (_, Some(Command::Ascend)) => return go(Some(Goal::Stairs(Tile::Up))),
            (_, Some(Command::Aim)) => return Upshot::Leave,
            (_, Some(Command::Cancel | Command::Map)) => return Upshot::Close,
            (Key::Char(typed), _) => return Upshot::Jot(self.pencil(typed, view)),
            _ => {}
        }
        Upshot::Stay
    }

    /// All that the chart shows of the room, in words.
    fn caption(&self, view: &HuntView, _: bool) -> Caption {
        let sensed = match view.notes.sensed(self.room) {
            None => "not visited".into(),
            Some(warnings) if warnings.is_quiet() => "no warning".into(),
            Some(warnings) => words::series(warnings.signs(), "and"),
        };
        let suspects = chart::suspects(view, &view.charted(), self.room);
        let doubt = match view.rules.chart_help {
            _ if suspects.is_empty() => String::new(),
            ChartHelp::Lairs => "; he could be here".into(),
            _ => format!("; maybe {}", words::series(suspects.iter().map(|it| it.name()), "or")),
        };
        let tunnels = words::series(view.notes.map().tunnels(self.room), "and");
        let to = if suspects.len() > 1 { "To" } else { "Tunnels to" };
        let prompt = format!("Room {}: {sensed}{doubt}. {to} {tunnels}.", self.room);
        let keys = "1-20/{moves} pick  {confirm} go  {ascend}{descend} stairs  ) arrow  w/p/b/x pencil  {hint} hint  {cancel} back";
        Caption { label: Some(" CHART "), ..Caption::new(prompt, keys) }
    }

    fn draw_instead(&self, view: &HuntView, frame: &mut Frame) -> bool {
        chart::draw_with_legend(view, &[], self.room, frame);
        true
    }
}
