//! Hints in words: the odds, what is proved and why, and what to do next.
//!
//! The [`Adviser`] chooses the move and [`prove`] finds the reasons. This module only words them.

mod proof_text;
#[cfg(test)]
pub mod tests;

pub use proof_text::Tense;

use super::words::{self, percent};
use crate::cave::advice::{Advice, Adviser, Intent};
use crate::cave::proof::{Conclusion, Inference, Proof, Reason, prove};
use crate::cave::{Hazard, Notes, Oddity, Room, Rooms, list};
use proof_text::sentences;

/// A good move, and a hint about it in three steps. Each gives away more than the one before.
#[derive(Clone, Debug)]
pub struct HintSteps {
    pub advice: Advice,
    /// What kind of move there is, without saying which.
    pub nudge: String,
    /// Which clues to look at.
    pub pointer: String,
    /// The whole reasoning, a sentence or two to an item: the move, and then the way to it.
    pub chain: Vec<String>,
}

/// What to do in a room whose warnings are drowned.
pub const REACH_THE_BRAZIER: &str =
    "Beasts drown this room's warnings. Reach its brazier (*), or kill them all.";

/// Why the advice is good, in one sentence.
pub fn reason(advice: &Advice, adviser: &Adviser) -> String {
    const STUCK: &str = "No safe room has more to tell.";
    let room = advice.room;
    match advice.goal {
        Intent::CertainShot(_) => {
            let lairs = words::rooms(adviser.odds().possible(Hazard::Wumpus), "or");
            format!("He is in {lairs}, so a {} cannot miss.", shot(advice))
        }
        Intent::FetchArrow => format!("Your arrow is in room {room}, and the way there is safe."),
        Intent::Explore if advice.first_step.is_none() => REACH_THE_BRAZIER.into(),
        Intent::Explore if advice.first_step != Some(room) => {
            format!("That leads to room {room}, which is safe and has something to tell.")
        }
        Intent::Explore => format!("Room {room} is safe, and has something to tell."),
        Intent::LongShot { chance: 0.0, .. } => {
            format!("{STUCK} A {} will miss, but may move him into reach.", shot(advice))
        }
        Intent::LongShot { chance, .. } => {
            format!("{STUCK} A {} hits {} of the time.", shot(advice), percent(chance))
        }
        Intent::Gamble => {
            let step = adviser.room_at_stake(advice);
            let risk = percent(adviser.risk(step));
            format!("{STUCK} Room {step} is the best gamble: it kills about {risk} of the time.")
        }
    }
}

/// "shot from 20 through 13 14".
fn shot(advice: &Advice) -> String {
    format!("shot from {} through {}", advice.room, flight(advice))
}

fn flight(advice: &Advice) -> String {
    list(advice.flight().unwrap_or_default().iter().copied())
}

/// A hint about the first of these that exists: a certain shot, the safe room that takes the least
/// thought, a shot that risks nothing, or the move with the least risk.
pub fn steps(notes: &Notes, adviser: &Adviser, tense: Tense) -> HintSteps {
    let mut advice = adviser.best();
    if advice.goal == Intent::Explore {
        advice = easiest_exploration(notes, adviser).unwrap_or(advice);
    }
    steps_to(advice, notes, adviser, tense)
}

/// The nearest room to explore that plain elimination clears, or else the one with the shortest
/// proof. Only rooms that can be reached through known ones count, as the rest need more proofs.
fn easiest_exploration(notes: &Notes, adviser: &Adviser) -> Option<Advice> {
    let mut choices: Vec<Advice> = adviser.explorations().collect();
    choices.retain(|choice| new_rooms_on_the_way(choice, notes, adviser).is_empty());

    let plainly_safe = notes.by_elimination().safe();
    if let Some(choice) = choices.iter().find(|choice| plainly_safe.contains(choice.room)) {
        return Some(choice.clone());
    }
    choices.into_iter().min_by_key(|choice| {
        prove(notes, Conclusion::Safe(choice.room)).map(|proof| proof.length())
    })
}

/// The rooms that you have to cross to follow the advice, in order.
fn rooms_on_the_way(advice: &Advice, adviser: &Adviser) -> Vec<Room> {
    let mut rooms = adviser.safe_path(advice);
    rooms.pop();
    rooms
}

/// Those of them that you have never been in.
fn new_rooms_on_the_way(advice: &Advice, notes: &Notes, adviser: &Adviser) -> Vec<Room> {
    let mut rooms = rooms_on_the_way(advice, adviser);
    rooms.retain(|&room| !notes.entered().contains(room));
    rooms
}

