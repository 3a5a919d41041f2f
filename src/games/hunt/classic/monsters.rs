//! The dungeon's monsters in the classic hunt: how they wake, move and are fought.
//!
//! One hit kills, so a rule keeps that fair: a monster may attack only if it was next to you when
//! you chose your move. The game can then always tell which moves are safe.

use crate::cave::Rooms;
use crate::dice::Dice;
use crate::dungeon::{DIG, Tile};
use crate::events::trace::note;
use crate::events::{Tick, YOUR_DELAY};
use crate::game::floor::{Attempt, MonsterTurn};
use crate::game::{self, Condition, Ending, Move, Seen};
use crate::games::hunt::rules::{Action, Event, Sighting, Stage, View};
use crate::grid::Pos;
use crate::monsters::{Id, Kind, SWIFT, Trait};
use serde::{Deserialize, Serialize};

/// Something that the player noticed about a monster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MonsterEvent {
    Killed(Kind),
    Shoved(Kind),
    Shot(Kind),
    Woke { kind: Kind, unseen: bool },
    WallCracked,
}

impl Stage {
    /// Attacks the monster on `to`, if there is one, as you step there. With the arrow in hand you
    /// stab a monster that is not swift. Any other you shove, which dazes it and swaps your places.
    pub fn attack_monster(&mut self, to: Pos, events: &mut Vec<Event>) {
        let floor = &mut self.floor;
        let Some(id) = floor.monsters.at(to) else { return };
        let stabs = self.dropped_arrow.is_none() && floor.monsters[id].speed < SWIFT;
        note!(floor.queue, ", {} {}", if stabs { "stabbing" } else { "shoving" }, floor.name(id));
        let monster = &mut floor.monsters[id];
        if stabs {
            events.push(Event::Monster(MonsterEvent::Killed(monster.kind)));
            floor.monsters.kill_at(to);
        } else {
            events.push(Event::Monster(MonsterEvent::Shoved(monster.kind)));
            monster.dazed_until = floor.queue.now() + (self.rules.daze + 1) * YOUR_DELAY;
            floor.monsters.move_to(id, floor.you);
        }
    }

    /// A shot kills any monster, and the arrow drops where it stood.
    pub fn shoot_monster(&mut self, at: Pos, events: &mut Vec<Event>) {
        if let Some(victim) = self.floor.monsters.kill_at(at) {
            events.push(Event::Monster(MonsterEvent::Shot(victim.kind)));
        }
        self.dropped_arrow = Some(at);
    }

    /// Plays one monster's turn, and returns the ending if it kills you. Rock in `just_cracked` does
    /// not give way, so that you get a turn to see the crack.
    pub fn move_monster(
        &mut self,
        id: Id,
        may_attack: bool,
        just_cracked: &mut Vec<Pos>,
        dice: &mut Dice,
    ) -> Option<Ending> {
        let floor = &mut self.floor;
        let MonsterTurn::Tries(attempt) = floor.begin_monster_turn(id, dice) else { return None };
        match attempt {
            Attempt::Step(to) => floor.monsters.move_to(id, to),
            Attempt::Dig(at) if just_cracked.contains(&at) => {
                note!(floor.queue, ", but the crack is new")
            }
            Attempt::Dig(at) => {
                if floor.dig(at) {
                    floor.monsters.move_to(id, at);
                } else if floor.level.hardness()[at] <= DIG {
                    just_cracked.push(at);
                }
                self.update_map();
            }
            Attempt::AttackYou if may_attack => {
                note!(floor.queue, ": steps onto you, killing you");
                floor.monsters.move_to(id, floor.you);
                return Some(Ending::Slain(floor.monsters[id].kind));
            }
            Attempt::AttackYou => {
                note!(floor.queue, ", but waits: it was not next to you when you chose")
            }
            // Unlike in the dungeon, monsters do not attack each other.
            Attempt::Attack(other) => note!(floor.queue, ": {} is in its way", floor.name(other)),
        }
        None
    }

    /// Wakes the monsters that you see and the telepaths a room away, and remembers where they are.
    pub fn notice_monsters(&mut self, events: &mut Vec<Event>) {
        let here = self.cave.here();
        let in_earshot = self.cave.map().around(here) | here;
        let wakes = |kind: Kind, pos| {
            self.memory.sees(pos)
                || kind.is(Trait::Telepathic)
                    && self.room_at(pos).is_some_and(|room| in_earshot.contains(room))
        };
        let sleepers = self
            .floor
            .monsters
            .iter()
            .filter(|(_, monster)| monster.due.is_none() && wakes(monster.kind, monster.pos()));
        for id in sleepers.map(|(id, _)| id).collect::<Vec<_>>() {
            let monster = &self.floor.monsters[id];
            note!(self.floor.queue, "wake {}", self.floor.name(id));
            events.push(Event::Monster(MonsterEvent::Woke {
                kind: monster.kind,
                unseen: !self.memory.sees(monster.pos()),
            }));
            // You go first in a tie, so you always get a turn before it moves.
            self.floor.schedule(id, YOUR_DELAY);
        }
        let known = self.known_monsters();
        self.monster_memory.update(&known, |pos| self.memory.sees(pos), self.floor.queue.now());
    }

    /// The monsters that you see, and the telepaths that you sense.
    pub fn known_monsters(&self) -> Vec<Seen> {
        let mut known = Vec::new();
        for (id, monster) in self.floor.monsters.iter() {
            if self.memory.sees(monster.pos()) {
                known.push(self.floor.seen(id));
            } else if monster.due.is_some() && monster.kind.is(Trait::Telepathic) {
                known.push(Seen { condition: Condition::Sensed, ..self.floor.seen(id) });
            }
        }
        known
    }

