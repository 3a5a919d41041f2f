//! What can be said of one room, in one sentence.

use crate::cave::{Hazard, Notes, Oddity, Room, Rooms};
use crate::screens::words;

/// What can be said of a room before stepping into it, with the reason where one room gives it.
pub fn verdict(notes: &Notes, room: Room) -> String {
    let odds = notes.odds();
    let threats: Vec<Hazard> =
        Hazard::ALL.into_iter().filter(|&it| odds.possible(it).contains(room)).collect();
    if let Some(hazard) = threats.iter().find(|&&it| odds.is_certain(it, room)) {
        let clues = sensed_near(notes, room, *hazard);
        return format!("Room {room} holds {}: nothing else explains {clues}.", hazard.name());
    }
    if !threats.is_empty() {
        let names = words::series(threats.iter().map(|it| it.name()), "or");
        return format!("Room {room} may hold {names}: nothing you have sensed rules that out.");
    }
    if notes.sensed(room).is_some() {
        return format!("Room {room} is still safe.");
    }
    let alibi = |hazard: Hazard| {
        let silent =
            (witnesses(notes, room, hazard) & notes.current(hazard)) - sensing(notes, hazard);
        let sign = sign(notes, hazard);
        match silent.iter().next() {
            Some(it) if notes.map().around(it).contains(room) => {
                format!("room {it}, next to it, has no {sign}")
            }
            Some(it) => format!("room {it}, two tunnels from it, has no {sign}"),
            None => format!("the {sign} comes from another room"),
        }
    };
    let is_suspected =
        |&hazard: &Hazard| witnesses(notes, room, hazard).meets(sensing(notes, hazard));
    let mut alibis: Vec<String> = Hazard::ALL.into_iter().filter(is_suspected).map(alibi).collect();
    alibis.dedup();
    match alibis.is_empty() {
        true => format!("Room {room} is safe."),
        false => format!("Room {room} is safe: {}.", words::series(alibis, "and")),
    }
}

/// "the draft in rooms 3 and 13".
pub fn sensed_near(notes: &Notes, room: Room, hazard: Hazard) -> String {
    match witnesses(notes, room, hazard) & sensing(notes, hazard) {
        Rooms::NONE => "what you sensed elsewhere".into(),
        rooms => format!("the {} in {}", sign(notes, hazard), words::rooms(rooms, "and")),
    }
}

/// The rooms from which `hazard` would be sensed if it were in `room`.
fn witnesses(notes: &Notes, room: Room, hazard: Hazard) -> Rooms {
    (Rooms::ALL - room).those(|from| notes.within_sense(hazard, from).contains(room))
}

fn sensing(notes: &Notes, hazard: Hazard) -> Rooms {
    Rooms::ALL.those(|room| notes.sensed(room).is_some_and(|it| it.of(hazard)))
}

fn sign(notes: &Notes, hazard: Hazard) -> &'static str {
    let echoes = hazard != Hazard::Wumpus && notes.oddities().has(Oddity::Echo);
    if echoes { "echo" } else { hazard.sign() }
}
