//! The abilities that the course does not have: marked blows, carrying you off, and stealing.
//!
//! A monster that marks makes its next appointment for the tick of your next move. You win every
//! tie, so you get exactly one move's warning, however fast either of you is.

use super::actions::{CauseOfDeath, Event};
use super::setup::Rules;
use super::state::{GroundItem, Handling, Quest, species_of};
use crate::course::descriptions::{Ability, MonsterDescription, Roll};
use crate::events::trace::{compass, note};
use crate::events::{Actor, Tick};
use crate::game::marks::{self, Attack};
use crate::grid::{Dir, Pos, Rect, breadth_first};
use crate::monsters::Id;
use serde::{Deserialize, Serialize};

/// How many cells a monster with `SPIT` marks. You see this far even with no light.
pub const SPIT_RANGE: usize = 5;
/// A monster with `CARRY` drops you on the farthest of this many random cells.
const CARRY_TRIES: usize = 3;

/// What a monster is busy with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Mood {
    /// It moves and attacks as the course's monsters do.
    #[default]
    Awake,
    /// It has no appointment.
    Asleep,
    Marking(Mark),
    /// The Wumpus is about to roll for whether he leaves his room.
    Roused,
    /// It is on its way to this cell, at twice its speed.
    Running(Pos),
    /// It has just struck a line, and cannot mark another on its next turn.
    Winded,
}

impl Mood {
    pub fn mark(self) -> Option<Mark> {
        if let Mood::Marking(mark) = self { Some(mark) } else { None }
    }

    /// Its part of the game's digest.
    pub fn number(self) -> u8 {
        match self {
            Mood::Awake => 0,
            Mood::Asleep => 1,
            Mood::Marking(_) => 2,
            Mood::Roused => 3,
            Mood::Running(_) => 4,
            Mood::Winded => 5,
        }
    }
}

/// A blow that has been marked and not yet struck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub attack: Attack,
    /// The direction of an attack that runs in a line.
    pub aim: Option<Dir>,
    /// Whether it also covers every cell next to its line, so that no step leads off it.
    #[serde(default)]
    pub is_wide: bool,
}

impl Mark {
    /// The blow that a monster on `from` would mark, if it has one that gets to `you`.
    pub fn chosen_by(
        monster: &MonsterDescription,
        from: Pos,
        you: Pos,
        is_clear: impl Fn(Pos) -> bool,
    ) -> Option<Mark> {
        if from.steps_to(you) == 1 {
            let ring = Mark { attack: Attack::Bite, aim: None, is_wide: false };
            return monster.has(Ability::Heavy).then_some(ring);
        }
        let attack = if monster.has(Ability::Wumpus) {
            Attack::Charge
        } else if monster.has(Ability::Spit) {
            Attack::Spit(SPIT_RANGE)
        } else {
            return None;
        };
        let aim = attack.aim(from, you, is_clear)?;
        Some(Mark { attack, aim: Some(aim), is_wide: false })
    }

    /// What a monster marks in the same turn as it strikes this mark, if you have moved to `you`.
    /// The Wumpus answers a step from his ring into line with him with a wide charge.
    pub fn follow_through(
        self,
        rules: &Rules,
        monster: &MonsterDescription,
        from: Pos,
        you: Pos,
        is_clear: impl Fn(Pos) -> bool,
    ) -> Option<Mark> {
        if !rules.additions.wumpus_follows_through || self.is_a_line() {
            return None;
        }
        let next = Mark::chosen_by(monster, from, you, is_clear)?;
        (next.attack == Attack::Charge).then_some(Mark { is_wide: true, ..next })
    }

    pub fn is_a_line(self) -> bool {
        self.aim.is_some()
    }

