//! A place in a replay that can move either way. It only ever rests on a snapshot, or on a state
//! that every move since one has been seen to lead to. It writes nothing.

use super::file::{Part, Replay};
use crate::game::{Game, Progress};
use crate::history::format::{self, SaveError};
use crate::history::scores::Score;
use crate::history::step::{Stamp, Step};

/// A replay being watched. Its position is the number of moves made, and an undo is a move.
pub struct Playback<G: Game> {
    replay: Replay,
    here: Landing<G>,
    jump: Option<Jump>,
}

/// A position that has been reached.
struct Landing<G> {
    position: usize,
    game: G,
    /// The rest of its chapter's moves, the next one last.
    moves_ahead: Vec<Step>,
}

impl<G: Game> Landing<G> {
    fn at_start_of(part: &Part, replay: &Replay) -> Result<Self, SaveError> {
        let moves_ahead = replay.steps_of(part)?.into_iter().filter(Step::is_move).rev().collect();
        Ok(Self { position: part.position, game: replay.game_at(part)?, moves_ahead })
    }

    /// False if the move is an undo, or does not lead where it did. The game is then of no more use.
    fn play_on(&mut self) -> bool {
        let Some(Step::Act(action, stamp)) = self.moves_ahead.pop() else { return false };
        let agrees = format::decode(&action).is_ok_and(|it| self.game.act(&it).is_ok())
            && stamp == Some(Stamp::of(&self.game));
        self.position += usize::from(agrees);
        agrees
    }
}

/// Moves that were passed over, because today's rules no longer lead where they did.
#[derive(Clone, Debug, PartialEq)]
pub struct Jump {
    /// The position that was asked for.
    pub wanted: usize,
    /// The rules are not to blame: the file has been written over since it was opened.
    pub is_unreadable: bool,
}

impl<G: Game> Playback<G> {
    /// Before the first move.
    pub fn new(replay: Replay) -> Result<Self, SaveError> {
        // With both ends readable, a seek either way always has somewhere to land.
        let parts = &replay.outline.parts;
        replay.game_at::<G>(&parts[parts.len() - 1])?;
        Ok(Self { here: Landing::at_start_of(&parts[0], &replay)?, replay, jump: None })
    }

    pub fn position(&self) -> usize {
        self.here.position
    }

    /// The position after the last move.
    pub fn end(&self) -> usize {
        self.replay.outline.moves
    }

    /// What the player knew here.
    pub fn known(&self) -> G::Known<'_> {
        self.here.game.known()
    }

    /// The game here, with all that was hidden.
    pub fn truth(&self) -> &G {
        &self.here.game
    }

    /// At the end this includes resigning, which is no move.
    pub fn progress(&self) -> Progress {
        let progress = self.here.game.progress();
        let resigned = self.score().progress.ending.filter(|_| self.position() == self.end());
        Progress { ending: progress.ending.or(resigned), ..progress }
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
        let said = &self.replay.outline.said;
        let before = |position| said.partition_point(|line| line.0 < position);
        said[before(first)..before(self.position() + 1)].iter().map(|line| &*line.1)
    }

    /// The position of every arrival in a cave or on a level, beginning with 0.
    pub fn arrivals(&self) -> Vec<usize> {
        self.replay.outline.arrivals.clone()
    }

    /// Makes the next move. False at the end.
    pub fn forward(&mut self) -> bool {
        let next = self.position() + 1;
        if next > self.end() {
            return false;
        }
        self.jump = None;
        // A chapter always starts from its own snapshot, as it does after a seek.
        let ends_the_chapter = self.here.moves_ahead.len() <= 1;
        if ends_the_chapter || !self.here.play_on() {
            self.land(next, true);
        }
        true
    }

    /// Goes to a position. If that cannot be reached, goes on the same way to one that can.
    pub fn seek(&mut self, position: usize) {
        self.land(position.min(self.end()), position > self.position());
    }

    fn land(&mut self, wanted: usize, is_forward: bool) {
        let parts = &self.replay.outline.parts;
        let nth = parts.partition_point(|part| part.position <= wanted) - 1;
        let landing = self.play_part(&parts[nth], wanted).ok().or_else(|| match is_forward {
            true => parts[nth + 1..].iter().find_map(|part| self.furthest(part, part.position)),
            false => (0..=nth).rev().find_map(|nth| {
                let last = parts.get(nth + 1).map_or(wanted, |next| next.position.min(wanted));
                self.furthest(&parts[nth], last)
            }),
        });
        landing.into_iter().for_each(|landing| self.here = landing);
        self.jump = (self.position() != wanted)
            .then(|| Jump { wanted, is_unreadable: self.replay.steps_of(&parts[nth]).is_err() });
    }

    /// The nearest to `wanted` that a part leads.
    fn furthest(&self, part: &Part, wanted: usize) -> Option<Landing<G>> {
        self.play_part(part, wanted)
            .or_else(|reached| self.play_part(part, reached.ok_or(None)?))
            .ok()
    }

    /// The error is the last position that could be reached, if any could.
    fn play_part(&self, part: &Part, wanted: usize) -> Result<Landing<G>, Option<usize>> {
        let mut landing = Landing::at_start_of(part, &self.replay).map_err(|_| None)?;
        while landing.position < wanted {
            if !landing.play_on() {
                return Err(Some(landing.position));
            }
        }
        Ok(landing)
    }
}
