//! Dens, which are the rooms with beasts: what they hold, and when a fight in one begins and ends.

use super::{Action, Place, Stage};
use crate::cave::{Room, Rooms};
use crate::game::{Condition, Seen};
use crate::games::hunt::beasts::{
    self, Arena, Beast, Fight, FightRules, MOST_BEASTS, Pack, Terrain,
};
use crate::games::hunt::gear::{Gear, GearSet};
use crate::grid::{Grid, Pos, Rect};
use crate::monsters::{Id, Kind};
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// A prize on the floor of a den.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cache {
    pub pos: Pos,
    pub prize: Gear,
}

/// A room with beasts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Den {
    pub room: Room,
    /// The beasts that you meet when you step in, each on the cell where it starts.
    pub lairs: Pack,
    /// Where those beasts stand during a fight, which lasts while you are in the room or a doorway.
    pub roused: Option<Pack>,
    /// The once-a-room gear that has been used here.
    pub spent: GearSet,
    /// The cell that wins the room. If you leave such a den unwon, it is as it was, and the dead are
    /// replaced. So it cannot be worn down a beast at a time.
    #[serde(default)]
    pub brazier: Option<Pos>,
    /// Whether the score has counted it as a fight.
    #[serde(default)]
    pub is_counted: bool,
    #[serde(skip)]
    arena: OnceLock<Arena>,
}

impl Den {
    pub fn new(room: Room, lairs: Pack, brazier: Option<Pos>) -> Self {
        let (spent, arena) = (GearSet::EMPTY, OnceLock::new());
        Self { room, lairs, roused: None, spent, brazier, is_counted: false, arena }
    }

    /// `area` is the box around the room.
    pub fn arena(&self, places: &Grid<Place>, area: Rect, rules: &FightRules) -> &Arena {
        self.arena.get_or_init(|| {
            let mut arena = arena_of(places, area, self.room, rules);
            arena.brazier = self.brazier;
            arena
        })
    }

    /// Whether any of its beasts is alive.
    pub fn is_guarded(&self) -> bool {
        self.lairs.iter().any(Option::is_some)
    }

    /// Records where the beasts stand after a turn, and which have died.
    pub fn update(&mut self, pack: Pack) {
        if self.brazier.is_none() || pack == Pack::default() {
            self.lairs = std::array::from_fn(|slot| pack[slot].and(self.lairs[slot]));
        }
        self.roused = if self.is_guarded() { Some(pack) } else { None };
    }

    /// The beasts of `pack`, in the form in which a view lists monsters.
    pub fn seen(&self, pack: Pack) -> impl Iterator<Item = Seen> {
        let first_id = self.room.index() * MOST_BEASTS;
        (first_id..).zip(pack).filter_map(|(id, beast)| {
            let Beast { species, pos, .. } = beast?;
            Some(Seen {
                id: id as Id,
                glyph: species.info().glyph,
                species: Some(species.number()),
                kind: Kind::with([]),
                speed: crate::events::USUAL_SPEED,
                pos,
                condition: Condition::Awake,
                moves: 0,
            })
        })
    }

    /// Whether this den, read from a save, is valid with you at `you`.
    pub fn is_sound(&self, arena: &Arena, you: Pos) -> bool {
        let stands_apart = |pack: &Pack| {
            let cells = || pack.iter().flatten().map(|beast| beast.pos);
            cells()
                .all(|pos| arena.contains(pos) && cells().filter(|&cell| cell == pos).count() == 1)
        };
        let fits = |pack: Pack| {
            let came_from_its_lair = |(beast, lair): (&Option<Beast>, Option<Beast>)| match beast {
                Some(beast) => lair.is_some_and(|lair| lair.species == beast.species),
                None => lair.is_none() || self.brazier.is_some(),
            };
            let is_under_you = pack.iter().flatten().any(|beast| beast.pos == you);
            pack.iter().zip(self.lairs).all(came_from_its_lair)
                && stands_apart(&pack)
                && !is_under_you
        };
        stands_apart(&self.lairs)
            && self.brazier.is_none_or(|brazier| arena.contains(brazier))
            && self.roused.is_none_or(|pack| arena.contains(you) && fits(pack))
    }
}

/// The floor of `room`, which `area` is the box around, and its doorways.
pub fn arena_of(places: &Grid<Place>, area: Rect, room: Room, rules: &FightRules) -> Arena {
    let is_floor = |pos: Pos| places.get(pos) == Some(Place::Room(room));
    Arena::new(area.grown(1), rules.clone(), |pos| match places[pos] {
        _ if is_floor(pos) => Terrain::Floor,
        Place::Tunnel(_) if pos.neighbours().into_iter().any(is_floor) => Terrain::Doorway,
        _ => Terrain::Outside,
    })
}

