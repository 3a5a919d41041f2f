//! Hints in words: the odds, what is proved and why, and what to do next.

use super::words::{self, percent};
use crate::cave::advice::{Advice, Adviser, Intent};
use crate::cave::{Hazard, Notes, Odds, Room, Rooms, list};
use crate::game::CaveView;

pub fn for_the_cave(view: CaveView) -> Vec<String> {
    let adviser = view.adviser();
    let mut lines = odds_table(adviser.odds());
    if view.arrow.is_some_and(|room| adviser.odds().is_certain(Hazard::Pit, room)) {
        lines.push("Hint: u, until the arrow is out of the pit.".into());
        return lines;
    }
    let advice = adviser.best();
    let command = match (advice.first_step, advice.flight()) {
        (None, Some(flight)) => format!("s {}", list(flight.iter().copied())),
        (step, _) => format!("m {}", step.unwrap_or(advice.room)),
    };
    lines.push(format!("Hint: {command}. {}", reason(&advice, &adviser)));
    lines
}

/// The safe rooms, then the others, those with the same odds on one line.
pub fn odds_table(odds: &Odds) -> Vec<String> {
    let mut groups: Vec<(String, Vec<Room>)> = Vec::new();
    for room in (!odds.safe()).iter() {
        let [wumpus, pit, bats] = Hazard::ALL.map(|hazard| percent(odds.of(hazard)[room]));
        let chances = format!("{wumpus:>6}{pit:>5}{bats:>5}");
        match groups.iter_mut().find(|group| group.0 == chances) {
            Some(group) => group.1.push(room),
            None => groups.push((chances, vec![room])),
        }
    }
    let rows = groups.iter().flat_map(|(chances, rooms)| {
        rooms.chunks(10).map(move |it| format!("{chances}  {}", list(it.iter().copied())))
    });
    let heading = [
        format!("Proved safe: {}", list(odds.safe().iter())),
        "Wumpus  pit bats  in each of the rooms".into(),
    ];
    heading.into_iter().chain(rows).collect()
}

pub fn reason(advice: &Advice, adviser: &Adviser) -> String {
    let (room, lairs) = (advice.room, adviser.odds().possible(Hazard::Wumpus));
    let shot =
        |flight: &[Room]| format!("shot from {room} through {}", list(flight.iter().copied()));
    match &advice.goal {
        Intent::CertainShot(flight) => {
            format!("He is in {}, so a {} cannot miss.", words::rooms(lairs, "or"), shot(flight))
        }
        Intent::FetchArrow => format!("Your arrow is in room {room}, and the way there is safe."),
        Intent::Explore if advice.first_step != Some(room) => {
            format!("That leads to room {room}, which is safe and has something to tell.")
        }
        Intent::Explore => format!("Room {room} is safe, and has something to tell."),
        Intent::LongShot { flight, chance: 0.0 } => {
            format!(
                "No safe room has more to tell. A {} will miss, but may move him into reach.",
                shot(flight)
            )
        }
        Intent::LongShot { flight, chance } => {
            format!(
                "No safe room has more to tell. A {} hits {} of the time.",
                shot(flight),
                percent(*chance)
            )
        }
        Intent::Gamble => {
            let step = advice
                .first_step
                .filter(|&step| !adviser.odds().safe().contains(step))
                .unwrap_or(room);
            format!(
                "No safe room has more to tell. Room {step} is the best gamble: it kills about {} of the time.",
                percent(adviser.risk(step))
            )
        }
    }
}

/// What can be said of a room before stepping into it, with the reason where one room gives it.
pub fn verdict(notes: &Notes, room: Room) -> String {
    let odds = notes.odds();
    let threats: Vec<Hazard> =
        Hazard::ALL.into_iter().filter(|&it| odds.possible(it).contains(room)).collect();
    if let Some(hazard) = threats.iter().find(|&&it| odds.is_certain(it, room)) {
        return format!(
            "Room {room} holds {}: nothing else explains {}.",
            hazard.name(),
            sensed_near(notes, room, *hazard)
        );
    }
    if !threats.is_empty() {
        let names = words::series(threats.iter().map(|it| it.name()), "or");
        return format!("Room {room} may hold {names}: nothing you have sensed rules that out.");
    }
    let alibi = |hazard: Hazard| match (notes.map().around(room)
        & notes.current(hazard)
        & !sensing(notes, hazard))
    .iter()
    .next()
    {
        Some(witness) => format!("room {witness}, next to it, has no {}", hazard.sign()),
        None => format!("the {} comes from another room", hazard.sign()),
    };
    let is_suspected = |&hazard: &Hazard| {
        notes.sensed(room).is_none() && notes.map().around(room).meets(sensing(notes, hazard))
    };
    match words::series(Hazard::ALL.into_iter().filter(is_suspected).map(alibi), "and") {
        _ if notes.sensed(room).is_some() => format!("Room {room} is still safe."),
        reasons if reasons.is_empty() => format!("Room {room} is safe."),
        reasons => format!("Room {room} is safe: {reasons}."),
    }
}

fn sensing(notes: &Notes, hazard: Hazard) -> Rooms {
    Rooms::ALL.those(|room| notes.sensed(room).is_some_and(|it| it.of(hazard)))
}

/// "the draft in rooms 3 and 13".
pub fn sensed_near(notes: &Notes, room: Room, hazard: Hazard) -> String {
    match notes.map().around(room) & sensing(notes, hazard) {
        witnesses if witnesses.is_empty() => "what you sensed elsewhere".into(),
        witnesses => format!("the {} in {}", hazard.sign(), words::rooms(witnesses, "and")),
    }
}
