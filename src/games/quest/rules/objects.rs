//! What you do with objects: picking up, wearing, dropping, using and firing. Teleporting is here
//! too, as a scroll can do it.

use super::actions::{ActionResult, CauseOfDeath, Event, Refusal};
use super::hero::{Destination, Missile};
use super::state::{GroundItem, Handling, Quest};
use crate::dungeon::{BEDROCK, Tile};
use crate::events::trace::note;
use crate::games::quest::items::{Bonus, Item, Pocket, Slot, UseEffect};
use crate::grid::Pos;
use crate::monsters::Id;

impl Quest {
    pub(super) fn carried(&self, pocket: Pocket) -> Result<Item, Refusal> {
        self.hero.inventory.in_pocket(pocket).ok_or(Refusal::EmptyPocket)
    }

    /// Moves you onto an open cell, and picks up what lies there.
    pub(super) fn step_onto(&mut self, pos: Pos) -> Vec<Event> {
        self.floor.you = pos;
        self.pick_up_here(!self.setup.rules.leaves_dropped)
    }

    pub(super) fn pick_up(&mut self) -> ActionResult {
        let mut here = self.objects.iter().filter(|object| object.pos == self.floor.you).peekable();
        if here.peek().is_none() {
            return Err(Refusal::NothingHere);
        }
        if !here.any(|object| self.hero.destination(&object.item, &self.setup.rules).is_some()) {
            return Err(Refusal::PackFull);
        }
        Ok(self.pick_up_here(true))
    }

    /// Picks up the objects under you while there is room. The oldest come first, so what you have
    /// just dropped is last.
    fn pick_up_here(&mut self, dropped_too: bool) -> Vec<Event> {
        let (mut objects, mut events) = (std::mem::take(&mut self.objects), Vec::new());
        objects.retain_mut(|object| {
            if object.pos != self.floor.you || object.handling == Handling::Dropped && !dropped_too
            {
                return true;
            }
            let Some(destination) = self.hero.destination(&object.item, &self.setup.rules) else {
                events.push(Event::NoRoomFor(object.item));
                if object.handling == Handling::Untouched {
                    object.handling = Handling::PassedOver;
                }
                return true;
            };
            events.push(Event::PickedUp(object.item, self.stow(object.item, destination)));
            false
        });
        self.objects = objects;
        events
    }

    /// Adds an item to what you have, and returns its pocket if it takes one.
    fn stow(&mut self, item: Item, destination: Destination) -> Option<Pocket> {
        if self.setup.descriptions.object(&item).is_artifact {
            self.found_artifacts.insert(item.row);
        }
        let (hero, count) = (&mut self.hero, |number: i32| number.max(1).unsigned_abs());
        match destination {
            Destination::Gold => hero.gold = hero.gold.saturating_add(count(item.value)),
            Destination::Pack => hero.inventory.add_pockets(count(item.attribute) as usize),
            Destination::Bundle(pocket) => {
                let mut bundle = hero.inventory.in_pocket(pocket)?;
                bundle.attribute = bundle.shots().saturating_add(item.shots());
                hero.inventory.replace(pocket, Some(bundle));
                return Some(pocket);
            }
            Destination::FreePocket => return hero.inventory.stow(item),
        }
        None
    }

    pub(super) fn wear(&mut self, pocket: Pocket, slot: Slot) -> ActionResult {
        let (item, inventory) = (self.carried(pocket)?, &mut self.hero.inventory);
        if !slot.takes(&item) {
            return Err(Refusal::DoesNotFit(item));
        }
        if inventory.in_the_way(item, slot).count() > inventory.free_pockets() + 1 {
            return Err(Refusal::PackFull);
        }
        let mut removed = inventory.put_on(item, slot).into_iter();
        let swapped = removed.next();
        inventory.replace(pocket, swapped);
        let mut events = Vec::new();
        if let Some(old) = swapped {
            events.push(Event::TookOff(old, pocket));
        }
        // A two-handed weapon can replace two items, and the second needs a pocket of its own.
        for old in removed {
            if let Some(free_pocket) = inventory.stow(old) {
                events.push(Event::TookOff(old, free_pocket));
            }
        }
        events.push(Event::Wore(item, slot));
        Ok(events)
    }

    pub(super) fn take_off(&mut self, slot: Slot) -> ActionResult {
        let inventory = &mut self.hero.inventory;
        let item = inventory.in_slot(slot).ok_or(Refusal::EmptySlot)?;
        let pocket = inventory.stow(item).ok_or(Refusal::PackFull)?;
        inventory.take_off(slot);
        Ok(vec![Event::TookOff(item, pocket)])
    }