/// A hint about a move that is already chosen.
///
/// A safe move can be made from the hint alone. The hint names every room on the way, and proves
/// each room that you would enter for the first time.
pub fn steps_to(advice: Advice, notes: &Notes, adviser: &Adviser, tense: Tense) -> HintSteps {
    let mut explanation = Explanation { notes, tense, proofs: Vec::new(), lines: Vec::new() };
    let is_harmless = matches!(advice.goal, Intent::LongShot { .. })
        && adviser.harmless_shot().as_ref() == Some(&advice);
    let (room, is) = (advice.room, tense.is());
    let is_for_a_brazier = advice.goal == Intent::Explore && notes.drowned().contains(room);
    if is_for_a_brazier && room == notes.here() {
        let (has, drown) = (tense.pick("has", "had"), tense.pick("drown", "drowned"));
        return HintSteps {
            nudge: format!(
                "The room that you {} in {has} more to tell.",
                tense.pick("are", "were")
            ),
            pointer: format!("Its beasts {drown} its warnings."),
            chain: vec![how_to_calm(room, tense)],
            advice,
        };
    }

    match &advice.goal {
        Intent::CertainShot(flight) => {
            explanation.prove(Conclusion::WumpusIn(flight.iter().copied().collect()));
        }
        Intent::Explore | Intent::FetchArrow => explanation.prove(Conclusion::Safe(room)),
        Intent::LongShot { .. } | Intent::Gamble => {}
    }
    explanation.lines.push(conclusion(&advice, adviser, is_harmless, tense));

    let mut new_rooms = new_rooms_on_the_way(&advice, notes, adviser);
    if advice.flight().is_some() && !notes.entered().contains(room) {
        new_rooms.push(room);
    }
    for new_room in new_rooms {
        explanation.prove(Conclusion::Safe(new_room));
        explanation.lines.push(format!("So room {new_room} {is} safe."));
    }

    let way = rooms_on_the_way(&advice, adviser);
    if !way.is_empty() {
        let noun = if way.len() == 1 { "room" } else { "rooms" };
        let (leads, way) = (tense.pick("leads", "led"), words::series(way, "and"));
        explanation.lines.push(format!("A safe way to room {room} {leads} through {noun} {way}."));
    }
    if is_for_a_brazier {
        explanation.lines.push(how_to_calm(room, tense));
    }
    let mut nudge = nudge(&advice.goal, is_harmless, tense);
    let mut pointer = pointer(&explanation.proofs);
    if let Some(rule) = explanation.pit_rule_used() {
        nudge += &format!(" Finding it {} the {} rule.", tense.pick("takes", "took"), rule.name());
        pointer += &format!(" {}", rule.rule());
    }
    HintSteps { nudge, pointer, chain: explanation.lines, advice }
}

fn how_to_calm(room: Room, tense: Tense) -> String {
    let what_to_do = tense.pick(
        "To sense them, reach its brazier (*) or kill every beast.",
        "To sense them, you had to reach its brazier (*) or kill every beast.",
    );
    format!("Beasts {} the warnings of room {room}. {what_to_do}", tense.pick("drown", "drowned"))
}

/// The reasoning of a hint while it is being written. It may take several proofs.
struct Explanation<'a> {
    notes: &'a Notes,
    tense: Tense,
    proofs: Vec<Proof>,
    lines: Vec<String>,
}

impl Explanation<'_> {
    /// Adds the sentences of a proof, except for the steps that an earlier proof has made.
    fn prove(&mut self, conclusion: Conclusion) {
        let Some(proof) = prove(self.notes, conclusion) else { return };
        let is_told = |step: &Inference| self.proofs.iter().any(|told| told.chain.contains(step));
        let mut new_steps = proof.chain.clone();
        new_steps.retain(|step| !is_told(step));
        self.lines.extend(sentences(self.notes, &new_steps, self.tense));
        self.proofs.push(proof);
    }

    /// The cave's pit rule, if any step so far rests on it.
    fn pit_rule_used(&self) -> Option<Oddity> {
        let mut steps =
            self.proofs.iter().flat_map(|proof| &proof.chain).flat_map(Inference::parts);
        let is_used = steps.any(|step| step.reason.uses_the_pit_rule());
        if is_used { self.notes.oddities().pit_rule() } else { None }
    }
}

/// The first step of a hint, which names no room.
fn nudge(goal: &Intent, is_harmless: bool, tense: Tense) -> String {
    let is = tense.is();
    let nothing_safe = format!("No safe room {} more to tell", tense.pick("has", "had"));
    match goal {
        Intent::CertainShot(_) => format!("There {is} a shot that {} miss.", tense.cannot()),
        Intent::Explore => format!("There {is} a safe room with something to tell."),
        Intent::FetchArrow => format!("There {is} a safe way to your arrow."),
        _ if is_harmless => {
            let puts = tense.pick("puts", "put");
            format!("{nothing_safe}, but there {is} a shot that {puts} you in no danger.")
        }
        _ => format!("{nothing_safe}, and no shot {is} certain."),
    }
}

