//! The one place that knows older formats. Every stored game is read through here, whether it is
//! in a snapshot, among the undo states or in a replay.

use super::snapshot::{Label, Snapshot};
use crate::game::{Game, Title};
use crate::history::format::{self, SaveError};
use crate::history::step::{Mark, Step};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// A game as the given save format stored it. So far, all formats store games alike.
pub fn game<G: Game>(version: u32, bytes: &[u8]) -> Result<G, SaveError> {
    let mut game: G = match version {
        1 | 2 => format::decode(bytes)?,
        found => return Err(SaveError::Newer { found, known: format::SAVE.version }),
    };
    game.restore().then_some(game).ok_or(SaveError::Impossible)
}

/// Format 1 packed one map of four fields: the game, and then the three of its past.
pub fn snapshot(version: u32, title: Title, body: &[u8]) -> Result<Snapshot, SaveError> {
    const FOUR_FIELDS_AND_GAME: &[u8] = b"\x84\xa4game";
    const THREE_FIELDS: &[u8] = b"\x83";
    if version > 1 {
        return format::decode(body);
    }
    let map = format::unpack(body, format::MAX_STATE)?;
    let values = map.strip_prefix(FOUR_FIELDS_AND_GAME).ok_or(SaveError::Impossible)?;
    let mut past = values;
    rmp_serde::from_read::<_, IgnoredAny>(&mut past).map_err(|_| SaveError::Impossible)?;
    let game = &values[..values.len() - past.len()];
    let rank = if title == Title::Hunt { " novice" } else { "" };
    let rules = format!("{}{rank} 1", title.name());
    Ok(Snapshot::new(Label::default(), rules, None, game, &[THREE_FIELDS, past].concat()))
}

/// Format 1 had three kinds of step, and no stamps.
pub fn step(version: u32, body: &[u8]) -> Result<Step, SaveError> {
    const ONE_FIELD_AND_ACT: &[u8] = b"\x81\xa3Act";
    #[derive(Deserialize)]
    enum OtherStep {
        Undo,
        Mark(Mark),
    }
    if version > 1 {
        return format::decode(body);
    }
    Ok(match body.strip_prefix(ONE_FIELD_AND_ACT) {
        Some(action) => Step::Act(action.to_vec().into(), None),
        None => match format::decode(body)? {
            OtherStep::Undo => Step::Undo(None),
            OtherStep::Mark(mark) => Step::Mark(mark),
        },
    })
}
