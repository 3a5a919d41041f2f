//! Which rooms the tunnels join, the ways along them, and the caves that have names.

use super::rooms::ROOMS;
use super::{PerRoom, Room, Rooms};
use crate::dice::Dice;
use crate::grid::{Reached, breadth_first};
use crate::text::joined;
use serde::{Deserialize, Serialize};

/// The most rooms that an arrow enters, unless the roof is low.
pub const ARROW_RANGE: usize = 3;

/// The tunnels of each room. They may be one-way, doubled, or lead back to their own room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map(PerRoom<Vec<Room>>);

impl Map {
    pub fn new(mut tunnels: PerRoom<Vec<Room>>) -> Self {
        for room in Rooms::ALL.iter() {
            tunnels[room].sort_unstable();
        }
        Self(tunnels)
    }

    fn from_table(table: &Table) -> Self {
        Self::new(PerRoom::new(|room| table[room.index()].map(Room::of).to_vec()))
    }

    pub fn classic() -> Self {
        Self::from_table(&CLASSIC)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }

    /// What [`Map::named`] takes for this cave. One with no name of its own is spelt out, as the
    /// tunnels of each room in turn: "2,5,8:1,3,10:...".
    pub fn name(&self) -> String {
        for (name, table) in NAMED {
            if Self::from_table(table) == *self {
                return name.to_owned();
            }
        }
        joined(Rooms::ALL.iter().map(|room| joined(self.tunnels(room), ",")), ":")
    }

    /// The cave with this name, in any case and with or without spaces and hyphens. It also reads
    /// a cave that [`Map::name`] has spelt out.
    pub fn named(name: &str) -> Option<Self> {
        let letters =
            |name: &str| name.to_lowercase().replace([' ', '-', '_'], "").replace('\u{f6}', "o");
        for (known, table) in NAMED {
            if letters(known) == letters(name) {
                return Some(Self::from_table(table));
            }
        }
        Self::from_spelling(name)
    }

    fn from_spelling(spelling: &str) -> Option<Self> {
        let mut rooms = Vec::new();
        for tunnels in spelling.split(':') {
            let ends = tunnels.split(',').map(|number| Room::parse(number.trim()));
            rooms.push(ends.collect::<Option<Vec<Room>>>()?);
        }
        if rooms.len() != ROOMS || rooms.iter().any(|tunnels| tunnels.len() != 3) {
            return None;
        }
        let map = Self::new(PerRoom::new(|room| rooms[room.index()].clone()));
        if map.is_sound() { Some(map) } else { None }
    }

    /// Three two-way tunnels from every room, to three other rooms.
    pub fn random(dice: &mut Dice) -> Self {
        loop {
            let mut mouths = Rooms::ALL.to_vec().repeat(3);
            let mut tunnels = PerRoom::<Vec<Room>>::default();
            while let (Some(a), Some(b)) = (dice.draw(&mut mouths), dice.draw(&mut mouths)) {
                tunnels[a].push(b);
                tunnels[b].push(a);
            }
            let map = Self::new(tunnels);
            let is_simple = Rooms::ALL.iter().all(|room| (map.around(room) - room).len() == 3);
            if is_simple && map.cut_off().is_none() {
                return map;
            }
        }
    }

    /// Where each tunnel of `room` leads, in ascending order.
    pub fn tunnels(&self, room: Room) -> &[Room] {
        &self.0[room]
    }

    pub fn around(&self, room: Room) -> Rooms {
        self.tunnels(room).iter().copied().collect()
    }

    /// The rooms that a tunnel from any of `rooms` leads to.
    pub fn around_any(&self, rooms: Rooms) -> Rooms {
        rooms.iter().fold(Rooms::NONE, |next, room| next | self.around(room))
    }

    /// The rooms that can be walked to from `start` by entering only `allowed` ones.
    pub fn reach(&self, start: Room, allowed: Rooms) -> Rooms {
        let (mut reached, mut edge) = (Rooms::NONE, Rooms::from(start));
        while !edge.is_empty() {
            reached = reached | edge;
            edge = self.around_any(edge) & (allowed - reached);
        }
        reached
    }

    /// The same rooms, nearest first, each with the first step of a shortest way to it.
    pub fn ways(&self, start: Room, allowed: Rooms) -> Vec<Way> {
        breadth_first(start, |room| self.around(room).iter(), |_, to| allowed.contains(to))
            .collect()
    }

    /// The way to the nearest of those rooms that is `wanted`.
    pub fn way(&self, start: Room, allowed: Rooms, wanted: impl Fn(Room) -> bool) -> Option<Way> {
        self.ways(start, allowed).into_iter().find(|way| wanted(way.place))
    }

    /// The rooms entered on a shortest walk from `start` to `goal` through `allowed` ones.
    pub fn path(&self, start: Room, goal: Room, allowed: Rooms) -> Option<Vec<Room>> {
        let mut path = Vec::new();
        let mut from = start;
        while let Some(next) = self.way(from, allowed, |room| room == goal)?.first_step {
            path.push(next);
            from = next;
        }
        Some(path)
    }

    /// Every flight of up to `range` rooms along real tunnels that enters no room twice and spares
    /// the archer, shortest first.
    pub(super) fn flights(&self, archer: Room, range: usize) -> Vec<Vec<Room>> {
        let mut flights: Vec<Vec<Room>> =
            (self.around(archer) - archer).iter().map(|room| vec![room]).collect();
        // The list is its own queue: each flight in turn is extended by one room.
        let mut next = 0;
        while next < flights.len() && flights[next].len() < range {
            let flight = flights[next].clone();
            let entered: Rooms = flight.iter().copied().collect();
            let onward = self.around(flight[flight.len() - 1]) - entered - archer;
            for room in onward.iter() {
                flights.push([&flight[..], &[room]].concat());
            }
            next += 1;
        }
        flights
    }

