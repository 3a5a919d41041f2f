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
    position: usize,
    game: G,
    jump: Option<Jump>,
}

/// Moves that were passed over, because today's rules no longer lead where they did.
#[derive(Clone, Debug, PartialEq)]
pub struct Jump {
    /// The position that was asked for.
    pub wanted: usize,
    /// The rules that the moves were played by.
    pub rules: String,
}

impl<G: Game> Playback<G> {
    /// Before the first move.
    pub fn new(replay: Replay) -> Result<Self, SaveError> {
        // With both ends readable, a seek either way always has somewhere to land.
        replay.game_at::<G>(&replay.parts[replay.parts.len() - 1])?;
        let game = replay.game_at(&replay.parts[0])?;
        Ok(Self { replay, position: 0, game, jump: None })
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// The position after the last move.
    pub fn end(&self) -> usize {
        self.replay.moves.len()
    }

    /// What the player knew here.
    pub fn known(&self) -> G::Known<'_> {
        self.game.known()
    }

    /// The game here, with all that was hidden.
    pub fn truth(&self) -> &G {
        &self.game
    }

    /// At the end this includes resigning, which is no move.
    pub fn progress(&self) -> Progress {
        let progress = self.game.progress();
        let resigned = self.score().progress.ending.filter(|_| self.position == self.end());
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
        self.lines_from(self.position.checked_sub(1).map_or(0, |nth| self.replay.moves[nth]))
    }

    /// All that had been said by here, oldest first.
    pub fn messages(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.lines_from(0)
    }

    fn lines_from(&self, first: usize) -> impl DoubleEndedIterator<Item = &str> {
        let Replay { steps, moves, .. } = &self.replay;
        let next_move = moves.get(self.position).copied().unwrap_or(steps.len());
        steps[first..next_move].iter().filter_map(|step| match step {
            Step::Said(line) => Some(line.as_str()),
            _ => None,
        })
    }

    /// The position of every arrival in a cave or on a level, beginning with 0.
    pub fn arrivals(&self) -> Vec<usize> {
        let stamps = self.replay.steps.iter().filter_map(Step::stamp);
        let stamps = Vec::from_iter([self.replay.parts[0].opening.stamp].into_iter().chain(stamps));
        (0..stamps.len())
            .filter(|&at| at == 0 || stamps[at].level != stamps[at - 1].level)
            .collect()
    }

    /// Makes the next move. False at the end.
    pub fn forward(&mut self) -> bool {
        let next = self.position + 1;
        if next > self.end() {
            return false;
        }
        let step = &self.replay.steps[self.replay.moves[self.position]];
        let agrees = play(&mut self.game, step);
        // A chapter always starts from its own snapshot, as it does after a seek.
        if agrees && self.replay.parts[self.part_of(next)].position < next {
            (self.position, self.jump) = (next, None);
        } else {
            self.land(next, true);
        }

        true
    }

    /// Goes to a position. If that cannot be reached, goes on the same way to one that can.
    pub fn seek(&mut self, position: usize) {
        self.land(position.min(self.end()), position > self.position);
    }

    fn land(&mut self, wanted: usize, is_forward: bool) {
        let (parts, nth) = (&self.replay.parts, self.part_of(wanted));
        let landing = self.play_part(&parts[nth], wanted).ok().map(|game| (game, wanted));
        let landing = landing.or_else(|| match is_forward {
            true => parts[nth + 1..].iter().find_map(|part| self.furthest(part, part.position)),
            false => (0..=nth).rev().find_map(|nth| {
                let last = parts.get(nth + 1).map_or(wanted, |next| next.position.min(wanted));
                self.furthest(&parts[nth], last)
            }),
        });
        let rules = &parts[nth].opening.rules;
        (self.game, self.position) = landing.expect("the first and last snapshots have been read");
        self.jump = (self.position != wanted).then(|| Jump { wanted, rules: rules.clone() });
    }

    /// The state nearest to `wanted` that a part leads to, with its position.
    fn furthest(&self, part: &Part, wanted: usize) -> Option<(G, usize)> {
        let reached = match self.play_part(part, wanted) {
            Ok(game) => return Some((game, wanted)),
            Err(reached) => reached?,
        };
        Some((self.play_part(part, reached).ok()?, reached))
    }

    /// The error is the last position that could be reached, if any could.
    fn play_part(&self, part: &Part, wanted: usize) -> Result<G, Option<usize>> {
        let mut game = self.replay.game_at(part).map_err(|_| None)?;
        for position in part.position..wanted {
            if !play(&mut game, self.nth_move(position)) {
                return Err(Some(position));
            }
        }
        Ok(game)
    }

    fn part_of(&self, position: usize) -> usize {
        self.replay.parts.partition_point(|part| part.position <= position) - 1
    }

    fn nth_move(&self, nth: usize) -> &Step {
        &self.replay.steps[self.replay.moves[nth]]
    }
}

/// False if the move is an undo, or does not lead where it did. The game is then of no more use.
fn play<G: Game>(game: &mut G, step: &Step) -> bool {
    let Step::Act(action, stamp) = step else { return false };
    format::decode(action).is_ok_and(|it| game.act(&it).is_ok()) && *stamp == Some(Stamp::of(game))
}
