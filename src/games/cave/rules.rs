//! Hunt the Wumpus: twenty rooms and one crooked arrow.

#[cfg(test)]
mod tests;

use crate::cave::advice::{Advice, Adviser};
use crate::cave::solver::{self, FAIR_TRIES, Grader, HARD_THINKS, HARD_TRIES};
use crate::cave::{
    ARROW_RANGE, BatRule, Cave, Deal, Fate, HazardEvent, Hazards, Map, Notes, Oddities, Room,
    WumpusRule, list,
};
use crate::dice::Dice;
use crate::events::trace::{Figure, Moment, Name, Pace, Place, Traceable, note};
use crate::events::{Actor, EventQueue, USUAL_SPEED, World, YOUR_DELAY, run_until_your_turn};
use crate::game::{Digest, Ending, Event, Game, Progress, Refusal, Title, is_countable};
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// How a classic cave is to be dealt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaveSetup {
    /// `None` for a random one.
    pub map: Option<Map>,
    pub layout: Option<Deal>,
    /// It needs no guess.
    pub fair: bool,
    /// It needs no guess, and at least two thinks.
    #[serde(default)]
    pub hard: bool,
}

impl Default for CaveSetup {
    fn default() -> Self {
        Self { map: Some(Map::classic()), layout: None, fair: false, hard: false }
    }
}

/// Why a cave cannot be dealt as fair or as hard as was asked.
#[derive(Debug, Error, PartialEq)]
pub enum UnfairCave {
    #[error("that layout is not fair: it cannot be won without a guess")]
    Layout,
    #[error("that cave has no fair deal: all {FAIR_TRIES} that were tried need a guess")]
    Map,
    #[error("that layout is not hard: a hard one needs {HARD_THINKS} thinks, and it needs {0}")]
    EasyLayout(u32),
    #[error(
        "that cave has no hard deal: all {HARD_TRIES} that were tried need a guess, \
         or fewer than {HARD_THINKS} thinks"
    )]
    EasyMap,
}

impl UnfairCave {
    /// Whether the layout is at fault, and not the map.
    pub fn blames_the_layout(&self) -> bool {
        matches!(self, Self::Layout | Self::EasyLayout(_))
    }
}

impl CaveSetup {
    fn deal(&self, dice: &mut Dice) -> Result<(Map, Deal), UnfairCave> {
        let map = self.map.clone().unwrap_or_else(|| Map::random(dice));
        let layout = match self.layout {
            Some(layout) => self.check(&map, layout)?,
            None if self.hard => solver::hard_deal(&map, dice).ok_or(UnfairCave::EasyMap)?,
            None if self.fair => solver::fair_deal(&map, dice).ok_or(UnfairCave::Map)?,
            None => Deal::random(dice),
        };
        Ok((map, layout))
    }

    /// Passes a layout that the player gave, if it is as fair and as hard as was asked.
    fn check(&self, map: &Map, layout: Deal) -> Result<Deal, UnfairCave> {
        if (self.fair || self.hard) && solver::solve(map, layout).is_none() {
            return Err(UnfairCave::Layout);
        }
        if self.hard {
            let solution = Grader::new(map, Oddities::NONE).grade(layout);
            if let Some(easy) = solution.filter(|solution| solution.thinks < HARD_THINKS) {
                return Err(UnfairCave::EasyLayout(easy.thinks));
            }
        }
        Ok(layout)
    }

