//! The modes in which keys do something other than move you, and the two simplest of them.

use super::camera::Camera;
use super::guide::Guide;
use crate::game::View;
use crate::grid::{Dir, Pos};
use crate::io::commands::Command;
use crate::players::route::Goal;
use crate::screens::screen::Context;
use crate::screens::words;

/// What comes after a key in some mode.
pub enum Next {
    Stay,
    Control,
    /// Control mode, with the view centred on you again.
    Recentre,
    Go(Goal),
    Run(Dir),
    /// The key is not this mode's, and ends it. The game's own board may know what to do.
    Picked(Command, Pos),
}

/// A state of the walking screen other than control mode.
pub trait Mode {
    fn obey(&mut self, command: Command, view: &View, camera: &mut Camera) -> Next;

    /// What row 0 says, if it is not left to the messages.
    fn prompt(&self, guide: &dyn Guide, camera: &Camera, cx: &Context) -> Option<String>;

    /// The keys that matter, for the bottom row.
    fn keys(&self) -> &'static str;

    /// Its name on the status row.
    fn label(&self) -> Option<&'static str> {
        None
    }

    /// The cell that it points at, if it has a cursor.
    fn cursor(&mut self) -> Option<&mut Pos> {
        None
    }

    /// Where the terminal's cursor rests, if not on you.
    fn focus(&self) -> Option<Pos> {
        None
    }

    fn shows_whole_level(&self) -> bool {
        false
    }

    /// Whether a left click may set you walking.
    fn allows_travel(&self) -> bool {
        true
    }
}

/// The assignment's look mode: keys move the view, and nothing moves you.
pub struct Look;

impl Mode for Look {
    fn obey(&mut self, command: Command, _: &View, camera: &mut Camera) -> Next {
        match command {
            Command::Move(dir) if dir.is_straight() => camera.pan(dir),
            Command::Cancel => return Next::Recentre,
            _ => {}
        }
        Next::Stay
    }

    fn prompt(&self, guide: &dyn Guide, camera: &Camera, cx: &Context) -> Option<String> {
        let middle = words::offset(guide.cells().you, camera.area().centre());
        let prompt = format!("Look mode: the view is centred {middle}. {{cancel}} goes back.");
        // A click's description is a message, and needs the row.
        (cx.messages.is_blank() || !cx.settings.mouse).then(|| cx.keymap().fill(&prompt))
    }

    fn keys(&self) -> &'static str {
        "{moves} move the view  {monsters} monsters  {cancel} back to control mode"
    }

    fn label(&self) -> Option<&'static str> {
        Some(" LOOK ")
    }

    fn allows_travel(&self) -> bool {
        false
    }
}

/// Waits for the direction of a run.
pub struct WhereToRun;

impl Mode for WhereToRun {
    fn obey(&mut self, command: Command, _: &View, _: &mut Camera) -> Next {
        if let Command::Move(dir) = command { Next::Run(dir) } else { Next::Control }
    }

    fn prompt(&self, _: &dyn Guide, _: &Camera, _: &Context) -> Option<String> {
        Some("Run which way?".into())
    }

    fn keys(&self) -> &'static str {
        "{moves} run that way  {cancel} stay"
    }
}
