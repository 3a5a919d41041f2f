//! A cave's dens in play: when a fight begins and ends, and how its turns are taken.

use super::action::Deed;
use super::den::Den;
use super::site::Site;
use crate::cave::{Room, Rooms};
use crate::games::hunt::beasts::{Arena, Fight, GearSet, Pack, Tactic};
use crate::grid::Pos;

impl Site {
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

    pub fn roused(&self) -> Option<(&Den, Pack)> {
        self.dens.iter().find_map(|den| Some((den, den.roused?)))
    }

    /// The fight that you are in, if you carry `kit`.
    pub fn fight(&self, kit: GearSet) -> Option<(&Arena, Fight)> {
        let (den, pack) = self.roused()?;
        let (you, arrow, kit) = (self.floor.you, self.arrow, kit.less(den.spent));
        Some((self.arena(den), Fight { you, pack, arrow, kit }))
    }

    /// `deed` as a turn of your fight, if it is one that the fight allows.
    pub fn tactic_for(&self, deed: &Deed, kit: GearSet) -> Option<Tactic> {
        let (arena, fight) = self.fight(kit)?;
        deed.tactic().filter(|&it| fight.allows(arena, it))
    }

    /// Takes note of how your fight stands, in which you carry `kit`.
    pub fn record_fight(&mut self, fight: Fight, kit: GearSet) {
        self.floor.you = fight.you;
        self.arrow = fight.arrow;
        if let Some(den) = self.dens.iter_mut().find(|den| den.roused.is_some()) {
            den.spent = den.spent.iter().chain(kit.less(fight.kit).iter()).collect();
            den.update(fight.pack);
        }
    }

    /// Whether a step to `pos` would start a fight.
    pub fn would_rouse(&self, pos: Pos) -> bool {
        self.room_at(pos).and_then(|room| self.den(room)).is_some_and(|den| den.roused.is_none())
    }

    /// After a step that was no turn of a fight: beasts that you have left go back to their
    /// lairs, and any whose floor you are on take aim. Says whether some do.
    pub fn rouse_or_settle(&mut self) -> bool {
        let (you, arrow, room) = (self.floor.you, self.arrow, self.room_at(self.floor.you));
        let roused = room.and_then(|room| self.den(room)).map(|den| {
            Fight { you, pack: den.lairs, arrow, kit: GearSet::EMPTY }.begun(self.arena(den)).pack
        });
        for den in &mut self.dens {
            den.roused = roused.filter(|_| Some(den.room) == room);
        }
        roused.is_some()
    }

    pub fn has_sound_dens(&self) -> bool {
        let rooms: Rooms = self.dens.iter().map(|den| den.room).collect();
        rooms.len() == self.dens.len()
            && self.dens.iter().all(|den| den.is_sound(self.arena(den), self.floor.you))
            && self.dens.iter().all(|den| den.roused.is_none() || den.room == self.cave.here())
            && self.cache.is_none_or(|cache| self.room_at(cache.pos).is_some())
    }
}
