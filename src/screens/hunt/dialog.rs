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

/// What a dialog puts around the cave. Its texts name keys in braces.
#[derive(Default)]
pub struct Caption {
    /// For row 0.
    pub prompt: String,
    /// For the bottom row.
    pub keys: String,
    /// Its name on the status row.
    pub label: Option<&'static str>,
    /// A few lines over the foot of the view.
    pub note: Option<String>,
    /// The cell of the cave that it points at.
    pub focus: Option<Pos>,
    /// A turn of a fight whose outcome is drawn in place of the present.
    pub foreseen: Option<Deed>,
}

impl Caption {
    pub fn new(prompt: impl Into<String>, keys: impl Into<String>) -> Self {
        Self { prompt: prompt.into(), keys: keys.into(), ..Self::default() }
    }
}

/// One mode of the hunt's screen.
pub trait Dialog {
    /// `command` is the one that `input` gives, if it gives any.
    fn answer(&mut self, input: &Input, command: Option<Command>, view: &HuntView) -> Upshot;

    /// `teaches` while a newcomer is given the answers.
    fn caption(&self, view: &HuntView, teaches: bool) -> Caption;

    /// Draws in place of the cave, and says whether it did.
    fn draw_instead(&self, _: &HuntView, _: &mut Frame) -> bool {
        false
    }

    /// The room that a hint should be about, if not the cave as a whole.
    fn doubt(&self) -> Option<Room> {
        None
    }
}
