//! The commands that start a game. Everything that can be refused is, before any file or the
//! terminal is touched.

use super::args::{Call, CaveArgs, CaveRules, Cli, Common, DungeonArgs, DungeonRules};
use super::failure::{Failure, about, complain};
use super::files::{self, FileSource};
use super::saves;
use crate::cave::{Map, map_file};
use crate::dice::fresh_seed;
use crate::dungeon::file::{self, DungeonFile};
use crate::game::{
    BadStart, CaveGame, CaveSetup, DungeonGame, DungeonSetup, Game, Hunt, Quest, UnfairCave,
};
use crate::history::{AnySession, Day, Mark, Session, Store};
use crate::io::logging::{self, Outlet};
use crate::io::settings::Settings;
use crate::io::terminal::Terminal;
use crate::screens::app::{App, Start};
use crate::screens::cave::line_mode;
use crate::{screens, text};
use clap::Parser;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

impl Common {
    pub fn seed_or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }
}

/// Plays a game whose flags ask for nothing but the game, as those of the title screen's menu do.
pub fn begin(call: Call, common: &Common) -> Result<(), Failure> {
    let (session, warnings) = start(Some(call), common.seed_or_fresh())?;
    start_logging(Outlet::Screen, common)?;
    play(Start::Game(session), warnings)
}

pub fn dungeon(args: DungeonArgs, common: &Common) -> Result<(), Failure> {
    let (mut setup, mut warnings, mut loaded) = (args.rules.setup(), Vec::new(), None);
    let or_default = |path: Option<PathBuf>| path.map_or_else(files::default_path, Ok);
    if let Some(path) = args.load.map(or_default).transpose()? {
        let bytes = FileSource::Named(path.clone()).read(file::SIZE_LIMIT)?;
        let file = DungeonFile::parse(&bytes).map_err(|error| Failure::of_file(&path, error))?;
        warnings.extend(file.faults().iter().map(|fault| format!("Warning: {fault}")));
        (setup.level, setup.you) = (Some(file.level()), file.you());
        let path = std::path::absolute(&path).unwrap_or(path);
        setup.flags = vec!["--load".into(), path.to_string_lossy().into()];
        loaded = Some(file);
    }
    setup.you = args.pc.or(setup.you);
    setup.flags.extend(args.pc.into_iter().flat_map(|pos| ["--pc".into(), pos.to_string()]));
    let game = DungeonGame::new(common.seed_or_fresh(), setup)?;
    start_logging(Outlet::Screen, common)?;
    if let Some(path) = args.save.map(or_default).transpose()? {
        require_terminal()?;
        files::save(&loaded.unwrap_or_else(|| DungeonFile::from_level(game.level())), &path)?;
    }
    play(Start::Game(saved(game)), warnings)
}

pub fn cave(args: &CaveArgs, common: &Common) -> Result<(), Failure> {
    let game = CaveGame::new(common.seed_or_fresh(), args.rules.setup()?)?;
    let (input, output) = (io::stdin(), io::stdout());
    if args.plain || !input.is_terminal() || !output.is_terminal() {
        start_logging(Outlet::Stderr, common)?;
        let echo = !input.is_terminal();
        return Ok(line_mode::play(game, input.lock(), output.lock(), echo)?);
    }
    let mut session = Session::new(game, Store::of_user().as_ref());
    if args.rules.layout.is_some() {
        session.mark(Mark::Layout);
    }
    on_screen(Start::Game(session.into()), common)
}

pub fn daily(date: Option<Day>, common: &Common) -> Result<(), Failure> {
    if common.seed.is_some() {
        return Err(Failure::usage("the daily hunt takes its seed from the date"));
    }
    start_logging(Outlet::Screen, common)?;
    require_terminal()?;
    let mut session = logging::muted(|| saves::daily(date))?;
    let warnings = session.take_notices().into_iter().rev().collect();
    play(Start::Game(session), warnings)
}

pub fn resume(file: Option<PathBuf>, common: &Common) -> Result<(), Failure> {
    let (mut session, skipped) = saves::resume(file)?;
    start_logging(Outlet::Screen, common)?;
    let warnings = session.take_notices().into_iter().rev().chain(skipped).collect();
    play(Start::Game(session), warnings)
}

/// Starts the game that a command line names, for the title screen's menu. It gives the game with
/// its warnings, or why there is none.
fn launch(words: &str, seed: Option<u64>) -> Result<(AnySession, Vec<String>), String> {
    let cli = Cli::try_parse_from(["whomp"].into_iter().chain(words.split(' ')));
    let call = cli.map_err(|error| error.kind().to_string())?.command;
    let started = start(call, seed.unwrap_or_else(fresh_seed));
    started.map_err(|failure| failure.message.unwrap_or_default())
}

