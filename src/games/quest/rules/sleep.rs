//! Sleepers, and the Wumpus: what wakes them, how he smells, and when he changes rooms.
//!
//! A sleeper has no appointment in the queue, and waking gives it one.

use super::abilities::Mood;
use super::actions::Event;
use super::state::{Quest, species_of};
use super::view::{Smell, Trail};
use crate::cave::WumpusRule;
use crate::course::descriptions::Ability;
use crate::events;
use crate::events::trace::note;
use crate::grid::{Pos, Rect, breadth_first};
use crate::monsters::Id;

/// A sleeper sees you when you end a move this near it.
pub const WAKING_DISTANCE: i16 = 2;
/// A sleeper hears a fight or a purchase that is this many steps' walk away.
pub const HEARING: usize = 6;
/// You have this many moves before a monster that has just woken acts. A wound wakes it sooner, or
/// an archer would kill most sleepers where they lie.
const MOVES_WHILE_DROWSY: u64 = 2;
const MOVES_AFTER_A_WOUND: u64 = 1;
/// Within these distances, even through rock, the Wumpus smells strongly and faintly.
const STRONG_SMELL: i16 = 14;
const FAINT_SMELL: i16 = 32;
/// The Wumpus's health has this many parts. A wound is deep if it takes the last of one.
const PARTS_OF_HEALTH: i64 = 3;

impl Quest {
    /// Wakes whoever your move has disturbed. `events` are those of the move.
    pub(super) fn disturb_sleepers(&mut self, events: &mut Vec<Event>) {
        let you = self.floor.you;
        let target = events.iter().find_map(|event| match event {
            Event::Fired { at, .. } => Some(*at),
            _ => None,
        });
        let has_fired = target.is_some();
        let is_loud = |event: &Event| {
            matches!(event, Event::YouAttacked { .. } | Event::Bought { price: 1.., .. })
        };
        if has_fired || events.iter().any(is_loud) {
            self.make_noise(you, events);
        }
        if let Some(at) =
            target.filter(|_| self.setup.rules.additions.shots_are_heard_where_they_land)
        {
            self.make_noise(at, events);
        }
        for id in self.sleepers() {
            let pos = self.floor.monsters[id].pos();
            let is_wumpus = self.description_of(id).has(Ability::Wumpus);
            if pos.steps_to(you) <= WAKING_DISTANCE && self.memory.sees(pos) {
                self.wake(id, "sees you", events);
            } else if is_wumpus && self.room_at(pos).is_some_and(|room| room.contains(you)) {
                self.wake(id, "has you in his room", events);
            } else if is_wumpus && has_fired && pos.steps_to(you) <= STRONG_SMELL {
                self.wake(id, "hears your shot", events);
            }
        }
    }

    fn sleepers(&self) -> Vec<Id> {
        let sleepers = self.monster_stats.iter().filter(|(_, stats)| stats.mood == Mood::Asleep);
        sleepers.map(|(&id, _)| id).collect()
    }

    /// Wakes every sleeper within hearing of `source`.
    pub(super) fn make_noise(&mut self, source: Pos, events: &mut Vec<Event>) {
        let sleepers = self.sleepers();
        if sleepers.is_empty() {
            return;
        }
        let in_earshot = breadth_first(source, Pos::neighbours, |from, to| {
            from.steps < HEARING && self.floor.level.is_open(to)
        });
        let cells = Vec::from_iter(in_earshot.map(|cell| cell.place));
        for id in sleepers {
            if cells.contains(&self.floor.monsters[id].pos()) {
                self.wake(id, "hears you", events);
            }
        }
    }

