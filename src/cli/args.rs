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
/// With no command, whomp opens its title screen. If you are new, press 1 there: the hunt teaches
/// you as you play. In any game, ? shows the rules and keys, and Q quits. Every move is saved.
///
/// The dungeon and the cave are two assignments from a programming course, whose roguelike is
/// called RLG327. As in the course, options with no command start the dungeon: whomp --nummon 10.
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
    /// Seed the random numbers: the same seed and moves give the same game
    #[arg(long, visible_alias = "rand", global = true, value_name = "N", value_parser = whole_number::<u64>, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Explain each turn in debug lines: on the top row, or on stderr if there is no screen
    #[arg(long, global = true)]
    pub debug: bool,
    /// Add every debug line of a game to the end of a file
    #[arg(long, global = true, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Overwrite an output file even if it holds something of another kind
    #[arg(long, global = true)]
    pub force: bool,
}

/// The commands, each with its options.
#[derive(Debug, Subcommand)]
pub enum Call {
    /// Play the hunt: work out which rooms are safe, and fight the beasts in them
    Hunt(HuntRules),
    /// Play RLG327, the course's roguelike, where one hit kills
    Dungeon(DungeonArgs),
    /// Play Hunt the Wumpus
    Cave(CaveArgs),
    /// Play the full roguelike, with hit points, equipment and a boss
    Quest(QuestArgs),
    /// Play the day's hunt, which is the same for everyone because its seed is the date
    Daily {
        /// Play this date's hunt [default: today]
        #[arg(long, value_name = "YYYY-MM-DD")]
        date: Option<Day>,
    },
    /// Resume the latest unfinished game
    Continue {
        /// The save file to resume [default: the latest]
        file: Option<PathBuf>,
    },
    /// List finished games, wins first, and your records
    Scores {
        /// Print only the records: runs, wins, longest streak and best, for each game and rank
        #[arg(long)]
        records: bool,
        /// Print JSON. Each score has the command that starts the same game again
        #[arg(long)]
        json: bool,
    },
    /// Watch, copy, export or check the replay of a finished game
    Replay(ReplayArgs),
    #[command(flatten)]
    File(FileCommand),
    /// Have a built-in player play many games, and report how often it wins
    Sim(SimArgs),
    /// Print the man page, which you can pipe into "man -l -" to read
    Manual,
    /// Print a script that lets Tab complete whomp's commands in a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// The flags that choose a hunt's rules.
#[derive(Debug, Default, PartialEq, Args)]
pub struct HuntRules {
    /// How hard it is. A novice has three gentle caves, and a hunter five harder ones. A master has
    /// the hardest five, and one heart in place of three [default: novice]
    #[arg(long, value_name = "RANK", ignore_case = true, value_parser = rank_names())]
    rank: Option<Rank>,
    /// Play the two assignments joined with nothing added. The dungeon's monsters take the place of
    /// beasts, and one hit kills. In whomp 0.1.0 this was the novice rank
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
    /// Write a line of JSON for each cave played, as it was at its start; - is stdout
    #[arg(long, value_name = "FILE")]
    pub deals: Option<PathBuf>,
}

/// The options of `whomp dungeon`.
#[derive(Debug, Default, PartialEq, Args)]
pub struct DungeonArgs {
    #[command(flatten)]
    pub rules: DungeonRules,
    /// Play this dungeon file as the first level [default: ~/.rlg327/dungeon]
    #[arg(long, value_name = "FILE")]
    pub load: Option<Option<PathBuf>>,
    /// Write the first level as a dungeon file [default: ~/.rlg327/dungeon]
    #[arg(long, value_name = "FILE")]
    pub save: Option<Option<PathBuf>>,
    /// Start the player character at this row and column, counted from 0
    #[arg(long, value_name = "Y,X", value_parser = parse_position, allow_hyphen_values = true)]
    pub pc: Option<Pos>,
}

/// The dungeon's options that `sim` takes too.
#[derive(Debug, Default, PartialEq, Args)]
pub struct DungeonRules {
    /// How many monsters each level has; with 0 you can just walk about
    /// [default: 25, or 10 on an 80x21 level]
    #[arg(long, value_name = "N", value_parser = whole_number::<usize>, allow_negative_numbers = true)]
    pub nummon: Option<usize>,
    /// Show only what your light reaches, and the terrain that you remember. It reaches five cells,
    /// unless --term changes that
    #[arg(long)]
    pub fog: bool,
    /// Use the level size, light and keys of this term of the course, such as S2025 for spring 2025
    /// or F2018 for fall 2018 [default: S2017]
    #[arg(long, value_name = "TERM")]
    pub term: Option<Term>,
}

/// The options of `whomp cave`.
#[derive(Debug, Args)]
pub struct CaveArgs {
    /// Play in plain lines of text, with no save or score. This is automatic when input or output
    /// is not a terminal
    #[arg(long)]
    pub plain: bool,
    #[command(flatten)]
    pub rules: CaveRules,
}

/// The cave's options that `sim` takes too.
#[derive(Debug, Default, PartialEq, Args)]
pub struct CaveRules {
    /// Put yourself and the hazards in these six rooms, such as 1,20,7,13,11,16
    #[arg(long, value_name = "YOU,WUMPUS,PIT,PIT,BATS,BATS")]
    pub layout: Option<Deal>,
    /// Place the hazards so that you can win without a guess
    #[arg(long)]
    pub fair: bool,
    /// Like --fair, but you must combine several clues at least twice to win
    #[arg(long)]
    pub hard: bool,
    /// The cave's shape: classic, mobius, beads, torus, dendrite, one-way, random, or a file that
    /// lists each room's tunnels [default: classic]
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath)]
    pub map: Option<PathBuf>,
}

