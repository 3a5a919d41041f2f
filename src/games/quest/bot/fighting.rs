//! How the built-in player fights. It gives each move that it could make a score in health: what the
//! move wins, less the harm that it expects before its next turn.

use super::{Skills, supplies};
use crate::course::descriptions::{Ability, ObjectType, Roll};
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::quest::items::Pocket;
use crate::games::quest::rules::{Action, Foe, Missile, View};
use crate::grid::{Dir, Pos, breadth_first};
use crate::travel::route::search;

/// After this many turns without an attack, it goes about its business and only answers what comes.
/// After twice as many it ignores marks too, so that no dance goes on for ever.
const PATIENCE: u32 = 30;
/// It meets a crowd in a corridor, if one is within this many steps.
const STEPS_TO_A_CORRIDOR: usize = 5;
/// Having to step off a mark is as bad as this share of the marked blow.
const COST_OF_DODGING: f64 = 0.08;
/// Having no room to step off one is as bad as this share, as a kill or a shove may yet prevent it.
const COST_OF_A_TRAP: f64 = 0.7;

/// Chooses the moves of a fight.
#[derive(Clone, Debug, Default)]
pub struct Fighter {
    turns_without_attack: u32,
}

/// A move that it could make.
#[derive(Clone, Copy)]
struct Choice {
    action: Action,
    /// Where the move leaves you.
    pos: Pos,
    is_attack: bool,
    score: f64,
}

impl Fighter {
    /// The next action of a fight, or `None` if there is nothing to fight.
    pub fn choose(&mut self, view: &View, skills: Skills, is_leaving: bool) -> Option<Action> {
        let you = view.cells.you;
        let foes = Vec::from_iter(view.foes.iter().filter(|foe| is_a_danger(view, foe)).copied());
        if foes.is_empty() {
            return None;
        }
        if !skills.thinks {
            return self.press_tab(view, &foes);
        }
        let best = self.best_choice(view, &foes);
        let worst_on = |pos| foes.iter().map(|foe| harm(view, foe, pos, Roll::max)).sum::<f64>();
        let is_desperate = worst_on(best.pos) >= view.hero.health as f64;
        let heals_below = view.rules.bottom().is_some() && view.depth == view.deepest;
        if view.cells.tile(you) == Tile::Down && (is_leaving || is_desperate && heals_below) {
            return Some(Action::Walk(Move::Descend));
        }
        if skills.uses_items {
            let item = match (view.cells.marked.contains(&you), is_desperate) {
                (true, true) => supplies::escape(view).or_else(|| supplies::heal(view)),
                (true, false) => None,
                (false, true) => supplies::rescue(view, &foes),
                (false, false) if view.hero.is_low_on_health() => supplies::heal(view),
                (false, false) => supplies::use_an_item(view, &foes),
            };
            if item.is_some() {
                return item;
            }
        }

        let is_near_marks = view.cells.marked.iter().any(|cell| cell.steps_to(you) <= 1);
        if is_leaving && !is_near_marks && can_walk_away(view, &foes) {
            return None;
        }
        if best.is_attack {
            self.turns_without_attack = 0;
            return Some(best.action);
        }
        self.turns_without_attack += 1;
        let patience = if is_near_marks { 2 * PATIENCE } else { PATIENCE };
        let is_engaged = is_near_marks || foes.iter().any(|foe| needs_an_answer(view, foe));
        (is_engaged && self.turns_without_attack <= patience).then_some(best.action)
    }

    /// How the `routine` player fights: it drinks when it is warned, and otherwise attacks the nearest
    /// monster.
    fn press_tab(&mut self, view: &View, foes: &[Foe]) -> Option<Action> {
        let is_warned =
            view.hero.is_low_on_health() || view.worst_case_damage(foes) >= view.hero.health;
        if let Some(action) = supplies::heal(view).filter(|_| is_warned) {
            return Some(action);
        }
        let step = |dir| Action::Walk(Move::Step(dir));
        if let Some(dir) = Dir::ALL.into_iter().find(|&dir| !view.struck_by(dir).is_empty()) {
            self.turns_without_attack = 0;
            return Some(step(dir));
        }
        self.turns_without_attack += 1;
        if self.turns_without_attack > PATIENCE {
            return None;
        }
        // Like the key, it waits where a step would give away the first blow.
        let (nearest, you) = (foes[0].seen.pos, view.cells.you);
        if nearest.steps_to(you) == 2 && self.turns_without_attack % 2 == 1 {
            return Some(Action::Walk(Move::Rest));
        }
        step_towards(view, nearest).map(step)
    }

