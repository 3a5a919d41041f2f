//! Chooses what to wear, what to read and what to leave behind.

use super::skills::QuestSkills;
use crate::course::descriptions::ObjectType;
use crate::games::quest::items::{Belongings, Item, Pocket, Power, Slot};
use crate::games::quest::rules::{Hero, QuestAction, QuestView};

/// A change must be better by this factor, so that rounding can never send it round in a circle.
const WORTH_A_TURN: f64 = 1.005;

/// Chooses changes of equipment. It remembers the kit that it last found nothing to change in, to
/// save thinking at every step.
#[derive(Clone, Debug, Default)]
pub struct Wardrobe {
    settled: Option<(Belongings, i32)>,
}

impl Wardrobe {
    pub fn choose(&mut self, view: &QuestView, skills: QuestSkills) -> Option<QuestAction> {
        let kit = &view.hero.kit;
        if self.settled.as_ref().is_some_and(|it| it.0 == *kit && it.1 == view.depth) {
            return None;
        }
        let action = make_room(view, skills).or_else(|| best_change(view, skills));
        self.settled = action.is_none().then(|| (kit.clone(), view.depth));
        action
    }
}

fn best_change(view: &QuestView, skills: QuestSkills) -> Option<QuestAction> {
    let (kit, rivals) = (&view.hero.kit, rivals(view));
    let strength_after = |change: &dyn Fn(&mut Hero)| {
        let mut hero = Hero { draught: None, ..view.hero.clone() };
        change(&mut hero);
        strength(&hero, view, &rivals)
    };
    let mut changes = Vec::new();
    for (pocket, item) in kit.carried() {
        if view.power(&item) == Ok(Power::Lesson) {
            changes.push((strength_after(&|hero| hero.learn(item)), QuestAction::Use(pocket)));
        }
        for slot in kit.slots_for(&item).into_iter().filter(|_| skills.wears) {
            let strength = strength_after(&|hero| drop(hero.kit.put_on(item, slot)));
            changes.push((strength, QuestAction::Wear(pocket, slot)));
        }
    }
    for (slot, _) in kit.worn() {
        let strength = strength_after(&|hero| hero.kit.take_off(slot));
        changes.push((strength, QuestAction::TakeOff(slot)));
    }
    let (strength, action) = changes.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    (strength > strength_after(&|_| ()) * WORTH_A_TURN).then_some(action)
}

/// Keeps one pocket free, so that it can pick up and judge whatever it finds.
fn make_room(view: &QuestView, skills: QuestSkills) -> Option<QuestAction> {
    let kit = &view.hero.kit;
    if kit.free_pockets() > 0 {
        return None;
    }
    // What it has just picked up may be worth wearing or reading, which can free a pocket too.
    let needs_a_pocket = |action: &QuestAction| match *action {
        QuestAction::Wear(pocket, slot) => {
            kit.in_pocket(pocket).is_some_and(|it| kit.in_the_way(it, slot).count() > 1)
        }
        action => matches!(action, QuestAction::TakeOff(_)),
    };
    let change = best_change(view, skills);
    if change.is_some_and(|it| !needs_a_pocket(&it)) {
        return change;
    }
    let worth = |&(pocket, item): &(Pocket, Item)| {
        let is_wanted = matches!(change, Some(QuestAction::Wear(wanted, _)) if wanted == pocket);
        let is_spent =
            item.is(ObjectType::Wand) || item.power().is_some_and(|it| it != Power::Lesson);
        let is_useful =
            is_spent && skills.spends || item.is(ObjectType::Ammunition) && skills.wears;
        (is_wanted, is_useful && view.rules.objects_have_uses, item.value)
    };
    let (pocket, _) = kit.carried().min_by_key(worth)?;
    Some(match view.rules.leaves_dropped {
        true => QuestAction::Drop(pocket),
        false => QuestAction::Destroy(pocket),
    })
}

/// The speed and the mean blow of each monster that it may meet here or on the next level.
fn rivals(view: &QuestView) -> Vec<(u8, i64)> {
    let storey = view.rules.storey_at(view.depth);
    let all = view.lore.monsters.iter().zip(view.lore.monster_storeys(view.rules.storeys.len()));
    let near = all.filter(|it| it.1.contains(&storey) || it.1.contains(&(storey + 1)));
    near.map(|(it, _)| (it.speed.mean().clamp(1, u8::MAX.into()) as u8, it.damage.mean())).collect()
}

/// Roughly how many of its rivals a hero could kill before dying.
fn strength(hero: &Hero, view: &QuestView, rivals: &[(u8, i64)]) -> f64 {
    let prowess = hero.prowess(view.rules);
    let blow = (prowess.damage.0 + prowess.damage.1) as f64 / 2.0;
    let shot = hero.kit.in_slot(Slot::Ranged).map_or(0, |it| it.damage.mean().max(0)) as f64;
    let harm_taken = |&(speed, blow): &(u8, i64)| {
        let chances = prowess.chance_to_be_hit(speed) as f64 / prowess.chance_to_hit(speed) as f64;
        chances * f64::from(speed) * prowess.wound(blow).max(1) as f64
    };
    let harm = rivals.iter().map(harm_taken).sum::<f64>().max(1.0);
    // An arrow in every few turns, and a wide light, help a little.
    let attack = (blow + shot / 5.0) * (1.0 + f64::from(prowess.sight) / 50.0);
    attack * f64::from(prowess.speed) * hero.full_health as f64 / harm
}
