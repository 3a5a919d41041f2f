//! Watching a replay: a position in it that can move either way.
//!
//! It shows only snapshots, and states that every move since a snapshot has been seen to lead to.
//! So it never shows a game that was not played, whatever has become of the rules.

use super::format::{self, SaveError};
use super::replay::Replay;
use super::scores::Score;
use super::timeline::{Past, Stamp, Step, Timeline};
use crate::game::{Game, Progress, Turn};

/// A replay being watched. Its position is the number of moves made, and an undo is a move.
pub struct Playback<G: Game> {
    replay: Replay,
    here: Cursor<G>,
    jump: Option<Jump>,
}

/// Moves that were passed over, because today's rules no longer lead where they did.
#[derive(Clone, Debug, PartialEq)]
pub struct Jump {
    /// The position that was asked for.
    pub wanted: usize,
    /// The rules are not to blame: the snapshot before that position is damaged.
    pub is_unreadable: bool,
}

/// A position inside one chapter.
struct Cursor<G> {
    position: usize,
    timeline: Timeline<G>,
    /// The rest of the chapter's moves, the next one last.
    moves_ahead: Vec<Step>,
}

impl<G: Game> Cursor<G> {
    fn at_start_of(chapter: usize, replay: &Replay) -> Result<Self, SaveError> {
        let steps = replay.index.chapters[chapter].steps()?;
        Ok(Self {
            position: replay.index.starts[chapter],
            timeline: Timeline { game: replay.game_at(chapter)?, past: Past::default() },
            moves_ahead: steps.into_iter().filter(Step::is_move).rev().collect(),
        })
    }

    /// As near to `wanted` as a chapter's moves still lead.
    fn nearest(chapter: usize, wanted: usize, replay: &Replay) -> Option<Self> {
        let mut cursor = Self::at_start_of(chapter, replay).ok()?;
        while cursor.position < wanted {
            if !cursor.advance() {
                // That move has spoilt the game, so start again and stop before it.
                return Self::nearest(chapter, cursor.position, replay);
            }
        }
        Some(cursor)
    }

    fn next_turn(&self) -> Option<Turn<G>> {
        let Step::Act(action, stamp) = self.moves_ahead.last()? else { return None };
        let action = format::decode(action).ok()?;
        // Under changed rules, the lines would tell of a turn that was never played.
        let mut after = self.timeline.game.clone();
        if after.act(&action).is_err() || Stamp::of(&after) != *stamp {
            return None;
        }
        Turn::of(&self.timeline.game, &action)
    }

    /// False if the next move does not lead where it did. The game is then of no more use.
    fn advance(&mut self) -> bool {
        let agrees = self.moves_ahead.pop().is_some_and(|step| self.timeline.follow(&step));
        if agrees {
            self.position += 1;
        }
        agrees
    }
}

impl<G: Game> Playback<G> {
    /// Before the first move.
    pub fn new(replay: Replay) -> Result<Self, SaveError> {
        // With both ends readable, a seek either way always has somewhere to land.
        replay.game_at::<G>(replay.index.chapters.len() - 1)?;
        Ok(Self { here: Cursor::at_start_of(0, &replay)?, replay, jump: None })
    }

    pub fn position(&self) -> usize {
        self.here.position
    }

    /// The position after the last move.
    pub fn end(&self) -> usize {
        self.replay.index.moves
    }

    /// What the player knew here.
    pub fn known(&self) -> G::Known<'_> {
        self.truth().known()
    }

    /// The game here, with all that was hidden.
    pub fn truth(&self) -> &G {
        &self.here.timeline.game
    }

    /// At the end this includes resigning, which is no move.
    pub fn progress(&self) -> Progress {
        let mut progress = self.truth().progress();
        if progress.ending.is_none() && self.position() == self.end() {
            progress.ending = self.score().progress.ending;
        }
        progress
    }

    pub fn score(&self) -> &Score {
        self.replay.score()
    }

    /// Why the last step or seek did not land where it was sent.
    pub fn jump(&self) -> Option<&Jump> {
        self.jump.as_ref()
    }

    /// What was said between the move that led here and the next.
    pub fn said(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.lines_from(self.position())
    }

    /// All that had been said by here, oldest first.
    pub fn messages(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.lines_from(0)
    }

    fn lines_from(&self, first: usize) -> impl DoubleEndedIterator<Item = &str> {
        let said = &self.replay.index.said;
        let start = said.partition_point(|(position, _)| *position < first);
        let end = said.partition_point(|(position, _)| *position <= self.position());
        said[start..end].iter().map(|(_, line)| &**line)
    }

    /// The position of every arrival in a cave or on a level, beginning with 0.
    pub fn arrivals(&self) -> Vec<usize> {
        self.replay.index.arrivals.clone()
    }

    /// The turn that the next move begins, with its debug lines. An undo has none.
    pub fn next_turn(&self) -> Option<Turn<G>> {
        self.here.next_turn()
    }

    /// The same for the move that led here. It plays that move's chapter again.
    pub fn last_turn(&self) -> Option<Turn<G>> {
        let before = self.position().checked_sub(1)?;
        let chapter = self.replay.index.starts.partition_point(|&start| start <= before) - 1;
        let cursor = Cursor::nearest(chapter, before, &self.replay)?;
        if cursor.position == before { cursor.next_turn() } else { None }
    }

    /// Makes the next move. False at the end.
    pub fn forward(&mut self) -> bool {
        let next = self.position() + 1;
        if next > self.end() {
            return false;
        }
        self.jump = None;
        // A chapter's last move is not played: the next snapshot shows where it led.
        let ends_the_chapter = self.here.moves_ahead.len() <= 1;
        if ends_the_chapter || !self.here.advance() {
            self.seek(next);
        }
        true
    }

    /// Goes to a position. If that cannot be reached, goes on the same way to one that can.
    pub fn seek(&mut self, position: usize) {
        let (replay, starts) = (&self.replay, &self.replay.index.starts);
        let wanted = position.min(self.end());
        let chapter = starts.partition_point(|&start| start <= wanted) - 1;
        let mut found = Cursor::nearest(chapter, wanted, replay);
        let is_unreadable = found.is_none();
        let has_arrived = found.as_ref().is_some_and(|cursor| cursor.position == wanted);
        if !has_arrived && wanted > self.position() {
            let mut later = chapter + 1..starts.len();
            found = later.find_map(|chapter| Cursor::at_start_of(chapter, replay).ok());
        } else if is_unreadable {
            found = (0..chapter).rev().find_map(|chapter| Cursor::nearest(chapter, wanted, replay));
        }
        if let Some(cursor) = found {
            self.here = cursor;
        }
        self.jump = if has_arrived { None } else { Some(Jump { wanted, is_unreadable }) };
    }
}
