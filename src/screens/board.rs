//! What one game supplies, so that playing, ending and replaying are written once for all.

use super::panels::Panel;
use super::screen::{Context, Outcome};
use crate::game::{Game, Progress};
use crate::history::Session;
use crate::io::frame::Frame;
use crate::io::key::Input;
use std::time::Duration;

/// All that the player knows of the game that the board `B` shows.
pub type Known<'a, B> = <<B as Board>::Game as Game>::Known<'a>;

/// One game's own 80x24 display, and its keys.
///
/// It is handed what the player knows. Only [`draw_truth`](Board::draw_truth) and the other
/// methods that take the game itself see more, and they are called once the game is over.
pub trait Board: Sized + 'static {
    type Game: Game;

    /// Sets up for a game that has just been started or resumed, or that a replay has jumped in.
    fn new(known: &Known<Self>, cx: &mut Context) -> Self;

    /// The first message of a new game.
    fn greeting(known: &Known<Self>) -> String;

    fn handle(
        &mut self,
        input: &Input,
        session: &mut Session<Self::Game>,
        cx: &mut Context,
    ) -> Outcome;

    /// Catches up with a change that it did not make: an undo, or a move of a replay.
    fn follow(&mut self, known: &Known<Self>, cx: &mut Context);

    fn after_undo(&mut self, known: &Known<Self>, cx: &mut Context) {
        self.follow(known, cx);
        cx.say("Undone.");
    }

    fn draw(&self, known: &Known<Self>, progress: &Progress, cx: &Context, frame: &mut Frame);

    /// Rows 1 to 21, with all that was hidden.
    fn draw_truth(&self, game: &Self::Game, cx: &Context, frame: &mut Frame);

    /// What to dock in a big terminal, the most wanted first. Recent messages are added to it.
    fn panels<'a>(&'a self, _: &'a Known<Self>) -> Vec<Panel<'a>> {
        Vec::new()
    }

    /// How the game came to its end, and its figures. The ending and the last messages are added.
    fn recap(game: &Self::Game) -> Vec<String>;

    /// Whether the truth has more to teach than the recap, and so is shown first.
    fn reveals_first(_: &Self::Game) -> bool {
        false
    }

    /// Lines for a friend who has yet to play the same game.
    fn boast(_: &Self::Game) -> Vec<String> {
        Vec::new()
    }

    /// How soon it wants a tick.
    fn pace(&self, _: &Context) -> Option<Duration> {
        None
    }

    /// Stops any automatic movement, and says whether there was some.
    fn interrupt(&mut self, _: &mut Context) -> bool {
        false
    }

    /// Whether letters are text at the moment, and not commands.
    fn is_typing(&self) -> bool {
        false
    }

    /// Whether a mode or a question is open, which Esc would close.
    fn heeds_escape(&self) -> bool;
}