fn start(call: Option<Call>, seed: u64) -> Result<(AnySession, Vec<String>), Failure> {
    let session = match call {
        Some(Call::Hunt(rules)) => saved(Hunt::ranked(rules.rank(), seed)),
        Some(Call::Dungeon(args)) => saved(DungeonGame::new(seed, args.rules.setup())?),
        Some(Call::Cave(args)) => saved(CaveGame::new(seed, args.rules.setup()?)?),
        Some(Call::Quest(args)) => {
            let (setup, warnings) = args.flags.setup(args.nummon)?;
            return Ok((saved(Quest::new(seed, setup)?), warnings));
        }
        Some(Call::Daily { date }) => saves::daily(date)?,
        _ => return Err(Failure::usage("that is no game")),
    };
    Ok((session, Vec::new()))
}

/// A session that is saved in the user's own folder.
fn saved<G: Game>(game: G) -> AnySession
where
    AnySession: From<Session<G>>,
{
    Session::new(game, Store::of_user().as_ref()).into()
}

/// For calls that write a file before the screen opens.
fn require_terminal() -> Result<(), Failure> {
    Terminal::check().map_err(Failure::failed)
}

pub fn on_screen(start: Start, common: &Common) -> Result<(), Failure> {
    start_logging(Outlet::Screen, common)?;
    play(start, Vec::new())
}

fn play(start: Start, mut warnings: Vec<String>) -> Result<(), Failure> {
    let (settings, mistakes) = Settings::load();
    warnings.extend(mistakes);
    let mut app = App::new(start, settings, Store::of_user(), &warnings).with_launcher(launch);
    let closed = screens::run(&mut app).map_err(Failure::failed)?;
    // After a hang-up there is nobody to read them.
    app.parting_words().iter().for_each(|line| drop(writeln!(io::stdout(), "{line}")));
    // The top row had room for only one warning, so all are repeated here.
    warnings.iter().for_each(|warning| complain(warning));
    saves::report(closed)
}

impl DungeonRules {
    pub fn setup(&self) -> DungeonSetup {
        DungeonSetup { monsters: self.nummon, fog: self.fog, ..DungeonSetup::default() }
    }
}

impl CaveRules {
    pub fn setup(&self) -> Result<CaveSetup, Failure> {
        let map = self.map.as_deref().map_or(Ok(Some(Map::classic())), read_map)?;
        Ok(CaveSetup { map, layout: self.layout, fair: self.fair, hard: self.hard })
    }
}

/// `None` for a random one. A name wins over a file of that name, which `./` still reaches.
fn read_map(path: &Path) -> Result<Option<Map>, Failure> {
    let word = path.to_string_lossy();
    if word.trim().eq_ignore_ascii_case("random") {
        return Ok(None);
    }
    if let Some(map) = Map::named(&word) {
        return Ok(Some(map));
    }
    let read = text::read_text(path, map_file::SIZE_LIMIT);
    if read.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
        let names = text::joined(Map::names(), ", ");
        let advice = format!("no such file or cave; the caves are {names} and random");
        return Err(Failure::usage(about(path, advice)));
    }
    let text = read.map_err(|error| Failure::of_file(path, text::cause(&error)))?;
    let cave = map_file::parse(&text).map_err(|error| Failure::of_file(path, error))?;
    if cave.is_renumbered {
        complain(&about(path, "it counts from 0, so its rooms are renumbered 1 to 20"));
    }
    Ok(Some(cave.map))
}

impl From<BadStart> for Failure {
    fn from(error: BadStart) -> Self {
        if error == BadStart::NoOpenCell { Self::failed(error) } else { Self::usage(error) }
    }
}

impl From<UnfairCave> for Failure {
    fn from(error: UnfairCave) -> Self {
        if error.blames_the_layout() { Self::usage(error) } else { Self::failed(error) }
    }
}

/// The log is added to and never replaced, so that naming the wrong file loses nothing.
pub fn start_logging(outlet: Outlet, common: &Common) -> Result<(), Failure> {
    let open = |path: &Path| {
        let file = std::fs::File::options().append(true).create(true).open(path);
        file.map_err(|error| Failure::cannot("write the log", path, error))
    };
    logging::start(outlet, common.debug, common.log.as_deref().map(open).transpose()?);
    Ok(())
}
