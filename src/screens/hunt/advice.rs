//! The hunt's hint: what to do next, why, and the very keys that do it, named in braces.

use crate::cave::advice::Intent;
use crate::cave::{Hazard, Room, Rooms};
use crate::game::Move;
use crate::game::hunt::HuntView;
use crate::players::route;
use crate::screens::hint;
use crate::screens::words::placeholder;

pub fn hint(view: &HuntView) -> String {
    match about_the_fight(view) {
        Some(fight) => format!("{fight} {}", about_the_cave(view)),
        None => about_the_cave(view),
    }
}

fn about_the_fight(view: &HuntView) -> Option<&'static str> {
    let is_swift = view.targets().iter().any(|it| it.is_swift());
    view.cells.close().next().map(|_| match view.arrow {
        Some(_) => "Shove any monster next to you, and it is dazed for five moves.",
        None if is_swift && view.smells_him() => {
            "Shove the swift monster, lead it out of his smell, and shoot it there."
        }
        None if is_swift => "Shoot the swift monster first: {aim} {aim}.",
        None => "Stab the monsters one at a time. It is safe to step next to one.",
    })
}

fn about_the_cave(view: &HuntView) -> String {
    let adviser = view.adviser();
    match (view.arrow, view.arrow_room()) {
        (_, Some(room)) if adviser.odds().is_certain(Hazard::Pit, room) => {
            return "Your arrow is down a pit. {undo} takes the shot back, and stairs give you another.".into();
        }
        (Some(_), room) if room.is_none_or(|room| room == view.here()) => {
            return "Fetch your arrow: {map} ).".into();
        }
        _ => {}
    }
    let Some(advice) = adviser.without_risk() else {
        let reason = hint::reason(&adviser.least_risk(), &adviser);
        return format!("{reason} Or take the stairs, for a new cave.");
    };
    let reason = match advice.goal {
        Intent::Explore => hint::verdict(view.notes, advice.room),
        _ => hint::reason(&advice, &adviser),
    };
    let keys = match (next_stop(view, adviser.odds().safe(), advice.room), advice.flight()) {
        (Some(stop), _) if stop == advice.room => format!("Go there: {{map}} {stop} {{confirm}}."),
        (Some(stop), _) => format!("Go by room {stop}: {{map}} {stop} {{confirm}}."),
        (None, Some(flight)) => format!("Shoot: {{aim}} {} {{aim}}.", steering(view, flight)),
        (None, None) => String::new(),
    };
    format!("{reason} {keys}")
}

/// Travel crosses only known ground, so this is the last room on the safe way that it can reach.
fn next_stop(view: &HuntView, safe: Rooms, goal: Room) -> Option<Room> {
    let step_on = |&room: &Room| {
        view.notes.map().ways(room, safe).iter().find(|way| way.place == goal)?.first_step
    };
    let way: Vec<Room> = std::iter::successors(step_on(&view.here()), step_on).collect();
    let is_in_reach = |&&room: &&Room| view.step_by_way_of(safe, route::Goal::Room(room)).is_ok();
    way.iter().take_while(is_in_reach).last().or(way.first()).copied()
}

fn steering(view: &HuntView, flight: &[Room]) -> String {
    let rooms = [&[view.here()], flight].concat();
    let keys = rooms.windows(2).filter_map(|hop| {
        let (dir, _) = view.chart.exits(hop[0]).find(|&(_, room)| room == hop[1])?;
        Some(placeholder(Move::Step(dir)))
    });
    keys.collect::<Vec<_>>().join(" ")
}
