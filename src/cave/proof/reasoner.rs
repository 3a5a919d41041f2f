//! Argues from the evidence as a person would.
//!
//! First it crosses off the rooms that a missing warning rules out. Then it works in rounds. Each
//! round traces every warning to the rooms that could still cause it, and applies two rules:
//!
//! - A room that must hold one hazard holds no other.
//! - Once all the pits (or bats, or a room's echoes) are placed, there are none elsewhere.
//!
//! A cave with a pit rule adds a third, in `pit_rule`.
//!
//! When a round crosses nothing off, it supposes that a hazard is in a room, and looks for a
//! contradiction by the same rules. Every step goes into a [`StepLog`] with the earlier steps that
//! it rests on, so that at the end the steps which were not needed can be left out.

mod pit_rule;

use super::steps::{AtLeast, Evidence, Exclusion, Inference, Observation, Reason, Source};
use crate::cave::elimination::Threat;
use crate::cave::{PerRoom, Room, Rooms};

/// The steps that show all of `goals`. With `names_lairs`, the last says where the Wumpus can be.
pub fn argue(
    evidence: &Evidence,
    goals: &[Exclusion],
    names_lairs: bool,
) -> Option<Vec<Inference>> {
    let mut reasoner =
        Reasoner { evidence, log: StepLog::default(), cleared_by: Default::default() };
    reasoner.eliminate();
    while goals.iter().any(|goal| reasoner.open(goal.threat).intersects(goal.rooms)) {
        let placements = reasoner.placements();
        if reasoner.apply_rules(&placements) == Round::Stuck {
            let step = reasoner.best_supposition(&placements, goals)?;
            reasoner.clear(step);
        }
    }

    let mut last_steps = Vec::new();
    if names_lairs {
        last_steps.push(Support { step: reasoner.lairs().step?, rooms: Rooms::ALL });
    } else {
        for goal in goals {
            last_steps.extend(reasoner.steps_that_cleared(goal.threat, goal.rooms));
        }
    }
    // The easy parts were found first, and are told first.
    last_steps.sort_by_key(|support| support.step);
    Some(reasoner.log.chain(&last_steps))
}

struct Reasoner<'a> {
    evidence: &'a Evidence,
    log: StepLog,
    /// For each threat and room, the index of the step that crossed it off.
    cleared_by: [PerRoom<Option<usize>>; 4],
}

/// Some rooms that are known to hold a threat.
#[derive(Clone, Copy)]
struct Placement {
    threat: Threat,
    group: AtLeast,
    /// The index of the step that says so. `None` for what is being supposed.
    step: Option<usize>,
}

/// What came of applying the rules once.
#[derive(PartialEq)]
enum Round {
    CrossedOff,
    Stuck,
    /// The step with this index is a contradiction.
    Contradiction(usize),
}

