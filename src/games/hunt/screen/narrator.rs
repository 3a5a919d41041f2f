//! The hunt's own sentences: what a turn brought, what each cave holds, and each beast's rule.

use crate::game::{Event, Refusal, Seen};
use crate::games::hunt::beasts::{Beast, Gear, Incident};
use crate::games::hunt::rules::{HuntView, TRAITS_BY_ARRIVAL, WUMPUSES};
use crate::text;
use crate::travel::route::Stop;
use crate::ui::screen::Context;
use crate::ui::words;

pub fn greeting(view: &HuntView) -> String {
    if !view.rules.is_graded() {
        return format!("You are the @, in the dark with one arrow. Whomp {WUMPUSES} Wumpuses.");
    }
    let hearts = text::count(view.rules.hearts.into(), "heart");
    format!("You are the @, with one arrow and {hearts}. Whomp {WUMPUSES} Wumpuses; never guess.")
}

pub fn is_a_blow(event: &Event) -> bool {
    matches!(event, Event::Fight(Incident::Struck(_)))
}

/// Says what happened. A room's warning or a blow stays on row 0, whatever follows it.
pub fn tell(events: &[Event], view: &HuntView, is_new_cave: bool, cx: &mut Context) {
    let is_warning = |event: &Event| {
        matches!(event, Event::Entered(_)) && !view.notes.warnings_here().is_quiet()
    };
    let line = |event| Some((sentence(event, view)?, is_warning(event) || is_a_blow(event)));
    let mut lines = Vec::from_iter(events.iter().filter_map(line));
    if !events.iter().any(|it| matches!(it, Event::Fight(Incident::Trampled(_)))) {
        lines.dedup();
    }
    lines.extend(is_new_cave.then(|| (new_cave(view), false)));
    for (line, is_pressing) in lines {
        if is_pressing { cx.messages.stress(line) } else { cx.messages.say(line) }
    }
}

fn sentence(event: &Event, view: &HuntView) -> Option<String> {
    match *event {
        Event::Entered(room) => Some(match view.notes.warnings_here() {
            warnings if warnings.is_quiet() => format!("Room {room}."),
            warnings => format!("Room {room}: {}!", words::series(warnings.words(), "and")),
        }),
        Event::BeastsRoused => Some("Beasts!".into()),
        // The chart has shown the flight, and row 0 is needed for what came of it.
        Event::ArrowFlew { .. } => None,
        Event::ArrowLanded { room, in_pit: false } => Some(format!("A miss; it lands in {room}.")),
        Event::ArrowLanded { room, in_pit: true } => Some(format!("Lost down a pit in {room}!")),
        Event::Shot { kind, .. } => Some(format!("You shoot monster {}.", kind.glyph())),
        Event::Shoved(kind) => {
            Some(format!("You shove past monster {}, and daze it.", kind.glyph()))
        }
        Event::MonsterWoke { kind, unseen: true } => {
            Some(format!("You sense monster {} waking.", kind.glyph()))
        }
        Event::WallCracked => Some("The wall cracks!".into()),
        Event::BurntOil => Some("That burns oil.".into()),
        Event::Fight(what) => Some(incident(what)),
        Event::ArrowCameBack => Some("The cord brings your arrow back.".into()),
        Event::PebbleLanded { room, in_pit: true } => {
            Some(format!("No sound: room {room} has a pit!"))
        }
        Event::PebbleLanded { room, in_pit: false } => {
            Some(format!("A clatter: room {room} has no pit."))
        }
        Event::FoundCache(gear) => Some(format!("The cache holds the {}.", gear.name())),
        Event::TookGear(gear) => Some(format!("You take the {}. {}", gear.name(), gear.rule())),
        Event::WonBackHeart => Some("You win back a heart.".into()),
        _ => words::event(event),
    }
}

fn incident(incident: Incident) -> String {
    match incident {
        Incident::Stabbed(target) => format!("You kill the {}.", target.beast.name()),
        Incident::Shoved(target) => format!("You shove the {}.", target.beast.name()),
        Incident::Shot(target) => format!("You shoot the {}.", target.beast.name()),
        Incident::Blocked(target) => format!("Your shield blocks the {}.", target.beast.name()),
        Incident::Struck(target) => format!("The {} hurts you!", target.beast.name()),
        Incident::Charged(target) => format!("The {} charges.", target.beast.name()),
        Incident::Trampled(target) => format!("It kills a {}.", target.beast.name()),
    }
}

