//! One cave of a hunt. It joins the two assignments: a dungeon level of cells, and a Wumpus cave of
//! rooms.

use super::den::{Cache, Den};
use super::{Chart, Event, FloorPlan, Pencil, Place, Rules};
use crate::cave::{Cave, Deal, Oddities, Room, Rooms};
use crate::dungeon::sight::Sight;
use crate::dungeon::{DIG, Tile};
use crate::game::floor::{Floor, Memory};
use crate::game::{self};
use crate::games::hunt::beasts::Terrain;
use crate::games::hunt::classic::monsters::MonsterMemory;
use crate::games::hunt::gear::GearSet;
use crate::grid::{Grid, Pos, Reached, Rect, breadth_first};
use serde::{Deserialize, Serialize};

/// One cave of a hunt, with all that is in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stage {
    pub chart: Chart,
    pub places: Grid<Place>,
    pub floor: Floor,
    pub memory: Memory,
    pub cave: Cave,
    /// The room with `<`.
    pub home: Room,
    /// Where the arrow lies, if you do not hold it.
    #[serde(rename = "arrow")]
    pub dropped_arrow: Option<Pos>,
    #[serde(default)]
    pub dens: Vec<Den>,
    /// `None` once it is claimed.
    #[serde(default)]
    pub cache: Option<Cache>,
    /// The once-a-cave gear that has been used here.
    #[serde(default)]
    pub spent: GearSet,
    #[serde(default)]
    pub pencil: Pencil,
    #[serde(default, rename = "glimpses")]
    pub monster_memory: MonsterMemory,
    /// While the last Wumpus is on his way: the rooms from your neighbour to the one that he is in.
    #[serde(default)]
    pub chase: Vec<Room>,
    /// A copy of the hunt's rules. It is not saved, and `restore` fills it in.
    #[serde(skip)]
    pub rules: Rules,
}

impl Stage {
    /// A cave with no monsters or beasts, of which you have seen nothing yet.
    pub fn new(
        chart: Chart,
        plan: FloorPlan,
        deal: Deal,
        oddities: Oddities,
        stairs_down: Room,
        rules: &Rules,
    ) -> Self {
        let [up, down] = [deal.you, stairs_down].map(|room| plan.rooms[room].centre());
        let (mut level, places) = plan.finish();
        level.carve(up, Tile::Up);
        level.carve(down, Tile::Down);
        let mut stage = Self {
            cave: Cave::with_oddities(chart.map(), oddities, deal),
            chart,
            places,
            memory: Memory::blank(&level),
            floor: Floor::new(level, up),
            home: deal.you,
            dropped_arrow: None,
            dens: Vec::new(),
            cache: None,
            spent: GearSet::EMPTY,
            pencil: Pencil::default(),
            monster_memory: MonsterMemory::default(),
            chase: Vec::new(),
            rules: rules.clone(),
        };
        stage.keep_monsters_from_hazards();
        stage
    }

    /// The box around a room.
    pub fn area(&self, room: Room) -> Rect {
        self.floor.level.rooms()[room.index()]
    }

    pub fn room_at(&self, pos: Pos) -> Option<Room> {
        match self.places.get(pos) {
            Some(Place::Room(room)) => Some(room),
            _ => None,
        }
    }

    /// The room at `pos`, unless it is your current room.
    pub fn new_room_at(&self, pos: Pos) -> Option<Room> {
        self.room_at(pos).filter(|&room| room != self.cave.here())
    }

    /// The cell that bats drop you on. In a den it is just inside a doorway, because only crossings
    /// from there are known to be fair. Elsewhere it is the cell furthest from monsters, and then
    /// the most central.
    pub fn landing_in(&self, room: Room) -> Pos {
        let centre = self.area(room).centre();
        let doorway = self.den(room).and_then(|den| self.arena(den).cells(Terrain::Doorway).next());
        let inside = |doorway: Pos| Some(doorway + doorway.dir_to(centre)?);
        let space = |pos: Pos| {
            self.floor
                .monsters
                .iter()
                .map(|(_, monster)| monster.pos().steps_to(pos))
                .fold(4, i16::min)
        };
        let rank = |&pos: &Pos| {
            (Some(pos) == doorway.and_then(inside), space(pos), -pos.squared_distance(centre))
        };
        self.cells_of(room).max_by_key(rank).unwrap_or(centre)
    }

