//! A cave of twenty rooms: where its hazards are, and what they do when you meet them.
//!
//! The classic game and the hunt both play in a [`Cave`]. When you walk into a room, the Wumpus
//! comes first: if he is there he wakes, takes his turn from the event queue, and eats you if he
//! stays. Then comes the pit, and then the bats. A shot that misses wakes him too.
//!
//! The modules below work out what can be deduced. The player's [`Notes`] can be read at
//! two depths: [`Notes::by_elimination`] only crosses rooms off, and [`Notes::odds`] uses every clue at
//! once. The [`solver`] grades a deal by how often the first is not enough, and a
//! [`proof`] says why a move is safe.

pub mod advice;
mod belief;
mod clues;
mod elimination;
mod map;
pub mod map_file;
mod notes;
mod oddities;
pub mod proof;
mod rooms;
pub mod solver;
#[cfg(test)]
pub mod tests;

pub use belief::Odds;
pub use clues::{Clue, Warnings};
pub use elimination::PossibleRooms;
pub use map::{ARROW_RANGE, Map};
pub use notes::Notes;
pub use oddities::{Oddities, Oddity};
pub use rooms::{PerRoom, Room, Rooms, list};

use crate::dice::Dice;
use crate::events::trace::{Figure, Name, Pace, Place, note};
use crate::events::{Actor, EventQueue};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// In the assignment, a woken Wumpus stays put one time in this many.
pub const WUMPUS_STAYS_ONE_IN: usize = 4;

/// One of the three kinds of danger that a room can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hazard {
    Wumpus,
    Pit,
    Bats,
}

impl Hazard {
    /// Warnings always come in this order, so that they give away no direction.
    pub const ALL: [Hazard; 3] = [Hazard::Wumpus, Hazard::Pit, Hazard::Bats];

    pub fn name(self) -> &'static str {
        match self {
            Hazard::Wumpus => "the Wumpus",
            Hazard::Pit => "a pit",
            Hazard::Bats => "bats",
        }
    }

    pub fn warning(self) -> &'static str {
        match self {
            Hazard::Wumpus => "a smell",
            Hazard::Pit => "a draft",
            Hazard::Bats => "a flapping sound",
        }
    }

    /// The warning in one word.
    pub fn sign(self) -> &'static str {
        match self {
            Hazard::Wumpus => "smell",
            Hazard::Pit => "draft",
            Hazard::Bats => "flapping",
        }
    }
}

/// The rooms that the hazards are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hazards {
    pub wumpus: Room,
    pub pits: Rooms,
    pub bats: Rooms,
}

impl Hazards {
    pub fn of(&self, hazard: Hazard) -> Rooms {
        match hazard {
            Hazard::Wumpus => self.wumpus.into(),
            Hazard::Pit => self.pits,
            Hazard::Bats => self.bats,
        }
    }

    pub fn rooms(&self) -> Rooms {
        self.pits | self.bats | self.wumpus
    }

    /// Whether hazards from a save are two pits and two colonies of bats, in four rooms.
    pub fn is_sound(&self) -> bool {
        self.pits.len() == 2 && self.bats.len() == 2 && !self.pits.intersects(self.bats)
    }
}

/// Where everything starts: six different rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    pub you: Room,
    pub hazards: Hazards,
}

impl Deal {
    pub fn random(dice: &mut Dice) -> Self {
        let mut pile = Rooms::ALL.to_vec();
        Self::of([(); 6].map(|()| dice.draw(&mut pile).expect("there are more than six rooms")))
    }

    /// Draws uniformly among the deals that obey the pit rule of `oddities`. With no such rule, it
    /// rolls the same dice as [`random`](Self::random).
    pub fn random_with(map: &Map, oddities: Oddities, dice: &mut Dice) -> Self {
        loop {
            let deal = Self::random(dice);
            let pits = deal.hazards.pits;
            if pits.iter().all(|pit| oddities.other_pit(map, pit).intersects(pits)) {
                return deal;
            }
        }
    }

    fn of([you, wumpus, pit_a, pit_b, bats_a, bats_b]: [Room; 6]) -> Self {
        let (pits, bats) = (Rooms::from(pit_a) | pit_b, Rooms::from(bats_a) | bats_b);
        Self { you, hazards: Hazards { wumpus, pits, bats } }
    }

    /// All 348,840 deals with you in one room.
    #[cfg(test)]
    pub fn all_from(you: Room) -> impl Iterator<Item = Deal> {
        (Rooms::ALL - you).iter().flat_map(move |wumpus| {
            let free = Rooms::ALL - you - wumpus;
            let with_pits =
                move |pits| (free - pits).pairs().map(move |bats| Hazards { wumpus, pits, bats });
            free.pairs().flat_map(with_pits).map(move |hazards| Deal { you, hazards })
        })
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.you)?;
        for hazard in Hazard::ALL {
            for room in self.hazards.of(hazard).iter() {
                write!(f, ",{room}")?;
            }
        }
        Ok(())
    }
}

