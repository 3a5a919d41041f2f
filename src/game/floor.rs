//! A level with you and the monsters on it: the turn-taking that every game on foot shares.

mod debug;

pub use debug::monster_name;

use super::{Condition, Digest, Move, Refusal, Seen};
use crate::dice::Dice;
use crate::dungeon::sight::Sight;
use crate::dungeon::{Level, OPEN, Tile};
use crate::events::trace::note;
use crate::events::{self, Actor, EventQueue, Tick, USUAL_SPEED};
use crate::grid::{Grid, Pos};
use crate::monsters::{Id, Monsters, Senses, Surroundings};
use serde::{Deserialize, Serialize};

/// Monsters start further from you than this. Being in another room is not enough, because a
/// dungeon file may have rooms of one cell.
const STARTING_GAP: i16 = 3;

/// What a monster tries on its turn. Each game's rules say what comes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    /// Onto a free cell that it need not dig.
    Step(Pos),
    Dig(Pos),
    AttackYou,
    /// Another monster is in its way.
    Attack(Id),
}

/// What becomes of a monster's appointment.
#[derive(Clone, Copy, Debug)]
pub enum MonsterTurn {
    /// It died, and left this appointment behind.
    Dead,
    /// It loses the turn.
    Dazed,
    /// It has its turn, and stays where it is.
    Waits,
    Tries(Attempt),
}

/// A level with you and the monsters on it.
///
/// Between actions it is your turn, so you have no appointment in the queue.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Floor {
    pub level: Level,
    pub you: Pos,
    pub monsters: Monsters,
    pub queue: EventQueue,
    pub senses: Senses,
    /// At least 1. A game that changes it sets it again after loading a save.
    #[serde(skip, default = "usual_speed")]
    pub your_speed: u8,
}

fn usual_speed() -> u8 {
    USUAL_SPEED
}

impl Floor {
    pub fn new(level: Level, you: Pos) -> Self {
        let monsters = Monsters::none(&level);
        let (queue, senses) = (EventQueue::default(), Senses::default());
        Self { level, you, monsters, queue, senses, your_speed: USUAL_SPEED }
    }

    /// Becomes the `next` floor. Debug lines go on where they were.
    pub fn replace(&mut self, mut next: Floor) {
        next.queue.trace = self.queue.trace.take();
        *self = next;
    }

    /// Refuses what no game allows: walking into rock, and stairs that are not there.
    pub fn check(&self, action: Move) -> Result<(), Refusal> {
        let underfoot = self.level.tiles()[self.you];
        match action {
            Move::Step(dir) if !self.level.is_open(self.you + dir) => Err(Refusal::Rock),
            Move::Ascend if underfoot != Tile::Up => Err(Refusal::NoStairs { down: false }),
            Move::Descend if underfoot != Tile::Down => Err(Refusal::NoStairs { down: true }),
            _ => Ok(()),
        }
    }

    /// Fails with the number of monsters that the level has room for, if that is below `wanted`.
    pub fn check_room_for(&self, wanted: usize) -> Result<(), usize> {
        let space = self.level.tiles().find_all(Tile::is_open).count() - 1;
        if wanted > space { Err(space) } else { Ok(()) }
    }

    /// Where monsters can start on a floor that has none yet.
    pub fn vacancies(&self) -> Vacancies {
        let Self { level, you, .. } = self;
        let your_room = level.rooms().iter().find(|room| room.contains(*you));
        let is_elsewhere = |pos: &Pos| {
            level.tiles()[*pos] != Tile::Corridor
                && pos.steps_to(*you) > STARTING_GAP
                && !your_room.is_some_and(|room| room.contains(*pos))
        };
        let free = level.tiles().find_all(Tile::is_open).filter(|pos| pos != you);
        let (elsewhere, the_rest) = free.partition(is_elsewhere);
        Vacancies { elsewhere, the_rest }
    }

    /// Gives a monster an appointment `delay` ticks from now.
    pub fn schedule(&mut self, id: Id, delay: Tick) {
        self.monsters[id].due = Some(self.queue.schedule(Actor::Monster(id), delay));
    }

    /// Gives you your next appointment, once you have moved.
    pub fn schedule_you(&mut self) {
        self.queue.schedule(Actor::You, events::delay(self.your_speed));
    }

