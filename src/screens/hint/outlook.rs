//! The odds, and the move that they advise.

use super::chain::Tense;
use super::steps::{steps, steps_to};
use crate::cave::advice::{Advice, Adviser, Intent};
use crate::cave::{Hazard, Odds, Room, list};
use crate::game::{CaveAction, CaveView};
use crate::screens::words::{self, percent};

/// The first, second or third step of a hint in the classic cave, or else the whole of it.
pub fn for_the_cave(view: CaveView, step: Option<usize>) -> Vec<String> {
    let steps = || steps(view.notes, &view.adviser(), Tense::Present);
    match step {
        Some(1) => vec![steps().nudge, "H 2 says where to look.".into()],
        Some(2) => vec![steps().pointer, "H 3 gives the reasoning.".into()],
        Some(_) => steps().chain,
        None => whole(view),
    }
}

/// The odds, a command to type, and why.
fn whole(view: CaveView) -> Vec<String> {
    let adviser = view.adviser();
    let mut lines = odds_table(adviser.odds());
    if view.arrow.is_some_and(|room| adviser.odds().is_certain(Hazard::Pit, room)) {
        lines.push("Hint: u, until the arrow is out of the pit.".into());
        return lines;
    }
    let advice = adviser.best();
    let command = match CaveAction::from(&advice) {
        CaveAction::Shoot(flight) => format!("s {}", list(flight)),
        CaveAction::Move(room) => format!("m {room}"),
    };
    lines.push(format!("Hint: {command}. {}", reason(&advice, &adviser)));
    if advice.goal != Intent::Gamble {
        let chain = steps_to(advice, view.notes, &adviser, Tense::Present).chain;
        lines.push(format!("Why: {}", chain.join(" ")));
    }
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

/// Why the advice is good, in one sentence.
pub fn reason(advice: &Advice, adviser: &Adviser) -> String {
    const STUCK: &str = "No safe room has more to tell.";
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
            format!("{STUCK} A {} will miss, but may move him into reach.", shot(flight))
        }
        Intent::LongShot { flight, chance } => {
            format!("{STUCK} A {} hits {} of the time.", shot(flight), percent(*chance))
        }
        Intent::Gamble => {
            let step = adviser.room_at_stake(advice);
            let risk = percent(adviser.risk(step));
            format!("{STUCK} Room {step} is the best gamble: it kills about {risk} of the time.")
        }
    }
}
