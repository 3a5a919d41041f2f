//! Which rooms the tunnels join.

use super::atlas::{self, Table};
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
        Rooms::ALL.iter().for_each(|room| tunnels[room].sort_unstable());
        Self(tunnels)
    }

    fn from_table(table: &Table) -> Self {
        Self::new(PerRoom::new(|room| table[room.index()].map(Room::of).to_vec()))
    }

    pub fn classic() -> Self {
        Self::from_table(&atlas::CLASSIC)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        atlas::NAMED.iter().map(|(name, _)| *name)
    }

    /// What [`Map::named`] takes for this cave. One with no name of its own is spelt out, as the
    /// tunnels of each room in turn: "2,5,8:1,3,10:...".
    pub fn name(&self) -> String {
        let known = atlas::NAMED.iter().find(|(_, table)| Self::from_table(table) == *self);
        let spelt = || joined(Rooms::ALL.iter().map(|room| joined(self.tunnels(room), ",")), ":");
        known.map_or_else(spelt, |(name, _)| name.to_string())
    }

    fn spelt(name: &str) -> Option<Self> {
        let three = |tunnels: &str| {
            let rooms =
                tunnels.split(',').map(|it| Room::parse(it.trim())).collect::<Option<Vec<_>>>();
            rooms.filter(|it| it.len() == 3)
        };
        let rooms: Vec<Vec<Room>> = name.split(':').map(three).collect::<Option<_>>()?;
        let map = (rooms.len() == ROOMS).then(|| PerRoom::new(|room| rooms[room.index()].clone()));
        map.map(Self::new).filter(Self::is_sound)
    }

    /// Ignores case, spaces and hyphens.
    pub fn named(name: &str) -> Option<Self> {
        let letters =
            |name: &str| name.to_lowercase().replace([' ', '-', '_'], "").replace('\u{f6}', "o");
        let found = atlas::NAMED.iter().find(|(known, _)| letters(known) == letters(name));
        found.map(|(_, table)| Self::from_table(table)).or_else(|| Self::spelt(name))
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
            (self.around(archer) - archer).iter().map(|it| vec![it]).collect();
        let mut done = 0;
        while let Some(flight) = flights.get(done).filter(|it| it.len() < range).cloned() {
            done += 1;
            let entered: Rooms = flight.iter().copied().collect();
            let onward = self.around(flight[flight.len() - 1]) - entered - archer;
            flights.extend(onward.iter().map(|next| [&flight[..], &[next]].concat()));
        }
        flights
    }

    /// A room, and another that no walk from it reaches.
    pub fn cut_off(&self) -> Option<(Room, Room)> {
        let out_of_reach = |from| !self.reach(from, Rooms::ALL);
        Rooms::ALL.iter().find_map(|from| Some((from, out_of_reach(from).iter().next()?)))
    }

    pub fn is_sound(&self) -> bool {
        Rooms::ALL.iter().all(|room| (1..=4).contains(&self.tunnels(room).len()))
            && self.cut_off().is_none()
    }
}

/// A room, with the first step of a shortest way to it.
pub type Way = Reached<Room>;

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
                let leading_back = map.around(room).those(|next| map.around(next).contains(room));
                let expected = if name == "one-way" { Rooms::NONE } else { map.around(room) };
                assert_eq!(leading_back, expected, "{name}");
            }
        }
    }
}
