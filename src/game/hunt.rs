//! The hunt: deduce between rooms, fight inside them, and one arrow links the two.

mod carve;
mod chart;
mod deal;
mod risk;
mod site;
#[cfg(test)]
mod tests;
mod view;

pub use carve::Place;
pub use chart::Chart;
pub use deal::TRAITS_BY_ARRIVAL;
pub use risk::{Doorway, Risk};
pub use view::{HuntView, Sign};

use super::{Digest, Ending, Event, Game, Move, Progress, Refusal, Title, View, is_countable};
use crate::cave::{Cave, Fate, Hazards, Notes, Room, Temper, Turn};
use crate::dice::Dice;
use crate::dungeon::Tile;
use crate::events::YOUR_DELAY;
use crate::grid::Pos;
use crate::monsters::{Id, SWIFT};
use serde::{Deserialize, Serialize};
use site::Site;

pub const WUMPUSES: u32 = 5;
/// Each cave burns one measure, and so does each shot down the tunnels that misses.
pub const OIL: u32 = 8;
/// Your moves that a shoved monster sits out, after the shove itself.
pub const DAZE: u64 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Deed {
    Move(Move),
    ShootRooms(Vec<Room>),
    ShootMonster(Pos),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HuntAction {
    pub deed: Deed,
    /// Overrules a [`Risk`].
    pub insist: bool,
}

impl From<Move> for HuntAction {
    fn from(action: Move) -> Self {
        Self { deed: Deed::Move(action), insist: false }
    }
}

/// The fatal choice, with what you knew as you made it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LastChoice {
    pub deed: Deed,
    pub notes: Notes,
    pub had_way_out: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hunt {
    /// First, so that its large grids stay in place from one undo step to the next.
    site: Site,
    seed: u64,
    dice: Dice,
    cave_number: u32,
    oil: u32,
    kills: u32,
    turns: u32,
    ending: Option<Ending>,
    last_choice: Option<LastChoice>,
}

impl Hunt {
    pub fn new(seed: u64) -> Self {
        Self::starting_in(1, seed)
    }

    /// Later caves on their own, for tests and benchmarks.
    pub fn starting_in(cave_number: u32, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let site = deal::site(cave_number as usize, &mut dice);
        Self {
            site,
            seed,
            dice,
            cave_number,
            oil: OIL,
            kills: 0,
            turns: 0,
            ending: None,
            last_choice: None,
        }
    }

    /// What the player knows of the level.
    pub fn view(&self) -> View<'_> {
        self.site.view()
    }

    /// Where the hazards are, once the game is over.
    pub fn reveal(&self) -> &Hazards {
        self.site.cave.hazards()
    }

    pub fn last_choice(&self) -> Option<&LastChoice> {
        self.last_choice.as_ref()
    }

    fn check(&self, view: &HuntView, action: &HuntAction) -> Result<(), Refusal> {
        let follows_tunnels = |aim: &[Room]| {
            !aim.is_empty() && (0..aim.len()).all(|at| view.onward(&aim[..at]).contains(aim[at]))
        };
        match &action.deed {
            _ if self.ending.is_some() => return Err(Refusal::GameOver),
            Deed::Move(action) => self.site.floor.check(*action)?,
            _ if view.arrow.is_some() => return Err(Refusal::NoArrow),
            Deed::ShootRooms(aim) if follows_tunnels(aim) => {}
            Deed::ShootMonster(at) if view.targets().iter().any(|it| it.pos == *at) => {}
            _ => return Err(Refusal::BadAim),
        }
        match view.risk(&action.deed) {
            Some(_) if !action.insist => Err(Refusal::Risky),
            _ => Ok(()),
        }
    }

    fn perform(&mut self, deed: &Deed, events: &mut Vec<Event>) {
        match *deed {
            Deed::Move(Move::Step(dir)) => self.step(self.site.floor.you + dir, events),
            Deed::Move(Move::Rest) => {}
            Deed::Move(stairs) => {
                events.push(Event::TookStairs { down: stairs == Move::Descend });
                self.leave_cave();
            }
            Deed::ShootRooms(ref aim) => self.shoot_rooms(aim, events),
            Deed::ShootMonster(at) => {
                events.extend(
                    self.site
                        .floor
                        .monsters
                        .kill_at(at)
                        .map(|it| Event::Shot { kind: it.kind, at }),
                );
                self.site.arrow = Some(at);
                self.meet(events, Cave::wake_by_shot);
            }
        }
    }

    /// With the arrow in hand you stab whatever is not swift. Anything else you shove.
    fn step(&mut self, to: Pos, events: &mut Vec<Event>) {
        let floor = &mut self.site.floor;
        if let Some(id) = floor.monsters.at(to) {
            let monster = &mut floor.monsters[id];
            if self.site.arrow.is_none() && monster.speed < SWIFT {
                events.push(Event::Killed(monster.kind));
                floor.monsters.kill_at(to);
            } else {
                events.push(Event::Shoved(monster.kind));
                monster.dazed_until = floor.queue.now() + (DAZE + 1) * YOUR_DELAY;
                floor.monsters.move_to(id, floor.you);
            }
        }
        self.arrive(to, events);
    }

    fn arrive(&mut self, pos: Pos, events: &mut Vec<Event>) {
        self.site.floor.you = pos;
        if self.site.arrow.take_if(|arrow| *arrow == pos).is_some() {
            events.push(Event::PickedUpArrow);
        }
        let Some(room) = self.new_room_at(pos) else { return };
        match self.meet(events, |cave, turn| cave.enter(room, turn)) {
            Fate::Unharmed => events.push(Event::Entered(room)),
            Fate::Dropped(room) => self.arrive(self.landing_in(room), events),
            Fate::Eaten | Fate::Fell => {}
        }
    }

    fn new_room_at(&self, pos: Pos) -> Option<Room> {
        self.site.room_at(pos).filter(|&room| room != self.site.cave.here())
    }

    /// The cell of `room` with the most space between it and a monster, then the most central.
    fn landing_in(&self, room: Room) -> Pos {
        let centre = self.site.area(room).centre();
        let space = |pos: Pos| {
            self.site.floor.monsters.iter().map(|(_, it)| it.pos().steps_to(pos)).fold(4, i16::min)
        };
        self.site
            .cells_of(room)
            .max_by_key(|&pos| (space(pos), -pos.squared_distance(centre)))
            .unwrap_or(centre)
    }

    fn shoot_rooms(&mut self, aim: &[Room], events: &mut Vec<Event>) {
        let hit = aim.iter().position(|&room| self.site.cave.probe(room));
        let flight = aim[..hit.map_or(aim.len(), |at| at + 1)].to_vec();
        let room = flight[flight.len() - 1];
        events.push(Event::ArrowFlew { flight, ricochet: None });
        if hit.is_some() {
            self.kills += 1;
            if self.kills >= WUMPUSES {
                self.ending = Some(Ending::HuntWon);
            } else {
                events.push(Event::Whomped);
                self.leave_cave();
            }
            return;
        }
        // Beside the centre, which may hold stairs.
        self.site.arrow = Some(self.site.area(room).centre().shifted(1, 0));
        events.push(Event::ArrowLanded { room, in_pit: self.site.cave.sound_out(room) });
        events.push(Event::BurntOil);
        if self.meet(events, Cave::wake_by_shot) == Fate::Unharmed {
            self.burn_oil();
        }
    }

    fn meet(
        &mut self,
        events: &mut Vec<Event>,
        meeting: impl FnOnce(&mut Cave, &mut Turn) -> Fate,
    ) -> Fate {
        let site = &mut self.site;
        let temper = Temper::Forgiving {
            home: site.home,
            taken: site.rooms_with_monsters() | site.rooms_with(Tile::Down),
        };
        let mut turn =
            Turn { queue: &mut site.floor.queue, dice: &mut self.dice, temper, events: Vec::new() };
        let fate = meeting(&mut site.cave, &mut turn);
        events.extend(turn.events.into_iter().map(Event::Hazard));
        site.shun_hazards();
        self.ending = Ending::of(fate);
        fate
    }

    fn burn_oil(&mut self) {
        self.oil = self.oil.saturating_sub(1);
        if self.oil == 0 {
            self.ending = Some(Ending::LampOut);
        }
    }

    fn leave_cave(&mut self) {
        self.burn_oil();
        if self.ending.is_none() {
            self.cave_number += 1;
            self.site = deal::site(self.cave_number as usize, &mut self.dice);
        }
    }
}

