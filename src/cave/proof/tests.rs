//! Replays each proof step by step, as a reader would who trusts nothing but the notes.

use super::steps::Observation;
use super::*;
use crate::cave::tests::{
    careful_play, obeys, thinks_with_a_pit_rule, three_drafts, wander, wander_among_dens,
};
use crate::cave::{Cave, Hazard};
use crate::testing::cases;

/// What the reader has accepted so far.
#[derive(Clone)]
struct Reader<'a> {
    notes: &'a Notes,
    evidence: &'a Evidence,
    open: [Rooms; 4],
    placed: Vec<(Threat, AtLeast)>,
}

impl Reader<'_> {
    /// The rooms that a source speaks of, with the least and the most that it says they hold.
    fn said(&self, source: Source, threat: Threat) -> (Rooms, usize, usize) {
        if let Source::Stood(room) = source {
            return (Rooms::from(room) - self.evidence.start.of(threat), 0, 0);
        }
        let mut observations = self.evidence.observations.iter();
        let found = observations.rfind(|seen| (seen.source, seen.fact.threat) == (source, threat));
        let fact = found.expect("the source is one of the proof's clues").fact;
        (fact.rooms, fact.least, fact.most)
    }

    fn knows(&self, threat: Threat, AtLeast { rooms, count }: AtLeast) -> bool {
        let implies = |known: &AtLeast| known.count >= count + (known.rooms - rooms).len();
        self.placed.iter().any(|(of, known)| *of == threat && implies(known))
    }

    /// The rooms that the pit rule lets the other pit be in, if one is in any of `first`.
    fn allowed_by(&self, first: Rooms) -> Rooms {
        let fit = |pits| obeys(self.notes.map(), self.notes.oddities(), pits);
        Rooms::ALL.filter(|other| (first - other).iter().any(|pit| fit(Rooms::from(pit) | other)))
    }

    /// Panics unless the step follows. Returns whether it is a contradiction.
    fn accept(&mut self, step: &Inference) -> bool {
        let Inference { threat, rooms, .. } = *step;
        let (open, within) = (self.open[threat as usize], |a: Rooms, b: Rooms| (a - b).is_empty());
        let mut is_contradiction = step.count().is_some_and(|count| rooms.len() < count);
        let follows = match &step.reason {
            Reason::Unnoticed(source) => {
                matches!(self.said(*source, threat), (heard, _, 0) if within(rooms, heard))
            }
            Reason::OutOfReach(source) => {
                let (reach, least, _) = self.said(*source, threat);
                least == threat.total() && !reach.intersects(rooms)
            }
            Reason::Traced { sources, count } => {
                let said = || sources.iter().map(|&source| self.said(source, threat));
                said().fold(open, |left, (heard, ..)| left & heard) == rooms
                    && said().all(|(_, least, _)| least == *count)
                    && (sources.len() == 1 || *count == threat.total())
            }
            Reason::Surplus { loud, soft, count } => {
                let [loud, soft] =
                    [loud, soft].map(|&room| self.said(Source::Sensed(room), threat));
                (loud.0 - soft.0) & open == rooms && loud.1 == soft.2 + count
            }
            Reason::Counted { heard_in, total, groups } => {
                let whole = heard_in.map(|room| self.said(Source::Sensed(room), threat));
                let (mut rest, _, most) = whole.unwrap_or((Rooms::ALL, 0, threat.total()));
                for &group in groups {
                    assert!(self.knows(threat, group) && within(group.rooms, rest), "{step:?}");
                    rest = rest - group.rooms;
                }
                let sum: usize = groups.iter().map(|group| group.count).sum();
                is_contradiction = sum > most;
                *total == most && sum >= most && within(rooms, rest)
            }
            Reason::Taken { by, full } => {
                let holds = |other, count| self.knows(other, AtLeast { rooms: *full, count });
                let held = |&other: &Threat| (1..=4).filter(|&count| holds(other, count)).count();
                let involves_him = threat == Threat::Wumpus || by.contains(&Threat::Wumpus);
                by.iter().map(held).sum::<usize>() >= full.len()
                    && (within(rooms, *full) && !by.contains(&threat))
                    && (self.evidence.assumptions.wumpus_is_alone || !involves_him)
            }
            &Reason::OtherPit { first } => {
                threat == Threat::Pit
                    && self.knows(threat, AtLeast { rooms: first, count: 1 })
                    && self.allowed_by(first) & open == rooms
            }
            Reason::Unpaired { needed } => {
                // The wording blames either the groups or the crossed-off rooms, so one must do.
                let mut left = if needed.is_empty() { open } else { Rooms::ALL };
                for &group in needed {
                    assert!(self.knows(threat, AtLeast { rooms: group, count: 1 }), "{step:?}");
                    assert!(!group.intersects(rooms), "{step:?}");
                    left = left & group;
                }
                threat == Threat::Pit
                    && rooms.len() == 1
                    && !left.intersects(self.allowed_by(rooms))
            }
            Reason::Supposed(steps) => {
                let mut reader = self.clone();
                reader.placed.push((threat, AtLeast { rooms, count: 1 }));
                rooms.len() == 1 && steps.iter().fold(false, |_, step| reader.accept(step))
            }
            Reason::EveryLayout => !self.evidence.suspects().of(threat).intersects(rooms),
            Reason::EveryHistory => {
                let has_moved = !self.evidence.assumptions.wumpus_is_alone;
                let possible =
                    |&hazard: &Hazard| self.notes.odds().possible(hazard).intersects(rooms);
                has_moved && !threat.hazards().iter().any(possible)
            }
        };
        assert!(follows, "{step:?}");
        match step.count() {
            Some(count) => self.placed.push((threat, AtLeast { rooms, count })),
            None => self.open[threat as usize] = open - rooms,
        }
        is_contradiction
    }
}

