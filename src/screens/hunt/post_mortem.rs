//! After a death: the clue that would have saved you, from what you knew at the time.

use crate::cave::advice::Adviser;
use crate::cave::{Hazard, Room};
use crate::game::hunt::{Deed, LastChoice};
use crate::game::{Ending, Move};
use crate::screens::hint;
use crate::screens::words::percent;

/// `room` is where you died.
pub fn lesson(ending: Ending, room: Room, choice: &LastChoice) -> String {
    let (notes, adviser) = (&choice.notes, Adviser::new(&choice.notes, None));
    let walked_into = |hazard: Hazard| {
        let (clue, chance) =
            (hint::sensed_near(notes, room, hazard), percent(adviser.odds().of(hazard)[room]));
        format!(
            "The clue was {clue}: the chance of {} in room {room} was {chance}. {}",
            hazard.name(),
            alternative(&adviser)
        )
    };
    match (ending, &choice.deed) {
        (Ending::Fell, _) => walked_into(Hazard::Pit),
        (Ending::Eaten, Deed::Move(Move::Step(_))) => walked_into(Hazard::Wumpus),
        (Ending::Eaten, _) => format!(
            "The clue was the smell in room {room}: he was next door, and any shot that does not kill him wakes him. From a room with no smell, he could not have reached you."
        ),
        (Ending::Slain(_), _) if choice.had_way_out => {
            "The clue was the warning that you overruled: that monster was next to you, and another key was safe.".into()
        }
        (Ending::Slain(_), _) => {
            "Two monsters were next to you at once, and you could deal with only one. Back into a tunnel as soon as a pair wakes, and leave none behind you.".into()
        }
        (Ending::LampOut, _) => "Each cave and each missed shot burns oil. A shot that covers every W? on the chart cannot miss.".into(),
        _ => String::new(),
    }
}

fn alternative(adviser: &Adviser) -> String {
    match adviser.without_risk() {
        Some(advice) if advice.flight().is_some() => hint::reason(&advice, adviser)
            .replace(" is in ", " was in ")
            .replace("cannot", "could not"),
        Some(advice) => format!("Room {} was provably safe, and had more to tell.", advice.room),
        None => "Nothing was safe any more but the stairs.".into(),
    }
}
