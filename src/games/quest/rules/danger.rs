//! How a fight would go, and the worst that the next turn could bring, from what the player knows.
//!
//! The monsters move after your action, so danger is judged by you as that action leaves you:
//! where you stand, and with the speed and the armour that you will have by then.

use super::actions::Action;
use super::hero::{Forecast, Hero, Missile, Stats};
use super::view::{Foe, View};
use crate::course::descriptions::Ability;
use crate::dungeon::Tile;
use crate::events::delay;
use crate::game::Move;
use crate::games::quest::items::{Item, UseEffect};
use crate::grid::{Dir, Pos};

/// Only so many monsters can stand next to you.
const MOST_ATTACKERS: usize = 8;

/// How things stand just after your action, if all its dice fall against you.
struct Aftermath<'a> {
    hero: Hero,
    pos: Pos,
    /// The monsters that may still be there to answer it.
    foes: Vec<Foe<'a>>,
}

impl<'a> View<'a> {
    pub fn forecast(&self, foe: &Foe) -> Forecast {
        self.stats.forecast(self.hero.health, foe.health, foe.seen.speed, foe.description.damage)
    }

    /// The most damage that these monsters could do before your next turn, if you stay as you are.
    pub fn worst_case_damage(&self, foes: &[Foe]) -> i64 {
        let stats = self.stats_a_turn_on(self.hero.clone());
        let each = foes.iter().map(|foe| self.worst_from(foe, self.cells.you, &stats));
        each.fold(0, i64::saturating_add)
    }

    /// The most damage in one turn once these monsters have all come up to you. Marked blows are
    /// left out, as you are warned of them.
    pub fn worst_round(&self, foes: &[&Foe]) -> i64 {
        let stats = self.stats_a_turn_on(self.hero.clone());
        let mut rounds = Vec::new();
        for foe in foes.iter().filter(|foe| !foe.always_marks()) {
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
        let Aftermath { hero, pos, foes } = self.aftermath(action);
        let health = hero.health;
        let stats = self.stats_a_turn_on(hero);
        foes.iter().map(|foe| self.worst_from(foe, pos, &stats)).fold(health, i64::saturating_sub)
    }

    /// Whether this would leave you on a cell that may then be struck.
    pub fn ends_on_a_mark(&self, action: Action) -> bool {
        let Aftermath { pos, foes, .. } = self.aftermath(action);
        foes.iter().any(|foe| self.marks_of(foe).contains(&pos))
    }

    /// The most that the blows marked on `pos` could take from you.
    pub fn worst_of_the_marks_on(&self, pos: Pos) -> i64 {
        let stats = self.stats_a_turn_on(self.hero.clone());
        let markers = self.foes.iter().filter(|foe| self.marks_of(foe).contains(&pos));
        markers.map(|foe| stats.wound(foe.marked_blow().max())).fold(0, i64::saturating_add)
    }

    /// The cell that you stand on after an action. A step that is a blow, or that meets rock,
    /// leaves you where you are.
    pub fn cell_after(&self, action: Action) -> Pos {
        let you = self.cells.you;
        match action {
            Action::Walk(Move::Step(dir))
                if self.struck_by(dir).is_empty() && self.is_clear(you + dir) =>
            {
                you + dir
            }
            _ => you,
        }
    }

    fn aftermath(&self, action: Action) -> Aftermath<'a> {
        let pos = self.cell_after(action);
        let mut after = Aftermath { hero: self.hero.clone(), pos, foes: self.foes.clone() };
        let carried = |pocket| self.hero.inventory.in_pocket(pocket);
        match action {
            _ if !action.takes_a_turn() => after.foes.clear(),
            // You act first on a new level, and nobody can tell where a teleport ends.
            Action::Walk(Move::Ascend | Move::Descend) | Action::Teleport(_) => after.foes.clear(),
            Action::Walk(_) if self.cells.tile(pos) == Tile::Pit => after.hero.health = 0,
            Action::Walk(Move::Step(dir)) => self.strike_with_worst_luck(dir, &mut after),
            Action::Wear(pocket, slot) => {
                if let Some(item) = carried(pocket).filter(|item| slot.takes(item)) {
                    after.hero.inventory.put_on(item, slot);
                }
            }
            Action::TakeOff(slot) => after.hero.inventory.take_off(slot),
            Action::Use(pocket) => {
                if let Some(item) = carried(pocket) {
                    self.use_with_worst_luck(item, &mut after);
                }
            }
            Action::Fire(pocket, at) => {
                if let Some(Ok(missile)) = carried(pocket).map(|item| self.missile(&item)) {
                    self.fire_with_worst_luck(missile, at, &mut after);
                }
            }
            _ => {}
        }
        after
    }

