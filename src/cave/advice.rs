//! What to do next, from the notes alone. Hints and the built-in players both ask here.
//!
//! The [`Adviser`] first looks for a move with no risk: a certain shot, a safe way to the arrow, or
//! a safe room with something to tell. If there is none, it gives each risky step and each shot its
//! *prospects*, a rough chance of going on to win, and picks the best.

use super::WUMPUS_STAYS_ONE_IN;
use super::map::Way;
use super::{Hazard, Notes, Oddity, Odds, PerRoom, Room, Rooms};
use std::collections::VecDeque;

/// Roughly the chance of winning a game that is still open. It weighs a shot against a step.
const PROSPECTS: f64 = 0.97;
/// A drop by bats ends in a pit or the Wumpus's mouth about this often.
const BAT_RISK: f64 = 0.14;

/// Why the advice sends you to a room.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    /// This flight passes through every room where he can be.
    CertainShot(Vec<Room>),
    FetchArrow,
    /// A safe room that has something to tell. It may be the one that you stand in, if its
    /// warnings are [drowned](Notes::drowned).
    Explore,
    /// A shot that may miss.
    LongShot {
        flight: Vec<Room>,
        chance: f64,
    },
    /// Nothing safe is left.
    Gamble,
}

/// The next thing to do in a cave: go to `room`, and do `goal` there.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub room: Room,
    /// `None` if you are there.
    pub first_step: Option<Room>,
    pub goal: Intent,
}

impl Advice {
    fn new(way: Way, goal: Intent) -> Self {
        Self { room: way.place, first_step: way.first_step, goal }
    }

    /// How often the advised shot hits. Zero if no shot is advised.
    pub fn chance(&self) -> f64 {
        match self.goal {
            Intent::CertainShot(_) => 1.0,
            Intent::LongShot { chance, .. } => chance,
            _ => 0.0,
        }
    }

    pub fn flight(&self) -> Option<&[Room]> {
        match &self.goal {
            Intent::CertainShot(flight) | Intent::LongShot { flight, .. } => Some(flight),
            _ => None,
        }
    }
}

/// The safest way to a room, which may still be risky.
#[derive(Clone, Copy)]
struct RiskyWay {
    /// The chance of getting there alive.
    survival: f64,
    first_step: Option<Room>,
}

/// Chooses the next move in a cave, from the odds.
pub struct Adviser<'a> {
    notes: &'a Notes,
    odds: Odds,
    /// Where the arrow lies, if you do not hold it.
    arrow: Option<Room>,
    /// Every room that you can reach through safe rooms, nearest first.
    safe_ways: Vec<Way>,
    /// Whether an arrow may fly back into a room that it has been through.
    doubles_back: bool,
    /// The share of your prospects that a miss leaves you, apart from its dangers.
    after_a_miss: f64,
    /// Whether a miss makes him run towards you, again and again until he rolls a stay.
    is_pursued: bool,
}

impl<'a> Adviser<'a> {
    pub fn new(notes: &'a Notes, arrow: Option<Room>) -> Self {
        let odds = notes.odds();
        let safe_ways = notes.map().ways(notes.here(), odds.safe());
        Self {
            notes,
            odds,
            arrow,
            safe_ways,
            doubles_back: true,
            after_a_miss: 1.0,
            is_pursued: false,
        }
    }

    /// The same adviser, going by other odds than the exact ones.
    pub fn with_odds(self, odds: Odds) -> Self {
        Self { safe_ways: self.notes.map().ways(self.notes.here(), odds.safe()), odds, ..self }
    }

    /// For the hunt, whose arrow enters no room twice, and where a miss has a price.
    pub fn with_miss_cost(self, after_a_miss: f64) -> Self {
        Self { doubles_back: false, after_a_miss, ..self }
    }

    /// For a game in which he [follows the noise](super::WumpusRule::follows_noise) of a miss.
    pub fn with_pursuit(self, is_pursued: bool) -> Self {
        Self { is_pursued, ..self }
    }

    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    pub fn safe_way_to(&self, wanted: impl Fn(Room) -> bool) -> Option<Way> {
        self.safe_ways.iter().copied().find(|way| wanted(way.place))
    }

    /// The safe rooms to enter, in order, to get to the room of `advice`. The last is that room.
    /// It is empty if you are there already, or if no safe way leads there.
    pub fn safe_path(&self, advice: &Advice) -> Vec<Room> {
        let (map, here, safe) = (self.notes.map(), self.notes.here(), self.odds.safe());
        if advice.first_step == Some(advice.room) && safe.contains(advice.room) {
            return vec![advice.room];
        }
        // A room to explore should take one proof, so a longer way through known rooms is better.
        // Best of all is one with no beasts left on it.
        if advice.goal == Intent::Explore {
            for known in [self.notes.visited(), self.notes.entered()] {
                if let Some(path) = map.path(here, advice.room, (known | advice.room) & safe) {
                    return path;
                }
            }
        }
        map.path(here, advice.room, safe).unwrap_or_default()
    }

