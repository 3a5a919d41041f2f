//! The hunt's built-in player. It measures the game's balance: taking one of its [`Skills`] away
//! shows what that skill is worth.
//!
//! Each turn the explorer makes a plan as if the cave had no enemies. A fighter then follows that
//! plan or overrules it: the tactician among beasts, and the classic hunt's own among monsters.

mod explorer;
mod tactician;
#[cfg(test)]
mod tests;

pub(super) use explorer::{Plan, leave};

use super::classic::bot::MonsterFighter;
use super::classic::monsters::MonsterEvent;
use super::gear::Gear;
use super::rules::{Action, Claim, DealReport, Event, Hunt, Offer, Rules, View};
use super::{beasts, classic};
use crate::cave::{Notes, Odds};
use crate::dice::Dice;
use explorer::Explorer;
use tactician::Tactician;

/// A built-in player of the hunt.
pub struct Hunter {
    skills: Skills,
    dice: Dice,
    /// The cave that it is playing. It starts afresh in each.
    cave_number: u32,
    explorer: Explorer,
    monster_fighter: MonsterFighter,
    tactician: Tactician,
}

impl Hunter {
    pub fn new(skills: Skills, dice: Dice) -> Self {
        let (explorer, monster_fighter) = (Explorer::new(skills), MonsterFighter::new(skills));
        Self {
            skills,
            dice,
            cave_number: 0,
            explorer,
            monster_fighter,
            tactician: Tactician::new(skills),
        }
    }

    pub fn choose(&mut self, view: &View) -> Action {
        if self.cave_number != view.cave_number {
            *self = Self::new(self.skills, self.dice.clone());
            self.cave_number = view.cave_number;
        }
        if let Some(action) = pick_cave(view).or_else(|| claim_prize(view)) {
            return action;
        }
        let plan = self.explorer.plan(view);
        if view.rules.is_classic() {
            self.monster_fighter.choose(view, plan, &mut self.dice)
        } else {
            self.tactician.choose(view, plan)
        }
    }
}

/// What a built-in hunter can do. Each of the others is `CAREFUL` with one skill changed.
#[derive(Clone, Copy, Debug)]
pub struct Skills {
    /// How it works out where the hazards may be.
    pub odds: fn(&Notes) -> Odds,
    /// Without this it walks into the nearest new room, and uses the smell only to aim.
    /// It also shoots a monster where a woken Wumpus could reach it.
    pub heeds_warnings: bool,
    /// With oil to spare, it takes any shot that hits this often, and does not wait to be certain.
    pub guesses_at: Option<f64>,
    /// The turns that it waits in a tunnel of each cave, for the monsters to come one by one.
    pub loiters: u32,
    /// How many of its own moves it plans among beasts. At least 1.
    pub lookahead: u32,
    /// Whether it ever shoots a monster or a beast.
    pub shoots: bool,
    /// Whether it spends oil on a new cave when it is stuck. That is pointless for a player who
    /// cannot do thinks, if every cave needs one. Without this it also stops riding bats after a
    /// while.
    pub expects_to_solve: bool,
}

impl Skills {
    pub const CAREFUL: Skills = Skills {
        odds: Notes::odds,
        heeds_warnings: true,
        guesses_at: None,
        loiters: 0,
        lookahead: 5,
        shoots: true,
        expects_to_solve: true,
    };
    pub const HASTY: Skills = Skills { lookahead: 2, ..Self::CAREFUL };
    pub const ROTE: Skills = Skills { lookahead: 1, shoots: false, ..Self::CAREFUL };
    pub const NO_SHOTS: Skills = Skills { shoots: false, ..Self::CAREFUL };
    pub const NO_INFERENCE: Skills =
        Skills { odds: Notes::rough_odds, expects_to_solve: false, ..Self::CAREFUL };
    pub const BLIND: Skills = Skills { heeds_warnings: false, ..Self::CAREFUL };
    pub const GUESSER: Skills = Skills { guesses_at: Some(0.1), ..Self::CAREFUL };
    pub const LOITERER: Skills = Skills { loiters: 200, ..Self::CAREFUL };
}

// These two are on the same scale as the worth of gear.
const HEART_WORTH: i32 = 4;
const DEN_COST: i32 = 2;

