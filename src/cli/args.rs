//! The command line. The help, the man page and the completions all come from these types.

use super::file_commands::FileCommand;
use super::input::parse_position;
use super::replay::ReplayArgs;
use crate::cave::Deal;
use crate::course::term::Term;
use crate::games::hunt::rules::{Rank, Rules};
use crate::grid::Pos;
use crate::history::Day;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use std::num::{IntErrorKind, ParseIntError};
use std::path::PathBuf;
use std::str::FromStr;

/// A roguelike and its quest, Hunt the Wumpus, and a hunt that joins the two
///
/// With no command, whomp opens its title screen. The dungeon's options alone start the dungeon,
/// as in the course. Every game is saved at every move, and ? shows its rules and keys.
#[derive(Debug, Parser)]
#[command(name = "whomp", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Call>,
    #[command(flatten, next_help_heading = "Dungeon options")]
    pub dungeon: DungeonArgs,
    #[command(flatten, next_help_heading = "Options for every command")]
    pub common: Common,
}

/// The options that every command takes.
#[derive(Debug, Args)]
pub struct Common {
    /// Fix the dice: the same seed and moves give the same game
    #[arg(long, visible_alias = "rand", global = true, value_name = "N", value_parser = whole_number::<u64>, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Show debug lines on the top row, or on stderr where there is no screen
    #[arg(long, global = true)]
    pub debug: bool,
    /// Add every debug line of a game to the end of a file
    #[arg(long, global = true, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Replace a file that you name for writing, whatever it holds
    #[arg(long, global = true)]
    pub force: bool,
}

/// The commands, each with its options.
#[derive(Debug, Subcommand)]
pub enum Call {
    /// Play the hunt: deduce between rooms, and fight inside them
    Hunt(HuntRules),
    /// Play the RLG327 roguelike
    Dungeon(DungeonArgs),
    /// Play Hunt the Wumpus
    Cave(CaveArgs),
    /// Play the course's finished game, with hit points, equipment and a boss
    Quest(QuestArgs),
    /// Play the day's hunt, which is the same for everyone and takes no seed
    Daily {
        /// Play this date's hunt [default: today]
        #[arg(long, value_name = "YYYY-MM-DD")]
        date: Option<Day>,
    },
    /// Resume the latest unfinished game
    Continue {
        /// A save to resume in its place
        file: Option<PathBuf>,
    },
    /// List finished games, wins first, and your records
    Scores {
        /// Print only the records: runs, wins, longest streak and best, for each game and rank
        #[arg(long)]
        records: bool,
        /// Print them as JSON, each with the command that starts the same game again
        #[arg(long)]
        json: bool,
    },
    /// Watch, keep or check the replay of a finished game
    Replay(ReplayArgs),
    #[command(flatten)]
    File(FileCommand),
    /// Let a built-in player play many games without a screen
    Sim(SimArgs),
    /// Print the man page
    Manual,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
}

/// The flags that choose a hunt's rules.
#[derive(Debug, Default, PartialEq, Args)]
pub struct HuntRules {
    /// A novice has three gentle caves, a hunter five, and a master harder ones and one heart
    /// [default: novice]
    #[arg(long, value_name = "RANK", ignore_case = true, value_parser = rank_names())]
    rank: Option<Rank>,
    /// The two assignments joined with nothing added: the dungeon's monsters in place of beasts
    #[arg(long, conflicts_with = "rank")]
    classic: bool,
}

impl HuntRules {
    pub fn rules(&self) -> Rules {
        if self.classic { Rules::classic() } else { self.rank.unwrap_or_default().rules() }
    }
}

fn rank_names() -> impl TypedValueParser<Value = Rank> {
    PossibleValuesParser::new(Rank::ALL.map(Rank::name))
        .try_map(|name| Rank::named(&name).ok_or("there is no such rank"))
}

/// The flags that only `sim hunt` takes.
#[derive(Debug, Default, PartialEq, Args)]
pub struct HuntSim {
    #[command(flatten)]
    pub rules: HuntRules,
    /// Write each cave played, as it was dealt, as a line of JSON; - is stdout
    #[arg(long, value_name = "FILE")]
    pub deals: Option<PathBuf>,
}

/// The options of `whomp dungeon`.
#[derive(Debug, Default, PartialEq, Args)]
pub struct DungeonArgs {
    #[command(flatten)]
    pub rules: DungeonRules,
    /// Play this RLG327 file as the first level [default: ~/.rlg327/dungeon]
    #[arg(long, value_name = "FILE")]
    pub load: Option<Option<PathBuf>>,
    /// Write the first level as an RLG327 file [default: ~/.rlg327/dungeon]
    #[arg(long, value_name = "FILE")]
    pub save: Option<Option<PathBuf>>,
    /// Start at this row and column, counted from 0
    #[arg(long, value_name = "Y,X", value_parser = parse_position, allow_hyphen_values = true)]
    pub pc: Option<Pos>,
}