    /// Whether the arrow is known to lie in a pit, where it cannot be fetched.
    pub fn arrow_is_in_a_pit(&self) -> bool {
        self.arrow.is_some_and(|room| self.odds.is_certain(Hazard::Pit, room))
    }

    /// What a hint advises.
    pub fn best(&self) -> Advice {
        if let Some(advice) = self.without_risk() {
            return advice;
        }
        // Where a miss has a price, `least_risk` would pass over a shot that risks nothing, so such
        // a shot is looked for first. Where a miss is free, `least_risk` alone wins more games.
        if self.after_a_miss < 1.0 {
            if let Some(shot) = self.harmless_shot() {
                return shot;
            }
        }
        self.least_risk()
    }

    /// Progress that needs no guess, if there is any.
    pub fn without_risk(&self) -> Option<Advice> {
        let shot_or_fetch = match self.arrow {
            None => self.certain_shot(),
            Some(arrow) => self
                .safe_way_to(|room| room == arrow)
                .map(|way| Advice::new(way, Intent::FetchArrow)),
        };
        shot_or_fetch.or_else(|| self.explorations().next())
    }

    /// The safe rooms that have something to tell, nearest first.
    pub fn explorations(&self) -> impl Iterator<Item = Advice> {
        let ways = self.safe_ways.iter().filter(|way| self.has_news(way.place));
        ways.map(|&way| Advice::new(way, Intent::Explore))
    }

    /// A shot that cannot miss, from the nearest safe room that has one.
    pub fn certain_shot(&self) -> Option<Advice> {
        let lairs = self.odds.possible(Hazard::Wumpus);
        self.safe_ways.iter().find_map(|&way| {
            let flight = self.notes.flight_through(lairs, way.place)?;
            Some(Advice::new(way, Intent::CertainShot(flight)))
        })
    }

    /// Whether standing in `room` could teach you anything.
    fn has_news(&self, room: Room) -> bool {
        let is_stale = |hazard| !self.notes.current(hazard).contains(room);
        let may_sense =
            |hazard| self.odds.possible(hazard).intersects(self.notes.within_sense(hazard, room));
        // Once bats have left, the echoes that remain tell of pits.
        let may_echo = || self.notes.oddities().has(Oddity::Echo) && may_sense(Hazard::Pit);
        self.notes.sensed(room).is_none()
            || (is_stale(Hazard::Wumpus) && may_sense(Hazard::Wumpus))
            || (is_stale(Hazard::Bats) && (may_sense(Hazard::Bats) || may_echo()))
    }

    /// The chance that stepping into `room` kills you.
    pub fn risk(&self, room: Room) -> f64 {
        let chance = |hazard| self.odds.of(hazard)[room];
        let eaten = chance(Hazard::Wumpus) / WUMPUS_STAYS_ONE_IN as f64;
        (chance(Hazard::Pit) + eaten + chance(Hazard::Bats) * BAT_RISK).min(1.0)
    }

    /// The room that a gamble is about: the next one if that is unsafe, and otherwise its goal.
    pub fn room_at_stake(&self, gamble: &Advice) -> Room {
        match gamble.first_step {
            Some(step) if !self.odds.safe().contains(step) => step,
            _ => gamble.room,
        }
    }

    /// The shot or the step with the best prospects, looking one choice ahead.
    pub fn least_risk(&self) -> Advice {
        let (here, ways) = (self.notes.here(), self.safest_ways());
        let gamble =
            |room| Advice { room, first_step: ways[room].first_step, goal: Intent::Gamble };
        if let Some(arrow) = self.arrow.filter(|&arrow| arrow != here) {
            return gamble(arrow);
        }
        let unsure = (!self.odds.safe() - here).iter();
        let room = match first_best(unsure.map(|room| (ways[room].survival, room))) {
            Some((_, safest)) => safest,
            None => self.notes.map().tunnels(here)[0],
        };
        match first_best(self.long_shots(&ways)) {
            Some((prospects, shot)) if prospects > ways[room].survival * PROSPECTS => shot,
            _ => gamble(room),
        }
    }

    /// The shot with the best prospects among those that hit at least this often.
    pub fn best_guess(&self, least_chance: f64) -> Option<Advice> {
        self.best_shot(|shot| shot.chance() >= least_chance - TIE)
    }

