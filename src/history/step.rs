//! One change to a session, as journals and replays store it.

use crate::game::{Digest, Ending, Game};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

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
}

impl Mark {
    pub fn name(self) -> &'static str {
        ["cheat", "hint", "undo", "debug", "autopilot", "layout", "retry"][self as usize]
    }
}

/// One change to a session. Acts and undos are the moves, and all have a stamp but those of format 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    /// The action stays encoded, so that one which today's rules lack spoils only its own step.
    Act(ByteBuf, Option<Stamp>),
    Undo(Option<Stamp>),
    Mark(Mark),
    Said(String),
    Resign,
}

impl Step {
    pub fn is_move(&self) -> bool {
        matches!(self, Step::Act(..) | Step::Undo(_))
    }

    pub fn stamp(&self) -> Option<Stamp> {
        match self {
            Step::Act(_, stamp) | Step::Undo(stamp) => *stamp,
            Step::Mark(_) | Step::Said(_) | Step::Resign => None,
        }
    }
}

/// What a move led to. It shows whether the move still does, and where a game stands without
/// playing it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredStamp", into = "StoredStamp")]
pub struct Stamp {
    pub digest: u32,
    pub turns: u32,
    pub level: i32,
    pub kills: u32,
    pub ending: Option<Ending>,
}

/// Without field names, which would be most of a journal.
type StoredStamp = (u32, u32, i32, u32, Option<Ending>);

impl Stamp {
    pub fn of(game: &impl Game) -> Self {
        let (progress, mut digest) = (game.progress(), Digest::default());
        game.digest(&mut digest);
        (digest.finish(), progress.turns, progress.level, progress.kills, progress.ending).into()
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
