//! `whomp replay`: watches a finished game, copies it, checks it or exports it.

use super::failure::{Failure, name};
use super::{json_lines, saves, scores};
use crate::history::replay::{Discord, Provenance, Replay, Verification, shelf};
use crate::history::{AnyPlayback, SaveError};
use crate::io::settings::Settings;
use crate::screens::app::{App, Start};
use crate::screens::{cast, score_table, words};
use clap::Args;
use serde_json::json;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The flags of `whomp replay`.
#[derive(Debug, Args)]
pub struct ReplayArgs {
    /// A replay [default: that of the latest finished game]
    file: Option<PathBuf>,
    /// Keep a copy of it for good, without watching
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play every move without a screen, and fail unless the replay is whole and true
    #[arg(long)]
    check: bool,
    /// Print the result of the check as JSON
    #[arg(long, requires = "check")]
    json: bool,
    /// Write it as an asciicast (v2), which asciinema plays
    #[arg(long, value_name = "FILE")]
    cast: Option<PathBuf>,
}

impl ReplayArgs {
    pub fn run(
        &self,
        watch: impl FnOnce(AnyPlayback) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let path = self.file.clone().map_or_else(latest, Ok)?;
        let refuse = |error: SaveError| self.refuse(&path, error.into());
        let bytes = self.save.as_ref().map(|_| Replay::bytes_of(&path));
        let bytes = bytes.transpose().map_err(refuse)?;
        let replay = bytes.as_deref().map_or_else(|| Replay::read(&path), Replay::parse);
        let replay = replay.map_err(refuse)?;
        let checked = self.check.then(|| replay.check()).transpose();
        let verification = checked.map_err(|discord| self.refuse(&path, discord))?;
        if let Some((copy, bytes)) = self.save.as_ref().zip(bytes) {
            keep(&bytes, copy)?;
        }
        let report = verification.map(|verification| self.report(&replay, &verification));
        let title = score_table::command(replay.score());
        let open = || AnyPlayback::new(replay).map_err(refuse);
        match &self.cast {
            Some(file) => film(open()?, &title, file)?,
            None if self.save.is_none() && !self.check => watch(open()?)?,
            None => {}
        }
        let kept = self.save.as_ref().map(|copy| format!("Kept as {}.", name(copy)));
        Ok(report.or(kept).map_or(Ok(()), |text| writeln!(io::stdout(), "{text}"))?)
    }

    /// A replay that fails proves no win, whatever it claims.
    fn refuse(&self, path: &Path, discord: Discord) -> Failure {
        if self.json {
            let json = json!({"verified": false, "won": false, "error": discord.to_string()});
            let _ = writeln!(io::stdout(), "{json:#}");
        }
        Failure::of_file(path, discord)
    }

    fn report(&self, replay: &Replay, verification: &Verification) -> String {
        let (score, Verification { moves, rules, dealt }) = (replay.score(), verification);
        if self.json {
            let mut json = scores::as_json(score);
            (json["verified"], json["start"]) = (json!(true), json!(dealt));
            (json["moves"], json["rules"]) = (json!(moves), json!(rules));
            return format!("{json:#}");
        }
        let help = Some(score_table::help(score)).filter(|help| !help.is_empty());
        let start = match dealt {
            Provenance::FromSeed => "what its seed deals",
            Provenance::BeforeRecording => "not checked, as the game began before it was recorded",
            Provenance::ByHand => "not checked, as a file or a flag set it up",
        };
        let (result, progress) = (score_table::result(score), words::progress(&score.progress));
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

fn latest() -> Result<PathBuf, Failure> {
    let store = saves::store()?;
    let replays =
        shelf::list(&store).map_err(|it| Failure::cannot("read", &store.replays_folder(), it))?;
    replays.into_iter().next().ok_or(Failure::failed("there is no finished game to replay"))
}

/// Replaces no file, so that naming the wrong one loses nothing.
fn keep(replay: &[u8], path: &Path) -> Result<(), Failure> {
    let written = match File::create_new(path) {
        Ok(mut file) => (file.write_all(replay).and_then(|()| file.sync_all()))
            .inspect_err(|_| drop(fs::remove_file(path))),
        Err(_) if path.is_file() && Replay::bytes_of(path).is_ok_and(|it| it == replay) => Ok(()),
        Err(error) => Err(error),
    };
    written.map_err(|error| Failure::cannot("write", path, error))
}

/// It uses the default settings, so that everyone gets the same film.
fn film(playback: AnyPlayback, title: &str, path: &Path) -> Result<(), Failure> {
    let file = json_lines::create(path, "asciicast", ["version", "width", "height"])?;
    let app = App::new(Start::Replay(playback), Settings::default(), None, &[]);
    let mut out = io::BufWriter::new(file);
    let written = cast::film(app, title, &mut out).and_then(|()| out.flush());
    written.map_err(|error| Failure::cannot("write", path, error))
}
