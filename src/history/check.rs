//! Whether a replay is whole and true. It plays every move from the first, and holds each snapshot
//! and the result against what it finds.
//!
//! One kind of snapshot may have to be trusted. How levels are dealt can change between releases,
//! so where today's dealer gives another level, the check takes the one that the replay holds, and
//! says so. It cannot tell an older dealer's level from a forged one.

use super::format::{self, SaveError};
use super::migrate;
use super::replay::Replay;
use super::scores::LONGEST_KILLER;
use super::timeline::{Mark, Past, Stamp, Step, Timeline};
use crate::game::{Game, Title};
use crate::text;
use serde::Serialize;
use thiserror::Error;

/// What is known about a replay that has passed its check.
#[derive(Debug, PartialEq)]
pub struct Verification {
    pub moves: usize,
    pub rules: String,
    pub start: Start,
    /// The levels or caves that today's dealer does not deal, in the order of arrival.
    pub not_dealt_again: Vec<i32>,
}

/// Where a replay's levels came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Start {
    /// Every one is what the seed deals.
    FromSeed,
    /// Unknown: the game was begun before there were replays.
    BeforeRecording,
    /// Unknown: a file or a flag set up the first.
    ByHand,
    /// Unknown: some are not what the seed deals today.
    AsRecorded,
}

/// Why a replay fails its check.
#[derive(Debug, Error)]
pub enum ReplayError {
    #[error(transparent)]
    Unreadable(#[from] SaveError),
    #[error("some of its moves are missing")]
    LostMoves,
    #[error("it was played by the rules \"{then}\", and does not come out the same by \"{now}\"")]
    OtherRules { then: String, now: String },
    #[error("its start is not what its seed deals")]
    Start,
    #[error("move {0} does not lead where the replay says")]
    Move(usize),
    #[error("its snapshot after move {0} is not what the moves lead to")]
    Snapshot(usize),
    #[error("its result is not what the moves lead to")]
    Outcome,
    /// No fault was found in the other moves.
    #[error(
        "level {} cannot be dealt again, and the replay does not hold the start of each, so {} \
         cannot be checked",
        text::joined(.levels, ", "),
        text::count(*.moves, "move")
    )]
    UncheckedMoves { levels: Vec<i32>, moves: usize },
}

/// Plays every move, to see that the replay is whole and true.
pub fn verify<G: Game>(replay: &Replay) -> Result<Verification, ReplayError> {
    if replay.index.has_lost_moves {
        return Err(ReplayError::LostMoves);
    }
    let game: G = replay.game_at(0)?;
    let now = game.rules();
    let opening = &replay.index.chapters[0].opening;
    let past = Past { undos: opening.undos, marks: opening.marks.clone(), ..Past::default() };
    let mut checker = Checker {
        replay,
        timeline: Timeline { game, past },
        has_every_undo_state: replay.result.is_recorded_whole,
        not_dealt_again: Vec::new(),
        unchecked_moves: 0,
    };
    let start = checker.check_all().map_err(|error| {
        match replay.index.chapters.iter().find(|chapter| chapter.opening.rules != now) {
            Some(chapter) => {
                ReplayError::OtherRules { then: chapter.opening.rules.clone(), now: now.clone() }
            }
            None => error,
        }
    })?;
    let Checker { not_dealt_again, unchecked_moves, .. } = checker;
    if unchecked_moves > 0 {
        return Err(ReplayError::UncheckedMoves {
            levels: not_dealt_again,
            moves: unchecked_moves,
        });
    }
    Ok(Verification { moves: replay.index.moves, rules: now, start, not_dealt_again })
}

/// A check that is under way.
struct Checker<'a, G> {
    replay: &'a Replay,
    timeline: Timeline<G>,
    /// False if an undo may go back to a state that the check has not played through.
    has_every_undo_state: bool,
    not_dealt_again: Vec<i32>,
    unchecked_moves: usize,
}