/// Checks the proofs of all that is worth claiming in this cave, and returns them.
fn check(cave: &Cave) -> Vec<Proof> {
    let (notes, odds) = (cave.notes(), cave.notes().odds());
    let whole = Evidence::new(notes);
    for Observation { source, fact } in &whole.observations {
        let truth =
            fact.threat.hazards().iter().flat_map(|&hazard| cave.hazards().of(hazard).iter());
        let count = truth.filter(|&room| fact.rooms.contains(room)).count();
        assert!((fact.least..=fact.most).contains(&count), "{source:?}: {fact:?}");
    }
    let lairs = odds.possible(Hazard::Wumpus);
    let rooms = (notes.map().around_any(notes.entered()) - notes.up_to_date()).iter();
    let conclusions = rooms
        .map(Conclusion::Safe)
        .chain((lairs.len() <= 3).then_some(Conclusion::WumpusIn(lairs)));
    let checked = conclusions.filter_map(|conclusion| {
        let proof = prove(notes, conclusion);
        let is_true = !matches!(conclusion, Conclusion::Safe(room) if !odds.safe().contains(room));
        assert_eq!(proof.is_some(), is_true, "{conclusion:?}");
        let proof = proof?;
        let evidence = whole.only_from(proof.clues);
        use Threat::*;
        let open = [Wumpus, Pit, Bats, PitOrBats].map(|threat| evidence.start.of(threat));
        let mut reader = Reader { notes, evidence: &evidence, open, placed: Vec::new() };
        assert!(proof.chain.iter().all(|step| !reader.accept(step)), "{proof:?}");
        for step in &proof.chain {
            let held =
                step.threat.hazards().iter().flat_map(|&hazard| cave.hazards().of(hazard).iter());
            let count = held.filter(|&room| step.rooms.contains(room)).count();
            assert!(step.count().map_or(count == 0, |least| count >= least), "untrue: {step:?}");
        }
        let threats = Threat::all(evidence.assumptions.echoes);
        let is_shown = match conclusion {
            Conclusion::Safe(room) => {
                threats.iter().all(|&threat| !reader.open[threat as usize].contains(room))
            }
            Conclusion::WumpusIn(rooms) => {
                reader.knows(Wumpus, AtLeast { rooms, count: 1 })
                    || (reader.open[0] - rooms).is_empty()
            }
        };
        assert!(is_shown, "{conclusion:?} by {proof:?}");
        Some(proof)
    });
    checked.collect()
}

