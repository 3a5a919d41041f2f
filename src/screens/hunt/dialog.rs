//! What can be open over the hunt's cave: the chart, an aim, or a question.

use crate::cave::Room;
use crate::game::hunt::{Deed, HuntAction, HuntView};
use crate::grid::Pos;
use crate::io::commands::Command;
use crate::io::frame::Frame;
use crate::io::key::Input;
use crate::players::route::Goal;
use crate::players::travel::Trip;

/// What comes after a key in a dialog.
pub enum Upshot {
    Stay,
    Close,
    /// Closes, and the key does what it does in the cave.
    Leave,
    /// Closes and acts. A trip that was under way goes on afterwards.
    Act(HuntAction, Option<Trip>),
    /// Acts and stays open, for what takes no turn.
    Jot(Vec<Deed>),
    Travel(Goal),
    Undo,
}

/// One mode of the hunt's screen. Its texts name keys in braces.
pub trait Dialog {
    /// `command` is the one that `input` gives, if it gives any.
    fn answer(&mut self, input: &Input, command: Option<Command>, view: &HuntView) -> Upshot;

    /// For row 0.
    fn prompt(&self, view: &HuntView) -> String;

    /// For the bottom row.
    fn keys(&self, view: &HuntView) -> String;

    /// Its name on the status row.
    fn label(&self) -> Option<&'static str> {
        None
    }

    /// Draws in place of the cave, and says whether it did.
    fn draw_instead(&self, _: &HuntView, _: &mut Frame) -> bool {
        false
    }

    /// A turn of a fight whose outcome is drawn in place of the present.
    fn foreseen(&self) -> Option<&Deed> {
        None
    }

    /// The cell of the cave that it points at.
    fn focus(&self) -> Option<Pos> {
        None
    }

    /// A few lines over the foot of the view. `teaches` while a newcomer is given the answers.
    fn note(&self, _: &HuntView, _teaches: bool) -> Option<String> {
        None
    }

    /// The room that a hint should be about, if not the cave as a whole.
    fn doubt(&self) -> Option<Room> {
        None
    }
}