fn worth(gear: Gear) -> i32 {
    gear.info().worth_to_bot
}

/// Picks the cave whose prize is worth most, after the cost of its dens.
fn pick_cave(view: &View) -> Option<Action> {
    let appeal = |offer: &Offer| {
        offer.prize.map_or(0, |prize| gain(view, prize)) - DEN_COST * offer.dens as i32
    };
    let (index, _) = view.offers().iter().enumerate().max_by_key(|(_, offer)| appeal(offer))?;
    Some(Action::Pick(index))
}

/// Takes the best thing from the cache at hand, if it wants anything.
fn claim_prize(view: &View) -> Option<Action> {
    let claim = view.claims().into_iter().max_by_key(|claim| match *claim {
        Claim::Gear { prize, in_place_of } => worth(prize) - in_place_of.map_or(0, worth),
        Claim::Heart => HEART_WORTH,
    })?;
    if wants_the_cache(view) { Some(Action::Claim(claim)) } else { None }
}

/// Whether this cave's cache is worth a fight.
fn wants_the_cache(view: &View) -> bool {
    let is_hurt = view.hearts < view.rules.hearts;
    view.prize().is_some_and(|prize| is_hurt || gain(view, prize) > 1)
}

/// What `prize` adds to the gear carried. In the last cave it comes too late to add anything.
fn gain(view: &View, prize: Gear) -> i32 {
    let dropped =
        view.kit.iter().map(worth).min().filter(|_| view.kit.iter().count() == view.rules.hands);
    let is_useless = view.kit.has(prize) || view.kills + 1 >= view.rules.wumpuses;
    if is_useless { 0 } else { (worth(prize) - dropped.unwrap_or(0)).max(0) }
}

/// The players of a ranked hunt.
const PLAYERS: [(&str, Skills); 5] = [
    ("careful", Skills::CAREFUL),
    ("hasty", Skills::HASTY),
    ("rote", Skills::ROTE),
    ("no-inference", Skills::NO_INFERENCE),
    ("guesser", Skills::GUESSER),
];

/// The built-in players for these rules, by name. The first is the default.
pub fn players(rules: &Rules) -> &'static [(&'static str, Skills)] {
    if rules.is_classic() { &classic::bot::PLAYERS } else { &PLAYERS }
}

/// What happened in some simulated hunts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    pub caves: u64,
    pub shots_at_monsters: u64,
    pub stairs_taken: u64,
    pub fights: u64,
    pub turns_in_fights: u64,
    pub blows: u64,
    pub caches: u64,
    /// The caves, in the order played.
    pub deals: Vec<DealReport>,
}

impl Totals {
    /// The totals of one run that has just begun.
    pub fn of_a_new_run() -> Self {
        Self { caves: 1, ..Self::default() }
    }

    /// Call this before each action.
    pub fn count_state(&mut self, hunt: &Hunt, view: &View) {
        if let Some(deal) = hunt.deal_report() {
            if self.deals.last() != Some(&deal) {
                self.deals.push(deal);
            }
        }
        if view.fight().is_some() {
            self.turns_in_fights += 1;
        }
    }

    pub fn count_event(&mut self, event: &Event) {
        match event {
            Event::Monster(MonsterEvent::Shot(_)) | Event::Fight(beasts::Event::Shot(_)) => {
                self.shots_at_monsters += 1
            }
            Event::BeastsRoused => self.fights += 1,
            Event::Fight(beasts::Event::Struck(_)) => self.blows += 1,
            Event::TookGear(_) | Event::WonBackHeart => self.caches += 1,
            Event::TookStairs { .. } => {
                self.stairs_taken += 1;
                self.caves += 1;
            }
            Event::Whomped => self.caves += 1,
            _ => {}
        }
    }

    pub fn add(&mut self, other: Self) {
        self.caves += other.caves;
        self.shots_at_monsters += other.shots_at_monsters;
        self.stairs_taken += other.stairs_taken;
        self.fights += other.fights;
        self.turns_in_fights += other.turns_in_fights;
        self.blows += other.blows;
        self.caches += other.caches;
        self.deals.extend(other.deals);
    }
}
