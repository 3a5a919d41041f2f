//! The inner parts, without a terminal. `cargo bench --bench parts -- step` runs some of them.

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion};
use std::hint::black_box;
use std::time::{Duration, Instant};
use whomp::dice::Dice;
use whomp::dungeon::generate;
use whomp::dungeon::paths::{DistanceMap, Gait};
use whomp::game::Game;
use whomp::games::cave::bot;
use whomp::games::cave::rules::{CaveGame, CaveSetup};
use whomp::games::dungeon::bot::Autopilot;
use whomp::games::dungeon::rules::{DungeonGame, DungeonSetup};
use whomp::games::hunt::bot::{Hunter, Skills};
use whomp::games::hunt::rules::{Hunt, Rank, Rules};

/// Most figures are means over this many seeds, as no one level is typical.
const SEEDS: u64 = 32;
/// A crowd soon thins itself out, so only a game's opening has the monsters that were asked for.
const DUNGEON_TURNS: usize = 10;
/// The hunt is measured in its caves from the first to this one.
const CAVES: u32 = 5;
const HUNT_TURNS: usize = 200;

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(3))
        .sample_size(30)
        .configure_from_args();
    whole_maps(&mut criterion.benchmark_group("map"));
    making(&mut criterion.benchmark_group("make"));
    steps(&mut criterion.benchmark_group("step"));
    hint(&mut criterion);
    criterion.final_summary();
    if is_asked_for("worst") {
        report_worst("level", 10_000, make_level);
        report_worst("classic cave", 10_000, make_classic_cave);
        report_worst("master cave", 1000, make_master_cave);
    }
}

/// Follows criterion: nothing runs under `cargo test`, and a word picks the benchmarks to run.
fn is_asked_for(name: &str) -> bool {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg.starts_with('-'));
    flags.iter().any(|flag| flag == "--bench") && words.iter().all(|word| name.contains(word))
}

/// From a random room each time, as when you have moved and every room has a pursuer in it.
fn whole_maps(group: &mut BenchmarkGroup<WallTime>) {
    for (name, gait) in [("walking", Gait::Walking), ("tunnelling", Gait::Tunnelling)] {
        group.bench_function(name, |bencher| {
            let mut maps = Vec::from_iter((0..SEEDS).map(|seed| {
                let level = generate::level(&mut Dice::new(seed));
                (DistanceMap::new(gait.weights(&level), level.rooms()[0].centre()), level)
            }));
            let mut dice = Dice::new(0);
            bencher.iter(|| {
                let (map, level) = &mut maps[dice.below(SEEDS as usize)];
                map.set_source(dice.pick(level.rooms()).unwrap().centre());
                for room in level.rooms() {
                    black_box(map.distance(room.centre()));
                }
            });
        });
    }
}

fn make_level(seed: u64) {
    black_box(generate::level(&mut Dice::new(seed)));
}

fn make_classic_cave(seed: u64) {
    black_box(Hunt::starting_in(1 + seed as u32 % CAVES, Rules::classic(), seed));
}

/// The slowest rank to deal, as its grades are the rarest.
fn make_master_cave(seed: u64) {
    black_box(Hunt::starting_in(1 + seed as u32 % CAVES, Rank::Master.rules(), seed));
}

fn making(group: &mut BenchmarkGroup<WallTime>) {
    for (name, make) in [
        ("level", make_level as fn(u64)),
        ("classic cave", make_classic_cave),
        ("master cave", make_master_cave),
    ] {
        let mut seeds = 0..;
        group.bench_function(name, |bencher| bencher.iter(|| seeds.next().map(make)));
    }
}

/// A seed that seems the slowest so far is timed again, in case the machine was only busy.
fn report_worst(name: &str, seeds: u64, make: fn(u64)) {
    let mut worst = (Duration::ZERO, 0);
    for seed in 0..seeds {
        let tries = (0..5).map(|_| Some(time(|| make(seed))).filter(|&took| took > worst.0));
        if let Some(times) = tries.collect::<Option<Vec<_>>>() {
            worst = (times.into_iter().min().unwrap(), seed);
        }
    }
    println!("worst {name} of {seeds}: {:.2?} (seed {})", worst.0, worst.1);
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn steps(group: &mut BenchmarkGroup<WallTime>) {
    for monsters in [25, 250, 2500] {
        let games = Vec::from_iter((0..SEEDS).map(|seed| {
            let setup = DungeonSetup { monsters: Some(monsters), ..DungeonSetup::default() };
            let mut autopilot = Autopilot::default();
            Recording::of(DungeonGame::new(seed, setup).unwrap(), DUNGEON_TURNS, |game| {
                autopilot.choose(&game.view(), game.monsters_left()).unwrap()
            })
        }));
        replay(group, &format!("dungeon with {monsters}"), &games);
    }
    let hunts = Vec::from_iter((0..SEEDS).map(|seed| {
        let mut hunter = Hunter::new(Skills::CAREFUL, Dice::new(seed));
        Recording::of(
            Hunt::starting_in(1 + seed as u32 % CAVES, Rules::classic(), seed),
            HUNT_TURNS,
            |hunt| hunter.choose(&hunt.known()),
        )
    }));
    replay(group, "hunt", &hunts);
}

/// A built-in player's choices, made beforehand so that only the rules are timed.
struct Recording<G: Game> {
    start: G,
    actions: Vec<G::Action>,
}

impl<G: Game + Clone> Recording<G> {
    /// Stops short of a new level, which has a benchmark of its own.
    fn of(start: G, turns: usize, mut choose: impl FnMut(&G) -> G::Action) -> Self {
        let (mut game, mut actions) = (start.clone(), Vec::new());
        while actions.len() < turns && game.progress().ending.is_none() {
            let action = choose(&game);
            if game.act(&action).is_err() || game.progress().level != start.progress().level {
                break;
            }
            actions.push(action);
        }
        Self { start, actions }
    }
}

fn replay<G: Game + Clone>(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    recordings: &[Recording<G>],
) {
    let mut step_times = recordings.iter().cycle().flat_map(|recording| {
        let mut game = recording.start.clone();
        recording.actions.iter().map(move |action| time(|| drop(black_box(game.act(action)))))
    });
    group.bench_function(name, |bencher| {
        bencher.iter_custom(|steps| step_times.by_ref().take(steps as usize).sum());
    });
}

/// At every move of whole games that follow the hints. The move is timed too, as its clues are
/// what makes the odds need working out again.
fn hint(criterion: &mut Criterion) {
    let mut moves = Vec::new();
    for seed in 0..SEEDS {
        let mut game = CaveGame::new(seed, CaveSetup::default()).unwrap();
        while game.progress().ending.is_none() && game.progress().turns < 50 {
            let (before, action) = (game.clone(), bot::odds(game.view(), &mut Dice::new(seed)));
            game.act(&action).unwrap();
            moves.extend(game.progress().ending.is_none().then_some((before, action)));
        }
    }
    let mut times = moves.iter().cycle().cloned().map(|(mut game, action)| {
        time(|| drop(black_box(game.act(&action).map(|_| game.view().adviser().best()))))
    });
    criterion.bench_function("cave hint", |bencher| {
        bencher.iter_custom(|hints| times.by_ref().take(hints as usize).sum());
    });
}
