//! Where each hazard may still be, by plain elimination or by a think.
//!
//! **Plain elimination** takes each clue by itself. A room is free of a hazard if you have been in
//! it, or if a room that would have sensed the hazard there sensed none. The Wumpus is also within
//! reach of every room that smelled him.
//!
//! **A think** takes the clues together, and uses two more rules: the cave has a known number of
//! each hazard, and a room holds at most one. It also uses the cave's pit rule, if there is one.

use super::clues::{Clue, SenseRange};
use super::oddities::PitPairs;
use super::{Hazard, Map, Oddities, Oddity, Room, Rooms, Warnings};

/// What a warning comes from, as far as the player can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threat {
    Wumpus,
    Pit,
    Bats,
    /// The cause of an echo, which may be either.
    PitOrBats,
}

impl Threat {
    /// The threats that can be told apart in a cave with echoes, or in one without.
    pub fn all(echoes: bool) -> &'static [Threat] {
        use Threat::*;
        if echoes { &[Wumpus, PitOrBats] } else { &[Wumpus, Pit, Bats] }
    }

    pub fn all_but_the_wumpus(echoes: bool) -> &'static [Threat] {
        &Self::all(echoes)[1..]
    }

    pub fn hazards(self) -> &'static [Hazard] {
        match self {
            Threat::Wumpus => &[Hazard::Wumpus],
            Threat::Pit => &[Hazard::Pit],
            Threat::Bats => &[Hazard::Bats],
            Threat::PitOrBats => &[Hazard::Pit, Hazard::Bats],
        }
    }

    /// How many rooms of a cave hold it.
    pub fn total(self) -> usize {
        match self {
            Threat::Wumpus => 1,
            Threat::Pit | Threat::Bats => 2,
            Threat::PitOrBats => 4,
        }
    }
}

/// From `least` to `most` of these rooms hold this threat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fact {
    pub threat: Threat,
    pub rooms: Rooms,
    pub least: usize,
    pub most: usize,
}

impl Fact {
    pub(super) fn absent(threat: Threat, room: Room) -> Self {
        Fact { threat, rooms: room.into(), least: 0, most: 0 }
    }

    /// What the warnings in one room say of each threat. A missing warning is a fact too.
    pub(super) fn sensed(range: SenseRange, warnings: Warnings) -> impl Iterator<Item = Fact> {
        Threat::all(range.echoes).iter().map(move |&threat| {
            let hazard = threat.hazards()[0];
            let (least, most) = match warnings.echoes() {
                Some(count) if threat == Threat::PitOrBats => (count.into(), count.into()),
                _ if warnings.of(hazard) => (1, threat.total()),
                _ => (0, 0),
            };
            Fact { threat, rooms: range.reach(hazard), least, most }
        })
    }
}

/// What a think may take for granted about a cave.
#[derive(Clone, Copy, Debug)]
pub struct Assumptions {
    pub echoes: bool,
    /// The Wumpus starts in a room of his own, but once anything has moved he may share one.
    pub wumpus_is_alone: bool,
    /// How the pits lie, if the cave has a rule for that.
    pub pit_pairs: Option<PitPairs>,
}

impl Assumptions {
    /// Those of a cave in which nothing has moved yet.
    pub(super) fn new(map: &Map, oddities: Oddities) -> Self {
        Self {
            echoes: oddities.has(Oddity::Echo),
            wumpus_is_alone: true,
            pit_pairs: oddities.has_pit_rule().then(|| oddities.pit_pairs(map)),
        }
    }
}

/// For each of [`Hazard::ALL`], the rooms in which it has not been ruled out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PossibleRooms(pub [Rooms; 3]);

impl PossibleRooms {
    pub(super) const ANYWHERE: PossibleRooms = PossibleRooms([Rooms::ALL; 3]);

    pub fn possible(&self, hazard: Hazard) -> Rooms {
        self.0[hazard as usize]
    }

    /// The rooms that are free of every hazard.
    pub fn safe(&self) -> Rooms {
        let [wumpus, pits, bats] = self.0;
        !(wumpus | pits | bats)
    }

    /// The rooms that may hold `threat`.
    pub(super) fn of(&self, threat: Threat) -> Rooms {
        let mut rooms = Rooms::NONE;
        for &hazard in threat.hazards() {
            rooms = rooms | self.possible(hazard);
        }
        rooms
    }

    fn rule_out(&mut self, threat: Threat, rooms: Rooms) {
        for &hazard in threat.hazards() {
            self.0[hazard as usize] = self.possible(hazard) - rooms;
        }
    }

    /// Rules every hazard out of `rooms`.
    pub(super) fn clear(&mut self, rooms: Rooms) {
        self.0 = self.0.map(|possible| possible - rooms);
    }

