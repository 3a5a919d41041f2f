//! Modes: the states of a walking game in which keys do something other than move you, such as a
//! cursor, a menu, the chart or a question.

use super::page::Page;
use super::screen::Context;
use super::walk::Camera;
use crate::game::Game;
use crate::grid::Dir;
use crate::io::frame::Frame;
use crate::io::key::{Input, Key};
use crate::travel::route::Goal;
use std::time::Duration;

/// After this long with no input, no key is held down. X11 starts to repeat a key after 660 ms.
pub const TIME_TO_LET_GO: Duration = Duration::from_millis(750);

/// One mode of the game `G`. At most one is open, and it gets the input before the game does.
///
/// A mode cannot change the game. It sees what the player knows, and says in its [`Reply`] what
/// should happen.
pub trait Mode<G: Game + 'static> {
    fn handle(
        &mut self,
        input: &Input,
        view: &G::Known<'_>,
        camera: &mut Camera,
        cx: &mut Context,
    ) -> Reply<G>;

    /// The text to show around the level.
    fn caption(&self, view: &G::Known<'_>, camera: &Camera, cx: &Context) -> Caption;

    /// Draws over the level, which is already on the frame.
    fn draw(&self, _: &G::Known<'_>, _: &Camera, _: &Context, _: &mut Frame) {}

    /// How long the keyboard must be quiet before the mode gets `Input::Tick`, if it wants one.
    fn pace(&self) -> Option<Duration> {
        None
    }

    /// Whether the mode gives this key a meaning of its own, as a menu does to its letters.
    /// See [`Screen::takes_key`](super::screen::Screen::takes_key).
    fn takes_key(&self, _: Key) -> bool {
        false
    }
}

/// What should happen after a key. Every reply closes the mode, except the two that say they stay.
pub enum Reply<G: Game + 'static> {
    Stay,
    Close,
    /// The input does what it would do with no mode open.
    Pass,
    Act(G::Action),
    /// For actions that take no turn, such as pencil marks.
    ActAndStay(Vec<G::Action>),
    Undo,
    Travel(Goal),
    Run(Dir),
    Open(Box<dyn Mode<G>>),
    Show(Page),
    Say(String),
}

impl<G: Game + 'static> Reply<G> {
    pub fn open(mode: impl Mode<G> + 'static) -> Self {
        Reply::Open(Box::new(mode))
    }
}

/// The text around the level. Wherever a part is `None`, the game shows its usual text.
#[derive(Default)]
pub struct Caption {
    /// For the top row, in place of the messages. It is shown as it is, so it may hold users' text.
    pub prompt: Option<String>,
    /// For the bottom row, with commands named in braces.
    pub keys: Option<String>,
    /// The mode's name, for the status row.
    pub label: Option<&'static str>,
    /// A few lines over the foot of the level, with commands named in braces.
    pub note: Option<String>,
}

impl Caption {
    pub fn new(prompt: impl Into<String>, keys: impl Into<String>) -> Self {
        Self { prompt: Some(prompt.into()), keys: Some(keys.into()), ..Self::default() }
    }

    pub fn labelled(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub fn with_note(self, note: Option<String>) -> Self {
        Self { note, ..self }
    }
}
