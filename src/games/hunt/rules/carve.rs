//! Cuts a chart into rock: a ragged room in each slot, and a winding corridor for each tunnel.
//!
//! A corridor leaves from the middle of a room's side and runs straight for two cells before it
//! winds. With the sizes below, that keeps it clear of every other tunnel and room.

use super::Chart;
use crate::cave::{PerRoom, Room, Rooms};
use crate::dice::Dice;
use crate::dungeon::{DIG, HEIGHT, Level, Tile, WIDTH, Weighting, generate};
use crate::grid::{Dir, Grid, Pos, Rect};
use std::ops::RangeInclusive;

const SLOT: (i16, i16) = (20, 13);
/// How far a corridor strays from the line between two slots.
const MAX_SWAY: i16 = 2;

/// How far a room may reach from its centre, across and down.
pub type Reach = [RangeInclusive<i16>; 2];
/// The sizes of the classic hunt's rooms.
pub const VARIED: Reach = [5..=7, 2..=3];
/// Large enough for pillars and lairs that are clear of four doorways.
pub const ROOMY: Reach = [6..=7, 3..=3];

/// The room or tunnel that a cell belongs to. Rock and dug passages belong to neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Nowhere,
    Room(Room),
    /// By its number in [`Chart::tunnels`].
    Tunnel(u8),
}

const FIRST_TUNNEL: u8 = 32;

impl From<Place> for u8 {
    fn from(place: Place) -> u8 {
        match place {
            Place::Nowhere => 0,
            Place::Room(room) => room.index() as u8 + 1,
            Place::Tunnel(number) => FIRST_TUNNEL + number,
        }
    }
}

impl From<u8> for Place {
    fn from(byte: u8) -> Place {
        let tunnel = || byte.checked_sub(FIRST_TUNNEL).map_or(Place::Nowhere, Place::Tunnel);
        Room::new(byte.into()).map_or_else(tunnel, Place::Room)
    }
}

/// The part of the level that a chart's cave lies within, with a margin of rock round it.
pub fn extent(chart: &Chart) -> Rect {
    let (columns, rows) = chart.size();
    let (width, height) = (columns * SLOT.0 + 12, rows * SLOT.1 + 8);
    Rect { x: (WIDTH - width) / 2, y: (HEIGHT - height) / 2, width, height }
}

/// The cells that will be cut out of the rock. Pillars can be added until `finish` is called.
pub struct FloorPlan {
    /// The box around each room.
    pub rooms: PerRoom<Rect>,
    pub places: Grid<Place>,
    rock: Grid<u8>,
}

impl FloorPlan {
    pub fn new(chart: &Chart, [across, down]: Reach, dice: &mut Dice) -> Self {
        let (columns, rows) = chart.size();
        let first =
            Pos::new((WIDTH - (columns - 1) * SLOT.0) / 2, (HEIGHT - (rows - 1) * SLOT.1) / 2);
        let centre_of = |slot: Pos| first.shifted(slot.x * SLOT.0, slot.y * SLOT.1);
        let rooms = PerRoom::new(|room| {
            let centre =
                centre_of(chart.slot(room)).shifted(dice.between(-1..=1), dice.between(-1..=1));
            let (across, down) = (dice.between(across.clone()), dice.between(down.clone()));
            Rect {
                x: centre.x - across,
                y: centre.y - down,
                width: 2 * across + 1,
                height: 2 * down + 1,
            }
        });

        // All rock takes at least two digs, so you see a crack before a tunneller comes through.
        let rock = generate::rock(dice).map(|hardness| hardness.max(DIG + 1));
        let mut carver = Carver { places: Grid::filled(WIDTH, HEIGHT, Place::Nowhere), dice };
        for room in Rooms::ALL.iter() {
            carver.hollow(room, rooms[room]);
        }
        for (number, &[from, to]) in (0..).zip(chart.tunnels()) {
            let course = chart.course(from, to);
            let mut stops: Vec<Rect> =
                course.iter().map(|&slot| Rect::around(centre_of(slot), 3)).collect();
            (stops[0], stops[course.len() - 1]) = (rooms[from], rooms[to]);
            for (leg, slots) in stops.windows(2).zip(course.windows(2)) {
                let dir = slots[0].dir_to(slots[1]).expect("rooms have a slot each");
                carver.tunnel(Place::Tunnel(number), [leg[0], leg[1]], dir, centre_of(slots[0]));
            }
        }
        Self { rooms, places: carver.places, rock }
    }

