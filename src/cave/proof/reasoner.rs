//! Reasons from a casebook as a person would.
//!
//! It crosses off what silence rules out, and traces each warning to the rooms that are left. Then
//! it repeats two steps: a room that one hazard must fill has no other, and once all the pits (or
//! bats, or a room's echoes) are placed there are none elsewhere. When neither helps, it supposes
//! a hazard in a room and looks for a contradiction by the same steps.

use super::casebook::{Casebook, Testimony};
use super::inference::{Inference, Reason, Share, Witness};
use super::trail::{Support, Trail};
use crate::cave::suspects::Culprit;
use crate::cave::{PerRoom, Room, Rooms};

/// For each culprit, the rooms that it must be shown not to be in.
pub type Burden = Vec<(Culprit, Rooms)>;

/// The steps that show all that `burden` asks. With `names_lairs`, the last says where he can be.
pub fn argue(book: &Casebook, burden: &Burden, names_lairs: bool) -> Option<Vec<Inference>> {
    let mut reasoner = Reasoner { book, trail: Trail::default(), cleared_by: Default::default() };
    reasoner.eliminate();
    while burden.iter().any(|&(culprit, rooms)| reasoner.open(culprit).meets(rooms)) {
        let leads = reasoner.leads();
        if reasoner.advance(&leads) == Headway::Stuck {
            reasoner.suppose_something(&leads, burden)?;
        }
    }
    let mut ends: Vec<Support> = match names_lairs {
        true => vec![(reasoner.lairs().step?, Rooms::ALL)],
        false => burden.iter().flat_map(|&(it, rooms)| reasoner.supports(it, rooms)).collect(),
    };
    // The easy parts come first.
    ends.sort_by_key(|end| end.0);
    Some(reasoner.trail.chain(&ends))
}

struct Reasoner<'a> {
    book: &'a Casebook,
    trail: Trail,
    /// For each culprit and room, the step that crossed it off.
    cleared_by: [PerRoom<Option<usize>>; 4],
}

/// Some rooms that are known to hold a culprit.
#[derive(Clone, Copy)]
struct Lead {
    culprit: Culprit,
    share: Share,
    /// The step that says so. `None` for what is being supposed.
    step: Option<usize>,
}

#[derive(PartialEq)]
enum Headway {
    Made,
    Stuck,
    /// The step with this index is a contradiction.
    Clash(usize),
}