fn share_with(proofs: &[Proof], test: fn(&Reason) -> bool) -> f64 {
    let passes = |proof: &&Proof| proof.chain.iter().any(|step| test(&step.reason));
    proofs.iter().filter(passes).count() as f64 / proofs.len() as f64
}

#[test]
fn every_step_of_a_think_follows_and_nearly_every_think_has_steps() {
    let is_stuck = |cave: &Cave| {
        let notes = cave.notes();
        !(notes.by_elimination().safe() - notes.visited())
            .intersects(notes.map().around_any(notes.visited()))
    };
    let caves =
        (0..cases(120, 1000)).flat_map(careful_play).chain([three_drafts()]).filter(is_stuck);
    let proofs: Vec<Proof> = caves.flat_map(|cave| check(&cave)).collect();
    assert!(proofs.len() > cases(20, 200), "{}", proofs.len());
    assert!(share_with(&proofs, |reason| matches!(reason, Reason::Supposed(_))) > 0.0);
    assert!(share_with(&proofs, |reason| *reason == Reason::EveryLayout) < 0.02);
    assert_eq!(share_with(&proofs, |reason| *reason == Reason::EveryHistory), 0.0);
}

#[test]
fn every_step_still_follows_after_he_or_the_bats_have_moved() {
    let caves = (0..cases(16, 100)).flat_map(|seed| wander(seed).step_by(4));
    let proofs: Vec<Proof> = caves.flat_map(|cave| check(&cave)).collect();
    let by_history = share_with(&proofs, |reason| *reason == Reason::EveryHistory);
    assert!(proofs.len() > cases(30, 200) && by_history > 0.0 && by_history < 0.2, "{by_history}");
}

#[test]
fn every_think_with_a_pit_rule_has_steps_that_follow() {
    let caves = (0..cases(48, 2400)).flat_map(thinks_with_a_pit_rule);
    let proofs: Vec<Proof> = caves.flat_map(|cave| check(&cave)).collect();
    assert!(share_with(&proofs, Reason::uses_the_pit_rule) > 0.3);
    assert_eq!(share_with(&proofs, |reason| *reason == Reason::EveryLayout), 0.0);
    assert_eq!(share_with(&proofs, |reason| *reason == Reason::EveryHistory), 0.0);
}

#[test]
fn every_step_follows_among_drowned_rooms_while_he_and_the_bats_move() {
    let caves = (0..cases(12, 240)).flat_map(|seed| wander_among_dens(seed).into_iter().step_by(4));
    let proofs: Vec<Proof> = caves.flat_map(|cave| check(&cave)).collect();
    assert!(proofs.len() > cases(30, 600), "{}", proofs.len());
    assert!(share_with(&proofs, |reason| *reason == Reason::EveryHistory) < 0.2);
}

#[test]
fn no_fewer_rooms_prove_it() {
    for cave in (0..24).filter_map(|seed| careful_play(seed).take(9).last()) {
        let (notes, evidence) = (cave.notes(), Evidence::new(cave.notes()));
        let visited = notes.visited().to_vec();
        let subset = |bits: u32| (0..visited.len()).filter(move |at| bits >> at & 1 == 1);
        let subsets =
            (0..1 << visited.len()).map(|bits| subset(bits).map(|at| visited[at]).collect());
        let safe_by: Vec<(Rooms, Rooms)> =
            subsets.map(|rooms| (rooms, evidence.only_from(rooms).suspects().safe())).collect();
        for room in (notes.odds().safe() - notes.visited()).iter() {
            let fewest = safe_by
                .iter()
                .filter(|(_, safe)| safe.contains(room))
                .map(|(clues, _)| clues.len())
                .min();
            assert_eq!(prove(notes, Conclusion::Safe(room)).map(|proof| proof.clues.len()), fewest);
        }
    }
}
