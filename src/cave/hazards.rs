//! Where the Wumpus, the pits and the bats are.

use super::{Room, Rooms};
use crate::dice::Dice;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// A woken Wumpus stays put one time in this many. Otherwise he takes a tunnel.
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
        ["the Wumpus", "a pit", "bats"][self as usize]
    }

    pub fn warning(self) -> &'static str {
        ["a smell", "a draft", "a flapping sound"][self as usize]
    }

    /// The warning in one word.
    pub fn sign(self) -> &'static str {
        ["smell", "draft", "flapping"][self as usize]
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
        [self.wumpus.into(), self.pits, self.bats][hazard as usize]
    }

    pub fn rooms(&self) -> Rooms {
        self.pits | self.bats | self.wumpus
    }

    pub fn is_sound(&self) -> bool {
        self.pits.len() == 2 && self.bats.len() == 2 && !self.pits.meets(self.bats)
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
        let mut hazards = Hazard::ALL.into_iter().flat_map(|it| self.hazards.of(it).iter());
        hazards.try_for_each(|room| write!(f, ",{room}"))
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
