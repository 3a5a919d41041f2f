//! Flags in, exit code out.

mod args;
mod completions;
mod failure;
mod file_commands;
mod games;
mod input;
mod manual;
mod output;
mod replay;
mod saves;
mod scores;
mod show;
mod sim;
mod trial;

use crate::io::logging::Outlet;
use crate::text::joined;
use crate::ui::app::Start;
use args::{Call, Cli, DungeonArgs, QuestArgs};
use clap::{CommandFactory, Parser};
use failure::{Failure, complain};
use std::io::{self, Write};
use std::process::ExitCode;

/// Runs whomp with this process's arguments.
pub fn run() -> ExitCode {
    #[cfg(unix)]
    survive_file_size_limits();
    let result = match Cli::try_parse() {
        Ok(cli) => dispatch(cli),
        Err(error) if error.use_stderr() => Err(Failure::usage(on_one_line(&error))),
        Err(help) => help.print().map_err(Failure::from),
    };
    let Err(failure) = result else { return ExitCode::SUCCESS };
    if let Some(message) = &failure.message {
        complain(message);
    }
    failure.exit_code.into()
}

/// Catches the signal for a file that outgrows `ulimit -f`, so that the write fails and whomp lives.
#[cfg(unix)]
fn survive_file_size_limits() {
    let unread = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let _ = signal_hook::flag::register(libc::SIGXFSZ, unread);
}

fn dispatch(Cli { command, dungeon, common }: Cli) -> Result<(), Failure> {
    let misplaced = "the dungeon's options go after `dungeon`, or with no command";
    let command = match (command, dungeon == DungeonArgs::default()) {
        (None, true) => return games::on_screen(Start::Title(common.seed), &common),
        (None, false) => Call::Dungeon(dungeon),
        (Some(command), true) => command,
        (Some(_), false) => return Err(Failure::usage(misplaced)),
    };
    match command {
        Call::Quest(QuestArgs { export: Some(folder), flags, .. }) => {
            games::export(&folder, flags.course, common.force)
        }
        Call::Hunt(_) | Call::Quest(_) => games::begin(command, &common),
        Call::Dungeon(args) => games::dungeon(args, &common),
        Call::Cave(args) => games::cave(&args, &common),
        Call::Continue { file } => games::resume(file, &common),
        Call::Daily { date } => games::daily(date, &common),
        Call::Scores { json, records } => scores::run(json, records),
        Call::Replay(args) => {
            args.run(common.force, |playback| games::on_screen(Start::Replay(playback), &common))
        }
        Call::File(command) => command.run(common.seed, common.force),
        Call::Sim(args) => {
            games::start_logging(Outlet::Stderr, &common)?;
            sim::run(&args, common.seed_or_fresh(), common.force)
        }
        Call::Manual => Ok(manual::write(Cli::command(), &mut io::stdout())?),
        Call::Completions { shell } => Ok(io::stdout().write_all(&completions::script(shell))?),
    }
}

/// Clap's cause and tip, without its usage text.
fn on_one_line(error: &clap::Error) -> String {
    let full = error.to_string();
    let paragraphs = full.trim_start_matches("error: ").split("\n\n");
    let kept = paragraphs.take_while(|paragraph| {
        !paragraph.starts_with("Usage:") && !paragraph.starts_with("For more information")
    });
    let parts = kept.map(|paragraph| joined(paragraph.split_whitespace(), " "));
    format!("{} (see --help)", joined(parts, "; "))
}
