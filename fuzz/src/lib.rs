//! What the fuzz targets share. From the project's folder, run one with
//!
//! ```sh
//! RUSTC_BOOTSTRAP=1 cargo fuzz run -s none save_state -- -max_total_time=600
//! ```
//!
//! Each target puts sound files into its own corpus as it starts.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::fs;
use std::path::Path;
use whomp::course::file::DungeonFile;
use whomp::game::{Progress, Title};
use whomp::games::GAMES;
use whomp::games::cave::rules::CaveGame;
use whomp::games::dungeon::rules::{DungeonGame, DungeonSetup};
use whomp::games::hunt::rules::Hunt;
use whomp::history::{Session, Store};
use whomp::io::key::{Input, Key};
use whomp::ui::app::{App, Start};
use whomp::ui::game_list::AnySession;
use whomp::ui::settings::Settings;

/// A record's kind, length and two checksums.
const HEAD: usize = 13;
const SMALL_LEVEL: &[u8] = include_bytes!("../../tests/samples/dungeons/S2019.rlg327");

pub fn add_to_corpus(target: &str, inputs: impl IntoIterator<Item = Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for (nth, input) in inputs.into_iter().enumerate() {
        fs::write(folder.join(format!("sound-{nth}")), input).unwrap();
    }
}

/// Plays and draws, since a state that loads must also be safe to use.
pub fn play_on(session: Box<dyn AnySession>) {
    let keys = match session.progress().title {
        Title::Cave => "h\r m 2\rs 1 2 3\rUu\rc\rR\tS",
        Title::Dungeon => "l ;\t;MjMV X>",
        Title::Hunt => "l HMMV XSlSU\tR\t",
        Title::Quest => "l ;\t;MjMV Xi w0>",
    };
    press(session, keys);
}

fn press(session: Box<dyn AnySession>, keys: &str) -> App {
    let settings = Settings { animation: false, ..Settings::default() };
    let mut app = App::new(GAMES, Start::Game(session), settings, None, &[]);
    for key in keys.chars().filter_map(Key::from_char) {
        app.draw();
        app.handle(&Input::Key(key));
        app.handle(&Input::Tick);
    }
    app
}

/// Saves of every game, each with a snapshot, a journal and a closing snapshot.
pub fn sound_saves() -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::at(folder.path().into());
    let every_room: String = (1..=20).map(|room| format!("m {room}\rU\u{15}")).collect();
    for seed in 0..3 {
        // On a small level, fewer of the fuzzer's changes are spent on rock.
        let level = Some(DungeonFile::parse(SMALL_LEVEL).unwrap().level());
        let setup =
            DungeonSetup { level, monsters: Some(3), fog: seed == 0, ..DungeonSetup::default() };
        let dungeon = Session::new(DungeonGame::new(seed, setup).unwrap(), Some(&store));
        press(dungeon.into(), " lh").close();
        let cave = CaveGame::new(seed, Default::default()).unwrap();
        press(Session::new(cave, Some(&store)).into(), &every_room).close();
        press(Session::new(Hunt::classic(seed), Some(&store)).into(), " XSlSS\t").close();
    }
    store.saves().iter().map(|path| fs::read(path).unwrap()).collect()
}

/// A replay of each game. The cave's has an undo.
pub fn sound_replays() -> Vec<Vec<u8>> {
    let samples: [&[u8]; 3] = [
        include_bytes!("../../tests/samples/saves/cave-1.replay"),
        include_bytes!("../../tests/samples/saves/dungeon-1.replay"),
        include_bytes!("../../tests/samples/saves/hunt-1.replay"),
    ];
    samples.map(Vec::from).into()
}

/// A snapshot record, of which only the game and its past matter here.
#[derive(Default, Serialize, Deserialize)]
struct Snapshot {
    #[serde(skip_deserializing)]
    label: ((), bool),
    rules: String,
    progress: Option<Progress>,
    game: ByteBuf,
    past: ByteBuf,
}

/// A save's last snapshot, unpacked: a byte that names the game, the game, and then its past.
pub fn unwrap_state(save: &[u8]) -> Vec<u8> {
    let title = GAMES.parse_save(save).unwrap().progress().title;
    let Snapshot { game, past, .. } =
        rmp_serde::from_slice(split(save).1.last().unwrap().1).unwrap();
    let [game, past] =
        [game, past].map(|bytes| lz4_flex::decompress_size_prepended(&bytes).unwrap());
    [vec![title as u8], game, past].concat()
}

/// The reverse of [`unwrap_state`], with the right checksums whatever the state holds.
pub fn wrap_state(input: &[u8]) -> Option<Vec<u8>> {
    let (&title, state) = input.split_first()?;
    let title = Title::ALL.get(usize::from(title))?;
    let mut past = state;
    rmp_serde::from_read::<_, IgnoredAny>(&mut past).ok()?;
    let game = &state[..state.len() - past.len()];
    let [game, past] = [game, past].map(|bytes| lz4_flex::compress_prepend_size(bytes).into());
    let progress =
        Some(Progress { title: *title, seed: 0, turns: 0, level: 1, kills: 0, ending: None });
    let snapshot = Snapshot { game, past, progress, ..Snapshot::default() };
    let body = rmp_serde::to_vec_named(&snapshot).ok()?;
    Some([format!("whomp-save 2 {}\n", title.name()).into_bytes(), record(b'S', &body)].concat())
}

/// The same file with the right checksums, so that a change reaches what they guard.
pub fn mend_checksums(file: &[u8]) -> Vec<u8> {
    let (heading, records) = split(file);
    let records = records.into_iter().flat_map(|(kind, body)| record(kind, body));
    heading.iter().copied().chain(records).collect()
}

/// A file's heading, and the kind and body of each record.
fn split(file: &[u8]) -> (&[u8], Vec<(u8, &[u8])>) {
    let heading = file.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let (mut rest, mut records) = (&file[heading.len()..], Vec::new());
    while let Some((head, after)) = rest.split_first_chunk::<HEAD>() {
        let length = u32::from_le_bytes([head[1], head[2], head[3], head[4]]) as usize;
        let (body, after) = after.split_at(length.min(after.len()));
        records.push((head[0], body));
        rest = after;
    }
    (heading, records)
}

fn record(kind: u8, body: &[u8]) -> Vec<u8> {
    let mut record = vec![kind];
    record.extend((body.len() as u32).to_le_bytes());
    record.extend(crc32fast::hash(body).to_le_bytes());
    record.extend(crc32fast::hash(&record).to_le_bytes());
    record.extend(body);
    record
}
