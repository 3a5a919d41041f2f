//! A numbered room, and a set of them.

use crate::grid::Numbered;
use crate::text::joined;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{BitAnd, BitOr, Index, IndexMut, Not, Sub};

pub const ROOMS: usize = 20;

/// A room, by its number from 1 to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Room(u8);

impl Room {
    pub const fn new(number: usize) -> Option<Self> {
        if 1 <= number && number <= ROOMS { Some(Self(number as u8)) } else { None }
    }

    /// For numbers written in the source.
    pub const fn of(number: usize) -> Self {
        Self::new(number).expect("rooms go from 1 to 20")
    }

    pub fn parse(digits: &str) -> Option<Self> {
        digits.parse().ok().and_then(Self::new)
    }

    /// Its place in an array, from 0 to 19.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }
}

impl Numbered for Room {
    fn number(self) -> usize {
        self.index()
    }
}

impl TryFrom<u8> for Room {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::new(number.into()).ok_or("there is no such room")
    }
}

impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Room numbers with spaces between them.
pub fn list(rooms: impl IntoIterator<Item = Room>) -> String {
    joined(rooms, " ")
}

/// A set of rooms, with one bit for each. It iterates in ascending order.
///
/// `a | b` is the union, `a & b` the intersection, `a - b` the difference and `!a` the complement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u32")]
pub struct Rooms(u32);

impl Rooms {
    pub const NONE: Rooms = Rooms(0);
    pub const ALL: Rooms = Rooms((1 << ROOMS) - 1);

    pub fn contains(self, room: Room) -> bool {
        self.intersects(room.into())
    }

    /// Whether the two sets share a room.
    pub fn intersects(self, other: Rooms) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether an arrow on this flight enters all of these rooms.
    pub fn lie_on(self, flight: &[Room]) -> bool {
        self.iter().all(|room| flight.contains(&room))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn insert(&mut self, room: Room) {
        *self = *self | room;
    }

    pub fn iter(mut self) -> impl Iterator<Item = Room> + Clone {
        std::iter::from_fn(move || {
            let lowest = Room::new(self.0.trailing_zeros() as usize + 1)?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }

    /// The rooms of this set that pass the test.
    pub fn filter(self, test: impl Fn(Room) -> bool) -> Rooms {
        self.iter().filter(|&room| test(room)).collect()
    }

    pub fn to_vec(self) -> Vec<Room> {
        self.iter().collect()
    }

    /// Every way to choose two of these rooms.
    pub fn pairs(self) -> impl Iterator<Item = Rooms> {
        let below = move |room: Room| Rooms(self.0 & ((1 << room.index()) - 1));
        self.iter().flat_map(move |a| below(a).iter().map(move |b| Rooms::from(a) | b))
    }
}

impl From<u32> for Rooms {
    fn from(bits: u32) -> Self {
        Self(bits & Self::ALL.0)
    }
}

impl From<Room> for Rooms {
    fn from(room: Room) -> Self {
        Self(1 << room.index())
    }
}

impl FromIterator<Room> for Rooms {
    fn from_iter<I: IntoIterator<Item = Room>>(rooms: I) -> Self {
        rooms.into_iter().fold(Self::NONE, |set, room| set | room)
    }
}

impl<R: Into<Rooms>> BitOr<R> for Rooms {
    type Output = Rooms;

    fn bitor(self, other: R) -> Rooms {
        Rooms(self.0 | other.into().0)
    }
}

impl<R: Into<Rooms>> Sub<R> for Rooms {
    type Output = Rooms;

    fn sub(self, other: R) -> Rooms {
        Rooms(self.0 & !other.into().0)
    }
}

impl BitAnd for Rooms {
    type Output = Rooms;

    fn bitand(self, other: Rooms) -> Rooms {
        Rooms(self.0 & other.0)
    }
}

impl Not for Rooms {
    type Output = Rooms;

    fn not(self) -> Rooms {
        Rooms::ALL - self
    }
}

/// A value for every room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PerRoom<T>([T; ROOMS]);

impl<T> PerRoom<T> {
    pub fn new(mut value: impl FnMut(Room) -> T) -> Self {
        Self(std::array::from_fn(|index| value(Room::of(index + 1))))
    }
}

impl PerRoom<f64> {
    pub fn sum(&self, rooms: Rooms) -> f64 {
        rooms.iter().map(|room| self[room]).sum()
    }

    pub fn above_zero(&self) -> Rooms {
        Rooms::ALL.filter(|room| self[room] > 0.0)
    }
}

impl<T> Index<Room> for PerRoom<T> {
    type Output = T;

    fn index(&self, room: Room) -> &T {
        &self.0[room.index()]
    }
}

impl<T> IndexMut<Room> for PerRoom<T> {
    fn index_mut(&mut self, room: Room) -> &mut T {
        &mut self.0[room.index()]
    }
}
