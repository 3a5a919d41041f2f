//! Picking up, wearing, taking off and dropping.

use super::hero::Stowage;
use super::moves::{QuestEvent, QuestRefusal, Tidings};
use super::state::{Handling, Lying, Quest};
use crate::games::quest::items::{Item, Pocket, Slot};
use crate::grid::Pos;

impl Quest {
    pub(super) fn carried(&self, pocket: Pocket) -> Result<Item, QuestRefusal> {
        self.hero.kit.in_pocket(pocket).ok_or(QuestRefusal::EmptyPocket)
    }

    /// Moves you onto an open cell, and fills your pack from it.
    pub(super) fn step_onto(&mut self, pos: Pos) -> Vec<QuestEvent> {
        self.floor.you = pos;
        self.gather(!self.setup.rules.leaves_dropped)
    }

    pub(super) fn pick_up(&mut self) -> Tidings {
        let mut here = self.objects.iter().filter(|it| it.pos == self.floor.you).peekable();
        here.peek().ok_or(QuestRefusal::NothingHere)?;
        if !here.any(|it| self.hero.stowage(&it.item, &self.setup.rules).is_some()) {
            return Err(QuestRefusal::PackFull);
        }
        Ok(self.gather(true))
    }

    /// Takes what there is room for, in the order in which it fell: what you just dropped is last.
    fn gather(&mut self, dropped_too: bool) -> Vec<QuestEvent> {
        let (mut objects, mut events) = (std::mem::take(&mut self.objects), Vec::new());
        objects.retain_mut(|it| {
            if it.pos != self.floor.you || it.handling == Handling::Dropped && !dropped_too {
                return true;
            }
            let Some(stowage) = self.hero.stowage(&it.item, &self.setup.rules) else {
                events.push(QuestEvent::NoRoomFor(it.item));
                if it.handling == Handling::Untouched {
                    it.handling = Handling::PassedOver;
                }
                return true;
            };
            events.push(QuestEvent::PickedUp(it.item, self.stow(it.item, stowage)));
            false
        });
        self.objects = objects;
        events
    }

    fn stow(&mut self, item: Item, stowage: Stowage) -> Option<Pocket> {
        if self.setup.lore.object(&item).is_artifact {
            self.found_artifacts.insert(item.row);
        }
        let (hero, count) = (&mut self.hero, |number: i32| number.max(1).unsigned_abs());
        match stowage {
            Stowage::Purse => hero.gold = hero.gold.saturating_add(count(item.value)),
            Stowage::Pack => hero.kit.add_pockets(count(item.attribute) as usize),
            Stowage::Bundle(pocket) => {
                let mut bundle = hero.kit.in_pocket(pocket)?;
                bundle.attribute = bundle.shots().saturating_add(item.shots());
                hero.kit.replace(pocket, Some(bundle));
                return Some(pocket);
            }
            Stowage::FreePocket => return hero.kit.stow(item),
        }
        None
    }

    pub(super) fn wear(&mut self, pocket: Pocket, slot: Slot) -> Tidings {
        let (item, kit) = (self.carried(pocket)?, &mut self.hero.kit);
        if !slot.takes(&item) {
            return Err(QuestRefusal::DoesNotFit(item));
        }
        if kit.in_the_way(item, slot).count() > kit.free_pockets() + 1 {
            return Err(QuestRefusal::PackFull);
        }
        let mut removed = kit.put_on(item, slot).into_iter();
        let swapped = removed.next();
        kit.replace(pocket, swapped);
        let swapped = swapped.map(|it| QuestEvent::TookOff(it, pocket));
        let stowed = removed.filter_map(|it| Some(QuestEvent::TookOff(it, kit.stow(it)?)));
        Ok(swapped.into_iter().chain(stowed).chain([QuestEvent::Wore(item, slot)]).collect())
    }

    pub(super) fn take_off(&mut self, slot: Slot) -> Tidings {
        let kit = &mut self.hero.kit;
        let item = kit.in_slot(slot).ok_or(QuestRefusal::EmptySlot)?;
        let pocket = kit.stow(item).ok_or(QuestRefusal::PackFull)?;
        kit.take_off(slot);
        Ok(vec![QuestEvent::TookOff(item, pocket)])
    }

    pub(super) fn drop_from(&mut self, pocket: Pocket) -> Tidings {
        let item = self.unpack(pocket)?;
        self.objects.push(Lying { pos: self.floor.you, item, handling: Handling::Dropped });
        Ok(vec![QuestEvent::Dropped(item)])
    }

    pub(super) fn unpack(&mut self, pocket: Pocket) -> Result<Item, QuestRefusal> {
        let item = self.carried(pocket)?;
        self.hero.kit.replace(pocket, None);
        Ok(item)
    }
}
