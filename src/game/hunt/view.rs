//! What the player knows of a hunt. Screens, travel, refusals and built-in players see only this.

use super::{Chart, Hunt, Place, Site, WUMPUSES};
use crate::cave::advice::Adviser;
use crate::cave::{Notes, Room, Rooms};
use crate::dungeon::Tile;
use crate::game::{Condition, Seen, View};
use crate::grid::{Dir, Pos, breadth_first};

/// How hints weigh a miss, while there is oil to spare.
const WORTH_OF_A_HUNT_WITH_LESS_OIL: f64 = 0.8;

/// The number on a tunnel's mouth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sign {
    pub mouth: Pos,
    /// Away from the room.
    pub facing: Dir,
    pub leads_to: Room,
}

pub struct HuntView<'a> {
    pub cells: View<'a>,
    pub notes: &'a Notes,
    pub chart: &'a Chart,
    /// Where the arrow lies, if you do not hold it.
    pub arrow: Option<Pos>,
    pub cave_number: u32,
    pub oil: u32,
    pub kills: u32,
    /// Private: each method gives out only what you have seen of it.
    site: &'a Site,
}

impl<'a> HuntView<'a> {
    pub(super) fn new(hunt: &'a Hunt) -> Self {
        let Hunt { ref site, cave_number, oil, kills, .. } = *hunt;
        Self {
            cells: site.view(),
            notes: site.cave.notes(),
            chart: &site.chart,
            arrow: site.arrow,
            cave_number,
            oil,
            kills,
            site,
        }
    }

    /// In a tunnel, the last room that you stood in.
    pub fn here(&self) -> Room {
        self.notes.here()
    }

    pub fn place(&self, pos: Pos) -> Place {
        if self.cells.tile(pos).is_open() { self.site.places[pos] } else { Place::Nowhere }
    }

    pub fn room_at(&self, pos: Pos) -> Option<Room> {
        self.site.room_at(pos).filter(|_| self.cells.tile(pos).is_open())
    }

    /// The rooms at the two ends of the tunnel through `pos`.
    pub fn tunnel_at(&self, pos: Pos) -> Option<[Room; 2]> {
        match self.place(pos) {
            Place::Tunnel(number) => Some(self.chart.tunnels()[usize::from(number)]),
            _ => None,
        }
    }

    /// The middle of a room that you have seen any of.
    pub fn centre(&self, room: Room) -> Option<Pos> {
        let is_seen = self.site.cells_of(room).any(|pos| self.cells.tile(pos).is_open());
        is_seen.then(|| self.site.area(room).centre())
    }

    pub fn stairs(&self, tile: Tile) -> Option<Room> {
        self.notes
            .visited()
            .iter()
            .find(|&room| self.cells.tile(self.site.area(room).centre()) == tile)
    }

    pub fn has_stairs(&self, room: Room) -> bool {
        [Tile::Up, Tile::Down].into_iter().any(|tile| self.stairs(tile) == Some(room))
    }

    /// The room that the arrow lies in. `None` if you hold it, or it lies in a tunnel.
    pub fn arrow_room(&self) -> Option<Room> {
        self.site.room_at(self.arrow?)
    }

    pub fn adviser(&self) -> Adviser<'a> {
        let after_a_miss = if self.spare_oil() > 0 { WORTH_OF_A_HUNT_WITH_LESS_OIL } else { 0.0 };
        Adviser::new(self.notes, self.arrow_room()).sparing_shots(after_a_miss)
    }

    /// How much oil could go to stairs and misses with the hunt still won; below zero if it cannot be.
    pub fn spare_oil(&self) -> i64 {
        i64::from(self.oil) + i64::from(self.kills) - i64::from(WUMPUSES)
    }

    /// The monsters that an arrow could be aimed at, nearest first.
    pub fn targets(&self) -> Vec<Seen> {
        self.cells
            .nearest_first()
            .into_iter()
            .filter(|it| it.condition != Condition::Sensed)
            .collect()
    }

    /// The rooms that an arrow can fly on to after `aim`: along real tunnels, and never back.
    pub fn onward(&self, aim: &[Room]) -> Rooms {
        let entered: Rooms = aim.iter().copied().collect();
        let around = self.notes.map().around(aim.last().copied().unwrap_or(self.here()));
        if aim.len() < crate::cave::ARROW_RANGE {
            around - entered - self.here()
        } else {
            Rooms::NONE
        }
    }

    /// A sign for each way out of your room that you have seen, dug ones included.
    pub fn signs(&self) -> Vec<Sign> {
        let here = self.here();
        let mut signs: Vec<Sign> = Vec::new();
        for mouth in self
            .site
            .area(here)
            .grown(1)
            .cells()
            .filter(|&it| self.cells.tile(it) == Tile::Corridor)
        {
            let Some(floor) =
                mouth.neighbours().into_iter().find(|&it| self.site.room_at(it) == Some(here))
            else {
                continue;
            };
            let leads_to = match self.tunnel_at(mouth) {
                Some([a, b]) => Some(if a == here { b } else { a }),
                None => self
                    .end_of_dug_passage(mouth)
                    .filter(|&room| signs.iter().all(|it| it.leads_to != room)),
            };
            if let (Some(leads_to), Some(facing)) = (leads_to, floor.dir_to(mouth)) {
                signs.push(Sign { mouth, facing, leads_to });
            }
        }
        signs
    }

    /// Like any tunnel, a dug one shows where it leads: the nearest other room along it.
    fn end_of_dug_passage(&self, mouth: Pos) -> Option<Room> {
        let other_room = |pos| self.site.room_at(pos).filter(|&room| room != self.here());
        let leads_on =
            |_, to| self.site.floor.level.is_open(to) && self.site.room_at(to) != Some(self.here());
        breadth_first(mouth, Pos::neighbours, leads_on).find_map(|it| other_room(it.place))
    }
}
