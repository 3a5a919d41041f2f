//! All that a hunt's save holds, and how a run goes from cave to cave.

use super::action::{Claim, LastChoice};
use super::logbook::{CaveLog, Logbook};
use super::offer::Offer;
use super::rank::{Rank, Rules};
use super::site::Site;
use super::{deal, graded};
use crate::cave::Hazards;
use crate::dice::Dice;
use crate::game::{Digest, Ending};
use crate::games::hunt::beasts::{Beast, Gear, GearSet};
use serde::{Deserialize, Serialize};

/// One run of the hunt, at any rank.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hunt {
    /// First, so that its large grids stay in place from one undo step to the next.
    pub(super) site: Site,
    pub(super) seed: u64,
    pub(super) dice: Dice,
    pub(super) cave_number: u32,
    pub(super) oil: u32,
    pub(super) kills: u32,
    pub(super) turns: u32,
    pub(super) ending: Option<Ending>,
    pub(super) last_choice: Option<LastChoice>,
    #[serde(default)]
    pub(super) rules: Rules,
    /// The hearts that are lost.
    #[serde(default)]
    pub(super) wounds: u8,
    #[serde(default)]
    pub(super) last_blow: Option<Beast>,
    #[serde(default)]
    pub(super) kit: GearSet,
    /// The prize of each cave picked, whether or not it was fetched.
    #[serde(default)]
    pub(super) picked: Vec<Gear>,
    /// You have left this cave, and not yet picked the next.
    #[serde(default)]
    pub(super) is_between_caves: bool,
    #[serde(default)]
    pub(super) logbook: Logbook,
}

/// What a graded cave's dice are for.
#[derive(Clone, Copy)]
enum DiceFor {
    Offers,
    /// Dealing the offer with this index, and then moving its hazards.
    Cave(usize),
}

/// Dice that owe nothing to how earlier caves were played.
fn dice_for(purpose: DiceFor, cave_number: u32, rank: Rank, seed: u64) -> Dice {
    let purpose = if let DiceFor::Cave(index) = purpose { index as u64 + 1 } else { 0 };
    let salt = u64::from(cave_number) << 16 | (rank as u64) << 8 | purpose;
    Dice::new(Dice::new(seed).seed() ^ salt)
}

/// What the cave with this number may be, after picks with these prizes. Empty if it is not graded.
fn offers(cave_number: u32, rules: &Rules, picked: &[Gear], seed: u64) -> Vec<Offer> {
    let mut dice = dice_for(DiceFor::Offers, cave_number, rules.rank, seed);
    match rules.demands_of(cave_number) {
        None => Vec::new(),
        Some(demands) if cave_number == 1 => vec![Offer::first(demands)],
        Some(demands) => Offer::pair(cave_number, demands, picked, &mut dice),
    }
}

impl Hunt {
    /// A novice's hunt.
    pub fn new(seed: u64) -> Self {
        Self::ranked(Rank::Novice, seed)
    }

    pub fn ranked(rank: Rank, seed: u64) -> Self {
        Self::ranked_in(1, rank, seed)
    }

    /// A novice's later caves on their own, for tests and benchmarks.
    pub fn starting_in(cave_number: u32, seed: u64) -> Self {
        Self::ranked_in(cave_number, Rank::Novice, seed)
    }

    /// The same for any rank, with the first cave on offer.
    pub fn ranked_in(cave_number: u32, rank: Rank, seed: u64) -> Self {
        let (rules, mut dice) = (rank.rules(), Dice::new(seed));
        let site = match offers(cave_number, &rules, &[], seed).first() {
            None => deal::site(cave_number as usize, &rules, &mut dice),
            Some(offer) => {
                dice = dice_for(DiceFor::Cave(0), cave_number, rank, seed);
                graded::site(offer, &rules, &mut dice)
            }
        };
        let mut logbook = Logbook::default();
        logbook.open(&site.cave);
        Self {
            site,
            seed,
            dice,
            cave_number,
            oil: rules.oil,
            kills: 0,
            turns: 0,
            ending: None,
            last_choice: None,
            rules,
            wounds: 0,
            last_blow: None,
            kit: GearSet::EMPTY,
            picked: Vec::new(),
            is_between_caves: false,
            logbook,
        }
    }

