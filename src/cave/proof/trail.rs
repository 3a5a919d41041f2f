//! Every step that a reasoner has taken, and which earlier ones each rests on.

use super::inference::{Inference, Reason};
use crate::cave::Rooms;

/// An earlier step, by its index, and the rooms that it is needed for.
pub type Support = (usize, Rooms);

/// The steps taken so far, most of which will turn out not to be needed.
#[derive(Default)]
pub struct Trail(Vec<(Inference, Vec<Support>)>);

impl Trail {
    /// Returns the step's index. A step that was taken before keeps its old one.
    pub fn add(&mut self, step: Inference, supports: Vec<Support>) -> usize {
        self.0.iter().position(|(old, _)| *old == step).unwrap_or_else(|| {
            self.0.push((step, supports));
            self.0.len() - 1
        })
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The steps that `ends` need, each after its own supports and naming only the rooms needed.
    pub fn chain(&self, ends: &[Support]) -> Vec<Inference> {
        self.needed(ends, 0).into_iter().map(|it| self.trimmed(it)).collect()
    }

    /// Takes back the steps from `start` on, which were made under a supposition. Returns those
    /// that led to `end`, and the earlier steps that they rest on.
    pub fn take_back(
        &mut self,
        start: usize,
        end: Option<usize>,
    ) -> (Vec<Inference>, Vec<Support>) {
        let needed = self.needed(&Vec::from_iter(end.map(|it| (it, Rooms::ALL))), start);
        let (earlier, own): (Vec<_>, Vec<_>) = needed.into_iter().partition(|it| it.0 < start);
        let own = own.into_iter().map(|it| self.trimmed(it)).collect();
        self.0.truncate(start);
        (own, earlier)
    }

    /// Looks behind only the steps from `start` on.
    fn needed(&self, ends: &[Support], start: usize) -> Vec<Support> {
        let mut needed = Vec::new();
        ends.iter().for_each(|&end| self.need(end, start, &mut needed));
        needed
    }

    fn need(&self, (index, rooms): Support, start: usize, needed: &mut Vec<Support>) {
        if let Some(known) = needed.iter_mut().find(|it| it.0 == index) {
            known.1 = known.1 | rooms;
            return;
        }
        if index >= start {
            self.0[index].1.iter().for_each(|&support| self.need(support, start, needed));
        }
        needed.push((index, rooms));
    }

    fn trimmed(&self, (index, rooms): Support) -> Inference {
        let step = self.0[index].0.clone();
        let clears = step.count().is_none() && !matches!(step.reason, Reason::Supposed(_));
        Inference { rooms: if clears { step.rooms & rooms } else { step.rooms }, ..step }
    }
}
