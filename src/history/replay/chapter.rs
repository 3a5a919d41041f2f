//! A stretch of a replay: a snapshot of the game, and the steps that followed it.

use crate::game::Game;
use crate::history::format;
use crate::history::step::{Mark, Stamp, Step};
use crate::history::timeline::Timeline;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeSet;

/// At least one snapshot in so many is whole, so a replay can lose its beginning and still play.
const MOST_ON_ONE_BASE: usize = 64;

/// Where a chapter begins.
#[derive(Serialize, Deserialize)]
pub struct Opening {
    /// The rules that the chapter was played by.
    pub rules: String,
    /// The save format that its snapshot is in.
    pub format: u32,
    /// How many moves came before it.
    pub moves: u32,
    pub stamp: Stamp,
    pub undos: u32,
    pub marks: BTreeSet<Mark>,
}

/// A chapter as it is stored. An undo is always the last step of its chapter, so the next
/// snapshot shows where it led, and no chapter needs the ones before it to be played.
#[derive(Serialize, Deserialize)]
pub struct Chapter {
    pub opening: Opening,
    /// Whether the snapshot stands alone. Others are packed against the last that does.
    pub is_base: bool,
    pub snapshot: Vec<ByteBuf>,
    /// Encoded one after another, and packed.
    pub steps: ByteBuf,
}

/// Gathers a session's steps into chapters.
pub struct Recorder {
    opening: Opening,
    snapshot: Vec<u8>,
    steps: Vec<u8>,
    base: Option<Base>,
    /// The records of chapters that are complete.
    complete: Vec<u8>,
}

/// The snapshot that later ones on its level are packed against.
struct Base {
    snapshot: Vec<u8>,
    level: i32,
    uses: usize,
}

impl Opening {
    fn of<G: Game>(Timeline { game, past }: &Timeline<G>) -> Self {
        Self {
            rules: game.rules(),
            format: format::SAVE.version,
            moves: past.moves,
            stamp: Stamp::of(game),
            undos: past.undos,
            marks: past.marks.clone(),
        }
    }
}

impl Recorder {
    /// `rules` are those that the first steps were played by.
    pub fn new<G: Game>(timeline: &Timeline<G>, rules: String) -> Self {
        Self {
            opening: Opening { rules, ..Opening::of(timeline) },
            snapshot: format::encode(&timeline.game),
            steps: Vec::new(),
            base: None,
            complete: Vec::new(),
        }
    }

    /// The encoded game as the open chapter began.
    pub fn snapshot(&self) -> &[u8] {
        &self.snapshot
    }

    /// Adds a step that has just been taken, and gives it back encoded.
    pub fn add<G: Game>(&mut self, step: &Step, timeline: &Timeline<G>) -> Vec<u8> {
        let encoded = format::encode(step);
        self.steps.extend(&encoded);
        if matches!(step, Step::Undo(_)) {
            self.open_chapter(timeline);
        }
        encoded
    }

    /// Begins a new chapter here, and hands over the records of those before it.
    pub fn take_chapters<G: Game>(&mut self, timeline: &Timeline<G>) -> Vec<u8> {
        self.open_chapter(timeline);
        std::mem::take(&mut self.complete)
    }

    /// The record of a chapter with no steps, which shows how the game ended under any rules.
    pub fn last_chapter<G: Game>(timeline: &Timeline<G>) -> Vec<u8> {
        let snapshot = format::pack_against(&format::encode(&timeline.game), &[]);
        let opening = Opening::of(timeline);
        Chapter { opening, is_base: true, snapshot, steps: format::pack(&[]) }.record()
    }

    fn open_chapter<G: Game>(&mut self, timeline: &Timeline<G>) {
        let opening = std::mem::replace(&mut self.opening, Opening::of(timeline));
        let snapshot = std::mem::replace(&mut self.snapshot, format::encode(&timeline.game));
        if self.steps.is_empty() {
            return;
        }
        let level = opening.stamp.level;
        let base = self.base.take().filter(|it| it.level == level && it.uses < MOST_ON_ONE_BASE);
        let packed = format::pack_against(&snapshot, base.as_ref().map_or(&[], |it| &it.snapshot));
        let steps = format::pack(&std::mem::take(&mut self.steps));
        let chapter = Chapter { opening, is_base: base.is_none(), snapshot: packed, steps };
        self.complete.extend(chapter.record());
        let base = base.unwrap_or(Base { snapshot, level, uses: 0 });
        self.base = Some(Base { uses: base.uses + 1, ..base });
    }
}

impl Chapter {
    pub fn record(&self) -> Vec<u8> {
        format::record(format::CHAPTER, &format::encode(self))
    }
}
