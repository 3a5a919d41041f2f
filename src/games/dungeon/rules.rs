//! The RLG327 roguelike: be the last one alive on a level.

#[cfg(test)]
mod tests;

use crate::course::term::Term;
use crate::dice::Dice;
use crate::dungeon::sight::Sight;
use crate::dungeon::{Level, WIDTH};
use crate::events::trace::{Figure, Intent, Moment, Traceable, compass, note};
use crate::events::{Actor, EventQueue, World, run_until_your_turn};
use crate::game::floor::{Attempt, Floor, Memory, MonsterTurn};
use crate::game::{
    Digest, Ending, Event, Game, Move, Progress, Refusal, Title, View, is_countable,
};
use crate::grid::{Pos, Rect};
use crate::monsters::{Id, Kind, Monster, SPEEDS, Trait};
use serde::{Deserialize, Serialize};
use thiserror::Error;

const MONSTERS: usize = 25;
const MONSTERS_ON_A_SMALL_LEVEL: usize = 10;

/// The choices that a game of the dungeon starts from.
#[derive(Clone, Debug, Default)]
pub struct DungeonSetup {
    /// The first level, in place of a generated one.
    pub level: Option<Level>,
    pub you: Option<Pos>,
    pub monsters: Option<usize>,
    pub fog: bool,
    /// The term whose level size, light and keys are played, if one was asked for.
    pub term: Option<Term>,
    /// The flags that `level` and `you` came from, for the score to name.
    pub flags: Vec<String>,
}

/// Why a game of the dungeon cannot start as asked.
#[derive(Debug, Error, PartialEq)]
pub enum BadStart {
    #[error("the level has no open cell to stand on")]
    NoOpenCell,
    #[error("--pc {0} is off the level, which has {1} rows and {2} columns")]
    OffLevel(Pos, i16, i16),
    #[error("--pc {0} is inside rock")]
    InRock(Pos),
    #[error("{0} monsters do not fit: this level has room for {1}")]
    Crowded(usize, usize),
}

/// One game of the dungeon, in which every blow kills.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DungeonGame {
    seed: u64,
    dice: Dice,
    floor: Floor,
    /// Only under `--fog`.
    memory: Option<Memory>,
    /// The rooms that you have not been in.
    unvisited: Vec<Rect>,
    /// `--nummon`, which holds for later levels too.
    monsters_wanted: Option<usize>,
    /// The flags that set up the first level, such as `--load FILE`.
    #[serde(default)]
    first_level: Vec<String>,
    /// `--term`. Without it, the game is the default term's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    term: Option<Term>,
    depth: i32,
    turns: u32,
    kills: u32,
    ending: Option<Ending>,
}

impl DungeonGame {
    pub fn new(seed: u64, setup: DungeonSetup) -> Result<Self, BadStart> {
        let mut dice = Dice::new(seed);
        let is_loaded = setup.level.is_some();
        let term = setup.term.unwrap_or_default();
        let mut level = setup.level.unwrap_or_else(|| term.generate(&mut dice));
        let area = level.tiles().area();
        let you = match setup.you {
            Some(pos) if !area.contains(pos) => {
                return Err(BadStart::OffLevel(pos, area.height, area.width));
            }
            Some(pos) if !level.is_open(pos) => return Err(BadStart::InRock(pos)),
            Some(pos) => pos,
            None => level.pick_start(&mut dice).ok_or(BadStart::NoOpenCell)?,
        };
        if is_loaded {
            level.add_missing_stairs(you, &mut dice);
        }
        let floor = Floor::new(level, you);
        if let Some(wanted) = setup.monsters {
            floor.check_room_for(wanted).map_err(|space| BadStart::Crowded(wanted, space))?;
        }
        let mut game = Self::in_term(setup.term, floor, seed, setup.fog);
        game.dice = dice;
        game.monsters_wanted = setup.monsters;
        game.first_level = setup.flags;
        game.populate();
        Ok(game)
    }

    /// A game on a floor that is already set out.
    pub fn on(floor: Floor, seed: u64, fog: bool) -> Self {
        Self::in_term(None, floor, seed, fog)
    }

    fn in_term(term: Option<Term>, floor: Floor, seed: u64, fog: bool) -> Self {
        let memory = fog.then(|| Memory::blank(&floor.level));
        let (dice, unvisited) = (Dice::new(seed), floor.level.rooms().to_vec());
        let mut game = Self {
            seed,
            dice,
            floor,
            memory,
            unvisited,
            monsters_wanted: None,
            first_level: Vec::new(),
            term,
            depth: 1,
            turns: 0,
            kills: 0,
            ending: None,
        };
        game.look();
        game
    }

