//! What a proof is made of: the evidence that it starts from, and the steps that it takes.

use crate::cave::elimination::{Assumptions, Fact, Threat};
use crate::cave::{Clue, Hazard, Notes, Oddity, PossibleRooms, Room, Rooms};

/// Where a piece of evidence comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The warnings in this room, or their absence.
    Sensed(Room),
    /// You have been in this room, and did not meet the threat there.
    Stood(Room),
    /// The arrow flew through this room or landed in it.
    Arrow(Room),
    /// The Wumpus was in one of these rooms when he last woke, and went no further than next door.
    Woke(Rooms),
}

/// At least `count` of these rooms hold the threat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AtLeast {
    pub rooms: Rooms,
    pub count: usize,
}

/// The threat is in none of these rooms. A proof sets out to show one or more of these.
#[derive(Clone, Copy, Debug)]
pub struct Exclusion {
    pub threat: Threat,
    pub rooms: Rooms,
}

impl Exclusion {
    pub fn holds_in(self, suspects: &PossibleRooms) -> bool {
        !suspects.of(self.threat).intersects(self.rooms)
    }

    pub fn because(self, reason: Reason) -> Inference {
        Inference { threat: self.threat, rooms: self.rooms, reason }
    }
}

/// One step of a proof.
///
/// Most steps say that the threat is in none of `rooms`. A step with a [`count`](Self::count) says
/// how many of them hold it.
#[derive(Clone, Debug, PartialEq)]
pub struct Inference {
    pub threat: Threat,
    pub rooms: Rooms,
    pub reason: Reason,
}

/// Why an [`Inference`] holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// You would have noticed the threat there: "Room 5 has no draft, so room 4 has no pit."
    Unnoticed(Source),
    /// The source puts the Wumpus elsewhere: "The smell puts him next to room 5."
    OutOfReach(Source),
    /// These are the only rooms left that could cause the warnings, so `count` of them hold the
    /// threat. With no sources, they are the only rooms left in the cave.
    /// It is a contradiction if there are fewer than `count`.
    Traced { sources: Vec<Source>, count: usize },
    /// Room `loud` hears `count` more echoes than room `soft`. They must come from these rooms,
    /// which `loud` can hear and `soft` cannot.
    Surplus { loud: Room, soft: Room, count: usize },
    /// The `groups` do not overlap, and between them they hold all `total` of the threat, so the
    /// other rooms have none. The total is the number of echoes in the room `heard_in`, or else
    /// the number in the whole cave. It is a contradiction if the groups hold more.
    Counted { heard_in: Option<Room>, total: usize, groups: Vec<AtLeast> },
    /// These other threats fill the rooms `full`, and a room holds one hazard at most.
    Taken { by: Vec<Threat>, full: Rooms },
    /// One pit is in a room of `first`, and these are the only rooms left where the cave's pit rule
    /// then allows the other.
    OtherPit { first: Rooms },
    /// A pit in this room would leave none for the other pit. That one would have to be in each of
    /// the `needed` groups, and the pit rule allows no such room. With no groups, every room that
    /// the rule allows is crossed off.
    Unpaired { needed: Vec<Rooms> },
    /// If the threat were in the room, these steps would lead to a contradiction.
    Supposed(Vec<Inference>),
    /// No layout that fits the clues puts it there, though no short argument was found.
    EveryLayout,
    /// It follows only with the help of clues from before the Wumpus or the bats moved.
    EveryHistory,
}

impl Inference {
    /// The step itself, and any steps within it.
    pub fn parts(&self) -> impl Iterator<Item = &Inference> {
        let inner = if let Reason::Supposed(steps) = &self.reason { &steps[..] } else { &[] };
        std::iter::once(self).chain(inner)
    }

    /// How many of the rooms it says hold the threat. `None` if it rules the threat out of them.
    pub fn count(&self) -> Option<usize> {
        match self.reason {
            Reason::Traced { count, .. } | Reason::Surplus { count, .. } => Some(count),
            Reason::OtherPit { .. } => Some(1),
            _ => None,
        }
    }
}

impl Reason {
    pub fn uses_the_pit_rule(&self) -> bool {
        matches!(self, Reason::OtherPit { .. } | Reason::Unpaired { .. })
    }

    /// Whether it uses anything from before the Wumpus or the bats moved.
    pub fn looks_back(&self) -> bool {
        let is_old = |source: &Source| matches!(source, Source::Woke(_));
        match self {
            Reason::OutOfReach(source) => is_old(source),
            Reason::Traced { sources, .. } => sources.iter().any(is_old),
            reason => *reason == Reason::EveryHistory,
        }
    }
}

/// A fact, and how you came to know it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observation {
    pub source: Source,
    pub fact: Fact,
}

/// All that a proof may use: the clues that are still true of the cave as it is now.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// What is left once the rooms that you have stood in are crossed off. That takes no step.
    pub start: PossibleRooms,
    pub observations: Vec<Observation>,
    pub assumptions: Assumptions,
}

