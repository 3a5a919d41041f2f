//! What the games have in common. Each takes an action, and gives back what happened or why
//! nothing did.

mod digest;
pub mod floor;
pub mod marks;
mod turn;
mod view;

pub use digest::Digest;
pub use turn::Turn;
pub use view::{Condition, Seen, View};

use crate::cave::{HazardEvent, Room};
use crate::events::trace::Traceable;
use crate::grid::Dir;
use crate::monsters::Kind;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt::Debug;

/// What undo, saving and scores need from a game. Saves hold these types by field and variant
/// name: rename none, and give each new field a `#[serde(default)]`.
pub trait Game: Traceable + Clone + Serialize + DeserializeOwned {
    /// One choice of the player.
    type Action: Clone + Serialize + DeserializeOwned;
    /// Something that the player noticed.
    type Event;
    /// Why an action took no turn.
    type Refusal: Debug;
    /// All that the player knows. Screens, hints, travel and bots get this and nothing else.
    type Known<'a>
    where
        Self: 'a;

    fn known(&self) -> Self::Known<'_>;

    /// A refused action changes nothing.
    fn act(&mut self, action: &Self::Action) -> Result<Vec<Self::Event>, Self::Refusal>;

    /// The name of the rules in force, such as "dungeon 1". Its number goes up with any change
    /// that could make the same moves end differently.
    fn rules(&self) -> String;

    /// The flags that start this game again, apart from `--seed`, a word at a time.
    fn options(&self) -> Vec<String>;

    /// A new game with the same options, or why there is none.
    fn another(&self, seed: u64) -> Result<Self, String>;

    /// This very game from its start, where that is on offer.
    fn again(&self) -> Option<Self> {
        None
    }

    /// Adds whatever a move can change, beyond the [`Progress`]. Saves hold the sums, so what is
    /// added may change only together with the name of the [`rules`](Game::rules).
    fn digest(&self, digest: &mut Digest);

    /// Whether undo should be able to come back to just before this action.
    fn is_undo_point(&self, action: &Self::Action) -> bool;

    /// Called on the state that an undo comes back to, with the state that it takes back. Copies
    /// whatever should outlast an undo, such as the player's own notes.
    fn keep_through_undo(&mut self, _undone: &Self) {}

    fn progress(&self) -> Progress;

    /// How the game went against its par, if it has one.
    fn scorecard(&self) -> Option<Scorecard> {
        None
    }

    /// The deepest level that you reached, where that is what a score should give.
    fn deepest(&self) -> Option<i32> {
        None
    }

    /// The name of what killed you, where the [`Ending`] does not hold it.
    fn killer(&self) -> Option<String> {
        None
    }

    /// Rebuilds what a save leaves out. False if no play could have led to this state.
    fn restore(&mut self) -> bool;
}

/// Which of the games it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Title {
    Hunt,
    Dungeon,
    Cave,
    Quest,
}

impl Title {
    pub const ALL: [Title; 4] = [Title::Hunt, Title::Dungeon, Title::Cave, Title::Quest];

    pub fn name(self) -> &'static str {
        match self {
            Title::Hunt => "hunt",
            Title::Dungeon => "dungeon",
            Title::Cave => "cave",
            Title::Quest => "quest",
        }
    }
}

/// Where a game stands, for scores and the list of unfinished games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub title: Title,
    pub seed: u64,
    pub turns: u32,
    /// The dungeon's depth, or the number of the hunt's cave. Undo stops where this changes.
    pub level: i32,
    /// Monsters in the dungeon, Wumpuses elsewhere.
    pub kills: u32,
    pub ending: Option<Ending>,
}

/// How a hunt went against par, for one cave or for a whole run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scorecard {
    pub fights: u32,
    /// The fewest fights that a player who never guesses needs.
    pub par: u32,
    pub blows: u32,
    pub guesses: u32,
    /// The score: points for each fight over par, each blow and each guess. A perfect game has 0.
    pub over_par: u32,
}

impl Scorecard {
    pub fn plus(self, other: Self) -> Self {
        Self {
            fights: self.fights.saturating_add(other.fights),
            par: self.par.saturating_add(other.par),
            blows: self.blows.saturating_add(other.blows),
            guesses: self.guesses.saturating_add(other.guesses),
            over_par: self.over_par.saturating_add(other.over_par),
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Whomped,
    LastOneAlive,
    HuntWon,
    Eaten,
    Fell,
    OwnArrow,
    Slain(Kind),
    /// This beast took your last heart.
    Mauled(BeastName),
    LampOut,
    Resigned,
    /// The quest's boss is dead, or its last level is clear.
    QuestWon {
        gold: u32,
    },
    /// Death in the quest. `killer` is the monster's glyph, or `@` for your own wand.
    Defeated {
        killer: char,
        gold: u32,
    },
}

impl Ending {
    pub fn is_win(self) -> bool {
        use Ending::*;
        matches!(self, Whomped | LastOneAlive | HuntWon | QuestWon { .. })
    }
}

/// The name of the beast that ended a game. It has a fixed size so that an [`Ending`] can be
/// copied. Files hold it with a capital, as in "Rat".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct BeastName([u8; BeastName::LONGEST]);

impl BeastName {
    const LONGEST: usize = 16;

    pub fn is_the_wumpus(&self) -> bool {
        self.as_str() == "wumpus"
    }

    /// In lower case.
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default().trim_end()
    }
}

impl TryFrom<String> for BeastName {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let is_plain = name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == ' ');
        if name.is_empty() || name.len() > Self::LONGEST || !is_plain {
            return Err("a beast's name is 1 to 16 letters");
        }
        let mut padded = [b' '; Self::LONGEST];
        padded[..name.len()].copy_from_slice(name.to_ascii_lowercase().as_bytes());
        Ok(Self(padded))
    }
}

impl From<BeastName> for String {
    fn from(mut name: BeastName) -> String {
        name.0[0].make_ascii_uppercase();
        name.as_str().to_owned()
    }
}

/// One turn on foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Step(Dir),
    Rest,
    Ascend,
    Descend,
}

/// Something that the player noticed in the dungeon or the cave.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Killed(Kind),
    MonsterKilled {
        killer: Kind,
        victim: Kind,
    },
    TookStairs {
        down: bool,
    },
    Hazard(HazardEvent),
    /// `ricochet` is the room where the arrow found no tunnel to the next on its list.
    ArrowFlew {
        flight: Vec<Room>,
        ricochet: Option<Room>,
    },
    ArrowLanded {
        room: Room,
        in_pit: bool,
    },
    PickedUpArrow,
}

/// Why an action took no turn.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    GameOver,
    Rock,
    NoStairs { down: bool },
    NotNextDoor,
    NoArrow,
    BadAim,
}

/// Whether a counter from a save is small enough that play can never overflow it.
pub fn is_countable(count: u32) -> bool {
    count < 1 << 30
}
