//! What the player knows of a hunt. Screens, travel, refusals and built-in players see only this.

use super::{Action, Chart, ChartHelp, Claim, Hunt, Offer, Pencil, Place, Rules, Stage};
use crate::cave::advice::Adviser;
use crate::cave::{Hazard, Notes, PossibleRooms, Room, Rooms};
use crate::dungeon::Tile;
use crate::events::YOUR_DELAY;
use crate::game::{self, Condition, Move, Seen};
use crate::games::hunt::beasts::{self, Arena, Fight};
use crate::games::hunt::gear::{Gear, GearSet};
use crate::grid::{Dir, Pos, Rect, breadth_first};

/// For hints: the share of your chance of winning that is left after a miss, if you have spare oil.
const WORTH_OF_A_HUNT_WITH_LESS_OIL: f64 = 0.8;

/// A monster or beast that you have seen, and cannot see now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub glyph: char,
    pub species: Option<u16>,
    /// Where a monster was, or the lair that a beast has gone back to.
    pub pos: Pos,
    /// Your turns since you saw a monster. `None` for a beast, which stays put until you return.
    pub turns_ago: Option<u64>,
}

/// The room number that is shown at the mouth of a tunnel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sign {
    pub mouth: Pos,
    /// Away from the room.
    pub facing: Dir,
    pub leads_to: Room,
}

/// All that the player knows of a hunt, and nothing hidden.
pub struct View<'a> {
    /// Beasts are among its monsters only during a fight. `Species::from_number` names them.
    pub cells: game::View<'a>,
    /// These hold the cave's oddities too.
    pub notes: &'a Notes,
    pub chart: &'a Chart,
    /// Where the arrow lies, if you do not hold it.
    pub dropped_arrow: Option<Pos>,
    pub cave_number: u32,
    pub oil: u32,
    pub kills: u32,
    pub rules: &'a Rules,
    /// The hearts that you have left, out of [`Rules::hearts`].
    pub hearts: u8,
    /// The gear that you carry.
    pub kit: GearSet,
    pub pencil: &'a Pencil,
    /// These two hold secrets, so they are private. Each method gives out only what you have seen.
    stage: &'a Stage,
    hunt: &'a Hunt,
}

impl<'a> View<'a> {
    pub(super) fn new(hunt: &'a Hunt) -> Self {
        let Hunt { ref stage, cave_number, oil, kills, kit, .. } = *hunt;
        Self {
            cells: stage.view(),
            notes: stage.cave.notes(),
            chart: &stage.chart,
            dropped_arrow: stage.dropped_arrow,
            cave_number,
            oil,
            kills,
            rules: &hunt.rules,
            hearts: hunt.rules.hearts - hunt.wounds,
            kit,
            pencil: &stage.pencil,
            stage,
            hunt,
        }
    }

    pub fn is_over(&self) -> bool {
        self.hunt.ending.is_some()
    }

    /// Refuses a step into rock, and stairs that are not there. You can always see both.
    pub(super) fn check_move(&self, step: Move) -> Result<(), game::Refusal> {
        self.stage.floor.check(step)
    }

    /// Your room. In a tunnel, it is the last room that you stood in.
    pub fn here(&self) -> Room {
        self.notes.here()
    }

    pub fn smells_him(&self) -> bool {
        self.notes.warnings_here().of(Hazard::Wumpus)
    }

    pub fn place(&self, pos: Pos) -> Place {
        if self.cells.tile(pos).is_open() { self.stage.places[pos] } else { Place::Nowhere }
    }

    pub fn room_at(&self, pos: Pos) -> Option<Room> {
        self.stage.room_at(pos).filter(|_| self.cells.tile(pos).is_open())
    }

    /// The rooms at the two ends of the tunnel through `pos`.
    pub fn tunnel_at(&self, pos: Pos) -> Option<[Room; 2]> {
        match self.place(pos) {
            Place::Tunnel(number) => Some(self.chart.tunnels()[usize::from(number)]),
            _ => None,
        }
    }

    /// The part of the level that the cave lies within. It depends only on the chart.
    pub fn extent(&self) -> Rect {
        super::carve::extent(self.chart)
    }

