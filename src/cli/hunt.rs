//! The hunt's own flags.

use super::failure::Failure;
use crate::game::hunt::{Dealt, Rank};
use crate::players::sim::Tally;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// The deals are held in memory until the last game ends.
const MOST_GAMES_WITH_DEALS: u64 = 100_000;

/// The flags that choose a hunt's rules.
#[derive(Debug, Default, PartialEq, Args)]
pub struct HuntRules {
    /// Above novice, caves take more thought, beasts guard them, and you pick each next one
    /// [default: novice]
    #[arg(long, value_name = "RANK", ignore_case = true, value_parser = rank_names())]
    rank: Option<Rank>,
}

impl HuntRules {
    pub fn rank(&self) -> Rank {
        self.rank.unwrap_or_default()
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
    /// Write each cave played, as it was dealt, as a line of JSON
    #[arg(long, value_name = "FILE")]
    pub deals: Option<PathBuf>,
}

/// The file that `--deals` names.
pub struct DealsFile<'a> {
    path: &'a Path,
    file: File,
}

impl HuntSim {
    /// Call this before the games, so that a wrong name wastes none.
    pub fn create_deals_file(&self, games: u64) -> Result<Option<DealsFile<'_>>, Failure> {
        let Some(path) = self.deals.as_deref() else { return Ok(None) };
        if games > MOST_GAMES_WITH_DEALS {
            return Err(Failure::usage(format!(
                "--deals takes up to {MOST_GAMES_WITH_DEALS} games"
            )));
        }
        let file = File::create(path).map_err(|error| Failure::cannot("write", path, error))?;
        Ok(Some(DealsFile { path, file }))
    }
}

impl DealsFile<'_> {
    pub fn write(self, deals: &[Dealt]) -> Result<(), Failure> {
        let mut out = BufWriter::new(self.file);
        let written =
            deals.iter().try_for_each(|deal| writeln!(out, "{}", serde_json::to_string(deal)?));
        match written.and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Failure::cannot("write", self.path, error))
            }
            _ => Ok(()),
        }
    }
}

/// What `sim` adds to its report above novice. Scripts read these names.
#[derive(Serialize)]
pub struct RankFigures {
    rank: Rank,
    fights_per_cave: f64,
    moves_per_fight: f64,
    blows_per_game: f64,
    caches_per_game: f64,
}

impl RankFigures {
    pub fn new(rank: Rank, tally: &Tally) -> Option<Self> {
        let per = |count: u64, of: u64| count as f64 / of.max(1) as f64;
        rank.rules().is_graded().then(|| Self {
            rank,
            fights_per_cave: per(tally.fights, tally.caves),
            moves_per_fight: per(tally.turns_in_fights, tally.fights),
            blows_per_game: per(tally.blows, tally.games),
            caches_per_game: per(tally.caches, tally.games),
        })
    }

    pub fn lines(&self) -> [String; 5] {
        [
            format!("  rank: {}", self.rank.name()),
            format!("  fights in a cave: {:.2}", self.fights_per_cave),
            format!("  moves in a fight: {:.1}", self.moves_per_fight),
            format!("  blows taken in a game: {:.2}", self.blows_per_game),
            format!("  caches claimed in a game: {:.2}", self.caches_per_game),
        ]
    }
}
