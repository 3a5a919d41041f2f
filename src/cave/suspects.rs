//! Where each hazard may still be, by plain elimination or by a think.
//!
//! **Plain elimination** takes each clue by itself. A room is free of a hazard if you have been in
//! it, or if a room that would have sensed the hazard there sensed none. The Wumpus is also within
//! reach of every room that smelled him.
//!
//! **A think** takes them together, with the number of each hazard and one hazard to a room.

use super::clue::{Clue, Earshot};
use super::{Hazard, Map, Oddities, Rooms, Warnings};

/// What a warning comes from, as far as the player can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    Wumpus,
    Pit,
    Bats,
    /// The culprit of an echo.
    PitOrBats,
}

impl Culprit {
    /// The culprits that can be told apart in a cave with echoes, or in one without.
    pub fn all(echoes: bool) -> &'static [Culprit] {
        use Culprit::*;
        if echoes { &[Wumpus, PitOrBats] } else { &[Wumpus, Pit, Bats] }
    }

    pub fn hazards(self) -> &'static [Hazard] {
        use Hazard::*;
        [&[Wumpus][..], &[Pit], &[Bats], &[Pit, Bats]][self as usize]
    }

    /// How many rooms of a cave hold it.
    pub fn total(self) -> usize {
        [1, 2, 2, 4][self as usize]
    }
}

/// From `least` to `most` of these rooms hold this culprit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fact {
    pub culprit: Culprit,
    pub rooms: Rooms,
    pub least: usize,
    pub most: usize,
}

impl Fact {
    /// What one room's warnings say of each culprit, silence included.
    pub(super) fn sensed(earshot: Earshot, warnings: Warnings) -> impl Iterator<Item = Fact> {
        Culprit::all(earshot.echoes).iter().map(move |&culprit| {
            let hazard = culprit.hazards()[0];
            let (least, most) = match warnings.echoes() {
                Some(count) if culprit == Culprit::PitOrBats => (count.into(), count.into()),
                _ if warnings.of(hazard) => (1, culprit.total()),
                _ => (0, 0),
            };
            Fact { culprit, rooms: earshot.reach(hazard), least, most }
        })
    }
}

/// What a think may take for granted about a cave.
#[derive(Clone, Copy, Debug)]
pub struct Premises {
    pub echoes: bool,
    /// He starts in a room of his own, but may move into any.
    pub wumpus_is_alone: bool,
}

/// The rooms in which each of [`Hazard::ALL`] has not been ruled out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suspects(pub [Rooms; 3]);

impl Suspects {
    pub(super) const ANYWHERE: Suspects = Suspects([Rooms::ALL; 3]);

    pub fn possible(&self, hazard: Hazard) -> Rooms {
        self.0[hazard as usize]
    }

    /// The rooms that are free of every hazard.
    pub fn safe(&self) -> Rooms {
        !(self.0[0] | self.0[1] | self.0[2])
    }

    pub(super) fn of(&self, culprit: Culprit) -> Rooms {
        culprit.hazards().iter().fold(Rooms::NONE, |rooms, &hazard| rooms | self.possible(hazard))
    }

    pub(super) fn rule_out(&mut self, culprit: Culprit, rooms: Rooms) {
        culprit.hazards().iter().for_each(|&it| self.0[it as usize] = self.possible(it) - rooms);
    }

    /// Rules every hazard out of `rooms`.
    pub(super) fn clear(&mut self, rooms: Rooms) {
        self.0 = self.0.map(|suspects| suspects - rooms);
    }

    /// Plain elimination with one fact.
    pub(super) fn eliminate(&mut self, fact: Fact) {
        if fact.most == 0 {
            self.rule_out(fact.culprit, fact.rooms);
        } else if fact.culprit == Culprit::Wumpus {
            self.rule_out(fact.culprit, !fact.rooms);
        }
    }

    /// Plain elimination with one clue. A hazard that moves gains suspects.
    pub(super) fn learn(&mut self, map: &Map, oddities: Oddities, clue: Clue) {
        let [wumpus, pits, bats] = &mut self.0;
        match clue {
            Clue::Sensed(room, warnings) => {
                self.clear(room.into());
                Fact::sensed(oddities.earshot(map, room), warnings)
                    .for_each(|it| self.eliminate(it));
            }
            Clue::Wumpus { room, is_there: true } => *wumpus = room.into(),
            Clue::Wumpus { room, is_there: false } => *wumpus = *wumpus - room,
            Clue::Pit { room, is_there: false } => *pits = *pits - room,
            Clue::Pit { is_there: true, .. } | Clue::Woke { moved: Some(false) } => {}
            Clue::Woke { moved: Some(true) } => *wumpus = map.around_any(*wumpus),
            Clue::Woke { moved: None } => *wumpus = *wumpus | map.around_any(*wumpus),
            Clue::Snatched { from, to } => {
                *pits = *pits - from;
                // Where you land, only the other colony can be.
                *bats = (*bats | (Rooms::ALL - to)) - from;
            }
        }
    }

    /// The suspects that are part of some whole layout which fits all the `facts`.
    pub(super) fn think(&self, facts: &[Fact], premises: Premises) -> Suspects {
        let choices = |culprit| {
            let facts: Vec<Fact> =
                facts.iter().copied().filter(|it| it.culprit == culprit).collect();
            let mut choices = Vec::new();
            choose(culprit.total(), self.of(culprit), Rooms::NONE, &facts, &mut choices);
            choices
        };
        // With echoes, one choice of four rooms stands for the pits and the bats together.
        let (pits, bats) = match premises.echoes {
            true => (choices(Culprit::PitOrBats), vec![Rooms::NONE]),
            false => (choices(Culprit::Pit), choices(Culprit::Bats)),
        };
        let lairs = self.possible(Hazard::Wumpus);
        let lairs_beside = |taken| if premises.wumpus_is_alone { lairs - taken } else { lairs };
        let go_together = |a: Rooms, b: Rooms| !a.meets(b) && !lairs_beside(a | b).is_empty();
        let used = |ours: &[Rooms], theirs: &[Rooms]| {
            ours.iter().fold(Rooms::NONE, |used, &choice| {
                let is_new = !(choice - used).is_empty();
                let fits = is_new && theirs.iter().any(|&other| go_together(choice, other));
                if fits { used | choice } else { used }
            })
        };
        let wumpus = lairs.those(|lair| {
            let spares = |choice: &&Rooms| lairs_beside(**choice).contains(lair);
            pits.iter().filter(spares).any(|a| bats.iter().filter(spares).any(|&b| !a.meets(b)))
        });
        let pit_rooms = used(&pits, &bats);
        Suspects([wumpus, pit_rooms, if premises.echoes { pit_rooms } else { used(&bats, &pits) }])
    }
}

/// Lists every way to add `more` of the `open` rooms to those `chosen` so that the `facts` hold.
fn choose(more: usize, mut open: Rooms, chosen: Rooms, facts: &[Fact], ways: &mut Vec<Rooms>) {
    let mut must_meet = None;
    for fact in facts {
        let count = (chosen & fact.rooms).len();
        if count + more < fact.least {
            return;
        } else if count < fact.least {
            must_meet = Some(fact.rooms);
        } else if count == fact.most {
            open = open - fact.rooms;
        }
    }
    if more == 0 {
        return ways.push(chosen);
    }
    // Starting with a warning that still lacks a cause cuts most branches early.
    for room in (open & must_meet.unwrap_or(Rooms::ALL)).iter() {
        open = open - room;
        choose(more - 1, open, chosen | room, facts, ways);
    }
}
