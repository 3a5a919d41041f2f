//! Flags in, exit code out.

mod failure;
pub mod files;

pub use failure::Failure;

use clap::Parser;

#[derive(Parser)]
#[command(name = "whomp", version)]
struct Cli {
    #[command(subcommand)]
    command: files::FileCommand,
    /// Fix the dice
    #[arg(long, global = true)]
    seed: Option<u64>,
}

pub fn run() -> Result<(), Failure> {
    let cli = Cli::parse();
    cli.command.run(cli.seed)
}