    /// The middle of a room that you have seen any of.
    pub fn centre(&self, room: Room) -> Option<Pos> {
        let area = self.stage.area(room);
        let is_seen = self.cells.map.rows(area).any(|row| row.contains(&Tile::Floor));
        if is_seen { Some(area.centre()) } else { None }
    }

    /// Each room that overlaps `area` and that you have seen some of, with its middle.
    pub fn centres_within(&self, area: Rect) -> impl Iterator<Item = (Room, Pos)> {
        let rooms = Rooms::ALL.filter(|room| self.stage.area(room).overlaps(area));
        rooms.iter().filter_map(|room| Some((room, self.centre(room)?)))
    }

    /// The room in which you have seen these stairs.
    pub fn stairs(&self, tile: Tile) -> Option<Room> {
        let has_them = |&room: &Room| self.cells.tile(self.stage.area(room).centre()) == tile;
        self.notes.visited().iter().find(has_them)
    }

    pub fn has_stairs(&self, room: Room) -> bool {
        [Tile::Up, Tile::Down].into_iter().any(|tile| self.stairs(tile) == Some(room))
    }

    /// The room that the arrow lies in. `None` if you hold it, or it lies in a tunnel.
    pub fn arrow_room(&self) -> Option<Room> {
        self.stage.room_at(self.dropped_arrow?)
    }

