//! Plays many games without a screen. Game number `n` depends only on the seed and on `n`, so the
//! result is the same on any number of cores.

use super::autopilot::Autopilot;
use super::caver;
use super::hunter::{Hunter, Skills};
use crate::beasts::Incident;
use crate::dice::Dice;
use crate::game::hunt::{Dealt, HuntAction};
use crate::game::{CaveAction, CaveGame, CaveView, DungeonGame, Ending, Event, Game, Hunt, Title};
use rayon::prelude::*;
use std::collections::BTreeMap;

/// A game that lasts longer than this counts as stuck.
pub(super) const TURN_LIMIT: u32 = 50_000;

/// A built-in player of the cave.
pub type Caver = fn(CaveView, &mut Dice) -> CaveAction;

/// The first of each list is the default.
pub const CAVERS: [(&str, Caver); 3] =
    [("odds", caver::odds), ("logic", caver::logic), ("random", caver::random)];
pub const HUNTERS: [(&str, Skills); 6] = [
    ("careful", Skills::CAREFUL),
    ("no-shots", Skills::NO_SHOTS),
    ("no-inference", Skills::NO_INFERENCE),
    ("blind", Skills::BLIND),
    ("guesser", Skills::GUESSER),
    ("loiterer", Skills::LOITERER),
];
/// For the ranks above novice.
pub const GRADED_HUNTERS: [(&str, Skills); 5] = [
    ("careful", Skills::CAREFUL),
    ("hasty", Skills::HASTY),
    ("rote", Skills::ROTE),
    ("no-inference", Skills::NO_INFERENCE),
    ("guesser", Skills::GUESSER),
];

/// What has come of some games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    pub wins: u64,
    pub stuck: u64,
    pub turns: u64,
    pub losses: BTreeMap<&'static str, u64>,
    pub caves: u64,
    pub shots_at_monsters: u64,
    pub stairs_taken: u64,
    pub fights: u64,
    pub turns_in_fights: u64,
    pub blows: u64,
    pub caches: u64,
    /// The hunt's caves in the order played.
    pub deals: Vec<Dealt>,
}

impl Tally {
    fn plus(mut self, other: Self) -> Self {
        self.games += other.games;
        self.wins += other.wins;
        self.stuck += other.stuck;
        self.turns += other.turns;
        self.caves += other.caves;
        self.shots_at_monsters += other.shots_at_monsters;
        self.stairs_taken += other.stairs_taken;
        self.fights += other.fights;
        self.turns_in_fights += other.turns_in_fights;
        self.blows += other.blows;
        self.caches += other.caches;
        self.deals.extend(other.deals);
        for (cause, count) in other.losses {
            *self.losses.entry(cause).or_default() += count;
        }
        self
    }

    pub(super) fn lose(&mut self, cause: &'static str) {
        self.losses.insert(cause, 1);
    }

    fn count(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::Shot { .. } | Event::Fight(Incident::Shot(_)) => self.shots_at_monsters += 1,
                Event::BeastsRoused => self.fights += 1,
                Event::Fight(Incident::Struck(_)) => self.blows += 1,
                Event::TookGear(_) | Event::WonBackHeart => self.caches += 1,
                _ => {}
            }
            self.stairs_taken += u64::from(matches!(event, Event::TookStairs { .. }));
            self.caves += u64::from(matches!(event, Event::Whomped | Event::TookStairs { .. }));
        }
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

/// A refusal, or no choice, counts as stuck.
fn play<G: Game<Event = Event>>(
    mut game: G,
    mut choose: impl FnMut(&G) -> Option<G::Action>,
) -> Tally {
    let mut tally = Tally { games: 1, caves: 1, ..Tally::default() };
    let mut events = Vec::new();
    loop {
        let progress = game.progress();
        tally.turns = progress.turns.into();
        let lost_the_arrow =
            events.iter().any(|it| matches!(it, Event::ArrowLanded { in_pit: true, .. }));
        match progress.ending {
            Some(
                Ending::Whomped | Ending::LastOneAlive | Ending::HuntWon | Ending::QuestWon { .. },
            ) => tally.wins = 1,
            Some(Ending::Eaten) => tally.lose("eaten"),
            Some(Ending::Fell) => tally.lose("pit"),
            Some(Ending::OwnArrow) => tally.lose("own arrow"),
            Some(Ending::Slain(_) | Ending::Mauled(_) | Ending::Defeated { .. }) => {
                tally.lose("monster")
            }
            Some(Ending::LampOut | Ending::Resigned) => tally.lose("out of oil"),
            None if lost_the_arrow && progress.title == Title::Cave => tally.lose("arrow in a pit"),
            None => {
                let action = choose(&game).filter(|_| progress.turns < TURN_LIMIT);
                if let Some(Ok(news)) = action.map(|action| game.act(&action)) {
                    events = news;
                    tally.count(&events);
                    continue;
                }
                tally.stuck = 1;
            }
        }
        return tally;
    }
}

/// The player's own dice, which must tell it nothing of the game's.
fn players_dice(game: &impl Game) -> Dice {
    Dice::new(!game.progress().seed)
}

pub fn cave(game: CaveGame, player: Caver) -> Tally {
    let mut dice = players_dice(&game);
    play(game, |game| Some(player(game.known(), &mut dice)))
}

pub fn dungeon(game: DungeonGame) -> Tally {
    let mut autopilot = Autopilot::default();
    play(game, |game| autopilot.choose(&game.view(), game.monsters_left()).ok())
}

pub fn hunt(game: Hunt, skills: Skills) -> Tally {
    let mut hunter = Hunter::new(skills, players_dice(&game));
    let (mut deals, mut turns_in_fights) = (Vec::new(), 0);
    let tally = play(game, |game| {
        let view = game.known();
        deals.extend(game.as_dealt());
        turns_in_fights += u64::from(view.fight().is_some());
        Some(HuntAction { deed: hunter.choose(&view), insist: true })
    });
    deals.dedup();
    Tally { deals, turns_in_fights, ..tally }
}
