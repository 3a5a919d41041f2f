//! Exact odds for every room, from the clues alone.
//!
//! A *history* is a start `s` for the Wumpus, a pair of pits `P`, a first pair of roosts `F`, and
//! the moves that have since brought him to room `w` and the bats to the pair `B`. All deals are
//! equally likely, so by Bayes' rule the chance of a hazard in a room is the weight of the
//! histories that put it there, divided by the weight of them all, where
//!
//! ```text
//! weight(s, w, P, F, B) = wumpus(s, w) * pits(P) * bats(F, B) * apart(s, P, F, B)
//! ```
//!
//! - `wumpus(s, w)` is the chance of going from `s` to `w` in a way that fits his clues.
//! - `pits(P)` is 1 if the pair fits the cave's pit rule and the clues about pits, and otherwise 0.
//! - `bats(F, B)` counts the ways from `F` to `B` that fit the clues about bats.
//! - `apart` is 1 if `s` is in neither `P` nor `F` and no roost is over a pit, and otherwise 0.
//!
//! There are 348,840 deals, but each of the first three factors is a small table. They are kept
//! apart, and multiplied only when the odds are asked for.
//!
//! An echo speaks of pits and bats at once, which breaks that product. So each echo splits the
//! belief into [`Case`]s, by how many of the rooms heard are pits. The product holds again within
//! a case, and the cases are added up. A cave with no echo has just one.
//!
//! Weights are only added and multiplied, never subtracted, so a zero is exact.

use super::WUMPUS_STAYS_ONE_IN;
use super::oddities::PitPairs;
use super::{Clue, Hazard, Map, Oddities, PerRoom, Room, Rooms};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// The chance of each of [`Hazard::ALL`] in each room. A zero is a proof that it is not there.
#[derive(Clone, Debug, Default)]
pub struct Odds(pub(super) [PerRoom<f64>; 3]);

impl Odds {
    pub fn of(&self, hazard: Hazard) -> &PerRoom<f64> {
        &self.0[hazard as usize]
    }

    pub fn possible(&self, hazard: Hazard) -> Rooms {
        self.of(hazard).above_zero()
    }

    pub fn is_certain(&self, hazard: Hazard, room: Room) -> bool {
        self.of(hazard)[room] > 1.0 - 1e-9
    }

    pub fn safe(&self) -> Rooms {
        Hazard::ALL.iter().fold(Rooms::ALL, |safe, &hazard| safe - self.possible(hazard))
    }
}

/// The weight of every history that fits the clues so far.
#[derive(Clone, Debug)]
pub struct Belief {
    /// `wumpus(s, w)`: for each room where he may have started, the weight of each present room.
    wumpus: Vec<(Room, PerRoom<f64>)>,
    cases: Vec<Case>,
    /// Kept until the next clue, as the odds are asked for at every step.
    odds: OnceLock<Odds>,
}

/// Some pairs of pits and some roosts, any of which fit the clues together.
#[derive(Clone, Debug)]
struct Case {
    /// `pits(P)`: for each room, where the other pit can be if one is there.
    other_pit: PerRoom<Rooms>,
    bats: Vec<Roosts>,
}

/// One entry of `bats(F, B)`.
#[derive(Clone, Copy, Debug)]
struct Roosts {
    first: Rooms,
    now: Rooms,
    weight: f64,
}

impl Belief {
    pub fn new(pit_pairs: PitPairs) -> Self {
        let only = |start: Room| PerRoom::new(|room| f64::from(room == start));
        let case = Case {
            other_pit: pit_pairs.0,
            bats: Rooms::ALL.pairs().map(|now| Roosts { first: now, now, weight: 1.0 }).collect(),
        };
        Self {
            wumpus: Rooms::ALL.iter().map(|start| (start, only(start))).collect(),
            cases: vec![case],
            odds: OnceLock::new(),
        }
    }

    pub fn learn(&mut self, map: &Map, oddities: Oddities, clue: Clue) {
        self.odds.take();
        match clue {
            Clue::Sensed(room, warnings) => {
                let range = oddities.sense_range(map, room);
                for hazard in Hazard::ALL {
                    self.narrow(hazard, room.into(), false);
                    if hazard == Hazard::Wumpus || warnings.echoes().is_none() {
                        self.narrow(hazard, range.reach(hazard), warnings.of(hazard));
                    }
                }
                if let Some(count) = warnings.echoes() {
                    self.hear_echoes(map.around(room), count.into());
                }
            }
            Clue::Drowned(room) => {
                for hazard in Hazard::ALL {
                    self.narrow(hazard, room.into(), false);
                }
            }
            Clue::Wumpus { room, is_there } => self.narrow(Hazard::Wumpus, room.into(), is_there),
            Clue::Pit { room, is_there } => self.narrow(Hazard::Pit, room.into(), is_there),
            Clue::Woke { moved } => {
                let stays =
                    moved.map_or(1.0 / WUMPUS_STAYS_ONE_IN as f64, |moved| f64::from(!moved));
                self.follow_wumpus(stays, map);
            }
            Clue::Snatched { from, to } => {
                self.narrow(Hazard::Pit, from.into(), false);
                self.narrow(Hazard::Bats, from.into(), true);
                self.follow_bats(from, to);
            }
        }
    }

