//! `whomp sim`: many games by a built-in player, and a report.

use super::args::{CaveRules, HuntSim, QuestFlags, SimArgs, SimGame};
use super::failure::{Failure, complain};
use super::json_lines;
use super::progress::ProgressBar;
use crate::game::hunt::Dealt;
use crate::game::{CaveGame, DungeonGame, Hunt, Quest};
use crate::players::quester::QUESTERS;
use crate::players::sim::{self, CAVERS, GRADED_HUNTERS, HUNTERS, Tally};
use crate::text::joined;
use serde::Serializer;
use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

type PlayOne = Box<dyn Fn(u64) -> Result<Tally, Failure> + Sync>;

/// The deals are held in memory until the last game ends.
const MOST_GAMES_WITH_DEALS: u64 = 100_000;

/// The figures that have a line in a report in words: their names, their words and their decimals.
const LINES: [(&str, &str, usize); 9] = [
    ("turns_per_game", "turns in a game", 1),
    ("caves_per_game", "caves in a game", 2),
    ("stairs_per_game", "stairs taken in a game", 2),
    ("monster_shots_per_cave", "shots at monsters in a cave", 2),
    ("rank", "rank", 0),
    ("fights_per_cave", "fights in a cave", 2),
    ("moves_per_fight", "moves in a fight", 1),
    ("blows_per_game", "blows taken in a game", 2),
    ("caches_per_game", "caches claimed in a game", 2),
];

pub fn run(args: &SimArgs, seed: u64) -> Result<(), Failure> {
    let (player, play) = prepare(args)?;
    // It is made before the games, so that a wrong name wastes none.
    let deals = args.hunt.deals.as_deref();
    let deals_file = deals.map(|path| create_for_deals(path, args.games)).transpose()?;
    let bar = ProgressBar::new(args.games);
    let tally = sim::run(args.games, seed, |seed| play(seed).inspect(|_| bar.count_one()));
    drop(bar);

    let tally = tally?;
    if let Some((path, file)) = deals.zip(deals_file) {
        write_deals(&tally.deals, file).map_err(|error| Failure::cannot("write", path, error))?;
    }
    let Tally { games, wins, stuck, .. } = tally;
    let game = format!("{:?}", args.game).to_lowercase();
    let mut out = io::stdout();
    let figures = figures(args, &tally);
    if args.json {
        let call = [("game", json!(game)), ("player", json!(player)), ("seed", json!(seed))];
        // A map of `json!` would sort the names.
        let written =
            serde_json::Serializer::new(&mut out).collect_map(call.into_iter().chain(figures));
        return Ok(written.map_err(io::Error::from).and_then(|()| writeln!(out))?);
    }
    let rate = 100.0 * (wins as f64 / games as f64);
    writeln!(
        out,
        "{game}, {player}, seed {seed}: won {wins} of {games} ({rate:.1}%), stuck {stuck}"
    )?;
    for (cause, count) in &tally.losses {
        writeln!(out, "  lost, {cause}: {count}")?;
    }
    for (name, words, decimals) in LINES {
        match figures.iter().find(|it| it.0 == name).map(|it| &it.1) {
            Some(Value::String(text)) => writeln!(out, "  {words}: {text}")?,
            Some(mean) => writeln!(out, "  {words}: {:.decimals$}", mean.as_f64().unwrap_or(0.0))?,
            None => {}
        }
    }
    Ok(())
}

/// What came of the games, by the names that scripts read.
fn figures(args: &SimArgs, tally: &Tally) -> Vec<(&'static str, Value)> {
    let (games, rank) = (tally.games, args.hunt.rules.rank());
    let per = |count: u64, of: u64| json!(count as f64 / of.max(1) as f64);
    let mut figures = vec![
        ("games", json!(games)),
        ("wins", json!(tally.wins)),
        ("stuck", json!(tally.stuck)),
        ("win_rate", per(tally.wins, games)),
        ("turns_per_game", per(tally.turns, games)),
        ("losses", json!(tally.losses)),
    ];
    if args.game == SimGame::Hunt {
        figures.extend([
            ("caves_per_game", per(tally.caves, games)),
            ("monster_shots_per_cave", per(tally.shots_at_monsters, tally.caves)),
            ("stairs_per_game", per(tally.stairs_taken, games)),
        ]);
    }
    if rank.rules().is_graded() {
        figures.extend([
            ("rank", json!(rank)),
            ("fights_per_cave", per(tally.fights, tally.caves)),
            ("moves_per_fight", per(tally.turns_in_fights, tally.fights)),
            ("blows_per_game", per(tally.blows, games)),
            ("caches_per_game", per(tally.caches, games)),
        ]);
    }
    figures
}