    /// Plain elimination with one fact.
    pub(super) fn eliminate(&mut self, fact: Fact) {
        if fact.most == 0 {
            self.rule_out(fact.threat, fact.rooms);
        } else if fact.threat == Threat::Wumpus {
            self.rule_out(fact.threat, !fact.rooms);
        }
    }

    /// Plain elimination with one clue. When a hazard moves, rooms become possible for it again.
    pub(super) fn learn(&mut self, map: &Map, oddities: Oddities, clue: Clue) {
        let [wumpus, pits, bats] = &mut self.0;
        match clue {
            Clue::Sensed(room, warnings) => {
                self.clear(room.into());
                for fact in Fact::sensed(oddities.sense_range(map, room), warnings) {
                    self.eliminate(fact);
                }
            }
            Clue::Drowned(room) => self.clear(room.into()),
            Clue::Wumpus { room, is_there: true } => *wumpus = room.into(),
            Clue::Wumpus { room, is_there: false } => *wumpus = *wumpus - room,
            Clue::Pit { room, is_there: false } => *pits = *pits - room,
            Clue::Pit { is_there: true, .. } | Clue::Woke { moved: Some(false) } => {}
            Clue::Woke { moved: Some(true) } => *wumpus = map.around_any(*wumpus),
            Clue::Woke { moved: None } => *wumpus = *wumpus | map.around_any(*wumpus),
            Clue::Snatched { from, to } => {
                *pits = *pits - from;
                // The colony may have moved anywhere but the room where it dropped you.
                *bats = (*bats | (Rooms::ALL - to)) - from;
            }
        }
    }

    /// Keeps a room for a hazard only if some whole layout that fits all the `facts` puts it there.
    pub(super) fn think(&self, facts: &[Fact], assumptions: Assumptions) -> PossibleRooms {
        // With echoes, one choice of four rooms stands for the pits and the bats together.
        let (pit_choices, bat_choices) = if assumptions.echoes {
            (self.choices(Threat::PitOrBats, facts), vec![Rooms::NONE])
        } else {
            let mut pit_choices = self.choices(Threat::Pit, facts);
            if let Some(pairs) = &assumptions.pit_pairs {
                pit_choices.retain(|&pits| pairs.allow(pits));
            }
            (pit_choices, self.choices(Threat::Bats, facts))
        };

        let lairs = self.possible(Hazard::Wumpus);
        let free_lairs = |taken| if assumptions.wumpus_is_alone { lairs - taken } else { lairs };
        let fit_together = |a: Rooms, b: Rooms| !a.intersects(b) && !free_lairs(a | b).is_empty();

        // The rooms of each choice in `ours` that fits together with some choice in `theirs`.
        let rooms_used = |ours: &[Rooms], theirs: &[Rooms]| {
            let mut used = Rooms::NONE;
            for &choice in ours {
                let adds_a_room = !(choice - used).is_empty();
                if adds_a_room && theirs.iter().any(|&other| fit_together(choice, other)) {
                    used = used | choice;
                }
            }
            used
        };
        let pits = rooms_used(&pit_choices, &bat_choices);
        let bats = if assumptions.echoes { pits } else { rooms_used(&bat_choices, &pit_choices) };
        let wumpus = lairs.filter(|lair| {
            let leaves_it_free = |choice: Rooms| free_lairs(choice).contains(lair);
            pit_choices.iter().any(|&pits| {
                leaves_it_free(pits)
                    && bat_choices
                        .iter()
                        .any(|&bats| leaves_it_free(bats) && !pits.intersects(bats))
            })
        });
        PossibleRooms([wumpus, pits, bats])
    }

    /// Every set of rooms that could hold all of `threat`, going by the facts about it alone.
    fn choices(&self, threat: Threat, facts: &[Fact]) -> Vec<Rooms> {
        let facts: Vec<Fact> = facts.iter().copied().filter(|fact| fact.threat == threat).collect();
        let mut choices = Vec::new();
        choose(threat.total(), self.of(threat), Rooms::NONE, &facts, &mut choices);
        choices
    }
}

/// Lists every way to add `more` of the `open` rooms to those `chosen` so that the `facts` hold.
fn choose(more: usize, mut open: Rooms, chosen: Rooms, facts: &[Fact], ways: &mut Vec<Rooms>) {
    // Choosing next for a warning that still lacks a cause ends most dead ends early.
    let mut choose_from = Rooms::ALL;
    for fact in facts {
        let count = (chosen & fact.rooms).len();
        if count + more < fact.least {
            return;
        } else if count < fact.least {
            choose_from = fact.rooms;
        } else if count == fact.most {
            open = open - fact.rooms;
        }
    }
    if more == 0 {
        ways.push(chosen);
        return;
    }
    for room in (open & choose_from).iter() {
        open = open - room;
        choose(more - 1, open, chosen | room, facts, ways);
    }
}
