//! The steps that a cave's pit rule adds to an argument. Without such a rule there are none.

use super::{LoggedStep, Placement, Reasoner, Support, steps_behind};
use crate::cave::Rooms;
use crate::cave::proof::{AtLeast, Reason, Threat};

impl Reasoner<'_> {
    /// For each placement of one pit, where the rule then puts the other.
    pub(super) fn other_pits(&mut self, placements: &[Placement]) -> Vec<Placement> {
        let Some(pairs) = self.evidence.assumptions.pit_pairs else { return Vec::new() };
        let mut others = Vec::new();
        for placement in single_pits(placements) {
            let first = placement.group.rooms;
            let allowed = pairs.other_pit(first);
            let rooms = allowed & self.open(Threat::Pit);
            // That no room is left for it is better told by `steps_by_pit_rule`.
            if rooms.is_empty() {
                continue;
            }
            let mut supports = steps_behind(&[placement]);
            supports.extend(self.steps_that_cleared(Threat::Pit, allowed));
            let step = LoggedStep::new(Threat::Pit, rooms, Reason::OtherPit { first }, supports);
            let step = Some(self.log.add(step));
            others.push(Placement {
                threat: Threat::Pit,
                group: AtLeast { rooms, count: 1 },
                step,
            });
        }
        others
    }

    /// The third rule: a room has no pit if that would leave no room for the other one.
    pub(super) fn steps_by_pit_rule(&self, placements: &[Placement]) -> Vec<LoggedStep> {
        let Some(pairs) = self.evidence.assumptions.pit_pairs else { return Vec::new() };
        let (open, placed) = (self.open(Threat::Pit), single_pits(placements));
        let mut steps = Vec::new();
        for room in open.iter() {
            let mut rule_out = |needed: Vec<Rooms>, supports: Vec<Support>| {
                let reason = Reason::Unpaired { needed };
                steps.push(LoggedStep::new(Threat::Pit, room.into(), reason, supports));
            };
            let allowed = pairs.other_pit(room.into());
            if !allowed.intersects(open) {
                rule_out(Vec::new(), self.steps_that_cleared(Threat::Pit, allowed));
            }

            // What a pit in this room would not explain is left to the other one.
            let mut unexplained = placed.clone();
            unexplained.retain(|placement| !placement.group.rooms.contains(room));
            if let Some(needed) = too_much_for_one_pit(allowed, &unexplained) {
                let groups = needed.iter().map(|placement| placement.group.rooms).collect();
                rule_out(groups, steps_behind(&needed));
            }
        }
        steps
    }
}

/// The placements which say that one pit is among some rooms.
fn single_pits(placements: &[Placement]) -> Vec<Placement> {
    let mut pits = placements.to_vec();
    pits.retain(|Placement { threat, group, .. }| *threat == Threat::Pit && group.count == 1);
    pits
}

/// A few of the `placements` that no one pit among the `allowed` rooms fits all of, if there are
/// any. Each time it takes the one that leaves the fewest rooms.
fn too_much_for_one_pit(mut allowed: Rooms, placements: &[Placement]) -> Option<Vec<Placement>> {
    let mut chosen = Vec::new();
    while !allowed.is_empty() {
        let left_by = |placement: &Placement| allowed & placement.group.rooms;
        let best = placements.iter().min_by_key(|placement| left_by(placement).len())?;
        if left_by(best) == allowed {
            return None;
        }
        allowed = left_by(best);
        chosen.push(*best);
    }
    Some(chosen)
}