/// `YOU,WUMPUS,PIT,PIT,BATS,BATS`
impl FromStr for Deal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut rooms = Vec::new();
        for word in text.split([',', ' ', '\t']).filter(|word| !word.is_empty()) {
            let room = Room::parse(word)
                .ok_or(format!("there is no room {word}; rooms go from 1 to 20"))?;
            if rooms.contains(&room) {
                return Err(format!("room {room} is used twice; all six must differ"));
            }
            rooms.push(room);
        }
        let count = rooms.len();
        let rooms = rooms.try_into().map_err(|_| format!("it needs six rooms, not {count}"))?;
        Ok(Self::of(rooms))
    }
}

/// What a woken Wumpus does.
#[derive(Clone, Copy, Debug)]
pub struct WumpusRule {
    /// He stays put one time in this many. Otherwise he takes a random tunnel.
    pub stays_one_in: usize,
    /// Whether you hear which of the two he did.
    pub is_heard: bool,
    /// Whether he comes all the way to your room instead.
    pub follows_noise: bool,
}

impl WumpusRule {
    /// The assignment's rule.
    pub const CLASSIC: Self =
        Self { stays_one_in: WUMPUS_STAYS_ONE_IN, is_heard: false, follows_noise: false };

    /// Rolls for whether he leaves his room. The game then picks the room that he goes to.
    pub fn moves(self, queue: &mut EventQueue, dice: &mut Dice) -> bool {
        let roll = 1 + dice.below(self.stays_one_in);
        note!(queue, "rolls {roll} of {} (1 stays)", self.stays_one_in);
        roll != 1
    }
}

/// Where bats drop you, and where they settle afterwards.
#[derive(Clone, Copy, Debug)]
pub enum BatRule {
    /// The assignment's rule: they drop you in any other room, even one with a hazard.
    Classic,
    /// They leave you a safe way `home`, and settle in none of the `taken` rooms.
    Forgiving { home: Room, taken: Rooms },
}

/// Something that a hazard did, for the game to report.
#[derive(Clone, Debug, PartialEq)]
pub enum HazardEvent {
    BumpedWumpus,
    /// `moved` says whether he left his room, if you could hear that.
    WumpusWoke {
        moved: Option<bool>,
    },
    Snatched {
        to: Room,
    },
}

/// What a room's pit or bats do to you.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Unharmed,
    Fell,
    /// Bats drop you in this room, which you then enter like any other.
    Dropped(Room),
}

/// Where the hazards really are, together with what the player has noted of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cave {
    hazards: Hazards,
    notes: Notes,
    /// The rooms whose beasts drown their warnings.
    #[serde(default, skip_serializing_if = "is_empty")]
    drowned: Rooms,
}

fn is_empty(rooms: &Rooms) -> bool {
    rooms.is_empty()
}

impl Cave {
    pub fn new(map: Map, deal: Deal) -> Self {
        Self::with_oddities(map, Oddities::NONE, deal)
    }

    pub fn with_oddities(map: Map, oddities: Oddities, deal: Deal) -> Self {
        let notes = Notes::new(map, oddities, deal.you);
        let mut cave = Self { hazards: deal.hazards, notes, drowned: Rooms::NONE };
        cave.stand_in(deal.you);
        cave
    }

