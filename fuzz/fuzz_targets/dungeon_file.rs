//! Any bytes as an RLG327 file, and all that the commands do with one that loads.

#![no_main]

use libfuzzer_sys::fuzz_target;
use std::fs;
use std::hint::black_box;
use whomp::course::compare::{ProgramOutput, compare};
use whomp::course::file::{DungeonFile, FileFormat, Layout};
use whomp::dice::Dice;
use whomp::dungeon::Tile;
use whomp::game::{Game, Move};
use whomp::games::dungeon::rules::{DungeonGame, DungeonSetup};
use whomp_fuzz::add_to_corpus;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/samples/dungeons");

fn seed() {
    let samples = fs::read_dir(SAMPLES).unwrap().map(|entry| entry.unwrap().path());
    add_to_corpus("dungeon_file", samples.map(|path| fs::read(path).unwrap()));
}

fn put_to_use(file: &DungeonFile) {
    let faults: Vec<String> = file.faults().iter().map(ToString::to_string).collect();
    let level = file.level();
    let you = file.you().or_else(|| level.tiles().find_all(Tile::is_open).next());
    let distances = you.and_then(|you| file.distance_report(you));
    black_box((faults, file.remarks(), file.broken_rules(), file.picture(file.you())));
    if let Some((you, printed)) = you.zip(distances) {
        let comparison = compare(&level, Some(you), &ProgramOutput::new(printed.as_bytes()));
        assert!(comparison.is_right(), "our own maps are judged so: {comparison}");
    }
    let layout = Layout::ALL[file.room_count() % Layout::ALL.len()];
    drop(black_box(file.convert(&FileFormat::of(layout), None, &mut Dice::new(1))));

    let setup = DungeonSetup { level: Some(level), you: file.you(), ..Default::default() };
    if let Ok(mut game) = DungeonGame::new(1, setup) {
        game.act(&Move::Rest).expect("a new game is not over");
        assert!(game.restore(), "its save would be refused");
    }
}

fuzz_target!(init: seed(), |bytes: &[u8]| {
    match DungeonFile::parse(bytes) {
        Ok(file) => put_to_use(&file),
        Err(refusal) => drop(black_box(refusal.to_string())),
    }
});
