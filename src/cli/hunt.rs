//! The hunt's own flags.

use crate::game::hunt::Rank;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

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
