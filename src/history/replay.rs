//! Recording a game move by move, and reading the recording back.
//!
//! A replay starts with the line `whomp-replay 1 GAME`, where 1 is the format. Then come records,
//! whose bytes `format.rs` gives: an `R` for each *chapter*, and last an `E` with the score.
//!
//! A chapter is a snapshot of the game and the steps that followed it, messages included. To save
//! space, most snapshots hold only how they differ from an earlier one on the same level.
//!
//! An undo ends its chapter, and so does the arrival on a new level. The next snapshot then shows
//! where that move led, so each chapter can be played on its own, and without dealing a level.
//! Jumping to any move therefore never plays more than one chapter.
//!
//! Replays come from other people, so all that is in one has a limit, and its text is made safe to
//! print. The file is read through once, to refuse a damaged one. After that, a chapter is unpacked
//! only when it is watched. The `replay` target in `fuzz/` exercises this reader.

pub use super::check::{ReplayError, Start, Verification, verify};
pub use super::playback::{Jump, Playback};

use super::format::{self, SaveError};
use super::migrate;
use super::scores::Score;
use super::timeline::{Mark, Stamp, Step, Timeline};
use crate::game::{Game, Progress, Title};
use crate::text;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

const SIZE_LIMIT: usize = 20 << 20;
const MAX_STEPS: usize = 2_000_000;
/// At least one snapshot in so many is whole, so a replay can lose its beginning and still play.
const MAX_ON_ONE_BASE: usize = 64;

/// How things stood as a chapter began.
#[derive(Serialize, Deserialize)]
pub(super) struct Opening {
    /// The name of the rules that the chapter was played by.
    pub rules: String,
    /// The save format that its snapshot is in.
    pub format: u32,
    /// How many moves came before it.
    pub moves: u32,
    pub stamp: Stamp,
    pub undos: u32,
    pub marks: BTreeSet<Mark>,
}

/// A chapter as it is stored.
#[derive(Serialize, Deserialize)]
pub(super) struct Chapter {
    pub opening: Opening,
    /// Whether the snapshot is whole. Others hold how they differ from the last whole one.
    is_base: bool,
    snapshot: Vec<ByteBuf>,
    /// Encoded one after another, and packed.
    steps: ByteBuf,
}

impl Chapter {
    fn record(&self) -> Vec<u8> {
        format::record(format::CHAPTER, &format::encode(self))
    }

    pub fn steps(&self) -> Result<Vec<Step>, SaveError> {
        decode_steps(&format::unpack(&self.steps, format::MAX_STATE)?)
    }
}

fn decode_steps(mut encoded: &[u8]) -> Result<Vec<Step>, SaveError> {
    let mut steps = Vec::new();
    while !encoded.is_empty() {
        if steps.len() == MAX_STEPS {
            return Err(SaveError::Impossible);
        }
        let (step, rest) = format::split_first_value(encoded)?;
        steps.push(format::decode(step)?);
        encoded = rest;
    }
    Ok(steps)
}

/// The last record of a replay.
#[derive(Serialize, Deserialize)]
pub(super) struct GameResult {
    pub score: Score,
    /// False for a game that was begun before there were replays.
    pub is_recorded_whole: bool,
}

/// A game at one moment, encoded, so that what records it need not know which game it is.
pub(super) struct ChapterStart {
    pub opening: Opening,
    pub progress: Progress,
    pub game: Vec<u8>,
}

impl ChapterStart {
    pub fn of<G: Game>(timeline: &Timeline<G>) -> Self {
        let Timeline { game, past } = timeline;
        let opening = Opening {
            rules: game.rules(),
            format: format::SAVE.version,
            moves: past.moves,
            stamp: Stamp::of(game),
            undos: past.undos,
            marks: past.marks.clone(),
        };
        Self { opening, progress: timeline.progress(), game: format::encode(game) }
    }
}

/// Gathers a session's steps into chapters.
pub(super) struct Recorder {
    /// The chapter that is being recorded.
    start: ChapterStart,
    steps: Vec<u8>,
    base: Option<Base>,
    /// The records of chapters that are complete.
    complete: Vec<Vec<u8>>,
}

/// The whole snapshot that later ones on its level are packed against.
struct Base {
    game: Vec<u8>,
    level: i32,
    uses: usize,
}

impl Recorder {
    pub fn new(start: ChapterStart) -> Self {
        Self { start, steps: Vec::new(), base: None, complete: Vec::new() }
    }

    pub fn add(&mut self, encoded_step: &[u8]) {
        self.steps.extend(encoded_step);
    }

    /// Whether this step has left the level on which the chapter began.
    pub fn is_arrival(&self, step: &Step) -> bool {
        step.stamp().is_some_and(|stamp| stamp.level != self.start.progress.level)
    }

    /// Completes the chapter that was being recorded, and starts another.
    pub fn start_chapter(&mut self, next: ChapterStart) {
        let ChapterStart { opening, game, .. } = std::mem::replace(&mut self.start, next);
        if self.steps.is_empty() {
            return;
        }
        let steps = format::pack(&std::mem::take(&mut self.steps));
        let level = opening.stamp.level;
        let chapter = match &mut self.base {
            Some(base) if base.level == level && base.uses < MAX_ON_ONE_BASE => {
                base.uses += 1;
                let snapshot = format::pack_against(&game, &base.game);
                Chapter { opening, is_base: false, snapshot, steps }
            }
            _ => {
                let snapshot = format::pack_against(&game, &[]);
                self.base = Some(Base { game, level, uses: 1 });
                Chapter { opening, is_base: true, snapshot, steps }
            }
        };
        self.complete.push(chapter.record());
    }