    pub fn adviser(&self) -> Adviser<'a> {
        let after_a_miss = if self.spare_oil() > 0 { WORTH_OF_A_HUNT_WITH_LESS_OIL } else { 0.0 };
        let adviser = Adviser::new(self.notes, self.arrow_room());
        adviser.with_miss_cost(after_a_miss).with_pursuit(self.rules.follows_noise)
    }

    /// How much oil you can still spend on stairs and misses, and yet win. Negative if you cannot
    /// win.
    pub fn spare_oil(&self) -> i64 {
        i64::from(self.oil) + i64::from(self.kills) - i64::from(self.rules.wumpuses)
    }

    /// The monsters that an arrow could be aimed at, nearest first.
    pub fn targets(&self) -> Vec<Seen> {
        let monsters = self.cells.nearest_first().into_iter();
        monsters.filter(|monster| monster.condition != Condition::Sensed).collect()
    }

    /// The rooms that an arrow can fly on to after `aim`: along real tunnels, and never back.
    pub fn onward(&self, aim: &[Room]) -> Rooms {
        let around = self.notes.map().around(aim.last().copied().unwrap_or(self.here()));
        let is_in_range = aim.len() < self.notes.arrow_range();
        (around - self.here()).filter(|room| is_in_range && !aim.contains(&room))
    }

    /// Whether you stand where a shot down the tunnel to `next` is allowed. While beasts guard
    /// your room, that is only in the tunnel or its doorway.
    pub fn has_clear_shot(&self, next: Room) -> bool {
        let is_in_it = |ends: [Room; 2]| ends.contains(&next);
        !self.guarded_rooms().contains(self.here())
            || self.tunnel_at(self.cells.you).is_some_and(is_in_it)
    }

    /// Where each hazard may be, as far as this rank's chart shows. Travel and the stop at a
    /// doorway use only this, so that the game never does a think for you.
    pub fn charted(&self) -> PossibleRooms {
        let (notes, plain) = (self.notes, self.notes.by_elimination());
        let is_quiet = |room: Room| notes.sensed(room).is_some_and(|warnings| warnings.is_quiet());
        PossibleRooms(Hazard::ALL.map(|hazard| match (self.rules.chart_help, hazard) {
            (ChartHelp::Lairs, Hazard::Wumpus) => notes.odds().possible(hazard),
            (ChartHelp::Lairs | ChartHelp::Elimination, _) => plain.possible(hazard),
            // Even this chart shows that the neighbours of a quiet room are safe.
            (ChartHelp::Senses, _) => {
                let sensed = notes.current(hazard);
                let stood_in = sensed | notes.drowned_and_safe();
                !(stood_in | notes.map().around_any(sensed.filter(is_quiet)))
            }
        }))
    }

    /// The rooms that this rank's chart marks as safe. Nothing stops you at their doorways.
    pub fn marked_safe(&self) -> Rooms {
        match self.rules.chart_help {
            ChartHelp::Lairs => Rooms::NONE,
            ChartHelp::Elimination | ChartHelp::Senses => self.charted().safe(),
        }
    }

    /// A room that you have been in and a flight from it that cannot miss, by the chart alone.
    pub fn charted_shot(&self) -> Option<(Room, Vec<Room>)> {
        let charted = self.charted();
        let lairs = charted.possible(Hazard::Wumpus);
        let ways = self.notes.map().ways(self.here(), self.notes.visited() & charted.safe());
        if self.dropped_arrow.is_some() || self.is_the_last_fight() {
            return None;
        }
        let rooms = ways.iter().map(|way| way.place);
        let mut won = rooms.filter(|&room| self.notes.visited().contains(room));
        won.find_map(|room| Some((room, self.notes.flight_through(lairs, room)?)))
    }

    /// The monsters and beasts that you have seen and cannot see now.
    pub fn last_seen(&self) -> Vec<Sighting> {
        let Stage { monster_memory, floor, dens, .. } = self.stage;
        let entered = self.notes.entered();
        let dens = dens.iter().filter(|den| den.roused.is_none() && entered.contains(den.room));
        let at_rest =
            |Seen { glyph, species, pos, .. }| Sighting { glyph, species, pos, turns_ago: None };
        let beasts = dens.flat_map(|den| den.seen(den.lairs)).map(at_rest);
        monster_memory.out_of_sight(&self.cells.monsters, floor.queue.now()).chain(beasts).collect()
    }

    /// How many moves a monster in sight gets in the turn after this one. It is no secret, since
    /// you could work it out by watching.
    pub fn moves_in_the_turn_after(&self, seen: &Seen) -> u8 {
        let end = self.stage.floor.queue.now().saturating_add(2 * YOUR_DELAY);
        let monster = self.stage.floor.monsters.get(seen.id);
        monster.map_or(0, |monster| monster.moves_before(end).saturating_sub(seen.moves))
    }

    /// A sign for each way out of your room that you have seen, dug ones included.
    pub fn signs(&self) -> Vec<Sign> {
        let (here, mut signs) = (self.here(), Vec::<Sign>::new());
        let is_floor = |&pos: &Pos| self.stage.room_at(pos) == Some(here);
        let around = self.stage.area(here).grown(1).cells();
        for mouth in around.filter(|&cell| self.cells.tile(cell) == Tile::Corridor) {
            let Some(floor) = mouth.neighbours().into_iter().find(is_floor) else { continue };
            let is_new = |&room: &Room| signs.iter().all(|sign| sign.leads_to != room);
            let leads_to = match self.tunnel_at(mouth) {
                Some([a, b]) => Some(if a == here { b } else { a }),
                None => self.end_of_dug_passage(mouth).filter(is_new),
            };
            if let (Some(leads_to), Some(facing)) = (leads_to, floor.dir_to(mouth)) {
                signs.push(Sign { mouth, facing, leads_to });
            }
        }
        signs
    }

    /// The nearest other room along a dug passage, which is what its sign shows.
    fn end_of_dug_passage(&self, mouth: Pos) -> Option<Room> {
        let other_room = |pos| self.stage.room_at(pos).filter(|&room| room != self.here());
        let leads_on = |_, to| {
            self.stage.floor.level.is_open(to) && self.stage.room_at(to) != Some(self.here())
        };
        breadth_first(mouth, Pos::neighbours, leads_on)
            .find_map(|reached| other_room(reached.place))
    }
}

/// Beasts, gear and offers. In the classic hunt all of these are empty.
impl<'a> View<'a> {
    /// The fight that you are in. All of it is in sight.
    pub fn fight(&self) -> Option<(&'a Arena, Fight)> {
        self.stage.fight(self.kit)
    }

    /// `action` as a turn of your fight, if it is one that the fight allows.
    pub fn fight_action(&self, action: &Action) -> Option<beasts::Action> {
        self.stage.fight_action(action, self.kit)
    }