    /// A room, and another that no walk from it reaches. `None` if the cave is connected.
    pub fn cut_off(&self) -> Option<(Room, Room)> {
        for from in Rooms::ALL.iter() {
            let out_of_reach = !self.reach(from, Rooms::ALL);
            if let Some(to) = out_of_reach.iter().next() {
                return Some((from, to));
            }
        }
        None
    }

    /// Whether the cave is connected, and each room has from one to four tunnels.
    pub fn is_sound(&self) -> bool {
        Rooms::ALL.iter().all(|room| (1..=4).contains(&self.tunnels(room).len()))
            && self.cut_off().is_none()
    }
}

/// A room, with the first step of a shortest way to it.
pub type Way = Reached<Room>;

/// The three tunnels of room 1, of room 2, and so on.
type Table = [[usize; 3]; ROOMS];

/// The caves that have names: the classic one, and the five of Wumpus 2 (1976).
const NAMED: [(&str, &Table); 6] = [
    ("classic", &CLASSIC),
    ("mobius", &MOBIUS),
    ("beads", &BEADS),
    ("torus", &TORUS),
    ("dendrite", &DENDRITE),
    ("one-way", &ONE_WAY),
];

/// The corners of a dodecahedron.
#[rustfmt::skip]
const CLASSIC: Table = [
    [2, 5, 8], [1, 3, 10], [2, 4, 12], [3, 5, 14], [1, 4, 6],
    [5, 7, 15], [6, 8, 17], [1, 7, 9], [8, 10, 18], [2, 9, 11],
    [10, 12, 19], [3, 11, 13], [12, 14, 20], [4, 13, 15], [6, 14, 16],
    [15, 17, 20], [7, 16, 18], [9, 17, 19], [11, 18, 20], [13, 16, 19],
];

/// Published listings have a wrong tunnel in room 15, corrected here.
#[rustfmt::skip]
const MOBIUS: Table = [
    [2, 3, 20], [1, 4, 19], [1, 4, 5], [2, 3, 6], [3, 6, 7],
    [4, 5, 8], [5, 8, 9], [6, 7, 10], [7, 10, 11], [8, 9, 12],
    [9, 12, 13], [10, 11, 14], [11, 14, 15], [12, 13, 16], [13, 16, 17],
    [14, 15, 18], [15, 18, 19], [16, 17, 20], [2, 17, 20], [1, 18, 19],
];

/// Five beads of four rooms on a string.
#[rustfmt::skip]
const BEADS: Table = [
    [2, 3, 20], [1, 3, 4], [1, 2, 4], [2, 3, 5], [4, 6, 7],
    [5, 7, 8], [5, 6, 8], [6, 7, 9], [8, 10, 11], [9, 11, 12],
    [9, 10, 12], [10, 11, 13], [12, 14, 15], [13, 15, 16], [13, 14, 16],
    [14, 15, 17], [16, 18, 19], [17, 19, 20], [17, 18, 20], [1, 18, 19],
];

/// Published listings have a wrong tunnel in room 10, corrected here.
#[rustfmt::skip]
const TORUS: Table = [
    [6, 10, 16], [6, 7, 17], [7, 8, 18], [8, 9, 19], [9, 10, 20],
    [1, 2, 15], [2, 3, 11], [3, 4, 12], [4, 5, 13], [1, 5, 14],
    [7, 16, 20], [8, 16, 17], [9, 17, 18], [10, 18, 19], [6, 19, 20],
    [1, 11, 12], [2, 12, 13], [3, 13, 14], [4, 14, 15], [5, 11, 15],
];

/// Some tunnels are doubled, and some lead back to their own room.
#[rustfmt::skip]
const DENDRITE: Table = [
    [1, 1, 5], [2, 2, 5], [3, 3, 6], [4, 4, 6], [1, 2, 7],
    [3, 4, 7], [5, 6, 10], [8, 9, 9], [8, 8, 10], [7, 9, 11],
    [10, 13, 14], [12, 13, 13], [11, 12, 12], [11, 15, 16], [14, 17, 18],
    [14, 19, 20], [15, 17, 17], [15, 18, 18], [16, 19, 19], [16, 20, 20],
];

/// No tunnel can be walked back.
#[rustfmt::skip]
const ONE_WAY: Table = [
    [4, 5, 8], [1, 5, 6], [2, 6, 7], [3, 7, 8], [8, 9, 12],
    [5, 9, 10], [6, 10, 11], [7, 11, 12], [12, 13, 16], [9, 13, 14],
    [10, 14, 15], [11, 15, 16], [16, 17, 20], [13, 17, 18], [14, 18, 19],
    [15, 19, 20], [1, 4, 20], [1, 2, 17], [2, 3, 18], [3, 4, 19],
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cave_is_connected_and_all_but_one_way_have_two_way_tunnels() {
        let named = Map::names().map(|name| (name, Map::named(name).unwrap()));
        let random = (0..50).map(|seed| ("random", Map::random(&mut Dice::new(seed))));
        for (name, map) in named.chain(random) {
            assert!(map.is_sound(), "{name}");
            assert_eq!(Map::named(&map.name()).as_ref(), Some(&map));
            for room in Rooms::ALL.iter() {
                let leading_back = map.around(room).filter(|next| map.around(next).contains(room));
                let expected = if name == "one-way" { Rooms::NONE } else { map.around(room) };
                assert_eq!(leading_back, expected, "{name}");
            }
        }
    }
}