impl Stage {
    /// The den in `room`, while any of its beasts lives.
    pub fn den(&self, room: Room) -> Option<&Den> {
        self.dens.iter().find(|den| den.room == room && den.is_guarded())
    }

    pub fn arena<'a>(&self, den: &'a Den) -> &'a Arena {
        den.arena(&self.places, self.area(den.room), &self.rules.fights)
    }

    pub fn guarded_rooms(&self) -> Rooms {
        self.dens.iter().filter(|den| den.is_guarded()).map(|den| den.room).collect()
    }

    /// The cache, if you stand on it, or are in its room and have won that room's brazier.
    pub fn cache_at_hand(&self) -> Option<Cache> {
        let (cache, you) = (self.cache?, self.floor.you);
        let room = self.room_at(cache.pos)?;
        let is_won = self.rules.has_braziers && self.den(room).is_none();
        if cache.pos == you || is_won && self.room_at(you) == Some(room) {
            Some(cache)
        } else {
            None
        }
    }

    /// The den that you are fighting in, and where its beasts stand.
    pub fn roused(&self) -> Option<(&Den, Pack)> {
        self.dens.iter().find_map(|den| Some((den, den.roused?)))
    }

    /// The fight that you are in, if you carry `kit`.
    pub fn fight(&self, kit: GearSet) -> Option<(&Arena, Fight)> {
        let (den, pack) = self.roused()?;
        let (you, arrow, kit) = (self.floor.you, self.dropped_arrow, kit.less(den.spent));
        Some((self.arena(den), Fight { you, pack, dropped_arrow: arrow, kit }))
    }

    /// `action` as a turn of your fight, if it is one that the fight allows.
    pub fn fight_action(&self, action: &Action, kit: GearSet) -> Option<beasts::Action> {
        let (arena, fight) = self.fight(kit)?;
        action.fight_move().filter(|&fight_move| fight.allows(arena, fight_move))
    }

    /// Copies the state of the fight back into the cave. `kit` is the gear that you carry.
    pub fn record_fight(&mut self, fight: Fight, kit: GearSet) {
        self.floor.you = fight.you;
        self.dropped_arrow = fight.dropped_arrow;
        if let Some(den) = self.dens.iter_mut().find(|den| den.roused.is_some()) {
            den.spent = den.spent.iter().chain(kit.less(fight.kit).iter()).collect();
            den.update(fight.pack);
        }
    }

    /// Whether a step to `pos` would start a fight.
    pub fn would_start_fight(&self, pos: Pos) -> bool {
        self.room_at(pos).and_then(|room| self.den(room)).is_some_and(|den| den.roused.is_none())
    }

    /// Call this after a step outside a fight. Beasts that you have left go back to their lairs,
    /// and those whose room you have entered take aim. Returns whether a fight has begun.
    pub fn start_or_end_fight(&mut self) -> bool {
        let (you, arrow, room) = (self.floor.you, self.dropped_arrow, self.room_at(self.floor.you));
        let roused = room.and_then(|room| self.den(room)).map(|den| {
            Fight { you, pack: den.lairs, dropped_arrow: arrow, kit: GearSet::EMPTY }
                .begun(self.arena(den))
                .pack
        });
        for den in &mut self.dens {
            den.roused = roused.filter(|_| Some(den.room) == room);
            if den.brazier.is_some() {
                den.spent = GearSet::EMPTY;
            }
        }
        roused.is_some()
    }

    /// Call this after a move in a fight. It is true once for each den with a brazier: when you win
    /// it, or go further in than the cells by its doorways.
    pub fn is_a_new_fight(&mut self) -> bool {
        let (here, you) = (self.cave.here(), self.floor.you);
        let Some(index) = self.dens.iter().position(|den| den.room == here) else { return false };
        let den = &self.dens[index];
        let is_by_a_door =
            self.arena(den).cells(Terrain::Doorway).any(|door| door.steps_to(you) <= 1);
        let is_only_looking = den.is_guarded() && is_by_a_door;
        if den.brazier.is_none() || den.is_counted || is_only_looking {
            return false;
        }
        self.dens[index].is_counted = true;
        true
    }

    pub fn has_sound_dens(&self) -> bool {
        let rooms: Rooms = self.dens.iter().map(|den| den.room).collect();
        rooms.len() == self.dens.len()
            && self.dens.iter().all(|den| den.is_sound(self.arena(den), self.floor.you))
            && self.dens.iter().all(|den| den.roused.is_none() || den.room == self.cave.here())
            && self.cache.is_none_or(|cache| self.room_at(cache.pos).is_some())
    }
}
