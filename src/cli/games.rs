//! The commands that start a game. Everything that can be refused is, before any file or the
//! terminal is touched.

use super::args::{Call, CaveArgs, CaveRules, Cli, Common, DungeonArgs, DungeonRules, QuestFlags};
use super::failure::{Failure, about, as_argument, complain, first_faults, name};
use super::file_commands::save_dungeon;
use super::input::{self, InputFile};
use super::output::{self, FileKind, OutputFile};
use super::saves;
use crate::cave::{Map, map_file};
use crate::course::descriptions::{self, Catalogue, Description};
use crate::course::file::{self, DungeonFile, FileFormat};
use crate::course::term::Term;
use crate::dice::fresh_seed;
use crate::games::GAMES;
use crate::games::cave::rules::{CaveGame, CaveSetup, UnfairCave};
use crate::games::cave::screen::line_mode;
use crate::games::dungeon::rules::{BadStart, DungeonGame, DungeonSetup};
use crate::games::hunt::rules::Hunt;
use crate::games::quest::rules::{
    self as quest, BUILT_IN_MONSTERS, BUILT_IN_OBJECTS, Descriptions, LoadedLevel, Quest,
};
use crate::history::{Day, Mark, Session, Store, seen};
use crate::io::Terminal;
use crate::io::logging::{self, Outlet};
use crate::ui::app::{App, Start};
use crate::ui::game_list::{AnySession, Listed};
use crate::ui::score_table::shell_word;
use crate::ui::settings::Settings;
use crate::{text, ui};
use clap::Parser;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

impl Common {
    pub fn seed_or_fresh(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }
}

/// Plays a game whose flags ask for nothing but the game, as those of the title screen's menu do.
pub fn begin(call: Call, common: &Common) -> Result<(), Failure> {
    let get_ready = || start_logging(Outlet::Screen, common).and_then(|()| require_terminal());
    let (session, warnings) = start(Some(call), common.seed_or_fresh(), &get_ready)?;
    play(Start::Game(session), warnings)
}

pub fn dungeon(args: DungeonArgs, common: &Common) -> Result<(), Failure> {
    let (mut setup, mut warnings, mut loaded) = (args.rules.setup(), Vec::new(), None);
    if let Some(path) = args.load {
        let (file, flags) = load(path, &mut warnings)?;
        (setup.level, setup.you, setup.flags) = (Some(file.level()), file.you(), flags);
        loaded = Some(file);
    }
    setup.you = args.pc.or(setup.you);
    setup.flags.extend(args.pc.into_iter().flat_map(|pos| ["--pc".into(), pos.to_string()]));
    let game = DungeonGame::new(common.seed_or_fresh(), setup)?;
    start_logging(Outlet::Screen, common)?;
    require_terminal()?;
    if let Some(path) = args.save.map(or_default).transpose()? {
        let format = FileFormat::of_term(args.rules.term.unwrap_or_default());
        let generated = || DungeonFile::from_level(game.level(), Some(game.view().you), &format);
        let file = loaded.unwrap_or_else(generated);
        save_dungeon(&file, &path, common.force)?;
    }
    play(Start::Game(saved(game)), warnings)
}

fn or_default(path: Option<PathBuf>) -> Result<PathBuf, Failure> {
    path.map_or_else(input::default_path, Ok)
}

/// Reads the file of `--load`. It also gives the flags that load it again from any folder.
fn load(
    path: Option<PathBuf>,
    warnings: &mut Vec<String>,
) -> Result<(DungeonFile, Vec<String>), Failure> {
    let path = or_default(path)?;
    let bytes = InputFile::Named(path.clone()).read(file::SIZE_LIMIT)?;
    let file = DungeonFile::parse(&bytes).map_err(|error| Failure::of_file(&path, error))?;
    warnings.extend(file.faults().iter().map(|fault| format!("Warning: {fault}")));
    let path = std::path::absolute(&path).unwrap_or(path);
    Ok((file, vec!["--load".into(), path.to_string_lossy().into()]))
}

