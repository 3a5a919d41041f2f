//! The one table of commands. Key dispatch, the help screen, the man page and rebinding all read it.

use crate::grid::Dir;
use crate::io::key::Key::{self, *};
use Group::*;

/// What a key asks for, whichever key it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Dir),
    Rest,
    Descend,
    Ascend,
    Look,
    Cancel,
    Confirm,
    Run,
    Explore,
    Travel,
    Resume,
    Wait,
    Numbers,
    Panels,
    Describe,
    Monsters,
    Map,
    Autopilot,
    Aim,
    Undo,
    Hint,
    Gear,
    Rules,
    Inventory,
    Equipment,
    Wear,
    TakeOff,
    Use,
    Inspect,
    PickUp,
    Drop,
    Destroy,
    Foes,
    Objects,
    Fog,
    Teleport,
    Anywhere,
    Help,
    Debug,
    StepOn,
    StepBack,
    Follow,
    Queue,
    Messages,
    Redraw,
    Suspend,
    Resign,
    Quit,
}

/// Commands that belong together. Each game's row in `games.rs` says which groups it obeys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Always,
    OnFoot,
    Piloted,
    Debugging,
    /// The hunt and the quest both obey them.
    OurGames,
    Hunting,
    Questing,
    /// They act only while debug lines are on.
    Tracing,
}

/// A command with its name, its default keys and its line of help.
pub struct CommandRow {
    pub command: Command,
    /// As the settings file spells it.
    pub name: &'static str,
    /// The first is the one that prompts name.
    pub keys: &'static [Key],
    pub group: Group,
    pub help: &'static str,
}

const fn row(
    command: Command,
    name: &'static str,
    keys: &'static [Key],
    group: Group,
    help: &'static str,
) -> CommandRow {
    CommandRow { command, name, keys, group, help }
}