    pub fn level(&self) -> &Level {
        &self.floor.level
    }

    pub fn monsters_left(&self) -> usize {
        self.floor.monsters.count()
    }

    /// Puts random monsters on the level, each with an appointment. Stops early when it is full.
    fn populate(&mut self) {
        let level = &self.floor.level;
        let usual =
            if level.tiles().width() < WIDTH { MONSTERS_ON_A_SMALL_LEVEL } else { MONSTERS };
        let mut vacancies = self.floor.vacancies();
        for _ in 0..self.monsters_wanted.unwrap_or(usual) {
            let Some(pos) = vacancies.draw(&mut self.dice) else { break };
            let kind = Kind::with(Trait::BASIC.into_iter().filter(|_| self.dice.one_in(2)));
            let speed = self.dice.between(SPEEDS) as u8;
            let id = self.floor.monsters.add(Monster::asleep(kind, speed, pos));
            self.floor.schedule(id, 0);
        }
    }

    fn take_stairs(&mut self, down: bool) {
        let level = self.term.unwrap_or_default().generate(&mut self.dice);
        let you = level.pick_start(&mut self.dice).expect("a generated level has rooms");
        if let Some(memory) = &mut self.memory {
            *memory = Memory::blank(&level);
        }
        self.unvisited = level.rooms().to_vec();
        self.floor.replace(Floor::new(level, you));
        self.depth += if down { 1 } else { -1 };
        self.populate();
        let (depth, count) = (self.depth, self.monsters_left());
        note!(
            self.floor.queue,
            "take the stairs: depth {depth} has a new queue, with {count} due at tick 0"
        );
    }

    fn step(&mut self, to: Pos, events: &mut Vec<Event>) {
        note!(self.floor.queue, "step {}", compass(self.floor.you, to));
        if let Some(id) = self.floor.monsters.at(to) {
            note!(self.floor.queue, ", killing {}", self.floor.name(id));
        }
        self.floor.you = to;
        if let Some(victim) = self.floor.monsters.kill_at(to) {
            self.kills += 1;
            events.push(Event::Killed(victim.kind));
            if self.monsters_left() == 0 {
                self.ending = Some(Ending::LastOneAlive);
            }
        }
    }

    /// Every blow kills, so a monster that attacks takes its victim's cell.
    fn move_monster(&mut self, id: Id, events: &mut Vec<Event>) {
        let MonsterTurn::Tries(attempt) = self.floor.begin_monster_turn(id, &mut self.dice) else {
            return;
        };
        let killer = self.floor.monsters[id].kind;
        match attempt {
            Attempt::Step(to) => self.floor.monsters.move_to(id, to),
            Attempt::Dig(at) => {
                if self.floor.dig(at) {
                    self.floor.monsters.move_to(id, at);
                }
            }
            Attempt::AttackYou => {
                note!(self.floor.queue, ": steps onto you, killing you");
                self.floor.monsters.move_to(id, self.floor.you);
                self.ending = Some(Ending::Slain(killer));
            }
            Attempt::Attack(other) => {
                note!(self.floor.queue, ": steps onto {}, killing it", self.floor.name(other));
                let victim = self.floor.monsters[other].kind;
                let at = self.floor.monsters[other].pos();
                self.floor.monsters.kill_at(at);
                self.floor.monsters.move_to(id, at);
                if self.sees(at) {
                    events.push(Event::MonsterKilled { killer, victim });
                }
            }
        }
    }

    fn sees(&self, pos: Pos) -> bool {
        self.memory.as_ref().is_none_or(|memory| memory.sees(pos))
    }

    /// Brings what you know of the level up to date.
    fn look(&mut self) {
        let Floor { level, you, .. } = &self.floor;
        self.unvisited.retain(|room| !room.contains(*you));
        if let Some(memory) = &mut self.memory {
            let light = self.term.unwrap_or_default().rules().light;
            memory.take_in(Sight::from(level, *you, light), |pos| level.tiles()[pos]);
        }
    }
}

impl Traceable for DungeonGame {
    fn queue(&mut self) -> &mut EventQueue {
        &mut self.floor.queue
    }

    fn figure(&self, actor: Actor) -> Option<Figure> {
        self.floor.figure(actor, |pos| self.sees(pos))
    }