    /// Wakes a monster if it is asleep. The Wumpus answers at once, and any other is drowsy at first.
    pub(super) fn wake(&mut self, id: Id, reason: &str, events: &mut Vec<Event>) {
        if self.monster_stats[&id].mood != Mood::Asleep {
            return;
        }
        note!(self.floor.queue, "{} {reason}, and wakes", self.name(id));
        if self.description_of(id).has(Ability::Wumpus) {
            self.stats_of(id).mood = Mood::Roused;
            self.floor.schedule(id, 0);
        } else {
            let stats = &self.monster_stats[&id];
            let is_wounded = stats.health < stats.full_health;
            let moves = if is_wounded { MOVES_AFTER_A_WOUND } else { MOVES_WHILE_DROWSY };
            let drowsy = moves * events::delay(self.floor.your_speed);
            self.stats_of(id).mood = Mood::Awake;
            self.floor.monsters[id].dazed_until = self.floor.queue.now() + drowsy;
            self.floor.schedule(id, drowsy);
        }
        self.floor.monsters[id].last_seen = Some(self.floor.you);
        if self.sees(self.floor.monsters[id].pos()) {
            events.push(Event::Woke { species: species_of(&self.floor.monsters[id]) });
        }
    }

    /// A deep wound makes the Wumpus forget his marks and roll again. A sleeper rolls as he wakes.
    pub(super) fn rouse_if_deeply_wounded(&mut self, id: Id, health_before: i64) {
        let stats = &self.monster_stats[&id];
        let parts_lost =
            |health| (stats.full_health - health) * PARTS_OF_HEALTH / stats.full_health;
        if self.description_of(id).has(Ability::Wumpus)
            && stats.health > 0
            && stats.mood != Mood::Asleep
            && parts_lost(stats.health) > parts_lost(health_before)
        {
            note!(self.floor.queue, ", a deep wound");
            self.stats_of(id).mood = Mood::Roused;
        }
    }

    /// The cave's own rule: three times in four he goes to a neighbouring room.
    pub(super) fn roll_for_wumpus(&mut self, id: Id, events: &mut Vec<Event>) {
        self.stats_of(id).mood = Mood::Awake;
        let wants_to_leave = WumpusRule::CLASSIC.moves(&mut self.floor.queue, &mut self.dice);
        let leaves = wants_to_leave && self.set_running(id);
        events.push(Event::Roused { species: species_of(&self.floor.monsters[id]), leaves });
        let sleepers = self.sleepers();
        if self.setup.rules.additions.wumpus_wakes_all && !sleepers.is_empty() {
            for sleeper in sleepers {
                self.wake(sleeper, "hears the Wumpus", &mut Vec::new());
            }
            events.push(Event::LevelWoke);
        }
    }

    /// Where each Wumpus is that is asleep, or else each that is awake.
    fn wumpuses(&self, are_asleep: bool) -> impl Iterator<Item = Pos> {
        let is_wanted = move |id| {
            self.description_of(id).has(Ability::Wumpus)
                && (self.monster_stats[&id].mood == Mood::Asleep) == are_asleep
        };
        self.floor
            .monsters
            .iter()
            .filter(move |&(id, _)| is_wanted(id))
            .map(|(_, wumpus)| wumpus.pos())
    }

    /// The room of a sleeping Wumpus, if you are at its door.
    pub(super) fn lair_ahead(&self) -> Option<Rect> {
        let doorstep = self.floor.you.neighbours();
        let mut lairs = self.wumpuses(true).filter_map(|pos| self.room_at(pos));
        lairs.find(|lair| doorstep.iter().any(|&pos| lair.contains(pos)))
    }

    /// The trail of a Wumpus, and of one who is awake if there is any.
    pub(super) fn trail(&self) -> Option<Trail> {
        let fresh = self.wumpuses(false).map(|end| Trail { end, is_fresh: true });
        fresh.chain(self.wumpuses(true).map(|end| Trail { end, is_fresh: false })).next()
    }

    /// How strongly you smell the nearest Wumpus.
    pub(super) fn smell(&self) -> Option<Smell> {
        let is_wumpus = |id| self.description_of(id).has(Ability::Wumpus);
        let wumpuses = self.floor.monsters.iter().filter(|&(id, _)| is_wumpus(id));
        match wumpuses.map(|(_, wumpus)| wumpus.pos().steps_to(self.floor.you)).min()? {
            ..=STRONG_SMELL => Some(Smell::Strong),
            steps if steps <= FAINT_SMELL => Some(Smell::Faint),
            _ => None,
        }
    }
}
