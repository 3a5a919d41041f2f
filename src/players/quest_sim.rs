//! One quest played to its end by a built-in player, for `whomp sim quest`.

use super::quester::{QuestSkills, Quester};
use super::sim::{TURN_LIMIT, Tally};
use crate::game::{Game, Quest};

/// Where a lost game ended.
const DEPTHS: [&str; 7] =
    ["depth 1", "depth 2", "depth 3", "depth 4", "depth 5", "depth 6", "depth 7 or more"];

/// Actions are counted, not turns, so a player that repeats a free one is stuck too. So is one
/// that has no choice, or whose choice is refused.
pub fn play(mut quest: Quest, skills: QuestSkills) -> Tally {
    let mut player = Quester::new(skills);
    for _ in 0..TURN_LIMIT {
        let has_acted =
            player.choose(&quest.known()).is_ok_and(|action| quest.act(&action).is_ok());
        if !has_acted || quest.progress().ending.is_some() {
            break;
        }
    }
    let progress = quest.progress();
    let mut tally = Tally { games: 1, turns: progress.turns.into(), ..Tally::default() };
    match progress.ending {
        Some(ending) if ending.is_win() => tally.wins = 1,
        Some(_) => tally.lose(DEPTHS[progress.level.clamp(1, DEPTHS.len() as i32) as usize - 1]),
        None => tally.stuck = 1,
    }
    tally
}