    /// Whether a blow or a shot that does at least `least` can neither miss `foe` nor leave it alive.
    fn is_sure_to_kill(&self, foe: &Foe, least: i64) -> bool {
        self.stats.chance_to_hit(foe.seen.speed) >= 100 && foe.health <= least
    }

    fn strike_with_worst_luck(&self, dir: Dir, after: &mut Aftermath) {
        for struck in self.struck_by(dir) {
            if self.is_sure_to_kill(struck, self.stats.damage.0) {
                after.foes.retain(|foe| foe.seen.id != struck.seen.id);
            }
        }
    }

    fn fire_with_worst_luck(&self, missile: Missile, at: Pos, after: &mut Aftermath) {
        let ((least, most), cells) = (missile.damage(), self.cells_hit(missile, at));
        let is_a_ball = matches!(missile, Missile::Ball(_));
        let dies = |foe: &Foe| {
            if is_a_ball { foe.health <= least } else { self.is_sure_to_kill(foe, least) }
        };
        after.foes.retain(|foe| !(cells.contains(&foe.seen.pos) && dies(foe)));
        if is_a_ball && cells.contains(&after.pos) {
            after.hero.health -= most;
        }
    }

    fn use_with_worst_luck(&self, item: Item, after: &mut Aftermath) {
        let least = item.damage.min().max(0);
        match self.use_effect(&item) {
            Ok(use_effect @ (UseEffect::Drink | UseEffect::Eat)) => {
                after.hero.heal(least);
                if use_effect == UseEffect::Drink {
                    after.hero.drink(&item, self.rules);
                }
            }
            Ok(UseEffect::Learn) => after.hero.learn(item),
            Ok(UseEffect::Blast) => {
                after.foes.retain(|foe| !self.can_aim_at(foe.seen.pos) || foe.health > least);
            }
            Ok(UseEffect::Escape) => after.foes.clear(),
            Ok(UseEffect::RevealMap) | Err(_) => {}
        }
    }

    /// The stats of `hero` when the monsters move. A flask on its last turn has worn off by then.
    fn stats_a_turn_on(&self, mut hero: Hero) -> Stats {
        hero.count_down_flasks();
        hero.stats(self.rules)
    }

    /// The most that `foe` could take from you before your next turn, if you stood on `pos`.
    fn worst_from(&self, foe: &Foe, pos: Pos, stats: &Stats) -> i64 {
        // A sleeper has no turn due, and is drowsy when it wakes. Only the Wumpus answers at once.
        let is_wumpus = foe.description.has(Ability::Wumpus);
        let Some(due_in) = foe.due_in.or(is_wumpus.then_some(0)) else { return 0 };
        let ticks = delay(stats.speed).saturating_sub(due_in);
        let mut turns = ticks.div_ceil(delay(foe.seen.speed)) as i64;
        let mut worst = 0;
        if foe.mark.is_some() {
            turns -= 1;
            if self.marks_of(foe).contains(&pos) {
                worst = stats.wound(foe.marked_blow().max());
            }
        }
        if foe.always_marks() {
            return worst;
        }
        // A charge can bring him all the way to you.
        let has_charged = is_wumpus && foe.mark.is_some();
        let steps_first = if has_charged { 0 } else { foe.seen.pos.steps_to(pos) - 1 };
        let blows = (turns - i64::from(steps_first)).max(0);
        worst.saturating_add(stats.wound(foe.description.damage.max()).saturating_mul(blows))
    }
}
