//! Starts the game that a command line names, for the title screen's menu.

use super::args::{Call, Cli};
use super::failure::Failure;
use crate::dice::fresh_seed;
use crate::game::{CaveGame, DungeonGame, Hunt};
use crate::history::{AnySession, Session, Store};
use clap::Parser;

/// The game with its warnings, or why there is none.
pub fn launch(words: &str, seed: Option<u64>) -> Result<(AnySession, Vec<String>), String> {
    let cli = Cli::try_parse_from(["whomp"].into_iter().chain(words.split(' ')));
    let call = cli.map_err(|error| error.kind().to_string())?.command;
    let started = start(call, seed.unwrap_or_else(fresh_seed), Store::of_user().as_ref());
    started.map_err(|failure| failure.message().unwrap_or_default().into())
}

fn start(
    call: Option<Call>,
    seed: u64,
    store: Option<&Store>,
) -> Result<(AnySession, Vec<String>), Failure> {
    let session = match call {
        Some(Call::Hunt(rules)) => {
            AnySession::Hunt(Session::new(Hunt::ranked(rules.rank(), seed), store).into())
        }
        Some(Call::Dungeon(args)) => AnySession::Dungeon(
            Session::new(DungeonGame::new(seed, args.rules.setup())?, store).into(),
        ),
        Some(Call::Cave(args)) => {
            AnySession::Cave(Session::new(CaveGame::new(seed, args.rules.setup()?)?, store).into())
        }
        Some(Call::Quest(args)) => {
            let (game, warnings) = args.game(seed)?;
            return Ok((AnySession::Quest(Session::new(game, store).into()), warnings));
        }
        Some(Call::Daily(args)) => args.start()?,
        _ => return Err(Failure::usage("that is no game")),
    };
    Ok((session, Vec::new()))
}