impl Game for Hunt {
    type Action = HuntAction;
    type Event = Event;
    type Refusal = Refusal;
    type Known<'a> = HuntView<'a>;

    fn known(&self) -> HuntView<'_> {
        HuntView::new(self)
    }

    fn rules(&self) -> String {
        "hunt novice 1".into()
    }

    fn options(&self) -> Vec<String> {
        Vec::new()
    }

    fn another(&self, seed: u64) -> Result<Self, String> {
        Ok(Self::new(seed))
    }

    fn digest(&self, digest: &mut Digest) {
        digest
            .dice(&self.dice)
            .cave(&self.site.cave)
            .number(self.oil)
            .pos(self.site.arrow.unwrap_or_default());
        self.site.floor.digest(digest);
    }

    fn act(&mut self, action: &HuntAction) -> Result<Vec<Event>, Refusal> {
        let view = self.known();
        self.check(&view, action)?;
        let beside_you =
            view.cells.monsters.iter().filter(|it| it.pos.steps_to(view.cells.you) == 1);
        let fair_game: Vec<Id> = beside_you.map(|it| it.id).collect();
        let had_way_out = view.has_way_out();
        // A hazard's clue changes the notes as it kills, so those must be kept from before.
        let notes = self.is_undo_point(action).then(|| view.notes.clone());
        let (cave_number, cracks) = (self.cave_number, self.site.cracks_in_sight());

        let mut events = Vec::new();
        self.turns += 1;
        self.perform(&action.deed, &mut events);
        if self.ending.is_none() && self.cave_number == cave_number {
            self.site.look(&mut events);
            self.ending = self.site.let_monsters_act(&fair_game, &mut self.dice).map(Ending::Slain);
        }
        self.site.look(&mut events);
        if self.site.cracks_in_sight() > cracks {
            events.push(Event::WallCracked);
        }
        if self.ending.is_some() {
            let notes = notes.unwrap_or_else(|| self.site.cave.notes().clone());
            self.last_choice = Some(LastChoice { deed: action.deed.clone(), notes, had_way_out });
        }
        Ok(events)
    }

    fn is_undo_point(&self, action: &HuntAction) -> bool {
        match action.deed {
            Deed::Move(Move::Step(dir)) => self.new_room_at(self.site.floor.you + dir).is_some(),
            Deed::Move(Move::Rest) => false,
            // Stairs count only when the lamp dies on them: a new cave ends what undo reaches.
            Deed::Move(_) | Deed::ShootRooms(_) | Deed::ShootMonster(_) => true,
        }
    }

    fn progress(&self) -> Progress {
        let Self { seed, turns, kills, ending, .. } = *self;
        Progress { title: Title::Hunt, seed, turns, level: self.cave_number as i32, kills, ending }
    }

    fn restore(&mut self) -> bool {
        self.cave_number > 0
            && [self.cave_number, self.oil, self.kills, self.turns].into_iter().all(is_countable)
            && self.site.restore(self.ending.is_some())
    }
}
