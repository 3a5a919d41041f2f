//! The hunt's rules: deduce between rooms, fight inside them, and one arrow links the two.
//!
//! A [`Hunt`] is one run, and all that its save holds. It plays by the [`Rules`] that it began
//! with. This file takes a run from cave to cave; `turn.rs` plays an [`Action`] and gives back
//! [`Event`]s; and a [`View`] is the part that the player knows.

mod action;
mod carve;
mod chart;
mod deal;
mod debug;
mod den;
mod last_fight;
mod offer;
mod rank;
mod risk;
mod run_log;
mod stage;
#[cfg(test)]
mod tests;
mod turn;
mod view;

pub use action::{Action, Claim, Event, LastChoice, Refusal};
pub use carve::{FloorPlan, Place, VARIED, inner_cells};
pub use chart::{Chart, Pencil, PencilMark};
pub use deal::DealReport;
pub use offer::{Offer, Shape};
pub use rank::{ChartHelp, DAZE, Difficulty, Features, OIL, Rank, Rules};
pub use risk::{BadLanding, Doorway, Risk};
pub use run_log::{CaveLog, Par, SCORING};
pub(super) use stage::Stage;
pub use view::{Sighting, Sign, View};

use super::beasts::Species;
use super::classic;
use super::gear::{Gear, GearSet};
use crate::cave::Hazards;
use crate::dice::Dice;
use crate::events::trace::note;
use crate::game::{Digest, Ending, Game, Move, Progress, Scorecard, Title, is_countable};
use den::Cache;
use offer::Met;
use run_log::RunLog;
use serde::{Deserialize, Serialize};

/// One run of the hunt, at any rank.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hunt {
    /// It comes first so that its large grids stay at the same place in a save, which keeps the
    /// differences between undo steps small.
    #[serde(rename = "site")]
    stage: Stage,
    seed: u64,
    dice: Dice,
    cave_number: u32,
    oil: u32,
    kills: u32,
    turns: u32,
    ending: Option<Ending>,
    last_choice: Option<LastChoice>,
    #[serde(default)]
    rules: Rules,
    /// The hearts that are lost.
    #[serde(default)]
    wounds: u8,
    #[serde(default)]
    last_blow: Option<Species>,
    #[serde(default)]
    kit: GearSet,
    /// The prize of each cave picked, whether or not it was fetched.
    #[serde(default)]
    picked: Vec<Gear>,
    #[serde(default)]
    met: Met,
    /// You have left this cave, and not yet picked the next.
    #[serde(default)]
    is_between_caves: bool,
    #[serde(default, rename = "logbook")]
    run_log: RunLog,
}

/// What a set of dice will be used for.
#[derive(Clone, Copy)]
enum DiceFor {
    Offers,
    /// Dealing the offer with this index, and then moving its hazards.
    Cave(usize),
}

/// Fresh dice for one purpose in one cave. They do not depend on how earlier caves were played, so
/// two people with the same seed and picks get the same caves.
fn dice_for(purpose: DiceFor, cave_number: u32, rank: Rank, seed: u64) -> Dice {
    let purpose = if let DiceFor::Cave(index) = purpose { index as u64 + 1 } else { 0 };
    let salt = u64::from(cave_number) << 16 | (rank as u64) << 8 | purpose;
    Dice::new(Dice::new(seed).seed() ^ salt)
}

impl Hunt {
    /// A classic hunt, with the dungeon's monsters in place of beasts.
    pub fn classic(seed: u64) -> Self {
        Self::starting_in(1, Rules::classic(), seed)
    }

    pub fn ranked(rank: Rank, seed: u64) -> Self {
        Self::starting_in(1, rank.rules(), seed)
    }

    /// A hunt that starts in the cave with this number, taking the first on offer. Only tests and
    /// benchmarks start after the first.
    pub fn starting_in(cave_number: u32, rules: Rules, seed: u64) -> Self {
        let (mut dice, mut met) = (Dice::new(seed), Met::default());
        let mut offer_dice = dice_for(DiceFor::Offers, cave_number, rules.rank, seed);
        let stage = match offer::offers(cave_number, &rules, &[], &met, &mut offer_dice).first() {
            None => classic::deal(cave_number as usize, &rules, &mut dice),
            Some(offer) => {
                if rules.has_braziers {
                    met.add(offer);
                }
                dice = dice_for(DiceFor::Cave(0), cave_number, rules.rank, seed);
                deal::stage(offer, &rules, &mut dice)
            }
        };
        let mut run_log = RunLog::default();
        run_log.open(&stage.cave);
        Self {
            stage,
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
            met,
            is_between_caves: false,
            run_log,
        }
    }

