//! Reads a replay: chapters, and then the score. Replays come from other people, so all that is
//! in one has a limit, and its text is made safe to print.

use super::chapter::{Chapter, Opening};
use crate::game::{Game, Title};
use crate::history::format::{self, SaveError};
use crate::history::save::migrate;
use crate::history::scores::Score;
use crate::history::step::Step;
use crate::text;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::rc::Rc;

pub const SIZE_LIMIT: usize = 20 << 20;
const MOST_STEPS: usize = 2_000_000;

/// The last record of a replay.
#[derive(Serialize, Deserialize)]
pub struct Epilogue {
    pub score: Score,
    /// False for a game that was begun before there were replays.
    pub is_recorded_whole: bool,
}

trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// A finished game's recording, of whichever game. Its snapshots and moves stay in the file until
/// they are wanted, so a long one takes little more memory than a short one.
pub struct Replay {
    pub title: Title,
    file: RefCell<Box<dyn Seekable>>,
    pub(super) outline: Outline,
    pub(super) epilogue: Epilogue,
}

/// What is kept of a replay's chapters. A position is a number of moves made.
#[derive(Default)]
pub(super) struct Outline {
    /// Never empty. The last has no steps.
    pub parts: Vec<Part>,
    pub moves: usize,
    /// The position of every arrival in a cave or on a level, beginning with 0.
    pub arrivals: Vec<usize>,
    /// Each line that was said, after its position.
    pub said: Vec<(usize, Rc<str>)>,
    /// Whether moves are missing before the first part.
    pub has_lost_moves: bool,
    /// Most lines are said again and again, and are kept once.
    lines: BTreeSet<Rc<str>>,
    level: i32,
}

/// A chapter's place in a replay.
pub(super) struct Part {
    pub opening: Opening,
    pub position: usize,
    /// Where its record begins, and that of the chapter which its snapshot is packed against.
    at: usize,
    base_at: Option<usize>,
}

impl Outline {
    /// A replay that has lost chapters begins again at the next whole snapshot.
    fn add(&mut self, Chapter { mut opening, is_base, .. }: Chapter, steps: &[Step], at: usize) {
        let before = self.parts.first().map_or(0, |first| first.opening.moves as usize);
        if opening.moves as usize != before + self.moves {
            *self = Self { has_lost_moves: true, ..Self::default() };
        }
        let base_at = match self.parts.last() {
            _ if is_base => None,
            Some(last) => last.base_at.or(Some(last.at)),
            None => return,
        };
        if self.parts.is_empty() {
            (self.arrivals, self.level) = (vec![0], opening.stamp.level);
        }
        opening.rules = text::printable(&opening.rules);
        self.parts.push(Part { opening, position: self.moves, at, base_at });
        steps.iter().for_each(|step| self.add_step(step));
    }

    fn add_step(&mut self, step: &Step) {
        if let Some(stamp) = step.stamp() {
            self.moves += 1;
            if std::mem::replace(&mut self.level, stamp.level) != stamp.level {
                self.arrivals.push(self.moves);
            }
        } else if let Step::Said(line) = step {
            let line = Rc::from(text::printable(line));
            self.said.push((self.moves, Rc::clone(self.lines.get(&line).unwrap_or(&line))));
            self.lines.insert(line);
        }
    }
}

impl Replay {
    pub fn bytes_of(path: &Path) -> Result<Vec<u8>, SaveError> {
        Ok(text::read_bytes(path, SIZE_LIMIT)?)
    }

    pub fn read(path: &Path) -> Result<Self, SaveError> {
        // A pipe cannot be read twice, and `bytes_of` says what is wrong with any other path.
        match path.metadata().is_ok_and(|it| it.is_file() && it.len() <= SIZE_LIMIT as u64) {
            true => Self::open(Box::new(text::open(path)?)),
            false => Self::parse(&Self::bytes_of(path)?),
        }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, SaveError> {
        Self::open(Box::new(Cursor::new(bytes.to_vec())))
    }

    /// Reads all of it once, so that a damaged replay is refused before it is shown.
    fn open(mut file: Box<dyn Seekable>) -> Result<Self, SaveError> {
        let heading = text::read_past(&mut file, format::HEADING)?;
        let (_, title, format::Records { mut at, .. }) = format::REPLAY.open(&heading)?;
        let (mut outline, mut room, mut step_count) = (Outline::default(), format::MAX_STATE, 0);
        let mut epilogue: Epilogue = loop {
            let (kind, body) = record_at(&mut file, at)?;
            let start = at;
            at += format::HEAD + body.len();
            let chapter = match kind {
                format::CHAPTER => format::decode(&body)?,
                format::EPILOGUE => break format::decode(&body)?,
                _ => return Err(SaveError::Damaged(start)),
            };
            let steps = steps_in(&chapter, &mut room, MOST_STEPS - step_count)?;
            step_count += steps.len();
            outline.add(chapter, &steps, start);
        };
        if file.seek(SeekFrom::End(0))? != at as u64 {
            return Err(SaveError::Damaged(at));
        }
        epilogue.score.make_printable();
        let progress = epilogue.score.progress;
        let replay = Self { title, file: file.into(), outline, epilogue };
        let last = replay.outline.parts.last().ok_or(SaveError::Impossible)?;
        let is_over = progress.ending.is_some() && progress.title == title;
        (is_over && replay.steps_of(last)?.is_empty())
            .then_some(replay)
            .ok_or(SaveError::Impossible)
    }

    /// How the game ended, as the replay itself has it.
    pub fn score(&self) -> &Score {
        &self.epilogue.score
    }

    fn chapter_at(&self, at: usize) -> Result<Chapter, SaveError> {
        format::decode(&record_at(&mut self.file.borrow_mut(), at)?.1)
    }

    pub(super) fn steps_of(&self, part: &Part) -> Result<Vec<Step>, SaveError> {
        let mut room = format::MAX_STATE;
        steps_in(&self.chapter_at(part.at)?, &mut room, MOST_STEPS)
    }

    /// The game as a part begins.
    pub(super) fn game_at<G: Game>(&self, part: &Part) -> Result<G, SaveError> {
        let unpack = |at: usize, base: &[u8]| {
            format::unpack_against(&self.chapter_at(at)?.snapshot, base)
                .ok_or(SaveError::Impossible)
        };
        let base = part.base_at.map(|at| unpack(at, &[])).transpose()?;
        migrate::game(part.opening.format, &unpack(part.at, &base.unwrap_or_default())?)
    }
}

fn record_at(file: &mut Box<dyn Seekable>, at: usize) -> Result<(u8, Vec<u8>), SaveError> {
    file.seek(SeekFrom::Start(at as u64))?;
    format::read_record(file, at)?.ok_or(SaveError::CutShort("its game"))
}

/// Unpacks at `most` so many steps, and takes their bytes from `room`.
fn steps_in(chapter: &Chapter, room: &mut usize, most: usize) -> Result<Vec<Step>, SaveError> {
    let encoded = format::unpack(&chapter.steps, *room)?;
    *room -= encoded.len();
    let (mut rest, mut steps) = (&encoded[..], Vec::new());
    while !rest.is_empty() {
        let is_sound = |step: &Step| steps.len() < most && step.is_move() == step.stamp().is_some();
        let step = rmp_serde::from_read(&mut rest).ok().filter(is_sound);
        steps.push(step.ok_or(SaveError::Impossible)?);
    }
    Ok(steps)
}
