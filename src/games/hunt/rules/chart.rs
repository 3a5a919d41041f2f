//! The chart of a cave: rooms on a lattice, the tunnels between them, and your pencil marks. You
//! carry it from the start, so it says nothing about what is in the rooms.

use crate::cave::{Hazard, Map, PerRoom, Room, Rooms};
use crate::dice::Dice;
use crate::grid::{Dir, Pos, Rect};
use serde::{Deserialize, Serialize};

/// The slots that the dodecahedron needs, which is more than any other cave.
const LATTICE: Rect = Rect { x: 0, y: 0, width: 7, height: 6 };

/// Room numbers by slot. A tunnel between rooms in no common row or column bends at a corner.
#[rustfmt::skip]
const DODECAHEDRON: [[usize; 7]; 6] = [
    [ 0,  0,  0, 18,  0,  0,  0],
    [17,  7,  8,  9, 10, 11, 19],
    [ 0,  0,  1,  0,  2,  0,  0],
    [ 0,  6,  5,  4,  3, 12,  0],
    [ 0, 15,  0, 14,  0, 13,  0],
    [ 0, 16,  0,  0,  0, 20,  0],
];

/// Where each room lies on the lattice, and which rooms the tunnels join.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    slots: PerRoom<Pos>,
    tunnels: Vec<[Room; 2]>,
}

impl Chart {
    pub fn dodecahedron() -> Self {
        let holds = |slot: Pos, room| {
            Room::new(DODECAHEDRON[slot.y as usize][slot.x as usize]) == Some(room)
        };
        let slots = PerRoom::new(|room| {
            LATTICE.cells().find(|&slot| holds(slot, room)).unwrap_or_default()
        });
        let map = Map::classic();
        let tunnels =
            Rooms::ALL.pairs().map(ends).filter(|&[a, b]| map.around(a).contains(b)).collect();
        Self { slots, tunnels }
    }

    /// A 5x4 grid with tunnels removed until few rooms have four.
    pub fn thinned_grid(dice: &mut Dice) -> Self {
        Self::grid_less(usize::MAX, dice)
    }

    /// A 5x4 grid with at most `most_dropped` tunnels removed. None is removed if one blocked room
    /// could then cut the cave in two.
    pub fn grid_less(most_dropped: usize, dice: &mut Dice) -> Self {
        let slots = PerRoom::new(|room| Pos::new(room.index() as i16 % 5, room.index() as i16 / 5));
        let touch = |&[a, b]: &[Room; 2]| slots[a].squared_distance(slots[b]) == 1;
        let mut untried: Vec<_> = Rooms::ALL.pairs().map(ends).filter(touch).collect();
        let mut chart = Self { slots, tunnels: untried.clone() };
        let fewest = untried.len().saturating_sub(most_dropped);
        while let Some(tunnel) = dice.draw(&mut untried).filter(|_| chart.tunnels.len() > fewest) {
            if tunnel.iter().any(|&room| chart.exits(room).count() == 4) {
                let mut thinner = chart.clone();
                thinner.tunnels.retain(|&other| other != tunnel);
                if !can_be_split(&thinner.map()) {
                    chart = thinner;
                }
            }
        }
        chart
    }

    pub fn map(&self) -> Map {
        Map::new(PerRoom::new(|room| self.exits(room).map(|(_, next)| next).collect()))
    }

    pub fn slot(&self, room: Room) -> Pos {
        self.slots[room]
    }

    /// The columns and rows in use.
    pub fn size(&self) -> (i16, i16) {
        Rooms::ALL.iter().fold((0, 0), |(x, y), room| {
            (x.max(self.slots[room].x + 1), y.max(self.slots[room].y + 1))
        })
    }

    pub fn tunnels(&self) -> &[[Room; 2]] {
        &self.tunnels
    }

    /// The slots that a tunnel starts at, turns at and ends at.
    pub fn course(&self, from: Room, to: Room) -> Vec<Pos> {
        let (a, b) = (self.slots[from], self.slots[to]);
        if a.x == b.x || a.y == b.y {
            return vec![a, b];
        }
        let is_on_the_rim = |x| x == 0 || x == LATTICE.width - 1;
        vec![a, if is_on_the_rim(a.x) { Pos::new(a.x, b.y) } else { Pos::new(b.x, a.y) }, b]
    }

    /// Which way each tunnel leaves `room`, and where it leads.
    pub fn exits(&self, room: Room) -> impl Iterator<Item = (Dir, Room)> {
        let own = self.tunnels.iter().filter(move |ends| ends.contains(&room));
        own.filter_map(move |&[a, b]| {
            let next = if a == room { b } else { a };
            Some((self.slots[room].dir_to(self.course(room, next)[1])?, next))
        })
    }

    pub fn exit(&self, room: Room, dir: Dir) -> Option<Room> {
        self.exits(room).find(|exit| exit.0 == dir).map(|(_, next)| next)
    }

    pub(super) fn is_sound(&self, map: &Map) -> bool {
        Rooms::ALL.iter().all(|room| LATTICE.contains(self.slots[room])) && self.map() == *map
    }
}

fn ends(pair: Rooms) -> [Room; 2] {
    pair.to_vec().try_into().expect("a pair is two rooms")
}

/// Whether blocking some room would cut the cave in two.
fn can_be_split(map: &Map) -> bool {
    Rooms::ALL.iter().any(|gap| {
        let rest = Rooms::ALL - gap;
        rest.iter().next().is_some_and(|start| map.reach(start, rest) != rest)
    })
}

/// What the player thinks of one hazard in one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PencilMark {
    Here,
    Maybe,
    NotHere,
}

/// The marks that the player has pencilled on the chart. They change no rule of play, only where
/// the screen stops to ask.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pencil(PerRoom<[Option<PencilMark>; 3]>);

impl Pencil {
    pub fn mark(&self, room: Room, hazard: Hazard) -> Option<PencilMark> {
        self.0[room][hazard as usize]
    }

    /// Every mark, by room and then by hazard.
    pub fn marks(&self) -> impl Iterator<Item = (Room, Hazard, PencilMark)> {
        let slots = Rooms::ALL.iter().flat_map(|room| Hazard::ALL.map(|hazard| (room, hazard)));
        slots.filter_map(|(room, hazard)| Some((room, hazard, self.mark(room, hazard)?)))
    }

    /// The rooms in which every hazard has been ruled out.
    pub fn cleared(&self) -> Rooms {
        Rooms::ALL.filter(|room| self.0[room] == [Some(PencilMark::NotHere); 3])
    }

    pub(super) fn write(&mut self, room: Room, hazard: Hazard, mark: Option<PencilMark>) {
        self.0[room][hazard as usize] = mark;
    }
}
