//! Whole games that released versions played, which must always replay to the same end.
//!
//! A recording holds moves and what the player saw, and nothing of how a state is stored. Never
//! record one again to make this pass: new rules come as a new rank, option or game.

use serde::Deserialize;
use serde_json::Value;
use whomp::cave::Map;
use whomp::game::{Game, Progress, Title, View};
use whomp::games::cave::rules::{CaveGame, CaveSetup};
use whomp::games::dungeon::rules::{DungeonGame, DungeonSetup};
use whomp::games::hunt::rules::Hunt;

/// A checksum of all that has been seen is kept after this many moves, and after the last.
const CHECKED_EVERY: usize = 50;

#[derive(Deserialize)]
struct Recording {
    options: Options,
    /// The different actions. `moves` counts into this list.
    actions: Vec<Value>,
    moves: Vec<usize>,
    checksums: Vec<u32>,
    end: Progress,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    nummon: Option<usize>,
    fog: bool,
    fair: bool,
    map: Option<String>,
}

fn level_as_seen(view: &View) -> String {
    let open = view.map.cells().iter().filter(|tile| tile.is_open()).count();
    let monsters = view.monsters.iter().map(|seen| format!(" {}{}", seen.kind.glyph(), seen.pos));
    format!("{} {open}{}", view.you, monsters.collect::<String>())
}

fn hunt_as_seen(game: &Hunt) -> String {
    let view = game.known();
    let sensed: String = view.notes.warnings_here().iter().map(|hazard| hazard.sign()).collect();
    format!("{} {sensed} {} {}", view.here(), view.oil, level_as_seen(&view.cells))
}

fn cave_as_seen(game: &CaveGame) -> String {
    let view = game.known();
    let sensed: String = view.notes.warnings_here().iter().map(|hazard| hazard.sign()).collect();
    format!("{} {sensed} {}", view.notes.here(), view.arrow.is_some())
}

fn replay<G: Game>(name: &str, recording: &Recording, mut game: G, as_seen: fn(&G) -> String) {
    let (mut seen, mut checksums) = (crc32fast::Hasher::new(), recording.checksums.iter());
    for (count, &action) in (1..).zip(&recording.moves) {
        let action = G::Action::deserialize(&recording.actions[action]).unwrap();
        assert!(game.act(&action).is_ok(), "{name}: move {count} is refused");
        seen.update(as_seen(&game).as_bytes());
        if count % CHECKED_EVERY == 0 || count == recording.moves.len() {
            assert_eq!(Some(&seen.clone().finalize()), checksums.next(), "{name}, move {count}");
        }
    }
    assert_eq!(game.progress(), recording.end, "{name}");
}

fn replay_all(title: Title) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/games");
    let mut endings = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let recording: Recording =
            serde_json::from_slice(&std::fs::read(entry.path()).unwrap()).unwrap();
        let Recording { options, end, .. } = &recording;
        match end.title {
            other if other != title => continue,
            Title::Hunt => replay(&name, &recording, Hunt::classic(end.seed), hunt_as_seen),
            Title::Dungeon => {
                let (monsters, fog) = (options.nummon, options.fog);
                let setup = DungeonSetup { monsters, fog, ..DungeonSetup::default() };
                let game = DungeonGame::new(end.seed, setup).unwrap();
                replay(&name, &recording, game, |game| level_as_seen(&game.view()));
            }
            _ => {
                let map = Map::named(options.map.as_deref().unwrap_or("classic"));
                let setup = CaveSetup { map, fair: options.fair, ..CaveSetup::default() };
                replay(&name, &recording, CaveGame::new(end.seed, setup).unwrap(), cave_as_seen);
            }
        }
        endings.extend(end.ending.map(|ending| ending.is_win()));
    }
    assert!(endings.contains(&true) && endings.contains(&false), "no win and loss of {title:?}");
}

#[test]
fn released_hunts_replay_to_the_same_end() {
    replay_all(Title::Hunt);
}

#[test]
fn released_dungeons_replay_to_the_same_end() {
    replay_all(Title::Dungeon);
}

#[test]
fn released_caves_replay_to_the_same_end() {
    replay_all(Title::Cave);
}
