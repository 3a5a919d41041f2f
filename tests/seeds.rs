//! Pins what seeds give, so that no tuning, upgrade or platform changes a game unnoticed.
//!
//! Only what a player could observe goes in, never how it is stored. After a deliberate change to
//! a rule, `INSTA_UPDATE=always cargo test --test seeds` records the new games.

use std::ops::Range;
use whomp::dice::Dice;
use whomp::dungeon::generate;
use whomp::game::{Game, View};
use whomp::games::cave::bot;
use whomp::games::cave::rules::{CaveGame, CaveSetup};
use whomp::games::dungeon::bot::Autopilot;
use whomp::games::dungeon::rules::{DungeonGame, DungeonSetup};
use whomp::games::hunt::bot::{Hunter, Skills};
use whomp::games::hunt::rules::{Hunt, HuntAction};

const SEEDS: [u64; 6] = [0, 1, 2, 7, 327, u64::MAX];
const MORE_SEEDS: Range<u64> = 1000..1050;
const TURNS: u32 = 500;

/// A line for each of a few seeds, and a checksum of many more to catch what seldom happens.
fn for_each_seed(describe: impl Fn(u64) -> String) -> String {
    let lines = SEEDS.map(|seed| format!("seed {seed}: {}\n", describe(seed))).concat();
    let more: String = MORE_SEEDS.map(describe).collect();
    format!("{lines}seeds {MORE_SEEDS:?}: {:08x}", crc32fast::hash(more.as_bytes()))
}

#[test]
fn levels() {
    insta::assert_snapshot!(for_each_seed(|seed| {
        let level = generate::level(&mut Dice::new(seed));
        format!(
            "{} rooms, hardness {:08x}, tiles {:08x}",
            level.rooms().len(),
            crc32fast::hash(level.hardness().cells()),
            crc32fast::hash(level.tiles().map(u8::from).cells()),
        )
    }));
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
    insta::assert_snapshot!(for_each_seed(|seed| autopilot_game(seed, 25, false)));
}

#[test]
fn crowded_dungeons() {
    insta::assert_snapshot!(for_each_seed(|seed| autopilot_game(seed, 250, false)));
}

#[test]
fn foggy_dungeons() {
    insta::assert_snapshot!(for_each_seed(|seed| autopilot_game(seed, 25, true)));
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
    insta::assert_snapshot!(for_each_seed(|seed| cave_game(seed, CaveSetup::default())));
}

#[test]
fn fair_random_caves() {
    let setup = || CaveSetup { map: None, fair: true, ..CaveSetup::default() };
    insta::assert_snapshot!(for_each_seed(|seed| cave_game(seed, setup())));
}

#[test]
fn hunts() {
    insta::assert_snapshot!(for_each_seed(|seed| {
        let mut hunt = Hunt::starting_in(1 + (seed % 5) as u32, seed);
        let deal = in_order(hunt.reveal().rooms().iter());
        let mut hunter = Hunter::new(Skills::CAREFUL, Dice::new(!seed));
        let mut trail = crc32fast::Hasher::new();
        while hunt.progress().ending.is_none() && hunt.progress().turns < TURNS {
            hunt.act(&HuntAction { deed: hunter.choose(&hunt.known()), insist: true }).unwrap();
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
    }));
}