    /// This view as it will be after `action`, if that is a turn of your fight.
    pub fn after(&self, action: &Action) -> Option<Self> {
        let ((arena, mut fight), (den, _)) = (self.fight()?, self.stage.roused()?);
        fight.play(arena, self.fight_action(action)?, &mut |_| {});
        let (monsters, marked) = (den.seen(fight.pack).collect(), fight.marks(arena));
        let cells = game::View { you: fight.you, monsters, marked, ..self.cells.clone() };
        Some(Self { cells, dropped_arrow: fight.dropped_arrow, ..*self })
    }

    /// The dens that you know of and have not won.
    pub fn guarded_rooms(&self) -> Rooms {
        self.stage.guarded_rooms() & self.rooms_looked_into()
    }

    /// The rooms that you have been in. Where dens have braziers, it adds the rooms that the chart
    /// shows to be safe, since you could look in at those for nothing. A den holds no hazard, so
    /// showing any other would give a secret away.
    fn rooms_looked_into(&self) -> Rooms {
        let entered = self.notes.entered();
        if !self.rules.has_braziers {
            return entered;
        }
        entered | (self.charted().safe() & self.notes.map().around_any(self.notes.visited()))
    }

    /// Whether beasts keep you from sensing your room's warnings.
    pub fn is_drowned(&self) -> bool {
        self.notes.drowned().contains(self.here())
    }

    /// The braziers that you have seen, of the dens that you have not won.
    pub fn braziers(&self) -> Vec<Pos> {
        let dens = self.notes.drowned().iter().filter_map(|room| self.stage.den(room));
        dens.filter_map(|den| den.brazier).collect()
    }

    /// How many fights you have had in this cave, and its par. Par is no secret, as it tells you
    /// nothing about any one room.
    pub fn fights_and_par(&self) -> Option<(u32, u32)> {
        let log = &self.hunt.run_log.current;
        Some((log.fights, log.par?.fights?))
    }

    /// Whether the last Wumpus is on his way to you, or in your room.
    pub fn is_the_last_fight(&self) -> bool {
        self.stage.is_the_last_fight()
    }

    /// Where you hear the last Wumpus, while he is on his way.
    pub fn he_is_in(&self) -> Option<Room> {
        self.stage.chase.last().copied()
    }

    /// The rooms that he has yet to leave, from the one next to yours to the one that he is in.
    pub fn his_way(&self) -> &'a [Room] {
        &self.stage.chase
    }

    /// Whether you have seen rock at `pos`, with floor all round it.
    pub fn is_pillar(&self, pos: Pos) -> bool {
        self.cells.tile(pos) == Tile::Rock
            && pos.neighbours().iter().all(|&cell| self.room_at(cell).is_some())
    }

    /// What this cave's cache holds, until it is claimed.
    pub fn prize(&self) -> Option<Gear> {
        self.stage.cache.map(|cache| cache.prize)
    }

    /// Where that cache lies, once you have been in its room.
    pub fn cache(&self) -> Option<Pos> {
        let is_visited = |room| self.notes.entered().contains(room);
        self.stage
            .cache
            .map(|cache| cache.pos)
            .filter(|&pos| self.room_at(pos).is_some_and(is_visited))
    }

    /// The cache's room, once you have looked into it.
    pub fn cache_room(&self) -> Option<Room> {
        let room = self.stage.room_at(self.stage.cache?.pos)?;
        if self.rooms_looked_into().contains(room) { Some(room) } else { None }
    }

    /// What you may take from the cache, while it is at hand.
    pub fn claims(&self) -> Vec<Claim> {
        self.hunt.claims()
    }

    /// The caves to pick from. While there are any, a pick is the only action allowed, and the rest
    /// of this view is of the cave that you have left.
    pub fn offers(&self) -> Vec<Offer> {
        self.hunt.offers()
    }

    /// Whether you carry `gear`, and have not had its one use in this room or cave.
    pub fn can_use(&self, gear: Gear) -> bool {
        let den = self.stage.dens.iter().find(|den| den.room == self.here());
        self.kit.less(self.stage.spent).less(den.map_or(GearSet::EMPTY, |den| den.spent)).has(gear)
    }

    /// The rooms that you could throw the pebble into: the neighbours that you have not been in.
    pub fn pebble_targets(&self) -> Rooms {
        let unvisited = self.notes.map().around(self.here()) - self.notes.visited();
        if self.can_use(Gear::Pebble) { unvisited } else { Rooms::NONE }
    }
}
