//! What went wrong, for the recap of a death. It names only what you could have known at the time.

use super::describe::{self, fraction, short};
use super::{choices, fight};
use crate::game::Move;
use crate::games::quest::items::Pocket;
use crate::games::quest::rules::{Action, CauseOfDeath, View};
use crate::text;
use crate::ui::words;

/// What is remembered of the fight that is going on.
#[derive(Default)]
pub struct Hindsight {
    /// Your health when it began.
    first_health: Option<i64>,
    /// The name of the best thing that you went into it without putting on.
    unworn: Option<String>,
    /// The last turn of it on which you were in danger, and had something better to do.
    missed_chance: Option<String>,
    /// The last turn of it on which you stepped off the Wumpus's ring into line with him.
    careless_dodge: Option<u32>,
}

impl Hindsight {
    /// Takes note of an action, just before it is played.
    pub fn watch(&mut self, action: Action, turn: u32, view: &View) {
        if fight::foes_awake(view).is_empty() {
            *self = Self::default();
            return;
        }
        if self.first_health.is_none() {
            self.first_health = Some(view.hero.health);
            self.unworn = choices::best_to_wear(view, |_| true).and_then(|at| name_in(at, view));
        }
        if matches!(action, Action::Wear(..)) {
            self.unworn = None;
        }
        if view.invites_a_charge(view.cell_after(action)) {
            self.careless_dodge = Some(turn + 1);
        }
        if let Some(chance) = missed_chance(action, view) {
            self.missed_chance = Some(format!("On turn {} {chance}", turn + 1));
        }
    }

    /// A sentence for each mistake that led to your death, if a monster has killed you.
    pub fn mistakes(&self, view: &View) -> Vec<String> {
        use CauseOfDeath::{Blow, MarkedBlow};
        if !matches!(view.cause_of_death, Some(Blow { .. } | MarkedBlow { .. })) {
            return Vec::new();
        }
        let (hero, mut lines) = (view.hero, Vec::from_iter(self.missed_chance.clone()));
        if let Some(turn) = self.careless_dodge {
            lines.push(format!("On turn {turn} you dodged into line with him, so he charged."));
        }
        if let Some(health) = self.first_health.filter(|&health| health <= hero.full_health / 2) {
            let health = fraction(health, hero.full_health);
            lines.push(format!("You went into that fight with only {health} health."));
        }
        let beside_you = view.foes.iter().filter(|foe| foe.seen.pos.steps_to(view.cells.you) == 1);
        if let count @ 2.. = beside_you.count() {
            lines.push(format!(
                "You had {count} monsters next to you. In a corridor they come one at a time."
            ));
        }
        if view.stats.speed_penalty > 0 {
            let points = text::count(view.stats.speed_penalty as usize, "point");
            lines.push(format!("The weight that you wore cost you {points} of speed."));
        }
        if let Some(name) = &self.unworn {
            lines.push(format!("You would have been stronger for wearing {name}."));
        }
        lines
    }
}

/// What you could have done in place of `action`, if that leaves you in danger.
fn missed_chance(action: Action, view: &View) -> Option<String> {
    let name = |pocket| name_in(pocket, view);
    let (health, deed) = (short(view.hero.health), deed(action, view)?);
    let healing =
        choices::best_rescue(view).filter(|&pocket| !view.may_die_of(Action::Use(pocket)));
    if !view.may_die_of(action) {
        let is_reckless = view.hero.is_low_on_health() && !matches!(action, Action::Use(_));
        let flask = name(healing.filter(|_| is_reckless)?)?;
        return Some(format!("you {deed} with {health} health, and kept {flask} for later."));
    }
    let you = view.cells.you;
    let step = fight::safe_steps(view).first().map(|&dir| words::bearing(you, you + dir));
    let step = step.map(|bearing| format!("a step {bearing}"));
    let object = healing.or(choices::way_out(view).map(|(pocket, _)| pocket)).and_then(name);
    let way_out = match view.cells.tile(you) {
        _ if view.ends_on_a_mark(action) && step.is_some() => step,
        tile if tile.is_stairs() => Some("taking the stairs".into()),
        _ => object.or(step),
    }?;
    let risk = short(view.hero.health.saturating_sub(view.least_health_after(action)));
    let way_out = words::capitalised(&way_out);
    Some(format!(
        "you {deed} with {health} health, at a risk of {risk}. {way_out} was sure to see you \
         through that turn."
    ))
}

fn name_in(pocket: Pocket, view: &View) -> Option<String> {
    Some(describe::object(&view.hero.inventory.in_pocket(pocket)?, view))
}

/// What you did, in a word or two, unless it took no turn.
fn deed(action: Action, view: &View) -> Option<&'static str> {
    Some(match action {
        _ if !action.takes_a_turn() => return None,
        Action::Walk(Move::Step(dir)) if !view.struck_by(dir).is_empty() => "attacked",
        Action::Walk(Move::Rest) => "waited",
        Action::Walk(_) | Action::Teleport(_) => "moved",
        Action::Fire(..) => "fired",
        Action::Wear(..) | Action::TakeOff(_) => "changed your gear",
        _ => "used your pack",
    })
}