    /// Cuts the level. Its list of rooms holds the box around each of the cave's rooms, in order.
    pub fn finish(self) -> (Level, Grid<Place>) {
        let rooms = Rooms::ALL.iter().map(|room| self.rooms[room]).collect();
        let mut level = Level::new(self.rock, rooms, Weighting::default());
        for pos in self.places.find_all(|place| place != Place::Nowhere) {
            let is_floor = matches!(self.places[pos], Place::Room(_));
            level.carve(pos, if is_floor { Tile::Floor } else { Tile::Corridor });
        }
        (level, self.places)
    }
}

struct Carver<'a> {
    places: Grid<Place>,
    dice: &'a mut Dice,
}

impl Carver<'_> {
    fn open(&mut self, pos: Pos, place: Place) {
        if self.places[pos] == Place::Nowhere {
            self.places[pos] = place;
        }
    }

    /// Cuts a ragged room: full width on the middle row, and unevenly narrower above and below.
    fn hollow(&mut self, room: Room, area: Rect) {
        let centre = area.centre();
        for dy in [-1, 1] {
            let mut reach = [area.width / 2; 2];
            for row in 0..=area.height / 2 {
                for dx in -reach[0]..=reach[1] {
                    self.open(centre.shifted(dx, dy * row), Place::Room(room));
                }
                reach = reach.map(|width| (width - self.dice.between(row.min(1)..=row + 1)).max(1));
            }
        }
    }

    /// Cuts a corridor between the centres of two boxes. Between the boxes it wanders from side to
    /// side of the straight line through `axis`.
    fn tunnel(&mut self, place: Place, [from, to]: [Rect; 2], dir: Dir, axis: Pos) {
        let (dx, dy) = dir.offset();
        let (side_x, side_y) = (dy.abs(), dx.abs());
        let sway_of = |pos: Pos| (pos.x - axis.x) * side_x + (pos.y - axis.y) * side_y;
        let ahead_of = |pos: Pos| pos.x * dx + pos.y * dy;
        let half = |area: Rect| (area.width * side_y + area.height * side_x) / 2;
        let free = ahead_of(from.centre()) + half(from) + 2..=ahead_of(to.centre()) - half(to) - 2;

        let (mut pos, mut swayed) = (from.centre(), false);
        while pos != to.centre() {
            self.open(pos, place);
            pos = pos + dir;
            let (sway, left) = (sway_of(pos), free.end() - ahead_of(pos));
            // It never bends twice in a row, which would look like a blot and not a line.
            let wanted = match left {
                0 => sway_of(to.centre()),
                1 => sway,
                _ if swayed || !free.contains(&ahead_of(pos)) => sway,
                _ => (sway + self.dice.between(-1..=1)).clamp(-MAX_SWAY, MAX_SWAY),
            };
            swayed = wanted != sway;
            while sway_of(pos) != wanted {
                self.open(pos, place);
                let sign = (wanted - sway).signum();
                pos = pos.shifted(side_x * sign, side_y * sign);
            }
        }
    }
}

/// The cells of a room that are at least three steps from every doorway.
pub fn inner_cells(places: &Grid<Place>, area: Rect, room: Room) -> Vec<Pos> {
    let is_secluded =
        |pos| Rect::around(pos, 2).cells().all(|near| !matches!(places[near], Place::Tunnel(_)));
    area.cells().filter(|&pos| places[pos] == Place::Room(room) && is_secluded(pos)).collect()
}