impl Reasoner<'_> {
    /// The rooms where `culprit` has not been crossed off.
    fn open(&self, culprit: Culprit) -> Rooms {
        self.book.start.of(culprit).those(|room| self.cleared_by[culprit as usize][room].is_none())
    }

    fn supports(&self, culprit: Culprit, cleared: Rooms) -> Vec<Support> {
        let support = |room| Some((self.cleared_by[culprit as usize][room]?, Rooms::from(room)));
        cleared.iter().filter_map(support).collect()
    }

    /// Takes a step that clears rooms, unless they are all clear already.
    fn clear(&mut self, mut step: Inference, supports: Vec<Support>) -> bool {
        step.rooms = step.rooms & self.open(step.culprit);
        let Inference { culprit, rooms, .. } = step;
        if !rooms.is_empty() {
            let index = self.trail.add(step, supports);
            rooms.iter().for_each(|room| self.cleared_by[culprit as usize][room] = Some(index));
        }
        !rooms.is_empty()
    }

    fn eliminate(&mut self) {
        // A smell clears most of the cave at once, so smells come first.
        for Testimony { witness, fact } in self.warnings(Culprit::Wumpus) {
            let reason = Reason::OutOfReach(witness);
            self.clear(Inference { culprit: fact.culprit, rooms: !fact.rooms, reason }, Vec::new());
        }
        let silences = self.book.testimony.iter().filter(|it| it.fact.most == 0);
        for &Testimony { witness, fact } in silences {
            let reason = Reason::Unnoticed(witness);
            self.clear(Inference { culprit: fact.culprit, rooms: fact.rooms, reason }, Vec::new());
        }
    }

    fn warnings(&self, culprit: Culprit) -> Vec<Testimony> {
        let warns = |it: &Testimony| it.fact.culprit == culprit && it.fact.least > 0;
        self.book.testimony.iter().copied().filter(warns).collect()
    }

    /// The rooms that give the number of their echoes, each with the rooms that it hears.
    fn echoes(&self) -> Vec<(Room, Share)> {
        let heard = |Testimony { witness, fact }| match witness {
            Witness::Sensed(room) => Some((room, Share { rooms: fact.rooms, count: fact.least })),
            _ => None,
        };
        self.warnings(Culprit::PitOrBats).into_iter().filter_map(heard).collect()
    }

    /// Narrows `share` to its open rooms, in a step with this reason.
    fn lead(&mut self, culprit: Culprit, share: Share, reason: Reason) -> Lead {
        let (rooms, supports) =
            (share.rooms & self.open(culprit), self.supports(culprit, share.rooms));
        let step = self.trail.add(Inference { culprit, rooms, reason }, supports);
        Lead { culprit, share: Share { rooms, ..share }, step: Some(step) }
    }

    /// Follows these warnings to the rooms that they all point to.
    fn trace(&mut self, culprit: Culprit, warnings: &[Testimony], count: usize) -> Lead {
        let rooms = warnings.iter().fold(Rooms::ALL, |rooms, it| rooms & it.fact.rooms);
        let witnesses = warnings.iter().map(|it| it.witness).collect();
        self.lead(culprit, Share { rooms, count }, Reason::Traced { witnesses, count })
    }

    fn lairs(&mut self) -> Lead {
        self.trace(Culprit::Wumpus, &self.warnings(Culprit::Wumpus), 1)
    }

    /// All that the warnings now point to, the narrowest first.
    fn leads(&mut self) -> Vec<Lead> {
        let mut leads = vec![self.lairs()];
        for &culprit in &Culprit::all(self.book.premises.echoes)[1..] {
            for warning in self.warnings(culprit) {
                leads.push(self.trace(culprit, &[warning], warning.fact.least));
            }
            if self.open(culprit).len() <= culprit.total() + 1 {
                leads.push(self.trace(culprit, &[], culprit.total()));
            }
        }
        let (echoes, open) = (self.echoes(), self.open(Culprit::PitOrBats));
        for &(loud, more) in &echoes {
            for &(soft, fewer) in echoes.iter().filter(|it| it.1.count < more.count) {
                if (more.rooms & fewer.rooms & open).len() > fewer.count {
                    let (rooms, count) = (more.rooms - fewer.rooms, more.count - fewer.count);
                    let reason = Reason::Surplus { loud, soft, count };
                    leads.push(self.lead(Culprit::PitOrBats, Share { rooms, count }, reason));
                }
            }
        }
        leads.sort_by_key(|it| it.share.rooms.len() as isize - it.share.count as isize);
        leads
    }

    fn advance(&mut self, leads: &[Lead]) -> Headway {
        let starved = leads.iter().find(|it| it.share.rooms.len() < it.share.count);
        if let Some(step) = starved.and_then(|it| it.step) {
            return Headway::Clash(step);
        }
        let mut steps = self.counts(leads);
        steps.extend(self.crowdings(leads));
        steps.sort_by_key(|(_, supports)| supports.len());
        if let Some((step, supports)) = steps.iter().find(|it| is_overcount(&it.0)).cloned() {
            return Headway::Clash(self.trail.add(step, supports));
        }
        let cleared = steps.into_iter().filter(|it| self.clear(it.0.clone(), it.1.clone()));
        if cleared.count() > 0 { Headway::Made } else { Headway::Stuck }
    }

    /// The steps by which one lead, or two of different culprits, fill their rooms.
    fn crowdings(&self, leads: &[Lead]) -> Vec<(Inference, Vec<Support>)> {
        let premises = self.book.premises;
        let keeps_apart = |culprit| premises.wumpus_is_alone || culprit != Culprit::Wumpus;
        let leads = || leads.iter().copied().filter(|it| keeps_apart(it.culprit));
        let later = |a: Lead| leads().filter(move |b| (a.culprit as usize) < b.culprit as usize);
        let pairs = leads().flat_map(|a| later(a).map(move |b| vec![a, b]));
        let mut steps = Vec::new();
        for crowd in leads().map(|it| vec![it]).chain(pairs) {
            let full = crowd.iter().fold(Rooms::NONE, |full, it| full | it.share.rooms);
            if full.len() == crowd.iter().map(|it| it.share.count).sum::<usize>() {
                let by: Vec<Culprit> = crowd.iter().map(|it| it.culprit).collect();
                for &culprit in Culprit::all(premises.echoes) {
                    if keeps_apart(culprit) && !by.contains(&culprit) {
                        let reason = Reason::Taken { by: by.clone(), full };
                        steps.push((Inference { culprit, rooms: full, reason }, supports(&crowd)));
                    }
                }
            }
        }
        steps
    }

    /// The steps by which leads make up all of a culprit in the cave, or all of a room's echoes.
    fn counts(&self, leads: &[Lead]) -> Vec<(Inference, Vec<Support>)> {
        let in_the_cave = Culprit::all(self.book.premises.echoes)[1..]
            .iter()
            .map(|&it| (it, None, Share { rooms: Rooms::ALL, count: it.total() }));
        let heard = self.echoes().into_iter().map(|it| (Culprit::PitOrBats, Some(it.0), it.1));
        let mut steps = Vec::new();
        for (culprit, heard_in, whole) in heard.chain(in_the_cave) {
            let leads = Vec::from_iter(leads.iter().copied().filter(|it| it.culprit == culprit));
            for parts in ways_to_fill(whole, &leads) {
                let rooms = parts.iter().fold(whole.rooms, |rooms, it| rooms - it.share.rooms);
                let shares = parts.iter().map(|it| it.share).collect();
                let reason = Reason::Counted { heard_in, total: whole.count, shares };
                steps.push((Inference { culprit, rooms, reason }, supports(&parts)));
            }
        }
        steps
    }

    /// Clears one room by a supposition: a room of the burden if it can, in the fewest steps.
    fn suppose_something(&mut self, leads: &[Lead], burden: &Burden) -> Option<()> {
        let pointed_to = Vec::from_iter(leads.iter().map(|it| (it.culprit, it.share.rooms)));
        let (step, supports) = [burden, &pointed_to].into_iter().find_map(|choices| {
            let mut found = Vec::new();
            for &(culprit, rooms) in choices {
                let open = rooms & self.open(culprit);
                found.extend(open.iter().filter_map(|room| self.suppose(culprit, room)));
            }
            found.into_iter().min_by_key(|it| it.0.parts().count() + self.trail.chain(&it.1).len())
        })?;
        self.clear(step, supports).then_some(())
    }

    fn suppose(&mut self, culprit: Culprit, room: Room) -> Option<(Inference, Vec<Support>)> {
        let supposed = Lead { culprit, share: Share { rooms: room.into(), count: 1 }, step: None };
        let (start, cleared_by) = (self.trail.len(), self.cleared_by);
        let clash = loop {
            let leads = [vec![supposed], self.leads()].concat();
            match self.advance(&leads) {
                Headway::Made => {}
                Headway::Stuck => break None,
                Headway::Clash(step) => break Some(step),
            }
        };
        self.cleared_by = cleared_by;
        let (steps, supports) = self.trail.take_back(start, clash);
        let reason = Reason::Supposed(steps);
        clash.map(|_| (Inference { culprit, rooms: room.into(), reason }, supports))
    }
}

fn supports(leads: &[Lead]) -> Vec<Support> {
    leads.iter().filter_map(|it| Some((it.step?, Rooms::ALL))).collect()
}

fn is_overcount(step: &Inference) -> bool {
    matches!(&step.reason, Reason::Counted { total, shares, .. }
        if shares.iter().map(|it| it.count).sum::<usize>() > *total)
}

/// Each choice of leads, cut down so as not to overlap, that puts its whole count within `whole`.
fn ways_to_fill(whole: Share, leads: &[Lead]) -> Vec<Vec<Lead>> {
    let mut ways = Vec::new();
    for (at, lead) in leads.iter().enumerate() {
        // Each of the lead's rooms outside may hold one of its count.
        let rooms = lead.share.rooms & whole.rooms;
        let count = lead.share.count.saturating_sub((lead.share.rooms - rooms).len());
        let part = Lead { share: Share { rooms, count }, ..*lead };
        if count >= whole.count {
            ways.push(vec![part]);
        } else if count > 0 {
            let rest = Share { rooms: whole.rooms - rooms, count: whole.count - count };
            let others = ways_to_fill(rest, &leads[at + 1..]).into_iter();
            ways.extend(others.map(|others| [vec![part], others].concat()));
        }
    }
    ways
}