    pub fn rank(&self) -> Rank {
        self.rules.rank
    }

    /// Where the hazards are, once the game is over.
    pub fn reveal(&self) -> &Hazards {
        self.stage.cave.hazards()
    }

    pub fn last_choice(&self) -> Option<&LastChoice> {
        self.last_choice.as_ref()
    }

    /// The log of every cave so far. The current one comes last; it gives away that cave's grade.
    pub fn cave_logs(&self) -> Vec<CaveLog> {
        let mut logs = self.run_log.caves_left.clone();
        if !self.is_between_caves {
            logs.push(self.log_so_far());
        }
        logs
    }

    fn log_so_far(&self) -> CaveLog {
        let (number, rooms) = (self.cave_number, self.stage.cave.notes().visited().len());
        CaveLog { number, rooms, ..self.run_log.current.clone() }
    }

    /// The caves to pick from. There are none while you are in one.
    fn offers(&self) -> Vec<Offer> {
        if !self.is_between_caves {
            return Vec::new();
        }
        let number = self.cave_number + 1;
        let mut dice = dice_for(DiceFor::Offers, number, self.rank(), self.seed);
        offer::offers(number, &self.rules, &self.picked, &self.met, &mut dice)
    }

    /// What you may take from the cache at hand.
    fn claims(&self) -> Vec<Claim> {
        let mut claims = Vec::new();
        let Some(Cache { prize, .. }) = self.stage.cache_at_hand() else { return claims };
        if !self.kit.has(prize) {
            if self.kit.iter().count() < self.rules.hands {
                claims.push(Claim::Gear { prize, in_place_of: None });
            } else {
                for carried in self.kit.iter() {
                    claims.push(Claim::Gear { prize, in_place_of: Some(carried) });
                }
            }
        }
        if self.wounds > 0 {
            claims.push(Claim::Heart);
        }
        claims
    }

    fn burn_oil(&mut self) {
        self.oil = self.oil.saturating_sub(1);
        if self.oil == 0 {
            self.ending = Some(Ending::LampOut);
        }
    }

    fn leave_cave(&mut self) {
        self.burn_oil();
        if self.ending.is_some() {
            return;
        }
        self.run_log.caves_left.push(self.log_so_far());
        if self.rules.features().picks_caves {
            self.is_between_caves = true;
        } else {
            let stage = classic::deal(self.cave_number as usize + 1, &self.rules, &mut self.dice);
            self.go_on_to(stage);
        }
    }

    fn pick(&mut self, index: usize) {
        let offer = self.offers().swap_remove(index);
        self.dice = dice_for(DiceFor::Cave(index), self.cave_number + 1, self.rank(), self.seed);
        self.picked.extend(offer.prize);
        if self.rules.has_braziers {
            self.met.add(&offer);
        }
        let stage = deal::stage(&offer, &self.rules, &mut self.dice);
        self.go_on_to(stage);
    }

    fn go_on_to(&mut self, mut stage: Stage) {
        self.run_log.open(&stage.cave);
        stage.floor.queue.trace = self.stage.floor.queue.trace.take();
        (self.stage, self.is_between_caves) = (stage, false);
        self.cave_number += 1;
        note!(self.stage.floor.queue, ": cave {} has a new queue", self.cave_number);
    }

    /// Adds to the digest what only a hunt with beasts has.
    fn digest_dens_and_gear(&self, digest: &mut Digest) {
        digest.number(self.wounds).number(self.kit.bits()).number(self.is_between_caves);
        digest.number(self.stage.cache.is_some()).number(self.stage.spent.bits());
        for &room in &self.stage.chase {
            digest.room(Some(room));
        }
        for den in &self.stage.dens {
            digest.number(den.spent.bits());
            for beast in den.roused.unwrap_or(den.lairs).iter().flatten() {
                digest.pos(beast.aim.map_or(beast.pos, |dir| beast.pos + dir)).pos(beast.pos);
                if beast.species.is_the_wumpus() {
                    digest.number(beast.wounds).number(beast.is_stunned);
                }
            }
        }
    }
}