impl Evidence {
    pub fn new(notes: &Notes) -> Self {
        let clues = notes.clues();
        let last_wake = clues.iter().rposition(|clue| clue.may_move(Hazard::Wumpus));
        let last_snatch = clues.iter().rposition(|clue| clue.may_move(Hazard::Bats));
        let assumptions = Assumptions {
            wumpus_is_alone: last_wake.is_none() && last_snatch.is_none(),
            ..Assumptions::new(notes.map(), notes.oddities())
        };

        let mut start = PossibleRooms::ANYWHERE;
        let mut observations = Vec::new();
        if let Some(index) = last_wake {
            observations.push(after_waking(notes, index));
        }
        for (index, &clue) in clues.iter().enumerate() {
            for observation in observations_from(notes, clue) {
                let last_move = match observation.fact.threat {
                    Threat::Wumpus => last_wake,
                    Threat::Pit => None,
                    Threat::Bats | Threat::PitOrBats => last_snatch,
                };
                let is_out_of_date = last_move.is_some_and(|moved| moved > index);
                if is_out_of_date || observations.contains(&observation) {
                    continue;
                }
                match observation.source {
                    Source::Stood(_) => start.eliminate(observation.fact),
                    _ => observations.push(observation),
                }
            }
        }
        Self { start, observations, assumptions }
    }

    /// The rooms whose warnings still tell you anything.
    pub fn clue_rooms(&self) -> Rooms {
        let mut rooms = Rooms::NONE;
        for Observation { source, fact } in &self.observations {
            match *source {
                Source::Sensed(room) if self.start.of(fact.threat).intersects(fact.rooms) => {
                    rooms.insert(room);
                }
                _ => {}
            }
        }
        rooms
    }

    /// The same evidence, with the warnings of only these rooms.
    pub fn only_from(&self, rooms: Rooms) -> Self {
        let mut evidence = self.clone();
        evidence.observations.retain(|observation| match observation.source {
            Source::Sensed(room) => rooms.contains(room),
            _ => true,
        });
        evidence
    }

    /// Where each hazard can be, when all the evidence is taken together.
    pub fn suspects(&self) -> PossibleRooms {
        let mut suspects = self.start;
        let mut warnings = Vec::new();
        for &Observation { fact, .. } in &self.observations {
            suspects.eliminate(fact);
            if fact.least > 0 {
                warnings.push(fact);
            }
        }
        suspects.think(&warnings, self.assumptions)
    }
}

/// What a clue says about the cave as it was just afterwards.
fn observations_from(notes: &Notes, clue: Clue) -> Vec<Observation> {
    let echoes = notes.oddities().has(Oddity::Echo);
    let mut observations = Vec::new();
    let mut observe = |source, fact| observations.push(Observation { source, fact });
    match clue {
        Clue::Sensed(room, warnings) => {
            for fact in Fact::sensed(notes.oddities().sense_range(notes.map(), room), warnings) {
                observe(Source::Sensed(room), fact);
            }
            for &threat in Threat::all(echoes) {
                observe(Source::Stood(room), Fact::absent(threat, room));
            }
        }
        Clue::Drowned(room) => {
            for &threat in Threat::all(echoes) {
                observe(Source::Stood(room), Fact::absent(threat, room));
            }
        }
        // The bats have left the room that they took you from, and it had no pit.
        Clue::Snatched { from, .. } => {
            for &threat in Threat::all_but_the_wumpus(echoes) {
                observe(Source::Stood(from), Fact::absent(threat, from));
            }
        }
        Clue::Wumpus { room, is_there: false } => {
            let snatched_here =
                |clue: &Clue| matches!(*clue, Clue::Snatched { from, .. } if from == room);
            let was_you = notes.clues().iter().any(snatched_here);
            let source = if was_you { Source::Stood(room) } else { Source::Arrow(room) };
            observe(source, Fact::absent(Threat::Wumpus, room));
        }
        Clue::Pit { room, is_there: true } => {
            let threat = if echoes { Threat::PitOrBats } else { Threat::Pit };
            observe(Source::Arrow(room), Fact { threat, rooms: room.into(), least: 1, most: 1 });
        }
        // In a cave with echoes this is no help, as bats in the room would cause an echo too.
        Clue::Pit { room, is_there: false } if !echoes => {
            observe(Source::Arrow(room), Fact::absent(Threat::Pit, room));
        }
        Clue::Wumpus { .. } | Clue::Pit { .. } | Clue::Woke { .. } => {}
    }
    observations
}

/// Sums up in one fact all that was known of the Wumpus when he woke, at the clue with this index.
fn after_waking(notes: &Notes, index: usize) -> Observation {
    let mut earlier = Notes::new(notes.map().clone(), notes.oddities(), notes.here());
    for &clue in &notes.clues()[..index] {
        earlier.add(clue);
    }
    let before = earlier.odds().possible(Hazard::Wumpus);
    earlier.add(notes.clues()[index]);
    let after = earlier.odds().possible(Hazard::Wumpus);
    let fact = Fact { threat: Threat::Wumpus, rooms: after, least: 1, most: 1 };
    Observation { source: Source::Woke(before), fact }
}
