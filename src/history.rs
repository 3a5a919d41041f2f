//! Undo, saving and scores, written once for all games.

mod any;
mod autosave;
mod format;
pub mod scores;
mod store;
#[cfg(test)]
mod tests;
mod undo;

pub use any::AnySession;
pub use format::SaveError;
pub use store::{Store, Unfinished};

use crate::game::{Ending, Game, Progress};
use autosave::Autosave;
use format::Contents;
use scores::Score;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use undo::UndoStack;

/// Help that a score owns up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Cheat,
    Hint,
    Undo,
    Debug,
    Autopilot,
    /// `--layout`, or the same cave again.
    Layout,
}

/// All that a snapshot holds.
#[derive(Serialize, Deserialize)]
struct State<G> {
    game: G,
    undo: UndoStack,
    undos: u32,
    marks: BTreeSet<Mark>,
}

/// A line of the journal: one change to the state.
#[derive(Serialize, Deserialize)]
enum Entry<A> {
    Act(A),
    Undo,
    Mark(Mark),
}

/// A game being played, with its past and its save.
pub struct Session<G> {
    state: State<G>,
    save: Option<Autosave>,
    resigned: bool,
    /// The ending has been accepted, and scored.
    is_finished: bool,
    messages: std::collections::VecDeque<String>,
}

impl<G: Game> Session<G> {
    /// Without a store, nothing is saved or scored.
    pub fn new(game: G, store: Option<&Store>) -> Self {
        let save = store.map(|store| Autosave::new(store, game.progress().title));
        let state = State { game, undo: UndoStack::default(), undos: 0, marks: BTreeSet::new() };
        Self { state, save, resigned: false, is_finished: false, messages: Default::default() }
    }

    pub fn game(&self) -> &G {
        &self.state.game
    }

    /// All that the player knows.
    pub fn known(&self) -> G::Known<'_> {
        self.state.game.known()
    }

    /// The whole game with all that is hidden, once it is over and undo is no longer on offer.
    pub fn truth(&self) -> Option<&G> {
        (self.progress().ending.is_some() && !self.can_undo()).then_some(&self.state.game)
    }

    /// The whole game at any time, at the price of a mark on the score.
    pub fn reveal(&mut self, mark: Mark) -> &G {
        self.mark(mark);
        &self.state.game
    }

    /// A new game with the same options, or why there is none.
    pub fn another(&self, seed: u64, store: Option<&Store>) -> Result<Self, String> {
        Ok(Self::new(self.state.game.another(seed)?, store))
    }

    /// This very game from its start, where that is on offer. Its score says so.
    pub fn again(&self, store: Option<&Store>) -> Option<Self> {
        let mut session = Self::new(self.state.game.again()?, store);
        session.mark(Mark::Layout);
        Some(session)
    }

    pub fn progress(&self) -> Progress {
        let progress = self.game().progress();
        Progress {
            ending: progress.ending.or(self.resigned.then_some(Ending::Resigned)),
            ..progress
        }
    }

    pub fn undos(&self) -> u32 {
        self.state.undos
    }

    /// The action is in the save before this returns, and so before it is drawn.
    pub fn act(&mut self, action: &G::Action) -> Result<Vec<G::Event>, G::Refusal> {
        let events = self.state.act(action)?;
        self.record(&Entry::Act(action));
        Ok(events)
    }

    pub fn can_undo(&self) -> bool {
        !self.state.undo.is_empty()
            && !self.resigned
            && !self.is_finished
            && !self.progress().ending.is_some_and(Ending::is_win)
    }

    pub fn undo(&mut self) -> bool {
        let undone = self.can_undo() && self.state.undo();
        if undone {
            self.record(&Entry::Undo);
        }
        undone
    }

    pub fn mark(&mut self, mark: Mark) {
        if self.state.marks.insert(mark) && self.save.as_ref().is_some_and(Autosave::has_begun) {
            self.record(&Entry::Mark(mark));
        }
    }

    /// Keeps a line that the game has said, for after a quit and for the replay.
    pub fn remember(&mut self, line: &str) {
        self.messages.push_back(line.into());
        if self.messages.len() > 300 {
            self.messages.pop_front();
        }
    }

    /// The newest few hundred lines that were remembered, oldest first.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.messages.iter().map(String::as_str)
    }

    /// What the player should be told about the save, once each.
    pub fn take_notices(&mut self) -> Vec<String> {
        Vec::new()
    }

    pub fn resign(&mut self) {
        self.resigned = true;
    }

    fn record(&mut self, entry: &Entry<&G::Action>) {
        if let Some(save) = &mut self.save {
            save.record(&format::encode(entry), || format::encode(&self.state));
        }
    }

    /// Why the last move could not be saved, if it could not.
    pub fn save_trouble(&self) -> Option<&str> {
        self.save.as_ref()?.trouble()
    }

    /// Turns an ended game's save into a score. If that fails the save stays, to be tried again,
    /// unless the game was resigned: its save would play on.
    pub fn finish(&mut self) -> io::Result<()> {
        self.is_finished = true;
        let Some(save) = self.save.take().filter(Autosave::has_begun) else { return Ok(()) };
        let score = Score::new(self.progress(), self.state.undos, self.state.marks.clone());
        let scored = scores::add(save.store(), save.name(), &score);
        if scored.is_ok() || self.resigned {
            save.delete()?;
        }
        scored
    }

    /// Saves an unfinished game for later.
    pub fn close(&mut self) -> Closed {
        let Some(mut save) = self.save.take().filter(Autosave::has_begun) else {
            return Closed::NothingToSave;
        };
        let snapshot = || format::encode(&self.state);
        let Err(cause) = save.close(snapshot) else { return Closed::Saved };
        Closed::NotSaved {
            cause,
            rescued: autosave::rescue(self.progress().title, &snapshot()).ok(),
        }
    }

    fn read(contents: &Contents) -> Result<Self, SaveError> {
        let mut state: State<G> = format::decode(&contents.snapshot)?;
        if !state.game.restore() {
            return Err(SaveError::Impossible);
        }
        for entry in &contents.journal {
            let applied = match format::decode(entry)? {
                Entry::Act(action) => state.act(&action).is_ok(),
                Entry::Undo => state.undo(),
                Entry::Mark(mark) => {
                    state.marks.insert(mark);
                    true
                }
            };
            // Only a crash followed by an upgrade that changed a rule gets here.
            if !applied {
                break;
            }
        }
        Ok(Self {
            state,
            save: None,
            resigned: false,
            is_finished: false,
            messages: Default::default(),
        })
    }
}

#[derive(Debug)]
pub enum Closed {
    NothingToSave,
    Saved,
    /// `rescued` is a copy in the temporary folder.
    NotSaved {
        cause: String,
        rescued: Option<PathBuf>,
    },
}

impl<G: Game> State<G> {
    fn act(&mut self, action: &G::Action) -> Result<Vec<G::Event>, G::Refusal> {
        let level = self.game.progress().level;
        let before = self.game.is_undo_point(action).then(|| format::encode(&self.game));
        let events = self.game.act(action)?;
        if self.game.progress().level != level {
            self.undo = UndoStack::default();
        } else if let Some(before) = before {
            self.undo.push(before);
        }
        Ok(events)
    }

    fn undo(&mut self) -> bool {
        let earlier = self.undo.pop().and_then(|bytes| format::decode::<G>(&bytes).ok());
        let Some(game) = earlier.and_then(|mut game| game.restore().then_some(game)) else {
            return false;
        };
        self.game = game;
        self.undos = self.undos.saturating_add(1);
        self.marks.insert(Mark::Undo);
        true
    }
}
