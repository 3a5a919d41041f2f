//! The one place that knows older formats. Every stored game is read through here, whether it is
//! in a snapshot, among the undo states or in a replay.
//!
//! A save of format 1 had no digests, so nothing shows whether its moves still lead where they did.
//! They are played only if their rules still have the name that they had then. Such a save is
//! rewritten in today's format when it is resumed.
//!
//! This is also the one place here that names games: a save of format 1 cannot even be listed
//! until its moves have been played. Only these four games ever had that format, so a new one adds
//! nothing.

use super::format::{self, SaveError};
use super::save::{Label, Snapshot};
use super::scores::Score;
use super::timeline::{Mark, Stamp, Step, Timeline};
use crate::game::{Game, Title};
use crate::games::cave::rules::CaveGame;
use crate::games::dungeon::rules::DungeonGame;
use crate::games::hunt::rules::Hunt;
use crate::games::quest::rules::Quest;
use serde::Deserialize;

pub const OLDEST_FORMAT: u32 = 1;

/// A game as the given save format stored it. So far, all formats store games alike.
pub fn game<G: Game>(version: u32, bytes: &[u8]) -> Result<G, SaveError> {
    let mut game: G = match version {
        1 | 2 => format::decode(bytes)?,
        found => return Err(SaveError::Newer { found, known: format::SAVE.version }),
    };
    if game.restore() { Ok(game) } else { Err(SaveError::Impossible) }
}

/// Puts a stored score in today's terms. A hunt with no options is from 0.1.0, whose usual hunt is
/// now the classic one.
pub fn score(score: &mut Score) {
    if score.progress.title == Title::Hunt && score.flags().is_empty() {
        score.options = Some(vec!["--classic".into()]);
    }
}

/// The name of the classic hunt's rules. It was the novice rank when they were named.
pub const CLASSIC_HUNT: &str = "hunt novice 1";

/// Reads the bodies of a save's last snapshot and of the steps after it, in today's terms.
pub fn save(
    version: u32,
    title: Title,
    snapshot: &[u8],
    steps: &[&[u8]],
) -> Result<(Snapshot, Vec<Step>), SaveError> {
    match (version, title) {
        (1, Title::Hunt) => format_1::<Hunt>(CLASSIC_HUNT, snapshot, steps),
        (1, Title::Dungeon) => format_1::<DungeonGame>("dungeon 1", snapshot, steps),
        (1, Title::Cave) => format_1::<CaveGame>("cave 1", snapshot, steps),
        (1, Title::Quest) => format_1::<Quest>("quest 1", snapshot, steps),
        _ => {
            let steps: Result<_, _> = steps.iter().map(|step| format::decode(step)).collect();
            Ok((format::decode(snapshot)?, steps?))
        }
    }
}

/// Format 1 had no stamps, so its moves are played here to give them some. That is sound only while
/// the game's rules are still the `rules` of that time.
pub fn format_1<G: Game>(
    rules: &str,
    snapshot: &[u8],
    old_steps: &[&[u8]],
) -> Result<(Snapshot, Vec<Step>), SaveError> {
    const MAP_OF_FOUR_AND_GAME: &[u8] = b"\x84\xa4game";
    const MAP_OF_THREE: &[u8] = b"\x83";
    const MAP_OF_ONE_AND_ACT: &[u8] = b"\x81\xa3Act";
    #[derive(Deserialize)]
    enum OtherStep {
        Undo,
        Mark(Mark),
    }

    // The snapshot was one map of four fields: the game, and then the three of its past.
    let map = format::unpack(snapshot, format::MAX_STATE)?;
    let fields = map.strip_prefix(MAP_OF_FOUR_AND_GAME).ok_or(SaveError::Impossible)?;
    let (encoded_game, past_fields) = format::split_first_value(fields)?;
    let encoded_past = [MAP_OF_THREE, past_fields].concat();
    let mut timeline: Timeline<G> =
        Timeline { game: game(1, encoded_game)?, past: format::decode(&encoded_past)? };
    let snapshot = Snapshot {
        label: Label { daily: None, begun: None, is_recorded_whole: false },
        rules: rules.into(),
        progress: timeline.progress(),
        game: format::pack(encoded_game),
        past: format::pack(&encoded_past),
    };

    let mut is_certain = timeline.game.rules() == rules;
    let mut steps = Vec::new();
    for old_step in old_steps {
        let step = if let Some(action) = old_step.strip_prefix(MAP_OF_ONE_AND_ACT) {
            is_certain = is_certain
                && format::decode(action).is_ok_and(|action| timeline.act(&action).is_ok());
            Step::Act(action.to_vec().into(), Stamp::of(&timeline.game))
        } else if let OtherStep::Mark(mark) = format::decode(old_step)? {
            Step::Mark(mark)
        } else {
            is_certain = is_certain && timeline.undo();
            Step::Undo(Stamp::of(&timeline.game))
        };
        // No game takes an empty action, so resuming stops at the first move that is uncertain.
        steps.push(match step.stamp() {
            Some(stamp) if !is_certain => Step::Act(Vec::new().into(), stamp),
            _ => step,
        });
    }
    Ok((snapshot, steps))
}