    /// For showing that what the player is told follows from the notes alone.
    #[cfg(test)]
    pub fn with_notes(hazards: Hazards, notes: Notes) -> Self {
        Self { hazards, notes, drowned: Rooms::NONE }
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

    /// Drowns the warnings of `rooms`, each until it is [calmed](Self::calm). A room whose warnings
    /// you have already sensed is left as it is.
    pub fn drown(&mut self, rooms: Rooms) {
        self.drowned = self.drowned | (rooms - self.notes.visited());
    }

    /// All the drowned rooms, which is a secret. The player knows only of [`Notes::drowned`].
    pub fn drowned(&self) -> Rooms {
        self.drowned
    }

    /// Lets the warnings of `room` be sensed from now on, and at once if you are in it.
    pub fn calm(&mut self, room: Room) {
        self.drowned = self.drowned - room;
        if self.here() == room {
            self.stand_in(room);
        }
    }

    /// Puts you in a room that holds no hazard, and notes what you sense unless it is drowned.
    pub fn stand_in(&mut self, room: Room) {
        self.notes.arrive(room);
        if self.drowned.contains(room) {
            self.notes.add(Clue::Drowned(room));
            return;
        }
        let warnings = self.notes.oddities().sense_range(self.map(), room).warnings(&self.hazards);
        self.notes.add(Clue::Sensed(room, warnings));
    }

    /// Puts you in a room, and says whether the Wumpus is there. If he is, the game wakes him.
    /// If you are still alive, [`meet_pit_or_bats`](Self::meet_pit_or_bats) comes next.
    pub fn walk_in(&mut self, room: Room) -> bool {
        self.notes.arrive(room);
        self.probe(room)
    }

    /// Says what else becomes of you in the room that you have walked into.
    pub fn meet_pit_or_bats(
        &mut self,
        rule: BatRule,
        queue: &mut EventQueue,
        dice: &mut Dice,
    ) -> Fate {
        let room = self.here();
        if self.hazards.pits.contains(room) {
            note!(queue, "fall into the pit of room {room}");
            return Fate::Fell;
        }
        if self.hazards.bats.contains(room) {
            return Fate::Dropped(self.snatch(rule, queue, dice));
        }
        self.stand_in(room);
        Fate::Unharmed
    }

    /// Whether the Wumpus is in `room`. You find out, because you or your arrow went in.
    pub fn probe(&mut self, room: Room) -> bool {
        let is_there = self.hazards.wumpus == room;
        self.notes.add(Clue::Wumpus { room, is_there });
        is_there
    }

    /// Whether `room` is a pit. You find out, because you hear something land there.
    pub fn sound_out(&mut self, room: Room) -> bool {
        let is_there = self.hazards.pits.contains(room);
        self.notes.add(Clue::Pit { room, is_there });
        is_there
    }

    /// Wakes the Wumpus, which gives him an appointment in the middle of your turn. When the queue
    /// comes to it, the game calls [`move_wumpus`](Self::move_wumpus).
    pub fn wake_wumpus(&self, queue: &mut EventQueue) {
        note!(queue, "wake the Wumpus");
        queue.pause_your_turn();
        queue.schedule(Actor::Wumpus, 0);
    }

    /// The Wumpus's turn: he moves or stays, and falls asleep again.
    pub fn move_wumpus(
        &mut self,
        rule: WumpusRule,
        queue: &mut EventQueue,
        dice: &mut Dice,
    ) -> HazardEvent {
        let (lair, here) = (self.hazards.wumpus, self.here());
        let moves = rule.moves(queue, dice);
        if moves {
            self.hazards.wumpus = match rule.follows_noise {
                true => here,
                false => dice.pick(self.map().tunnels(lair)).unwrap_or(lair),
            };
            note!(queue, ", so goes from room {lair} to {}", self.hazards.wumpus);
        } else {
            note!(queue, ", so stays in room {lair}");
        }
        if self.hazards.wumpus == here {
            note!(queue, "eats you");
        }
        let moved = if rule.is_heard { Some(moves) } else { None };
        // A clue tells of a move of one room, so a longer way takes several.
        let way = self.map().way(lair, Rooms::ALL, |room| room == self.hazards.wumpus);
        for _ in 0..way.map_or(1, |way| way.steps.max(1)) {
            self.notes.add(Clue::Woke { moved });
        }
        HazardEvent::WumpusWoke { moved }
    }

    /// The Wumpus for debug lines, at the `place` that the game has for his room.
    pub fn wumpus_figure(place: Place) -> Figure {
        let (actor, name, pace) = (Actor::Wumpus, Name::Wumpus, Pace::Asleep);
        Figure { actor, name, place, pace, is_seen: false }
    }

    /// After his turn, he eats you if he is in your room. If not, you know that he is elsewhere.
    pub fn wumpus_eats_you(&mut self) -> bool {
        self.probe(self.here())
    }

    /// The bats of your room carry you off, and then move. Returns the room where they drop you.
    fn snatch(&mut self, rule: BatRule, queue: &mut EventQueue, dice: &mut Dice) -> Room {
        let (from, hazards) = (self.here(), self.hazards);
        let (to, roost) = match rule {
            BatRule::Classic => {
                let to = random_room(Rooms::ALL - from, dice);
                (to, random_room(!(hazards.bats | hazards.pits | to), dice))
            }
            BatRule::Forgiving { home, taken } => self.forgiving_flight(home, taken, dice),
        };
        self.hazards.bats = (hazards.bats - from) | roost;
        note!(queue, "are flown to room {to} by bats, which move to {roost}");
        self.notes.add(Clue::Snatched { from, to });
        to
    }

    /// A room to drop you in and a room to roost in, which leave you a safe way home if any do.
    fn forgiving_flight(&self, home: Room, taken: Rooms, dice: &mut Dice) -> (Room, Room) {
        let free = !self.hazards.rooms();
        let mut landings = self.map().reach(home, free) & free;
        if landings.is_empty() {
            landings = free;
        }
        let to = random_room(landings, dice);

        let keeps_the_way_open = |roost| self.map().reach(home, free - roost).contains(to);
        let mut roosts = (free - to - home - taken).filter(keeps_the_way_open);
        if roosts.is_empty() {
            roosts = free - to - home;
        }
        (to, random_room(roosts, dice))
    }
}

fn random_room(rooms: Rooms, dice: &mut Dice) -> Room {
    dice.pick(&rooms.to_vec()).expect("five hazards leave rooms free")
}
