//! The hunt's hint: what to do next, why, and the very keys that do it, named in braces.

use crate::cave::advice::{Advice, Intent};
use crate::cave::{Hazard, Room, Rooms};
use crate::game::Move;
use crate::game::hunt::{Deed, Hunch, HuntView};
use crate::players::route;
use crate::screens::hint::{HintSteps, Tense};
use crate::screens::page::Page;
use crate::screens::screen::Context;
use crate::screens::words::placeholder;
use crate::screens::{card, hint, words};

/// A hint that is longer than this gets a page of its own.
const NOTE_LINES: usize = 5;

/// The hint on screen, and how far into its steps the player has asked.
#[derive(Default)]
pub struct Hints {
    pub text: Option<String>,
    /// The steps of the last hint, and how many of them have been given.
    given: (Vec<String>, usize),
}

impl Hints {
    /// Gives the next step, about the room in `doubt` if there is one. A long one comes as a page.
    pub fn next(&mut self, view: &HuntView, doubt: Option<Room>, cx: &Context) -> Option<Page> {
        let steps = steps(view, doubt);
        let nth = if steps == self.given.0 { self.given.1.min(steps.len() - 1) } else { 0 };
        let more = if nth + 1 < steps.len() { " {hint} again says more." } else { "" };
        let text = cx.keymap().fill(&(steps[nth].clone() + more));
        self.given = (steps, nth + 1);
        if card::paragraph(&text).count() > NOTE_LINES {
            return Some(Page::new("Hint", text.lines()));
        }
        self.text = Some(text);
        None
    }
}

/// A novice is told at once. At the other ranks a think is given away a step at a time.
fn steps(view: &HuntView, doubt: Option<Room>) -> Vec<String> {
    if !view.rules.is_graded() {
        return vec![match (doubt, about_the_monsters(view)) {
            (Some(room), _) => hint::verdict(view.notes, room),
            (None, Some(monsters)) => {
                format!("{monsters} After the fight: {}", about_the_cave(view))
            }
            (None, None) => about_the_cave(view),
        }];
    }
    if !view.offers().is_empty() {
        return vec!["Either cave can be won without a guess.".into()];
    }
    if view.fight().is_some() && doubt.is_none() {
        return vec![about_the_beasts(view)];
    }
    [about_the_pencil(view), about_the_next_think(view, doubt)].concat()
}

/// That a safe move exists, which clues to look at, and then the whole chain.
fn about_the_next_think(view: &HuntView, doubt: Option<Room>) -> Vec<String> {
    let adviser = view.adviser();
    if view.arrow.is_some() && doubt.is_none() {
        return vec![about_the_cave(view)];
    }
    let easiest = || hint::steps(view.notes, &adviser, Tense::Present);
    let steps = match doubt {
        Some(room) if adviser.odds().safe().contains(room) => {
            let advice = Advice { room, first_step: Some(room), goal: Intent::Explore };
            let steps = hint::steps_to(advice, view.notes, &adviser, Tense::Present);
            HintSteps { nudge: format!("Room {room} can be proved safe."), ..steps }
        }
        Some(room) => {
            let steps = easiest();
            HintSteps { nudge: format!("Room {room} may be unsafe. {}", steps.nudge), ..steps }
        }
        None => easiest(),
    };
    vec![steps.nudge, steps.pointer, steps.chain.join("\n")]
}

fn about_the_beasts(view: &HuntView) -> String {
    let key = |deed: &Deed| match *deed {
        Deed::Leap(dir) => format!("{{gear}} {}", placeholder(Move::Step(dir))),
        Deed::Move(action) => placeholder(action),
        _ => "{aim} {aim}".into(),
    };
    let deeds =
        Vec::from_iter(view.safe_deeds().into_iter().filter(|it| !view.leaves_no_safe_move(it)));
    match view.arrow {
        _ if !deeds.is_empty() => format!(
            "Safe now, and the best for the move after: {}.",
            words::series(deeds.iter().map(key), "or")
        ),
        None => "You are cornered. Shoot, and every beast loses its turn: {aim} {aim}.".into(),
        Some(_) => "You are cornered, with no arrow. {undo} takes back this room.".into(),
    }
}

/// Two steps about the first pencil mark that the clues contradict, if any is.
fn about_the_pencil(view: &HuntView) -> Vec<String> {
    let odds = view.notes.odds();
    let wrong = view.pencil.marks().find_map(|(room, hazard, hunch)| match hunch {
        Hunch::Here if !odds.possible(hazard).contains(room) => {
            Some(format!("The clues rule out {} in room {room}.", hazard.name()))
        }
        Hunch::NotHere if odds.is_certain(hazard, room) => {
            Some(format!("The clues prove that room {room} holds {}.", hazard.name()))
        }
        _ => None,
    });
    wrong.map_or(Vec::new(), |why| vec!["One of your pencil marks is wrong.".into(), why])
}

fn about_the_monsters(view: &HuntView) -> Option<&'static str> {
    let is_swift = view.targets().iter().any(|it| it.is_swift());
    view.cells.close().next().map(|_| match view.arrow {
        Some(_) => "Shove any monster next to you, and it is dazed for five moves.",
        None if is_swift && view.smells_him() => {
            "Shove the swift monster, lead it out of his smell, and shoot it there."
        }
        None if is_swift => "Shoot the swift monster first: {aim} {aim}.",
        None => {
            "Step onto the monsters one at a time, to stab them. It is safe to step next to one."
        }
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
        let reason = hint::reason(&adviser.best(), &adviser);
        return format!("{reason} Or take the stairs, for a new cave.");
    };
    let reason = match advice.goal {
        Intent::Explore => hint::verdict(view.notes, advice.room),
        _ => hint::reason(&advice, &adviser),
    };
    let keys = match (next_stop(view, adviser.odds().safe(), advice.room), advice.flight()) {
        (Some(stop), _) if stop == advice.room => format!("Go there: {{map}} {stop} {{confirm}}."),
        (Some(stop), _) => format!("Go by room {stop}: {{map}} {stop} {{confirm}}."),
        (None, Some(flight)) if !view.has_clear_shot(flight[0]) => {
            format!("Get to the doorway of the tunnel to {}, and shoot from there.", flight[0])
        }
        (None, Some(flight)) => format!("Shoot: {{aim}} {} {{aim}}.", steering(view, flight)),
        (None, None) => String::new(),
    };
    format!("{reason} {keys}")
}

/// Travel crosses only known ground, so this is the last room on the safe way that it can reach.
fn next_stop(view: &HuntView, safe: Rooms, goal: Room) -> Option<Room> {
    let step_on = |&room: &Room| view.notes.map().way(room, safe, |it| it == goal)?.first_step;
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