    /// Hands over the records of the chapters that are complete.
    pub fn take_chapters(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.complete)
    }
}

/// A replay's bytes. Its last chapter has no steps, and shows the `end` under any rules.
pub(super) fn whole_file(
    chapters: &[u8],
    end: ChapterStart,
    score: Score,
    is_recorded_whole: bool,
) -> Vec<u8> {
    let snapshot = format::pack_against(&end.game, &[]);
    let last = Chapter { opening: end.opening, is_base: true, snapshot, steps: format::pack(&[]) };
    let result = format::encode(&GameResult { score, is_recorded_whole });
    let mut bytes = format::REPLAY.line(end.progress.title);
    bytes.extend(chapters);
    bytes.extend(last.record());
    bytes.extend(format::record(format::RESULT, &result));
    bytes
}

/// A finished game's recording, of whichever game. Its chapters stay packed until they are wanted.
pub struct Replay {
    pub title: Title,
    pub(super) index: Index,
    pub(super) result: GameResult,
}

/// A replay's chapters, and where things are in them. A *position* is a number of moves made.
#[derive(Default)]
pub(super) struct Index {
    /// Never empty once it is read. The last has no steps.
    pub chapters: Vec<Chapter>,
    /// The position at which each chapter begins.
    pub starts: Vec<usize>,
    pub moves: usize,
    /// The position of every arrival in a cave or on a level, beginning with 0.
    pub arrivals: Vec<usize>,
    /// Each line that was said, after its position.
    pub said: Vec<(usize, Rc<str>)>,
    /// Whether moves are missing before the first chapter.
    pub has_lost_moves: bool,
    /// Most lines are said again and again, and are kept only once.
    lines: BTreeSet<Rc<str>>,
    level: i32,
}

impl Index {
    /// A replay that has lost chapters begins again at the next whole snapshot.
    fn add(&mut self, mut chapter: Chapter, steps: &[Step]) {
        let lost = self.chapters.first().map_or(0, |first| first.opening.moves as usize);
        if chapter.opening.moves as usize != lost + self.moves {
            *self = Self { has_lost_moves: true, ..Self::default() };
        }
        if self.chapters.is_empty() {
            if !chapter.is_base {
                return;
            }
            self.arrivals = vec![0];
            self.level = chapter.opening.stamp.level;
        }
        chapter.opening.rules = text::printable(&chapter.opening.rules);
        self.chapters.push(chapter);
        self.starts.push(self.moves);
        for step in steps {
            self.add_step(step);
        }
    }

    fn add_step(&mut self, step: &Step) {
        if let Some(stamp) = step.stamp() {
            self.moves += 1;
            if stamp.level != self.level {
                self.level = stamp.level;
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
        Self::parse(&Self::bytes_of(path)?)
    }

    /// Reads every step once, so that a damaged replay is refused before it is shown.
    pub fn parse(bytes: &[u8]) -> Result<Self, SaveError> {
        let (_, title, mut records) = format::REPLAY.open(bytes)?;
        let mut index = Index::default();
        let (mut bytes_left, mut steps_left) = (format::MAX_STATE, MAX_STEPS);
        let mut result: GameResult = loop {
            let start = records.at;
            let chapter: Chapter = match records.read()? {
                Some((format::CHAPTER, body)) => format::decode(body)?,
                Some((format::RESULT, body)) => break format::decode(body)?,
                Some(_) => return Err(SaveError::Damaged(start)),
                None => return Err(SaveError::CutShort("its game")),
            };
            let encoded = format::unpack(&chapter.steps, bytes_left)?;
            let steps = decode_steps(&encoded)?;
            bytes_left -= encoded.len();
            steps_left = steps_left.checked_sub(steps.len()).ok_or(SaveError::Impossible)?;
            index.add(chapter, &steps);
        };
        if records.at != bytes.len() {
            return Err(SaveError::Damaged(records.at));
        }
        result.score.tidy();
        let progress = result.score.progress;
        let last = index.chapters.last().ok_or(SaveError::Impossible)?;
        if progress.ending.is_none() || progress.title != title || !last.steps()?.is_empty() {
            return Err(SaveError::Impossible);
        }
        Ok(Self { title, index, result })
    }

    pub fn title(&self) -> Title {
        self.title
    }

    /// How the game ended, as the replay itself has it.
    pub fn score(&self) -> &Score {
        &self.result.score
    }

    /// The game as the chapter with this number begins.
    pub(super) fn game_at<G: Game>(&self, chapter: usize) -> Result<G, SaveError> {
        migrate::game(self.index.chapters[chapter].opening.format, &self.snapshot(chapter)?)
    }

    fn snapshot(&self, number: usize) -> Result<Vec<u8>, SaveError> {
        let chapters = &self.index.chapters[..=number];
        let base = chapters.iter().rfind(|chapter| chapter.is_base).ok_or(SaveError::Impossible)?;
        let whole = format::unpack_against(&base.snapshot, &[])?;
        if chapters[number].is_base {
            return Ok(whole);
        }
        format::unpack_against(&chapters[number].snapshot, &whole)
    }
}
