//! A proof in plain words, one sentence to a step.

use crate::cave::proof::{Culprit, Inference, Reason, Share, Witness};
use crate::cave::{Hazard, Notes, Oddity, Room, Rooms};
use crate::screens::words::{self, capitalised, series};
use crate::text::joined;

/// Whether a chain is told during play, or afterwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tense {
    Present,
    Past,
}

impl Tense {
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

/// The sentences for `chain`. It may take several steps in one, or give one step several.
pub fn sentences(notes: &Notes, chain: &[Inference], tense: Tense) -> Vec<String> {
    let teller = Teller { notes, tense };
    // What one witness says of the same rooms is told at once.
    let go_together = |a: &Inference, b: &Inference| {
        matches!(a.reason, Reason::Unnoticed(_)) && (&a.reason, a.rooms) == (&b.reason, b.rooms)
    };
    chain.chunk_by(go_together).flat_map(|steps| teller.tell(steps)).collect()
}

struct Teller<'a> {
    notes: &'a Notes,
    tense: Tense,
}

impl Teller<'_> {
    fn tell(&self, steps: &[Inference]) -> Vec<String> {
        let Inference { culprit, rooms, ref reason } = steps[0];
        let culprits: Vec<Culprit> = steps.iter().map(|it| it.culprit).collect();
        let (tense, clear) = (self.tense, self.clear(&culprits, rooms));
        let sentence = match reason {
            Reason::Unnoticed(witness) => {
                format!("{}, so {clear}", self.silence(*witness, &culprits))
            }
            Reason::OutOfReach(witness) => {
                format!("{}, so {clear}", self.warning(&[*witness], culprit))
            }
            &Reason::Traced { ref witnesses, count } => {
                self.traced(witnesses, culprit, Share { rooms, count })
            }
            &Reason::Surplus { loud, soft, count } => {
                self.surplus(loud, soft, Share { rooms, count })
            }
            Reason::Counted { heard_in, total, shares } => {
                self.counted(*heard_in, *total, shares, &steps[0])
            }
            Reason::Taken { by, .. } if by.len() == 1 => {
                format!("a room {} hold only one hazard, so {clear}", tense.can())
            }
            Reason::Taken { by, full } => {
                let by = series(by.iter().map(|&it| a(it)), "and");
                let are = tense.pick("are", "were");
                format!("{} {are} taken by {by}, so {clear}", words::rooms(*full, "and"))
            }
            Reason::Supposed(steps) => {
                let opening = format!("Suppose that {} {}.", tense.rooms_have(rooms), a(culprit));
                let closing = format!("That {} impossible, so {clear}.", tense.is());
                return [vec![opening], sentences(self.notes, steps, tense), vec![closing]]
                    .concat();
            }
            Reason::EveryLayout => {
                format!("try every way to place the hazards: in all that fit these clues, {clear}")
            }
            Reason::EveryHistory => {
                let name = |it| if it == Hazard::Bats { "the bats" } else { "he" };
                let movers = joined(self.notes.movers().into_iter().map(name), " and ");
                format!(
                    "no short chain shows the rest, as it needs clues from before {movers} moved. \
                     In every layout that fits the old clues and the new, {clear}"
                )
            }
        };
        vec![format!("{}.", capitalised(&sentence))]
    }

    /// "he is not in room 3", "rooms 3 and 7 have no pit or bats".
    fn clear(&self, culprits: &[Culprit], rooms: Rooms) -> String {
        let is = self.tense.is();
        match culprits {
            [Culprit::Wumpus] if rooms.len() > 15 => format!("he {is} in {}", either(!rooms)),
            [Culprit::Wumpus] => format!("he {is} not in {}", either(rooms)),
            _ => {
                let hazards = culprits.iter().flat_map(|it| it.hazards());
                let names = hazards.map(|&it| ["Wumpus", "pit", "bats"][it as usize]);
                format!("{} no {}", self.tense.rooms_have(rooms), series(names, "or"))
            }
        }
    }

    fn silence(&self, witness: Witness, culprits: &[Culprit]) -> String {
        match witness {
            Witness::Sensed(room) => {
                let signs = series(culprits.iter().map(|&it| sign(it)), "or");
                format!("{} no {signs}", self.tense.rooms_have(room.into()))
            }
            Witness::Stood(room) => {
                format!("you {} been in room {room}", self.tense.pick("have", "had"))
            }
            Witness::Arrow(room) if culprits == [Culprit::Wumpus] => {
                format!("your arrow flew through room {room}")
            }
            Witness::Arrow(room) => format!("your arrow landed in room {room}"),
            Witness::Woke(_) => self.warning(&[witness], Culprit::Wumpus),
        }
    }

    /// What these witnesses noticed of one culprit.
    fn warning(&self, witnesses: &[Witness], culprit: Culprit) -> String {
        let (mut clauses, mut sensed_in) = (Vec::new(), Rooms::NONE);
        for &witness in witnesses {
            match witness {
                Witness::Sensed(room) | Witness::Stood(room) => sensed_in.insert(room),
                Witness::Arrow(room) => clauses.push(format!("your arrow fell down room {room}")),
                Witness::Woke(lairs) => {
                    let was = match lairs.len() {
                        ..=10 => format!("was in {}", either(lairs)),
                        _ => format!("was not in {}", either(!lairs)),
                    };
                    let at_most = if self.notes.heard_him_move() { "" } else { " at most" };
                    clauses
                        .push(format!("he {was} when he last woke, and moved one room{at_most}"));
                }
            }
        }
        if let Some(room) = sensed_in.iter().next() {
            let (tense, rooms) = (self.tense, words::rooms(sensed_in, "and"));
            let (puts, rooms_have) = (tense.pick("puts", "put"), tense.rooms_have(sensed_in));
            clauses.push(match culprit {
                Culprit::Wumpus if self.notes.oddities().has(Oddity::Stench) => {
                    format!("the smell {puts} him within two tunnels of {rooms}")
                }
                Culprit::Wumpus => format!("the smell {puts} him next to {rooms}"),
                Culprit::PitOrBats => format!("{rooms_have} {}", echoes(self.echoes_in(room))),
                Culprit::Pit => format!("{rooms_have} a draft"),
                Culprit::Bats => format!("{rooms_have} flapping"),
            });
        }
        clauses.join("; ")
    }

    fn echoes_in(&self, room: Room) -> usize {
        self.notes.sensed(room).and_then(|it| it.echoes()).unwrap_or(0).into()
    }

    fn traced(&self, witnesses: &[Witness], culprit: Culprit, share: Share) -> String {
        let Share { rooms, count } = share;
        let (warning, can) = (self.warning(witnesses, culprit), self.tense.can());
        let leaves = self.tense.pick("leaves", "left");
        match (witnesses, culprit) {
            ([], _) if rooms.len() < count => {
                format!("that {leaves} too few rooms for {}", all(culprit))
            }
            ([], _) => {
                format!("that {leaves} only {} for {}", words::rooms(rooms, "and"), all(culprit))
            }
            _ if rooms.len() < count => format!("but {warning}, and {}", self.too_few(rooms)),
            (_, Culprit::Wumpus) => format!("{warning}, which {leaves} only {}", either(rooms)),
            ([Witness::Arrow(_)], _) => format!("{warning}, so that {} a pit", self.tense.is()),
            _ => {
                format!("{warning}, which {can} only come from {}", some_of(share))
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

    fn surplus(&self, loud: Room, soft: Room, share: Share) -> String {
        let start = format!(
            "{} {} and room {soft} only {}, so at least {} must {} from where room {soft} {} hear",
            self.tense.rooms_have(loud.into()),
            echoes(self.echoes_in(loud)),
            number(self.echoes_in(soft)),
            number(share.count),
            self.tense.pick("come", "have come"),
            self.tense.cannot(),
        );
        match share.rooms.len() < share.count {
            true => format!("but {start}, and {}", self.too_few(share.rooms)),
            false => format!("{start}: {}", some_of(share)),
        }
    }

    fn counted(
        &self,
        heard_in: Option<Room>,
        total: usize,
        shares: &[Share],
        step: &Inference,
    ) -> String {
        let tense = self.tense;
        let sum: usize = shares.iter().map(|it| it.count).sum();
        let limit = match heard_in {
            Some(room) => format!("{} only {}", tense.rooms_have(room.into()), echoes(total)),
            None => {
                let what = ["Wumpus", "pits", "colonies of bats", "rooms with a pit or bats"];
                let what = what[step.culprit as usize];
                format!("the cave {} only {} {what}", tense.pick("has", "had"), number(total))
            }
        };
        let clear = self.clear(&[step.culprit], step.rooms);
        if let ([only], Some(_)) = (shares, heard_in) {
            let (rooms, come) = (some_of(*only), tense.pick("come", "have come"));
            return match sum > total {
                true => {
                    format!("but {limit}, and would {} {rooms}", tense.pick("hear", "have heard"))
                }
                false => format!("{limit}, which must then {come} from {rooms}. Hence {clear}"),
            };
        }
        let place = if heard_in.is_some() { "from" } else { "in" };
        let share = |it: &Share| match it.count {
            count if count == it.rooms.len() || count == 1 => {
                format!("{} {place} {}", number(count), some_of(*it))
            }
            count => format!("{} among {}", number(count), words::rooms(it.rooms, "and")),
        };
        let shares = joined(shares.iter().map(share), ", plus ");
        let makes = tense.pick("makes", "made");
        match sum > total {
            true => format!("but {limit}, and this {makes} {}: {shares}", number(sum)),
            false => format!("{limit}: {shares}. Hence {clear}"),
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
fn some_of(Share { rooms, count }: Share) -> String {
    match count {
        1 => either(rooms),
        _ if count == rooms.len() => words::rooms(rooms, "and"),
        _ => format!("{} of {}", number(count), words::rooms(rooms, "and")),
    }
}

fn sign(culprit: Culprit) -> &'static str {
    if let [hazard] = culprit.hazards() { hazard.sign() } else { "echo" }
}

fn a(culprit: Culprit) -> String {
    series(culprit.hazards().iter().map(|it| it.name()), "or")
}

fn all(culprit: Culprit) -> &'static str {
    ["him", "the two pits", "the two colonies of bats", "the two pits and two colonies"]
        [culprit as usize]
}
