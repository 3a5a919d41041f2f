//! Replays each proof step by step, as a reader would who trusts nothing but the notes.

use super::*;
use crate::cave::tests::{careful_play, three_drafts, wander};
use crate::cave::{Cave, Hazard};

/// What the reader has accepted so far.
#[derive(Clone)]
struct Reader<'a> {
    notes: &'a Notes,
    book: &'a Casebook,
    open: [Rooms; 4],
    placed: Vec<(Culprit, Share)>,
}

impl Reader<'_> {
    /// The rooms that a witness speaks of, with the least and the most that it says they hold.
    fn said(&self, witness: Witness, culprit: Culprit) -> (Rooms, usize, usize) {
        if let Witness::Stood(room) = witness {
            return (Rooms::from(room) - self.book.start.of(culprit), 0, 0);
        }
        let mut testimony = self.book.testimony.iter();
        let found = testimony.rfind(|it| (it.witness, it.fact.culprit) == (witness, culprit));
        let fact = found.expect("the witness is one of the proof's clues").fact;
        (fact.rooms, fact.least, fact.most)
    }

    fn knows(&self, culprit: Culprit, Share { rooms, count }: Share) -> bool {
        let implies = |known: &Share| known.count >= count + (known.rooms - rooms).len();
        self.placed.iter().any(|(of, known)| *of == culprit && implies(known))
    }

    /// Panics unless the step follows. Returns whether it is a contradiction.
    fn accept(&mut self, step: &Inference) -> bool {
        let Inference { culprit, rooms, .. } = *step;
        let (open, within) = (self.open[culprit as usize], |a: Rooms, b: Rooms| (a - b).is_empty());
        let mut is_clash = step.count().is_some_and(|count| rooms.len() < count);
        let follows = match &step.reason {
            Reason::Unnoticed(witness) => {
                matches!(self.said(*witness, culprit), (heard, _, 0) if within(rooms, heard))
            }
            Reason::OutOfReach(witness) => {
                let (reach, least, _) = self.said(*witness, culprit);
                least == culprit.total() && !reach.meets(rooms)
            }
            Reason::Traced { witnesses, count } => {
                let said = || witnesses.iter().map(|&it| self.said(it, culprit));
                said().fold(open, |left, it| left & it.0) == rooms
                    && said().all(|it| it.1 == *count)
                    && (witnesses.len() == 1 || *count == culprit.total())
            }
            Reason::Surplus { loud, soft, count } => {
                let [loud, soft] = [loud, soft].map(|&it| self.said(Witness::Sensed(it), culprit));
                (loud.0 - soft.0) & open == rooms && loud.1 == soft.2 + count
            }
            Reason::Counted { heard_in, total, shares } => {
                let whole = heard_in.map(|room| self.said(Witness::Sensed(room), culprit));
                let (mut rest, _, most) = whole.unwrap_or((Rooms::ALL, 0, culprit.total()));
                for &share in shares {
                    assert!(self.knows(culprit, share) && within(share.rooms, rest), "{step:?}");
                    rest = rest - share.rooms;
                }
                let sum: usize = shares.iter().map(|it| it.count).sum();
                is_clash = sum > most;
                *total == most && sum >= most && within(rooms, rest)
            }
            Reason::Taken { by, full } => {
                let holds = |it, count| self.knows(it, Share { rooms: *full, count });
                let held = |&it: &Culprit| (1..=4).filter(|&count| holds(it, count)).count();
                let involves_him = culprit == Culprit::Wumpus || by.contains(&Culprit::Wumpus);
                by.iter().map(held).sum::<usize>() >= full.len()
                    && (within(rooms, *full) && !by.contains(&culprit))
                    && (self.book.premises.wumpus_is_alone || !involves_him)
            }
            Reason::Supposed(steps) => {
                let mut reader = self.clone();
                reader.placed.push((culprit, Share { rooms, count: 1 }));
                rooms.len() == 1 && steps.iter().fold(false, |_, it| reader.accept(it))
            }
            Reason::EveryLayout => !self.book.suspects().of(culprit).meets(rooms),
            Reason::EveryHistory => {
                let has_moved = !self.book.premises.wumpus_is_alone;
                let possible = |&it: &Hazard| self.notes.odds().possible(it).meets(rooms);
                has_moved && !culprit.hazards().iter().any(possible)
            }
        };
        assert!(follows, "{step:?}");
        match step.count() {
            Some(count) => self.placed.push((culprit, Share { rooms, count })),
            None => self.open[culprit as usize] = open - rooms,
        }
        is_clash
    }
}