    /// The part of a monster's turn that is the same in every game: it makes its next appointment,
    /// and chooses what to try.
    pub fn begin_monster_turn(&mut self, id: Id, dice: &mut Dice) -> MonsterTurn {
        let Some(monster) = self.monsters.get(id) else { return MonsterTurn::Dead };
        self.schedule(id, monster.delay());
        let monster = &mut self.monsters[id];
        if self.queue.now() < monster.dazed_until {
            note!(self.queue, "is dazed until tick {}, so loses its turn", monster.dazed_until);
            return MonsterTurn::Dazed;
        }
        let mut around =
            Surroundings { level: &self.level, you: self.you, senses: &mut self.senses, dice };
        let plan = monster.plan(&mut around);
        let attempt = monster.step(plan, &mut around).map(|cell| self.attempt_on(id, cell));
        note!(self.queue, "{}", self.explain(id, plan, attempt));
        match attempt {
            Some(attempt) => MonsterTurn::Tries(attempt),
            None => MonsterTurn::Waits,
        }
    }

    fn attempt_on(&self, id: Id, cell: Pos) -> Attempt {
        if cell == self.you {
            Attempt::AttackYou
        } else if let Some(other) = self.monsters.at(cell) {
            Attempt::Attack(other)
        } else if self.monsters[id].fits(&self.level, cell) {
            Attempt::Step(cell)
        } else {
            Attempt::Dig(cell)
        }
    }

    /// Digs once at rock, and says whether it gave way.
    pub fn dig(&mut self, pos: Pos) -> bool {
        let hardness = self.level.hardness()[pos];
        let is_open = self.level.dig(pos);
        if hardness != OPEN {
            note!(self.queue, ", hardness {hardness} to {}", self.level.hardness()[pos]);
        }
        self.senses.notice_dig(&self.level, pos);
        is_open
    }

    /// A monster as the player sees it.
    pub fn seen(&self, id: Id) -> Seen {
        let (monster, now) = (&self.monsters[id], self.queue.now());
        Seen {
            id,
            glyph: monster.kind.glyph(),
            species: monster.species,
            kind: monster.kind,
            speed: monster.speed,
            pos: monster.pos(),
            condition: if now < monster.dazed_until { Condition::Dazed } else { Condition::Awake },
            moves: monster.moves_before(now.saturating_add(events::delay(self.your_speed))),
        }
    }

    /// Adds where everyone stands, and the time.
    pub fn digest(&self, digest: &mut Digest) {
        digest.number(self.queue.now()).pos(self.you);
        for (id, monster) in self.monsters.iter() {
            digest.number(id).pos(monster.pos());
        }
    }

    /// Rebuilds what a save leaves out. False if no game could have led to this floor.
    pub fn restore(&mut self, is_over: bool) -> bool {
        self.level.is_sound()
            && self.level.is_open(self.you)
            && self.monsters.restore(&self.level)
            && self.senses.is_sound(&self.level)
            && (is_over || self.queue.is_sound() && self.monsters.at(self.you).is_none())
    }
}

/// The cells that no monster has been put on yet.
pub struct Vacancies {
    elsewhere: Vec<Pos>,
    the_rest: Vec<Pos>,
}

impl Vacancies {
    /// A cell in another room than yours while there are any, and then whatever is left.
    pub fn draw(&mut self, dice: &mut Dice) -> Option<Pos> {
        dice.draw(&mut self.elsewhere).or_else(|| dice.draw(&mut self.the_rest))
    }
}

/// Your own map of a dark level, and the part of it that is in sight.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Memory {
    pub map: Grid<Tile>,
    #[serde(skip)]
    pub light: Option<Sight>,
}

impl Memory {
    pub fn blank(level: &Level) -> Self {
        Self { map: level.tiles().map(|_| Tile::Unknown), light: None }
    }

    /// Makes `light` what you see now, and copies the `tile` of each of its cells to your map.
    pub fn take_in(&mut self, light: Sight, tile: impl Fn(Pos) -> Tile) {
        let area = self.map.area();
        for pos in light.cells() {
            if area.contains(pos) {
                self.map[pos] = tile(pos);
            }
        }
        self.light = Some(light);
    }

    pub fn sees(&self, pos: Pos) -> bool {
        self.light.as_ref().is_some_and(|light| light.includes(pos))
    }

    /// Whether a map from a save has the size of `level`, and shows no floor where there is rock.
    pub fn is_sound(&self, level: &Level) -> bool {
        self.map.area() == level.tiles().area()
            && self.map.find_all(Tile::is_open).all(|pos| level.is_open(pos))
    }
}
