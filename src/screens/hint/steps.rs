//! A hint in steps, of which each gives away more than the one before.

use super::chain::{Tense, sentences};
use crate::cave::advice::{Advice, Adviser, Intent};
use crate::cave::proof::{Ground, Proof, Thesis, prove};
use crate::cave::{Hazard, Notes, Rooms, list};
use crate::screens::words::{self, percent};

/// The easiest good move, and the three steps of a hint that lead to it.
#[derive(Clone, Debug)]
pub struct HintSteps {
    pub advice: Advice,
    /// What kind of move there is, without saying which.
    pub nudge: String,
    /// Which clues to look at, in words.
    pub pointer: String,
    /// The whole reasoning, a step to an item. The last names the move.
    pub chain: Vec<String>,
}

/// A certain shot if there is one, or else the safe move that takes the least thought, or else a
/// shot that risks nothing, or else the least risk.
pub fn steps(notes: &Notes, adviser: &Adviser, tense: Tense) -> HintSteps {
    let best = adviser.best();
    if best.goal != Intent::Explore {
        return steps_to(best, notes, adviser, tense);
    }
    let (plain, next_door) = (notes.plain().safe(), notes.map().around_any(notes.visited()));
    let choices = || adviser.explorations().filter(|it| next_door.contains(it.room));
    let length = |it: &Advice| prove(notes, Thesis::Safe(it.room)).map(|proof| proof.length());
    let easiest =
        choices().find(|it| plain.contains(it.room)).or_else(|| choices().min_by_key(length));
    steps_to(easiest.unwrap_or(best), notes, adviser, tense)
}

/// The steps that lead to a move which is already chosen.
pub fn steps_to(advice: Advice, notes: &Notes, adviser: &Adviser, tense: Tense) -> HintSteps {
    let (room, is, cannot) = (advice.room, tense.is(), tense.pick("cannot", "could not"));
    let flight = advice.flight().unwrap_or_default().iter().copied();
    let shot = format!("a shot from room {room} through {}", list(flight.clone()));
    let hits = format!("{} {} of the time", tense.pick("hits", "hit"), percent(advice.chance()));
    let nothing_safe = format!("No safe room {} more to tell", tense.pick("has", "had"));
    let is_harmless = matches!(advice.goal, Intent::LongShot { .. })
        && adviser.harmless_shot().as_ref() == Some(&advice);
    let nudge = match advice.goal {
        Intent::CertainShot(_) => format!("There {is} a shot that {cannot} miss."),
        Intent::Explore => format!("There {is} a safe room with something to tell."),
        Intent::FetchArrow => format!("There {is} a safe way to your arrow."),
        _ if is_harmless => {
            let puts = tense.pick("puts", "put");
            format!("{nothing_safe}, but there {is} a shot that {puts} you in no danger.")
        }
        _ => format!("{nothing_safe}, and no shot {is} certain."),
    };
    let conclusion = match advice.goal {
        Intent::CertainShot(_) => format!("So {shot} {cannot} miss."),
        Intent::Explore => format!("So room {room} {is} safe."),
        Intent::FetchArrow => format!("So room {room}, with your arrow, {is} safe."),
        Intent::LongShot { .. } if is_harmless => format!(
            "He {is} in {}, so {shot} {hits}. After a miss he {cannot} reach you, \
             and no pit or bats {} between you and the arrow.",
            words::rooms(adviser.odds().possible(Hazard::Wumpus), "or"),
            tense.pick("lie", "lay"),
        ),
        Intent::LongShot { .. } => {
            format!("Counting the risk of a miss, the best try {is} {shot}, which {hits}.")
        }
        Intent::Gamble => {
            let room = adviser.room_at_stake(&advice);
            let (kills, risk) = (tense.pick("kills", "killed"), percent(adviser.risk(room)));
            format!("The best gamble {is} room {room}, which {kills} about {risk} of the time.")
        }
    };
    let proof = match advice.goal {
        Intent::CertainShot(_) => prove(notes, Thesis::Cornered(flight.collect())),
        Intent::Explore | Intent::FetchArrow => prove(notes, Thesis::Safe(room)),
        Intent::LongShot { .. } | Intent::Gamble => None,
    };
    let mut chain = proof.as_ref().map_or_else(Vec::new, |it| sentences(notes, &it.chain, tense));
    chain.push(conclusion);
    let pointer = proof.as_ref().map_or_else(|| "It comes down to the odds.".into(), pointer);
    HintSteps { advice, nudge, pointer, chain }
}

/// "Look at what you sensed in rooms 3 and 8, and count the hazards."
fn pointer(proof: &Proof) -> String {
    let uses = |is_it: fn(&Ground) -> bool| {
        proof.chain.iter().flat_map(|it| it.parts()).any(|it| is_it(&it.ground))
    };
    let rooms = match proof.clues {
        Rooms::NONE => "where you and your arrow have been".into(),
        rooms => format!("what you sensed in {}", words::rooms(rooms, "and")),
    };
    let counts = uses(|it| matches!(it, Ground::Counted { heard_in: None, .. }));
    let reminders = [
        (counts, " Count: there are two pits and two colonies of bats."),
        (uses(|it| matches!(it, Ground::Taken { .. })), " A room holds only one hazard."),
        (uses(Ground::looks_back), " Think back to before the hazards moved."),
    ];
    let reminders = reminders.into_iter().filter_map(|(is_due, words)| is_due.then_some(words));
    format!("Look at {rooms}.{}", String::from_iter(reminders))
}