/// Every command. Lowercase letters beyond the assignment's are the course's, and act in the quest
/// alone. `O`, `[` and `A` to `D` stay free, as a slow link can split them off an escape sequence.
#[rustfmt::skip]
pub const TABLE: &[CommandRow] = &[
    row(Command::Move(Dir::NorthWest), "up-left",    &[Char('y'), Char('7'), Home],     OnFoot, "move up and left"),
    row(Command::Move(Dir::North),     "up",         &[Char('k'), Char('8'), Up],       OnFoot, "move up"),
    row(Command::Move(Dir::NorthEast), "up-right",   &[Char('u'), Char('9'), PageUp],   OnFoot, "move up and right"),
    row(Command::Move(Dir::West),      "left",       &[Char('h'), Char('4'), Left],     OnFoot, "move left"),
    row(Command::Rest,                 "rest",       &[Char(' '), Char('5'), Centre],   OnFoot, "rest for a turn"),
    row(Command::Move(Dir::East),      "right",      &[Char('l'), Char('6'), Right],    OnFoot, "move right"),
    row(Command::Move(Dir::SouthWest), "down-left",  &[Char('b'), Char('1'), End],      OnFoot, "move down and left"),
    row(Command::Move(Dir::South),     "down",       &[Char('j'), Char('2'), Down],     OnFoot, "move down"),
    row(Command::Move(Dir::SouthEast), "down-right", &[Char('n'), Char('3'), PageDown], OnFoot, "move down and right"),
    row(Command::Descend,   "descend",   &[Char('>')], OnFoot,    "go down stairs"),
    row(Command::Ascend,    "ascend",    &[Char('<')], OnFoot,    "go up stairs"),
    row(Command::Run,       "run",       &[Char('G')], OnFoot,    "run, given a direction"),
    row(Command::Explore,   "explore",   &[Char('X')], OnFoot,    "explore"),
    row(Command::Travel,    "travel",    &[Char('_')], OnFoot,    "travel to a place"),
    row(Command::Resume,    "resume",    &[Char('T')], OnFoot,    "travel on, after a stop"),
    row(Command::Wait,      "wait",      &[Char('W')], OnFoot,    "wait until something happens"),
    row(Command::Map,       "map",       &[Char('M')], OnFoot,    "map of the whole level"),
    row(Command::Look,      "look",      &[Char('L')], OnFoot,    "look mode: move the view"),
    row(Command::Describe,  "describe",  &[Char(';')], OnFoot,    "cursor: what is this?"),
    row(Command::Monsters,  "monsters",  &[Char('V')], OnFoot,    "list the monsters"),
    row(Command::Autopilot, "autopilot", &[Char('@')], Piloted,   "autopilot, until any key"),
    row(Command::Numbers,   "numbers",   &[Char('%')], Debugging, "distance maps and hardness"),
    row(Command::Aim,       "aim",       &[Char('S')], OurGames,  "aim, then shoot"),
    row(Command::Undo,      "undo",      &[Char('U')], Hunting,   "undo a room, a shot or a move"),
    row(Command::Hint,      "hint",      &[Char('H')], Hunting,   "hint: what is proved?"),
    row(Command::Gear,      "gear",      &[Char('E')], Hunting,   "leap, pebble or cache"),
    row(Command::Rules,     "rules",     &[Char('=')], OurGames,  "the rules in force"),
    row(Command::Inventory, "inventory", &[Char('i')], Questing,  "your pack"),
    row(Command::Equipment, "equipment", &[Char('e')], Questing,  "what you wear"),
    row(Command::Wear,      "wear",      &[Char('w')], Questing,  "wear, or swap"),
    row(Command::TakeOff,   "take-off",  &[Char('t')], Questing,  "take off"),
    row(Command::Use,       "use",       &[Char('a')], Questing,  "use: drink, eat or read"),
    row(Command::Inspect,   "inspect",   &[Char('I')], Questing,  "describe an object"),
    row(Command::PickUp,    "pick-up",   &[Char(',')], Questing,  "pick up"),
    row(Command::Drop,      "drop",      &[Char('d')], Questing,  "drop"),
    row(Command::Destroy,   "destroy",   &[Char('x')], Questing,  "destroy an object"),
    row(Command::Foes,      "foes",      &[Char('m')], Questing,  "describe the monsters"),
    row(Command::Objects,   "objects",   &[Char('o')], Questing,  "list objects, and go to one"),
    row(Command::Fog,       "fog",       &[Char('f')], Questing,  "cheat: lift the fog"),
    row(Command::Teleport,  "teleport",  &[Char('g')], Questing,  "cheat: teleport, by a cursor"),
    row(Command::Anywhere,  "anywhere",  &[Char('r')], Questing,  "in that cursor: go anywhere"),
    row(Command::Confirm,   "confirm",   &[Tab],       Always,    "yes, to any question"),
    row(Command::Cancel,    "cancel",    &[Escape],    Always,    "back to control mode"),
    row(Command::Help,      "help",      &[Char('?')], Always,    "this help"),
    row(Command::Debug,     "debug",     &[Char('#')], Always,    "debug lines on and off"),
    row(Command::StepOn,    "step-on",   &[Char(')')], Tracing,   "debug: step through the last turn, from its first appointment"),
    row(Command::StepBack,  "step-back", &[Char('(')], Tracing,   "debug: step back through it, from its last"),
    row(Command::Follow,    "follow",    &[Char('F')], Tracing,   "debug: follow a monster, and see the way that it means to take"),
    row(Command::Queue,     "queue",     &[Char('&')], Tracing,   "debug: the event queue, with who acts next and when"),
    row(Command::Messages,  "messages",  &[Ctrl('p')], Always,    "earlier messages"),
    row(Command::Panels,    "panels",    &[Char('|')], Always,    "panels, in a big window"),
    row(Command::Redraw,    "redraw",    &[Ctrl('l')], Always,    "redraw the screen"),
    row(Command::Suspend,   "suspend",   &[Ctrl('z')], Always,    "suspend; fg comes back"),
    row(Command::Resign,    "resign",    &[Char('R')], Always,    "resign this game for good"),
    row(Command::Quit,      "quit",      &[Char('Q')], Always,    "save and quit; Ctrl-C too"),
];

impl Command {
    fn row(self) -> Option<&'static CommandRow> {
        TABLE.iter().find(|row| row.command == self)
    }

    pub fn group(self) -> Group {
        self.row().map_or(Always, |row| row.group)
    }

    /// Its name in braces, which `Keymap::fill` turns into its key.
    pub fn placeholder(self) -> String {
        self.row().map(|row| format!("{{{}}}", row.name)).unwrap_or_default()
    }
}
