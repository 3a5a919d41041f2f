//! What the player knows of a hunt. Screens, travel, refusals and built-in players see only this.

use super::action::{Claim, Deed};
use super::carve::Place;
use super::chart::Chart;
use super::offer::Offer;
use super::pencil::Pencil;
use super::rank::{ChartHelp, Rules};
use super::sightings::Sighting;
use super::site::Site;
use super::state::Hunt;
use crate::cave::advice::Adviser;
use crate::cave::{Hazard, Notes, PossibleRooms, Room, Rooms};
use crate::dungeon::Tile;
use crate::events::YOUR_DELAY;
use crate::game::{Condition, Seen, View};
use crate::games::hunt::beasts::{Arena, Fight, Gear, GearSet, Tactic};
use crate::grid::{Dir, Pos, Rect, breadth_first};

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

/// All that the player knows of a hunt, and nothing hidden.
pub struct HuntView<'a> {
    /// Beasts are among its monsters only during a fight. `Beast::from_species` names them.
    pub cells: View<'a>,
    /// These hold the cave's oddities too.
    pub notes: &'a Notes,
    pub chart: &'a Chart,
    /// Where the arrow lies, if you do not hold it.
    pub arrow: Option<Pos>,
    pub cave_number: u32,
    pub oil: u32,
    pub kills: u32,
    pub rules: &'a Rules,
    /// Those left, out of [`Rules::hearts`].
    pub hearts: u8,
    /// The gear that you carry.
    pub kit: GearSet,
    pub pencil: &'a Pencil,
    /// These two are private: each method gives out only what you have seen of them.
    site: &'a Site,
    pub(super) hunt: &'a Hunt,
}

impl<'a> HuntView<'a> {
    pub(super) fn new(hunt: &'a Hunt) -> Self {
        let Hunt { ref site, cave_number, oil, kills, kit, .. } = *hunt;
        Self {
            cells: site.view(),
            notes: site.cave.notes(),
            chart: &site.chart,
            arrow: site.arrow,
            cave_number,
            oil,
            kills,
            rules: &hunt.rules,
            hearts: hunt.rules.hearts - hunt.wounds,
            kit,
            pencil: &site.pencil,
            site,
            hunt,
        }
    }

    /// In a tunnel, the last room that you stood in.
    pub fn here(&self) -> Room {
        self.notes.here()
    }

    pub fn smells_him(&self) -> bool {
        self.notes.warnings_here().of(Hazard::Wumpus)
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
        let area = self.site.area(room);
        self.cells.map.rows(area).any(|row| row.contains(&Tile::Floor)).then(|| area.centre())
    }

    /// The same for each such room that reaches into `area`.
    pub fn centres_within(&self, area: Rect) -> impl Iterator<Item = (Room, Pos)> {
        let rooms = Rooms::ALL.filter(|room| self.site.area(room).overlaps(area));
        rooms.iter().filter_map(|room| Some((room, self.centre(room)?)))
    }

    pub fn stairs(&self, tile: Tile) -> Option<Room> {
        let has_them = |&room: &Room| self.cells.tile(self.site.area(room).centre()) == tile;
        self.notes.visited().iter().find(has_them)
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
        Adviser::new(self.notes, self.arrow_room()).with_miss_cost(after_a_miss)
    }

    /// How much oil could go to stairs and misses with the hunt still won; below zero if it cannot be.
    pub fn spare_oil(&self) -> i64 {
        i64::from(self.oil) + i64::from(self.kills) - i64::from(self.rules.wumpuses)
    }

