//! Two small modes: the cursor that teleports, and the pause for a key that may be held down.

use crate::games::quest::rules::{Action, Quest, View};
use crate::io::frame::Frame;
use crate::io::key::{Input, Key};
use crate::ui::card::{self, Line};
use crate::ui::commands::Command;
use crate::ui::mode::{Caption, Mode, Reply};
use crate::ui::screen::Context;
use crate::ui::status::ALARM;
use crate::ui::walk::{Camera, Cursor, Guide};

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

/// The key that has just led you into danger may be held down, so it does nothing until another
/// has been pressed.
pub struct HeldKeyIgnored(pub Key);

impl Mode<Quest> for HeldKeyIgnored {
    fn handle(&mut self, input: &Input, _: &View, _: &mut Camera, _: &mut Context) -> Reply<Quest> {
        if *input == Input::Key(self.0) { Reply::Stay } else { Reply::Pass }
    }

    fn caption(&self, _: &View, _: &Camera, _: &Context) -> Caption {
        Caption::default()
    }

    fn draw(&self, _: &View, _: &Camera, _: &Context, frame: &mut Frame) {
        let notice = format!(
            " Danger! {} is paused, in case it is held down. Any other key goes on. ",
            self.0
        );
        card::draw_clear_of_cursor(&[Line::of(notice, ALARM)], frame);
    }
}
