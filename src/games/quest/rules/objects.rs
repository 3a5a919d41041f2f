//! What you do with objects: picking up, wearing, dropping, using and firing. Teleporting is here
//! too, as a scroll can do it.

use super::actions::{ActionResult, CauseOfDeath, Event, Refusal};
use super::hero::{Destination, Missile};
use super::state::{GroundItem, Handling, Quest};
use crate::dungeon::{BEDROCK, Tile};
use crate::events::trace::note;
use crate::games::quest::items::{Item, Pocket, Slot, UseEffect};
use crate::grid::{Pos, Rect};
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

    /// The indexes in `objects` of those under you, from the bottom of the pile up.
    fn underfoot(&self) -> Vec<usize> {
        (0..self.objects.len()).filter(|&index| self.objects[index].pos == self.floor.you).collect()
    }

    pub(super) fn pick_up(&mut self) -> ActionResult {
        let mut here =
            Vec::from_iter(self.underfoot().into_iter().map(|index| self.objects[index]));
        here.retain(|object| object.price().is_none());
        if here.is_empty() {
            return Err(Refusal::NothingHere);
        }
        let rules = &self.setup.rules;
        if !here.iter().any(|object| self.hero.destination(&object.item, rules).is_some()) {
            return Err(Refusal::PackFull);
        }
        Ok(self.pick_up_here(true))
    }

    /// Picks up the objects under you while there is room. The oldest come first, so what you have
    /// just dropped is last. Unless you want `everything`, that and worse gear are left lying.
    fn pick_up_here(&mut self, everything: bool) -> Vec<Event> {
        let (mut objects, mut events) = (std::mem::take(&mut self.objects), Vec::new());
        objects.retain_mut(|object| {
            let item = object.item;
            if object.pos != self.floor.you || object.handling == Handling::Dropped && !everything {
                return true;
            }
            if let Some(price) = object.price() {
                events.push(Event::Offered { item, price });
                return true;
            }
            if !everything && self.hero.would_leave(&item, &self.setup.rules) {
                events.push(Event::LeftLying(item));
                return true;
            }
            let Some(destination) = self.hero.destination(&item, &self.setup.rules) else {
                events.push(Event::NoRoomFor(item));
                if object.handling == Handling::Untouched {
                    object.handling = Handling::PassedOver;
                }
                return true;
            };
            events.push(Event::PickedUp(item, self.stow(item, destination)));
            false
        });
        self.objects = objects;
        events
    }

    /// Picks up one object from under you, and buys it if it is for sale.
    pub(super) fn take(&mut self, nth: usize) -> ActionResult {
        let index = *self.underfoot().get(nth).ok_or(Refusal::NothingHere)?;
        let (item, price) = (self.objects[index].item, self.objects[index].price());
        if let Some(price) = price.filter(|&price| price > self.hero.gold) {
            return Err(Refusal::TooDear { price });
        }
        let destination = self.hero.destination(&item, &self.setup.rules);
        let destination = destination.ok_or(Refusal::PackFull)?;
        self.objects.remove(index);
        let mut events = Vec::new();
        if let Some(price) = price {
            self.hero.gold -= price;
            let room = self.room_at(self.floor.you).unwrap_or(Rect::around(self.floor.you, 0));
            let stays =
                |object: &GroundItem| object.price().is_none() || !room.contains(object.pos);
            self.objects.retain(stays);
            self.objects_as_seen.retain(stays);
            events.push(Event::Bought { item, price });
        }
        events.push(Event::PickedUp(item, self.stow(item, destination)));
        Ok(events)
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
            Destination::Stack(pocket) => {
                let mut stack = hero.inventory.in_pocket(pocket)?;
                stack.spares = stack.spares.saturating_add(item.spares).saturating_add(1);
                hero.inventory.replace(pocket, Some(stack));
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
        // What has come off is left here only if you lose nothing by that.
        let is_junk = |old: &Item| {
            self.setup.rules.additions.leaves_worse_gear
                && item.outdoes(old)
                && !self.setup.descriptions.object(old).is_artifact
        };
        if let Some(old) = swapped.filter(is_junk) {
            self.drop_from(pocket)?;
            events.push(Event::LeftLying(old));
        }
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
        self.hero.inventory.take_one(pocket);
        let mut events = vec![Event::Used(item)];
        if matches!(use_effect, UseEffect::Drink | UseEffect::Eat) && item.damage.max() > 0 {
            let amount = self.roll_damage(&[item.damage]);
            events.push(Event::Healed(self.hero.heal(amount)));
        }
        match use_effect {
            UseEffect::Drink => {
                if self.hero.drink(&item, &self.setup.rules) {
                    events.push(Event::FlaskReplaced);
                }
            }
            UseEffect::Eat => {}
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

    pub(super) fn monsters_on(&self, cells: impl Fn(Pos) -> bool) -> Vec<Id> {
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
                let is_hit = self.attack(id, &rolls, Some(item), &mut events);
                if is_hit && self.setup.rules.additions.keeps_arrows_that_hit {
                    return Ok(events);
                }
            }
            Missile::Ball(roll) => {
                let is_rock = |pos| !self.floor.level.is_open(pos);
                let cells = missile.cells(at, &self.setup.rules, is_rock);
                events.extend(self.blast(item, self.monsters_on(|pos| cells.contains(&pos))));
                // If the ball has killed the boss, the game is won and you take no damage.
                if cells.contains(&self.floor.you) && self.ending.is_none() {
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
        if is_solid || self.is_pit(to) || self.floor.monsters.at(to).is_some() {
            return Err(Refusal::Blocked);
        }
        while !self.floor.dig(to) {}
        Ok(self.land(to))
    }

    pub(super) fn land(&mut self, at: Pos) -> Vec<Event> {
        let mut events = vec![Event::Teleported];
        events.extend(self.step_onto(at));
        events
    }
}
