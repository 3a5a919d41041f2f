//! A game with its past, and the steps that change the two.
//!
//! Resuming a save, watching a replay and checking one all take their steps through
//! [`Timeline::follow`].

use super::{format, migrate};
use crate::game::{Digest, Ending, Game, Progress};
use crate::text;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::{BTreeSet, VecDeque};

const MESSAGES_KEPT: usize = 300;
/// Every snapshot holds the undo stack, so it may not grow for ever.
const MAX_UNDOS: usize = 1000;

/// A kind of help that the player has used, which the score then lists.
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
    /// Not the first try at a daily hunt.
    Retry,
    /// Another game in this home has shown the same cave or level.
    Seen,
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Mark::Cheat => "cheat",
            Mark::Hint => "hint",
            Mark::Undo => "undo",
            Mark::Debug => "debug",
            Mark::Autopilot => "autopilot",
            Mark::Layout => "layout",
            Mark::Retry => "retry",
            Mark::Seen => "seen",
        }
    }
}

/// One change to a session, as saves and replays store it. Acts and undos are the *moves*.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    /// The action stays encoded, so that one which today's rules lack spoils only its own step.
    Act(ByteBuf, Stamp),
    Undo(Stamp),
    Mark(Mark),
    Said(String),
    /// The player gives up, or accepts a death that could have been undone.
    Resign,
}

impl Step {
    pub fn is_move(&self) -> bool {
        self.stamp().is_some()
    }

    pub fn stamp(&self) -> Option<Stamp> {
        match self {
            Step::Act(_, stamp) | Step::Undo(stamp) => Some(*stamp),
            Step::Mark(_) | Step::Said(_) | Step::Resign => None,
        }
    }
}

/// A summary of the state that a move led to. It shows whether the move still leads there, and
/// where a saved game stands without playing it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredStamp", into = "StoredStamp")]
pub struct Stamp {
    pub digest: u32,
    pub turns: u32,
    pub level: i32,
    pub kills: u32,
    pub ending: Option<Ending>,
}

/// A stamp is stored without field names, which would take most of a save's room.
type StoredStamp = (u32, u32, i32, u32, Option<Ending>);

impl Stamp {
    pub fn of(game: &impl Game) -> Self {
        let mut digest = Digest::default();
        game.digest(&mut digest);
        let Progress { turns, level, kills, ending, .. } = game.progress();
        Self { digest: digest.finish(), turns, level, kills, ending }
    }
}

impl From<StoredStamp> for Stamp {
    fn from((digest, turns, level, kills, ending): StoredStamp) -> Self {
        Self { digest, turns, level, kills, ending }
    }
}

impl From<Stamp> for StoredStamp {
    fn from(Stamp { digest, turns, level, kills, ending }: Stamp) -> Self {
        (digest, turns, level, kills, ending)
    }
}

/// The encoded states that undo can go back to. Only the latest is whole. Each of the others is
/// compressed against the one after it, so it costs little more than what changed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct UndoStack {
    latest: Option<ByteBuf>,
    earlier: VecDeque<Vec<ByteBuf>>,
    /// The save format of each state, the latest last. The oldest states may have no entry.
    #[serde(default)]
    formats: VecDeque<u32>,
}

impl UndoStack {
    pub fn is_empty(&self) -> bool {
        self.latest.is_none()
    }

    pub fn push(&mut self, state: Vec<u8>) {
        if let Some(before) = &self.latest {
            self.earlier.push_back(format::pack_against(before, &state));
        }
        self.latest = Some(state.into());
        self.formats.push_back(format::SAVE.version);
        if self.earlier.len() >= MAX_UNDOS {
            self.earlier.pop_front();
        }
        if self.formats.len() > self.earlier.len() + 1 {
            self.formats.pop_front();
        }
    }

    /// The latest state's save format, and the state.
    pub fn peek(&self) -> Option<(u32, &[u8])> {
        let version = self.formats.back().copied().unwrap_or(migrate::OLDEST_FORMAT);
        Some((version, self.latest.as_ref()?))
    }

    pub fn pop(&mut self) -> Option<Vec<u8>> {
        let state = self.latest.take()?.into_vec();
        if let Some(packed) = self.earlier.pop_back() {
            self.latest = format::unpack_against(&packed, &state).ok().map(ByteBuf::from);
        }
        self.formats.pop_back();
        Some(state)
    }
}

/// All that steps change, apart from the game itself.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Past {
    pub undo: UndoStack,
    pub undos: u32,
    pub marks: BTreeSet<Mark>,
    #[serde(default)]
    pub messages: VecDeque<String>,
    /// Acts and undos since recording began.
    #[serde(default)]
    pub moves: u32,
    #[serde(default)]
    pub has_resigned: bool,
}

impl Past {
    fn remember(&mut self, line: &str) {
        if self.messages.len() >= MESSAGES_KEPT {
            self.messages.pop_front();
        }
        self.messages.push_back(text::printable(line));
    }
}

/// A game and its past.
pub struct Timeline<G> {
    pub game: G,
    pub past: Past,
}

impl<G: Game> Timeline<G> {
    pub fn progress(&self) -> Progress {
        let mut progress = self.game.progress();
        if progress.ending.is_none() && self.past.has_resigned {
            progress.ending = Some(Ending::Resigned);
        }
        progress
    }

    pub fn act(&mut self, action: &G::Action) -> Result<Vec<G::Event>, G::Refusal> {
        let level = self.game.progress().level;
        let before = self.game.is_undo_point(action).then(|| format::encode(&self.game));
        let events = self.game.act(action)?;
        if self.game.progress().level != level {
            self.past.undo = UndoStack::default();
        } else if let Some(before) = before {
            self.past.undo.push(before);
        }
        self.past.moves = self.past.moves.saturating_add(1);
        Ok(events)
    }

    pub fn can_undo(&self) -> bool {
        !self.past.undo.is_empty()
            && !self.past.has_resigned
            && !self.game.progress().ending.is_some_and(Ending::is_win)
    }

    /// False if there is nothing to undo or the earlier state cannot be read. Nothing changes then.
    pub fn undo(&mut self) -> bool {
        if !self.can_undo() {
            return false;
        }
        let Some((version, bytes)) = self.past.undo.peek() else { return false };
        let Ok(game) = migrate::game(version, bytes) else { return false };
        self.past.undo.pop();
        self.undo_to(game);
        true
    }

    /// Counts an undo that comes back to this state.
    pub fn undo_to(&mut self, mut game: G) {
        game.keep_through_undo(&self.game);
        self.game = game;
        self.past.undos = self.past.undos.saturating_add(1);
        self.past.moves = self.past.moves.saturating_add(1);
        self.past.marks.insert(Mark::Undo);
    }

    /// Takes a stored step, and says whether it led where it once did. If not, the game is in a
    /// state that the player never saw, and must not be shown or saved.
    #[must_use]
    pub fn follow(&mut self, step: &Step) -> bool {
        match step {
            Step::Act(action, stamp) => {
                let Ok(action) = format::decode(action) else { return false };
                return self.act(&action).is_ok() && Stamp::of(&self.game) == *stamp;
            }
            Step::Undo(stamp) => return self.undo() && Stamp::of(&self.game) == *stamp,
            Step::Mark(mark) => _ = self.past.marks.insert(*mark),
            Step::Said(line) => self.past.remember(line),
            Step::Resign => self.past.has_resigned = true,
        }
        true
    }
}