impl Game for Hunt {
    type Action = Action;
    type Event = Event;
    type Refusal = Refusal;
    type Known<'a> = View<'a>;

    fn known(&self) -> View<'_> {
        View::new(self)
    }

    fn rules(&self) -> String {
        format!("hunt {} {}", self.rank().name(), self.rules.edition)
    }

    fn options(&self) -> Vec<String> {
        if self.rules.is_classic() {
            return vec!["--classic".into()];
        }
        vec!["--rank".into(), self.rank().name().into()]
    }

    fn another(&self, seed: u64) -> Result<Self, String> {
        Ok(if self.rules.is_classic() {
            Self::classic(seed)
        } else {
            Self::ranked(self.rank(), seed)
        })
    }

    fn digest(&self, digest: &mut Digest) {
        digest.dice(&self.dice).cave(&self.stage.cave);
        digest.number(self.oil).pos(self.stage.dropped_arrow.unwrap_or_default());
        self.stage.floor.digest(digest);
        if self.rules.features().has_beasts {
            self.digest_dens_and_gear(digest);
        }
    }

    fn act(&mut self, action: &Action) -> Result<Vec<Event>, Refusal> {
        let view = self.known();
        if let Some(refusal) = view.refusal(action) {
            return Err(refusal);
        }
        let mut events = Vec::new();
        if !action.takes_a_turn() {
            self.perform(action, &mut events);
            return Ok(events);
        }

        let may_attack = view.adjacent_monsters();
        let had_way_out = view.has_way_out();
        // Dying to a hazard adds to the notes, and the recap needs them as they were before.
        let may_meet_hazard = self.is_undo_point(action) || action.is_shot();
        let notes_before = if may_meet_hazard { Some(view.notes.clone()) } else { None };

        self.play_your_turn(action, &may_attack, &mut events);
        if self.ending.is_some() {
            let notes = notes_before.unwrap_or_else(|| self.stage.cave.notes().clone());
            self.last_choice = Some(LastChoice { action: action.clone(), notes, had_way_out });
        }
        Ok(events)
    }

    fn is_undo_point(&self, action: &Action) -> bool {
        let is_fighting = self.stage.roused().is_some() || self.stage.is_the_last_fight();
        if self.rules.has_braziers && is_fighting {
            return action.takes_a_turn();
        }
        match *action {
            Action::Move(Move::Step(dir)) => {
                let to = self.stage.floor.you + dir;
                self.stage.new_room_at(to).is_some() || self.stage.would_start_fight(to)
            }
            // Undo never goes back past a new cave, so this matters only until the next is dealt.
            Action::Move(Move::Ascend | Move::Descend) => true,
            // A shot from a corner is no undo point: going back would only offer the same shot.
            ref action => {
                let fight = self.stage.fight(self.kit);
                action.is_shot() && !fight.is_some_and(|(arena, fight)| fight.is_cornered(arena))
            }
        }
    }

    fn keep_through_undo(&mut self, undone: &Self) {
        self.stage.pencil = undone.stage.pencil.clone();
    }

    fn progress(&self) -> Progress {
        let Self { seed, turns, kills, ending, .. } = *self;
        Progress { title: Title::Hunt, seed, turns, level: self.cave_number as i32, kills, ending }
    }

    fn scorecard(&self) -> Option<Scorecard> {
        self.cave_logs().iter().filter_map(CaveLog::scorecard).reduce(Scorecard::plus)
    }

    fn restore(&mut self) -> bool {
        let counts = [self.cave_number, self.oil, self.kills, self.turns];
        let is_mauled = matches!(self.ending, Some(Ending::Mauled(_)));
        self.cave_number > 0
            && counts.into_iter().chain(self.run_log.counts()).all(is_countable)
            && self.rules.is_sound()
            && (self.wounds < self.rules.hearts || is_mauled && self.wounds == self.rules.hearts)
            && self.kit.iter().count() <= self.rules.hands
            && (self.rules.features().picks_caves || !self.is_between_caves)
            && (self.rules.features().has_beasts || self.stage.dens.is_empty())
            && self.stage.restore(&self.rules, self.ending.is_some())
    }
}