/// The dungeon's options that `sim` takes too.
#[derive(Debug, Default, PartialEq, Args)]
pub struct DungeonRules {
    /// Monsters on each level; 0 is a free walk [default: 25, or 10 on an 80x21 level]
    #[arg(long, value_name = "N", value_parser = whole_number::<usize>, allow_negative_numbers = true)]
    pub nummon: Option<usize>,
    /// Show only what is in sight within five cells, or the term's light, and remember the terrain
    #[arg(long)]
    pub fog: bool,
    /// Take the level size, light and keys of this term of the course, such as S2025 [default: S2017]
    #[arg(long, value_name = "TERM")]
    pub term: Option<Term>,
}

/// The options of `whomp cave`.
#[derive(Debug, Args)]
pub struct CaveArgs {
    /// Play in plain lines of text, as whenever input or output is not a terminal
    #[arg(long)]
    pub plain: bool,
    #[command(flatten)]
    pub rules: CaveRules,
}

/// The cave's options that `sim` takes too.
#[derive(Debug, Default, PartialEq, Args)]
pub struct CaveRules {
    /// Start everything in these six rooms
    #[arg(long, value_name = "YOU,WUMPUS,PIT,PIT,BATS,BATS")]
    pub layout: Option<Deal>,
    /// Deal only caves that can be won without a guess
    #[arg(long)]
    pub fair: bool,
    /// Deal only fair caves in which crossing rooms off gets stuck at least twice
    #[arg(long)]
    pub hard: bool,
    /// classic, mobius, beads, torus, dendrite, one-way, random, or a file of tunnels
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    pub map: Option<PathBuf>,
}

/// The flags of `whomp quest`.
#[derive(Debug, Args)]
pub struct QuestArgs {
    #[command(flatten)]
    pub flags: QuestFlags,
    /// Monsters on each level [default: more with each depth; with --course 25, or 10 in a term of 80x21 levels]
    #[arg(long, value_name = "N", value_parser = whole_number::<usize>, allow_negative_numbers = true)]
    pub nummon: Option<usize>,
    /// With --course, take the level size, light and keys of this term, such as S2025
    #[arg(long, value_name = "TERM", requires = "course")]
    pub term: Option<Term>,
    /// With --course, play this RLG327 file as the first level [default: ~/.rlg327/dungeon]
    #[arg(long, value_name = "FILE", requires = "course")]
    pub load: Option<Option<PathBuf>>,
    /// Write the built-in monsters and objects into this folder to edit, and do not play. With
    /// --course they have only the course's words
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with_all = ["monsters", "objects", "nummon", "term", "load"])]
    pub export: Option<PathBuf>,
}

/// The flags that `whomp quest` and `whomp sim quest` share.
#[derive(Debug, Default, PartialEq, Args)]
pub struct QuestFlags {
    /// Play assignments 1.06 to 1.09, to compare with your own program, on the files in ~/.rlg327
    /// where there are any. Without --term it has S2017's levels and light, and later terms' m key
    #[arg(long)]
    pub course: bool,
    /// Take the monsters from this description file
    #[arg(long, value_name = "FILE")]
    pub monsters: Option<PathBuf>,
    /// Take the objects from this description file
    #[arg(long, value_name = "FILE")]
    pub objects: Option<PathBuf>,
}

/// The options of `whomp sim`.
#[derive(Debug, Args)]
pub struct SimArgs {
    #[arg(ignore_case = true)]
    pub game: SimGame,
    /// How many games to play, up to a billion
    #[arg(long, value_name = "N", default_value = "1000", value_parser = game_count, allow_negative_numbers = true)]
    pub games: u64,
    /// For the cave odds, logic or random; for the dungeon autopilot; for the hunt careful, hasty, rote,
    /// no-inference or guesser, and with --classic careful, no-shots, no-inference, blind, guesser or loiterer;
    /// for the quest careful, spears, axes, mauls, bows, routine, hoarder, diver or naked [default: the first]
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten, next_help_heading = "Hunt options")]
    pub hunt: HuntSim,
    #[command(flatten, next_help_heading = "Cave options")]
    pub cave: CaveRules,
    #[command(flatten, next_help_heading = "Dungeon options")]
    pub dungeon: DungeonRules,
    #[command(flatten, next_help_heading = "Quest options, with --nummon")]
    pub quest: QuestFlags,
}

/// A game that a built-in player can play.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum SimGame {
    Hunt,
    Dungeon,
    Cave,
    Quest,
}

fn whole_number<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, &'static str> {
    text.trim().parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "that number is too large",
        _ => "expected a whole number, 0 or more",
    })
}

fn game_count(text: &str) -> Result<u64, &'static str> {
    let count = whole_number(&text.replace([',', '_'], "")).ok();
    let count = count.filter(|count| (1..=1_000_000_000).contains(count));
    count.ok_or("expected a number from 1 to a billion")
}