    /// The monsters that an arrow could be aimed at, nearest first.
    pub fn targets(&self) -> Vec<Seen> {
        let monsters = self.cells.nearest_first().into_iter();
        monsters.filter(|it| it.condition != Condition::Sensed).collect()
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

    /// What the chart shows by itself at this rank. Travel and the doorway's stop go by this
    /// alone, so that the game never does a think for you.
    pub fn charted(&self) -> PossibleRooms {
        let (notes, plain) = (self.notes, self.notes.by_elimination());
        let is_quiet = |room: Room| notes.sensed(room).is_some_and(|it| it.is_quiet());
        PossibleRooms(Hazard::ALL.map(|hazard| match (self.rules.chart_help, hazard) {
            (ChartHelp::Lairs, Hazard::Wumpus) => notes.odds().possible(hazard),
            (ChartHelp::Lairs | ChartHelp::Elimination, _) => plain.possible(hazard),
            // That a quiet room has safe neighbours is what its silence says.
            (ChartHelp::Senses, _) => {
                let sensed = notes.current(hazard);
                !(sensed | notes.map().around_any(sensed.filter(is_quiet)))
            }
        }))
    }

    /// A room that you have been in and a flight from it that cannot miss, by the chart alone.
    pub fn charted_shot(&self) -> Option<(Room, Vec<Room>)> {
        let charted = self.charted();
        let lairs = charted.possible(Hazard::Wumpus);
        let ways = self.notes.map().ways(self.here(), self.notes.visited() & charted.safe());
        let shot_from = |room| Some((room, self.notes.flight_through(lairs, room)?));
        ways.iter().filter(|_| self.arrow.is_none()).find_map(|way| shot_from(way.place))
    }

    /// The monsters and beasts that you have seen and cannot see now.
    pub fn last_seen(&self) -> Vec<Sighting> {
        let Site { glimpses, floor, dens, .. } = self.site;
        let visited = self.notes.visited();
        let dens = dens.iter().filter(|it| it.roused.is_none() && visited.contains(it.room));
        let at_rest =
            |Seen { glyph, species, pos, .. }| Sighting { glyph, species, pos, turns_ago: None };
        let beasts = dens.flat_map(|den| den.seen(den.lairs)).map(at_rest);
        glimpses.out_of_sight(&self.cells.monsters, floor.queue.now()).chain(beasts).collect()
    }

    /// How often a monster in sight acts in the turn after this one, which follows from watching it.
    pub(super) fn moves_in_the_turn_after(&self, seen: &Seen) -> u8 {
        let end = self.site.floor.queue.now().saturating_add(2 * YOUR_DELAY);
        let monster = self.site.floor.monsters.get(seen.id);
        monster.map_or(0, |it| it.moves_before(end).saturating_sub(seen.moves))
    }

    /// A sign for each way out of your room that you have seen, dug ones included.
    pub fn signs(&self) -> Vec<Sign> {
        let (here, mut signs) = (self.here(), Vec::<Sign>::new());
        let is_floor = |&pos: &Pos| self.site.room_at(pos) == Some(here);
        let around = self.site.area(here).grown(1).cells();
        for mouth in around.filter(|&it| self.cells.tile(it) == Tile::Corridor) {
            let Some(floor) = mouth.neighbours().into_iter().find(is_floor) else { continue };
            let is_new = |&room: &Room| signs.iter().all(|it| it.leads_to != room);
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

    /// Like any tunnel, a dug one shows where it leads: the nearest other room along it.
    fn end_of_dug_passage(&self, mouth: Pos) -> Option<Room> {
        let other_room = |pos| self.site.room_at(pos).filter(|&room| room != self.here());
        let leads_on =
            |_, to| self.site.floor.level.is_open(to) && self.site.room_at(to) != Some(self.here());
        breadth_first(mouth, Pos::neighbours, leads_on).find_map(|it| other_room(it.place))
    }
}

/// What only a graded hunt has. In a novice's, all of these are empty.
impl<'a> HuntView<'a> {
    /// The fight that you are in. All of it is in sight.
    pub fn fight(&self) -> Option<(&'a Arena, Fight)> {
        self.site.fight(self.kit)
    }

    /// `deed` as a turn of your fight, if it is one that the fight allows.
    pub fn tactic_for(&self, deed: &Deed) -> Option<Tactic> {
        self.site.tactic_for(deed, self.kit)
    }

    /// This view as it will be after `deed`, if that is a turn of your fight.
    pub fn after(&self, deed: &Deed) -> Option<Self> {
        let ((arena, mut fight), (den, _)) = (self.fight()?, self.site.roused()?);
        fight.play(arena, self.tactic_for(deed)?, &mut |_| {});
        let (monsters, marked) = (den.seen(fight.pack).collect(), fight.marks(arena));
        let cells = View { you: fight.you, monsters, marked, ..self.cells.clone() };
        Some(Self { cells, arrow: fight.arrow, ..*self })
    }

    /// The rooms in which you have seen beasts that still live.
    pub fn guarded_rooms(&self) -> Rooms {
        self.site.guarded_rooms() & self.notes.visited()
    }

    /// Whether you have seen rock at `pos`, with floor all round it.
    pub fn is_pillar(&self, pos: Pos) -> bool {
        self.cells.tile(pos) == Tile::Rock
            && pos.neighbours().iter().all(|&it| self.room_at(it).is_some())
    }

    /// What this cave's cache holds, until it is claimed.
    pub fn prize(&self) -> Option<Gear> {
        self.site.cache.map(|it| it.prize)
    }

    /// Where that cache lies, once you have been in its room.
    pub fn cache(&self) -> Option<Pos> {
        let is_visited = |room| self.notes.visited().contains(room);
        self.site.cache.map(|it| it.pos).filter(|&pos| self.room_at(pos).is_some_and(is_visited))
    }

    /// What you may take from the cache, while you stand on it.
    pub fn claims(&self) -> Vec<Claim> {
        self.hunt.claims()
    }

    /// The caves to pick from. While there are any, a pick is the only deed allowed, and the rest
    /// of this view is of the cave that you have left.
    pub fn offers(&self) -> Vec<Offer> {
        self.hunt.offers()
    }

    /// Whether you carry `gear`, and have not had its one use in this room or cave.
    pub fn can_use(&self, gear: Gear) -> bool {
        let den = self.site.dens.iter().find(|den| den.room == self.here());
        self.kit.less(self.site.spent).less(den.map_or(GearSet::EMPTY, |it| it.spent)).has(gear)
    }

    /// The rooms that you could throw the pebble into: the neighbours that you have not been in.
    pub fn pebble_targets(&self) -> Rooms {
        let unvisited = self.notes.map().around(self.here()) - self.notes.visited();
        if self.can_use(Gear::Pebble) { unvisited } else { Rooms::NONE }
    }
}
