//! The chart as a mode: pick a room by its number or along the tunnels, and go there or pencil it.

use super::chart::{self, Plot, RoomNumber};
use super::narrator;
use super::scenery::{ARROW, CACHE};
use crate::cave::{Hazard, Room};
use crate::dungeon::Tile;
use crate::games::hunt::rules::{ChartHelp, Deed, Hunch, Hunt, HuntAction, HuntView};
use crate::grid::Pos;
use crate::io::frame::{Frame, Style};
use crate::io::key::{Input, Key};
use crate::travel::route::Goal;
use crate::ui::commands::Command;
use crate::ui::keymap::Keymap;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::screen::Context;
use crate::ui::status::KeyRow;
use crate::ui::walk::Camera;
use crate::ui::words;

/// The keys that pencil the Wumpus, a pit and bats, and the one that rules out all three.
const PENCIL_LETTERS: [char; 4] = ['w', 'p', 'b', 'x'];

/// The open chart, and the room that is picked on it.
pub struct Picker {
    room: Room,
    number: RoomNumber,
    /// [`PENCIL_LETTERS`], each as a capital if the player steers with the small one.
    pencil_keys: [char; 4],
}

impl Picker {
    pub fn new(view: &HuntView, keymap: &Keymap) -> Self {
        let pencil_keys = PENCIL_LETTERS.map(|letter| match keymap.command(Key::Char(letter)) {
            Some(Command::Move(dir)) if dir.is_straight() => letter.to_ascii_uppercase(),
            _ => letter,
        });
        Self { room: view.here(), number: RoomNumber::default(), pencil_keys }
    }

    /// A hazard's letter goes through its marks, and `x` rules all three out or rubs them out.
    fn pencil(&self, typed: char, view: &HuntView) -> Vec<HuntAction> {
        let (room, typed) = (self.room, typed.to_ascii_lowercase());
        let marked = |hazard| view.pencil.hunch(room, hazard);
        let is_ruled_out =
            Hazard::ALL.into_iter().all(|hazard| marked(hazard) == Some(Hunch::NotHere));
        let mut marks = Vec::new();
        for (hazard, letter) in
            [Hazard::Wumpus, Hazard::Pit, Hazard::Bats].into_iter().zip(PENCIL_LETTERS)
        {
            let hunch = match marked(hazard) {
                _ if typed == 'x' && is_ruled_out => None,
                _ if typed == 'x' => Some(Hunch::NotHere),
                _ if typed != letter => continue,
                None => Some(Hunch::Maybe),
                Some(Hunch::Maybe) => Some(Hunch::Here),
                Some(Hunch::Here) => Some(Hunch::NotHere),
                Some(Hunch::NotHere) => None,
            };
            marks.push(Deed::Pencil { room, hazard, hunch }.into());
        }
        marks
    }
}

impl Mode<Hunt> for Picker {
    fn takes_key(&self, key: Key) -> bool {
        let Key::Char(typed) = key else { return false };
        typed.is_ascii_digit()
            || typed == ARROW
            || typed == CACHE
            || self.pencil_keys.contains(&typed)
    }

    fn handle(
        &mut self,
        input: &Input,
        view: &HuntView,
        _: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Hunt> {
        if let Some((room, _)) = self.number.read(input) {
            self.room = room;
            return Reply::Stay;
        }
        let travel = |goal: Option<Goal>| goal.map_or(Reply::Stay, Reply::Travel);
        let key = match *input {
            Input::Key(key) => key,
            Input::Click { at, is_left } => {
                let room = Plot::full(view.chart).room_at(at);
                self.room = room.unwrap_or(self.room);
                return travel(room.filter(|_| is_left).map(Goal::Room));
            }
            _ => return Reply::Stay,
        };
        match (key, cx.command(input)) {
            (Key::Char(ARROW), _) if narrator::is_arrow_lost(view) => {
                Reply::Say(cx.settings.keymap.fill(narrator::ARROW_IS_LOST))
            }
            (Key::Char(ARROW), _) => travel(view.way_to_arrow()),
            (Key::Char(CACHE), _) => travel(view.cache().map(Goal::Cell)),
            (_, Some(Command::Move(dir))) if dir.is_straight() => {
                self.room = view.chart.exit(self.room, dir).unwrap_or(self.room);
                Reply::Stay
            }
            (_, Some(Command::Descend)) => Reply::Travel(Goal::Stairs(Tile::Down)),
            (_, Some(Command::Ascend)) => Reply::Travel(Goal::Stairs(Tile::Up)),
            (_, Some(Command::Aim)) => Reply::Pass,
            (_, Some(Command::Cancel | Command::Map)) => Reply::Close,
            (Key::Enter, _) | (_, Some(Command::Confirm | Command::Travel)) => {
                Reply::Travel(Goal::Room(self.room))
            }
            (Key::Char(typed), _) => Reply::ActAndStay(self.pencil(typed, view)),
            _ => Reply::Stay,
        }
    }

    /// All that the chart shows of the room, in words.
    fn caption(&self, view: &HuntView, _: &Camera, _: &Context) -> Caption {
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
        let mut row = KeyRow::default();
        row.add("1-20/{moves} pick  {confirm} go  {ascend}{descend} stairs");
        row.add_if(!narrator::is_arrow_lost(view), ") arrow");
        let [wumpus, pit, bats, all] = self.pencil_keys;
        row.add(format!("{wumpus}/{pit}/{bats}/{all} pencil"));
        row.add("{hint} hint  {cancel} back");
        Caption::new(prompt, row.finish()).labelled(" CHART ")
    }

    fn draw(&self, view: &HuntView, _: &Camera, _: &Context, frame: &mut Frame) {
        chart::draw_with_legend(view, &[], self.room, frame);
        let [wumpus, pit, bats, all] = self.pencil_keys;
        let legend = format!(
            "Pencil: {wumpus} {pit} {bats} go through ? maybe, ! here and - not here.  \
                 {all} rules out all three."
        );
        frame.write(Pos::new(0, chart::BELOW + 2), &legend, Style::PLAIN);
    }
}
