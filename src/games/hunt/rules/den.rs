//! A room with beasts, and the cache that one such room holds.

use super::carve::Place;
use crate::cave::Room;
use crate::game::{Condition, Seen};
use crate::games::hunt::beasts::{
    Arena, Denizen, FightRules, Footing, Gear, GearSet, MOST_BEASTS, Pack,
};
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
    /// The survivors, each on the cell that it goes back to.
    pub lairs: Pack,
    /// The same beasts where they stand, while you are on the room's floor or have only got as
    /// far as a doorway.
    pub roused: Option<Pack>,
    /// The gear that has had its one use here.
    pub spent: GearSet,
    #[serde(skip)]
    arena: OnceLock<Arena>,
}

impl Den {
    pub fn new(room: Room, lairs: Pack) -> Self {
        Self { room, lairs, roused: None, spent: GearSet::EMPTY, arena: OnceLock::new() }
    }

    /// `area` is the box around the room.
    pub fn arena(&self, places: &Grid<Place>, area: Rect, rules: &FightRules) -> &Arena {
        self.arena.get_or_init(|| arena_of(places, area, self.room, rules))
    }

    pub fn is_guarded(&self) -> bool {
        self.lairs.iter().any(Option::is_some)
    }

    /// Takes note of where the beasts stand after a turn, and of which have died.
    pub fn update(&mut self, pack: Pack) {
        self.lairs = std::array::from_fn(|slot| pack[slot].and(self.lairs[slot]));
        self.roused = self.is_guarded().then_some(pack);
    }

    /// The beasts of `pack`, as a view lists monsters. None strikes beyond its marks.
    pub fn seen(&self, pack: Pack) -> impl Iterator<Item = Seen> {
        let first_id = self.room.index() * MOST_BEASTS;
        (first_id..).zip(pack).filter_map(|(id, foe)| {
            let Denizen { beast, pos, .. } = foe?;
            Some(Seen {
                id: id as Id,
                glyph: beast.breed().glyph,
                species: Some(beast as u16),
                kind: Kind::with([]),
                speed: crate::events::USUAL_SPEED,
                pos,
                condition: Condition::Awake,
                moves: 0,
            })
        })
    }

    /// Whether play could have left it so, with you at `you`.
    pub fn is_sound(&self, arena: &Arena, you: Pos) -> bool {
        let stands_apart = |pack: &Pack| {
            let cells = || pack.iter().flatten().map(|it| it.pos);
            cells().all(|pos| arena.contains(pos) && cells().filter(|&it| it == pos).count() == 1)
        };
        let fits = |pack: Pack| {
            let beasts = |pack: Pack| pack.map(|it| it.map(|it| it.beast));
            let is_under_you = pack.iter().flatten().any(|it| it.pos == you);
            beasts(pack) == beasts(self.lairs) && stands_apart(&pack) && !is_under_you
        };
        stands_apart(&self.lairs) && self.roused.is_none_or(|it| arena.contains(you) && fits(it))
    }
}

/// The floor of `room`, which `area` is the box around, and its doorways.
pub fn arena_of(places: &Grid<Place>, area: Rect, room: Room, rules: &FightRules) -> Arena {
    let is_floor = |pos: Pos| places.get(pos) == Some(Place::Room(room));
    Arena::new(area.grown(1), rules.clone(), |pos| match places[pos] {
        _ if is_floor(pos) => Footing::Floor,
        Place::Tunnel(_) if pos.neighbours().into_iter().any(is_floor) => Footing::Doorway,
        _ => Footing::Outside,
    })
}
