//! How a fight would go, and the worst that the next turn could bring, from what the player knows.
//!
//! The monsters move after your action, so danger is judged by you as that action leaves you:
//! where you stand, and with the speed and the armour that you will have by then.

use super::actions::Action;
use super::hero::{Forecast, Hero, Missile, Stats};
use super::view::{Foe, View};
use crate::events::delay;
use crate::game::Move;
use crate::games::quest::items::{Bonus, Item, UseEffect};
use crate::grid::Pos;

/// Only so many monsters can stand next to you.
const MOST_ATTACKERS: usize = 8;

impl View<'_> {
    pub fn forecast(&self, foe: &Foe) -> Forecast {
        self.stats.forecast(self.hero.health, foe.health, foe.seen.speed, foe.description.damage)
    }

    /// The most damage that these monsters could do before your next turn, if you stay as you are.
    pub fn worst_case_damage(&self, foes: &[Foe]) -> i64 {
        let stats = self.stats_a_turn_on(self.hero.clone());
        let each = foes.iter().map(|foe| worst_from(foe, self.cells.you, &stats));
        each.fold(0, i64::saturating_add)
    }

    /// The most damage in one turn once the monsters in your light have all come up to you.
    pub fn worst_round(&self) -> i64 {
        let stats = self.stats_a_turn_on(self.hero.clone());
        let mut rounds = Vec::new();
        for foe in self.foes.iter().filter(|foe| self.can_aim_at(foe.seen.pos)) {
            let blows = delay(stats.speed).div_ceil(delay(foe.seen.speed));
            rounds.push(stats.wound(foe.description.damage.max()).saturating_mul(blows as i64));
        }
        rounds.sort();
        rounds.into_iter().rev().take(MOST_ATTACKERS).fold(0, i64::saturating_add)
    }

    /// Whether you could be dead before your next turn, if you did this.
    pub fn may_die_of(&self, action: Action) -> bool {
        self.least_health_after(action) <= 0
    }

    /// Your health at your next turn if you did this, and all the dice fell against you.
    pub fn least_health_after(&self, action: Action) -> i64 {
        let (mut hero, mut foes) = (self.hero.clone(), self.foes.clone());
        let mut pos = self.cells.you;
        let carried = |pocket| self.hero.inventory.in_pocket(pocket);
        match action {
            _ if !action.takes_a_turn() => return hero.health,
            // You act first on a new level.
            Action::Walk(Move::Ascend | Move::Descend) => return hero.health,
            Action::Walk(Move::Step(dir)) => pos = self.cell_after_step(pos + dir),
            Action::Wear(pocket, slot) => {
                if let Some(item) = carried(pocket).filter(|item| slot.takes(item)) {
                    hero.inventory.put_on(item, slot);
                }
            }
            Action::TakeOff(slot) => hero.inventory.take_off(slot),
            Action::Use(pocket) => {
                if let Some(item) = carried(pocket) {
                    self.use_with_worst_luck(item, &mut hero, &mut foes);
                }
            }
            Action::Fire(pocket, at) => {
                let missile = carried(pocket).and_then(|item| self.missile(&item).ok());
                if let Some(ball @ Missile::Ball(_)) = missile {
                    let ((least, most), area) = (ball.damage(), ball.area(at));
                    foes.retain(|foe| !area.contains(foe.seen.pos) || foe.health > least);
                    if area.contains(pos) {
                        hero.health -= most;
                    }
                }
            }
            _ => {}
        }
        let health = hero.health;
        let stats = self.stats_a_turn_on(hero);
        foes.iter().map(|foe| worst_from(foe, pos, &stats)).fold(health, i64::saturating_sub)
    }

    /// Where a step towards `to` leaves you. You stay where you are if it is a blow, or hits rock.
    pub fn cell_after_step(&self, to: Pos) -> Pos {
        let is_free = self.foe_at(to).is_none() && self.cells.tile(to).is_open();
        if is_free { to } else { self.cells.you }
    }

    /// Changes `hero` as using `item` would, and leaves in `foes` those that could still strike.
    fn use_with_worst_luck(&self, item: Item, hero: &mut Hero, foes: &mut Vec<Foe>) {
        let least = item.damage.min().max(0);
        match self.use_effect(&item) {
            Ok(use_effect @ (UseEffect::Drink | UseEffect::Eat)) => {
                hero.heal(least);
                if use_effect == UseEffect::Drink && item.bonus != Bonus::default() {
                    hero.flask_bonus = Some((item.bonus, item.duration()));
                }
            }
            Ok(UseEffect::Learn) => hero.learn(item),
            Ok(UseEffect::Blast) => {
                foes.retain(|foe| !self.can_aim_at(foe.seen.pos) || foe.health > least);
            }
            Ok(UseEffect::Escape) => foes.clear(),
            Ok(UseEffect::RevealMap) | Err(_) => {}
        }
    }

    /// The stats of `hero` when the monsters move. A flask on its last turn has worn off by then.
    fn stats_a_turn_on(&self, mut hero: Hero) -> Stats {
        if let Some((_, 0)) = hero.flask_bonus {
            hero.flask_bonus = None;
        }
        hero.stats(self.rules)
    }
}

/// The most that `foe` could take from you before your next turn, if you stood on `pos`.
fn worst_from(foe: &Foe, pos: Pos, stats: &Stats) -> i64 {
    let Some(due_in) = foe.due_in else { return 0 };
    let turns = delay(stats.speed).saturating_sub(due_in).div_ceil(delay(foe.seen.speed)) as i64;
    let steps_first = i64::from(foe.seen.pos.steps_to(pos) - 1);
    stats.wound(foe.description.damage.max()).saturating_mul((turns - steps_first).max(0))
}