    fn best_choice(&self, view: &View, foes: &[Foe]) -> Choice {
        let you = view.cells.you;
        let wanted_step = self.wanted_step(view, foes);
        let stand_on = |action, pos| {
            let score = self.position_score(view, foes, pos, wanted_step);
            Choice { action, pos, is_attack: false, score }
        };
        let attack = |action, victims: &[&Foe], damage, shove| {
            let score =
                self.attack_score(view, foes, victims, damage, shove) + self.impatience(view, foes);
            Choice { action, pos: you, is_attack: true, score }
        };
        let mut choices = vec![stand_on(Action::Walk(Move::Rest), you)];
        for dir in Dir::ALL {
            let (action, victims) = (Action::Walk(Move::Step(dir)), view.struck_by(dir));
            if !victims.is_empty() {
                let shove = (view.hero.style() == Some(ObjectType::Maul)).then_some(dir);
                choices.push(attack(action, &victims, view.stats.damage, shove));
            } else if view.cells.tile(you + dir).is_open() {
                choices.push(stand_on(action, you + dir));
            }
        }
        if let Some((pocket, shot)) = best_shot(view) {
            for foe in foes.iter().filter(|foe| view.can_aim_at(foe.seen.pos)) {
                let action = Action::Fire(pocket, foe.seen.pos);
                choices.push(attack(action, &[foe], shot.damage(), None));
            }
        }
        // Of equal scores, the first wins.
        let best = choices.into_iter().min_by(|one, other| other.score.total_cmp(&one.score));
        best.expect("it can always rest")
    }

    /// The harm that it expects from a monster if it ends its move on `pos`.
    fn expected_harm(&self, view: &View, foe: &Foe, pos: Pos) -> f64 {
        match foe.mark {
            Some(_) if self.has_given_up_dodging() => 0.0,
            Some(mark) if view.would_follow_through(foe, mark, pos) => {
                view.stats.wound(foe.marked_blow().mean()) as f64
            }
            Some(_) => harm(view, foe, pos, Roll::mean),
            None => harm(view, foe, pos, Roll::mean) * chance_to_be_hit(view, foe),
        }
    }

    /// The harm that it expects from a mark that it will have no room to dodge.
    fn cost_of_a_trap(&self, view: &View, foe: &Foe) -> f64 {
        if self.has_given_up_dodging() {
            return 0.0;
        }
        view.stats.wound(foe.marked_blow().mean()) as f64 * COST_OF_A_TRAP
    }

    fn has_given_up_dodging(&self) -> bool {
        self.turns_without_attack > PATIENCE * 3 / 2
    }

    /// An attack wins a turn off the length of the fight, most of all if it is against a monster
    /// that is dangerous and nearly dead. A kill or a shove also spares you that monster's blow.
    fn attack_score(
        &self,
        view: &View,
        foes: &[Foe],
        victims: &[&Foe],
        (least, most): (i64, i64),
        shove: Option<Dir>,
    ) -> f64 {
        let you = view.cells.you;
        let cost_from = |foe: &Foe| {
            let is_cornered = can_dodge_next_mark(view, foe, you) == Some(false);
            let trap = if is_cornered { self.cost_of_a_trap(view, foe) } else { 0.0 };
            self.expected_harm(view, foe, you) + trap
        };
        let mut score = 0.0;
        for foe in foes {
            score += menace(view, foe) / 2.0 - cost_from(foe);
        }
        for foe in victims {
            let behind = shove.map(|dir| foe.seen.pos + dir).filter(|&pos| {
                view.is_clear(pos)
                    && view.foe_at(pos).is_none()
                    && !foe.description.has(Ability::Boss)
            });
            let falls = behind.is_some_and(|pos| view.cells.tile(pos) == Tile::Pit);
            let lethal_rolls = (most - foe.health + 1) as f64 / (most - least + 1) as f64;
            let dies = if falls { 1.0 } else { lethal_rolls.clamp(0.0, 1.0) };
            let is_stopped = if behind.is_some() { 1.0 } else { dies };
            let share_of_health =
                ((least + most) as f64 / 2.0 / foe.health as f64).clamp(dies, 1.0);
            let gain = share_of_health * menace(view, foe) + is_stopped * cost_from(foe);
            score += gain * view.stats.chance_to_hit(foe.seen.speed) as f64 / 100.0;
        }
        score
    }

