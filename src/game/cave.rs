//! Hunt the Wumpus: twenty rooms and one crooked arrow.

mod setup;
#[cfg(test)]
mod tests;

pub use setup::{CaveSetup, UnfairCave};

use super::{Digest, Ending, Event, Game, Progress, Refusal, Title, is_countable};
use crate::cave::advice::{Advice, Adviser};
use crate::cave::{ARROW_RANGE, Cave, Deal, Fate, Hazards, Map, Notes, Room, Temper, Turn};
use crate::dice::Dice;
use crate::events::{Actor, EventQueue, YOUR_DELAY};
use serde::{Deserialize, Serialize};

/// A move in the classic cave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CaveAction {
    Move(Room),
    Shoot(Vec<Room>),
}

impl From<&Advice> for CaveAction {
    fn from(advice: &Advice) -> Self {
        match (advice.first_step, advice.flight()) {
            (None, Some(flight)) => CaveAction::Shoot(flight.to_vec()),
            (step, _) => CaveAction::Move(step.unwrap_or(advice.room)),
        }
    }
}

/// What the player knows of a classic cave. Screens, hints and built-in players see only this.
#[derive(Clone, Copy)]
pub struct CaveView<'a> {
    pub notes: &'a Notes,
    /// Where the arrow lies, if you do not hold it.
    pub arrow: Option<Room>,
    pub move_number: u32,
}

impl<'a> CaveView<'a> {
    pub fn adviser(self) -> Adviser<'a> {
        Adviser::new(self.notes, self.arrow)
    }
}

/// One game of Hunt the Wumpus.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaveGame {
    seed: u64,
    setup: CaveSetup,
    dice: Dice,
    queue: EventQueue,
    cave: Cave,
    arrow: Option<Room>,
    moves: u32,
    ending: Option<Ending>,
}

impl CaveGame {
    pub fn new(seed: u64, setup: CaveSetup) -> Result<Self, UnfairCave> {
        let mut dice = Dice::new(seed);
        let (map, deal) = setup.deal(&mut dice)?;
        let (cave, queue) = (Cave::new(map, deal), EventQueue::default());
        Ok(Self { seed, setup, dice, queue, cave, arrow: None, moves: 0, ending: None })
    }

    pub fn view(&self) -> CaveView<'_> {
        CaveView { notes: self.cave.notes(), arrow: self.arrow, move_number: self.moves + 1 }
    }

    /// Where the hazards are, for the cheat and for the end of the game.
    pub fn reveal(&self) -> &Hazards {
        self.cave.hazards()
    }

    fn meet(
        &mut self,
        events: &mut Vec<Event>,
        meeting: impl FnOnce(&mut Cave, &mut Turn) -> Fate,
    ) -> Fate {
        let Self { queue, dice, .. } = self;
        let mut turn = Turn { queue, dice, temper: Temper::Classic, events: Vec::new() };
        let fate = meeting(&mut self.cave, &mut turn);
        events.extend(turn.events.into_iter().map(Event::Hazard));
        self.ending = Ending::of(fate);
        fate
    }

    fn walk(&mut self, room: Room, events: &mut Vec<Event>) {
        let mut fate = Fate::Dropped(room);
        while let Fate::Dropped(room) = fate {
            if self.arrow.take_if(|arrow| *arrow == room).is_some() {
                events.push(Event::PickedUpArrow);
            }
            fate = self.meet(events, |cave, turn| cave.enter(room, turn));
        }
    }

    fn shoot(&mut self, aim: &[Room], events: &mut Vec<Event>) {
        let archer = self.cave.here();
        let (mut room, mut flight, mut ricochet) = (archer, Vec::new(), None);
        while self.ending.is_none()
            && flight.len() < if ricochet.is_some() { ARROW_RANGE } else { aim.len() }
        {
            let tunnels = self.cave.map().tunnels(room);
            if ricochet.is_none() && !tunnels.contains(&aim[flight.len()]) {
                ricochet = Some(room);
            }
            room = match ricochet {
                None => aim[flight.len()],
                Some(_) => self.dice.pick(tunnels).unwrap_or(room),
            };
            log::debug!("the arrow enters room {room}");
            flight.push(room);
            if self.cave.probe(room) {
                self.ending = Some(Ending::Whomped);
            } else if room == archer {
                self.ending = Some(Ending::OwnArrow);
            }
        }
        self.arrow = Some(room);
        events.push(Event::ArrowFlew { flight, ricochet });
        if self.ending.is_none() {
            events.push(Event::ArrowLanded { room, in_pit: self.cave.sound_out(room) });
            self.meet(events, Cave::wake_by_shot);
        }
    }
}

impl Game for CaveGame {
    type Action = CaveAction;
    type Event = Event;
    type Refusal = Refusal;
    type Known<'a> = CaveView<'a>;

    fn known(&self) -> CaveView<'_> {
        self.view()
    }

    fn rules(&self) -> String {
        "cave 1".into()
    }

    fn options(&self) -> Vec<String> {
        self.setup.options()
    }

    fn another(&self, seed: u64) -> Result<Self, String> {
        Self::new(seed, CaveSetup { layout: None, ..self.setup.clone() })
            .map_err(|error| error.to_string())
    }

    fn again(&self) -> Option<Self> {
        Self::new(self.seed, self.setup.clone()).ok()
    }

    fn digest(&self, digest: &mut Digest) {
        digest.dice(&self.dice).cave(&self.cave).room(self.arrow);
    }

    fn act(&mut self, action: &CaveAction) -> Result<Vec<Event>, Refusal> {
        match action {
            _ if self.ending.is_some() => return Err(Refusal::GameOver),
            CaveAction::Move(room) if !self.cave.map().around(self.cave.here()).contains(*room) => {
                return Err(Refusal::NotNextDoor);
            }
            CaveAction::Shoot(_) if self.arrow.is_some() => return Err(Refusal::NoArrow),
            CaveAction::Shoot(aim) if !(1..=ARROW_RANGE).contains(&aim.len()) => {
                return Err(Refusal::BadAim);
            }
            _ => log::debug!("tick {}: your event in room {}", self.queue.now(), self.cave.here()),
        }
        let mut events = Vec::new();
        match action {
            CaveAction::Move(room) => self.walk(*room, &mut events),
            CaveAction::Shoot(aim) => self.shoot(aim, &mut events),
        }
        self.moves += 1;
        if self.ending.is_none() {
            self.queue.schedule(Actor::You, YOUR_DELAY);
            self.queue.pop();
        }
        Ok(events)
    }

    fn is_undo_point(&self, _: &CaveAction) -> bool {
        true
    }

    fn progress(&self) -> Progress {
        let Self { seed, moves, ending, .. } = *self;
        let kills = u32::from(ending == Some(Ending::Whomped));
        Progress { title: Title::Cave, seed, turns: moves, level: 1, kills, ending }
    }

    fn restore(&mut self) -> bool {
        let is_dealt = |layout: &Deal| layout.hazards.is_sound();
        is_countable(self.moves)
            && self.queue.is_sound()
            && self.cave.hazards().is_sound()
            && self.setup.map.as_ref().is_none_or(Map::is_sound)
            && self.setup.layout.as_ref().is_none_or(is_dealt)
    }
}