impl Reasoner<'_> {
    /// The rooms where `threat` has not been crossed off.
    fn open(&self, threat: Threat) -> Rooms {
        self.evidence
            .start
            .of(threat)
            .filter(|room| self.cleared_by[threat as usize][room].is_none())
    }

    fn steps_that_cleared(&self, threat: Threat, rooms: Rooms) -> Vec<Support> {
        let mut supports = Vec::new();
        for room in rooms.iter() {
            if let Some(step) = self.cleared_by[threat as usize][room] {
                supports.push(Support { step, rooms: room.into() });
            }
        }
        supports
    }

    /// Takes a step that crosses rooms off. Returns false if they were all crossed off already.
    fn clear(&mut self, mut step: LoggedStep) -> bool {
        let threat = step.inference.threat;
        let rooms = step.inference.rooms & self.open(threat);
        if rooms.is_empty() {
            return false;
        }
        step.inference.rooms = rooms;
        let index = self.log.add(step);
        for room in rooms.iter() {
            self.cleared_by[threat as usize][room] = Some(index);
        }
        true
    }

    /// Plain elimination. A smell crosses off most of the cave at once, so smells come first.
    fn eliminate(&mut self) {
        for Observation { source, fact } in self.warnings(Threat::Wumpus) {
            let reason = Reason::OutOfReach(source);
            self.clear(LoggedStep::new(fact.threat, !fact.rooms, reason, Vec::new()));
        }
        for &Observation { source, fact } in &self.evidence.observations {
            if fact.most == 0 {
                let reason = Reason::Unnoticed(source);
                self.clear(LoggedStep::new(fact.threat, fact.rooms, reason, Vec::new()));
            }
        }
    }

    /// The observations which say that `threat` is near.
    fn warnings(&self, threat: Threat) -> Vec<Observation> {
        let mut warnings = self.evidence.observations.clone();
        warnings.retain(|warning| warning.fact.threat == threat && warning.fact.least > 0);
        warnings
    }

    /// Each room with echoes, with how many it has and the rooms that they can come from.
    fn echoes(&self) -> Vec<(Room, AtLeast)> {
        let mut echoes = Vec::new();
        for Observation { source, fact } in self.warnings(Threat::PitOrBats) {
            if let Source::Sensed(room) = source {
                echoes.push((room, AtLeast { rooms: fact.rooms, count: fact.least }));
            }
        }
        echoes
    }

    /// Takes a step that narrows `group` to the rooms that are not crossed off.
    fn place(&mut self, threat: Threat, group: AtLeast, reason: Reason) -> Placement {
        let rooms = group.rooms & self.open(threat);
        let supports = self.steps_that_cleared(threat, group.rooms);
        let step = self.log.add(LoggedStep::new(threat, rooms, reason, supports));
        Placement { threat, group: AtLeast { rooms, count: group.count }, step: Some(step) }
    }

    /// Follows these warnings to the rooms that they all point to.
    fn trace(&mut self, threat: Threat, warnings: &[Observation], count: usize) -> Placement {
        let mut rooms = Rooms::ALL;
        let mut sources = Vec::new();
        for warning in warnings {
            rooms = rooms & warning.fact.rooms;
            sources.push(warning.source);
        }
        self.place(threat, AtLeast { rooms, count }, Reason::Traced { sources, count })
    }

    /// Where the Wumpus can be.
    fn lairs(&mut self) -> Placement {
        self.trace(Threat::Wumpus, &self.warnings(Threat::Wumpus), 1)
    }

    /// All that the warnings now point to, the most precise first.
    fn placements(&mut self) -> Vec<Placement> {
        let mut placements = vec![self.lairs()];
        for &threat in Threat::all_but_the_wumpus(self.evidence.assumptions.echoes) {
            for warning in self.warnings(threat) {
                placements.push(self.trace(threat, &[warning], warning.fact.least));
            }
            // With so few rooms left for it, the cave's total is a clue by itself.
            if self.open(threat).len() <= threat.total() + 1 {
                placements.push(self.trace(threat, &[], threat.total()));
            }
        }

        // Where one room hears more echoes than another, the extra ones come from rooms of its own.
        let (echoes, open) = (self.echoes(), self.open(Threat::PitOrBats));
        for &(loud, more) in &echoes {
            for &(soft, fewer) in &echoes {
                let shared = more.rooms & fewer.rooms & open;
                if fewer.count < more.count && shared.len() > fewer.count {
                    let (rooms, count) = (more.rooms - fewer.rooms, more.count - fewer.count);
                    let reason = Reason::Surplus { loud, soft, count };
                    placements.push(self.place(
                        Threat::PitOrBats,
                        AtLeast { rooms, count },
                        reason,
                    ));
                }
            }
        }
        placements.sort_by_key(|Placement { group, .. }| {
            group.rooms.len() as isize - group.count as isize
        });
        placements
    }

    fn apply_rules(&mut self, placements: &[Placement]) -> Round {
        for &Placement { group, step, .. } in placements {
            match step {
                Some(step) if group.rooms.len() < group.count => return Round::Contradiction(step),
                _ => {}
            }
        }
        let mut steps = self.steps_by_pit_rule(placements);
        let placements = &[placements, &self.other_pits(placements)].concat();
        steps.extend(self.steps_by_counting(placements));
        steps.extend(self.steps_by_full_rooms(placements));
        steps.sort_by_key(|step| step.supports.len());
        if let Some(step) = steps.iter().find(|step| counts_too_many(&step.inference)) {
            return Round::Contradiction(self.log.add(step.clone()));
        }
        let mut round = Round::Stuck;
        for step in steps {
            if self.clear(step) {
                round = Round::CrossedOff;
            }
        }
        round
    }

    /// The first rule: rooms that one placement fills, or two of different threats, hold no other.
    fn steps_by_full_rooms(&self, placements: &[Placement]) -> Vec<LoggedStep> {
        let assumptions = self.evidence.assumptions;
        // Once he has moved, the Wumpus may share a room.
        let has_own_room = |threat| assumptions.wumpus_is_alone || threat != Threat::Wumpus;
        let mut placements = placements.to_vec();
        placements.retain(|placement| has_own_room(placement.threat));

        let mut choices: Vec<Vec<Placement>> = placements.iter().map(|&one| vec![one]).collect();
        for &first in &placements {
            for &second in &placements {
                if (first.threat as usize) < second.threat as usize {
                    choices.push(vec![first, second]);
                }
            }
        }

        let mut steps = Vec::new();
        for chosen in choices {
            let full = rooms_of(&chosen);
            let hazards: usize = chosen.iter().map(|placement| placement.group.count).sum();
            if full.len() != hazards {
                continue;
            }
            let by: Vec<Threat> = chosen.iter().map(|placement| placement.threat).collect();
            for &threat in Threat::all(assumptions.echoes) {
                if has_own_room(threat) && !by.contains(&threat) {
                    let reason = Reason::Taken { by: by.clone(), full };
                    steps.push(LoggedStep::new(threat, full, reason, steps_behind(&chosen)));
                }
            }
        }
        steps
    }

    /// The second rule: placements that add up to a known total leave none for the other rooms.
    fn steps_by_counting(&self, placements: &[Placement]) -> Vec<LoggedStep> {
        let mut totals = Vec::new();
        for (room, heard) in self.echoes() {
            totals.push((Threat::PitOrBats, Some(room), heard));
        }
        for &threat in Threat::all_but_the_wumpus(self.evidence.assumptions.echoes) {
            totals.push((threat, None, AtLeast { rooms: Rooms::ALL, count: threat.total() }));
        }

        let mut steps = Vec::new();
        for (threat, heard_in, whole) in totals {
            let mut placements = placements.to_vec();
            placements.retain(|placement| placement.threat == threat);
            for parts in ways_to_fill(whole, &placements) {
                let groups = parts.iter().map(|part| part.group).collect();
                let reason = Reason::Counted { heard_in, total: whole.count, groups };
                let other_rooms = whole.rooms - rooms_of(&parts);
                steps.push(LoggedStep::new(threat, other_rooms, reason, steps_behind(&parts)));
            }
        }
        steps
    }

    /// The shortest supposition that crosses off a room of the goals. If there is none, the
    /// shortest that crosses off any room which a warning points to.
    fn best_supposition(
        &mut self,
        placements: &[Placement],
        goals: &[Exclusion],
    ) -> Option<LoggedStep> {
        let pointed_to: Vec<Exclusion> = placements
            .iter()
            .map(|placement| Exclusion { threat: placement.threat, rooms: placement.group.rooms })
            .collect();
        for targets in [goals, &pointed_to] {
            let mut found = Vec::new();
            for &Exclusion { threat, rooms } in targets {
                for room in (rooms & self.open(threat)).iter() {
                    found.extend(self.suppose(threat, room));
                }
            }
            let length = |step: &LoggedStep| {
                step.inference.parts().count() + self.log.chain(&step.supports).len()
            };
            if let Some(shortest) = found.into_iter().min_by_key(length) {
                return Some(shortest);
            }
        }
        None
    }

    /// Supposes that `threat` is in `room`. If that leads to a contradiction, returns the step that
    /// rules it out. Either way, all that was derived from the supposition is forgotten.
    fn suppose(&mut self, threat: Threat, room: Room) -> Option<LoggedStep> {
        let group = AtLeast { rooms: room.into(), count: 1 };
        let supposed = Placement { threat, group, step: None };
        let (start, cleared_before) = (self.log.steps.len(), self.cleared_by);

        let mut round = Round::CrossedOff;
        while round == Round::CrossedOff {
            let mut placements = vec![supposed];
            placements.extend(self.placements());
            round = self.apply_rules(&placements);
        }
        let mut refutation = None;
        if let Round::Contradiction(last) = round {
            let (steps, supports) = self.log.argument_since(start, last);
            refutation =
                Some(LoggedStep::new(threat, room.into(), Reason::Supposed(steps), supports));
        }
        self.cleared_by = cleared_before;
        self.log.steps.truncate(start);
        refutation
    }
}