    /// The best shot that may hit and risks nothing: after a miss he cannot reach you, and no pit
    /// or bats lie between you and the arrow.
    pub fn harmless_shot(&self) -> Option<Advice> {
        if self.arrow.is_some() || self.after_a_miss == 0.0 || self.is_pursued {
            return None;
        }
        let (map, odds) = (self.notes.map(), &self.odds);
        let no_pit_or_bats = !(odds.possible(Hazard::Pit) | odds.possible(Hazard::Bats));
        self.best_shot(|shot| {
            let flight = shot.flight().unwrap_or_default();
            let entered: Rooms = flight.iter().copied().collect();
            let lairs_after_a_miss = odds.possible(Hazard::Wumpus) - entered;
            let in_reach = map.reach(shot.room, no_pit_or_bats - lairs_after_a_miss);
            shot.chance() > 0.0
                && !map.around_any(lairs_after_a_miss).contains(shot.room)
                && flight.last().is_some_and(|&landing| in_reach.contains(landing))
        })
    }

    fn best_shot(&self, is_allowed: impl Fn(&Advice) -> bool) -> Option<Advice> {
        let mut shots = self.long_shots(&self.safest_ways());
        shots.retain(|(_, shot)| is_allowed(shot));
        first_best(shots).map(|(_, shot)| shot)
    }

    /// Each shot from a safe room, with its prospects: a hit, or a miss that you survive and whose
    /// arrow you get back. Even a sure miss may be best, as it moves him and gives new smells.
    fn long_shots(&self, ways: &PerRoom<RiskyWay>) -> Vec<(f64, Advice)> {
        let (map, wumpus) = (self.notes.map(), self.odds.of(Hazard::Wumpus));
        // `comes_to[room][lair]` is the chance that he is in `lair`, and on waking goes to `room`.
        let comes_to = PerRoom::new(|room| {
            PerRoom::new(|lair| {
                let tunnels_there = map.tunnels(lair).iter().filter(|&&to| to == room).count();
                wumpus[lair] * tunnels_there as f64 / WUMPUS_STAYS_ONE_IN as f64
            })
        });
        let mut shots = Vec::new();

        for &way in &self.safe_ways {
            for flight in self.flights(way.place) {
                let entered: Rooms = flight.iter().copied().collect();
                let chance = wumpus.sum(entered);
                let landing = flight[flight.len() - 1];
                let eaten = if self.is_pursued {
                    (1.0 - chance) * (1.0 - 1.0 / WUMPUS_STAYS_ONE_IN as f64)
                } else {
                    // He may come to you, or go to where the arrow lands and eat you as you fetch it.
                    comes_to[way.place].sum(!entered)
                        + comes_to[landing].sum(!entered) / WUMPUS_STAYS_ONE_IN as f64
                };
                let plays_on = (1.0 - chance - eaten) * ways[landing].survival * self.after_a_miss;
                let shot = Advice::new(way, Intent::LongShot { flight, chance });
                shots.push((chance + plays_on * PROSPECTS, shot));
            }
        }
        shots
    }

    /// The flights worth trying. One that doubles back tries a far room, and still lands next door.
    fn flights(&self, archer: Room) -> Vec<Vec<Room>> {
        let mut flights = self.notes.flights(archer);
        let mut there_and_back = Vec::new();
        for flight in &flights {
            if let [near, far] = flight[..] {
                if self.doubles_back && self.notes.map().around(far).contains(near) {
                    there_and_back.push(vec![near, far, near]);
                }
            }
        }
        flights.extend(there_and_back);
        flights
    }

    /// The safest way to each room. Ties go to the fewest steps, so that following the advice
    /// always gets you nearer.
    fn safest_ways(&self) -> PerRoom<RiskyWay> {
        let here = self.notes.here();
        let survives = PerRoom::new(|room| 1.0 - self.risk(room));
        // Below zero, so that even a way to certain death is better than none.
        let mut ways = PerRoom::new(|_| RiskyWay { survival: -1.0, first_step: None });
        ways[here].survival = 1.0;
        let mut improved = VecDeque::from([here]);
        while let Some(room) = improved.pop_front() {
            for next in self.notes.map().around(room).iter() {
                let survival = ways[room].survival * survives[next];
                if survival > ways[next].survival + TIE {
                    let first_step = ways[room].first_step.or(Some(next));
                    ways[next] = RiskyWay { survival, first_step };
                    improved.push_back(next);
                }
            }
        }
        ways
    }
}

/// Chances this close differ only by rounding.
const TIE: f64 = 1e-9;

/// The choice with the highest score. In a tie, the first.
fn first_best<T>(choices: impl IntoIterator<Item = (f64, T)>) -> Option<(f64, T)> {
    let mut best: Option<(f64, T)> = None;
    for (score, choice) in choices {
        if best.as_ref().is_none_or(|(best_score, _)| score > best_score + TIE) {
            best = Some((score, choice));
        }
    }
    best
}