    /// A good cell is out of reach and off every line, and has room to dodge.
    fn position_score(&self, view: &View, foes: &[Foe], pos: Pos, wanted_step: Option<Pos>) -> f64 {
        let mut score = 0.0;
        for foe in foes {
            score -= self.expected_harm(view, foe, pos);
            let blow = view.stats.wound(foe.marked_blow().mean()) as f64;
            score -= match can_dodge_next_mark(view, foe, pos) {
                Some(true) => COST_OF_DODGING * blow,
                Some(false) => self.cost_of_a_trap(view, foe),
                None => 0.0,
            };
            if foe.always_marks() {
                score -= COST_OF_DODGING * blow / (1 + exits(view, pos).count()) as f64;
            }
        }
        let impatience = self.impatience(view, foes);
        if wanted_step == Some(pos) {
            score += impatience;
        } else if wanted_step.is_some_and(|step| step.steps_to(pos) == 1) {
            let nearest = foes[0].seen.pos;
            let is_closer = pos.steps_to(nearest) < view.cells.you.steps_to(nearest);
            score += if is_closer { impatience * 0.9 } else { 0.0 };
        }
        score
    }

    /// What it will pay to get on with the fight. That grows while nothing happens.
    fn impatience(&self, view: &View, foes: &[Foe]) -> f64 {
        menace(view, &foes[0]) * f64::from(1 + self.turns_without_attack) / 16.0
    }

    /// The cell to be on next, danger apart: towards a corridor against a crowd, and otherwise
    /// towards the nearest monster. It first gives that a few turns to come up by itself.
    fn wanted_step(&self, view: &View, foes: &[Foe]) -> Option<Pos> {
        let (cells, nearest) = (&view.cells, &foes[0]);
        let distance = nearest.seen.pos.steps_to(cells.you);
        let is_crowd = foes.iter().filter(|foe| !can_mark(foe)).count() >= 2;
        let has_axe = view.hero.style() == Some(ObjectType::Axe);
        if is_crowd && !has_axe && !foes.iter().any(can_mark) && self.turns_without_attack < 8 {
            let is_passable = |pos| cells.tile(pos).is_open() && view.foe_at(pos).is_none();
            let mut near = breadth_first(cells.you, Pos::neighbours, |from, to| {
                from.steps < STEPS_TO_A_CORRIDOR && is_passable(to)
            });
            let is_narrow = |pos: Pos| {
                pos.neighbours().iter().filter(|&&next| cells.tile(next) != Tile::Rock).count() <= 3
            };
            let is_safe = |pos: Pos| is_narrow(pos) && pos.steps_to(nearest.seen.pos) >= distance;
            if let Some(corridor) = near.find(|cell| is_safe(cell.place)) {
                return corridor.first_step.or(Some(cells.you));
            }
        }
        let may_spit = nearest.description.has(Ability::Spit) && !nearest.is_winded;
        let will_come = !may_spit && nearest.seen.moves > 0;
        if will_come && distance <= 3 && self.turns_without_attack < 3 {
            return None;
        }
        step_towards(view, nearest.seen.pos).map(|dir| cells.you + dir)
    }
}

