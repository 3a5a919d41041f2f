//! Your blows in melee. A spear reaches two cells, an axe sweeps all around you, and a maul shoves.

use super::abilities::Mood;
use super::actions::Event;
use super::state::{Quest, species_of};
use crate::course::descriptions::{Ability, ObjectType, Roll};
use crate::events::trace::{compass, note};
use crate::grid::{Dir, Pos};
use crate::monsters::Id;

/// The cells of the monsters that a step from `you` attacks, with a weapon of this `style`. The one
/// that you step at comes first. The rules and the view both ask this, each with what it knows.
pub(super) fn cells_struck(
    style: Option<ObjectType>,
    you: Pos,
    dir: Dir,
    is_clear: impl Fn(Pos) -> bool,
    has_monster: impl Fn(Pos) -> bool,
) -> Vec<Pos> {
    let ahead = you + dir;
    let mut cells = vec![ahead];
    match style {
        Some(ObjectType::Spear) if is_clear(ahead) && is_clear(ahead + dir) => {
            cells.push(ahead + dir);
        }
        Some(ObjectType::Axe) if has_monster(ahead) => {
            cells.extend(you.neighbours().into_iter().filter(|&pos| pos != ahead));
        }
        _ => {}
    }
    cells.retain(|&pos| has_monster(pos));
    cells
}

impl Quest {
    /// The monsters that a step this way attacks.
    pub(super) fn struck_by(&self, dir: Dir) -> Vec<Id> {
        let is_clear = |pos| self.floor.level.is_open(pos);
        let has_monster = |pos| self.floor.monsters.at(pos).is_some();
        let cells = cells_struck(self.hero.style(), self.floor.you, dir, is_clear, has_monster);
        cells.into_iter().filter_map(|pos| self.floor.monsters.at(pos)).collect()
    }

    /// Attacks each monster that your weapon gets to, with a roll for each.
    pub(super) fn strike(&mut self, dir: Dir) -> Vec<Event> {
        let rolls: Vec<Roll> = self.hero.blow(&self.setup.rules).collect();
        let mut events = Vec::new();
        for (nth, id) in self.struck_by(dir).into_iter().enumerate() {
            if nth > 0 {
                note!(self.floor.queue, "attack {} too", self.name(id));
            }
            let is_hit = self.attack(id, &rolls, None, &mut events);
            let is_alive = self.floor.monsters.get(id).is_some();
            if is_hit && is_alive && self.hero.style() == Some(ObjectType::Maul) {
                self.shove(id, dir, &mut events);
            }
        }
        events
    }

    /// Pushes a monster back a cell, which spoils any blow that it has marked. A boss is too heavy.
    fn shove(&mut self, id: Id, dir: Dir, events: &mut Vec<Event>) {
        let (species, from) = (species_of(&self.floor.monsters[id]), self.floor.monsters[id].pos());
        let to = from + dir;
        let is_blocked = !self.floor.level.is_open(to) || !self.is_vacant(to);
        if is_blocked || self.description_of(id).has(Ability::Boss) {
            note!(self.floor.queue, "it cannot be shoved");
        } else if self.can_stand(id, to) {
            note!(self.floor.queue, "shove it {}", compass(from, to));
            self.floor.monsters.move_to(id, to);
            if self.monster_stats[&id].mood.mark().is_some() {
                self.stats_of(id).mood = Mood::Awake;
            }
            events.push(Event::Shoved { species });
        } else {
            note!(self.floor.queue, "shove it into a pit");
            self.remove_monster(id);
            events.push(Event::ShovedIntoPit { species });
        }
    }
}