impl<G: Game> Checker<'_, G> {
    fn check_all(&mut self) -> Result<Start, ReplayError> {
        let start = self.check_start()?;
        // The last chapter is only a snapshot.
        for chapter in 0..self.replay.index.chapters.len() - 1 {
            self.check_chapter(chapter)?;
        }
        self.check_result()?;
        if start == Start::FromSeed && !self.not_dealt_again.is_empty() {
            return Ok(Start::AsRecorded);
        }
        Ok(start)
    }

    /// In the dungeon and the cave a seed keeps its game for good, so another deal is a forgery.
    fn may_deal_differently(&self) -> bool {
        !matches!(self.replay.title, Title::Dungeon | Title::Cave)
    }

    fn check_start(&mut self) -> Result<Start, ReplayError> {
        let first = &self.timeline.game;
        let progress = first.progress();
        let dealt = first.another(progress.seed).ok();
        if dealt.as_ref().is_some_and(|dealt| is_same(dealt, first)) {
            return Ok(Start::FromSeed);
        }
        if !self.replay.result.is_recorded_whole {
            return Ok(Start::BeforeRecording);
        }
        if progress.turns > 0 {
            return Err(ReplayError::Start);
        }
        let has_layout = self.replay.score().marks.contains(&Mark::Layout);
        match dealt {
            Some(dealt) if !has_layout && dealt.options() == first.options() => {
                if !self.may_deal_differently() || dealt.progress() != progress {
                    return Err(ReplayError::Start);
                }
                self.not_dealt_again.push(progress.level);
                Ok(Start::AsRecorded)
            }
            _ => Ok(Start::ByHand),
        }
    }

    /// Plays a chapter's steps, and compares where they lead with the next chapter's snapshot.
    fn check_chapter(&mut self, chapter: usize) -> Result<(), ReplayError> {
        let index = &self.replay.index;
        let (mut position, end) = (index.starts[chapter], index.starts[chapter + 1]);
        let steps = index.chapters[chapter].steps()?;
        for (number, step) in steps.iter().enumerate() {
            position += usize::from(step.is_move());
            let level = self.timeline.game.progress().level;
            let agrees = self.follow(step, chapter)?;
            let arrival = step.stamp().filter(|stamp| stamp.level != level);
            match arrival {
                Some(stamp)
                    if self.may_deal_differently() && self.differs_at_most_in_deal(stamp) =>
                {
                    if position == end {
                        self.take_new_level(stamp, chapter + 1)?;
                    } else if !agrees {
                        self.not_dealt_again.push(stamp.level);
                        return self.skip(&steps[number + 1..], stamp.level, chapter + 1);
                    }
                }
                _ if !agrees => return Err(ReplayError::Move(position)),
                _ => {}
            }
        }
        if !is_same(&self.timeline.game, &self.replay.game_at(chapter + 1)?) {
            return Err(ReplayError::Snapshot(end));
        }
        Ok(())
    }

    /// An undo to a state that the check has not played through is taken from the next snapshot.
    fn follow(&mut self, step: &Step, chapter: usize) -> Result<bool, SaveError> {
        match step {
            Step::Undo(stamp)
                if self.timeline.past.undo.is_empty() && !self.has_every_undo_state =>
            {
                self.timeline.undo_to(self.replay.game_at(chapter + 1)?);
                Ok(*stamp == Stamp::of(&self.timeline.game))
            }
            _ => Ok(self.timeline.follow(step)),
        }
    }

    /// Whether the move just played led to the turn, the level and the kills that were recorded.
    fn differs_at_most_in_deal(&self, recorded: Stamp) -> bool {
        Stamp { digest: recorded.digest, ..Stamp::of(&self.timeline.game) } == recorded
    }

    /// Goes on in the level that `chapter` begins with, if today's dealer has dealt another.
    fn take_new_level(&mut self, recorded: Stamp, chapter: usize) -> Result<(), ReplayError> {
        let held: G = self.replay.game_at(chapter)?;
        let played = &self.timeline.game;
        if Stamp::of(&held) != recorded
            || held.progress() != played.progress()
            || held.options() != played.options()
            || held.rules() != played.rules()
        {
            return Err(ReplayError::Snapshot(self.replay.index.starts[chapter]));
        }
        if !is_same(played, &held) {
            self.not_dealt_again.push(recorded.level);
            self.timeline.game = held;
        }
        Ok(())
    }

    /// Passes over the moves from a level's start, which the replay does not hold, to the snapshot
    /// of `chapter`. A replay that whomp 0.1.0 recorded has no snapshot at each arrival.
    fn skip(&mut self, steps: &[Step], mut level: i32, chapter: usize) -> Result<(), ReplayError> {
        for step in steps {
            let Some(stamp) = step.stamp() else {
                let _ = self.timeline.follow(step);
                continue;
            };
            self.unchecked_moves += 1;
            if stamp.level != level {
                level = stamp.level;
                self.not_dealt_again.push(level);
            }
            if matches!(step, Step::Undo(_)) {
                self.timeline.undo_to(self.replay.game_at(chapter)?);
            }
        }
        self.timeline.game = self.replay.game_at(chapter)?;
        self.has_every_undo_state = false;
        Ok(())
    }

    fn check_result(&self) -> Result<(), ReplayError> {
        let (score, past) = (self.replay.score(), &self.timeline.past);
        // The score's text was made printable when it was read.
        let options = self.timeline.game.options();
        let options = options.iter().map(|word| text::printable(word)).collect();
        let killer = self.timeline.game.killer().map(|name| text::fit(&name, LONGEST_KILLER));
        // Scores from 0.1.0 name neither the deepest level nor the killer.
        let is_true = score.progress == self.timeline.progress()
            && (score.deepest.is_none() || score.deepest == self.timeline.game.deepest())
            && (score.killer.is_none() || score.killer == killer)
            && score.undos == past.undos
            && score.marks == past.marks
            && score.scorecard == self.timeline.game.scorecard()
            && score.options == Some(options)
            && score.daily.is_none_or(|daily| daily.date.seed() == score.progress.seed);
        if is_true { Ok(()) } else { Err(ReplayError::Outcome) }
    }
}

/// Compares all that is stored, which is far more than a digest covers.
fn is_same<G: Game>(played: &G, stored: &G) -> bool {
    let reread = migrate::game::<G>(format::SAVE.version, &format::encode(played));
    reread.is_ok_and(|played| format::encode(&played) == format::encode(stored))
}
