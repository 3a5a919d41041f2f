//! Whether a replay is whole and true. Unlike watching, this trusts no snapshot: it plays every
//! move from the first, and holds each snapshot and the outcome against what it finds.

use super::file::{Part, Replay};
use crate::game::Game;
use crate::history::format::{self, SaveError};
use crate::history::past::Past;
use crate::history::save::migrate;
use crate::history::step::{Mark, Stamp, Step};
use crate::history::timeline::Timeline;
use serde::Serialize;
use thiserror::Error;

/// What is known about a replay that has passed its check.
#[derive(Debug, PartialEq)]
pub struct Verification {
    pub moves: usize,
    pub rules: String,
    pub dealt: Provenance,
}

/// Whether a replay's first snapshot is what its seed deals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Provenance {
    FromSeed,
    /// Unknown: the game was begun before there were replays.
    BeforeRecording,
    /// Unknown: a file or a flag set up the start.
    ByHand,
}

/// Why a replay fails its check.
#[derive(Debug, Error)]
pub enum Discord {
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
}

impl Replay {
    pub(in crate::history) fn check_as<G: Game>(&self) -> Result<Verification, Discord> {
        if self.outline.has_lost_moves {
            return Err(Discord::LostMoves);
        }
        let game: G = self.game_at(&self.outline.parts[0])?;
        let now = game.rules();
        let other_rules =
            self.outline.parts.iter().map(|it| &it.opening.rules).find(|it| **it != now);
        match (self.play_through(game), other_rules) {
            (Ok(dealt), _) => Ok(Verification { moves: self.outline.moves, rules: now, dealt }),
            (Err(_), Some(then)) => Err(Discord::OtherRules { then: then.clone(), now }),
            (Err(discord), None) => Err(discord),
        }
    }

    fn play_through<G: Game>(&self, game: G) -> Result<Provenance, Discord> {
        let (dealt, first) = (self.dealt(&game)?, &self.outline.parts[0].opening);
        let past = Past { undos: first.undos, marks: first.marks.clone(), ..Past::default() };
        let mut timeline = Timeline { game, past };
        for (nth, part) in self.outline.parts.iter().enumerate() {
            if !is_same(&timeline.game, &self.game_at(part)?) {
                return Err(Discord::Snapshot(part.position));
            }
            for step in &self.steps_of(part)? {
                let number = timeline.past.moves as usize + 1;
                if !self.follow(step, &mut timeline, self.outline.parts.get(nth + 1))? {
                    return Err(Discord::Move(number));
                }
            }
        }
        let (score, past) = (self.score(), &timeline.past);
        let is_the_days = score.daily.is_none_or(|daily| daily.date.seed() == score.progress.seed);
        let is_true = (score.progress, score.undos) == (timeline.progress(), past.undos)
            && score.marks == past.marks
            && score.options == Some(timeline.game.options());
        (is_true && is_the_days).then_some(dealt).ok_or(Discord::Outcome)
    }

    /// An undo may go back to before the recording began, where only the next snapshot can follow.
    fn follow<G: Game>(
        &self,
        step: &Step,
        timeline: &mut Timeline<G>,
        next: Option<&Part>,
    ) -> Result<bool, SaveError> {
        let goes_further_back = timeline.past.undo.is_empty() && !self.epilogue.is_recorded_whole;
        match (step, next) {
            (Step::Undo(stamp), Some(next)) if goes_further_back => {
                timeline.undo_to(self.game_at(next)?);
                Ok(*stamp == Some(Stamp::of(&timeline.game)))
            }
            _ => Ok(timeline.follow(step)),
        }
    }

    fn dealt<G: Game>(&self, first: &G) -> Result<Provenance, Discord> {
        let dealt = first.another(first.progress().seed).ok();
        if dealt.as_ref().is_some_and(|dealt| is_same(dealt, first)) {
            return Ok(Provenance::FromSeed);
        }
        let is_by_hand = self.score().marks.contains(&Mark::Layout)
            || dealt.is_none_or(|dealt| dealt.options() != first.options());
        match self.epilogue.is_recorded_whole {
            false => Ok(Provenance::BeforeRecording),
            true if is_by_hand && first.progress().turns == 0 => Ok(Provenance::ByHand),
            true => Err(Discord::Start),
        }
    }
}

/// Compares all that is stored, which is far more than a digest covers.
fn is_same<G: Game>(played: &G, stored: &G) -> bool {
    let reread = migrate::game::<G>(format::SAVE.version, &format::encode(played));
    reread.is_ok_and(|played| format::encode(&played) == format::encode(stored))
}
