//! Fights the monsters in sight, and spends flasks, scrolls, wands and food where they pay.

use super::skills::QuestSkills;
use crate::course::descriptions::Ability;
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::quest::items::{Bonus, Item, Pocket, Power};
use crate::games::quest::rules::{Foe, Missile, QuestAction, QuestView};
use crate::travel::route::search;

/// Turns that it waits for a monster to take the last step, as some never do.
const PATIENCE: u32 = 2;
/// The shares of its health, in hundredths, that a fight must threaten to be worth each expense.
const WORTH_AN_ARROW: i64 = 4;
const WORTH_A_CHARGE: i64 = 20;
const WORTH_A_FLASK_OR_SCROLL: i64 = 45;

/// Chooses the moves of a fight, and counts how long it has stood waiting.
#[derive(Clone, Debug, Default)]
pub struct Tactics {
    turns_waited: u32,
}

impl Tactics {
    /// `None` if nothing in sight needs an answer.
    pub fn choose(
        &mut self,
        view: &QuestView,
        skills: QuestSkills,
        is_leaving: bool,
    ) -> Option<QuestAction> {
        let you = view.cells.you;
        let foes = Vec::from_iter(view.foes.iter().filter(|it| is_a_danger(view, it)).copied());
        let Some(nearest) = foes.first() else {
            self.turns_waited = 0;
            return None;
        };
        let is_desperate = view.hero.health <= view.worst_turn(&foes);
        let heals_below = view.rules.bottom().is_some() && view.depth == view.deepest;
        if view.cells.tile(you) == Tile::Down && (is_leaving || is_desperate && heals_below) {
            return Some(QuestAction::Walk(Move::Descend));
        }
        let at_hand = foes.iter().filter(|it| it.seen.pos.steps_to(you) == 1);
        let target =
            at_hand.max_by_key(|it| toll(view, it) / blows_to_kill(view, it).pow(2).max(1));
        let rescue = (is_desperate && skills.spends).then(|| rescue(view, &foes)).flatten();
        let expense = || skills.spends.then(|| spend(view, &foes)).flatten();
        if let Some(action) = rescue.or_else(expense) {
            return Some(action);
        }
        if is_leaving && can_walk_away(view, &foes) {
            return None;
        }
        if let Some(foe) = target {
            self.turns_waited = 0;
            return you.dir_to(foe.seen.pos).map(|dir| QuestAction::Walk(Move::Step(dir)));
        }
        shoot(view, nearest).or_else(|| {
            self.turns_waited += u32::from(nearest.seen.pos.steps_to(you) == 2);
            let waits = nearest.seen.pos.steps_to(you) == 2 && self.turns_waited <= PATIENCE;
            waits.then_some(QuestAction::Walk(Move::Rest))
        })
    }
}

/// Whether it must be fought: it is near enough to see, and can hurt you or stands between you and
/// the win.
fn is_a_danger(view: &QuestView, foe: &Foe) -> bool {
    let duel = view.duel(foe);
    let is_quickly_done = duel.your_blows.is_some_and(|it| it < 100);
    foe.seen.pos.steps_to(view.cells.you) <= view.prowess.sight
        && (duel.its_worst > 0 || is_quickly_done || foe.description.has(Ability::Boss))
}

fn blows_to_kill(view: &QuestView, foe: &Foe) -> i128 {
    view.duel(foe).your_blows.unwrap_or(i64::MAX).min(1_000_000).into()
}

/// The health that killing it by hand is likely to cost, in hundredths of a point.
fn toll(view: &QuestView, foe: &Foe) -> i128 {
    let wound = view.prowess.wound(foe.description.damage.mean());
    let per_blow = i128::from(wound * view.duel(foe).its_chance) * i128::from(foe.seen.speed);
    per_blow * blows_to_kill(view, foe) / i128::from(view.prowess.speed)
}

/// The share of your health, in hundredths, that these fights are likely to cost.
fn threat<'a>(view: &QuestView, foes: impl IntoIterator<Item = &'a Foe<'a>>) -> i64 {
    let toll: i128 = foes.into_iter().map(|it| toll(view, it)).sum();
    (toll / i128::from(view.hero.health.max(1))).min(1000) as i64
}

fn usable<'a>(view: &'a QuestView, power: Power) -> impl Iterator<Item = (Pocket, Item)> + 'a {
    view.hero.kit.carried().filter(move |it| view.power(&it.1) == Ok(power))
}

