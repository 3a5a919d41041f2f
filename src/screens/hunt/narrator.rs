//! The hunt's own sentences: questions, and what each cave brings.

use crate::cave::Hazard;
use crate::game::Event;
use crate::game::hunt::{Doorway, HuntView, Risk, TRAITS_BY_ARRIVAL, WUMPUSES};
use crate::screens::words;
use crate::screens::words::placeholder;

pub fn event(event: &Event, view: &HuntView) -> Option<String> {
    match *event {
        Event::Entered(room) => Some(match view.notes.warnings_here() {
            warnings if warnings.is_quiet() => format!("Room {room}."),
            warnings => format!("Room {room}: {}!", words::warnings(warnings)),
        }),
        // The chart has shown the flight, and row 0 is needed for what came of it.
        Event::ArrowFlew { .. } => None,
        Event::ArrowLanded { room, in_pit: false } => Some(format!("A miss; it lands in {room}.")),
        Event::ArrowLanded { room, in_pit: true } => Some(format!("Lost down a pit in {room}!")),
        _ => words::event(event),
    }
}

pub fn new_cave(number: i32, view: &HuntView) -> String {
    let arrival = usize::try_from(number - 2).ok().and_then(|nth| TRAITS_BY_ARRIVAL.get(nth));
    match arrival {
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

/// Why the game has stopped you. Names keys in braces.
pub fn question(risk: &Risk, view: &HuntView) -> String {
    let you = view.cells.you;
    match (risk.monster, risk.doorway) {
        (Some(it), Some(door)) => format!(
            "Monster {} could kill you, and room {} may be unsafe. {{confirm}} overrules.",
            it.glyph,
            door.room()
        ),
        (Some(it), None) => {
            format!(
                "Monster {}, {}, could kill you; another key is safe. {{confirm}} overrules.",
                it.glyph,
                words::offset(you, it.pos).replace("1 ", "").replace(", ", "-")
            )
        }
        (_, Some(Doorway::Dug(room))) => {
            format!("A dug passage gives no warning of room {room}. {{confirm}} steps in.")
        }
        (_, Some(Doorway::PastWarning(room))) => {
            let signs = words::series(view.notes.warnings_here().iter().map(Hazard::sign), "and");
            let next = if view.notes.sensed(room).is_some() { "back into" } else { "into" };
            words::capitalised(&format!(
                "{signs} in room {}. Step {next} room {room}? {{confirm}} does.",
                view.here()
            ))
        }
        _ if risk.shot_beside_him => {
            "You smell him: woken by the shot, he may come and eat you. {confirm} shoots.".into()
        }
        _ => format!(
            "After these stairs the oil cannot last for all {WUMPUSES} Wumpuses. {{confirm}} takes them."
        ),
    }
}

/// Names keys in braces.
pub fn ways_out(view: &HuntView) -> String {
    format!("Safe from the monsters: {}.", words::series(view.ways_out().map(placeholder), "or"))
}
