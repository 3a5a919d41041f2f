//! Plays many games without a screen. Game number `n` depends only on the seed and on `n`, so the
//! result is the same on any number of cores.

use super::cave::bot;
use super::cave::rules::{CaveAction, CaveGame, CaveView};
use super::dungeon::bot::Autopilot;
use super::dungeon::rules::DungeonGame;
use super::hunt::bot::{Hunter, Skills, Totals};
use super::hunt::rules::Hunt;
use super::quest::bot as quest_bot;
use super::quest::rules::Quest;
use crate::dice::Dice;
use crate::game::{Ending, Game, Turn};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// A game that takes more actions than this counts as stuck, even if they take no turn.
const ACTION_LIMIT: u32 = 50_000;
/// Where a lost quest ended.
const DEPTHS: [&str; 7] =
    ["depth 1", "depth 2", "depth 3", "depth 4", "depth 5", "depth 6", "depth 7 or more"];

/// A built-in player of the cave.
pub type Caver = fn(CaveView, &mut Dice) -> CaveAction;

/// The first is the default.
pub const CAVERS: [(&str, Caver); 3] =
    [("odds", bot::odds), ("logic", bot::logic), ("random", bot::random)];

/// What has come of some games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    pub stuck: u64,
    pub turns: u64,
    pub losses: BTreeMap<&'static str, u64>,
    /// Empty for the other games.
    pub hunt: Totals,
}

impl Tally {
    fn plus(mut self, other: Self) -> Self {
        self.games += other.games;
        self.wins += other.wins;
        self.stuck += other.stuck;
        self.turns += other.turns;
        self.hunt.add(other.hunt);
        for (cause, count) in other.losses {
            *self.losses.entry(cause).or_default() += count;
        }
        self
    }

    /// One game that play has stopped in. Without an ending it is stuck, unless it is `hopeless`.
    fn of(game: &impl Game, hopeless: Option<&'static str>) -> Self {
        let (progress, ending) = (game.progress(), game.progress().ending);
        let loss = ending.map_or(hopeless, |ending| cause_of_loss(ending, progress.level));
        Self {
            games: 1,
            wins: ending.is_some_and(Ending::is_win).into(),
            stuck: (ending.is_none() && loss.is_none()).into(),
            turns: progress.turns.into(),
            losses: loss.map(|cause| (cause, 1)).into_iter().collect(),
            ..Self::default()
        }
    }
}

fn cause_of_loss(ending: Ending, level: i32) -> Option<&'static str> {
    use Ending::*;
    match ending {
        Whomped | LastOneAlive | HuntWon | QuestWon { .. } => None,
        Eaten => Some("eaten"),
        Fell => Some("pit"),
        OwnArrow => Some("own arrow"),
        Slain(_) | Mauled(_) => Some("monster"),
        LampOut | Resigned => Some("out of oil"),
        Defeated { .. } => Some(DEPTHS[level.clamp(1, DEPTHS.len() as i32) as usize - 1]),
    }
}

/// Adds up `play` over the seeds of `games` games, on all cores.
pub fn run<E: Send>(
    games: u64,
    seed: u64,
    play: impl Fn(u64) -> Result<Tally, E> + Sync,
) -> Result<Tally, E> {
    let first = Dice::new(seed).seed();
    (0..games)
        .into_par_iter()
        .map(|nth| play(first.wrapping_add(nth)))
        .try_reduce(Tally::default, |a, b| Ok(a.plus(b)))
}

/// Plays until the game ends, or there is no choice, or it is refused. Returns all that happened.
fn play<G: Game>(game: &mut G, mut choose: impl FnMut(&G) -> Option<G::Action>) -> Vec<G::Event> {
    let mut all_events = Vec::new();
    for _ in 0..ACTION_LIMIT {
        if game.progress().ending.is_some() {
            break;
        }
        let Some(action) = choose(game) else { break };
        Turn::logged(game, &action);
        let Ok(events) = game.act(&action) else { break };
        all_events.extend(events);
    }
    all_events
}

/// The player's own dice, which must tell it nothing of the game's.
fn players_dice(game: &impl Game) -> Dice {
    Dice::new(!game.progress().seed)
}

pub fn cave(mut game: CaveGame, player: Caver) -> Tally {
    let mut dice = players_dice(&game);
    let is_hopeless =
        |game: &CaveGame| game.known().arrow.is_some_and(|room| game.reveal().pits.contains(room));
    play(&mut game, |game| (!is_hopeless(game)).then(|| player(game.known(), &mut dice)));
    Tally::of(&game, is_hopeless(&game).then_some("arrow in a pit"))
}

pub fn dungeon(mut game: DungeonGame) -> Tally {
    let mut autopilot = Autopilot::default();
    play(&mut game, |game| autopilot.choose(&game.view(), game.monsters_left()).ok());
    Tally::of(&game, None)
}

pub fn quest(mut game: Quest, skills: quest_bot::Skills) -> Tally {
    let mut bot = quest_bot::Bot::new(skills);
    play(&mut game, |game| bot.choose(&game.known()).ok());
    Tally::of(&game, None)
}

pub fn hunt(mut game: Hunt, skills: Skills) -> Tally {
    let mut hunter = Hunter::new(skills, players_dice(&game));
    let mut totals = Totals::of_a_new_run();
    let events = play(&mut game, |game| {
        let view = game.known();
        totals.count_state(game, &view);
        Some(hunter.choose(&view))
    });
    for event in &events {
        totals.count_event(event);
    }
    Tally { hunt: totals, ..Tally::of(&game, None) }
}
