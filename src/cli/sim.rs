//! `whomp sim`: many games by a built-in player, and a report.

use super::args::{CaveRules, HuntSim, QuestFlags, SimArgs, SimGame};
use super::failure::{Failure, complain};
use super::output::{FileKind, OutputFile};
use crate::games::cave::rules::CaveGame;
use crate::games::dungeon::rules::DungeonGame;
use crate::games::hunt::bot as hunt_bot;
use crate::games::hunt::classic;
use crate::games::hunt::rules::{DealReport, Hunt, Rank, Rules};
use crate::games::quest::bot as quest_bot;
use crate::games::quest::rules::Quest;
use crate::games::sim::{self, CAVERS, Tally};
use crate::text::joined;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serializer;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::io::{self, Write};

const DUNGEON_PLAYER: &str = "autopilot";

/// Plays the game of one seed.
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

pub fn run(args: &SimArgs, seed: u64, force: bool) -> Result<(), Failure> {
    let (player, play) = prepare(args)?;
    let deals = args.hunt.deals.as_deref();
    let deals = deals.map(|path| OutputFile { path, kind: FileKind::Deals, force });
    if let Some(output) = &deals {
        if args.games > MOST_GAMES_WITH_DEALS {
            let limit = format!("--deals takes up to {MOST_GAMES_WITH_DEALS} games");
            return Err(Failure::usage(limit));
        }
        // Asked before the games, so that a wrong name wastes none.
        output.check()?;
    }
    let bar = progress_bar(args.games);
    let tally = sim::run(args.games, seed, |seed| play(seed).inspect(|_| bar.inc(1)));
    bar.finish_and_clear();

    let tally = tally?;
    let mut out: Box<dyn Write> = Box::new(io::stdout());
    if let Some(output) = &deals {
        output.write_with(|file| write_deals(&tally.hunt.deals, file))?;
        out = output.messages();
    }
    let Tally { games, wins, stuck, .. } = tally;
    let game = format!("{:?}", args.game).to_lowercase();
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
        match figures.iter().find(|(key, _)| *key == name).map(|(_, value)| value) {
            Some(Value::String(text)) => writeln!(out, "  {words}: {text}")?,
            Some(mean) => writeln!(out, "  {words}: {:.decimals$}", mean.as_f64().unwrap_or(0.0))?,
            None => {}
        }
    }
    Ok(())
}

/// What came of the games, by the names that scripts read.
fn figures(args: &SimArgs, tally: &Tally) -> Vec<(&'static str, Value)> {
    let (games, rules) = (tally.games, args.hunt.rules.rules());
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
            ("caves_per_game", per(tally.hunt.caves, games)),
            ("monster_shots_per_cave", per(tally.hunt.shots_at_monsters, tally.hunt.caves)),
            ("stairs_per_game", per(tally.hunt.stairs_taken, games)),
        ]);
    }
    if args.game == SimGame::Hunt && rules.features().has_beasts {
        figures.extend([
            ("rank", json!(rules.rank)),
            ("fights_per_cave", per(tally.hunt.fights, tally.hunt.caves)),
            ("moves_per_fight", per(tally.hunt.turns_in_fights, tally.hunt.fights)),
            ("blows_per_game", per(tally.hunt.blows, games)),
            ("caches_per_game", per(tally.hunt.caches, games)),
        ]);
    }
    figures
}

/// It is drawn on standard error, and only if that is a terminal.
fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:30}] {pos}/{len} games, {eta} left");
    let style = style.expect("the template is valid").progress_chars("= ");
    ProgressBar::new(games).with_style(style)
}

fn write_deals(deals: &[DealReport], out: &mut dyn Write) -> io::Result<()> {
    for deal in deals {
        writeln!(out, "{}", serde_json::to_string(deal)?)?;
    }
    Ok(())
}

/// The built-in players of all the games.
pub fn player_names() -> BTreeSet<&'static str> {
    let mut names = BTreeSet::from([DUNGEON_PLAYER]);
    names.extend(CAVERS.map(|(name, _)| name));
    for rules in [Rules::classic(), Rank::Hunter.rules()] {
        names.extend(hunt_bot::players(&rules).iter().map(|&(name, _)| name));
    }
    names.extend(quest_bot::PLAYERS.map(|(name, _)| name));
    names
}

/// Refuses flags of other games, and gives the player's name and a way to play one game.
fn prepare(args: &SimArgs) -> Result<(&'static str, PlayOne), Failure> {
    if args.game != SimGame::Cave && args.cave != CaveRules::default() {
        return Err(Failure::usage("--layout, --fair, --hard and --map are for `sim cave`"));
    }
    if args.game != SimGame::Dungeon && args.dungeon.fog {
        return Err(Failure::usage("--fog is for `sim dungeon`"));
    }
    if args.game != SimGame::Dungeon && !args.quest.course && args.dungeon.term.is_some() {
        return Err(Failure::usage("--term is for `sim dungeon` and `sim quest --course`"));
    }
    if !matches!(args.game, SimGame::Dungeon | SimGame::Quest) && args.dungeon.nummon.is_some() {
        return Err(Failure::usage("--nummon is for `sim dungeon` and `sim quest`"));
    }
    if args.game != SimGame::Quest && args.quest != QuestFlags::default() {
        return Err(Failure::usage("--course, --monsters and --objects are for `sim quest`"));
    }
    if args.game != SimGame::Hunt && args.hunt != HuntSim::default() {
        return Err(Failure::usage("--rank, --classic and --deals are for `sim hunt`"));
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
            let ((name, ()), setup) =
                (choose(&[(DUNGEON_PLAYER, ())], wanted)?, args.dungeon.setup());
            (name, Box::new(move |seed| Ok(sim::dungeon(DungeonGame::new(seed, setup.clone())?))))
        }
        SimGame::Quest => {
            let (name, skills) = choose(&quest_bot::PLAYERS, wanted)?;
            let (setup, warnings) = args.quest.setup(args.dungeon.nummon, args.dungeon.term)?;
            for warning in &warnings {
                complain(warning);
            }
            let play = move |seed| Ok(sim::quest(Quest::new(seed, setup.clone())?, skills));
            (name, Box::new(play))
        }
        SimGame::Hunt => {
            let (rules, keeps_deals) = (args.hunt.rules.rules(), args.hunt.deals.is_some());
            let players = hunt_bot::players(&rules);
            let (name, skills) = choose(players, wanted)?;
            let play = move |seed| {
                let mut tally = sim::hunt(Hunt::starting_in(1, rules.clone(), seed), skills);
                tally.hunt.deals.retain(|_| keeps_deals);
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
    players.iter().copied().find(|(name, _)| name.eq_ignore_ascii_case(&spelt)).ok_or_else(|| {
        let names = joined(players.iter().map(|(name, _)| name), ", ");
        let is_classic =
            classic::bot::PLAYERS.iter().any(|(name, _)| name.eq_ignore_ascii_case(&spelt));
        let advice = if is_classic { ". `sim hunt --classic` has it" } else { "" };
        Failure::usage(format!("this game has no player \"{wanted}\"; it has {names}{advice}"))
    })
}