pub fn cave(args: &CaveArgs, common: &Common) -> Result<(), Failure> {
    let game = CaveGame::new(common.seed_or_fresh(), args.rules.setup()?)?;
    let (input, output) = (io::stdin(), io::stdout());
    if args.plain || !input.is_terminal() || !output.is_terminal() {
        start_logging(Outlet::Stderr, common)?;
        if let Some(store) = Store::of_user() {
            seen::note(&store, &game);
        }
        let echo = !input.is_terminal();
        return Ok(line_mode::play(game, input.lock(), output.lock(), echo)?);
    }
    start_logging(Outlet::Screen, common)?;
    require_terminal()?;
    let mut session = Session::new(game, Store::of_user().as_ref());
    if args.rules.layout.is_some() {
        session.mark(Mark::Layout);
    }
    play(Start::Game(session.into()), Vec::new())
}

pub fn daily(date: Option<Day>, common: &Common) -> Result<(), Failure> {
    if common.seed.is_some() {
        return Err(Failure::usage("the daily hunt takes its seed from the date"));
    }
    start_logging(Outlet::Screen, common)?;
    require_terminal()?;
    let mut session = saves::daily(date)?;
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
fn launch(words: &str, seed: Option<u64>) -> Result<(Box<dyn AnySession>, Vec<String>), String> {
    let cli = Cli::try_parse_from(["whomp"].into_iter().chain(words.split(' ')));
    let call = cli.map_err(|error| error.kind().to_string())?.command;
    let started = start(call, seed.unwrap_or_else(fresh_seed), &|| Ok(()));
    started.map_err(|failure| failure.message.unwrap_or_default())
}

/// `get_ready` is the last chance to refuse. After it, the game counts as seen.
fn start(
    call: Option<Call>,
    seed: u64,
    get_ready: &dyn Fn() -> Result<(), Failure>,
) -> Result<(Box<dyn AnySession>, Vec<String>), Failure> {
    let session = match call {
        Some(Call::Hunt(rules)) => {
            get_ready()?;
            saved(Hunt::starting_in(1, rules.rules(), seed))
        }
        Some(Call::Dungeon(args)) => {
            let game = DungeonGame::new(seed, args.rules.setup())?;
            get_ready()?;
            saved(game)
        }
        Some(Call::Cave(args)) => {
            let game = CaveGame::new(seed, args.rules.setup()?)?;
            get_ready()?;
            saved(game)
        }
        Some(Call::Quest(args)) => {
            let (setup, mut warnings) = args.flags.setup(args.nummon, args.term)?;
            let game = match args.load {
                Some(path) => {
                    let (file, flags) = load(path, &mut warnings)?;
                    let loaded = LoadedLevel { level: file.level(), you: file.you(), flags };
                    Quest::on_loaded(loaded, seed, setup)?
                }
                None => Quest::new(seed, setup)?,
            };
            get_ready()?;
            return Ok((saved(game), warnings));
        }
        Some(Call::Daily { date }) => saves::daily(date)?,
        _ => return Err(Failure::usage("that is no game")),
    };
    Ok((session, Vec::new()))
}

/// A session that is saved in the user's own folder.
fn saved<G: Listed>(game: G) -> Box<dyn AnySession> {
    Session::new(game, Store::of_user().as_ref()).into()
}

/// For calls that write a file before the screen opens.
pub fn require_terminal() -> Result<(), Failure> {
    Terminal::check().map_err(Failure::failed)
}

pub fn on_screen(start: Start, common: &Common) -> Result<(), Failure> {
    start_logging(Outlet::Screen, common)?;
    play(start, Vec::new())
}

fn play(start: Start, mut warnings: Vec<String>) -> Result<(), Failure> {
    let (settings, mistakes) = Settings::load();
    warnings.extend(mistakes);
    let store = Store::of_user();
    if let Some(store) = &store {
        store.remove_stale_drafts();
    }
    let mut app = App::new(GAMES, start, settings, store, &warnings).with_launcher(launch);
    let closed = ui::run(&mut app).map_err(Failure::failed)?;
    // After a hang-up there is nobody to read them.
    for line in app.exit_lines() {
        let _ = writeln!(io::stdout(), "{line}");
    }
    // The top row had room for only one warning, so all are repeated here.
    for warning in first_faults(&warnings) {
        complain(&warning);
    }
    saves::report(closed)
}

impl DungeonRules {
    pub fn setup(&self) -> DungeonSetup {
        DungeonSetup {
            monsters: self.nummon,
            fog: self.fog,
            term: self.term,
            ..DungeonSetup::default()
        }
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

pub fn start_logging(outlet: Outlet, common: &Common) -> Result<(), Failure> {
    let file = match &common.log {
        Some(path) => Some(output::open_log(path, common.force)?),
        None => None,
    };
    logging::start(outlet, common.debug, file);
    Ok(())
}

/// The names that the course gives its description files.
const MONSTER_FILE: &str = "monster_desc.txt";
const OBJECT_FILE: &str = "object_desc.txt";

impl QuestFlags {
    /// Reads the files. A faulty record is left out with a warning, as the course has it.
    pub fn setup(
        &self,
        nummon: Option<usize>,
        term: Option<Term>,
    ) -> Result<(quest::Setup, Vec<String>), Failure> {
        let (mut descriptions, mut flags, mut warnings) =
            (Descriptions::built_in(), Vec::new(), Vec::new());
        if let Some(path) = self.monsters.clone().or_else(|| self.course_file(MONSTER_FILE)) {
            descriptions.monsters = sound_records(&path, &mut warnings)?;
            flags.extend(["--monsters".into(), name(&as_argument(&path))]);
        }
        if let Some(path) = self.objects.clone().or_else(|| self.course_file(OBJECT_FILE)) {
            descriptions.objects = sound_records(&path, &mut warnings)?;
            flags.extend(["--objects".into(), name(&as_argument(&path))]);
        }
        let rules = if self.course { quest::Rules::course_in(term) } else { quest::Rules::full() };
        if !descriptions.has_boss() {
            let level = if rules.is_course { "any level" } else { "the last level" };
            warnings.push(format!("No monster is a BOSS, so clearing {level} wins."));
        }
        Ok((quest::Setup { rules, descriptions, monsters: nummon, flags }, warnings))
    }

    /// A broken link counts as a file, so that it is reported and not passed over.
    fn course_file(&self, file_name: &str) -> Option<PathBuf> {
        let path = file::default_path()?.with_file_name(file_name);
        (self.course && path.symlink_metadata().is_ok()).then_some(path)
    }
}

fn sound_records<R: Description>(
    path: &Path,
    warnings: &mut Vec<String>,
) -> Result<Vec<R>, Failure> {
    let source = InputFile::Named(path.into());
    let catalogue = Catalogue::read(&source.read(descriptions::SIZE_LIMIT)?)
        .map_err(|error| source.failure(error))?;
    let (noun, fault) = (R::SUBJECT.noun(), catalogue.faults.first());
    if catalogue.records.is_empty() {
        return Err(source.failure(match fault {
            Some(fault) => format!("no {noun} in it is sound: {fault} (`whomp check` says more)"),
            None => format!("it describes no {noun}"),
        }));
    }
    let left_out = text::count(catalogue.discarded, &format!("faulty {noun}"));
    warnings.extend(fault.map(|fault| format!("Left out {left_out}. {}", source.about(fault))));
    Ok(catalogue.records)
}

/// Writes the built-in descriptions into `folder`. If either file is refused, neither is written.
/// Files for the course have none of our own words.
pub fn export(folder: &Path, is_course: bool, force: bool) -> Result<(), Failure> {
    if folder == Path::new("-") {
        return Err(Failure::usage("--export writes two files, so it needs a folder"));
    }
    fs::create_dir_all(folder).map_err(|error| Failure::cannot("write", folder, error))?;
    let (monsters, objects) = (folder.join(MONSTER_FILE), folder.join(OBJECT_FILE));
    let texts = [BUILT_IN_MONSTERS, BUILT_IN_OBJECTS]
        .map(|text| if is_course { descriptions::without_our_words(text) } else { text.into() });
    let mut outputs = Vec::new();
    for (path, text) in [&monsters, &objects].into_iter().zip(&texts) {
        let output = OutputFile { path, kind: FileKind::CopyOf(text.as_bytes()), force };
        output.check()?;
        outputs.push((output, text));
    }
    for (output, text) in outputs {
        output.write(text.as_bytes())?;
    }
    let [monsters, objects] =
        [monsters, objects].map(|path| shell_word(&name(&as_argument(&path))));
    let course = if is_course { " --course" } else { "" };
    let play = format!("whomp quest{course} --monsters {monsters} --objects {objects}");
    Ok(writeln!(io::stdout(), "Wrote two files. To play them: {play}")?)
}