    /// Keeps the histories in which some of `rooms` holds the hazard, or those in which none does.
    fn narrow(&mut self, hazard: Hazard, rooms: Rooms, is_there: bool) {
        let ruled_out = if is_there { !rooms } else { rooms };
        match hazard {
            Hazard::Wumpus => self.wumpus.retain_mut(|(_, now)| {
                for room in ruled_out.iter() {
                    now[room] = 0.0;
                }
                (!ruled_out).iter().any(|room| now[room] > 0.0)
            }),
            Hazard::Pit => {
                for Case { other_pit, .. } in &mut self.cases {
                    for room in Rooms::ALL.iter() {
                        other_pit[room] = match (rooms.contains(room), is_there) {
                            (true, true) => other_pit[room],
                            (true, false) => Rooms::NONE,
                            (false, _) => other_pit[room] - ruled_out,
                        };
                    }
                }
            }
            Hazard::Bats => {
                for case in &mut self.cases {
                    case.bats.retain(|roosts| roosts.now.intersects(rooms) == is_there);
                }
            }
        }
    }

    /// Splits each case by how many of the `count` echoes from `rooms` are pits.
    fn hear_echoes(&mut self, rooms: Rooms, count: usize) {
        let mut cases = Vec::new();
        for case in &self.cases {
            for pits in 0..=count {
                cases.extend(case.with_exactly(pits, count - pits, rooms));
            }
        }
        self.cases = cases;
    }

    /// Spreads the weight of each room over the rooms that he may have gone to on waking.
    /// `stays` is the chance that he stayed.
    fn follow_wumpus(&mut self, stays: f64, map: &Map) {
        // Scaled to a total of one, or a long game would shrink every weight to zero.
        let total: f64 = self.wumpus.iter().map(|(_, now)| now.sum(Rooms::ALL)).sum();
        for (_, now) in &mut self.wumpus {
            let before = std::mem::take(now);
            for room in before.above_zero().iter() {
                let (weight, tunnels) = (before[room] / total, map.tunnels(room));
                now[room] += weight * stays;
                for &next in tunnels {
                    now[next] += weight * (1.0 - stays) / tunnels.len() as f64;
                }
            }
        }
    }

    /// Moves the colony in `from` to each room that it may have gone to after dropping you in `to`.
    fn follow_bats(&mut self, from: Room, to: Room) {
        let total: f64 =
            self.cases.iter().flat_map(|case| &case.bats).map(|roosts| roosts.weight).sum();
        for case in &mut self.cases {
            let mut merged = BTreeMap::new();
            for roosts in &case.bats {
                for roost in (!roosts.now - to).iter() {
                    let now = (roosts.now - from) | roost;
                    *merged.entry((roosts.first, now)).or_insert(0.0) += roosts.weight / total;
                }
            }
            let entry = |((first, now), weight)| Roosts { first, now, weight };
            case.bats = merged.into_iter().map(entry).collect();
        }
    }

    pub fn odds(&self) -> Odds {
        self.odds.get_or_init(|| self.join()).clone()
    }

    /// Sums the formula at the top of this file. The pairs of pits are counted, which is quicker
    /// than listing them.
    fn join(&self) -> Odds {
        // For each start of the Wumpus, the weight of all his histories from there.
        let mut fit = PerRoom::<f64>::default();
        for (start, now) in &self.wumpus {
            fit[*start] = now.sum(Rooms::ALL);
        }
        let starts = fit.above_zero();

        let [mut by_start, mut pits, mut bats] = [PerRoom::<f64>::default(); 3];
        for case in &self.cases {
            let pit_rooms = Rooms::ALL.filter(|room| !case.other_pit[room].is_empty());
            for roosts in &case.bats {
                let (starts, pit_rooms) = (starts - roosts.first, pit_rooms - roosts.now);
                let mut partners = PerRoom::<usize>::default();
                // Each pair is met from both of its pits.
                let mut pairs_twice = 0;
                for pit in pit_rooms.iter() {
                    let others = case.other_pit[pit] & pit_rooms;
                    partners[pit] = others.len();
                    pairs_twice += partners[pit];
                    // If he started in one of `others`, the other pit has one room fewer.
                    let (apart, among) = (fit.sum(starts - others - pit), fit.sum(starts & others));
                    let ways = apart * partners[pit] as f64
                        + among * partners[pit].saturating_sub(1) as f64;
                    pits[pit] += roosts.weight * ways;
                }
                let mut weight = 0.0;
                for start in starts.iter() {
                    let pit_pairs = (pairs_twice / 2 - partners[start]) as f64;
                    by_start[start] += roosts.weight * pit_pairs;
                    weight += roosts.weight * pit_pairs * fit[start];
                }
                for room in roosts.now.iter() {
                    bats[room] += weight;
                }
            }
        }

        let wumpus = PerRoom::new(|room| {
            self.wumpus.iter().map(|(start, now)| by_start[*start] * now[room]).sum()
        });
        let total = wumpus.sum(Rooms::ALL).max(f64::MIN_POSITIVE);
        Odds([wumpus, pits, bats].map(|weights| PerRoom::new(|room| weights[room] / total)))
    }
}

impl Case {
    /// The part of this case with so many pits and so many roosts among `rooms`, if there is one.
    fn with_exactly(&self, pits: usize, roosts: usize, rooms: Rooms) -> Option<Self> {
        let other_pit = PerRoom::new(|room| match pits.checked_sub(rooms.contains(room).into()) {
            Some(0) => self.other_pit[room] - rooms,
            Some(1) => self.other_pit[room] & rooms,
            _ => Rooms::NONE,
        });
        let has_pits = Rooms::ALL.iter().any(|room| !other_pit[room].is_empty());
        let fits = |entry: &&Roosts| has_pits && (entry.now & rooms).len() == roosts;
        let bats: Vec<Roosts> = self.bats.iter().filter(fits).copied().collect();
        if bats.is_empty() { None } else { Some(Self { other_pit, bats }) }
    }
}
