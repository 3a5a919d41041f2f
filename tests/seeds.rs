//! Pins what seeds give, so that no tuning, upgrade or platform changes a game unnoticed.
//!
//! Only what a player could observe goes in, never how it is stored. These seeds keep their games
//! in every release, so the snapshots are never recorded again.

#[path = "../src/testing.rs"]
mod testing;

use std::ops::Range;
use testing::{cases, is_exhaustive};
use whomp::dice::Dice;
use whomp::dungeon::generate;
use whomp::game::{Game, View};
use whomp::games::cave::bot;
use whomp::games::cave::rules::{CaveGame, CaveSetup};
use whomp::games::dungeon::bot::Autopilot;
use whomp::games::dungeon::rules::{DungeonGame, DungeonSetup};
use whomp::games::hunt::bot::{Hunter, Skills};
use whomp::games::hunt::rules::{Hunt, Rules};

const SEEDS: [u64; 6] = [0, 1, 2, 7, 327, u64::MAX];
const MORE_SEEDS: Range<u64> = 1000..1050;
const TURNS: u32 = 500;

/// The snapshot has a line for each of a few seeds, and a checksum of many more to catch what
/// seldom happens. Only the exhaustive run plays those.
fn assert_as_released(name: &str, describe: impl Fn(u64) -> String) {
    let path = format!("{}/tests/snapshots/seeds__{name}.snap", env!("CARGO_MANIFEST_DIR"));
    let snapshot = std::fs::read_to_string(path).unwrap();
    let assert_has = |line: String| {
        assert!(snapshot.lines().any(|known| known == line), "{line}\nis not in\n{snapshot}");
    };
    for &seed in cases(&SEEDS[..2], &SEEDS) {
        assert_has(format!("seed {seed}: {}", describe(seed)));
    }
    if is_exhaustive() {
        let more: String = MORE_SEEDS.map(describe).collect();
        assert_has(format!("seeds {MORE_SEEDS:?}: {:08x}", crc32fast::hash(more.as_bytes())));
    }
}

#[test]
fn levels() {
    assert_as_released("levels", |seed| {
        let level = generate::level(&mut Dice::new(seed));
        format!(
            "{} rooms, hardness {:08x}, tiles {:08x}",
            level.rooms().len(),
            crc32fast::hash(level.hardness().cells()),
            crc32fast::hash(level.tiles().map(u8::from).cells()),
        )
    });
}

/// A trail sums up where everyone in sight stood after every turn.
fn add_to_trail(view: &View, trail: &mut crc32fast::Hasher) {
    let others = view.monsters.iter().map(|monster| (monster.kind.glyph(), monster.pos));
    for (glyph, pos) in others.chain([('@', view.you)]) {
        trail.update(format!("{glyph}{pos}").as_bytes());
    }
}

fn autopilot_game(seed: u64, monsters: usize, fog: bool) -> String {
    let setup = DungeonSetup { monsters: Some(monsters), fog, ..DungeonSetup::default() };
    let mut game = DungeonGame::new(seed, setup).unwrap();
    let (mut autopilot, mut trail) = (Autopilot::default(), crc32fast::Hasher::new());
    while game.progress().ending.is_none() && game.progress().turns < TURNS {
        let choice = autopilot.choose(&game.view(), game.monsters_left()).unwrap();
        game.act(&choice).unwrap();
        add_to_trail(&game.view(), &mut trail);
    }
    format!(
        "turn {}, at {}, {} left, {:?}, trail {:08x}, hardness {:08x}, map {:08x}",
        game.progress().turns,
        game.view().you,
        game.monsters_left(),
        game.progress().ending,
        trail.finalize(),
        crc32fast::hash(game.level().hardness().cells()),
        crc32fast::hash(game.view().map.map(u8::from).cells()),
    )
}

#[test]
fn dungeons() {
    assert_as_released("dungeons", |seed| autopilot_game(seed, 25, false));
}

#[test]
fn crowded_dungeons() {
    assert_as_released("crowded_dungeons", |seed| autopilot_game(seed, 250, false));
}

#[test]
fn foggy_dungeons() {
    assert_as_released("foggy_dungeons", |seed| autopilot_game(seed, 25, true));
}

/// The random player meets bats and misses shots, so it rolls more of the cave's dice than others.
fn cave_game(seed: u64, setup: CaveSetup) -> String {
    let mut game = CaveGame::new(seed, setup).unwrap();
    let hazards = game.reveal();
    let deal =
        format!("Wumpus in {}, hazards in {}", hazards.wumpus, in_order(hazards.rooms().iter()));
    let mut dice = Dice::new(!seed);
    let mut way = vec![game.known().notes.here()];
    while game.progress().ending.is_none() && way.len() < 30 {
        game.act(&bot::random(game.known(), &mut dice)).unwrap();
        way.push(game.known().notes.here());
    }
    format!("{deal}; went {}; {:?}", in_order(way), game.progress().ending)
}

fn in_order(rooms: impl IntoIterator<Item = whomp::cave::Room>) -> String {
    rooms.into_iter().map(|room| room.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn classic_caves() {
    assert_as_released("classic_caves", |seed| cave_game(seed, CaveSetup::default()));
}

#[test]
fn fair_random_caves() {
    let setup = || CaveSetup { map: None, fair: true, ..CaveSetup::default() };
    assert_as_released("fair_random_caves", |seed| cave_game(seed, setup()));
}

#[test]
fn hunts() {
    assert_as_released("hunts", |seed| {
        let mut hunt = Hunt::starting_in(1 + (seed % 5) as u32, Rules::classic(), seed);
        let deal = in_order(hunt.reveal().rooms().iter());
        let mut hunter = Hunter::new(Skills::CAREFUL, Dice::new(!seed));
        let mut trail = crc32fast::Hasher::new();
        while hunt.progress().ending.is_none() && hunt.progress().turns < TURNS {
            hunt.act(&hunter.choose(&hunt.known())).unwrap();
            add_to_trail(&hunt.known().cells, &mut trail);
        }
        let progress = hunt.progress();
        format!(
            "hazards in {deal}; cave {}, {} whomped, {:?}, trail {:08x}, map {:08x}",
            progress.level,
            progress.kills,
            progress.ending,
            trail.finalize(),
            crc32fast::hash(hunt.known().cells.map.map(u8::from).cells()),
        )
    });
}