/// The second step of a hint: which clues and which rules the proofs use.
fn pointer(proofs: &[Proof]) -> String {
    if proofs.is_empty() {
        return "It comes down to the odds.".into();
    }
    let mut clues = Rooms::NONE;
    let mut reasons: Vec<&Reason> = Vec::new();
    for proof in proofs {
        clues = clues | proof.clues;
        reasons.extend(proof.chain.iter().flat_map(Inference::parts).map(|step| &step.reason));
    }

    let mut text = if clues.is_empty() {
        "Look at where you and your arrow have been.".to_owned()
    } else {
        format!("Look at what you sensed in {}.", words::rooms(clues, "and"))
    };
    if reasons.iter().any(|reason| matches!(reason, Reason::Counted { heard_in: None, .. })) {
        text += " Count: there are two pits and two colonies of bats.";
    }
    if reasons.iter().any(|reason| matches!(reason, Reason::Taken { .. })) {
        text += " A room holds only one hazard.";
    }
    if reasons.iter().any(|reason| reason.looks_back()) {
        text += " Think back to before the hazards moved.";
    }
    text
}

/// The sentence that names the move, once its proof has been given.
fn conclusion(advice: &Advice, adviser: &Adviser, is_harmless: bool, tense: Tense) -> String {
    let (room, is, cannot) = (advice.room, tense.is(), tense.cannot());
    let shot = format!("a shot from room {room} through {}", flight(advice));
    let hits = format!("{} {} of the time", tense.pick("hits", "hit"), percent(advice.chance()));
    match advice.goal {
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
            let room = adviser.room_at_stake(advice);
            let (kills, risk) = (tense.pick("kills", "killed"), percent(adviser.risk(room)));
            format!("The best gamble {is} room {room}, which {kills} about {risk} of the time.")
        }
    }
}

/// One sentence on whether a room is safe to step into, with the reason if it is a short one.
pub fn verdict(notes: &Notes, room: Room) -> String {
    let odds = notes.odds();
    let mut threats = Vec::new();
    for hazard in Hazard::ALL {
        if odds.is_certain(hazard, room) {
            let clues = warnings_pointing_to(notes, room, hazard);
            let given = match notes.oddities().pit_rule() {
                Some(rule) if hazard == Hazard::Pit => format!("with the {} rule, ", rule.name()),
                _ => String::new(),
            };
            let name = hazard.name();
            return format!("Room {room} holds {name}: {given}nothing else explains {clues}.");
        }
        if odds.possible(hazard).contains(room) {
            threats.push(hazard.name());
        }
    }
    if !threats.is_empty() {
        let names = words::series(threats, "or");
        return format!("Room {room} may hold {names}: nothing you have sensed rules that out.");
    }
    if notes.entered().contains(room) {
        return format!("Room {room} is still safe.");
    }

    // Only a hazard that a nearby warning points to needs to be explained away.
    let mut reasons = Vec::new();
    for hazard in Hazard::ALL {
        if rooms_in_range(notes, room, hazard).intersects(rooms_with_warning(notes, hazard)) {
            reasons.push(why_free_of(notes, room, hazard));
        }
    }
    reasons.dedup();
    if reasons.is_empty() {
        format!("Room {room} is safe.")
    } else {
        format!("Room {room} is safe: {}.", words::series(reasons, "and"))
    }
}

/// "room 3, next to it, has no draft".
fn why_free_of(notes: &Notes, room: Room, hazard: Hazard) -> String {
    let in_range = rooms_in_range(notes, room, hazard) & notes.current(hazard);
    let without_warning = in_range - rooms_with_warning(notes, hazard);
    let warning = warning_name(notes, hazard);
    match without_warning.iter().next() {
        Some(quiet) if notes.map().around(quiet).contains(room) => {
            format!("room {quiet}, next to it, has no {warning}")
        }
        Some(quiet) => format!("room {quiet}, two tunnels from it, has no {warning}"),
        None => format!("the {warning} comes from another room"),
    }
}

/// The warnings that point to `hazard` in `room`: "the draft in rooms 3 and 13".
pub fn warnings_pointing_to(notes: &Notes, room: Room, hazard: Hazard) -> String {
    let rooms = rooms_in_range(notes, room, hazard) & rooms_with_warning(notes, hazard);
    if rooms.is_empty() {
        "what you sensed elsewhere".into()
    } else {
        format!("the {} in {}", warning_name(notes, hazard), words::rooms(rooms, "and"))
    }
}

/// The rooms from which `hazard` would be sensed if it were in `room`.
fn rooms_in_range(notes: &Notes, room: Room, hazard: Hazard) -> Rooms {
    (Rooms::ALL - room).filter(|from| notes.within_sense(hazard, from).contains(room))
}

fn rooms_with_warning(notes: &Notes, hazard: Hazard) -> Rooms {
    Rooms::ALL.filter(|room| notes.sensed(room).is_some_and(|warnings| warnings.of(hazard)))
}

fn warning_name(notes: &Notes, hazard: Hazard) -> &'static str {
    let echoes = hazard != Hazard::Wumpus && notes.oddities().has(Oddity::Echo);
    if echoes { "echo" } else { hazard.sign() }
}
