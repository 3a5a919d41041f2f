//! Exact odds for every room, from the clues alone.
//!
//! There are 348,840 ways to deal the hazards, and more once they move. But each clue speaks of
//! one kind of hazard, so the kinds are tracked apart. They touch in only two ways: all started in
//! different rooms, and bats never roost over a pit. [`Belief::odds`] joins them under those rules.

use super::notes::Clue;
use super::{Hazard, Map, PerRoom, Room, Rooms, WUMPUS_STAYS_ONE_IN};
use std::collections::BTreeMap;
use std::sync::OnceLock;

#[derive(Clone, Debug)]
pub struct Belief {
    /// For each room where he may have started, how well each present room fits the clues.
    wumpus: Vec<(Room, PerRoom<f64>)>,
    /// For each room, where the other pit can be if one is there.
    other_pit: PerRoom<Rooms>,
    bats: Vec<Roosts>,
    /// Asked for at every step, and the same until the next clue.
    odds: OnceLock<Odds>,
}

#[derive(Clone, Copy, Debug)]
struct Roosts {
    first: Rooms,
    now: Rooms,
    weight: f64,
}

/// The chance of each hazard in each room. Only sums of products are taken, never differences,
/// so a zero is a proof.
#[derive(Clone, Debug, Default)]
pub struct Odds([PerRoom<f64>; 3]);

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

impl Belief {
    pub fn new() -> Self {
        let only = |start: Room| PerRoom::new(|room| f64::from(room == start));
        Self {
            wumpus: Rooms::ALL.iter().map(|start| (start, only(start))).collect(),
            other_pit: PerRoom::new(|room| Rooms::ALL - room),
            bats: Rooms::ALL.pairs().map(|now| Roosts { first: now, now, weight: 1.0 }).collect(),
            odds: OnceLock::new(),
        }
    }

    pub fn learn(&mut self, map: &Map, clue: Clue) {
        self.odds.take();
        match clue {
            Clue::Sensed(room, warnings) => {
                for hazard in Hazard::ALL {
                    self.narrow(hazard, room.into(), false);
                    self.narrow(hazard, map.around(room), warnings.of(hazard));
                }
            }
            Clue::Wumpus { room, is_there } => self.narrow(Hazard::Wumpus, room.into(), is_there),
            Clue::Pit { room, is_there } => self.narrow(Hazard::Pit, room.into(), is_there),
            Clue::Woke { moved } => self.follow_wumpus(map, moved),
            Clue::Snatched { from, to } => {
                self.narrow(Hazard::Pit, from.into(), false);
                self.narrow(Hazard::Bats, from.into(), true);
                self.follow_bats(from, to);
            }
        }
    }

    /// Keeps the cases in which some of `rooms` holds the hazard, or those in which none does.
    fn narrow(&mut self, hazard: Hazard, rooms: Rooms, is_there: bool) {
        let ruled_out = if is_there { !rooms } else { rooms };
        match hazard {
            Hazard::Wumpus => self.wumpus.retain_mut(|(_, now)| {
                ruled_out.iter().for_each(|room| now[room] = 0.0);
                (!ruled_out).iter().any(|room| now[room] > 0.0)
            }),
            Hazard::Pit => {
                for room in Rooms::ALL.iter() {
                    self.other_pit[room] = match (rooms.contains(room), is_there) {
                        (true, true) => self.other_pit[room],
                        (true, false) => Rooms::NONE,
                        (false, _) => self.other_pit[room] - ruled_out,
                    };
                }
            }
            Hazard::Bats => self.bats.retain(|roosts| roosts.now.meets(rooms) == is_there),
        }
    }

    fn follow_wumpus(&mut self, map: &Map, moved: Option<bool>) {
        let stays = moved.map_or(1.0 / WUMPUS_STAYS_ONE_IN as f64, |moved| f64::from(!moved));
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

    fn follow_bats(&mut self, from: Room, to: Room) {
        let total: f64 = self.bats.iter().map(|roosts| roosts.weight).sum();
        let mut merged = BTreeMap::new();
        for roosts in &self.bats {
            for roost in (!roosts.now - to).iter() {
                let now = (roosts.now - from) | roost;
                *merged.entry((roosts.first, now)).or_insert(0.0) += roosts.weight / total;
            }
        }
        self.bats = merged
            .into_iter()
            .map(|((first, now), weight)| Roosts { first, now, weight })
            .collect();
    }

    pub fn odds(&self) -> Odds {
        self.odds.get_or_init(|| self.join()).clone()
    }

    fn join(&self) -> Odds {
        let mut fit = PerRoom::<f64>::default();
        self.wumpus.iter().for_each(|(start, now)| fit[*start] = now.sum(Rooms::ALL));
        let starts = fit.above_zero();
        let pit_rooms = Rooms::ALL.those(|room| !self.other_pit[room].is_empty());

        let [mut by_start, mut pits, mut bats] = [PerRoom::<f64>::default(); 3];
        for roosts in &self.bats {
            let (starts, pit_rooms) = (starts - roosts.first, pit_rooms - roosts.now);
            let mut partners = PerRoom::<usize>::default();
            let mut ends = 0;
            for pit in pit_rooms.iter() {
                let others = self.other_pit[pit] & pit_rooms;
                partners[pit] = others.len();
                ends += partners[pit];
                // A start in one of the other pit's rooms leaves that pit one room fewer.
                let (apart, among) = (fit.sum(starts - others - pit), fit.sum(starts & others));
                let ways =
                    apart * partners[pit] as f64 + among * partners[pit].saturating_sub(1) as f64;
                pits[pit] += roosts.weight * ways;
            }
            let mut weight = 0.0;
            for start in starts.iter() {
                let pit_pairs = (ends / 2 - partners[start]) as f64;
                by_start[start] += roosts.weight * pit_pairs;
                weight += roosts.weight * pit_pairs * fit[start];
            }
            roosts.now.iter().for_each(|room| bats[room] += weight);
        }

        let wumpus = PerRoom::new(|room| {
            self.wumpus.iter().map(|(start, now)| by_start[*start] * now[room]).sum()
        });
        let total = wumpus.sum(Rooms::ALL).max(f64::MIN_POSITIVE);
        Odds([wumpus, pits, bats].map(|weights| PerRoom::new(|room| weights[room] / total)))
    }
}