    /// The flags that ask for this, a word at a time.
    fn options(&self) -> Vec<String> {
        let mut options = Vec::new();
        if self.map != Some(Map::classic()) {
            let name = self.map.as_ref().map_or("random".into(), Map::name);
            options.extend(["--map".into(), name]);
        }
        if let Some(layout) = self.layout {
            options.extend(["--layout".into(), layout.to_string()]);
        }
        if self.fair {
            options.push("--fair".into());
        }
        if self.hard {
            options.push("--hard".into());
        }
        options
    }
}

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
    /// Where the arrow lies, if you do not hold it.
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

    /// Why `action` cannot be taken, if it cannot.
    fn check(&self, action: &CaveAction) -> Result<(), Refusal> {
        if self.ending.is_some() {
            return Err(Refusal::GameOver);
        }
        let neighbours = self.cave.map().around(self.cave.here());
        match action {
            CaveAction::Move(room) if !neighbours.contains(*room) => Err(Refusal::NotNextDoor),
            CaveAction::Shoot(_) if self.arrow.is_some() => Err(Refusal::NoArrow),
            CaveAction::Shoot(aim) if !(1..=ARROW_RANGE).contains(&aim.len()) => {
                Err(Refusal::BadAim)
            }
            _ => Ok(()),
        }
    }

    /// Takes you into `room`, and on to wherever bats drop you.
    fn enter(&mut self, room: Room, events: &mut Vec<Event>) {
        if self.arrow == Some(room) {
            self.arrow = None;
            events.push(Event::PickedUpArrow);
        }
        if self.cave.walk_in(room) {
            events.push(Event::Hazard(HazardEvent::BumpedWumpus));
            self.wake_wumpus(events);
            if self.ending.is_some() {
                return;
            }
        }
        match self.cave.meet_pit_or_bats(BatRule::Classic, &mut self.queue, &mut self.dice) {
            Fate::Unharmed => {}
            Fate::Fell => self.ending = Some(Ending::Fell),
            Fate::Dropped(to) => {
                events.push(Event::Hazard(HazardEvent::Snatched { to }));
                self.enter(to, events);
            }
        }
    }

    /// Wakes the Wumpus and lets him take his turn, which may be the end of you.
    fn wake_wumpus(&mut self, events: &mut Vec<Event>) {
        self.cave.wake_wumpus(&mut self.queue);
        run_until_your_turn(self, events);
        if self.cave.wumpus_eats_you() {
            self.ending = Some(Ending::Eaten);
        }
    }

    fn shoot(&mut self, aim: &[Room], events: &mut Vec<Event>) {
        let room = self.fly_arrow(aim, events);
        self.arrow = Some(room);
        if self.ending.is_some() {
            return;
        }
        events.push(Event::ArrowLanded { room, in_pit: self.cave.sound_out(room) });
        self.wake_wumpus(events);
        if self.ending.is_none() {
            // He may have moved, so you sense your room anew.
            self.cave.stand_in(self.cave.here());
        }
    }

    /// Flies the arrow through the rooms of `aim`, and returns the room where it stops. Where no
    /// tunnel leads to the next of them it ricochets, and flies the rest of its range at random.
    fn fly_arrow(&mut self, aim: &[Room], events: &mut Vec<Event>) -> Room {
        let archer = self.cave.here();
        let (mut room, mut length) = (archer, aim.len());
        let (mut flight, mut ricochet) = (Vec::new(), None);
        while self.ending.is_none() && flight.len() < length {
            let tunnels = self.cave.map().tunnels(room);
            if ricochet.is_none() && !tunnels.contains(&aim[flight.len()]) {
                ricochet = Some(room);
                length = ARROW_RANGE;
            }
            room = match ricochet {
                None => aim[flight.len()],
                Some(_) => self.dice.pick(tunnels).unwrap_or(room),
            };
            flight.push(room);
            if self.cave.probe(room) {
                self.ending = Some(Ending::Whomped);
            } else if room == archer {
                self.ending = Some(Ending::OwnArrow);
            }
        }
        note!(self.queue, "shoot through {}", list(flight.iter().copied()));
        if let Some(room) = ricochet {
            note!(self.queue, ", at random from {room} on");
        }
        match self.ending {
            Some(Ending::Whomped) => note!(self.queue, ", and hit the Wumpus"),
            Some(_) => note!(self.queue, ", and hit yourself"),
            None => note!(self.queue, ", and miss"),
        }
        events.push(Event::ArrowFlew { flight, ricochet });
        room
    }
}

impl Traceable for CaveGame {
    fn queue(&mut self) -> &mut EventQueue {
        &mut self.queue
    }

    fn figure(&self, actor: Actor) -> Option<Figure> {
        match actor {
            Actor::You => {
                let (place, pace) =
                    (Place::Room(self.cave.here().index()), Pace::Speed(USUAL_SPEED));
                Some(Figure { actor, name: Name::You, place, pace, is_seen: true })
            }
            Actor::Wumpus => Some(Cave::wumpus_figure(Place::Room(self.reveal().wumpus.index()))),
            Actor::Monster(_) | Actor::Beast(_) => None,
        }
    }

    fn moment(&self) -> Moment {
        let figures =
            [Actor::You, Actor::Wumpus].into_iter().filter_map(|actor| self.figure(actor));
        let mut moment = Moment::new(&self.queue, figures.collect());
        let Hazards { pits, bats, .. } = *self.reveal();
        for (rooms, glyph) in [(pits, 'P'), (bats, 'B'), (self.arrow.into_iter().collect(), ')')] {
            moment.things.extend(rooms.iter().map(|room| (Place::Room(room.index()), glyph)));
        }
        moment
    }
}

impl World for CaveGame {
    type Event = Event;

    fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn take_turn(&mut self, actor: Actor, events: &mut Vec<Event>) {
        if actor == Actor::Wumpus {
            let event = self.cave.move_wumpus(WumpusRule::CLASSIC, &mut self.queue, &mut self.dice);
            events.push(Event::Hazard(event));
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
        self.check(action)?;
        let mut events = Vec::new();
        match action {
            CaveAction::Move(room) => {
                note!(self.queue, "go from room {} to {room}", self.cave.here());
                self.enter(*room, &mut events);
            }
            CaveAction::Shoot(aim) => self.shoot(aim, &mut events),
        }
        self.moves += 1;
        if self.ending.is_none() {
            self.queue.schedule(Actor::You, YOUR_DELAY);
            run_until_your_turn(self, &mut events);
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