/// Whether the arrow lies at the bottom of a pit, where it cannot be fetched. You always hear it fall.
pub fn is_arrow_lost(view: &HuntView) -> bool {
    view.arrow.is_some() && view.adviser().arrow_is_in_a_pit()
}

pub const ARROW_IS_LOST: &str =
    "Your arrow is down a pit. {undo} takes the shot back, and stairs give you another.";

/// Why the rules refused an action, with commands named in braces.
pub fn refusal(refusal: &Refusal, view: &HuntView) -> &'static str {
    match refusal {
        Refusal::NoArrow if is_arrow_lost(view) => ARROW_IS_LOST,
        Refusal::NotInDoorway => "Among beasts, you shoot down a tunnel only from its doorway.",
        Refusal::CannotUse(Gear::Boots) => "A leap takes the boots, and they serve once a room.",
        Refusal::CannotUse(_) => "The pebble serves once a cave, for a new room next door.",
        Refusal::BadLeap => "You can leap only in a fight, to a free cell, and not over rock.",
        Refusal::MustPick => "Pick the next cave first.",
        Refusal::NotOnOffer => "That is not on offer.",
        _ => words::refusal(refusal),
    }
}

/// Why automatic movement stopped, with commands named in braces.
pub fn stop(stop: Stop) -> String {
    let reason = match stop {
        Stop::NewMark => "You stop: among beasts, move by hand.",
        Stop::CertainShot => "No need to explore: a shot from this room cannot miss. {aim} aims.",
        Stop::NoWayTo(room) => {
            return format!("You know of no way to room {room}: visit a room next to it first.");
        }
        Stop::OnlyPastWarnings => {
            "Every new room lies past a warning. {map} shows the chart, {hint} gives a hint."
        }
        Stop::OnlyPastBeasts => {
            "Every new room lies past beasts or a warning. {map} shows the chart, and travels."
        }
        _ => return words::stop(stop),
    };
    reason.into()
}

fn new_cave(view: &HuntView) -> String {
    let number = view.cave_number;
    let arrival = (number as usize).checked_sub(2).and_then(|nth| TRAITS_BY_ARRIVAL.get(nth));
    match arrival.filter(|_| !view.rules.is_graded()) {
        _ if view.spare_oil() < 0 => {
            format!("Cave {number}. The oil cannot last for all {WUMPUSES} now.")
        }
        Some(arrival) if number == 2 => {
            format!("Cave 2: he has swift guards, and some monsters are {}.", arrival.name())
        }
        Some(arrival) => format!("Cave {number}: now some monsters are {}.", arrival.name()),
        None => format!("Cave {number}. He is asleep somewhere."),
    }
}

pub fn beast_rule(beast: Beast) -> String {
    let breed = beast.breed();
    format!("{} {}: {}", breed.glyph, breed.name, breed.rule)
}

/// Through a fight, the rule of each kind of beast in it, and in the first cave what a mark is.
pub fn beast_rules(view: &HuntView) -> Option<String> {
    let kinds =
        Vec::from_iter(view.cells.monsters.iter().filter_map(|it| Beast::from_species(it.species)));
    let present = Beast::ALL.into_iter().filter(|beast| kinds.contains(beast));
    let is_covered =
        |it: &Seen| it.pos.steps_to(view.cells.you) == 1 && view.cells.marked.contains(&it.pos);
    let basics =
        (view.cave_number == 1).then(|| match view.cells.monsters.iter().any(is_covered) {
            true => {
                "A stab takes its cell, so not while that is marked. {run} shows how they move."
            }
            false => "Never end a move on a ! or a highlighted cell. Step onto a beast to stab it.",
        });
    let lines = basics.map(str::to_owned).into_iter().chain(present.map(beast_rule));
    (!kinds.is_empty()).then(|| text::joined(lines, "\n"))
}