/// Checks the proofs of all that is worth claiming in this cave, and returns them.
fn check(cave: &Cave) -> Vec<Proof> {
    let (notes, odds) = (cave.notes(), cave.notes().odds());
    let whole = Casebook::new(notes);
    for it in &whole.testimony {
        let truth = it.fact.culprit.hazards().iter().flat_map(|&it| cave.hazards().of(it).iter());
        let count = truth.filter(|&room| it.fact.rooms.contains(room)).count();
        assert!((it.fact.least..=it.fact.most).contains(&count), "{it:?}");
    }
    let lairs = odds.possible(Hazard::Wumpus);
    let rooms = (notes.map().around_any(notes.visited()) - notes.up_to_date()).iter();
    let conclusions = rooms
        .map(Conclusion::Safe)
        .chain((lairs.len() <= 3).then_some(Conclusion::WumpusIn(lairs)));
    let checked = conclusions.filter_map(|conclusion| {
        let proof = prove(notes, conclusion);
        let is_true = !matches!(conclusion, Conclusion::Safe(room) if !odds.safe().contains(room));
        assert_eq!(proof.is_some(), is_true, "{conclusion:?}");
        let (proof, book) = proof.map(|it| (it.clone(), whole.heeding(it.clues)))?;
        use Culprit::*;
        let open = [Wumpus, Pit, Bats, PitOrBats].map(|it| book.start.of(it));
        let mut reader = Reader { notes, book: &book, open, placed: Vec::new() };
        assert!(proof.chain.iter().all(|step| !reader.accept(step)), "{proof:?}");
        let culprits = Culprit::all(book.premises.echoes);
        let is_shown = match conclusion {
            Conclusion::Safe(room) => {
                culprits.iter().all(|&it| !reader.open[it as usize].contains(room))
            }
            Conclusion::WumpusIn(rooms) => {
                reader.knows(Wumpus, Share { rooms, count: 1 })
                    || (reader.open[0] - rooms).is_empty()
            }
        };
        assert!(is_shown, "{conclusion:?} by {proof:?}");
        Some(proof)
    });
    checked.collect()
}

fn share_with(proofs: &[Proof], is_it: fn(&Reason) -> bool) -> f64 {
    let has_it = |proof: &&Proof| proof.chain.iter().any(|step| is_it(&step.reason));
    proofs.iter().filter(has_it).count() as f64 / proofs.len() as f64
}

#[test]
fn every_step_of_a_think_follows_and_nearly_every_think_has_steps() {
    let is_stuck = |cave: &Cave| {
        let notes = cave.notes();
        !(notes.plain().safe() - notes.visited()).meets(notes.map().around_any(notes.visited()))
    };
    let caves = (0..1000).flat_map(careful_play).chain([three_drafts()]).filter(is_stuck);
    let proofs: Vec<Proof> = caves.flat_map(|cave| check(&cave)).collect();
    assert!(proofs.len() > 200, "{}", proofs.len());
    assert!(share_with(&proofs, |it| matches!(it, Reason::Supposed(_))) > 0.0);
    assert!(share_with(&proofs, |it| *it == Reason::EveryLayout) < 0.02);
    assert_eq!(share_with(&proofs, |it| *it == Reason::EveryHistory), 0.0);
}

#[test]
fn every_step_still_follows_after_he_or_the_bats_have_moved() {
    let caves = (0..100).flat_map(|seed| wander(seed).step_by(4));
    let proofs: Vec<Proof> = caves.flat_map(|cave| check(&cave)).collect();
    let by_history = share_with(&proofs, |it| *it == Reason::EveryHistory);
    assert!(proofs.len() > 200 && by_history > 0.0 && by_history < 0.2, "{by_history}");
}

#[test]
fn no_fewer_rooms_prove_it() {
    for cave in (0..24).filter_map(|seed| careful_play(seed).take(9).last()) {
        let (notes, book) = (cave.notes(), Casebook::new(cave.notes()));
        let visited = notes.visited().to_vec();
        let subset = |bits: u32| (0..visited.len()).filter(move |at| bits >> at & 1 == 1);
        let subsets = (0..1 << visited.len()).map(|it| subset(it).map(|at| visited[at]).collect());
        let safe_by: Vec<(Rooms, Rooms)> =
            subsets.map(|rooms| (rooms, book.heeding(rooms).suspects().safe())).collect();
        for room in (notes.odds().safe() - notes.visited()).iter() {
            let fewest = safe_by.iter().filter(|it| it.1.contains(room)).map(|it| it.0.len()).min();
            assert_eq!(prove(notes, Conclusion::Safe(room)).map(|it| it.clues.len()), fewest);
        }
    }
}