/// Whether a monster is worth fighting: it is awake and within sight, and it can hurt you, dies
/// quickly or is a boss.
fn is_a_danger(view: &View, foe: &Foe) -> bool {
    let forecast = view.forecast(foe);
    let dies_quickly = forecast.your_blows.is_some_and(|blows| blows < 100);
    !foe.is_asleep()
        && foe.seen.pos.steps_to(view.cells.you) <= view.stats.sight
        && (forecast.its_worst > 0 || dies_quickly || foe.description.has(Ability::Boss))
}

/// Whether it would be careless to walk on with this monster about.
fn needs_an_answer(view: &View, foe: &Foe) -> bool {
    !foe.is_running && (foe.seen.pos.steps_to(view.cells.you) <= 4 || can_mark(foe))
}

fn can_mark(foe: &Foe) -> bool {
    foe.always_marks() || foe.description.has(Ability::Spit)
}

/// The cells that you could step to from `pos`.
fn exits<'a>(view: &'a View, pos: Pos) -> impl Iterator<Item = Pos> + 'a {
    let is_free = |&cell: &Pos| view.cells.tile(cell).is_open() && view.foe_at(cell).is_none();
    pos.neighbours().into_iter().filter(is_free)
}

/// Whether you could step off what this monster would mark, if you ended your move on `pos`. It is
/// `None` if the monster would mark nothing.
fn can_dodge_next_mark(view: &View, foe: &Foe, pos: Pos) -> Option<bool> {
    let has_a_turn = !foe.is_running && foe.seen.moves > u8::from(foe.mark.is_some());
    let mark = view.would_mark(foe, pos).filter(|_| has_a_turn)?;
    let marked = mark.cells(foe.seen.pos, |cell| view.is_clear(cell));
    let is_safe = |exit| !marked.contains(&exit) && !view.would_follow_through(foe, mark, exit);
    Some(exits(view, pos).any(is_safe))
}

fn chance_to_be_hit(view: &View, foe: &Foe) -> f64 {
    view.stats.chance_to_be_hit(foe.seen.speed) as f64 / 100.0
}

/// The health that a monster would cost you in each of your turns, if it were next to you. Marked
/// blows count for little, as most can be dodged.
fn menace(view: &View, foe: &Foe) -> f64 {
    let wound = view.stats.wound(foe.description.damage.mean()).max(1) as f64;
    let pace = f64::from(foe.seen.speed) / f64::from(view.stats.speed);
    wound * pace * if foe.always_marks() { 0.5 } else { chance_to_be_hit(view, foe) }
}

/// What a monster's blows take from you before your next turn if you end your move on `pos`, they
/// all land, and its dice fall as `luck` says.
fn harm(view: &View, foe: &Foe, pos: Pos, luck: fn(Roll) -> i64) -> f64 {
    let is_marked = view.marks_of(foe).contains(&pos);
    let marked = if is_marked { view.stats.wound(luck(foe.marked_blow())) as f64 } else { 0.0 };
    if foe.always_marks() || foe.is_running {
        return marked;
    }
    let moves = i16::from(foe.seen.moves) - i16::from(foe.mark.is_some());
    let blows = (moves - (foe.seen.pos.steps_to(pos) - 1)).max(0);
    marked + f64::from(blows) * view.stats.wound(luck(foe.description.damage)) as f64
}

/// The ammunition that would do the most, if you can shoot.
pub fn best_shot(view: &View) -> Option<(Pocket, Missile)> {
    let shots = view.missiles().filter(|(_, missile)| matches!(missile, Missile::Shot(_)));
    shots.max_by_key(|(_, missile)| missile.damage().1)
}

/// The first step of the way to a cell next to `target`.
pub fn step_towards(view: &View, target: Pos) -> Option<Dir> {
    search(&view.cells, |_, _| true, |pos| pos.steps_to(target) <= 1).ok()
}

/// Whether the first step towards the stairs is out of every monster's reach.
fn can_walk_away(view: &View, foes: &[Foe]) -> bool {
    let cells = &view.cells;
    search(cells, |_, _| true, |pos| cells.tile(pos) == Tile::Down).is_ok_and(|dir| {
        let next = cells.you + dir;
        foes.iter().all(|foe| foe.seen.pos != next && !cells.can_reach(&foe.seen, next))
    })
}