    fn moment(&self) -> Moment {
        self.floor.moment(|actor| self.figure(actor))
    }

    fn intent(&self, actor: Actor) -> Option<Intent> {
        self.floor.intent(actor)
    }
}

impl World for DungeonGame {
    type Event = Event;

    fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn take_turn(&mut self, actor: Actor, events: &mut Vec<Event>) {
        if let Actor::Monster(id) = actor {
            self.move_monster(id, events);
        }
    }
}

impl Game for DungeonGame {
    type Action = Move;
    type Event = Event;
    type Refusal = Refusal;
    type Known<'a> = DungeonView<'a>;

    fn known(&self) -> DungeonView<'_> {
        DungeonView { cells: self.view(), monsters_left: self.monsters_left(), term: self.term }
    }

    fn rules(&self) -> String {
        "dungeon 1".into()
    }

    fn options(&self) -> Vec<String> {
        let mut options = Vec::new();
        if let Some(term) = self.term {
            options.extend(["--term".into(), term.to_string()]);
        }
        if let Some(count) = self.monsters_wanted {
            options.extend(["--nummon".into(), count.to_string()]);
        }
        if self.memory.is_some() {
            options.push("--fog".into());
        }
        options.extend(self.first_level.clone());
        options
    }

    fn another(&self, seed: u64) -> Result<Self, String> {
        let (monsters, fog) = (self.monsters_wanted, self.memory.is_some());
        let setup = DungeonSetup { monsters, fog, term: self.term, ..Default::default() };
        Self::new(seed, setup).map_err(|error| error.to_string())
    }

    fn digest(&self, digest: &mut Digest) {
        digest.dice(&self.dice);
        self.floor.digest(digest);
    }

    fn act(&mut self, &action: &Move) -> Result<Vec<Event>, Refusal> {
        if self.ending.is_some() {
            return Err(Refusal::GameOver);
        }
        self.floor.check(action)?;
        self.turns += 1;
        let mut events = Vec::new();
        match action {
            Move::Step(dir) => self.step(self.floor.you + dir, &mut events),
            Move::Rest => note!(self.floor.queue, "rest"),
            Move::Ascend | Move::Descend => {
                let down = action == Move::Descend;
                self.take_stairs(down);
                self.look();
                // A new level starts at tick 0, and you win that tie.
                return Ok(vec![Event::TookStairs { down }]);
            }
        }
        if self.ending.is_none() {
            self.floor.schedule_you();
            run_until_your_turn(self, &mut events);
        }
        self.look();
        Ok(events)
    }

    fn is_undo_point(&self, _: &Move) -> bool {
        false
    }

    fn progress(&self) -> Progress {
        let Self { seed, turns, depth, kills, ending, .. } = *self;
        Progress { title: Title::Dungeon, seed, turns, level: depth, kills, ending }
    }

    fn restore(&mut self) -> bool {
        let is_sound =
            [self.turns, self.kills, self.depth.unsigned_abs()].into_iter().all(is_countable)
                && self.floor.restore(self.ending.is_some())
                && self.floor.monsters.iter().all(|(_, monster)| monster.species.is_none())
                && self.memory.as_ref().is_none_or(|memory| memory.is_sound(&self.floor.level));
        if is_sound {
            self.look();
        }
        is_sound
    }
}

/// What the player knows of a dungeon.
pub struct DungeonView<'a> {
    pub cells: View<'a>,
    pub monsters_left: usize,
    pub term: Option<Term>,
}

impl DungeonGame {
    /// What the player knows of the level.
    pub fn view(&self) -> View<'_> {
        self.view_by(self.memory.as_ref())
    }

    /// The view with nothing hidden, for replays and for a game that has ended.
    pub fn lit_view(&self) -> View<'_> {
        self.view_by(None)
    }

    fn view_by<'a>(&'a self, memory: Option<&'a Memory>) -> View<'a> {
        let mut monsters = Vec::new();
        for (id, monster) in self.floor.monsters.iter() {
            if memory.is_none_or(|memory| memory.sees(monster.pos())) {
                monsters.push(self.floor.seen(id));
            }
        }
        View {
            map: memory.map_or(self.floor.level.tiles(), |memory| &memory.map),
            you: self.floor.you,
            monsters,
            light: memory.and_then(|memory| memory.light.as_ref()),
            cracks_show: false,
            unvisited: if memory.is_some() { &[] } else { &self.unvisited },
            marked: Vec::new(),
        }
    }
}
