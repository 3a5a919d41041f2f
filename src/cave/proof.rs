//! Why a room is safe or a shot is certain, as a chain of small steps that a person can check.
//!
//! The odds say *that* something is proved. To say *why*, [`prove`] works in three stages:
//!
//! 1. It collects the `Evidence` that still holds, now that the Wumpus or the bats may have moved.
//! 2. It finds the fewest rooms whose warnings are enough.
//! 3. It has the `reasoner` argue from those warnings alone, and keeps the shortest argument.

mod reasoner;
mod steps;
#[cfg(test)]
mod tests;

pub use super::elimination::Threat;
pub use steps::{AtLeast, Inference, Reason, Source};

use super::elimination::Assumptions;
use super::{Notes, PossibleRooms, Room, Rooms};
use reasoner::argue;
use steps::{Evidence, Exclusion};

/// When many sets of rooms are equally small, only this many are tried.
const SETS_TRIED: usize = 8;

/// Something that the clues may prove.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conclusion {
    Safe(Room),
    /// The Wumpus is in one of these rooms.
    WumpusIn(Rooms),
}

impl Conclusion {
    /// What has to be ruled out for this to be true.
    fn exclusions(self, assumptions: Assumptions) -> Vec<Exclusion> {
        match self {
            Conclusion::Safe(room) => {
                let threats = Threat::all(assumptions.echoes).iter();
                threats.map(|&threat| Exclusion { threat, rooms: room.into() }).collect()
            }
            Conclusion::WumpusIn(lairs) => {
                vec![Exclusion { threat: Threat::Wumpus, rooms: !lairs }]
            }
        }
    }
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
    /// The number of its steps, including those within a supposition.
    pub fn length(&self) -> usize {
        length(&self.chain)
    }
}

fn length(chain: &[Inference]) -> usize {
    chain.iter().flat_map(Inference::parts).count()
}

/// `None` if the notes do not prove the conclusion.
pub fn prove(notes: &Notes, conclusion: Conclusion) -> Option<Proof> {
    let (evidence, odds) = (Evidence::new(notes), notes.odds());
    let exclusions = conclusion.exclusions(evidence.assumptions);
    for Exclusion { threat, rooms } in &exclusions {
        if threat.hazards().iter().any(|&hazard| odds.possible(hazard).intersects(*rooms)) {
            return None;
        }
    }

    // The odds also use clues that are out of date, so they may know more than the evidence shows.
    let suspects = evidence.suspects();
    let (to_argue, need_old_clues): (Vec<Exclusion>, Vec<Exclusion>) =
        exclusions.into_iter().partition(|exclusion| exclusion.holds_in(&suspects));
    let names_lairs = matches!(conclusion, Conclusion::WumpusIn(_)) && need_old_clues.is_empty();
    let argument = shortest_argument(&evidence, &to_argue, names_lairs);

    let mut chain = Vec::new();
    if let Conclusion::Safe(room) = conclusion {
        for exclusion in to_argue {
            if exclusion.holds_in(&evidence.start) {
                chain.push(exclusion.because(Reason::Unnoticed(Source::Stood(room))));
            }
        }
    }
    chain.extend(argument.chain);
    for exclusion in need_old_clues {
        chain.push(exclusion.because(Reason::EveryHistory));
    }
    Some(Proof { clues: argument.clues, chain })
}

fn shortest_argument(evidence: &Evidence, to_argue: &[Exclusion], names_lairs: bool) -> Proof {
    let sets = smallest_sets(evidence, to_argue);
    let mut proofs = Vec::new();
    for &clues in &sets {
        if let Some(chain) = argue_briefly(evidence.only_from(clues), to_argue, names_lairs) {
            proofs.push(Proof { clues, chain });
        }
    }
    if let Some(shortest) = proofs.into_iter().min_by_key(Proof::length) {
        return shortest;
    }

    // No argument covers it all. Argue each part that can be argued, and say so of the others.
    let clues = sets[0];
    let evidence = evidence.only_from(clues);
    let mut chain = Vec::new();
    for &exclusion in to_argue {
        match argue(&evidence, &[exclusion], false) {
            Some(steps) => chain.extend(steps),
            None => chain.push(exclusion.because(Reason::EveryLayout)),
        }
    }
    Proof { clues, chain }
}

fn all_hold(exclusions: &[Exclusion], suspects: &PossibleRooms) -> bool {
    exclusions.iter().all(|exclusion| exclusion.holds_in(suspects))
}

/// Some of the smallest sets of rooms whose warnings are enough. All the evidence must be enough.
///
/// It starts from the rooms that no proof can do without, and adds one more room in each round.
fn smallest_sets(evidence: &Evidence, to_argue: &[Exclusion]) -> Vec<Rooms> {
    let is_enough = |rooms: Rooms| all_hold(to_argue, &evidence.only_from(rooms).suspects());
    let all = evidence.clue_rooms();
    let essential = all.filter(|room| !is_enough(all - room));

    let mut sets = vec![essential];
    while !sets.is_empty() {
        let enough: Vec<Rooms> =
            sets.iter().copied().filter(|&set| is_enough(set)).take(SETS_TRIED).collect();
        if !enough.is_empty() {
            return enough;
        }
        let mut larger_sets = Vec::new();
        for set in sets {
            // Rooms are added in ascending order, so that no set is made twice.
            let last_added = (set - essential).iter().last();
            for room in (all - set).iter() {
                if last_added.is_none_or(|last| room > last) {
                    larger_sets.push(set | room);
                }
            }
        }
        sets = larger_sets;
    }
    vec![all]
}

/// Argues, and then tries again without each observation in turn. One that does not make the
/// argument shorter stays out.
fn argue_briefly(
    mut evidence: Evidence,
    to_argue: &[Exclusion],
    names_lairs: bool,
) -> Option<Vec<Inference>> {
    let mut best = argue(&evidence, to_argue, names_lairs)?;
    for index in (0..evidence.observations.len()).rev() {
        let left_out = evidence.observations.remove(index);
        let mut without_it = None;
        if all_hold(to_argue, &evidence.suspects()) {
            without_it = argue(&evidence, to_argue, names_lairs);
        }
        match without_it {
            Some(chain) if length(&chain) <= length(&best) => best = chain,
            _ => evidence.observations.insert(index, left_out),
        }
    }
    Some(best)
}