fn rooms_of(placements: &[Placement]) -> Rooms {
    placements.iter().flat_map(|placement| placement.group.rooms.iter()).collect()
}

fn steps_behind(placements: &[Placement]) -> Vec<Support> {
    let steps = placements.iter().filter_map(|placement| placement.step);
    steps.map(|step| Support { step, rooms: Rooms::ALL }).collect()
}

fn counts_too_many(inference: &Inference) -> bool {
    let Reason::Counted { total, groups, .. } = &inference.reason else { return false };
    groups.iter().map(|group| group.count).sum::<usize>() > *total
}

/// Every choice of placements that accounts for the count of `whole`, within its rooms.
/// The placements are cut down so that they do not overlap.
fn ways_to_fill(whole: AtLeast, placements: &[Placement]) -> Vec<Vec<Placement>> {
    let mut ways = Vec::new();
    for (index, &placement) in placements.iter().enumerate() {
        // Each of its rooms outside `whole` may hold one of its hazards, so fewer are sure inside.
        let rooms = placement.group.rooms & whole.rooms;
        let outside = placement.group.rooms - rooms;
        let count = placement.group.count.saturating_sub(outside.len());
        let part = Placement { group: AtLeast { rooms, count }, ..placement };
        if count >= whole.count {
            ways.push(vec![part]);
        } else if count > 0 {
            let rest = AtLeast { rooms: whole.rooms - rooms, count: whole.count - count };
            for mut way in ways_to_fill(rest, &placements[index + 1..]) {
                way.insert(0, part);
                ways.push(way);
            }
        }
    }
    ways
}