    /// The cells that it covers when its monster is on `from`.
    pub fn cells(self, from: Pos, is_clear: impl Fn(Pos) -> bool) -> Vec<Pos> {
        let around = |centre: Pos| centre.neighbours().into_iter().filter(|&pos| is_clear(pos));
        let Some(dir) = self.aim else { return around(from).collect() };
        let line = marks::line(from, dir, &is_clear).take(self.attack.line_length());
        let mut cells = Vec::from_iter(line);
        if self.is_wide {
            for pos in cells.clone().into_iter().flat_map(around) {
                if pos != from && !cells.contains(&pos) {
                    cells.push(pos);
                }
            }
        }
        cells
    }
}

/// The dice of a marked blow: twice those of the monster's `DAM`.
pub(super) fn marked_blow(monster: &MonsterDescription) -> Roll {
    let Roll { base, count, sides } = monster.damage;
    Roll::new(base.saturating_mul(2), count.saturating_mul(2), sides)
}

impl Quest {
    /// Plays a monster's turn if it is anything but an ordinary step or blow. Returns whether it was.
    pub(super) fn take_special_turn(&mut self, id: Id, events: &mut Vec<Event>) -> bool {
        if self.monster_stats[&id].mood == Mood::Roused {
            self.roll_for_wumpus(id, events);
        }
        match self.monster_stats[&id].mood {
            Mood::Asleep => return true,
            Mood::Marking(mark) => {
                self.strike_marks(id, mark, events);
                return true;
            }
            Mood::Running(goal) => {
                if self.run_towards(id, goal, events) {
                    return true;
                }
                self.stats_of(id).mood = Mood::Awake;
            }
            Mood::Awake | Mood::Roused | Mood::Winded => {}
        }
        let mark = self.mark_to_make(id);
        self.stats_of(id).mood = Mood::Awake;
        let Some(mark) = mark else { return false };
        self.make_mark(id, mark, events);
        true
    }

    /// A monster marks only while you can see it, so that no blow comes unannounced.
    pub(super) fn mark_to_make(&self, id: Id) -> Option<Mark> {
        let (from, level) = (self.floor.monsters[id].pos(), &self.floor.level);
        if !self.memory.sees(from) {
            return None;
        }
        let is_winded = self.monster_stats[&id].mood == Mood::Winded;
        Mark::chosen_by(self.description_of(id), from, self.floor.you, |pos| level.is_open(pos))
            .filter(|mark| !(is_winded && mark.is_a_line()))
    }

    fn make_mark(&mut self, id: Id, mark: Mark, events: &mut Vec<Event>) {
        let (from, you) = (self.floor.monsters[id].pos(), self.floor.you);
        match mark.aim {
            Some(_) => note!(self.floor.queue, "is in line, so marks {}", compass(from, you)),
            None => note!(self.floor.queue, "is next to you, so marks the cells around it"),
        }
        self.stats_of(id).mood = Mood::Marking(mark);
        self.floor.monsters[id].last_seen = Some(you);
        self.floor.schedule(id, self.ticks_until_your_move());
        let species = species_of(&self.floor.monsters[id]);
        events.push(if mark.is_wide {
            Event::FollowedThrough { species }
        } else {
            Event::Marked { species, attack: mark.attack }
        });
    }

    fn ticks_until_your_move(&self) -> Tick {
        let queue = &self.floor.queue;
        let yours = queue.upcoming().into_iter().find(|&(_, actor)| actor == Actor::You);
        yours.map_or(0, |(due, _)| due - queue.now())
    }

    fn cells_marked_by(&self, id: Id) -> Vec<Pos> {
        let Some(mark) = self.monster_stats[&id].mood.mark() else { return Vec::new() };
        mark.cells(self.floor.monsters[id].pos(), |pos| self.floor.level.is_open(pos))
    }

    pub(super) fn marked_cells(&self) -> Vec<Pos> {
        self.monster_stats.keys().flat_map(|&id| self.cells_marked_by(id)).collect()
    }

