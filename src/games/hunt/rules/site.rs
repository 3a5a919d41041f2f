//! One cave of a hunt, as cells and as rooms at once: what you see there, and what monsters do.

use super::carve::{Dig, Place};
use super::chart::Chart;
use super::den::{Cache, Den};
use super::pencil::Pencil;
use super::rank::Rules;
use super::sightings::Glimpses;
use crate::cave::{Cave, Deal, Oddities, Room, Rooms};
use crate::dungeon::sight::Sight;
use crate::dungeon::{DIG, Tile};
use crate::events::YOUR_DELAY;
use crate::game::floor::{Floor, Memory};
use crate::game::{Condition, Event, Seen, View};
use crate::games::hunt::beasts::{Footing, GearSet};
use crate::grid::{Grid, Pos, Reached, Rect, breadth_first};
use crate::monsters::{Kind, Trait};
use serde::{Deserialize, Serialize};

/// One cave of a hunt, with all that is in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Site {
    pub chart: Chart,
    pub places: Grid<Place>,
    pub floor: Floor,
    pub memory: Memory,
    pub cave: Cave,
    /// The room with `<`.
    pub home: Room,
    /// Where the arrow lies, if you do not hold it.
    pub arrow: Option<Pos>,
    #[serde(default)]
    pub dens: Vec<Den>,
    /// `None` once it is claimed.
    #[serde(default)]
    pub cache: Option<Cache>,
    /// The gear that has had its one use in this cave.
    #[serde(default)]
    pub spent: GearSet,
    #[serde(default)]
    pub pencil: Pencil,
    #[serde(default)]
    pub glimpses: Glimpses,
    /// A copy of the hunt's, which are the ones that are stored.
    #[serde(skip)]
    pub rules: Rules,
}

impl Site {
    /// A cave with no monsters or beasts, of which you have seen nothing yet.
    pub fn new(
        chart: Chart,
        dig: Dig,
        deal: Deal,
        oddities: Oddities,
        stairs_down: Room,
        rules: &Rules,
    ) -> Self {
        let [up, down] = [deal.you, stairs_down].map(|room| dig.rooms[room].centre());
        let (mut level, places) = dig.finish();
        level.carve(up, Tile::Up);
        level.carve(down, Tile::Down);
        let mut site = Self {
            cave: Cave::with_oddities(chart.map(), oddities, deal),
            chart,
            places,
            memory: Memory::blank(&level),
            floor: Floor::new(level, up),
            home: deal.you,
            arrow: None,
            dens: Vec::new(),
            cache: None,
            spent: GearSet::EMPTY,
            pencil: Pencil::default(),
            glimpses: Glimpses::default(),
            rules: rules.clone(),
        };
        site.shun_hazards();
        site
    }

    pub fn area(&self, room: Room) -> Rect {
        self.floor.level.rooms()[room.index()]
    }

    pub fn room_at(&self, pos: Pos) -> Option<Room> {
        match self.places.get(pos) {
            Some(Place::Room(room)) => Some(room),
            _ => None,
        }
    }

    /// The room at `pos`, unless it is the one that you count as being in.
    pub fn new_room_at(&self, pos: Pos) -> Option<Room> {
        self.room_at(pos).filter(|&room| room != self.cave.here())
    }

    /// Where bats drop you. Among beasts that is just inside a doorway, from where the room is
    /// fair. Elsewhere it is the cell with the most space to a monster, then the most central.
    pub fn landing_in(&self, room: Room) -> Pos {
        let centre = self.area(room).centre();
        let doorway = self.den(room).and_then(|den| self.arena(den).cells(Footing::Doorway).next());
        let inside = |doorway: Pos| Some(doorway + doorway.dir_to(centre)?);
        let space = |pos: Pos| {
            self.floor.monsters.iter().map(|(_, it)| it.pos().steps_to(pos)).fold(4, i16::min)
        };
        let rank = |&pos: &Pos| {
            (Some(pos) == doorway.and_then(inside), space(pos), -pos.squared_distance(centre))
        };
        self.cells_of(room).max_by_key(rank).unwrap_or(centre)
    }

    pub fn cells_of(&self, room: Room) -> impl Iterator<Item = Pos> {
        self.area(room).cells().filter(move |&pos| self.places[pos] == Place::Room(room))
    }

    pub fn rooms_with_monsters(&self) -> Rooms {
        Rooms::ALL.filter(|room| {
            self.floor.monsters.iter().any(|(_, it)| self.area(room).contains(it.pos()))
        })
    }

    pub fn rooms_with(&self, stairs: Tile) -> Rooms {
        Rooms::ALL.filter(|room| self.floor.level.tiles()[self.area(room).centre()] == stairs)
    }

