//! A proof in plain words, one sentence to a step.

use crate::cave::proof::{AtLeast, Inference, Reason, Source, Threat};
use crate::cave::{Hazard, Notes, Oddity, Room, Rooms};
use crate::text::joined;
use crate::ui::words::{self, capitalised, series};

/// Whether a chain is told during play, or afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tense {
    Present,
    Past,
}

impl Tense {
    /// The form of a verb for this tense.
    pub fn pick(self, present: &'static str, past: &'static str) -> &'static str {
        if self == Tense::Present { present } else { past }
    }

    pub fn is(self) -> &'static str {
        self.pick("is", "was")
    }

    pub fn cannot(self) -> &'static str {
        self.pick("cannot", "could not")
    }

    fn can(self) -> &'static str {
        self.pick("can", "could")
    }

    /// "room 3 has", "rooms 3 and 7 have".
    fn rooms_have(self, rooms: Rooms) -> String {
        let verb = self.pick(if rooms.len() == 1 { "has" } else { "have" }, "had");
        format!("{} {verb}", words::rooms(rooms, "and"))
    }
}

/// The sentences for `chain`. Some steps share a sentence, and a supposition takes several.
pub fn sentences(notes: &Notes, chain: &[Inference], tense: Tense) -> Vec<String> {
    let explainer = Explainer { notes, tense };
    // "No smell" and "no draft" from one room go into one sentence.
    let go_together = |a: &Inference, b: &Inference| {
        matches!(a.reason, Reason::Unnoticed(_)) && (&a.reason, a.rooms) == (&b.reason, b.rooms)
    };
    chain.chunk_by(go_together).flat_map(|steps| explainer.tell(steps)).collect()
}

/// Words the steps of a proof. Most methods return a clause, with no capital or full stop.
struct Explainer<'a> {
    notes: &'a Notes,
    tense: Tense,
}

