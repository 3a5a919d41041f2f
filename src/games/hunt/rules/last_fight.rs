//! The last Wumpus, who takes three arrows.
//!
//! The first only wounds him. His roar shuts you in your room and brings down pillars, and he comes
//! back along the arrow's flight, one room at each of his appointments. When he bursts in, your room
//! becomes a den with him as one of its beasts, and `beasts/fight.rs` has the rest of his rules.

use super::deal::{PILLARS, pillar_cells};
use super::den::{Den, arena_of};
use super::{Event, Hunt, Place, Stage};
use crate::cave::Room;
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::events::trace::note;
use crate::events::{Actor, Tick, YOUR_DELAY};
use crate::games::hunt::beasts::{
    Arena, Beast, Fight, Pack, Species, Terrain, can_kill_the_wumpus,
};
use crate::games::hunt::gear::GearSet;
use crate::grid::Pos;

/// The time that he takes over one room, in which you have one move.
const STRIDE: Tick = YOUR_DELAY;
/// He and his beasts come in at least this many steps from you.
const ENTRY_GAP: i16 = 3;
/// How many places are tried for them, before they are tried with one beast fewer.
const ENTRIES_TRIED: usize = 12;

impl Hunt {
    /// Whether the Wumpus of this cave would live through an arrow.
    pub(super) fn is_the_last_wumpus(&self) -> bool {
        !self.rules.last_fight.is_empty() && self.kills + 1 >= self.rules.wumpuses
    }

    /// Your arrow has hit him, in the last room of its `flight`.
    pub(super) fn wound_him(&mut self, flight: Vec<Room>, events: &mut Vec<Event>) {
        let stage = &mut self.stage;
        note!(stage.floor.queue, "wound the Wumpus, who gets an appointment");
        stage.floor.queue.schedule(Actor::Wumpus, STRIDE);
        stage.chase = flight;
        stage.shut_you_in();
        stage.drop_pillars(&mut self.dice);
        events.push(Event::Roared);
    }

    /// His turn while he is on his way: he comes one room nearer.
    pub(super) fn let_him_come(&mut self, events: &mut Vec<Event>) {
        let stage = &mut self.stage;
        let Some(from) = stage.chase.pop() else { return };
        if let Some(&room) = stage.chase.last() {
            note!(stage.floor.queue, "follows the arrow's flight from room {from} to {room}");
            stage.floor.queue.schedule(Actor::Wumpus, STRIDE);
            events.push(Event::HeComes(room));
        } else {
            note!(stage.floor.queue, "bursts in from room {from}");
            stage.burst_in(from);
            events.push(Event::HeBurstIn);
        }
    }

    /// Clears away the pillar that he has broken. More fall if it was the last.
    pub(super) fn break_pillar(&mut self, pillar: Pos, events: &mut Vec<Event>) {
        let stage = &mut self.stage;
        stage.floor.level.carve(pillar, Tile::Floor);
        stage.places[pillar] = Place::Room(stage.cave.here());
        if stage.your_arena().pillars().next().is_none() {
            stage.drop_pillars(&mut self.dice);
            events.push(Event::PillarsFell);
        }
        if let Some((_, pack)) = stage.roused() {
            stage.make_your_room_a_den(pack);
        }
    }
}

impl Stage {
    /// Whether the last Wumpus is on his way to you, or in your room.
    pub fn is_the_last_fight(&self) -> bool {
        let fight = self.fight(GearSet::EMPTY);
        !self.chase.is_empty() || fight.is_some_and(|(_, fight)| fight.wumpus().is_some())
    }

    /// Your room as it is now.
    fn your_arena(&self) -> Arena {
        let room = self.cave.here();
        arena_of(&self.places, self.area(room), room, &self.rules.fights)
    }

    fn fill(&mut self, pos: Pos) {
        self.floor.level.add_pillar(pos);
        self.places[pos] = Place::Nowhere;
    }

    /// Fills your room's doorways with rock. If you shot from a tunnel, you run back in first.
    fn shut_you_in(&mut self) {
        let (arena, you) = (self.your_arena(), self.floor.you);
        let nearest = arena.cells(Terrain::Floor).min_by_key(|cell| cell.squared_distance(you));
        self.floor.you = nearest.unwrap_or(you);
        for doorway in arena.cells(Terrain::Doorway) {
            self.fill(doorway);
        }
    }

    /// Drops pillars on free cells of your room, until it has as many as a den.
    fn drop_pillars(&mut self, dice: &mut Dice) {
        let room = self.cave.here();
        let mut taken = Vec::from_iter(self.dropped_arrow);
        taken.extend(self.cache.map(|cache| cache.pos));
        if let Some((_, pack)) = self.roused() {
            taken.extend(pack.iter().flatten().map(|beast| beast.pos));
        }
        let is_free = |pos: Pos| !taken.contains(&pos) && pos.steps_to(self.floor.you) > 1;
        let mut pillars = pillar_cells(&self.places, self.area(room), room, is_free, dice);
        pillars.truncate(PILLARS.saturating_sub(self.your_arena().pillars().count()));
        for pillar in pillars {
            self.fill(pillar);
        }
    }

    /// Puts him and his beasts in your room, on the side that faces the room he comes `from`. They
    /// take the first places from which the fight can be won unhurt.
    fn burst_in(&mut self, from: Room) {
        let (here, arena, you) = (self.cave.here(), self.your_arena(), self.floor.you);
        let mut door = self.area(here).centre();
        if let Some((dir, _)) = self.chart.exits(here).find(|&(_, room)| room == from) {
            while self.area(here).contains(door) {
                door = door + dir;
            }
        }
        let mut cells = Vec::from_iter(arena.cells(Terrain::Floor));
        cells.retain(|cell| cell.steps_to(you) >= ENTRY_GAP);
        cells.sort_by_key(|cell| cell.squared_distance(door));

        let species = Vec::from_iter(self.rules.last_fight.chars().filter_map(Species::from_glyph));
        let fight_with = |species: &[Species], first_cell: usize| {
            let mut pack = Pack::default();
            for (slot, (&species, &pos)) in species.iter().zip(&cells[first_cell..]).enumerate() {
                pack[slot] = Some(Beast::at_rest(species, pos));
            }
            Fight { you, pack, dropped_arrow: None, kit: GearSet::EMPTY }.begun(&arena)
        };
        for count in (1..=species.len()).rev() {
            for first_cell in 0..ENTRIES_TRIED.min(cells.len()) {
                let fight = fight_with(&species[..count], first_cell);
                if can_kill_the_wumpus(&arena, fight) {
                    return self.make_your_room_a_den(fight.pack);
                }
            }
        }
        self.make_your_room_a_den(fight_with(&species[..1], 0).pack);
    }

    /// A den keeps a picture of its room, so it is made anew whenever a pillar comes or goes.
    fn make_your_room_a_den(&mut self, pack: Pack) {
        let mut den = Den::new(self.cave.here(), pack, None);
        den.spent = self.roused().map_or(GearSet::EMPTY, |(old, _)| old.spent);
        den.roused = Some(pack);
        self.dens.retain(|old| old.room != den.room);
        self.dens.push(den);
    }

    /// Checks a loaded save: he must have one appointment if he is on his way, and otherwise none.
    pub fn has_sound_chase(&self) -> bool {
        let upcoming = self.floor.queue.upcoming();
        let appointments = upcoming.iter().filter(|(_, actor)| *actor == Actor::Wumpus).count();
        appointments == usize::from(!self.chase.is_empty())
            && (self.chase.is_empty() || !self.rules.last_fight.is_empty())
    }
}
