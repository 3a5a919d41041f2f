//! The bottom row, which offers the keys that matter now, and the finds that stop travel.

use super::fight::{self, Danger, REST};
use super::{choices, describe, foes, ground};
use crate::dungeon::Tile;
use crate::game::Move;
use crate::games::quest::items::{Item, Pocket, Slot, UseEffect, pocket_key};
use crate::games::quest::rules::{Action, Event, Foe, GroundItem, View};
use crate::grid::Dir;
use crate::text::joined;
use crate::travel::route::{Goal, Navigator};
use crate::ui::commands::Command;
use crate::ui::status::KeyRow;
use crate::ui::words::placeholder;

/// Whether `item` would go into an empty slot, with nothing to take off.
pub fn fits_an_empty_slot(item: Item, view: &View) -> bool {
    let inventory = &view.hero.inventory;
    inventory.slots_for(&item).iter().any(|&slot| inventory.in_the_way(item, slot).next().is_none())
}

/// Whether an object that you found should stop travel: it is worth wearing, or there is no room
/// for it.
pub fn should_stop_travel(event: &Event, view: &View) -> bool {
    match *event {
        Event::PickedUp(item, _) => {
            fits_an_empty_slot(item, view) || choices::is_an_upgrade(item, view)
        }
        event => matches!(event, Event::NoRoomFor(_)),
    }
}

/// Adds the two keys that apply `command` to a pocket, such as "a3 heal", if there is a pocket.
fn add_shortcut(row: &mut KeyRow, command: Command, pocket: Option<Pocket>, verb: &str) {
    if let Some(pocket) = pocket {
        row.add(format!("{}{} {verb}", command.placeholder(), pocket_key(pocket)));
    }
}

/// The bottom row when no menu is open. It is a template with commands in braces, so it must not
/// hold the names of monsters or objects.
pub fn key_row(view: &View, can_resume: bool, turns_waited: u32) -> String {
    let here = view.cells.tile(view.cells.you);
    let mut row = KeyRow::default();
    if fight::is_on_a_mark(view) {
        add_ways_off_the_mark(&mut row, view);
    }
    if choices::stairs_heal(view) {
        row.add("{descend} go down and heal");
    } else {
        row.add_if(here == Tile::Down, "{descend} go down");
        row.add_if(here == Tile::Up, "{ascend} go up");
        add_healing_keys(&mut row, view);
    }
    match fight::target(view) {
        Some(foe) if foe.is_asleep() => {
            add_object_keys(&mut row, view);
            let action = fight::fighting_action(view, turns_waited).unwrap_or(REST);
            match fight::risk_of_fighting(action, view) {
                Some(risk) => row.add(format!("{{moves}} keep clear: {risk}")),
                None => row.add("{confirm} attack the sleeper"),
            }
            row.add("{foes} monsters");
            row.add_if(view.missiles().next().is_some(), "{aim} aim");
            add_travelling_keys(&mut row, can_resume, view);
        }
        Some(foe) => {
            add_fighting_keys(&mut row, foe, turns_waited, view);
            add_wares_key(&mut row, view);
        }
        None => {
            add_object_keys(&mut row, view);
            add_travelling_keys(&mut row, can_resume, view);
        }
    }
    let row = row.finish();
    if foes::has_list_key(view) { row } else { row.replace("{foes}", "{monsters}") }
}

/// Names the steps off a mark. In the Wumpus's ring it gives the rule, and you find the step.
fn add_ways_off_the_mark(row: &mut KeyRow, view: &View) {
    let steps = fight::safe_steps(view);
    let is_a_trap = |&dir: &Dir| view.invites_a_charge(view.cells.you + dir);
    if !steps.iter().any(is_a_trap) {
        add_steps(row, steps, "step off the mark", view);
    } else if steps.iter().all(is_a_trap) {
        add_steps(row, steps, "step off the mark, but into his charge", view);
    } else {
        row.add("Step off the mark, and out of line with him");
    }
}

fn add_steps(row: &mut KeyRow, mut steps: Vec<Dir>, verb: &str, view: &View) {
    let health_after = |dir| view.least_health_after(fight::step(dir));
    // A step that ends within a monster's reach is offered only if there is no better.
    let best = steps.iter().map(|&dir| health_after(dir)).max();
    steps.retain(|&dir| Some(health_after(dir)) == best);
    let keys = steps.into_iter().map(|dir| placeholder(Move::Step(dir)));
    let keys = joined(keys, "/");
    row.add_if(!keys.is_empty(), format!("{keys} {verb}"));
}

/// Offers the best healing. If that would not take you out of danger, the ways out come before it.
fn add_healing_keys(row: &mut KeyRow, view: &View) {
    let danger = Danger::of(view);
    let pocket = match danger {
        Danger::None => choices::best_meal(view),
        Danger::LowHealth | Danger::Mortal => choices::best_rescue(view),
    };
    let awake = fight::foes_awake(view);
    let worst = view.worst_round(&awake);
    // Healing that the monsters undo in a turn only puts off the same choice.
    let is_enough = pocket.is_some_and(|at| view.least_health_after(Action::Use(at)) > worst);
    if danger != Danger::None && !awake.is_empty() && !is_enough {
        add_ways_out(row, danger == Danger::Mortal, worst >= view.hero.health, view);
    }
    if let Some(item) = pocket.and_then(|pocket| view.hero.inventory.in_pocket(pocket)) {
        let mut words = vec![format!("heal {}", describe::range(describe::bounds(&item)))];
        if item.use_effect() == Some(UseEffect::Drink) {
            words.extend(describe::gains(item.bonus, view).map(|gain| gain.text()));
        }
        add_shortcut(row, Command::Use, pocket, &joined(words, ", "));
    }
}

