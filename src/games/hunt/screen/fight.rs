//! What the screen says in a fight with beasts: its goal, what a beginner needs to know just now,
//! each beast's rule, and the hint.
//!
//! A key is written as its command in braces, such as `{aim}`, and the keymap fills it in.

use super::last_fight;
use crate::game::{Move, Seen};
use crate::games::hunt::beasts::{self, Beast, Species, Target};
use crate::games::hunt::rules::{Action, View};
use crate::text;
use crate::ui::walk::Guide;
use crate::ui::words::{self, placeholder};

/// Whether you are among beasts, or shut in to wait for the last Wumpus.
pub fn is_on(view: &View) -> bool {
    view.fight().is_some() || view.is_the_last_fight()
}

pub fn beast_rule(species: Species) -> String {
    let info = species.info();
    format!("{} {}: {}", info.glyph, info.name, info.rule)
}

/// The lines that stand under a fight for as long as it lasts.
pub fn note(view: &View) -> Option<String> {
    let mut lines = Vec::from_iter(cornered(view).or_else(|| goal(view)));
    if let Some((_, fight)) = view.fight() {
        if fight.wumpus().is_some() {
            lines.push(last_fight::HIS_MOVES.into());
        } else if super::teaches(view) {
            lines.extend([about_marks(view), about_stabs(view)].map(String::from));
        }
        let is_present = |&species: &Species| fight.beasts().any(|beast| beast.species == species);
        let present = Species::all().filter(is_present);
        lines.extend(present.filter(|species| !species.is_the_wumpus()).map(beast_rule));
    }
    if lines.is_empty() { None } else { Some(lines.join("\n")) }
}

/// What wins the fight. A den with no brazier is only there to be crossed.
pub fn goal(view: &View) -> Option<String> {
    if view.is_the_last_fight() {
        return Some(last_fight::what_to_do(view));
    }
    let brazier = view.fight()?.0.brazier?;
    Some(match view.prize().filter(|_| view.cache() == Some(brazier)) {
        Some(prize) => {
            format!(
                "Reach the brazier, $, to sense this room's warnings and win the {}.",
                prize.name()
            )
        }
        None => "Reach the brazier, *, or kill them all, to sense this room's warnings.".into(),
    })
}

fn about_marks(view: &View) -> &'static str {
    let has_a_line = |beast: &Beast| beast.aim.is_some();
    if view.fight().is_some_and(|(_, fight)| fight.beasts().any(has_a_line)) {
        "A line of ! is an attack on its way. Step off the line, and it misses you."
    } else {
        "Never end a move on a ! or a highlighted cell: a beast will strike there."
    }
}

fn about_stabs(view: &View) -> &'static str {
    let is_unsafe_to_stab = |beast: &Seen| {
        beast.pos.steps_to(view.cells.you) == 1 && view.cells.marked.contains(&beast.pos)
    };
    if view.dropped_arrow.is_some() {
        "With no arrow, a step onto a beast only shoves it. Step onto the ) to take it."
    } else if view.cells.monsters.iter().any(is_unsafe_to_stab) {
        "Side by side they guard each other. Run past them, or part them at a pillar."
    } else {
        "Step onto a beast to stab it. {up-left} {up-right} {down-left} {down-right} go diagonally."
    }
}

/// A beast that you can shoot now, and take no blow.
pub fn safe_target(view: &View) -> Option<Seen> {
    let (arena, fight) = view.fight()?;
    view.targets().into_iter().find(|beast| fight.has_a_safe_shot(arena, beast.pos))
}

/// What is left to do, if every move ends in a blow.
fn cornered(view: &View) -> Option<String> {
    if view.fight().is_none() || view.has_way_out() {
        return None;
    }
    Some(match safe_target(view) {
        Some(_) if view.rules.fights.shots_startle => {
            "You are cornered. Shoot, and every beast loses its turn: {aim} {aim}.".into()
        }
        Some(beast) => {
            format!(
                "You are cornered, but a shot at {} is safe: {{aim}} {{aim}}.",
                view.name(&beast)
            )
        }
        None if view.rules.has_braziers => {
            "You are cornered: whatever you do, you are hit. {undo} takes back a move.".into()
        }
        None => "You are cornered, with no arrow. {undo} takes back this room.".into(),
    })
}

/// The steps of the hint: the goal and the safe moves, and then the move that leads to the goal.
pub fn hint(view: &View) -> Vec<String> {
    let Some((arena, fight)) = view.fight() else { return Vec::from_iter(goal(view)) };
    if let Some(advice) = cornered(view) {
        return vec![advice];
    }
    if fight.wumpus().is_some_and(|him| him.is_stunned && fight.has_a_safe_shot(arena, him.pos)) {
        return Vec::from_iter(goal(view));
    }
    let mut safe = view.safe_actions();
    safe.retain(|action| !view.leaves_no_safe_move(action));
    let safe = words::series(safe.iter().map(keys_for), "or");
    let safe = format!("Safe now, and the best for the move after: {safe}.");

    let (target, end) = match (fight.wumpus(), arena.brazier) {
        (Some(_), _) => (Target::Stun, "stun him"),
        (None, Some(brazier)) => (Target::Brazier(brazier), "win this room"),
        (None, None) => return vec![safe],
    };
    let goal = goal(view).unwrap_or_default();
    let Some(beasts::Way { first, moves }) = target.way_from(fight, arena) else {
        return vec![format!(
            "{goal}\n{safe}\nNo unhurt way was found from here without a shot. {{undo}} takes back a move."
        )];
    };
    let way = format!("You can {end} unhurt in {}.", text::count(moves as usize, "move"));
    let answer = format!("{goal}\n{way} Start with {}.", keys_for(&first.into()));
    if !view.rules.features().hints_in_steps {
        return vec![answer];
    }
    vec![format!("{goal}\n{safe}\n{way} {{hint}} again says how."), answer]
}

fn keys_for(action: &Action) -> String {
    match *action {
        Action::Leap(dir) => format!("{{gear}} {}", placeholder(Move::Step(dir))),
        Action::Move(step) => placeholder(step),
        _ => "{aim} {aim}".into(),
    }
}
