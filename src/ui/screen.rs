//! What a screen is, what all of them share, and what one can ask of the stack.

use super::commands::Command;
use super::game_list::{AnyPlayback, AnySession, GameList};
use super::keymap::Keymap;
use super::messages::Messages;
use super::settings::Settings;
use crate::history::{Closed, Store};
use crate::io::frame::{COLUMNS, Frame, ROWS};
use crate::io::key::{Input, Key};
use std::time::Duration;

/// Starts the game that a command line names, with a seed if one was given. It gives the game and
/// its warnings, or why there is none.
pub type Launcher = fn(&str, Option<u64>) -> Result<(Box<dyn AnySession>, Vec<String>), String>;

/// What every screen shares.
pub struct Context {
    pub games: GameList,
    pub settings: Settings,
    pub store: Option<Store>,
    pub messages: Messages,
    pub launch: Launcher,
    /// The columns and rows of the frame that screens draw on.
    pub window: (i16, i16),
    /// The player's keymap, without the keys that the top screen reads itself.
    keymap: Keymap,
}

impl Context {
    pub fn new(games: GameList, settings: Settings, store: Option<Store>) -> Self {
        Self {
            keymap: settings.keymap.clone(),
            games,
            settings,
            store,
            messages: Messages::default(),
            launch: |_, _| Err("no game can be started here".into()),
            window: (COLUMNS, ROWS),
        }
    }

    /// The keys that give commands on this screen. `settings.keymap` has all of the player's keys.
    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    /// Leaves the keys that `is_taken` accepts out of [`keymap`](Self::keymap), until the next call.
    pub fn set_keys_aside(&mut self, is_taken: impl Fn(Key) -> bool) {
        self.keymap = self.settings.keymap.without(is_taken);
    }

    /// Puts this screen's keys in place of command names in braces. Not for users' text.
    pub fn fill(&self, template: &str) -> String {
        self.keymap.fill(template)
    }

    /// The command that this input gives, if it is a key that has one.
    pub fn command(&self, input: &Input) -> Option<Command> {
        if let Input::Key(key) = *input { self.keymap().command(key) } else { None }
    }

    /// Says the program's own words, with keys in place of command names in braces.
    pub fn say(&mut self, template: &str) {
        self.messages.say(self.settings.keymap.fill(template));
    }
}

/// One layer of the stack. Only the top one gets input.
pub trait Screen {
    fn handle(&mut self, input: &Input, cx: &mut Context) -> Outcome;

    /// Draws onto a frame of at least 80x24.
    fn draw(&self, cx: &Context, frame: &mut Frame);

    /// Adapts to the window. It is called after each input, and when the window changes its size.
    fn fit(&mut self, _: &Context) {}

    /// The time until the screen wants `Input::Tick`. While this is `None` the program sleeps.
    fn pace(&self, _: &Context) -> Option<Duration> {
        None
    }

    /// Stops any automatic movement, and says whether there was some.
    fn interrupt(&mut self, _: &mut Context) -> bool {
        false
    }

    /// Whether the screen gives this key a meaning of its own, as a menu does to its letters.
    ///
    /// Such a key gives no command here, and prompts name another of that command's keys. So
    /// whatever the player has bound, a key does what the screen says that it does.
    fn takes_key(&self, _: Key) -> bool {
        false
    }

    /// Whether Esc has something to close here.
    fn uses_escape(&self) -> bool {
        true
    }

    /// Whether it covers only part of the screen below, which is then drawn first.
    fn is_see_through(&self) -> bool {
        false
    }

    /// Whether it takes a key that the screen above it has passed on.
    fn takes_passed(&self, _: Key) -> bool {
        true
    }

    /// Saves its game, if it has one.
    fn close(&mut self) -> Closed {
        Closed::NothingToSave
    }
}

/// A screen that fills the whole stack. The app builds it, so no screen has to know another.
pub enum Destination {
    /// With the seed for the game that is picked.
    Title(Option<u64>),
    Game(Box<dyn AnySession>),
    Replay(Box<dyn AnyPlayback>),
}

/// One thing that a screen asks for.
pub enum Effect {
    /// Covers the screen. Of several, the first is seen first.
    Open(Box<dyn Screen>),
    Close,
    /// Closes, and lets the screen below have the same key.
    PassOn,
    Go(Destination),
    /// Covers the screen with a replay.
    Watch(Box<dyn AnyPlayback>),
    /// Puts lines on the top row, the most urgent first.
    Warn(Vec<String>),
    /// Forgets the keys that were typed before the player could see what has just happened.
    DropTypeAhead,
    /// Lines to leave in the terminal when the program ends.
    Print(Vec<String>),
    Quit,
}

/// All that a screen asks for in answer to one input.
#[must_use]
#[derive(Default)]
pub struct Outcome(Vec<Effect>);

impl Outcome {
    /// Nothing but a new frame.
    pub const STAY: Outcome = Outcome(Vec::new());

    pub fn open(screen: impl Screen + 'static) -> Self {
        Effect::Open(Box::new(screen)).into()
    }

    pub fn and(mut self, more: impl Into<Outcome>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn effects(self) -> Vec<Effect> {
        self.0
    }
}

impl From<Effect> for Outcome {
    fn from(effect: Effect) -> Self {
        Self(vec![effect])
    }
}

impl<T: Into<Outcome>> From<Option<T>> for Outcome {
    fn from(maybe: Option<T>) -> Self {
        maybe.map_or(Outcome::STAY, T::into)
    }
}
