//! `whomp replay`: watches a finished game, copies it, checks it or exports it.

use super::failure::{Failure, name};
use super::output::{FileKind, OutputFile};
use super::{saves, scores};
use crate::games::GAMES;
use crate::history::replay::{self, Replay, ReplayError, Verification};
use crate::history::scores::Score;
use crate::history::{SaveError, Store, replay_folder, seen};
use crate::text;
use crate::ui::app::{App, Start};
use crate::ui::game_list::AnyPlayback;
use crate::ui::settings::Settings;
use crate::ui::{cast, score_table, words};
use clap::Args;
use serde_json::json;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The flags of `whomp replay`.
#[derive(Debug, Args)]
pub struct ReplayArgs {
    /// The replay file [default: that of your latest finished game]
    file: Option<PathBuf>,
    /// Copy the replay to this file, to keep or to send, and do not watch it; - is stdout
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play every move without a screen, and fail unless they lead to the recorded result
    #[arg(long)]
    check: bool,
    /// Print the result of the check as JSON
    #[arg(long, requires = "check")]
    json: bool,
    /// Write a recording of the screen (asciicast v2), which asciinema plays; - is stdout
    #[arg(long, value_name = "FILE")]
    cast: Option<PathBuf>,
}

impl ReplayArgs {
    pub fn run(
        &self,
        force: bool,
        watch: impl FnOnce(Box<dyn AnyPlayback>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let path = self.file.clone().map_or_else(latest, Ok)?;
        let refuse = |error: SaveError| self.refuse(&path, error.into());
        let bytes = self.save.as_ref().map(|_| Replay::bytes_of(&path));
        let bytes = bytes.transpose().map_err(refuse)?;
        let replay = bytes.as_deref().map_or_else(|| Replay::read(&path), Replay::parse);
        let replay = replay.map_err(refuse)?;
        let checked = self.check.then(|| GAMES.verify(&replay)).transpose();
        let verification = checked.map_err(|error| self.refuse(&path, error))?;
        let mut messages: Box<dyn Write> = Box::new(io::stdout());
        let mut report = verification.map(|verification| self.report(&replay, &verification));
        if let (Some(path), Some(bytes)) = (&self.save, &bytes) {
            let copy = OutputFile { path, kind: FileKind::CopyOf(bytes), force };
            copy.write(bytes)?;
            if copy.is_stdout() {
                messages = copy.messages();
            } else if report.is_none() {
                report = Some(format!("Kept as {}.", name(path)));
            }
        }
        let score = replay.score().clone();
        if let Some(path) = &self.cast {
            let output = OutputFile { path, kind: FileKind::Cast, force };
            let playback = GAMES.playback(replay).map_err(refuse)?;
            output.check()?;
            // This comes first, since even a cast that is cut short shows the game.
            note_as_seen(&score);
            write_cast(playback, &score_table::command(&score), &output)?;
            if output.is_stdout() {
                messages = output.messages();
            }
        } else if self.save.is_none() && !self.check {
            let playback = GAMES.playback(replay).map_err(refuse)?;
            super::games::require_terminal()?;
            note_as_seen(&score);
            watch(playback)?;
        }
        if let Some(report) = report {
            writeln!(messages, "{report}")?;
        }
        Ok(())
    }

    /// A replay that fails proves no win, whatever it claims.
    fn refuse(&self, path: &Path, error: ReplayError) -> Failure {
        if self.json {
            let json = json!({"verified": false, "won": false, "error": error.to_string()});
            let _ = writeln!(io::stdout(), "{json:#}");
        }
        Failure::of_file(path, error)
    }

    fn report(&self, replay: &Replay, verification: &Verification) -> String {
        let (score, Verification { moves, rules, start, not_dealt_again }) =
            (replay.score(), verification);
        if self.json {
            let mut json = scores::as_json(score);
            (json["verified"], json["start"]) = (json!(true), json!(start));
            json["not_dealt_again"] = json!(not_dealt_again);
            (json["moves"], json["rules"]) = (json!(moves), json!(rules));
            return format!("{json:#}");
        }
        let help = Some(score_table::help(score)).filter(|help| !help.is_empty());
        let mut start = String::from(match start {
            replay::Start::FromSeed => "what its seed deals",
            replay::Start::BeforeRecording => {
                "not checked, as the game began before it was recorded"
            }
            replay::Start::ByHand => "not checked, as a file or a flag set it up",
            replay::Start::AsRecorded => "as recorded",
        });
        if !not_dealt_again.is_empty() {
            let levels = text::joined(not_dealt_again, ", ");
            start += &format!("; level {levels} could not be dealt again, and was taken on trust");
        }
        let result = score_table::result(score);
        let progress = words::outcome(&score.progress, score.scorecard);
        [
            format!("Game:   {}", score_table::command(score)),
            format!("Result: {result} ({progress})"),
            format!("Help:   {}", help.as_deref().unwrap_or("none")),
            format!("Start:  {start}"),
            format!("Moves:  {moves}, all true by the rules \"{rules}\""),
        ]
        .join("\n")
    }
}

fn note_as_seen(score: &Score) {
    if let Some(store) = Store::of_user() {
        seen::note_replay(&store, score);
    }
}

fn latest() -> Result<PathBuf, Failure> {
    let store = saves::store()?;
    let replays = replay_folder::list(&store)
        .map_err(|error| Failure::cannot("read", &store.replays_folder(), error))?;
    replays.into_iter().next().ok_or(Failure::failed("there is no finished game to replay"))
}

/// It uses the default settings, so that everyone gets the same cast.
fn write_cast(
    playback: Box<dyn AnyPlayback>,
    title: &str,
    output: &OutputFile,
) -> Result<(), Failure> {
    let app = App::new(GAMES, Start::Replay(playback), Settings::default(), None, &[]);
    output.write_with(|out| cast::record(app, title, out))
}