/// A use of an earlier step: its index in the log, and which of its rooms are needed.
#[derive(Clone, Copy)]
struct Support {
    step: usize,
    rooms: Rooms,
}

/// An inference, and the earlier steps that it rests on.
#[derive(Clone)]
struct LoggedStep {
    inference: Inference,
    supports: Vec<Support>,
}

impl LoggedStep {
    fn new(threat: Threat, rooms: Rooms, reason: Reason, supports: Vec<Support>) -> Self {
        Self { inference: Inference { threat, rooms, reason }, supports }
    }
}

/// The steps taken so far. Most of them will turn out not to be needed.
#[derive(Default)]
struct StepLog {
    steps: Vec<LoggedStep>,
}

impl StepLog {
    /// Returns the step's index. A step that was taken before keeps its old one.
    fn add(&mut self, step: LoggedStep) -> usize {
        if let Some(index) = self.steps.iter().position(|old| old.inference == step.inference) {
            return index;
        }
        self.steps.push(step);
        self.steps.len() - 1
    }

    /// The `last_steps` and all that they rest on, each after its own supports.
    fn chain(&self, last_steps: &[Support]) -> Vec<Inference> {
        let mut needed = Vec::new();
        for &support in last_steps {
            self.collect(support, 0, &mut needed);
        }
        needed.into_iter().map(|support| self.trimmed(support)).collect()
    }

    /// The steps from index `start` on that lead to step `last`, and the older steps that they use.
    fn argument_since(&self, start: usize, last: usize) -> (Vec<Inference>, Vec<Support>) {
        let mut needed = Vec::new();
        self.collect(Support { step: last, rooms: Rooms::ALL }, start, &mut needed);
        let (mut steps, mut older) = (Vec::new(), Vec::new());
        for support in needed {
            if support.step < start {
                older.push(support);
            } else {
                steps.push(self.trimmed(support));
            }
        }
        (steps, older)
    }

    /// Adds a step to `needed`, after its supports. Those of steps before `start` are left out.
    fn collect(&self, support: Support, start: usize, needed: &mut Vec<Support>) {
        if let Some(known) = needed.iter_mut().find(|known| known.step == support.step) {
            known.rooms = known.rooms | support.rooms;
            return;
        }
        if support.step >= start {
            for &earlier in &self.steps[support.step].supports {
                self.collect(earlier, start, needed);
            }
        }
        needed.push(support);
    }

    /// A step that crosses off many rooms is cut down to name only those that are needed.
    fn trimmed(&self, support: Support) -> Inference {
        let mut inference = self.steps[support.step].inference.clone();
        if inference.count().is_none() && !matches!(inference.reason, Reason::Supposed(_)) {
            inference.rooms = inference.rooms & support.rooms;
        }
        inference
    }
}