    pub fn rank(&self) -> Rank {
        self.rules.rank
    }

    /// Where the hazards are, once the game is over.
    pub fn reveal(&self) -> &Hazards {
        self.site.cave.hazards()
    }

    pub fn last_choice(&self) -> Option<&LastChoice> {
        self.last_choice.as_ref()
    }

    /// Every cave so far. The one that you are in comes last, and gives away its grade.
    pub fn cave_logs(&self) -> Vec<CaveLog> {
        let current = (!self.is_between_caves).then(|| self.log_so_far());
        self.logbook.caves_left.iter().cloned().chain(current).collect()
    }

    fn log_so_far(&self) -> CaveLog {
        let (number, rooms) = (self.cave_number, self.site.cave.notes().visited().len());
        CaveLog { number, rooms, ..self.logbook.current.clone() }
    }

    /// The caves to pick from. There are none while you are in one.
    pub(super) fn offers(&self) -> Vec<Offer> {
        if !self.is_between_caves {
            return Vec::new();
        }
        offers(self.cave_number + 1, &self.rules, &self.picked, self.seed)
    }

    /// What you may take from the cache that you stand on.
    pub(super) fn claims(&self) -> Vec<Claim> {
        let Some(cache) = self.site.cache.filter(|it| it.pos == self.site.floor.you) else {
            return Vec::new();
        };
        let hands = match self.kit.iter().count() {
            _ if self.kit.has(cache.prize) => Vec::new(),
            count if count < self.rules.hands => vec![None],
            _ => self.kit.iter().map(Some).collect(),
        };
        let gear = hands.into_iter().map(|it| Claim::Gear { prize: cache.prize, in_place_of: it });
        gear.chain((self.wounds > 0).then_some(Claim::Heart)).collect()
    }

    pub(super) fn burn_oil(&mut self) {
        self.oil = self.oil.saturating_sub(1);
        if self.oil == 0 {
            self.ending = Some(Ending::LampOut);
        }
    }

    pub(super) fn leave_cave(&mut self) {
        self.burn_oil();
        if self.ending.is_some() {
            return;
        }
        self.logbook.caves_left.push(self.log_so_far());
        if self.rules.is_graded() {
            self.is_between_caves = true;
        } else {
            let site = deal::site(self.cave_number as usize + 1, &self.rules, &mut self.dice);
            self.go_on_to(site);
        }
    }

    pub(super) fn pick(&mut self, index: usize) {
        let offer = self.offers().swap_remove(index);
        self.dice = dice_for(DiceFor::Cave(index), self.cave_number + 1, self.rank(), self.seed);
        self.picked.extend(offer.prize);
        let site = graded::site(&offer, &self.rules, &mut self.dice);
        self.go_on_to(site);
    }

    fn go_on_to(&mut self, site: Site) {
        self.logbook.open(&site.cave);
        (self.site, self.is_between_caves) = (site, false);
        self.cave_number += 1;
    }

    /// Adds what only a graded hunt has.
    pub(super) fn digest_graded(&self, digest: &mut Digest) {
        digest.number(self.wounds).number(self.kit.bits()).number(self.is_between_caves);
        digest.number(self.site.cache.is_some()).number(self.site.spent.bits());
        for den in &self.site.dens {
            digest.number(den.spent.bits());
            for foe in den.roused.unwrap_or(den.lairs).iter().flatten() {
                digest.pos(foe.aim.map_or(foe.pos, |dir| foe.pos + dir)).pos(foe.pos);
            }
        }
    }
}