impl Explainer<'_> {
    /// The sentences for one step, or for several that differ only in their threat.
    fn tell(&self, steps: &[Inference]) -> Vec<String> {
        let Inference { threat, rooms, ref reason } = steps[0];
        let threats: Vec<Threat> = steps.iter().map(|step| step.threat).collect();
        let (tense, ruled_out) = (self.tense, self.ruled_out(&threats, rooms));
        let sentence = match reason {
            Reason::Unnoticed(source) => {
                format!("{}, so {ruled_out}", self.nothing_noticed(*source, &threats))
            }
            Reason::OutOfReach(source) => {
                format!("{}, so {ruled_out}", self.warning(&[*source], threat))
            }
            &Reason::Traced { ref sources, count } => {
                self.traced(sources, threat, AtLeast { rooms, count })
            }
            &Reason::Surplus { loud, soft, count } => {
                self.surplus(loud, soft, AtLeast { rooms, count })
            }
            Reason::Counted { heard_in, total, groups } => {
                self.counted(*heard_in, *total, groups, &steps[0])
            }
            Reason::Taken { by, .. } if by.len() == 1 => {
                format!("a room {} hold only one hazard, so {ruled_out}", tense.can())
            }
            Reason::Taken { by, full } => {
                let by = series(by.iter().map(|&other| name(other)), "and");
                let are = tense.pick("are", "were");
                format!("{} {are} taken by {by}, so {ruled_out}", words::rooms(*full, "and"))
            }
            Reason::OtherPit { first } => self.other_pit(*first, rooms),
            Reason::Unpaired { needed } => {
                format!("{}. So {ruled_out}", self.unpaired(rooms, needed))
            }
            Reason::Supposed(steps) => {
                let opening = format!("Suppose that {} {}.", tense.rooms_have(rooms), name(threat));
                let closing = format!("That {} impossible, so {ruled_out}.", tense.is());
                return [vec![opening], sentences(self.notes, steps, tense), vec![closing]]
                    .concat();
            }
            Reason::EveryLayout => {
                format!(
                    "try every way to place the hazards: in all that fit these clues, {ruled_out}"
                )
            }
            Reason::EveryHistory => {
                let who = |hazard| if hazard == Hazard::Bats { "the bats" } else { "he" };
                let movers = joined(self.notes.movers().into_iter().map(who), " and ");
                format!(
                    "no short chain shows the rest, as it needs clues from before {movers} moved. \
                     In every layout that fits the old clues and the new, {ruled_out}"
                )
            }
        };
        vec![format!("{}.", capitalised(&sentence))]
    }

    /// "he is not in room 3", "rooms 3 and 7 have no pit or bats".
    fn ruled_out(&self, threats: &[Threat], rooms: Rooms) -> String {
        let is = self.tense.is();
        match threats {
            [Threat::Wumpus] if rooms.len() > 15 => format!("he {is} in {}", either(!rooms)),
            [Threat::Wumpus] => format!("he {is} not in {}", either(rooms)),
            _ => {
                let hazards = threats.iter().flat_map(|threat| threat.hazards());
                let names = hazards.map(|hazard| match hazard {
                    Hazard::Wumpus => "Wumpus",
                    Hazard::Pit => "pit",
                    Hazard::Bats => "bats",
                });
                format!("{} no {}", self.tense.rooms_have(rooms), series(names, "or"))
            }
        }
    }

    /// "room 5 has no smell or draft".
    fn nothing_noticed(&self, source: Source, threats: &[Threat]) -> String {
        match source {
            Source::Sensed(room) => {
                let signs = series(threats.iter().map(|&threat| sign(threat)), "or");
                format!("{} no {signs}", self.tense.rooms_have(room.into()))
            }
            Source::Stood(room) => {
                format!("you {} been in room {room}", self.tense.pick("have", "had"))
            }
            Source::Arrow(room) if threats == [Threat::Wumpus] => {
                format!("your arrow flew through room {room}")
            }
            Source::Arrow(room) => format!("your arrow landed in room {room}"),
            Source::Woke(_) => self.warning(&[source], Threat::Wumpus),
        }
    }

    /// What these sources noticed of one threat.
    fn warning(&self, sources: &[Source], threat: Threat) -> String {
        let (mut clauses, mut sensed_in) = (Vec::new(), Rooms::NONE);
        for &source in sources {
            match source {
                Source::Sensed(room) | Source::Stood(room) => sensed_in.insert(room),
                Source::Arrow(room) => clauses.push(format!("your arrow fell down room {room}")),
                Source::Woke(lairs) => {
                    let was = match lairs.len() {
                        ..=10 => format!("was in {}", either(lairs)),
                        _ => format!("was not in {}", either(!lairs)),
                    };
                    clauses.push(format!("he {was} {}", self.his_last_move()));
                }
            }
        }
        if let Some(room) = sensed_in.iter().next() {
            let (tense, rooms) = (self.tense, words::rooms(sensed_in, "and"));
            let (puts, rooms_have) = (tense.pick("puts", "put"), tense.rooms_have(sensed_in));
            clauses.push(match threat {
                Threat::Wumpus if self.notes.oddities().has(Oddity::Stench) => {
                    format!("the smell {puts} him within two tunnels of {rooms}")
                }
                Threat::Wumpus => format!("the smell {puts} him next to {rooms}"),
                Threat::PitOrBats => format!("{rooms_have} {}", echoes(self.echoes_in(room))),
                Threat::Pit => format!("{rooms_have} a draft"),
                Threat::Bats => format!("{rooms_have} flapping"),
            });
        }
        clauses.join("; ")
    }

    /// "when he last woke, and moved one room".
    fn his_last_move(&self) -> String {
        let at_most = if self.notes.heard_him_move() { "" } else { " at most" };
        format!("when he last woke, and moved one room{at_most}")
    }

    fn echoes_in(&self, room: Room) -> usize {
        self.notes.sensed(room).and_then(|warnings| warnings.echoes()).unwrap_or(0).into()
    }

    /// "room 2 has a draft, which can only come from room 12 or 13".
    fn traced(&self, sources: &[Source], threat: Threat, group: AtLeast) -> String {
        let AtLeast { rooms, count } = group;
        let (warning, can) = (self.warning(sources, threat), self.tense.can());
        let leaves = self.tense.pick("leaves", "left");
        match (sources, threat) {
            ([], _) if rooms.len() < count => {
                format!("that {leaves} too few rooms for {}", all_of(threat))
            }
            ([], _) => {
                format!("that {leaves} only {} for {}", words::rooms(rooms, "and"), all_of(threat))
            }
            _ if rooms.len() < count => format!("but {warning}, and {}", self.too_few(rooms)),
            (_, Threat::Wumpus) => format!("{warning}, which {leaves} only {}", either(rooms)),
            ([Source::Arrow(_)], _) => format!("{warning}, so that {} a pit", self.tense.is()),
            _ => {
                format!("{warning}, which {can} only come from {}", some_of(group))
            }
        }
    }

    fn too_few(&self, rooms: Rooms) -> String {
        let left = match rooms.len() {
            0 => format!("no room {}", self.tense.is()),
            1 => format!("only {} {}", either(rooms), self.tense.is()),
            _ => format!("only {} {}", words::rooms(rooms, "and"), self.tense.pick("are", "were")),
        };
        format!("{left} left to explain that")
    }

    /// "room 2 has two echoes and room 3 only one, so at least one must come from ...".
    fn surplus(&self, loud: Room, soft: Room, group: AtLeast) -> String {
        let start = format!(
            "{} {} and room {soft} only {}, so at least {} must {} from where room {soft} {} hear",
            self.tense.rooms_have(loud.into()),
            echoes(self.echoes_in(loud)),
            number(self.echoes_in(soft)),
            number(group.count),
            self.tense.pick("come", "have come"),
            self.tense.cannot(),
        );
        if group.rooms.len() < group.count {
            format!("but {start}, and {}", self.too_few(group.rooms))
        } else {
            format!("{start}: {}", some_of(group))
        }
    }

    /// Where the cave's pit rule allows the other pit, if one is in any of `rooms`.
    fn allowed_by(&self, rooms: Rooms) -> Rooms {
        let (map, oddities) = (self.notes.map(), self.notes.oddities());
        rooms.iter().flat_map(|pit| oddities.other_pit(map, pit).iter()).collect()
    }

    /// How the other pit lies to the one just named.
    fn relation(&self) -> &'static str {
        match self.notes.oddities().pit_rule() {
            Some(Oddity::Mirror) => "opposite it",
            Some(Oddity::Seam) => "in its row or column",
            _ => "next to it",
        }
    }

    /// "one pit is in room 3 or 7, and the other is opposite it, in room 14 or 18".
    fn other_pit(&self, first: Rooms, rooms: Rooms) -> String {
        let (is, relation) = (self.tense.is(), self.relation());
        let start = format!("one pit {is} in {}, and the other {is} {relation}", either(first));
        if rooms == self.allowed_by(first) {
            format!("{start}: in {}", either(rooms))
        } else {
            format!("{start}, which {} only {}", self.tense.pick("leaves", "left"), either(rooms))
        }
    }

    /// "a pit in room 3 would put the other in room 18, opposite it, but room 18 has no pit".
    fn unpaired(&self, pit: Rooms, needed: &[Rooms]) -> String {
        let (tense, allowed) = (self.tense, self.allowed_by(pit));
        let place = match allowed.len() {
            1 => format!("in {}, {}", either(allowed), self.relation()),
            _ => self.relation().to_owned(),
        };
        let objection = if !needed.is_empty() {
            let groups = joined(needed.iter().map(|&group| either(group)), ", and also in ");
            let must = tense.pick("would have to be", "would have had to be");
            format!("the other {must} in {groups}")
        } else if (allowed - self.notes.entered()).is_empty() {
            format!("you {} been in {}", tense.pick("have", "had"), words::rooms(allowed, "and"))
        } else {
            self.ruled_out(&[Threat::Pit], allowed)
        };
        let would_put = tense.pick("would put", "would have put");
        format!("a pit in {} {would_put} the other {place}, but {objection}", either(pit))
    }

    /// "the cave has only two pits: one in room 4, plus one in room 12 or 13. Hence ...".
    fn counted(
        &self,
        heard_in: Option<Room>,
        total: usize,
        groups: &[AtLeast],
        step: &Inference,
    ) -> String {
        let tense = self.tense;
        let sum: usize = groups.iter().map(|group| group.count).sum();
        let limit = match heard_in {
            Some(room) => format!("{} only {}", tense.rooms_have(room.into()), echoes(total)),
            None => {
                let what = match step.threat {
                    Threat::Wumpus => "Wumpus",
                    Threat::Pit => "pits",
                    Threat::Bats => "colonies of bats",
                    Threat::PitOrBats => "rooms with a pit or bats",
                };
                format!("the cave {} only {} {what}", tense.pick("has", "had"), number(total))
            }
        };
        let ruled_out = self.ruled_out(&[step.threat], step.rooms);
        if let ([only], Some(_)) = (groups, heard_in) {
            let (rooms, come) = (some_of(*only), tense.pick("come", "have come"));
            if sum > total {
                return format!(
                    "but {limit}, and would {} {rooms}",
                    tense.pick("hear", "have heard")
                );
            }
            return format!("{limit}, which must then {come} from {rooms}. Hence {ruled_out}");
        }
        let place = if heard_in.is_some() { "from" } else { "in" };
        let mut parts = Vec::new();
        for &group in groups {
            let count = number(group.count);
            if group.count == 1 || group.count == group.rooms.len() {
                parts.push(format!("{count} {place} {}", some_of(group)));
            } else {
                parts.push(format!("{count} among {}", words::rooms(group.rooms, "and")));
            }
        }
        let parts = parts.join(", plus ");
        if sum > total {
            format!(
                "but {limit}, and this {} {}: {parts}",
                tense.pick("makes", "made"),
                number(sum)
            )
        } else {
            format!("{limit}: {parts}. Hence {ruled_out}")
        }
    }
}

fn number(count: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six"];
    words.get(count).map_or_else(|| count.to_string(), |&word| word.into())
}

fn echoes(count: usize) -> String {
    format!("{} {}", number(count), if count == 1 { "echo" } else { "echoes" })
}

fn either(rooms: Rooms) -> String {
    words::rooms(rooms, "or")
}

/// "room 3 or 7", "rooms 3 and 7", "two of rooms 3, 7 and 9".
fn some_of(AtLeast { rooms, count }: AtLeast) -> String {
    match count {
        1 => either(rooms),
        _ if count == rooms.len() => words::rooms(rooms, "and"),
        _ => format!("{} of {}", number(count), words::rooms(rooms, "and")),
    }
}

fn sign(threat: Threat) -> &'static str {
    if let [hazard] = threat.hazards() { hazard.sign() } else { "echo" }
}

/// "a pit", "a pit or bats".
fn name(threat: Threat) -> String {
    series(threat.hazards().iter().map(|hazard| hazard.name()), "or")
}

fn all_of(threat: Threat) -> &'static str {
    match threat {
        Threat::Wumpus => "him",
        Threat::Pit => "the two pits",
        Threat::Bats => "the two colonies of bats",
        Threat::PitOrBats => "the two pits and two colonies",
    }
}