    pub(super) fn drop_from(&mut self, pocket: Pocket) -> ActionResult {
        let item = self.remove_from_pack(pocket)?;
        self.objects.push(GroundItem { pos: self.floor.you, item, handling: Handling::Dropped });
        Ok(vec![Event::Dropped(item)])
    }

    pub(super) fn remove_from_pack(&mut self, pocket: Pocket) -> Result<Item, Refusal> {
        let item = self.carried(pocket)?;
        self.hero.inventory.replace(pocket, None);
        Ok(item)
    }

    pub(super) fn use_item(&mut self, pocket: Pocket) -> ActionResult {
        let item = self.carried(pocket)?;
        let use_effect = self.view().use_effect(&item)?;
        self.remove_from_pack(pocket)?;
        let mut events = vec![Event::Used(item)];
        if matches!(use_effect, UseEffect::Drink | UseEffect::Eat) && item.damage.max() > 0 {
            let amount = self.roll_damage(&[item.damage]);
            events.push(Event::Healed(self.hero.heal(amount)));
        }
        match use_effect {
            UseEffect::Drink if item.bonus != Bonus::default() => {
                self.hero.flask_bonus = Some((item.bonus, item.duration()));
            }
            UseEffect::Drink | UseEffect::Eat => {}
            UseEffect::Learn => self.hero.learn(item),
            UseEffect::Blast => {
                events.extend(self.blast(item, self.monsters_on(|pos| self.memory.sees(pos))))
            }
            UseEffect::Escape => {
                let tries = self.setup.rules.hero.escape_tries.into();
                let far = self.free_cell(tries).unwrap_or(self.floor.you);
                events.extend(self.land(far));
            }
            UseEffect::RevealMap => self.reveal_map(),
        }
        Ok(events)
    }

    fn monsters_on(&self, cells: impl Fn(Pos) -> bool) -> Vec<Id> {
        self.floor
            .monsters
            .iter()
            .filter(|(_, monster)| cells(monster.pos()))
            .map(|(id, _)| id)
            .collect()
    }

    /// Puts the whole level and its objects on your map.
    fn reveal_map(&mut self) {
        let tiles = self.floor.level.tiles();
        for pos in tiles.find_all(Tile::is_open).flat_map(|pos| pos.neighbours()) {
            self.memory.map[pos] = tiles[pos];
        }
        self.objects_as_seen.clone_from(&self.objects);
    }

    pub(super) fn fire(&mut self, pocket: Pocket, at: Pos) -> ActionResult {
        let mut item = self.carried(pocket)?;
        let missile = self.view().missile(&item)?;
        if !self.view().can_aim_at(at) {
            return Err(Refusal::OutOfSight);
        }
        let mut events = vec![Event::Fired { item, at }];
        match missile {
            Missile::Shot(rolls) => {
                let id = self.floor.monsters.at(at).ok_or(Refusal::NoTarget)?;
                events.extend(self.attack(id, &rolls, Some(item)));
            }
            Missile::Ball(roll) => {
                let area = missile.area(at);
                events.extend(self.blast(item, self.monsters_on(|pos| area.contains(pos))));
                // If the ball has killed the boss, the game is won and you take no damage.
                if area.contains(self.floor.you) && self.ending.is_none() {
                    note!(self.floor.queue, "blast yourself");
                    let damage = self.roll_damage(&[roll]);
                    events.push(Event::HurtByOwnWand { damage });
                    self.take_damage(CauseOfDeath::OwnWand { wand: item, damage }, &mut events);
                }
            }
        }
        item.attribute = item.shots() - 1;
        self.hero.inventory.replace(pocket, Some(item).filter(|item| item.attribute > 0));
        if item.attribute == 0 {
            events.push(Event::RanOut(item));
        }
        Ok(events)
    }

    /// The course lets you land in rock, which then becomes a cell of corridor.
    pub(super) fn teleport(&mut self, to: Option<Pos>) -> ActionResult {
        let to = to.or_else(|| self.free_cell(1)).ok_or(Refusal::Blocked)?;
        let is_solid =
            self.floor.level.hardness().get(to).is_none_or(|hardness| hardness == BEDROCK);
        if is_solid || self.floor.monsters.at(to).is_some() {
            return Err(Refusal::Blocked);
        }
        while !self.floor.dig(to) {}
        Ok(self.land(to))
    }

    fn land(&mut self, at: Pos) -> Vec<Event> {
        let mut events = vec![Event::Teleported];
        events.extend(self.step_onto(at));
        events
    }
}
