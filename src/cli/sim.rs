//! `whomp sim`: many games by a built-in player, and a report.

use super::args::{CaveRules, SimArgs, SimGame};
use super::failure::{Failure, complain};
use super::hunt::{HuntSim, RankFigures};
use super::progress::ProgressBar;
use super::quest::QuestFlags;
use crate::game::{CaveGame, DungeonGame, Hunt, Quest};
use crate::players::quester::QUESTERS;
use crate::players::sim::{self, CAVERS, GRADED_HUNTERS, HUNTERS, Tally};
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{self, Write};

type PlayOne = Box<dyn Fn(u64) -> Result<Tally, Failure> + Sync>;

/// Scripts read these names.
#[derive(Serialize)]
struct Report {
    game: String,
    player: &'static str,
    seed: u64,
    games: u64,
    wins: u64,
    stuck: u64,
    win_rate: f64,
    turns_per_game: f64,
    losses: BTreeMap<&'static str, u64>,
    #[serde(flatten)]
    hunt: Option<HuntFigures>,
    #[serde(flatten)]
    rank: Option<RankFigures>,
}

#[derive(Serialize)]
struct HuntFigures {
    caves_per_game: f64,
    monster_shots_per_cave: f64,
    stairs_per_game: f64,
}

pub fn run(args: &SimArgs, seed: u64) -> Result<(), Failure> {
    let (player, play) = prepare(args)?;
    let deals_file = args.hunt.create_deals_file(args.games)?;
    let bar = ProgressBar::new(args.games);
    let tally = sim::run(args.games, seed, |seed| play(seed).inspect(|_| bar.count_one()));
    drop(bar);

    let tally = tally?;
    deals_file.map_or(Ok(()), |file| file.write(&tally.deals))?;
    let rank = RankFigures::new(args.hunt.rules.rank(), &tally);
    let report = Report { rank, ..Report::new(args.game, player, seed, tally) };
    let text = if args.json {
        serde_json::to_string(&report).map_err(Failure::failed)?
    } else {
        report.in_words()
    };
    Ok(writeln!(io::stdout(), "{text}")?)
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
    let found = players
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(&wanted.trim().replace(['_', ' '], "-")));
    found.copied().ok_or_else(|| {
        let names: Vec<&str> = players.iter().map(|(name, _)| *name).collect();
        Failure::usage(format!("this game has no player \"{wanted}\"; it has {}", names.join(", ")))
    })
}

impl Report {
    fn new(game: SimGame, player: &'static str, seed: u64, tally: Tally) -> Self {
        let Tally { games, wins, stuck, .. } = tally;
        let per = |count: u64, of: u64| count as f64 / of as f64;
        let hunt = (game == SimGame::Hunt).then(|| HuntFigures {
            caves_per_game: per(tally.caves, games),
            monster_shots_per_cave: per(tally.shots_at_monsters, tally.caves),
            stairs_per_game: per(tally.stairs_taken, games),
        });
        let (game, win_rate, turns_per_game) =
            (format!("{game:?}").to_lowercase(), per(wins, games), per(tally.turns, games));
        Self {
            game,
            player,
            seed,
            games,
            wins,
            stuck,
            win_rate,
            turns_per_game,
            losses: tally.losses,
            hunt,
            rank: None,
        }
    }

    fn in_words(&self) -> String {
        let Self { game, player, seed, games, wins, stuck, .. } = self;
        let mut lines = vec![format!(
            "{game}, {player}, seed {seed}: won {wins} of {games} ({:.1}%), stuck {stuck}",
            100.0 * self.win_rate
        )];
        lines.extend(self.losses.iter().map(|(cause, count)| format!("  lost, {cause}: {count}")));
        lines.push(format!("  turns in a game: {:.1}", self.turns_per_game));
        if let Some(hunt) = &self.hunt {
            lines.push(format!("  caves in a game: {:.2}", hunt.caves_per_game));
            lines.push(format!("  stairs taken in a game: {:.2}", hunt.stairs_per_game));
            lines
                .push(format!("  shots at monsters in a cave: {:.2}", hunt.monster_shots_per_cave));
        }
        lines.extend(self.rank.iter().flat_map(RankFigures::lines));
        lines.join("\n")
    }
}