/// The flags of `whomp quest`.
#[derive(Debug, Args)]
pub struct QuestArgs {
    #[command(flatten)]
    pub flags: QuestFlags,
    /// How many monsters each level has [default: more at each depth; with --course 25, or 10 on an
    /// 80x21 level]
    #[arg(long, value_name = "N", value_parser = whole_number::<usize>, allow_negative_numbers = true)]
    pub nummon: Option<usize>,
    /// With --course, use the level size, light and keys of this term, such as S2025
    #[arg(long, value_name = "TERM", requires = "course")]
    pub term: Option<Term>,
    /// With --course, play this dungeon file as the first level [default: ~/.rlg327/dungeon]
    #[arg(long, value_name = "FILE", requires = "course")]
    pub load: Option<Option<PathBuf>>,
    /// Write the built-in monsters and objects into this folder as description files that you can
    /// edit, and do not play. With --course the files use only the course's keywords
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with_all = ["monsters", "objects", "nummon", "term", "load"])]
    pub export: Option<PathBuf>,
}

/// The flags that `whomp quest` and `whomp sim quest` share.
#[derive(Debug, Default, PartialEq, Args)]
pub struct QuestFlags {
    /// Play assignments 1.06 to 1.09 with nothing added, to compare with your own program. It uses
    /// the description files in ~/.rlg327 if you have any. Without --term it has the levels and
    /// light of S2017, and also the monster list (m) of later terms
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
    /// The game to play
    #[arg(ignore_case = true)]
    pub game: SimGame,
    /// How many games to play, up to a billion
    #[arg(long, value_name = "N", default_value = "1000", value_parser = game_count, allow_negative_numbers = true)]
    pub games: u64,
    /// Which built-in player plays. Cave: odds, logic or random. Dungeon: autopilot. Hunt: careful,
    /// hasty, rote, no-inference or guesser. Classic hunt: careful, no-shots, no-inference, blind,
    /// guesser or loiterer. Quest: careful, spears, axes, mauls, bows, routine, hoarder, diver or
    /// naked [default: the first in the game's list]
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
    #[command(flatten, next_help_heading = "Quest options (--nummon and --term work too)")]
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