    /// No monster enters a hazard's room, and the Wumpus eats those in the one that he moves to.
    pub fn shun_hazards(&mut self) {
        let hazards = *self.cave.hazards();
        for pos in self.area(hazards.wumpus).cells() {
            if let Some(meal) = self.floor.monsters.kill_at(pos) {
                log::debug!("the Wumpus eats monster {} at {pos}", meal.kind.glyph());
            }
        }
        self.floor.senses.shun(hazards.rooms().iter().map(|room| self.area(room)).collect());
    }

    /// Updates your map, and takes note of who is there.
    pub fn look(&mut self, events: &mut Vec<Event>) {
        self.take_in_the_light();
        self.notice_monsters(events);
    }

    /// Wakes whoever you see, and the telepaths a room away.
    pub fn notice_monsters(&mut self, events: &mut Vec<Event>) {
        let here = self.cave.here();
        let in_earshot = self.cave.map().around(here) | here;
        let wakes = |kind: Kind, pos| {
            self.memory.sees(pos)
                || kind.is(Trait::Telepathic)
                    && self.room_at(pos).is_some_and(|it| in_earshot.contains(it))
        };
        let sleepers = self
            .floor
            .monsters
            .iter()
            .filter(|(_, it)| it.due.is_none() && wakes(it.kind, it.pos()));
        for id in sleepers.map(|(id, _)| id).collect::<Vec<_>>() {
            let monster = &self.floor.monsters[id];
            log::debug!("monster {} wakes at {}", monster.kind.glyph(), monster.pos());
            events.push(Event::MonsterWoke {
                kind: monster.kind,
                unseen: !self.memory.sees(monster.pos()),
            });
            // You win the tie, so you always get a look at it before it moves.
            self.floor.schedule(id, YOUR_DELAY);
        }
        let known = self.known_monsters();
        self.glimpses.update(&known, |pos| self.memory.sees(pos), self.floor.queue.now());
    }

    pub fn take_in_the_light(&mut self) {
        let level = &self.floor.level;
        let light = Sight::of_cells(self.floor.you, self.lit_cells()).with_walls(level);
        self.memory.take_in(light, |pos| match level.hardness()[pos] {
            1..=DIG => Tile::Cracked,
            _ => level.tiles()[pos],
        });
    }

    /// Your room with its doorways, and a few steps beyond. Of any other room you see only the
    /// cells next to you, since whether monsters are in it would tell of its hazard.
    fn lit_cells(&self) -> Vec<Pos> {
        let (level, you, here) = (&self.floor.level, self.floor.you, self.cave.here());
        let lets_light_in = |from: Reached<Pos>, to: Pos| {
            let is_shut = from.steps > 0 && self.room_at(to).is_some_and(|room| room != here);
            from.steps < self.rules.lamp_range.into() && level.is_open(to) && !is_shut
        };
        let mut lit: Vec<Pos> =
            breadth_first(you, Pos::neighbours, lets_light_in).map(|it| it.place).collect();
        if self.room_at(you) == Some(here) || self.roused().is_some() {
            let is_floor = |pos: Pos| self.places[pos] == Place::Room(here);
            let touches_floor =
                |&pos: &Pos| is_floor(pos) || pos.neighbours().into_iter().any(is_floor);
            let around = self.area(here).grown(1).cells();
            around
                .filter(|&pos| level.is_open(pos))
                .filter(touches_floor)
                .for_each(|it| lit.push(it));
        }
        lit
    }

    pub fn cracks_in_sight(&self) -> usize {
        let lit = self.memory.light.iter().flat_map(|light| light.cells());
        lit.filter(|&pos| self.memory.map.get(pos) == Some(Tile::Cracked)).count()
    }

    fn known_monsters(&self) -> Vec<Seen> {
        let known = self.floor.monsters.iter().filter_map(|(id, monster)| {
            if self.memory.sees(monster.pos()) {
                return Some(self.floor.seen(id));
            }
            let is_sensed = monster.due.is_some() && monster.kind.is(Trait::Telepathic);
            is_sensed.then(|| Seen { condition: Condition::Sensed, ..self.floor.seen(id) })
        });
        known.collect()
    }

    pub fn view(&self) -> View<'_> {
        let mut monsters = self.known_monsters();
        monsters.extend(self.roused().into_iter().flat_map(|(den, pack)| den.seen(pack)));
        let marked = self.fight(GearSet::EMPTY).map(|(arena, fight)| fight.marks(arena));
        let (map, light) = (&self.memory.map, self.memory.light.as_ref());
        View {
            map,
            you: self.floor.you,
            monsters,
            light,
            cracks_show: true,
            unvisited: &[],
            marked: marked.unwrap_or_default(),
        }
    }

    pub fn restore(&mut self, rules: &Rules, is_over: bool) -> bool {
        self.rules = rules.clone();
        let is_sound = self.floor.restore(is_over)
            && self.has_sound_places()
            && self.has_sound_dens()
            && self.glimpses.is_sound(|pos| self.floor.level.is_open(pos))
            && self.cave.hazards().is_sound();
        if is_sound {
            self.take_in_the_light();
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
            && self.arrow.is_none_or(|pos| level.is_open(pos))
    }
}
