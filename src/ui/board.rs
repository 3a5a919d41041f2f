//! What each game supplies, so that playing, ending and replaying are written once for all of them.

use super::panels::{Panel, PanelClick};
use super::screen::{Context, Outcome};
use super::walk::{Camera, Walk};
use crate::events::trace::{Moment, Name};
use crate::game::{Game, Progress};
use crate::grid::Rect;
use crate::history::Session;
use crate::io::frame::Frame;
use crate::io::key::{Input, Key};

/// All that the player knows of the game that the board `B` shows.
pub type Known<'a, B> = <<B as Board>::Game as Game>::Known<'a>;

/// One game's own display and keys. A board is not a screen: [`Play`](super::play::Play)
/// shows it while the game is played, and `Viewer` in a replay.
///
/// It is given only what the player knows. The methods that take the game itself see more, and
/// are called once the game is over.
pub trait Board: Sized + 'static {
    type Game: Game;

    /// The moves a second that a replay starts at.
    const REPLAY_SPEED: u32 = 16;

    /// The keys that the game always reads itself, whatever they are bound to.
    const OWN_KEYS: &'static [Key] = &[];

    /// Sets up for a game that has just been started or resumed.
    fn new(known: &Known<Self>, cx: &mut Context) -> Self;

    /// The first message of a new game.
    fn greeting(known: &Known<Self>) -> String;

    /// Turns an input into an action, plays it, and tells the player of the events.
    fn handle(
        &mut self,
        input: &Input,
        session: &mut Session<Self::Game>,
        cx: &mut Context,
    ) -> Outcome;

    /// Catches up with a change that the board did not make: an undo, or a move of a replay.
    fn follow(&mut self, known: &Known<Self>, cx: &mut Context);

    fn after_undo(&mut self, known: &Known<Self>, cx: &mut Context) {
        self.follow(known, cx);
        cx.say("Undone.");
    }

    /// The walking state, in a game that is played on foot. It tells the screen whether a mode is
    /// open, and whether the player is moving automatically.
    fn walk(&self) -> Option<&Walk<Self::Game>> {
        None
    }

    fn walk_mut(&mut self) -> Option<&mut Walk<Self::Game>> {
        None
    }

    /// The part of the level that is on screen, in a game that is played on foot.
    fn camera(&self) -> Option<Camera> {
        self.walk().map(|walk| walk.camera)
    }

    /// The cells that the level lies within, if its view should grow to fill a big window. Without
    /// them the board is 80x24, and has the assignment's view of 80x21.
    fn extent(_: &Known<Self>) -> Option<Rect> {
        None
    }

    /// Whether a line of text is being typed. Letters are then text, and not commands.
    fn is_typing(&self) -> bool {
        false
    }

    fn draw(&self, known: &Known<Self>, progress: &Progress, cx: &Context, frame: &mut Frame);

    /// Draws the view with all that was hidden.
    fn draw_truth(&self, game: &Self::Game, cx: &Context, frame: &mut Frame);

    /// In a game that is not played on foot, draws rows 1 to 21 as they stood at one moment of a
    /// turn, with nothing hidden and with the `actor` highlighted.
    fn draw_moment(_: &Known<Self>, _: &Moment, _actor: Name, _: &mut Frame) {}

    /// The panels for a big terminal, the most useful first. Recent messages are added to them.
    fn panels<'a>(&'a self, _: &'a Known<Self>) -> Vec<Panel<'a>> {
        Vec::new()
    }

    /// Answers a click on one of those panels.
    fn click_panel(
        &mut self,
        _: &PanelClick,
        _: &mut Session<Self::Game>,
        _: &mut Context,
    ) -> Outcome {
        Outcome::STAY
    }

    /// How the game came to its end, and its figures. The last messages are added to these lines.
    fn recap(&self, game: &Self::Game) -> Vec<String>;

    /// Whether the revealed map has more to teach than the recap, and so is shown first.
    fn reveals_first(_: &Self::Game) -> bool {
        false
    }

    /// Lines to paste to a friend who has yet to play the same game.
    fn share_lines(_: &Self::Game) -> Vec<String> {
        Vec::new()
    }
}