    /// Hurts everyone who is on a monster's marks, other monsters included.
    fn strike_marks(&mut self, id: Id, mark: Mark, events: &mut Vec<Event>) {
        let (species, from) = (species_of(&self.floor.monsters[id]), self.floor.monsters[id].pos());
        let (cells, blow) = (self.cells_marked_by(id), marked_blow(self.description_of(id)));
        self.stats_of(id).mood = if mark.is_a_line() { Mood::Winded } else { Mood::Awake };
        let (rules, monster, you) = (&self.setup.rules, self.description_of(id), self.floor.you);
        let next =
            mark.follow_through(rules, monster, from, you, |pos| self.floor.level.is_open(pos));
        if next.is_none() {
            self.floor.schedule(id, self.floor.monsters[id].delay());
        }

        note!(self.floor.queue, "strikes its marks");
        let mut damage = None;
        if cells.contains(&self.floor.you) {
            note!(self.floor.queue, ": you are on one");
            let rolled = self.roll_damage(&[blow]);
            damage = Some(self.stats().wound(rolled));
            if damage != Some(rolled) {
                note!(self.floor.queue, ", DEF {}", self.stats().defence);
            }
        } else {
            note!(self.floor.queue, ": you are clear of them");
        }
        events.push(Event::StruckMarks { species, from, attack: mark.attack, damage });
        if let Some(damage) = damage {
            self.take_damage(CauseOfDeath::MarkedBlow { species, damage }, events);
        }
        for victim in self.monsters_on(|pos| cells.contains(&pos)) {
            self.strike_monster(victim, blow, events);
        }
        if let (Attack::Charge, Some(dir)) = (mark.attack, mark.aim) {
            // He runs down the line until someone is in his way.
            let is_free = |pos| self.floor.level.is_open(pos) && self.is_vacant(pos);
            if let Some(end) = marks::line(from, dir, is_free).last() {
                note!(self.floor.queue, "runs {} cells", from.steps_to(end));
                self.floor.monsters.move_to(id, end);
            }
        }
        if damage.is_some() {
            self.follow_up_blow(id, events);
        }
        if let Some(next) = next {
            self.make_mark(id, next, events);
        }
    }

    fn strike_monster(&mut self, victim: Id, blow: Roll, events: &mut Vec<Event>) {
        let monster = &self.floor.monsters[victim];
        let (species, is_seen) = (species_of(monster), self.sees(monster.pos()));
        note!(self.floor.queue, "{} is on one", self.name(victim));
        let damage = self.roll_damage(&[blow]);
        self.take_health(victim, damage);
        let is_killed = self.monster_stats[&victim].health <= 0;
        let mut news = vec![Event::CaughtOnMarks { species, damage, is_killed }];
        if is_killed {
            self.kill(victim, &mut news);
        } else {
            self.wake(victim, "is hurt", &mut news);
        }
        if is_seen {
            events.extend(news);
        }
    }

    /// The abilities `THIEF` and `CARRY`, which act after a blow that has landed.
    pub(super) fn follow_up_blow(&mut self, id: Id, events: &mut Vec<Event>) {
        if self.ending.is_some() {
            return;
        }
        if self.description_of(id).has(Ability::Thief) {
            self.steal(id, events);
        }
        if self.description_of(id).has(Ability::Carry) {
            self.carry_off(id, events);
        }
    }

    /// Takes half of your gold, or with none an object from your pack, and runs.
    fn steal(&mut self, id: Id, events: &mut Vec<Event>) {
        if self.monster_stats[&id].has_stolen {
            return;
        }
        let (species, pos) = (species_of(&self.floor.monsters[id]), self.floor.you);
        let pockets = Vec::from_iter(self.hero.inventory.carried().map(|(pocket, _)| pocket));
        if self.hero.gold > 0 {
            let amount = self.hero.gold.div_ceil(2);
            note!(self.floor.queue, "steals {amount} gold");
            self.hero.gold -= amount;
            let stats = self.stats_of(id);
            stats.gold = stats.gold.saturating_add(amount);
            events.push(Event::StoleGold { species, amount });
        } else {
            let pocket = self.dice.pick(&pockets);
            let Some(item) = pocket.and_then(|pocket| self.hero.inventory.take_one(pocket)) else {
                return;
            };
            note!(self.floor.queue, "steals an object");
            self.stats_of(id).loot.push(GroundItem { pos, item, handling: Handling::Untouched });
            events.push(Event::Stole { species, item });
        }
        self.stats_of(id).has_stolen = true;
        self.set_running(id);
    }

