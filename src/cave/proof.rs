//! Why a room is safe or a shot is certain, as a chain of small steps that a person can check.
//!
//! The odds say *that* something is proved. To say *why*, [`prove`] finds the fewest rooms whose
//! warnings still prove it, and then reasons from those alone, as a person would.

mod casebook;
mod inference;
mod reasoner;
#[cfg(test)]
mod tests;
mod trail;

pub use super::suspects::Culprit;
pub use inference::{Inference, Reason, Share, Witness};

use super::{Notes, Room, Rooms, Suspects};
use casebook::Casebook;
use reasoner::{Burden, argue};

/// Where many sets of clues are equally small, only so many are argued from.
const SETS_TRIED: usize = 8;

/// Something that the clues may prove.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conclusion {
    Safe(Room),
    /// The Wumpus is in one of these rooms.
    WumpusIn(Rooms),
}

/// Why a conclusion is true.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    /// A smallest set of rooms whose warnings prove it.
    pub clues: Rooms,
    /// Each step rests only on those warnings and on the steps before it.
    pub chain: Vec<Inference>,
}

impl Proof {
    /// The number of its steps, those within a supposition included.
    pub fn length(&self) -> usize {
        length(&self.chain)
    }
}

fn length(chain: &[Inference]) -> usize {
    chain.iter().flat_map(Inference::parts).count()
}

/// `None` if the notes do not prove the conclusion.
pub fn prove(notes: &Notes, conclusion: Conclusion) -> Option<Proof> {
    let (book, odds) = (Casebook::new(notes), notes.odds());
    let burden: Burden = match conclusion {
        Conclusion::Safe(room) => {
            Culprit::all(book.premises.echoes).iter().map(|&it| (it, room.into())).collect()
        }
        Conclusion::WumpusIn(lairs) => vec![(Culprit::Wumpus, !lairs)],
    };
    let is_open = |&(culprit, rooms): &(Culprit, Rooms)| {
        culprit.hazards().iter().any(|&hazard| odds.possible(hazard).meets(rooms))
    };
    if burden.iter().any(is_open) {
        return None;
    }

    let suspects = book.suspects();
    let (burden, by_history): (Burden, Burden) =
        burden.into_iter().partition(|part| is_met(&suspects, &[*part]));
    let names_lairs = matches!(conclusion, Conclusion::WumpusIn(_)) && by_history.is_empty();
    let sets = smallest_sets(&book, &burden);
    let argued = sets.iter().filter_map(|&clues| {
        Some(Proof { clues, chain: argue_briefly(book.heeding(clues), &burden, names_lairs)? })
    });
    let mut proof = argued.min_by_key(Proof::length).unwrap_or_else(|| {
        // Argue what can be argued, and own up to the rest.
        let (clues, book) = (sets[0], book.heeding(sets[0]));
        let part = |&part: &(Culprit, Rooms)| {
            argue(&book, &vec![part], false)
                .unwrap_or_else(|| vec![bare(part, Reason::EveryLayout)])
        };
        Proof { clues, chain: burden.iter().flat_map(part).collect() }
    });
    if let Conclusion::Safe(room) = conclusion {
        let stood = burden.iter().filter(|part| is_met(&book.start, &[**part]));
        proof.chain.splice(..0, stood.map(|&it| bare(it, Reason::Unnoticed(Witness::Stood(room)))));
    }
    proof.chain.extend(by_history.into_iter().map(|part| bare(part, Reason::EveryHistory)));
    Some(proof)
}

fn bare((culprit, rooms): (Culprit, Rooms), reason: Reason) -> Inference {
    Inference { culprit, rooms, reason }
}

fn is_met(suspects: &Suspects, burden: &[(Culprit, Rooms)]) -> bool {
    burden.iter().all(|&(culprit, rooms)| !suspects.of(culprit).meets(rooms))
}

/// Some of the smallest sets of rooms whose warnings meet the burden. The whole book must meet it.
fn smallest_sets(book: &Casebook, burden: &Burden) -> Vec<Rooms> {
    let suffices = |rooms: &Rooms| is_met(&book.heeding(*rooms).suspects(), burden);
    let all = book.clue_rooms();
    let essential = all.those(|room| !suffices(&(all - room)));
    let mut sets = vec![essential];
    while !sets.is_empty() {
        let enough: Vec<Rooms> = sets.iter().copied().filter(suffices).take(SETS_TRIED).collect();
        if !enough.is_empty() {
            return enough;
        }
        // Adding only rooms above those added before makes each larger set once.
        let larger = |set: Rooms| {
            let highest = (set - essential).iter().last();
            (all - set).iter().filter(move |&it| Some(it) > highest).map(move |it| set | it)
        };
        sets = sets.into_iter().flat_map(larger).collect();
    }
    vec![all]
}

/// Argues, and then does without each piece of testimony that does not shorten the chain.
fn argue_briefly(mut book: Casebook, burden: &Burden, names_lairs: bool) -> Option<Vec<Inference>> {
    let mut best = argue(&book, burden, names_lairs)?;
    for at in (0..book.testimony.len()).rev() {
        let left_out = book.testimony.remove(at);
        let chain = is_met(&book.suspects(), burden).then(|| argue(&book, burden, names_lairs));
        match chain.flatten().filter(|chain| length(chain) <= length(&best)) {
            Some(chain) => best = chain,
            None => book.testimony.insert(at, left_out),
        }
    }
    Some(best)
}
