//! Three small modes: the cursor that teleports, the course's cursor that describes a monster, and
//! the pause for a key that may be held down.

use super::foes;
use crate::games::quest::rules::{Action, Quest, View};
use crate::io::frame::Frame;
use crate::io::key::{Input, Key};
use crate::ui::card::{self, Line};
use crate::ui::commands::Command;
use crate::ui::mode::{Caption, Mode, Reply, TIME_TO_LET_GO};
use crate::ui::page::Page;
use crate::ui::screen::Context;
use crate::ui::status::ALARM;
use crate::ui::walk::{Camera, Cursor, Guide};
use std::time::Duration;

/// Picks the cell to teleport to.
pub struct Teleport(Cursor);

impl Teleport {
    pub fn new(view: &View) -> Self {
        Self(Cursor::new(view.cells.you, view.cells.map.interior()))
    }
}

impl Mode<Quest> for Teleport {
    fn handle(
        &mut self,
        input: &Input,
        view: &View,
        camera: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Quest> {
        let reply = match cx.command(input) {
            Some(Command::Teleport | Command::Confirm) if self.0.at != view.cells.you => {
                Reply::Act(Action::Teleport(Some(self.0.at)))
            }
            Some(Command::Anywhere) => Reply::Act(Action::Teleport(None)),
            Some(Command::Teleport | Command::Confirm | Command::Cancel) => Reply::Close,
            _ => {
                self.0.steer(input, camera, cx);
                return Reply::Stay;
            }
        };
        camera.centre_on(view.cells.you);
        reply
    }

    fn caption(&self, _: &View, _: &Camera, _: &Context) -> Caption {
        let keys = "{moves} move  {teleport} go there  {anywhere} go anywhere  {cancel} back";
        Caption::new("Teleport where? That marks your score.", keys).labelled(" TELEPORT ")
    }

    fn draw(&self, view: &View, camera: &Camera, _: &Context, frame: &mut Frame) {
        frame.cursor = camera.on_screen(self.0.at);
        card::draw_clear_of_cursor(&view.card(self.0.at), frame);
    }
}

/// Picks a monster to read about. Later terms have this in place of look mode.
pub struct LookAtMonster(Cursor);

impl LookAtMonster {
    pub fn new(view: &View) -> Self {
        Self(Cursor::new(view.cells.you, view.cells.map.area()))
    }
}

impl Mode<Quest> for LookAtMonster {
    fn handle(
        &mut self,
        input: &Input,
        view: &View,
        camera: &mut Camera,
        cx: &mut Context,
    ) -> Reply<Quest> {
        match (cx.command(input), view.foe_at(self.0.at)) {
            // The course uses one key both for taking off and for this.
            (Some(Command::TakeOff), Some(foe)) => {
                let lines = foes::card(foe, view);
                return Reply::Show(Page::new("The monster", lines.iter().map(Line::text)));
            }
            (Some(Command::Cancel), _) => return Reply::Close,
            (Some(Command::Confirm), _) => {
                let monsters = Vec::from_iter(view.foes.iter().map(|foe| foe.seen.pos));
                self.0.jump_among(&monsters, camera);
            }
            _ => self.0.steer(input, camera, cx),
        }
        Reply::Stay
    }

    fn caption(&self, view: &View, _: &Camera, _: &Context) -> Caption {
        let prompt = match view.foe_at(self.0.at) {
            Some(foe) => format!("Here: {}", view.name(&foe.seen)),
            None => "Move the cursor onto a monster.".into(),
        };
        let keys = "{moves} move  {confirm} next monster  {take-off} describe it  {cancel} back";
        Caption::new(prompt, keys).labelled(" CURSOR ")
    }

    fn draw(&self, _: &View, camera: &Camera, _: &Context, frame: &mut Frame) {
        frame.cursor = camera.on_screen(self.0.at);
    }
}

/// The key that has just led you into danger may be held down, so it does nothing until it has
/// been let go, or another has been pressed.
pub struct HeldKeyIgnored(pub Key);

impl Mode<Quest> for HeldKeyIgnored {
    fn handle(&mut self, input: &Input, _: &View, _: &mut Camera, _: &mut Context) -> Reply<Quest> {
        match *input {
            Input::Key(key) if key == self.0 => Reply::Stay,
            Input::Tick => Reply::Close,
            _ => Reply::Pass,
        }
    }

    fn pace(&self) -> Option<Duration> {
        Some(TIME_TO_LET_GO)
    }

    fn caption(&self, _: &View, _: &Camera, _: &Context) -> Caption {
        Caption::default()
    }

    fn draw(&self, _: &View, _: &Camera, _: &Context, frame: &mut Frame) {
        let notice = format!(" Danger! {} is paused until you let go of it for a moment. ", self.0);
        card::draw_clear_of_cursor(&[Line::of(notice, ALARM)], frame);
    }
}
