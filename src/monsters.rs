//! Monsters: their kinds, and how each kind chooses its step.
//!
//! A kind is a set of [`Trait`]s. On its turn a monster makes a [`Plan`] from its traits and from
//! what it knows of you, and then works out the step that the plan calls for.

mod living;
mod reasons;
mod senses;

pub use living::{Id, Monsters};
pub use senses::{Goal, Senses};

use crate::dice::Dice;
use crate::dungeon::paths::Gait;
use crate::dungeon::{BEDROCK, Level};
use crate::events::{self, Tick};
use crate::grid::Pos;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;

/// One thing about how a monster finds you or moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trait {
    /// It takes the cheapest way to you, and remembers where it last saw you.
    Smart = 1,
    /// It always knows where you are.
    Telepathic = 2,
    /// It digs through rock.
    Tunnelling = 4,
    /// Half of its steps are random.
    Erratic = 8,
    /// It crosses rock without digging.
    Passing = 16,
}

impl Trait {
    /// The four that make the dungeon's sixteen kinds. Only the quest has the fifth, `Passing`.
    pub const BASIC: [Trait; 4] =
        [Trait::Smart, Trait::Telepathic, Trait::Tunnelling, Trait::Erratic];

    pub fn name(self) -> &'static str {
        match self {
            Trait::Smart => "smart",
            Trait::Telepathic => "telepathic",
            Trait::Tunnelling => "tunnelling",
            Trait::Erratic => "erratic",
            Trait::Passing => "passing",
        }
    }
}

/// A set of traits, one bit for each. The four lowest bits, as a hex digit, are its glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kind(u8);

impl Kind {
    pub fn with(traits: impl IntoIterator<Item = Trait>) -> Self {
        let mut bits = 0;
        for one_trait in traits {
            bits |= one_trait as u8;
        }
        Self(bits)
    }

    pub fn from_glyph(glyph: char) -> Option<Self> {
        glyph.to_digit(16).map(|digit| Self(digit as u8))
    }

    pub fn is(self, wanted: Trait) -> bool {
        self.0 & wanted as u8 != 0
    }

    pub fn glyph(self) -> char {
        char::from(b"0123456789abcdef"[usize::from(self.0 % 16)])
    }
}

/// In words, then the glyph: "smart, telepathic monster (3)".
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> =
            Trait::BASIC.into_iter().filter(|&wanted| self.is(wanted)).map(Trait::name).collect();
        let traits = if names.is_empty() { "simple".to_owned() } else { names.join(", ") };
        write!(f, "{traits} monster ({})", self.glyph())
    }
}

/// The speeds of the dungeon's sixteen kinds. A monster of a species may have any from 1 up.
pub const SPEEDS: RangeInclusive<i16> = 5..=20;
/// From this speed up, a monster is called swift.
pub const SWIFT: u8 = 16;

/// One living monster: where it is, when it acts, and what it remembers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Monster {
    pub kind: Kind,
    pub speed: u8,
    pos: Pos,
    /// Where it last saw you. Only smart ones remember.
    pub last_seen: Option<Pos>,
    /// When its next turn is due. A sleeper has none.
    pub due: Option<Tick>,
    /// It loses its turns before this tick.
    pub dazed_until: Tick,
    /// It follows your scent, so once awake it always finds the way to you.
    pub is_tracker: bool,
    /// Its row in its game's table of species. The dungeon's sixteen kinds need none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub species: Option<u16>,
}

impl Monster {
    pub fn asleep(kind: Kind, speed: u8, pos: Pos) -> Self {
        Self {
            kind,
            speed,
            pos,
            last_seen: None,
            due: None,
            dazed_until: 0,
            is_tracker: false,
            species: None,
        }
    }

    pub fn pos(&self) -> Pos {
        self.pos
    }

    pub fn delay(&self) -> Tick {
        events::delay(self.speed)
    }

    /// How often it will act before `tick`.
    pub fn moves_before(&self, tick: Tick) -> u8 {
        let Some(due) = self.due else { return 0 };
        let delay = self.delay();
        let turns_before = |tick: Tick| if tick > due { (tick - due).div_ceil(delay) } else { 0 };
        let moves = turns_before(tick).saturating_sub(turns_before(self.dazed_until));
        moves.try_into().unwrap_or(u8::MAX)
    }

    /// Whether it can be on `pos` without digging.
    pub fn fits(&self, level: &Level, pos: Pos) -> bool {
        let is_passable = || level.hardness().get(pos).is_some_and(|hardness| hardness != BEDROCK);
        level.is_open(pos) || self.kind.is(Trait::Passing) && is_passable()
    }

    /// Whether a monster from a save could be on this level.
    fn is_sound(&self, level: &Level) -> bool {
        let is_of_the_sixteen =
            SPEEDS.contains(&self.speed.into()) && !self.kind.is(Trait::Passing);
        (is_of_the_sixteen || self.species.is_some() && self.speed > 0)
            && self.fits(level, self.pos)
            && self.last_seen.is_none_or(|pos| level.is_open(pos))
    }
}

