//! Decides whether a deal can be won without a guess, and how much thought that takes.
//!
//! The [`Grader`] plays a deal as a person would who thinks only when stuck. It has a ladder of
//! three steps, and always takes the first that gets anywhere:
//!
//! 1. **Shoot**, if one flight from a visited room covers every room where he may be.
//! 2. **Walk** into a new room that is known to be safe, and cross off what its warnings rule out.
//! 3. **Think**: take all the clues together, with the number of each hazard, one hazard to a
//!    room and any pit rule. All that they prove counts as known from then on.
//!
//! The grade is the number of thinks. Walking never loses knowledge, so thinking as late as
//! possible takes the fewest.

use super::advice::{Adviser, Intent};
use super::clues::SenseRange;
use super::elimination::{Assumptions, Fact};
use super::{Cave, Deal, Hazard, Hazards, Map, Oddities, PerRoom, PossibleRooms, Room, Rooms};
use crate::dice::Dice;

/// About a third of classic deals are fair, so a map that fails this often has next to none.
pub const FAIR_TRIES: usize = 20_000;
/// About one classic deal in 700 is hard.
pub const HARD_TRIES: usize = 200_000;
/// The fewest thinks of a hard deal.
pub const HARD_THINKS: u32 = 2;

/// The rooms that a player who never guesses has to visit, in order, before a certain shot.
pub fn solve(map: &Map, deal: Deal) -> Option<Vec<Room>> {
    solve_from(Cave::new(map.clone(), deal))
}

/// The same for a cave that is partly explored, starting with the room that you are in.
pub fn solve_from(mut cave: Cave) -> Option<Vec<Room>> {
    let mut visited = vec![cave.here()];
    loop {
        let advice = Adviser::new(cave.notes(), None).without_risk()?;
        if let Intent::CertainShot(_) = advice.goal {
            return Some(visited);
        }
        if advice.room != cave.here() {
            visited.push(advice.room);
        }
        cave.stand_in(advice.room);
        cave.calm(advice.room);
    }
}

/// Draws uniformly among the deals that need no guess.
pub fn fair_deal(map: &Map, dice: &mut Dice) -> Option<Deal> {
    (0..FAIR_TRIES).map(|_| Deal::random(dice)).find(|&deal| solve(map, deal).is_some())
}

/// Draws uniformly among the fair deals that need at least [`HARD_THINKS`].
pub fn hard_deal(map: &Map, dice: &mut Dice) -> Option<Deal> {
    let grader = Grader::new(map, Oddities::NONE);
    for _ in 0..HARD_TRIES {
        let deal = Deal::random(dice);
        let is_hard = grader.grade(deal).is_some_and(|solution| solution.thinks >= HARD_THINKS);
        // The grader cannot see that a one-way tunnel may strand you, but `solve` can.
        if is_hard && solve(map, deal).is_some() {
            return Some(deal);
        }
    }
    None
}

/// A way to a certain shot that needs no guess.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    /// The deal's grade.
    pub thinks: u32,
    /// The rooms visited, in order and each once, beginning with the start.
    pub rooms: Vec<Room>,
    /// One of `rooms`.
    pub shot_from: Room,
}

/// Grades deals for one cave. Making one takes longer than a grade does, so keep it for retries.
///
/// It takes any visited room to be within reach, as it is wherever tunnels go both ways.
pub struct Grader {
    senses: PerRoom<SenseRange>,
    /// For each room, the rooms that each flight from it enters.
    flights: PerRoom<Vec<Rooms>>,
    arrow_range: usize,
    assumptions: Assumptions,
}

impl Grader {
    pub fn new(map: &Map, oddities: Oddities) -> Self {
        let arrow_range = oddities.arrow_range();
        let flights = |room| map.flights(room, arrow_range).into_iter();
        Self {
            senses: PerRoom::new(|room| oddities.sense_range(map, room)),
            flights: PerRoom::new(|room| flights(room).map(Rooms::from_iter).collect()),
            arrow_range,
            assumptions: Assumptions::new(map, oddities),
        }
    }

    /// Whether you would sense nothing in the room where you start.
    pub fn starts_quietly(&self, deal: Deal) -> bool {
        self.senses[deal.you].warnings(&deal.hazards).is_quiet()
    }

    /// `None` if the deal needs a guess.
    pub fn grade(&self, deal: Deal) -> Option<Solution> {
        self.grade_avoiding(deal, Rooms::NONE)
    }

    /// The same for a player who enters none of the `barred` rooms. The arrow may fly through them.
    pub fn grade_avoiding(&self, deal: Deal, barred: Rooms) -> Option<Solution> {
        let mut play = Playthrough {
            grader: self,
            hazards: deal.hazards,
            closed: barred,
            rooms: Vec::with_capacity(16),
            facts: Vec::with_capacity(16),
            suspects: PossibleRooms::ANYWHERE,
        };
        play.walk_into(deal.you);
        let mut thinks = 0;
        loop {
            if let Some(shot_from) = play.certain_shot() {
                return Some(Solution { thinks, rooms: play.rooms, shot_from });
            } else if let Some(room) = play.safe_new_room() {
                play.walk_into(room);
            } else if play.think() {
                thinks += 1;
            } else {
                return None;
            }
        }
    }
}

/// One deal, part of the way through being graded.
struct Playthrough<'a> {
    grader: &'a Grader,
    hazards: Hazards,
    /// The rooms that are barred or already visited.
    closed: Rooms,
    rooms: Vec<Room>,
    /// The warnings met so far. What silence proves is in `suspects` already.
    facts: Vec<Fact>,
    suspects: PossibleRooms,
}

impl Playthrough<'_> {
    /// The latest visited room from which a shot cannot miss.
    fn certain_shot(&self) -> Option<Room> {
        let lairs = self.suspects.possible(Hazard::Wumpus);
        if lairs.len() > self.grader.arrow_range {
            return None;
        }
        let covers_every_lair = |flight: &Rooms| (lairs - *flight).is_empty();
        let can_hit = |room: &Room| self.grader.flights[*room].iter().any(covers_every_lair);
        self.rooms.iter().copied().rfind(can_hit)
    }

    /// A safe new room, next to the latest visited room that has one.
    fn safe_new_room(&self) -> Option<Room> {
        let open = self.suspects.safe() - self.closed;
        for &visited in self.rooms.iter().rev() {
            if let Some(room) = (self.grader.senses[visited].near & open).iter().next() {
                return Some(room);
            }
        }
        None
    }

    fn walk_into(&mut self, room: Room) {
        let senses = self.grader.senses[room];
        self.rooms.push(room);
        self.closed.insert(room);
        self.suspects.clear(room.into());
        for fact in Fact::sensed(senses, senses.warnings(&self.hazards)) {
            self.suspects.eliminate(fact);
            if fact.least > 0 {
                self.facts.push(fact);
            }
        }
    }

    /// Returns whether thinking has found a certain shot or a safe new room.
    fn think(&mut self) -> bool {
        self.suspects = self.suspects.think(&self.facts, self.grader.assumptions);
        self.certain_shot().is_some() || self.safe_new_room().is_some()
    }
}