/// The next turn could be the last: heal, or else get away.
fn rescue(view: &QuestView, foes: &[Foe]) -> Option<QuestAction> {
    let is_one_blow_off = matches!(foes, [only] if only.health <= view.prowess.damage.0);
    let flasks = usable(view, Power::Draught).filter(|it| it.1.damage.mean() > 0);
    let is_hurt = view.hero.health * 3 < view.hero.full_health * 2;
    let flask = flasks.max_by_key(|it| it.1.damage.mean()).filter(|_| is_hurt);
    let escape = || usable(view, Power::Escape).next().filter(|_| !is_one_blow_off);
    flask.or_else(escape).map(|it| QuestAction::Use(it.0))
}

/// Makes a costly fight cheaper.
fn spend(view: &QuestView, foes: &[Foe]) -> Option<QuestAction> {
    let (you, nearest) = (view.cells.you, &foes[0]);
    let (threat, distance) = (threat(view, foes), nearest.seen.pos.steps_to(you));
    let blow = (view.prowess.damage.0 + view.prowess.damage.1) / 2;
    if threat >= WORTH_A_FLASK_OR_SCROLL {
        let is_boost = |it: &(Pocket, Item)| it.1.bonus != Bonus::default();
        let boost = usable(view, Power::Draught).find(is_boost);
        let boost = boost.filter(|_| view.hero.draught.is_none() && distance <= 2);
        let beats_a_blow = |it: &(Pocket, Item)| it.1.damage.mean() * foes.len() as i64 > blow;
        let blast = usable(view, Power::Blast).find(|it| distance > 1 || beats_a_blow(it));
        if let Some((pocket, _)) = blast.or(boost) {
            return Some(QuestAction::Use(pocket));
        }
    }
    let balls = view.missiles().filter(|it| matches!(it.1, Missile::Ball(_)));
    let (pocket, ball) =
        balls.max_by_key(|it| it.1.damage().1).filter(|_| threat >= WORTH_A_CHARGE)?;
    let beats_a_blow = |caught: usize| distance > 1 || ball.damage().0 * caught as i64 > blow;
    let cells = [nearest.seen.pos].into_iter().chain(nearest.seen.pos.neighbours());
    let cells = cells.filter(|&it| view.can_aim_at(it) && !ball.area(it).contains(you));
    let caught = |at| foes.iter().filter(|it| ball.area(at).contains(it.seen.pos)).count();
    let at = cells.max_by_key(|&it| caught(it)).filter(|&it| beats_a_blow(caught(it)))?;
    Some(QuestAction::Fire(pocket, at))
}

fn shoot(view: &QuestView, foe: &Foe) -> Option<QuestAction> {
    let shots = view.missiles().filter(|it| matches!(it.1, Missile::Shot(_)));
    let (pocket, _) = shots.max_by_key(|it| it.1.damage().1)?;
    let is_worth_it = threat(view, [foe]) >= WORTH_AN_ARROW && view.can_aim_at(foe.seen.pos);
    is_worth_it.then_some(QuestAction::Fire(pocket, foe.seen.pos))
}

/// Whether the way to the stairs starts with a step that no monster can punish.
fn can_walk_away(view: &QuestView, foes: &[Foe]) -> bool {
    let cells = &view.cells;
    search(cells, |_, _| true, |pos| cells.tile(pos) == Tile::Down).is_ok_and(|dir| {
        let next = cells.you + dir;
        foes.iter().all(|it| it.seen.pos != next && !cells.can_reach(&it.seen, next))
    })
}

/// In a quiet moment, eats or drinks what will not be wasted, and reads a map of a new level.
pub fn recover(view: &QuestView, skills: QuestSkills) -> Option<QuestAction> {
    if !skills.spends {
        return None;
    }
    let missing = view.hero.full_health - view.hero.health;
    let is_needed = |item: &Item| (1..=missing).contains(&item.damage.mean());
    // Stairs heal for nothing, so food is for when none are left or the level is still unsearched.
    let is_last_level = view.scent.is_some();
    let is_pack_full = view.hero.kit.free_pockets() <= 1;
    let is_worn_down = missing * 2 > view.hero.full_health || is_last_level || is_pack_full;
    // A flask is better kept for a fight, unless it would be dropped or the boss is next.
    let is_spare =
        |it: &(Pocket, Item)| it.1.bonus == Bonus::default() && (is_last_level || is_pack_full);
    let mut meals = usable(view, Power::Meal).chain(usable(view, Power::Draught).filter(is_spare));
    let meal = meals.find(|it| is_worn_down && is_needed(&it.1));
    let map = usable(view, Power::Survey).find(|_| has_much_to_see(view));
    meal.or(map).map(|it| QuestAction::Use(it.0))
}

fn has_much_to_see(view: &QuestView) -> bool {
    let tiles = view.cells.map.cells();
    view.depth > 2 && tiles.iter().filter(|&&it| it != Tile::Unknown).count() * 10 < tiles.len()
}