    pub fn rooms_with_monsters(&self) -> Rooms {
        Rooms::ALL.filter(|room| {
            self.floor.monsters.iter().any(|(_, monster)| self.area(room).contains(monster.pos()))
        })
    }

    /// No monster enters a hazard's room, and the Wumpus eats those in the one that he moves to.
    pub fn keep_monsters_from_hazards(&mut self) {
        let hazards = *self.cave.hazards();
        for pos in self.area(hazards.wumpus).cells() {
            if let Some(meal) = self.floor.monsters.at(pos) {
                note!(self.floor.queue, "eats {}", self.floor.name(meal));
                self.floor.monsters.kill_at(pos);
            }
        }
        self.floor.senses.shun(hazards.rooms().iter().map(|room| self.area(room)).collect());
    }

    pub fn cracks_in_sight(&self) -> usize {
        let lit = self.memory.light.iter().flat_map(|light| light.cells());
        lit.filter(|&pos| self.memory.map.get(pos) == Some(Tile::Cracked)).count()
    }
}

impl View<'_> {
    /// The monsters next to you. Only these may kill you before your next turn.
    pub fn adjacent_monsters(&self) -> Vec<Id> {
        let monsters = self.cells.monsters.iter();
        monsters
            .filter(|monster| monster.pos.steps_to(self.cells.you) == 1)
            .map(|monster| monster.id)
            .collect()
    }

    /// A monster that could kill you after `action`.
    pub fn monster_that_could_kill(&self, action: &Action) -> Option<Seen> {
        let you = self.cells.you;
        match *action {
            Action::Move(Move::Step(dir)) => striker(&self.cells, you + dir, you + dir),
            Action::ShootMonster(at) => striker(&self.cells, you, at),
            Action::Move(Move::Rest) | Action::ShootRooms(_) => striker(&self.cells, you, you),
            _ => None,
        }
    }

    /// Whether you would have no safe move left after going to the open cell `you`.
    pub fn monsters_would_corner(&self, you: Pos) -> bool {
        let next = self.after_monsters_chase(you);
        let is_safe = |to: Pos| next.tile(to).is_open() && striker(&next, to, to).is_none();
        let can_move = is_safe(you) || you.neighbours().into_iter().any(is_safe);
        !can_move && !next.tile(you).is_stairs()
    }

    /// The view after you go to `you`, if every monster in sight then comes straight at you.
    fn after_monsters_chase(&self, you: Pos) -> game::View<'_> {
        // A monster on that cell is now dead, or dazed for longer than this looks ahead.
        let mut monsters = self.targets();
        monsters.retain(|monster| monster.pos != you);
        for nth in 0..monsters.len() {
            for _ in 0..monsters[nth].moves {
                let pos = monsters[nth].pos;
                let is_free = |&cell: &Pos| {
                    let is_taken = cell == you || monsters.iter().any(|other| other.pos == cell);
                    self.cells.tile(cell).is_open() && !is_taken && pos.steps_to(you) > 1
                };
                let cells = pos.neighbours().into_iter().filter(is_free).chain([pos]);
                let nearest =
                    cells.min_by_key(|cell| (cell.steps_to(you), cell.squared_distance(you)));
                monsters[nth].pos = nearest.unwrap_or(pos);
            }
            monsters[nth].moves = self.moves_in_the_turn_after(&monsters[nth]);
        }
        game::View { you, monsters, ..self.cells.clone() }
    }
}

/// A monster that could kill you if you went to `to`, having killed or shoved whatever is on
/// `dealt_with`. Only a monster that is next to you now can.
fn striker(cells: &game::View, to: Pos, dealt_with: Pos) -> Option<Seen> {
    let is_threat = |monster: &&Seen| {
        monster.pos.steps_to(cells.you) == 1
            && monster.pos != dealt_with
            && cells.can_reach(monster, to)
    };
    cells.monsters.iter().find(is_threat).copied()
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct LastSeen {
    id: Id,
    glyph: char,
    pos: Pos,
    tick: Tick,
}

/// Where each monster was last seen, for as long as it may still be there.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MonsterMemory(Vec<LastSeen>);

impl MonsterMemory {
    /// Records the monsters `known` now. An old record is dropped once you see its cell again.
    pub fn update(&mut self, known: &[Seen], is_lit: impl Fn(Pos) -> bool, tick: Tick) {
        self.0.retain(|old| !is_lit(old.pos) && known.iter().all(|monster| monster.id != old.id));
        let glimpse = |&Seen { id, glyph, pos, .. }| LastSeen { id, glyph, pos, tick };
        self.0.extend(known.iter().map(glimpse));
    }

    /// The remembered monsters that are not among those `known` now.
    pub fn out_of_sight(&self, known: &[Seen], now: Tick) -> impl Iterator<Item = Sighting> {
        let gone = self.0.iter().filter(|old| known.iter().all(|monster| monster.id != old.id));
        gone.map(move |&LastSeen { glyph, pos, tick, .. }| {
            let turns_ago = Some(now.saturating_sub(tick) / YOUR_DELAY);
            Sighting { glyph, species: None, pos, turns_ago }
        })
    }

    pub fn is_sound(&self, is_open: impl Fn(Pos) -> bool) -> bool {
        self.0.iter().all(|record| is_open(record.pos) && record.glyph.is_ascii_graphic())
    }
}