/// Offers what ends the fight or takes you out of it. An object is offered only if the next turn
/// or a later one could kill you.
fn add_ways_out(row: &mut KeyRow, may_die_now: bool, may_die_later: bool, view: &View) {
    if let Some((pocket, verb)) = choices::way_out(view).filter(|_| may_die_now) {
        add_shortcut(row, Command::Use, Some(pocket), verb);
    } else if may_die_later {
        add_shortcut(row, Command::Use, choices::with_effect(UseEffect::Escape, view), "escape");
    }
    if fight::is_on_a_mark(view) {
        // The row already has the steps that lead off it.
        return;
    }
    let steps = if may_die_now { fight::safe_steps(view) } else { fight::retreats(view) };
    match steps.iter().find(|&&dir| view.cells.tile(view.cells.you + dir).is_stairs()) {
        Some(&dir) => add_steps(row, vec![dir], "flee to the stairs", view),
        None => add_steps(row, steps, "back away", view),
    }
}

fn add_fighting_keys(row: &mut KeyRow, foe: &Foe, turns_waited: u32, view: &View) {
    let inventory = &view.hero.inventory;
    if inventory.in_slot(Slot::Weapon).is_none() {
        let weapon = choices::best_to_wear(view, |slot| slot == Slot::Weapon);
        add_shortcut(row, Command::Wear, weapon, "take up a weapon");
    }
    let action = fight::fighting_action(view, turns_waited).unwrap_or(REST);
    let stays = view.cell_after(action) == view.cells.you;
    let (risk, can_strike) = (fight::risk_of_fighting(action, view), stays && action != REST);
    let start = match (risk, action) {
        (None, REST) => "{confirm} wait".into(),
        (None, Action::Fire(..)) => "{confirm} shoot".into(),
        (None, _) if stays => "{confirm} fight".into(),
        (None, _) => "{confirm} advance".into(),
        (Some(_), Action::Fire(..)) => "{aim} shoot".into(),
        (Some(_), Action::Walk(blow @ Move::Step(_))) if stays => {
            format!("{} fight", placeholder(blow))
        }
        (Some(_), _) => "{moves} move by hand".into(),
    };
    // In danger the row is needed for the ways out, and the status row says what is wrong.
    let is_in_danger = Danger::of(view) != Danger::None || fight::is_on_a_mark(view);
    match (fight::chance_to_spoil_the_mark(action, view), risk) {
        (Some(chance), _) => row.add(format!("{start}: a hit ({chance}%) spoils the mark")),
        // Your blows matter only if you could strike one now.
        _ if is_in_danger => {
            row.add_if(can_strike, format!("{start}: {}", foes::your_blows(foe, view)));
        }
        (_, Some(risk)) => row.add(format!("{start}: {risk}")),
        (_, None) => row.add(format!("{start}: {}", foes::odds(foe, view))),
    }
    row.add_if(view.missiles().next().is_some() && !start.starts_with("{aim}"), "{aim} aim");
    row.add_if(inventory.carried().any(|(_, item)| view.use_effect(&item).is_ok()), "{use} use");
    row.add("{foes} monsters");
}

/// Offers the rack, or a shrine that is in sight or has something that you can pay for.
fn add_wares_key(row: &mut KeyRow, view: &View) {
    let wares = ground::wares_on_offer(view);
    if ground::is_the_rack(&wares) {
        row.add("{pick-up} choose a weapon");
    } else if wares.iter().any(|ware| ware.price() <= Some(view.hero.gold)) {
        row.add("{pick-up} buy");
    } else if wares.iter().any(|ware| view.cells.is_lit(ware.pos)) {
        row.add("{pick-up} see the prices");
    }
}

/// Offers what is worth picking up, buying, wearing or reading.
fn add_object_keys(row: &mut KeyRow, view: &View) {
    let is_full = view.hero.inventory.free_pockets() == 0;
    let is_worth_having = |object: &GroundItem| {
        object.price().is_none() && !view.hero.would_leave(&object.item, view.rules)
    };
    if view.objects_at(view.cells.you).any(is_worth_having) {
        match choices::worst_spare(view) {
            _ if !is_full => row.add("{pick-up} pick up"),
            None => row.add("{drop} make room"),
            spare => add_shortcut(row, Command::Drop, spare, "drop a spare"),
        }
    }
    add_shortcut(row, Command::Wear, choices::best_to_wear(view, |_| true), "wear");
    add_shortcut(row, Command::Use, choices::with_effect(UseEffect::Learn, view), "read a book");
    add_wares_key(row, view);
}

fn add_travelling_keys(row: &mut KeyRow, can_resume: bool, view: &View) {
    let you = view.cells.you;
    let knows_stairs = view.step_towards(Goal::Stairs(Tile::Down)).is_ok();
    let to_stairs =
        if view.rules.descend_key_travels() { "{descend}" } else { "{travel}{descend}" };
    row.add_if(can_resume, "{resume} travel on");
    row.add("{explore} explore");
    row.add_if(knows_stairs, format!("{to_stairs} to the stairs"));
    row.add_if(view.objects.iter().any(|object| object.pos != you), "{objects} objects");
    row.add("{inventory} pack  {equipment} equipment  {map} map  {quit} save and quit");
}