    fn cells_of(&self, room: Room) -> impl Iterator<Item = Pos> {
        self.area(room).cells().filter(move |&pos| self.places[pos] == Place::Room(room))
    }

    pub fn rooms_with(&self, stairs: Tile) -> Rooms {
        Rooms::ALL.filter(|room| self.floor.level.tiles()[self.area(room).centre()] == stairs)
    }

    /// Updates your map, and wakes the monsters that you now see.
    pub fn look(&mut self, events: &mut Vec<Event>) {
        self.update_map();
        self.notice_monsters(events);
    }

    /// Adds the cells that are lit now to your map.
    pub fn update_map(&mut self) {
        let level = &self.floor.level;
        let light = Sight::of_cells(self.floor.you, self.lit_cells()).with_walls(level);
        self.memory.take_in(light, |pos| match level.hardness()[pos] {
            1..=DIG => Tile::Cracked,
            _ => level.tiles()[pos],
        });
    }

    /// The cells that you see: your room with its doorways, and a few steps along a tunnel. Of
    /// another room you see only the cells next to you, since seeing a monster there would prove it
    /// free of hazards.
    fn lit_cells(&self) -> Vec<Pos> {
        let (level, you, here) = (&self.floor.level, self.floor.you, self.cave.here());
        let lets_light_in = |from: Reached<Pos>, to: Pos| {
            let is_shut = from.steps > 0 && self.room_at(to).is_some_and(|room| room != here);
            from.steps < self.rules.lamp_range.into() && level.is_open(to) && !is_shut
        };
        let mut lit: Vec<Pos> = breadth_first(you, Pos::neighbours, lets_light_in)
            .map(|reached| reached.place)
            .collect();
        if self.room_at(you) == Some(here) || self.roused().is_some() {
            let is_floor = |pos: Pos| self.places[pos] == Place::Room(here);
            let touches_floor =
                |&pos: &Pos| is_floor(pos) || pos.neighbours().into_iter().any(is_floor);
            let around = self.area(here).grown(1).cells();
            lit.extend(around.filter(|&pos| level.is_open(pos)).filter(touches_floor));
        }
        lit
    }

    pub fn view(&self) -> game::View<'_> {
        let mut monsters = self.known_monsters();
        monsters.extend(self.roused().into_iter().flat_map(|(den, pack)| den.seen(pack)));
        let marked = self.fight(GearSet::EMPTY).map(|(arena, fight)| fight.marks(arena));
        let (map, light) = (&self.memory.map, self.memory.light.as_ref());
        game::View {
            map,
            you: self.floor.you,
            monsters,
            light,
            cracks_show: true,
            unvisited: &[],
            marked: marked.unwrap_or_default(),
        }
    }

    /// Rebuilds what a save leaves out. Returns false if the save is not valid.
    pub fn restore(&mut self, rules: &Rules, is_over: bool) -> bool {
        self.rules = rules.clone();
        let is_sound = self.floor.restore(is_over)
            && self.has_sound_places()
            && self.has_sound_dens()
            && (is_over || self.has_sound_chase())
            && self.monster_memory.is_sound(|pos| self.floor.level.is_open(pos))
            && self.cave.hazards().is_sound();
        if is_sound {
            self.update_map();
        }
        is_sound
    }

    fn has_sound_places(&self) -> bool {
        let level = &self.floor.level;
        let inside = level.tiles().interior().grown(-1);
        let fits = |pos: Pos| match self.places[pos] {
            Place::Nowhere => true,
            Place::Room(room) => level.is_open(pos) && self.area(room).contains(pos),
            Place::Tunnel(number) => {
                level.is_open(pos) && usize::from(number) < self.chart.tunnels().len()
            }
        };
        self.places.area() == level.tiles().area()
            && self.memory.is_sound(level)
            && self.chart.is_sound(self.cave.map())
            && level.rooms().len() == Rooms::ALL.len()
            && level.rooms().iter().all(|area| area.lies_within(inside))
            && Rooms::ALL.iter().all(|room| self.room_at(self.area(room).centre()) == Some(room))
            && self.places.area().cells().all(fits)
            && self.dropped_arrow.is_none_or(|pos| level.is_open(pos))
    }
}