/// What a monster means to do with one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Go straight at you, whatever is in the way.
    Charge,
    /// Follow the distance map to you.
    Pursue,
    /// Go to where it last saw you.
    Search(Pos),
    /// Take a random step.
    Wander,
    Wait,
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Plan::Charge => write!(f, "charges"),
            Plan::Pursue => write!(f, "follows its map"),
            Plan::Search(_) => write!(f, "goes where you were"),
            Plan::Wander => write!(f, "wanders"),
            Plan::Wait => write!(f, "waits"),
        }
    }
}

/// All that a monster consults, apart from itself.
pub struct Surroundings<'a> {
    pub level: &'a Level,
    pub you: Pos,
    pub senses: &'a mut Senses,
    pub dice: &'a mut Dice,
}

/// A monster's mind.
impl Monster {
    /// Chooses a plan by its traits, and updates its memory of you.
    pub fn plan(&mut self, around: &mut Surroundings) -> Plan {
        let knows_where_you_are = self.notice_you(around);
        if self.kind.is(Trait::Erratic) && around.dice.one_in(2) {
            return Plan::Wander;
        }
        self.steady_plan(knows_where_you_are)
    }

    fn knows_where_you_are(&self, around: &mut Surroundings) -> bool {
        self.kind.is(Trait::Telepathic)
            || around.senses.sees_you(around.level, self.pos, around.you)
    }

    /// Updates its memory of you, and says whether it knows where you are now.
    fn notice_you(&mut self, around: &mut Surroundings) -> bool {
        let is_smart = self.kind.is(Trait::Smart);
        let knows_where_you_are = self.knows_where_you_are(around);
        if is_smart && knows_where_you_are {
            self.last_seen = Some(around.you);
        } else if is_smart && self.last_seen == Some(self.pos) {
            // It has come to where you were, and you are gone.
            self.last_seen = None;
        }
        knows_where_you_are
    }

    /// Its plan on a turn when it is not erratic.
    fn steady_plan(&self, knows_where_you_are: bool) -> Plan {
        if self.is_tracker {
            return Plan::Pursue;
        }
        match (self.kind.is(Trait::Smart), knows_where_you_are) {
            (false, true) => Plan::Charge,
            (false, false) => Plan::Wander,
            (true, true) => Plan::Pursue,
            (true, false) => self.last_seen.map_or(Plan::Wait, Plan::Search),
        }
    }

    /// The cell that it will enter or dig at, if its plan leads anywhere.
    pub fn step(&self, plan: Plan, around: &mut Surroundings) -> Option<Pos> {
        match plan {
            Plan::Charge => self.step_straight_at(around.you, around),
            Plan::Pursue => self.step_by_map(Goal::You(around.you), around),
            Plan::Search(pos) => self.step_by_map(Goal::LastSeen(pos), around),
            Plan::Wander => self.step_at_random(around),
            Plan::Wait => None,
        }
    }

    /// Straight at `goal`. If a diagonal step is blocked, it slides along the wall.
    fn step_straight_at(&self, goal: Pos, around: &Surroundings) -> Option<Pos> {
        let (dx, dy) = self.pos.dir_to(goal)?.offset();
        let steps = [self.pos.shifted(dx, dy), self.pos.shifted(dx, 0), self.pos.shifted(0, dy)];
        steps.into_iter().find(|&next| self.can_enter(next, around) || self.can_pass(next, around))
    }

    /// Along the cheapest way to `goal`.
    fn step_by_map(&self, goal: Goal, around: &mut Surroundings) -> Option<Pos> {
        if self.kind.is(Trait::Passing) {
            // Where rock is no obstacle, the straight way is the shortest.
            return self.step_straight_at(goal.pos(), around);
        }
        around.senses.step_towards(around.level, self.gait(), self.pos, goal)
    }

    fn step_at_random(&self, around: &mut Surroundings) -> Option<Pos> {
        let mut choices = self.pos.neighbours().to_vec();
        choices.retain(|&next| self.can_enter(next, around));
        if choices.is_empty() {
            // A passing monster wanders through rock only from deep inside, or it would get lost.
            choices = self.pos.neighbours().to_vec();
            choices.retain(|&next| self.can_pass(next, around));
        }
        // The dice are rolled even when there is no choice, and stored games rely on that.
        let roll = around.dice.below(choices.len().max(1));
        choices.get(roll).copied()
    }

    fn gait(&self) -> Gait {
        if self.kind.is(Trait::Tunnelling) { Gait::Tunnelling } else { Gait::Walking }
    }

    /// Whether it can walk or dig into `next`.
    fn can_enter(&self, next: Pos, around: &Surroundings) -> bool {
        next != self.pos && around.senses.can_enter(around.level, self.gait(), next)
    }

    /// Whether it can be on `next` as one that passes through rock.
    fn can_pass(&self, next: Pos, around: &Surroundings) -> bool {
        self.kind.is(Trait::Passing) && self.fits(around.level, next)
    }
}
