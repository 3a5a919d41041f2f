//! Reads a replay: chapters, and then the outcome. Replays come from other people, so all that is
//! in one has a limit, and its text is made safe to print.

use super::chapter::{Chapter, Opening};
use crate::game::{Game, Title};
use crate::history::format::{self, SaveError};
use crate::history::save::migrate;
use crate::history::scores::Score;
use crate::history::step::Step;
use crate::text;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::ops::Range;
use std::path::Path;

pub const SIZE_LIMIT: usize = 20 << 20;
const MOST_STEPS: usize = 2_000_000;

/// The last record of a replay.
#[derive(Serialize, Deserialize)]
pub struct Epilogue {
    pub score: Score,
    /// False for a game that was begun before there were replays.
    pub is_recorded_whole: bool,
}

/// A finished game's recording, of whichever game.
pub struct Replay {
    pub title: Title,
    /// Never empty. The last has no steps.
    pub(super) parts: Vec<Part>,
    pub(super) steps: Vec<Step>,
    /// Where each move is among the steps.
    pub(super) moves: Vec<usize>,
    pub(super) epilogue: Epilogue,
    /// Whether moves are missing before the first part.
    pub(super) has_lost_moves: bool,
}

/// A chapter that has been read.
pub(super) struct Part {
    pub opening: Opening,
    /// How many of the replay's moves come before it.
    pub position: usize,
    pub steps: Range<usize>,
    snapshot: Vec<ByteBuf>,
    /// The part that its snapshot is packed against.
    base: Option<usize>,
}

impl Replay {
    pub fn bytes_of(path: &Path) -> Result<Vec<u8>, SaveError> {
        Ok(text::read_bytes(path, SIZE_LIMIT)?)
    }

    pub fn read(path: &Path) -> Result<Self, SaveError> {
        Self::parse(&Self::bytes_of(path)?)
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, SaveError> {
        let (_, title, mut records) = format::REPLAY.open(bytes)?;
        let mut chapters = Vec::new();
        let epilogue: Epilogue = loop {
            let at = records.at;
            match records.read()?.ok_or(SaveError::CutShort("its game"))? {
                (format::CHAPTER, body) => chapters.push(format::decode(body)?),
                (format::OUTCOME, body) => break format::decode(body)?,
                _ => return Err(SaveError::Damaged(at)),
            }
        };
        if records.at != bytes.len() {
            return Err(SaveError::Damaged(records.at));
        }
        let (parts, steps, moves) = Default::default();
        let mut replay = Self { title, parts, steps, moves, epilogue, has_lost_moves: false };
        let mut room = format::MAX_STATE;
        for chapter in chapters {
            replay.add(chapter, &mut room)?;
        }
        let (score, last) = (&mut replay.epilogue.score, replay.parts.last());
        score.make_printable();
        let is_over = score.progress.ending.is_some() && score.progress.title == title;
        let is_sound = is_over && last.is_some_and(|last| last.steps.is_empty());
        is_sound.then_some(replay).ok_or(SaveError::Impossible)
    }

    /// A replay that has lost chapters begins again at the next whole snapshot.
    fn add(&mut self, chapter: Chapter, room: &mut usize) -> Result<(), SaveError> {
        let Chapter { mut opening, is_base, snapshot, steps } = chapter;
        let before = self.parts.first().map_or(0, |first| first.opening.moves as usize);
        if opening.moves as usize != before + self.moves.len() {
            (self.parts, self.steps, self.moves) = Default::default();
            self.has_lost_moves = true;
        }
        let base = match self.parts.last() {
            _ if is_base => None,
            Some(last) => last.base.or(Some(self.parts.len() - 1)),
            None => return Ok(()),
        };
        let (position, first_step) = (self.moves.len(), self.steps.len());
        let encoded = format::unpack(&steps, *room)?;
        *room -= encoded.len();
        let mut rest = &encoded[..];
        while !rest.is_empty() {
            self.add_step(rmp_serde::from_read(&mut rest).map_err(|_| SaveError::Impossible)?)?;
        }
        opening.rules = text::printable(&opening.rules);
        let steps = first_step..self.steps.len();
        self.parts.push(Part { opening, position, steps, snapshot, base });
        Ok(())
    }

    fn add_step(&mut self, mut step: Step) -> Result<(), SaveError> {
        if self.steps.len() >= MOST_STEPS || step.is_move() != step.stamp().is_some() {
            return Err(SaveError::Impossible);
        }
        if step.is_move() {
            self.moves.push(self.steps.len());
        } else if let Step::Said(line) = &mut step {
            *line = text::printable(line);
        }
        self.steps.push(step);
        Ok(())
    }

    /// How the game ended, as the replay itself has it.
    pub fn score(&self) -> &Score {
        &self.epilogue.score
    }

    /// The game as a part begins.
    pub(super) fn game_at<G: Game>(&self, part: &Part) -> Result<G, SaveError> {
        let unpack = |part: &Part, base: &[u8]| {
            format::unpack_against(&part.snapshot, base).ok_or(SaveError::Impossible)
        };
        let base = part.base.map(|base| unpack(&self.parts[base], &[])).transpose()?;
        migrate::game(part.opening.format, &unpack(part, &base.unwrap_or_default())?)
    }
}