fn create_for_deals(path: &Path, games: u64) -> Result<File, Failure> {
    if games > MOST_GAMES_WITH_DEALS {
        return Err(Failure::usage(format!("--deals takes up to {MOST_GAMES_WITH_DEALS} games")));
    }
    json_lines::create(path, "list of deals", ["cave", "tunnels", "wumpus"])
}

fn write_deals(deals: &[Dealt], file: File) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    let written = deals.iter().try_for_each(|it| writeln!(out, "{}", serde_json::to_string(it)?));
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

fn prepare(args: &SimArgs) -> Result<(&'static str, PlayOne), Failure> {
    if args.game != SimGame::Cave && args.cave != CaveRules::default() {
        return Err(Failure::usage("--layout, --fair, --hard and --map are for `sim cave`"));
    }
    if args.game != SimGame::Dungeon && args.dungeon.fog {
        return Err(Failure::usage("--fog is for `sim dungeon`"));
    }
    if !matches!(args.game, SimGame::Dungeon | SimGame::Quest) && args.dungeon.nummon.is_some() {
        return Err(Failure::usage("--nummon is for `sim dungeon` and `sim quest`"));
    }
    if args.game != SimGame::Quest && args.quest != QuestFlags::default() {
        return Err(Failure::usage("--course, --monsters and --objects are for `sim quest`"));
    }
    if args.game != SimGame::Hunt && args.hunt != HuntSim::default() {
        return Err(Failure::usage("--rank and --deals are for `sim hunt`"));
    }
    let wanted = args.player.as_deref();
    Ok(match args.game {
        SimGame::Cave => {
            let ((name, player), setup) = (choose(&CAVERS, wanted)?, args.cave.setup()?);
            (name, Box::new(move |seed| Ok(sim::cave(CaveGame::new(seed, setup.clone())?, player))))
        }
        SimGame::Dungeon | SimGame::Quest if args.dungeon.nummon == Some(0) => {
            return Err(Failure::usage("with --nummon 0 a game never ends"));
        }
        SimGame::Dungeon => {
            let ((name, ()), setup) = (choose(&[("autopilot", ())], wanted)?, args.dungeon.setup());
            (name, Box::new(move |seed| Ok(sim::dungeon(DungeonGame::new(seed, setup.clone())?))))
        }
        SimGame::Quest => {
            let (name, skills) = choose(&QUESTERS, wanted)?;
            let (setup, warnings) = args.quest.setup(args.dungeon.nummon)?;
            warnings.iter().for_each(|warning| complain(warning));
            let play = move |seed| Ok(sim::quest(Quest::new(seed, setup.clone())?, skills));
            (name, Box::new(play))
        }
        SimGame::Hunt => {
            let (rank, keeps_deals) = (args.hunt.rules.rank(), args.hunt.deals.is_some());
            let players = if rank.rules().is_graded() { &GRADED_HUNTERS[..] } else { &HUNTERS };
            let (name, skills) = choose(players, wanted)?;
            let play = move |seed| {
                let mut tally = sim::hunt(Hunt::ranked(rank, seed), skills);
                tally.deals.retain(|_| keeps_deals);
                Ok(tally)
            };
            (name, Box::new(play))
        }
    })
}

fn choose<P: Copy>(
    players: &[(&'static str, P)],
    wanted: Option<&str>,
) -> Result<(&'static str, P), Failure> {
    let wanted = wanted.unwrap_or(players[0].0);
    let spelt = wanted.trim().replace(['_', ' '], "-");
    players.iter().copied().find(|it| it.0.eq_ignore_ascii_case(&spelt)).ok_or_else(|| {
        let names = joined(players.iter().map(|it| it.0), ", ");
        Failure::usage(format!("this game has no player \"{wanted}\"; it has {names}"))
    })
}
