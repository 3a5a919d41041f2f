//! The evidence that still holds, now that he or the bats may have moved.

use super::inference::Witness;
use crate::cave::suspects::{Culprit, Fact, Premises};
use crate::cave::{Clue, Hazard, Notes, Oddity, Rooms, Suspects};

/// A fact, and who vouches for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Testimony {
    pub witness: Witness,
    pub fact: Fact,
}

/// What a proof may use.
#[derive(Clone, Debug)]
pub struct Casebook {
    /// What is left when the rooms that you have stood in are crossed off, which goes unsaid.
    pub start: Suspects,
    pub testimony: Vec<Testimony>,
    pub premises: Premises,
}

impl Casebook {
    pub fn new(notes: &Notes) -> Self {
        let (clues, echoes) = (notes.clues(), notes.oddities().has(Oddity::Echo));
        let last_wake = clues.iter().rposition(|clue| clue.may_move(Hazard::Wumpus));
        let last_snatch = clues.iter().rposition(|clue| clue.may_move(Hazard::Bats));
        let last_move = |culprit| match culprit {
            Culprit::Wumpus => last_wake,
            Culprit::Pit => None,
            Culprit::Bats | Culprit::PitOrBats => last_snatch,
        };
        let premises = Premises { echoes, wumpus_is_alone: last_wake.or(last_snatch).is_none() };
        let mut book = Self { start: Suspects::ANYWHERE, testimony: Vec::new(), premises };
        book.testimony.extend(last_wake.map(|at| after_waking(notes, at)));

        for (at, &clue) in clues.iter().enumerate() {
            for it in testimony(notes, clue) {
                let holds = last_move(it.fact.culprit).is_none_or(|moved| moved <= at);
                match it.witness {
                    _ if !holds || book.testimony.contains(&it) => {}
                    Witness::Stood(_) => book.start.eliminate(it.fact),
                    _ => book.testimony.push(it),
                }
            }
        }
        book
    }

    /// The rooms whose warnings still tell anything.
    pub fn clue_rooms(&self) -> Rooms {
        let room = |it: &Testimony| match it.witness {
            Witness::Sensed(room) => {
                self.start.of(it.fact.culprit).meets(it.fact.rooms).then_some(room)
            }
            _ => None,
        };
        self.testimony.iter().filter_map(room).collect()
    }

    /// The same book with the warnings of only these rooms.
    pub fn heeding(&self, rooms: Rooms) -> Self {
        let mut book = self.clone();
        book.testimony
            .retain(|it| !matches!(it.witness, Witness::Sensed(room) if !rooms.contains(room)));
        book
    }

    /// All that follows from it.
    pub fn suspects(&self) -> Suspects {
        let mut suspects = self.start;
        let facts = self.testimony.iter().map(|it| it.fact);
        facts.clone().for_each(|fact| suspects.eliminate(fact));
        suspects.think(&Vec::from_iter(facts.filter(|it| it.least > 0)), self.premises)
    }
}

/// What a clue says of the cave as it was just after.
fn testimony(notes: &Notes, clue: Clue) -> Vec<Testimony> {
    let culprits = Culprit::all(notes.oddities().has(Oddity::Echo));
    let says = |witness, culprit, room, is_there: bool| {
        let (least, most) = (is_there.into(), is_there.into());
        Testimony { witness, fact: Fact { culprit, rooms: Rooms::from(room), least, most } }
    };
    let stood = |room| culprits.iter().map(move |&it| says(Witness::Stood(room), it, room, false));
    match clue {
        Clue::Sensed(room, warnings) => {
            let facts = Fact::sensed(notes.oddities().earshot(notes.map(), room), warnings);
            let witness = Witness::Sensed(room);
            facts.map(|fact| Testimony { witness, fact }).chain(stood(room)).collect()
        }
        Clue::Snatched { from, .. } => stood(from).skip(1).collect(),
        Clue::Wumpus { room, is_there: false } => {
            let was_you = |it: &Clue| matches!(*it, Clue::Snatched { from, .. } if from == room);
            let by =
                if notes.clues().iter().any(was_you) { Witness::Stood } else { Witness::Arrow };
            vec![says(by(room), Culprit::Wumpus, room, false)]
        }
        // Where pits echo, a room with no pit may still cause an echo.
        Clue::Pit { room, is_there } if is_there || culprits[1] == Culprit::Pit => {
            vec![says(Witness::Arrow(room), culprits[1], room, is_there)]
        }
        Clue::Wumpus { .. } | Clue::Pit { .. } | Clue::Woke { .. } => Vec::new(),
    }
}

/// Sums up in one fact all that was known of him when he woke, at the clue with this index.
fn after_waking(notes: &Notes, at: usize) -> Testimony {
    let mut then = Notes::new(notes.map().clone(), notes.oddities(), notes.here());
    notes.clues()[..at].iter().for_each(|&clue| then.add(clue));
    let lairs = then.odds().possible(Hazard::Wumpus);
    then.add(notes.clues()[at]);
    let rooms = then.odds().possible(Hazard::Wumpus);
    let fact = Fact { culprit: Culprit::Wumpus, rooms, least: 1, most: 1 };
    Testimony { witness: Witness::Woke(lairs), fact }
}