    /// Drops you far away, with a thud that wakes whoever sleeps near.
    fn carry_off(&mut self, id: Id, events: &mut Vec<Event>) {
        let Some(landing) = self.free_cell(CARRY_TRIES) else { return };
        note!(self.floor.queue, "carries you to {landing}");
        events.push(Event::CarriedOff { species: species_of(&self.floor.monsters[id]) });
        events.extend(self.land(landing));
        self.update_sight();
        self.make_noise(self.floor.you, events);
    }

    /// Sends a monster to a random room next to its own. Returns whether there is one.
    pub(super) fn set_running(&mut self, id: Id) -> bool {
        let rooms = self.rooms_next_to(self.floor.monsters[id].pos());
        let goal = self.dice.pick(&rooms).and_then(|room| self.bare_floor_near(room.centre()));
        if let Some(goal) = goal {
            self.stats_of(id).mood = Mood::Running(goal);
            self.floor.monsters[id].last_seen = None;
        }
        goal.is_some()
    }

    /// The other rooms that can be walked to from `start` without crossing one.
    fn rooms_next_to(&self, start: Pos) -> Vec<Rect> {
        let own_room = self.room_at(start);
        let other_room = |pos| self.room_at(pos).filter(|&room| Some(room) != own_room);
        let mut rooms = Vec::new();
        for cell in breadth_first(start, Pos::neighbours, |from, to| {
            self.floor.level.is_open(to) && other_room(from.place).is_none()
        }) {
            rooms.extend(other_room(cell.place).filter(|room| !rooms.contains(room)));
        }
        rooms
    }

    /// Takes a step of a run. Returns false if the run is over: the monster has arrived, or you are
    /// in its way.
    fn run_towards(&mut self, id: Id, goal: Pos, events: &mut Vec<Event>) -> bool {
        let from = self.floor.monsters[id].pos();
        let Some(next) = self.step_of_run(id, from, goal) else { return false };
        note!(self.floor.queue, "runs {}, for {goal}", compass(from, next));
        self.floor.schedule(id, self.floor.monsters[id].delay() / 2);
        match self.floor.monsters.at(next) {
            Some(other) => self.push_aside(id, other),
            None => self.floor.monsters.move_to(id, next),
        }
        // Two steps in one of your turns can take it right round you, which would look like a swap.
        let (monster, you) = (&self.floor.monsters[id], self.floor.you);
        let news = Event::RanPast { species: species_of(monster) };
        if monster.pos() != from && monster.pos().steps_to(you) == 1 && !events.contains(&news) {
            events.push(news);
        }
        true
    }

    /// The first step of a shortest way that keeps to open cells and goes round you.
    fn step_of_run(&self, id: Id, from: Pos, goal: Pos) -> Option<Pos> {
        let is_passable =
            |pos| pos != self.floor.you && self.floor.level.is_open(pos) && self.can_stand(id, pos);
        let mut cells = breadth_first(from, Pos::neighbours, |_, to| is_passable(to));
        cells.find(|cell| cell.place == goal)?.first_step
    }

    /// The cells that a monster would run over, if nobody else moved.
    pub(super) fn way_to(&self, id: Id, goal: Pos) -> Vec<Pos> {
        let first = self.step_of_run(id, self.floor.monsters[id].pos(), goal);
        std::iter::successors(first, |&pos| self.step_of_run(id, pos, goal)).collect()
    }
}
