//! A cave in play: what its hazards do when you meet them.

use super::hazards::WUMPUS_STAYS_ONE_IN;
use super::{Clue, Deal, Hazards, Map, Notes, Oddities, Room, Rooms};
use crate::dice::Dice;
use crate::events::{Actor, EventQueue};
use serde::{Deserialize, Serialize};

/// The few points where the two games' hazards differ.
#[derive(Clone, Copy, Debug)]
pub enum Temper {
    /// He moves in silence, and bats drop you anywhere.
    Classic,
    /// You hear him move. Bats leave you a safe way `home`, and settle in none of the `taken` rooms.
    Forgiving { home: Room, taken: Rooms },
}

/// What a hazard needs from the game around it in order to act.
pub struct Turn<'a> {
    pub queue: &'a mut EventQueue,
    pub dice: &'a mut Dice,
    pub temper: Temper,
    pub events: Vec<HazardEvent>,
}

/// Something that a hazard did, for the game to report.
#[derive(Clone, Debug, PartialEq)]
pub enum HazardEvent {
    BumpedWumpus,
    /// `moved` is there if you could hear it.
    WumpusWoke {
        moved: Option<bool>,
    },
    Snatched {
        to: Room,
    },
}

/// How entering a room, or waking him, turns out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Unharmed,
    Eaten,
    Fell,
    /// The drop is an entry too, which the caller makes next.
    Dropped(Room),
}

/// Where the hazards really are, together with what the player has noted of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cave {
    hazards: Hazards,
    notes: Notes,
}

impl Cave {
    pub fn new(map: Map, deal: Deal) -> Self {
        Self::with_oddities(map, Oddities::NONE, deal)
    }

    pub fn with_oddities(map: Map, oddities: Oddities, deal: Deal) -> Self {
        let notes = Notes::new(map, oddities, deal.you);
        let mut cave = Self { hazards: deal.hazards, notes };
        cave.stand_in(deal.you);
        cave
    }

    /// For showing that what the player is told follows from the notes alone.
    #[cfg(test)]
    pub fn with_notes(hazards: Hazards, notes: Notes) -> Self {
        Self { hazards, notes }
    }

    pub fn hazards(&self) -> &Hazards {
        &self.hazards
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    pub fn map(&self) -> &Map {
        self.notes.map()
    }

    pub fn here(&self) -> Room {
        self.notes.here()
    }

    /// Puts you in a room that holds no hazard, and notes what you sense.
    pub fn stand_in(&mut self, room: Room) {
        self.notes.arrive(room);
        let warnings = self.notes.oddities().earshot(self.map(), room).warnings(&self.hazards);
        self.notes.add(Clue::Sensed(room, warnings));
    }

    /// In order: the Wumpus wakes, the pit, the bats.
    pub fn enter(&mut self, room: Room, turn: &mut Turn) -> Fate {
        self.notes.arrive(room);
        if self.probe(room) {
            turn.events.push(HazardEvent::BumpedWumpus);
            if self.disturb(turn) == Fate::Eaten {
                return Fate::Eaten;
            }
        }
        if self.hazards.pits.contains(room) {
            return Fate::Fell;
        }
        if self.hazards.bats.contains(room) {
            return Fate::Dropped(self.snatch(turn));
        }
        self.stand_in(room);
        Fate::Unharmed
    }

    /// Whether he is in `room`, found out by your entering it or by the arrow's.
    pub fn probe(&mut self, room: Room) -> bool {
        let is_there = self.hazards.wumpus == room;
        self.notes.add(Clue::Wumpus { room, is_there });
        is_there
    }

    /// Whether `room` is a pit, found out by hearing the arrow land there.
    pub fn sound_out(&mut self, room: Room) -> bool {
        let is_there = self.hazards.pits.contains(room);
        self.notes.add(Clue::Pit { room, is_there });
        is_there
    }

    /// A shot that did not kill him wakes him, wherever he is.
    pub fn wake_by_shot(&mut self, turn: &mut Turn) -> Fate {
        let fate = self.disturb(turn);
        if fate == Fate::Unharmed {
            self.stand_in(self.here());
        }
        fate
    }

    /// Wakes the Wumpus. He has no appointment in the queue while he sleeps, so he gets one, due at once.
    fn disturb(&mut self, turn: &mut Turn) -> Fate {
        let due = turn.queue.schedule(Actor::Wumpus, 0);
        log::debug!("the Wumpus wakes in room {}: event due at tick {due}", self.hazards.wumpus);
        while turn.queue.pop_if_next(Actor::Wumpus) {
            self.move_wumpus(turn);
        }
        if self.probe(self.here()) { Fate::Eaten } else { Fate::Unharmed }
    }

    fn move_wumpus(&mut self, turn: &mut Turn) {
        let (lair, tick) = (self.hazards.wumpus, turn.queue.now());
        let moves = !turn.dice.one_in(WUMPUS_STAYS_ONE_IN);
        if moves {
            self.hazards.wumpus = turn.dice.pick(self.map().tunnels(lair)).unwrap_or(lair);
            log::debug!("tick {tick}: the Wumpus goes from room {lair} to {}", self.hazards.wumpus);
        } else {
            log::debug!("tick {tick}: the Wumpus stays in room {lair}");
        }
        let moved = matches!(turn.temper, Temper::Forgiving { .. }).then_some(moves);
        self.notes.add(Clue::Woke { moved });
        turn.events.push(HazardEvent::WumpusWoke { moved });
    }

    /// The bats drop you, and then that colony moves.
    fn snatch(&mut self, turn: &mut Turn) -> Room {
        let (from, hazards) = (self.here(), self.hazards);
        let free = !hazards.rooms();
        let mut pick = |preferred: Rooms, otherwise: Rooms| {
            let rooms = if preferred.is_empty() { otherwise } else { preferred };
            turn.dice.pick(&rooms.to_vec()).expect("five hazards leave rooms free")
        };
        let (to, roost) = match turn.temper {
            Temper::Classic => {
                let to = pick(Rooms::NONE, Rooms::ALL - from);
                (to, pick(Rooms::NONE, !(hazards.bats | hazards.pits | to)))
            }
            Temper::Forgiving { home, taken } => {
                let to = pick(self.map().reach(home, free) & free, free);
                let spares_the_way = |roost| self.map().reach(home, free - roost).contains(to);
                (to, pick((free - to - home - taken).those(spares_the_way), free - to - home))
            }
        };
        self.hazards.bats = (hazards.bats - from) | roost;
        log::debug!("the bats of room {from} drop you in {to} and move to {roost}");
        self.notes.add(Clue::Snatched { from, to });
        turn.events.push(HazardEvent::Snatched { to });
        to
    }
}
