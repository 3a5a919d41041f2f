//! A writer for every layout that shares no code with the reader, as a student's would not.

use whomp::course::file::{DungeonFile, Layout};
use whomp::dungeon::{BEDROCK, OPEN, outer_ring};
use whomp::grid::{Grid, Pos, Rect};

pub const LAYOUTS: [Layout; 8] = {
    use Layout::*;
    [S2016, F2016, S2017, F2017, S2018, F2018, S2019Draft, S2019]
};

pub fn rect(x: i16, y: i16, width: i16, height: i16) -> Rect {
    Rect { x, y, width, height }
}

/// What a file should say. Its layout may have no place for some of it.
#[derive(Clone, Debug)]
pub struct Plan {
    pub layout: Layout,
    pub hardness: Grid<u8>,
    pub rooms: Vec<Rect>,
    pub you: Pos,
    pub up: Vec<Pos>,
    pub down: Vec<Pos>,
}

impl Plan {
    /// Rock of the given hardness inside a border.
    pub fn solid(layout: Layout, mut rock: impl FnMut(Pos) -> u8) -> Self {
        let (width, height) = if layout == Layout::S2017 { (160, 105) } else { (80, 21) };
        let cells = rect(0, 0, width, height).cells().map(&mut rock).collect();
        let mut hardness = Grid::from_cells(width, height, cells).unwrap();
        for pos in outer_ring(hardness.area()) {
            hardness[pos] = BEDROCK;
        }
        Self { layout, hardness, rooms: vec![], you: Pos::new(1, 1), up: vec![], down: vec![] }
    }

    /// Two rooms and a corridor, in rock of every hardness that can be dug.
    pub fn small(layout: Layout) -> Self {
        let mut plan = Self::solid(layout, |pos| 1 + ((pos.x * 7 + pos.y * 13) % 254) as u8);
        plan.add_room(rect(2, 1, 4, 3));
        plan.add_room(rect(10, 2, 5, 2));
        plan.open(rect(6, 2, 4, 1));
        Self { you: Pos::new(3, 2), up: vec![Pos::new(2, 1)], down: vec![Pos::new(14, 3)], ..plan }
    }

    pub fn open(&mut self, area: Rect) {
        for pos in area.cells() {
            self.hardness[pos] = OPEN;
        }
    }

    pub fn add_room(&mut self, room: Rect) {
        self.open(room);
        self.rooms.push(room);
    }

    pub fn stores_you(&self) -> bool {
        self.layout == Layout::F2018 || self.stores_stairs()
    }

    pub fn stores_stairs(&self) -> bool {
        matches!(self.layout, Layout::S2019 | Layout::S2019Draft)
    }

    pub fn file(&self) -> DungeonFile {
        DungeonFile::parse(&self.bytes()).unwrap()
    }

    pub fn bytes(&self) -> Vec<u8> {
        let marker: &[u8] = match self.layout {
            Layout::S2016 | Layout::F2016 | Layout::F2017 => b"RLG327",
            Layout::S2017 => b"RLG327-S2017",
            Layout::S2018 => b"RLG327-S2018",
            Layout::F2018 => b"RLG327-F2018",
            Layout::S2019Draft | Layout::S2019 => b"RLG327-S2019",
        };
        let body = self.body();
        let size = (marker.len() + 8 + body.len()) as u32;
        [marker, &[0; 4], &size.to_be_bytes(), &body].concat()
    }

    fn body(&self) -> Vec<u8> {
        let position = |pos: &Pos| [pos.x as u8, pos.y as u8];
        let mut body = Vec::new();
        if self.stores_you() {
            body.extend(position(&self.you));
        }
        let stored = self.hardness.area().grown(if self.layout == Layout::S2016 { -1 } else { 0 });
        body.extend(stored.cells().map(|pos| self.hardness[pos]));
        body.extend(self.count(self.rooms.len()));
        body.extend(self.rooms.iter().flat_map(|&room| self.room(room)));
        if self.stores_stairs() {
            for stairs in [&self.up, &self.down] {
                body.extend(self.count(stairs.len()));
                body.extend(stairs.iter().flat_map(position));
            }
        }
        body
    }

    fn count(&self, count: usize) -> Vec<u8> {
        match self.layout {
            Layout::S2019 => (count as u16).to_be_bytes().to_vec(),
            Layout::S2019Draft => vec![count as u8],
            _ => Vec::new(),
        }
    }

    fn room(&self, Rect { x, y, width, height }: Rect) -> [u8; 4] {
        let fields = match self.layout {
            Layout::F2016 => [x, width, y, height],
            Layout::F2017 | Layout::S2018 => [y, x, height, width],
            _ => [x, y, width, height],
        };
        fields.map(|field| field as u8)
    }
}
