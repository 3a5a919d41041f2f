//! The quest's two cursors: one aims a missile, and the other picks where to teleport.

use crate::game::View;
use crate::grid::Pos;
use crate::io::commands::Command;
use crate::screens::screen::Context;
use crate::screens::walk::Guide;
use crate::screens::walk::camera::Camera;
use crate::screens::walk::mode::{Mode, Next};

/// What a cursor is for: its label, its key row, and the commands that end it.
pub struct Errand {
    label: &'static str,
    keys: &'static str,
    /// The commands that end it, and go to the board with the cell.
    picks: &'static [Command],
}

pub const AIMING: Errand = Errand {
    label: " AIM ",
    keys: "{aim} fire  {confirm} next monster  {moves} move  {rest} other missile  {cancel} back",
    picks: &[Command::Aim, Command::Rest],
};

pub const TELEPORTING: Errand = Errand {
    label: " TELEPORT ",
    keys: "{moves} move  {teleport} go there  {anywhere} go anywhere  {cancel} back",
    picks: &[Command::Teleport, Command::Confirm, Command::Anywhere],
};

/// A cursor that points at one cell for the board to act on.
pub struct Pointer {
    pub errand: &'static Errand,
    pub at: Pos,
    pub question: String,
}

impl Mode for Pointer {
    fn obey(&mut self, command: Command, view: &View, camera: &mut Camera) -> Next {
        match command {
            _ if self.errand.picks.contains(&command) => return Next::Picked(command, self.at),
            Command::Cancel => return Next::Recentre,
            Command::Move(dir) if view.map.interior().contains(self.at + dir) => {
                self.at = self.at + dir;
            }
            Command::Confirm => {
                let places = Vec::from_iter(view.nearest_first().iter().map(|it| it.pos));
                let next = places.iter().skip_while(|&&it| it != self.at).nth(1);
                self.at = *next.or(places.first()).unwrap_or(&self.at);
            }
            _ => {}
        }
        camera.follow(self.at);
        Next::Stay
    }

    fn prompt(&self, _: &dyn Guide, _: &Camera, _: &Context) -> Option<String> {
        Some(self.question.clone())
    }

    fn keys(&self) -> &'static str {
        self.errand.keys
    }

    fn label(&self) -> Option<&'static str> {
        Some(self.errand.label)
    }

    fn cursor(&mut self) -> Option<&mut Pos> {
        Some(&mut self.at)
    }

    fn focus(&self) -> Option<Pos> {
        Some(self.at)
    }

    fn allows_travel(&self) -> bool {
        false
    }
}
