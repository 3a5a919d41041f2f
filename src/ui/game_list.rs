//! How the screens reach a game whose type they do not know.
//!
//! A save or a replay says which game it holds only once it is read. So each game has a
//! [`GameRow`] of functions that are made for its type, and the file's [`Title`] picks the row.
//! The list itself is [`GAMES`](crate::games::GAMES).

use super::board::Board;
use super::help::Help;
use super::opening::Opening;
use super::play::Play;
use super::screen::{Context, Outcome};
use super::viewer::Viewer;
use crate::game::{Game, Progress, Title};
use crate::history::replay::{self, Playback, Replay, ReplayError, Verification};
use crate::history::scores::Score;
use crate::history::{LockedSave, SaveError, SaveFile, Session, Store};
use std::path::Path;

/// What a game supplies to get its row in the list.
pub trait Listed: Game + 'static {
    type Board: Board<Game = Self>;
    const TITLE: Title;
    const MENU: MenuItem;
    const HELP: Help;
    /// What a new game shows before its first move.
    const OPENING: Option<Opening> = None;

    /// What the title screen should suggest to a player with these scores, with commands named in
    /// braces.
    fn suggestion(_: &[Score]) -> Option<String> {
        None
    }
}

/// One line of the title screen's menu. Its place there gives it its number.
pub struct MenuItem {
    pub name: &'static str,
    pub section: Section,
    /// The first is the one that the menu opens on.
    pub variants: &'static [Variant],
}

/// The parts of the menu, from the top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    OurGames,
    Assignments,
    Unfinished,
}

/// One way to start a game.
pub struct Variant {
    pub name: &'static str,
    /// Its words on the command line. A score counts towards its record if it has the same ones.
    pub command: &'static str,
    /// What it is, in at most 33 columns.
    pub about: &'static str,
}

impl Variant {
    pub const fn new(name: &'static str, command: &'static str, about: &'static str) -> Self {
        Self { name, command, about }
    }
}

/// A session of any game.
pub trait AnySession {
    fn progress(&self) -> Progress;

    /// See [`Session::take_notices`].
    fn take_notices(&mut self) -> Vec<String>;

    /// Opens the screen that plays it.
    fn play(self: Box<Self>, cx: &mut Context) -> Outcome;
}

impl<G: Listed> AnySession for Session<G> {
    fn progress(&self) -> Progress {
        Session::progress(self)
    }

    fn take_notices(&mut self) -> Vec<String> {
        Session::take_notices(self)
    }

    fn play(self: Box<Self>, cx: &mut Context) -> Outcome {
        Play::start(*self, cx)
    }
}

impl<G: Listed> From<Session<G>> for Box<dyn AnySession> {
    fn from(session: Session<G>) -> Self {
        Box::new(session)
    }
}

/// A playback of any game.
pub trait AnyPlayback {
    /// Opens the screen that shows it.
    fn watch(self: Box<Self>, cx: &mut Context) -> Outcome;
}

impl<G: Listed> AnyPlayback for Playback<G> {
    fn watch(self: Box<Self>, cx: &mut Context) -> Outcome {
        Viewer::<G::Board>::open(*self, cx)
    }
}

/// A session, or why its save does not open.
type Opened = Result<Box<dyn AnySession>, SaveError>;

/// One game in the list.
pub struct GameRow {
    pub title: Title,
    pub menu: MenuItem,
    pub help: Help,
    pub suggestion: fn(&[Score]) -> Option<String>,
    resume: fn(&Store, LockedSave) -> Opened,
    read: fn(&SaveFile) -> Opened,
    playback: fn(Replay) -> Result<Box<dyn AnyPlayback>, SaveError>,
    verify: fn(&Replay) -> Result<Verification, ReplayError>,
}

impl GameRow {
    pub const fn of<G: Listed>() -> Self {
        Self {
            title: G::TITLE,
            menu: G::MENU,
            help: G::HELP,
            suggestion: G::suggestion,
            resume: |store, save| Ok(Box::new(Session::<G>::resume(store, save)?)),
            read: |file| Ok(Box::new(Session::<G>::read(file)?)),
            playback: |replay| Ok(Box::new(Playback::<G>::new(replay)?)),
            verify: replay::verify::<G>,
        }
    }
}

/// A row for every [`Title`].
#[derive(Clone, Copy)]
pub struct GameList(pub &'static [GameRow]);

impl GameList {
    pub fn rows(self) -> &'static [GameRow] {
        self.0
    }

    pub fn row(self, title: Title) -> &'static GameRow {
        self.0.iter().find(|row| row.title == title).expect("every title has a row")
    }

    /// Takes a save for this process alone, and goes on writing to it.
    pub fn resume(self, store: &Store, path: &Path) -> Opened {
        let save = LockedSave::open(store, path)?;
        (self.row(save.file.title).resume)(store, save)
    }

    /// Reads a save's bytes. Nothing is saved from then on.
    pub fn parse_save(self, bytes: &[u8]) -> Opened {
        let file = SaveFile::parse(bytes)?;
        (self.row(file.title).read)(&file)
    }

    /// The replay, ready to be watched from its start.
    pub fn playback(self, replay: Replay) -> Result<Box<dyn AnyPlayback>, SaveError> {
        (self.row(replay.title()).playback)(replay)
    }

    /// Plays every move, to see that the replay is whole and true.
    pub fn verify(self, replay: &Replay) -> Result<Verification, ReplayError> {
        (self.row(replay.title()).verify)(replay)
    }
}
